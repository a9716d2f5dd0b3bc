//! What the session needs from a cart's code, whether that is Lua or Rust.

use std::any::Any;
use std::sync::Arc;

use cartwheel_sdk::Value;

use crate::inspection::{DrawCall, Node, Query, Subject};
use crate::{Edition, Fault, JobId, Jobs, Machine, Stale};

/// A cart's code and all the state that it keeps outside the [`Machine`].
///
/// Any call may fail half way: the session then restores both machine and program from a snapshot.
/// Every call but [`Program::work`] must be deterministic.
pub trait Program {
    /// Loads the code of `machine.edition` and runs `_init`. Called once.
    fn start(&mut self, machine: &mut Machine) -> Result<(), Fault>;

    /// Runs `_update`, then `_draw`.
    fn frame(&mut self, machine: &mut Machine) -> Result<(), Fault>;

    /// Captures the state between two frames.
    fn snapshot(&mut self) -> Box<dyn ProgramSnapshot>;

    /// Does a little of the work that snapshots have put off. It changes no state.
    fn tidy(&mut self) {}

    /// Returns to one of this program's snapshots, older or newer, and to the code that it had.
    fn restore(&mut self, snapshot: &dyn ProgramSnapshot);

    /// Takes the code of `scratch.edition` and keeps the game's state.
    ///
    /// `scratch` is a machine as at the first load, with the new files and rules. Loading runs on
    /// it, so that it has no effect on the game.
    fn reload(&mut self, scratch: &mut Machine, cause: Cause) -> Result<Reloaded, Fault>;

    /// Ends an edit, on the game's own machine.
    fn finish_edit(&mut self, _machine: &mut Machine) -> Result<(), Fault> {
        Ok(())
    }

    /// All in the cart's state that edits have not reached.
    fn stale(&mut self, _machine: &mut Machine) -> Result<Vec<Stale>, Fault> {
        Ok(Vec::new())
    }

    /// The serial number of the cart's latest object, for [`Since::Object`](crate::Since::Object).
    fn serial(&self) -> u64 {
        0
    }

    /// A copy of what `_inspect` returns. `machine` is a copy, and is thrown away.
    fn inspect(&mut self, machine: &mut Machine) -> Result<Value, Fault>;

    /// The memory that the cart's own state holds, in bytes.
    fn memory(&self) -> usize {
        0
    }

    /// Runs a line from the prompt, and returns its results as text.
    fn eval(&mut self, machine: &mut Machine, command: &str) -> Result<String, Fault>;

    /// Runs a frame that is known to fail, and then a line from the prompt if that uses a local of the
    /// failing function. Restore a snapshot after it.
    fn eval_at_fault(&mut self, _: &mut Machine, _command: &str) -> Result<Option<String>, Fault> {
        Ok(None)
    }

    /// As [`Program::eval`], with copies of the results. Restore a snapshot after it.
    fn evaluate(&mut self, _: &mut Machine, _command: &str) -> Result<Vec<Value>, Fault> {
        Ok(Vec::new())
    }

    /// As [`Program::eval_at_fault`], with copies of the results.
    fn evaluate_at_fault(
        &mut self,
        _: &mut Machine,
        _command: &str,
    ) -> Result<Option<Vec<Value>>, Fault> {
        Ok(None)
    }

    /// Answers each query, unless its path leads nowhere. It changes nothing that a cart can see.
    fn look(&mut self, _: &mut Machine, queries: &[Query]) -> Result<Vec<Option<Node>>, Fault> {
        Ok(vec![None; queries.len()])
    }

    /// A hash of a value by its content, which is 0 for none. Restore a snapshot after an expression.
    fn hash_value(&mut self, _: &mut Machine, _subject: &Subject) -> Result<u64, Fault> {
        Ok(0)
    }

    /// From now on, watches which calls draw this pixel of the screen, or with `None` stops.
    fn trace(&mut self, _pixel: Option<(i32, i32)>) {}

    /// The last call that has drawn that pixel since this was last asked.
    fn take_traced(&mut self, _: &Edition) -> Option<DrawCall> {
        None
    }

    /// Sees that exactly the waiting jobs are running, and returns those that have finished; with
    /// `wait`, all of them. Called before every live frame.
    fn work(&mut self, _jobs: &Jobs, _wait: bool) -> Result<Vec<(JobId, Vec<u8>)>, Fault> {
        Ok(Vec::new())
    }

    /// Takes an exported state in place of [`Program::start`]. A Lua cart's must be from this very build
    /// of the console, since it is an image of memory.
    fn load(&mut self, edition: &Arc<Edition>, state: &[u8]) -> Result<(), Fault>;

    /// The images that the cart's state refers to. Only those `among` these need be listed.
    fn held_images(&mut self, machine: &mut Machine, among: &[u32]) -> Result<Vec<u32>, Fault>;

    /// A number that changes when [`Program::eval`] changes the cart's state. Restore a snapshot after it.
    fn hash_state(&mut self, _machine: &mut Machine) -> Result<u64, Fault> {
        Ok(0)
    }

    /// Takes a state that a Rust cart exported, perhaps from another build, after [`Program::start`].
    fn import(&mut self, _state: &[u8]) -> Result<(), Fault> {
        Err(Fault::new("this cart cannot start from a stored state"))
    }
}

/// A program's state at one moment. A program downcasts its own through `&dyn Any`.
pub trait ProgramSnapshot: Any {
    /// The memory that it holds. Count a shared block as its size over its number of owners.
    fn bytes(&self) -> usize;

    /// What [`Program::serial`] was.
    fn serial(&self) -> u64 {
        0
    }

    /// The state in a form that a file can hold, unless the cart has lost it.
    fn export(&self) -> Option<Export>;
}

/// Gives the bytes of a program's state. That may be slow, so it can be done on another thread.
pub type Export = Box<dyn FnOnce() -> Vec<u8> + Send>;

/// Why a cart is being loaded again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// Lua files changed, and nothing else: what was edited wins.
    Code,
    /// The same, for any files.
    Edit,
    /// Only a rule that loading read changed: a value that the game has changed stays.
    Rules,
}

/// What a reload did, for its notice.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Reloaded {
    /// What changed, briefly and most telling first, such as `speed = 2` or `Bat.update`.
    pub changes: Vec<String>,
    /// What this edit has not reached.
    pub stale: Vec<Stale>,
    /// What could not be carried over, and why.
    pub warnings: Vec<String>,
    /// Whether loading was run on the scratch machine, so that what it made there is taken.
    pub loaded: bool,
}
