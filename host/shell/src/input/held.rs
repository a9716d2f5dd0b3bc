//! Gathers the input of a cart's next frame, so that no tap is lost between two frames.

use cartwheel_sdk::{Button, InputFrame, PLAYERS, Stick};

use super::{Bindings, Control};

/// The button, and its player, that a held key works.
#[derive(Clone, Copy, PartialEq)]
enum Meaning {
    /// No frame has seen the key yet.
    Unsettled,
    Works(Button, usize),
    /// It only types, or its button changed while it was held.
    Nothing,
}

/// What the cart sees held. Only presses made in play get here, so the one that closes a menu
/// never does.
#[derive(Default)]
pub struct HeldInput {
    down: Vec<(Control, Meaning)>,
    /// What has gone down or up since the last frame.
    changed: Vec<Control>,
    /// Where each player's sticks lean.
    pub sticks: [[Stick; 2]; PLAYERS],
    /// The rest of the next frame: the pointer, typed text and the like.
    pub next: InputFrame,
}

impl HeldInput {
    /// Whether a change of `control` would hide an earlier change, so must wait a frame.
    pub fn must_wait(&self, control: &Control, bindings: &Bindings) -> bool {
        let button = bindings.button(control);
        let same = |other| other == control || button.is_some() && bindings.button(other) == button;
        self.changed.iter().any(same)
    }

    /// Whether there is input that no frame has seen yet.
    pub fn is_fresh(&self) -> bool {
        !self.changed.is_empty()
    }

    pub fn press(&mut self, control: Control, only_types: bool) {
        self.changed.push(control.clone());
        self.down.push((control, if only_types { Meaning::Nothing } else { Meaning::Unsettled }));
    }

    pub fn release(&mut self, control: &Control) {
        let released = self.down.extract_if(.., |(held, _)| held == control);
        self.changed.extend(released.map(|(control, _)| control));
    }

    /// The next frame's input.
    pub fn take(&mut self, bindings: &Bindings, text_mode: bool) -> InputFrame {
        let mouse = self.next.mouse;
        let mut frame =
            std::mem::replace(&mut self.next, InputFrame { mouse, ..Default::default() });
        frame.sticks = self.sticks;
        self.changed.clear();
        for (control, meaning) in &mut self.down {
            // Enter starts a game for two, and then is the second player's button. That is no press.
            *meaning = match (bindings.button(control), *meaning) {
                (Some((button, player)), Meaning::Unsettled) => Meaning::Works(button, player),
                (now, Meaning::Works(button, player)) if now == Some((button, player)) => *meaning,
                _ => Meaning::Nothing,
            };
            let types = text_mode && matches!(control, Control::Key(_));
            if let (Meaning::Works(button, player), false) = (*meaning, types) {
                frame.set(button, player, true);
            }
            if let Control::Key(key) = control {
                frame.keys.push(key.clone());
            }
        }
        frame
    }
}
