//! Builds Lua 5.4 from the sources in the `lua-src` crate, with the patches in `c`, and writes
//! the bindings that `sdk/api` describes and the SDK's modules.
//!
//! In a file of patches, `@ FILE` begins a change to one of Lua's files. Each line of the change
//! begins with `=` (it stays), `-` (it goes) or `+` (it is added). The lines that stay and go must
//! be in the file exactly once, indentation apart, or the build fails. All other lines are prose.

#![expect(clippy::disallowed_methods, reason = "a build script runs on the developer's machine")]

use std::path::{Path, PathBuf};
use std::{env, fs};

const OURS: &str = "c";
const MODULES: &str = "../../sdk/lua/cartwheel";
const SOURCES: [&str; 4] = ["memcheck.c", "reload.c", "shim.c", "walk.c"];
const PATCHES: [&str; 5] = ["determinism.txt", "host.txt", "fuel.txt", "reload.txt", "speed.txt"];

fn main() {
    println!("cargo:rerun-if-changed={OURS}");
    println!("cargo:rerun-if-changed={MODULES}");

    let out = PathBuf::from(env::var_os("OUT_DIR").unwrap());
    fs::write(out.join("bindings.rs"), cartwheel_api::lua_bindings()).unwrap();
    write_modules(&out.join("modules"));

    let patched = out.join("patched");
    fs::create_dir_all(&patched).unwrap();
    let mut sources = SOURCES.map(|name| Path::new(OURS).join(name)).to_vec();
    for entry in fs::read_dir(locate_sources(&out)).unwrap() {
        let entry = entry.unwrap();
        let copy = patched.join(entry.file_name());
        // `fs::copy` would keep the original read-only, as it is in some package stores.
        fs::write(&copy, fs::read(entry.path()).unwrap()).unwrap();
        if copy.extension().is_some_and(|extension| extension == "c") {
            sources.push(copy);
        }
    }
    sources.sort();
    for name in PATCHES {
        apply_patches(&Path::new(OURS).join(name), &patched);
    }

    write_layout_assertions(&patched, &out.join("layout.rs"));
    // The whole archive is linked, because mlua needs it too and comes later on the command line.
    compiler(&patched).files(sources).link_lib_modifier("+whole-archive").compile("lua");
}

/// Copies the SDK's modules with their documentation blanked, so that line numbers stay the same.
/// Every exported page and every replay holds modules, and the documentation is half of their size.
fn write_modules(folder: &Path) {
    _ = fs::remove_dir_all(folder);
    fs::create_dir_all(folder).unwrap();
    for entry in fs::read_dir(MODULES).unwrap() {
        let entry = entry.unwrap();
        let mut code = String::new();
        for line in fs::read_to_string(entry.path()).unwrap().lines() {
            if !line.starts_with("---") {
                code += line;
            }
            code.push('\n');
        }
        fs::write(folder.join(entry.file_name()), code).unwrap();
    }
}

/// The folder of Lua's sources. `lua-src` can only build them, so it builds a Lua that names it.
fn locate_sources(out: &Path) -> PathBuf {
    let own_flags = env::var("CFLAGS").unwrap_or_default();
    let flags = format!("{own_flags} -fno-lto -I{OURS} -DLUA_USER_H=<locate.h>");
    // SAFETY: the build script has no other thread, and `lua-src` takes flags in no other way.
    unsafe { env::set_var("CFLAGS", flags) };
    let mut build = lua_src::Build::new();
    let lua = build.out_dir(out.join("stock")).opt_level("0").debug(false).build(lua_src::Lua54);
    // SAFETY: as above.
    unsafe { env::set_var("CFLAGS", own_flags) };

    let library = fs::read(lua.lib_dir().join("liblua5.4.a")).unwrap();
    let file = marked(&library, "source").pop().expect("locate.h names a source file");
    Path::new(&file).parent().unwrap().to_owned()
}

/// Each piece of text in a compiled file that lies between `<tag>` and `</tag>`.
fn marked(compiled: &[u8], tag: &str) -> Vec<String> {
    let text = String::from_utf8_lossy(compiled);
    let mut pieces = Vec::new();
    for rest in text.split(&format!("<{tag}>")).skip(1) {
        if let Some((piece, _)) = rest.split_once(&format!("</{tag}>")) {
            pieces.push(piece.replace('\0', ""));
        }
    }
    pieces
}

fn apply_patches(patches: &Path, folder: &Path) {
    let text = fs::read_to_string(patches).unwrap();
    for change in text.split("\n@ ").skip(1) {
        let mut lines = change.lines();
        let path = folder.join(lines.next().unwrap());
        let mut old = Vec::new();
        let mut new = Vec::new();
        for line in lines {
            match line.split_once(' ') {
                Some(("=", code)) => {
                    old.push(code.trim());
                    new.push(code);
                }
                Some(("-", code)) => old.push(code.trim()),
                Some(("+", code)) => new.push(code),
                _ => break,
            }
        }

        let source = fs::read_to_string(&path).unwrap();
        let mut lines: Vec<_> = source.lines().collect();
        let trimmed: Vec<_> = lines.iter().map(|line| line.trim()).collect();
        let places: Vec<_> =
            (0..lines.len()).filter(|&at| trimmed[at..].starts_with(&old)).collect();
        let [place] = places[..] else {
            panic!("{}: this change fits {} places:\n@ {change}", patches.display(), places.len());
        };
        lines.splice(place..place + old.len(), new);
        fs::write(&path, lines.join("\n") + "\n").unwrap();
    }
}

/// Turns the facts in `layout.c`, as the target's compiler works them out, into Rust assertions.
fn write_layout_assertions(headers: &Path, destination: &Path) {
    let mut build = compiler(headers);
    let objects =
        build.file(Path::new(OURS).join("layout.c")).flag("-fno-lto").compile_intermediates();
    let facts = marked(&fs::read(&objects[0]).unwrap(), "fact");
    assert!(!facts.is_empty(), "the compiled layout.c holds no facts");
    let mut assertions = String::new();
    for fact in facts {
        let (rust, value) = fact.split_once(" == ").unwrap();
        let value: u32 = value.parse().unwrap();
        assertions += &format!("const _: () = assert!({rust} == {value});\n");
    }
    fs::write(destination, assertions).unwrap();
}

/// The C compiler, set up for the patched Lua in `folder`.
fn compiler(folder: &Path) -> cc::Build {
    let is_checked = env::var_os("CARGO_CFG_DEBUG_ASSERTIONS").is_some();
    let mut build = cc::Build::new();
    // Lua is optimised in every profile, because tests play whole games.
    build.opt_level(2).debug(is_checked).warnings(false);
    build.include(folder).include(OURS);
    build.define("LUA_USER_H", "<cartwheel.h>").define("LUA_COMPAT_5_3", None);
    if is_checked {
        build.define("LUA_USE_APICHECK", None);
    }
    if env::var_os("CARGO_CFG_UNIX").is_some() {
        build.define("LUA_USE_POSIX", None);
    }
    // A cart that passes a limit is stopped by unwinding through Lua's frames.
    if env::var("CARGO_CFG_TARGET_OS").unwrap() == "emscripten" {
        build.flag("-fwasm-exceptions").flag("-sSUPPORT_LONGJMP=wasm");
        // WebAssembly has no computed jumps.
        build.define("LUA_USE_JUMPTABLE", "0");
    } else {
        build.flag_if_supported("-fexceptions");
        // See the first patch in speed.txt.
        build.flag_if_supported("--param=max-goto-duplication-insns=30");
    }
    build
}
