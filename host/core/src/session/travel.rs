//! Moving the cursor: restore the snapshot before a frame, and step forward silently.

use std::ops::RangeInclusive;

use super::Session;
use crate::audio::SoundFrame;
use crate::log::Event;
use crate::{Fault, Output};

impl Session {
    /// The frames that the cursor can reach.
    pub fn reach(&self) -> RangeInclusive<u64> {
        self.history.first_frame()..=self.head()
    }

    /// The reachable frames before which files or rules were changed.
    pub fn edits(&self) -> impl Iterator<Item = u64> {
        let reach = self.reach();
        self.log.events.iter().filter_map(move |(frame, event)| {
            let edit = matches!(event, Event::Edit(..) | Event::Rules(_) | Event::Command(_));
            (edit && reach.contains(frame)).then_some(*frame)
        })
    }

    /// Moves the cursor to the nearest reachable frame, and ends any loop. The future is kept until
    /// play resumes. If the frames on the way do not repeat, the cursor goes to the head.
    pub fn seek(&mut self, frame: u64) {
        let target = frame.clamp(self.history.first_frame(), self.head());
        self.looping = None;
        self.preview = None;
        if target < self.frame() {
            self.leave_head();
            // A held rewind asks for the frames just before this one next. Snapshots at shrinking
            // distances make those cheap.
            for distance in [32, 8] {
                let stop = target.saturating_sub(distance);
                if stop >= self.history.before(target).state.frame() + distance {
                    if !self.travel(stop) {
                        return;
                    }
                    self.keep(false);
                }
            }
        }
        self.travel(target);
    }

    /// Moves the cursor one frame towards the head, with that frame's sound.
    pub fn step_along(&mut self) -> Option<SoundFrame> {
        let frame = self.frame();
        if frame == self.head() || self.events.is_none() {
            return None;
        }
        self.preview = None;
        let repeated = self.run_logged_frame() == Ok(true);
        let sound = self.runner.machine.audio.render();
        if repeated {
            self.travel(frame + 1);
        } else {
            self.drift.get_or_insert(frame);
            self.return_to_head();
        }
        Some(sound)
    }

    /// The first frame that came out otherwise when it was run again, if one has since the last call.
    pub fn take_drift(&mut self) -> Option<u64> {
        self.drift.take()
    }

    pub(super) fn leave_head(&mut self) {
        if self.newest.is_none() {
            self.newest = Some(self.runner.machine.clone());
            // With this snapshot the game in progress can be had back, whatever the past does.
            self.keep(false);
        }
    }

    /// Puts the runner in the logged state of a frame, with that frame's events applied. If the
    /// cart does not repeat itself, it goes to the head instead, and returns false.
    pub(super) fn travel(&mut self, target: u64) -> bool {
        let start = self.history.before(target).place();
        let here = self.events.map(|events| (self.frame(), events));
        if !here.is_some_and(|here| start <= here && here.0 <= target) {
            self.restore_before(target);
        }
        let walked = self.walk(target);
        self.runner.machine.output = Output::default();
        let Some(frame) = walked.clone().unwrap_or(Some(self.frame())) else { return true };
        self.drift.get_or_insert(frame);
        // A frame that faulted leaves no snapshot of the head. The walk's result is then the nearest
        // thing to the game that there is.
        let has_head = self.history.before(self.head()).state.frame() == self.head();
        if has_head || walked.is_err() {
            self.return_to_head();
        }
        false
    }

    /// Restores the newest snapshot. If that is short of the head, the frames after it are kept as
    /// the future.
    fn return_to_head(&mut self) {
        self.restore_before(self.head());
        self.leave_head();
    }

    fn restore_before(&mut self, frame: u64) {
        let snapshot = self.history.before(frame);
        self.runner.restore(&snapshot.state);
        self.events = Some(snapshot.events);
        self.timing = snapshot.timing;
    }

    /// Runs logged events and frames up to `target`, and gives the first frame that differed.
    fn walk(&mut self, target: u64) -> Result<Option<u64>, Fault> {
        let mut first_difference = None;
        loop {
            let frame = self.frame();
            let done = self.events.unwrap_or_default();
            for (_, event) in self.log.events[done..].iter().take_while(|(at, _)| *at <= frame) {
                self.runner.apply(event)?;
                self.events = self.events.map(|events| events + 1);
            }
            if frame >= target {
                return Ok(first_difference);
            }
            if !self.run_logged_frame()? {
                first_difference.get_or_insert(frame);
            }
            self.runner.machine.audio.skip();
        }
    }

    /// Runs the next frame with its logged input, and says whether it came out as it did before.
    fn run_logged_frame(&mut self) -> Result<bool, Fault> {
        let began = (self.clock)();
        let frame = self.frame();
        self.runner.machine.output = Output::default();
        self.runner.frame(&self.log.input(frame))?;
        let repeated = self.log.checksum(frame) == Some(self.runner.checksum());
        self.timing.add_frame((self.clock)().saturating_sub(began));
        Ok(repeated)
    }
}
