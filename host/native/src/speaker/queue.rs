//! The samples between the game and the card, whose clocks never quite agree.
//!
//! Small differences are absorbed by playing very slightly faster or slower. When the game stalls
//! or races ahead, the sound cross-fades to silence or to newer samples. Sizes are in the game's
//! samples.

use super::SAMPLE_RATE;
use cartwheel_core::audio::Stereo;
use std::collections::VecDeque;

const FRAME: f64 = SAMPLE_RATE as f64 / 60.0;
/// Kept in hand, beyond what the card takes at once, so that a late frame is not heard.
const RESERVE: f64 = 2.0 * FRAME;
/// With this much more than the target queued, the oldest samples are dropped.
const EXCESS: f64 = 3.0 * FRAME;
/// The largest change of speed: under 9 cents of pitch.
const MAX_BEND: f64 = 0.005;
/// The queue's length is averaged over this many samples, so that the pitch does not waver.
const SMOOTHING: f64 = 30.0 * FRAME;
/// The share of a cross-fade done in each of the card's samples.
const FADE_STEP: f32 = 1.0 / 256.0;

#[derive(Default)]
pub struct Queue {
    samples: VecDeque<[i16; 2]>,
    /// How far the next output lies between `samples[1]` and `samples[2]`.
    fraction: f64,
    /// False while waiting for the queue to reach its target.
    playing: bool,
    /// How much the card takes at once; it falls slowly after a large request.
    request: f64,
    /// The average length beyond the target.
    surplus: f64,
    last_output: Stereo,
    /// The level at the last break in the sound, and the share of it that is still heard.
    held: Stereo,
    held_share: f32,
}

impl Queue {
    pub fn push(&mut self, samples: &[[i16; 2]]) {
        self.samples.extend(samples);
        if self.samples.len() as f64 > self.target() + EXCESS {
            self.samples.drain(..self.samples.len() - self.target() as usize);
            self.begin_fade();
        }
    }

    /// Fills `out` for a card that plays `rate` samples a second.
    pub fn fill(&mut self, out: &mut [Stereo], rate: u32) {
        let nominal_step = f64::from(SAMPLE_RATE) / f64::from(rate);
        let wanted = out.len() as f64 * nominal_step;
        let weight = (wanted / SMOOTHING).min(1.0);
        self.request = wanted.max(self.request * (1.0 - weight));

        let surplus = self.samples.len() as f64 - self.target();
        if self.playing {
            self.surplus += (surplus - self.surplus) * weight;
        } else if surplus >= 0.0 {
            self.playing = true;
            self.begin_fade();
        }
        let step = nominal_step * (1.0 + MAX_BEND * (self.surplus / FRAME).clamp(-1.0, 1.0));

        for sample in out {
            let fresh = self.take(step);
            self.last_output =
                [0, 1].map(|side| fresh[side] + (self.held[side] - fresh[side]) * self.held_share);
            self.held_share = (self.held_share - FADE_STEP).max(0.0);
            *sample = self.last_output;
        }
    }

    fn target(&self) -> f64 {
        RESERVE + self.request
    }

    fn begin_fade(&mut self) {
        self.held = self.last_output;
        self.held_share = 1.0;
    }

