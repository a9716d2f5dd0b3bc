//! The thread that notices when a cart has run for too long.
//!
//! A hook that is always on makes Lua more than twice as slow, so the watchdog sets one only when
//! time is up. It counts its own ticks and reads no clock: a laptop's sleep is not the cart's fault.

use std::ptr;
use std::sync::atomic::{AtomicBool, AtomicPtr, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, Once, PoisonError, Weak};
use std::time::Duration;

use mlua_sys as ffi;

use super::layout::Thread;
use super::limits::{HOOK_MASK, hook};
use super::patches::ALARMS;

const TICK: Duration = Duration::from_millis(50);

static WATCHES: Mutex<Vec<Weak<Watch>>> = Mutex::new(Vec::new());

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// What one Lua state shares with the watchdog.
#[derive(Default)]
pub(super) struct Watch {
    /// Ticks left, below zero when overdue; `None` while the watchdog must keep away.
    ticks: Mutex<Option<i32>>,
    expired: AtomicBool,
    /// The main thread or coroutine that is running.
    pub running: AtomicPtr<ffi::lua_State>,
}

impl Watch {
    pub fn new() -> Arc<Self> {
        static START: Once = Once::new();
        START.call_once(|| {
            let thread = std::thread::Builder::new().name("lua watchdog".into());
            thread.stack_size(64 << 10).spawn(patrol).expect("the system can start a thread");
        });
        let watch = Arc::default();
        lock(&WATCHES).push(Arc::downgrade(&watch));
        watch
    }

    /// Starts the clock. Time runs out after `limit`, and within one tick of it.
    pub fn arm(&self, limit: Duration) {
        *lock(&self.ticks) = Some(limit.div_duration_f32(TICK).ceil() as i32);
    }

    /// Stops the clock. From here on the watchdog does not touch the state.
    pub fn disarm(&self) {
        let mut ticks = lock(&self.ticks);
        *ticks = None;
        if self.expired.swap(false, Ordering::SeqCst) {
            ALARMS.fetch_sub(1, Ordering::SeqCst);
        }
    }

    #[inline]
    pub fn has_expired(&self) -> bool {
        self.expired.load(Ordering::Relaxed)
    }

    /// `lua_sethook` walks the list of calls, which is unsafe while another thread changes it. So
    /// the cart is closed in on over three ticks, each of which makes the next one safe.
    fn tick(&self) {
        let mut ticks = lock(&self.ticks);
        let Some(left) = ticks.as_mut() else { return };
        *left -= 1;
        let state = self.running.load(Ordering::SeqCst);
        match *left {
            0.. => {}
            // Stops C loops, and any switch of coroutine; so `running` stays as it is.
            -1 => {
                self.expired.store(true, Ordering::SeqCst);
                ALARMS.fetch_add(1, Ordering::SeqCst);
            }
            // Stops any code that makes a call; so the list of calls stays as it is.
            // SAFETY: the state is alive while the watch is armed, and Lua declares `hook` and
            // `hookmask` volatile so that they can be set from outside.
            -2 => unsafe {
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
