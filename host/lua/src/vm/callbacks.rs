//! The functions that the patched Lua calls. `c/cartwheel.h` declares them.
//!
//! Any Lua state in the process may call them, even one that the console did not make.

use std::ffi::{c_int, c_void};

use mlua_sys as ffi;
use xxhash_rust::xxh3::xxh3_64;

use super::context::ENTERED;
use super::fuel::TANK;
use super::layout::{Node, Thread, tag};
use super::{Lua, Val};

unsafe extern "C-unwind" {
    /// `mlua_sys` declares this only for the Lua that it builds itself.
    fn lua_closethread(coroutine: *mut ffi::lua_State, from: *mut ffi::lua_State) -> c_int;
}

/// What a message suspects when time runs out in C code.
const SLOW_CALLS: &str = "an endless loop, a slow string pattern or a huge range";

/// The tank is empty.
#[unsafe(export_name = "cartwheel_refuel")]
unsafe extern "C-unwind" fn refuel(state: *mut ffi::lua_State, in_library: c_int) {
    // SAFETY: Lua passes a live state.
    unsafe {
        match Lua::if_ours(state) {
            Some(lua) if in_library != 0 => lua.refuel(SLOW_CALLS),
            Some(lua) => lua.refuel("an endless loop"),
            None => (*(*state.cast::<Thread>()).global).fuel = TANK as isize,
        }
    }
}

/// Burns fuel for a function that has no state at hand.
#[unsafe(export_name = "cartwheel_burn")]
extern "C-unwind" fn burn(units: usize) {
    // SAFETY: `ENTERED` is set only inside `Vm::enter`, where that state is the one that runs.
    unsafe {
        if let Some(context) = ENTERED.get().as_ref() {
            Lua::new(context.running.get()).burn(units);
        }
    }
}

#[unsafe(export_name = "cartwheel_pow")]
extern "C" fn pow(base: f64, exponent: f64) -> f64 {
    libm::pow(base, exponent)
}

/// The number that `tostring` and `%p` show for the value at a positive index; 0 if it has none.
#[unsafe(export_name = "cartwheel_identity")]
unsafe extern "C-unwind" fn identity(state: *mut ffi::lua_State, index: c_int) -> i64 {
    /// Strings have no serial numbers, and theirs begin where no serial number will reach.
    const STRINGS: u64 = 1 << 48;
    // SAFETY: Lua passes a running state and a valid index, and its allocator is not running.
    unsafe {
        let Some(lua) = Lua::if_ours(state) else {
            return ffi::lua_topointer(state, index).addr() as i64;
        };
        let value = lua.at(index as usize);
        let number = match value.tag {
            // Equal short strings are one object, so the text can stand for it.
            tag::SHORT_STRING => STRINGS + xxh3_64(value.as_bytes().unwrap_or_default()) % STRINGS,
            tag::LONG_STRING => {
                STRINGS + (*lua.context().arena.get()).offset_of(value.pointer()) as u64
            }
            _ => value.serial(),
        };
        number as i64
    }
}

/// Runs `work` with `coroutine` as the running thread, so that a halt can list its calls.
#[inline]
fn switch(lua: &Lua, coroutine: *mut ffi::lua_State, work: impl FnOnce() -> c_int) -> c_int {
    let context = lua.context();
    context.resumers.borrow_mut().push(lua.state);
    context.running.set(coroutine);
    let status = work();
    context.running.set(lua.state);
    context.resumers.borrow_mut().pop();
    status
}

/// `lua_resume`, for the coroutine library.
#[unsafe(export_name = "cartwheel_resume")]
unsafe extern "C-unwind" fn resume(
    coroutine: *mut ffi::lua_State,
    from: *mut ffi::lua_State,
    arguments: c_int,
    results: *mut c_int,
) -> c_int {
    // SAFETY: these are the arguments that Lua would have passed. A coroutine that fails leaves its
    // error on top of its stack.
    unsafe {
        let resume = || ffi::lua_resume(coroutine, from, arguments, results);
        let Some(lua) = Lua::if_ours(from) else { return resume() };
        let status = switch(&lua, coroutine, resume);
        if status != ffi::LUA_OK && status != ffi::LUA_YIELD && coroutine != from {
            // No message handler runs in a coroutine, so this is the last chance to see its calls.
            let error = Val::read((*coroutine.cast::<Thread>()).top.sub(1));
            lua.note_error(coroutine, error);
        }
        status
    }
}

/// `lua_closethread`, for the coroutine library. It may run `__close` functions in the coroutine.
#[unsafe(export_name = "cartwheel_close")]
unsafe extern "C-unwind" fn close(
    coroutine: *mut ffi::lua_State,
    from: *mut ffi::lua_State,
) -> c_int {
    // SAFETY: these are the arguments that Lua would have passed.
    unsafe {
        let close = || lua_closethread(coroutine, from);
        match Lua::if_ours(from) {
            Some(lua) => switch(&lua, coroutine, close),
            None => close(),
        }
    }
}

/// A table that `next` watches has gained the key of `node`, or an item if that is null. Returns
/// whether to go on watching it.
#[unsafe(export_name = "cartwheel_key_added")]
unsafe extern "C-unwind" fn key_added(
    state: *mut ffi::lua_State,
    table: *mut c_void,
    node: *const Node,
) -> c_int {
    // SAFETY: only the console's states have its `next`, and the node is in use.
    let (lua, key) = unsafe { (Lua::new(state), node.as_ref().map(|node| node.entry().0)) };
    lua.context().key_indexes.borrow_mut().note_added(table.addr(), key).into()
}

/// The collector has marked all that it can reach, and will go on to free the rest.
#[unsafe(export_name = "cartwheel_garbage_found")]
unsafe extern "C-unwind" fn garbage_found(state: *mut ffi::lua_State) {
    // SAFETY: Lua passes a live state.
    if let Some(lua) = unsafe { Lua::if_ours(state) } {
        lua.context().key_indexes.borrow_mut().forget_garbage();
    }
}

/// A table from this frame has come to a mark.
#[unsafe(export_name = "cartwheel_extend_recipe")]
unsafe extern "C-unwind" fn extend_recipe(
    state: *mut ffi::lua_State,
    recipe: u32,
    site: u32,
    is_new: c_int,
) -> u32 {
    // SAFETY: only the console's states have marks.
    let lua = unsafe { Lua::new(state) };
    lua.context().extend_recipe.get()(&lua, recipe, site, is_new != 0)
}
