//! The snapshots that are kept, and which of them to let go.
//!
//! To reach a frame, the session restores the snapshot before it and runs the frames between again.
//! So what matters is not how many frames lie between two snapshots, but how long those frames take
//! to run. That time is called the *stride*.

use std::time::Duration;

use super::runner::FrameState;
use super::timing::Timing;

/// How far back play can be rewound, in frames: ten minutes.
const REACH: u64 = 10 * 60 * 60;
/// The memory that snapshots may hold. It leaves room for the log within 64 MiB.
const BUDGET: usize = 56 << 20;
/// The part of that for the files, art and sounds that edits have replaced.
const EDITS_BUDGET: usize = 32 << 20;
/// Snapshots this near to the cursor, in frames, are not thinned: a held rewind needs them.
const NEAR: u64 = 5 * 60;
/// Old snapshots are thinned until it takes about this long to step from one to the next,
const STRIDE: Duration = Duration::from_millis(22);
/// or, when memory is short, this long. Beyond that the oldest go.
const LONGEST_STRIDE: Duration = Duration::from_millis(2000);

/// A snapshot and its place in the log.
pub(super) struct Snapshot {
    pub state: FrameState,
    /// How many of the log's events had happened.
    pub events: usize,
    /// The time that all frames up to here took to run.
    pub timing: Timing,
    /// Whether it follows an edit. Edits are never run again, so the next ones depend on it.
    pub pinned: bool,
    /// The memory in files, art and sounds that the snapshots before it hold, and it does not.
    pub replaced_bytes: usize,
}

impl Snapshot {
    pub fn place(&self) -> (u64, usize) {
        (self.state.frame(), self.events)
    }
}

/// Snapshots in order, at most one a frame. It is never empty.
pub(super) struct History(Vec<Snapshot>);

impl History {
    pub fn new(first: Snapshot) -> Self {
        Self(vec![first])
    }

    pub fn first_frame(&self) -> u64 {
        self.0[0].state.frame()
    }

    /// The last snapshot at or before a frame.
    pub fn before(&self, frame: u64) -> &Snapshot {
        &self.0[self.count_up_to(frame).saturating_sub(1)]
    }

    /// The snapshots at or before a frame, latest first.
    pub fn back_from(&self, frame: u64) -> impl Iterator<Item = &Snapshot> {
        self.0[..self.count_up_to(frame)].iter().rev()
    }

    pub fn bytes(&self) -> usize {
        self.0.iter().map(|snapshot| snapshot.state.bytes()).sum::<usize>() + self.replaced_bytes()
    }

    fn replaced_bytes(&self) -> usize {
        self.0[1..].iter().map(|snapshot| snapshot.replaced_bytes).sum()
    }

    pub fn insert(&mut self, mut snapshot: Snapshot) {
        let index = self.count_up_to(snapshot.state.frame());
        // Frames take another time when they run again. One stall there must not make all the
        // snapshots that follow seem close together.
        if let Some((before, after)) = self.0[..index].last().zip(self.0.get(index)) {
            let frames = |to: &Snapshot| (to.state.frame() - before.state.frame()) as f64;
            snapshot.timing.place_between(
                before.timing,
                after.timing,
                frames(&snapshot) / frames(after),
            );
        }
        let frame = snapshot.state.frame();
        if let Some(before) = self.0[..index].iter().rfind(|before| before.state.frame() < frame) {
            snapshot.replaced_bytes = before.state.bytes_replaced_by(&snapshot.state);
        }
        match self.0[..index].last_mut().filter(|old| old.state.frame() == frame) {
            Some(old) => {
                snapshot.pinned |= old.pinned;
                *old = snapshot;
            }
            None => self.0.insert(index, snapshot),
        }
    }

    /// Forgets what comes after a frame.
    pub fn truncate(&mut self, frame: u64) {
        self.0.truncate(self.count_up_to(frame).max(1));
    }

    /// Lets go of what is too old, not worth keeping or over the budget. The snapshot before the
    /// cursor always stays.
    pub fn thin(&mut self, cursor: u64, head: u64) {
        // First those beyond the reach of a rewind. The last of them stays, because the oldest frame
        // in reach is run from it.
        let too_old = self.count_up_to(head.saturating_sub(REACH).min(cursor));
        self.0.drain(..too_old.saturating_sub(1));

        // Thinning cannot free old versions of pictures and sounds, so they may have only part of the
        // budget. The last edit can always be rewound through.
        while self.replaced_bytes() > EDITS_BUDGET && self.edits_up_to(cursor) > 1 {
            self.0.remove(0);
        }

        // Then those that nobody would miss, whether or not memory is short. Each removal lengthens
        // its neighbours' strides, so they are taken one at a time.
        while let Some(index) = self.needless(cursor) {
            self.0.remove(index);
        }

        // If that is not enough, make seeks slower. Only when they cannot be made slower still is the
        // start of history given up.
        while self.bytes() > BUDGET {
            let index = match self.least_missed(cursor) {
                Some(index) => index,
                None if self.count_up_to(cursor) > 2 => 0,
                None => break,
            };
            self.0.remove(index);
        }
    }

    /// A snapshot whose neighbours are close enough without it.
    fn needless(&self, cursor: u64) -> Option<usize> {
        // The snapshot just after a search is small, and those during it are large. Keeping the small
        // one lets the large ones go first when memory is short.
        let ends_search =
            |index: usize| self.0[index - 1].timing.is_slow && !self.0[index].timing.is_slow;
        let spare = self.spare(cursor, NEAR, STRIDE).filter(|&index| !ends_search(index));
        spare.min_by_key(|&index| self.stride(index))
    }

    /// The snapshot whose loss would be felt least.
    fn least_missed(&self, cursor: u64) -> Option<usize> {
        self.spare(cursor, 0, LONGEST_STRIDE).min_by_key(|&index| {
            let before = self.0[index - 1].timing;
            let this = self.0[index].timing;
            let after = self.0[index + 1].timing;
            // A player rewinds to a moment of play, not to the middle of a search. So a snapshot with
            // only slow frames after it has no wait, and `None` sorts before any.
            let serves_quick_frames = after.last_quick >= this.spent;
            let wait = serves_quick_frames.then(|| after.last_quick.saturating_sub(before.spent));
            (wait, self.stride(index))
        })
    }

    /// The snapshots that could go, and leave a stride within `longest`. The first and last never
    /// can, nor the one that the cursor is run from, nor any within `near` frames of the cursor.
    fn spare(&self, cursor: u64, near: u64, longest: Duration) -> impl Iterator<Item = usize> {
        let current = self.count_up_to(cursor).saturating_sub(1);
        (1..self.0.len().saturating_sub(1)).filter(move |&index| {
            let snapshot = &self.0[index];
            self.stride(index) <= longest
                && !snapshot.pinned
                && index != current
                && snapshot.state.frame().abs_diff(cursor) > near
        })
    }

    /// The time from the snapshot before this one to the one after it.
    fn stride(&self, index: usize) -> Duration {
        self.0[index + 1].timing.spent.saturating_sub(self.0[index - 1].timing.spent)
    }

    /// How many edits the cursor can be rewound through.
    fn edits_up_to(&self, cursor: u64) -> usize {
        self.0[..self.count_up_to(cursor)].iter().skip(1).filter(|snapshot| snapshot.pinned).count()
    }

    fn count_up_to(&self, frame: u64) -> usize {
        self.0.partition_point(|snapshot| snapshot.state.frame() <= frame)
    }
}
