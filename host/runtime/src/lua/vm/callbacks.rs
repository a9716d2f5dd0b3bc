//! The functions that the patched Lua calls. `c/cartwheel.h` declares them.
//!
//! Any Lua state in the process may call them, even one that the console did not make.

use std::ffi::c_int;

use mlua_sys as ffi;

use super::fuel::TANK;
use super::layout::Thread;
use super::{Lua, limits};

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
        if let Some(context) = limits::ENTERED.get().as_ref() {
            Lua::new(context.running.get()).burn(units);
        }
    }
}

#[unsafe(export_name = "cartwheel_pow")]
extern "C" fn pow(base: f64, exponent: f64) -> f64 {
    libm::pow(base, exponent)
}

/// The number that `tostring` and `%p` show for a value; 0 if it has none.
#[unsafe(export_name = "cartwheel_identity")]
unsafe extern "C-unwind" fn identity(state: *mut ffi::lua_State, index: c_int) -> i64 {
    // SAFETY: Lua passes a running state and a valid index.
    unsafe {
        match Lua::if_ours(state) {
            Some(lua) => lua.at(index).serial() as i64,
            None => ffi::lua_topointer(state, index).addr() as i64,
        }
    }
}
