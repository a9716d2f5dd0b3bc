//! Turns the clock into frames: sixty a second, however often it is asked.

use std::time::Duration;

/// The length of a frame.
const FRAME: Duration = Duration::from_nanos(1_000_000_000 / 60);

/// A longer delay than this is a stall. The lost time is let go, because a game that raced
/// to make it up would be over before the player could react.
const LONGEST_CATCH_UP: Duration = Duration::from_millis(100);

/// When the next frame is due.
#[derive(Default)]
pub struct Pacer {
    next: Duration,
}

impl Pacer {
    /// How many frames to run at `now`, the time since any fixed moment.
    pub fn frames_due(&mut self, now: Duration) -> u32 {
        let Some(late) = now.checked_sub(self.next) else { return 0 };
        if late > LONGEST_CATCH_UP {
            self.next = now + FRAME;
            return 1;
        }
        let frames = (late.as_nanos() / FRAME.as_nanos()) as u32 + 1;
        self.next += FRAME * frames;
        frames
    }

    /// The same for a thread that a save may have woken early. The next frame then runs at once, so that
    /// the reload takes the place of the wait. Play is never more than that one frame ahead.
    pub fn frames_on_waking(&mut self, now: Duration) -> u32 {
        self.frames_due(self.next.clamp(now, now + FRAME))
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
    fn waking_early_again_and_again_does_not_speed_play_up() {
        let mut pacer = Pacer::default();
        let frames: u32 =
            (0..1000).map(|ms| pacer.frames_on_waking(Duration::from_millis(ms))).sum();
        assert_eq!(frames, 61);
    }
}
