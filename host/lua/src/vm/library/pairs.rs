//! `pairs` and `next`, in the order that `order.rs` gives.
//!
//! `next` looks at the table as it is now. `pairs` notes the table's keys as the walk begins, so that
//! it never visits a key that is added later. Its iterator is therefore a closure, and not `next`; but
//! when it is called with anything other than the table and the key that it last gave, it acts as `next`.

use std::ffi::{c_int, c_void};

use mlua_sys as ffi;

use super::super::layout::{CClosure, GAINED_KEYS, Slot, Table, WATCHED};
use super::super::{Lua, Val};

unsafe extern "C-unwind" {
    /// In `c/host.txt`.
    fn cartwheel_knows_key(table: *mut c_void, key: *const Slot) -> c_int;
}

/// The upvalues of an iterator from `pairs`.
#[repr(C)]
struct Walk {
    /// The table, or nil once the walk is over.
    table: Slot,
    /// The position of the key that was last given, from 1; 0 at the start.
    position: Slot,
    /// A list of the table's keys. For a plain list it is only their number.
    keys: Slot,
}

// SAFETY, for every block below: as the comment in `mod.rs` says.

pub unsafe extern "C-unwind" fn pairs(state: *mut ffi::lua_State) -> c_int {
    unsafe extern "C-unwind" fn after_yield(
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
            ffi::lua_callk(state, 1, 3, 0, Some(after_yield));
            return 3;
        }
        ffi::luaL_checktype(state, 1, ffi::LUA_TTABLE);
        let table = lua.at(1);
        lua.burn(table.slots());
        lua.push(table);
        lua.push(0i64.into());
        if let Some(length) = table.plain_list_length() {
            lua.push((length as i64).into());
            ffi::lua_pushcclosure(state, next_item, 3);
        } else {
            push_sorted_keys(&lua, table);
            ffi::lua_pushcclosure(state, next_field, 3);
        }
        lua.push(table);
        lua.push(Val::NIL);
    }
    3
}

unsafe fn push_sorted_keys(lua: &Lua, table: Val) {
    unsafe {
        // The list comes first: making it may run the collector, which takes keys from a weak table.
        let count = table.entries().count();
        ffi::lua_createtable(lua.state, count as c_int, 0);
        let keys = table.entries().map(|(key, _)| key);
        for (index, sorted) in (1..).zip(lua.sort_keys(keys, count)) {
            lua.push(sorted.key);
            ffi::lua_rawseti(lua.state, -2, index);
        }
    }
}

/// The upvalues of the iterator that is running.
#[inline(always)]
unsafe fn running_walk(lua: &Lua) -> *mut Walk {
    unsafe { Val::read(lua.function_slot()).pointer::<CClosure>().add(1).cast() }
}

/// Whether the running iterator has been passed its own table, as a `for` loop passes it.
#[inline(always)]
unsafe fn has_own_table(lua: &Lua, walk: *mut Walk) -> bool {
    let own = unsafe { Val::read(&raw const (*walk).table) };
    let given = lua.at(1);
    own.is_table() && given.is_table() && own.address() == given.address()
}

/// The iterator over a plain list.
unsafe extern "C-unwind" fn next_item(state: *mut ffi::lua_State) -> c_int {
    unsafe {
        let lua = Lua::new(state);
        let walk = running_walk(&lua);
        let last = (*walk).position.bits;
        let is_in_step =
            if last == 0 { lua.at(2).is_nil() } else { lua.at(2).as_int() == Some(last as i64) };
        if !is_in_step || !has_own_table(&lua, walk) {
            return leave_walk(state, walk);
        }
        let table = lua.at(1);
        for index in last + 1..(*walk).keys.bits + 1 {
            let key = Val::from(index as i64);
            let mut item = table.item(index as usize);
            if item.is_nil() {
                // The table may have been rebuilt meanwhile, with this item in its hash part.
                item = lua.get(table, key);
            }
            if !item.is_nil() {
                (*walk).position.bits = index;
                lua.push(key);
                lua.push(item);
                return 2;
            }
        }
        end_walk(&lua, walk)
    }
}

