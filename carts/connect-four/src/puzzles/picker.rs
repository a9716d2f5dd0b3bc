//! The page of graded puzzles, and the saved progress that it shows.

use cartwheel_sdk::kit::{BoardArea, Cursor, CursorEvent, ui};
use cartwheel_sdk::prelude::*;

use super::attempt::Attempt;
use super::{GRADED, GRADES, PER_GRADE, Puzzle};
use crate::menus::{self, Bar};

/// A row for each grade.
pub const GRID: BoardArea = BoardArea {
    x: 54,
    y: 23,
    cell: (19, 17),
    columns: PER_GRADE as i32,
    rows: GRADES.len() as i32,
};

/// How well a puzzle has been done.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Mark {
    Unsolved,
    Solved,
    /// With no wrong move and no hint.
    Starred,
}

#[derive(Serialize, Deserialize)]
pub struct Picker {
    cursor: Cursor,
    /// One for each puzzle.
    pub marks: Vec<Mark>,
}

impl Picker {
    /// Opens at a puzzle, or else at the first that is unsolved.
    pub fn open(console: &Console, number: Option<usize>) -> Self {
        let marks = saved_marks(console);
        let unsolved = marks.iter().position(|mark| *mark == Mark::Unsolved);
        let number = number.or(unsolved).unwrap_or(0);
        Self { cursor: Cursor::at((number % PER_GRADE) as i32, (number / PER_GRADE) as i32), marks }
    }

    /// The puzzle under the cursor, from 0.
    pub fn chosen(&self) -> usize {
        self.cursor.row as usize * PER_GRADE + self.cursor.column as usize
    }

    pub fn bar() -> Bar {
        Bar::new(vec![
            (Button::A, menus::SOLVE),
            (Button::X, menus::DAILY),
            (Button::B, menus::BACK),
        ])
    }

    /// One frame. It returns the action that the player asked for, if any.
    pub fn update(&mut self, console: &Console) -> Option<&'static str> {
        if ui::went_back(console) {
            return Some(menus::BACK);
        }
        match self.cursor.update(console, &GRID) {
            Some(CursorEvent::Picked) => return Some(menus::SOLVE),
            Some(CursorEvent::Moved) => console.audio.play("move"),
            None => {}
        }
        Self::bar().update(console)
    }
}

/// Saves a solved puzzle, and returns how many have now been solved.
pub fn save_solved(console: &Console, attempt: &Attempt) -> usize {
    console.save.record(&key(&attempt.puzzle), if attempt.slips() == 0 { 2 } else { 1 });
    let solved = saved_marks(console).iter().filter(|mark| **mark != Mark::Unsolved).count();
    console.save.record("solved", solved);
    solved
}

fn saved_marks(console: &Console) -> Vec<Mark> {
    let mark = |puzzle| match console.save.read::<u32>(&key(puzzle)) {
        None => Mark::Unsolved,
        Some(2) => Mark::Starred,
        Some(_) => Mark::Solved,
    };
    GRADED.iter().map(mark).collect()
}

/// A puzzle is saved under its moves, so that progress outlasts a change to the list.
fn key(puzzle: &Puzzle) -> String {
    format!("puzzle {}", puzzle.digits)
}
