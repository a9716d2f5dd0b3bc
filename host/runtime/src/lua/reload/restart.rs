//! Whether part of an edit will show only after a restart.

use rustc_hash::FxHashSet;

use super::merge::Merged;
use super::notice::edited_functions;
use super::rewire::Reach;
use crate::lua::code::Code;
use crate::lua::vm::{Lua, Val};

/// What classes call the function that fills in a new object.
const CONSTRUCTORS: [&str; 6] = ["new", "init", "initialize", "create", "constructor", "__init"];
/// How many classes up a constructor is looked for.
const ANCESTORS: usize = 8;

/// Looks for each way in which the running game can miss an edit.
pub fn is_needed(lua: Lua, game: &Reach, merged: &Merged, old: &Code, new: &Code) -> bool {
    let edited: Vec<_> = edited_functions(old, new).collect();
    let files: FxHashSet<_> = edited.iter().map(|(file, _)| *file).collect();
    let labels: FxHashSet<_> = edited.iter().map(|(_, function)| function.label).collect();
    let could_not_run = new.modules.iter().filter(|module| module.needs_play);

    old.effects != new.effects
        || edits_a_dropped_table(game, merged)
        || could_not_run.into_iter().any(|module| {
            let digest =
                |code: &Code| code.outlines.get(&module.file).map(|outline| outline.digest);
            digest(old) != digest(new)
        })
        || runs_an_old_body(lua, game, &files, new)
        || has_an_old_object(lua, game, merged, &labels)
}

/// Whether an edit went only to tables that the game no longer holds.
fn edits_a_dropped_table(game: &Reach, merged: &Merged) -> bool {
    let is_held = |table: Val| game.objects.get(table).is_some();
    let stand_ins = merged.targets.iter().filter(|&&(old, live)| old != live && is_held(live));
    let replaced: FxHashSet<_> = stand_ins.map(|&(old, _)| old).collect();
    merged.targets.iter().any(|&(old, _)| !is_held(old) && !replaced.contains(&old))
}

/// Whether a coroutine, or a closure that play made, has a body that is no longer in one of the
/// `edited` files.
fn runs_an_old_body(lua: Lua, game: &Reach, edited: &FxHashSet<&str>, new: &Code) -> bool {
    let outlines = edited.iter().filter_map(|file| new.outlines.get(*file));
    let written: FxHashSet<_> =
        outlines.flat_map(|outline| &outline.functions).map(|f| f.label).collect();
    game.stale.iter().map(|&function| lua.origin(function)).any(|origin| {
        let file = origin.chunk.strip_prefix('@').unwrap_or_default();
        origin.label != 0 && edited.contains(file) && !written.contains(&origin.label)
    })
}

/// Whether play made an object of a class whose constructor has one of the `edited` labels.
fn has_an_old_object(lua: Lua, game: &Reach, merged: &Merged, edited: &FxHashSet<u32>) -> bool {
    let stand_ins = merged.targets.iter().filter(|(old, live)| old != live);
    let up_to_date: FxHashSet<Val> = stand_ins.map(|&(_, live)| live).collect();
    let objects = game.made_in_play.iter().filter(|&object| !up_to_date.contains(object));
    let classes: FxHashSet<_> = objects.map(|object| object.metatable()).collect();
    let is_edited =
        |function: Val| function.is_lua_function() && edited.contains(&lua.origin(function).label);
    classes.into_iter().any(|class| {
        let line = std::iter::successors(Some(class), |class| Some(class.metatable()));
        let tables =
            line.take(ANCESTORS).flat_map(|class| [class, lua.get_field(class, "__index")]);
        tables.flat_map(|table| CONSTRUCTORS.map(|name| lua.get_field(table, name))).any(is_edited)
    })
}
