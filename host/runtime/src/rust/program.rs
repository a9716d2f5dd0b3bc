//! A Rust cart as a [`Program`].
//!
//! The cart's state is either in a running instance, or in stored bytes, or in both. An instance is
//! started only when one is needed, and is always of the build in the machine's edition. So one rule
//! covers a crash, a swap to a new build and a rewind to an old one.

use std::any::Any;
use std::sync::Arc;
use std::time::Duration;

use cartwheel_core::inspection::{Node, Query, Subject};
use cartwheel_core::{
    Cause, Edition, Export, Fault, JobId, Jobs, Machine, Program, ProgramSnapshot, Reloaded,
};
use cartwheel_sdk::Value;
use cartwheel_sdk::protocol::{Carried, Failure, FrameInput, OldState, Request, SetAside, wire};

use super::code::{Code, Instance, code_of};
use super::jobs::JobQueue;
use super::sources::within_cart;
use super::{prompt, tree};

const FRAME_LIMIT: Duration = Duration::from_secs(1);
const LOAD_LIMIT: Duration = Duration::from_secs(5);
/// The most lines in a fault's stack.
const STACK_LIMIT: usize = 16;

/// Runs the build of the machine's edition, whether that is linked in or a plugin.
#[derive(Default)]
pub(super) struct RustProgram {
    /// The edition that the state belongs to.
    edition: Option<Arc<Edition>>,
    /// The running copy, and the code that it runs.
    instance: Option<(Box<dyn Instance>, Arc<dyn Code>)>,
    /// Whether the instance holds the current state.
    live: bool,
    /// The current state, if it has been stored since it last changed.
    stored: Option<StoredState>,
    /// The size of the state when it was last stored.
    stored_bytes: usize,
    /// The values of fields that rebuilds have removed or replaced.
    set_aside: Arc<SetAside>,
    jobs: Option<JobQueue>,
}

/// A state, or the reason that it could not be stored, which the next frame reports.
type StoredState = Result<Arc<[u8]>, Fault>;

struct RustSnapshot {
    edition: Option<Arc<Edition>>,
    state: StoredState,
    set_aside: Arc<SetAside>,
}

impl ProgramSnapshot for RustSnapshot {
    fn bytes(&self) -> usize {
        self.state.as_ref().map_or(0, |state| state.len() / Arc::strong_count(state))
    }

    fn export(&self) -> Option<Export> {
        let state = self.state.clone().ok()?;
        Some(Box::new(move || state.to_vec()))
    }
}

impl RustProgram {
    fn code(&self) -> Result<Arc<dyn Code>, Fault> {
        code_of(self.edition.as_ref().ok_or_else(|| Fault::new("the cart has not been started"))?)
    }

    /// Sends a request to an instance of the edition's build, which is started if need be.
    fn ask(
        &mut self,
        request: Request,
        machine: Option<&mut Machine>,
        limit: Duration,
    ) -> Result<Vec<u8>, Fault> {
        let code = self.code()?;
        let mut instance = match self.instance.take() {
            Some((instance, its_code)) if Arc::ptr_eq(&its_code, &code) => instance,
            _ => code.start()?,
        };
        let reply = instance.ask(request, machine, limit);
        self.live = reply.is_ok();
        self.instance = self.live.then_some((instance, code));
        reply.map_err(|failure| self.fault(failure))
    }

    /// Sees that an instance holds the current state.
    fn wake(&mut self) -> Result<(), Fault> {
        if let Some(Err(fault)) = &self.stored {
            return Err(fault.clone());
        }
        if !self.live {
            let state = self.store()?.to_vec().into();
            let restored = self.ask(Request::Restore(state), None, LOAD_LIMIT);
            restored.map_err(|fault| explain("the cart's state cannot be restored", fault))?;
        }
        Ok(())
    }

    fn store(&mut self) -> StoredState {
        let stored = match self.stored.take() {
            Some(stored) => stored,
            None if self.live => (self.ask(Request::Snapshot, None, LOAD_LIMIT).map(Arc::from))
                .map_err(|fault| explain("the cart's state cannot be stored", fault)),
            None => Err(Fault::new("the cart's state was lost; restart it")),
        };
        self.stored_bytes = stored.as_ref().map_or(0, |state| state.len());
        self.stored.insert(stored).clone()
    }

