//! What is known about a cart's loaded code, outside the Lua state.

use std::collections::BTreeMap;
use std::sync::Arc;

use cartwheel_core::audio::MusicSettings;
use cartwheel_core::{Edition, Random, Rules, Stale};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::graph::{Before, Initial};
use super::outline::{Function, Ids, Outline, Role, Site};
use super::recipes::Recipes;

/// The files and modules that have run. It goes with the arena into every snapshot and cache.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Code {
    /// The last serial number of the sandbox's own objects, which every world shares.
    pub shared: u64,
    /// Each file that has run, by path.
    pub outlines: BTreeMap<String, Arc<Outline>>,
    /// Files that ran before this load, whose functions and sites keep their ids if they run again.
    pub earlier: BTreeMap<String, Arc<Outline>>,
    pub ids: Ids,
    pub recipes: Arc<Recipes>,
    /// Each module that has been required, in order.
    pub modules: Vec<Module>,
    /// The initial values; `None` until loading ends, or if they are too many to record.
    pub initial: Option<Arc<Initial>>,
    /// How many reloads there have been.
    pub reloads: u64,
    pub effects: Effects,
    /// The preset that the last load began with.
    pub preset: String,
    /// While an edit is being applied: what the load before it did, and whether the code has changed.
    pub unfinished_edit: Option<(Effects, bool)>,
    /// What edits to loading have not reached, each with the [`Code::digest`] from before its edit.
    pub stale: Vec<(Stale, u64)>,
    /// If play has required a module since the last load: the files and rules at that moment. What
    /// the module made may depend on the game, so it is not what a scratch load would make.
    #[serde(skip)]
    pub unsettled: Option<(Arc<Edition>, Rules)>,
    /// The modules whose top levels are running, outermost first.
    pub running: Vec<Module>,
    /// While play requires a module: the state just before.
    #[serde(skip)]
    pub before: Option<Arc<Before>>,
}

/// What loading did to the machine.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Effects {
    /// A hash of the screen.
    pub screen: u64,
    pub music: MusicSettings,
    pub players: usize,
    pub text_mode: bool,
    pub menu: Vec<String>,
}

/// A function or site, with its file.
pub struct Written<'a, T> {
    pub file: &'a str,
    pub outline: &'a Outline,
    pub item: &'a T,
}

impl<T> Clone for Written<'_, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Written<'_, T> {}

/// The functions and sites of one load, by their ids.
#[derive(Default)]
pub struct Index<'a> {
    functions: FxHashMap<u32, Written<'a, Function>>,
    sites: FxHashMap<u32, Written<'a, Site>>,
}

impl<'a> Index<'a> {
    pub fn function(&self, id: u32) -> Option<Written<'a, Function>> {
        self.functions.get(&id).copied()
    }

    pub fn site(&self, id: u32) -> Option<Written<'a, Site>> {
        self.sites.get(&id).copied().filter(|_| id != 0)
    }
}

/// A module that was required.
#[derive(Clone, Serialize, Deserialize)]
pub struct Module {
    /// What was passed to `require`.
    pub name: String,
    /// Its path.
    pub file: String,
    /// How many modules had been loaded when this one began.
    pub place: usize,
    /// If play required it: the frame, and the generator at that moment.
    pub in_play: Option<(u64, Random)>,
    /// Whether its top level needs the game in progress, so that a scratch load cannot run it.
    pub needs_play: bool,
}

impl Code {
    /// What a scratch load starts from.
    pub fn blank(&self) -> Self {
        let mut earlier = self.earlier.clone();
        earlier.extend(self.outlines.clone());
        Self {
            shared: self.shared,
            reloads: self.reloads,
            earlier,
            ids: self.ids.clone(),
            recipes: self.recipes.clone(),
            unfinished_edit: self.unfinished_edit.clone(),
            stale: self.stale.clone(),
            ..Self::default()
        }
    }

    pub fn index(&self) -> Index<'_> {
        let mut index = Index::default();
        for (file, outline) in &self.outlines {
            for item in &outline.functions {
                index.functions.insert(item.identity.id, Written { file, outline, item });
            }
            for item in &outline.sites {
                index.sites.insert(item.identity.id, Written { file, outline, item });
            }
        }
        index
    }

    /// A hash of all the code, blind to spacing and comments.
    pub fn digest(&self) -> u64 {
        self.outlines.values().fold(0, |sum, outline| sum.wrapping_add(outline.digest))
    }

    /// The files whose code differs from an older load's, each with its old and new outlines.
    pub fn edited_files<'a>(
        &'a self,
        older: &'a Self,
    ) -> impl Iterator<Item = (&'a str, &'a Outline, &'a Outline)> {
        self.outlines.iter().filter_map(|(file, new)| {
            let old = older.outlines.get(file).filter(|old| old.digest != new.digest)?;
            Some((file.as_str(), &**old, &**new))
        })
    }

    /// Whether a file other than the SDK's uses a name in this role.
    pub fn cart_uses(&self, role: Role, name: &str) -> bool {
        self.outlines
            .iter()
            .any(|(file, outline)| !file.starts_with("cartwheel/") && outline.uses(role, name))
    }

    /// How often the loaded files use a name or a string.
    pub fn mentions(&self, word: &str) -> u32 {
        self.outlines.values().map(|outline| outline.mentions(word)).sum()
    }
}
