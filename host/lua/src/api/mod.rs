//! The cart API in Lua: thin bindings over the machine.

mod audio;
mod gfx;
mod gfx_image;
mod gfx_text;
mod input;
mod map;
pub mod math;
mod storage;
mod sys;

use cartwheel_sdk::gfx::{HEIGHT, WIDTH};

use super::sandbox::library_in;
use super::vm::{Binding, Class, Lua, ToLua, Val};

const CONSTANTS: [(&str, &str, i64); 2] =
    [("gfx", "WIDTH", WIDTH as i64), ("gfx", "HEIGHT", HEIGHT as i64)];

/// Every function of the API.
pub fn bindings() -> impl Iterator<Item = &'static Binding> {
    let others = [audio::BINDINGS, input::BINDINGS, storage::BINDINGS, sys::BINDINGS];
    gfx::BINDINGS.iter().copied().chain(others).flatten()
}

/// Every kind of handle.
fn classes() -> impl Iterator<Item = &'static Class> {
    gfx::CLASSES.iter().copied()
}

/// Adds the parts of the API that are not functions.
pub fn install(lua: &Lua, globals: Val) {
    for class in classes() {
        class.register(lua);
    }
    for (library, name, value) in CONSTANTS {
        lua.set_field(library_in(lua, globals, library), name, value.to_lua(lua));
    }
    lua.set_field(globals, "rules", sys::rules_table(lua));
}

/// Every name that the console adds to Lua, in order: `gfx.pixel`, `gfx.WIDTH`, `rules`, and the
/// fields and methods of handles, such as `image.width` and `map:get`.
pub fn api_names() -> Vec<String> {
    let functions = bindings().chain(classes().flat_map(|class| class.methods));
    let fields = classes().flat_map(|class| class.fields.iter().map(|field| (class.name, *field)));
    let values = fields.chain(CONSTANTS.map(|(library, name, _)| (library, name)));
    let mut names: Vec<_> = (functions.map(|binding| binding.name.to_owned()))
        .chain(values.map(|(owner, name)| format!("{owner}.{name}")))
        .chain(["rules".to_owned()])
        .collect();
    names.sort();
    names
}
