//! A console that is running in the background.

use std::io::{BufRead, BufReader, Read};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

/// How long a test waits before it fails. It is no speed target: a busy machine must pass.
const PATIENCE: Duration = Duration::from_secs(120);

type Lines = Arc<Mutex<Vec<String>>>;

/// A process and what it has written so far. Dropping it kills it.
pub struct Running {
    /// The process.
    pub child: Child,
    out: Lines,
    err: Lines,
}

impl Running {
    /// Starts a command.
    pub fn start(command: &mut Command) -> Self {
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let out = gather(child.stdout.take().unwrap());
        let err = gather(child.stderr.take().unwrap());
        Self { child, out, err }
    }

    /// The lines of its standard output so far.
    pub fn out(&self) -> Vec<String> {
        self.out.lock().unwrap().clone()
    }

    /// The lines of its standard error so far.
    pub fn err(&self) -> Vec<String> {
        self.err.lock().unwrap().clone()
    }

    /// Waits for a line of standard output that holds this text, and returns the first.
    #[track_caller]
    pub fn prints(&self, text: &str) -> String {
        self.wait_for(&self.out, text)
    }

    /// Waits for a line of standard error that holds this text, and returns the first.
    #[track_caller]
    pub fn says(&self, text: &str) -> String {
        self.wait_for(&self.err, text)
    }

    /// Asks the process to stop, as Ctrl-C does, and returns its exit status.
    pub fn interrupt(&mut self) -> Option<i32> {
        self.signal("INT");
        self.ends().code()
    }

    /// Sends the process a signal, such as `TERM`.
    pub fn signal(&self, name: &str) {
        let kill = format!("kill -{name} {}", self.child.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    }

    /// Waits for the process to end.
    #[track_caller]
    pub fn ends(&mut self) -> ExitStatus {
        eventually(|| self.child.try_wait().unwrap()).expect("the process did not end")
    }

    #[track_caller]
    fn wait_for(&self, lines: &Lines, text: &str) -> String {
        let found = eventually(|| lines.lock().unwrap().iter().find(|l| l.contains(text)).cloned());
        let last = self.out().pop();
        found.unwrap_or_else(|| panic!("no {text:?}; last line {last:?}; errors {:#?}", self.err()))
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// Asks again and again until there is an answer, or patience runs out.
pub fn eventually<T>(mut ask: impl FnMut() -> Option<T>) -> Option<T> {
    let began = Instant::now();
    loop {
        let answer = ask();
        if answer.is_some() || began.elapsed() > PATIENCE {
            return answer;
        }
        std::thread::sleep(Duration::from_millis(5));
    }
}

fn gather(pipe: impl Read + Send + 'static) -> Lines {
    let lines = Lines::default();
    let kept = lines.clone();
    let read = BufReader::new(pipe).lines().map_while(Result::ok);
    std::thread::spawn(move || read.for_each(|line| kept.lock().unwrap().push(line)));
    lines
}
