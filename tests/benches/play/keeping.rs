//! An hour under random input, with and without keeping, frame about in one run. Then it is continued.

use cartwheel_native::home_at;
use cartwheel_runtime::game::{Game, Mode, Opening, Options};
use cartwheel_testing::check::Monkey;
use cartwheel_tests::{Desk, shipped};

use crate::{percentile, time};

const HOUR: usize = 60 * 60 * 60;

pub fn run() {
    for (id, frames) in [("tetris", HOUR), ("connect-four", HOUR / 6)] {
        println!("{id}, {} minutes:", frames / 3600);
        measure(id, frames);
    }
}

fn measure(id: &str, frames: usize) {
    let desks = [Desk::new(), Desk::new()];
    let options = |desk: &Desk, opening| Options {
        opening,
        home: home_at(desk.path("home")),
        ..Options::default()
    };
    let keeping = options(&desks[1], Opening::Continue(None));
    let mut games = [options(&desks[0], Opening::New), keeping.clone()]
        .map(|options| Game::open(shipped(id), options).unwrap());
    let mut monkey = Monkey::new(1);
    let mut times = [Vec::new(), Vec::new()];
    for frame in 0..frames {
        let input = monkey.next_frame(0);
        // Whichever goes second finds the processor's caches warm, so they take turns.
        for index in [frame % 2, 1 - frame % 2] {
            let game = &mut games[index];
            let began = cartwheel_native::processor_time();
            game.step(&input).unwrap();
            game.take_notices();
            times[index].push((cartwheel_native::processor_time() - began).as_secs_f64() * 1000.0);
        }
    }
    let [plain, kept] = times.each_ref().map(|times| times.iter().sum::<f64>() / frames as f64);
    let added: Vec<f64> =
        times[1].iter().zip(&times[0]).map(|(kept, plain)| kept - plain).collect();
    println!(
        "  a frame takes {plain:.4} ms, and {kept:.4} kept: {:+.1}% (target: 3%); at most {:.1} ms more",
        (kept / plain - 1.0) * 100.0,
        percentile(&added, 1.0)
    );

    let [_, mut game] = games;
    game.close();
    let folder = desks[1].path(&format!("home/data/{id}/games"));
    for file in folder.read_dir().unwrap().flatten() {
        if let Some(kind) = file.path().extension().filter(|kind| *kind != "lock") {
            println!("  {}: {} KB", kind.display(), file.metadata().unwrap().len() / 1000);
        }
    }

    let mut source = shipped(id);
    let mut continued = |has_cache: bool| {
        source.platform.build = source.platform.build.filter(|_| has_cache);
        time(|| {
            let again =
                Game::open(source.clone(), Options { mode: Mode::Scripted, ..keeping.clone() })
                    .unwrap();
            assert_eq!(again.screen().hash(), game.screen().hash());
        })
    };
    let [quick, slow] = [true, false].map(&mut continued);
    println!("  it continues in {quick:.0} ms (target: 2000), and in {slow:.0} ms with no cache");
}
