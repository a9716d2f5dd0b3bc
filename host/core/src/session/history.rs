//! The snapshots that are kept, and which of them to let go.

use std::time::Duration;

use super::runner::Moment;
use super::timing::Timing;

/// How far back play can be rewound, in frames: ten minutes.
const REACH: u64 = 10 * 60 * 60;
/// The memory that snapshots may hold. It leaves room for the log within 64 MiB.
const BUDGET: usize = 56 << 20;
/// Snapshots this near to the cursor, in frames, are not thinned: a held rewind needs them.
const NEAR: u64 = 5 * 60;
/// Old snapshots are thinned until it takes about this long to step from one to the next,
const STRIDE: Duration = Duration::from_millis(22);
/// or, when memory is short, this long. Beyond that the oldest go.
const LONGEST_STRIDE: Duration = Duration::from_millis(2000);

/// A snapshot and its place in the log.
pub(super) struct Kept {
    pub moment: Moment,
    /// How many of the log's events had happened.
    pub events: usize,
    /// The time that all frames up to here took to run.
    pub timing: Timing,
    /// Whether it follows an edit. Edits are never run again, so the next ones depend on it.
    pub pinned: bool,
}

impl Kept {
    pub fn place(&self) -> (u64, usize) {
        (self.moment.frame(), self.events)
    }
}

/// Snapshots in order, at most one a frame. It is never empty.
pub(super) struct History(Vec<Kept>);

impl History {
    pub fn new(first: Kept) -> Self {
        Self(vec![first])
    }

    pub fn first_frame(&self) -> u64 {
        self.0[0].moment.frame()
    }

    /// The last snapshot at or before a frame.
    pub fn before(&self, frame: u64) -> &Kept {
        &self.0[self.count_up_to(frame).saturating_sub(1)]
    }

    /// The snapshots at or before a frame, latest first.
    pub fn back_from(&self, frame: u64) -> impl Iterator<Item = &Kept> {
        self.0[..self.count_up_to(frame)].iter().rev()
    }

    pub fn bytes(&self) -> usize {
        self.0.iter().map(|kept| kept.moment.bytes()).sum()
    }

    pub fn insert(&mut self, mut kept: Kept) {
        let index = self.count_up_to(kept.moment.frame());
        // Frames take another time when they run again. One stall there must not make all the
        // snapshots that follow seem close together.
        if let Some((before, after)) = self.0[..index].last().zip(self.0.get(index)) {
            let frames = |to: &Kept| (to.moment.frame() - before.moment.frame()) as f64;
            kept.timing.place_between(before.timing, after.timing, frames(&kept) / frames(after));
        }
        match self.0[..index].last_mut().filter(|old| old.moment.frame() == kept.moment.frame()) {
            Some(old) => {
                kept.pinned |= old.pinned;
                *old = kept;
            }
            None => self.0.insert(index, kept),
        }
    }

    /// Forgets what comes after a frame.
    pub fn truncate(&mut self, frame: u64) {
        self.0.truncate(self.count_up_to(frame).max(1));
    }

    /// Lets go of what is too old, not worth keeping or over the budget. The snapshot before the
    /// cursor always stays.
    pub fn thin(&mut self, cursor: u64, head: u64) {
        let too_old = self.count_up_to(head.saturating_sub(REACH).min(cursor));
        self.0.drain(..too_old.saturating_sub(1));
        while let Some(index) = self.needless(cursor) {
            self.0.remove(index);
        }
        while self.bytes() > BUDGET {
            let oldest = (self.count_up_to(cursor) > 2).then_some(0);
            match self.least_missed(cursor).or(oldest) {
                Some(index) => drop(self.0.remove(index)),
                None => break,
            }
        }
    }

    /// A snapshot whose neighbours are close enough without it. One that follows slow frames stays,
    /// so that those among them can go first when memory is short.
    fn needless(&self, cursor: u64) -> Option<usize> {
        let ends_search =
            |index: usize| self.0[index - 1].timing.is_slow && !self.0[index].timing.is_slow;
        let spare = self.spare(cursor, NEAR, STRIDE).filter(|&index| !ends_search(index));
        spare.min_by_key(|&index| self.stride(index))
    }

    /// The snapshot whose loss would leave quick frames the shortest wait, and then slow ones.
    fn least_missed(&self, cursor: u64) -> Option<usize> {
        self.spare(cursor, 0, LONGEST_STRIDE).min_by_key(|&index| {
            let [before, this, after] = [index - 1, index, index + 1].map(|at| self.0[at].timing);
            let serves_quick_frames = after.last_quick >= this.spent;
            let wait = serves_quick_frames.then(|| after.last_quick.saturating_sub(before.spent));
            (wait, self.stride(index))
        })
    }

    /// The snapshots that could go, and leave a stride within `longest`.
    fn spare(&self, cursor: u64, near: u64, longest: Duration) -> impl Iterator<Item = usize> {
        let current = self.count_up_to(cursor).saturating_sub(1);
        (1..self.0.len().saturating_sub(1)).filter(move |&index| {
            let kept = &self.0[index];
            self.stride(index) <= longest
                && !kept.pinned
                && index != current
                && kept.moment.frame().abs_diff(cursor) > near
        })
    }

    /// The time from the snapshot before this one to the one after it.
    fn stride(&self, index: usize) -> Duration {
        self.0[index + 1].timing.spent.saturating_sub(self.0[index - 1].timing.spent)
    }

    fn count_up_to(&self, frame: u64) -> usize {
        self.0.partition_point(|kept| kept.moment.frame() <= frame)
    }
}
