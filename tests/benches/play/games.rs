//! Ten minutes of each shipped game under random input: its frames, its history and seeks in it.

use cartwheel_core::Random;
use cartwheel_lua::sdk_modules;
use cartwheel_runtime::cart::Source;
use cartwheel_runtime::game::{Game, Options};
use cartwheel_sdk::InputFrame;
use cartwheel_testing::check::Monkey;
use cartwheel_tests::{cart_of, shipped};

use crate::{percentile, time};

const MINUTE: usize = 3600;
const FRAMES: usize = 10 * MINUTE;
const SEEKS: usize = 300;
/// Each frame and seek counts its best time in this many runs, which leaves out other programs.
const RUNS: usize = 2;

/// Times are in milliseconds, and sizes in MiB.
struct Run {
    frames: Vec<f64>,
    seeks: Vec<f64>,
    /// After one minute, and at its largest.
    history: [f64; 2],
}

fn open(source: Source) -> (Game, Monkey) {
    (Game::open(source, Options::default()).unwrap(), Monkey::new(1))
}

/// For each frame, whether the cart thinks in it or has just dropped a search. A Lua cart's own copy of
/// `cartwheel.think` says so. A Rust cart has a job waiting.
fn thinking(id: &str) -> Vec<bool> {
    let mut source = shipped(id);
    let files = source.read().unwrap();
    if files.get("Cargo.toml").is_none() {
        let work = "self.resume()";
        let think = sdk_modules().read("cartwheel/think.lua").unwrap().to_vec();
        let think = String::from_utf8(think).unwrap();
        assert!(think.contains(work));
        let think = think.replace(work, &format!("print() {work}"));
        source = cart_of(id, files.with("cartwheel/think.lua", think.as_bytes()));
    }
    let (mut game, mut monkey) = open(source);
    let mut thought = false;
    let frame = |_| {
        game.step(&monkey.next_frame(0)).unwrap();
        let has_job = game.session().unwrap().machine().jobs.waiting().next().is_some();
        let thinks = has_job || !game.take_prints().is_empty();
        std::mem::replace(&mut thought, thinks) || thinks
    };
    (0..FRAMES).map(frame).collect()
}

fn play(id: &str, targets: &[usize]) -> Run {
    let (mut game, mut monkey) = open(shipped(id));
    let mut frames = Vec::new();
    let mut sizes = Vec::new();
    let mut before = InputFrame::default();
    let mut log = 0;
    for frame in 1..=FRAMES {
        let input = monkey.next_frame(0);
        frames.push(time(|| assert!(game.step(&input).is_some())));
        log += size_of::<u32>() + usize::from(input != before) * size_of::<(u64, InputFrame)>();
        before = input;
        if frame % 60 == 0 {
            sizes.push((game.session().unwrap().history_bytes() + log) as f64 / f64::from(1 << 20));
        }
    }
    assert_eq!(*game.session().unwrap().reach().start(), 0, "history lost its start");
    let seeks = targets.iter().map(|&frame| time(|| game.seek(frame as u64 + 1))).collect();
    Run { frames, seeks, history: [sizes[59], percentile(&sizes, 1.0)] }
}

fn best(one: Run, other: Run) -> Run {
    let least = |a: Vec<f64>, b| a.into_iter().zip(b).map(|(a, b)| a.min(b)).collect();
    let history = [0, 1].map(|at| one.history[at].max(other.history[at]));
    Run { frames: least(one.frames, other.frames), seeks: least(one.seeks, other.seeks), history }
}

fn report(id: &str) {
    let thinking = thinking(id);
    let mut random = Random::new(1);
    let targets: Vec<_> =
        (0..SEEKS).map(|_| random.between(0, FRAMES as i64 - 1) as usize).collect();
    let runs: Vec<_> = (0..RUNS).map(|_| play(id, &targets)).collect();
    let quiet = |times: &[f64], first: usize| -> Vec<f64> {
        times
            .iter()
            .zip(&thinking[first..])
            .filter(|(_, is)| !**is)
            .map(|(time, _)| *time)
            .collect()
    };
    // Where snapshots fall differs from run to run, so the best of several would hide their cost.
    let single = percentile(&quiet(&runs[0].frames, 0), 0.99);
    let run = runs.into_iter().reduce(best).unwrap();
    let frames = quiet(&run.frames, 0);
    let seeks = |in_thought: bool| -> Vec<f64> {
        let wanted = run.seeks.iter().zip(&targets).filter(|(_, at)| thinking[**at] == in_thought);
        wanted.map(|(time, _)| *time).collect()
    };
    let minute = |at: usize| percentile(&quiet(&run.frames[at..at + MINUTE], at), 0.5);
    println!(
        "{id:15} {:6.2} {single:6.2} {:6.2} {:5} {:7.1} {:7.1} {:7.1} {:6.1} {:8.0} {:11.2}",
        percentile(&frames, 0.5),
        percentile(&frames, 1.0),
        frames.iter().filter(|time| **time >= 1.0).count(),
        run.history[0],
        run.history[1],
        percentile(&seeks(false), 0.5),
        percentile(&seeks(false), 1.0),
        seeks(true).into_iter().fold(0.0, f64::max),
        minute(FRAMES - MINUTE) / minute(0),
    );
}

pub fn run() {
    println!(
        "targets: a frame under 1 ms and a seek within 50 ms, thinking apart; history within 64 MiB"
    );
    println!(
        "                      frame ms               history MiB            seek ms         last minute"
    );
    println!(
        "cart            median    p99  worst  over   1 min    most  median  worst thinking  over first"
    );
    let mut ids: Vec<_> = cartwheel::shipped::carts().iter().map(|cart| cart.id).collect();
    let is_named = |id: &&str| std::env::args().any(|arg| arg == *id);
    if ids.iter().any(is_named) {
        ids.retain(is_named);
    }
    ids.into_iter().for_each(report);
}
