//! The thread that notices when a cart has run for too long.
//!
//! A hook that is always on makes Lua more than twice as slow, so the watchdog sets one only when
//! time is up. It counts its own ticks, not the wall clock: a laptop's sleep is not the cart's
//! fault. Nor is a busy machine, so where it can it also asks how long the cart has really run.

use std::ptr;
use std::sync::atomic::{AtomicBool, AtomicPtr, Ordering};
use std::sync::{Arc, Mutex, Once, Weak};
use std::time::Duration;

use mlua_sys as ffi;

use super::layout::Thread;
use super::limits::{HOOK_MASK, hook};
use super::patches::ALARMS;
use crate::common::lock;

const TICK: Duration = Duration::from_millis(50);
/// The most by which waiting for a processor can stretch a limit.
const GRACE: Duration = Duration::from_secs(1);

static WATCHES: Mutex<Vec<Weak<Watch>>> = Mutex::new(Vec::new());

/// What one Lua state shares with the watchdog.
pub(super) struct Watch {
    /// `None` while the watchdog must keep away.
    run: Mutex<Option<Run>>,
    expired: AtomicBool,
    clock: ThreadClock,
    /// The main thread or coroutine that is running.
    pub running: AtomicPtr<ffi::lua_State>,
}

/// One call into the state. It is timed from the first tick that sees it.
#[derive(Default)]
struct Run {
    limit: Duration,
    waited: Duration,
    /// The thread's clock at the first tick.
    began: Option<Duration>,
    /// Ticks since time ran out.
    overdue: u32,
}

impl Watch {
    /// A watch for a state that runs on this thread.
    pub fn new() -> Arc<Self> {
        static START: Once = Once::new();
        START.call_once(|| {
            let thread = std::thread::Builder::new().name("lua watchdog".into());
            thread.stack_size(64 << 10).spawn(patrol).expect("the system can start a thread");
        });
        let (run, expired, running) = Default::default();
        let watch = Arc::new(Self { run, expired, running, clock: ThreadClock::of_this_thread() });
        lock(&WATCHES).push(Arc::downgrade(&watch));
        watch
    }

    /// Starts the clock. Time runs out after `limit`, and within two ticks of it.
    pub fn arm(&self, limit: Duration) {
        *lock(&self.run) = Some(Run { limit, ..Run::default() });
    }

    /// Stops the clock. From here on the watchdog does not touch the state.
    pub fn disarm(&self) {
        let mut run = lock(&self.run);
        *run = None;
        if self.expired.swap(false, Ordering::SeqCst) {
            ALARMS.fetch_sub(1, Ordering::SeqCst);
        }
    }

    /// Runs `work` with the clock stopped.
    pub fn excuse<T>(&self, work: impl FnOnce() -> T) -> T {
        let (mut run, before) = (lock(&self.run).take(), self.clock.now());
        let result = work();
        if let Some(Run { began: Some(began), .. }) = &mut run
            && let Some((before, after)) = before.zip(self.clock.now())
        {
            *began += after.saturating_sub(before);
        }
        *lock(&self.run) = run;
        result
    }

    #[inline]
    pub fn has_expired(&self) -> bool {
        self.expired.load(Ordering::Relaxed)
    }

    /// `lua_sethook` walks the list of calls, which is unsafe while another thread changes it. So
    /// the cart is closed in on over three ticks, each of which makes the next one safe.
    fn tick(&self) {
        let mut run = lock(&self.run);
        let Some(run) = run.as_mut() else { return };
        let ran = self.clock.now().map(|now| now.saturating_sub(*run.began.get_or_insert(now)));
        if ran.unwrap_or(run.waited) >= run.limit || run.waited >= run.limit + GRACE {
            run.overdue += 1;
        }
        run.waited += TICK;
        let state = self.running.load(Ordering::SeqCst);
        match run.overdue {
            0 => {}
            // Stops C loops, and any switch of coroutine; so `running` stays as it is.
            1 if !self.expired.swap(true, Ordering::SeqCst) => {
                ALARMS.fetch_add(1, Ordering::SeqCst);
            }
            // Stops any code that makes a call; so the list of calls stays as it is.
            // SAFETY: the state is alive while the watch is armed, and Lua declares `hook` and
            // `hookmask` volatile so that they can be set from outside.
            1 | 2 => unsafe {
                let thread = state.cast::<Thread>();
                ptr::write_volatile(&raw mut (*thread).hook, Some(hook));
                ptr::write_volatile(&raw mut (*thread).base_hook_count, 1);
                ptr::write_volatile(&raw mut (*thread).hook_count, 1);
                ptr::write_volatile(&raw mut (*thread).hook_mask, HOOK_MASK);
            },
            // SAFETY: what is still running is a loop without calls.
            _ => unsafe { ffi::lua_sethook(state, Some(hook), HOOK_MASK, 1) },
        }
    }
}

fn patrol() {
    loop {
        std::thread::sleep(TICK);
        lock(&WATCHES).retain(|watch| watch.upgrade().inspect(|watch| watch.tick()).is_some());
    }
}

/// The processor time of one thread, which another can read.
#[cfg(target_os = "linux")]
struct ThreadClock(Option<libc::clockid_t>);

#[cfg(target_os = "linux")]
impl ThreadClock {
    fn of_this_thread() -> Self {
        let mut id = 0;
        // SAFETY: the call only writes `id`.
        let status = unsafe { libc::pthread_getcpuclockid(libc::pthread_self(), &mut id) };
        Self((status == 0).then_some(id))
    }

    fn now(&self) -> Option<Duration> {
        let mut time = libc::timespec { tv_sec: 0, tv_nsec: 0 };
        // SAFETY: the call only writes `time`.
        let status = unsafe { libc::clock_gettime(self.0?, &mut time) };
        (status == 0).then(|| Duration::new(time.tv_sec as u64, time.tv_nsec as u32))
    }
}

#[cfg(not(target_os = "linux"))]
struct ThreadClock;

#[cfg(not(target_os = "linux"))]
impl ThreadClock {
    fn of_this_thread() -> Self {
        Self
    }

    fn now(&self) -> Option<Duration> {
        None
    }
}
