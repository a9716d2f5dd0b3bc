//! The editions that a replay goes through: its own files, or a cart's in their place.

use std::sync::Arc;

use cartwheel_core::{
    Build, Choice, Edition, Event, Fault, Files, Patch, Reads, RecordedCode, Replay,
};
use cartwheel_formats::paths::{MAIN, extension, is_recorded};
use cartwheel_formats::rules;

use crate::cart::Source;
use crate::catalog::Catalog;
use crate::photos::Photos;
use crate::rust::source_hash;
use cartwheel_lua::sdk_modules;

pub(crate) struct Editions {
    /// Whether the replay runs against a cart that has been edited since it was recorded.
    pub is_edited: bool,
    /// Whether the Rust code that plays is known not to be the code that was recorded.
    pub has_other_source: bool,
    pub source: Source,
    main: String,
    modules: Files,
    photos: Arc<Photos>,
    build: Option<Build>,
    /// Where to note the files that the cart reads.
    pub reads: Reads,
    /// The recorded files, after the edits so far.
    recorded: Files,
    stand_ins: StandIns,
}

/// The files that take the place of recorded ones.
enum StandIns {
    /// None do, and all are trusted: the game is the player's own.
    Kept,
    /// None do. A Rust cart's source is only added.
    None { source: Files },
    /// Those of a cart that was named.
    Cart {
        /// The recorded files, after all the edits.
        last: Files,
        /// The cart's files that the recording never had. Each stands in for the last recorded
        /// version of itself, so that a session's own edits still happen and lead to today's cart.
        newer: Files,
        /// The files that the recording started and ended with, and that the cart no longer has.
        removed: Vec<String>,
    },
    /// Those of a built-in Rust cart whose code has changed, and so needs today's art and rules.
    Upgraded(Files),
}

impl Editions {
    pub fn new(replay: &Replay, cart: Option<&Source>, catalog: &Catalog) -> Result<Self, Fault> {
        let (source, main) = match (cart, &replay.code) {
            (Some(cart), _) => (cart.clone(), cart.main()),
            (None, RecordedCode::Rust { .. }) => (shipped(replay, catalog)?, MAIN.to_owned()),
            (None, RecordedCode::Lua { main, .. }) => {
                (Source::memory(&catalog.platform, &replay.id, Files::default()), main.clone())
            }
        };
        let files = source.read()?;
        let has_other_source = matches!(replay.code, RecordedCode::Rust { source_hash: Some(hash) } if hash != source_hash(&files));
        let stand_ins = match cart {
            Some(_) => StandIns::of_cart(replay, &files),
            None => StandIns::for_code_of(replay, &files),
        };

        // Edited code may need today's modules. The recorded code gets those that it ran with.
        let edited = stand_ins.edited();
        let mut modules = sdk_modules();
        if let RecordedCode::Lua { modules: recorded, .. } = &replay.code
            && edited.iter().all(|path| extension(path) != "lua")
        {
            modules = modules.with_all(recorded);
        }
        let photos = Photos::default();
        photos.remember(&replay.pictures);
        Ok(Self {
            is_edited: cart.is_some() && (has_other_source || !edited.is_empty()),
            has_other_source,
            build: build(&source, &files)?,
            photos: Arc::new(photos),
            reads: Reads::default(),
            recorded: replay.files.clone(),
            source,
            main,
            modules,
            stand_ins,
        })
    }

    /// The editions of a game that will go on as the cart at `source`. `today` is that cart as it is now,
    /// and supplies a Rust cart's code.
    pub fn of_kept_game(
        replay: &Replay,
        source: &Source,
        today: Option<&Edition>,
        photos: Arc<Photos>,
        reads: &Reads,
    ) -> Self {
        photos.remember(&replay.pictures);
        let (main, modules, build) = match &replay.code {
            RecordedCode::Lua { main, modules } => {
                (main.as_str(), sdk_modules().with_all(modules), None)
            }
            RecordedCode::Rust { .. } => {
                (MAIN, sdk_modules(), today.and_then(|today| today.build.clone()))
            }
        };
        Self {
            is_edited: false,
            has_other_source: false,
            source: source.clone(),
            main: main.to_owned(),
            modules,
            photos,
            build,
            reads: reads.clone(),
            recorded: replay.files.clone(),
            stand_ins: StandIns::Kept,
        }
    }

    /// The same editions for a replay, which lacks a Rust cart's source and is not trusted.
    pub fn untrusted(self, replay: &Replay, today: &Files) -> Self {
        Self { stand_ins: StandIns::for_code_of(replay, today), ..self }
    }

    /// Takes one more of the recorded edits.
    pub fn patch(&mut self, patches: &[Patch]) -> Result<(), Fault> {
        let damaged = || Fault::new("the replay is damaged: its edits do not fit its files");
        self.recorded = Patch::apply(patches, &self.recorded).ok_or_else(damaged)?;
        Ok(())
    }

