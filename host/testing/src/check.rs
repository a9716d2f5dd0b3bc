//! `cartwheel check`: a cart's files are valid, random play does not fault it, and it is
//! deterministic.

use std::collections::BTreeSet;
use std::sync::Arc;

use cartwheel_core::{Edition, Fault, Random, Replay, keys};
use cartwheel_formats::paths::{affects_play, extension};
use cartwheel_formats::slips;
use cartwheel_sdk::gfx::{HEIGHT, ImageOptions, WIDTH};
use cartwheel_sdk::{Button, InputFrame};

use crate::script;
use cartwheel_runtime::cart::{Source, without_strays};
use cartwheel_runtime::catalog::Catalog;
use cartwheel_runtime::game::{Game, Notice, Options};
use cartwheel_runtime::playback::Playback;

/// How long each preset is played: half a minute.
pub const FRAMES: u64 = 1800;
/// After this many frames, some of them are rolled back and run again.
const ROLLBACK_EVERY: u64 = 150;
const COVER: (usize, usize) = (64, 56);

/// Why a preset failed, and the session that shows it.
#[derive(Debug)]
pub struct FailedPlay {
    /// The cause.
    pub fault: Fault,
    /// The session, if the cart started.
    pub replay: Option<Box<Replay>>,
}

/// Reads every file of a cart, whether or not its code would ask for it.
pub fn files(source: &Source) -> Result<Edition, Vec<Fault>> {
    let files = source.read().map_err(|fault| vec![fault])?;
    let edition = source.edition(files.clone(), Arc::default());
    let mut faults: Vec<_> = edition.as_ref().err().cloned().into_iter().collect();
    for (path, bytes) in without_strays(&files).iter().filter(|(path, _)| affects_play(path)) {
        faults.extend(match (extension(path).as_str(), &edition) {
            ("lua", _) => script::check_syntax(path, bytes).err(),
            ("png" | "ase" | "aseprite" | "gif", Ok(cart)) => {
                cart.art.picture(path, &ImageOptions::default()).err()
            }
            ("ttf" | "otf" | "ttc" | "bdf", Ok(cart)) => cart.art.font(path, None).err(),
            ("tmx" | "tmj", Ok(cart)) => {
                cart.art.map(path).map_or_else(Some, |map| map.missing_tile.clone())
            }
            _ => None,
        });
    }
    faults.extend(edition.as_ref().ok().and_then(|edition| cover(edition).err()));
    if edition.is_ok() {
        faults.extend(slips::find(&files).unwrap_or_else(|fault| vec![fault]));
    }
    faults.dedup();
    edition.ok().filter(|_| faults.is_empty()).ok_or(faults)
}

fn cover(edition: &Edition) -> Result<(), Fault> {
    let Some(path) = &edition.manifest.cover else { return Ok(()) };
    let picture =
        edition.art.picture(path, &ImageOptions::default()).map_err(|fault| {
            match fault.file.as_str() {
                "" => Fault::in_file("cart.toml", format!("cover: {}", fault.message)),
                _ => fault,
            }
        })?;
    match (picture.width() as usize, picture.height() as usize) {
        COVER => Ok(()),
        (width, height) => {
            Err(Fault::in_file(path, format!("a cover is 64x56, not {width}x{height}")))
        }
    }
}

/// Plays a preset with seeded random input. Frames are rolled back and run again along the way,
/// and at the end a fresh console runs them all. It gives the files that had too many colours.
pub fn play(source: &Source, preset: &str, seed: u64) -> Result<BTreeSet<String>, FailedPlay> {
    let options =
        Options { preset: Some(preset.to_owned()), seed: Some(seed), ..Options::default() };
    let opened = Game::open(source.clone(), options);
    let mut game = opened.map_err(|why| FailedPlay { fault: Fault::new(why), replay: None })?;
    let result = play_and_repeat(&mut game, seed);
    result.map_err(|fault| FailedPlay { fault, replay: game.replay().map(Box::new) })?;
    Ok(game.screen().crowded_files().clone())
}

fn play_and_repeat(game: &mut Game, seed: u64) -> Result<(), Fault> {
    let mut monkey = Monkey::new(seed);
    for frame in 1..=FRAMES {
        let items = game.session().map_or(0, |session| session.machine().menu.len());
        game.step(&monkey.next_frame(items))
            .ok_or_else(|| game.fault().cloned().unwrap_or_default())?;
        game.take_prints();
        if frame % ROLLBACK_EVERY == 0 {
            roll_back(game, monkey.random.between(1, ROLLBACK_EVERY as i64 / 2) as u64)?;
        }
    }
    let replay = game.replay().ok_or_else(|| Fault::new("the cart has not started"))?;
    let cart = game.source();
    let mut playback = Playback::start(replay, Some(cart), &Catalog::empty(&cart.platform))?;
    playback.run_to_first_difference();
    playback.first_difference().map_or(Ok(()), |frame| Err(drift(frame, "on a fresh console")))
}

fn roll_back(game: &mut Game, frames: u64) -> Result<(), Fault> {
    let state = game.inspect().ok();
    let head = game.session().map_or(0, |session| session.head());
    game.rewind(frames);
    while game.step_along().is_some() {}
    for notice in game.take_notices() {
        if let Notice::NotDeterministic(frame) = notice {
            return Err(drift(frame, "after a rewind"));
        }
    }
    // As text, so that NaN equals itself.
    let same = format!("{state:?}") == format!("{:?}", game.inspect().ok());
    if same { Ok(()) } else { Err(drift(head - 1, "after a rewind")) }
}

fn drift(frame: u64, when: &str) -> Fault {
    Fault::new(format!(
        "the cart is not deterministic: frame {frame} differs when it is run again {when}; keep \
         all state in the cart, and use no clock or other source of chance"
    ))
}

/// Seeded random input, which is held for a while as a person's is.
pub struct Monkey {
    random: Random,
    input: InputFrame,
}

impl Monkey {
    /// The same seed gives the same input.
    pub fn new(seed: u64) -> Self {
        Self { random: Random::new(!seed), input: InputFrame::default() }
    }

    /// The next frame's input, for a cart with this many pause-menu items.
    pub fn next_frame(&mut self, menu_items: usize) -> InputFrame {
        self.input = self.input.held();
        for player in 1..=cartwheel_sdk::PLAYERS {
            for button in Button::ALL.into_iter().take(if player == 1 { 12 } else { 10 }) {
                let down = self.input.down(button, player);
                let flips = self.one_in(if down {
                    6
                } else if button == Button::A {
                    15
                } else {
                    40
                });
                self.input.set(button, player, down != flips);
            }
        }
        if self.one_in(12) {
            self.input.mouse =
                (self.below(WIDTH as usize) as i32, self.below(HEIGHT as usize) as i32);
        }
        if self.one_in(60) {
            self.input.wheel = self.random.between(-2, 2) as i32;
        }
        if self.one_in(20) {
            let key = keys::NAMES[self.below(keys::NAMES.len())];
            let free = !keys::RESERVED.contains(&key);
            self.input.keys = free.then(|| key.to_owned()).into_iter().collect();
            self.input.text = if key.len() == 1 { key.to_owned() } else { String::new() };
        }
        if menu_items > 0 && self.one_in(600) {
            self.input.menu_choice = Some(1 + self.below(menu_items));
        }
        self.input.clone()
    }

    fn below(&mut self, count: usize) -> usize {
        self.random.between(0, count as i64 - 1) as usize
    }

    fn one_in(&mut self, count: usize) -> bool {
        self.below(count) == 0
    }
}
