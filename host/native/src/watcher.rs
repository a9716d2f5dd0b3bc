//! Watches a cart's folder from its own thread, and hands over each settled version of the files.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::time::{Duration, Instant};

use cartwheel_core::{Fault, Files};
use cartwheel_runtime::platform::{Scan, Watch};
use notify::event::ModifyKind;
use notify::{Config, Event, EventKind, EventKindMask, RecommendedWatcher, RecursiveMode};
use notify::{Watcher as _, WatcherKind};

/// Some mounts send no events, so the folder is also looked at this often.
const POLL: Duration = Duration::from_millis(700);
/// One save is several events. The folder is read once they have stopped for this long,
const QUIET: Duration = Duration::from_millis(3);
/// or have gone on for this long.
const LONGEST_BURST: Duration = Duration::from_millis(100);
/// A file that is suddenly missing or empty is usually half way through a save. It gets this long.
const GRACE: Duration = Duration::from_millis(400);
/// A file that is open for writing is left until it is closed, or nothing is written for this long.
const STALL: Duration = Duration::from_secs(1);

enum Signal {
    Touched(Event),
    Stop,
}

pub(crate) struct Watcher {
    versions: Receiver<Result<Files, Fault>>,
    signals: Sender<Signal>,
}

impl Watcher {
    /// Watches for versions that differ from `current`. Each one unparks this thread.
    pub fn start(scanner: Box<dyn Scan>, current: Result<Files, Fault>) -> Self {
        let (signals, inbox) = channel();
        let (outbox, versions) = channel();
        let touched = signals.clone();
        let forward = move |event: notify::Result<Event>| {
            if let Ok(event) = event {
                let _ = touched.send(Signal::Touched(event));
            }
        };
        let kinds = EventKindMask::CORE | EventKindMask::ACCESS_CLOSE;
        let events = RecommendedWatcher::new(forward, Config::default().with_event_kinds(kinds));
        let mut thread = WatchThread {
            scanner,
            inbox,
            events: events.ok(),
            watched: BTreeSet::new(),
            open: BTreeMap::new(),
        };
        thread.watch_new_folders();
        let owner = std::thread::current();
        std::thread::spawn(move || thread.run(current, &outbox, &owner));
        Self { versions, signals }
    }
}

impl Watch for Watcher {
    fn newest(&mut self) -> Option<Result<Files, Fault>> {
        self.versions.try_iter().last()
    }
}

impl Drop for Watcher {
    fn drop(&mut self) {
        let _ = self.signals.send(Signal::Stop);
    }
}

struct WatchThread {
    scanner: Box<dyn Scan>,
    inbox: Receiver<Signal>,
    /// `None` if the system has no watches to spare; the poll still works.
    events: Option<RecommendedWatcher>,
    watched: BTreeSet<PathBuf>,
    /// The files that have been written to and not yet closed, with the time of the last write.
    open: BTreeMap<PathBuf, Instant>,
}

impl WatchThread {
    /// Returns when it is told to stop.
    fn run(
        &mut self,
        mut current: Result<Files, Fault>,
        outbox: &Sender<Result<Files, Fault>>,
        owner: &std::thread::Thread,
    ) -> Option<()> {
        let mut doubted: Option<Instant> = None;
        let mut patience = POLL;
        loop {
            self.wait(patience)?;
            let mut version = self.scanner.scan();
            if self.watch_new_folders() {
                // A file may have arrived in a new folder before its watch began.
                version = self.scanner.scan();
            }

            // A file that was written during the scan may have been read half way, even if it has
            // been closed since.
            let mut unsettled = BTreeSet::new();
            while let Ok(signal) = self.inbox.try_recv() {
                unsettled.extend(self.take(signal)?);
            }
            patience = if unsettled.is_empty() { POLL } else { QUIET };
            self.open.retain(|_, written| written.elapsed() < STALL);
            unsettled.extend(self.open.keys().cloned());
            let Some(version) = self.settled_part(version, &current, &unsettled) else { continue };

            if half_saved(&current, &version)
                && doubted.get_or_insert_with(Instant::now).elapsed() < GRACE
            {
                patience = patience.min(GRACE / 8);
                continue;
            }
            doubted = None;
            if version != current {
                current = version;
                let _ = outbox.send(current.clone());
                owner.unpark();
            }
        }
    }

    /// A version in which each unsettled file is still as it is in `current`, so that a log which
    /// is never closed holds up no other save. `None` if nothing can be said yet.
    fn settled_part(
        &self,
        version: Result<Files, Fault>,
        current: &Result<Files, Fault>,
        unsettled: &BTreeSet<PathBuf>,
    ) -> Option<Result<Files, Fault>> {
        let root = self.scanner.folders().first().map_or(Path::new(""), PathBuf::as_path);
        let is_unsettled = |path: &str| unsettled.contains(&root.join(path));
        match (version, current) {
            (Ok(mut files), Ok(current)) => {
                for path in files.changed_since(current).iter().filter(|path| is_unsettled(path)) {
                    files = match current.get(path) {
                        Some(bytes) => files.with(path, bytes.clone()),
                        None => files.only(|other| other != path),
                    };
                }
                Some(Ok(files))
            }
            (Ok(files), Err(_)) if files.paths().any(is_unsettled) => None,
            (version, _) => Some(version),
        }
    }

    /// Waits for the end of a burst of events, or for the time to pass. `None` means stop.
    fn wait(&mut self, mut patience: Duration) -> Option<()> {
        let mut first = None;
        loop {
            match self.inbox.recv_timeout(patience) {
                Ok(signal) => self.take(signal)?,
                Err(RecvTimeoutError::Timeout) => return Some(()),
                Err(RecvTimeoutError::Disconnected) => return None,
            };
            if first.get_or_insert_with(Instant::now).elapsed() > LONGEST_BURST {
                return Some(());
            }
            patience = QUIET;
        }
    }

    /// Notes an event, and returns its paths. `None` means stop.
    fn take(&mut self, signal: Signal) -> Option<Vec<PathBuf>> {
        let Signal::Touched(event) = signal else { return None };
        // Other systems never say that a file was closed, so every save would wait for the stall.
        let hears_closing = RecommendedWatcher::kind() == WatcherKind::Inotify;
        for path in &event.paths {
            self.scanner.distrust(path);
            // The folder itself may have been replaced, which ends its watch.
            self.watched.remove(path);
            match event.kind {
                EventKind::Modify(ModifyKind::Data(_)) if hears_closing => {
                    self.open.insert(path.clone(), Instant::now());
                }
                EventKind::Modify(ModifyKind::Metadata(_)) => {}
                // It was closed, removed or replaced.
                _ => _ = self.open.remove(path),
            }
        }
        Some(event.paths)
    }

    /// Folders are watched one by one, so that a Rust cart's build folder is left out.
    fn watch_new_folders(&mut self) -> bool {
        let Some(events) = &mut self.events else { return false };
        let folders: BTreeSet<_> = self.scanner.folders().iter().cloned().collect();
        let new = folders.difference(&self.watched);
        let added = new.filter(|folder| events.watch(folder, RecursiveMode::NonRecursive).is_ok());
        let any = added.count() > 0;
        self.watched = folders;
        any
    }
}

fn half_saved(before: &Result<Files, Fault>, after: &Result<Files, Fault>) -> bool {
    match (before, after) {
        (Ok(before), Ok(after)) => {
            let changed = after.changed_since(before);
            changed.iter().any(|path| after.get(path).is_none_or(|bytes| bytes.is_empty()))
        }
        (before, after) => before.is_ok() && after.is_err(),
    }
}
