//! Compiled functions, apart from any closure of them, and what a reload notes in their code.

use std::ffi::{c_int, c_void};
use std::marker::PhantomData;

use mlua_sys as ffi;

use super::layout::{self, LuaClosure, tag};
use super::{Lua, Val};

unsafe extern "C-unwind" {
    fn cartwheel_annotate(
        prototype: *mut layout::Prototype,
        id: u32,
        tables: *const u32,
        table_count: usize,
        marks: *const u32,
        mark_count: usize,
    );
    fn cartwheel_prototype_id(prototype: *const layout::Prototype) -> u32;
    fn cartwheel_push_closure(state: *mut ffi::lua_State, prototype: *mut layout::Prototype);
    fn cartwheel_next_table(state: *mut ffi::lua_State, after: *mut c_void) -> *mut c_void;
}

/// The name of the local that stands for a mark in rewritten source. `c/reload.c` knows it too.
pub const MARK_NAME: &str = "__cartwheel_mark";
/// The highest site that a mark can name.
pub const MARK_SITE_LIMIT: u32 = 0xFFFF;
/// Added to a mark's site if its object is the function's first parameter, or is surely new.
pub const MARK_PARAMETER: u32 = MARK_SITE_LIMIT + 1;

/// A compiled function. Like a [`Val`], it is alive for as long as the [`Lua`] is borrowed.
#[derive(Clone, Copy)]
pub struct Prototype<'lua> {
    pub(super) pointer: *mut layout::Prototype,
    lua: PhantomData<&'lua Lua>,
}

impl<'lua> Val<'lua> {
    /// The code of a function that is written in Lua.
    pub fn prototype(self) -> Option<Prototype<'lua>> {
        // SAFETY: the closure is alive.
        let pointer =
            self.is_lua_function().then(|| unsafe { (*self.pointer::<LuaClosure>()).prototype })?;
        Some(Prototype { pointer, lua: PhantomData })
    }
}

// SAFETY, for every block below: a prototype is alive, and so are those inside it.
impl Prototype<'_> {
    /// The id that it was given, or 0.
    pub fn id(self) -> u32 {
        unsafe { cartwheel_prototype_id(self.pointer) }
    }

    /// The label that it was given.
    pub fn label(self) -> u32 {
        unsafe { (*self.pointer).last_line as u32 }
    }

    /// Itself and all the functions within it, in the order of their `function` keywords.
    pub fn with_inner(self) -> Vec<Self> {
        let mut all = Vec::new();
        let mut waiting = vec![self.pointer];
        while let Some(pointer) = waiting.pop() {
            all.push(Self { pointer, ..self });
            for at in (0..unsafe { (*pointer).inner_count } as usize).rev() {
                waiting.push(unsafe { *(*pointer).inner.add(at) });
            }
        }
        all
    }

    /// Gives a newly compiled function its id and label, and a site for each of its table constructors
    /// and marks. The label takes the place of its last line, so that a trace has it.
    pub fn annotate(self, id: u32, label: u32, tables: &[u32], marks: &[u32]) {
        assert!(tables.iter().all(|site| *site < super::RECIPE_LIMIT));
        assert!(marks.iter().all(|mark| *mark < 2 * MARK_PARAMETER));
        unsafe {
            (*self.pointer).last_line = label as c_int;
            let (table_count, mark_count) = (tables.len(), marks.len());
            cartwheel_annotate(
                self.pointer,
                id,
                tables.as_ptr(),
                table_count,
                marks.as_ptr(),
                mark_count,
            );
        }
    }
}

impl Lua {
    /// A new closure, each of whose variables is its own and holds nil.
    pub fn closure(&self, prototype: Prototype) -> Val<'_> {
        // SAFETY: it pushes one value, and the stack has spare slots.
        unsafe { self.make(|| cartwheel_push_closure(self.state, prototype.pointer)) }
    }

    /// Every table in the state, garbage included, in no dependable order.
    pub fn tables(&self) -> Vec<Val<'_>> {
        let mut tables = Vec::new();
        let mut table = std::ptr::null_mut();
        // SAFETY: the collector is generational, so it frees all that it finds in one step. Garbage that
        // it has yet to find is therefore whole, and stays so while `self` is borrowed.
        unsafe {
            loop {
                table = cartwheel_next_table(self.state, table);
                if table.is_null() {
                    return tables;
                }
                tables.push(Val::from_parts(table.expose_provenance() as u64, tag::TABLE));
            }
        }
    }

    /// One of Lua's arithmetic operators on numbers, unless it would raise an error.
    pub fn arithmetic<'a>(&'a self, operator: &str, operands: &[Val]) -> Option<Val<'a>> {
        let are_whole = operands.iter().all(|operand| operand.as_int().is_some());
        let can_divide = !are_whole || operands.last()?.as_int() != Some(0);
        let code = match (operator, operands.len()) {
            ("+", 2) => ffi::LUA_OPADD,
            ("-", 2) => ffi::LUA_OPSUB,
            ("*", 2) => ffi::LUA_OPMUL,
            ("/", 2) => ffi::LUA_OPDIV,
            ("^", 2) => ffi::LUA_OPPOW,
            ("-", 1) => ffi::LUA_OPUNM,
            ("%", 2) if can_divide => ffi::LUA_OPMOD,
            ("//", 2) if can_divide => ffi::LUA_OPIDIV,
            ("&", 2) if are_whole => ffi::LUA_OPBAND,
            ("|", 2) if are_whole => ffi::LUA_OPBOR,
            ("~", 2) if are_whole => ffi::LUA_OPBXOR,
            ("<<", 2) if are_whole => ffi::LUA_OPSHL,
            (">>", 2) if are_whole => ffi::LUA_OPSHR,
            _ => return None,
        };
        if operands.iter().any(|operand| operand.as_number().is_none()) {
            return None;
        }
        // SAFETY: it takes the operands and leaves one value. On these numbers it runs no Lua code.
        Some(unsafe {
            self.make(|| {
                for &operand in operands {
                    self.push(operand);
                }
                ffi::lua_arith(self.state, code);
            })
        })
    }
}
