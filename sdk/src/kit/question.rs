//! A job that follows the game: ask something else, and the old one is dropped.

use serde::{Deserialize, Serialize};

use crate::{Console, Job, Pending};

/// The latest job asked for, and its answer once that has come. Keep it in the cart's state.
#[derive(Serialize, Deserialize)]
#[serde(bound = "J: Job")]
pub struct Question<J: Job> {
    asked: Option<J>,
    pending: Option<Pending<J>>,
    answer: Option<J::Output>,
}

impl<J: Job> Default for Question<J> {
    fn default() -> Self {
        Self { asked: None, pending: None, answer: None }
    }
}

impl<J: Job<Output = Option<T>> + PartialEq, T: Copy> Question<J> {
    /// The answer to `job`, if it has come. Call it every frame that the answer is wanted.
    pub fn ask(&mut self, console: &Console, job: J) -> Option<T> {
        if self.asked.as_ref() != Some(&job) {
            self.forget(console);
            self.pending = Some(console.jobs.start(&job));
            self.asked = Some(job);
        }
        if let Some(answer) = console.jobs.take(&mut self.pending) {
            self.answer = Some(answer);
        }
        self.answer.flatten()
    }

    /// The job that has been asked for and not yet forgotten.
    pub fn asked(&self) -> Option<&J> {
        self.asked.as_ref()
    }

    /// Cancels the job, and drops its answer.
    pub fn forget(&mut self, console: &Console) {
        console.jobs.cancel(&mut self.pending);
        *self = Self::default();
    }
}
