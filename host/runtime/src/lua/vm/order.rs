//! `pairs` and `next`, in an order that is the same in every run.
//!
//! Lua calls all of these as C functions, so each has `LUA_MINSTACK` free slots, and none holds a
//! Rust value with a destructor while it may raise an error.

use std::ffi::c_int;

use mlua_sys as ffi;

use super::layout::{CClosure, Slot};
use super::{Binding, Lua, Val};

/// The functions that replace Lua's own.
pub const ORDER: &[Binding] = &[Binding::raw("pairs", pairs), Binding::raw("next", next)];

/// `next` searches a table with no more slots than this afresh each time.
const FEW: usize = 16;

// SAFETY, for every block below: as the module's comment says.

/// Pushes a new list: `first`, then the keys of `table` that follow `after` (nil for all of them).
fn push_keys(lua: Lua, table: Val, first: Val, after: Val) -> Val {
    // The list comes first: making it may run the collector, which takes keys from a weak table.
    lua.burn(table.slots() * 16);
    let list = lua.table(table.entries().count() + 1, 0);
    let keys = table.entries().map(|(key, _)| (key.sort_key(), key));
    let mut keys: Vec<_> =
        keys.filter(|(_, key)| after.is_nil() || key.key_order(after).is_gt()).collect();
    keys.sort_unstable_by(|a, b| a.0.cmp(&b.0).then_with(|| a.1.key_order(b.1)));
    lua.fill(list, [first].into_iter().chain(keys.into_iter().map(|(_, key)| key)));
    list
}

/// Pushes a key and its value, unless it has none.
#[inline(always)]
unsafe fn push_entry(lua: Lua, table: Val, key: Val) -> bool {
    unsafe {
        [table, key, key].into_iter().for_each(|value| lua.push_unchecked(value));
        let found = ffi::lua_rawget(lua.state, -3) != ffi::LUA_TNIL;
        if !found {
            (*lua.thread()).top = (*lua.thread()).top.sub(3);
        }
        found
    }
}

/// Pushes the next entry of a walk. Its list holds how many keys have been given, then the keys.
#[inline(always)]
unsafe fn advance(lua: Lua, table: Val, walk: Val) -> bool {
    let given = walk.item(1).as_int().unwrap_or_default() as usize;
    let keys = (given + 2..).map(|at| (at, walk.item(at))).take_while(|(_, key)| !key.is_nil());
    for (at, key) in keys {
        if unsafe { push_entry(lua, table, key) } {
            walk.set_count(at as i64 - 1);
            return true;
        }
    }
    false
}

unsafe fn push_end(state: *mut ffi::lua_State) -> c_int {
    unsafe { ffi::lua_pushnil(state) };
    1
}

unsafe extern "C-unwind" fn pairs(state: *mut ffi::lua_State) -> c_int {
    unsafe extern "C-unwind" fn done(
        _: *mut ffi::lua_State,
        _: c_int,
        _: ffi::lua_KContext,
    ) -> c_int {
        3
    }
    unsafe {
        let lua = Lua::new(state);
        ffi::luaL_checkany(state, 1);
        if ffi::luaL_getmetafield(state, 1, c"__pairs".as_ptr()) != ffi::LUA_TNIL {
            ffi::lua_pushvalue(state, 1);
            ffi::lua_callk(state, 1, 3, 0, Some(done));
            return 3;
        }
        ffi::luaL_checktype(state, 1, ffi::LUA_TTABLE);
        ffi::lua_settop(state, 1);
        let table = lua.hold(lua.top());
        lua.burn(table.slots());
        if let Some(length) = table.plain_list_length() {
            lua.push(&[0i64.into(), (length as i64).into()]);
            ffi::lua_pushcclosure(state, next_item, 3);
        } else {
            push_keys(lua, table, 0i64.into(), Val::NIL);
            ffi::lua_pushcclosure(state, next_field, 2);
        }
        lua.push(&[table, Val::NIL]);
    }
    3
}

#[inline(always)]
unsafe fn upvalues(lua: Lua) -> *mut Slot {
    unsafe { Val::read((*(*lua.thread()).call).function).pointer::<CClosure>().add(1).cast() }
}

/// The iterator over a list. Its upvalues are the list, the last index given and the length.
unsafe extern "C-unwind" fn next_item(state: *mut ffi::lua_State) -> c_int {
    unsafe {
        let lua = Lua::new(state);
        let (table, at) = (Val::read(upvalues(lua)), upvalues(lua).add(1));
        while (*at).bits < (*at.add(1)).bits {
            (*at).bits += 1;
            let (index, item) = (Val::read(at), table.item((*at).bits as usize));
            if !item.is_nil() {
                lua.push_unchecked(index);
                lua.push_unchecked(item);
                return 2;
            }
            // The table may have been rebuilt meanwhile, with this item in its hash part.
            if push_entry(lua, table, index) {
                return 2;
            }
        }
        push_end(state)
    }
}

/// The iterator over any other table. Its upvalues are the table and its walk.
unsafe extern "C-unwind" fn next_field(state: *mut ffi::lua_State) -> c_int {
    unsafe {
        let lua = Lua::new(state);
        let (table, walk) = (Val::read(upvalues(lua)), Val::read(upvalues(lua).add(1)));
        if advance(lua, table, walk) { 2 } else { push_end(state) }
    }
}

/// `next(t)` never sorts. `next(t, key)` sorts a large table once, and keeps the walk in the
/// registry's weak table `walks` for as long as each call passes the key that the last one gave.
unsafe extern "C-unwind" fn next(state: *mut ffi::lua_State) -> c_int {
    unsafe {
        let lua = Lua::new(state);
        ffi::luaL_checktype(state, 1, ffi::LUA_TTABLE);
        ffi::lua_settop(state, 2);
        let (table, after) = (lua.at(1), lua.top());
        if after.as_float().is_some_and(f64::is_nan) {
            return ffi::luaL_error(state, c"invalid key to 'next'".as_ptr());
        }
        lua.burn(if after.is_nil() { table.slots() } else { table.array_slots() / 16 });
        let give = |key: Val| if push_entry(lua, table, key) { 2 } else { push_end(state) };
        if table.slots_to_search() <= FEW {
            return give(table.key_after(after));
        }
        let walks = lua.registry().field("walks");
        let walk = lua.get(walks, table);
        let is_at = |key| walk.item(1).as_int().is_some_and(|n| walk.item(n as usize + 1) == key);
        if after.is_nil() {
            let first = table.key_after(after);
            if is_at(first) {
                lua.set(walks, table, Val::NIL);
            }
            return give(first);
        }
        let walk = if is_at(after) { walk } else { push_keys(lua, table, 0i64.into(), after) };
        let goes_on = advance(lua, table, walk);
        lua.set(walks, table, if goes_on { walk } else { Val::NIL });
        if goes_on { 2 } else { push_end(state) }
    }
}

impl Lua {
    /// Makes the table in which `next` keeps its walks.
    pub(super) fn open_walks(self) {
        let walks = self.table(0, 0);
        self.set_metatable(walks, self.record(&[("__mode", self.string("k"))]));
        self.set_field(self.registry(), "walks", walks);
    }
}
