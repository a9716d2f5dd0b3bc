//! Lua 5.4's private structures, as `lobject.h` and `lstate.h` declare them.
//!
//! Reading arguments straight from the stack saves two C calls for each, and reading tables
//! straight from memory makes a reload quick. Each field in use is listed in `c/layout.c`, and
//! the build fails unless it is where the C compiler puts it.

use std::ffi::{c_int, c_void};
use std::mem::offset_of;

/// Type tags, with their variant and collectable bits.
pub mod tag {
    pub const NIL: u8 = 0;
    pub const FALSE: u8 = 1;
    pub const TRUE: u8 = 17;
    pub const POINTER: u8 = 2;
    pub const INT: u8 = 3;
    pub const FLOAT: u8 = 19;
    pub const SHORT_STRING: u8 = 68;
    pub const LONG_STRING: u8 = 84;
    pub const TABLE: u8 = 69;
    pub const LUA_CLOSURE: u8 = 70;
    pub const C_FUNCTION: u8 = 22;
    pub const C_CLOSURE: u8 = 102;
    pub const USERDATA: u8 = 71;
    pub const THREAD: u8 = 72;
    /// The bits that hold the basic type.
    pub const TYPE: u8 = 15;
    pub const COLLECTABLE: u8 = 64;
}

/// `TValue`, and a slot of a stack. Lua keeps other things in the padding.
#[repr(C)]
pub struct Slot {
    pub bits: u64,
    pub tag: u8,
}

#[repr(C)]
pub struct Node {
    pub bits: u64,
    pub tag: u8,
    pub key_tag: u8,
    next: c_int,
    pub key_bits: u64,
}

/// `GCObject`, which every collectable object begins with.
#[repr(C)]
pub struct Object {
    next: *mut c_void,
    tag: u8,
    pub marked: u8,
}

/// The bits of `marked` that say that the collector has not reached an object.
pub const WHITE: u8 = 0b1_1000;
/// Two bits of a table, which `c/cartwheel.h` explains.
pub const WATCHED: u8 = 1 << 6;
pub const GAINED_KEYS: u8 = 1 << 7;

#[repr(C)]
pub struct Table {
    next: *mut c_void,
    tag: u8,
    pub marked: u8,
    pub flags: u8,
    pub log_nodes: u8,
    limit: u32,
    pub array: *const Slot,
    pub nodes: *const Node,
    last_free: *const Node,
    pub metatable: *const Table,
}

const LIMIT_IS_A_HINT: u8 = 1 << 7;

impl Table {
    /// `luaH_realasize`.
    #[inline(always)]
    pub fn array_size(&self) -> usize {
        let exact = self.flags & LIMIT_IS_A_HINT == 0 || self.limit == 0;
        (if exact { self.limit } else { self.limit.next_power_of_two() }) as usize
    }
}

/// `TString`; the bytes follow it.
#[repr(C)]
pub struct Text {
    next: *mut c_void,
    header: [u8; 3],
    pub short_length: u8,
    hash: u32,
    pub long_length: usize,
}

/// `Udata0`; the contents follow it.
#[repr(C)]
pub struct Userdata {
    next: *mut c_void,
    header: [u8; 2],
    pub user_values: u16,
    pub length: usize,
    metatable: *const Table,
}

/// `CClosure`; the upvalues follow it.
#[repr(C)]
pub struct CClosure {
    next: *mut c_void,
    header: [u8; 2],
    pub upvalues: u8,
    gray: *mut c_void,
    pub entry: mlua_sys::lua_CFunction,
}

/// `LClosure`, up to its upvalues.
#[repr(C)]
pub struct LuaClosure {
    next: *mut c_void,
    header: [u8; 3],
    gray: *mut c_void,
    pub prototype: *mut Prototype,
}

/// `Proto`, up to its inner functions.
#[repr(C)]
pub struct Prototype {
    next: *mut c_void,
    header: [u8; 5],
    sizes: [c_int; 4],
    pub inner_count: c_int,
    more_sizes: [c_int; 2],
    first_line: c_int,
    /// Only the debug interface reads this.
    pub last_line: c_int,
    constants: *mut c_void,
    code: *mut c_void,
    pub inner: *const *mut Prototype,
}

#[repr(C)]
pub struct CallInfo {
    pub function: *mut Slot,
    pub top: *mut Slot,
    pub previous: *mut CallInfo,
}

/// `lua_State`.
#[repr(C)]
pub struct Thread {
    next: *mut c_void,
    header: [u8; 4],
    calls: u16,
    pub top: *mut Slot,
    pub global: *mut Global,
    pub call: *mut CallInfo,
    stack_last: *mut Slot,
    pub stack: *mut Slot,
}

/// `global_State`, as far as the collector's debt. The patches add its first two fields.
#[repr(C)]
pub struct Global {
    pub fuel: isize,
    pub is_collector_paused: c_int,
    allocator: [*mut c_void; 2],
    total_bytes: isize,
    /// The collector is due a step when this is above 0.
    pub debt: isize,
}

/// The bytes before a `lua_State` that are the host's.
pub const EXTRA_SPACE: usize = size_of::<usize>();

include!(concat!(env!("OUT_DIR"), "/layout.rs"));
