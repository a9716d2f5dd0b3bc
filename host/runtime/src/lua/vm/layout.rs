//! Lua 5.4's private structures, as `lobject.h` and `lstate.h` declare them.
//!
//! Reading arguments straight from the stack saves two C calls for each, and reading tables
//! straight from memory makes a reload quick. [`verify`] checks the match when a state is made.

use std::ffi::{c_int, c_void};

use mlua_sys as ffi;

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

#[repr(C)]
pub struct Table {
    next: *mut c_void,
    header: [u8; 2],
    flags: u8,
    pub log_nodes: u8,
    limit: u32,
    pub array: *const Slot,
    pub nodes: *const Node,
    last_free: *const Node,
    pub metatable: *const Table,
}

impl Table {
    /// `luaH_realasize`.
    pub fn array_size(&self) -> usize {
        const LIMIT_IS_A_HINT: u8 = 1 << 7;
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
    user_values: u16,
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
    entry: *mut c_void,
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
    top: *mut Slot,
    pub previous: *mut CallInfo,
    next: *mut CallInfo,
    details: [usize; 3],
    counts: [u32; 2],
}

/// `lua_State`.
#[repr(C)]
pub struct Thread {
    next: *mut c_void,
    header: [u8; 3],
    pub allow_hook: u8,
    calls: u16,
    pub top: *mut Slot,
    global: *mut c_void,
    pub call: *mut CallInfo,
    stack_last: *mut Slot,
    pub stack: *mut Slot,
    lists: [usize; 5],
    base_call: CallInfo,
    pub hook: Option<ffi::lua_Hook>,
    error_handler: isize,
    c_calls: u32,
    old_pc: c_int,
    pub base_hook_count: c_int,
    pub hook_count: c_int,
    pub hook_mask: c_int,
}

/// Panics unless these structures agree with what Lua's own API reports.
///
/// # Safety
/// `state` is a new state with an empty stack.
pub unsafe fn verify(state: *mut ffi::lua_State) {
    unsafe extern "C-unwind" fn hook(_: *mut ffi::lua_State, _: *mut ffi::lua_Debug) {}
    // SAFETY: reads stay within the objects that the API has just made.
    let agrees = unsafe {
        let thread = state.cast::<Thread>();
        ffi::lua_sethook(state, Some(hook), ffi::LUA_MASKCOUNT, 77);
        let hooks = ((*thread).hook_mask, (*thread).hook_count, (*thread).allow_hook);
        ffi::lua_sethook(state, None, 0, 0);
        ffi::lua_createtable(state, 5, 3);
        let contents = ffi::lua_newuserdatauv(state, 16, 0);
        let bytes = ffi::lua_pushstring(state, c"seven".as_ptr());
        ffi::luaL_loadstring(state, c"\nfunction f()\nend".as_ptr());
        ffi::lua_pushinteger(state, 9);
        ffi::lua_pushcclosure(state, ffi::luaopen_math, 1);
        let first = (*(*thread).call).function.add(1);
        let object = |index: usize| (*first.add(index)).bits as usize;
        let table = &*(object(0) as *const Table);
        let chunk = &*(*(object(3) as *const LuaClosure)).prototype;
        let agrees = hooks == (ffi::LUA_MASKCOUNT, 77, 1)
            && (*thread).top == first.add(5)
            && chunk.inner_count == 1
            && ((**chunk.inner).first_line, (**chunk.inner).last_line) == (2, 3)
            && (*(object(4) as *const CClosure).add(1).cast::<Slot>()).bits == 9
            && ((*first).tag, table.array_size(), table.log_nodes) == (tag::TABLE, 5, 2)
            && object(1) + size_of::<Userdata>() == contents.addr()
            && object(2) + size_of::<Text>() == bytes.addr();
        ffi::lua_settop(state, 0);
        agrees
    };
    assert!(agrees, "this build of Lua lays out its objects in a way that Cartwheel does not know");
}
