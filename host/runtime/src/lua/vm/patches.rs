//! The symbols that `tuning.h` makes Lua's C code use.

use std::ffi::{c_int, c_void};
use std::ptr;
use std::sync::atomic::AtomicI32;

use mlua_sys as ffi;

use super::{Lua, limits};

/// How many carts in this process are out of time. While there is any, C loops call `poll`.
#[unsafe(export_name = "cartwheel_alarms")]
pub(super) static ALARMS: AtomicI32 = AtomicI32::new(0);

#[unsafe(export_name = "cartwheel_poll")]
extern "C-unwind" fn poll() {
    limits::poll();
}

#[unsafe(export_name = "cartwheel_pow")]
extern "C" fn pow(base: f64, exponent: f64) -> f64 {
    libm::pow(base, exponent)
}

#[unsafe(export_name = "cartwheel_identity")]
unsafe extern "C" fn identity(state: *mut ffi::lua_State, index: c_int) -> *const c_void {
    // SAFETY: Lua passes a running state and a valid index. Test scripts run in states that are
    // not ours, which `Lua::is_ours` tells apart.
    unsafe {
        if !Lua::is_ours(state) {
            return ffi::lua_topointer(state, index);
        }
        ptr::without_provenance(Lua::new(state).at(index).serial() as usize)
    }
}
