//! Stopping a cart that is out of time or memory.
//!
//! Either limit *halts* the state: Rust unwinds straight to [`super::Vm::enter`], through Lua's own
//! frames. No `pcall`, handler or `__close` sees it, so it works from anywhere, even from within the
//! compiler or the collector. The state is then in pieces until a snapshot is restored.

use std::ffi::c_void;
use std::ptr;
use std::time::Duration;

use mlua_sys as ffi;

use super::context::Context;
use super::layout::Thread;
use super::trace::{DEPTH, Raised, frames};
use super::{BYTES_PER_UNIT, Lua};

/// The most memory that a cart's objects may take, in bytes.
pub const MEMORY_LIMIT: usize = 128 << 20;
/// How much a cart that is just under the limit may allocate, within one call, before it is measured
/// again. Measuring takes a full collection, and a string of them would use up the time instead.
const SLACK: usize = 8 << 20;
/// When time runs out after memory has grown by this much, the message says so.
const SUSPECT_GROWTH: usize = 24 << 20;
/// Blocks up to this size are paid for by the instructions that ask for them.
const FREE_OF_CHARGE: usize = 512;

/// What one call into a state may use.
#[derive(Clone, Copy, Default)]
pub struct Limits {
    /// `None` for no limit.
    pub time: Option<Duration>,
    /// The bytes that all of the state's objects may take.
    pub memory: usize,
}

/// A cart's allocator. It never returns null for a block that it cannot give, because Lua would then
/// run the collector under Rust's feet, and raise an error that skips a binding's destructors.
pub(super) unsafe extern "C-unwind" fn allocate(
    context: *mut c_void,
    block: *mut c_void,
    old: usize,
    new: usize,
) -> *mut c_void {
    // SAFETY: Lua passes the context that it was made with, and each block with its size.
    unsafe {
        let context = &*context.cast::<Context>();
        if new > FREE_OF_CHARGE {
            pay_for_block(context, block, new);
        }
        let result = (*context.arena.get()).reallocate(block.cast(), old, new);
        if new == 0 {
            return ptr::null_mut();
        }
        if result.is_null() {
            refuse(context, block);
        }
        if context.used() > context.next_gc_at.get() {
            ask_for_collection(context, block);
        }
        result.cast()
    }
}

/// Whether `block` is this thread's stack. While a stack is being resized its calls cannot be read.
unsafe fn is_stack_of(thread: *mut ffi::lua_State, block: *mut c_void) -> bool {
    // SAFETY: the caller passes a live thread.
    block == unsafe { (*thread.cast::<Thread>()).stack.cast() }
}

/// Whoever asks for a large block will also fill it, so this pays for that work too.
#[inline(never)]
unsafe fn pay_for_block(context: &Context, block: *mut c_void, size: usize) {
    let state = context.running.get();
    if state.is_null() {
        // The state is still being made.
        return;
    }
    // SAFETY: the running thread is alive.
    unsafe {
        if size > MEMORY_LIMIT {
            refuse(context, block);
        }
        let lua = Lua::new(state);
        if block.is_null() {
            lua.burn(size / BYTES_PER_UNIT);
        } else {
            // This may be a stack, whose calls a halt would want to read. So the clock is left for
            // the next burn.
            let fuel = &mut (*lua.global()).fuel;
            *fuel = (*fuel - (size / BYTES_PER_UNIT) as isize).max(-1);
        }
    }
}

/// Halts the state, which has asked for more than it could ever be given.
#[cold]
unsafe fn refuse(context: &Context, block: *mut c_void) -> ! {
    let mut threads = running_threads(context);
    // SAFETY: these threads are alive.
    threads.retain(|&thread| !unsafe { is_stack_of(thread, block) });
    halt(&threads, out_of_memory())
}

/// The excess may be only garbage, but the collector cannot run from inside the allocator. So this
/// sets a hook, which Lua calls at its next instruction or call.
#[cold]
unsafe fn ask_for_collection(context: &Context, block: *mut c_void) {
    let state = context.running.get();
    // SAFETY: Lua allows `lua_sethook` at any point, but it walks the thread's calls.
    unsafe {
        if !is_stack_of(state, block) && ffi::lua_gethookmask(state) == 0 {
            ffi::lua_sethook(state, Some(check_memory), ffi::LUA_MASKCOUNT | ffi::LUA_MASKCALL, 1);
        }
    }
}

unsafe extern "C-unwind" fn check_memory(state: *mut ffi::lua_State, _: *mut ffi::lua_Debug) {
    // SAFETY: a hook runs only between Lua's own steps, when Rust holds no value.
    let mut lua = unsafe { Lua::new(state) };
    if lua.memory() > lua.context().next_gc_at.get() {
        lua.collect();
        let context = lua.context();
        let limit = context.limits.get().memory;
        if lua.memory() > limit {
            halt(&running_threads(context), out_of_memory());
        }
        context.next_gc_at.set(limit.max(lua.memory() + SLACK));
    }
    // SAFETY: a hook may remove itself.
    unsafe { ffi::lua_sethook(state, None, 0, 0) };
}

fn out_of_memory() -> String {
    let limit = MEMORY_LIMIT >> 20;
    format!(
        "out of memory: a cart may use {limit} MiB; look for a table or string that keeps growing"
    )
}

/// Halts the state. `suspects` are what the message tells the author to look for.
#[cold]
pub(super) fn out_of_time(context: &Context, suspects: &str) -> ! {
    let seconds = context.limits.get().time.unwrap_or_default().as_secs_f32();
    let message = if context.used() > context.used_at_entry.get() + SUSPECT_GROWTH {
        format!(
            "over the time limit of {seconds} s, with memory grown to {} MiB: look for an endless \
             loop, or a table or string that keeps growing",
            context.used() >> 20
        )
    } else {
        format!("over the time limit of {seconds} s: look for {suspects}")
    };
    halt(&running_threads(context), message)
}

/// The running thread, and then those that are waiting for it, innermost first.
fn running_threads(context: &Context) -> Vec<*mut ffi::lua_State> {
    let mut threads = context.resumers.take();
    threads.push(context.running.get());
    threads.reverse();
    threads
}

/// Unwinds with a [`Raised`] that lists the calls of `threads`, none of whose stacks is moving.
fn halt(threads: &[*mut ffi::lua_State], message: String) -> ! {
    // SAFETY: each of these threads is running, or waiting for the one before it.
    let frames = threads.iter().flat_map(|&thread| unsafe { frames(thread) }).take(DEPTH).collect();
    std::panic::resume_unwind(Box::new(Raised { message, frames }))
}
