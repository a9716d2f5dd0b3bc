//! The real program in a real window, under Xvfb.

#![cfg(target_os = "linux")]

mod desktop;
mod drops;
mod ending;
mod keyboard;
mod snake;
mod sound;
mod wine;

use cartwheel_tests::{Desk, Display, Running, eventually};
use x11rb::protocol::xproto::Window;

/// A red cart with a white corner pixel, that prints what it is given.
const PROBE: &str = r#"
function _update()
  if sys.frame() == 0 then print("ready") end
  for _, button in ipairs({ "up", "down", "left", "right", "a", "b", "mouse_left" }) do
    if input.pressed(button) then print(button .. " pressed", input.label(button), input.mouse()) end
    if input.released(button) then print(button .. " released") end
  end
  if sys.dropped_picture() then print("picture " .. sys.dropped_picture()) end
end
function _draw()
  gfx.clear(6)
  gfx.pixel(0, 0, 3)
end
"#;
const RED: u32 = 0xe8434b;
const WHITE: u32 = 0xfbf7ee;

/// A console whose window is open and has the keyboard.
struct Console {
    process: Running,
    window: Window,
    desk: Desk,
    display: Display,
}

impl Console {
    fn open(display: Display, desk: Desk, args: &[&str]) -> Self {
        let process = Running::start(display.attach(&mut desk.command(args)));
        let window = display.window("Cartwheel");
        display.run(&format!("xdotool windowfocus {window}"));
        Self { process, window, desk, display }
    }

    fn probe(display: Display) -> Self {
        let console = Self::open(display, Desk::with(&[("main.lua", PROBE)]), &["run", "main.lua"]);
        console.process.prints("ready");
        console
    }

    #[track_caller]
    fn shows(&self, x: i16, y: i16, rgb: u32) {
        let seen = || self.display.rgb(self.window, x, y);
        assert!(eventually(|| seen().filter(|seen| *seen == rgb)).is_some(), "{:06x?}", seen());
    }

    #[track_caller]
    fn has_size(&self, size: (u16, u16)) {
        let seen = || self.display.size(self.window);
        assert!(eventually(|| (seen() == size).then_some(())).is_some(), "{:?}", seen());
    }
}

fn display() -> Display {
    Display::new(1280, 960)
}

#[test]
fn with_no_display_the_console_exits_1_and_points_to_headless() {
    for args in ["", "run snake"] {
        Desk::new().run(args).fails(1, "--headless");
    }
}
