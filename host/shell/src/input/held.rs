//! Gathers the input of a cart's next frame, so that no tap is lost between two frames.

use cartwheel_sdk::InputFrame;

use super::{Bindings, Control};

/// What the cart sees held. Only presses made in play get here, so the one that closes a menu
/// never does.
#[derive(Default)]
pub struct HeldInput {
    down: Vec<Control>,
    /// The held keys that went down while the cart was taking text, and so work no button.
    typing: Vec<Control>,
    /// What has gone down or up since the last frame.
    changed: Vec<Control>,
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
        self.typing.retain(|held| *held != control);
        self.typing.extend(only_types.then(|| control.clone()));
        self.changed.push(control.clone());
        self.down.push(control);
    }

    pub fn release(&mut self, control: &Control) {
        self.changed.extend(self.down.extract_if(.., |held| held == control));
    }

    /// The next frame's input.
    pub fn take(&mut self, bindings: &Bindings, text_mode: bool) -> InputFrame {
        let mouse = self.next.mouse;
        let mut frame =
            std::mem::replace(&mut self.next, InputFrame { mouse, ..Default::default() });
        self.changed.clear();
        for control in &self.down {
            let types =
                self.typing.contains(control) || text_mode && matches!(control, Control::Key(_));
            if let Some((button, player)) = bindings.button(control).filter(|_| !types) {
                frame.set(button, player, true);
            }
            if let Control::Key(key) = control {
                frame.keys.push(key.clone());
            }
        }
        frame
    }
}
