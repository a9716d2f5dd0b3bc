//! Ends a person's script early, at Ctrl-C or `os.exit`. It ends by an error and not with the
//! process, so that the run's files and the cart's saves are still written.

use std::cell::Cell;
use std::rc::Rc;

use mlua::{HookTriggers, Lua, Table, Value, VmState};

/// The error that unwinds the script.
pub(super) const MESSAGE: &str = "the script was stopped";
/// How often a script that never calls the console looks whether it must stop.
const INSTRUCTIONS_BETWEEN_LOOKS: u32 = 10_000;

/// Whether a script has to end.
#[derive(Clone)]
pub(super) struct Halt {
    is_interrupted: fn() -> bool,
    exit_status: Rc<Cell<Option<u8>>>,
}

impl Halt {
    pub fn new(is_interrupted: fn() -> bool) -> Self {
        Self { is_interrupted, exit_status: Rc::default() }
    }

    pub fn is_due(&self) -> bool {
        self.exit_status.get().is_some() || (self.is_interrupted)()
    }

    /// What the script gave to `os.exit`.
    pub fn exit_status(&self) -> Option<u8> {
        self.exit_status.get()
    }

    /// Sets up a Lua state that has the `os` library. To watch its loops makes its own Lua two or
    /// three times slower. Without that, it stops at its next call of the console.
    pub fn install(&self, lua: &Lua, watches_loops: bool) -> mlua::Result<()> {
        let exit_status = self.exit_status.clone();
        let exit = lua.create_function(move |lua, status: Value| -> mlua::Result<()> {
            let status = match status {
                Value::Nil | Value::Boolean(true) => 0,
                Value::Boolean(false) => 1,
                number => lua.unpack::<i64>(number)? as u8,
            };
            exit_status.set(exit_status.get().or(Some(status)));
            unwind(lua)
        })?;
        lua.globals().get::<Table>("os")?.set("exit", exit)?;
        if !watches_loops {
            return Ok(());
        }
        let halt = self.clone();
        let triggers = HookTriggers::new().every_nth_instruction(INSTRUCTIONS_BETWEEN_LOOKS);
        lua.set_global_hook(triggers, move |lua, _| {
            if halt.is_due() { unwind(lua) } else { Ok(VmState::Continue) }
        })
    }
}

/// Raises the error. A `pcall` may catch it, so from now on every instruction raises it too.
fn unwind<T>(lua: &Lua) -> mlua::Result<T> {
    let always = HookTriggers::new().every_nth_instruction(1);
    lua.set_global_hook(always, |_, _| Err(mlua::Error::runtime(MESSAGE)))?;
    Err(mlua::Error::runtime(MESSAGE))
}
