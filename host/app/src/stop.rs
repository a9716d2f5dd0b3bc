//! Ends a run early, at a signal or when nobody reads its output, with its files written first.
//!
//! A run looks at [`is_requested`] between frames, and then ends as it would at its last frame.

use std::sync::{Mutex, OnceLock};
use std::thread;
use std::time::{Duration, Instant};

/// How long a run may take to notice a signal. One that waits for input never does.
pub const PATIENCE: Duration = Duration::from_secs(10);
/// The same for a run that has nothing to write but saves, which reach the disk as it plays.
pub const SHORT_PATIENCE: Duration = Duration::from_secs(2);
/// A signal that comes again this soon is the same one: `timeout` and a closing terminal send two.
const ECHO: Duration = Duration::from_secs(1);

/// The first signal, and when it came.
static SIGNAL: OnceLock<(i32, Instant)> = OnceLock::new();
static WRITING: Mutex<()> = Mutex::new(());

/// From now on Ctrl-C, `kill` and a hang-up only ask the run to stop. They end one that has not
/// done so within `patience`.
pub fn catch_signals(patience: Duration) {
    // Without the handlers a signal still ends the run, but its files are not written.
    let _ = system::listen(move |signal| take_signal(signal, patience));
}

/// The signal that has asked the run to stop.
pub fn signal() -> Option<i32> {
    SIGNAL.get().map(|(signal, _)| *signal)
}

/// Whether a run with no window should stop: it was told to, or what it prints is being lost.
pub fn is_requested() -> bool {
    signal().is_some() || crate::terminal::output_error().is_some()
}

/// Writes a run's files. No signal cuts that short, however long it takes.
pub fn while_writing<T>(write: impl FnOnce() -> T) -> T {
    let _writing = WRITING.lock();
    write()
}

fn take_signal(signal: i32, patience: Duration) {
    let give_up = move || while_writing(|| die_of(signal));
    match SIGNAL.get() {
        None => {
            SIGNAL.get_or_init(|| (signal, Instant::now()));
            thread::spawn(move || {
                thread::sleep(patience);
                give_up()
            });
        }
        Some((_, first)) if first.elapsed() > ECHO => give_up(),
        Some(_) => {}
    }
}

pub use system::{die_of, die_of_closed_pipe};

#[cfg(unix)]
mod system {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGPIPE, SIGTERM};
    use signal_hook::iterator::Signals;

    pub fn listen(take_signal: impl Fn(i32) + Send + 'static) -> std::io::Result<()> {
        let mut signals = Signals::new([SIGINT, SIGTERM])?;
        // `nohup` starts a program with hang-ups ignored, and they have to stay so.
        if !is_ignored(SIGHUP) {
            signals.add_signal(SIGHUP)?;
        }
        std::thread::spawn(move || {
            for signal in &mut signals {
                take_signal(signal);
            }
        });
        Ok(())
    }

    fn is_ignored(signal: i32) -> bool {
        // SAFETY: all zeros is a valid `sigaction`, and with no new action the call only fills it in.
        unsafe {
            let mut action: libc::sigaction = std::mem::zeroed();
            libc::sigaction(signal, std::ptr::null(), &mut action);
            action.sa_sigaction == libc::SIG_IGN
        }
    }

    /// Ends the process as the signal would have. A shell leaves a loop only if its command ends so.
    pub fn die_of(signal: i32) -> ! {
        let _ = signal_hook::low_level::emulate_default_handler(signal);
        std::process::exit(128 + signal)
    }

    /// Ends the process in silence, as programs do when their reader has left.
    pub fn die_of_closed_pipe() -> ! {
        die_of(SIGPIPE)
    }
}

#[cfg(not(unix))]
mod system {
    const SIGINT: i32 = 2;

    pub fn listen(take_signal: impl Fn(i32) + Send + 'static) -> Result<(), ctrlc::Error> {
        ctrlc::set_handler(move || take_signal(SIGINT))
    }

    pub fn die_of(signal: i32) -> ! {
        std::process::exit(128 + signal)
    }

    pub fn die_of_closed_pipe() -> ! {
        std::process::exit(1)
    }
}
