//! What edits have not reached, and the way out.

use cartwheel_core::{Fault, Session, Stale};

use super::{Game, Notice};

impl Game {
    /// All that edits have not reached.
    pub fn stale(&mut self) -> Result<Vec<Stale>, Fault> {
        self.change(Session::stale)
    }

    /// Whether the game has stopped, and a redo may be what it needs.
    pub fn is_stopped_while_stale(&self) -> bool {
        self.fault.is_some() && self.is_stale_at_fault
    }

    /// Plays the recorded input again under the newest code, from before the oldest stale thing was
    /// made. The game as it was becomes a kept game. After a fault, nothing has changed.
    pub fn redo(&mut self) -> Result<(), Fault> {
        self.keep_now();
        // While it is out of the game, no part of the new session goes to the old one's file.
        let Some(mut session) = self.session.take() else { return Ok(()) };
        let blank =
            self.kind_of(&session.newest().edition).program(self.source.platform.clocks.processor);
        let result = session.redo(blank);
        if result == Ok(true) {
            self.replace_session(session, None);
            self.repeat_frame();
        } else {
            self.session = Some(session);
        }
        self.collect();
        self.notices.push(match &result {
            Ok(true) => Notice::Redone,
            Ok(false) => Notice::NothingStale,
            Err(fault) => Notice::NotRedone(fault.clone()),
        });
        result.map(drop)
    }
}
