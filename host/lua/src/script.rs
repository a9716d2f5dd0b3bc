//! The Lua that a test script runs in.

use super::vm::{self, Lua, ORDERED};
use super::{api, world};

/// Lends `work` a new state with `string`, `table`, `math`, `utf8` and `coroutine`. Its `pairs`, `next`,
/// `table.sort` and `math` are the ones that a cart has, so a module gives the same results in both.
/// `work` must keep no clone of the state. `None` if the system has no memory for one.
pub fn with_script_state<T>(work: impl FnOnce(&mlua::Lua) -> T) -> Option<T> {
    vm::with_script_state(open_libraries, work)
}

fn open_libraries(lua: &Lua) {
    let globals = lua.open_libraries();
    for binding in ORDERED.iter().chain(api::math::BINDINGS) {
        world::bind(lua, globals, binding);
    }
}
