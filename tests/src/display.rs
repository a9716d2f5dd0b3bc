//! A private X server, for tests and benchmarks of the real window.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

use x11rb::connection::Connection;
use x11rb::protocol::xproto::{AtomEnum, ConnectionExt, ImageFormat, MapState, Window};
use x11rb::rust_connection::RustConnection;

use crate::eventually;

/// An Xvfb with no window manager. Dropping it ends it.
pub struct Display {
    /// A connection to it.
    pub server: RustConnection,
    xvfb: Child,
    name: String,
}

impl Display {
    /// Starts a server with a screen of this size, on a free display number.
    pub fn new(width: u32, height: u32) -> Self {
        let mut xvfb = Command::new("Xvfb");
        xvfb.args(["-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0"]);
        xvfb.arg(format!("{width}x{height}x24")).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut xvfb = xvfb.spawn().expect("Xvfb is installed");
        let mut number = String::new();
        BufReader::new(xvfb.stdout.as_mut().unwrap()).read_line(&mut number).unwrap();
        let name = format!(":{}", number.trim());
        Self { server: RustConnection::connect(Some(&name)).unwrap().0, xvfb, name }
    }

    /// Makes a command use this display, and find no sound card.
    pub fn attach<'a>(&self, command: &'a mut Command) -> &'a mut Command {
        command.env("DISPLAY", &self.name).env_remove("WAYLAND_DISPLAY").env("LC_ALL", "C.UTF-8");
        command.env("ALSA_CONFIG_PATH", "/dev/null").env("SDL_AUDIODRIVER", "dummy")
    }

    /// Runs a tool such as `xdotool` on this display. The line is split at spaces.
    #[track_caller]
    pub fn run(&self, line: &str) {
        let mut words = line.split_whitespace();
        let mut command = Command::new(words.next().unwrap());
        assert!(self.attach(command.args(words)).status().unwrap().success(), "{line}");
    }

    /// The whole screen's window.
    pub fn root(&self) -> Window {
        self.server.setup().roots[0].root
    }

    /// Waits for a window with this title to be shown.
    pub fn window(&self, title: &str) -> Window {
        eventually(|| self.find(self.root(), title)).expect("no window opened")
    }

    /// A window's width and height.
    pub fn size(&self, window: Window) -> (u16, u16) {
        let geometry = self.server.get_geometry(window).unwrap().reply().unwrap();
        (geometry.width, geometry.height)
    }

    /// The colour at a point of a window, as 0xRRGGBB.
    pub fn rgb(&self, window: Window, x: i16, y: i16) -> Option<u32> {
        let image = self.server.get_image(ImageFormat::Z_PIXMAP, window, x, y, 1, 1, 0xff_ffff);
        Some(u32::from_le_bytes(image.ok()?.reply().ok()?.data.try_into().ok()?))
    }

    fn find(&self, window: Window, title: &str) -> Option<Window> {
        let server = &self.server;
        let name = server.get_property(false, window, AtomEnum::WM_NAME, AtomEnum::ANY, 0, 64);
        let state = server.get_window_attributes(window).ok()?.reply().ok()?.map_state;
        if name.ok()?.reply().ok()?.value == title.as_bytes() && state == MapState::VIEWABLE {
            return Some(window);
        }
        let children = server.query_tree(window).ok()?.reply().ok()?.children;
        children.into_iter().find_map(|child| self.find(child, title))
    }
}

impl Drop for Display {
    fn drop(&mut self) {
        // Asked politely, it removes its socket and lock file.
        let _ = Command::new("sh").args(["-c", &format!("kill {}", self.xvfb.id())]).status();
        let _ = self.xvfb.wait();
    }
}
