//! The play tune, whose layers and pace follow the game.

use cartwheel_sdk::prelude::*;

use crate::game::Game;

const HARMONY: usize = 2;
const DRUMS: usize = 4;
const TREMOLO: usize = 5;

/// The tune starts bare and fills out with the board. An attack adds a tremolo, and a four hurries it.
pub fn follow(Console { audio, .. }: &Console, game: &Game) {
    let stones = game.board.stones().len();
    audio.music_with("play", MusicOptions::default().fade(30));
    // A new tune has every track at full volume, so at first the silent ones are cut at once.
    let frames = if stones == 0 || audio.beat() == 0.0 { 0 } else { 45 };
    audio.track_volume(HARMONY, f64::from(stones >= 4), frames);
    audio.track_volume(DRUMS, f64::from(stones >= 10), frames);
    audio.track_volume(TREMOLO, f64::from(game.attacker.is_some()), frames);
    audio.tempo(if game.threats.is_empty() { 1.0 } else { 1.2 });
}
