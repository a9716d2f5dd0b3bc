//! Runs the Rust carts that are compiled into the console.

use std::cell::RefCell;
use std::sync::Arc;
use std::time::Duration;

use cartwheel_core::{Build, Fault, Files, Machine};
use cartwheel_sdk::protocol::{Failure, Guest, Request};

use super::calls;
use super::code::{Code, Instance, JobRunner, build_of};
use super::sources::sources;
use crate::platform::{BuildSetup, Compiler, Linked, Tasks};

/// A compiler that knows only the linked carts. A cart whose source is the same as one of theirs
/// plays as that cart.
pub struct LinkedBuilds {
    /// Each cart's sources, and its build.
    builds: Vec<(Files, Build)>,
}

impl LinkedBuilds {
    /// The builds of the shipped carts.
    pub fn new(setup: &BuildSetup) -> Self {
        let mut builds = Vec::new();
        for shipped in setup.shipped.iter() {
            if let Some(cart) = shipped.linked {
                let code = LinkedCode { cart, tasks: setup.tasks.clone() };
                builds.push((sources(&shipped.files), build_of(code)));
            }
        }
        Self { builds }
    }
}

impl Compiler for LinkedBuilds {
    fn ready(&self, files: &Files) -> Option<Build> {
        let wanted = sources(files);
        let (_, build) = self.builds.iter().find(|(sources, _)| *sources == wanted)?;
        Some(build.clone())
    }

    fn sources(&self, files: &Files) -> Files {
        sources(files)
    }

    fn build(&mut self, files: &Files, _wait: bool) -> Option<Result<Build, Fault>> {
        let refusal = || Fault::in_file("Cargo.toml", "this console cannot build Rust carts");
        Some(self.ready(files).ok_or_else(refusal))
    }
}

struct LinkedCode {
    cart: Linked,
    tasks: Arc<dyn Tasks>,
}

impl Code for LinkedCode {
    fn start(&self) -> Result<Box<dyn Instance>, Fault> {
        Ok(Box::new(LinkedInstance((self.cart.guest)())))
    }

    fn job_runner(&self) -> JobRunner {
        let cart = self.cart;
        let tasks = self.tasks.clone();
        Box::new(move |request| tasks.start_job(cart, request))
    }
}

struct LinkedInstance(Box<dyn Guest>);

impl Instance for LinkedInstance {
    fn ask(
        &mut self,
        request: Request,
        machine: Option<&mut Machine>,
        _limit: Duration,
    ) -> Result<Vec<u8>, Failure> {
        let machine = RefCell::new(machine);
        self.0.answer(&request, &|call, at| {
            calls::apply(call, machine.borrow_mut().as_deref_mut())
                .map_err(|message| Failure::new(message, Some(at.into())))
        })
    }
}
