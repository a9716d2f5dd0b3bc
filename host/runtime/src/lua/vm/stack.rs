//! Making and changing Lua objects from Rust.
//!
//! Nothing here raises a Lua error. A new object stays on the stack, and so alive, until the
//! current call or [`Lua::scope`] ends.

use std::ffi::c_int;
use std::ptr;

use mlua_sys as ffi;

use super::layout::Thread;
use super::{BYTES_PER_UNIT, Context, Val};

/// A running Lua thread.
#[derive(Clone, Copy)]
pub struct Lua {
    pub(super) state: *mut ffi::lua_State,
}

// SAFETY, for every block below: `state` is running a C function, room is reserved before each
// push, and each `Val` is alive by its own contract.
impl Lua {
    /// # Safety
    /// `state` belongs to a [`super::Vm`] and is running a C function or a hook.
    #[inline(always)]
    pub(super) unsafe fn new(state: *mut ffi::lua_State) -> Self {
        Self { state }
    }

    /// # Safety
    /// `state` is any live Lua state.
    pub(super) unsafe fn if_ours(state: *mut ffi::lua_State) -> Option<Self> {
        let context = unsafe { ffi::lua_getextraspace(state).cast::<*const Context>().read() };
        (!context.is_null()).then_some(Self { state })
    }

    #[inline(always)]
    pub(super) fn context<'a>(self) -> &'a Context {
        unsafe { &**ffi::lua_getextraspace(self.state).cast::<*const Context>() }
    }

    #[inline(always)]
    pub(super) fn thread(self) -> *mut Thread {
        self.state.cast()
    }

    #[inline]
    pub(super) fn reserve(self, slots: usize) {
        let fits = c_int::try_from(slots)
            .is_ok_and(|n| unsafe { ffi::lua_checkstack(self.state, n) } != 0);
        if !fits {
            std::panic::resume_unwind(Box::new(StackOverflow));
        }
    }

    /// Pushes values, and leaves room for a few more.
    #[inline]
    pub(super) fn push(self, values: &[Val]) {
        self.reserve(values.len() + 4);
        for value in values {
            unsafe { self.push_unchecked(*value) }
        }
    }

    #[inline(always)]
    pub(super) unsafe fn push_unchecked(self, value: Val) {
        unsafe {
            value.write((*self.thread()).top);
            (*self.thread()).top = (*self.thread()).top.add(1);
        }
    }

    /// The value at a valid stack index, or an upvalue's.
    pub(super) fn at(self, index: c_int) -> Val {
        self.reserve(1);
        unsafe { ffi::lua_pushvalue(self.state, index) };
        self.pop()
    }

    #[inline]
    pub(super) fn top(self) -> Val {
        unsafe { Val::read((*self.thread()).top.sub(1)) }
    }

    #[inline]
    pub(super) fn pop(self) -> Val {
        let value = self.top();
        unsafe { (*self.thread()).top = (*self.thread()).top.sub(1) };
        value
    }

    /// Runs `work`, and then lets go of the objects that it made.
    pub fn scope<T>(self, work: impl FnOnce() -> T) -> T {
        let height = unsafe { ffi::lua_gettop(self.state) };
        let result = work();
        unsafe { ffi::lua_settop(self.state, height) };
        result
    }

    /// Keeps a value alive until the current call or scope ends.
    pub fn hold(self, value: Val) -> Val {
        self.push(&[value]);
        value
    }

    /// A new string.
    pub fn string(self, bytes: impl AsRef<[u8]>) -> Val {
        let bytes = bytes.as_ref();
        self.reserve(1);
        unsafe { ffi::lua_pushlstring(self.state, bytes.as_ptr().cast(), bytes.len()) };
        self.top()
    }

    /// A number as `tostring` writes it.
    pub fn number_text(self, number: Val) -> String {
        self.push(&[number]);
        unsafe { ffi::lua_tolstring(self.state, -1, ptr::null_mut()) };
        self.pop().as_str().unwrap_or_default().to_owned()
    }

    /// A new table, with room for so many items and fields.
    pub fn table(self, items: usize, fields: usize) -> Val {
        self.reserve(1);
        unsafe { ffi::lua_createtable(self.state, items as c_int, fields as c_int) };
        self.top()
    }

    /// Sets a table's items, from 1.
    pub fn fill(self, list: Val, items: impl IntoIterator<Item = Val>) {
        assert!(list.is_table());
        self.push(&[list]);
        for (index, item) in (1..).zip(items) {
            unsafe {
                self.push_unchecked(item);
                ffi::lua_rawseti(self.state, -2, index);
            }
        }
        self.pop();
    }

