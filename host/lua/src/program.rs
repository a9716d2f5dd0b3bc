//! A Lua cart as the session sees it.

use std::any::Any;
use std::sync::Arc;
use std::time::Duration;

use cartwheel_core::inspection::{DrawCall, Node, Query, Subject};
use cartwheel_core::{
    Cause, Clock, Edition, Export, Fault, Machine, Program, ProgramSnapshot, Reloaded, Stale,
};
use cartwheel_sdk::Value;

use super::api::{DRAWING_CALLS, IMAGE};
use super::code::{Code, Effects};
use super::vm::{Held, Limits, Lua, MEMORY_LIMIT, Val, Vm, VmSnapshot};
use super::{cache, data, failed, faults, inspect, load, prompt, reload, sandbox, world};

const FRAME_TIME: Duration = Duration::from_secs(1);
/// Loading may take as long as this many frames may.
const LOADING_FRAMES: u32 = 5;
/// The most that `_inspect` may return, in MiB.
const INSPECT_LIMIT: usize = 4;
const NO_MEMORY: &str = "the system has no memory for this cart";

/// The code and state of one Lua cart. Any number can live at once, each on the thread that made it.
pub struct LuaProgram {
    /// `None` if the system had no memory for it.
    vm: Option<Vm>,
    /// The time limit of one frame.
    frame_time: Option<Duration>,
}

struct LuaSnapshot {
    vm: Option<VmSnapshot>,
    code: Code,
}

impl ProgramSnapshot for LuaSnapshot {
    fn bytes(&self) -> usize {
        let initial = self.code.initial.as_ref();
        let initial = initial.map_or(0, |initial| initial.bytes / Arc::strong_count(initial));
        self.vm.as_ref().map_or(0, VmSnapshot::bytes) + initial
    }

    fn serial(&self) -> u64 {
        self.vm.as_ref().map_or(0, VmSnapshot::serial)
    }

    fn export(&self) -> Option<Export> {
        cache::export(self.vm.as_ref()?, &self.code)
    }
}

impl LuaProgram {
    /// A program that has loaded nothing yet. Its time limits are measured on `clock`, which should
    /// tell the processor time of this thread, so that waiting for a busy machine does not count.
    pub fn new(clock: Clock) -> Self {
        Self::with_frame_time(Some(FRAME_TIME), clock)
    }

    /// The same with another time limit, or none, for tests and benchmarks of the limit.
    pub fn with_frame_time(frame_time: Option<Duration>, clock: Clock) -> Self {
        let vm = Vm::new(Code::default(), clock).inspect(|vm| vm.on_mark(extend_recipe));
        Self { vm, frame_time }
    }

    fn frame_limits(&self) -> Limits {
        // Tracing makes most drawing calls twice.
        if self.vm.as_ref().is_some_and(Vm::is_tracing) {
            return self.loading_limits();
        }
        Limits { time: self.frame_time, memory: MEMORY_LIMIT }
    }

    /// A scratch load has a whole allowance of its own, beside the live game's objects.
    fn loading_limits(&self) -> Limits {
        let time = self.frame_time.map(|time| time * LOADING_FRAMES);
        Limits { time, memory: self.memory() + MEMORY_LIMIT }
    }

    /// Runs `work` in the state, under the limits.
    fn enter<T>(
        &mut self,
        machine: &mut Machine,
        limits: Limits,
        work: impl FnOnce(&mut Lua, &Edition) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        let edition = machine.edition.clone();
        let Some(vm) = &mut self.vm else {
            return Err(Fault::in_file(&edition.main, NO_MEMORY));
        };
        let run = |lua: &mut Lua| {
            let result = work(lua, &edition)
                .map_err(|fault| Fault { locals: failed::describe(lua), ..fault });
            failed::forget(lua);
            result
        };
        vm.enter(machine, limits, run).unwrap_or_else(|halt| {
            Err(faults::locate(&vm.host::<Code>(), &edition.files, &halt).or_in(&edition.main))
        })
    }
}

fn extend_recipe(lua: &Lua, recipe: u32, site: u32, is_new: bool) -> u32 {
    let recipes = &mut lua.host::<Code>().recipes;
    // Snapshots share the recipes, so they are copied only when there is something to add.
    let known = recipes.known_extension(recipe, site, is_new);
    known.unwrap_or_else(|| Arc::make_mut(recipes).extend(recipe, site, is_new))
}

