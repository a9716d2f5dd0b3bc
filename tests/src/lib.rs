//! What the end-to-end tests and benchmarks share: a scratch folder in which to run the console,
//! and games that run in the test's own process.

mod desk;
#[cfg(target_os = "linux")]
mod display;
#[cfg(target_os = "linux")]
mod dragging;
mod running;

use std::path::{Path, PathBuf};

use cartwheel_core::Files;
use cartwheel_native::platform;
use cartwheel_runtime::cart::Source;
use cartwheel_runtime::catalog::Catalog;
use cartwheel_runtime::game::{Game, Options};
use cartwheel_runtime::platform::Shipped;
use cartwheel_sdk::InputFrame;

pub use desk::{Desk, Ran};
#[cfg(target_os = "linux")]
pub use display::Display;
#[cfg(target_os = "linux")]
pub use dragging::drop_uri;
pub use running::{Running, eventually};

/// The console's program.
pub fn console() -> PathBuf {
    std::env::var_os("CARGO_BIN_EXE_console").map(PathBuf::from).unwrap_or_else(|| {
        let test = std::env::current_exe().unwrap();
        test.with_file_name(format!("../console{}", std::env::consts::EXE_SUFFIX))
    })
}

/// A path within the repository.
pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap().join(path)
}

/// A path within the public test data. Tests that use it are `#[ignore]`d.
pub fn test_data(path: &str) -> PathBuf {
    let folder = std::env::var_os("CARTWHEEL_TEST_DATA").expect("CARTWHEEL_TEST_DATA is not set");
    repository("").join(folder).join(path)
}

/// One of the carts that are embedded in the console.
pub fn shipped(id: &str) -> Source {
    catalog_of(cartwheel::shipped::carts()).shipped(id).expect("no such cart")
}

/// A catalog of these embedded carts, and no others.
pub fn catalog_of(carts: Vec<Shipped>) -> Catalog {
    Catalog::new(platform(), carts, Vec::new())
}

/// The cart at a path on the disk.
pub fn cart_at(path: impl AsRef<Path>) -> Source {
    Source::at(&platform(), path.as_ref()).unwrap()
}

/// A cart made of these files.
pub fn cart_of(name: &str, files: Files) -> Source {
    Source::memory(&platform(), name, files)
}

/// A scripted game of a cart made of these files.
pub fn game(files: &[(&str, &str)]) -> Game {
    let files: Files = files.iter().map(|(path, text)| (*path, text.as_bytes())).collect();
    Game::open(cart_of("test", files), Options::default()).unwrap()
}

/// Runs frames with no input, and fails on a fault.
#[track_caller]
pub fn step(game: &mut Game, frames: u64) {
    for _ in 0..frames {
        assert!(game.step(&InputFrame::default()).is_some(), "{:?}", game.fault());
    }
}
