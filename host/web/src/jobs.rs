//! The Rust games that are linked in, and their jobs. A job runs in a Worker, which has its own copy
//! of this module.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::time::Duration;

use cartwheel_runtime::memory::InlineTasks;
use cartwheel_runtime::platform::{JobResult, Linked, RunningJob, SetUp, Step, Tasks};
use cartwheel_sdk::protocol::{Failure, run_job, wire};

use crate::page::{self, Request};

static LINKED: &[(&str, Linked)] = &[
    #[cfg(feature = "full")]
    ("connect-four", Linked::of::<connect_four::ConnectFour>()),
    #[cfg(feature = "full")]
    ("gomoku", Linked::of::<gomoku::Gomoku>()),
];

thread_local! {
    static LAST_TICKET: Cell<u32> = const { Cell::new(0) };
    /// Each job that is wanted, by ticket, with its result once that has come.
    static JOBS: RefCell<BTreeMap<u32, Option<JobResult>>> = RefCell::default();
}

/// The code of the shipped cart with this id, if it is a Rust one.
pub fn linked(id: &str) -> Option<Linked> {
    LINKED.iter().find(|(known, _)| *known == id).map(|(_, linked)| *linked)
}

/// A page has no threads, so all work but jobs is done at once.
pub struct PageTasks;

impl Tasks for PageTasks {
    fn start(&self, set_up: SetUp, rest: Duration) -> Step {
        InlineTasks.start(set_up, rest)
    }

    fn start_job(&self, cart: Linked, request: &[u8]) -> Result<Box<dyn RunningJob>, Failure> {
        let number = LINKED.iter().position(|(_, known)| std::ptr::eq(known.jobs, cart.jobs));
        let number = number.ok_or_else(|| String::from("this cart is not linked in"))?;
        let ticket = LAST_TICKET.get() + 1;
        LAST_TICKET.set(ticket);
        JOBS.with_borrow_mut(|jobs| jobs.insert(ticket, None));
        page::ask(Request::StartJob(ticket, number), request);
        Ok(Box::new(WorkerJob(ticket)))
    }
}

struct WorkerJob(u32);

impl RunningJob for WorkerJob {
    fn poll(&mut self) -> Option<JobResult> {
        JOBS.with_borrow_mut(|jobs| jobs.get_mut(&self.0)?.take())
    }

    fn wait(&mut self) -> JobResult {
        Err(String::from("a page cannot wait for a job").into())
    }
}

impl Drop for WorkerJob {
    fn drop(&mut self) {
        JOBS.with_borrow_mut(|jobs| jobs.remove(&self.0));
        page::tell(Request::CancelJob(self.0));
    }
}

/// Runs a job here, in a Worker, and sends its result to the page.
pub fn run(number: usize, request: &[u8]) {
    let result = run_job(LINKED[number].1.jobs, request, None);
    page::ask(Request::JobEnded {}, &wire::encode(&result).expect("a result is plain data"));
}

/// Takes a result that [`run`] sent.
pub fn end(ticket: u32, encoded: &[u8]) {
    finish(ticket, wire::decode(encoded).unwrap_or_else(|why| Err(why.into())));
}

/// Gives a job its result, unless it is no longer wanted.
pub fn finish(ticket: u32, result: JobResult) {
    JOBS.with_borrow_mut(|jobs| {
        if let Some(slot) = jobs.get_mut(&ticket) {
            *slot = Some(result);
        }
    });
}
