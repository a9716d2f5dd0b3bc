//! Decides which function or site of an edited file is which of the version before, so that it keeps
//! its id. Live closures and objects hold those ids.
//!
//! Things pair only within a pair of functions, as the lines of a diff do. What is left over pairs only
//! if its text is the same: it has been moved, or an earlier edit removed it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Identity, Outline};
use crate::reload::align;
use crate::vm::RECIPE_LIMIT;

/// How alike two things must be to pair. Standing in the same place counts for a half, and so does
/// having the same tokens.
const LEAST_LIKENESS: f32 = 0.4;
/// How many removed functions and sites a file remembers.
const RETIRED_LIMIT: usize = 200;

/// The last ids that were given out.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Ids {
    function: u32,
    site: u32,
}

/// An outline's functions and then its sites, as one list.
struct Things<'a> {
    outline: &'a Outline,
    all: Vec<&'a Identity>,
    /// What is directly within each function, or the top level, by kind.
    within: BTreeMap<(Option<usize>, u8), Vec<usize>>,
}

impl<'a> Things<'a> {
    fn of(outline: &'a Outline) -> Self {
        let functions =
            outline.functions.iter().map(|function| (function.parent, &function.identity));
        let sites = outline.sites.iter().map(|site| (Some(site.function), &site.identity));
        let mut things = Self { outline, all: Vec::new(), within: BTreeMap::new() };
        for (parent, identity) in functions.chain(sites) {
            things.within.entry((parent, identity.kind)).or_default().push(things.all.len());
            things.all.push(identity);
        }
        things
    }

    fn sorted_tokens(&self, thing: usize) -> Vec<u32> {
        // A sample is enough to tell two long functions apart.
        let tokens = &self.outline.tokens[self.all[thing].tokens.clone()];
        let mut sample = tokens[..tokens.len().min(2000)].to_vec();
        sample.sort_unstable();
        sample
    }
}

struct Pairing<'a> {
    old: Things<'a>,
    new: Things<'a>,
    /// For each new thing, the id of its partner.
    ids: Vec<Option<u32>>,
    is_taken: Vec<bool>,
}

/// Gives every function and site its id.
pub(super) fn assign(outline: &mut Outline, previous: Option<&Outline>, ids: &mut Ids) {
    let nothing = Outline::default();
    let previous = previous.unwrap_or(&nothing);
    let mut old = Things::of(previous);
    old.all.extend(&previous.retired);
    let new = Things::of(outline);
    let mut pairing =
        Pairing { ids: vec![None; new.all.len()], is_taken: vec![false; old.all.len()], old, new };
    pairing.pair_within(None, None);
    pairing.pair_leftovers();

    let Pairing { old, ids: known, is_taken, .. } = pairing;
    let left = old.all.into_iter().zip(is_taken).filter(|(_, is_taken)| !is_taken);
    outline.retired = left.map(|(identity, _)| identity.clone()).take(RETIRED_LIMIT).collect();
    let functions = outline.functions.iter_mut().map(|function| &mut function.identity);
    let sites = outline.sites.iter_mut().map(|site| &mut site.identity);
    for (identity, known) in functions.chain(sites).zip(known) {
        identity.id = known.unwrap_or_else(|| ids.next(identity.kind));
    }
}

impl Ids {
    fn next(&mut self, kind: u8) -> u32 {
        if kind == 0 {
            self.function += 1;
            return self.function;
        }
        // A recipe of one site is that site's id, and the upper half is for all the others.
        self.site += 1;
        if self.site < RECIPE_LIMIT / 2 { self.site } else { 0 }
    }
}

impl Pairing<'_> {
    fn pair(&mut self, old: usize, new: usize) {
        if self.is_taken[old] || self.ids[new].is_some() {
            return;
        }
        self.is_taken[old] = true;
        self.ids[new] = Some(self.old.all[old].id);
        if old < self.old.outline.functions.len() {
            self.pair_within(Some(old), Some(new));
        }
    }

    fn pair_within(&mut self, old_parent: Option<usize>, new_parent: Option<usize>) {
        for kind in 0..=4 {
            let old = self.old.within.get(&(old_parent, kind));
            let (Some(old), Some(new)) =
                (old.cloned(), self.new.within.get(&(new_parent, kind)).cloned())
            else {
                continue;
            };
            // What is alone in its place in both versions is known by that. Others need their text too.
            let mut counts: BTreeMap<u32, [usize; 2]> = BTreeMap::new();
            for (side, (things, list)) in
                [(&self.old, &old), (&self.new, &new)].into_iter().enumerate()
            {
                for &thing in list {
                    counts.entry(things.all[thing].context).or_default()[side] += 1;
                }
            }
            let keys = |things: &Things, list: &[usize]| -> Vec<u64> {
                let key = |&thing: &usize| {
                    let Identity { context, label, .. } = *things.all[thing];
                    u64::from(context) << 32
                        | u64::from(if counts[&context] == [1, 1] { 0 } else { label })
                };
                list.iter().map(key).collect()
            };
            let (old_keys, new_keys) = (keys(&self.old, &old), keys(&self.new, &new));
            for (a, b) in align(&old_keys, &new_keys, |a, b| self.likeness(old[a], new[b])) {
                if old_keys[a] == new_keys[b] || self.likeness(old[a], new[b]) >= LEAST_LIKENESS {
                    self.pair(old[a], new[b]);
                }
            }
        }
    }

    fn likeness(&self, old: usize, new: usize) -> f32 {
        let ours = self.old.sorted_tokens(old);
        let theirs = self.new.sorted_tokens(new);
        let mut others = theirs.iter().peekable();
        let mut shared = 0;
        for token in &ours {
            while others.next_if(|other| *other < token).is_some() {}
            shared += usize::from(others.next_if_eq(&token).is_some());
        }
        let has_same_place = self.old.all[old].context == self.new.all[new].context;
        (f32::from(has_same_place) + shared as f32 / ours.len().max(theirs.len()) as f32) / 2.0
    }

    fn pair_leftovers(&mut self) {
        let mut namesakes: BTreeMap<(u8, u32, u32), [Vec<usize>; 2]> = BTreeMap::new();
        for (side, things) in [&self.old, &self.new].into_iter().enumerate() {
            for (thing, identity) in things.all.iter().enumerate() {
                let is_left =
                    if side == 0 { !self.is_taken[thing] } else { self.ids[thing].is_none() };
                // A text as short as `{}` says nothing by itself.
                let context = if identity.tokens.len() <= 3 { identity.context } else { 0 };
                if is_left {
                    namesakes.entry((identity.kind, identity.label, context)).or_default()[side]
                        .push(thing);
                }
            }
        }
        for [old, new] in namesakes.into_values() {
            if let ([old], [new]) = (&old[..], &new[..]) {
                self.pair(*old, *new);
            }
        }
    }
}
