//! Threads as the console's [`Tasks`].

use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

use cartwheel_runtime::platform::{Linked, RunningJob, SetUp, Step, Tasks};
use cartwheel_sdk::protocol::{Failure, run_job};

use crate::jobs::{self, JobControl, STACK_BYTES};
use crate::meter::Worker;

pub struct Threads;

impl Tasks for Threads {
    fn start(&self, set_up: SetUp, rest: Duration) -> Step {
        let (sender, calls) = mpsc::channel();
        let thread = thread::Builder::new().name("task".into()).stack_size(STACK_BYTES);
        thread.spawn(move || serve(set_up(), &calls, rest)).expect("the system can start a thread");
        Box::new(move || _ = sender.send(()))
    }

    fn start_job(&self, cart: Linked, request: &[u8]) -> Result<Box<dyn RunningJob>, Failure> {
        let request = request.to_vec();
        jobs::start(move |control: &JobControl| {
            control.set_worker(Worker::this_thread());
            run_job(cart.jobs, &request, Some(control.cancelled.clone()))
        })
    }
}

/// Takes a step for each call, or one for all the calls that came during a rest.
fn serve(mut step: Step, calls: &Receiver<()>, rest: Duration) {
    let mut is_called = false;
    while is_called || calls.recv().is_ok() {
        step();
        is_called = false;
        // The rest ends early if the caller has gone, since it may be waiting for the last step.
        let until = Instant::now() + rest;
        while let Some(left) = until.checked_duration_since(Instant::now())
            && calls.recv_timeout(left).is_ok()
        {
            is_called = true;
        }
    }
}
