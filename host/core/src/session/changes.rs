//! Edits and other changes from outside. At the head they apply at once. In the past they wait,
//! and the newest of each kind applies when play resumes.

use std::sync::Arc;

use cartwheel_sdk::InputFrame;

use super::Session;
use super::recording::Origin;
use super::undo::BeforeEdit;
use crate::log::{EditEffects, Event, LogPosition};
use crate::{Edition, Fault, Machine, Patch, Reloaded};

impl Session {
    /// Moves to another edition of the cart, or changes nothing.
    pub fn edit(&mut self, edition: Arc<Edition>) -> Result<Reloaded, Fault> {
        let undoes = self.edits_undone_by(&edition);
        if undoes > 0
            && let Ok(reloaded) = self
                .edit_as_recorded(edition.clone(), EditEffects { undoes, ..EditEffects::default() })
        {
            return Ok(reloaded);
        }
        self.edit_as_recorded(edition, EditEffects::default())
    }

    /// As [`Session::edit`], with at least the effects that a replay recorded for the edit.
    pub fn edit_as_recorded(
        &mut self,
        edition: Arc<Edition>,
        recorded: EditEffects,
    ) -> Result<Reloaded, Fault> {
        if !self.at_head() {
            return self.change_newest(|newest| newest.take_edition(edition));
        }
        self.resume()?;
        let old = self.runner.machine.edition.clone();
        let before = BeforeEdit { state: self.runner.capture(), events: self.log.events.len() };
        let mut effects = recorded;
        let result = self.undo_edits(recorded.undoes).and_then(|()| {
            let found = self.runner.effects_of(&edition);
            effects.reloads |= found.reloads;
            effects.marks |= found.marks;
            effects.has_assets |= found.has_assets;
            self.runner.edit(edition.clone(), effects)
        });
        let reloaded = self.conclude(result)?;
        self.search = None;
        self.note_edit(before, effects.undoes);
        self.record(Event::Edit(Patch::between(&old.files, &edition.files), effects));
        self.keep(true);
        if self.log.abridge_if_large() {
            self.handed_out = None;
        }
        if !edition.same_build(&old) {
            self.handed_out = None;
            self.origin = Origin::here(&mut self.runner, self.log.events.len());
        }
        Ok(reloaded)
    }

    /// Applies and logs an event other than an edit, or changes nothing.
    pub fn apply(&mut self, event: Event) -> Result<Reloaded, Fault> {
        let chooses = matches!(event, Event::Rules(_));
        let can_wait = chooses || matches!(event, Event::Player(_) | Event::Scores(_));
        if can_wait && !self.at_head() {
            if chooses {
                self.rules_chosen_at = u64::MAX;
            }
            return self.change_newest(|newest| newest.take(&event));
        }
        self.resume()?;
        let began = (self.clock)();
        let result = self.runner.apply(&event);
        let reloaded = self.conclude(result)?;
        self.timing.spent += (self.clock)().saturating_sub(began);
        if chooses {
            self.rules_chosen_at = self.frame();
        }
        self.record(event);
        Ok(reloaded)
    }

    /// Runs a line from the prompt. In the past, only one that changes something drops the future.
    pub fn command(&mut self, line: &str) -> Result<(), Fault> {
        if self.frame() < self.head() && self.looping.is_none() {
            let mut prints = Vec::new();
            let has_changed = self.trial(|session| {
                session.catch_up()?;
                let has_changed = session.runner.try_command(line);
                prints = std::mem::take(&mut session.runner.machine.output.prints);
                has_changed
            });
            if has_changed != Ok(true) {
                self.output.prints.extend(prints);
                return has_changed.map(drop);
            }
        }
        self.apply(Event::Command(line.to_owned())).map(drop)
    }

    /// Runs a line from the prompt inside the frame that has faulted, if it uses a local of the failing
    /// function, and says whether it does. That is a copy of the frame, so nothing is kept.
    pub fn command_at_fault(&mut self, line: &str) -> Result<bool, Fault> {
        let input = self.next_input();
        let answer = self.trial(|session| {
            session.catch_up()?;
            let runner = &mut session.runner;
            runner.machine.input.advance(&input);
            runner.program.eval_at_fault(&mut runner.machine, line)
        })?;
        let has_answer = answer.is_some();
        self.output.prints.extend(answer);
        Ok(has_answer)
    }

