//! Making a Rust cart, and what is said when it cannot be built or started.

use cartwheel_sdk::protocol::{HELLO, wire};
use cartwheel_tests::{Ran, repository};

use crate::workshop::{COUNTER, Workshop};

const ONE_FRAME: &str = "run cart --headless --frames 1";

#[test]
fn a_missing_cargo_is_named_with_where_to_get_it() {
    let shop = Workshop::new("no-cargo", COUNTER);
    let ran = Ran::of(shop.console(ONE_FRAME).env_remove("CARGO").env("PATH", shop.path("")));
    ran.fails(1, "`cargo` was not found; install Rust from https://rustup.rs");
}

#[test]
fn a_damaged_manifest_is_named_with_its_line() {
    let shop = Workshop::new("manifest", COUNTER);
    shop.change("cart/Cargo.toml", "edition = ", "edition ");
    shop.run(ONE_FRAME).fails(1, "Cargo.toml:3: ");
}

#[test]
#[ignore = "runs cargo"]
fn a_program_that_is_no_cart_of_this_console_is_told_what_to_change() {
    let shop = Workshop::new("stranger", "fn main() {}");
    shop.run(ONE_FRAME).fails(1, "`main` must call `cartwheel_sdk::run`");

    let hello = wire::frame(b"cartwheel-sdk 9.0.0 protocol 9");
    let greet = format!("_ = std::io::Write::write_all(&mut std::io::stdout(), &{hello:?});");
    shop.write("cart/src/main.rs", format!("fn main() {{ {greet} }}"));
    let ran = shop.run(ONE_FRAME).fails(1, "protocol mismatch");
    assert!(ran.err.contains("9.0.0 protocol 9") && ran.err.contains(HELLO), "{}", ran.err);

    shop.change(
        "cart/Cargo.toml",
        "[workspace]",
        "[workspace]\n[dependencies.gone]\npath = 'gone'",
    );
    shop.run(ONE_FRAME).fails(1, "Cargo.toml: cargo failed: ");
}

#[test]
#[ignore = "runs cargo"]
fn the_template_builds_and_passes_its_tests_inside_another_workspace_and_after_a_move() {
    let shop = Workshop::empty();
    shop.write("Cargo.toml", "[workspace]\nmembers = []\n");
    assert!(
        shop.run("new carts/star-run --rust").ok().out.contains("\"carts/star-run\" to `exclude`")
    );
    shop.run("test carts/star-run").ok();

    // As after a clone, which leaves out what is ignored.
    let moved = shop.path("My Games 贪吃蛇 é");
    std::fs::rename(shop.path("carts/star-run"), &moved).unwrap();
    std::fs::remove_dir_all(moved.join(".cartwheel")).unwrap();
    Ran::of(shop.console("check").arg(&moved)).ok();
}

#[test]
#[ignore = "runs cargo"]
fn the_manuals_cart_plays() {
    let manual = std::fs::read_to_string(repository("docs/rust-carts.md")).unwrap();
    let code = manual.split("```rust").nth(1).and_then(|rest| rest.split("```").next()).unwrap();
    let shop = Workshop::new("manual", code);
    shop.write("cart/rules.toml", "speed = 2");
    shop.script("", "console.hold('right') console.step(3) assert(console.inspect().x == 134)")
        .ok();
}
