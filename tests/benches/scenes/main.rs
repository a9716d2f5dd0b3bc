//! Every drawing call, in Cartwheel and in Pyxel. `docs/performance/drawing.md` has the method.
//!
//! Names on the command line choose scenes and options. It fails if a target is missed.

use std::collections::HashMap;
use std::io::{BufRead, BufReader, Lines, Write};
use std::process::{Child, ChildStdout, Command, ExitCode, Stdio};

use cartwheel_runtime::game::{Game, Options, Setting};
use cartwheel_tests::{cart_at, repository, step};
use cpu_time::ProcessTime;

/// The target of a call that only fills or copies memory, and of every other.
const MEMORY: f64 = 1.0;
const USUAL: f64 = 3.0;
/// The aim for the geometric mean of all the ratios.
const MEAN: f64 = 5.0;

/// Each scene that Pyxel has too, and how many times its speed the plain scene must reach.
#[rustfmt::skip]
const TWINS: [(&str, f64); 36] = [
    ("clear", MEMORY), ("plasma", 5.0), ("reading", USUAL),
    ("lines", USUAL), ("short_lines", USUAL), ("grid_lines", USUAL),
    ("rects", 4.0), ("large_rects", MEMORY), ("rect_borders", USUAL),
    ("circles", 5.0), ("large_circles", USUAL), ("circle_borders", USUAL),
    ("large_circle_borders", USUAL), ("ellipses", USUAL), ("ellipse_borders", USUAL),
    ("triangles", USUAL), ("large_triangles", USUAL), ("triangle_borders", USUAL), ("flood", USUAL),
    ("sprites", 4.0), ("balls", USUAL), ("cells", USUAL), ("source", USUAL), ("flipped", USUAL),
    ("scaled", USUAL), ("turned", 5.0), ("backdrops", USUAL), ("opaque_backdrops", MEMORY),
    ("scaled_backdrops", USUAL), ("turned_backdrops", USUAL),
    ("tilemap", 4.0), ("open_tilemap", USUAL), ("textured_lines", USUAL),
    ("text", USUAL), ("large_text", USUAL), ("life", 2.0),
];
/// The scenes of calls that Pyxel lacks. They have no target.
#[rustfmt::skip]
const NEW: [&str; 8] = [
    "wide_lines", "polygons", "polygon_borders", "stretched", "textured_triangles", "nine_slices",
    "shifted_rows", "copied_screens",
];
const OPTIONS: [&str; 6] = ["plain", "clip", "swap", "dither", "image", "blend"];
/// A blended image must match Pyxel's plain one.
#[rustfmt::skip]
const BLENDED: [&str; 8] = [
    "sprites", "balls", "cells", "source", "flipped", "scaled", "turned", "backdrops",
];

const ROUNDS: usize = 3;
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
fn cartwheel(scene: &str, option: &str, sprites: u32) -> Run {
    let set =
        [("scene", scene.into()), ("option", option.into()), ("sprites", sprites.to_string())];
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

    fn run(&mut self, scene: &str, option: &str) -> Run {
        let option = if option == "blend" { "plain" } else { option };
        writeln!(self.child.stdin.as_ref().unwrap(), "{scene} {option}").unwrap();
        Run::parse(&self.lines.next().expect("Pyxel stopped").unwrap()).unwrap()
    }
}

fn luajit() -> Option<Run> {
    let mut command = Command::new("luajit");
    command.args(["tests/benches/scenes/life.lua", "tests/carts/scenes"].map(repository));
    let output = command.args([WARM_UP, FRAMES].map(|count| count.to_string())).output().ok()?;
    Run::parse(&String::from_utf8_lossy(&output.stdout))
}

/// The best time of each of two things. They take turns, so that both meet the same machine.
fn race(mut round: impl FnMut() -> [Run; 2]) -> [f64; 2] {
    let mut best = [f64::MAX; 2];
    for _ in 0..ROUNDS {
        keep_best(&mut best, round());
    }
    best
}

fn keep_best(best: &mut [f64; 2], [first, second]: [Run; 2]) {
    assert_eq!(first.population, second.population, "they did different work");
    *best = [best[0].min(first.ms), best[1].min(second.ms)];
}

