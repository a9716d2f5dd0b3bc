//! The picture of the piano roll.

use cartwheel_sdk::gfx::Color;

use super::super::library::Sound;
use super::super::score::{BEAT, Note, Score, Ticks};
use super::super::selection::Selection;
use super::view::{DRUMS, GRID, View};
use super::{KEYBOARD, RULER, end_of, track_color};
use crate::ui::theme::*;
use crate::ui::{Area, LINE, Painter};
use crate::workshop::ui::Ui;

/// The lines of the grid are left out when they would be closer than this.
const LEAST_CELL_WIDTH: i32 = 4;

fn is_black(key: i32) -> bool {
    matches!(key.rem_euclid(12), 1 | 3 | 6 | 8 | 10)
}

/// The piano's keys, or the names of the drums. One row may be lit.
pub fn keyboard(ui: &mut Ui, view: &View, lit: Option<i32>) {
    for row in view.rows() {
        let area = Area { x: KEYBOARD.x, width: KEYBOARD.width, ..view.row_area(row) };
        let is_lit = lit == Some(row);
        if view.has_drums {
            let name = ui.say(DRUMS[row as usize].name);
            let y = area.y + (area.height - LINE) / 2;
            ui.painter.centred(
                name,
                area.x + area.width / 2,
                y,
                if is_lit { ACCENT } else { TEXT },
            );
            continue;
        }
        ui.painter.fill(area, if is_lit && !is_black(row) { ACCENT } else { TEXT });
        if is_black(row) {
            ui.painter.fill(Area { y: area.y + area.height / 2, height: 1, ..area }, DIM);
            ui.painter.fill(Area { width: 18, ..area }, if is_lit { ACCENT } else { INK });
        } else if !is_black(row + 1) {
            ui.painter.fill(Area { height: 1, ..area }, DIM);
        }
    }
    for row in view.rows().filter(|row| row % 12 == 0 && !view.has_drums) {
        let area = view.row_area(row);
        let y = (area.y + (area.height - 5) / 2).min(area.bottom() - 5).max(GRID.y);
        ui.painter.small(&format!("C{}", row / 12), KEYBOARD.right() - 9, y, INK);
    }
}

/// The rows, the lines of the beats, and the bars' numbers above them.
pub fn paper(painter: &mut Painter, view: &View, sound: &Sound, grid: Ticks) {
    painter.fill(RULER, INK);
    painter.fill(GRID, INK);
    let times = view.times();
    let end = end_of(sound).min(times.end);
    let width = view.x_of(end) - GRID.x;
    for row in view.rows() {
        let area = Area { width, ..view.row_area(row) };
        let is_dark = if view.has_drums { row % 2 == 1 } else { is_black(row) };
        if !is_dark {
            painter.fill(area, PANEL);
        }
        if row % 12 == 0 && !view.has_drums {
            painter.fill(Area { y: area.bottom() - 1, height: 1, ..area }, SLATE);
        }
    }

    let bar = sound.scores[0].bar;
    let lines = |every: Ticks| (times.start / every..=end / every).map(move |index| index * every);
    let column = |ticks| Area { x: view.x_of(ticks), width: 1, ..GRID };
    if grid >= view.ticks_in(LEAST_CELL_WIDTH) {
        for ticks in lines(grid) {
            for y in (GRID.y..GRID.bottom()).step_by(2) {
                painter.canvas.pixel(view.x_of(ticks), y, SLATE);
            }
        }
    }
    for ticks in lines(BEAT) {
        painter.fill(column(ticks), SLATE);
        painter.fill(Area { y: RULER.bottom() - 2, height: 2, ..column(ticks) }, SELECTED);
    }
    for ticks in lines(bar) {
        painter
            .fill(Area { y: RULER.y, height: GRID.bottom() - RULER.y, ..column(ticks) }, SELECTED);
        if ticks < end {
            let x = view.x_of(ticks).max(GRID.x) + 5;
            // The number of a bar that is nearly out of sight would run into the next.
            if view.x_of(ticks + bar) > x + 12 {
                painter.small(&(ticks / bar + 1).to_string(), x, RULER.y + 3, SOFT);
            }
        }
    }
}

