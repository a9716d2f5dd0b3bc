//! What is needed, and what is learnt, when a state is carried over to another build.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::hash::{DefaultHasher, Hash, Hasher};

use ciborium::Value as Tree;
use serde::{Deserialize, Serialize};

use super::error::Owner;

/// How many rebuilds a value that has been set aside is kept for.
const LIFE: u8 = 100;
/// When this many of a field's values do not fit, no more are tried.
const MOST_MISFITS: usize = 16;

/// The variants of each enum in a state, in their order, by the enum's name.
pub type Enums = BTreeMap<String, Vec<String>>;

/// The values that edits have removed or replaced, newest first. They return if their fields do.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SetAside(BTreeMap<u64, Vec<(u8, Tree)>>);

/// What came of carrying a state over.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Carried {
    /// The renamed fields and variants, such as `coins to gold`.
    pub renames: BTreeSet<String>,
    /// The fields that have started again, each with the cause.
    pub warnings: Vec<String>,
    /// For the next rebuild.
    pub set_aside: SetAside,
}

/// Where a field's value can come from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Source {
    SetAside,
    Saved,
    Renamed,
    Initial,
}

/// A value that does not fit its field.
#[derive(Debug)]
pub(super) struct Misfit {
    pub owner: Owner,
    pub field: &'static str,
    pub source: Source,
    pub address: usize,
    pub cause: String,
}

pub(super) struct Carrying<'a> {
    pub old_enums: &'a Enums,
    pub set_aside: &'a SetAside,
    pub misfits: Vec<Misfit>,
    /// What the read in progress has done.
    pub pass: RefCell<Pass>,
}

#[derive(Default)]
pub(super) struct Pass {
    pub renames: BTreeSet<String>,
    /// Each value that has not been used, with its place.
    pub dropped: Vec<(u64, Tree)>,
    /// The addresses of the values that have returned.
    pub returned: BTreeSet<usize>,
    /// The cause for each field that has started again.
    pub warnings: BTreeMap<String, String>,
}

/// A number that stands for one step further along a path in a state.
pub(super) fn place_within(place: u64, step: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    (place, step).hash(&mut hasher);
    hasher.finish()
}

pub(super) fn address(tree: &Tree) -> usize {
    std::ptr::from_ref(tree).addr()
}

/// The old name that a new one has taken the place of. Between their unchanged neighbours there must be
/// as many new names as old ones.
pub(super) fn old_name<'a>(old: &[&'a str], new: &[&str], name: &str) -> Option<&'a str> {
    let index = new.iter().position(|other| *other == name).filter(|_| !old.contains(&name))?;
    let start = new[..index].iter().rposition(|kept| old.contains(kept)).map_or(0, |at| at + 1);
    let added = new[start..].iter().take_while(|added| !old.contains(added)).count();
    let old_start = match start {
        0 => 0,
        _ => old.iter().position(|kept| *kept == new[start - 1])? + 1,
    };
    let removed = old[old_start..].iter().take_while(|removed| !new.contains(removed)).count();
    (added == removed).then(|| old[old_start + index - start])
}

impl<'a> Carrying<'a> {
    pub fn set_aside_at(&self, place: u64) -> impl Iterator<Item = &'a Tree> + use<'a> {
        self.set_aside.0.get(&place).into_iter().flatten().map(|(_, tree)| tree)
    }

    /// Why this value is not to be tried, if it is not.
    pub fn misfit(
        &self,
        owner: Owner,
        field: &str,
        source: Source,
        tree: &Tree,
    ) -> Option<&Misfit> {
        let is_alike = |misfit: &&Misfit| {
            (misfit.field, misfit.source, misfit.owner) == (field, source, owner)
        };
        let mut alike = self.misfits.iter().filter(is_alike);
        alike
            .clone()
            .nth(MOST_MISFITS)
            .or_else(|| alike.find(|misfit| misfit.address == address(tree)))
    }

    /// The variant that has taken the place of one that is gone.
    pub fn renamed_variant(
        &self,
        name: &str,
        old: &str,
        variants: &[&'static str],
    ) -> Option<&'static str> {
        let has_it = |variants: &&Vec<String>| variants.iter().any(|variant| variant == old);
        let before = self.old_enums.get(name).or_else(|| self.old_enums.values().find(has_it))?;
        let before: Vec<_> = before.iter().map(String::as_str).collect();
        let new = variants.iter().find(|new| old_name(&before, variants, new) == Some(old))?;
        self.pass.borrow_mut().renames.insert(format!("{old} to {new}"));
        Some(new)
    }

    /// Ends a read that has succeeded.
    pub fn finish(self) -> Carried {
        let pass = self.pass.into_inner();
        let mut set_aside = SetAside::default();
        for (place, tree) in pass.dropped {
            set_aside.0.entry(place).or_default().push((0, tree));
        }
        for (place, values) in &self.set_aside.0 {
            for (age, tree) in values {
                if *age < LIFE && !pass.returned.contains(&address(tree)) {
                    set_aside.0.entry(*place).or_default().push((age + 1, tree.clone()));
                }
            }
        }
        let warning = |(field, cause)| {
            format!("`{field}` has started again, because its value does not fit: {cause}")
        };
        Carried {
            renames: pass.renames,
            warnings: pass.warnings.into_iter().map(warning).collect(),
            set_aside,
        }
    }
}
