//! `table.sort`, as a stable merge sort.
//!
//! An order function that is inconsistent, or that draws random numbers, makes the result depend on
//! exactly which comparisons are made. Replays depend on that in turn, so it must never change.

use std::cmp::Ordering;
use std::ffi::c_int;

use mlua_sys as ffi;

use super::super::{Lua, Val};

/// Up to this many items are sorted by insertion.
const SHORT_RUN: i64 = 8;
/// The longest list that is sorted in one go, where the time limit cannot stop it.
const PLAIN_LIMIT: usize = 1 << 20;

// What is where on the stack.
const LIST: c_int = 1;
const ORDER: c_int = 2;
/// A list in which two runs are merged.
const SPARE: c_int = 3;
/// The item that is being inserted.
const ITEM: c_int = 4;

// SAFETY, for every block below: as the comment in `mod.rs` says.

pub unsafe extern "C-unwind" fn sort(state: *mut ffi::lua_State) -> c_int {
    unsafe {
        let lua = Lua::new(state);
        ffi::lua_settop(state, ORDER);
        if !lua.at(LIST as usize).is_table() {
            let message = c"table.sort: argument 1 must be a table, not %s";
            return ffi::luaL_error(state, message.as_ptr(), ffi::luaL_typename(state, LIST));
        }
        let has_order = !lua.at(ORDER as usize).is_nil();
        if has_order && !lua.at(ORDER as usize).is_function() {
            let message = c"table.sort: argument 2 must be a function, not %s";
            return ffi::luaL_error(state, message.as_ptr(), ffi::luaL_typename(state, ORDER));
        }
        if !has_order && sort_plain(&lua, lua.at(LIST as usize)) {
            return 0;
        }
        let count = ffi::luaL_len(state, LIST);
        if count > SHORT_RUN {
            // `__len` may claim more items than there could be.
            let room = count.min(lua.at(LIST as usize).slots() as i64);
            ffi::lua_createtable(state, room as c_int, 0);
        }
        ffi::lua_settop(state, SPARE);
        if count > 1 {
            Sorter { lua, has_order }.merge_sort(1, count);
        }
    }
    0
}

/// Sorts a list that holds only numbers or only strings, and says whether it was one. No Lua code can
/// see the comparisons of such a list, so any stable sort will do, and Rust's is several times quicker.
fn sort_plain(lua: &Lua, list: Val) -> bool {
    lua.burn(list.slots().saturating_mul(32));
    let is_short = list.plain_list_length().is_some_and(|length| length <= PLAIN_LIMIT);
    if !is_short || !list.metatable().is_nil() {
        return false;
    }
    let mut items: Vec<_> = list.entries().map(|(_, item)| item).collect();
    // Beyond 2^53 not every integer is a float, and NaN has no order.
    if items.iter().all(|item| item.as_number().is_some_and(|number| number.abs() < 9e15)) {
        items.sort_by(|a, b| a.as_number().partial_cmp(&b.as_number()).unwrap_or(Ordering::Equal));
    } else if items.iter().all(|item| item.as_bytes().is_some_and(|text| text.len() < 256)) {
        items.sort_by(|a, b| a.as_bytes().cmp(&b.as_bytes()));
    } else {
        return false;
    }
    lua.fill(list, &items);
    true
}

struct Sorter {
    lua: Lua,
    has_order: bool,
}

impl Sorter {
    /// Pushes `list[index]`.
    #[inline(always)]
    unsafe fn push_item(&self, index: i64) {
        unsafe {
            let list = Val::read(self.lua.function_slot().add(LIST as usize));
            let item = list.item(usize::try_from(index).unwrap_or(0));
            if item.is_nil() {
                // It is in the hash part, or comes from `__index`.
                ffi::lua_geti(self.lua.state, LIST, index);
            } else {
                self.lua.push(item);
            }
        }
    }

    /// Whether one item comes before another. `push_both` pushes them.
    #[inline(always)]
    unsafe fn is_before(&self, push_both: impl FnOnce()) -> bool {
        let lua = &self.lua;
        lua.burn(16);
        unsafe {
            if self.has_order {
                lua.push(lua.at(ORDER as usize));
                push_both();
                ffi::lua_call(lua.state, 2, 1);
                let answer = lua.pop();
                !answer.is_nil() && answer.as_bool() != Some(false)
            } else {
                push_both();
                let is_less = ffi::lua_compare(lua.state, -2, -1, ffi::LUA_OPLT) != 0;
                lua.pop();
                lua.pop();
                is_less
            }
        }
    }

    #[inline(always)]
    unsafe fn is_item_before(&self, first: i64, second: i64) -> bool {
        unsafe {
            self.is_before(|| {
                self.push_item(first);
                self.push_item(second);
            })
        }
    }

    /// Sorts the items from `low` to `high`, both included.
    unsafe fn merge_sort(&self, low: i64, high: i64) {
        unsafe {
            if high - low < SHORT_RUN {
                return self.insertion_sort(low, high);
            }
            let middle = low + (high - low) / 2;
            self.merge_sort(low, middle);
            self.merge_sort(middle + 1, high);
            // Games sort the same list in every frame, so its halves are often in order already.
            if self.is_item_before(middle + 1, middle) {
                self.merge(low, middle, high);
            }
        }
    }

    unsafe fn insertion_sort(&self, low: i64, high: i64) {
        let state = self.lua.state;
        unsafe {
            for index in low + 1..=high {
                self.push_item(index);
                // Nothing moves until its place is known, so an error in a comparison loses no item.
                let mut place = index;
                while place > low {
                    let goes_further = self.is_before(|| {
                        self.lua.push(self.lua.at(ITEM as usize));
                        self.push_item(place - 1);
                    });
                    if !goes_further {
                        break;
                    }
                    place -= 1;
                }
                for to in (place + 1..=index).rev() {
                    self.push_item(to - 1);
                    ffi::lua_seti(state, LIST, to);
                }
                ffi::lua_seti(state, LIST, place);
            }
        }
    }

    /// Merges the sorted runs from `low` to `middle`, and from there to `high`.
    unsafe fn merge(&self, low: i64, middle: i64, high: i64) {
        let state = self.lua.state;
        let mut left = low;
        let mut right = middle + 1;
        let mut count = 0;
        unsafe {
            // Once the left run is used up, the rest of the right one is already in its place.
            while left <= middle {
                // Of two equal items the left one goes first, which keeps the sort stable.
                if right <= high && self.is_item_before(right, left) {
                    self.push_item(right);
                    right += 1;
                } else {
                    self.push_item(left);
                    left += 1;
                }
                count += 1;
                ffi::lua_rawseti(state, SPARE, count);
            }
            for index in 1..=count {
                ffi::lua_rawgeti(state, SPARE, index);
                ffi::lua_seti(state, LIST, low + index - 1);
            }
        }
    }
}
