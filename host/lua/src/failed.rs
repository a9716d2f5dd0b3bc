//! The locals of the function that has just failed, for the error screen and the prompt.

use super::vm::{FAILED_LOCALS, Held, Lua, Val};
use super::world;

/// Their names, each with the index of its value in the [`list`]. One that another hides is left out.
pub fn names(lua: &Lua) -> Vec<(String, i64)> {
    let list = list(lua);
    let mut names: Vec<(String, i64)> = Vec::new();
    let mut index = 2;
    while list.is_table()
        && let Some(name) = lua.get(list, Val::from(index - 1)).as_str()
    {
        names.retain(|(earlier, _)| earlier != name);
        if name != "_" && !name.starts_with("__") {
            names.push((name.to_owned(), index));
        }
        index += 2;
    }
    names
}

pub fn list(lua: &Lua) -> Val<'_> {
    lua.registry().field(FAILED_LOCALS)
}

/// Each as `name = value`.
pub fn describe(lua: &mut Lua) -> Box<[String]> {
    let names = names(lua);
    let list = lua.hold(list(lua));
    let mut lines = Vec::new();
    for (name, index) in names {
        let shown = lua.scope(|lua| show(lua, list, index));
        lines.push(format!("{name} = {}", shown.as_deref().unwrap_or("?")));
    }
    lines.into()
}

fn show(lua: &mut Lua, list: Held, index: i64) -> Option<String> {
    let value = lua.hold(lua.get(lua.read(list), Val::from(index)));
    let show = lua.hold(world::service(lua, "show_local"));
    let shown = lua.call(show, &[value]).ok()?;
    Some(String::from_utf8_lossy(lua.read(shown).as_bytes()?).into())
}

/// Lets them go, so that they are in no snapshot.
pub fn forget(lua: &Lua) {
    if !list(lua).is_nil() {
        lua.set_field(lua.registry(), FAILED_LOCALS, Val::NIL);
    }
}
