//! Finding modules, and the `package` table through which a cart has a say in that.

use std::sync::LazyLock;

use cartwheel_core::{Edition, Files, did_you_mean};
use include_dir::{Dir, include_dir};

use super::vm::{Lua, Val};
use super::world;

/// `package.path`, until a cart changes it. These places are always searched first.
pub const DEFAULT_PATH: &str = "?.lua;?/init.lua";
/// `package.config`: the separators of folders and of templates, and three marks in a template.
pub const PACKAGE_CONFIG: &str = "/\n;\n?\n!\n-\n";
/// The most templates of `package.path` that are tried.
const TEMPLATE_LIMIT: usize = 64;

/// The SDK's modules. `require "cartwheel.menu"` loads `cartwheel/menu.lua`.
pub fn sdk_modules() -> Files {
    static FOLDER: Dir = include_dir!("$OUT_DIR/modules");
    static MODULES: LazyLock<Files> = LazyLock::new(|| {
        let files = FOLDER.files();
        files
            .map(|file| (format!("cartwheel/{}", file.path().display()), file.contents()))
            .collect()
    });
    MODULES.clone()
}

/// Gives the current world its `package`.
pub fn install(lua: &Lua, files: &Files) {
    let globals = world::globals(lua);
    let loaded = lua.table(0, 0);
    let preload = lua.table(0, 0);
    let package = lua.record(&[
        ("config", lua.string(PACKAGE_CONFIG)),
        ("cpath", lua.string("")),
        ("loaded", loaded),
        ("path", lua.string(DEFAULT_PATH)),
        ("preload", preload),
    ]);
    lua.set_field(globals, "package", package);
    // As in standard Lua, `require` keeps to these two whatever becomes of the global.
    let lists = lua.record(&[("loaded", loaded), ("preload", preload)]);
    lua.set_field(world::current(lua), "package", lists);

    for name in ["_G", "coroutine", "math", "string", "table", "utf8"] {
        lua.set_field(loaded, name, globals.field(name));
    }
    // These are likely names for a cart's own files, which then come first.
    let debug = lua.record(&[("traceback", world::service(lua, "traceback"))]);
    for (name, library) in [("debug", debug), ("os", globals.field("os")), ("package", package)] {
        let is_there = |file: String| files.get(&file).is_some();
        if !is_there(format!("{name}.lua")) && !is_there(format!("{name}/init.lua")) {
            lua.set_field(loaded, name, library);
        }
    }
}

/// A world's `package.loaded` and `package.preload`.
pub fn lists(world: Val<'_>) -> [Val<'_>; 2] {
    ["loaded", "preload"].map(|name| world.field("package").field(name))
}

/// [`find_module`], with the current world's `package.path`.
pub fn find<'a>(lua: &Lua, edition: &'a Edition, name: &str) -> Result<(String, &'a [u8]), String> {
    let package = lua.get_field(world::globals(lua), "package");
    let path = package.field("path").as_str().unwrap_or_default();
    find_module(&edition.files, &edition.modules, path, name)
}

/// A module's file and its contents. A cart's own file hides the SDK's. `path` is a `package.path`.
pub fn find_module<'a>(
    files: &'a Files,
    sdk: &'a Files,
    path: &str,
    name: &str,
) -> Result<(String, &'a [u8]), String> {
    if name.contains("..") || name.starts_with(['/', '\\']) {
        return Err(format!("\"{name}\" is outside the cart"));
    }
    let stem = name.replace('.', "/");
    let stem = stem.trim_start_matches('/');
    let file = Files::normalise(&format!("{stem}.lua"))?;
    for template in DEFAULT_PATH.split(';').chain(path.split(';').take(TEMPLATE_LIMIT)) {
        // A path that was written for another machine may lead out of the cart. Nothing is found there.
        if let Some((before, after)) = template.split_once('?')
            && let Ok(file) = Files::normalise(&format!("{before}{stem}{after}"))
            && let Some(bytes) = files.get(&file)
        {
            return Ok((file, bytes));
        }
    }
    if let Some(bytes) = sdk.get(&file) {
        return Ok((file, bytes));
    }
    let cause = files.why_missing(&file).unwrap_or_else(|| {
        let paths = files.near(&file).into_iter().chain(sdk.paths());
        let stems = paths.filter_map(|path| path.strip_suffix(".lua"));
        did_you_mean(name, stems.map(|stem| stem.replace('/', ".")))
    });
    Err(format!("no file \"{file}\"{cause}"))
}
