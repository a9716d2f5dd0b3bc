//! The reload rule: what the game changed is kept, and what the author edited wins.
//!
//! 1. The new source is loaded in a scratch world, and its initial values recorded (`record`, `graph`).
//! 2. Its objects are paired with those of the last load (`pairing`, `locals`, `lists`).
//! 3. The tables that play made take edits to their starting values (`objects`, `starts`, `renames`).
//! 4. Whatever differs between the two loads is written to the loaded objects (`merge`, `splice`).
//! 5. Every reference in the game is pointed at the new functions and the live tables, and closures and
//!    coroutines get their new bodies (`rewire`, `closures`).
//! 6. The author is told what changed, and what the edit has not reached (`notice`, `stale`).
//! 7. The new initial values are kept for the next reload (`next`, `initial`).

mod closures;
mod displaced;
mod lists;
mod locals;
mod merge;
mod next;
mod notice;
mod objects;
mod operators;
mod pairing;
mod renames;
mod rewire;
mod splice;
mod stale;
mod starts;

use std::mem;
use std::sync::Arc;

use cartwheel_core::{Cause, Edition, Fault, Reloaded, Rules, Since, Stale};

use closures::Closures;
pub use lists::align;
use merge::Merged;
use objects::Objects;
use pairing::Pairs;
use renames::Renames;
use stale::Reach;
use starts::Version;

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
    lua.set_field(lua.registry(), "chunks", Val::NIL);
    // Garbage in a weak table is no initial value.
    lua.collect();
    let mut code = lua.host::<Code>();
    code.initial = Graph::record(lua, code.shared).map(|graph| Initial::keep(lua, graph));
}

/// Takes the edition's code. With no cause nothing has been edited, and no live value changes: the
/// load only replaces the initial values.
pub fn reload(lua: &mut Lua, edition: &Edition, cause: Option<Cause>) -> Result<Reloaded, Fault> {
    let Some(initial) = lua.host::<Code>().initial.clone() else {
        let what = "everything, since this cart loads too many objects to be reloaded".to_owned();
        let stale =
            Stale { what, file: edition.main.clone(), line: 1, count: 1, since: Since::Start };
        lua.host::<Code>().stale = vec![(stale.clone(), 0)];
        return Ok(Reloaded { stale: vec![stale], ..Reloaded::default() });
    };

    // The game is set aside, and the new code loads beside it as if for the first time. If that
    // fails there is nothing to undo here, because the session restores a snapshot.
    let world = lua.hold(world::current(lua));
    let serial = lua.serial();
    let blank = lua.host::<Code>().blank();
    let code = mem::replace(&mut *lua.host::<Code>(), blank);
    if cause != Some(Cause::Rules) {
        // Another preset is no edit, so what loading made of its name must come out the same.
        lua.machine().rules.rename_preset(&code.preset);
    }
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

    let rules = lua.machine().rules.clone();
    let live = LiveGame { world: lua.read(world), code: &code, graph: initial.graph(lua), serial };
    let reloaded =
        apply_scratch_load(lua, &live, cause, &rules, &edition.main).ok_or_else(|| {
            let message = "loading now makes too many objects for a reload; restart to run it";
            Fault::in_file(&edition.main, message)
        })?;
    lua.set_field(lua.registry(), "chunks", Val::NIL);
    // Most of the scratch world is now garbage, which must not stay in every later snapshot.
    lua.collect();
    Ok(reloaded)
}

/// Brings the edits of the scratch load that has just ended into the game. `None` if it is too large.
fn apply_scratch_load(
    lua: &Lua,
    live: &LiveGame,
    cause: Option<Cause>,
    rules: &Rules,
    main: &str,
) -> Option<Reloaded> {
    let mut code: Code = lua.host::<Code>().clone();
    code.reloads += 1;
    let is_code_edited = code.digest() != live.code.digest();
    // Loading can differ for other reasons, such as a key's label. After a comment, that must not count.
    let cause = cause.filter(|cause| *cause != Cause::Code || is_code_edited);
    let new = Graph::record(lua, code.shared)?;
    let pairs = Pairs::find(lua, live.graph, &new, Renames::find(live.code, &code));
    let indexes = [&live.code.index(), &code.index()];
    let closures = Closures::new(lua, &pairs, live.code, indexes);

    let mut recipes = code.recipes.clone();
    let mut has_stale_object = false;
    let mut merged = Merged::default();
    if let Some(cause) = cause {
        let version = |is_new: bool| {
            let [index, other] = [is_new, !is_new].map(|is_new| indexes[usize::from(is_new)]);
            Version { lua, pairs: &pairs, rules, is_new, index, other }
        };
        let objects = Objects {
            lua,
            old: version(false),
            new: version(true),
            closures: &closures,
            code: &code,
            cause,
        };
        has_stale_object = objects.update(live.serial, Arc::make_mut(&mut recipes));
        merged = merge::merge(lua, &pairs, cause, code.reloads);
    } else {
        let removed = live.graph.nodes.iter().filter(|node| !node.retired.is_empty());
        merged.retired = removed.map(|node| (node.object, node.retired.clone())).collect();
    }
    let changes = notice::changes(&merged.edits, &pairs, live.code, &code);
    let mut next = pairs.next_graph(mem::take(&mut merged.retired), code.reloads);
    world::enter(lua, live.world);
    let has_old_body = rewire::rewire(lua, &pairs, &closures, &mut next, code.shared..live.serial);

    let mut done = Code { recipes, ..code.clone() };
    let mut stale: Vec<Stale> = Vec::new();
    if cause.is_some_and(|cause| cause != Cause::Rules) {
        let needs_walk = has_stale_object || has_old_body || !merged.targets.is_empty();
        let reach = needs_walk.then(|| Reach::of(lua, &next, done.shared));
        stale = stale::of_loading(reach.as_ref(), &merged, live.code, &done, main);
        // An edit that undoes another leaves nothing behind.
        let digest = done.digest();
        if is_code_edited && done.stale.extract_if(.., |(_, before)| *before == digest).count() > 0
        {
            stale.clear();
        }
        done.stale.extend(stale.iter().map(|stale| (stale.clone(), live.code.digest())));
        stale.extend(reach.into_iter().flat_map(|reach| reach.stale(lua, &done, Some(indexes[0]))));
        done.unfinished_edit = Some((live.code.effects.clone(), is_code_edited));
    }
    done.initial = Some(Initial::keep(lua, next));
    *lua.host::<Code>() = done;
    Some(Reloaded { changes, stale, warnings: Vec::new(), loaded: true })
}

/// All that edits have not reached.
pub fn all_stale(lua: &Lua) -> Vec<Stale> {
    let code = lua.host::<Code>();
    let mut found: Vec<_> = code.stale.iter().map(|(stale, _)| stale.clone()).collect();
    if let Some(initial) = code.initial.as_ref().filter(|_| code.reloads > 0) {
        found.extend(Reach::of(lua, initial.graph(lua), code.shared).stale(lua, &code, None));
    }
    Stale::grouped(found)
}
