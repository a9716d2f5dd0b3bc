//! A computer in memory with one cart on it. Dropping a game without closing it is a kill.

use std::path::Path;
use std::sync::Arc;

use cartwheel_runtime::cart::Source;
use cartwheel_runtime::game::{Game, Mode, Opening, Options};
use cartwheel_runtime::memory::{self, MemoryCarts, MemoryStorage};
use cartwheel_runtime::platform::{CartStore, Home, Storage};
use cartwheel_sdk::{Button, InputFrame};
use cartwheel_tests::cart_at;

pub const GAMES: &str = "data/cart/games";

pub struct Computer {
    pub source: Source,
    pub storage: Arc<MemoryStorage>,
    carts: MemoryCarts,
}

impl Computer {
    pub fn with(files: &[(&str, &[u8])]) -> Self {
        let carts = MemoryCarts::default();
        for (path, bytes) in files {
            carts.write(&Path::new("cart").join(path), bytes).unwrap();
        }
        let source = Source::at(&memory::platform(carts.clone()), Path::new("cart")).unwrap();
        Self { source, storage: Arc::default(), carts }
    }

    pub fn with_code(code: &str) -> Self {
        Self::with(&[("main.lua", code.as_bytes())])
    }

    /// It has the cart in `tests/carts/restless`.
    pub fn restless() -> Self {
        let files = cart_at(cartwheel_tests::repository("tests/carts/restless")).read().unwrap();
        Self::with(&files.iter().map(|(path, bytes)| (path, &**bytes)).collect::<Vec<_>>())
    }

    pub fn text(&self, path: &str) -> String {
        String::from_utf8(self.carts.read(&Path::new("cart").join(path), usize::MAX).unwrap())
            .unwrap()
    }

    pub fn save(&self, path: &str, text: &str) {
        self.carts.write(&Path::new("cart").join(path), text.as_bytes()).unwrap();
    }

    pub fn options(&self, opening: Opening) -> Options {
        let home = Home::new(self.storage.clone());
        Options { mode: Mode::Live, opening, home, seed: Some(1), ..Options::default() }
    }

    pub fn open(&self, opening: Opening) -> Game {
        let mut game = Game::open(self.source.clone(), self.options(opening)).unwrap();
        while game.opening_progress().is_some() {
            game.poll();
        }
        game
    }

    pub fn new_game(&self) -> Game {
        self.open(Opening::New)
    }

    pub fn continued(&self) -> Game {
        self.open(Opening::Continue(None))
    }

    /// Plays a new game of this length, and quits.
    pub fn played(&self, frames: u64) -> Game {
        let mut game = self.new_game();
        play(&mut game, frames);
        game.close();
        game
    }

    /// The lengths of the kept games, the one to continue first.
    pub fn lengths(&self) -> Vec<u64> {
        self.open(Opening::Ask).earlier_games().iter().map(|game| game.summary.frames).collect()
    }

    /// The key of the only file of a kind.
    pub fn file(&self, kind: &str) -> String {
        let mut files = self.storage.list(GAMES);
        files.retain(|file| file.ends_with(kind));
        assert_eq!(files.len(), 1, "{files:?}");
        format!("{GAMES}/{}", files[0])
    }
}

/// The same in every game, so that any two can be compared.
pub fn input_at(frame: u64) -> InputFrame {
    let mut input = InputFrame::default();
    input.set(Button::A, 1, frame % 11 < 2);
    input.set(Button::Right, 1, frame % 37 < 9);
    input
}

#[track_caller]
pub fn play(game: &mut Game, frames: u64) {
    for _ in 0..frames {
        assert!(game.step(&input_at(frame(game))).is_some(), "{:?}", game.fault());
    }
}

#[track_caller]
pub fn frame(game: &Game) -> u64 {
    game.session().unwrap_or_else(|| panic!("{:?}", game.fault())).frame()
}

/// A game that was continued from its cache cannot be rewound to its start.
pub fn used_cache(game: &Game) -> bool {
    *game.session().unwrap().reach().start() > 0
}

pub fn get(game: &mut Game, field: &str) -> String {
    game.inspect().unwrap().field(field).to_string()
}

pub fn notices(game: &mut Game) -> String {
    game.take_notices().iter().map(|notice| format!("{notice}\n")).collect()
}
