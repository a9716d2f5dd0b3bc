//! The window: a thin layer that hands events to the shell and shows the pictures it makes.
//!
//! It uses macroquad's lower half, miniquad, whose events come in order. The shell runs on a
//! thread of its own, so a cart that is stuck in a frame cannot freeze the window.

mod damage;
#[cfg_attr(target_os = "linux", path = "x11/mod.rs")]
#[cfg_attr(not(target_os = "linux"), path = "native.rs")]
mod desktop;
mod handler;
mod keyboard;
mod keys;
mod layout;
mod screen;
mod worker;

use std::panic::{self, AssertUnwindSafe};
use std::sync::{Arc, Mutex, PoisonError};

use cartwheel_core::Fault;
use cartwheel_sdk::gfx::{HEIGHT, WIDTH};
use macroquad::miniquad::{self, conf};

use crate::cli::{Done, Failure};
use crate::shell::{self, Start};
use crate::stop;
use desktop::Desktop;
use handler::Handler;
use worker::Worker;

/// The window's class on X11.
const CLASS: &str = "cartwheel";

/// The shell's thread, where any thread that has to end the console can reach it.
static WORKER: Mutex<Option<Worker>> = Mutex::new(None);

/// Opens the window and runs the console until the player quits.
pub fn run(start: Start) -> Done {
    let desktop = Arc::new(Desktop::connect().map_err(|cause| no_window(&cause))?);
    let window_title = start.title();
    stop::catch_signals(stop::PATIENCE);
    let (worker, view) = Worker::spawn(start, Arc::clone(&desktop))?;
    let link = worker.link();
    *WORKER.lock().unwrap_or_else(PoisonError::into_inner) = Some(worker);

    let (width, height) = size(view.scale, &desktop);
    let conf = conf::Conf {
        window_title,
        window_width: width as i32,
        window_height: height as i32,
        high_dpi: true,
        icon: icon(),
        platform: conf::Platform {
            blocking_event_loop: true,
            linux_wm_class: CLASS,
            ..Default::default()
        },
        ..Default::default()
    };
    let shown = without_panic(move || {
        miniquad::start(conf, move || Box::new(Handler::new(link, desktop, view)));
    });
    let finished = with_worker(Worker::finish).unwrap_or(Ok(()));
    shown.map_err(|cause| no_window(&cause)).and(finished)
}

/// Gives the shell's thread to the first caller. Any other waits until `end` is over.
fn with_worker<T>(end: impl FnOnce(Worker) -> T) -> Option<T> {
    let mut worker = WORKER.lock().unwrap_or_else(PoisonError::into_inner);
    worker.take().map(end)
}

fn no_window(cause: &str) -> Failure {
    let message = format!(
        "cannot open a window: {cause}\n\
         With no display, use --headless: cartwheel run CART --headless --frames 60"
    );
    Fault::new(message).into()
}

/// The window's size at `scale`, or at the largest scale that fits the desktop.
fn size(scale: u32, desktop: &Desktop) -> (u32, u32) {
    let (width, height) = (WIDTH as u32, HEIGHT as u32);
    let fits = |(across, down): (u32, u32)| (across / width).min(down / height);
    let scale = scale.min(desktop.room().map_or(scale, fits)).max(1);
    (width * scale, height * scale)
}

fn icon() -> Option<conf::Icon> {
    let big = shell::icon();
    let (medium, small) = (big.halved(), big.halved().halved());
    Some(conf::Icon {
        small: small.rgba.try_into().ok()?,
        medium: medium.rgba.try_into().ok()?,
        big: big.rgba.try_into().ok()?,
    })
}

/// Runs `work`, and turns a panic on this thread into its message. That is how macroquad reports
/// a missing library or graphics driver.
fn without_panic(work: impl FnOnce()) -> Result<(), String> {
    let (this_thread, report) = (std::thread::current().id(), panic::take_hook());
    panic::set_hook(Box::new(move |info| {
        if std::thread::current().id() != this_thread {
            report(info);
        }
    }));
    panic::catch_unwind(AssertUnwindSafe(work)).map_err(|payload| {
        let text = payload.downcast_ref::<String>().map(String::as_str);
        let text = text.or(payload.downcast_ref::<&str>().copied());
        format!("X11 or OpenGL is not available ({})", text.unwrap_or("no cause given"))
    })
}
