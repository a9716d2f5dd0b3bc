//! The synth: the samples of one note, as a function of the time since it began.
//!
//! Times are in samples. Only IEEE arithmetic and `libm` are used, so every platform agrees.

use super::frame::pan_levels;
use super::voice::Playhead;
use super::{SAMPLE_RATE, Stereo};
use std::f64::consts::{LN_2, TAU};

/// Samples in a millisecond.
pub const MS: f64 = SAMPLE_RATE as f64 / 1000.0;
/// The quickest change of level, which is too slow to click.
pub const EDGE: f64 = 2.0 * MS;
/// The amplitude of a note at `v10`: about -15 dBFS.
const LEVEL: f64 = 0.17;
/// Slides and vibrato change the pitch once in this many samples.
const BLOCK: usize = 35;
/// Random levels in each cycle of a noise note.
const NOISE_STEPS: f64 = 16.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    /// High for this share of the cycle.
    Pulse(f64),
    Triangle,
    Saw,
    Noise,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Envelope {
    pub attack: f64,
    pub decay: f64,
    /// From 0 to 1.
    pub sustain: f64,
    pub release: f64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Vibrato {
    pub cents: f64,
    pub hz: f64,
    pub delay: f64,
}

/// A note is heard again after each delay, at this share of the time before.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Echo {
    pub delay: f64,
    pub level: f64,
}

impl Echo {
    /// The delay and level of each repeat that is loud enough to hear.
    pub fn repeats(self) -> impl Iterator<Item = Self> {
        let next = move |last: &Self| {
            Some(Self { delay: last.delay + self.delay, level: last.level * self.level })
        };
        std::iter::successors(Some(self), next).take_while(|repeat| repeat.level >= 0.01)
    }
}

/// Everything about a note but its pitch and timing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Instrument {
    pub shape: Shape,
    /// 1.0 at `v10`.
    pub volume: f64,
    pub envelope: Envelope,
    pub vibrato: Vibrato,
    /// Semitones moved over the note's length.
    pub slide: f64,
    /// From -1 (left) to 1.
    pub pan: f64,
    pub echo: Echo,
}

