//! A Rust cart's compiled code, and a running copy of it.

use std::any::Any;
use std::sync::Arc;
use std::time::Duration;

use cartwheel_core::{Build, Edition, Fault, Machine};
use cartwheel_sdk::protocol::{Failure, Request};

use crate::platform::RunningJob;

/// One build of a cart.
pub trait Code: Send + Sync {
    /// Starts a copy of the cart, which has no state yet.
    fn start(&self) -> Result<Box<dyn Instance>, Fault>;

    /// Makes what runs this build's jobs.
    fn job_runner(&self) -> JobRunner;
}

/// Starts the job that a request describes.
pub type JobRunner = Box<dyn FnMut(&[u8]) -> Result<Box<dyn RunningJob>, Failure>>;

/// A running copy of some code.
pub trait Instance {
    /// Has the cart answer a request within `limit`, applying its calls to `machine`. After a
    /// failure the instance may be in any state, and must be dropped.
    fn ask(
        &mut self,
        request: Request,
        machine: Option<&mut Machine>,
        limit: Duration,
    ) -> Result<Vec<u8>, Failure>;

    /// Says that the next request's machine does not follow from the last one's.
    fn forget_machine(&mut self) {}
}

/// The code as an [`Edition::build`].
pub fn build_of(code: impl Code + 'static) -> Build {
    let code: Arc<dyn Code> = Arc::new(code);
    Arc::new(code)
}

/// The code in an edition's build.
pub(super) fn code_of(edition: &Edition) -> Result<Arc<dyn Code>, Fault> {
    let build: Option<&(dyn Any + Send + Sync)> = edition.build.as_deref();
    let code = build.and_then(|build| build.downcast_ref::<Arc<dyn Code>>());
    code.cloned().ok_or_else(|| Fault::in_file("Cargo.toml", "the cart has not been built"))
}
