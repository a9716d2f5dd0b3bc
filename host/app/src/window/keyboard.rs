//! Turns macroquad's key events into presses and releases of keys named by their place.

use cartwheel_shell::Event;
use macroquad::input::KeyCode;

use super::desktop::Desktop;
use super::keys;
use super::layout::{KeyPosition, Layout};

/// What must be remembered from one key event to the next.
#[derive(Default)]
pub struct Keyboard {
    layout: Option<Layout>,
    /// On X11 a key's character arrives just before the key.
    typed: Option<char>,
    /// The held keys that macroquad has no code for, oldest first.
    uncoded: Vec<KeyPosition>,
}

impl Keyboard {
    /// Reads the layout afresh, and gives the event that tells the shell of it.
    pub fn read_layout(&mut self, desktop: &Desktop) -> Event {
        self.layout = desktop.layout();
        self.uncoded.clear();
        Event::Layout(self.layout.iter().flat_map(Layout::legends).collect())
    }

    pub fn typed(&mut self, character: char) {
        self.typed = Some(character);
    }

    /// The name of the key that went down.
    pub fn pressed(&mut self, code: KeyCode) -> Option<String> {
        let typed = self.typed.take();
        if code != KeyCode::Unknown {
            return self.name(code);
        }
        let place = self.layout.as_ref()?.place_of_typed(typed?)?;
        if !self.uncoded.contains(&place) {
            self.uncoded.push(place);
        }
        Some(place.us.to_string())
    }

    /// The names of the keys that went up. The release of a key without a code does not say
    /// which it was, so the server is asked which are still held.
    pub fn released(&mut self, code: KeyCode, desktop: &Desktop) -> Vec<String> {
        if code != KeyCode::Unknown {
            return self.name(code).into_iter().collect();
        }
        let only = self.uncoded.len() == 1;
        let up = self.uncoded.extract_if(.., |place| only || !desktop.is_held(place.code));
        up.map(|place| place.us.to_string()).collect()
    }

    fn name(&self, code: KeyCode) -> Option<String> {
        let place = keys::character(code).and_then(|typed| self.layout.as_ref()?.place_of(typed));
        place.map(|place| place.us.to_string()).or_else(|| keys::name(code))
    }
}