impl Default for Instrument {
    fn default() -> Self {
        Self {
            shape: Shape::Pulse(0.5),
            volume: 1.0,
            envelope: Envelope { attack: 0.0, decay: 0.0, sustain: 1.0, release: 10.0 * MS },
            vibrato: Vibrato::default(),
            slide: 0.0,
            pan: 0.0,
            echo: Echo::default(),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Note {
    /// From the start of the track.
    pub start: f64,
    pub length: f64,
    /// How long it is held before its release.
    pub gate: f64,
    /// How far into the envelope it begins: above zero when slurred from the note before.
    pub age: f64,
    pub hz: f64,
    pub instrument: Instrument,
}

impl Envelope {
    fn held(&self, time: f64) -> f64 {
        let attack = self.attack.max(EDGE);
        if time < attack {
            return time / attack;
        }
        1.0 - (1.0 - self.sustain) * ((time - attack) / self.decay.max(EDGE)).min(1.0)
    }
}

impl Note {
    /// The time from its start to the end of its release.
    pub fn duration(&self) -> f64 {
        self.gate + self.instrument.envelope.release.max(EDGE)
    }

    /// Adds the note to `out`, whose first sample is `time` after the note's start (negative if
    /// the note starts later). The channel's next note takes over at `cut`.
    pub fn add_to(&self, out: &mut [Stereo], time: f64, cut: f64, head: &Playhead, volume: f64) {
        let end = self.duration().min(cut + EDGE);
        let index_of =
            |moment: f64| (libm::ceil((moment - time) / head.speed) as usize).min(out.len());
        let (first, last) = (index_of(0.0), index_of(end));
        let time_at = |index: usize| time + index as f64 * head.speed;
        // The cycles completed at a sample.
        let phase_at = |index: usize| {
            let real_time = time + head.drift + index as f64;
            let bent = real_time + self.bend(time_at(index)) / head.speed;
            bent * self.hz / f64::from(SAMPLE_RATE) * head.pitch
        };
        let [left, right] = pan_levels(head.pan + self.instrument.pan);
        let mut index = first;
        let mut phase = phase_at(index);
        for block in out[first..last].chunks_mut(BLOCK) {
            let next_phase = phase_at(index + block.len());
            let step = (next_phase - phase) / block.len() as f64;
            for (i, sample) in block.iter_mut().enumerate() {
                let wave = self.instrument.shape.sample(phase + step * i as f64, step);
                let value = (wave * self.level(time_at(index + i), cut) * volume) as f32;
                sample[0] += value * left;
                sample[1] += value * right;
            }
            index += block.len();
            phase = next_phase;
        }
    }

    fn level(&self, time: f64, cut: f64) -> f64 {
        let envelope = &self.instrument.envelope;
        let entered = if self.age > 0.0 { (time / EDGE).min(1.0) } else { 1.0 };
        let held = envelope.held(self.age + time.min(self.gate)) * entered;
        let released = ((time - self.gate) / envelope.release.max(EDGE)).clamp(0.0, 1.0);
        let replaced = ((time - cut) / EDGE).clamp(0.0, 1.0);
        LEVEL * self.instrument.volume * held * (1.0 - released) * (1.0 - replaced)
    }

    /// How far ahead of a steady note the slide and vibrato have put the wave at `time`: the integral
    /// of the frequency's ratio, in closed form, less the time itself.
    fn bend(&self, time: f64) -> f64 {
        let Instrument { slide, vibrato, .. } = self.instrument;
        let mut integral = time;
        let mut ratio = 1.0;
        if slide != 0.0 {
            let growth = slide / 12.0 * LN_2 / self.length;
            let sliding = time.min(self.length);
            ratio = libm::exp(growth * sliding);
            integral = (ratio - 1.0) / growth + ratio * (time - sliding);
        }
        if vibrato.cents > 0.0 && time > vibrato.delay {
            let turn = TAU * vibrato.hz / f64::from(SAMPLE_RATE);
            let depth = vibrato.cents / 1200.0 * LN_2;
            integral += ratio * depth * (1.0 - libm::cos(turn * (time - vibrato.delay))) / turn;
        }
        integral - time
    }
}

impl Shape {
    /// The wave at `phase` cycles, moving `step` cycles a sample. Each averages zero, and is
    /// scaled so that they sound about equally loud.
    fn sample(self, phase: f64, step: f64) -> f64 {
        match self {
            Self::Noise => noise((phase * NOISE_STEPS) as i64 as u64),
            // Above half the sample rate only an alias would be heard.
            _ if step.abs() >= 0.5 => 0.0,
            Self::Pulse(duty) => {
                (saw(phase + 1.0 - duty, step) - saw(phase, step)) * (0.6 + 0.6 * duty)
            }
            Self::Triangle => 1.15 * (1.0 - 4.0 * (fraction(phase + 0.25) - 0.5).abs()),
            Self::Saw => saw(phase + 0.5, step),
        }
    }
}

fn fraction(phase: f64) -> f64 {
    let rest = phase - phase as i64 as f64;
    if rest < 0.0 { rest + 1.0 } else { rest }
}

/// A rising saw whose jump is spread over two samples (PolyBLEP), which removes most aliasing.
fn saw(phase: f64, step: f64) -> f64 {
    let phase = fraction(phase);
    let square = |x: f64| x * x;
    let correction = if phase < step {
        square(1.0 - phase / step)
    } else if phase > 1.0 - step {
        -square(1.0 - (1.0 - phase) / step)
    } else {
        0.0
    };
    2.0 * phase - 1.0 + correction
}

/// A level from -1 to 1 that looks random but depends only on `index` (SplitMix64's mixer).
fn noise(index: u64) -> f64 {
    let mut bits = index.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    (bits >> 40) as f64 / f64::from(1 << 23) - 1.0
}
