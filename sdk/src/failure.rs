//! Turns a panic or a refused call in a cart's code into a message with its file and line.

use std::cell::{Cell, RefCell};
use std::panic::{self, AssertUnwindSafe, Location};
use std::sync::Once;

use serde::{Deserialize, Serialize};

/// A line of a cart's source.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SourceLine {
    /// The path as the compiler saw it.
    pub file: String,
    /// From 1.
    pub line: u32,
}

impl From<&Location<'_>> for SourceLine {
    fn from(location: &Location) -> Self {
        Self { file: location.file().into(), line: location.line() }
    }
}

/// Why a cart's code stopped.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Failure {
    /// The cause, in the author's terms.
    pub message: String,
    /// Where, if that is known.
    pub place: Option<SourceLine>,
}

impl From<String> for Failure {
    fn from(message: String) -> Self {
        Self { message, place: None }
    }
}

thread_local! {
    static CATCHING: Cell<bool> = const { Cell::new(false) };
    static PANIC: RefCell<Option<Failure>> = const { RefCell::new(None) };
}

/// Under `panic = "abort"` nothing is, so a panic must be printed to be seen at all.
fn is_caught() -> bool {
    CATCHING.get() && cfg!(panic = "unwind")
}

/// Ends the cart's frame with an error at `location`, as a Lua call with a bad argument would.
pub(crate) fn raise(message: String, location: &Location) -> ! {
    let failure = Failure { message, place: Some(location.into()) };
    if !is_caught() {
        panic!("{location}: {}", failure.message);
    }
    panic::resume_unwind(Box::new(failure))
}

/// Runs a cart's code. Panics elsewhere in the program are still reported as they were.
pub(crate) fn catch<T>(code: impl FnOnce() -> Result<T, String>) -> Result<T, Failure> {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            if !is_caught() {
                return usual(info);
            }
            let message = format!("panic: {}", info.payload_as_str().unwrap_or("no message"));
            PANIC.set(Some(Failure { message, place: info.location().map(SourceLine::from) }));
        }));
    });
    let outer = CATCHING.replace(true);
    let outcome = panic::catch_unwind(AssertUnwindSafe(code));
    CATCHING.set(outer);
    let panic = PANIC.take();
    match outcome {
        Ok(result) => result.map_err(Failure::from),
        Err(payload) => Err(match payload.downcast::<Failure>() {
            Ok(raised) => *raised,
            Err(_) => panic.unwrap_or_else(|| String::from("panic").into()),
        }),
    }
}
