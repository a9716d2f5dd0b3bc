//! Tells when a plugin or a job has had its time.
//!
//! Time spent waiting for a processor does not count, so a busy machine stops no healthy cart. Code
//! that sleeps or deadlocks uses no processor, so time asleep has a limit of its own.

use std::fmt;
use std::time::{Duration, Instant};

/// How often the system is asked. Most frames end sooner, and so cost nothing to watch.
pub(crate) const TICK: Duration = Duration::from_millis(50);
/// How long code may sleep, unless its limit on work is longer.
const SLEEP_LIMIT: Duration = Duration::from_secs(10);

/// What is being timed.
#[derive(Clone, Copy)]
pub(crate) enum Worker {
    Process(u32),
    /// A thread of the console.
    Thread(u32),
}

/// Which limit was passed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Overdue {
    Running(Duration),
    Asleep(Duration),
}

impl fmt::Display for Overdue {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Running(limit) => {
                write!(f, "still running after {} s; is there an endless loop", limit.as_secs())
            }
            Self::Asleep(limit) => {
                let seconds = limit.as_secs();
                write!(f, "still waiting after {seconds} s; is there a deadlock or an endless loop")
            }
        }
    }
}

/// The time that one request has taken.
pub(crate) struct Meter {
    worker: Worker,
    limit: Duration,
    sleep_limit: Duration,
    began: Instant,
    checked: Instant,
    /// The processor time that had been used at the first tick.
    used_before: Option<Duration>,
    slept: Duration,
}

impl Meter {
    pub fn start(worker: Worker, limit: Duration) -> Self {
        let now = Instant::now();
        Self {
            worker,
            limit,
            sleep_limit: limit.max(SLEEP_LIMIT),
            began: now,
            checked: now,
            used_before: None,
            slept: Duration::ZERO,
        }
    }

    /// Gives up on a sleeping worker as soon as on a running one.
    pub fn impatient(self) -> Self {
        Self { sleep_limit: self.limit, ..self }
    }

    /// Leaves out time that the console has spent on work of its own.
    pub fn exclude(&mut self, time: Duration) {
        self.began += time;
        if let Some(used) = &mut self.used_before {
            *used += time;
        }
    }

    /// Call this at least every [`TICK`], and always from one thread. That thread's time counts too,
    /// since it applies the worker's calls.
    pub fn check(&mut self) -> Result<(), Overdue> {
        if self.checked.elapsed() < TICK {
            return Ok(());
        }
        self.checked = Instant::now();
        let passed = self.began.elapsed();
        let spent = match (usage(self.worker), usage(Worker::this_thread())) {
            (Some(worker), Some(console)) => {
                // One tick, however late it is: the console itself may have been suspended.
                if worker.is_asleep {
                    self.slept += TICK;
                }
                let used = worker.used + console.used;
                // Work that is spread over several processors counts once.
                used.saturating_sub(*self.used_before.get_or_insert(used)).min(passed)
            }
            _ => passed,
        };
        if spent > self.limit {
            return Err(Overdue::Running(self.limit));
        }
        if self.slept > self.sleep_limit {
            return Err(Overdue::Asleep(self.sleep_limit));
        }
        Ok(())
    }
}

struct Usage {
    /// Processor time so far.
    used: Duration,
    /// Whether none of its threads wants a processor or the disk.
    is_asleep: bool,
}

impl Worker {
    pub fn this_thread() -> Self {
        // SAFETY: the call takes no arguments, and cannot fail.
        #[cfg(target_os = "linux")]
        return Self::Thread(unsafe { libc::gettid() } as u32);
        #[cfg(not(target_os = "linux"))]
        return Self::Thread(0);
    }
}

/// Only Linux says. Elsewhere all the time that passes counts.
fn usage(worker: Worker) -> Option<Usage> {
    match worker {
        Worker::Thread(id) => read_stat(format!("/proc/self/task/{id}/stat").as_ref()),
        Worker::Process(id) => {
            // A process's own file has the time of all its threads, but the state of only the first.
            let mut usage = read_stat(format!("/proc/{id}/stat").as_ref())?;
            for thread in std::fs::read_dir(format!("/proc/{id}/task")).ok()?.flatten() {
                let thread = read_stat(&thread.path().join("stat"));
                usage.is_asleep &= thread.is_none_or(|thread| thread.is_asleep);
            }
            Some(usage)
        }
    }
}

fn read_stat(path: &std::path::Path) -> Option<Usage> {
    let bytes = std::fs::read(path).ok()?;
    // The program's name comes first, in brackets, and may hold anything.
    let text = String::from_utf8_lossy(&bytes);
    let fields: Vec<_> = text.rsplit_once(')')?.1.split_whitespace().collect();
    let user: u64 = fields.get(11)?.parse().ok()?;
    let system: u64 = fields.get(12)?.parse().ok()?;
    // Times are in hundredths of a second.
    let used = Duration::from_millis((user + system) * 10);
    Some(Usage { used, is_asleep: !matches!(fields[0], "R" | "D") })
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use std::sync::mpsc;
    use std::thread;

    use super::*;

    /// Times a thread that calls `work` over and over, until it is overdue.
    fn verdict(work: fn(), sleep_limit: Duration) -> Overdue {
        let (sender, workers) = mpsc::channel();
        thread::spawn(move || {
            _ = sender.send(Some(Worker::this_thread()));
            while sender.send(None).is_ok() {
                work();
            }
        });
        let worker = workers.recv().unwrap().unwrap();
        let mut meter = Meter { sleep_limit, ..Meter::start(worker, 2 * TICK) };
        loop {
            thread::sleep(TICK);
            if let Err(overdue) = meter.check() {
                return overdue;
            }
        }
    }

    #[test]
    fn work_and_sleep_each_count_against_their_own_limit() {
        let spin = || {
            let began = Instant::now();
            while began.elapsed() < TICK {}
        };
        assert_eq!(verdict(spin, 10 * TICK), Overdue::Running(2 * TICK));
        assert_eq!(verdict(|| thread::sleep(TICK), 10 * TICK), Overdue::Asleep(10 * TICK));
    }
}