/// How many times Pyxel's speed a scene must reach under an option, if the pair is measured at all.
fn target(scene: &str, plain: f64, option: &str) -> Option<f64> {
    match option {
        "plain" => Some(plain),
        "blend" => BLENDED.contains(&scene).then_some(1.0),
        _ if ["clear", "reading", "life"].contains(&scene) => None,
        "swap" if scene == "opaque_backdrops" => Some(USUAL),
        "dither" => Some(USUAL),
        _ => Some(plain.min(USUAL)),
    }
}

/// Our best time and Pyxel's, for each scene and option. A round goes through all of them, so that a
/// slow spell of the machine cannot spoil every run of one.
fn best_times<'a>(
    pyxel: &mut Pyxel,
    twins: &[(&'a str, f64)],
    options: &[&'a str],
) -> HashMap<(&'a str, &'a str), [f64; 2]> {
    let mut best = HashMap::new();
    for round in 1..=ROUNDS {
        eprintln!("round {round} of {ROUNDS}");
        for &(scene, plain) in twins {
            for &option in options.iter().filter(|option| target(scene, plain, option).is_some()) {
                let runs = [cartwheel(scene, option, 10_000), pyxel.run(scene, option)];
                keep_best(best.entry((scene, option)).or_insert([f64::MAX; 2]), runs);
            }
        }
    }
    best
}

fn main() -> ExitCode {
    let names: Vec<_> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let (options, scenes): (Vec<_>, Vec<_>) =
        names.iter().map(String::as_str).partition(|name| OPTIONS.contains(name));
    let chosen = |scene: &str| scenes.is_empty() || scenes.contains(&scene);
    let Some(mut pyxel) = Pyxel::start() else {
        eprintln!("this benchmark needs Pyxel: python3 -m pip install pyxel==2.9.9");
        return ExitCode::FAILURE;
    };
    let mut status = ExitCode::SUCCESS;
    let mut verdict = |met: bool| {
        status = if met { status } else { ExitCode::FAILURE };
        if met { "met" } else { "MISSED" }
    };

    let twins: Vec<_> = TWINS.into_iter().filter(|(scene, _)| chosen(scene)).collect();
    let options: Vec<_> =
        OPTIONS.into_iter().filter(|it| options.is_empty() || options.contains(it)).collect();
    let best = best_times(&mut pyxel, &twins, &options);

    println!("scene, our and Pyxel's plain times, and times Pyxel's speed under {options:?}");
    let mut logs = Vec::new();
    let mut misses = Vec::new();
    for (scene, plain) in twins {
        print!("{scene:21}");
        for &option in &options {
            let Some(target) = target(scene, plain, option) else {
                print!("      -");
                continue;
            };
            let [ours, theirs] = best[&(scene, option)];
            let times = theirs / ours;
            if option == "plain" {
                print!("{ours:7.3}{theirs:7.3} ");
            }
            print!("{times:6.1}{}", if times < target { "!" } else { " " });
            if times < target {
                misses.push(format!("{scene} {option} ({times:.2}, not {target})"));
            }
            if option != "blend" && scene != "life" {
                logs.push(times.ln());
            }
        }
        println!();
    }
    println!("{} targets marked !: {} {misses:?}", misses.len(), verdict(misses.is_empty()));
    if names.is_empty() {
        let mean = (logs.iter().sum::<f64>() / logs.len() as f64).exp();
        println!("geometric mean of {}: {mean:.2}: {}", logs.len(), verdict(mean >= MEAN));
    }
    for scene in NEW.into_iter().filter(|scene| chosen(scene)) {
        let runs = (0..ROUNDS).map(|_| cartwheel(scene, "plain", 1).ms);
        println!("{scene:21}{:7.3}", runs.fold(f64::MAX, f64::min));
    }
    for few in [1_000, 10_000].into_iter().filter(|_| chosen("sprites")) {
        let [small, large] =
            race(|| [few, 10 * few].map(|count| cartwheel("sprites", "plain", count)));
        let times = large / small;
        let verdict = verdict(large / small <= GROWTH_LIMIT);
        println!("ten times {few} sprites: {small:.3} to {large:.3}, {times:.1} times: {verdict}");
    }
    if chosen("life") && luajit().is_some() {
        let [ours, theirs] = race(|| [cartwheel("life", "plain", 1), luajit().unwrap()]);
        println!("life in LuaJIT: {theirs:.3}, {:.1} times our speed", ours / theirs);
    }
    status
}
