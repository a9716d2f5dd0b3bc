//! How long frames take to run, which decides where snapshots are worth having.

use std::time::Duration;

/// A frame that takes this long is *slow*, as those are in which a computer player thinks.
const SLOW: Duration = Duration::from_millis(1);

/// The running time of the frames up to some place in the log.
#[derive(Clone, Copy, Default)]
pub(super) struct Timing {
    /// The time that they all took.
    pub spent: Duration,
    /// Whether the last of them was slow.
    pub is_slow: bool,
    /// What `spent` was after the latest quick frame, not counting the last frame.
    pub last_quick: Duration,
}

impl Timing {
    pub fn add_frame(&mut self, took: Duration) {
        if !self.is_slow {
            self.last_quick = self.spent;
        }
        self.spent += took;
        self.is_slow = took >= SLOW;
    }

    /// Makes the time spent this share of the way from `before` to `after`.
    pub fn place_between(&mut self, before: Self, after: Self, share: f64) {
        self.spent = before.spent + after.spent.saturating_sub(before.spent).mul_f64(share);
        self.last_quick = self.last_quick.min(self.spent);
    }
}

/// What the last snapshot cost, after a quick frame and after a slow one. They are kept apart
/// because a search in progress can be far larger than the game.
#[derive(Default)]
pub(super) struct Costs {
    after_quick: Duration,
    after_slow: Duration,
}

impl Costs {
    pub fn note(&mut self, now: Timing, cost: Duration) {
        if now.is_slow {
            self.after_slow = cost;
        } else {
            self.after_quick = cost;
        }
    }

    /// Adds work that a snapshot put off. It counts only among slow frames: quick ones have the time.
    pub fn add_put_off(&mut self, now: Timing, cost: Duration) {
        if now.is_slow {
            self.after_slow += cost;
        }
    }

    /// Whether a snapshot is due, this many frames and this much running time after the last.
    ///
    /// Snapshots are a second apart, closer when frames are slow, and further when they themselves
    /// are slow, so that they take a small share of the time.
    pub fn is_due(&self, now: Timing, frames: u64, spent: Duration) -> bool {
        let cost = if now.is_slow { self.after_slow } else { self.after_quick };
        // Running those frames again would take long enough to be felt, and far longer than a snapshot.
        let is_far = spent >= (cost * 25).max(Duration::from_millis(20));
        // A second has passed, and a snapshot is too quick to be felt.
        let is_cheap = frames >= 60 && cost < Duration::from_millis(3) + spent / 25;
        is_far || is_cheap || frames >= 600
    }
}
