//! The only way to the terminal. A cart's text sends it no control codes, and a closed pipe is no
//! panic.

use std::fmt::Display;
use std::io::{Write, stderr, stdout};

use cartwheel_core::Fault;
use cartwheel_runtime::game::Notice;
use cartwheel_runtime::text::printable;

/// Writes a line that was printed, or a command's result, to standard output.
pub fn out(line: impl Display) {
    let _ = writeln!(stdout(), "{}", printable(&line.to_string()));
}

/// Writes a line to standard error.
pub fn say(line: impl Display) {
    let _ = writeln!(stderr(), "{}", printable(&line.to_string()));
}

/// Writes `FILE:LINE: what is wrong` to standard error, and the stack under it.
pub fn fault(fault: &Fault) {
    say(fault);
    fault.stack.iter().for_each(|call| say(format_args!("    {call}")));
}

/// Writes a game's notice to standard error.
pub fn notice(notice: &Notice) {
    notice.fault().map_or_else(|| say(notice), fault);
}
