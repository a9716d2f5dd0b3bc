//! The one way in which Lua calls safe Rust.
//!
//! A binding is a plain function. Its error, or its panic, is raised as a Lua string once every
//! Rust value has been dropped, so nothing in the arena ever owns Rust memory.

use std::any::Any;
use std::ffi::c_int;
use std::ops::Deref;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use cartwheel_core::{Machine, Random};
use mlua_sys as ffi;

use super::context::Context;
use super::fuel::TANK;
use super::stack::StackOverflow;
use super::{Held, Lua, Raised, Val};

unsafe extern "C-unwind" {
    /// In `c/shim.c`.
    fn cartwheel_step_collector(state: *mut ffi::lua_State);
}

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
    pub fn value(&self, position: usize) -> Val<'_> {
        if position == 0 || position > self.count {
            return Val::NIL;
        }
        // SAFETY: the arguments follow the function on the stack, wherever it has moved to.
        unsafe { Val::read(self.lua.function_slot().add(position)) }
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
    /// The value.
    fn to_lua(self, lua: &Lua) -> Val<'_>;
}

impl ToLua for Val<'_> {
    #[inline(always)]
    fn to_lua(self, _: &Lua) -> Val<'_> {
        // SAFETY: it is alive now, and the collector cannot run while the new borrow lasts.
        unsafe { self.with_lifetime() }
    }
}

impl ToLua for Held {
    #[inline(always)]
    fn to_lua(self, lua: &Lua) -> Val<'_> {
        lua.read(self)
    }
}

