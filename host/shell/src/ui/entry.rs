//! A line of text being entered, by typing or from a grid of letters for pads and mice.

use super::theme::*;
use super::{Area, Icon, LINE, Painter, width_of};
use crate::input::Nav;

const KEY_HEIGHT: i32 = 13;

/// What a command did to the text.
#[derive(Debug, PartialEq)]
pub enum Edit {
    Nothing,
    Changed,
    Finished,
}

/// The text so far, and the grid: one key a letter, then one that erases and one that finishes.
pub struct Entry {
    pub text: String,
    /// Whether the text is only a suggestion, which the first letter replaces.
    suggested: bool,
    longest: usize,
    letters: Vec<char>,
    columns: usize,
    cursor: usize,
}

impl Entry {
    pub fn new(suggestion: &str, longest: usize, letters: &str, columns: usize) -> Self {
        let letters: Vec<char> = letters.chars().collect();
        let text = suggestion.chars().take(longest).collect();
        Self { text, suggested: true, longest, cursor: letters.len() + 1, letters, columns }
    }

    pub fn grid_height(&self) -> i32 {
        self.keys().div_ceil(self.columns) as i32 * KEY_HEIGHT
    }

    /// Replaces the text.
    pub fn set(&mut self, text: &str) {
        self.text = text.into();
        self.suggested = false;
    }

    /// Takes a command. `grid` is where the grid is drawn. Enter always finishes, `by_keys`.
    pub fn handle(&mut self, nav: &Nav, grid: Area, by_keys: bool) -> Edit {
        let keys = self.keys();
        let columns = self.columns;
        let whole_rows = keys.next_multiple_of(columns);
        let under = |x, y| (0..keys).find(|&key| self.key_area(key, grid).holds(x, y));
        match *nav {
            Nav::Type(letter) => {
                self.cursor = keys - 1;
                return self.add(letter);
            }
            Nav::Erase => return self.press(keys - 2),
            Nav::Up | Nav::Down | Nav::Left | Nav::Right if by_keys => {}
            Nav::Confirm if by_keys => return Edit::Finished,
            Nav::Confirm => return self.press(self.cursor),
            Nav::Click(x, y) => return under(x, y).map_or(Edit::Nothing, |key| self.press(key)),
            Nav::Point(x, y) => self.cursor = under(x, y).unwrap_or(keys - 1),
            Nav::Left => self.cursor = (self.cursor + keys - 1) % keys,
            Nav::Right => self.cursor = (self.cursor + 1) % keys,
            Nav::Up => {
                self.cursor = ((self.cursor + whole_rows - columns) % whole_rows).min(keys - 1)
            }
            Nav::Down => self.cursor = ((self.cursor + columns) % whole_rows).min(keys - 1),
            _ => {}
        }
        Edit::Nothing
    }

    /// Draws the end of the text and a blinking caret.
    pub fn draw_text(&self, painter: &mut Painter, x: i32, y: i32, width: i32) {
        let line = self.text.rsplit('\n').next().unwrap_or_default();
        let tails = line.char_indices().rev().map(|(start, _)| &line[start..]);
        let tail = tails.take_while(|tail| width_of(tail) <= width - 6).last().unwrap_or("");
        if self.suggested && !tail.is_empty() {
            painter.fill(Area::new(x - 1, y + 1, width_of(tail) + 2, LINE - 2), EDGE - 1);
        }
        let end = x + painter.text(tail, x, y, TEXT);
        if painter.time % 40 < 24 {
            painter.fill(Area::new(end + 1, y + 1, 1, LINE - 2), ACCENT);
        }
    }

    pub fn draw_grid(&self, painter: &mut Painter, grid: Area) {
        for key in 0..self.keys() {
            let area = self.key_area(key, grid);
            let chosen = key == self.cursor;
            let face = Area::new(area.x, area.y, area.width - 1, area.height - 1);
            let color = if chosen { ACCENT } else { SELECTED };
            painter.round(face, color);
            let middle = area.x + area.width / 2;
            let ink = if chosen { PANEL } else { TEXT };
            match self.letters.get(key) {
                Some(' ') => {
                    painter.fill(Area::new(middle - 4, area.y + 7, 7, 2), ink);
                    painter.fill(Area::new(middle - 3, area.y + 7, 5, 1), color);
                }
                Some(letter) => painter.centred(&letter.to_string(), middle, area.y, ink),
                None => {
                    let icon = if key == self.letters.len() { Icon::Left } else { Icon::Tick };
                    painter.icon(icon, middle - 4, area.y + 2, ink);
                }
            }
        }
    }

    fn keys(&self) -> usize {
        self.letters.len() + 2
    }

    fn key_area(&self, key: usize, grid: Area) -> Area {
        let width = grid.width / self.columns as i32;
        let (column, row) = ((key % self.columns) as i32, (key / self.columns) as i32);
        Area::new(grid.x + column * width, grid.y + row * KEY_HEIGHT, width, KEY_HEIGHT)
    }

    fn press(&mut self, key: usize) -> Edit {
        match self.letters.get(key) {
            Some(&letter) => self.add(letter),
            None if key == self.letters.len() => {
                self.suggested = false;
                self.text.pop().map_or(Edit::Nothing, |_| Edit::Changed)
            }
            None => Edit::Finished,
        }
    }

    fn add(&mut self, letter: char) -> Edit {
        if std::mem::take(&mut self.suggested) {
            self.text.clear();
        }
        if self.text.chars().count() >= self.longest {
            return Edit::Nothing;
        }
        self.text.push(letter);
        Edit::Changed
    }
}
