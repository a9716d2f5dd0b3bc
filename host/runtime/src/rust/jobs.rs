//! Runs a Rust cart's jobs beside the frames, each on a thread of its own.
//!
//! A linked cart's job runs on that thread. A plugin's runs in a second process of the same
//! program, so that a job that is no longer wanted can be ended whatever it is doing.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex, OnceLock};
use std::thread;
use std::time::Duration;

use cartwheel_core::{JobId, Jobs};
use cartwheel_sdk::protocol::{Failure, run_job};

use super::code::Code;
use super::meter::{Meter, TICK, Worker};
use super::plugin::Plugin;

/// The most jobs that run at once. The rest wait their turn.
const AT_ONCE: usize = 4;
/// How long one job may take in a scripted run. Live play never waits.
const WAIT_LIMIT: Duration = Duration::from_secs(120);
/// A main thread's stack, so that a job recurses as deep linked in as it does in a plugin.
const STACK_BYTES: usize = 8 << 20;

type Output = Result<Vec<u8>, Failure>;

/// The jobs of one build.
pub(super) struct Workers {
    running: BTreeMap<JobId, Running>,
    /// Processes between jobs. They are kept for the caches that they hold.
    idle: Arc<Mutex<Vec<Plugin>>>,
    pub code: Arc<Code>,
}

struct Running {
    request: Vec<u8>,
    output: Receiver<Output>,
    cancelled: Arc<AtomicBool>,
    /// The thread or process that does the work, once that has started.
    worker: Arc<OnceLock<Worker>>,
}

impl Running {
    fn wait(&self) -> Output {
        let mut meter = None;
        loop {
            match self.output.recv_timeout(TICK) {
                Ok(output) => return output,
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => {
                    return Err(String::from("a job ended with no answer").into());
                }
            }
            let Some(&worker) = self.worker.get() else { continue };
            if meter.get_or_insert_with(|| Meter::start(worker, WAIT_LIMIT)).check().is_err() {
                let seconds = WAIT_LIMIT.as_secs();
                return Err(format!("time limit: a job gave no answer in {seconds} s").into());
            }
        }
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.cancelled.store(true, Ordering::Relaxed);
    }
}

impl Workers {
    pub fn new(code: Arc<Code>) -> Self {
        Self { running: BTreeMap::new(), idle: Arc::default(), code }
    }

    /// See [`Program::work`](cartwheel_core::Program::work).
    pub fn work(&mut self, jobs: &Jobs, wait: bool) -> Result<Vec<(JobId, Vec<u8>)>, Failure> {
        self.running.retain(|id, job| jobs.waiting().any(|wanted| wanted == (*id, &job.request)));
        let mut outputs = Vec::new();
        for (id, request) in jobs.waiting() {
            let job = match self.running.remove(&id) {
                Some(job) => job,
                None if wait || self.running.len() < AT_ONCE => self.start(request)?,
                None => continue,
            };
            if wait {
                outputs.push((id, job.wait()?));
            } else if let Ok(output) = job.output.try_recv() {
                outputs.push((id, output?));
            } else {
                self.running.insert(id, job);
            }
        }
        Ok(outputs)
    }

    fn start(&self, request: &[u8]) -> Result<Running, Failure> {
        let cancelled = Arc::new(AtomicBool::new(false));
        let (answer, output) = mpsc::channel();
        let worker = Arc::new(OnceLock::new());
        let running = Running {
            request: request.to_vec(),
            output,
            cancelled: cancelled.clone(),
            worker: worker.clone(),
        };
        let (code, idle, job) = (self.code.clone(), self.idle.clone(), request.to_vec());
        let run = move || match &*code {
            Code::Linked(linked) => {
                _ = worker.set(Worker::this_thread());
                run_job(linked.jobs, &job, Some(cancelled))
            }
            Code::Plugin(program) => {
                let ready = idle.lock().ok().and_then(|mut idle| idle.pop());
                let plugin = ready.map_or_else(|| Plugin::start(program), Ok);
                let mut plugin = plugin.map_err(|fault| fault.message)?;
                _ = worker.set(plugin.worker());
                let output = run_in(&mut plugin, &job, &cancelled)?;
                if let Ok(mut idle) = idle.lock() {
                    idle.push(plugin);
                }
                Ok(output)
            }
        };
        let thread = thread::Builder::new().name("job".into()).stack_size(STACK_BYTES);
        thread
            .spawn(move || answer.send(run()))
            .map_err(|error| format!("a job cannot be started: {error}"))?;
        Ok(running)
    }
}

fn run_in(plugin: &mut Plugin, job: &[u8], cancelled: &AtomicBool) -> Output {
    plugin.start_job(job);
    while !cancelled.load(Ordering::Relaxed) {
        if let Some(output) = plugin.job_output()? {
            return Ok(output);
        }
    }
    Err(String::from("the job was cancelled").into())
}