    /// The registry: a table that carts cannot reach.
    pub fn registry(self) -> Val {
        self.at(ffi::LUA_REGISTRYINDEX)
    }

    /// `rawget`; nil if `table` is no table.
    pub fn get(self, table: Val, key: impl Into<Val>) -> Val {
        if !table.is_table() {
            return Val::NIL;
        }
        self.push(&[table, key.into()]);
        unsafe { ffi::lua_rawget(self.state, -2) };
        let value = self.pop();
        self.pop();
        value
    }

    /// `rawget` by name.
    pub fn get_field(self, table: Val, name: &str) -> Val {
        self.scope(|| self.get(table, self.string(name)))
    }

    /// `rawset`. A key that is nil or NaN is ignored.
    pub fn set(self, table: Val, key: impl Into<Val>, value: Val) {
        let key = key.into();
        assert!(table.is_table());
        if !key.is_nil() && !key.as_float().is_some_and(f64::is_nan) {
            self.push(&[table, key, value]);
            unsafe { ffi::lua_rawset(self.state, -3) };
            self.pop();
        }
    }

    /// `rawset` by name.
    pub fn set_field(self, table: Val, name: &str, value: Val) {
        self.scope(|| {
            self.hold(value);
            self.set(table, self.string(name), value);
        });
    }

    /// `rawlen`.
    pub fn length(self, table: Val) -> i64 {
        self.push(&[table]);
        let length = unsafe { ffi::lua_rawlen(self.state, -1) };
        self.pop();
        length as i64
    }

    /// A table's items from 1 up to the first nil.
    pub fn items(self, table: Val) -> impl Iterator<Item = Val> {
        (1i64..).map(move |index| self.get(table, index)).take_while(|item| !item.is_nil())
    }

    /// The metatable of any value, or nil.
    pub fn metatable(self, value: Val) -> Val {
        self.scope(|| {
            self.push(&[value]);
            if unsafe { ffi::lua_getmetatable(self.state, -1) } == 0 {
                Val::NIL
            } else {
                self.top()
            }
        })
    }

    /// Sets or removes a metatable, unless it has a finaliser, which no hook could stop.
    #[inline]
    pub fn try_set_metatable(self, value: Val, metatable: Val) -> bool {
        assert!(metatable.is_table() || metatable.is_nil());
        self.push(&[value, metatable]);
        unsafe {
            let finalises = metatable.is_table() && {
                ffi::lua_pushstring(self.state, c"__gc".as_ptr());
                ffi::lua_rawget(self.state, -2);
                !self.pop().is_nil()
            };
            if finalises {
                _ = self.pop()
            } else {
                _ = ffi::lua_setmetatable(self.state, -2)
            }
            self.pop();
            !finalises
        }
    }

    /// Sets or removes a metatable. A finaliser in it has no effect on this object.
    pub fn set_metatable(self, value: Val, metatable: Val) {
        if !self.try_set_metatable(value, metatable) {
            self.scope(|| {
                let finaliser = self.hold(self.get_field(metatable, "__gc"));
                self.set_field(metatable, "__gc", Val::NIL);
                self.try_set_metatable(value, metatable);
                self.set_field(metatable, "__gc", finaliser);
            });
        }
    }

    /// Runs a full collection.
    pub fn collect(self) {
        unsafe { ffi::lua_gc(self.state, ffi::LUA_GCCOLLECT) };
        self.burn(self.memory() / BYTES_PER_UNIT);
    }

    /// Runs `work` with the collector stopped, so that every `Val` stays valid.
    pub fn without_collector<T>(self, work: impl FnOnce() -> T) -> T {
        unsafe { ffi::lua_gc(self.state, ffi::LUA_GCSTOP) };
        let result = work();
        unsafe { ffi::lua_gc(self.state, ffi::LUA_GCRESTART) };
        result
    }

    /// The bytes that Lua's objects take.
    pub fn memory(self) -> usize {
        unsafe { (*self.context().arena.get()).ledger.used }
    }

    /// The serial number of the latest object.
    pub fn serial(self) -> u64 {
        unsafe { (*self.context().arena.get()).ledger.serial }
    }

    /// Makes numbering go on from `serial`, so that the host's own objects leave no gap in it.
    pub fn set_serial(self, serial: u64) {
        unsafe { (*self.context().arena.get()).ledger.serial = serial }
    }
}

/// What Rust unwinds with when Lua's stack is full; it becomes an ordinary Lua error.
pub(super) struct StackOverflow;
