//! The machine: everything that a frame reads and changes, apart from the cart's own state.
//!
//! Its methods are the calls of the cart API that involve more than one part. Their errors give
//! only the cause; the binding adds the call's name and the place.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use cartwheel_sdk::gfx::ImageId;
use cartwheel_sdk::{Button, Input, PLAYERS, Value};

use crate::audio::Audio;
use crate::gfx::Gfx;
use crate::log::Event;
use crate::pad::Rumble;
use crate::readings::Readings;
use crate::{Choice, Contest, Edition, Jobs, Player, Random, Rules, SaveData, Score, Scores};
use crate::{Medal, PictureUse, Record, keys, suggest_or_list};

/// The most that one frame may print, in bytes.
const PRINT_LIMIT: usize = 4 << 20;
/// The most pause-menu items that a cart may add.
const MENU_LIMIT: usize = 8;

/// What a session starts from.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Setup {
    /// Seeds the generator.
    pub seed: u64,
    /// The day, if this is a daily game. Days are counted in UTC, from the start of 1970.
    pub daily: Option<u32>,
    /// The preset and overrides.
    pub choice: Choice,
    /// The cart's save data.
    pub save: SaveData,
    /// The cart's score tables.
    pub scores: Arc<Scores>,
    /// Who is playing.
    pub player: Arc<Player>,
}

/// What a cart asks the console to do after a frame.
#[derive(Clone, Debug, PartialEq)]
pub enum Request {
    /// Open the pause menu.
    Pause,
    /// Show the score tables, at this one.
    Scores(Contest),
    /// Show the medals.
    Medals,
    /// Start again, in the daily game or out of it.
    Daily(bool),
}

/// What a frame sends to the world outside the machine.
#[derive(Clone, Debug, Default)]
pub struct Output {
    /// Printed lines.
    pub prints: Vec<String>,
    /// Save data that was written, by key.
    pub saves: BTreeMap<String, Arc<Value>>,
    /// Records that were set, by key. Each came after any write of its key in `saves`.
    pub records: BTreeMap<String, Record>,
    /// Scores that were submitted.
    pub scores: Vec<(Contest, Score)>,
    /// Whether the cart wants Esc for itself: `input.use_escape`.
    pub uses_escape: bool,
    /// Medals that were earned.
    pub medals: Vec<Medal>,
    /// The titles of medals that would have been earned if the run were not marked.
    pub withheld_medals: BTreeSet<String>,
    /// What it last asked the console to do.
    pub request: Option<Request>,
    /// The last `input.rumble` for each player.
    pub rumbles: [Option<Rumble>; PLAYERS],
    /// What the cart learnt of the player's pictures.
    pub(crate) pictures: BTreeSet<PictureUse>,
    printed_bytes: usize,
}

impl Output {
    /// Adds the saves and records of a later output, and keeps their order.
    pub(crate) fn take_saves(&mut self, later: &mut Self) {
        for (key, value) in std::mem::take(&mut later.saves) {
            self.add_save(key, value);
        }
        for (key, record) in std::mem::take(&mut later.records) {
            self.add_record(key, record);
        }
    }

    fn add_save(&mut self, key: String, value: Arc<Value>) {
        self.records.remove(&key);
        self.saves.insert(key, value);
    }

    fn add_record(&mut self, key: String, record: Record) {
        match self.records.get(&key) {
            // One comparison cannot stand for two in opposite directions.
            Some(earlier) if earlier.lowest != record.lowest => {
                self.add_save(key, Arc::new(record.value));
            }
            Some(earlier) if !record.beats(&earlier.value) => {}
            _ => _ = self.records.insert(key, record),
        }
    }
}

/// The console as a cart sees it. A clone is a snapshot.
#[derive(Clone)]
pub struct Machine {
    /// The version of the cart that is running.
    pub edition: Arc<Edition>,
    /// The screen, palette, images and maps.
    pub gfx: Gfx,
    /// The sound channels.
    pub audio: Audio,
    /// This frame's input.
    pub input: Input,
    /// What the generator started from.
    pub seed: u64,
    /// The day, if this is a daily game: `sys.daily()`.
    pub daily: Option<u32>,
    /// The generator behind `math.random`.
    pub random: Random,
    /// The rules in force.
    pub rules: Rules,
    /// The cart's view of its save data.
    pub save: SaveData,
    /// The cart's view of its score tables.
    pub scores: Arc<Scores>,
    /// Who is playing.
    pub player: Arc<Player>,
    /// A Rust cart's jobs.
    pub jobs: Jobs,
    /// Frames completed: `sys.frame()`.
    pub frame: u64,
    /// How many people play at once: `input.players`.
    pub players: usize,
    /// Whether keys only type: `input.text_mode`.
    pub text_mode: bool,
    /// The cart's pause-menu items.
    pub menu: Vec<String>,
    /// Whether this run used rewind, changed rules or edited code.
    pub marked: bool,
    /// The frame in which it began.
    pub(crate) run_began: u64,
    /// The map objects that play has read.
    pub(crate) readings: Arc<Readings>,
    /// What has not yet been handed to the outside.
    pub output: Output,
}

