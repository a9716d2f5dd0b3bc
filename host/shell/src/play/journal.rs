//! What the cart has printed and what was typed at the prompt, for the overlay and the prompt.

use std::collections::VecDeque;

use cartwheel_sdk::gfx::Color;

use crate::ui::wrapped;

const MOST_LINES: usize = 200;
/// Longer lines are cut to this many characters. Standard output has them whole.
const LONGEST_LINE: usize = 2000;

/// The newest lines, oldest first.
#[derive(Default)]
pub struct Journal {
    lines: VecDeque<(String, Color)>,
    /// The prompt's commands, oldest first.
    pub commands: Vec<String>,
}

impl Journal {
    pub fn add(&mut self, line: &str, color: Color) {
        if self.lines.len() == MOST_LINES {
            self.lines.pop_front();
        }
        let line: String = line.chars().take(LONGEST_LINE).collect();
        self.lines.push_back((line.replace('\t', "  "), color));
    }

    pub fn add_all(&mut self, lines: &[String], color: Color) {
        for line in lines[lines.len().saturating_sub(MOST_LINES)..].iter() {
            self.add(line, color);
        }
    }

    /// The last `count` rows of the journal when it is wrapped to `width`.
    pub fn last_lines(&self, count: usize, width: i32) -> Vec<(&str, Color)> {
        let rows = self.lines.iter().rev().flat_map(|(line, color)| {
            wrapped(line, width).into_iter().rev().map(|row| (row, *color))
        });
        let mut rows: Vec<_> = rows.take(count).collect();
        rows.reverse();
        rows
    }
}
