//! The time limit.
//!
//! Reading a clock costs as much as hundreds of Lua's instructions, so all work burns *fuel*, and the
//! clock is read only when the tank is empty. `c/fuel.txt` makes Lua's own code burn it. Fuel decides
//! nothing but when the clock is read: a cart cannot see it, so the amounts need only be roughly right.

use std::cell::Cell;
use std::time::Duration;

use cartwheel_core::Clock;

use super::{Lua, limits};

/// A full tank. One unit stands for about one instruction, so it lasts about half a millisecond.
pub(super) const TANK: usize = 1 << 17;
/// How many bytes can be copied or compared for one unit.
pub const BYTES_PER_UNIT: usize = 16;

/// Tells when one call into a state has used up its time.
pub(super) struct Timer {
    clock: Clock,
    limit: Cell<Option<Duration>>,
    /// The reading of the clock when the tank was first empty in this call. Most calls end before
    /// that, and never read the clock at all.
    began: Cell<Option<Duration>>,
}

impl Timer {
    pub fn new(clock: Clock) -> Self {
        Self { clock, limit: Cell::new(None), began: Cell::new(None) }
    }

    /// Allows this much time from now on, or any amount.
    pub fn start(&self, limit: Option<Duration>) {
        self.limit.set(limit);
        self.began.set(None);
    }

    fn has_expired(&self) -> bool {
        let Some(limit) = self.limit.get() else { return false };
        let now = (self.clock)();
        let began = self.began.get().unwrap_or(now);
        self.began.set(Some(began));
        now.saturating_sub(began) >= limit
    }
}

impl Lua {
    /// Pays for some work, and halts the state if its time is up.
    #[inline(always)]
    pub fn burn(&self, units: usize) {
        // SAFETY: the state is alive, and only this thread uses it.
        let fuel = unsafe { &mut (*self.global()).fuel };
        *fuel -= units.min(TANK + 1) as isize;
        if *fuel < 0 {
            self.refuel("an endless loop");
        }
    }

    /// Halts the state if its time is up, and otherwise fills the tank. `suspects` are what the
    /// message tells the author to look for.
    #[cold]
    pub(super) fn refuel(&self, suspects: &str) {
        // SAFETY: as for `burn`.
        unsafe { (*self.global()).fuel = TANK as isize };
        if self.context().timer.has_expired() {
            limits::out_of_time(self.context(), suspects);
        }
    }

    /// Runs work that is the console's and not the cart's, such as decoding a player's photo,
    /// without counting its time. A cart must not be able to cause it again and again.
    pub fn pause_timer<T>(&self, work: impl FnOnce() -> T) -> T {
        let timer = &self.context().timer;
        let began = (timer.clock)();
        let result = work();
        let taken = (timer.clock)().saturating_sub(began);
        timer.began.update(|began| began.map(|began| began + taken));
        result
    }
}
