//! Ends the console in good order when its window is taken away: the X server has ended, or another
//! program has destroyed the window.
//!
//! macroquad never returns from that. Either Xlib calls `exit` on the window's thread, or the thread
//! waits for ever for an event. So whichever thread learns of the loss finishes the shell itself.

use std::sync::{Arc, OnceLock};

use cartwheel_core::Fault;
use x11rb::protocol::xproto::ConnectionExt;

use super::X11;
use crate::failure::conclude;
use crate::window::shell_thread;

static DESKTOP: OnceLock<Arc<X11>> = OnceLock::new();

/// Makes an `exit` inside Xlib wait until everything has been saved.
pub fn intercept_exit(desktop: Arc<X11>) {
    extern "C" fn at_exit() {
        if let Some(desktop) = DESKTOP.get() {
            end_console(desktop);
        }
    }
    DESKTOP.get_or_init(|| desktop);
    // SAFETY: the function takes no arguments and lasts as long as the program.
    unsafe { libc::atexit(at_exit) };
}

/// Finishes the shell and ends the process. It returns only if the console has ended by itself.
pub fn end_console(desktop: &X11) {
    shell_thread::end_with(|thread| {
        let was_running = thread.link().is_running();
        let mut done = thread.finish();
        // To destroy the window is only a rough way of closing it.
        if was_running && !is_window_destroyed(desktop) {
            done = Err(Fault::new("the connection to the display was lost").into());
        }
        let status = conclude(done);
        // SAFETY: `_exit` only ends the process. `exit` may not be called while it is running.
        unsafe { libc::_exit(status.into()) }
    });
}

/// Whether the server is still there to say that the window is not.
fn is_window_destroyed(desktop: &X11) -> bool {
    let Some(&window) = desktop.window.get() else { return false };
    let Ok(request) = desktop.server.get_window_attributes(window) else { return false };
    matches!(request.reply(), Err(x11rb::errors::ReplyError::X11Error(_)))
}
