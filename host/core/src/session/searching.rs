//! Searching history backwards from the cursor, a little at a time.
//!
//! Frames can only be run forwards. So history is taken in *stretches*, each from one snapshot to the
//! next and the latest first, and the last find in a stretch is the answer. All of it is done in
//! trials, so the game may go on between two calls.

use std::time::Duration;

use super::Session;
use super::runner::{FrameState, Runner};
use crate::inspection::{DrawCall, Goal, Progress, Subject};
use crate::log::{Event, LogPosition};
use crate::{Fault, Output, Program};

pub(super) struct Search {
    goal: Goal,
    /// The frame at which it began.
    origin: u64,
    /// All after this has been searched.
    end: LogPosition,
    /// The hash of the value there.
    end_hash: u64,
    /// The stretch before `end`, if time ran out in it, and the state that it had reached.
    paused: Option<(Stretch, FrameState)>,
}

struct Stretch {
    start: LogPosition,
    start_hash: u64,
    /// How many of the log's events the runner has had.
    events: usize,
    hash: u64,
    found: Option<Progress>,
}

impl Session {
    /// Begins a search, in place of any other. [`Session::search_on`] does the work.
    pub fn begin_search(&mut self, goal: Goal) -> Result<Progress, Fault> {
        self.search = None;
        let events = self.events.ok_or_else(|| Fault::new("a loop is no part of history"))?;
        let end_hash = match &goal {
            Goal::LastChange(subject) => self.hash_of(subject)?,
            Goal::Pixel(x, y) => match self.trace_preview(*x, *y)? {
                Some(call) => return Ok(Progress::Drawn(call)),
                None => self.hash_for(&goal),
            },
        };
        let end = LogPosition { frame: self.frame(), events };
        self.search = Some(Search { goal, origin: end.frame, end, end_hash, paused: None });
        Ok(Progress::Searching(0.0))
    }

    /// Searches for about this long, or to the end. It gives nothing if there is no search, as after
    /// an edit or when play has dropped the future. `blank` makes a program that has loaded nothing.
    pub fn search_on(
        &mut self,
        time: Option<Duration>,
        blank: &dyn Fn() -> Box<dyn Program>,
    ) -> Result<Option<Progress>, Fault> {
        let Some(mut search) = self.search.take() else { return Ok(None) };
        let pixel = if let Goal::Pixel(x, y) = search.goal { Some((x, y)) } else { None };
        let progress = self.traced_trial(pixel, |session| session.run_search(&mut search, time))?;
        if let Progress::Searching(_) = progress {
            self.search = Some(search);
        } else if pixel.is_some() && progress == Progress::NotSince(0) {
            // Loading comes before the first snapshot, and a cart may draw then.
            let edition = self.history.before(0).state.machine.edition.clone();
            let mut runner = Runner::new(blank(), edition, self.runner.setup.clone());
            runner.program.trace(pixel);
            runner.start()?;
            let call = runner.program.take_traced(&runner.machine.edition);
            return Ok(Some(call.map_or(progress, Progress::Drawn)));
        }
        Ok(Some(progress))
    }

    /// Gives up the search.
    pub fn end_search(&mut self) {
        self.search = None;
    }

    /// While play is frozen, the picture may be of a frame that history does not have.
    fn trace_preview(&mut self, x: i32, y: i32) -> Result<Option<DrawCall>, Fault> {
        if self.preview.is_none() {
            return Ok(None);
        }
        let input = self.next_input();
        self.traced_trial(Some((x, y)), |session| {
            session.catch_up()?;
            let runner = &mut session.runner;
            runner.frame(&input)?;
            Ok(runner.program.take_traced(&runner.machine.edition))
        })
    }

    fn traced_trial<T>(
        &mut self,
        pixel: Option<(i32, i32)>,
        run: impl FnOnce(&mut Self) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        self.runner.program.trace(pixel);
        let result = self.trial(run);
        self.runner.program.trace(None);
        result
    }

