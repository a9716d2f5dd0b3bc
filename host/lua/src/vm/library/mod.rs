//! Lua's standard libraries, and the replacements for parts of them that safe bindings cannot be,
//! because they call back into Lua or run the collector.
//!
//! Lua calls all of these as C functions, so each has `LUA_MINSTACK` free slots. Unlike a binding they
//! keep their values on the stack, and hold nothing with a destructor while an error may be raised.

mod base;
mod pairs;
mod sort;

use std::ffi::CStr;

use mlua_sys as ffi;

use super::layout::tag;
use super::{Binding, Lua, Val};

/// The functions whose order Lua leaves open, and the console fixes. Test scripts have them too.
pub const ORDERED: &[Binding] = &[
    Binding::raw("pairs", pairs::pairs, true),
    Binding::raw("next", pairs::next, true),
    Binding::raw("table.sort", sort::sort, true),
];

/// The functions that would otherwise reach outside a cart.
pub const SANDBOXED: &[Binding] = &[
    Binding::raw("collectgarbage", base::collect_garbage, false),
    Binding::raw("print", base::print, false),
    Binding::raw("load", base::load, false),
];

/// Calls its first argument with the others, and lets no coroutine yield across the call.
pub const CALL_WITHOUT_YIELD: Binding =
    Binding::raw("call_without_yield", base::call_without_yield, false);

impl Lua {
    /// Opens the libraries that reach nothing outside the state, and returns the table of globals.
    pub fn open_libraries(&self) -> Val<'_> {
        let libraries: [(&CStr, ffi::lua_CFunction); 6] = [
            (c"string", ffi::luaopen_string),
            (c"table", ffi::luaopen_table),
            (c"math", ffi::luaopen_math),
            (c"utf8", ffi::luaopen_utf8),
            (c"coroutine", ffi::luaopen_coroutine),
            (c"_G", ffi::luaopen_base),
        ];
        for (name, open) in libraries {
            // SAFETY: this leaves the library's table, and runs only C.
            let library =
                unsafe { self.make(|| ffi::luaL_requiref(self.state, name.as_ptr(), open, 1)) };
            self.number_functions(library);
        }
        self.default_globals()
    }

    /// Makes a library's functions objects, so that they have a place in the order of creation.
    fn number_functions(&self, library: Val) {
        for (name, function) in library.sorted_entries() {
            if function.tag == tag::C_FUNCTION {
                // SAFETY: a light C function is its address. A closure needs an upvalue, so it gets nil.
                let closure = unsafe {
                    let entry =
                        std::mem::transmute::<*mut (), ffi::lua_CFunction>(function.pointer());
                    self.make(|| {
                        self.push(Val::NIL);
                        ffi::lua_pushcclosure(self.state, entry, 1);
                    })
                };
                self.set(library, name, closure);
            }
        }
    }
}
