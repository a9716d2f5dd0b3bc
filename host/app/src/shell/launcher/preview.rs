//! The chosen cart, playing with no input, no sound and none of the player's data.
//!
//! It runs on a thread of its own, so that a cart which hangs or is slow cannot hold up the shelf.

use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread;

use cartwheel_core::{Fault, Player};
use cartwheel_runtime::cart::Source;
use cartwheel_runtime::game::{Game, Mode, Options};
use cartwheel_sdk::InputFrame;

use crate::shell::flashes::Damper;
use crate::shell::{Picture, STACK_BYTES};

/// A preview starts again after this many frames, so that its history stays small.
const LENGTH: u64 = 45 * 60;

/// A running preview. Dropping it ends its thread, when the frame in hand is done.
pub struct Preview {
    pub player: Player,
    frames: Receiver<Result<Picture, Fault>>,
    picture: Option<Picture>,
}

impl Preview {
    pub fn start(source: Source, player: Player) -> Self {
        // With room for one frame, the cart runs no faster than its frames are taken.
        let (sender, frames) = mpsc::sync_channel(1);
        let options = Options { mode: Mode::Preview, player: player.clone(), ..Options::default() };
        let thread = thread::Builder::new().name("preview".into()).stack_size(STACK_BYTES);
        let _ = thread.spawn(move || run(source, options, &sender));
        Self { player, frames, picture: None }
    }

    /// Takes the next frame if it is ready, or the fault that stopped the cart.
    pub fn tick(&mut self) -> Result<(), Fault> {
        if let Ok(frame) = self.frames.try_recv() {
            self.picture = Some(frame?);
        }
        Ok(())
    }

    /// The newest frame, at half size.
    pub fn picture(&self) -> Option<&Picture> {
        self.picture.as_ref()
    }
}

fn run(source: Source, options: Options, frames: &SyncSender<Result<Picture, Fault>>) {
    let (mut damper, calm) = (Damper::default(), options.player.reduced_flashing);
    let Ok(mut game) = Game::open(source, options) else { return };
    let idle = InputFrame { mouse: (-1, -1), ..InputFrame::default() };
    loop {
        if game.session().is_some_and(|session| session.frame() >= LENGTH) {
            game.restart();
        }
        game.step(&idle);
        drop((game.take_prints(), game.take_notices()));
        let mut picture = Picture::of(game.screen());
        damper.apply(&mut picture, calm);
        let frame = game.fault().cloned().map_or_else(|| Ok(picture.halved()), Err);
        if frames.send(frame).is_err() || game.fault().is_some() {
            return;
        }
    }
}