impl Machine {
    /// A machine that is ready to load a cart.
    pub fn new(edition: Arc<Edition>, setup: &Setup) -> Self {
        let rules = Rules::new(edition.rules.clone(), setup.choice.clone());
        let mut gfx = Gfx::new();
        gfx.set_base_palette(&edition.palette);
        Self {
            edition,
            gfx,
            audio: Audio::default(),
            input: Input::default(),
            seed: setup.seed,
            daily: setup.daily,
            run_began: 0,
            random: Random::new(setup.seed),
            marked: rules.differ_from_preset(),
            rules,
            save: setup.save.clone(),
            scores: setup.scores.clone(),
            player: setup.player.clone(),
            jobs: Jobs::default(),
            frame: 0,
            players: 1,
            text_mode: false,
            menu: Vec::new(),
            readings: Arc::default(),
            output: Output::default(),
        }
    }

    /// The button with this name, or a message that offers the right one.
    pub fn button(name: &str) -> Result<Button, String> {
        Button::named(name).ok_or_else(|| {
            let worked = |button: &Button| keys::defaults(0, *button).contains(&name);
            let hint = match Button::ALL.into_iter().find(worked) {
                Some(button) => {
                    let key = keys::label(name);
                    let button = button.name();
                    format!("; the {key} key works the button \"{button}\", so write that")
                }
                None => suggest_or_list(name, "buttons", Button::NAMES),
            };
            format!("no button \"{name}\"{hint}")
        })
    }

    /// Refuses a number that is no player's.
    pub fn player_number(player: i64) -> Result<usize, String> {
        let valid = usize::try_from(player).ok().filter(|n| (1..=PLAYERS).contains(n));
        valid.ok_or_else(|| format!("players count from 1 to {PLAYERS}, not {player}"))
    }

    /// Refuses a number that is no colour.
    pub fn rgb(color: u32) -> Result<u32, String> {
        if color > 0xFF_FFFF {
            return Err(format!("a colour is 0xRRGGBB, not {color:#X}"));
        }
        Ok(color)
    }

    /// `input.players`.
    pub fn set_players(&mut self, count: i64) -> Result<(), String> {
        self.players = Self::player_number(count)?;
        Ok(())
    }

    /// `input.rumble`.
    pub fn rumble(&mut self, strength: f32, frames: u32, player: usize) -> Result<(), String> {
        if strength.is_nan() {
            return Err("the strength must be a number, not NaN".into());
        }
        let rumble = Rumble { strength: strength.clamp(0.0, 1.0), frames };
        self.output.rumbles[Self::player_number(player as i64)? - 1] = Some(rumble);
        Ok(())
    }

    /// `input.label`: the key or pad button to show in a hint.
    pub fn label(&self, button: Button, player: usize) -> String {
        let seat = if self.players == 1 { 0 } else { player };
        match self.player.labels.iter().find(|(s, b, _)| (*s, *b) == (seat, button)) {
            Some((.., label)) => label.clone(),
            None => {
                let keys = self.edition.manifest.keys(seat, button);
                keys::label(keys.first().copied().unwrap_or(button.name()))
            }
        }
    }

    /// `input.console_label`.
    pub fn console_label(&self, key: &str) -> Result<Option<String>, String> {
        let names = Player::CONSOLE_KEYS.map(|(name, _)| name);
        if !names.contains(&key) {
            return Err(format!("no console key \"{key}\"{}", suggest_or_list(key, "keys", names)));
        }
        Ok(self.player.console_keys.get(key).cloned())
    }

    /// `print`. Lines beyond a frame's limit are dropped, with one line that says so.
    pub fn print(&mut self, line: &str) {
        let output = &mut self.output;
        let had_room = output.printed_bytes <= PRINT_LIMIT;
        output.printed_bytes =
            output.printed_bytes.saturating_add(line.len() + size_of::<String>());
        if output.printed_bytes <= PRINT_LIMIT {
            output.prints.push(line.to_owned());
        } else if had_room {
            output.prints.push("(more than 4 MiB printed in one frame; the rest is cut)".into());
        }
    }

