//! A Rust cart as a program of its own.

use std::process::Command;

use cartwheel_tests::Ran;

use crate::workshop::{Workshop, updating};

#[test]
#[ignore = "runs cargo"]
fn an_exported_rust_cart_plays_with_no_cargo_and_its_next_version_continues_the_game() {
    let main = updating("println!(\"count {}\", self.count); /* a private remark */");
    let shop = Workshop::new("exported", &main);
    shop.write("cart/cart.toml", "id = 'counter'");
    let play = |args: &str| {
        let mut game = Command::new(shop.path("game"));
        game.args(args.split(' ')).env_clear().env("CARTWHEEL_HOME", shop.path("elsewhere"));
        Ran::of(&mut game).ok().out
    };

    let listed = shop.run("export ./cart -o game").ok().out;
    assert!(!listed.contains("main.rs"), "{listed}");
    std::fs::remove_dir_all(shop.path("cart/src")).unwrap();
    assert_eq!(play("--headless --frames 2 --continue"), "count 1\ncount 2\n");
    assert!(play("--licences").contains("LICENCES-OF-CRATES.txt\n\n======== "));

    shop.write("cart/src/main.rs", main.replace("self.count += 1", "self.count += 10"));
    shop.run("export ./cart -o game").ok();
    assert!(play("--headless --frames 1 --continue").ends_with("count 12\n"));

    shop.write("cart/src/main.rs", main.replace("self.count += 1", "self.count += nothing"));
    shop.run("export ./cart -o game").fails(1, "src/main.rs:17:");
}
