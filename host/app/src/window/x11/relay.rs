//! Takes some of the window's messages out of macroquad's hands.
//!
//! GNOME sends a drag to the window itself, whatever proxy the window names, and X11 gives such a message
//! only to the connection that made the window. So it is caught as Xlib reads it.

use std::ffi::{c_int, c_void};
use std::sync::OnceLock;

use libloading::Library;
use x11rb::protocol::xproto::{CLIENT_MESSAGE_EVENT, ClientMessageEvent};
use x11rb::x11_utils::TryParse;

/// Xlib's reader of one kind of event. If it returns 0, the event is dropped.
type Reader = unsafe extern "C" fn(*mut c_void, *mut c_void, *const [u8; 32]) -> c_int;
type Taker = Box<dyn Fn(&ClientMessageEvent) -> bool + Send + Sync>;

static HOOK: OnceLock<(Reader, Taker)> = OnceLock::new();

/// From now on macroquad gets only the client messages for which `take` says false. Call it on the
/// window's thread.
pub fn intercept(take: Taker) -> Option<()> {
    // SAFETY: the types are those of <GL/glx.h> and <X11/Xlibint.h>. macroquad keeps both libraries
    // loaded, and reads its events only on this thread.
    unsafe {
        let gl = Library::new("libGL.so.1").ok()?;
        let xlib = Library::new("libX11.so.6").ok()?;
        let current: unsafe extern "C" fn() -> *mut c_void =
            *gl.get("glXGetCurrentDisplay").ok()?;
        let set_reader: unsafe extern "C" fn(*mut c_void, c_int, Reader) -> Reader =
            *xlib.get("XESetWireToEvent").ok()?;
        let previous = set_reader(current().as_mut()?, CLIENT_MESSAGE_EVENT.into(), read);
        HOOK.set((previous, take)).ok()
    }
}

unsafe extern "C" fn read(
    display: *mut c_void,
    event: *mut c_void,
    wire: *const [u8; 32],
) -> c_int {
    let Some((previous, take)) = HOOK.get() else { return 0 };
    // SAFETY: these are Xlib's own arguments, and every event is 32 bytes on the wire.
    let (is_kept, bytes) = unsafe { (previous(display, event, wire), &*wire) };
    match ClientMessageEvent::try_parse(bytes) {
        Ok((message, _)) if take(&message) => 0,
        _ => is_kept,
    }
}
