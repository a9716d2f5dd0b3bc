//! The one way in which Lua calls Rust.
//!
//! A binding is a plain function. Its error, or its panic, is raised as a Lua string once every
//! Rust value has been dropped, so nothing in the arena ever owns Rust memory.

use std::any::Any;
use std::ffi::c_int;
use std::ops::Deref;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use cartwheel_core::Machine;
use mlua_sys as ffi;

use super::fuel::TANK;
use super::layout::Slot;
use super::stack::StackOverflow;
use super::{Lua, Raised, Val};

/// Why a call failed. The trampoline adds the caller's file and line, and the call's name.
#[derive(Debug)]
#[expect(clippy::box_collection, reason = "one word keeps every binding's result in registers")]
pub struct Error(Box<String>);

impl<T: Into<String>> From<T> for Error {
    #[cold]
    fn from(message: T) -> Self {
        Self(Box::new(message.into()))
    }
}

impl Error {
    /// The cause alone.
    pub fn message(self) -> String {
        *self.0
    }
}

/// What a binding returns.
pub type Result<T = ()> = std::result::Result<T, Error>;

/// A call in progress: its arguments and, through `Deref`, the means to make objects.
pub struct Call {
    lua: Lua,
    count: usize,
}

impl Call {
    /// How many arguments were passed.
    #[inline(always)]
    pub fn count(&self) -> usize {
        self.count
    }

    /// An argument, counting from 1; nil if there is none.
    #[inline(always)]
    pub fn value(&self, position: usize) -> Val {
        if position == 0 || position > self.count {
            return Val::NIL;
        }
        // SAFETY: the arguments follow the function on the stack, wherever it has moved to.
        unsafe { Val::read((*(*self.lua.thread()).call).function.add(position)) }
    }
}

impl Deref for Call {
    type Target = Lua;

    #[inline(always)]
    fn deref(&self) -> &Lua {
        &self.lua
    }
}

/// Something that becomes one Lua value.
pub trait ToLua {
    /// The value. A new object is held until the current call or scope ends.
    fn to_lua(self, lua: Lua) -> Val;
}

/// What a binding can return: nothing, one value, or a tuple of them.
pub trait Results {
    /// Pushes the values, and returns how many there are.
    fn push(self, lua: Lua) -> c_int;
}

impl Results for () {
    #[inline(always)]
    fn push(self, _: Lua) -> c_int {
        0
    }
}

impl<T: ToLua> Results for T {
    #[inline(always)]
    fn push(self, lua: Lua) -> c_int {
        lua.push(&[self.to_lua(lua)]);
        1
    }
}

impl<A: ToLua, B: ToLua> Results for (A, B) {
    #[inline]
    fn push(self, lua: Lua) -> c_int {
        lua.push(&[self.0.to_lua(lua), self.1.to_lua(lua)]);
        2
    }
}

impl<A: ToLua, B: ToLua, C: ToLua> Results for (A, B, C) {
    fn push(self, lua: Lua) -> c_int {
        lua.push(&[self.0.to_lua(lua), self.1.to_lua(lua), self.2.to_lua(lua)]);
        3
    }
}

/// A Rust function that Lua can call, and the name that carts know it by.
#[derive(Clone, Copy)]
pub struct Binding {
    /// Such as `gfx.pixel`, `print`, or `map:get` for a method.
    pub name: &'static str,
    entry: ffi::lua_CFunction,
}

impl Binding {
    /// Binds a function, or a closure that captures nothing. It must not call back into Lua.
    /// A call may take milliseconds, so the clock is read after every few.
    pub const fn new<F, R>(name: &'static str, _function: F) -> Self
    where
        F: Fn(&Call, &mut Machine) -> Result<R> + Copy,
        R: Results,
    {
        Self { name, entry: trampoline::<F, R, { TANK / 32 }> }
    }

    /// The same for a function that is called very often. It takes a microsecond at most, or pays
    /// for its own work with [`Lua::burn`].
    pub const fn quick<F, R>(name: &'static str, _function: F) -> Self
    where
        F: Fn(&Call, &mut Machine) -> Result<R> + Copy,
        R: Results,
    {
        Self { name, entry: trampoline::<F, R, 0> }
    }

    pub(super) const fn raw(name: &'static str, entry: ffi::lua_CFunction) -> Self {
        Self { name, entry }
    }
}

impl ToLua for &Binding {
    fn to_lua(self, lua: Lua) -> Val {
        lua.string(self.name);
        // SAFETY: the name is on top of the stack, and becomes the closure's upvalue.
        unsafe { ffi::lua_pushcclosure(lua.state, self.entry, 1) };
        lua.top()
    }
}

/// Each binding gets its own copy of this, with the binding inlined into it.
unsafe extern "C-unwind" fn trampoline<F, R, const FUEL: usize>(state: *mut ffi::lua_State) -> c_int
where
    F: Fn(&Call, &mut Machine) -> Result<R> + Copy,
    R: Results,
{
    const { assert!(size_of::<F>() == 0, "a binding cannot capture anything") };
    // SAFETY: `F` has no size, so any value of it is the function. Lua code runs only inside
    // `Vm::enter`, which lends the machine; bindings do not call Lua, so the loan is not shared.
    unsafe {
        let function: F = std::mem::zeroed();
        let lua = Lua::new(state);
        if FUEL > 0 {
            lua.burn(FUEL);
        }
        let first: *const Slot = (*(*lua.thread()).call).function.add(1);
        let call = Call { lua, count: (*lua.thread()).top.offset_from_unsigned(first) };
        let machine = &mut *lua.context().machine.get();
        let run = AssertUnwindSafe(|| function(&call, machine).map(|results| results.push(lua)));
        match catch_unwind(run) {
            Ok(Ok(count)) => count,
            Ok(Err(error)) => raise(lua, error),
            Err(halt) if halt.is::<Raised>() => resume_unwind(halt),
            Err(panic) => raise(lua, panic_message(panic).into()),
        }
    }
}

/// What to tell the author about a panic.
#[cold]
pub(super) fn panic_message(panic: Box<dyn Any + Send>) -> String {
    if panic.is::<StackOverflow>() {
        return "stack overflow".into();
    }
    let text = panic.downcast_ref::<String>().map(String::as_str);
    let text = text.or(panic.downcast_ref::<&str>().copied()).unwrap_or("no message");
    format!("a bug in Cartwheel itself: {text}")
}

/// Raises `FILE:LINE: NAME: cause` from the running binding.
#[cold]
#[inline(never)]
unsafe fn raise(lua: Lua, error: Error) -> ! {
    // SAFETY: an emptied frame has `LUA_MINSTACK` free slots, and the message is dropped before
    // the jump, which would skip its destructor.
    unsafe {
        ffi::lua_settop(lua.state, 0);
        let name = lua.at(ffi::lua_upvalueindex(1)).as_str().unwrap_or_default();
        let separator = if name.is_empty() { "" } else { ": " };
        lua.string(format!("{}{name}{separator}{}", lua.caller(), error.message()));
        ffi::lua_error(lua.state)
    }
}
