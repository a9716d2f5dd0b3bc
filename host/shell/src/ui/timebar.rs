//! A stretch of frames as a bar: the body of the timeline, a held rewind, a loop and a replay.

use std::ops::RangeInclusive;

use super::theme::*;
use super::{Area, Icon, Painter, width_of};

/// Some frames, and the one among them that is being shown.
pub struct Timebar {
    pub frames: RangeInclusive<u64>,
    pub cursor: u64,
    /// The frames at which something was edited.
    pub edits: Vec<u64>,
}

impl Timebar {
    /// The height of [`Timebar::draw`]'s line.
    pub const HEIGHT: i32 = 16;

    /// Draws an icon, the bar and a caption in one line.
    pub fn draw(&self, painter: &mut Painter, line: Area, icon: Icon, caption: &str) {
        painter.icon(icon, line.x + 5, line.y + 5, ACCENT);
        painter.right(caption, line.right() - 5, line.y + 2, TEXT);
        let track = Self::track(line);
        let x_of = |frame: u64| {
            let along = frame.saturating_sub(*self.frames.start()).min(self.length());
            track.x + (along * (track.width as u64 - 1) / self.length().max(1)) as i32
        };
        painter.round(track.inset(-1), SLATE);
        painter.fill(Area { width: x_of(self.cursor) - track.x, ..track }, EDGE);
        for &frame in &self.edits {
            let x = x_of(frame);
            painter.fill(Area::new(x, track.y - 2, 1, 5), MARK);
            painter.fill(Area::new(x - 1, track.y - 5, 3, 3), MARK);
        }
        painter.round(Area::new(x_of(self.cursor) - 1, track.y - 3, 3, 9), ACCENT);
    }

    /// The frame at a point's distance along the bar.
    pub fn frame_at(&self, x: i32, line: Area) -> u64 {
        let track = Self::track(line);
        let along = (x - track.x).clamp(0, track.width - 1) as u64;
        self.frames.start() + along * self.length() / (track.width as u64 - 1)
    }

    fn length(&self) -> u64 {
        self.frames.end().saturating_sub(*self.frames.start())
    }

    fn track(line: Area) -> Area {
        Area::new(line.x + 18, line.y + 7, line.width - 30 - width_of("-0:00.00"), 3)
    }
}

/// A number of frames as minutes, seconds and hundredths.
pub fn clock(frames: u64) -> String {
    format!("{}:{:02}.{:02}", frames / 3600, frames / 60 % 60, frames % 60 * 100 / 60)
}