    /// The next sample by Catmull-Rom interpolation, or silence.
    fn take(&mut self, step: f64) -> Stereo {
        if self.playing && self.samples.len() < 4 {
            self.playing = false;
            self.samples.clear();
            self.begin_fade();
        }
        if !self.playing {
            return [0.0; 2];
        }
        let t = self.fraction as f32;
        let sample = [0, 1].map(|side| {
            let [a, b, c, d] = [0, 1, 2, 3].map(|at| f32::from(self.samples[at][side]) / 32768.0);
            let curve = 2.0 * a - 5.0 * b + 4.0 * c - d + t * (3.0 * (b - c) + d - a);
            b + 0.5 * t * (c - a + t * curve)
        });
        self.fraction += step;
        while self.fraction >= 1.0 {
            self.fraction -= 1.0;
            self.samples.pop_front();
        }
        sample
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::f64::consts::TAU;

    /// The test tone has 7 cycles a frame, at half scale, so it moves at most 0.03 a sample.
    const TONE_HZ: f64 = 420.0;
    const LARGEST_STEP: f32 = 0.035;

    #[derive(Debug, Default)]
    struct Heard {
        /// Times that the sound broke off or jumped, after its start.
        breaks: u32,
        longest_delay_ms: f64,
        last_delay_ms: f64,
        largest_step: f32,
        cycles: u32,
    }

    /// Runs both clocks for `seconds`. The card asks for `period` samples at a time, and runs
    /// `speed` times as fast as the `rate` that it claims. Frame `n` arrives at `arrival(n)`.
    fn listen(
        seconds: f64,
        (rate, period, speed): (u32, usize, f64),
        arrival: impl Fn(u32) -> f64,
    ) -> Heard {
        let tone = |i| ((TAU * TONE_HZ * f64::from(i) / 44_100.0).cos() * 16_384.0) as i16;
        let frame: Vec<_> = (0..735).map(|i| [tone(i), 0]).collect();
        let mut queue = Queue::default();
        let mut heard = Heard::default();
        let mut out = vec![[0.0; 2]; period];
        let mut previous = 0.0;
        let mut frames = 0;
        let mut now = 0.0;
        while now < seconds {
            while arrival(frames) <= now {
                queue.push(&frame);
                frames += 1;
            }
            heard.last_delay_ms = queue.samples.len() as f64 / 44.1;
            heard.longest_delay_ms = heard.longest_delay_ms.max(heard.last_delay_ms);
            heard.breaks += u32::from(now > 0.5 && (!queue.playing || queue.held_share > 0.0));
            queue.fill(&mut out, rate);
            for &[sample, right] in &out {
                assert!(right == 0.0, "the tone is on the left alone");
                heard.largest_step = heard.largest_step.max((sample - previous).abs());
                heard.cycles += u32::from(previous < 0.0 && sample >= 0.0);
                previous = sample;
            }
            now += period as f64 / (f64::from(rate) * speed);
        }
        assert!(heard.largest_step < LARGEST_STEP, "a pop: {heard:?}");
        heard
    }

    /// Sixty frames a second, each up to 8 ms late.
    fn steady(frame: u32) -> f64 {
        f64::from(frame) / 60.0 + f64::from(frame * 5 % 9) / 1000.0
    }

    fn assert_unbroken_for_an_hour(speed: f64) {
        let heard = listen(3600.0, (44_100, 256, speed), steady);
        assert!(heard.breaks == 0 && heard.longest_delay_ms < 70.0, "{heard:?}");
        assert!((f64::from(heard.cycles) - 3600.0 * TONE_HZ).abs() < 50.0, "{heard:?}");
    }

    #[test]
    fn an_hour_on_a_fast_card_has_no_break_and_bounded_delay() {
        assert_unbroken_for_an_hour(1.001);
    }

    #[test]
    fn an_hour_on_a_slow_card_has_no_break_and_bounded_delay() {
        assert_unbroken_for_an_hour(0.999);
    }

    #[test]
    fn a_stall_makes_no_pop_and_leaves_no_delay() {
        let caught_up = |n| if (120..126).contains(&n) { 2.1 } else { steady(n) };
        let shifted = |n| steady(n) + if n >= 120 { 0.1 } else { 0.0 };
        for arrival in [&caught_up as &dyn Fn(u32) -> f64, &shifted] {
            let heard = listen(10.0, (44_100, 256, 1.0), arrival);
            assert!(heard.longest_delay_ms < 90.0 && heard.last_delay_ms < 60.0, "{heard:?}");
            assert!(f64::from(heard.cycles) > 9.75 * TONE_HZ, "{heard:?}");
        }
    }

    #[test]
    fn a_game_at_four_times_the_speed_or_a_quarter_makes_no_pop() {
        for pace in [0.25, 4.0] {
            let heard = listen(5.0, (44_100, 256, 1.0), |n| steady(n) * pace);
            assert!(heard.longest_delay_ms < 90.0 && heard.cycles > 400, "{heard:?}");
        }
    }

    #[test]
    fn other_rates_and_large_requests_keep_the_pitch() {
        for (rate, period) in [(48_000, 480), (96_000, 512), (48_000, 4096)] {
            let heard = listen(30.0, (rate, period, 1.0), steady);
            assert_eq!(heard.breaks, 0, "{rate} Hz by {period}");
            assert!((f64::from(heard.cycles) / 30.0 / TONE_HZ - 1.0).abs() < 0.01, "{heard:?}");
        }
    }
}
