//! A whole Skyskiff race on each track, with the screen split for four.

use cartwheel_runtime::game::{Game, Options};
use cartwheel_sdk::{Button, InputFrame};
use cartwheel_tests::{cart_of, shipped};

use crate::{percentile, time};

const TRACKS: [&str; 6] = ["windmill", "lantern", "dunes", "aurora", "ember", "neon"];
const FRAMES: usize = 3600;
const TARGET_MS: f64 = 4.0;

/// The game, with the rivals' driving in the players' seats too, so that every view is full of skiffs.
fn open() -> Game {
    let files = shipped("skyskiff").read().unwrap();
    let race = str::from_utf8(files.read("logic/race.lua").unwrap()).unwrap();
    let driven = race.replace("if not craft.player or", "if true or");
    assert_ne!(driven, race);
    let cart = cart_of("skyskiff", files.with("logic/race.lua", driven.as_bytes()));
    Game::open(cart, Options { seed: Some(1), ..Options::default() }).unwrap()
}

fn step(game: &mut Game) {
    game.step(&InputFrame::default()).unwrap();
}

fn tap(game: &mut Game, button: Button) {
    let mut input = InputFrame::default();
    input.set(button, 1, true);
    game.step(&input).unwrap();
    step(game);
}

/// The milliseconds of the frames that start the race, and of each frame after those.
fn race(track: usize) -> (f64, Vec<f64>) {
    use Button::{A, Down, Left, Right};
    let mut game = open();
    step(&mut game);
    // On the title: one race, this track, and four players.
    let choices = [&[Down, Right, Down][..], &vec![Right; track], &[Down, Down, Left]];
    for button in choices.concat() {
        tap(&mut game, button);
    }
    let start = time(|| tap(&mut game, A));
    let frames = (0..FRAMES).map(|_| time(|| step(&mut game))).collect();
    let wanted = format!(
        "now.track == '{}' and #now.players == 4 and not now.skiffs[1].finish",
        TRACKS[track]
    );
    game.eval(&format!("local now = _inspect() assert({wanted})")).unwrap();
    (start, frames)
}

pub fn run() {
    println!("track     median ms    p99  worst  over   start   (target: under {TARGET_MS} ms)");
    for (track, name) in TRACKS.iter().enumerate() {
        let (start, first) = race(track);
        let p99 = percentile(&first, 0.99);
        // Each frame counts its better time in two runs, which leaves out other programs.
        let frames: Vec<_> = first.iter().zip(race(track).1).map(|(a, b)| a.min(b)).collect();
        let over = frames.iter().filter(|time| **time >= TARGET_MS).count();
        let (median, worst) = (percentile(&frames, 0.5), percentile(&frames, 1.0));
        println!("{name:10} {median:8.2} {p99:6.2} {worst:6.2} {over:5} {start:7.1}");
    }
}
