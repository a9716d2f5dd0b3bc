//! Brings edits of starting values, and renamed fields, to the tables that play has made.
//!
//! Tables with one recipe get one *plan*: the fields whose starting value the edit has changed. A field
//! that still holds the old value takes the new one. Any other gets a note in the table's recipe.

use cartwheel_core::Cause;
use rustc_hash::FxHashMap;

use super::closures::Closures;
use super::starts::{Clue, Field, Start, Version};
use crate::code::Code;
use crate::graph::FUEL_PER_NODE;
use crate::outline::{Expr, Key, Role};
use crate::recipes::{Note, Recipe, Recipes};
use crate::vm::{Lua, Val};

pub struct Objects<'a> {
    pub lua: &'a Lua,
    pub old: Version<'a>,
    pub new: Version<'a>,
    pub closures: &'a Closures<'a>,
    pub code: &'a Code,
    pub cause: Cause,
}

/// A field whose starting value has changed. One that a version lacks starts as nil there.
struct Change<'a> {
    key: Key,
    old: Field<'a>,
    new: Field<'a>,
}

impl Change<'_> {
    /// Whether the field is a closure that has begun to use its object, which only the field can give it.
    fn gains_owner(&self) -> bool {
        matches!(
            (self.old.start, self.new.start),
            (Start::Function(_, None), Start::Function(_, Some(_)))
        )
    }
}

struct Plan<'a> {
    changes: Vec<Change<'a>>,
    /// How many items the table began with, and would begin with now.
    items: [usize; 2],
}

/// What all the tables of one recipe have in common.
struct Kind<'a> {
    recipe: Recipe,
    /// The fields that may be clues, with no values yet.
    clues: Vec<Clue<'a>>,
    /// Old and new names of the fields to rename.
    renames: Vec<(Val<'a>, Val<'a>)>,
    plans: FxHashMap<Vec<Clue<'a>>, Plan<'a>>,
}

impl<'a> Objects<'a> {
    /// Updates every table that is no newer than `last_serial`. It must come before the merge, which
    /// hides what play has changed. It says whether any table is now stale.
    pub fn update(&self, last_serial: u64, recipes: &mut Recipes) -> bool {
        let pairs = self.old.pairs;
        let mut tables = self.lua.tables();
        tables.retain(|table| {
            table.recipe() != 0 && table.serial() <= last_serial && pairs.old.node(*table).is_none()
        });
        if !pairs.renames.is_empty() {
            recipes.rename(|name| pairs.renames.new_name(Role::Field, name).to_owned());
        }

        // The tables that an edit adds to these must be made in the same order on every system.
        tables.sort_unstable_by_key(|table| table.serial());
        let mut has_stale = false;
        let mut kinds = FxHashMap::default();
        for table in tables {
            let kind = kinds
                .entry(table.recipe())
                .or_insert_with(|| self.kind(recipes.get(table.recipe())));
            let mut clues = kind.clues.clone();
            clues.retain_mut(|clue| {
                clue.value = self.lua.get(table, self.key(clue.key));
                clue.value.as_bytes().is_some() || pairs.old.node(clue.value).is_some()
            });
            for &(old, new) in &kind.renames {
                rename(self.lua, table, old, new);
            }
            let plan =
                kind.plans.entry(clues).or_insert_with_key(|clues| self.plan(&kind.recipe, clues));
            if !plan.changes.is_empty() {
                self.lua.burn(FUEL_PER_NODE);
                let recipe = self.carry_out(plan, table, &kind.recipe);
                if recipe != kind.recipe {
                    self.lua.set_recipe(table, recipes.number(recipe));
                    has_stale |= recipes.is_stale(table.recipe());
                }
            }
        }
        self.rename_in_loaded_tables();
        has_stale
    }

