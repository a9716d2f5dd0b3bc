//! The window: a thin layer that hands events to the shell and shows the pictures it makes.
//!
//! The shell runs on a thread of its own, so a cart that is stuck in a frame cannot freeze the window.

mod desktop;
mod display;
mod frames;
mod input;
mod keys;
mod link;
mod room;
mod shell_thread;
#[cfg_attr(target_os = "linux", path = "x11/mod.rs")]
#[cfg_attr(target_os = "macos", path = "macos.rs")]
#[cfg_attr(windows, path = "windows/mod.rs")]
mod system;

use std::panic::{self, AssertUnwindSafe};

use cartwheel_core::Fault;
use cartwheel_shell::{Picture, Start, View};
use macroquad::Window;
use macroquad::conf::{Conf, UpdateTrigger};
use macroquad::miniquad::conf::{Icon, Platform};

use crate::capture::Recording;
use crate::failure::{CommandError, Done};
use crate::stop;
use shell_thread::ShellThread;

/// The window's class on X11.
const CLASS: &str = "cartwheel";

/// Opens the window and runs the console until the player quits.
pub fn run(start: Start, recording: Recording) -> Done {
    let desktop = system::connect().map_err(|cause| no_window(&cause))?;
    let title = start.title();
    let icon = start.icon();
    stop::catch_signals(stop::PATIENCE);
    let waker = desktop.clone();
    let (thread, view) =
        ShellThread::spawn(start, recording, Box::new(move || waker.wake_window()))?;
    let link = thread.link();
    shell_thread::keep(thread);

    let size = display::window_size(view.scale, desktop.density(), desktop.room());
    let config = config(title, icon, desktop.opening_size(size));
    let frames = frames::run(link, desktop, View { fullscreen: false, ..view });
    let shown = without_panic(|| Window::from_config(config, frames));
    let finished = shell_thread::end_with(ShellThread::finish).unwrap_or(Ok(()));
    shown.map_err(|cause| no_window(&cause)).and(finished)
}

fn config(window_title: String, icon: Picture, (width, height): (u32, u32)) -> Conf {
    Conf {
        miniquad_conf: macroquad::window::Conf {
            window_title,
            window_width: width as i32,
            window_height: height as i32,
            // On Windows the desktop sees to that itself.
            high_dpi: !cfg!(windows),
            icon: in_three_sizes(icon),
            platform: Platform {
                blocking_event_loop: true,
                linux_wm_class: CLASS,
                ..Default::default()
            },
            ..Default::default()
        },
        update_on: Some(UpdateTrigger {
            key_down: true,
            mouse_down: true,
            mouse_up: true,
            mouse_motion: true,
            mouse_wheel: true,
            ..Default::default()
        }),
        ..Default::default()
    }
}

fn no_window(cause: &str) -> CommandError {
    let message = format!(
        "cannot open a window: {cause}\n\
         With no display, use --headless: cartwheel run CART --headless --frames 60"
    );
    Fault::new(message).into()
}

fn in_three_sizes(big: Picture) -> Option<Icon> {
    let medium = big.halved();
    let small = medium.halved();
    Some(Icon {
        small: small.rgba.try_into().ok()?,
        medium: medium.rgba.try_into().ok()?,
        big: big.rgba.try_into().ok()?,
    })
}

/// Runs `work`, and turns a panic on this thread into its message. That is how macroquad reports
/// a missing library or graphics driver.
fn without_panic(work: impl FnOnce()) -> Result<(), String> {
    let this_thread = std::thread::current().id();
    let report = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        if std::thread::current().id() != this_thread {
            report(info);
        }
    }));
    panic::catch_unwind(AssertUnwindSafe(work)).map_err(|payload| {
        let text = payload.downcast_ref::<String>().map(String::as_str);
        let text = text.or(payload.downcast_ref::<&str>().copied());
        format!(
            "the window system or OpenGL is not available ({})",
            text.unwrap_or("no cause given")
        )
    })
}
