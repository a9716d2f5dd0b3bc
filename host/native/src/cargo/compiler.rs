//! Keeps a build of a Rust cart's newest source, running cargo in the background when it must.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use cartwheel_core::{Build, Fault, Files};
use cartwheel_runtime::platform::{BuildSetup, Compiler};
use cartwheel_runtime::rust::{LinkedBuilds, build_of, sources};
use tempfile::TempDir;

use super::freshness::{self, modified};
use super::{command, package};
use crate::plugin::PluginCode;

/// Copies of builds that are older than this were left by a console that was killed.
const ABANDONED: Duration = Duration::from_secs(7 * 24 * 60 * 60);

/// A compiler for one cart. While its source is that of a linked cart, cargo is not run.
pub fn compiler(setup: BuildSetup) -> Box<dyn Compiler> {
    Box::new(CargoCompiler {
        linked: LinkedBuilds::new(&setup),
        folder: setup.folder.map(|folder| std::path::absolute(&folder).unwrap_or(folder)),
        scratch: None,
        latest: None,
        running: None,
        read: BTreeSet::new(),
        news: mpsc::channel(),
        before_build: setup.before_build,
    })
}

struct CargoCompiler {
    /// Where the cart is; `None` for one that is embedded.
    folder: Option<PathBuf>,
    /// Where an embedded cart is built, if a test script edits it.
    scratch: Option<TempDir>,
    linked: LinkedBuilds,
    /// The latest build that cargo made, by its sources.
    latest: Option<(Files, Build)>,
    running: Option<Run>,
    /// The files that cargo says the latest build read.
    read: BTreeSet<String>,
    /// What builds have to tell.
    news: (Sender<String>, Receiver<String>),
    before_build: fn(),
}

/// A build that cargo is working on.
struct Run {
    files: Files,
    sources: Files,
    /// Whether the disk has held other sources meanwhile.
    disturbed: bool,
    cargo: JoinHandle<Result<(Build, BTreeSet<String>), Fault>>,
}

impl Compiler for CargoCompiler {
    fn ready(&self, files: &Files) -> Option<Build> {
        match &self.latest {
            Some((built, build)) if *built == self.sources(files) => Some(build.clone()),
            _ => self.linked.ready(files),
        }
    }

    fn sources(&self, files: &Files) -> Files {
        sources(files).with_all(&files.only(|path| self.read.contains(path)))
    }

    fn take_warnings(&mut self) -> Vec<String> {
        self.news.1.try_iter().collect()
    }

    /// A build of other sources is thrown away when it ends, since cargo may have read some of each
    /// version.
    fn note_save(&mut self, files: &Files) {
        let sources = self.running.as_ref().map(|_| self.sources(files));
        if let Some(run) = &mut self.running {
            run.disturbed |= Some(&run.sources) != sources.as_ref();
        }
    }

    fn build(&mut self, files: &Files, wait: bool) -> Option<Result<Build, Fault>> {
        loop {
            if self.running.is_none()
                && let Err(fault) = self.start(files.clone())
            {
                return Some(Err(fault));
            }
            let run = self.running.take_if(|run| wait || run.cargo.is_finished())?;
            let result = run.cargo.join().unwrap_or_else(|_| Err(Fault::new("the build was lost")));
            if run.sources != self.sources(files) {
                continue;
            }
            if !run.disturbed {
                return Some(result.map(|(build, read)| {
                    self.read = read;
                    self.latest = Some((self.sources(&run.files), build.clone()));
                    build
                }));
            }
            if let Some(folder) = &self.folder {
                freshness::forget(folder);
            }
        }
    }
}

impl CargoCompiler {
    fn start(&mut self, files: Files) -> Result<(), Fault> {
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
        let sources = self.sources(&files);
        let given = (files.clone(), sources.clone(), self.news.0.clone());
        let cargo = thread::spawn(move || build(&folder, &given.0, &given.1, &given.2));
        self.running = Some(Run { files, sources, disturbed: false, cargo });
        Ok(())
    }
}

/// A build, and the paths of the files that it read.
fn build(
    folder: &Path,
    files: &Files,
    sources: &Files,
    news: &Sender<String>,
) -> Result<(Build, BTreeSet<String>), Fault> {
    let package = package::prepare(folder, files, sources)?;
    let program = freshness::build(folder, &package, files, news)?;
    // Beside cargo's own output, where programs are known to be allowed to run.
    let copies = program.with_file_name("cartwheel-builds");
    for path in fs::read_dir(&copies).into_iter().flatten().flatten().map(|entry| entry.path()) {
        if modified(&path).and_then(|time| time.elapsed().ok()) > Some(ABANDONED) {
            _ = fs::remove_file(path);
        }
    }
    let copy = command::keep(&program, &copies)
        .map_err(|error| Fault::new(format!("cannot copy {}: {error}", program.display())))?;
    let read = files_read(&program, &package.folder);
    Ok((build_of(PluginCode { program: Arc::new(copy), package: package.folder }), read))
}

/// A Rust cart's program, and the licences of the crates in it.
pub struct BuiltCart {
    /// The program's bytes.
    pub program: Vec<u8>,
    /// The text of the licences.
    pub licences: String,
}

/// Builds the cart in `folder` as it is built for play. The player must have agreed to that.
pub fn build_to_share(folder: &Path, files: &Files) -> Result<BuiltCart, Fault> {
    let package = package::prepare(folder, files, &sources(files))?;
    let program = freshness::build(folder, &package, files, &mpsc::channel().0)?;
    let unreadable = |what, error| Fault::new(format!("cannot read the cart's {what}: {error}"));
    Ok(BuiltCart {
        program: fs::read(program).map_err(|error| unreadable("program", error))?,
        licences: cartwheel_licences::of_package(&package.folder)
            .map_err(|error| unreadable("licences", error))?,
    })
}

/// Reads cargo's dep-info, which is one rule of a makefile.
fn files_read(program: &Path, package: &Path) -> BTreeSet<String> {
    let rule =
        fs::read_to_string(program.with_extension("d")).unwrap_or_default().replace("\\ ", "\0");
    let paths = rule.split_whitespace().skip(1);
    paths.map(|path| package::resolve(package, &path.replace('\0', " "))).collect()
}
