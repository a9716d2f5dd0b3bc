//! Turns macroquad's input into the shell's events, in the order in which it came.

use std::sync::Arc;

use cartwheel_shell::{self as shell, Event};
use macroquad::input::utils::{register_input_subscriber, repeat_all_miniquad_input};
use macroquad::input::{KeyCode, MouseButton, is_mouse_button_down};
use macroquad::miniquad::window::clipboard_get;
use macroquad::miniquad::{EventHandler, KeyMods};

use super::desktop::Desktop;
use super::display::Placement;
use super::keyboard::Keyboard;
use super::link::Link;

pub struct Input {
    link: Link,
    desktop: Arc<Desktop>,
    keyboard: Keyboard,
    /// macroquad's number for our copy of the events.
    subscriber: usize,
    held_buttons: Vec<MouseButton>,
    placement: Placement,
}

impl Input {
    pub fn new(link: Link, desktop: Arc<Desktop>) -> Self {
        let mut keyboard = Keyboard::default();
        link.send(keyboard.read_layout(&desktop));
        let subscriber = register_input_subscriber();
        let placement = Placement::current(false);
        Self { link, desktop, keyboard, subscriber, held_buttons: Vec::new(), placement }
    }

    /// Sends the shell every event since the last frame, so that no quick tap is lost.
    pub fn pass_on(&mut self, placement: Placement) {
        self.placement = placement;
        repeat_all_miniquad_input(self, self.subscriber);
        // When the pointer leaves the window, macroquad lets its buttons go with no event.
        for button in self.held_buttons.clone() {
            if !is_mouse_button_down(button) {
                self.mouse_button(button, false);
            }
        }
    }

    fn mouse_button(&mut self, button: MouseButton, down: bool) {
        self.held_buttons.retain(|held| *held != button);
        if down {
            self.held_buttons.push(button);
        }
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

fn is_paste(code: KeyCode, mods: KeyMods) -> bool {
    code == KeyCode::V && (mods.ctrl || mods.logo) && !mods.alt
        || code == KeyCode::Insert && mods.shift
}

impl EventHandler for Input {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        let (x, y) = self.placement.pixel_at(x, y);
        self.link.send(Event::MouseAt(x, y));
    }

    fn mouse_wheel_event(&mut self, _x: f32, y: f32) {
        // Each system has its own unit, so one event is one notch.
        if y != 0.0 {
            self.link.send(Event::Wheel(y.signum() as i32));
        }
    }

    fn mouse_button_down_event(&mut self, button: MouseButton, x: f32, y: f32) {
        self.mouse_motion_event(x, y);
        self.mouse_button(button, true);
    }

    fn mouse_button_up_event(&mut self, button: MouseButton, x: f32, y: f32) {
        self.mouse_motion_event(x, y);
        self.mouse_button(button, false);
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
        if is_paste(code, mods)
            && self.link.wants_text()
            && let Some(text) = clipboard_get()
        {
            return self.link.send(Event::Paste(text));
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
}
