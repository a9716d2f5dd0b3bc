//! Stopping a cart that is out of time or memory.
//!
//! Either limit *halts* the state: Rust unwinds straight to [`super::Vm::enter`], through Lua's own
//! frames. No `pcall`, handler or `__close` sees it, so it works from anywhere, even from within the
//! compiler or the collector. The state is then in pieces until a snapshot is restored.

use std::cell::Cell;
use std::ffi::{c_int, c_void};
use std::ptr;
use std::time::Duration;

use mlua_sys as ffi;

use super::fuel::BYTES_PER_UNIT;
use super::layout::Thread;
use super::trace::{Raised, frames};
use super::{Context, Lua};

/// The most memory that a cart's objects may take, in bytes.
pub const MEMORY_LIMIT: usize = 128 << 20;
/// How much a cart that is just under the limit may allocate before it is weighed again, within
/// one call. Weighing is a full collection, and a string of them would use up the time instead.
const SLACK: usize = 8 << 20;
/// When time runs out after memory has grown by this much, the message says so.
const SUSPECT_GROWTH: usize = 24 << 20;

/// Blocks up to this size are paid for by the instructions that ask for them.
const FREE_OF_CHARGE: usize = 512;

const HOOK_MASK: c_int = ffi::LUA_MASKCOUNT | ffi::LUA_MASKCALL;

/// What one call into a state may use.
#[derive(Clone, Copy, Default)]
pub struct Limits {
    /// `None` for no limit.
    pub time: Option<Duration>,
    /// The bytes that all of the state's objects may take.
    pub memory: usize,
}

thread_local! {
    /// The state that this thread is inside, if any.
    pub(super) static ENTERED: Cell<*const Context> = const { Cell::new(ptr::null()) };
}

/// Lua's allocator. Passing the memory limit only sets the hook, which can collect garbage first.
/// It never returns null: Lua's error for that would skip the destructors of a binding.
pub(super) unsafe extern "C-unwind" fn allocate(
    context: *mut c_void,
    block: *mut c_void,
    old: usize,
    new: usize,
) -> *mut c_void {
    // SAFETY: `context` is the one given to `lua_newstate`, and Lua passes each block back with
    // its size.
    unsafe {
        let context = &*context.cast::<Context>();
        if new > FREE_OF_CHARGE {
            pay_for_block(context, block, new);
        }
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
        if result.is_null() || arena.ledger.used > context.weigh_at.get() {
            over_limit(context, block, result.is_null());
        }
        result.cast()
    }
}

/// Whoever asks for a large block will also fill it, so this pays for that work too.
#[inline(never)]
unsafe fn pay_for_block(context: &Context, block: *mut c_void, size: usize) {
    let state = context.running.get();
    if state.is_null() {
        return;
    }
    let units = size.min(MEMORY_LIMIT) / BYTES_PER_UNIT;
    // SAFETY: the running thread is alive.
    unsafe {
        if block.is_null() {
            Lua::new(state).burn(units);
        } else {
            // This may be a stack, whose calls a halt could not read while it moves. So the clock
            // is left for the next burn.
            let fuel = &mut (*(*state.cast::<Thread>()).global).fuel;
            *fuel = (*fuel - units as isize).max(-1);
        }
    }
}

#[cold]
unsafe fn over_limit(context: &Context, block: *mut c_void, refused: bool) {
    // SAFETY: the running threads are alive, and their calls can be read unless a stack is moving.
    // Lua allows `lua_sethook` at any point of its own thread.
    unsafe {
        let is_moving =
            |state: *mut ffi::lua_State| block == (*state.cast::<Thread>()).stack.cast();
        let state = context.running.get();
        if refused {
            context.resumers.borrow_mut().retain(|&resumer| !is_moving(resumer));
            halt(context, !is_moving(state), out_of_memory());
        }
        if !is_moving(state) && ffi::lua_gethookmask(state) == 0 {
            ffi::lua_sethook(state, Some(hook), HOOK_MASK, 1);
        }
    }
}

fn out_of_memory() -> String {
    let limit = MEMORY_LIMIT >> 20;
    format!(
        "out of memory: a cart may use {limit} MiB; look for a table or string that keeps growing"
    )
}

/// Runs only after the allocator has asked for it.
unsafe extern "C-unwind" fn hook(state: *mut ffi::lua_State, _: *mut ffi::lua_Debug) {
    // SAFETY: a hook may collect garbage.
    unsafe {
        let lua = Lua::new(state);
        let context = lua.context();
        if lua.memory() > context.weigh_at.get() {
            lua.collect();
            let limit = context.limits.get().memory;
            if lua.memory() > limit {
                halt(context, true, out_of_memory());
            }
            context.weigh_at.set(limit.max(lua.memory() + SLACK));
        }
        ffi::lua_sethook(state, None, 0, 0);
    }
}

/// Halts the state. `suspects` are what the message tells the author to look for.
#[cold]
pub(super) fn out_of_time(context: &Context, suspects: &str) -> ! {
    let seconds = context.limits.get().time.unwrap_or_default().as_secs_f32();
    // SAFETY: the allocator is not running.
    let used = unsafe { (*context.arena.get()).ledger.used };
    let message = if used > context.used_at_entry.get() + SUSPECT_GROWTH {
        format!(
            "over the time limit of {seconds} s, with memory grown to {} MiB: look for an endless \
             loop, or a table or string that keeps growing",
            used >> 20
        )
    } else {
        format!("over the time limit of {seconds} s: look for {suspects}")
    };
    halt(context, true, message)
}

/// Unwinds with a [`Raised`]. `is_readable` says that the running thread's stack is not moving.
fn halt(context: &Context, is_readable: bool, message: String) -> ! {
    let running = is_readable.then(|| context.running.get());
    let threads = running.into_iter().chain(context.resumers.take().into_iter().rev());
    // SAFETY: each of these threads is running, or waiting for the one before it.
    let frames = threads.flat_map(|thread| unsafe { frames(thread) }).take(200).collect();
    std::panic::resume_unwind(Box::new(Raised { message, frames }))
}
