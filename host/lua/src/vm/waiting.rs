//! The calls that a suspended coroutine is inside, and moving one to an edited function.

use std::ffi::{CStr, c_char, c_int};

use super::layout::{self, CallInfo, LuaClosure, Thread};
use super::{Lua, Prototype, Val};

unsafe extern "C-unwind" {
    fn cartwheel_next_waiting(thread: *mut Thread, after: *mut CallInfo) -> *mut CallInfo;
    fn cartwheel_waiting_pc(call: *mut CallInfo) -> c_int;
    fn cartwheel_is_call(prototype: *const layout::Prototype, pc: c_int) -> c_int;
    fn cartwheel_local_name(
        prototype: *const layout::Prototype,
        number: c_int,
        pc: c_int,
    ) -> *const c_char;
    fn cartwheel_move_waiting(
        thread: *mut Thread,
        call: *mut CallInfo,
        closure: *mut LuaClosure,
        pc: c_int,
        is_unchanged: c_int,
    ) -> c_int;
}

/// A Lua function that a coroutine is inside.
pub struct Waiting<'lua> {
    coroutine: Val<'lua>,
    call: *mut CallInfo,
    /// The closure that is running.
    pub function: Val<'lua>,
    /// The instruction that it waits in.
    pub instruction: u32,
}

impl<'lua> Val<'lua> {
    /// The calls of a suspended coroutine, innermost first. Anything else has none.
    pub fn waiting_calls(self) -> Vec<Waiting<'lua>> {
        let mut calls = Vec::new();
        let mut call = std::ptr::null_mut();
        while self.is_thread() {
            // SAFETY: the thread is alive, and cannot run while its `Lua` is borrowed.
            unsafe {
                call = cartwheel_next_waiting(self.pointer(), call);
                if call.is_null() {
                    break;
                }
                let function = Val::read((*call).function);
                let instruction = cartwheel_waiting_pc(call) as u32;
                calls.push(Waiting { coroutine: self, call, function, instruction });
            }
        }
        calls
    }
}

impl<'lua> Prototype<'lua> {
    /// The instruction of each call in its source, in the order in which their arguments end.
    pub fn calls(self) -> Vec<u32> {
        let mut calls = Vec::new();
        for instruction in 0.. {
            // SAFETY: the prototype is alive, and C checks the instruction against its length.
            match unsafe { cartwheel_is_call(self.pointer, instruction) } {
                0 => {}
                1 => calls.push(instruction as u32),
                _ => break,
            }
        }
        calls
    }

    /// The names of the locals that are in scope at an instruction, in the order of their registers.
    pub fn locals_at(self, instruction: u32) -> Vec<&'lua str> {
        let mut names = Vec::new();
        for number in 1.. {
            // SAFETY: the names live as long as the prototype.
            let name = unsafe { cartwheel_local_name(self.pointer, number, instruction as c_int) };
            if name.is_null() {
                break;
            }
            // SAFETY: as above.
            names.push(unsafe { CStr::from_ptr(name) }.to_str().unwrap_or_default());
        }
        names
    }
}

impl Lua {
    /// Makes a waiting call go on in another function, after this instruction, and says whether it did.
    /// The caller has seen that the locals there have the same names, and says whether the whole
    /// statement `is_unchanged`.
    pub fn move_waiting(
        &self,
        call: &Waiting,
        function: Val,
        instruction: u32,
        is_unchanged: bool,
    ) -> bool {
        assert!(function.is_lua_function());
        let (thread, pc) = (call.coroutine.pointer(), instruction as c_int);
        // SAFETY: the call is still the coroutine's, and C refuses code that uses its registers otherwise.
        unsafe {
            cartwheel_move_waiting(thread, call.call, function.pointer(), pc, is_unchanged.into())
                != 0
        }
    }
}
