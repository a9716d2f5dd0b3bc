//! Turns a panic or a refused call in a cart's code into a message with its file and line.

use std::backtrace::Backtrace;
use std::cell::{Cell, RefCell};
use std::panic::{self, AssertUnwindSafe, Location};
use std::sync::{Once, OnceLock};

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
    /// The calls that led to a panic, innermost first, each with its function's name.
    pub calls: Vec<(SourceLine, String)>,
}

impl Failure {
    /// A failure with no stack.
    pub fn new(message: String, place: Option<SourceLine>) -> Self {
        Self { message, place, calls: Vec::new() }
    }
}

type ListCalls = fn() -> Vec<(SourceLine, String)>;

/// Only a plugin has the debug information that a stack needs.
static LIST_CALLS: OnceLock<ListCalls> = OnceLock::new();

/// Makes every later panic in a cart's code note its stack.
pub(crate) fn note_stacks() {
    LIST_CALLS.get_or_init(|| || calls_in(&Backtrace::force_capture().to_string()));
}

/// Reads lines such as `4: game::update`, each followed by one such as `at ./src/main.rs:14:9`.
fn calls_in(backtrace: &str) -> Vec<(SourceLine, String)> {
    let lines: Vec<_> = backtrace.lines().map(str::trim).collect();
    let call = |pair: &[&str]| {
        let mut place = pair[1].strip_prefix("at ")?.rsplitn(3, ':').skip(1);
        let line = place.next()?.parse().ok()?;
        let name = pair[0].split_once(": ").map_or(pair[0], |(_, name)| name);
        Some((SourceLine { file: place.next()?.into(), line }, name.to_owned()))
    };
    lines.windows(2).filter_map(call).collect()
}

impl From<String> for Failure {
    fn from(message: String) -> Self {
        Self::new(message, None)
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
    let failure = Failure::new(message, Some(location.into()));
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
            let calls = LIST_CALLS.get().map(|list| list()).unwrap_or_default();
            PANIC.set(Some(Failure {
                message,
                place: info.location().map(SourceLine::from),
                calls,
            }));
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
