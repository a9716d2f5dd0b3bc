//! A Rust cart's compiled code, and a running copy of it.

use std::any::Any;
use std::cell::RefCell;
use std::sync::Arc;
use std::time::Duration;

use cartwheel_core::{Build, Edition, Fault, Machine};
use cartwheel_sdk::protocol::{self, Failure, Guest, Request};
use cartwheel_sdk::{Cart, JobKind};
use tempfile::TempPath;

use super::calls;
use super::plugin::Plugin;

/// A cart that is compiled into the console, and so needs no compiler. Its panics are faults like a
/// plugin's, but nothing can end its endless loop.
#[derive(Clone, Copy)]
pub struct Linked {
    guest: fn() -> Box<dyn Guest>,
    pub(super) jobs: &'static [JobKind],
}

impl Linked {
    /// The cart `C`.
    pub const fn of<C: Cart>() -> Self {
        Self { guest: protocol::guest::<C>, jobs: C::JOBS }
    }

    /// The cart as an [`Edition::build`].
    pub fn build(self) -> Build {
        Arc::new(Code::Linked(self))
    }
}

/// What an [`Edition::build`] holds.
pub(super) enum Code {
    Linked(Linked),
    /// A private copy of the program that cargo made. It is deleted when no edition in history and
    /// no running process needs it.
    Plugin(TempPath),
}

impl Code {
    pub fn of(edition: &Edition) -> Result<Arc<Self>, Fault> {
        let build: Option<Arc<dyn Any + Send + Sync>> = edition.build.clone();
        let code = build.and_then(|build| build.downcast().ok());
        code.ok_or_else(|| Fault::in_file("Cargo.toml", "the cart has not been built"))
    }
}

/// A running copy of some code.
pub(super) struct Instance {
    runner: Runner,
    pub code: Arc<Code>,
}

enum Runner {
    Linked(Box<dyn Guest>),
    Plugin(Plugin),
}

impl Instance {
    pub fn start(code: Arc<Code>) -> Result<Self, Fault> {
        let runner = match &*code {
            Code::Linked(linked) => Runner::Linked((linked.guest)()),
            Code::Plugin(program) => Runner::Plugin(Plugin::start(program)?),
        };
        Ok(Self { runner, code })
    }

    /// Has the cart answer a request, applying its calls to `machine`.
    pub fn ask(
        &mut self,
        request: Request,
        machine: Option<&mut Machine>,
        limit: Duration,
    ) -> Result<Vec<u8>, Failure> {
        match &mut self.runner {
            Runner::Plugin(plugin) => plugin.ask(request, machine, limit),
            Runner::Linked(guest) => {
                let machine = RefCell::new(machine);
                guest.answer(&request, &|call, at| {
                    calls::apply(call, machine.borrow_mut().as_deref_mut())
                        .map_err(|message| Failure { message, place: Some(at.into()) })
                })
            }
        }
    }

    /// Says that the next request's machine does not follow from the last one's.
    pub fn forget_machine(&mut self) {
        if let Runner::Plugin(plugin) = &mut self.runner {
            plugin.forget_machine();
        }
    }
}
