//! How each table was made. A table has room for one number, its *recipe*, which stands for the sites
//! that gave it its starting values, and for what reloads have since learnt about its fields.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::outline::{Key, Outline, SiteKind};
use super::vm::RECIPE_LIMIT;

/// A number below this is a recipe of that one site.
const FIRST_LISTED: u32 = RECIPE_LIMIT / 2;

#[derive(Clone, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Recipe {
    /// The ids of its sites, in the order in which they began.
    pub sites: Vec<u32>,
    pub notes: BTreeMap<Key, Note>,
}

/// Why a field does not follow its starting value.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Note {
    /// An edit found that play had changed it, so it is play's for good.
    Changed,
    /// It still has an older starting value.
    Behind {
        /// The hash of that value, or of its expression.
        hash: u64,
        site: u32,
        /// The reload whose edit missed it. With none, a change of rule did, which is no fault.
        missed_by: Option<u64>,
    },
}

/// When an object that passes a site's mark counts as being made there.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
enum Condition {
    /// If the code around it shows that the object is new.
    #[default]
    New,
    /// Whenever it is from this frame.
    Young,
    /// If it is being made by this other site.
    Within(u32),
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Recipes {
    listed: Vec<Recipe>,
    /// For each site, by its id.
    conditions: Vec<Condition>,
    #[serde(skip)]
    numbers: FxHashMap<Recipe, u32>,
    /// The answers of [`Recipes::extend`].
    #[serde(skip)]
    extended: FxHashMap<(u32, u32, bool), u32>,
}

impl Recipes {
    /// Takes note of the sites in a file that is about to run.
    pub fn learn(&mut self, outline: &Outline) {
        self.extended.clear();
        for site in &outline.sites {
            let id = site.identity.id as usize;
            self.conditions.resize(self.conditions.len().max(id + 1), Condition::New);
            self.conditions[id] = match site.kind {
                SiteKind::Branch(parent) => Condition::Within(outline.sites[parent].identity.id),
                SiteKind::Parameter if outline.functions[site.function].is_constructor() => {
                    Condition::Young
                }
                _ => Condition::New,
            };
        }
    }

    pub fn get(&self, number: u32) -> Recipe {
        match number.checked_sub(FIRST_LISTED) {
            Some(index) => self.listed[index as usize].clone(),
            None => Recipe {
                sites: Vec::from_iter((number > 0).then_some(number)),
                ..Recipe::default()
            },
        }
    }

    /// Whether a recipe has a field that an edit has missed.
    pub fn is_stale(&self, number: u32) -> bool {
        let recipe = number.checked_sub(FIRST_LISTED).map(|index| &self.listed[index as usize]);
        let is_missed = |note: &Note| matches!(note, Note::Behind { missed_by: Some(_), .. });
        recipe.is_some_and(|recipe| recipe.notes.values().any(is_missed))
    }

    /// A recipe's number. Once they run out it is 0, and the table is followed no further.
    pub fn number(&mut self, recipe: Recipe) -> u32 {
        if let Some(&number) = self.numbers.get(&recipe) {
            return number;
        }
        let number = FIRST_LISTED + self.listed.len() as u32;
        if number >= RECIPE_LIMIT {
            return 0;
        }
        self.listed.push(recipe.clone());
        self.numbers.insert(recipe, number);
        number
    }

    /// What [`Recipes::extend`] has answered before.
    #[inline]
    pub fn known_extension(&self, number: u32, site: u32, is_new: bool) -> Option<u32> {
        self.extended.get(&(number, site, is_new)).copied()
    }

    /// The recipe of a table from this frame, once it has passed a site's mark.
    pub fn extend(&mut self, number: u32, site: u32, is_new: bool) -> u32 {
        let mut recipe = self.get(number);
        let counts = match self.conditions[site as usize] {
            Condition::New => is_new,
            Condition::Young => true,
            Condition::Within(parent) => recipe.sites.contains(&parent),
        };
        let mut extended = number;
        if counts && !recipe.sites.contains(&site) {
            recipe.sites.push(site);
            extended = self.number(recipe);
        }
        self.extended.insert((number, site, is_new), extended);
        extended
    }

    /// Follows the renaming of fields.
    pub fn rename(&mut self, new_name: impl Fn(&str) -> String) {
        self.numbers.clear();
        for recipe in &mut self.listed {
            let rename = |(key, note)| match key {
                Key::Name(name) => (Key::Name(new_name(&name)), note),
                item => (item, note),
            };
            recipe.notes = std::mem::take(&mut recipe.notes).into_iter().map(rename).collect();
        }
    }
}
