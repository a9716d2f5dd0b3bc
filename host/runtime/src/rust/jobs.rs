//! Keeps exactly the jobs that a Rust cart is waiting for running.

use std::collections::BTreeMap;
use std::sync::Arc;

use cartwheel_core::{JobId, Jobs};
use cartwheel_sdk::protocol::Failure;

use super::code::{Code, JobRunner};
use crate::platform::RunningJob;

/// The most jobs that run at once. The rest wait their turn.
const AT_ONCE: usize = 4;

/// The jobs of one build.
pub(super) struct JobQueue {
    pub code: Arc<dyn Code>,
    start: JobRunner,
    /// Each job with its request, since a rewind can give an id to another request.
    running: BTreeMap<JobId, (Vec<u8>, Box<dyn RunningJob>)>,
}

impl JobQueue {
    pub fn new(code: Arc<dyn Code>) -> Self {
        Self { start: code.job_runner(), running: BTreeMap::new(), code }
    }

    /// See [`Program::work`](cartwheel_core::Program::work).
    pub fn work(&mut self, jobs: &Jobs, wait: bool) -> Result<Vec<(JobId, Vec<u8>)>, Failure> {
        self.running.retain(|id, (request, _)| jobs.requests.get(id) == Some(request));
        let mut outputs = Vec::new();
        for (id, request) in jobs.waiting() {
            let (request, mut job) = match self.running.remove(&id) {
                Some(running) => running,
                None if wait || self.running.len() < AT_ONCE => {
                    (request.to_vec(), (self.start)(request)?)
                }
                None => continue,
            };
            let result = if wait { Some(job.wait()) } else { job.poll() };
            match result {
                Some(output) => outputs.push((id, output?)),
                None => _ = self.running.insert(id, (request, job)),
            }
        }
        Ok(outputs)
    }
}
