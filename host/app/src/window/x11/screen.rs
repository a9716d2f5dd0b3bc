//! The displays that the window may be on.

use x11rb::protocol::randr::ConnectionExt as _;
use x11rb::protocol::xproto::{ConnectionExt as _, Window};
use x11rb::rust_connection::RustConnection;

/// The refresh rate of the display under the window's top left corner.
pub fn refresh_rate(server: &RustConnection, root: Window, window: Window) -> Option<f64> {
    let corner = server.translate_coordinates(window, root, 0, 0).ok()?.reply().ok()?;
    let resources = server.randr_get_screen_resources_current(root).ok()?.reply().ok()?;
    let is_within = |at: i16, start: i16, length: u16| {
        (0..i32::from(length)).contains(&(i32::from(at.max(0)) - i32::from(start)))
    };
    for &crtc in &resources.crtcs {
        let shown =
            server.randr_get_crtc_info(crtc, resources.config_timestamp).ok()?.reply().ok()?;
        if is_within(corner.dst_x, shown.x, shown.width)
            && is_within(corner.dst_y, shown.y, shown.height)
        {
            let mode = resources.modes.iter().find(|mode| mode.id == shown.mode)?;
            let dots = f64::from(mode.htotal) * f64::from(mode.vtotal);
            return (dots > 0.0).then(|| f64::from(mode.dot_clock) / dots);
        }
    }
    None
}
