//! The console's side of the conversation with a plugin.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use cartwheel_core::{Choice, Edition, Fault, Machine, Player};
use cartwheel_runtime::rust::{Instance, calls};
use cartwheel_sdk::Value;
use cartwheel_sdk::protocol::wire::{self, Piece};
use cartwheel_sdk::protocol::{Call, Failure, FromPlugin, HELLO, Request, SourceLine, ToPlugin};

use super::PluginCode;
use super::process::{Process, Silence};
use crate::cargo::resolve;
use crate::meter::{Meter, Overdue, Worker};

/// How long a program may take to say hello. A virus scanner can hold up a new one for seconds.
const START_LIMIT: Duration = Duration::from_secs(10);
/// How long an overdue plugin may take to say where it is.
const WHERE_LIMIT: Duration = Duration::from_millis(500);

/// A plugin that has shown that it speaks the console's protocol.
pub(super) struct Plugin {
    process: Process,
    /// The folder that it was built in.
    package: PathBuf,
    /// What the lookups that the plugin remembers were answered from.
    basis: Option<Basis>,
}

/// Everything that a lookup's answer depends on, apart from the cart's own calls.
struct Basis {
    edition: Arc<Edition>,
    rules: Arc<Vec<Value>>,
    player: Arc<Player>,
    choice: Choice,
}

impl Basis {
    fn of(machine: &Machine) -> Self {
        let Machine { edition, rules, player, .. } = machine;
        let choice = rules.choice().clone();
        let rules = rules.values().clone();
        Self { edition: edition.clone(), rules, player: player.clone(), choice }
    }

    fn holds_for(&self, machine: &Machine) -> bool {
        Arc::ptr_eq(&self.edition, &machine.edition)
            && Arc::ptr_eq(&self.rules, machine.rules.values())
            && Arc::ptr_eq(&self.player, &machine.player)
            && self.choice == *machine.rules.choice()
    }
}

impl Instance for Plugin {
    fn forget_machine(&mut self) {
        self.basis = None;
    }

    fn ask(
        &mut self,
        request: Request,
        mut machine: Option<&mut Machine>,
        limit: Duration,
    ) -> Result<Vec<u8>, Failure> {
        let changed =
            |machine: &&Machine| !self.basis.as_ref().is_some_and(|basis| basis.holds_for(machine));
        let basis = machine.as_deref().filter(changed).map(Basis::of);
        self.process
            .send(&ToPlugin::Request { request: Box::new(request), stale: basis.is_some() });
        self.basis = basis.or(self.basis.take());

        let mut meter = Meter::start(self.worker(), limit);
        loop {
            match self.process.read(&mut meter) {
                Ok(Piece::Line(line)) => {
                    if let Some(machine) = &mut machine {
                        machine.print(&line);
                    }
                }
                Ok(Piece::Message(body)) => match understand(&body)? {
                    FromPlugin::Calls(batch) => {
                        meter.exclude(decode_photo(&batch, machine.as_deref()));
                        self.answer(batch, machine.as_deref_mut(), &mut meter)
                            .map_err(|overdue| self.overdue(overdue))?;
                    }
                    FromPlugin::Done(reply) => {
                        return reply
                            .map(|bytes| bytes.into_vec())
                            .map_err(|failure| self.located(failure));
                    }
                    FromPlugin::LastCall(_) => {}
                },
                Err(Silence::Ended(how)) => return Err(format!("the cart's program {how}").into()),
                Err(Silence::Overdue(overdue)) => return Err(self.overdue(overdue)),
            }
        }
    }
}