/// Does to the game's machine whatever an edit has made loading do differently.
fn repeat_effects(machine: &mut Machine, old: Effects, new: Effects) {
    if old.players != new.players {
        machine.players = new.players;
    }
    if old.text_mode != new.text_mode {
        machine.text_mode = new.text_mode;
    }
    if old.menu != new.menu {
        machine.menu = new.menu;
    }
    machine.audio.follow_edit(&machine.edition.sounds, &old.music, &new.music);
}

/// Calls a global function, if there is one, and holds its result.
fn callback(lua: &mut Lua, edition: &Edition, name: &str) -> Result<Held, Fault> {
    let function = lua.get_field(world::globals(lua), name);
    if function.is_nil() {
        return Ok(lua.hold(Val::NIL));
    }
    let function = lua.hold(function);
    lua.call(function, &[]).map_err(|raised| {
        let fault = faults::explain(lua, &edition.files, raised);
        if fault.file.is_empty() {
            // None of the cart's own code was running, so the callback's name is the only clue.
            return Fault::in_file(&edition.main, format!("{name}: {}", fault.message));
        }
        fault
    })
}

fn run_frame(lua: &mut Lua, edition: &Edition) -> Result<(), Fault> {
    callback(lua, edition, "_update")?;
    callback(lua, edition, "_draw").map(drop)
}

/// Runs a line from the prompt, and copies its results.
fn evaluate(
    lua: &mut Lua,
    edition: &Edition,
    command: &str,
    at_fault: bool,
) -> Result<Option<Vec<Value>>, Fault> {
    let Some(results) = prompt::pack(lua, edition, command, at_fault)? else { return Ok(None) };
    let results = lua.read(results);
    let mut values = Vec::new();
    for index in 1..=results.field("n").as_int().unwrap_or_default() {
        let value = data::to_value_with_names(lua.get(results, index), "the value", INSPECT_LIMIT);
        values.push(value.map_err(Fault::new)?);
    }
    Ok(Some(values))
}

impl Program for LuaProgram {
    fn start(&mut self, machine: &mut Machine) -> Result<(), Fault> {
        self.enter(machine, self.loading_limits(), |lua, edition| {
            *lua.host::<Code>() = Code::default();
            sandbox::install(lua);
            lua.host::<Code>().shared = lua.serial();
            let run_main = |lua: &mut Lua| load::run_main(lua, &edition.files, &edition.main);
            lua.scope(|lua| lua.traced(DRAWING_CALLS, run_main))?;
            reload::record_first_load(lua);
            Ok(())
        })
    }

    fn frame(&mut self, machine: &mut Machine) -> Result<(), Fault> {
        self.enter(machine, self.frame_limits(), |lua, edition| {
            lua.traced(DRAWING_CALLS, |lua| run_frame(lua, edition))
        })
    }

    fn snapshot(&mut self) -> Box<dyn ProgramSnapshot> {
        let code = self.vm.as_ref().map(|vm| vm.host::<Code>().clone()).unwrap_or_default();
        Box::new(LuaSnapshot { vm: self.vm.as_mut().map(Vm::snapshot), code })
    }

    fn tidy(&mut self) {
        if let Some(vm) = &mut self.vm {
            vm.tidy();
        }
    }

    fn restore(&mut self, snapshot: &dyn ProgramSnapshot) {
        let snapshot = (snapshot as &dyn Any).downcast_ref::<LuaSnapshot>();
        let snapshot = snapshot.expect("this program's own snapshot");
        if let (Some(vm), Some(state)) = (&mut self.vm, &snapshot.vm) {
            vm.restore(state);
            *vm.host::<Code>() = snapshot.code.clone();
        }
    }

    fn reload(&mut self, scratch: &mut Machine, cause: Cause) -> Result<Reloaded, Fault> {
        // What a module made when play required it may differ from what a scratch load makes, and the
        // difference would pass for an edit. So the unedited code is loaded once more first.
        let unsettled = self.vm.as_ref().and_then(|vm| vm.host::<Code>().unsettled.clone());
        if let Some((edition, rules)) = unsettled {
            let mut before = scratch.clone();
            before.edition = edition;
            before.rules = rules;
            self.enter(&mut before, self.loading_limits(), |lua, edition| {
                reload::reload(lua, edition, None)
            })?;
        }
        self.enter(scratch, self.loading_limits(), |lua, edition| {
            reload::reload(lua, edition, Some(cause))
        })
    }

    fn finish_edit(&mut self, machine: &mut Machine) -> Result<(), Fault> {
        self.enter(machine, self.frame_limits(), |lua, edition| {
            let Some((old, is_code_edited)) = lua.host::<Code>().unfinished_edit.take() else {
                return Ok(());
            };
            let new = lua.host::<Code>().effects.clone();
            repeat_effects(lua.machine(), old, new);
            if is_code_edited {
                callback(lua, edition, "_reload")?;
            }
            Ok(())
        })
    }

