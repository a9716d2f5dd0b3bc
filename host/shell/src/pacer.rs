//! Turns the clock into frames: sixty a second, however often it is asked.

use std::time::Duration;

/// The length of a frame.
const FRAME: Duration = Duration::from_nanos(1_000_000_000 / 60);

/// A longer delay than this is a stall. The lost time is let go, because a game that raced
/// to make it up would be over before the player could react.
const LONGEST_CATCH_UP: Duration = Duration::from_millis(100);

/// By what share the pace may change to suit a display. The speaker can bend sound a little further.
const LARGEST_BEND: f64 = 0.004;

/// When the next frame is due.
pub struct Pacer {
    next: Duration,
    frame: Duration,
}

impl Default for Pacer {
    fn default() -> Self {
        Self { next: Duration::ZERO, frame: FRAME }
    }
}

impl Pacer {
    /// Keeps step with a display whose rate is nearly 60 a second, or a multiple of that. At exactly 60
    /// frames a second, one of 59.94 would skip a picture every 17 seconds.
    pub fn follow_display(&mut self, refresh_rate: Option<f64>) {
        let pace = refresh_rate.map(|rate| rate / (rate / 60.0).round());
        self.frame = match pace.filter(|pace| (pace / 60.0 - 1.0).abs() <= LARGEST_BEND) {
            Some(pace) => Duration::from_secs_f64(1.0 / pace),
            None => FRAME,
        };
    }

    /// How many frames to run at `now`, the time since any fixed moment.
    pub fn frames_due(&mut self, now: Duration) -> u32 {
        let Some(late) = now.checked_sub(self.next) else { return 0 };
        if late > LONGEST_CATCH_UP {
            self.next = now + self.frame;
            return 1;
        }
        let frames = (late.as_nanos() / self.frame.as_nanos()) as u32 + 1;
        self.next += self.frame * frames;
        frames
    }

    /// The same for a thread that a save may have woken early. The next frame then runs at once, so that
    /// the reload takes the place of the wait. Play is never more than that one frame ahead.
    pub fn frames_on_waking(&mut self, now: Duration) -> u32 {
        self.frames_due(self.next.clamp(now, now + self.frame))
    }

    /// The time of the next frame.
    pub fn next_frame(&self) -> Duration {
        self.next
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_pace_follows_a_display_that_is_close_to_it_and_no_other() {
        let frames_in_100_seconds = |rate: f64| {
            let mut pacer = Pacer::default();
            pacer.follow_display(Some(rate));
            (0..100_000).map(|ms| pacer.frames_due(Duration::from_millis(ms))).sum::<u32>()
        };
        assert_eq!([59.94, 119.88, 60.05].map(frames_in_100_seconds), [5994, 5994, 6005]);
        assert_eq!([50.0, 75.0, 144.0, 0.0, f64::NAN].map(frames_in_100_seconds), [6000; 5]);
    }

    #[test]
    fn waking_early_again_and_again_does_not_speed_play_up() {
        let mut pacer = Pacer::default();
        let frames: u32 =
            (0..1000).map(|ms| pacer.frames_on_waking(Duration::from_millis(ms))).sum();
        assert_eq!(frames, 61);
    }
}
