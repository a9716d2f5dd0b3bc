//! Rust carts: the time from a save to the new code running, beside `cargo build` alone, and what
//! a frame costs as a plugin and linked in.
//!
//! `cargo bench -p cartwheel-tests --bench rust`

use std::path::Path;
use std::process::{Command, ExitCode};
use std::time::Instant;

use cartwheel_runtime::game::{Game, Options, Setting};
use cartwheel_runtime::rust::template;
use cartwheel_sdk::{Button, InputFrame};
use cartwheel_tests::{Desk, Ran, Running, shipped, step};

const SAVES: usize = 9;
const FRAMES: u32 = 3000;
const STATE: &str = "struct Game {";
const UPDATE: &str = "fn update(&mut self, console: &Console) {";

fn seconds(work: impl FnOnce()) -> f64 {
    let began = Instant::now();
    work();
    began.elapsed().as_secs_f64()
}

/// The value that this share of the samples do not exceed.
fn quantile(samples: &mut [f64], share: f64) -> f64 {
    samples.sort_by(f64::total_cmp);
    samples[((samples.len() - 1) as f64 * share) as usize]
}

/// The target folder is kept between runs, since only rebuilds are timed.
fn with_target(mut command: Command) -> Command {
    command.env("CARGO_TARGET_DIR", Path::new(env!("CARGO_TARGET_TMPDIR")).join("rust-bench"));
    command
}

/// Two copies of the template take the same edits in turn, each adding a field and changing
/// `update`. A console plays one, and cargo is run by hand on the other.
fn rebuilds() -> bool {
    let desk = Desk::new();
    for name in ["played", "alone"] {
        for (path, bytes) in template(name, name).iter() {
            desk.write(&format!("{name}/{path}"), bytes);
        }
    }
    let source = String::from_utf8(desk.read("played/src/main.rs")).unwrap();
    assert!(source.contains(STATE) && source.contains(UPDATE));
    let console = |args: &str| with_target(desk.command(&Vec::from_iter(args.split(' '))));
    let mut cargo = with_target(Command::new(env!("CARGO")));
    cargo.args(["build", "--quiet", "--offline"]).current_dir(desk.path("alone"));
    let play = |frames: u32| {
        seconds(|| {
            _ = Ran::of(&mut console(&format!("run played --headless --frames {frames}"))).ok()
        })
    };
    play(1);
    Ran::of(&mut cargo).ok();
    let frame = (play(1 + FRAMES) - play(1)) / f64::from(FRAMES);

    let playing = Running::start(&mut console("run played --headless --watch"));
    playing.says("started");
    let (mut live, mut alone) = (Vec::new(), Vec::new());
    for save in 0..SAVES {
        let fields = (0..=save).map(|field| format!("\n    added_{field}: u32,"));
        let mark = format!("save {save}.");
        let edited = source.replace(UPDATE, &format!("{UPDATE} console.print({mark:?});"));
        let edited = edited.replace(STATE, &format!("{STATE}{}", String::from_iter(fields)));
        live.push(seconds(|| {
            desk.write("played/src/main.rs", &edited);
            playing.prints(&mark);
        }));
        alone.push(seconds(|| {
            desk.write("alone/src/main.rs", &edited);
            Ran::of(&mut cargo).ok();
        }));
    }
    let (live, alone) = (quantile(&mut live, 0.5), quantile(&mut alone, 0.5));
    println!("template, save to running new code  {live:.2} s  (target: about 2 s or less)");
    println!("template, cargo build alone         {alone:.2} s");
    println!("the console adds                    {:.2} s  (target: 0.2 s or less)", live - alone);
    println!("template, a frame as a plugin       {:.2} ms", frame * 1e3);
    live - alone <= 0.2
}

/// Gomoku's title, and then games between two players who click at random on the largest board.
fn linked_frames() -> bool {
    let set = vec![("opponent".to_owned(), Setting::Typed("human".into()))];
    let options = Options { preset: Some("large".into()), set, ..Options::default() };
    let mut game = Game::open(shipped("gomoku"), options).unwrap();
    step(&mut game, 1);
    let mut random = cartwheel_core::Random::new(1);
    let frame = |frame: u32| {
        let mut input = InputFrame::default();
        if frame >= 300 {
            input.mouse = (random.between(8, 198) as i32, random.between(8, 198) as i32);
            input.set(Button::MouseLeft, 1, frame.is_multiple_of(10));
            input.set(Button::A, 1, frame == 300);
        }
        1e3 * seconds(|| assert!(game.step(&input).is_some()))
    };
    let mut times: Vec<_> = (0..FRAMES).map(frame).collect();
    let (median, slow) = (quantile(&mut times, 0.5), quantile(&mut times, 0.99));
    println!("Gomoku, a frame linked in           {median:.2} ms; 99 in 100 within {slow:.2} ms");
    slow < 1.0
}

fn main() -> ExitCode {
    if linked_frames() & rebuilds() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
