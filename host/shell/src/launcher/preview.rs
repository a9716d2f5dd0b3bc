//! The chosen cart, played by its `preview`, with no sound and none of the player's data.
//!
//! It runs in the background, so that a cart which hangs or is slow cannot hold up the shelf.

use std::time::Duration;

use cartwheel_core::{Fault, Player, PreviewStep, Session};
use cartwheel_runtime::game::{Game, Mode, Options};
use cartwheel_runtime::platform::Background;
use cartwheel_sdk::{Button, InputFrame};

use super::shelf::Cartridge;
use crate::flashes::Damper;
use crate::picture::Picture;

/// For a cart with no `preview` of its own: a look at its title, and then the button that starts most games.
const USUAL: [PreviewStep; 2] = [
    PreviewStep { button: None, held: Vec::new(), frames: 90 },
    PreviewStep { button: Some(Button::A), held: Vec::new(), frames: 20 * 60 },
];
/// A preview starts again after this many frames at most, so that its history stays small.
const LENGTH: u64 = 45 * 60;

/// A running preview. Dropping it ends its game, when the frame in hand is done.
pub struct Preview {
    pub player: Player,
    frames: Background<(), Result<Picture, Fault>>,
    picture: Option<Picture>,
}

impl Preview {
    pub fn start(cart: &Cartridge, player: Player) -> Self {
        let source = cart.source.clone();
        let steps = Some(cart.manifest.preview.clone()).filter(|steps| !steps.is_empty());
        let steps = steps.unwrap_or(USUAL.to_vec());
        let tasks = source.platform.tasks.clone();
        let reduced_flashing = player.reduced_flashing;
        let options = Options { mode: Mode::Preview, player: player.clone(), ..Options::default() };
        let set_up = move || {
            let mut game = Game::open(source, options);
            let mut damper = Damper::default();
            move |_| {
                let game = game.as_mut().map_err(|why| Fault::new(&*why))?;
                let mut picture = next_frame(game, &steps)?;
                damper.apply(&mut picture, reduced_flashing);
                Ok(picture.halved())
            }
        };
        Self { player, frames: Background::start(&*tasks, Duration::ZERO, set_up), picture: None }
    }

    /// Takes the next frame if it is ready, or the fault that stopped the cart.
    pub fn tick(&mut self) -> Result<(), Fault> {
        if let Some(frame) = self.frames.poll() {
            self.picture = Some(frame?);
        }
        // One frame is asked for at a time, so the cart runs no faster than its frames are shown.
        if !self.frames.is_busy() {
            self.frames.ask(());
        }
        Ok(())
    }

    /// The newest frame, at half size.
    pub fn picture(&self) -> Option<&Picture> {
        self.picture.as_ref()
    }
}

/// The input of a frame, unless the steps are over by then.
fn input_at(frame: u64, steps: &[PreviewStep]) -> Option<InputFrame> {
    let mut input = InputFrame { mouse: (-1, -1), ..InputFrame::default() };
    let mut start = 0;
    for step in steps {
        if let Some(button) = step.button.filter(|_| frame == start) {
            input.set(button, 1, true);
        }
        let end = start + u64::from(step.frames);
        if (start..end).contains(&frame) {
            for &button in &step.held {
                input.set(button, 1, true);
            }
        }
        start = end;
    }
    (frame < start.min(LENGTH)).then_some(input)
}

fn next_frame(game: &mut Game, steps: &[PreviewStep]) -> Result<Picture, Fault> {
    let input = input_at(game.session().map_or(0, Session::frame), steps).or_else(|| {
        game.restart();
        input_at(0, steps)
    });
    game.step(&input.unwrap_or_default());
    // Nobody reads these, and they must not pile up.
    game.take_prints();
    game.take_notices();
    match game.fault() {
        Some(fault) => Err(fault.clone()),
        None => Ok(Picture::of(game.screen())),
    }
}
