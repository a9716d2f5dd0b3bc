//! The panel beside the canvas: the cells to choose from, and an animation of a range of them.

use std::ops::RangeInclusive;

use super::canvas::outline;
use super::glyphs as own;
use super::layout::{BUTTON, SIDE};
use super::pixels::Point;
use super::sheet::Sheet;
use super::view::draw_thumbnail;
use crate::ui::Area;
use crate::ui::theme::*;
use crate::workshop::glyphs;
use crate::workshop::ui::Ui;

const COLUMNS: i32 = 5;
const ROWS: i32 = 4;
/// From one thumbnail to the next.
const PITCH: i32 = 17;
const THUMBNAILS: Area = Area::new(SIDE.x + 1, SIDE.y + BUTTON + 2, COLUMNS * PITCH, ROWS * PITCH);
const ANIMATION: Area = Area::new(SIDE.x, SIDE.bottom() - 48, 36, 48);
/// Cells a second. Each is a whole number of the game's frames.
const RATES: [u32; 7] = [2, 4, 6, 10, 15, 20, 30];
/// The last cell of a range that the player has yet to give an end.
const NO_END: i32 = i32::MAX;

pub struct Preview {
    /// The ends of the range. It plays backwards if the last comes before the first.
    first: i32,
    last: i32,
    is_playing: bool,
    /// An index into [`RATES`].
    rate: usize,
    /// Frames since it began to play.
    age: u32,
}

impl Default for Preview {
    fn default() -> Self {
        Self { first: 1, last: NO_END, is_playing: false, rate: 2, age: 0 }
    }
}

impl Preview {
    fn play(&mut self, first: i32, last: i32) {
        *self = Self { first, last, is_playing: true, age: 0, ..*self };
    }

    /// The first and last cell, in a sheet of so many.
    fn ends(&self, count: i32) -> (i32, i32) {
        (self.first.min(count), self.last.min(count))
    }

    fn range(&self, count: i32) -> RangeInclusive<i32> {
        let (first, last) = self.ends(count);
        first.min(last)..=first.max(last)
    }

    fn cell_now(&self, count: i32) -> i32 {
        let (first, last) = self.ends(count);
        let step = self.age / (60 / RATES[self.rate]) % (first.abs_diff(last) + 1);
        first + step as i32 * (last - first).signum()
    }
}

/// It says whether the player asked for more cells.
pub fn show(ui: &mut Ui, sheet: &mut Sheet) -> bool {
    stepper(ui, sheet);
    let free_place = thumbnails(ui, sheet).filter(|_| sheet.document.obstacle.is_none());
    animation(ui, sheet);
    free_place.is_some_and(|place| ui.icon_button(place, glyphs::PLUS, ui.say("Add cells"), false))
}

fn stepper(ui: &mut Ui, sheet: &mut Sheet) {
    let count = sheet.cells.count();
    let previous = Area::new(SIDE.x, SIDE.y, BUTTON, BUTTON);
    if ui.icon_button(previous, own::LEFT, ui.say("Previous cell"), false) {
        sheet.choose(if sheet.chosen == 1 { count } else { sheet.chosen - 1 });
    }
    let next = Area { x: SIDE.right() - BUTTON, ..previous };
    if ui.icon_button(next, own::RIGHT, ui.say("Next cell"), false) {
        sheet.choose(sheet.chosen % count + 1);
    }
    let notches = ui.wheel(SIDE);
    if notches != 0 {
        sheet.choose(sheet.chosen - notches);
    }
    let chosen = sheet.chosen;
    let text = if count < 1000 { format!("{chosen} / {count}") } else { chosen.to_string() };
    ui.painter.centred(&text, SIDE.x + SIDE.width / 2, SIDE.y + 1, ACCENT);
}

/// The page of cells that has the chosen one. A tap chooses a cell, and a drag chooses a range to play.
/// It gives the place after the last cell, if the page has one.
fn thumbnails(ui: &mut Ui, sheet: &mut Sheet) -> Option<Area> {
    let count = sheet.cells.count();
    let first = (sheet.chosen - 1) / (COLUMNS * ROWS) * (COLUMNS * ROWS) + 1;
    let number_at = |(x, y): Point| {
        let column = ((x - THUMBNAILS.x) / PITCH).clamp(0, COLUMNS - 1);
        let row = ((y - THUMBNAILS.y) / PITCH).clamp(0, ROWS - 1);
        first + row * COLUMNS + column
    };
    let place_of = |number: i32| {
        let x = THUMBNAILS.x + (number - first) % COLUMNS * PITCH;
        let y = THUMBNAILS.y + (number - first) / COLUMNS * PITCH;
        Area::new(x, y, PITCH - 1, PITCH - 1)
    };

    let from = number_at(ui.pointer.start);
    if ui.drags(THUMBNAILS) && from <= count {
        let to = number_at(ui.pointer.at).min(count);
        if to != from {
            sheet.preview.play(from, to);
        } else if ui.pointer.released {
            sheet.choose(to);
        }
    }
    for number in (first..=count).take((COLUMNS * ROWS) as usize) {
        let place = place_of(number);
        draw_thumbnail(ui, place, &sheet.document, sheet.cells.area(number));
        if sheet.preview.is_playing && sheet.preview.range(count).contains(&number) {
            outline(ui, place.inset(-1), GOOD);
        }
        ui.tip(place, &ui.fill("Cell {}. Drag across cells to play them", &[&number]));
    }
    outline(ui, place_of(sheet.chosen).inset(-1), ACCENT);
    (count + 1 < first + COLUMNS * ROWS).then(|| place_of(count + 1))
}

fn animation(ui: &mut Ui, sheet: &mut Sheet) {
    let count = sheet.cells.count();
    let preview = &mut sheet.preview;
    let (first, last) = preview.ends(count);
    let left = ANIMATION.right() + 2;
    let row =
        |index: i32| Area::new(left, ANIMATION.y + 2 + 16 * index, SIDE.right() - left, BUTTON);

    let toggle = Area { width: BUTTON, ..row(0) };
    if ui.icon_button(toggle, glyphs::PLAY, ui.say("Play the animation"), preview.is_playing) {
        preview.is_playing = !preview.is_playing;
        preview.age = 0;
        if preview.last == NO_END {
            // Until it is given an end, it leaves out the empty cells at the end of the sheet.
            let is_drawn = |&number: &i32| !sheet.document.is_blank(sheet.cells.area(number));
            preview.last = (first..=count).rfind(is_drawn).unwrap_or(count);
        }
    }
    let rate = Area { x: toggle.right() + 1, width: row(0).width - BUTTON - 1, ..toggle };
    ui.tip(rate, ui.say("Cells a second"));
    if ui.button(rate, &format!("{}/s", RATES[preview.rate]), false) {
        preview.rate = (preview.rate + 1) % RATES.len();
    }
    ui.tip(row(1), ui.say("Start the animation at this cell"));
    if ui.button(row(1), &ui.fill("From {}", &[&first]), false) {
        preview.play(sheet.chosen, preview.last.max(sheet.chosen));
    }
    ui.tip(row(2), ui.say("End the animation at this cell"));
    if ui.button(row(2), &ui.fill("To {}", &[&last]), false) {
        preview.play(first, sheet.chosen);
    }

    let shown = if preview.is_playing { preview.cell_now(count) } else { sheet.chosen };
    preview.age = preview.age.wrapping_add(1);
    draw_thumbnail(ui, ANIMATION, &sheet.document, sheet.cells.area(shown));
    ui.tip(ANIMATION, ui.say("Preview"));
}
