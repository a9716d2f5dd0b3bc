//! Every cart in the repository passes its own tests, and every shipped one passes `check`.

use cartwheel_tests::{Desk, Ran, repository};

macro_rules! shipped {
    ($($name:ident = $id:literal),*) => {
        const IDS: &[&str] = &[$($id),*];
        $(mod $name {
            #[test]
            fn passes_its_tests() {
                super::passes("test", $id);
            }

            #[test]
            #[ignore = "plays every preset for half a minute, three times over"]
            fn passes_check() {
                super::passes("check", $id);
            }
        })*
    };
}

shipped!(
    snake = "snake",
    tetris = "tetris",
    connect_four = "connect-four",
    skyskiff = "skyskiff",
    wick = "wick",
    gomoku = "gomoku",
    reversi = "reversi",
    sliding_puzzle = "sliding-puzzle",
    klotski = "klotski"
);

#[track_caller]
fn passes(command: &str, cart: &str) {
    let ran = Ran::of(&mut Desk::new().command(&[command, cart])).ok();
    assert!(ran.out.contains("ok   ") && !ran.out.contains("FAIL"), "{}", ran.out);
}

#[test]
fn the_console_embeds_these_games_and_needs_no_compiler_for_any() {
    let carts = cartwheel::shipped::carts();
    assert_eq!(carts.iter().map(|cart| cart.id).collect::<Vec<_>>(), IDS);
    let catalog = cartwheel_runtime::catalog::Catalog::new(
        cartwheel_native::platform(),
        carts,
        vec![repository("carts")],
    );
    for listing in catalog.list() {
        let from_checkout = listing.source.folder().is_some();
        assert!(
            from_checkout && !listing.needs_build && listing.source.load().is_ok(),
            "{}",
            listing.manifest.id
        );
    }
}

#[test]
fn the_sdks_modules_pass_their_tests() {
    passes("test", repository("tests/carts/modules").to_str().unwrap());
}
