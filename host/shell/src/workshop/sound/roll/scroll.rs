//! Scrolling the piano roll: by its bars, its ruler and keys, the wheel, a dragged note, and play.

use std::ops::Range;

use super::super::library::Sound;
use super::super::score::{BEAT, Ticks};
use super::view::{GRID, View};
use super::{KEYBOARD, RULER, Roll, end_of};
use crate::ui::Area;
use crate::ui::theme::*;
use crate::workshop::ui::Ui;

const TIME_BAR: Area = Area { y: GRID.bottom() + 1, height: 8, ..GRID };
const PITCH_BAR: Area = Area { x: GRID.right() + 1, width: 8, ..GRID };

impl Roll {
    pub(super) fn scroll(&mut self, ui: &mut Ui, sound: &Sound, playing_at: Option<Ticks>) {
        let view = &mut self.view;
        if ui.pointer.pressed {
            self.view_before_drag = *view;
        }
        let (x, y) = ui.pointer.at;
        let (start_x, start_y) = ui.pointer.start;
        let span = view.ticks_in(GRID.width);
        let bar = sound.scores[0].bar;
        let total = end_of(sound) + view.ticks_in(7);
        let left_before = view.left;

        view.scroll_rows(2 * (ui.wheel(GRID) + ui.wheel(KEYBOARD) + ui.wheel(PITCH_BAR)));
        view.left -= Ticks::from(ui.wheel(RULER) + ui.wheel(TIME_BAR)) * BEAT;
        if ui.drags(RULER) {
            view.left = self.view_before_drag.left - view.ticks_in(x - start_x);
        } else if ui.drags(KEYBOARD) && !view.has_drums {
            view.middle_key = self.view_before_drag.middle_key;
            view.scroll_rows((y - start_y) / view.row_height());
        } else if ui.drags(TIME_BAR) {
            let middle = total * Ticks::from(x - TIME_BAR.x) / Ticks::from(TIME_BAR.width);
            view.left = (middle - span / 2) / BEAT * BEAT;
        } else if ui.drags(PITCH_BAR) && !view.has_drums {
            view.middle_key = view.row_count() * (PITCH_BAR.bottom() - y) / PITCH_BAR.height;
        } else if self.drag.is_some() && ui.painter.time.is_multiple_of(4) {
            // A note that is dragged over an edge takes the view with it.
            let sideways = i32::from(x >= GRID.right()) - i32::from(x < GRID.x);
            view.left += view.ticks_in(6 * sideways);
            view.scroll_rows(i32::from(y < GRID.y) - i32::from(y >= GRID.bottom()));
        }

        self.is_following &= view.left == left_before && !ui.drags(GRID);
        if let Some(ticks) = playing_at.filter(|_| self.is_following) {
            let page = if span > bar { bar } else { BEAT };
            if !(view.left..view.left + span / page * page).contains(&ticks) {
                view.left = ticks / page * page;
            }
        }
        // A sound that is about to grow is not measured until it has.
        if !ui.pointer.released || ui.drags(RULER) || ui.drags(TIME_BAR) {
            view.left = view.left.min(total - span).max(0);
        }
        draw_bars(ui, view, total);
    }
}

fn draw_bars(ui: &mut Ui, view: &View, total: Ticks) {
    if total > view.ticks_in(GRID.width) {
        let Range { start, end } = thumb(view.times(), total, TIME_BAR.width);
        draw_bar(ui, TIME_BAR, Area { x: TIME_BAR.x + start, width: end - start, ..TIME_BAR });
        ui.tip(TIME_BAR, ui.say("Earlier or later"));
    }
    if !view.has_drums {
        let rows = view.rows().start.into()..view.rows().end.into();
        let Range { start, end } = thumb(rows, view.row_count().into(), PITCH_BAR.height);
        let y = PITCH_BAR.bottom() - end;
        draw_bar(ui, PITCH_BAR, Area { y, height: end - start, ..PITCH_BAR });
        ui.tip(PITCH_BAR, ui.say("Higher or lower"));
    }
}

/// The pixels of a scroll bar that stand for the part that is shown.
fn thumb(shown: Range<i64>, total: i64, pixels: i32) -> Range<i32> {
    let length = shown.end - shown.start;
    let size = ((i64::from(pixels) * length / total) as i32).clamp(8, pixels);
    let room = pixels - size;
    let start = ((i64::from(room) * shown.start / (total - length)) as i32).min(room);
    start..start + size
}

fn draw_bar(ui: &mut Ui, area: Area, thumb: Area) {
    ui.painter.fill(area, INK);
    ui.painter.round(thumb.inset(1), if ui.drags(area) { ACCENT } else { EDGE });
}
