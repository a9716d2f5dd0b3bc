//! A save that is undone before another frame completes leaves no trace in the game.

use super::Session;
use super::runner::FrameState;
use crate::log::Event;
use crate::{Edition, Fault, Output};

/// How many saves in a row can be undone at once.
const DEPTH: usize = 16;

pub(super) struct BeforeEdit {
    pub state: FrameState,
    /// How many of the log's events had happened.
    pub events: usize,
}

impl Session {
    /// How many edits lie between the files that are playing and an earlier version just like this one.
    pub(super) fn edits_undone_by(&self, edition: &Edition) -> usize {
        let is_same = |before: &BeforeEdit| {
            let changed = edition.files.changed_since(&before.state.machine.edition.files);
            changed.iter().all(|path| path.ends_with(".md") || path.starts_with("tests/"))
        };
        let first = self.before_edits.iter().position(is_same).filter(|_| self.at_head());
        first.map_or(0, |index| self.before_edits.len() - index)
    }

    /// Goes back to before some edits. Whatever else has happened since then happens again.
    pub(super) fn undo_edits(&mut self, count: usize) -> Result<(), Fault> {
        if count == 0 {
            return Ok(());
        }
        let index = self.before_edits.len().checked_sub(count);
        let before =
            &self.before_edits[index.ok_or_else(|| Fault::new("there is no edit to undo"))?];
        self.runner.restore(&before.state);
        for (_, event) in &self.log.events[before.events..] {
            if !matches!(event, Event::Edit(..)) {
                self.runner.apply(event)?;
            }
        }
        self.runner.machine.output = Output::default();
        Ok(())
    }

    /// Notes an edit that has been applied, and has undone this many others.
    pub(super) fn note_edit(&mut self, before: BeforeEdit, undone: usize) {
        match undone {
            0 => self.before_edits.push(before),
            _ => self.before_edits.truncate(self.before_edits.len() - undone),
        }
        self.before_edits.drain(..self.before_edits.len().saturating_sub(DEPTH));
    }
}
