//! Loop mode: the last few seconds, again and again, with their recorded input and the newest code.
//! It never touches the log, so the game in progress is waiting when the loop ends.

use std::ops::Range;

use super::Session;
use super::runner::FrameState;
use crate::audio::SoundFrame;
use crate::log::Event;
use crate::{Fault, Output};

pub(super) struct Loop {
    frames: Range<u64>,
    /// The loop's first frame under the newest code; `None` when that has to be worked out again.
    start: Option<FrameState>,
}

impl Loop {
    pub fn outdate(&mut self) {
        self.start = None;
    }
}

impl Session {
    /// Starts to loop up to `length` frames that end at the cursor, if there are any.
    pub fn start_loop(&mut self, length: u64) {
        let end = self.looped_frames().map_or(self.frame(), |frames| frames.end);
        let frames = end.saturating_sub(length).max(self.history.first_frame())..end;
        if !frames.is_empty() {
            self.leave_head();
            self.looping = Some(Loop { frames, start: None });
        }
    }

    /// Ends the loop, back at the frame where it was started.
    pub fn stop_loop(&mut self) {
        if let Some(frames) = self.looped_frames() {
            self.seek(frames.end);
        }
    }

    /// The frames that are being looped.
    pub fn looped_frames(&self) -> Option<Range<u64>> {
        self.looping.as_ref().map(|looping| looping.frames.clone())
    }

    /// Runs the loop's next frame. After a change or a fault it starts from the top.
    pub fn step_loop(&mut self) -> Result<SoundFrame, Fault> {
        let Some(mut looping) = self.looping.take() else { return Ok(SoundFrame::default()) };
        self.preview = None;
        let result = self.run_looped_frame(&mut looping);
        let output = std::mem::take(&mut self.runner.machine.output);
        self.output.prints.extend(output.prints);
        if result.is_err() {
            looping.outdate();
            self.events = None;
            self.travel(looping.frames.start);
        }
        // A loop whose first frame cannot be reached is over, and the cursor is at the head.
        if looping.start.is_some() || result.is_err() {
            self.looping = Some(looping);
        }
        result
    }

    fn run_looped_frame(&mut self, looping: &mut Loop) -> Result<SoundFrame, Fault> {
        match &looping.start {
            Some(start) if self.frame() >= looping.frames.end => self.runner.restore(start),
            Some(_) => {
                for event in self.log.events_at(self.frame()) {
                    if matches!(event, Event::Answer(..)) {
                        self.runner.apply(event)?;
                    }
                }
            }
            None => {
                if !self.travel(looping.frames.start) {
                    return Ok(SoundFrame::default());
                }
                self.events = None;
                self.catch_up()?;
                self.runner.machine.output = Output::default();
                looping.start = Some(self.runner.capture());
            }
        }
        self.runner.frame(&self.log.input(self.frame()))?;
        Ok(self.runner.machine.audio.render())
    }
}