impl Plugin {
    pub fn start(code: &PluginCode) -> Result<Self, Fault> {
        let fault = |message| Fault::in_file("src/main.rs", message);
        let mut process = Process::spawn(&code.program)
            .map_err(|error| fault(format!("the cart's program cannot be started: {error}")))?;
        let mut meter = Meter::start(process.worker(), START_LIMIT);
        let advice = "`main` must call `cartwheel_sdk::run`";
        let hello = loop {
            match process.read(&mut meter) {
                Ok(Piece::Message(hello)) => break hello,
                Ok(Piece::Line(_)) => {}
                Err(Silence::Overdue(_)) => {
                    return Err(fault(format!("the cart's program did not answer; {advice}")));
                }
                Err(Silence::Ended(how)) => {
                    return Err(fault(format!("{advice}, but the cart's program {how}")));
                }
            }
        };
        if hello != HELLO.as_bytes() {
            let theirs = hello[..hello.len().min(80)].escape_ascii();
            let message = format!(
                "protocol mismatch: the cart was built with \"{theirs}\" and this console needs \
                 \"{HELLO}\"; depend on `cartwheel-sdk = {{ path = \".cartwheel/sdk\" }}`"
            );
            return Err(Fault::in_file("Cargo.toml", message));
        }
        Ok(Self { process, package: code.package.clone(), basis: None })
    }

    /// Starts a job, whose end [`Plugin::job_output`] reports.
    pub fn start_job(&mut self, job: &[u8]) {
        let request = Box::new(Request::Job(job.to_vec().into()));
        self.process.send(&ToPlugin::Request { request, stale: false });
    }

    pub fn worker(&self) -> Worker {
        self.process.worker()
    }

    /// The job's output, if it is the next thing that the plugin says and comes within a tick.
    pub fn job_output(&mut self) -> Result<Option<Vec<u8>>, Failure> {
        match self.process.poll().map_err(|how| format!("a job's program {how}"))? {
            // A job belongs to no frame, so what it prints is no part of the cart's output.
            Some(Piece::Line(line)) => eprintln!("{line}"),
            Some(Piece::Message(body)) => {
                if let FromPlugin::Done(reply) = understand(&body)? {
                    return Ok(Some(reply.map_err(|failure| self.located(failure))?.into_vec()));
                }
            }
            None => {}
        }
        Ok(None)
    }

    fn answer(
        &mut self,
        batch: Vec<Call>,
        mut machine: Option<&mut Machine>,
        meter: &mut Meter,
    ) -> Result<(), Overdue> {
        let mut answer = Ok(Value::Nil);
        for (index, call) in batch.into_iter().enumerate() {
            // A batch of huge shapes can outlast the limit by itself.
            if index % 64 == 63 {
                meter.check()?;
            }
            answer = calls::apply(call, machine.as_deref_mut()).map_err(|cause| (index, cause));
            if answer.is_err() {
                break;
            }
        }
        self.process.send(&ToPlugin::Answer(answer));
        Ok(())
    }

    fn overdue(&mut self, overdue: Overdue) -> Failure {
        let place = self.last_call();
        let near = if place.is_some() { " at or after this line" } else { "" };
        self.located(Failure::new(format!("time limit: {overdue}{near}?"), place))
    }

    /// The same failure, with the cart's own files named as the cart names them.
    fn located(&self, mut failure: Failure) -> Failure {
        if let Some(place) = &mut failure.place {
            place.file = resolve(&self.package, &place.file);
        }
        for (place, _) in &mut failure.calls {
            // A stack's paths are from the current folder.
            let full = std::path::absolute(&place.file).unwrap_or_default();
            place.file = resolve(&self.package, &full.to_string_lossy());
        }
        failure
    }

    fn last_call(&mut self) -> Option<SourceLine> {
        self.process.send(&ToPlugin::Where);
        let mut meter = Meter::start(self.worker(), WHERE_LIMIT).impatient();
        loop {
            if let Piece::Message(body) = self.process.read(&mut meter).ok()?
                && let Ok(FromPlugin::LastCall(place)) = understand(&body)
            {
                return place;
            }
        }
    }
}

/// Decodes any player's photo that a batch asks for, and gives the time that took, which is the
/// console's and not the cart's.
fn decode_photo(batch: &[Call], machine: Option<&Machine>) -> Duration {
    let began = Instant::now();
    match (batch.last(), machine.map(|machine| &machine.edition.art)) {
        (Some(Call::Picture(name)), Some(art)) if art.is_photo_unread(name) => {
            _ = art.photo(name);
            began.elapsed()
        }
        _ => Duration::ZERO,
    }
}

fn understand(body: &[u8]) -> Result<FromPlugin, Failure> {
    wire::decode(body).map_err(|cause| {
        format!("the cart's program sent what is not the console's protocol: {cause:.200}").into()
    })
}
