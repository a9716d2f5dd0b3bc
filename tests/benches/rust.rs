//! Rust carts: the time from a save to the new code running, beside `cargo build` alone, and what
//! a frame costs as a plugin.
//!
//! `cargo bench -p cartwheel-tests --bench rust`

use std::path::Path;
use std::process::{Command, ExitCode};
use std::time::Instant;

use cartwheel_native::cargo::template;
use cartwheel_tests::{Desk, Ran, Running};

const SAVES: usize = 9;
const FRAMES: u32 = 3000;
const STATE: &str = "struct Game {";
const UPDATE: &str = "fn update(&mut self, console: &Console) {";

fn seconds(work: impl FnOnce()) -> f64 {
    let began = Instant::now();
    work();
    began.elapsed().as_secs_f64()
}

fn median(mut samples: Vec<f64>) -> f64 {
    samples.sort_by(f64::total_cmp);
    samples[samples.len() / 2]
}

/// The target folder is kept between runs, since only rebuilds are timed.
fn with_target(mut command: Command) -> Command {
    command.env("CARGO_TARGET_DIR", Path::new(env!("CARGO_TARGET_TMPDIR")).join("rust-bench"));
    command
}

/// Two copies of the template take the same edits in turn, each adding a field and changing
/// `update`. A console plays one, and cargo is run by hand on the other.
fn main() -> ExitCode {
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
    let mut live = Vec::new();
    let mut alone = Vec::new();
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
    let live = median(live);
    let alone = median(alone);
    println!("template, save to running new code  {live:.2} s  (target: about 2 s or less)");
    println!("template, cargo build alone         {alone:.2} s");
    println!("the console adds                    {:.2} s  (target: 0.2 s or less)", live - alone);
    println!("template, a frame as a plugin       {:.2} ms", frame * 1e3);
    if live - alone <= 0.2 { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
