//! A plugin's process: its pipes, and what can be said about how it ended.

use std::collections::VecDeque;
use std::io::{self, BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdin, ExitStatus};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use cartwheel_sdk::protocol::ToPlugin;
use cartwheel_sdk::protocol::wire::{self, Piece, Pieces};

use crate::meter::{Meter, Overdue, TICK, Worker};
use crate::spawn;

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
    Overdue(Overdue),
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

    pub fn worker(&self) -> Worker {
        Worker::Process(self.child.id())
    }

    /// The next piece, unless the meter runs out first.
    pub fn read(&mut self, meter: &mut Meter) -> Result<Piece, Silence> {
        loop {
            meter.check().map_err(Silence::Overdue)?;
            if let Some(piece) = self.poll().map_err(Silence::Ended)? {
                return Ok(piece);
            }
        }
    }

    /// The next piece, if it comes within a tick. The error says how the process ended.
    pub fn poll(&mut self) -> Result<Option<Piece>, String> {
        match self.output.recv_timeout(TICK) {
            Ok(Ok(piece)) => Ok(Some(piece)),
            Ok(Err(error)) if error.kind() == io::ErrorKind::InvalidData => {
                Err(format!("sent what is not the console's protocol: {error}"))
            }
            Ok(Err(_)) | Err(RecvTimeoutError::Disconnected) => Err(self.ending()),
            Err(RecvTimeoutError::Timeout) => Ok(None),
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
