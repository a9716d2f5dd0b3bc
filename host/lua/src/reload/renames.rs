//! Finds the names that an edit has changed at every use.
//!
//! A name that has gone from the edited files is taken for one that is new to them if it stood among the
//! same tokens.

use std::collections::{BTreeMap, BTreeSet};

use cartwheel_core::common::digest;

use crate::code::Code;
use crate::outline::{Outline, Role};

/// The most names, gone or new, that are compared. An edit with more has rewritten the file.
const NAME_LIMIT: usize = 200;

#[derive(Default)]
pub struct Renames {
    /// Each old name, and its new one.
    names: BTreeMap<(Role, String), String>,
}

/// Where a name is used: a file's outline and a token, in order.
type Uses<'a> = Vec<(&'a Outline, usize)>;

impl Renames {
    pub fn find(old: &Code, new: &Code) -> Self {
        let mut before: BTreeMap<_, Uses> = BTreeMap::new();
        let mut after: BTreeMap<_, Uses> = BTreeMap::new();
        for (_, old_file, new_file) in new.edited_files(old) {
            for (uses, outline) in [(&mut before, old_file), (&mut after, new_file)] {
                for (name, tokens) in &outline.names {
                    uses.entry(name)
                        .or_default()
                        .extend(tokens.iter().map(|&token| (outline, token)));
                }
            }
        }
        let mut gone: Vec<_> =
            before.iter().filter(|(name, _)| !after.contains_key(*name)).collect();
        let mut added: Vec<_> =
            after.iter().filter(|(name, _)| !before.contains_key(*name)).collect();
        let mut renames = Self::default();
        if gone.len().max(added.len()) > NAME_LIMIT {
            return renames;
        }

        // Names that are used alike, as `x` and `y` may be, pair in the order of their first uses.
        gone.sort_by_key(|(_, uses)| uses[0].1);
        added.sort_by_key(|(_, uses)| uses[0].1);
        let all_uses = gone.iter().chain(&added).flat_map(|(_, uses)| uses.iter());
        let changing: BTreeSet<u32> =
            all_uses.map(|(outline, token)| outline.tokens[*token]).collect();
        let mut added: Vec<_> =
            added.into_iter().map(|(name, uses)| (name, surroundings(uses, &changing))).collect();
        for (name, uses) in gone {
            let ours = surroundings(uses, &changing);
            let agreement = |index: &usize| {
                let ((role, _), theirs) = &added[*index];
                if *role == name.0 { agreement(&ours, theirs) } else { 0 }
            };
            // Another edit in the same save may have added a use, or changed one.
            if let Some(best) =
                (0..added.len()).rev().max_by_key(agreement).filter(|best| agreement(best) >= 65)
            {
                renames.names.insert((*name).clone(), added.remove(best).0.1.clone());
            }
        }
        renames
    }

    pub fn is_empty(&self) -> bool {
        self.names.is_empty()
    }

    /// Each old name in a role, with its new one.
    pub fn all(&self, role: Role) -> impl Iterator<Item = (&str, &str)> {
        let names = self.names.iter().filter(move |((its_role, _), _)| *its_role == role);
        names.map(|((_, old), new)| (old.as_str(), new.as_str()))
    }

    /// What an old name is now.
    pub fn new_name<'a>(&'a self, role: Role, old: &'a str) -> &'a str {
        self.all(role).find(|(name, _)| *name == old).map_or(old, |(_, new)| new)
    }

    /// What a new name was.
    pub fn old_name<'a>(&'a self, role: Role, new: &'a str) -> &'a str {
        self.all(role).find(|(_, name)| *name == new).map_or(new, |(old, _)| old)
    }

    /// Whether an old name is the same as a new one, in any role.
    pub fn agree(&self, old: &str, new: &str) -> bool {
        old == new || self.names.iter().any(|((_, from), to)| from == old && to == new)
    }
}

/// For each use, a hash of the tokens around it. Names that are `changing` too all count as one.
fn surroundings(uses: &Uses, changing: &BTreeSet<u32>) -> Vec<u64> {
    let around = |&(outline, token): &(&Outline, usize)| {
        let tokens = &outline.tokens[token.saturating_sub(2)..outline.tokens.len().min(token + 3)];
        digest(
            tokens
                .iter()
                .map(|token| if changing.contains(token) { 0 } else { *token })
                .collect::<Vec<_>>(),
        )
    };
    uses.iter().map(around).collect()
}

/// The share of the uses that two names have in common, in percent.
fn agreement(ours: &[u64], theirs: &[u64]) -> usize {
    let mut left: BTreeMap<u64, usize> = BTreeMap::new();
    for place in theirs {
        *left.entry(*place).or_default() += 1;
    }
    let mut shared = 0;
    for place in ours {
        if let Some(count) = left.get_mut(place).filter(|count| **count > 0) {
            *count -= 1;
            shared += 1;
        }
    }
    shared * 100 / ours.len().max(theirs.len())
}
