//! What a cart's code can reach: Lua's libraries, cut down and made deterministic, and the API.
//!
//! These are set up once as a template. Each load gets a *world*: a table that holds its own copy
//! of the `globals`, its `modules` by file, and the metatable of its `strings`.

use cartwheel_core::Machine;

use super::vm::{
    Binding, CALL_WITHOUT_YIELD, Call, Held, Lua, ORDERED, Result, SANDBOXED, ToLua, Val,
};
use super::{api, load};

/// The chunk name of `prelude.lua`, which messages leave out.
pub const PRELUDE: &str = "=[console]";

const SET_METATABLE: Binding = Binding::quick("setmetatable", set_metatable);

/// The helpers of `prelude.lua`, beside those in `load.rs`.
const NATIVE: &[Binding] = &[
    Binding::new("has_tostring", |call, _| {
        Ok(!call.value(1).metatable().field("__tostring").is_nil())
    }),
    CALL_WITHOUT_YIELD,
];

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

/// Builds the template.
pub fn install(lua: &mut Lua) {
    let globals = lua.open_libraries();
    lua.set_field(lua.registry(), "template", globals);
    lua.set_field(lua.registry(), "strings", lua.metatable(lua.string("")));

    for name in ["dofile", "loadfile", "warn"] {
        lua.set_field(globals, name, Val::NIL);
    }
    lua.set_field(library_in(lua, globals, "string"), "dump", Val::NIL);
    let replacements = [&[SET_METATABLE], SANDBOXED, ORDERED, api::math::BINDINGS];
    for binding in replacements.into_iter().flatten() {
        bind(lua, globals, binding);
    }
    for binding in api::bindings() {
        bind(lua, globals, binding);
    }
    api::install(lua, globals);

    let native = lua.table(0, 0);
    for binding in NATIVE {
        bind(lua, native, binding);
    }
    for (name, binding) in load::NATIVE {
        lua.set_field(native, name, binding.to_lua(lua));
    }
    let prelude = lua.compile(include_bytes!("prelude.lua"), PRELUDE, globals);
    let prelude = lua.hold(prelude.expect("the prelude compiles"));
    let native = lua.hold(native);
    let services = lua.call(prelude, &[native]).expect("the prelude runs");
    lua.set_field(lua.registry(), "services", lua.read(services));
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
pub fn new_world(lua: &Lua) -> Val<'_> {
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
pub fn enter_world(lua: &Lua, world: Val) {
    lua.set_field(lua.registry(), "world", world);
    lua.set_default_globals(world.field("globals"));
    lua.set_metatable(lua.string(""), world.field("strings"));
}

/// The world in which code runs.
pub fn world(lua: &Lua) -> Val<'_> {
    lua.registry().field("world")
}

/// The globals of the world in which code runs.
pub fn globals(lua: &Lua) -> Val<'_> {
    lua.default_globals()
}

fn set_metatable(call: &Call, _: &mut Machine) -> Result<Held> {
    let table = call.arg(1, "table").table()?;
    let metatable = call.arg(2, "metatable");
    if call.count() < 2 || !(metatable.is_nil() || metatable.value.is_table()) {
        return Err(metatable.must_be("a table or nil"));
    }
    if !table.metatable().is_nil() && !call.get_field(table.metatable(), "__metatable").is_nil() {
        return Err("cannot change a protected metatable".into());
    }
    if !call.try_set_metatable(table, metatable.value) {
        return Err("carts cannot use __gc, which would run at no fixed time; use __close".into());
    }
    Ok(call.hold(table))
}
