//! Redo: goes back to before the oldest stale thing was made, and plays the recorded input again under
//! the newest code.

use std::sync::Arc;

use super::Session;
use super::history::Snapshot;
use super::recording::Origin;
use crate::log::{Event, Log};
use crate::{Edition, Fault, Output, Patch, Program, Since, Stale};

impl Session {
    /// All that edits have not reached.
    pub fn stale(&mut self) -> Result<Vec<Stale>, Fault> {
        self.trial(|session| session.catch_up().and_then(|_| session.runner.stale()))
    }

    /// Redoes the game up to the cursor, and says whether anything was stale. After a fault, the game is
    /// as it was. `blank` is used if the cart has to be loaded again.
    pub fn redo(&mut self, blank: Box<dyn Program>) -> Result<bool, Fault> {
        if self.stale()?.is_empty() {
            return Ok(false);
        }
        self.resume()?;
        self.search = None;
        let stale = self.runner.stale()?;
        let present = self.runner.machine.clone();
        let failed_input = self.failed_input.clone();
        self.leave_head();
        let frames = stale.iter().map(|stale| self.frame_before(stale.since));
        // `None` sorts first, and stands for the start.
        let is_done = frames
            .min()
            .flatten()
            .map_or(Ok(false), |frame| self.redo_from(frame, &present.edition));
        let redone = match is_done {
            Ok(false) => self.redo_from_start(blank, &present.edition),
            other => other.map(drop),
        };
        if let Err(fault) = redone {
            self.events = None;
            self.travel(self.head());
            return Err(fault);
        }
        self.handed_out = None;
        self.failed_input = failed_input;
        self.before_edits.clear();
        // The save data and the scores are the player's, whatever the new code would have made of them.
        self.newest = Some(present);
        self.apply(Event::Mark)?;
        Ok(true)
    }

    /// The last frame before something was made, if history reaches it.
    fn frame_before(&mut self, since: Since) -> Option<u64> {
        match since {
            Since::Start => None,
            Since::Frame(frame) => Some(frame).filter(|frame| self.reach().contains(frame)),
            Since::Object(serial) => {
                let head = self.head();
                let older =
                    self.history.back_from(head).find(|snapshot| snapshot.state.serial() < serial);
                let mut frame = older?.state.frame();
                while frame < head
                    && self.travel(frame + 1)
                    && self.runner.program.serial() < serial
                {
                    frame += 1;
                }
                Some(frame)
            }
        }
    }

    /// Says false if the edit cannot be applied so early, as when its `_reload` needs a game in progress.
    fn redo_from(&mut self, frame: u64, edition: &Arc<Edition>) -> Result<bool, Fault> {
        if !self.travel(frame) {
            return Err(Fault::new("the cart is not deterministic, so it cannot be redone"));
        }
        let then = self.runner.machine.edition.clone();
        let effects = self.runner.effects_of(edition);
        if self.runner.edit(edition.clone(), effects).is_err() {
            return Ok(false);
        }

        let mut log = self.log.clone();
        log.truncate(frame);
        let done = log.events.len();
        log.push_event(Event::Edit(Patch::between(&then.files, &edition.files), effects));
        let needs_origin = !edition.same_build(&then) || frame < self.origin.start.frame;
        let origin = needs_origin.then(|| Origin::here(&mut self.runner, log.events.len()));
        let mut snapshots = vec![self.snapshot_at_end_of(&log, true)];
        let old = self.log.clone();
        snapshots.extend(self.play_again(&old, done, &mut log)?);

        if let Some(origin) = origin {
            self.origin = origin;
        }
        self.history.truncate(frame);
        self.go_on_with(log, snapshots);
        Ok(true)
    }

    fn redo_from_start(
        &mut self,
        blank: Box<dyn Program>,
        edition: &Arc<Edition>,
    ) -> Result<(), Fault> {
        if self.log.first > 0 {
            return Err(Fault::new(
                "the start of this game was not recorded, so it cannot be redone",
            ));
        }
        let started = Self::start(blank, edition.clone(), self.runner.setup.clone(), self.clock);
        let mut fresh = started.map_err(|failed| failed.fault)?;
        let mut log = Log::default();
        let snapshots = fresh.play_again(&self.log, 0, &mut log)?;
        fresh.go_on_with(log, snapshots);
        fresh.output = std::mem::take(&mut self.output);
        fresh.rules_chosen_at = self.rules_chosen_at;
        *self = fresh;
        Ok(())
    }

    /// Runs the rest of an `old` log, whose first events are `done`, without its edits. It adds what
    /// happens to `log`, and gives some snapshots, which lie closer together towards the end.
    fn play_again(
        &mut self,
        old: &Log,
        done: usize,
        log: &mut Log,
    ) -> Result<Vec<Snapshot>, Fault> {
        let end = old.frames().end;
        let mut events = old.events[done..].iter().peekable();
        let mut snapshots = Vec::new();
        loop {
            let frame = self.frame();
            while let Some((_, event)) = events.next_if(|(at, _)| *at <= frame) {
                // A command was written for the old code, so one that now fails is left out.
                let is_dropped = match event {
                    Event::Edit(..) => true,
                    Event::Command(_) => self.trial(|session| session.runner.apply(event)).is_err(),
                    _ => false,
                };
                if !is_dropped {
                    self.runner.apply(event)?;
                    log.push_event(event.clone());
                }
            }
            self.note_pictures(frame);
            self.runner.machine.output = Output::default();
            let left = end - frame;
            if left == 0 || left >= 32 && left.is_power_of_two() {
                snapshots.push(self.snapshot_at_end_of(log, false));
            }
            if left == 0 {
                return Ok(snapshots);
            }
            let began = (self.clock)();
            let input = old.input(frame);
            self.runner.frame(&input)?;
            self.runner.machine.audio.skip();
            self.timing.add_frame((self.clock)().saturating_sub(began));
            log.push_frame(&input, self.runner.checksum());
        }
    }

    fn snapshot_at_end_of(&mut self, log: &Log, pinned: bool) -> Snapshot {
        let state = self.runner.capture();
        Snapshot { state, events: log.events.len(), timing: self.timing, pinned, replaced_bytes: 0 }
    }

    fn go_on_with(&mut self, log: Log, snapshots: Vec<Snapshot>) {
        self.events = Some(log.events.len());
        self.log = log;
        self.preview = None;
        for snapshot in snapshots {
            self.history.insert(snapshot);
        }
        self.needs_thinning = true;
    }
}
