//! The reload rule: what the game changed is kept, and what the author edited wins.
//!
//! 1. The new source is loaded in a scratch world, and its initial values recorded (`graph`).
//! 2. Its objects are paired with those of the last load (`pairing`, `locals`, `lists`).
//! 3. Whatever differs between the two loads is written to the live objects (`merge`).
//! 4. Every reference in the game is pointed at the new functions and the live tables (`rewire`).

mod graph;
mod lists;
mod locals;
mod merge;
mod notice;
mod pairing;
mod rewire;

use std::mem;
use std::rc::Rc;

use cartwheel_core::{Cause, Edition, Fault, Reloaded};

pub use graph::{Before, Graph};
use pairing::Pairs;

use super::load::{self, Code};
use super::sandbox;
use super::vm::Lua;

/// Takes the edition's code. Until step 3 nothing live is touched, and from there nothing fails.
pub fn reload(lua: Lua, edition: &Edition, cause: Cause) -> Result<Reloaded, Fault> {
    let (live_world, serial) = (lua.hold(sandbox::world(lua)), lua.serial());
    let blank = lua.host::<Code>().blank();
    let old_code = mem::replace(&mut *lua.host::<Code>(), blank);
    let old = old_code.initial.as_deref().ok_or_else(|| Fault::new("the cart has not started"))?;

    lua.scope(|| {
        load::run_main(lua, &edition.files, &edition.main)?;
        old_code
            .modules
            .iter()
            .try_for_each(|module| load::require_again(lua, &edition.files, module))
    })?;

    let reloaded = lua.without_collector(|| {
        let mut code = lua.host::<Code>();
        code.reloads += 1;
        let new = Graph::record(lua, &code);
        let pairs = Pairs::find(old, &new);
        let merged = merge::merge(lua, &pairs, cause, code.reloads);
        let changes = notice::changes(&merged.edits, &new, &old_code, &code);
        let mut next = pairs.next_graph(merged.retired, code.reloads);
        sandbox::enter_world(lua, live_world);
        let stale = rewire::rewire(lua, &pairs, &mut next, code.shared..serial);
        let needs_restart = notice::needs_restart(lua, &stale, &old_code, &code);
        next.anchor(lua);
        code.initial = Some(Rc::new(next));
        Reloaded { changes, needs_restart, loaded: true }
    });
    lua.collect();
    Ok(reloaded)
}
