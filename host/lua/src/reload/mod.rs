//! The reload rule: what the game changed is kept, and what the author edited wins.
//!
//! 1. The new source is loaded in a scratch world, and its initial values recorded (`record`, `graph`).
//! 2. Its objects are paired with those of the last load (`pairing`, `locals`, `lists`).
//! 3. Whatever differs between the two loads is written to the live objects (`merge`).
//! 4. Every reference in the game is pointed at the new functions and the live tables (`rewire`).
//! 5. The author is told what changed, and whether all of it shows (`notice`, `restart`).
//! 6. The new initial values are kept for the next reload (`next`, `initial`).

mod lists;
mod locals;
mod merge;
mod next;
mod notice;
mod pairing;
mod restart;
mod rewire;

use std::mem;

use cartwheel_core::{Cause, Edition, Fault, Reloaded};

use merge::Merged;
use pairing::Pairs;

use super::code::Code;
use super::vm::{Lua, Val};
use super::{load, world};
use crate::graph::{Graph, Initial};

/// The game as it was when a scratch load began.
struct LiveGame<'a> {
    world: Val<'a>,
    code: &'a Code,
    /// The initial values of its last load.
    graph: &'a Graph<'a>,
    /// The serial number of its latest object.
    serial: u64,
}

/// Records the initial values of the first load, which has just ended.
pub fn record_first_load(lua: &mut Lua) {
    // Garbage in a weak table is no initial value.
    lua.collect();
    let mut code = lua.host::<Code>();
    code.initial = Graph::record(lua, code.shared).map(|graph| Initial::keep(lua, graph));
}

/// Takes the edition's code. With no cause nothing has been edited, and no live value changes: the
/// load only replaces the initial values.
pub fn reload(lua: &mut Lua, edition: &Edition, cause: Option<Cause>) -> Result<Reloaded, Fault> {
    let Some(initial) = lua.host::<Code>().initial.clone() else {
        let changes = vec!["nothing: this cart loads too many objects to be reloaded".into()];
        return Ok(Reloaded { changes, needs_restart: true, loaded: false });
    };

    // The game is set aside, and the new code loads beside it as if for the first time. If that
    // fails there is nothing to undo here, because the session restores a snapshot.
    let world = lua.hold(world::current(lua));
    let serial = lua.serial();
    let blank = lua.host::<Code>().blank();
    let code = mem::replace(&mut *lua.host::<Code>(), blank);
    lua.scope(|lua| load::run_main(lua, &edition.files, &edition.main))?;
    // Modules that play required are no part of loading, but their edits must apply too.
    for module in &code.modules {
        lua.scope(|lua| load::require_again(lua, edition, module, cause.is_none()))?;
    }
    // Garbage in a weak table is no initial value. A collection is slow, so it is left out for a cart
    // that has no such table.
    if lua.host::<Code>().mentions("__mode") > 0 {
        lua.collect();
    }

    let live = LiveGame { world: lua.read(world), code: &code, graph: initial.graph(lua), serial };
    let reloaded = apply_scratch_load(lua, &live, cause).ok_or_else(|| {
        let message = "loading now makes too many objects for a reload; restart to run it";
        Fault::in_file(&edition.main, message)
    })?;
    // Most of the scratch world is now garbage, which must not stay in every later snapshot.
    lua.collect();
    Ok(reloaded)
}

/// Brings the edits of the scratch load that has just ended into the game. `None` if it is too large.
fn apply_scratch_load(lua: &Lua, live: &LiveGame, cause: Option<Cause>) -> Option<Reloaded> {
    let mut code = lua.host::<Code>();
    code.reloads += 1;
    let new = Graph::record(lua, code.shared)?;
    let pairs = Pairs::find(lua, live.graph, &new);

    let mut merged = match cause {
        Some(cause) => merge::merge(lua, &pairs, cause, code.reloads),
        None => Merged::default(),
    };
    let changes = notice::changes(&merged.edits, &pairs, live.code, &code);
    let mut next = pairs.next_graph(mem::take(&mut merged.retired), code.reloads);

    world::enter(lua, live.world);
    let reach = rewire::rewire(lua, &pairs, &mut next, code.shared..live.serial);
    let needs_restart = restart::is_needed(lua, &reach, &merged, live.code, &code);
    code.initial = Some(Initial::keep(lua, next));
    Some(Reloaded { changes, needs_restart, loaded: true })
}
