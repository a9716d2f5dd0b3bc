//! Short messages that slide in over the bottom of the screen and leave by themselves.

use super::theme::*;
use super::{Area, Icon, LINE, Painter, width_of, wrapped};

const MOST_SHOWN: usize = 3;
const TEXT_WIDTH: i32 = 226;
/// Frames that a notice takes to slide in or out.
const SLIDE: u32 = 6;

/// What kind of news a notice is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tone {
    Done,
    Medal,
    Warning,
    /// A warning about a save, which the next save or a fault outdates.
    AboutSave,
}

struct Toast {
    text: String,
    tone: Tone,
    age: u32,
    /// Frames on screen: longer for a longer text.
    life: u32,
}

/// The notices on screen, oldest first.
#[derive(Default)]
pub struct Notices(Vec<Toast>);

impl Notices {
    pub fn show(&mut self, tone: Tone, text: impl Into<String>) {
        let text = text.into();
        self.0.retain(|notice| notice.text != text);
        if self.0.len() == MOST_SHOWN {
            self.0.remove(0);
        }
        let life = 130 + width_of(&text).min(600) as u32 / 2;
        self.0.push(Toast { text, tone, age: 0, life });
    }

    /// Takes down all but medals and lasting warnings.
    pub fn make_room(&mut self) {
        self.0.retain(|notice| matches!(notice.tone, Tone::Warning | Tone::Medal));
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn tick(&mut self) {
        for notice in self.0.iter_mut() {
            notice.age += 1;
        }
        self.0.retain(|notice| notice.age < notice.life);
    }

    /// Draws the newest just above `bottom`, and the others above that.
    pub fn draw(&self, painter: &mut Painter, mut bottom: i32) {
        for notice in self.0.iter().rev() {
            let lines = wrapped(&notice.text, TEXT_WIDTH);
            let width = lines.iter().map(|line| width_of(line)).max().unwrap_or(0) + 20;
            // Good news is no reason to hide much of the game; the terminal has all of it.
            let most_lines = if notice.tone == Tone::Done { 2 } else { 3 };
            let height = lines.len().min(most_lines) as i32 * LINE + 4;
            let away = SLIDE - notice.age.min(notice.life - notice.age).min(SLIDE);
            let x = 4 - (width + 6) * (away * away) as i32 / (SLIDE * SLIDE) as i32;
            let area = Area::new(x, bottom - height - 3, width, height);
            let (icon, color) = match notice.tone {
                Tone::Done => (Icon::Tick, GOOD),
                Tone::Medal => (Icon::Medal, ACCENT),
                Tone::Warning | Tone::AboutSave => (Icon::Warning, ACCENT),
            };
            painter.plate(area, PANEL, color - 1);
            painter.icon(icon, x + 4, area.y + 5, color);
            painter.paragraph(
                &notice.text,
                Area::new(x + 15, area.y + 2, TEXT_WIDTH, height),
                TEXT,
            );
            bottom = area.y;
        }
    }
}
