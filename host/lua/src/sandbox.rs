//! What a cart's code can reach: Lua's libraries, cut down and made deterministic, and the API.
//! They are set up once, as the template from which each world is copied.

use cartwheel_core::Machine;

use super::vm::{
    Binding, CALL_WITHOUT_YIELD, Call, Held, Lua, ORDERED, Result, SANDBOXED, ToLua, Val,
};
use super::world::{PRELUDE, bind, library_in};
use super::{api, load};

const SET_METATABLE: Binding = Binding::quick("setmetatable", set_metatable);

/// The helpers of `prelude.lua`, beside those in `load.rs`.
const NATIVE: &[Binding] = &[
    Binding::new("has_tostring", |call, _| {
        Ok(!call.value(1).metatable().field("__tostring").is_nil())
    }),
    CALL_WITHOUT_YIELD,
];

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
    for binding in NATIVE.iter().chain(api::path::BINDINGS) {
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