    /// Has the instance take a state that another build stored.
    fn adopt(&mut self, old: OldState) -> Result<Carried, Fault> {
        self.stored = None;
        wire::decode(&self.ask(Request::Adopt(old), None, LOAD_LIMIT)?).map_err(Fault::new)
    }

    /// The state, and all that can be known of it before its build is replaced.
    fn old_state(&mut self) -> Result<OldState, Fault> {
        let bytes = self.store()?.to_vec();
        // A kept game's build is gone, and then a renamed variant cannot be told from a new one.
        let enums = self.ask(Request::Enums(bytes.clone().into()), None, LOAD_LIMIT);
        let enums = enums.ok().and_then(|enums| wire::decode(&enums).ok()).unwrap_or_default();
        Ok(OldState { bytes: bytes.into(), enums, set_aside: SetAside::clone(&self.set_aside) })
    }

    /// The state as plain data.
    fn show(&mut self) -> Result<Value, Fault> {
        self.store()?;
        self.wake()?;
        wire::decode(&self.ask(Request::Show, None, LOAD_LIMIT)?).map_err(Fault::new)
    }

    fn forget_machine(&mut self) {
        if let Some((instance, _)) = &mut self.instance {
            instance.forget_machine();
        }
    }

    fn fault(&self, failure: Failure) -> Fault {
        let own = |file: &str| within_cart(&self.edition.as_ref()?.files, file);
        let mut calls = Vec::new();
        for (place, function) in &failure.calls {
            calls.extend(own(&place.file).map(|file| (file, place.line, short_name(function))));
        }
        // The last is `main`, which only hands the cart to the SDK.
        calls.pop_if(|(.., function)| *function == "main");
        let stack = calls
            .iter()
            .take(STACK_LIMIT)
            .map(|(file, line, function)| format!("{file}:{line}: in {function}"));
        let stack = stack.collect();
        // A place in a library is no use, so the innermost call from the cart stands for it.
        let own_place =
            failure.place.as_ref().and_then(|place| Some((own(&place.file)?, place.line)));
        let caller = calls.first().map(|(file, line, _)| (file.clone(), *line));
        let fault =
            match own_place.or(caller).or(failure.place.map(|place| (place.file, place.line))) {
                Some((file, line)) => Fault::at(file, line, failure.message),
                None => Fault::new(failure.message),
            };
        Fault { stack, ..fault }
    }
}

/// `update` for `<game::Game as Cart>::update::{{closure}}`.
fn short_name(function: &str) -> &str {
    let is_name =
        |part: &&str| part.chars().all(|letter| letter.is_alphanumeric() || letter == '_');
    function.rsplit("::").find(is_name).unwrap_or(function)
}

fn explain(what: &str, fault: Fault) -> Fault {
    Fault { message: format!("{what}: {}", fault.message), ..fault }
}

fn frame_input(machine: &Machine) -> FrameInput {
    FrameInput { input: machine.input.clone(), frame: machine.frame }
}

impl Program for RustProgram {
    fn start(&mut self, machine: &mut Machine) -> Result<(), Fault> {
        self.edition = Some(machine.edition.clone());
        self.stored = None;
        self.ask(Request::Start(frame_input(machine)), Some(machine), LOAD_LIMIT)?;
        self.forget_machine();
        Ok(())
    }

    fn frame(&mut self, machine: &mut Machine) -> Result<(), Fault> {
        self.wake()?;
        self.stored = None;
        self.ask(Request::Frame(frame_input(machine)), Some(machine), FRAME_LIMIT).map(drop)
    }

    fn snapshot(&mut self) -> Box<dyn ProgramSnapshot> {
        Box::new(RustSnapshot {
            edition: self.edition.clone(),
            state: self.store(),
            set_aside: self.set_aside.clone(),
        })
    }

