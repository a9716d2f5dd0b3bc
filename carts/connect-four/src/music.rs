//! The tune for each screen, and the layers and pace that follow the game.

use cartwheel_sdk::prelude::*;

use crate::board::Outcome;
use crate::game::Game;
use crate::opponent::search;
use crate::puzzles::attempt::{Attempt, Stage};
use crate::{ConnectFour, FANFARE_FRAME, LANDED_FRAME, LINK_FRAMES, Screen};

const HARMONY: usize = 2;
const DRUMS: usize = 4;
const PULSE: usize = 5;

pub fn play(cart: &ConnectFour, console: &Console) {
    console.audio.tempo(1.0);
    match (&cart.screen, cart.screen.attempt()) {
        (_, Some(attempt)) if attempt.stage == Stage::Solved => ending(console, &attempt.game),
        (_, Some(attempt)) => puzzle(console, attempt),
        (Screen::Table, _) if cart.game.outcome.is_some() => ending(console, &cart.game),
        (Screen::Table, _) => game(console, &cart.game),
        (Screen::Review(_), _) => {
            cross_fade(console, "ponder");
            layer(console, DRUMS, false);
        }
        _ => cross_fade(console, "title"),
    }
}

/// The tune fills out and quickens with the board, and throbs while a line lacks only one disc.
fn game(console: &Console, Game { board, .. }: &Game) {
    let discs = board.moves().len();
    let fullness = discs as f64 / f64::from(board.shape().width * board.shape().height);
    cross_fade(console, "play");
    layer(console, HARMONY, discs >= 2);
    layer(console, DRUMS, discs >= 6);
    layer(console, PULSE, search::has_threats(board));
    console.audio.tempo(1.0 + 0.25 * fullness.min(1.0));
}

/// The drums come in with the first right move, and the last move is played at a run.
fn puzzle(console: &Console, attempt: &Attempt) {
    cross_fade(console, "ponder");
    layer(console, DRUMS, attempt.moves_left < attempt.puzzle.moves);
    console.audio.tempo(if attempt.moves_left == 1 { 1.2 } else { 1.0 });
}

/// A rising note for each disc of the line as it lights up, and then the jingle.
fn ending(Console { audio, .. }: &Console, game: &Game) {
    match game.winner() {
        _ if game.age < FANFARE_FRAME => audio.stop_music(),
        None => audio.music("draw"),
        Some(winner) if game.is_computer(winner) => audio.music("lose"),
        Some(_) => audio.music("win"),
    }
    if let Some(Outcome::Won(_, cells)) = &game.outcome
        && let Some(since) = game.age.checked_sub(LANDED_FRAME)
        && since.is_multiple_of(LINK_FRAMES)
        && since / LINK_FRAMES < cells.len() as u32
    {
        let pitch = 1.0 + f64::from(since / LINK_FRAMES) / 4.0;
        audio.play_with("link", PlayOptions::default().pitch(pitch));
    }
}

fn cross_fade(console: &Console, tune: &str) {
    console.audio.music_with(tune, MusicOptions::default().fade(30));
}

fn layer(Console { audio, .. }: &Console, track: usize, is_heard: bool) {
    // A new tune has every track at full volume, so at its start the silent ones are cut at once.
    let frames = if audio.beat() == 0.0 { 0 } else { 45 };
    audio.track_volume(track, f64::from(is_heard), frames);
}
