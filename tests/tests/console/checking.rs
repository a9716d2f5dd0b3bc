//! `cartwheel check`, on carts that must pass and carts that must fail.

use std::sync::Arc;
use std::sync::atomic::{AtomicI32, Ordering};

use cartwheel_runtime::cart::Source;
use cartwheel_runtime::platform::Linked;
use cartwheel_runtime::platform::Shipped;
use cartwheel_sdk::prelude::*;
use cartwheel_testing::check;
use cartwheel_tests::cart_of;

use crate::{WALKER, walker};

#[test]
fn a_sound_cart_passes_under_every_preset_and_leaves_nothing_behind() {
    let desk = walker();
    let out = desk.run("check walker").ok().out;
    assert!(out.contains("ok   preset default") && out.contains("ok   preset fast"), "{out}");
    assert_eq!(std::fs::read_dir(desk.path("")).unwrap().count(), 1);
}

#[test]
fn a_bad_file_fails_even_if_the_cart_never_reads_it() {
    for (path, text, message) in [
        ("unused.lua", "\nif then", "unused.lua:2: "),
        ("art/unused.png", "no picture", "art/unused.png: "),
        ("level.tmx", "<map", "level.tmx"),
        ("sounds.toml", "[effects]\nzap = 'c d ?'", "sounds.toml:2: "),
        ("cart.toml", "cover = 'cover.png'", "cart.toml"),
    ] {
        let desk = walker();
        desk.write(&format!("walker/{path}"), text);
        desk.run("check walker").fails(1, message);
    }
}

#[test]
fn a_fault_that_needs_one_preset_and_two_buttons_is_found_and_leaves_a_replay() {
    let desk = walker();
    let bug =
        "if rules.speed == 5 and input.down('x') and input.pressed('up') then error('found') end";
    desk.write("walker/main.lua", WALKER.replace("steps = steps + 1", bug));
    let out = desk.run("check walker").fails(1, "main.lua:5: found").out;
    assert!(out.ends_with("FAIL preset fast\nthe replay is in walker-check-1.replay\n"), "{out}");
    desk.run("replay walker-check-1.replay --headless").fails(1, "main.lua:5: found");
}

#[derive(Serialize, Deserialize)]
struct Leaky {}

impl Cart for Leaky {
    fn init(_: &Console) -> Self {
        Self {}
    }

    fn update(&mut self, _: &Console) {}

    fn draw(&self, console: &Console) {
        static OUTSIDE: AtomicI32 = AtomicI32::new(0);
        console.gfx.clear(0);
        console.gfx.pixel(OUTSIDE.fetch_add(1, Ordering::Relaxed) % 251, 0, 7);
    }
}

#[test]
fn a_cart_with_state_outside_itself_is_not_deterministic() {
    let cart = Shipped::new("leaky", &[("Cargo.toml", b"")], Some(Linked::of::<Leaky>()));
    let source = Source { shipped: Arc::new([cart.clone()]), ..cart_of("leaky", cart.files) };
    let failure = check::play(&source, "default", 0).unwrap_err();
    assert!(failure.fault.message.contains("not deterministic"), "{}", failure.fault);
    assert!(failure.replay.is_some());
}
