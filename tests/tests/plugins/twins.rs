//! The Rust API is the Lua API.

use std::collections::BTreeSet;
use std::fs;

use cartwheel_lua::api_names;
use cartwheel_native::overwrite::OverwriteGuard;
use cartwheel_runtime::game::{Game, Options};
use cartwheel_runtime::platform::{Home, Linked, Shipped};
use cartwheel_testing::script::{self, Observer};
use cartwheel_tests::{cart_at, catalog_of, repository};

use crate::workshop::Workshop;

#[path = "../../carts/twins/rust/main.rs"]
#[expect(dead_code, reason = "its `main` is for the plugin")]
mod twin;

fn read(path: &str) -> String {
    fs::read_to_string(repository("tests/carts/twins").join(path)).unwrap()
}

#[test]
fn the_twins_use_every_name_of_the_lua_api() {
    let source = read("lua/main.lua");
    let is_used = |name: &str| {
        // A handle's fields and methods follow whatever variable holds it.
        let member = ["image", "map", "font"].iter().find_map(|handle| name.strip_prefix(handle));
        let name = member.unwrap_or(name);
        let goes_on = |rest: &str| rest.starts_with(|c: char| c.is_alphanumeric() || c == '_');
        source.split(name).skip(1).any(|rest| !goes_on(rest))
    };
    let unused: Vec<_> = api_names().into_iter().filter(|name| !is_used(name)).collect();
    assert!(unused.is_empty(), "add these to the Rust SDK and to both twins: {unused:?}");
}

struct Prints(String);

impl Observer for Prints {
    fn print(&mut self, line: &str) {
        self.0 += &format!("{line}\n");
    }
}

/// What the Rust twin prints when it is linked into this test.
fn from_linked() -> String {
    let shared = cart_at(repository("tests/carts/twins/shared")).read().unwrap();
    let files = shared.with("Cargo.toml", &b""[..]);
    let shipped = Shipped { id: "twin", files, linked: Some(Linked::of::<twin::Twin>()) };
    let cart = catalog_of(vec![shipped]).shipped("twin").unwrap();
    let mut guard = OverwriteGuard::new(&cart.platform, None, Home::default(), false);
    let options = Options { seed: Some(3), ..Options::default() };
    let mut game = Game::open(cart, options.clone()).unwrap();
    let mut prints = Prints(String::new());
    let driver = repository("tests/carts/twins/drive.lua");
    script::run(&driver, &mut game, options, &mut prints, &mut guard, || false).unwrap();
    prints.0
}

#[test]
fn lua_plugin_and_linked_twins_give_the_same_pixels_samples_and_answers() {
    let lua = Workshop::empty();
    let rust = Workshop::new("twin", &read("rust/main.rs"));
    lua.write("cart/main.lua", read("lua/main.lua"));
    let [from_lua, from_rust] = [&lua, &rust].map(|shop| {
        shop.copy("tests/carts/twins/shared", "cart");
        shop.script("--seed 3 --wav out.wav --screenshot out.png", &read("drive.lua")).ok().out
    });
    for (lua, rust) in from_lua.lines().zip(from_rust.lines()) {
        assert_eq!(lua, rust);
    }
    assert_eq!(from_lua.len(), from_rust.len());
    assert!(from_linked() == from_rust, "the linked twin differs from the plugin");
    assert!(lua.read("out.png") == rust.read("out.png"));
    assert!(lua.read("out.wav") == rust.read("out.wav"));

    let screens: BTreeSet<_> = from_rust.lines().filter(|line| line.starts_with("hash")).collect();
    assert_eq!(screens.len(), 91);
    for line in ["tags stand,walk 100 2 3", "map 9 4", "rules 3 5 30 default", "menu 2", "save 81"]
    {
        assert!(from_rust.lines().any(|printed| printed == line), "{line}");
    }
    let mut sound = hound::WavReader::open(rust.path("out.wav")).unwrap();
    assert!(sound.samples::<i16>().any(|sample| sample.unwrap() > 1000));
}
