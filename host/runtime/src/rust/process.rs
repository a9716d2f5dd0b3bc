//! A plugin's process: its pipes, and what can be said about how it ended.

use std::collections::VecDeque;
use std::io::{self, BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdin, ExitStatus};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use cartwheel_sdk::protocol::ToPlugin;
use cartwheel_sdk::protocol::wire::{self, Piece, Pieces};

use super::spawn;

/// How many lines of standard error are kept to explain a crash.
const LAST_WORDS: usize = 3;
/// How long a process that has closed its output may take to end.
const EXIT_WAIT: Duration = Duration::from_millis(500);

/// A running plugin. Dropping it ends the process, and so does the console's own end.
pub(super) struct Process {
    child: Child,
    input: ChildStdin,
    output: Receiver<io::Result<Piece>>,
    last_words: Receiver<VecDeque<String>>,
}

/// Why nothing was read.
pub(super) enum Silence {
    /// The deadline passed.
    Overdue,
    /// The process is gone, or cannot be understood. The text says how.
    Ended(String),
}

impl Process {
    pub fn spawn(program: &Path) -> io::Result<Self> {
        let mut child = spawn::plugin(program)?;
        let missing = || io::Error::other("a pipe is missing");
        let input = child.stdin.take().ok_or_else(missing)?;
        let mut stdout = Pieces::new(BufReader::new(child.stdout.take().ok_or_else(missing)?));
        let mut stderr = Pieces::new(BufReader::new(child.stderr.take().ok_or_else(missing)?));

        // The bound makes a cart that prints for ever wait, instead of filling memory.
        let (pieces, output) = mpsc::sync_channel(256);
        thread::spawn(move || {
            while stdout.read().transpose().is_some_and(|piece| pieces.send(piece).is_ok()) {}
        });
        let (lines, last_words) = mpsc::channel();
        thread::spawn(move || {
            let mut last = VecDeque::new();
            while let Some(piece) = stderr.read().transpose() {
                let Ok(Piece::Line(line)) = piece else { continue };
                _ = writeln!(io::stderr(), "{line}");
                last.push_back(line);
                last.drain(..last.len().saturating_sub(LAST_WORDS));
            }
            _ = lines.send(last);
        });
        Ok(Self { child, input, output, last_words })
    }

    /// A failure to send means that the process has ended, which the next read explains.
    pub fn send(&mut self, message: &ToPlugin) {
        if let Ok(body) = wire::encode(message) {
            _ = self.input.write_all(&wire::frame(&body));
        }
    }

    pub fn read(&mut self, deadline: Instant) -> Result<Piece, Silence> {
        let left = deadline.checked_duration_since(Instant::now()).ok_or(Silence::Overdue)?;
        match self.output.recv_timeout(left) {
            Ok(Ok(piece)) => Ok(piece),
            Ok(Err(error)) if error.kind() == io::ErrorKind::InvalidData => {
                Err(Silence::Ended(format!("sent what is not the console's protocol: {error}")))
            }
            Ok(Err(_)) | Err(RecvTimeoutError::Disconnected) => Err(Silence::Ended(self.ending())),
            Err(RecvTimeoutError::Timeout) => Err(Silence::Overdue),
        }
    }

    fn ending(&mut self) -> String {
        let mut words = self.last_words.recv_timeout(EXIT_WAIT).unwrap_or_default();
        words.retain(|line| !line.is_empty());
        // A process that is already ending keeps its own status.
        _ = self.child.kill();
        let how = self.child.wait().map_or_else(|_| "ended".to_owned(), describe);
        if words.is_empty() { how } else { format!("{how}: {}", Vec::from(words).join("; ")) }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

fn describe(status: ExitStatus) -> String {
    #[cfg(unix)]
    match std::os::unix::process::ExitStatusExt::signal(&status) {
        Some(libc::SIGABRT) => return "aborted".into(),
        Some(libc::SIGKILL) => return "was killed, perhaps for using too much memory".into(),
        Some(_) => return format!("crashed ({status})"),
        None => {}
    }
    format!("ended ({status})")
}
