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
        self.log.events().iter().filter_map(move |(frame, event)| {
            let edit = matches!(event, Event::Edit(_) | Event::Rules(_) | Event::Command(_));
            (edit && reach.contains(frame)).then_some(*frame)
        })
    }

    /// Moves the cursor to the nearest reachable frame, and ends any loop. The future is kept until
    /// play resumes.
    pub fn seek(&mut self, frame: u64) {
        let target = frame.clamp(self.history.first_frame(), self.head());
        self.looping = None;
        self.preview = None;
        if target < self.frame() {
            self.leave_head();
            // A held rewind asks for the frames just before this one next. Snapshots at shrinking
            // distances make those cheap.
            for distance in [32, 8] {
                let crumb = target.saturating_sub(distance);
                if crumb >= self.history.before(target).moment.frame() + distance {
                    self.travel(crumb);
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
        let ran = self.run_logged_frame();
        let sound = self.runner.machine.audio.render();
        self.events = self.events.filter(|_| ran.is_ok());
        self.travel(frame + 1);
        Some(sound)
    }

    pub(super) fn leave_head(&mut self) {
        if self.newest.is_none() {
            self.newest = Some(self.runner.machine.clone());
        }
    }

    /// Puts the runner in the logged state of a frame, with that frame's events applied.
    pub(super) fn travel(&mut self, target: u64) {
        let start = self.history.before(target).place();
        let here = self.events.map(|events| (self.frame(), events));
        if !here.is_some_and(|here| start <= here && here.0 <= target) {
            self.restore_before(target);
        }
        // Only a frame that just met the time limit can fail the second time.
        if self.walk(target).is_err() {
            self.leave_head();
            self.restore_before(target);
        }
        self.runner.machine.output = Output::default();
    }

    fn restore_before(&mut self, frame: u64) {
        let kept = self.history.before(frame);
        self.runner.restore(&kept.moment);
        (self.events, self.timing) = (Some(kept.events), kept.timing);
    }

    fn walk(&mut self, target: u64) -> Result<(), Fault> {
        loop {
            let (frame, done) = (self.frame(), self.events.unwrap_or_default());
            for (_, event) in self.log.events()[done..].iter().take_while(|(at, _)| *at <= frame) {
                self.runner.apply(event)?;
                self.events = self.events.map(|events| events + 1);
            }
            if frame >= target {
                return Ok(());
            }
            self.run_logged_frame()?;
            self.runner.machine.audio.skip();
        }
    }

    fn run_logged_frame(&mut self) -> Result<(), Fault> {
        let began = (self.clock)();
        self.runner.machine.output = Output::default();
        self.runner.frame(&self.log.input(self.frame()))?;
        self.timing.add_frame((self.clock)().saturating_sub(began));
        Ok(())
    }
}