/// The notes of the chosen track, over those of the others.
pub fn notes(painter: &mut Painter, view: &View, selection: &Selection) {
    let sound = &selection.sound;
    for (track, score) in sound.scores.iter().enumerate().filter(|it| it.0 != selection.track) {
        let color = track_color(track) - 1;
        for (note, origin) in in_sight(view, sound, score) {
            if score.is_drums && !view.has_drums {
                // Drums have no pitch, so only their rhythm is shown.
                painter.fill(
                    Area::new(view.x_of(origin + note.start) + 1, GRID.bottom() - 2, 2, 2),
                    color,
                );
            } else if score.is_drums || !view.has_drums {
                other_note(painter, view, note, origin, color);
            }
        }
    }

    let color = track_color(selection.track);
    for (note, origin) in in_sight(view, sound, selection.score()) {
        let is_chosen = selection.note_start == Some(note.start) && !view.has_drums;
        own_note(painter, view, note, origin, if is_chosen { TEXT } else { color });
    }
}

/// A note that is too high or low to be seen is dotted, in the nearest octave that is in sight. That is
/// enough to fit a melody to a bass.
fn other_note(painter: &mut Painter, view: &View, note: &Note, origin: Ticks, color: Color) {
    let row = view.row_of(note);
    let nearest = view.rows().filter(|it| (it - row) % 12 == 0).min_by_key(|it| (it - row).abs());
    let Some(shown) = nearest else { return };
    let area = view.note_area(note, origin);
    let y = view.row_area(shown).y + (area.height - 1) / 2;
    painter.canvas.dither(if shown == row { 1.0 } else { 0.5 });
    painter.fill(Area::new(area.x + 1, y, area.width - 1, 2), color);
    painter.canvas.dither(1.0);
}

fn own_note(painter: &mut Painter, view: &View, note: &Note, origin: Ticks, color: Color) {
    let area = view.note_area(note, origin);
    // A slurred note touches the one before.
    let gap = i32::from(!note.is_slurred);
    let mut area = Area { x: area.x + gap, width: area.width - gap, ..area };
    if view.has_drums {
        area = Area { y: area.y + 5, height: area.height - 10, ..area };
    }
    let row = view.row_of(note);
    if !view.rows().contains(&row) {
        // A line at the edge tells that there is a note to scroll to.
        let y = if row < view.rows().start { GRID.bottom() - 1 } else { GRID.y };
        painter.fill(Area { y, height: 1, ..area }, color);
    } else if origin > 0 {
        painter.canvas.rect(area.x, area.y, area.width, area.height, color);
    } else {
        painter.fill(area, color);
        if area.width > 6 && area.height > 4 && !view.has_drums {
            painter.fill(Area::new(area.right() - 3, area.y + 1, 1, area.height - 2), SLATE);
        }
    }
}

/// A track's notes in the time that is shown, each with the start of the loop that it is heard in.
fn in_sight<'a>(view: &View, sound: &Sound, score: &'a Score) -> Vec<(&'a Note, Ticks)> {
    let times = view.times();
    let end = times.end.min(if sound.tune.looping { sound.length() } else { score.length });
    let mut notes = Vec::new();
    for pass in times.start / score.length..=(end - 1) / score.length {
        let origin = pass * score.length;
        let heard = score.notes_in(times.start - origin..end - origin);
        notes.extend(heard.iter().map(|note| (note, origin)));
    }
    notes
}

/// The flag where play starts, and the line where it has got to.
pub fn cursor(painter: &mut Painter, view: &View, start: Ticks, playing_at: Option<Ticks>) {
    for column in 0..4 {
        painter.fill(
            Area::new(view.x_of(start) + column, RULER.y + 2 + column, 1, 7 - 2 * column),
            GOOD,
        );
    }
    if let Some(ticks) = playing_at {
        painter.fill(Area::new(view.x_of(ticks), RULER.y, 1, GRID.bottom() - RULER.y), TEXT);
    }
}
