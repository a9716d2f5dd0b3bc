//! The rules panel's place beside the picture.
//!
//! While the panel has the keys it is on the stack of screens, and the game waits. While the game has
//! them it is in [`Shell::dock`], where only the pointer reaches it.

use cartwheel_sdk::gfx::WIDTH;

use crate::Shell;
use crate::input::{Device, Nav};
use crate::screens::{Listening, Outcome, Place, RulesPanel, Screen};

impl Shell {
    /// Opens the panel, or moves the keys between it and the game. Over the game, it closes.
    pub(super) fn toggle_rules(&mut self) {
        self.close_workshop();
        if let Some(depth) = self.panel_depth() {
            self.close_down_to(depth + 1);
            return match self.console.is_docked {
                true => self.give_keys_to_game(),
                false => self.close_down_to(depth),
            };
        }
        let device = self.console.device;
        let is_new = self.dock.is_none();
        if is_new {
            let has_pointer = device != Device::Pad || self.console.has_touch_pad;
            self.console.is_docked = self.has_room && has_pointer;
        }
        let is_beside_menu = self.console.is_docked && self.place() == Place::Pause;
        if is_beside_menu {
            self.close_down_to(0);
        }
        let panel = self.dock.take().unwrap_or_else(RulesPanel::open);
        self.open(panel);
        if self.console.is_docked && device == Device::Mouse && (is_new || is_beside_menu) {
            self.wait_for_button();
        }
    }

    pub(super) fn set_room(&mut self, has_room: bool) {
        self.has_room = has_room;
        if !has_room {
            self.console.is_docked = false;
            if let Some(panel) = self.dock.take() {
                self.open(panel);
            }
        }
    }

    /// Brings up to date what the panel knows of its own place.
    pub(super) fn tend_dock(&mut self) {
        self.console.panel_has_keys = self.panel_depth().is_some();
        self.console.is_docked &= self.console.panel_has_keys || self.dock.is_some();
        if let Some(panel) = &mut self.dock {
            panel.tick(&mut self.console);
        }
    }

    /// Whether a point is on the docked panel.
    pub(super) fn is_on_side(&self, (x, _): (i32, i32)) -> bool {
        self.console.is_docked && x >= WIDTH
    }

    /// Gives the docked panel a command from the pointer.
    pub(super) fn point_at_side(&mut self, nav: &Nav) {
        let Some(panel) = docked(&mut self.dock, &mut self.screens) else { return };
        let outcome = panel.handle(nav, &mut self.console);
        let wants_keys = panel.listening() == Listening::Text;
        match outcome {
            Outcome::Close => {
                self.dock = None;
                self.close_down_to(self.panel_depth().unwrap_or(self.screens.len()));
            }
            Outcome::Stay if wants_keys && self.dock.is_some() => self.toggle_rules(),
            // A player who works the panel with the mouse has the other hand free to play.
            Outcome::Stay if matches!(nav, Nav::Click(..)) && self.place() == Place::Rules => {
                self.wait_for_button();
            }
            // One box for text is enough.
            Outcome::Open(_) if self.place() == Place::Text => {}
            // The panel takes the keys first, so that the game still waits when the box closes.
            Outcome::Open(screen) => {
                if self.dock.is_some() {
                    self.toggle_rules();
                }
                self.open(screen);
            }
            outcome => self.follow(outcome),
        }
    }

    /// Leaves the panel in view, and lets the game go on.
    pub(super) fn give_keys_to_game(&mut self) {
        self.dock = self.screens.pop();
        self.close_down_to(self.screens.len());
    }

    /// The same, but the game stands still until the player is ready.
    fn wait_for_button(&mut self) {
        self.give_keys_to_game();
        if let Some(play) = &mut self.console.play {
            play.freeze();
        }
    }

    fn panel_depth(&self) -> Option<usize> {
        self.screens.iter().position(|screen| screen.place() == Place::Rules)
    }
}

/// The rules panel, wherever it is.
pub(super) fn docked<'a>(
    dock: &'a mut Option<Box<dyn Screen>>,
    screens: &'a mut [Box<dyn Screen>],
) -> Option<&'a mut Box<dyn Screen>> {
    dock.iter_mut().chain(screens).find(|screen| screen.place() == Place::Rules)
}