    /// The best guess at the next frame's input.
    pub(super) fn next_input(&self) -> InputFrame {
        self.failed_input().cloned().unwrap_or_else(|| self.runner.machine.input.now().held())
    }

    /// Shows the next frame under the newest code and rules, without moving: for frozen play.
    pub fn preview(&mut self) -> Result<(), Fault> {
        if self.looping.is_some() {
            return Ok(());
        }
        let input = self.next_input();
        self.preview = Some(self.trial(|session| {
            session.catch_up()?;
            session.runner.frame(&input)?;
            Ok(session.runner.machine.gfx.clone())
        })?);
        Ok(())
    }

    /// Makes the cursor the head: drops the future, and applies what has changed since.
    pub(super) fn resume(&mut self) -> Result<(), Fault> {
        if self.looping.is_some() {
            self.seek(self.head());
        }
        let Some(newest) = self.newest.take() else { return Ok(()) };
        let mut events = self.missed_events(&newest);
        let frame = self.frame();
        if frame < self.head() {
            self.log.truncate(frame);
            if let Some(LogPosition { frame: frames, events }) = &mut self.handed_out {
                *frames = frame.min(*frames);
                *events = self.log.events.len().min(*events);
            }
            self.history.truncate(frame);
            self.search = None;
            self.failed_input = None;
            self.before_edits.clear();
            self.forget_pictures_after(frame);
            events.push(Event::Mark);
        }
        self.rules_chosen_at = self.rules_chosen_at.min(frame);
        // The disk keeps what was saved in the dropped future. The cart must see that too, or it
        // would write a lower best score over it.
        let saved = newest.save.changes_since(&self.runner.machine.save);
        if !saved.is_empty() {
            self.apply(Event::Saved(saved))?;
        }
        if !Arc::ptr_eq(&newest.edition, &self.runner.machine.edition) {
            self.edit(newest.edition)?;
        }
        for event in events {
            self.apply(event)?;
        }
        Ok(())
    }

    /// Applies what has changed since the cursor's frame, without logging it. The save data stays as
    /// it was then, so that a loop plays as it was recorded.
    pub(super) fn catch_up(&mut self) -> Result<Reloaded, Fault> {
        let mut reloaded = Reloaded::default();
        let Some(newest) = &self.newest else { return Ok(reloaded) };
        let events = self.missed_events(newest);
        if !Arc::ptr_eq(&newest.edition, &self.runner.machine.edition) {
            reloaded = self
                .runner
                .edit(newest.edition.clone(), self.runner.effects_of(&newest.edition))?;
        }
        for event in &events {
            self.runner.apply(event)?;
        }
        Ok(reloaded)
    }

    pub(super) fn at_head(&self) -> bool {
        self.frame() == self.head() && self.looping.is_none()
    }

    fn record(&mut self, event: Event) {
        self.log.push_event(event);
        self.events = Some(self.log.events.len());
    }

    /// Rules that the cart chose for itself in the dropped future are not among these: they were
    /// part of play.
    fn missed_events(&self, newest: &Machine) -> Vec<Event> {
        let here = &self.runner.machine;
        let choice = newest.rules.whole_choice();
        let rules = self.rules_chosen_at > here.frame && choice != here.rules.whole_choice();
        let missed = [
            rules.then(|| Event::Rules(choice.clone())),
            (newest.player != here.player).then(|| Event::Player(newest.player.clone())),
            (newest.scores != here.scores).then(|| Event::Scores(newest.scores.clone())),
        ];
        missed.into_iter().flatten().collect()
    }

    /// Keeps a change for when play resumes, if it loads.
    fn change_newest(&mut self, change: impl FnOnce(&mut Machine)) -> Result<Reloaded, Fault> {
        let before = self.newest().clone();
        change(self.newest.get_or_insert_with(|| before.clone()));
        let result = self.trial(Self::catch_up);
        match (&result, &mut self.looping) {
            (Err(_), _) => self.newest = Some(before),
            (Ok(_), Some(looping)) => looping.outdate(),
            (Ok(_), None) => {}
        }
        result
    }

    /// Runs something and rolls it back.
    pub(super) fn trial<T>(
        &mut self,
        run: impl FnOnce(&mut Self) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        let before = self.runner.capture();
        let result = run(self);
        self.runner.restore(&before);
        result
    }
}
