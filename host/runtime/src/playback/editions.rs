//! The editions that a replay goes through: its own files, or a cart's in their place.

use std::sync::Arc;

use cartwheel_core::{Build, Choice, Edition, Fault, Files, Patch, RecordedCode, Replay};
use cartwheel_formats::paths::{MAIN, extension, is_recorded};
use cartwheel_formats::rules;

use crate::cart::Source;
use crate::catalog::Catalog;
use crate::photos::Photos;
use crate::rust::source_hash;
use cartwheel_lua::sdk_modules;

pub(super) struct Editions {
    /// Whether the replay runs against a cart that has been edited since it was recorded.
    pub is_edited: bool,
    /// Whether the Rust code that plays is known not to be the code that was recorded.
    pub has_other_source: bool,
    source: Source,
    main: String,
    modules: Files,
    photos: Arc<Photos>,
    build: Option<Build>,
    /// The recorded files, after the edits so far.
    recorded: Files,
    stand_ins: StandIns,
}

/// The files that take the place of recorded ones.
enum StandIns {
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
        let (is_same_source, has_other_source) = match replay.code {
            RecordedCode::Lua { .. } => (true, false),
            RecordedCode::Rust { source_hash: None } => (false, false),
            RecordedCode::Rust { source_hash: Some(hash) } => {
                let is_same = hash == source_hash(&files);
                (is_same, !is_same)
            }
        };
        let stand_ins = match cart {
            Some(_) => StandIns::of_cart(replay, &files),
            None if is_same_source => {
                StandIns::None { source: files.only(|path| !is_recorded(path)) }
            }
            None => StandIns::Upgraded(files.clone()),
        };

        // Edited code may need today's modules. The recorded code gets those that it ran with.
        let edited = stand_ins.edited();
        let mut modules = sdk_modules();
        if let RecordedCode::Lua { modules: recorded, .. } = &replay.code
            && edited.iter().all(|path| extension(path) != "lua")
        {
            modules = modules.with_all(recorded);
        }
        Ok(Self {
            is_edited: cart.is_some() && (has_other_source || !edited.is_empty()),
            has_other_source,
            build: build(&source, &files)?,
            photos: Arc::new(Photos::from_recorded(&replay.pictures)),
            recorded: replay.files.clone(),
            source,
            main,
            modules,
            stand_ins,
        })
    }

    /// The edition after one more of the recorded edits.
    pub fn after(&mut self, patches: &[Patch]) -> Result<Arc<Edition>, Fault> {
        let damaged = || Fault::new("the replay is damaged: its edits do not fit its files");
        self.recorded = Patch::apply(patches, &self.recorded).ok_or_else(damaged)?;
        self.current()
    }

    pub fn current(&self) -> Result<Arc<Edition>, Fault> {
        // A replay may come from a stranger, so nothing that cargo could build is taken from it.
        let files = self.stand_ins.apply(&self.recorded.only(is_recorded));
        let edition = self.source.edition_from(self.main.clone(), files, self.photos.clone())?;
        Ok(Arc::new(Edition {
            build: self.build.clone(),
            modules: self.modules.clone(),
            ..edition
        }))
    }
}

impl StandIns {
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
    fn apply(&self, recorded: &Files) -> Files {
        match self {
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

/// Today's files, with the values that the recorded `rules.toml` gave to the rules that still exist.
/// The moves depend on those, and the recording may have been of an edited copy.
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
    files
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
