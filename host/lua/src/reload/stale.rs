//! Finds what edits have not reached, among all that the game still holds.
//!
//! Nothing keeps a list of stale objects. A table has a note in its recipe, and a closure or a waiting
//! call has a body that is no longer in its file. So they stop being stale when play drops them.

use cartwheel_core::{Since, Stale};

use super::merge::Merged;
use crate::code::{Code, Index};
use crate::graph::Graph;
use crate::graph::addresses::AddressMap;
use crate::outline::{Key, Step};
use crate::recipes::Note;
use crate::vm::{Lua, Val};
use crate::world;

/// All that the game in progress can reach.
pub struct Reach<'a> {
    seen: AddressMap,
    objects: Vec<Val<'a>>,
    /// The closures that only coroutines are inside.
    running: AddressMap,
}

impl<'a> Reach<'a> {
    /// The game can reach its globals and modules, and every file-level local, used or not.
    pub fn of(lua: &'a Lua, graph: &Graph<'a>, shared: u64) -> Self {
        let mut reach = Self {
            seen: AddressMap::default(),
            objects: Vec::new(),
            running: AddressMap::default(),
        };
        let mut waiting = vec![world::current(lua)];
        for local in graph.locals.iter().filter(|local| local.retired.is_none()) {
            waiting.extend(
                graph
                    .node(local.variable)
                    .and_then(|node| node.upvalue())
                    .map(|way| lua.upvalue(way).1),
            );
        }
        while let Some(object) = waiting.pop() {
            if !object.is_container() || object.serial() <= shared || !reach.seen.insert(object, 0)
            {
                continue;
            }
            reach.objects.push(object);
            waiting.push(object.metatable());
            for (key, value) in object.entries() {
                waiting.extend([key, value].into_iter().filter(|held| held.is_container()));
            }
            waiting.extend(object.upvalues().map(|upvalue| lua.upvalue(upvalue).1));
            lua.map_stack(object, |value, is_running| {
                if is_running {
                    reach.running.insert(value, 0);
                }
                waiting.push(value);
                value
            });
        }
        reach
    }

    /// The stale things among them. With `previous`, only those that the last edit has missed.
    pub fn stale(&self, lua: &'a Lua, code: &Code, previous: Option<&Index>) -> Vec<Stale> {
        let index = code.index();
        let mut found = Vec::new();
        for &object in &self.objects {
            let since = Since::Object(object.serial());
            if code.recipes.is_stale(object.recipe()) {
                for (key, note) in code.recipes.get(object.recipe()).notes {
                    if let Note::Behind { site, missed_by: Some(reload), .. } = note
                        && (previous.is_none() || reload == code.reloads)
                    {
                        found.extend(stale_field(&index, site, &key, since));
                    }
                }
            }
            let old_body = |closure, kind| old_body(lua, closure, kind, code, &index, previous);
            if self.running.get(object).is_none() {
                found.extend(old_body(object, "closure").map(|stale| Stale { since, ..stale }));
            }
            let waiting = object
                .waiting_calls()
                .into_iter()
                .find_map(|call| old_body(call.function, "coroutine"));
            found.extend(waiting.map(|stale| Stale { since, ..stale }));
        }
        Stale::grouped(found)
    }
}

fn stale_field(index: &Index, site: u32, key: &Key, since: Since) -> Option<Stale> {
    let site = index.site(site)?;
    let line = site.item.steps.iter().find_map(|step| match step {
        Step::Assign(assignment) if assignment.key == *key => Some(assignment.line),
        _ => None,
    });
    let what = match key {
        Key::Name(name) => format!("field {name}"),
        Key::Item(_) => "items".to_owned(),
    };
    Some(Stale {
        what,
        file: site.file.to_owned(),
        line: line.unwrap_or(site.item.line),
        count: 1,
        since,
    })
}

/// What to say of a closure whose body is not the one in its file.
fn old_body(
    lua: &Lua,
    closure: Val,
    kind: &str,
    code: &Code,
    index: &Index,
    previous: Option<&Index>,
) -> Option<Stale> {
    let prototype = closure.prototype().filter(|prototype| prototype.id() != 0)?;
    let label_in =
        |index: &Index| index.function(prototype.id()).map(|function| function.item.identity.label);
    let label = label_in(index);
    if label == Some(prototype.label())
        || previous.is_some_and(|previous| label_in(previous) == label)
    {
        return None;
    }
    let origin = lua.origin(closure);
    // A module that is no longer required has not been edited.
    let file = origin.chunk.strip_prefix('@').filter(|file| code.outlines.contains_key(*file))?;
    let function = index.function(prototype.id()).map(|function| function.item);
    let what = match function.filter(|function| !function.name.is_empty()) {
        Some(function) => format!("{kind} {}", function.name),
        None => kind.to_owned(),
    };
    let line = function.map_or(origin.first_line, |function| function.line);
    Some(Stale { what, file: file.to_owned(), line, count: 1, since: Since::Start })
}

/// What an edit to loading has not reached. Only a redo from the start can.
pub fn of_loading(
    reach: Option<&Reach>,
    merged: &Merged,
    old: &Code,
    new: &Code,
    main: &str,
) -> Vec<Stale> {
    let edited = new.edited_files(old).next();
    let (file, line) =
        edited.map_or((main, 1), |(file, old, new)| (file, new.first_edited_line(old)));
    let at_edit = |what: &str| Stale {
        what: what.to_owned(),
        file: file.to_owned(),
        line,
        count: 1,
        since: Since::Start,
    };
    let mut found: Vec<_> = merged.withheld.iter().map(|what| at_edit(what)).collect();

    if old.effects.screen != new.effects.screen {
        found.push(at_edit("drawing that loading did"));
    }
    if let Some(reach) = reach {
        let is_held = |table| reach.seen.get(table).is_some();
        let index = new.index();
        // Any other function can run again, and the tables that it made in play have had the edit.
        let only_loading_makes = |table: Val| {
            let maker =
                new.recipes.get(table.recipe()).sites.first().and_then(|id| index.site(*id));
            maker.is_none_or(|site| site.outline.functions[site.item.function].name == "_init")
        };
        let shown: Vec<_> = merged
            .targets
            .iter()
            .filter(|target| target.is_stand_in() && is_held(target.live))
            .collect();
        for target in
            merged.targets.iter().filter(|target| !target.is_stand_in() && !is_held(target.loaded))
        {
            if only_loading_makes(target.loaded)
                && shown.iter().all(|other| other.loaded != target.loaded)
            {
                found.push(at_edit("table that play has dropped"));
            }
        }
    }
    for (file, before, after) in new.edited_files(old) {
        if new.modules.iter().any(|module| module.needs_play && module.file == file) {
            let line = after.first_edited_line(before);
            found.push(Stale {
                file: file.to_owned(),
                line,
                ..at_edit("module that needs the game")
            });
        }
    }
    Stale::grouped(found)
}
