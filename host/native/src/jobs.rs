//! Runs a Rust cart's job on a thread of its own.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, OnceLock};
use std::thread;
use std::time::Duration;

use cartwheel_runtime::platform::{JobResult, RunningJob};
use cartwheel_sdk::protocol::Failure;

use crate::meter::{Meter, TICK, Worker};

/// The stack of a thread that runs a cart's code: as much as a main thread has on Linux, so that
/// linked code can recurse as deep as a plugin's.
pub const STACK_BYTES: usize = 8 << 20;
/// How long one job may take in a scripted run. Live play never waits.
const WAIT_LIMIT: Duration = Duration::from_secs(120);

/// What a job's thread shares with whoever started it.
#[derive(Default)]
pub struct JobControl {
    /// Whether the job is no longer wanted.
    pub cancelled: Arc<AtomicBool>,
    worker: OnceLock<Worker>,
}

impl JobControl {
    /// Says which thread or process does the work, so that it can be timed.
    pub fn set_worker(&self, worker: Worker) {
        let _ = self.worker.set(worker);
    }
}

/// Starts a thread that runs `job`.
pub fn start(
    job: impl FnOnce(&JobControl) -> JobResult + Send + 'static,
) -> Result<Box<dyn RunningJob>, Failure> {
    let (sender, result) = mpsc::channel();
    let control = Arc::new(JobControl::default());
    let shared = control.clone();
    let thread = thread::Builder::new().name("job".into()).stack_size(STACK_BYTES);
    thread
        .spawn(move || sender.send(job(&shared)))
        .map_err(|error| format!("a job cannot be started: {error}"))?;
    Ok(Box::new(JobThread { result, control }))
}

struct JobThread {
    result: Receiver<JobResult>,
    control: Arc<JobControl>,
}

impl RunningJob for JobThread {
    fn poll(&mut self) -> Option<JobResult> {
        self.result.try_recv().ok()
    }

    fn wait(&mut self) -> JobResult {
        let mut meter = None;
        loop {
            match self.result.recv_timeout(TICK) {
                Ok(result) => return result,
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => {
                    return Err(String::from("a job ended with no answer").into());
                }
            }
            let Some(&worker) = self.control.worker.get() else { continue };
            if meter.get_or_insert_with(|| Meter::start(worker, WAIT_LIMIT)).check().is_err() {
                let seconds = WAIT_LIMIT.as_secs();
                return Err(format!("time limit: a job gave no answer in {seconds} s").into());
            }
        }
    }
}

impl Drop for JobThread {
    fn drop(&mut self) {
        self.control.cancelled.store(true, Ordering::Relaxed);
    }
}
