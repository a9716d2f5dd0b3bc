//! Moving through a game's history. Leaving the frame where it stopped lets it run again.

use cartwheel_core::audio::SoundFrame;
use cartwheel_core::{Event, Session};

use super::Game;

impl Game {
    /// Lets a game that has stopped try its next frame again.
    pub fn retry(&mut self) {
        self.fault.take_if(|_| self.session.is_some());
    }

    /// The same after what may be a fix. The frame gets its own input, so that a wrong fix shows.
    pub(super) fn repeat_frame(&mut self) {
        self.retry();
        self.repeats_frame = true;
    }

    /// Moves to the nearest frame that history reaches. The future is kept until play resumes.
    pub fn seek(&mut self, frame: u64) {
        self.travel(|session| session.seek(frame));
    }

    /// Moves this many frames back.
    pub fn rewind(&mut self, frames: u64) {
        self.travel(|session| session.seek(session.frame().saturating_sub(frames)));
    }

    /// Marks the run's score, as a rewind does: for slow motion and single steps.
    pub fn mark(&mut self) {
        if self.session.as_ref().is_some_and(|session| !session.machine().marked) {
            self.advance(|session| session.apply(Event::Mark));
        }
    }

    /// Moves one recorded frame forward, if there is one.
    pub fn step_along(&mut self) -> Option<SoundFrame> {
        self.change(|session| Ok(session.step_along())).ok()?
    }

    /// Starts to loop the last `frames` frames.
    pub fn start_loop(&mut self, frames: u64) {
        self.travel(|session| session.start_loop(frames));
    }

    /// Ends the loop, back at the frame where it was started.
    pub fn stop_loop(&mut self) {
        self.travel(Session::stop_loop);
    }

    /// Whether a loop has been started and not ended.
    pub fn is_looping(&self) -> bool {
        self.session.as_ref().is_some_and(|session| session.looped_frames().is_some())
    }

    /// Runs the loop's next frame, unless the game is stopped.
    pub fn step_loop(&mut self) -> Option<SoundFrame> {
        self.advance(Session::step_loop)
    }

    /// Shows the next frame under the newest code and rules, without moving: for frozen play.
    pub fn preview(&mut self) {
        self.advance(Session::preview);
    }

    fn travel(&mut self, travel: impl FnOnce(&mut Session)) {
        if let Some(session) = &mut self.session {
            travel(session);
        }
        self.collect();
        self.retry();
    }
}
