//! Seven scenes, in Cartwheel and in Pyxel. `docs/performance/drawing.md` has the method.
//!
//! Names on the command line choose scenes. It fails if a target is missed.

use std::io::{BufRead, BufReader, Lines, Write};
use std::process::{Child, ChildStdout, Command, ExitCode, Stdio};

use cartwheel_runtime::game::{Game, Options, Setting};
use cartwheel_tests::{cart_at, repository, step};
use cpu_time::ProcessTime;

/// Each scene, and how many times Pyxel's speed it must reach.
const TARGETS: [(&str, f64); 7] = [
    ("plasma", 3.0),
    ("sprites", 2.0),
    ("rects", 2.0),
    ("circles", 3.0),
    ("tilemap", 2.0),
    ("text", 1.5),
    ("life", 1.8),
];
const ROUNDS: usize = 7;
const WARM_UP: u64 = 5;
const FRAMES: u64 = 60;
/// Ten times the sprites may cost "about" ten times as much.
const GROWTH_LIMIT: f64 = 11.0;

/// One run of a scene.
struct Run {
    /// CPU time a frame.
    ms: f64,
    /// For `life`, the cells alive at the end.
    population: Option<i64>,
}

impl Run {
    fn parse(line: &str) -> Option<Self> {
        let mut words = line.split_whitespace();
        let ms = words.next()?.parse().ok()?;
        Some(Self { ms, population: words.next().and_then(|word| word.parse().ok()) })
    }
}

/// The mean of whole session steps, so that the frames which take a snapshot count.
fn cartwheel(scene: &str, sprites: u32) -> Run {
    let set = [("scene", scene.into()), ("sprites", sprites.to_string())];
    let set = set.map(|(rule, value)| (rule.into(), Setting::Typed(value))).into();
    let source = cart_at(repository("tests/carts/scenes"));
    let mut game = Game::open(source, Options { set, ..Options::default() }).unwrap();
    step(&mut game, WARM_UP);
    let began = ProcessTime::now();
    step(&mut game, FRAMES);
    let ms = began.elapsed().as_secs_f64() * 1e3 / FRAMES as f64;
    Run { ms, population: game.inspect().unwrap().field("population").as_i64() }
}

/// Pyxel, waiting for the name of a scene. It ends when its input closes.
struct Pyxel {
    child: Child,
    lines: Lines<BufReader<ChildStdout>>,
}

impl Pyxel {
    fn start() -> Option<Self> {
        let mut command = Command::new("python3");
        command.arg(repository("tests/benches/scenes/pyxel_scenes.py"));
        command.args([WARM_UP, FRAMES].map(|count| count.to_string()));
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut child = command.spawn().ok()?;
        let mut lines = BufReader::new(child.stdout.take()?).lines();
        let version =
            lines.by_ref().map_while(Result::ok).find(|line| line.starts_with("Pyxel "))?;
        println!("{version}; CPU milliseconds a frame, best of {ROUNDS} runs");
        Some(Self { child, lines })
    }

    fn run(&mut self, scene: &str) -> Run {
        writeln!(self.child.stdin.as_ref().unwrap(), "{scene}").unwrap();
        Run::parse(&self.lines.next().expect("Pyxel stopped").unwrap()).unwrap()
    }
}

fn luajit() -> Option<Run> {
    let mut command = Command::new("luajit");
    command.args(["tests/benches/scenes/life.lua", "tests/carts/scenes/main.lua"].map(repository));
    let output = command.args([WARM_UP, FRAMES].map(|count| count.to_string())).output().ok()?;
    Run::parse(&String::from_utf8_lossy(&output.stdout))
}

/// The best time of each of two things. They take turns, so that both meet the same machine.
fn race(mut round: impl FnMut() -> [Run; 2]) -> [f64; 2] {
    (0..ROUNDS).fold([f64::MAX; 2], |best, _| {
        let [first, second] = round();
        assert_eq!(first.population, second.population, "they did different work");
        [best[0].min(first.ms), best[1].min(second.ms)]
    })
}

fn main() -> ExitCode {
    let names: Vec<_> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let chosen = |scene: &str| names.is_empty() || names.iter().any(|name| name == scene);
    let Some(mut pyxel) = Pyxel::start() else {
        eprintln!("this benchmark needs Pyxel: python3 -m pip install pyxel==2.9.9");
        return ExitCode::FAILURE;
    };
    let mut status = ExitCode::SUCCESS;
    let mut verdict = |met: bool| {
        status = if met { status } else { ExitCode::FAILURE };
        if met { "met" } else { "MISSED" }
    };

    println!("scene     Cartwheel    Pyxel   times  target");
    for (scene, target) in TARGETS.into_iter().filter(|(scene, _)| chosen(scene)) {
        let [ours, theirs] = race(|| [cartwheel(scene, 10_000), pyxel.run(scene)]);
        let times = theirs / ours;
        let verdict = verdict(theirs / ours >= target);
        println!("{scene:9} {ours:9.3} {theirs:8.3} {times:7.2} {target:7.1} {verdict}");
    }
    for few in [1_000, 10_000].into_iter().filter(|_| chosen("sprites")) {
        let [small, large] = race(|| [few, 10 * few].map(|count| cartwheel("sprites", count)));
        let times = large / small;
        let verdict = verdict(large / small <= GROWTH_LIMIT);
        println!("ten times {few} sprites: {small:.3} to {large:.3}, {times:.1} times: {verdict}");
    }
    if chosen("life") && luajit().is_some() {
        let [ours, theirs] = race(|| [cartwheel("life", 1), luajit().unwrap()]);
        println!("life in LuaJIT: {theirs:.3}, {:.1} times our speed", ours / theirs);
    }
    status
}
