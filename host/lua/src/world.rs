//! Each load of a cart gets a *world*: a table that holds its own copy of the `globals`, its `modules`
//! by file, the lists of its `package`, and the metatable of its `strings`.

use super::vm::{Binding, Lua, ToLua, Val};

/// The chunk name of `prelude.lua`, which messages leave out.
pub const PRELUDE: &str = "=[console]";
/// The chunk name of every command at the prompt.
pub const PROMPT: &str = "=prompt";

/// Sets `table.name`, or `table.library.name` for a binding called `library.name`.
pub fn bind(lua: &Lua, table: Val, binding: &Binding) {
    let (holder, name) = match binding.name.split_once('.') {
        Some((library, name)) => (library_in(lua, table, library), name),
        None => (table, binding.name),
    };
    lua.set_field(holder, name, binding.to_lua(lua));
}

/// The table of this name in `globals`, made if it is not there.
pub fn library_in<'lua>(lua: &'lua Lua, globals: Val, name: &str) -> Val<'lua> {
    if lua.get_field(globals, name).is_nil() {
        lua.set_field(globals, name, lua.table(0, 0));
    }
    lua.get_field(globals, name)
}

/// One of the values that `prelude.lua` returns.
pub fn service<'lua>(lua: &'lua Lua, name: &str) -> Val<'lua> {
    lua.registry().field("services").field(name)
}

/// A table with the same fields and metatable.
fn copy<'lua>(lua: &'lua Lua, table: Val) -> Val<'lua> {
    let copy = lua.table(0, table.entries().count());
    for (key, value) in table.sorted_entries() {
        lua.set(copy, key, value);
    }
    lua.set_metatable(copy, table.metatable());
    copy
}

/// A fresh world, which shares no table with any other.
pub fn new(lua: &Lua) -> Val<'_> {
    let template = lua.registry().field("template");
    let globals = copy(lua, template);
    for (name, value) in template.sorted_entries() {
        if value.is_table() {
            lua.set(globals, name, if value == template { globals } else { copy(lua, value) });
        }
    }
    let strings = copy(lua, lua.registry().field("strings"));
    lua.set_field(strings, "__index", globals.field("string"));
    lua.record(&[("globals", globals), ("modules", lua.table(0, 0)), ("strings", strings)])
}

/// Makes `world` the one in which code runs.
pub fn enter(lua: &Lua, world: Val) {
    lua.set_field(lua.registry(), "world", world);
    lua.set_default_globals(world.field("globals"));
    lua.set_metatable(lua.string(""), world.field("strings"));
}

/// The world in which code runs.
pub fn current(lua: &Lua) -> Val<'_> {
    lua.registry().field("world")
}

/// The globals of the world in which code runs.
pub fn globals(lua: &Lua) -> Val<'_> {
    lua.default_globals()
}
