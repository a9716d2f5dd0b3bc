//! What a cart's code can reach: Lua's libraries, cut down and made deterministic, and the API.
//! They are set up once, as the template from which each world is copied.

use cartwheel_core::Machine;

use super::vm::{
    Binding, CALL_WITHOUT_YIELD, Call, Held, Lua, ORDERED, Result, SANDBOXED, ToLua, Val,
};
use super::world::{PRELUDE, bind, library_in};
use super::{api, load};

const SET_METATABLE: Binding = Binding::quick("setmetatable", set_metatable);

const OS: &[Binding] = &[
    Binding::quick("os.clock", |_, machine| Ok(machine.frame as f64 / 60.0)),
    // It starts from the seed, or else `math.randomseed(os.time())` would make every game the same.
    Binding::quick("os.time", |call, machine| match call.value(1).is_nil() {
        true => Ok(machine.seed % 1_000_000_000 + machine.frame / 60),
        false => Err("it counts the game's seconds, and takes no date".into()),
    }),
];

/// The helpers of `prelude.lua`, beside those in `load.rs`.
const NATIVE: &[Binding] = &[
    Binding::new("has_tostring", |call, _| {
        Ok(!call.value(1).metatable().field("__tostring").is_nil())
    }),
    Binding::new("stack", stack),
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
    let replacements = [&[SET_METATABLE], SANDBOXED, ORDERED, OS, api::math::BINDINGS];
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

/// The calls of a coroutine or of the running code, from a level on, as `debug.traceback` lists them.
fn stack(call: &Call, _: &mut Machine) -> Result<String> {
    let level = call.arg(2, "level").integer()?;
    let mut frames = call.frames_of(call.value(1));
    frames.retain(|frame| frame.chunk.starts_with('@'));
    let mut text = "stack traceback:".to_owned();
    for frame in frames.iter().skip(level.clamp(1, 1000) as usize - 1) {
        text += &format!("\n\t{}:{}:", &frame.chunk[1..], frame.line);
        if let Some(name) = &frame.name {
            text += &format!(" in function '{name}'");
        }
    }
    Ok(text)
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