/// The iterator over any other table.
unsafe extern "C-unwind" fn next_field(state: *mut ffi::lua_State) -> c_int {
    unsafe {
        let lua = Lua::new(state);
        let walk = running_walk(&lua);
        let keys = Val::read(&raw const (*walk).keys);
        let mut position = (*walk).position.bits as usize;
        if lua.at(2) != keys.item(position) || !has_own_table(&lua, walk) {
            return leave_walk(state, walk);
        }
        loop {
            position += 1;
            let key = keys.item(position);
            if key.is_nil() {
                return end_walk(&lua, walk);
            }
            // A key that has been removed since the walk began is skipped.
            let value = lua.get(lua.at(1), key);
            if !value.is_nil() {
                (*walk).position.bits = position as u64;
                lua.push(key);
                lua.push(value);
                return 2;
            }
        }
    }
}

unsafe fn end_walk(lua: &Lua, walk: *mut Walk) -> c_int {
    unsafe {
        Val::NIL.write(&raw mut (*walk).table);
        lua.push(Val::NIL);
    }
    1
}

/// Acts as `next`, for an iterator that is being used out of step.
#[cold]
unsafe fn leave_walk(state: *mut ffi::lua_State, walk: *mut Walk) -> c_int {
    unsafe {
        if has_own_table(&Lua::new(state), walk) {
            // It has been started again or moved, and the keys that it noted may be out of date.
            Val::NIL.write(&raw mut (*walk).table);
        }
        next(state)
    }
}

pub unsafe extern "C-unwind" fn next(state: *mut ffi::lua_State) -> c_int {
    unsafe {
        let lua = Lua::new(state);
        let table = lua.at(1);
        let after = lua.at(2);
        if !table.is_table() {
            ffi::luaL_checktype(state, 1, ffi::LUA_TTABLE);
        }
        if !after.is_nil() && !can_go_on_from(&lua, table, after) {
            ffi::lua_pushstring(state, c"invalid key to 'next'".as_ptr());
            ffi::lua_error(state);
        }
        let header = table.pointer::<Table>();
        if (*header).marked & GAINED_KEYS == 0 {
            (*header).flags |= WATCHED;
        }

        let in_nodes = lua.node_key_after(table, after);
        let in_array = index_after(&lua, table, after);
        let key = match (in_nodes, in_array) {
            (Some(a), Some(b)) if b.key_order(a).is_lt() => b,
            (Some(key), _) | (None, Some(key)) => key,
            (None, None) => {
                lua.push(Val::NIL);
                return 1;
            }
        };
        lua.push(key);
        lua.push(lua.get(table, key));
    }
    2
}

/// Whether `key`, which is the second argument, is one that the table has or had.
#[inline]
unsafe fn can_go_on_from(lua: &Lua, table: Val, key: Val) -> bool {
    if key.as_float().is_some_and(f64::is_nan) {
        return false;
    }
    if key.as_int().is_some_and(|index| (1..=table.array_slots() as i64).contains(&index)) {
        return true;
    }
    // Lua remembers a removed key until another takes its node, and when that happens depends on how
    // keys hash. So once a table has gained keys in the middle of a walk, any key is let through.
    unsafe {
        (*table.pointer::<Table>()).marked & GAINED_KEYS != 0
            || cartwheel_knows_key(table.pointer(), lua.function_slot().add(2)) != 0
    }
}

/// The first key in a table's array part that comes after this one, or after nothing for nil.
#[inline]
fn index_after(lua: &Lua, table: Val, after: Val) -> Option<Val<'static>> {
    // Numbers come first, so a key of any other kind is past them all.
    let passed = if after.is_nil() { 0 } else { after.as_number()? as usize };
    let index = table.index_after(passed);
    lua.burn(index.unwrap_or(table.array_slots()).saturating_sub(passed));
    Some(Val::from(index? as i64))
}
