//! Builds Lua 5.4 with `src/lua/vm/tuning.h`, optimised in every profile and under `cargo install`.

use std::env;

fn main() {
    println!("cargo:rerun-if-changed=src/lua/vm/tuning.h");
    println!("cargo:rerun-if-changed=src/lua/vm/speed.h");
    println!("cargo:rerun-if-changed=../../sdk/lua/cartwheel");
    println!("cargo:rerun-if-env-changed=CFLAGS");

    let mut flags = env::var("CFLAGS").unwrap_or_default();
    flags.push_str(" -Isrc/lua/vm -DLUA_USER_H=<tuning.h>");
    // A cart that passes a limit is stopped by unwinding through Lua's frames. The other
    // flag gives each of the interpreter's instructions its own jump to the next.
    if env::var("CARGO_CFG_TARGET_ENV").as_deref() != Ok("msvc") {
        flags.push_str(" -fexceptions --param=max-goto-duplication-insns=30");
    }
    // SAFETY: a build script has one thread. `lua-src` takes flags in no other way.
    unsafe { env::set_var("CFLAGS", flags) };

    let checked = env::var_os("CARGO_CFG_DEBUG_ASSERTIONS").is_some();
    let lua = lua_src::Build::new().opt_level("2").debug(checked).build(lua_src::Lua54);
    println!("cargo:rustc-link-search=native={}", lua.lib_dir().display());
    for library in lua.libs() {
        // Whole, because mlua needs it too and comes later on the linker's command line.
        println!("cargo:rustc-link-lib=static:+whole-archive={library}");
    }
}
