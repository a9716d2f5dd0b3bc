//! Compiling functions, and reaching inside closures and coroutines, as a reload must.

use std::ffi::{CStr, CString};

use mlua_sys as ffi;
use serde::{Deserialize, Serialize};

use super::layout::{CClosure, Thread, tag};
use super::{Lua, Val};

/// One upvalue of one closure.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Upvalue<'lua> {
    function: Val<'lua>,
    index: u8,
}

impl<'lua> Upvalue<'lua> {
    /// The closure.
    pub fn function(self) -> Val<'lua> {
        self.function
    }
}

impl<'lua> Val<'lua> {
    /// A closure's upvalues; none for anything else.
    pub fn upvalues(self) -> impl Iterator<Item = Upvalue<'lua>> {
        let count = match self.tag {
            // SAFETY: both kinds of closure keep the count in the same place.
            tag::LUA_CLOSURE | tag::C_CLOSURE => unsafe { (*self.pointer::<CClosure>()).upvalues },
            _ => 0,
        };
        (1..=count).map(move |index| Upvalue { function: self, index })
    }
}

/// Whether one value may be put in the place of another where Lua takes its kind on trust, as on a
/// stack and in a C closure. Such code may also keep a pointer into a string or a userdata.
fn can_replace(old: Val, new: Val) -> bool {
    old.tag == new.tag && old.is_container()
}

// SAFETY, for every block below: as in `objects.rs`, and an `Upvalue` is one that its closure has.
impl Lua {
    /// Compiles source text, never bytecode, into a function whose globals are `globals`.
    pub fn compile(&self, source: &[u8], name: &str, globals: Val) -> Result<Val<'_>, String> {
        let name = CString::new(name.replace('\0', "")).expect("no NUL is left");
        let compiled = unsafe {
            self.make(|| {
                let text = source.as_ptr().cast();
                ffi::luaL_loadbufferx(self.state, text, source.len(), name.as_ptr(), c"t".as_ptr());
            })
        };
        if let Some(message) = compiled.as_bytes() {
            return Err(String::from_utf8_lossy(message).into());
        }
        // A chunk's one upvalue is `_ENV`.
        for environment in compiled.upvalues() {
            self.set_upvalue(environment, globals);
        }
        Ok(compiled)
    }

    /// An upvalue's name (empty in a C closure) and its value.
    pub fn upvalue(&self, upvalue: Upvalue) -> (&str, Val<'_>) {
        unsafe {
            self.push(upvalue.function);
            let name = CStr::from_ptr(ffi::lua_getupvalue(self.state, -1, upvalue.index.into()));
            let value = self.pop();
            self.pop();
            (name.to_str().unwrap_or_default(), value)
        }
    }

    /// Assigns to an upvalue. In a C closure, only an object can be replaced, by one of its own kind.
    pub fn set_upvalue(&self, upvalue: Upvalue, value: Val) {
        assert!(upvalue.function.is_lua_function() || can_replace(self.upvalue(upvalue).1, value));
        unsafe {
            self.push(upvalue.function);
            self.push(value);
            ffi::lua_setupvalue(self.state, -2, upvalue.index.into());
            self.pop();
        }
    }

    /// The variable behind an upvalue, as a value that closures sharing it agree on.
    pub fn variable(&self, upvalue: Upvalue) -> Val<'_> {
        unsafe {
            self.push(upvalue.function);
            let id = ffi::lua_upvalueid(self.state, -1, upvalue.index.into());
            self.pop();
            Val::from_address(id.addr())
        }
    }

    /// Makes an upvalue of one Lua function refer to the variable behind another's.
    pub fn join(&self, upvalue: Upvalue, to: Upvalue) {
        assert!(upvalue.function.is_lua_function() && to.function.is_lua_function());
        unsafe {
            self.push(upvalue.function);
            self.push(to.function);
            ffi::lua_upvaluejoin(self.state, -2, upvalue.index.into(), -1, to.index.into());
            self.pop();
            self.pop();
        }
    }

    /// Passes every value on a coroutine's stack through `visit`, which may return another object of
    /// the same kind to take its place. It is told if the value is a function that is running there,
    /// which stays as it is.
    pub fn map_stack<'a>(
        &'a self,
        coroutine: Val<'a>,
        mut visit: impl FnMut(Val<'a>, bool) -> Val<'a>,
    ) {
        // The running thread's stack could move while `visit` runs.
        if !coroutine.is_thread() || coroutine.pointer() == self.state {
            return;
        }
        unsafe {
            let thread = coroutine.pointer::<Thread>();
            let mut slot = (*thread).top;
            let mut call = (*thread).call;
            // The bottom slot holds nothing.
            while slot > (*thread).stack.add(1) {
                slot = slot.sub(1);
                while (*call).function > slot {
                    call = (*call).previous;
                }
                let is_running = (*call).function == slot;
                let old = Val::read(slot);
                let new = visit(old, is_running);
                if !is_running && can_replace(old, new) {
                    new.write(slot);
                }
            }
        }
    }
}
