//! The state of a test script.
//!
//! It is driven through `mlua`, has no time limit and is never copied. It lives in an arena all the
//! same, which numbers its objects, so that it can have the very `pairs` and `next` that a cart has.

use std::ffi::c_void;
use std::rc::Rc;
use std::time::Duration;

use cartwheel_core::Random;
use mlua_sys as ffi;

use super::arena::Arena;
use super::context::Context;
use super::{Lua, run_protected};

/// The most memory that a script may take. The smaller sizes are for a system with less to give.
const CAPACITIES: [usize; 3] = [1 << 30, 448 << 20, 160 << 20];

/// A script's allocator. When it refuses, Lua collects garbage and then raises its own error.
unsafe extern "C-unwind" fn allocate(
    context: *mut c_void,
    block: *mut c_void,
    old: usize,
    new: usize,
) -> *mut c_void {
    if new > CAPACITIES[0] {
        return std::ptr::null_mut();
    }
    // SAFETY: Lua passes the context that it was made with, and each block with its size.
    unsafe { (*(*context.cast::<Context>()).arena.get()).reallocate(block.cast(), old, new).cast() }
}

/// Closes a state as it is dropped, which closes the script's files and frees what `mlua` keeps there.
struct OpenState {
    state: *mut ffi::lua_State,
    _context: Rc<Context>,
}

impl Drop for OpenState {
    fn drop(&mut self) {
        // SAFETY: the state is idle, and its context is dropped only after this.
        unsafe { ffi::lua_close(self.state) };
    }
}

/// Makes a state, lets `set_up` put functions into it, and lends it to `work`, which must keep no
/// clone of it. `None` if the system has no memory for one.
pub fn with_script_state<T>(set_up: fn(&Lua), work: impl FnOnce(&mlua::Lua) -> T) -> Option<T> {
    let mut random = Random::new(0);
    let context =
        Context::with_new_state(Arena::new(&CAPACITIES)?, allocate, (), || Duration::ZERO);
    context.random.set(&raw mut random);
    let open = OpenState { state: context.running.get(), _context: context };

    // SAFETY: the state is idle, and the borrow ends before it is closed.
    let lua = unsafe {
        run_protected(open.state, &mut |lua| set_up(lua));
        mlua::Lua::get_or_init_from_ptr(open.state)
    };
    let clones = lua.weak();
    let result = work(lua);
    drop(open);
    assert!(clones.try_upgrade().is_none(), "a clone of a script's state has outlived it");
    Some(result)
}