    fn run_search(
        &mut self,
        search: &mut Search,
        time: Option<Duration>,
    ) -> Result<Progress, Fault> {
        let began = (self.clock)();
        let mut current = search.paused.take().map(|(stretch, state)| {
            self.runner.restore(&state);
            stretch
        });
        loop {
            let Some(mut stretch) = current.take().or_else(|| self.begin_stretch(search)) else {
                return Ok(Progress::NotSince(search.end.frame));
            };
            if self.step_stretch(search, &mut stretch)? {
                current = Some(stretch);
            } else if stretch.hash != search.end_hash {
                // Edits are never run again, so a change by one shows only here.
                return Ok(Progress::Changed(search.end.frame));
            } else if let Some(found) = stretch.found {
                return Ok(found);
            } else {
                search.end = stretch.start;
                search.end_hash = stretch.start_hash;
            }
            if time.is_some_and(|time| (self.clock)().saturating_sub(began) >= time) {
                search.paused = current.map(|stretch| (stretch, self.runner.capture()));
                let whole = search.origin.saturating_sub(self.history.first_frame()).max(1);
                let done = search.origin - search.end.frame;
                return Ok(Progress::Searching((done as f32 / whole as f32).min(1.0)));
            }
        }
    }

    /// Goes to the last snapshot before what has been searched, if there is one.
    fn begin_stretch(&mut self, search: &Search) -> Option<Stretch> {
        let LogPosition { frame, events } = search.end;
        let snapshot = self.history.back_from(frame).find(|it| it.place() < (frame, events))?;
        self.runner.restore(&snapshot.state);
        let start = LogPosition { frame: self.frame(), events: snapshot.events };
        let hash = self.hash_for(&search.goal);
        Some(Stretch { start, start_hash: hash, events: start.events, hash, found: None })
    }

    /// Runs one event or one frame, and says false if the stretch has no more.
    fn step_stretch(&mut self, search: &Search, stretch: &mut Stretch) -> Result<bool, Fault> {
        let frame = self.frame();
        self.runner.machine.output = Output::default();
        match self.log.events[stretch.events..search.end.events].first() {
            Some((at, Event::Edit(..))) if *at <= frame => return Ok(false),
            Some((at, event)) if *at <= frame => {
                self.runner.apply(event)?;
                stretch.events += 1;
            }
            _ if frame == search.end.frame => return Ok(false),
            _ => {
                self.runner.frame(&self.log.input(frame))?;
                self.runner.machine.audio.skip();
            }
        }

        let hash = self.hash_for(&search.goal);
        if std::mem::replace(&mut stretch.hash, hash) != hash {
            stretch.found = Some(Progress::Changed(self.frame()));
        }
        if let Some(call) = self.runner.program.take_traced(&self.runner.machine.edition) {
            stretch.found = Some(Progress::Drawn(call));
        }
        Ok(true)
    }

    /// The hash of the value that is being followed. An expression that works now may have failed
    /// earlier, as `boss.health` does before there is a boss, and then counts as nil.
    fn hash_for(&mut self, goal: &Goal) -> u64 {
        match goal {
            Goal::LastChange(subject) => self.hash_of(subject).unwrap_or(0),
            // A colour that changes with no traced call must not be put down to an older call.
            Goal::Pixel(x, y) => {
                self.runner.machine.gfx.screen().image().get(*x, *y).map_or(0, u64::from)
            }
        }
    }

    fn hash_of(&mut self, subject: &Subject) -> Result<u64, Fault> {
        let Runner { program, machine, .. } = &mut self.runner;
        if let Subject::Path(_) = subject {
            return program.hash_value(machine, subject);
        }
        // An expression may change anything, and the frames after it must not see that.
        let before = program.snapshot();
        let hash = program.hash_value(&mut machine.clone(), subject);
        program.restore(&*before);
        hash
    }
}
