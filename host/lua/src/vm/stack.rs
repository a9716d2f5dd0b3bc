//! A running Lua thread, and the values that Rust holds on its stack.

use std::any::Any;
use std::cell::RefMut;
use std::ffi::c_int;

use cartwheel_core::Machine;
use mlua_sys as ffi;

use super::context::Context;
use super::layout::{Global, Slot, Thread};
use super::{BYTES_PER_UNIT, ToLua, Val};

/// The free slots that the stack always has, so that a method can push a few values without asking.
/// Lua starts every C function with more than this, and [`Lua::hold`] keeps it so.
const SPARE_SLOTS: usize = 8;

/// A running Lua thread.
///
/// One rule keeps Rust from using an object that has been collected: **the collector runs only in
/// methods that take `&mut Lua`**, and every [`Val`] borrows the `Lua`. To keep a value across such a
/// call, [`hold`](Lua::hold) it:
///
/// ```
/// # use cartwheel_lua::vm::Lua;
/// fn keep(lua: &mut Lua) {
///     let text = lua.hold(lua.string("kept"));
///     lua.collect();
///     assert_eq!(lua.read(text).as_str(), Some("kept"));
/// }
/// ```
///
/// A value that is not held cannot be used after a collection,
///
/// ```compile_fail,E0502
/// # use cartwheel_lua::vm::Lua;
/// fn keep(lua: &mut Lua) {
///     let text = lua.string("lost");
///     lua.collect();
///     assert_eq!(text.as_str(), Some("lost"));
/// }
/// ```
///
/// or after a call, which may collect,
///
/// ```compile_fail,E0502
/// # use cartwheel_lua::vm::{Held, Lua};
/// fn keep(lua: &mut Lua, function: Held) {
///     let bytes = lua.string("lost").as_bytes();
///     let _ = lua.call(function, &[]);
///     assert!(bytes.is_some());
/// }
/// ```
///
/// or once the state has been left, where a snapshot may be restored over it.
///
/// ```compile_fail
/// # use cartwheel_lua::vm::{Limits, Vm};
/// fn keep(vm: &mut Vm, machine: &mut cartwheel_core::Machine) {
///     let _ = vm.enter(machine, Limits::default(), |lua| lua.string("lost"));
/// }
/// ```
pub struct Lua {
    pub(super) state: *mut ffi::lua_State,
}

/// A place on the stack, which keeps its value alive until the current binding or
/// [`scope`](Lua::scope) ends. [`Lua::read`] reads it.
#[derive(Clone, Copy)]
pub struct Held(usize);

/// What Rust unwinds with when Lua's stack is full. It becomes an ordinary Lua error.
pub(super) struct StackOverflow;

impl Lua {
    /// # Safety
    /// `state` has a [`Context`], and stays alive. Before anything is pushed, it must be running a C
    /// function or a hook.
    #[inline(always)]
    pub(super) unsafe fn new(state: *mut ffi::lua_State) -> Self {
        Self { state }
    }

    /// The same for a state that the console may not have made.
    ///
    /// # Safety
    /// As for [`Lua::new`], but the state need have no context.
    pub(super) unsafe fn if_ours(state: *mut ffi::lua_State) -> Option<Self> {
        // SAFETY: `c/host.txt` makes the extra space of every state begin as null.
        let context = unsafe { ffi::lua_getextraspace(state).cast::<*const Context>().read() };
        (!context.is_null()).then_some(Self { state })
    }

    #[inline(always)]
    pub(super) fn context(&self) -> &Context {
        // SAFETY: the state has a context, which outlives it.
        unsafe { &**ffi::lua_getextraspace(self.state).cast::<*const Context>() }
    }

    #[inline(always)]
    pub(super) fn thread(&self) -> *mut Thread {
        self.state.cast()
    }

    #[inline(always)]
    pub(super) fn global(&self) -> *mut Global {
        // SAFETY: the state is alive.
        unsafe { (*self.thread()).global }
    }

