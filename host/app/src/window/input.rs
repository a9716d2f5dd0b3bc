//! Turns macroquad's input into the shell's events, in the order in which it came.

use std::sync::Arc;

use cartwheel_shell::{self as shell, Event};
use macroquad::input::utils::{register_input_subscriber, repeat_all_miniquad_input};
use macroquad::input::{KeyCode, MouseButton, is_mouse_button_down};
use macroquad::miniquad::{EventHandler, KeyMods};

use super::desktop::Desktop;
use super::display::Placement;
use super::keys;
use super::link::Link;

/// Something that the keyboard did.
pub enum KeyboardEvent {
    Typed(char, KeyMods),
    Pressed {
        /// The key's name, which goes by its place.
        key: String,
        /// The name that a shortcut such as Ctrl+V knows it by.
        shortcut: String,
        mods: KeyMods,
    },
    /// One that the shell takes as it is.
    Plain(Event),
}

pub struct Input {
    link: Link,
    desktop: Arc<dyn Desktop>,
    /// macroquad's number for our copy of the events.
    subscriber: usize,
    /// Whether macroquad's key events are passed on.
    uses_macroquad_keys: bool,
    is_typing: Option<bool>,
    held_buttons: Vec<MouseButton>,
    /// The part of a notch that a trackpad has scrolled by.
    scrolled: f32,
    placement: Placement,
}

impl Input {
    pub fn new(link: Link, desktop: Arc<dyn Desktop>) -> Self {
        Self {
            link,
            desktop,
            subscriber: register_input_subscriber(),
            uses_macroquad_keys: true,
            is_typing: None,
            held_buttons: Vec::new(),
            scrolled: 0.0,
            placement: Placement::current(0),
        }
    }

    /// Sends the shell every event since the last frame, so that no quick tap is lost.
    pub fn pass_on(&mut self, placement: Placement) {
        self.placement = placement;
        let is_typing = self.link.wants_text();
        if self.is_typing.replace(is_typing) != Some(is_typing) {
            self.desktop.set_typing(is_typing);
        }

        let keyboard_events = self.desktop.take_keyboard_events();
        self.uses_macroquad_keys = keyboard_events.is_none();
        for event in keyboard_events.into_iter().flatten() {
            self.keyboard(event);
        }
        repeat_all_miniquad_input(self, self.subscriber);
        // When the pointer leaves the window, macroquad lets its buttons go with no event.
        for button in self.held_buttons.clone() {
            if !is_mouse_button_down(button) {
                self.mouse_button(button, false);
            }
        }
    }

    fn macroquad_keyboard(&self, event: KeyboardEvent) {
        if self.uses_macroquad_keys {
            self.keyboard(event);
        }
    }

    fn keyboard(&self, event: KeyboardEvent) {
        match event {
            KeyboardEvent::Typed(character, mods) => {
                if is_text(character, mods) {
                    self.link.send(Event::Text(character));
                }
            }
            KeyboardEvent::Pressed { key, shortcut, mods } => {
                if is_paste(&shortcut, mods)
                    && self.link.wants_text()
                    && let Some(text) = self.desktop.clipboard()
                {
                    return self.link.send(Event::Paste(text));
                }
                self.link.send(Event::KeyDown { key, chord: mods.alt || mods.logo });
            }
            KeyboardEvent::Plain(event) => self.link.send(event),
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

fn is_text(character: char, mods: KeyMods) -> bool {
    // Option types characters on a Mac, and Windows reports AltGr as Ctrl and Alt together.
    let is_shortcut = if cfg!(target_os = "macos") { mods.ctrl } else { mods.ctrl != mods.alt };
    // macOS gives arrows and function keys characters from the private use area.
    let is_printed = !character.is_control() && !('\u{f700}'..='\u{f8ff}').contains(&character);
    is_printed && !is_shortcut && !mods.logo
}

fn is_paste(key: &str, mods: KeyMods) -> bool {
    key == "v" && (mods.ctrl || mods.logo) && !mods.alt || key == "insert" && mods.shift
}

/// Adds a turn to what has been scrolled, and takes the whole notches out.
fn take_notches(scrolled: &mut f32, turn: f32) -> i32 {
    // A turn the other way starts afresh, so that it is answered as soon as the first one was.
    if *scrolled * turn < 0.0 {
        *scrolled = 0.0;
    }
    *scrolled += turn;
    let notches = scrolled.trunc();
    *scrolled -= notches;
    notches as i32
}

impl EventHandler for Input {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        let (x, y) = self.placement.pixel_at(x, y);
        self.link.send(Event::MouseAt(x, y));
    }

    fn mouse_wheel_event(&mut self, _x: f32, y: f32) {
        let notches = take_notches(&mut self.scrolled, self.desktop.notches(y));
        if notches != 0 {
            self.link.send(Event::Wheel(notches));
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
        self.macroquad_keyboard(KeyboardEvent::Typed(character, mods));
    }

    // macroquad's `repeat` is wrong for a key that was released in another window, so the
    // shell tells repeats from presses itself.
    fn key_down_event(&mut self, code: KeyCode, mods: KeyMods, _repeat: bool) {
        if let Some(key) = keys::name(code) {
            self.macroquad_keyboard(KeyboardEvent::Pressed { shortcut: key.clone(), key, mods });
        }
    }

    fn key_up_event(&mut self, code: KeyCode, _mods: KeyMods) {
        if let Some(key) = keys::name(code) {
            self.macroquad_keyboard(KeyboardEvent::Plain(Event::KeyUp(key)));
        }
    }

    fn window_minimized_event(&mut self) {
        if !self.desktop.still_has_focus() {
            self.macroquad_keyboard(KeyboardEvent::Plain(Event::Focus(false)));
        }
    }

    fn window_restored_event(&mut self) {
        self.macroquad_keyboard(KeyboardEvent::Plain(Event::Focus(true)));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_trackpads_small_turns_add_up_to_notches() {
        let mut scrolled = 0.0;
        let turns = [0.25, 0.25, 0.25, 0.25, 0.75, -1.0, 2.5, 0.0, 0.5];
        let notches = turns.map(|turn| take_notches(&mut scrolled, turn));
        assert_eq!(notches, [0, 0, 0, 1, 0, -1, 2, 0, 1]);
    }
}
