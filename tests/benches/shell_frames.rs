//! The desktop's half of `host/web/tests/bench.mjs`: a cart's frames through the whole shell, as a
//! window runs them.
//!
//! Each line of input is a cart's folder, a tab, and its `scene` if it has one. The answer is the
//! milliseconds that a frame takes.

use std::io::stdin;
use std::rc::Rc;
use std::time::Instant;

use cartwheel_runtime::game::{Options, Setting};
use cartwheel_runtime::platform::Home;
use cartwheel_shell::{FrontEnd, Language, Shell, Start, Terminal};
use cartwheel_tests::{cart_at, catalog_of};

const WARM_UP: u32 = 60;
const FRAMES: u32 = 120;

struct Silent;

impl Terminal for Silent {
    fn print(&self, _line: &str) {}

    fn tell(&self, _text: &str) {}
}

fn frame_ms(cart: &str, scene: &str) -> f64 {
    let catalog = catalog_of(cartwheel::shipped::carts());
    let mut options = Options { seed: Some(1), ..Options::default() };
    if !scene.is_empty() {
        options.set.push(("scene".into(), Setting::Typed(scene.into())));
    }
    let source = catalog.adopt(cart_at(cart));
    let start = Start::Game { source, options: Box::new(options), has_launcher: false };
    let front_end = FrontEnd {
        catalog,
        home: Home::default(),
        language: Language::English,
        is_page: false,
        terminal: Rc::new(Silent),
        recorder: None,
    };
    let mut shell = Shell::new(start, front_end).unwrap();
    for _ in 0..WARM_UP {
        shell.tick();
    }
    let began = Instant::now();
    for _ in 0..FRAMES {
        shell.tick();
    }
    let ms = began.elapsed().as_secs_f64() * 1e3 / f64::from(FRAMES);
    assert!(shell.session().unwrap().frame() > u64::from(FRAMES), "{cart} did not run");
    ms
}

fn main() {
    for line in stdin().lines() {
        let line = line.unwrap();
        let (cart, scene) = line.split_once('\t').unwrap();
        println!("{}", frame_ms(cart, scene));
    }
}
