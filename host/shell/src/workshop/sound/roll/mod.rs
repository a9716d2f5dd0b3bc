//! The piano roll: its tools, and getting about in it.

mod drag;
mod draw;
mod scroll;
mod view;

use cartwheel_formats::sounds::writer::Kind;
use cartwheel_sdk::gfx::{Color, color};

use super::library::Sound;
use super::menus::{Action, Menu};
use super::sample;
use super::score::{BEAT, Score, Ticks, WHOLE};
use super::selection::Selection;
use super::sliders::TEMPO;
use crate::ui::theme::*;
use crate::ui::{Area, Preview};
use crate::workshop::glyphs::{ERASER, MINUS, PENCIL, PLUS, ZOOM_IN, ZOOM_OUT};
use crate::workshop::ui::Ui;
use drag::Drag;
use view::{GRID, View};

const RULER: Area = Area { y: GRID.y - 11, height: 11, ..GRID };
const KEYBOARD: Area = Area { x: 1, width: GRID.x - 2, ..GRID };

/// The lengths that new notes may have, as parts of a whole note.
pub const NOTE_LENGTHS: [(Ticks, &str); 8] = [
    (2, "Half notes"),
    (4, "Quarter notes"),
    (8, "Eighth notes"),
    (16, "Sixteenth notes"),
    (32, "Thirty-second notes"),
    (6, "Quarter-note triplets"),
    (12, "Eighth-note triplets"),
    (24, "Sixteenth-note triplets"),
];

pub fn track_color(track: usize) -> Color {
    use color::*;
    [GREEN, CYAN, ORANGE, PURPLE, RED][track % 5]
}

#[derive(Default)]
pub struct Roll {
    view: View,
    /// The length of a new note, which is also the step of the grid.
    pub note_length: Ticks,
    is_erasing: bool,
    drag: Option<Drag>,
    /// The view when the button went down.
    view_before_drag: View,
    /// Where play starts.
    start: Ticks,
    /// Whether the view keeps up with play. It stops doing so once the player works in it.
    is_following: bool,
}

impl Roll {
    pub fn new(kind: Kind) -> Self {
        let (zoom, division) = if kind == Kind::Tune { (1, 8) } else { (2, 16) };
        let view = View { zoom, ..View::default() };
        Self { view, note_length: WHOLE / division, ..Self::default() }
    }

    /// Scrolls up or down to a track's notes.
    pub fn look_at(&mut self, score: &Score) {
        let in_sight = score.notes_in(self.view.times());
        let notes = if in_sight.is_empty() { &score.notes } else { in_sight };
        let keys = || notes.iter().map(|note| note.key);
        self.view.middle_key = match keys().min().zip(keys().max()) {
            Some((lowest, highest)) => (lowest + highest) / 2,
            None => score.new_note(0, BEAT).key + 4,
        };
    }

    pub fn let_go(&mut self) {
        self.drag = None;
    }

    pub fn play(&mut self, sound: &Sound, preview: &mut Preview) {
        preview.play_tune(&sound.tune, sound.samples_at(self.start));
        self.is_following = true;
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        selection: &mut Selection,
        preview: &mut Preview,
    ) -> Option<Action> {
        let sound = selection.sound.clone();
        // The rows must not change under a drag, even if it removes the last note of a kind.
        self.view.has_drums = selection.score_before_drag().is_drums && sound.kind == Kind::Tune;
        if self.start >= sound.length() {
            self.start = 0;
        }
        let playing_at = preview.position().map(|samples| sound.ticks_at(samples));
        let action = self.tools(ui, selection);
        self.scroll(ui, &sound, playing_at);
        self.edit(ui, selection);
        let lit = self.keyboard_and_ruler(ui, selection, preview);

        let view = &self.view;
        let dragged = self.drag.as_ref().map(|_| view.row_of(&selection.note()));
        let hovered = ui.hovers(GRID).then(|| view.row_at(ui.pointer.at.1));
        draw::keyboard(ui, view, lit.or(dragged).or(hovered));
        ui.painter.canvas.clip(GRID.x, RULER.y, GRID.width, RULER.height + GRID.height);
        draw::paper(ui.painter, view, &sound, self.note_length);
        draw::cursor(ui.painter, view, self.start, playing_at);
        ui.painter.canvas.clip(GRID.x, GRID.y, GRID.width, GRID.height);
        draw::notes(ui.painter, view, selection);
        ui.painter.canvas.reset_clip();
        if selection.score().notes.is_empty() && !ui.pointer.is_down {
            let hint = ui.say("Click or tap to draw a note");
            ui.painter.centred(hint, GRID.x + GRID.width / 2, GRID.y + 6, SOFT);
        }
        action
    }

