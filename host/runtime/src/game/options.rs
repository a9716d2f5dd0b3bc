//! How a game is to be run, and the rules that it starts with.

use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};

use cartwheel_core::rules::DEFAULT_PRESET;
use cartwheel_core::{Choice, Clock, Edition, Fault, Player, RuleBook, text};
use cartwheel_formats::rules::{self, PresetFile};
use cartwheel_formats::stored::Remembered;
use cartwheel_sdk::Value;

use crate::platform::{CartStore, Home};

/// What drives a game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mode {
    /// A person, in real time. The folder is watched, and builds and jobs run in the background.
    Live,
    /// A program. Builds and jobs are waited for, so that every run is the same.
    #[default]
    Scripted,
    /// The launcher. Nothing is watched or built.
    Preview,
}

/// How a game begins.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Opening {
    /// At the cart's first frame.
    #[default]
    New,
    /// As the player chooses, if there is a kept game.
    Ask,
    /// Where the kept game of this name left off, or else the newest. With none, it is a new game.
    Continue(Option<String>),
    /// Where a replay leaves off.
    TakeOver {
        /// The replay's file.
        replay: PathBuf,
        /// The frame to take over at, if that is not its end.
        frame: Option<u64>,
    },
}

/// Which daily game to play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Day {
    /// That of the day on which the cart starts or restarts.
    Today,
    /// That of so many days after the start of 1970.
    Given(u32),
}

impl Day {
    /// Its number. Days are counted in UTC, so that everybody has the same one.
    pub fn number(self, date: Clock) -> u32 {
        match self {
            Self::Today => (date().as_secs() / (24 * 60 * 60)) as u32,
            Self::Given(number) => number,
        }
    }
}

/// A value for a rule.
#[derive(Clone, Debug, PartialEq)]
pub enum Setting {
    /// As it was typed after `--set RULE=`.
    Typed(String),
    /// As it is.
    Exact(Value),
}

/// How a game is to be run.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// What drives it.
    pub mode: Mode,
    /// How it begins.
    pub opening: Opening,
    /// Where its data is kept.
    pub home: Home,
    /// With none, a live game gets a new one at every start and any other gets 0.
    pub seed: Option<u64>,
    /// The daily game has the day as its seed, and the default preset.
    pub daily: Option<Day>,
    /// One of the cart's presets or the player's, for this run only.
    pub preset: Option<String>,
    /// A preset from a file, for this run only.
    pub preset_file: Option<PresetFile>,
    /// Rules for this run only.
    pub set: Vec<(String, Setting)>,
    /// Who is playing.
    pub player: Player,
    /// Files that the run will replace. They are not the cart's, even in its folder.
    pub outputs: Vec<PathBuf>,
}

impl Options {
    /// The same options, but a kept game is offered unless they already say what to play.
    pub fn asking_unless_chosen(self) -> Self {
        let is_chosen = self.seed.is_some() || self.daily.is_some() || self.chooses_rules();
        match self.opening {
            Opening::New if !is_chosen => Self { opening: Opening::Ask, ..self },
            _ => self,
        }
    }

    /// Whether they give a preset or any rule.
    pub fn chooses_rules(&self) -> bool {
        self.preset.is_some() || self.preset_file.is_some() || !self.set.is_empty()
    }

    /// Whether the games of this run are kept. A program's are not, unless it asks to continue one.
    pub(super) fn keeps_games(&self) -> bool {
        self.mode == Mode::Live || matches!(self.opening, Opening::Continue(_))
    }

    pub(super) fn next_seed(&self, date: Clock) -> u64 {
        match self.seed {
            Some(seed) => seed,
            None if self.mode == Mode::Live => RandomState::new().hash_one(date()),
            None => 0,
        }
    }

    /// What the player last chose, under whatever these options say.
    pub(super) fn choice(
        &self,
        edition: &Edition,
        remembered: &Remembered,
    ) -> Result<Choice, String> {
        let mut choice = remembered.choice.clone();
        if self.daily.is_some() {
            choice = under_preset(&edition.rules, choice, DEFAULT_PRESET, None)?;
        }
        self.on_top_of(choice, edition, remembered)
    }

    /// A choice of rules, under whatever these options say.
    pub(super) fn on_top_of(
        &self,
        mut choice: Choice,
        edition: &Edition,
        remembered: &Remembered,
    ) -> Result<Choice, String> {
        let book = &edition.rules;
        if let Some(preset) = &self.preset {
            choice = under_preset(book, choice, preset, remembered.presets.get(preset))?;
        }
        if let Some(file) = &self.preset_file {
            let given = file.choice(&edition.manifest, book).map_err(|fault| fault.to_string())?;
            choice = under_choice(book, choice, &given)?;
        }
        for (path, setting) in &self.set {
            let value = match setting {
                Setting::Typed(text) => rules::parse_setting(&*choice.rule_at(book, path)?, text),
                Setting::Exact(value) => value.clone(),
            };
            choice.set(book, path, value)?;
        }
        Ok(choice)
    }
}

/// One of the cart's presets with the player's preferences on top, or else the player's `own`.
pub(super) fn under_preset(
    book: &RuleBook,
    mut choice: Choice,
    name: &str,
    own: Option<&Choice>,
) -> Result<Choice, String> {
    if let Some(own) = own.filter(|_| book.check_preset(name).is_err()) {
        return Ok(own.clone());
    }
    // A rule that the book lacks for now may well be a preference.
    let before = choice.clone();
    choice
        .overrides
        .retain(|path, _| before.rule_at(book, path).ok().is_none_or(|rule| rule.limit.preference));
    choice.with_preset(book, name)
}

/// Another player's rules, on top of this one's preferences.
pub(super) fn under_choice(book: &RuleBook, own: Choice, given: &Choice) -> Result<Choice, String> {
    let mut choice = under_preset(book, own, &given.preset, None)?;
    for (path, value) in &given.overrides {
        choice.set(book, path, value.clone())?;
    }
    Ok(choice)
}

/// Reads a preset's file.
pub fn read_preset(store: &dyn CartStore, path: &Path) -> Result<PresetFile, Fault> {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let bytes = store.read(path, PresetFile::BYTE_LIMIT + 1);
    let bytes = bytes.map_err(|error| Fault::in_file(&*name, text::cause(&error)))?;
    if bytes.len() > PresetFile::BYTE_LIMIT {
        let limit = PresetFile::BYTE_LIMIT >> 10;
        return Err(Fault::in_file(&*name, format!("a preset's file may have {limit} KiB")));
    }
    PresetFile::read(&name, &bytes)
}
