//! What the inspector and test scripts ask of a game: its state, and how it came to be so.

use std::time::Duration;

use cartwheel_core::inspection::{DrawCall, Goal, Node, Progress, Query, Subject};
use cartwheel_core::{Fault, Session};
use cartwheel_sdk::Value;

use super::Game;

/// When a value last changed.
#[derive(Clone, Debug, PartialEq)]
pub struct LastChange {
    /// The frames completed just after that. It is 0 if the value is as loading left it, and `None`
    /// if the change is older than history.
    pub frame: Option<u64>,
    /// A copy of the value.
    pub value: Value,
}

impl Game {
    /// Answers each query about the state, unless its path leads nowhere. It changes nothing.
    pub fn look(&mut self, queries: &[Query]) -> Result<Vec<Option<Node>>, Fault> {
        self.session_mut()?.look(queries)
    }

    /// Runs a line as the prompt does, and gives copies of its values. In the past it runs on a copy.
    pub fn evaluate(&mut self, line: &str) -> Result<Vec<Value>, Fault> {
        if self.has_failed_locals()
            && let Some(values) = self.change(|session| session.evaluate_at_fault(line))?
        {
            return Ok(values);
        }
        let values = self.change(|session| session.evaluate(line))?;
        self.repeat_frame();
        Ok(values)
    }

    /// The same on a copy, wherever the game is.
    pub fn evaluate_on_copy(&mut self, line: &str) -> Result<Vec<Value>, Fault> {
        self.change(|session| session.evaluate_on_copy(line))
    }

    /// Begins a search of history, back from the frame that shows. A loop cannot be searched.
    pub fn begin_search(&mut self, goal: Goal) -> Result<Progress, Fault> {
        if matches!(goal, Goal::Pixel(..)) && self.edition().is_some_and(|it| it.build.is_some()) {
            return Err(Fault::new("only a Lua cart's drawing calls can be traced"));
        }
        self.session_mut()?.begin_search(goal)
    }

    /// Searches for about this long, or to the end, and leaves the game as it was. It gives nothing if
    /// history has changed under the search.
    pub fn search_on(&mut self, time: Option<Duration>) -> Result<Option<Progress>, Fault> {
        let Some(session) = &mut self.session else { return Ok(None) };
        let platform = &self.source.platform;
        let files = session.machine().edition.files.clone();
        session.search_on(time, &|| platform.kind_of(&files).program(platform.clocks.processor))
    }

    /// Gives up the search.
    pub fn end_search(&mut self) {
        if let Some(session) = &mut self.session {
            session.end_search();
        }
    }

    /// The call that last drew a pixel of the screen, if one has within history.
    pub fn drawn_by(&mut self, x: i32, y: i32) -> Result<Option<DrawCall>, Fault> {
        if self.screen().screen().image().get(x, y).is_none() {
            return Ok(None);
        }
        Ok(match self.search(Goal::Pixel(x, y))? {
            Progress::Drawn(call) => Some(call),
            _ => None,
        })
    }

    /// When the value of an expression last changed. Tables are compared by what they hold.
    pub fn last_change(&mut self, expression: &str) -> Result<LastChange, Fault> {
        let frame = match self.search(Goal::LastChange(Subject::Expression(expression.into())))? {
            Progress::Changed(frame) | Progress::NotSince(frame @ 0) => Some(frame),
            _ => None,
        };
        let value = self.evaluate_on_copy(expression)?.into_iter().next().unwrap_or_default();
        Ok(LastChange { frame, value })
    }

    fn search(&mut self, goal: Goal) -> Result<Progress, Fault> {
        let begun = self.begin_search(goal)?;
        Ok(self.search_on(None)?.unwrap_or(begun))
    }

    pub(super) fn session_mut(&mut self) -> Result<&mut Session, Fault> {
        let not_started = || Fault::new("the cart has not started");
        self.session.as_mut().ok_or_else(|| self.fault.clone().unwrap_or_else(not_started))
    }
}