    fn tools(&mut self, ui: &mut Ui, selection: &mut Selection) -> Option<Action> {
        let place = |x, width| Area::new(x, 198, width, 13);
        if ui.icon_button(place(1, 14), PENCIL, ui.say("Draw and move notes"), !self.is_erasing) {
            self.is_erasing = false;
        }
        if ui.icon_button(place(15, 14), ERASER, ui.say("Erase notes"), self.is_erasing) {
            self.is_erasing = true;
        }
        let lengths = place(31, 38);
        ui.tip(lengths, ui.say("The length of new notes"));
        let asks_length = ui.menu_button(lengths, &format!("1/{}", WHOLE / self.note_length));
        if ui.icon_button(place(70, 13), ZOOM_OUT, ui.say("Zoom out"), false) {
            self.view.zoom = self.view.zoom.saturating_sub(1);
        }
        if ui.icon_button(place(83, 13), ZOOM_IN, ui.say("Zoom in"), false) {
            self.view.zoom = (self.view.zoom + 1).min(View::CLOSEST);
        }

        TEMPO.show(ui, place(111, 62), selection);
        for (x, glyph, tip, by) in [(99, MINUS, "Slower", -1), (173, PLUS, "Faster", 1)] {
            if ui.icon_button(place(x, 12), glyph, ui.say(tip), false) {
                TEMPO.nudge(selection, by);
            }
        }

        let bars = selection.sound.bars();
        let label = if bars == 1 { ui.say("1 bar").into() } else { ui.fill("{} bars", &[&bars]) };
        ui.painter.centred(&label, 222, 199, TEXT);
        let remove = ui.say("Remove the last bar");
        if bars == 1 {
            ui.idle_icon(place(189, 12), MINUS, remove);
        } else if ui.icon_button(place(189, 12), MINUS, remove, false) {
            selection.set_bars(bars - 1);
        }
        if ui.icon_button(place(243, 12), PLUS, ui.say("Add a bar"), false) {
            selection.set_bars(bars + 1);
            // The view is brought back within the tune in the next frame, when that has the bar.
            self.view.left = selection.sound.length();
            self.is_following = false;
        }
        asks_length.then_some(Action::OpenMenu(Menu::NoteLengths))
    }

    fn edit(&mut self, ui: &mut Ui, selection: &mut Selection) {
        let pointer = ui.pointer;
        let is_repeat = selection.sound.tune.looping
            && (selection.score().length..selection.sound.length())
                .contains(&self.view.ticks_at(pointer.at.0));
        if ui.hovers(GRID) && is_repeat {
            ui.tip(GRID, ui.say("This track loops, so each pass changes"));
        } else if selection.note_start.is_some() && !self.view.has_drums && !self.is_erasing {
            ui.tip(GRID, ui.say("Drag a note or its end. Click again to erase"));
        }
        if !ui.drags(GRID) {
            self.drag = None;
        } else if self.is_erasing || pointer.is_other_button {
            drag::erase(&self.view, selection, pointer);
        } else {
            if pointer.pressed {
                self.drag = Drag::begin(&self.view, selection, pointer.at, self.note_length);
            }
            if let Some(drag) = &mut self.drag {
                drag.follow(&self.view, selection, pointer, self.note_length);
            }
        }
    }

    /// Takes a press on a key or a click on the ruler. It gives the row of the key that is down.
    fn keyboard_and_ruler(
        &mut self,
        ui: &mut Ui,
        selection: &Selection,
        preview: &mut Preview,
    ) -> Option<i32> {
        let pointer = ui.pointer;
        ui.tip(RULER, ui.say("Click where play should start, or drag"));
        let is_click = ui.clicked(RULER) && (pointer.at.0 - pointer.start.0).abs() < drag::SLACK;
        if is_click && selection.sound.kind == Kind::Tune {
            self.start =
                self.view.ticks_at(pointer.at.0).min(selection.sound.length() - 1) / BEAT * BEAT;
            if preview.position().is_some() {
                self.play(&selection.sound, preview);
            }
        }
        if !ui.drags(KEYBOARD) {
            return None;
        }
        let row = self.view_before_drag.row_at(pointer.start.1);
        if pointer.pressed {
            preview.play_effect(sample(&self.view.in_row(
                selection.note(),
                row,
                selection.score(),
            )));
        }
        Some(row)
    }
}

/// Where the roll ends. A sound that does not loop can be drawn on to the end of its last bar.
fn end_of(sound: &Sound) -> Ticks {
    if sound.tune.looping { sound.length() } else { sound.bars() * sound.scores[0].bar }
}
