//! Making and changing Lua objects from Rust.
//!
//! Nothing here raises a Lua error, short of the arena itself running out, and that is kept at a
//! distance by the memory limit. A new object stays on the stack, and so alive, until the current
//! call or [`Lua::scope`] ends.

use std::ffi::{CStr, CString, c_int};
use std::ptr;

use mlua_sys as ffi;

use super::layout::{Thread, tag};
use super::{Context, Val};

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
    pub(super) unsafe fn is_ours(state: *mut ffi::lua_State) -> bool {
        let mut data = ptr::null_mut();
        unsafe { ffi::lua_getallocf(state, &mut data) };
        data.cast_const() == super::limits::running().cast()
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

    /// Compiles source text, never bytecode, into a function whose globals are `globals`.
    pub fn compile(self, source: &[u8], name: &str, globals: Val) -> Result<Val, String> {
        let name = CString::new(name.replace('\0', "")).expect("no NUL is left");
        let (text, mode) = (source.as_ptr().cast(), c"t".as_ptr());
        self.reserve(2);
        if unsafe { ffi::luaL_loadbufferx(self.state, text, source.len(), name.as_ptr(), mode) }
            != 0
        {
            return Err(String::from_utf8_lossy(self.pop().as_bytes().unwrap_or_default()).into());
        }
        let function = self.top();
        self.set_upvalue(Upvalue { function, index: 1 }, globals);
        Ok(function)
    }

    /// A closure's upvalues.
    pub fn upvalues(self, function: Val) -> impl Iterator<Item = Upvalue> {
        let count = match function.tag {
            // Both kinds of closure keep the count just after the common header.
            tag::LUA_CLOSURE | tag::C_CLOSURE => unsafe {
                function.pointer::<u8>().add(size_of::<usize>() + 2).read()
            },
            _ => 0,
        };
        (1..=count).map(move |index| Upvalue { function, index })
    }

    /// An upvalue's name (empty in a C closure) and its value.
    pub fn upvalue<'a>(self, upvalue: Upvalue) -> (&'a str, Val) {
        self.push(&[upvalue.function]);
        let name =
            unsafe { CStr::from_ptr(ffi::lua_getupvalue(self.state, -1, upvalue.index.into())) };
        let value = self.pop();
        self.pop();
        (name.to_str().unwrap_or_default(), value)
    }

    /// Assigns to an upvalue.
    pub fn set_upvalue(self, upvalue: Upvalue, value: Val) {
        self.push(&[upvalue.function, value]);
        unsafe { ffi::lua_setupvalue(self.state, -2, upvalue.index.into()) };
        self.pop();
    }

    /// The variable behind an upvalue, as a value that closures sharing it agree on.
    pub fn variable(self, upvalue: Upvalue) -> Val {
        self.push(&[upvalue.function]);
        let id = unsafe { ffi::lua_upvalueid(self.state, -1, upvalue.index.into()) };
        self.pop();
        Val { bits: id.addr() as u64, tag: tag::POINTER }
    }

    /// Makes an upvalue of one Lua function refer to the variable behind another's.
    pub fn join(self, upvalue: Upvalue, to: Upvalue) {
        assert!(upvalue.function.is_lua_function() && to.function.is_lua_function());
        self.push(&[upvalue.function, to.function]);
        unsafe { ffi::lua_upvaluejoin(self.state, -2, upvalue.index.into(), -1, to.index.into()) };
        self.pop();
        self.pop();
    }

    /// Passes every value on a coroutine's stack through `visit`, and stores what it returns.
    /// `visit` is told if the value is a function that is running there, which stays as it is.
    pub fn map_stack(self, coroutine: Val, mut visit: impl FnMut(Val, bool) -> Val) {
        if !coroutine.is_thread() || coroutine.pointer() == self.state {
            return;
        }
        unsafe {
            let thread = coroutine.pointer::<Thread>();
            let (mut slot, mut call) = ((*thread).top, (*thread).call);
            while slot > (*thread).stack.add(1) {
                slot = slot.sub(1);
                while (*call).function > slot {
                    call = (*call).previous;
                }
                let running = (*call).function == slot;
                let value = visit(Val::read(slot), running);
                if !running {
                    value.write(slot);
                }
            }
        }
    }

    /// Runs a full collection.
    pub fn collect(self) {
        unsafe { ffi::lua_gc(self.state, ffi::LUA_GCCOLLECT) };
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

/// One upvalue of one closure.
#[derive(Clone, Copy, Debug)]
pub struct Upvalue {
    /// The closure.
    pub function: Val,
    index: u8,
}

/// What Rust unwinds with when Lua's stack is full; it becomes an ordinary Lua error.
pub(super) struct StackOverflow;