    fn restore(&mut self, snapshot: &dyn ProgramSnapshot) {
        let snapshot: &RustSnapshot =
            (snapshot as &dyn Any).downcast_ref().expect("a program restores its own snapshots");
        self.edition = snapshot.edition.clone();
        self.stored = Some(snapshot.state.clone());
        self.set_aside = snapshot.set_aside.clone();
        self.live = false;
        self.forget_machine();
    }

    fn reload(&mut self, scratch: &mut Machine, _: Cause) -> Result<Reloaded, Fault> {
        if self.edition.as_ref().is_some_and(|edition| edition.same_build(&scratch.edition)) {
            self.edition = Some(scratch.edition.clone());
            return Ok(Reloaded::default());
        }
        let old = self.old_state();
        self.start(scratch)?;
        let restart = "restart (F5) to run the new build, because the game in progress is lost";
        let carried = self.adopt(old.map_err(|fault| explain(restart, fault))?)?;
        self.set_aside = Arc::new(carried.set_aside);
        let mut changes = vec!["new build".to_owned()];
        changes.extend(carried.renames.iter().map(|names| format!("renamed {names}")));
        Ok(Reloaded { changes, stale: Vec::new(), warnings: carried.warnings, loaded: true })
    }

    fn eval(&mut self, _: &mut Machine, command: &str) -> Result<String, Fault> {
        prompt::look_up(&self.show()?, command).map(Value::to_string).map_err(Fault::new)
    }

    fn evaluate(&mut self, _: &mut Machine, command: &str) -> Result<Vec<Value>, Fault> {
        Ok(vec![prompt::look_up(&self.show()?, command).map_err(Fault::new)?.clone()])
    }

    fn look(&mut self, _: &mut Machine, queries: &[Query]) -> Result<Vec<Option<Node>>, Fault> {
        let state = self.show()?;
        Ok(queries.iter().map(|query| tree::look(&state, query)).collect())
    }

    fn hash_value(&mut self, _: &mut Machine, subject: &Subject) -> Result<u64, Fault> {
        let state = self.show()?;
        match subject {
            Subject::Path(path) => Ok(tree::follow(&state, path).map_or(0, tree::hash)),
            Subject::Expression(path) => {
                prompt::look_up(&state, path).map(tree::hash).map_err(Fault::new)
            }
        }
    }

    fn inspect(&mut self, _: &mut Machine) -> Result<Value, Fault> {
        // Stored first, so that the state outlives an `inspect` that panics.
        self.store()?;
        self.wake()?;
        wire::decode(&self.ask(Request::Inspect, None, FRAME_LIMIT)?)
            .map_err(|cause| Fault::new(format!("`inspect` must return plain data: {cause}")))
    }

    fn work(&mut self, jobs: &Jobs, wait: bool) -> Result<Vec<(JobId, Vec<u8>)>, Fault> {
        let code = self.code()?;
        self.jobs.take_if(|queue| !Arc::ptr_eq(&queue.code, &code));
        let outputs = self.jobs.get_or_insert_with(|| JobQueue::new(code)).work(jobs, wait);
        outputs.map_err(|failure| self.fault(failure))
    }

    fn memory(&self) -> usize {
        self.stored_bytes
    }

    fn load(&mut self, edition: &Arc<Edition>, state: &[u8]) -> Result<(), Fault> {
        self.edition = Some(edition.clone());
        self.stored = Some(Ok(state.into()));
        // With no build, the state is on its way to another. Otherwise it is tried at once, since the
        // same source can be built with other dependencies.
        if edition.build.is_some() { self.wake() } else { Ok(()) }
    }

    fn held_images(&mut self, _: &mut Machine, _: &[u32]) -> Result<Vec<u32>, Fault> {
        self.wake()?;
        wire::decode(&self.ask(Request::Images, None, LOAD_LIMIT)?).map_err(Fault::new)
    }

    fn import(&mut self, state: &[u8]) -> Result<(), Fault> {
        self.wake()?;
        let carried = self.adopt(OldState { bytes: state.to_vec().into(), ..OldState::default() });
        let misfit = carried
            .map_or_else(Some, |carried| carried.warnings.into_iter().next().map(Fault::new));
        misfit.map_or(Ok(()), |fault| Err(explain("the stored game does not fit this cart", fault)))
    }
}
