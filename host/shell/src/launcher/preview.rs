//! The chosen cart, playing with no input, no sound and none of the player's data.
//!
//! It runs in the background, so that a cart which hangs or is slow cannot hold up the shelf.

use std::time::Duration;

use cartwheel_core::{Fault, Player};
use cartwheel_runtime::cart::Source;
use cartwheel_runtime::game::{Game, Mode, Options};
use cartwheel_runtime::platform::Background;
use cartwheel_sdk::InputFrame;

use crate::flashes::Damper;
use crate::picture::Picture;

/// A preview starts again after this many frames, so that its history stays small.
const LENGTH: u64 = 45 * 60;

/// A running preview. Dropping it ends its game, when the frame in hand is done.
pub struct Preview {
    pub player: Player,
    frames: Background<(), Result<Picture, Fault>>,
    picture: Option<Picture>,
}

impl Preview {
    pub fn start(source: Source, player: Player) -> Self {
        let tasks = source.platform.tasks.clone();
        let reduced_flashing = player.reduced_flashing;
        let options = Options { mode: Mode::Preview, player: player.clone(), ..Options::default() };
        let set_up = move || {
            let mut game = Game::open(source, options);
            let mut damper = Damper::default();
            move |_| {
                let mut picture = next_frame(game.as_mut().map_err(|why| Fault::new(&*why))?)?;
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

fn next_frame(game: &mut Game) -> Result<Picture, Fault> {
    if game.session().is_some_and(|session| session.frame() >= LENGTH) {
        game.restart();
    }
    game.step(&InputFrame { mouse: (-1, -1), ..InputFrame::default() });
    // Nobody reads these, and they must not pile up.
    game.take_prints();
    game.take_notices();
    match game.fault() {
        Some(fault) => Err(fault.clone()),
        None => Ok(Picture::of(game.screen())),
    }
}
