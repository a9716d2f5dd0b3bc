//! Keeps a build of a Rust cart's newest source, running cargo in the background when it must.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::thread::{self, JoinHandle};
use std::time::{Duration, SystemTime};

use cartwheel_core::{Build, Fault, Files};
use tempfile::TempDir;

use super::code::{Code, Linked};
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
    /// The sources that cargo is working on.
    running: Option<(Files, JoinHandle<Result<Build, Fault>>)>,
    /// The sources that cargo last saw, and when.
    seen: Option<(Files, SystemTime)>,
    before_build: fn() -> Result<(), Fault>,
}

impl Compiler {
    /// A compiler for the cart in `folder`. While its source is that of one of the `linked` carts,
    /// it plays as that cart and cargo is not run.
    pub fn new(
        folder: Option<PathBuf>,
        linked: impl IntoIterator<Item = (Files, Linked)>,
        before_build: fn() -> Result<(), Fault>,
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
            seen: None,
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
        if let Some((built, _)) = &mut self.running
            && *built != source::sources(files)
        {
            *built = Files::default();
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
            let (built, cargo) = self.running.take_if(|(_, cargo)| wait || cargo.is_finished())?;
            let result = cargo.join().unwrap_or_else(|_| Err(Fault::new("the build was lost")));
            if built == sources {
                self.latest =
                    result.clone().ok().map(|build| (built, build)).or(self.latest.take());
                return Some(result);
            }
        }
    }

    fn known(&self, sources: &Files) -> Option<Build> {
        let mut builds = self.linked.iter().chain(&self.latest);
        builds.find(|(built, _)| built == sources).map(|(_, build)| build.clone())
    }

    fn start(&mut self, files: Files, sources: Files) -> Result<(), Fault> {
        (self.before_build)()?;
        let folder = match (&self.folder, &self.scratch) {
            (Some(folder), _) => folder.clone(),
            (None, Some(scratch)) => scratch.path().to_owned(),
            (None, None) => {
                let scratch = TempDir::new()
                    .map_err(|error| Fault::new(format!("no folder to build in: {error}")))?;
                self.scratch.insert(scratch).path().to_owned()
            }
        };
        if let Some((older, when)) = self.seen.replace((sources.clone(), SystemTime::now())) {
            freshen(&folder, sources.changed_since(&older).iter().map(String::as_str), when);
        }
        self.running = Some((sources, thread::spawn(move || build(&folder, &files))));
        Ok(())
    }
}

/// Makes those of these files new that are older than the last build, and says whether any were.
/// Cargo goes by modification times, so it would miss an old file that was moved back into place.
fn freshen<'a>(
    folder: &Path,
    paths: impl Iterator<Item = &'a str>,
    last_build: SystemTime,
) -> bool {
    let is_old = |path: &PathBuf| modified(path).is_some_and(|time| time <= last_build);
    let old: Vec<_> = paths.map(|path| folder.join(path)).filter(is_old).collect();
    for file in old.iter().flat_map(|path| File::options().append(true).open(path)) {
        _ = file.set_modified(SystemTime::now());
    }
    !old.is_empty()
}

fn modified(path: &Path) -> Option<SystemTime> {
    fs::metadata(path).and_then(|file| file.modified()).ok()
}

fn build(folder: &Path, files: &Files) -> Result<Build, Fault> {
    let package = source::prepare(folder, files)?;
    let mut program = cargo::build(&package, files)?;
    // Beside cargo's own output, where programs are known to be allowed to run.
    let copies = program.with_file_name("cartwheel-builds");

    // In a shared target folder, cargo takes two packages of one name for each other.
    let name = program.file_stem().unwrap_or_default().display();
    let note = copies.join(format!("{name}.{}", if package == folder { "from" } else { "copy" }));
    let here = package.as_os_str().as_encoded_bytes();
    if fs::read(&note).is_ok_and(|last| last != here)
        && let Some(when) = modified(&note)
        && freshen(&package, source::sources(files).paths(), when)
    {
        program = cargo::build(&package, files)?;
    }

    for path in fs::read_dir(&copies).into_iter().flatten().flatten().map(|entry| entry.path()) {
        if modified(&path).and_then(|time| time.elapsed().ok()) > Some(ABANDONED) {
            _ = fs::remove_file(path);
        }
    }
    let copy = cargo::keep(&program, &copies)
        .map_err(|error| Fault::new(format!("cannot copy {}: {error}", program.display())))?;
    _ = fs::write(note, here);
    Ok(Arc::new(Code::Plugin(copy)))
}
