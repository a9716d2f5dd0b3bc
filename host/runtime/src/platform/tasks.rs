//! Long work that must not hold up a frame.

use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;

use cartwheel_sdk::protocol::Failure;

use super::Linked;

/// One round of a background task's work.
pub type Step = Box<dyn FnMut()>;
/// Makes a task's state. It runs where the task will, so that state need not be `Send`.
pub type SetUp = Box<dyn FnOnce() -> Step + Send>;
/// A job's encoded output, or why there is none.
pub type JobResult = Result<Vec<u8>, Failure>;

/// Runs work beside the frames where the system can, and otherwise at once.
pub trait Tasks: Send + Sync {
    /// Starts a task, and returns a function that asks it for a step. Use it through [`Background`].
    ///
    /// A task that runs beside the frames rests for `rest` after each step, and then takes one step
    /// for all that was asked meanwhile. Dropping the function ends the task, after any such step.
    fn start(&self, set_up: SetUp, rest: Duration) -> Step;

    /// Starts one of a linked cart's jobs. A job runs to its end, so it cannot be cut into steps.
    fn start_job(&self, cart: Linked, request: &[u8]) -> Result<Box<dyn RunningJob>, Failure>;
}

/// A job that has been started. Dropping it gives the job up.
pub trait RunningJob {
    /// The result, once, if the job has ended. It never waits.
    fn poll(&mut self) -> Option<JobResult>;

    /// Waits for the result.
    fn wait(&mut self) -> JobResult;
}

/// A task that takes requests and gives replies.
pub struct Background<Request, Reply> {
    step: Step,
    requests: Sender<Request>,
    /// Each reply, with the number of requests that it answers.
    replies: Receiver<(usize, Reply)>,
    unanswered: usize,
}

impl<Request: Send + 'static, Reply: Send + 'static> Background<Request, Reply> {
    /// Starts a task. The function that `set_up` makes gets all the requests that are waiting, and
    /// gives one reply to them. [`Tasks::start`] explains `rest`.
    pub fn start<Serve>(
        tasks: &dyn Tasks,
        rest: Duration,
        set_up: impl FnOnce() -> Serve + Send + 'static,
    ) -> Self
    where
        Serve: FnMut(Vec<Request>) -> Reply + 'static,
    {
        let (requests, inbox) = mpsc::channel();
        let (outbox, replies) = mpsc::channel();
        let make_step = move || -> Step {
            let mut serve = set_up();
            Box::new(move || {
                let waiting: Vec<Request> = inbox.try_iter().collect();
                if !waiting.is_empty() {
                    // Nobody may be listening any more, and then the reply does not matter.
                    let _ = outbox.send((waiting.len(), serve(waiting)));
                }
            })
        };
        Self { step: tasks.start(Box::new(make_step), rest), requests, replies, unanswered: 0 }
    }

    /// Sends a request.
    pub fn ask(&mut self, request: Request) {
        if self.requests.send(request).is_ok() {
            self.unanswered += 1;
            (self.step)();
        }
    }

    /// Whether some request's reply has yet to be taken.
    pub fn is_busy(&self) -> bool {
        self.unanswered > 0
    }

    /// The next reply, if it is ready.
    pub fn poll(&mut self) -> Option<Reply> {
        let (answered, reply) = self.replies.try_recv().ok()?;
        self.unanswered -= answered;
        Some(reply)
    }

    /// Waits for the next reply, if one is owed.
    pub fn wait(&mut self) -> Option<Reply> {
        if !self.is_busy() {
            return None;
        }
        let (answered, reply) = self.replies.recv().ok()?;
        self.unanswered -= answered;
        Some(reply)
    }

    /// Ends the task, and waits for the replies that it owes.
    pub fn finish(self) -> Vec<Reply> {
        drop(self.step);
        self.replies.iter().map(|(_, reply)| reply).collect()
    }
}
