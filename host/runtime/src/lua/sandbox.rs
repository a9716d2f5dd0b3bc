//! What a cart's code can reach: Lua's libraries, cut down and made deterministic, and the API.
//!
//! These are set up once as a template. Each load gets a *world*: a table that holds its own copy
//! of the `globals`, its `modules` by file, and the metatable of its `strings`.

use std::cmp::Ordering;

use cartwheel_core::Machine;

use super::vm::{Binding, CALL_WITHOUT_YIELD, COROUTINE, Call, Lua, ORDER, Result, ToLua, Val};
use super::{api, load};

/// The chunk name of `prelude.lua`, which messages leave out.
pub const PRELUDE: &str = "=[console]";
/// The longest list that is sorted in Rust, where the time limit cannot stop it.
const PLAIN_SORT_LIMIT: usize = 1 << 20;

const REPLACEMENTS: &[Binding] = &[
    Binding::quick("setmetatable", set_metatable),
    Binding::new("collectgarbage", collect_garbage),
];

const NATIVE: &[Binding] = &[
    Binding::quick("sort_plain", sort_plain),
    Binding::new("has_tostring", |call, _| {
        Ok(!call.value(1).metatable().field("__tostring").is_nil())
    }),
    Binding::new("print", print),
    Binding::new("load", compile),
    CALL_WITHOUT_YIELD,
];

/// Sets `table.name`, or `table.library.name` for a binding called `library.name`.
fn bind(lua: Lua, table: Val, binding: &Binding) {
    lua.scope(|| {
        let (holder, name) = match binding.name.split_once('.') {
            Some((library, name)) => (library_in(lua, table, library), name),
            None => (table, binding.name),
        };
        lua.set_field(holder, name, binding.to_lua(lua));
    });
}

/// The table of this name in `globals`, made if it is not there.
pub fn library_in(lua: Lua, globals: Val, name: &str) -> Val {
    if lua.get_field(globals, name).is_nil() {
        lua.set_field(globals, name, lua.table(0, 0));
    }
    lua.get_field(globals, name)
}

/// Builds the template.
pub fn install(lua: Lua) {
    let globals = lua.open_libraries();
    for name in ["dofile", "loadfile", "warn"] {
        lua.set_field(globals, name, Val::NIL);
    }
    lua.set_field(library_in(lua, globals, "string"), "dump", Val::NIL);
    let bindings = REPLACEMENTS.iter().chain(COROUTINE).chain(ORDER).chain(api::math::BINDINGS);
    bindings.chain(api::bindings()).for_each(|binding| bind(lua, globals, binding));
    api::install(lua, globals);

    let native = lua.table(0, 0);
    NATIVE.iter().for_each(|binding| bind(lua, native, binding));
    for (name, binding) in load::NATIVE {
        lua.set_field(native, name, binding.to_lua(lua));
    }
    let prelude = lua.compile(include_bytes!("prelude.lua"), PRELUDE, globals);
    let services = lua.call(prelude.expect("the prelude compiles"), &[native]);
    lua.set_field(lua.registry(), "services", services.expect("the prelude runs"));
    lua.set_field(lua.registry(), "template", globals);
    lua.set_field(lua.registry(), "strings", lua.metatable(lua.string("")));
}

/// One of the functions that `prelude.lua` returns.
pub fn service(lua: Lua, name: &str) -> Val {
    lua.registry().field("services").field(name)
}

/// A table with the same fields and metatable.
fn copy(lua: Lua, table: Val) -> Val {
    let copy = lua.table(0, table.entries().count());
    table.sorted_entries().into_iter().for_each(|(key, value)| lua.set(copy, key, value));
    lua.set_metatable(copy, table.metatable());
    copy
}

/// A fresh world, which shares no table with any other.
pub fn new_world(lua: Lua) -> Val {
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
pub fn enter_world(lua: Lua, world: Val) {
    lua.set_field(lua.registry(), "world", world);
    lua.set_metatable(lua.string(""), world.field("strings"));
}

/// The world in which code runs.
pub fn world(lua: Lua) -> Val {
    lua.registry().field("world")
}

/// The globals of the world in which code runs.
pub fn globals(lua: Lua) -> Val {
    world(lua).field("globals")
}

/// Sorts a list that holds only numbers or only strings, and says whether it was one.
fn sort_plain(call: &Call, _: &mut Machine) -> Result<bool> {
    let list = call.value(1);
    call.burn(list.slots() * 32);
    let Some(length) = list.plain_list_length().filter(|_| list.metatable().is_nil()) else {
        return Ok(false);
    };
    // Beyond 2^53 not every integer is a float.
    let is_number = |item: Val| item.as_number().is_some_and(|number| number.abs() < 9e15);
    let items = || list.entries().map(|(_, item)| item);
    if length > PLAIN_SORT_LIMIT
        || !(items().all(is_number)
            || items().all(|item| item.as_bytes().is_some_and(|text| text.len() < 256)))
    {
        return Ok(false);
    }
    let mut items: Vec<_> = items().collect();
    items.sort_by(|a, b| match (a.as_number(), b.as_number()) {
        (Some(a), Some(b)) => a.partial_cmp(&b).unwrap_or(Ordering::Equal),
        _ => a.as_bytes().cmp(&b.as_bytes()),
    });
    call.fill(list, items);
    Ok(true)
}

fn print(call: &Call, machine: &mut Machine) -> Result {
    machine.print(&String::from_utf8_lossy(call.arg(1, "text").bytes()?));
    Ok(())
}

/// `load`, for text only.
fn compile(call: &Call, _: &mut Machine) -> Result<(Val, Option<String>)> {
    let source = call.arg(1, "source").bytes()?;
    // A name that begins with `@` would pass for one of the cart's files.
    let name = call.value(2).as_str().unwrap_or("load").trim_start_matches(['@', '=']);
    let globals = if call.count() >= 3 { call.value(3) } else { globals(**call) };
    Ok(match call.compile(source, &format!("={name}"), globals) {
        Ok(function) => (function, None),
        Err(message) => (Val::NIL, Some(message)),
    })
}

fn set_metatable(call: &Call, _: &mut Machine) -> Result<Val> {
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
    Ok(table)
}

/// The collector's settings are the console's, so options that would change them do nothing.
fn collect_garbage(call: &Call, _: &mut Machine) -> Result<Val> {
    Ok(match call.arg(1, "option").optional(|option| option.str())?.unwrap_or("collect") {
        "count" => (call.memory() as f64 / 1024.0).into(),
        "collect" => {
            call.collect();
            0i64.into()
        }
        "step" | "isrunning" => true.into(),
        "stop" | "restart" | "incremental" | "generational" | "setpause" | "setstepmul" => {
            0i64.into()
        }
        _ => return Err(call.arg(1, "option").must_be("\"collect\" or \"count\"")),
    })
}
