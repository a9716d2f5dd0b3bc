//! Gathers the input of a cart's next frame, so that no tap is lost between two frames.

use cartwheel_sdk::InputFrame;

use super::{Bindings, Source};

/// What the cart sees held. Only presses made in play get here, so the one that closes a menu
/// never does.
#[derive(Default)]
pub struct Held {
    down: Vec<Source>,
    /// The held keys that went down while the cart was taking text, and so work no button.
    typing: Vec<Source>,
    /// What has gone down or up since the last frame.
    changed: Vec<Source>,
    /// The rest of the next frame: the pointer, typed text and the like.
    pub next: InputFrame,
}

impl Held {
    /// Whether a change of `source` would hide an earlier change, so must wait a frame.
    pub fn must_wait(&self, source: &Source, bindings: &Bindings) -> bool {
        let button = bindings.button(source);
        let same = |other| other == source || button.is_some() && bindings.button(other) == button;
        self.changed.iter().any(same)
    }

    /// Whether there is input that no frame has seen yet.
    pub fn is_fresh(&self) -> bool {
        !self.changed.is_empty()
    }

    pub fn press(&mut self, source: Source, only_types: bool) {
        self.typing.retain(|held| *held != source);
        self.typing.extend(only_types.then(|| source.clone()));
        self.changed.push(source.clone());
        self.down.push(source);
    }

    pub fn release(&mut self, source: &Source) {
        self.changed.extend(self.down.extract_if(.., |held| held == source));
    }

    /// The next frame's input.
    pub fn take(&mut self, bindings: &Bindings, text_mode: bool) -> InputFrame {
        let mouse = self.next.mouse;
        let mut frame =
            std::mem::replace(&mut self.next, InputFrame { mouse, ..Default::default() });
        self.changed.clear();
        for source in &self.down {
            let types =
                self.typing.contains(source) || text_mode && matches!(source, Source::Key(_));
            if let Some((button, player)) = bindings.button(source).filter(|_| !types) {
                frame.set(button, player, true);
            }
            if let Source::Key(key) = source {
                frame.keys.push(key.clone());
            }
        }
        frame
    }
}
