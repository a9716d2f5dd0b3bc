//! Making and changing Lua objects from Rust. Nothing here raises a Lua error or runs the collector.

use std::ffi::c_int;
use std::ptr;

use mlua_sys as ffi;

use super::{Lua, Val};

// SAFETY, for every block below: the stack has spare slots, each method pops all that it pushes, and
// every `Val` is alive.
impl Lua {
    /// Runs a call of Lua's API that leaves one new value on the stack, and takes that value off.
    /// Such calls would give the collector a turn, so it is paused meanwhile.
    ///
    /// # Safety
    /// `push` leaves the stack one higher than it was, and runs no Lua code.
    #[inline]
    pub(super) unsafe fn make(&self, push: impl FnOnce()) -> Val<'_> {
        unsafe {
            (*self.global()).is_collector_paused = 1;
            push();
            (*self.global()).is_collector_paused = 0;
            self.pop()
        }
    }

    /// A new string.
    pub fn string(&self, bytes: impl AsRef<[u8]>) -> Val<'_> {
        let bytes = bytes.as_ref();
        unsafe {
            self.make(|| {
                ffi::lua_pushlstring(self.state, bytes.as_ptr().cast(), bytes.len());
            })
        }
    }

    /// A number as `tostring` writes it.
    pub fn number_text(&self, number: Val) -> &str {
        let text = unsafe {
            self.make(|| {
                self.push(number);
                ffi::lua_tolstring(self.state, -1, ptr::null_mut());
            })
        };
        text.as_str().unwrap_or_default()
    }

    /// The number that a string spells, as `tonumber` reads it.
    #[cold]
    pub fn text_as_number(&self, text: Val) -> Option<Val<'_>> {
        // Lua ends every string with a NUL, and reads up to the first one.
        let bytes = text.as_bytes()?;
        let read = unsafe { ffi::lua_stringtonumber(self.state, bytes.as_ptr().cast()) };
        if read == 0 {
            return None;
        }
        let number = unsafe { self.pop() };
        (read == bytes.len() + 1).then_some(number)
    }

    /// A new table, with room for so many items and fields.
    pub fn table(&self, items: usize, fields: usize) -> Val<'_> {
        unsafe { self.make(|| ffi::lua_createtable(self.state, items as c_int, fields as c_int)) }
    }

    /// A new table with these fields.
    pub fn record(&self, fields: &[(&str, Val)]) -> Val<'_> {
        let table = self.table(0, fields.len());
        for &(name, value) in fields {
            self.set_field(table, name, value);
        }
        table
    }

    /// Sets a table's items, from 1.
    pub fn fill(&self, list: Val, items: &[Val]) {
        assert!(list.is_table());
        unsafe {
            self.push(list);
            for (index, &item) in (1..).zip(items) {
                self.push(item);
                ffi::lua_rawseti(self.state, -2, index);
            }
            self.pop();
        }
    }

    /// The registry: a table that carts cannot reach.
    pub fn registry(&self) -> Val<'_> {
        unsafe {
            ffi::lua_pushvalue(self.state, ffi::LUA_REGISTRYINDEX);
            self.pop()
        }
    }

    /// The table that `load` gives a chunk as its globals.
    pub fn default_globals(&self) -> Val<'_> {
        self.get(self.registry(), ffi::LUA_RIDX_GLOBALS)
    }

    /// Sets the table that `load` gives a chunk as its globals.
    pub fn set_default_globals(&self, globals: Val) {
        self.set(self.registry(), ffi::LUA_RIDX_GLOBALS, globals);
    }

    /// `rawget`; nil if `table` is no table.
    #[inline]
    pub fn get<'k>(&self, table: Val, key: impl Into<Val<'k>>) -> Val<'_> {
        if !table.is_table() {
            return Val::NIL;
        }
        let key = key.into();
        unsafe {
            self.push(table);
            self.push(key);
            ffi::lua_rawget(self.state, -2);
            let value = self.pop();
            self.pop();
            value
        }
    }

    /// `rawget` by name.
    pub fn get_field(&self, table: Val, name: &str) -> Val<'_> {
        self.get(table, self.string(name))
    }

    /// `rawset`. A key that is nil or NaN is ignored.
    pub fn set<'k>(&self, table: Val, key: impl Into<Val<'k>>, value: Val) {
        assert!(table.is_table());
        let key = key.into();
        if key.is_nil() || key.as_float().is_some_and(f64::is_nan) {
            return;
        }
        unsafe {
            self.push(table);
            self.push(key);
            self.push(value);
            ffi::lua_rawset(self.state, -3);
            self.pop();
        }
    }

    /// `rawset` by name.
    pub fn set_field(&self, table: Val, name: &str, value: Val) {
        self.set(table, self.string(name), value);
    }

    /// `rawlen`.
    pub fn length(&self, table: Val) -> i64 {
        unsafe {
            self.push(table);
            let length = ffi::lua_rawlen(self.state, -1);
            self.pop();
            length as i64
        }
    }

    /// A table's items from 1 up to the first nil.
    pub fn items<'a>(&'a self, table: Val<'a>) -> impl Iterator<Item = Val<'a>> {
        (1i64..).map(move |index| self.get(table, index)).take_while(|item| !item.is_nil())
    }

    /// The metatable of any value, or nil.
    pub fn metatable(&self, value: Val) -> Val<'_> {
        unsafe {
            self.push(value);
            let has_one = ffi::lua_getmetatable(self.state, -1) != 0;
            let metatable = if has_one { self.pop() } else { Val::NIL };
            self.pop();
            metatable
        }
    }

    /// Sets or removes a metatable, and says whether it did. It refuses one with a finaliser, which
    /// would run a cart's code from inside the collector.
    #[inline]
    pub fn try_set_metatable(&self, value: Val, metatable: Val) -> bool {
        assert!(metatable.is_table() || metatable.is_nil());
        if metatable.is_table() {
            // Lua remembers the string for an address that it has seen, which saves hashing it.
            let name = unsafe {
                self.make(|| {
                    ffi::lua_pushstring(self.state, c"__gc".as_ptr());
                })
            };
            if !self.get(metatable, name).is_nil() {
                return false;
            }
        }
        unsafe {
            self.push(value);
            self.push(metatable);
            ffi::lua_setmetatable(self.state, -2);
            self.pop();
        }
        true
    }

    /// Sets or removes a metatable. A finaliser in it has no effect on this object.
    pub fn set_metatable(&self, value: Val, metatable: Val) {
        if !self.try_set_metatable(value, metatable) {
            // Lua looks for a finaliser only at the moment when a metatable is set.
            let finaliser = self.get_field(metatable, "__gc");
            self.set_field(metatable, "__gc", Val::NIL);
            self.try_set_metatable(value, metatable);
            self.set_field(metatable, "__gc", finaliser);
        }
    }
}
