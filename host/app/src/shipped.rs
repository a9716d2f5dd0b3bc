//! The carts that are embedded in the console. No other part of the host knows a game by name.

use std::path::PathBuf;

use cartwheel_runtime::catalog::Catalog;
use cartwheel_runtime::platform::{Home, Linked, Shipped};

use crate::embedded::{CARTS, Folder};

/// The launcher's order, and the code of the Rust carts. Other folders come after these.
const ORDER: &[(&str, Option<Linked>)] = &[
    ("snake", None),
    ("tetris", None),
    ("connect-four", Some(Linked::of::<connect_four::ConnectFour>())),
    ("skyskiff", None),
    ("wick", None),
    ("gomoku", Some(Linked::of::<gomoku::Gomoku>())),
    ("reversi", None),
    ("sliding-puzzle", None),
    ("klotski", None),
];

/// The embedded carts, with those in `./carts` and the user's.
pub fn catalog(home: &Home) -> Catalog {
    let mut folders = vec![PathBuf::from("carts")];
    folders.extend(home.path("carts"));
    Catalog::new(cartwheel_native::platform(), carts(), folders)
}

/// The embedded carts.
pub fn carts() -> Vec<Shipped> {
    let place = |id: &str| ORDER.iter().position(|(known, _)| *known == id);
    let cart = |(id, files): &(&'static str, Folder)| {
        Shipped::new(id, files, place(id).and_then(|place| ORDER[place].1))
    };
    let mut carts: Vec<_> = CARTS.iter().map(cart).collect();
    carts.sort_by_key(|cart| place(cart.id).unwrap_or(usize::MAX));
    carts
}
