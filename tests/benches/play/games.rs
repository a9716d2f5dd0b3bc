//! Ten minutes of each shipped game under random input: its frames, its history and seeks in it.

use cartwheel_core::Random;
use cartwheel_runtime::check::Monkey;
use cartwheel_runtime::game::{Game, Options};
use cartwheel_tests::shipped;

use crate::{percentile, time};

const MINUTE: u64 = 3600;
const SEEKS: usize = 200;

pub fn run() {
    println!(
        "targets: a frame under 1 ms and a seek within 50 ms, thinking apart; history within 64 MiB"
    );
    println!("                  frame ms       history MiB     seek ms     10 min / 1 min");
    println!("cart            median    p99   1 min  10 min  median  worst   median frame");
    let mut carts = cartwheel::shipped::carts();
    let is_named = |id: &str| std::env::args().any(|arg| arg == id);
    if carts.iter().any(|cart| is_named(cart.id)) {
        carts.retain(|cart| is_named(cart.id));
    }
    for cart in carts {
        let mut game = Game::open(shipped(cart.id), Options::default()).unwrap();
        let (mut monkey, mut frames) = (Monkey::new(1), Vec::new());
        let mut play = |minutes: u64| {
            for _ in 0..minutes * MINUTE {
                let input = monkey.next_frame(0);
                frames.push(time(|| assert!(game.step(&input).is_some())));
            }
            let log = game.replay().unwrap().log;
            let inputs = log.frames().filter(|at| log.input(*at) != log.input(at + 1)).count();
            let log =
                inputs * size_of::<(u64, cartwheel_sdk::InputFrame)>() + log.frames().count() * 4;
            (game.session().unwrap().history_bytes() + log) as f64 / f64::from(1 << 20)
        };
        let (one, ten) = (play(1), play(9));
        assert_eq!(*game.session().unwrap().reach().start(), 0, "history lost its start");

        let mut random = Random::new(1);
        let mut seek = |_| time(|| game.seek(random.between(0, 10 * MINUTE as i64) as u64));
        let seeks: Vec<_> = (0..SEEKS).map(&mut seek).collect();
        let (first, last) = (&frames[..MINUTE as usize], &frames[9 * MINUTE as usize..]);
        println!(
            "{:15} {:6.2} {:6.2} {one:7.1} {ten:7.1} {:7.1} {:6.1} {:14.2}",
            cart.id,
            percentile(&frames, 0.5),
            percentile(&frames, 0.99),
            percentile(&seeks, 0.5),
            percentile(&seeks, 1.0),
            percentile(last, 0.5) / percentile(first, 0.5),
        );
    }
}
