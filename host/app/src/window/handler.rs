//! The window's own thread: passes events on at once, and draws when there is a new picture.

use std::sync::Arc;
use std::time::Duration;

use macroquad::miniquad::{EventHandler, KeyCode, KeyMods, MouseButton, window};

use super::desktop::Desktop;
use super::keyboard::Keyboard;
use super::screen::{Placement, Screen};
use super::worker::Link;
use crate::shell::{self, Event, View};

/// How long a window that cannot be woken waits for a picture before it looks for events.
const EVENT_INTERVAL: Duration = Duration::from_millis(4);

pub struct Handler {
    link: Link,
    desktop: Arc<Desktop>,
    keyboard: Keyboard,
    screen: Option<Screen>,
    view: View,
}

impl Handler {
    pub fn new(link: Link, desktop: Arc<Desktop>, view: View) -> Self {
        desktop.adopt_window(link.clone());
        let screen = Screen::new().inspect_err(|message| link.fail(message)).ok();
        let mut keyboard = Keyboard::default();
        link.send(keyboard.read_layout(&desktop));
        link.start();
        window::schedule_update();
        Self { link, desktop, keyboard, screen, view: View { fullscreen: false, ..view } }
    }

    fn adopt(&mut self, view: View) {
        let old = std::mem::replace(&mut self.view, view);
        if view.fullscreen != old.fullscreen
            && self.desktop.set_fullscreen(view.fullscreen).is_none()
        {
            window::set_fullscreen(view.fullscreen);
        }
        if view.scale != old.scale && !view.fullscreen {
            let (width, height) = super::size(view.scale, &self.desktop);
            window::set_window_size(width, height);
        }
    }

    fn draw_soon(&self) {
        window::schedule_update();
        self.desktop.nudge_window();
    }

    fn mouse_button(&mut self, button: MouseButton, down: bool, x: f32, y: f32) {
        self.mouse_motion_event(x, y);
        let button = match button {
            MouseButton::Left => shell::MouseButton::Left,
            MouseButton::Right => shell::MouseButton::Right,
            MouseButton::Middle => shell::MouseButton::Middle,
            MouseButton::Unknown => return,
        };
        self.link.send(Event::Mouse { button, down });
    }
}

/// Whether Alt or Cmd is held. Windows reports AltGr, which types characters, as Ctrl and Alt.
fn is_chord(mods: KeyMods) -> bool {
    mods.logo || (mods.alt && !mods.ctrl)
}

impl EventHandler for Handler {
    fn update(&mut self) {
        let patience = if self.desktop.can_wake_window() {
            Duration::ZERO
        } else {
            window::schedule_update();
            EVENT_INTERVAL
        };
        let screen = &mut self.screen;
        match self.link.receive(patience, |rgba| screen.iter_mut().for_each(|s| s.upload(rgba))) {
            Some(view) => self.adopt(view),
            None => window::order_quit(),
        }
    }

    fn draw(&mut self) {
        if let Some(screen) = &mut self.screen {
            screen.draw(self.view.crt);
        }
    }

    fn resize_event(&mut self, _width: f32, _height: f32) {
        self.draw_soon();
    }

    fn mouse_leave_event(&mut self) {
        self.draw_soon();
    }

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        let (x, y) = Placement::within(window::screen_size()).pixel_at(x, y);
        self.link.send(Event::MouseAt(x, y));
    }

    fn mouse_wheel_event(&mut self, _x: f32, y: f32) {
        // Each system has its own unit, so one event is one notch.
        if y != 0.0 {
            self.link.send(Event::Wheel(y.signum() as i32));
        }
    }

    fn mouse_button_down_event(&mut self, button: MouseButton, x: f32, y: f32) {
        self.mouse_button(button, true, x, y);
    }

    fn mouse_button_up_event(&mut self, button: MouseButton, x: f32, y: f32) {
        self.mouse_button(button, false, x, y);
    }

    fn char_event(&mut self, character: char, mods: KeyMods, _repeat: bool) {
        self.keyboard.typed(character);
        // macOS gives arrows and function keys characters from the private use area.
        let types = !character.is_control() && !('\u{f700}'..='\u{f8ff}').contains(&character);
        if types && !is_chord(mods) && mods.ctrl == mods.alt {
            self.link.send(Event::Text(character));
        }
    }

    // macroquad's `repeat` is wrong for a key that was released in another window, so the
    // shell tells repeats from presses itself.
    fn key_down_event(&mut self, code: KeyCode, mods: KeyMods, _repeat: bool) {
        if self.desktop.layout_changed() {
            self.link.send(self.keyboard.read_layout(&self.desktop));
        }
        if let Some(key) = self.keyboard.pressed(code) {
            self.link.send(Event::KeyDown { key, chord: mods.alt || mods.logo });
        }
    }

    fn key_up_event(&mut self, code: KeyCode, _mods: KeyMods) {
        for key in self.keyboard.released(code, &self.desktop) {
            self.link.send(Event::KeyUp(key));
        }
    }

    fn window_minimized_event(&mut self) {
        self.link.send(Event::Focus(false));
    }

    fn window_restored_event(&mut self) {
        self.link.send(self.keyboard.read_layout(&self.desktop));
        self.link.send(Event::Focus(true));
    }

    // The window closes when the shell has finished, since on macOS nothing runs after that.
    fn quit_requested_event(&mut self) {
        window::cancel_quit();
        self.link.send(Event::Quit);
    }

    fn files_dropped_event(&mut self) {
        for path in (0..window::dropped_file_count()).filter_map(window::dropped_file_path) {
            self.link.send(Event::Dropped(path));
        }
    }
}