    /// The edition after the edits among these events.
    pub fn after(&mut self, events: &[(u64, Event)]) -> Result<Arc<Edition>, Fault> {
        for (_, event) in events {
            if let Event::Edit(patches, _) = event {
                self.patch(patches)?;
            }
        }
        self.current()
    }

    pub fn current(&self) -> Result<Arc<Edition>, Fault> {
        let files = self.stand_ins.apply(&self.recorded).noting_reads(&self.reads);
        let edition = self.source.edition_from(self.main.clone(), files, self.photos.clone())?;
        Ok(Arc::new(Edition {
            build: self.build.clone(),
            modules: self.modules.noting_reads(&self.reads),
            ..edition
        }))
    }
}

impl StandIns {
    /// What a replay needs of today's cart, if it is to play its own files.
    fn for_code_of(replay: &Replay, today: &Files) -> Self {
        match replay.code {
            RecordedCode::Lua { .. } => Self::None { source: Files::default() },
            RecordedCode::Rust { source_hash: hash } if hash == Some(source_hash(today)) => {
                Self::None { source: today.only(|path| !is_recorded(path)) }
            }
            RecordedCode::Rust { .. } => Self::Upgraded(today.clone()),
        }
    }

    fn of_cart(replay: &Replay, files: &Files) -> Self {
        // A file that equals any recorded version of itself is played as it was recorded.
        let differs = |version: &Files, path: &str| {
            !is_recorded(path) || version.get(path) != files.get(path)
        };
        let mut version = replay.files.clone();
        let mut newer = files.only(|path| differs(&version, path));
        for patches in replay.edits() {
            version = Patch::apply(patches, &version).unwrap_or_default();
            newer = newer.only(|path| differs(&version, path));
        }
        let is_removed =
            |path: &&str| files.get(path).is_none() && replay.files.get(path).is_some();
        let removed = version.paths().filter(is_removed).map(str::to_owned).collect();
        Self::Cart { last: version, newer, removed }
    }

    /// The recorded files that a named cart has changed or removed.
    fn edited(&self) -> Vec<&str> {
        let Self::Cart { last, newer, removed } = self else { return Vec::new() };
        let changed = last.paths().filter(|path| newer.get(path).is_some());
        changed.chain(removed.iter().map(String::as_str)).collect()
    }

    /// The files to play, given those that were recorded at that moment.
    fn apply(&self, all: &Files) -> Files {
        // A replay may come from a stranger, so nothing that cargo could build is taken from it.
        let recorded = &all.only(is_recorded);
        match self {
            Self::Kept => all.clone(),
            Self::None { source } => recorded.with_all(source),
            Self::Cart { last, newer, removed } => {
                let is_last = |path: &str| recorded.get(path) == last.get(path);
                let is_gone = |path: &str| is_last(path) && removed.iter().any(|gone| gone == path);
                let newer = newer.only(|path| !is_recorded(path) || is_last(path));
                recorded.only(|path| !is_gone(path)).with_all(&newer)
            }
            Self::Upgraded(today) => with_recorded_rules(today, recorded),
        }
    }
}

/// Today's files, with the values that the recorded `rules.toml` gave to the rules that still exist,
/// and its waits for a restart. The moves depend on those.
fn with_recorded_rules(today: &Files, recorded: &Files) -> Files {
    let (Ok(old), Ok(new)) = (rules::read(recorded), rules::read(today)) else {
        return today.clone();
    };
    let mut files = today.clone();
    for preset in old.preset_names() {
        let mut choice = Choice { preset: preset.to_owned(), ..Choice::default() };
        for rule in &old.rules {
            let value = old.base(preset, rule);
            if new.rule(&rule.name).is_ok_and(|now| now.admit(value.clone()).is_ok()) {
                choice.overrides.insert(rule.name.clone(), value.clone());
            }
        }
        if let Ok(bytes) = rules::write(&files, &choice) {
            files = files.with(rules::PATH, bytes);
        }
    }
    let waited = |name: &str| old.find(name).is_some_and(|rule| rule.limit.restart);
    let names = new.rules.iter().map(|rule| rule.name.as_str());
    match rules::write_restart(&files, &Vec::from_iter(names.filter(|name| waited(name)))) {
        Ok(bytes) => files.with(rules::PATH, bytes),
        Err(_) => files,
    }
}

/// The cart's compiled code, if its kind has any.
fn build(source: &Source, files: &Files) -> Result<Option<Build>, Fault> {
    let Some(mut compiler) = source.compiler(files) else { return Ok(None) };
    if let Some(linked) = compiler.ready(files) {
        return Ok(Some(linked));
    }
    source.check_consent()?;
    compiler.build(files, true).transpose()
}

fn shipped(replay: &Replay, catalog: &Catalog) -> Result<Source, Fault> {
    catalog.shipped(&replay.id).ok_or_else(|| {
        Fault::new(format!(
            "this is a replay of the Rust cart \"{}\", and holds no native code; name the cart's \
             folder with --cart",
            replay.id
        ))
    })
}
