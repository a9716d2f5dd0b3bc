//! Whether part of an edit will show only after a restart.

use rustc_hash::FxHashSet;

use super::merge::Merged;
use super::notice::edited_functions;
use super::rewire::Reach;
use crate::code::Code;
use crate::vm::{Lua, Val};

/// What classes call the function that fills in a new object.
const CONSTRUCTORS: [&str; 6] = ["new", "init", "initialize", "create", "constructor", "__init"];
/// How many classes up a constructor is looked for.
const ANCESTORS: usize = 8;

/// Looks for each way in which the running game can miss an edit.
pub fn is_needed(lua: &Lua, game: &Reach, merged: &Merged, old: &Code, new: &Code) -> bool {
    let edited = edited_functions(old, new);
    let files: FxHashSet<_> = edited.iter().map(|(file, _)| *file).collect();
    let labels: FxHashSet<_> = edited.iter().map(|(_, function)| function.label).collect();

    old.effects != new.effects
        || edits_a_dropped_table(game, merged)
        || edits_a_module_that_could_not_run(old, new)
        || runs_an_old_body(lua, game, &files, new)
        || has_an_old_object(lua, game, merged, &labels)
}

/// Whether an edit went only to tables that the game no longer holds.
fn edits_a_dropped_table(game: &Reach, merged: &Merged) -> bool {
    let held = merged.targets.iter().filter(|target| game.objects.get(target.live).is_some());
    let shown: FxHashSet<_> = held.map(|target| target.loaded).collect();
    let is_lost = |loaded| game.objects.get(loaded).is_none() && !shown.contains(&loaded);
    merged.targets.iter().any(|target| is_lost(target.loaded))
}

/// Whether a module was edited whose top level needs the game in progress.
fn edits_a_module_that_could_not_run(old: &Code, new: &Code) -> bool {
    let digest = |code: &Code, file: &str| code.outlines.get(file).map(|outline| outline.digest);
    let mut modules = new.modules.iter().filter(|module| module.needs_play);
    modules.any(|module| digest(old, &module.file) != digest(new, &module.file))
}

/// Whether a coroutine, or a closure that play made, has a body that is no longer in one of the
/// `edited` files.
fn runs_an_old_body(lua: &Lua, game: &Reach, edited: &FxHashSet<&str>, new: &Code) -> bool {
    let mut written = FxHashSet::default();
    for outline in edited.iter().filter_map(|file| new.outlines.get(*file)) {
        written.extend(outline.functions.iter().map(|function| function.label));
    }
    game.stale.iter().any(|&function| {
        let origin = lua.origin(function);
        let file = origin.chunk.strip_prefix('@').unwrap_or_default();
        // A file's top level has the label 0, and has finished running.
        origin.label != 0 && edited.contains(file) && !written.contains(&origin.label)
    })
}

/// Whether play made an object of a class whose constructor has one of the `edited` labels.
fn has_an_old_object(lua: &Lua, game: &Reach, merged: &Merged, edited: &FxHashSet<u32>) -> bool {
    // A stand-in has been given the edit already.
    let stand_ins = merged.targets.iter().filter(|target| target.is_stand_in());
    let up_to_date: FxHashSet<_> = stand_ins.map(|target| target.live).collect();
    let objects = game.made_in_play.iter().filter(|&object| !up_to_date.contains(object));
    let classes: FxHashSet<_> = objects.map(|object| object.metatable()).collect();
    classes.into_iter().any(|class| has_an_edited_constructor(lua, class, edited))
}

fn has_an_edited_constructor(lua: &Lua, mut class: Val, edited: &FxHashSet<u32>) -> bool {
    for _ in 0..ANCESTORS {
        // Some libraries keep a class's functions in its metatable, and some in that one's `__index`.
        for table in [class, lua.get_field(class, "__index")] {
            for name in CONSTRUCTORS {
                let function = lua.get_field(table, name);
                if function.is_lua_function() && edited.contains(&lua.origin(function).label) {
                    return true;
                }
            }
        }
        class = class.metatable();
    }
    false
}
