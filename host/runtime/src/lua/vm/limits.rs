//! Stopping a cart that is out of time or memory.
//!
//! Either limit *halts* the state: the place is noted once, and from then on every instruction
//! raises an error, so that no `pcall` can carry on.

use std::cell::Cell;
use std::ffi::{c_int, c_void};
use std::ptr;
use std::sync::atomic::Ordering;

use mlua_sys as ffi;

use super::layout::Thread;
use super::trace::{Frame, Raised, frames};
use super::{Context, Lua};

/// The most memory that a cart's objects may take, in bytes.
pub const MEMORY_LIMIT: usize = 128 << 20;

pub(super) const HOOK_MASK: c_int = ffi::LUA_MASKCOUNT | ffi::LUA_MASKCALL;

thread_local! {
    /// The state that this thread is inside, if any.
    pub(super) static RUNNING: Cell<*const Context> = const { Cell::new(ptr::null()) };
}

pub(super) fn running() -> *const Context {
    RUNNING.get()
}

pub(super) fn out_of_memory(frames: Vec<Frame>) -> Raised {
    let message = format!("out of memory: a cart may use {} MiB", MEMORY_LIMIT >> 20);
    Raised { message, frames }
}

/// Lua's allocator. Passing the memory limit only sets the hook, which judges at a safe moment;
/// so no allocation fails under a binding, whose destructors Lua's error would skip.
pub(super) unsafe extern "C" fn allocate(
    context: *mut c_void,
    block: *mut c_void,
    old: usize,
    new: usize,
) -> *mut c_void {
    // SAFETY: `context` is the one given to `lua_newstate`, and Lua passes each block back with
    // its size. Lua allows `lua_sethook` at any point of its own thread.
    unsafe {
        let context = &*context.cast::<Context>();
        let arena = &mut *context.arena.get();
        if new == 0 {
            if !block.is_null() {
                arena.free(block.cast(), old);
            }
            return ptr::null_mut();
        }
        let result = if new > MEMORY_LIMIT {
            ptr::null_mut()
        } else if block.is_null() {
            // For a new block, `old` is the type of the object.
            let numbered = (ffi::LUA_TTABLE..=ffi::LUA_TTHREAD).contains(&(old as c_int));
            arena.allocate(new, numbered)
        } else {
            arena.resize(block.cast(), old, new)
        };
        if result.is_null() || arena.ledger.used > context.memory_limit.get() {
            over_limit(context, block, result.is_null());
        }
        result.cast()
    }
}

#[cold]
unsafe fn over_limit(context: &Context, block: *mut c_void, refused: bool) {
    let state = context.watch.running.load(Ordering::Relaxed);
    // SAFETY: the running thread is alive, and its calls can be read unless its stack is moving.
    unsafe {
        if state.is_null() || block == (*state.cast::<Thread>()).stack.cast() {
            return;
        }
        if refused {
            // Lua calls no message handler for this error, so note the place now.
            context.refused.set(frames(state).collect());
        } else if ffi::lua_gethookmask(state) == 0 {
            ffi::lua_sethook(state, Some(hook), HOOK_MASK, 1);
        }
    }
}

/// Runs only after the watchdog or the allocator has asked for it.
pub(super) unsafe extern "C-unwind" fn hook(state: *mut ffi::lua_State, _: *mut ffi::lua_Debug) {
    // SAFETY: a hook may collect garbage and raise errors.
    unsafe {
        let lua = Lua::new(state);
        let context = lua.context();
        let is_over = || lua.memory() > context.memory_limit.get();
        if !context.must_stop() && is_over() {
            lua.collect();
            if is_over() {
                context.halt.replace(Some(out_of_memory(frames(state).collect())));
            }
        }
        if !context.must_stop() {
            return ffi::lua_sethook(state, None, 0, 0);
        }
        // Lua turns hooks off inside one, and would leave them off in an `xpcall` handler.
        (*lua.thread()).allow_hook = 1;
        stop(lua, "look for an endless loop")
    }
}

/// Called by the loops of the `string` and `table` libraries while any cart is out of time.
pub(super) unsafe fn poll() {
    // SAFETY: `RUNNING` is set only inside `Vm::enter`, where no other state runs.
    unsafe {
        if let Some(context) = running().as_ref().filter(|context| context.watch.has_expired()) {
            let lua = Lua::new(context.watch.running.load(Ordering::Relaxed));
            stop(lua, "look for a slow string pattern, a huge range or an endless loop")
        }
    }
}

/// Halts the state, for lack of time unless it has halted already, and raises an error.
///
/// # Safety
/// The caller may raise a Lua error.
pub(super) unsafe fn stop(lua: Lua, advice: &str) -> ! {
    let context = lua.context();
    context.watch.disarm();
    // SAFETY: the thread is running, and no Rust value is alive at the jump. Lua keeps spare slots
    // beyond every frame for an error value.
    unsafe {
        context.halt.borrow_mut().get_or_insert_with(|| Raised {
            message: format!("still running after {:?}: {advice}", context.time_limit.get()),
            frames: frames(lua.state).collect(),
        });
        ffi::lua_sethook(lua.state, Some(hook), HOOK_MASK, 1);
        lua.push_unchecked(false.into());
        ffi::lua_error(lua.state)
    }
}