    /// `save.write`.
    pub fn save_write(&mut self, key: &str, value: Value) -> Result<(), String> {
        if *self.save.read(key) == Value::Nil && value == Value::Nil {
            return Ok(());
        }
        let value = Arc::new(value);
        self.save.write(key, value.clone())?;
        self.output.add_save(key.to_owned(), value);
        Ok(())
    }

    /// `save.record`: the best number under the key, which may now be this one.
    pub fn save_record(&mut self, key: &str, record: Record) -> Result<Value, String> {
        match record.value.as_f64() {
            Some(number) if number.is_finite() => {}
            Some(number) => return Err(format!("a record must be a finite number, not {number}")),
            None => return Err(format!("a record must be a number, not {}", record.value.kind())),
        }
        let stored = self.save.read(key);
        let held = match stored {
            Value::Float(number) if number.is_nan() => Some("NaN"),
            Value::Nil | Value::Int(_) | Value::Float(_) => None,
            other => Some(other.kind()),
        };
        if let Some(held) = held {
            return Err(format!("the key {key:?} holds {held}, not a number"));
        }
        if record.beats(stored) {
            self.save.write(key, Arc::new(record.value.clone()))?;
            self.output.add_record(key.to_owned(), record);
        }
        Ok(self.save.read(key).clone())
    }

    /// `sys.preset(name)`.
    pub fn set_preset(&mut self, name: &str) -> Result<(), String> {
        self.choose(self.rules.whole_choice().with_preset(self.rules.book(), name)?);
        Ok(())
    }

    /// `sys.set_rule`.
    pub fn set_rule(&mut self, name: &str, value: Value) -> Result<(), String> {
        self.choose(self.rules.whole_choice().with_rule(self.rules.book(), name, value)?);
        Ok(())
    }

    /// Whether a cart has changed nothing since `earlier` was cloned from this.
    pub(crate) fn is_unchanged_since(&self, earlier: &Self) -> bool {
        self.gfx.is_unchanged_since(&earlier.gfx)
            && self.audio == earlier.audio
            && self.random == earlier.random
            && self.rules.whole_choice() == earlier.rules.whole_choice()
            && self.rules.values() == earlier.rules.values()
            && self.save == earlier.save
            && self.scores == earlier.scores
            && self.players == earlier.players
            && self.text_mode == earlier.text_mode
            && self.menu == earlier.menu
    }

    /// Takes the machine's share of an event.
    pub(crate) fn take(&mut self, event: &Event) {
        match event {
            Event::Rules(choice) => self.choose(choice.clone()),
            Event::Player(player) => self.player = player.clone(),
            Event::Scores(scores) => self.scores = scores.clone(),
            Event::Saved(changes) => {
                for (key, value) in changes {
                    self.save.merge(key, value.clone());
                }
            }
            Event::Answer(id, answer) => self.jobs.answer(*id, answer),
            Event::Command(_) | Event::Mark => self.marked = true,
            Event::Edit(..) => {}
        }
    }

    /// Takes another edition and its rules.
    pub(crate) fn take_edition(&mut self, edition: Arc<Edition>) {
        let choice = self.rules.whole_choice().after_edit(&self.edition.rules, &edition.rules);
        self.gfx.set_base_palette(&edition.palette);
        self.edition = edition;
        self.choose(choice);
    }

    /// Puts a choice in force under the edition's rule book, and marks the run if that matters.
    fn choose(&mut self, choice: Choice) {
        let before = self.rules.clone();
        self.rules.set(self.edition.rules.clone(), choice);
        self.marked |= self.rules.change_play_since(&before);
    }

    /// `sys.pictures`.
    pub fn list_pictures(&mut self) -> Vec<String> {
        let names = self.player.pictures.clone();
        self.output.pictures.extend(names.iter().cloned().map(PictureUse::Listed));
        names
    }

    /// `gfx.picture`. The error is a message for the player.
    pub fn load_picture(&mut self, name: &str) -> Result<ImageId, String> {
        // The list is part of history, so a picture that is added later stays missing from the past.
        if !self.player.pictures.iter().any(|listed| listed == name) {
            return Err(format!("no picture \"{name}\""));
        }
        self.output.pictures.insert(PictureUse::Loaded(name.to_owned()));
        self.gfx.picture(&*self.edition.art, name)
    }

    /// `sys.menu`.
    pub fn set_menu(&mut self, labels: Vec<String>) -> Result<(), String> {
        if labels.len() > MENU_LIMIT || labels.iter().any(|label| label.chars().count() > 64) {
            return Err(format!("a cart may add {MENU_LIMIT} items of up to 64 characters"));
        }
        self.menu = labels;
        Ok(())
    }

    /// `sys.translate`.
    pub fn translate<'a>(&'a self, text: &'a str) -> &'a str {
        self.edition.translate(&self.player.language, text)
    }
}