    /// What was given to [`super::Vm::new`].
    pub fn host<T: Any>(&self) -> RefMut<'_, T> {
        self.context().host()
    }

    /// The machine, for the host between its calls of Lua. A binding is passed it.
    pub fn machine(&mut self) -> &mut Machine {
        // SAFETY: `Vm::enter` holds the only other reference, and does not use it. No binding can run
        // while this is borrowed.
        unsafe { self.context().machine.get().as_mut() }.expect("only a cart has a machine")
    }

    /// The slot of the running function, which its arguments and held values follow.
    #[inline(always)]
    pub(super) fn function_slot(&self) -> *mut Slot {
        // SAFETY: the state is alive, and always has a call.
        unsafe { (*(*self.thread()).call).function }
    }

    /// How many values the running function has on the stack.
    #[inline(always)]
    pub(super) fn height(&self) -> usize {
        // SAFETY: the top is above the function, on the same stack.
        unsafe { (*self.thread()).top.offset_from_unsigned(self.function_slot()) - 1 }
    }

    /// The value at a position on the stack, from 1; nil if there is none.
    #[inline(always)]
    pub(super) fn at(&self, position: usize) -> Val<'_> {
        if position == 0 || position > self.height() {
            return Val::NIL;
        }
        // SAFETY: the slot is below the top.
        unsafe { Val::read(self.function_slot().add(position)) }
    }

    /// Makes room for so many values, beside the spare slots.
    #[inline]
    pub(super) fn reserve(&self, slots: usize) {
        let wanted = slots + SPARE_SLOTS;
        // SAFETY: a call's limit is on the same stack as the top.
        let free = unsafe { (*(*self.thread()).call).top.offset_from((*self.thread()).top) };
        // SAFETY: growing the stack moves no object, and runs no collection in a cart.
        if free < wanted as isize
            && unsafe { ffi::lua_checkstack(self.state, wanted as c_int) } == 0
        {
            std::panic::resume_unwind(Box::new(StackOverflow));
        }
    }

    /// # Safety
    /// The stack has room, as it has for a few values that are popped again.
    #[inline(always)]
    pub(super) unsafe fn push(&self, value: Val) {
        // SAFETY: the caller's promise.
        unsafe {
            let top = (*self.thread()).top;
            value.write(top);
            (*self.thread()).top = top.add(1);
        }
    }

    /// # Safety
    /// The caller has pushed a value.
    #[inline(always)]
    pub(super) unsafe fn pop(&self) -> Val<'_> {
        // SAFETY: the caller's promise.
        unsafe {
            let top = (*self.thread()).top.sub(1);
            (*self.thread()).top = top;
            Val::read(top)
        }
    }

    /// Keeps a value alive until the current binding or scope ends. A binding that returns an object
    /// returns it held.
    #[inline]
    pub fn hold(&self, value: impl ToLua) -> Held {
        let value = value.to_lua(self);
        self.reserve(1);
        // SAFETY: there is room.
        unsafe { self.push(value) };
        Held(self.height())
    }

    /// A value that is held. After its scope has ended it is nil, or another value that is alive.
    #[inline(always)]
    pub fn read(&self, held: Held) -> Val<'_> {
        self.at(held.0)
    }

    /// Runs `work`, and then lets go of the values that it held.
    pub fn scope<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let height = self.height();
        let result = work(self);
        // SAFETY: scopes nest, so the stack is still at least this high.
        unsafe { ffi::lua_settop(self.state, height as c_int) };
        result
    }

    /// Runs a full collection.
    pub fn collect(&mut self) {
        // SAFETY: no `Val` exists while `self` is borrowed mutably.
        unsafe { ffi::lua_gc(self.state, ffi::LUA_GCCOLLECT) };
        self.burn(self.memory() / BYTES_PER_UNIT);
    }

    /// The bytes that Lua's objects take, garbage included.
    pub fn memory(&self) -> usize {
        self.context().used()
    }
}
