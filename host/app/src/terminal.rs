//! The only way to the terminal. A cart's text sends it no control codes, and output that cannot be
//! written is remembered, so that the command can end as it should.

use std::fmt::Display;
use std::io;
use std::io::{ErrorKind, Write, stderr, stdout};
use std::sync::OnceLock;

use cartwheel_core::Fault;
use cartwheel_core::text::printable;
use cartwheel_runtime::game::Notice;
use cartwheel_shell::Terminal;

static OUTPUT_ERROR: OnceLock<io::Error> = OnceLock::new();

/// Writes a line that was printed, or a command's result, to standard output.
pub fn out(line: impl Display) {
    note_output(writeln!(stdout(), "{}", printable(&line.to_string())));
}

/// Takes the result of a write to standard output.
pub fn note_output(written: io::Result<()>) {
    if let Err(error) = written {
        let _ = OUTPUT_ERROR.set(error);
    }
}

/// Why standard output could not be written, the first time that it could not.
pub fn output_error() -> Option<&'static io::Error> {
    OUTPUT_ERROR.get()
}

/// Whether standard output is a pipe that has lost its reader.
pub fn is_pipe_closed() -> bool {
    output_error().is_some_and(|error| error.kind() == ErrorKind::BrokenPipe)
}

/// Notices that the reader has left without waiting for the next line, which may never come.
pub fn look_for_closed_pipe() {
    #[cfg(unix)]
    {
        let mut output = libc::pollfd { fd: libc::STDOUT_FILENO, events: 0, revents: 0 };
        // SAFETY: the pointer is to one `pollfd`, as the count says.
        unsafe { libc::poll(&mut output, 1, 0) };
        // A terminal that has hung up reports an error too, but has its own signal for that.
        if output.revents == libc::POLLERR {
            note_output(Err(ErrorKind::BrokenPipe.into()));
        }
    }
}

/// Sends on what a script wrote with `io.write`, which waits in the C library's buffer.
pub fn flush() {
    // SAFETY: a null pointer stands for every open stream.
    if unsafe { libc::fflush(std::ptr::null_mut()) } != 0 {
        note_output(Err(io::Error::last_os_error()));
    }
}

/// Writes a line to standard error.
pub fn say(line: impl Display) {
    let _ = writeln!(stderr(), "{}", printable(&line.to_string()));
}

/// Writes `FILE:LINE: what is wrong` to standard error, and the stack under it.
pub fn fault(fault: &Fault) {
    say(fault.with_stack());
}

/// Writes a game's notice to standard error.
pub fn notice(notice: &Notice) {
    say(notice.in_full());
}

/// Standard output and standard error, for the shell.
pub struct StandardStreams;

impl Terminal for StandardStreams {
    fn print(&self, line: &str) {
        out(line);
    }

    fn tell(&self, text: &str) {
        say(text);
    }
}

/// An exported game on Windows has no terminal of its own.
#[cfg(windows)]
pub mod windows {
    use std::ptr::{null, null_mut};

    use windows_sys::Win32::System::Console::{
        ATTACH_PARENT_PROCESS, AttachConsole, GetStdHandle, STD_ERROR_HANDLE,
    };
    use windows_sys::Win32::UI::WindowsAndMessaging::{MB_ICONERROR, MessageBoxW};

    /// Sends output to the terminal that the game was started from, if there is one.
    pub fn attach_to_parent() {
        if is_unseen() {
            // SAFETY: the call takes a constant.
            unsafe { AttachConsole(ATTACH_PARENT_PROCESS) };
        }
    }

    /// Shows an error in a box, if it has nowhere else to go.
    pub fn show_if_unseen(text: &str) {
        if is_unseen() {
            let text: Vec<u16> = text.encode_utf16().chain([0]).collect();
            // SAFETY: the text ends with a zero.
            unsafe { MessageBoxW(null_mut(), text.as_ptr(), null(), MB_ICONERROR) };
        }
    }

    fn is_unseen() -> bool {
        // SAFETY: the call takes a constant.
        unsafe { GetStdHandle(STD_ERROR_HANDLE) }.is_null()
    }
}
