//! Long thinking that a Rust cart has asked for. A job is a pure function of its request, so it can
//! be run again after a rewind, and its answer is logged like input.

use std::collections::BTreeMap;

/// Names a job. Rewinding can reuse an id for another request, so runners compare both.
pub type JobId = u64;

/// The jobs that are unanswered, and the answers that the cart has not yet taken.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Jobs {
    /// The id of the newest job.
    pub started: JobId,
    /// What each unanswered job was asked.
    pub requests: BTreeMap<JobId, Vec<u8>>,
    /// The answers that are ready.
    pub answers: BTreeMap<JobId, Vec<u8>>,
}

impl Jobs {
    /// Asks for a job to be run.
    pub fn start(&mut self, request: Vec<u8>) -> JobId {
        self.started += 1;
        self.requests.insert(self.started, request);
        self.started
    }

    /// Forgets a job, answered or not.
    pub fn cancel(&mut self, id: JobId) {
        self.requests.remove(&id);
        self.answers.remove(&id);
    }

    /// The job's answer, once.
    pub fn take(&mut self, id: JobId) -> Option<Vec<u8>> {
        self.answers.remove(&id)
    }

    /// The unanswered jobs with their requests, oldest first.
    pub fn waiting(&self) -> impl Iterator<Item = (JobId, &[u8])> {
        self.requests.iter().map(|(id, request)| (*id, request.as_slice()))
    }

    pub(crate) fn answer(&mut self, id: JobId, answer: &[u8]) {
        if self.requests.remove(&id).is_some() {
            self.answers.insert(id, answer.to_vec());
        }
    }
}
