//! The overlay: frame time, memory and what the cart has printed lately.

use std::collections::VecDeque;
use std::time::Duration;

use cartwheel_core::Session;

use super::Journal;
use crate::ui::theme::*;
use crate::ui::{Area, LINE, Painter, width_of};
use crate::words::Language;

const BOX: Area = Area::new(2, 2, 126, 4 * LINE + 20);
/// How many frames the graph shows.
const FRAMES: usize = 120;
const BUDGET_MS: f32 = 1000.0 / 60.0;
const PRINTED_LINES: usize = 6;

#[derive(Default)]
pub struct Overlay {
    pub shown: bool,
    /// Milliseconds that each recent frame took, oldest first.
    times: VecDeque<f32>,
}

impl Overlay {
    pub fn record(&mut self, took: Duration) {
        if self.times.len() == FRAMES {
            self.times.pop_front();
        }
        self.times.push_back(took.as_secs_f32() * 1000.0);
    }

    pub fn draw(
        &self,
        painter: &mut Painter,
        session: &Session,
        journal: &Journal,
        language: Language,
    ) {
        let mean = self.times.iter().sum::<f32>() / self.times.len().max(1) as f32;
        let worst = self.times.iter().copied().fold(0.0, f32::max);
        let rows = [
            (language.say("Frame"), format!("{mean:.2} ms")),
            (language.say("Slowest"), format!("{worst:.2} ms")),
            (language.say("Memory"), size(session.cart_bytes())),
            (language.say("History"), size(session.history_bytes())),
        ];
        painter.round(BOX, SHADE);
        for ((name, value), y) in rows.into_iter().zip((BOX.y + 17..).step_by(LINE as usize)) {
            painter.text(name, BOX.x + 3, y, SOFT);
            painter.right(&value, BOX.right() - 3, y, TEXT);
        }
        painter.fill(Area::new(BOX.x + 3, BOX.y + 3, FRAMES as i32, 1), SELECTED);
        for (time, x) in self.times.iter().zip(BOX.x + 3..) {
            // The line at the top is a whole frame's time. The root keeps small times visible.
            let share = time / BUDGET_MS;
            let height = (share.min(1.0).sqrt() * 13.0).ceil() as i32;
            let color = [GOOD, ACCENT, BAD_EDGE][((share * 2.0) as usize).min(2)];
            painter.fill(Area::new(x, BOX.y + 16 - height, 1, height), color);
        }
        let lines = journal.last_lines(PRINTED_LINES, 246);
        for ((line, color), y) in lines.into_iter().zip((BOX.bottom() + 2..).step_by(LINE as usize))
        {
            painter.fill(Area::new(BOX.x, y, width_of(line) + 6, LINE), SHADE);
            painter.text(line, BOX.x + 3, y, color);
        }
    }
}

fn size(bytes: usize) -> String {
    match bytes {
        ..0x10_0000 => format!("{} KiB", bytes.div_ceil(1024)),
        _ => format!("{:.1} MiB", bytes as f64 / f64::from(0x10_0000)),
    }
}
