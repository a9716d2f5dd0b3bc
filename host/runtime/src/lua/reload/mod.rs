//! The reload rule: what the game changed is kept, and what the author edited wins.
//!
//! 1. The new source is loaded in a scratch world, and its initial values recorded (`record`, `graph`).
//! 2. Its objects are paired with those of the last load (`pairing`, `locals`, `lists`).
//! 3. Whatever differs between the two loads is written to the live objects (`merge`).
//! 4. Every reference in the game is pointed at the new functions and the live tables (`rewire`).
//! 5. The author is told what changed, and whether all of it shows (`notice`, `restart`).

mod addresses;
mod graph;
mod lists;
mod locals;
mod merge;
mod next;
mod notice;
mod pairing;
mod record;
mod restart;
mod rewire;

use std::mem;
use std::rc::Rc;

use cartwheel_core::{Cause, Edition, Fault, Reloaded};

pub use graph::Graph;
use pairing::Pairs;
pub use record::Before;

use super::code::Code;
use super::load;
use super::sandbox;
use super::vm::Lua;

/// What each step of a reload burns for one object. An object may be a large table.
const FUEL_PER_NODE: usize = 256;

/// Records the initial values of the first load, which has just ended.
pub fn record_first_load(lua: Lua) {
    // Garbage in a weak table is no initial value.
    lua.collect();
    lua.without_collector(|| {
        let shared = lua.host::<Code>().shared;
        let initial = Graph::record(lua, shared).inspect(|initial| initial.anchor(lua));
        lua.host::<Code>().initial = initial.map(Rc::new);
    });
}

/// Takes the edition's code. With no cause nothing has been edited, and no live value changes: the
/// load only replaces the initial values.
pub fn reload(lua: Lua, edition: &Edition, cause: Option<Cause>) -> Result<Reloaded, Fault> {
    let Some(old) = lua.host::<Code>().initial.clone() else {
        let changes = vec!["nothing: this cart loads too many objects to be reloaded".into()];
        return Ok(Reloaded { changes, needs_restart: true, loaded: false });
    };
    let (live_world, serial) = (lua.hold(sandbox::world(lua)), lua.serial());
    let blank = lua.host::<Code>().blank();
    let old_code = mem::replace(&mut *lua.host::<Code>(), blank);

    lua.scope(|| {
        load::run_main(lua, &edition.files, &edition.main)?;
        let again = |module| load::require_again(lua, edition, module, cause.is_none());
        old_code.modules.iter().try_for_each(again)
    })?;
    if lua.host::<Code>().mentions("__mode") > 0 {
        lua.collect();
    }

    let reloaded = lua.without_collector(|| {
        let mut code = lua.host::<Code>();
        code.reloads += 1;
        let Some(new) = Graph::record(lua, code.shared) else {
            let message = "loading now makes too many objects for a reload; restart to run it";
            return Err(Fault::in_file(&edition.main, message));
        };
        let pairs = Pairs::find(lua, &old, &new);
        let mut merged = merge::merge(lua, &pairs, cause, code.reloads);
        let changes = notice::changes(&merged.edits, &pairs, &old_code, &code);
        let mut next = pairs.next_graph(mem::take(&mut merged.retired), code.reloads);
        sandbox::enter_world(lua, live_world);
        let game = rewire::rewire(lua, &pairs, &mut next, code.shared..serial);
        let needs_restart = restart::is_needed(lua, &game, &merged, &old_code, &code);
        next.anchor(lua);
        code.initial = Some(Rc::new(next));
        Ok(Reloaded { changes, needs_restart, loaded: true })
    });
    lua.collect();
    reloaded
}
