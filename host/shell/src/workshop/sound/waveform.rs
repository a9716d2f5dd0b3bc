//! A picture of a sound: its level, and over that its pitch.

use cartwheel_core::audio::{Audio, FRAME_SAMPLES, Part, SAMPLE_RATE, SoundBank};
use cartwheel_sdk::PlayOptions;

use super::score::{Note, Parameter, Score};
use crate::ui::theme::*;
use crate::ui::{Area, LINE};
use crate::workshop::ui::Ui;

pub const AREA: Area = Area::new(2, 51, 252, 37);
/// The seconds that the picture's width may stand for. There are few, so that a change of length shows.
const SCALES: [f64; 5] = [0.25, 0.5, 1.0, 2.0, 4.0];
/// The picture is made a little at a time, so that a long sound with echoes holds up no frame.
const FRAMES_AT_ONCE: usize = 20;
/// The level that reaches the edge of the picture, unless the sound is louder.
const FULL_LEVEL: f32 = 0.32;
/// The semitones from the bottom of the picture to its top.
const PITCH_RANGE: f64 = 48.0;

#[derive(Default)]
pub struct Waveform {
    parts: Vec<Part>,
    audio: Audio,
    /// The highest level in each column.
    peaks: Vec<f32>,
    samples_done: usize,
}

impl Waveform {
    /// Draws these parts, with a line where they are being played.
    pub fn show(&mut self, ui: &mut Ui, parts: &[Part], playing_at: Option<f64>) {
        if self.parts != parts {
            self.start(parts);
        }
        self.measure();

        ui.painter.fill(AREA, INK);
        let middle = AREA.y + AREA.height / 2;
        let full = self.peaks.iter().copied().fold(FULL_LEVEL, f32::max);
        for (x, peak) in (AREA.x..).zip(&self.peaks) {
            let half = (peak / full * (AREA.height / 2) as f32).ceil() as i32;
            let ink = if half == 0 { SLATE } else { EDGE };
            ui.painter.fill(Area::new(x, middle - half, 1, 2 * half + 1), ink);
        }
        if let Some(seconds) = playing_at.filter(|seconds| *seconds < self.scale()) {
            ui.painter.fill(Area { x: self.x_at(seconds), width: 1, ..AREA }, TEXT);
        }
        let length = ui.fill("{} s", &[&format!("{:.2}", self.seconds())]);
        ui.painter.right(&length, AREA.right() - 2, AREA.bottom() - LINE, TEXT);
    }

    /// Draws a line for the pitch of each note.
    pub fn show_pitch(&self, ui: &mut Ui, score: &Score) {
        let notes = score.notes_in(0..score.ticks_at(self.scale()));
        // The middle leaves out the transposition, so that the line moves with the slider of pitch.
        let written = |note: &Note| {
            f64::from(note.key) + note.settings[Parameter::Slide] / 2.0
                - note.settings[Parameter::Transpose]
        };
        let middle = notes.iter().map(written).sum::<f64>() / notes.len() as f64;
        let y_of = |key: f64| {
            let share = (0.5 - (key - middle) / PITCH_RANGE).clamp(0.0, 1.0);
            AREA.y + (share * f64::from(AREA.height - 1)) as i32
        };
        for note in notes {
            let key = f64::from(note.key);
            let left = self.x_at(score.seconds_at(note.start));
            let right = self.x_at(score.seconds_at(note.end()));
            let slid = key + note.settings[Parameter::Slide];
            ui.painter.canvas.line(left, y_of(key), right, y_of(slid), ACCENT);
        }
    }

    fn start(&mut self, parts: &[Part]) {
        self.parts = parts.to_vec();
        self.audio = Audio::new();
        self.samples_done = 0;
        // The old picture stays until it is drawn over, so that a drag does not flicker.
        self.peaks.resize(AREA.width as usize, 0.0);
        let mut bank = SoundBank::default();
        if bank.add_effect("picture", parts.to_vec()).is_ok() {
            _ = self.audio.play(&bank, "picture", PlayOptions::default());
        }
    }

    fn measure(&mut self) {
        let per_column = self.scale() * f64::from(SAMPLE_RATE) / f64::from(AREA.width);
        let column_of = |sample: usize| (sample as f64 / per_column) as usize;
        for _ in 0..FRAMES_AT_ONCE {
            if column_of(self.samples_done) >= self.peaks.len() {
                return;
            }
            for (sample, [left, right]) in (self.samples_done..).zip(self.audio.render().effects) {
                let Some(peak) = self.peaks.get_mut(column_of(sample)) else { break };
                if sample == 0 || column_of(sample - 1) != column_of(sample) {
                    *peak = 0.0;
                }
                *peak = peak.max(left.abs()).max(right.abs());
            }
            self.samples_done += FRAME_SAMPLES;
        }
    }

    fn seconds(&self) -> f64 {
        self.parts.iter().map(Part::end).fold(0.0, f64::max) / f64::from(SAMPLE_RATE)
    }

    fn scale(&self) -> f64 {
        let fitting = SCALES.into_iter().find(|scale| *scale >= self.seconds());
        fitting.unwrap_or(SCALES[SCALES.len() - 1])
    }

    fn x_at(&self, seconds: f64) -> i32 {
        AREA.x + ((seconds / self.scale()).min(1.0) * f64::from(AREA.width - 1)) as i32
    }
}
