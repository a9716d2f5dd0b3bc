//! The wave and the sliders of the chosen track.

use cartwheel_formats::sounds::writer::Kind;

use super::glyphs::WAVES;
use super::score::Parameter::{self, *};
use super::selection::Selection;
use crate::ui::Area;
use crate::workshop::ui::Ui;

/// The place of the waves. The sliders fill the other places of two columns.
const FIRST_PLACE: Area = Area::new(2, 91, 125, 13);
const ROW_HEIGHT: i32 = 15;

pub const WAVE_NAMES: [&str; 6] = ["Thin pulse", "Pulse", "Square", "Triangle", "Saw", "Noise"];

pub struct Slider {
    parameter: Parameter,
    label: &'static str,
    tip: &'static str,
    unit: &'static str,
    least: f64,
    most: f64,
}

const fn slider(
    parameter: Parameter,
    [label, unit, tip]: [&'static str; 3],
    [least, most]: [i32; 2],
) -> Slider {
    Slider { parameter, label, tip, unit, least: least as f64, most: most as f64 }
}

pub const VOLUME: Slider = slider(Volume, ["Volume", "", "How loud the track is"], [1, 15]);
pub const TEMPO: Slider = slider(Tempo, ["Tempo", "", "Beats a minute, for all tracks"], [40, 280]);
const SPEED: Slider = slider(Tempo, ["Speed", "", "A faster sound is shorter"], [20, 600]);

/// From left to right, and then down. The tempo has the place before them.
const SLIDERS: [Slider; 14] = [
    slider(Transpose, ["Pitch", "", "Higher or lower, in semitones"], [-36, 36]),
    slider(Slide, ["Slide", "", "How far each note glides up or down"], [-48, 48]),
    slider(Attack, ["Attack", " ms", "How long a note takes to swell"], [0, 1000]),
    slider(VibratoDepth, ["Vibrato", "", "How far the pitch wobbles, in cents"], [0, 1200]),
    slider(Decay, ["Decay", " ms", "How long it takes to fall to the sustain"], [0, 2000]),
    slider(VibratoRate, ["Vibrato rate", " Hz", "How fast the pitch wobbles"], [1, 60]),
    slider(Sustain, ["Sustain", "%", "How loud a note is after its decay"], [0, 100]),
    slider(VibratoDelay, ["Vibrato delay", " ms", "How long until the wobble starts"], [0, 900]),
    slider(Release, ["Release", " ms", "How long a note rings after its end"], [0, 2000]),
    slider(EchoLevel, ["Echo", "%", "How loud the echo is"], [0, 70]),
    slider(Gate, ["Gate", "/8", "How much of each note is held"], [1, 8]),
    slider(EchoDelay, ["Echo delay", " ms", "The time between echoes"], [0, 1000]),
    VOLUME,
    slider(Pan, ["Stereo", "", "From the left speaker to the right"], [-100, 100]),
];

pub fn show(ui: &mut Ui, selection: &mut Selection) {
    for (wave, (glyph, name)) in (0..).zip(WAVES.into_iter().zip(WAVE_NAMES)) {
        let area = Area { x: FIRST_PLACE.x + wave * 21, width: 20, ..FIRST_PLACE };
        if ui.icon_button(area, glyph, ui.say(name), selection.value(Wave) == f64::from(wave)) {
            selection.set_value(Wave, wave.into());
        }
    }
    let tempo = if selection.sound.kind == Kind::Tune { &TEMPO } else { &SPEED };
    for (place, slider) in (1..).zip([tempo].into_iter().chain(&SLIDERS)) {
        let x = FIRST_PLACE.x + place % 2 * (FIRST_PLACE.width + 2);
        let y = FIRST_PLACE.y + place / 2 * ROW_HEIGHT;
        slider.show(ui, Area { x, y, ..FIRST_PLACE }, selection);
    }
}

impl Slider {
    pub fn show(&self, ui: &mut Ui, area: Area, selection: &mut Selection) {
        let value = selection.value(self.parameter);
        let sign = if self.least < 0.0 && value > 0.0 { "+" } else { "" };
        let shown = format!("{sign}{value}{}", self.unit);
        // Short times need finer steps than long ones, so a wide range gives its low end more room.
        let span = self.most - self.least;
        let power = if span > 500.0 { 2.0 } else { 1.0 };
        let mut share = ((value - self.least) / span).clamp(0.0, 1.0).powf(1.0 / power);
        ui.slider(area, (ui.say(self.label), &shown), &mut share, 0.0..=1.0);
        ui.tip(area, ui.say(self.tip));

        let notches = ui.wheel(area);
        if notches != 0 {
            self.nudge(selection, notches);
        } else if ui.drags(area) {
            let dragged = self.least + share.powf(power) * span;
            // The middle of a range that has two sides is easy to get back to.
            let is_middle = self.least < 0.0 && (share - 0.5).abs() < 0.01;
            let dragged = if is_middle { 0.0 } else { dragged.round() };
            if dragged != value && (ui.pointer.pressed || ui.pointer.at != ui.pointer.before) {
                selection.set_value(self.parameter, dragged);
            }
        }
    }

    /// Moves the value by a few units. One that was written beyond the slider's range does not jump.
    pub fn nudge(&self, selection: &mut Selection, by: i32) {
        let value = selection.value(self.parameter);
        let nudged =
            (value + f64::from(by)).round().clamp(self.least.min(value), self.most.max(value));
        selection.set_value(self.parameter, nudged);
    }
}
