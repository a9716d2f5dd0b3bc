//! Keeps a build of a Rust cart's newest source, running cargo in the background when it must.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::thread::{self, JoinHandle};
use std::time::Duration;

use cartwheel_core::{Build, Fault, Files};
use tempfile::TempDir;

use super::code::{Code, Linked};
use super::freshness::{self, modified};
use super::{cargo, source};

/// Copies of builds that are older than this were left by a console that was killed.
const ABANDONED: Duration = Duration::from_secs(7 * 24 * 60 * 60);

/// Turns each version of one cart's files into an [`Edition::build`](cartwheel_core::Edition::build).
pub struct Compiler {
    /// Where the cart is; `None` for one that is embedded.
    folder: Option<PathBuf>,
    /// Where an embedded cart is built, if a test script edits it.
    scratch: Option<TempDir>,
    /// The linked carts, by their sources.
    linked: Vec<(Files, Build)>,
    /// The latest build that cargo made, by its sources.
    latest: Option<(Files, Build)>,
    /// The files that were asked for and not yet answered, and their sources.
    wanted: Option<(Files, Files)>,
    running: Option<Run>,
    before_build: fn(),
}

/// A build that cargo is working on.
struct Run {
    sources: Files,
    /// Whether the disk has held other sources meanwhile.
    disturbed: bool,
    cargo: JoinHandle<Result<Build, Fault>>,
}

impl Compiler {
    /// A compiler for the cart in `folder`. While its source is that of one of the `linked` carts,
    /// it plays as that cart and cargo is not run.
    pub fn new(
        folder: Option<PathBuf>,
        linked: impl IntoIterator<Item = (Files, Linked)>,
        before_build: fn(),
    ) -> Self {
        let linked =
            linked.into_iter().map(|(files, cart)| (source::sources(&files), cart.build()));
        let folder = folder.map(|folder| std::path::absolute(&folder).unwrap_or(folder));
        Self {
            folder,
            scratch: None,
            linked: linked.collect(),
            latest: None,
            wanted: None,
            running: None,
            before_build,
        }
    }

    /// The build of these files, if it needs no cargo.
    pub fn ready(&self, files: &Files) -> Option<Build> {
        self.known(&source::sources(files))
    }

    /// Notes what is on the disk now. A build of other sources is then thrown away when it ends,
    /// since cargo may have read some of each version.
    pub fn expect(&mut self, files: &Files) {
        if let Some(run) = &mut self.running {
            run.disturbed |= run.sources != source::sources(files);
        }
    }

    /// Asks for a build of these files, in place of any earlier request.
    pub fn request(&mut self, files: &Files) {
        self.wanted = Some((files.clone(), source::sources(files)));
    }

    /// The answer to the latest request, once. Without `wait` it never blocks.
    pub fn poll(&mut self, wait: bool) -> Option<Result<Build, Fault>> {
        let answer = self.advance(wait)?;
        self.wanted = None;
        Some(answer)
    }

    fn advance(&mut self, wait: bool) -> Option<Result<Build, Fault>> {
        let (files, sources) = self.wanted.clone()?;
        loop {
            if let Some(build) = self.known(&sources) {
                return Some(Ok(build));
            }
            if self.running.is_none()
                && let Err(fault) = self.start(files.clone(), sources.clone())
            {
                return Some(Err(fault));
            }
            let run = self.running.take_if(|run| wait || run.cargo.is_finished())?;
            let result = run.cargo.join().unwrap_or_else(|_| Err(Fault::new("the build was lost")));
            if run.sources != sources {
                continue;
            }
            if !run.disturbed {
                if let Ok(build) = &result {
                    self.latest = Some((sources, build.clone()));
                }
                return Some(result);
            }
            if let Some(folder) = &self.folder {
                freshness::forget(folder);
            }
        }
    }

    fn known(&self, sources: &Files) -> Option<Build> {
        let mut builds = self.linked.iter().chain(&self.latest);
        builds.find(|(built, _)| built == sources).map(|(_, build)| build.clone())
    }

    fn start(&mut self, files: Files, sources: Files) -> Result<(), Fault> {
        (self.before_build)();
        let folder = match (&self.folder, &self.scratch) {
            (Some(folder), _) => folder.clone(),
            (None, Some(scratch)) => scratch.path().to_owned(),
            (None, None) => {
                let scratch = TempDir::new()
                    .map_err(|error| Fault::new(format!("no folder to build in: {error}")))?;
                self.scratch.insert(scratch).path().to_owned()
            }
        };
        let cargo = thread::spawn(move || build(&folder, &files));
        self.running = Some(Run { sources, disturbed: false, cargo });
        Ok(())
    }
}

fn build(folder: &Path, files: &Files) -> Result<Build, Fault> {
    let package = source::prepare(folder, files)?;
    let program = freshness::build(folder, &package, files)?;
    // Beside cargo's own output, where programs are known to be allowed to run.
    let copies = program.with_file_name("cartwheel-builds");
    for path in fs::read_dir(&copies).into_iter().flatten().flatten().map(|entry| entry.path()) {
        if modified(&path).and_then(|time| time.elapsed().ok()) > Some(ABANDONED) {
            _ = fs::remove_file(path);
        }
    }
    let copy = cargo::keep(&program, &copies)
        .map_err(|error| Fault::new(format!("cannot copy {}: {error}", program.display())))?;
    Ok(Arc::new(Code::Plugin(copy)))
}
