//! What is known about a cart's loaded code, outside the Lua state.

use std::collections::BTreeMap;
use std::sync::Arc;

use cartwheel_core::{Edition, Random, Rules};
use serde::{Deserialize, Serialize};

use super::graph::{Before, Initial};
use super::outline::Outline;

/// The files and modules that have run. It goes with the arena into every snapshot and cache.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Code {
    /// The last serial number of the sandbox's own objects, which every world shares.
    pub shared: u64,
    /// Each file that has run, by path.
    pub outlines: BTreeMap<String, Arc<Outline>>,
    /// Each module that has been required, in order.
    pub modules: Vec<Module>,
    /// The initial values; `None` until loading ends, or if they are too many to record.
    pub initial: Option<Arc<Initial>>,
    /// How many reloads there have been.
    pub reloads: u64,
    /// A hash of what loading did that a reload cannot do again.
    pub effects: u64,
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
        Self { shared: self.shared, reloads: self.reloads, ..Self::default() }
    }

    /// How often the loaded files use a name or a string.
    pub fn mentions(&self, word: &str) -> u32 {
        self.outlines.values().map(|outline| outline.mentions(word)).sum()
    }
}
