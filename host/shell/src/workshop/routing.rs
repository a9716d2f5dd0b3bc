//! The workshop's place in the shell, and which events are for it.
//!
//! The game keeps the keyboard and the pads, so that one hand can play while the other draws.

use cartwheel_sdk::gfx::WIDTH;

use super::pointer::Input;
use super::{Request, Workshop};
use crate::Shell;
use crate::input::{Control, Event, MouseButton, Nav};
use crate::screens::Place;

/// Every way into the workshop asks this, so that without the feature the compiler leaves it all out.
const IS_BUILT_IN: bool = cfg!(feature = "workshop");

impl Shell {
    pub(crate) fn toggle_workshop(&mut self) {
        if !IS_BUILT_IN || self.console.play.is_none() {
            return;
        }
        if self.open_workshop().is_some() {
            return self.close_workshop();
        }
        self.dock = None;
        if self.place() != Place::Error {
            self.close_down_to(0);
        }
        let workshop = self.workshop.get_or_insert_with(|| Box::new(Workshop::new()));
        workshop.is_open = true;
        workshop.was_crowded_out = false;
    }

    /// The editors keep their places and their history for when it is opened again.
    pub(crate) fn close_workshop(&mut self) {
        if let Some(workshop) = self.workshop.as_mut().filter(|_| IS_BUILT_IN) {
            workshop.is_open = false;
            workshop.inputs = Default::default();
            workshop.files.write_all(&mut self.console);
        }
    }

    pub(crate) fn open_workshop(&self) -> Option<&Workshop> {
        let workshop = self.workshop.as_deref().filter(|_| IS_BUILT_IN)?;
        (workshop.is_open && self.console.play.is_some()).then_some(workshop)
    }

    /// Whether the workshop is what the player sees in the game's place.
    pub(crate) fn is_under_workshop(&self) -> bool {
        self.screens.is_empty() && self.open_workshop().is_some_and(|workshop| !workshop.is_docked)
    }

    pub(crate) fn tick_workshop(&mut self) {
        let Some(workshop) =
            self.workshop.as_mut().filter(|_| IS_BUILT_IN && self.console.play.is_some())
        else {
            return;
        };
        if !workshop.is_open {
            return workshop.files.end_frame(&mut self.console, false);
        }
        workshop.was_crowded_out |= workshop.is_docked && !self.has_room;
        workshop.is_docked = self.has_room && !workshop.was_crowded_out;
        match workshop.tick(&mut self.console, self.time) {
            Some(Request::Do(action)) => self.act(action),
            Some(Request::Copy) => self.play_in_copy(),
            None => {}
        }
    }

    /// Gives the workshop an event if it is meant for it, and says whether it was.
    pub(crate) fn workshop_takes(&mut self, event: &Event) -> bool {
        let Some(is_docked) = self.open_workshop().map(|workshop| workshop.is_docked) else {
            return false;
        };
        let covers = self.is_under_workshop();
        let has_keys = self.screens.is_empty() || self.place() == Place::Error;
        let is_control_held = self.inbox.holds("_ctrl");
        let shift = if self.inbox.holds("_shift") { "shift+" } else { "" };
        let is_game_dragged = self.inbox.holds_mouse();
        let (x, y) = match *event {
            Event::MouseAt(x, y) => (x, y),
            _ => self.inbox.pointer,
        };
        let Some(workshop) = &mut self.workshop else { return false };
        let inputs = &mut workshop.inputs;
        let has_pointer =
            inputs.holds_button || !is_game_dragged && (covers || is_docked && x >= WIDTH);

        let input = match event {
            Event::MouseAt(..) if has_pointer => {
                self.inbox.pointer = (x, y);
                Input::Move(if is_docked { x - WIDTH } else { x }, y)
            }
            Event::MouseAt(..) => {
                inputs.push(Input::Move(-1, -1));
                return false;
            }
            &Event::Mouse { button, down } if has_pointer => {
                if down == inputs.holds_button {
                    return true;
                }
                Input::Button { is_down: down, is_other: button != MouseButton::Left }
            }
            Event::Mouse { button: MouseButton::Left, down: true }
                if workshop.editors[workshop.tab].is_picking() && has_keys =>
            {
                Input::Pick(x, y)
            }
            Event::Focus(false) if inputs.holds_button => {
                inputs.push(Input::Button { is_down: false, is_other: false });
                return false;
            }
            Event::Wheel(notches) if has_pointer => Input::Wheel(*notches),
            _ if !has_keys => return false,
            Event::KeyDown { key, .. } if key == "f12" || key.ends_with("_ctrl") => return false,
            Event::KeyDown { key, .. } if workshop.had_dialog => {
                let Some(nav) = Nav::of(&Control::Key(key.clone()), (x, y), true) else {
                    return true;
                };
                Input::Key(nav)
            }
            Event::Text(letter) if workshop.had_dialog => Input::Key(Nav::Type(*letter)),
            Event::Paste(text) if workshop.had_dialog => {
                for letter in text.chars().filter(|letter| !letter.is_control()).take(256) {
                    inputs.push(Input::Key(Nav::Type(letter)));
                }
                return true;
            }
            // A shortcut goes by the letter that is printed on its key.
            Event::KeyDown { key, chord } if (*chord || is_control_held) && key.len() == 1 => {
                let printed = self.console.labels.key(key).to_lowercase();
                Input::Shortcut(format!(
                    "{shift}{}",
                    if printed.is_ascii() { &printed } else { key }
                ))
            }
            Event::KeyDown { key, .. } if key == "escape" && covers => {
                self.close_workshop();
                return true;
            }
            _ => return false,
        };
        inputs.push(input);
        true
    }
}
