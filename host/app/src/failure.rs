//! How a command ends.

use cartwheel_core::Fault;
use cartwheel_core::text::cause;
use cartwheel_shell::StartError;

use crate::{stop, terminal};

/// Why a command did not succeed.
#[derive(Debug)]
pub enum CommandError {
    /// A fault in a cart or file: status 1.
    Fault(Fault),
    /// The same, when it has already been told.
    Reported,
    /// Wrong usage: status 2.
    Usage(String),
    /// The status that a script or the argument parser chose.
    Status(u8),
    /// A signal cut the run short.
    Signal(i32),
}

impl From<Fault> for CommandError {
    fn from(fault: Fault) -> Self {
        Self::Fault(fault)
    }
}

impl From<StartError> for CommandError {
    fn from(error: StartError) -> Self {
        match error {
            StartError::BadOption(message) => Self::Usage(message),
            StartError::BadReplay(fault) => Self::Fault(fault),
        }
    }
}

/// What a command comes to.
pub type Done = Result<(), CommandError>;

/// Tells why a command failed, and gives its exit status. A command that was cut short by a signal or
/// a closed pipe ends here, as other programs do.
pub fn conclude(done: Done) -> u8 {
    terminal::flush();
    let status = match done {
        Ok(()) => 0,
        Err(CommandError::Reported) => 1,
        Err(CommandError::Fault(fault)) => {
            terminal::fault(&fault);
            #[cfg(windows)]
            terminal::windows::show_if_unseen(&fault.to_string());
            1
        }
        Err(CommandError::Usage(message)) => {
            terminal::say(format_args!("error: {message}"));
            2
        }
        Err(CommandError::Status(status)) => status,
        Err(CommandError::Signal(signal)) => stop::die_of(signal),
    };
    match terminal::output_error() {
        None => status,
        Some(_) if terminal::is_pipe_closed() => stop::die_of_closed_pipe(),
        Some(error) => {
            terminal::say(format_args!("standard output cannot be written: {}", cause(error)));
            status.max(1)
        }
    }
}
