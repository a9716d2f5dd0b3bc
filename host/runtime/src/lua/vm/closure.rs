//! Compiling functions, and reaching inside closures and coroutines, as a reload must.

use std::ffi::{CStr, CString, c_int};

use mlua_sys as ffi;

use super::layout::{CClosure, LuaClosure, Thread, tag};
use super::{Lua, Val};

/// One upvalue of one closure.
#[derive(Clone, Copy, Debug)]
pub struct Upvalue {
    /// The closure.
    pub function: Val,
    index: u8,
}

// SAFETY, for every block below: as in `stack.rs`.
impl Lua {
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
                (*function.pointer::<CClosure>()).upvalues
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

    /// Gives a label to each function in a newly compiled chunk, in the order of their `function`
    /// keywords. It takes the place of the function's last line, so it stays with the compiled code
    /// however many edits that outlives.
    pub fn label_functions(self, chunk: Val, labels: impl IntoIterator<Item = u32>) {
        assert!(chunk.is_lua_function());
        let mut labels = [0].into_iter().chain(labels);
        unsafe {
            let mut waiting = vec![(*chunk.pointer::<LuaClosure>()).prototype];
            while let Some(prototype) = waiting.pop() {
                (*prototype).last_line = labels.next().unwrap_or_default() as c_int;
                let inner = (0..(*prototype).inner_count as usize).rev();
                waiting.extend(inner.map(|at| *(*prototype).inner.add(at)));
            }
        }
    }
}
