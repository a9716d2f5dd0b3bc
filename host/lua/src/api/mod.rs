//! The cart API in Lua. Most bindings are made from `sdk/api` at build time, and the rest are here.

mod gfx;
mod handles;
mod input;
pub mod math;
pub mod path;
mod read;
mod sys;

use cartwheel_core::{Machine, Record};
use cartwheel_sdk::gfx::{HEIGHT, Rect, WIDTH};

use super::vm::{Binding, Lua, ToLua, Val};
use super::world::library_in;
pub use gfx::DRAWING_CALLS;
use gfx::burn_for_drawing;
use handles::CLASSES;
pub use handles::IMAGE;

const DESCRIBED: &[Binding] = include!(concat!(env!("OUT_DIR"), "/bindings.rs"));
const CONSTANTS: [(&str, &str, i64); 3] = [
    ("gfx", "WIDTH", WIDTH as i64),
    ("gfx", "HEIGHT", HEIGHT as i64),
    ("gfx", "TRANSPARENT", read::TRANSPARENT_NUMBER),
];

fn functions_and_methods() -> impl Iterator<Item = &'static Binding> {
    [DESCRIBED, gfx::BINDINGS, input::BINDINGS, sys::BINDINGS].into_iter().flatten()
}

/// Every function of the API, but for the methods of handles.
pub fn bindings() -> impl Iterator<Item = &'static Binding> {
    functions_and_methods().filter(|binding| !binding.name.contains(':'))
}

/// Adds the parts of the API that are not functions.
pub fn install(lua: &Lua, globals: Val) {
    for class in CLASSES {
        let prefix = format!("{}:", class.name);
        class.register(lua, functions_and_methods().filter(|it| it.name.starts_with(&prefix)));
    }
    for (library, name, value) in CONSTANTS {
        lua.set_field(library_in(lua, globals, library), name, value.to_lua(lua));
    }
    lua.set_field(globals, "rules", sys::rules_table(lua));
}

/// Every name that the console adds to Lua, in order: `gfx.pixel`, `gfx.WIDTH`, `rules`, and the
/// fields and methods of handles, such as `image.width` and `map:get`.
pub fn api_names() -> Vec<String> {
    let mut names = vec!["rules".to_owned()];
    names.extend(functions_and_methods().map(|binding| binding.name.to_owned()));
    names.extend(CONSTANTS.map(|(library, name, _)| format!("{library}.{name}")));
    for class in CLASSES {
        names.extend(class.fields.iter().map(|field| format!("{}.{field}", class.name)));
    }
    names.sort();
    names
}