    fn kind(&self, recipe: Recipe) -> Kind<'a> {
        let mut clues = Vec::new();
        let sites: Vec<_> = recipe.sites.iter().filter_map(|id| self.old.index.site(*id)).collect();
        for site in &sites {
            for assignment in site.item.assignments() {
                if let Expr::Local(variable) = assignment.value {
                    let variable = &site.outline.variables[variable].name;
                    clues.push(Clue {
                        site: site.item.identity.id,
                        variable,
                        key: &assignment.key,
                        value: Val::NIL,
                    });
                }
            }
        }

        let mut renames = Vec::new();
        for (old, new) in self.old.pairs.renames.all(Role::Field) {
            let sets = |version: &Version, name: &str| {
                let mut sites = recipe.sites.iter().filter_map(|id| version.index.site(*id));
                sites.any(|site| {
                    site.item
                        .assignments()
                        .any(|set| matches!(&set.key, Key::Name(key) if key == name))
                })
            };
            // Code that made the table and still has the old name, as a library may, goes on using it.
            let is_in_use = sites.iter().any(|site| {
                self.code.outlines.get(site.file).is_some_and(|file| file.uses(Role::Field, old))
            });
            let is_ours = sets(&self.old, old) && sets(&self.new, new);
            if !is_in_use && (is_ours || !self.code.cart_uses(Role::Field, old)) {
                renames.push((self.lua.string(old), self.lua.string(new)));
            }
        }
        Kind { recipe, clues, renames, plans: FxHashMap::default() }
    }

    /// Renames what play has added to loaded tables. The merge renames what loading put there.
    fn rename_in_loaded_tables(&self) {
        let pairs = self.old.pairs;
        for role in [Role::Field, Role::Global] {
            for (old, new) in
                pairs.renames.all(role).filter(|(old, _)| !self.code.cart_uses(role, old))
            {
                let (old_key, new_key) = (self.lua.string(old), self.lua.string(new));
                let globals = pairs.old.nodes[0].object.field("globals");
                for (before, after) in pairs.all().filter(|(before, _)| before.is_table()) {
                    let maker = self
                        .code
                        .recipes
                        .get(before.object.recipe())
                        .sites
                        .first()
                        .and_then(|id| self.new.index.site(*id));
                    if (before.object == globals) == (role == Role::Global)
                        && before.field(old_key).or(after.field(old_key)).is_none()
                        && !maker.is_some_and(|site| site.outline.uses(role, old))
                    {
                        rename(self.lua, before.object, old_key, new_key);
                    }
                }
            }
        }
    }

    fn plan(&self, recipe: &Recipe, clues: &[Clue<'a>]) -> Plan<'a> {
        self.lua.burn(16 * FUEL_PER_NODE);
        let old = self.old.fields(&recipe.sites, clues);
        let new = self.new.fields(&recipe.sites, clues);
        let absent = |other: &Field<'a>| Field {
            start: Start::Value(Val::NIL),
            is_uncertain: false,
            uses_rule: false,
            ..*other
        };
        let mut changes = Vec::new();
        for (key, either) in old.iter().chain(new.iter().filter(|(key, _)| !old.contains_key(*key)))
        {
            let [old, new] =
                [&old, &new].map(|fields| fields.get(key).copied().unwrap_or(absent(either)));
            let change = Change { key: key.clone(), old, new };
            if self.old.hash(old.start) != self.new.hash(new.start) || change.gains_owner() {
                changes.push(change);
            }
        }
        let items = [old, new]
            .map(|fields| fields.keys().filter(|key| matches!(key, Key::Item(_))).count());
        Plan { changes, items }
    }

    /// Changes one table, and gives its recipe with any new notes.
    fn carry_out(&self, plan: &Plan<'a>, table: Val<'a>, recipe: &Recipe) -> Recipe {
        let live = |change: &Change| self.lua.get(table, self.key(&change.key));
        let is_item = |change: &Change| matches!(change.key, Key::Item(_));
        // Items move when one is added or removed, by play or by the edit. Then it is all of them or none.
        let can_move = |change: &Change<'a>| {
            self.holds(change.old.start, live(change), table) == Some(true)
                && self.make(change.new.start, table).is_some()
        };
        let items_fit = self.lua.length(table) == plan.items[0] as i64
            && (plan.items[0] == plan.items[1]
                || plan.changes.iter().filter(|change| is_item(change)).all(can_move));
        // An assignment to such a table need not have made a field.
        let is_proxy = !self.lua.get_field(table.metatable(), "__newindex").is_nil();

        let mut recipe = recipe.clone();
        for change in &plan.changes {
            let Change { key, old, new } = change;
            let value = live(change);
            let (hash, holds) = match recipe.notes.get(key) {
                Some(Note::Changed) => continue,
                Some(&Note::Behind { hash, .. }) => {
                    (hash, (self.old.hash(Start::Value(value)) == hash).then_some(true))
                }
                None => (self.old.hash(old.start), self.holds(old.start, value, table)),
            };
            let is_added = matches!(old.start, Start::Value(start) if start.is_nil());
            let is_doubtful = is_item(change) && !items_fit
                || is_added && new.is_uncertain
                || is_proxy && value.is_nil();
            let missed_by = (self.cause != Cause::Rules).then_some(self.code.reloads);
            let behind = Note::Behind { hash, site: new.site, missed_by };
            let note = match holds {
                _ if hash == self.new.hash(new.start) && !change.gains_owner() => None,
                _ if self.cause == Cause::Rules && holds != Some(false) => Some(behind),
                Some(false) if !old.uses_rule && !is_doubtful => Some(Note::Changed),
                Some(true) if !is_doubtful && let Some(made) = self.make(new.start, table) => {
                    self.lua.set(table, self.key(key), made);
                    None
                }
                _ => Some(behind),
            };
            match note {
                Some(note) => recipe.notes.insert(key.clone(), note),
                None => recipe.notes.remove(key),
            };
        }
        recipe
    }

    fn key(&self, key: &Key) -> Val<'a> {
        match key {
            Key::Name(name) => self.lua.string(name),
            Key::Item(index) => (*index).into(),
        }
    }

    /// Whether a field of `owner` is still as it started, if that can be known.
    fn holds(&self, start: Start<'a>, live: Val<'a>, owner: Val<'a>) -> Option<bool> {
        match start {
            Start::Value(value) => Some(value == live),
            Start::Own => Some(live == owner),
            Start::Function(id, _) => Some(live.prototype().is_some_and(|code| code.id() == id)),
            Start::Table(id) if live.recipe() != id => Some(false),
            Start::Table(id) => {
                let mut count = 0;
                for (key, field) in self.old.fresh_fields(id) {
                    let value = self.lua.get(live, self.key(&key));
                    if !self.holds(field.start, value, live)? {
                        return Some(false);
                    }
                    count += usize::from(!value.is_nil());
                }
                Some(live.entries().count() == count)
            }
            Start::Rule(_) | Start::Unknown(_) => None,
        }
    }

    /// A starting value for a field of `owner`, if it can be made.
    fn make(&self, start: Start<'a>, owner: Val<'a>) -> Option<Val<'a>> {
        match start {
            Start::Value(value) => Some(self.old.pairs.live(value)),
            Start::Own => Some(owner),
            Start::Function(id, variable) => self.closures.for_object(id, variable, owner),
            Start::Table(id) => {
                let table = self.lua.table(0, 0);
                self.lua.set_recipe(table, id);
                for (key, field) in self.new.fresh_fields(id) {
                    self.lua.set(table, self.key(&key), self.make(field.start, table)?);
                }
                Some(table)
            }
            Start::Rule(_) | Start::Unknown(_) => None,
        }
    }
}

/// Moves a field to a new key, unless that is taken.
pub fn rename<'a>(lua: &'a Lua, table: Val<'a>, old: Val<'a>, new: Val<'a>) {
    let value = lua.get(table, old);
    if !value.is_nil() && lua.get(table, new).is_nil() {
        lua.set(table, old, Val::NIL);
        lua.set(table, new, value);
    }
}