    fn stale(&mut self, machine: &mut Machine) -> Result<Vec<Stale>, Fault> {
        self.enter(machine, self.loading_limits(), |lua, _| Ok(reload::all_stale(lua)))
    }

    fn serial(&self) -> u64 {
        self.vm.as_ref().map_or(0, Vm::serial)
    }

    fn load(&mut self, edition: &Arc<Edition>, state: &[u8]) -> Result<(), Fault> {
        let vm = self.vm.as_mut().ok_or_else(|| Fault::new(NO_MEMORY))?;
        cache::load(vm, edition, state).map_err(Fault::new)
    }

    fn held_images(&mut self, machine: &mut Machine, among: &[u32]) -> Result<Vec<u32>, Fault> {
        self.enter(machine, self.loading_limits(), |lua, _| Ok(IMAGE.held(lua, among)))
    }

    fn hash_state(&mut self, machine: &mut Machine) -> Result<u64, Fault> {
        self.enter(machine, self.loading_limits(), |lua, _| Ok(lua.hash_state()))
    }

    fn memory(&self) -> usize {
        self.vm.as_ref().map_or(0, Vm::used)
    }

    fn inspect(&mut self, machine: &mut Machine) -> Result<Value, Fault> {
        self.enter(machine, self.frame_limits(), |lua, edition| {
            let serial = lua.serial();
            let state = callback(lua, edition, "_inspect")?;
            // Looking must not change the numbers that the game's later objects get.
            lua.set_serial(serial);
            data::to_value(lua.read(state), "_inspect()", INSPECT_LIMIT)
                .map_err(|message| Fault::in_file(&edition.main, message))
        })
    }

    fn eval(&mut self, machine: &mut Machine, command: &str) -> Result<String, Fault> {
        self.enter(machine, self.frame_limits(), |lua, edition| {
            let shown = lua.traced(DRAWING_CALLS, |lua| prompt::run(lua, edition, command, false));
            Ok(shown?.unwrap_or_default())
        })
    }

    fn eval_at_fault(
        &mut self,
        machine: &mut Machine,
        command: &str,
    ) -> Result<Option<String>, Fault> {
        self.enter(machine, self.frame_limits(), |lua, edition| match run_frame(lua, edition) {
            Ok(()) => Ok(None),
            Err(_) => prompt::run(lua, edition, command, true),
        })
    }

    fn evaluate(&mut self, machine: &mut Machine, command: &str) -> Result<Vec<Value>, Fault> {
        self.enter(machine, self.frame_limits(), |lua, edition| {
            Ok(evaluate(lua, edition, command, false)?.unwrap_or_default())
        })
    }

    fn evaluate_at_fault(
        &mut self,
        machine: &mut Machine,
        command: &str,
    ) -> Result<Option<Vec<Value>>, Fault> {
        self.enter(machine, self.frame_limits(), |lua, edition| match run_frame(lua, edition) {
            Ok(()) => Ok(None),
            Err(_) => evaluate(lua, edition, command, true),
        })
    }

    fn look(
        &mut self,
        machine: &mut Machine,
        queries: &[Query],
    ) -> Result<Vec<Option<Node>>, Fault> {
        self.enter(machine, self.frame_limits(), |lua, edition| {
            Ok(inspect::look(lua, edition, queries))
        })
    }

    fn hash_value(&mut self, machine: &mut Machine, subject: &Subject) -> Result<u64, Fault> {
        self.enter(machine, self.frame_limits(), |lua, edition| match subject {
            Subject::Path(path) => Ok(inspect::hash_at(lua, edition, path)),
            Subject::Expression(expression) => {
                // The brackets refuse a statement, which has no value to follow.
                let results = prompt::pack(lua, edition, &format!("({expression}\n)"), false)?;
                let value = results.map_or(Val::NIL, |results| lua.get(lua.read(results), 1i64));
                Ok(inspect::hash_by_content(value))
            }
        })
    }

    fn trace(&mut self, pixel: Option<(i32, i32)>) {
        if let Some(vm) = &self.vm {
            vm.trace(pixel);
        }
    }

    fn take_traced(&mut self, edition: &Edition) -> Option<DrawCall> {
        let vm = self.vm.as_ref()?;
        let frames = vm.take_traced()?;
        Some(faults::draw_call(&vm.host::<Code>(), &edition.files, frames))
    }
}
