//! A track: timed notes, and those that sound in a frame.
//!
//! Times are fractional samples and are never rounded, so tracks of the same written length stay
//! together however they divide it and however often they loop.

use super::note::{EDGE, Echo, Instrument, Note, Shape};
use super::voice::Playhead;
use super::{FRAME_SAMPLES, SAMPLE_RATE, Stereo};
use cartwheel_sdk::sound::Wave;

/// The notes of one channel.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Track {
    pub(super) notes: Vec<Note>,
    /// In samples.
    pub(super) length: f64,
    /// In whole notes.
    pub(super) bars: f64,
    /// When it falls silent if it does not loop.
    pub(super) end: f64,
    /// The first, and each change.
    pub(super) tempos: Vec<Tempo>,
    /// Each echo that a note has.
    pub(super) echoes: Vec<Echo>,
    pub(super) commands: usize,
    pub(super) idle_setting: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Tempo {
    /// When it begins, in samples and in quarter notes.
    pub start: f64,
    pub beat: f64,
    pub per_minute: f64,
}

impl Track {
    /// The byte offset of a setting that changes nothing, because no note or rest comes after it.
    pub fn idle_setting(&self) -> Option<usize> {
        self.idle_setting
    }

    /// How many commands it has, with repeats written out: a measure of its cost.
    pub fn commands(&self) -> usize {
        self.commands
    }

    pub(super) fn tone(hz: f64, frames: u32, wave: Wave) -> Self {
        let shape = match wave {
            Wave::Pulse => Shape::Pulse(0.5),
            Wave::Triangle => Shape::Triangle,
            Wave::Saw => Shape::Saw,
            Wave::Noise => Shape::Noise,
        };
        let length = f64::from(frames) * FRAME_SAMPLES as f64;
        let mut instrument = Instrument { shape, ..Instrument::default() };
        instrument.envelope.release = EDGE;
        // The release fits inside the frames asked for.
        let gate = length - EDGE.ceil();
        let note = Note { start: 0.0, length, gate, age: 0.0, hz, instrument };
        Self { notes: vec![note], length, end: length, ..Self::default() }
    }

    /// The frequency and wave that [`Track::tone`] was given.
    pub(super) fn as_tone(&self) -> (f64, Wave) {
        let note = &self.notes[0];
        let wave = match note.instrument.shape {
            Shape::Pulse(_) => Wave::Pulse,
            Shape::Triangle => Wave::Triangle,
            Shape::Saw => Wave::Saw,
            Shape::Noise => Wave::Noise,
        };
        (note.hz, wave)
    }

    pub(super) fn find_end(&self) -> f64 {
        let mut end = self.length;
        for (index, note) in self.notes.iter().enumerate() {
            let cut = self.notes.get(index + 1).map_or(f64::INFINITY, |next| next.start + EDGE);
            let echo = note.instrument.echo.repeats().last().map_or(0.0, |repeat| repeat.delay);
            end = end.max((note.start + note.duration()).min(cut) + echo);
        }
        end
    }

    /// The quarter notes before a position, counting every loop.
    pub(super) fn beats_at(&self, position: f64) -> f64 {
        let loops = (position / self.length) as u64 as f64;
        let into_loop = position - loops * self.length;
        let begun = self.tempos.partition_point(|tempo| tempo.start <= into_loop);
        let Some(tempo) = self.tempos.get(begun.saturating_sub(1)) else { return 0.0 };
        let since = (into_loop - tempo.start) * tempo.per_minute / (60.0 * f64::from(SAMPLE_RATE));
        // Sums of triplets are not exact, and a beat that falls on a frame must not come a frame late.
        ((loops * self.bars * 4.0 + tempo.beat + since) * 1e6).round() / 1e6
    }

    /// Adds the samples from the playhead on to `out`.
    pub(super) fn add_to(&self, out: &mut [Stereo], head: &Playhead) {
        self.add_notes(out, head, None, 1.0);
        // An echo is the same notes, played again from earlier.
        for &echo in &self.echoes {
            for repeat in echo.repeats() {
                let earlier = Playhead { position: head.position - repeat.delay, ..*head };
                self.add_notes(out, &earlier, Some(echo), repeat.level);
            }
        }
    }

    /// Adds all the notes, or only those that have one echo.
    fn add_notes(&self, out: &mut [Stereo], head: &Playhead, echo: Option<Echo>, volume: f64) {
        let Playhead { position, looping, .. } = *head;
        let count = self.notes.len() as u64;
        if count == 0 {
            return;
        }
        // Notes are numbered on through every loop.
        let note = |number: u64| &self.notes[(number % count) as usize];
        let start = |number: u64| {
            if looping || number < count {
                (number / count) as f64 * self.length + note(number).start
            } else {
                f64::INFINITY
            }
        };
        // A note is silent once the next has sounded for EDGE, so no earlier note is heard.
        let since = position - EDGE;
        let loops = if looping { (since / self.length) as u64 } else { 0 };
        let into_loop = since - loops as f64 * self.length;
        let begun = self.notes.partition_point(|note| note.start <= into_loop) as u64;
        let mut number = (loops * count + begun).saturating_sub(1);
        while start(number) < position + out.len() as f64 * head.speed {
            let this = start(number);
            let next = start(number + 1);
            if echo.is_none_or(|echo| echo == note(number).instrument.echo) {
                note(number).add_to(out, position - this, next - this, head, volume);
            }
            number += 1;
        }
    }
}
