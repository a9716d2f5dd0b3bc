//! Sound output: the game pushes samples by its own clock, and a thread feeds the card by the card's.

#[cfg(target_os = "linux")]
#[path = "alsa.rs"]
mod card;
#[cfg(not(target_os = "linux"))]
#[path = "cpal.rs"]
mod card;
mod queue;

use cartwheel_core::audio::Stereo;
use queue::Queue;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak, mpsc};
use std::{thread, time::Duration};

/// Samples a second that the game makes.
const SAMPLE_RATE: u32 = 44_100;
/// How long `open` waits for a slow sound server before letting the game start.
const OPEN_WAIT: Duration = Duration::from_secs(1);
const REOPEN_INTERVAL: Duration = Duration::from_secs(1);

/// The default sound card. It closes when this is dropped.
pub struct Speaker {
    queue: Arc<Mutex<Queue>>,
}

impl Speaker {
    /// Opens the card. If there is none, it also gives one line that tells the player why. A card that
    /// comes later, or comes back, as a headset does, is opened then.
    pub fn open() -> (Self, Option<String>) {
        let queue = Arc::new(Mutex::default());
        let feed = Feed(Arc::downgrade(&queue));
        let (opened, outcome) = mpsc::channel();
        let run = move || {
            if let Err(cause) = card::play(&feed, &|| _ = opened.send(Ok(()))) {
                _ = opened.send(Err(cause));
            }
            while feed.is_open() {
                thread::sleep(REOPEN_INTERVAL);
                if feed.is_open() {
                    _ = card::play(&feed, &|| ());
                }
            }
        };
        let started = thread::Builder::new().name("speaker".into()).spawn(run);
        let cause = match started {
            Ok(_) => outcome.recv_timeout(OPEN_WAIT).ok().and_then(Result::err),
            Err(error) => Some(error.to_string()),
        };
        let warning = cause.map(|cause| format!("no sound card ({cause}); playing without sound"));
        (Self { queue }, warning)
    }

    /// Queues stereo samples at 44,100 Hz. To pause, stop pushing: the sound fades without a pop.
    pub fn push(&self, samples: &[[i16; 2]]) {
        lock(&self.queue).push(samples);
    }
}

/// The card's end of the queue.
#[derive(Clone)]
struct Feed(Weak<Mutex<Queue>>);

impl Feed {
    /// False once the speaker has been dropped.
    fn is_open(&self) -> bool {
        self.0.strong_count() > 0
    }

    /// Fills `out` with samples for a card that plays `rate` of them a second.
    fn fill(&self, out: &mut [Stereo], rate: u32) {
        match self.0.upgrade() {
            Some(queue) => lock(&queue).fill(out, rate),
            None => out.fill([0.0; 2]),
        }
    }
}

fn lock(queue: &Mutex<Queue>) -> MutexGuard<'_, Queue> {
    queue.lock().unwrap_or_else(PoisonError::into_inner)
}
