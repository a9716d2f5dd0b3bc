//! A Rust cart that cargo has built, run as a process of its own.

mod instance;
mod process;

use std::path::PathBuf;
use std::sync::atomic::Ordering;
use std::sync::{Arc, Mutex};

use cartwheel_core::Fault;
use cartwheel_core::common::lock;
use cartwheel_runtime::platform::JobResult;
use cartwheel_runtime::rust::{Code, Instance, JobRunner};
use tempfile::TempPath;

use crate::jobs::{self, JobControl};
use instance::Plugin;

/// A build that cargo has made.
#[derive(Clone)]
pub struct PluginCode {
    /// A private copy of the program. It is deleted when no edition in history and no running job needs it.
    pub program: Arc<TempPath>,
    /// The folder that it was built in.
    pub package: PathBuf,
}

impl Code for PluginCode {
    fn start(&self) -> Result<Box<dyn Instance>, Fault> {
        Ok(Box::new(Plugin::start(self)?))
    }

    fn job_runner(&self) -> JobRunner {
        let pool = Arc::new(JobProcesses { code: self.clone(), idle: Mutex::default() });
        Box::new(move |request| {
            let pool = pool.clone();
            let request = request.to_vec();
            jobs::start(move |control| pool.run(&request, control))
        })
    }
}

/// A job runs in another process of the same program, so that it can be ended whatever it is doing.
struct JobProcesses {
    code: PluginCode,
    /// Processes between jobs. They are kept for the caches that they hold.
    idle: Mutex<Vec<Plugin>>,
}

impl JobProcesses {
    fn run(&self, request: &[u8], control: &JobControl) -> JobResult {
        let idle = lock(&self.idle).pop();
        let mut plugin = match idle {
            Some(plugin) => plugin,
            None => Plugin::start(&self.code).map_err(|fault| fault.message)?,
        };
        control.set_worker(plugin.worker());
        plugin.start_job(request);
        while !control.cancelled.load(Ordering::Relaxed) {
            if let Some(output) = plugin.job_output()? {
                lock(&self.idle).push(plugin);
                return Ok(output);
            }
        }
        Err(String::from("the job was cancelled").into())
    }
}
