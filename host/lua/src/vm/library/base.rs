//! `print`, `load` and `collectgarbage`, as a cart has them.

use std::ffi::c_int;
use std::ptr;

use cartwheel_core::Machine;
use mlua_sys as ffi;

use super::super::trampoline::run_binding;
use super::super::{BYTES_PER_UNIT, Call, Lua, Result};

unsafe extern "C-unwind" {
    /// In `c/host.txt`.
    fn cartwheel_stock_load(state: *mut ffi::lua_State) -> c_int;
}

/// A line is not joined beyond this many bytes. It is more than a frame may print.
const LINE_LIMIT: usize = 8 << 20;

// SAFETY, for every block below: as the comment in `mod.rs` says.

pub unsafe extern "C-unwind" fn print(state: *mut ffi::lua_State) -> c_int {
    unsafe {
        for position in 1..=ffi::lua_gettop(state) {
            ffi::luaL_tolstring(state, position, ptr::null_mut());
            ffi::lua_replace(state, position);
        }
        run_binding(state, print_strings)
    }
}

fn print_strings(call: &Call, machine: &mut Machine) -> Result {
    let mut line = Vec::new();
    for position in 1..=call.count() {
        if position > 1 {
            line.push(b'\t');
        }
        let word = call.value(position).as_bytes().unwrap_or_default();
        let room = LINE_LIMIT.saturating_sub(line.len());
        line.extend_from_slice(&word[..word.len().min(room)]);
    }
    call.burn(64 * call.count() + line.len() / BYTES_PER_UNIT);
    machine.print(&String::from_utf8_lossy(&line));
    Ok(())
}

/// Lua's own `load`, with its name and mode made safe first.
pub unsafe extern "C-unwind" fn load(state: *mut ffi::lua_State) -> c_int {
    const SOURCE: usize = 1;
    const NAME: usize = 2;
    const MODE: usize = 3;
    unsafe {
        let lua = Lua::new(state);
        if lua.height() < MODE {
            ffi::lua_settop(state, MODE as c_int);
        }

        // A name that begins with `@` would pass for one of the cart's files. `=` shows the same.
        if let Some([b'@', rest @ ..]) = lua.at(NAME).as_bytes() {
            lua.push(lua.string([b"=", rest].concat()));
            ffi::lua_replace(state, NAME as c_int);
        }

        // Bytecode can do anything, so no mode may allow it. A mode of "b" stays only where the source
        // is seen to be text, for the sake of the message that refuses it.
        ffi::luaL_optlstring(state, MODE as c_int, c"bt".as_ptr(), ptr::null_mut());
        let allows_text = lua.at(MODE).as_bytes().is_none_or(|mode| mode.contains(&b't'));
        let is_text = lua.at(SOURCE).as_bytes().is_some_and(|source| !source.starts_with(b"\x1b"));
        if allows_text || !is_text {
            lua.push(lua.string(if allows_text { "t" } else { "" }));
            ffi::lua_replace(state, MODE as c_int);
        }

        cartwheel_stock_load(state)
    }
}

/// The collector's settings are the console's, so options that would change them only report them.
pub unsafe extern "C-unwind" fn collect_garbage(state: *mut ffi::lua_State) -> c_int {
    unsafe {
        let mut lua = Lua::new(state);
        ffi::luaL_optlstring(state, 1, c"collect".as_ptr(), ptr::null_mut());
        let result = match lua.at(1).as_bytes().unwrap_or(b"collect") {
            b"collect" => {
                lua.collect();
                0i64.into()
            }
            b"count" => (lua.memory() as f64 / 1024.0).into(),
            b"step" | b"isrunning" => true.into(),
            b"stop" | b"restart" => 0i64.into(),
            b"incremental" | b"generational" => lua.string("generational"),
            b"setpause" => 200i64.into(),
            b"setstepmul" => 100i64.into(),
            _ => {
                let option = ffi::lua_tostring(state, 1);
                let message = ffi::lua_pushfstring(state, c"invalid option '%s'".as_ptr(), option);
                return ffi::luaL_argerror(state, 1, message);
            }
        };
        lua.push(result);
    }
    1
}

pub unsafe extern "C-unwind" fn call_without_yield(state: *mut ffi::lua_State) -> c_int {
    unsafe { ffi::lua_call(state, ffi::lua_gettop(state) - 1, 1) };
    1
}
