//! Watches a cart's folder from its own thread, and hands over each settled version of the files.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::time::{Duration, Instant};

use cartwheel_core::{Fault, Files};
use notify::{RecommendedWatcher, RecursiveMode, Watcher as _};

use crate::cart::scan::Scanner;

/// Some mounts send no events, so the folder is also looked at this often.
const POLL: Duration = Duration::from_millis(700);
/// One save is several events. The folder is read once they have stopped for this long,
const QUIET: Duration = Duration::from_millis(3);
/// or have gone on for this long.
const LONGEST_BURST: Duration = Duration::from_millis(100);
/// A file that is suddenly missing or empty is usually half way through a save. It gets this long.
const GRACE: Duration = Duration::from_millis(400);

enum Signal {
    Touched(Vec<PathBuf>),
    Stop,
}

pub(crate) struct Watcher {
    versions: Receiver<Result<Files, Fault>>,
    signals: Sender<Signal>,
}

impl Watcher {
    /// Watches for versions that differ from `current`.
    pub fn start(scanner: Scanner, current: Result<Files, Fault>) -> Self {
        let (signals, inbox) = channel();
        let (outbox, versions) = channel();
        let touched = signals.clone();
        let events = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
            if let Some(event) = event.ok().filter(|event| !event.kind.is_access()) {
                let _ = touched.send(Signal::Touched(event.paths));
            }
        });
        let mut thread = Thread { scanner, inbox, events: events.ok(), watched: BTreeSet::new() };
        thread.watch_new_folders();
        std::thread::spawn(move || thread.run(current, &outbox));
        Self { versions, signals }
    }

    /// The newest version that has arrived since the last call.
    pub fn newest(&self) -> Option<Result<Files, Fault>> {
        self.versions.try_iter().last()
    }
}

impl Drop for Watcher {
    fn drop(&mut self) {
        let _ = self.signals.send(Signal::Stop);
    }
}

struct Thread {
    scanner: Scanner,
    inbox: Receiver<Signal>,
    /// `None` if the system has no watches to spare; the poll still works.
    events: Option<RecommendedWatcher>,
    watched: BTreeSet<PathBuf>,
}

impl Thread {
    fn run(&mut self, mut current: Result<Files, Fault>, outbox: &Sender<Result<Files, Fault>>) {
        let mut doubted: Option<Instant> = None;
        while self.wait(if doubted.is_some() { GRACE / 8 } else { POLL }).is_some() {
            let mut version = self.scanner.scan();
            if self.watch_new_folders() {
                // A file may have arrived in a new folder before its watch began.
                version = self.scanner.scan();
            }
            if half_saved(&current, &version)
                && doubted.get_or_insert_with(Instant::now).elapsed() < GRACE
            {
                continue;
            }
            doubted = None;
            if version != current {
                current = version;
                let _ = outbox.send(current.clone());
            }
        }
    }

    /// Waits for the end of a burst of events, or for the time to pass. `None` means stop.
    fn wait(&mut self, mut patience: Duration) -> Option<()> {
        let mut first = None;
        loop {
            match self.inbox.recv_timeout(patience) {
                Ok(Signal::Touched(paths)) => {
                    for path in paths {
                        self.scanner.distrust(&path);
                        // The folder itself may have been replaced, which ends its watch.
                        self.watched.remove(&path);
                    }
                }
                Err(RecvTimeoutError::Timeout) => return Some(()),
                Ok(Signal::Stop) | Err(RecvTimeoutError::Disconnected) => return None,
            }
            if first.get_or_insert_with(Instant::now).elapsed() > LONGEST_BURST {
                return Some(());
            }
            patience = QUIET;
        }
    }

    /// Folders are watched one by one, so that a Rust cart's build folder is left out.
    fn watch_new_folders(&mut self) -> bool {
        let Some(events) = &mut self.events else { return false };
        let folders: BTreeSet<_> = self.scanner.folders.iter().cloned().collect();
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