/// What a binding can return: nothing, one value, or a tuple of them. It cannot borrow from the call,
/// so a [`Val`] is returned through [`Lua::hold`].
pub trait Results {
    /// The values, in order.
    fn values(self, lua: &Lua) -> impl AsRef<[Val<'_>]>;
}

impl Results for () {
    #[inline(always)]
    fn values(self, _: &Lua) -> impl AsRef<[Val<'_>]> {
        []
    }
}

impl<T: ToLua> Results for T {
    #[inline(always)]
    fn values(self, lua: &Lua) -> impl AsRef<[Val<'_>]> {
        [self.to_lua(lua)]
    }
}

impl<A: ToLua, B: ToLua> Results for (A, B) {
    #[inline(always)]
    fn values(self, lua: &Lua) -> impl AsRef<[Val<'_>]> {
        [self.0.to_lua(lua), self.1.to_lua(lua)]
    }
}

impl<A: ToLua, B: ToLua, C: ToLua> Results for (A, B, C) {
    #[inline(always)]
    fn values(self, lua: &Lua) -> impl AsRef<[Val<'_>]> {
        [self.0.to_lua(lua), self.1.to_lua(lua), self.2.to_lua(lua)]
    }
}

/// What a binding is lent beside its arguments.
pub(super) trait Loan {
    fn find(context: &Context) -> *mut Self;
}

impl Loan for Machine {
    #[inline(always)]
    fn find(context: &Context) -> *mut Self {
        context.machine.get()
    }
}

impl Loan for Random {
    #[inline(always)]
    fn find(context: &Context) -> *mut Self {
        context.random.get()
    }
}

/// A Rust function that Lua can call, and the name that carts know it by.
#[derive(Clone, Copy)]
pub struct Binding {
    /// Such as `gfx.pixel`, `print`, or `map:get` for a method.
    pub name: &'static str,
    entry: ffi::lua_CFunction,
    /// Whether a test script, which has no machine, can have it too.
    is_shared: bool,
}

impl Binding {
    /// Binds a function, or a closure that captures nothing. A call may take milliseconds, so the clock
    /// is read after every few.
    pub const fn new<F, R>(name: &'static str, _function: F) -> Self
    where
        F: Fn(&Call, &mut Machine) -> Result<R> + Copy,
        R: Results,
    {
        Self { name, entry: trampoline::<F, Machine, R, { TANK / 32 }>, is_shared: false }
    }

    /// The same for a function that is called very often. It takes a microsecond at most, or pays
    /// for its own work with [`Lua::burn`].
    pub const fn quick<F, R>(name: &'static str, _function: F) -> Self
    where
        F: Fn(&Call, &mut Machine) -> Result<R> + Copy,
        R: Results,
    {
        Self { name, entry: trampoline::<F, Machine, R, 0>, is_shared: false }
    }

    /// A quick function that test scripts have too. It gets the state's generator in place of a machine.
    pub const fn shared<F, R>(name: &'static str, _function: F) -> Self
    where
        F: Fn(&Call, &mut Random) -> Result<R> + Copy,
        R: Results,
    {
        Self { name, entry: trampoline::<F, Random, R, 0>, is_shared: true }
    }

    /// A C function, which unlike a safe binding can call back into Lua.
    pub(super) const fn raw(
        name: &'static str,
        entry: ffi::lua_CFunction,
        is_shared: bool,
    ) -> Self {
        Self { name, entry, is_shared }
    }
}

impl ToLua for &Binding {
    fn to_lua(self, lua: &Lua) -> Val<'_> {
        assert!(self.is_shared || !lua.context().machine.get().is_null(), "it needs a machine");
        let name = lua.string(self.name);
        // SAFETY: the closure takes the name off the stack as its upvalue.
        unsafe {
            lua.make(|| {
                lua.push(name);
                ffi::lua_pushcclosure(lua.state, self.entry, 1);
            })
        }
    }
}

/// Each binding gets its own copy of this, with the binding inlined into it.
unsafe extern "C-unwind" fn trampoline<F, L, R, const FUEL: usize>(
    state: *mut ffi::lua_State,
) -> c_int
where
    F: Fn(&Call, &mut L) -> Result<R> + Copy,
    L: Loan,
    R: Results,
{
    const { assert!(size_of::<F>() == 0, "a binding cannot capture anything") };
    // SAFETY: `F` has no size, so any value of it is the function. Lua is running this as a C function.
    unsafe {
        if FUEL > 0 {
            Lua::new(state).burn(FUEL);
        }
        run_binding(state, std::mem::zeroed::<F>())
    }
}

/// Runs a binding, and returns how many results it has left on the stack.
///
/// # Safety
/// `state` is running the closure of a [`Binding`], and its context has the loan.
#[inline(always)]
pub(super) unsafe fn run_binding<L: Loan, R: Results>(
    state: *mut ffi::lua_State,
    function: impl Fn(&Call, &mut L) -> Result<R>,
) -> c_int {
    // SAFETY: a binding cannot call Lua, so nothing else uses the loan meanwhile. Its results go into
    // the stack's spare slots.
    unsafe {
        let lua = Lua::new(state);
        let call = Call { count: lua.height(), lua };
        let loan = &mut *L::find(call.context());
        let run = AssertUnwindSafe(|| -> Result<c_int> {
            let values = function(&call, loan)?.values(&call);
            if values.as_ref().len() > 3 {
                call.reserve(values.as_ref().len());
            }
            for &value in values.as_ref() {
                call.push(value);
            }
            Ok(values.as_ref().len() as c_int)
        });
        match catch_unwind(run) {
            Ok(Ok(count)) => {
                // The binding's values are gone and its results are on the stack, so now the collector
                // can have the turn that it may have missed.
                if (*call.global()).debt > 0 {
                    cartwheel_step_collector(state);
                }
                count
            }
            Ok(Err(error)) => raise(state, error),
            Err(halt) if halt.is::<Raised>() => resume_unwind(halt),
            Err(panic) => raise(state, panic_message(panic).into()),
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
unsafe fn raise(state: *mut ffi::lua_State, error: Error) -> ! {
    // SAFETY: an emptied frame has its spare slots, and the closure's upvalue is its name.
    unsafe {
        let lua = Lua::new(state);
        ffi::lua_settop(state, 0);
        ffi::lua_pushvalue(state, ffi::lua_upvalueindex(1));
        let name = lua.pop().as_str().unwrap_or_default();
        let separator = if name.is_empty() { "" } else { ": " };
        let message = format!("{}{name}{separator}{}", lua.caller(), error.message());
        ffi::lua_pushlstring(state, message.as_ptr().cast(), message.len());
        // The jump would skip its destructor.
        drop(message);
        ffi::lua_error(state)
    }
}
