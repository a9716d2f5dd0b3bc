//! Calling Lua from Rust, and finding out where it failed.

use std::ffi::{CStr, c_int};

use mlua_sys as ffi;

use super::layout::Thread;
use super::{Held, Lua, Val};

/// The registry's key for the locals of the function that has just failed.
pub const FAILED_LOCALS: &str = "failed";

/// The most calls that a trace looks at.
pub(super) const DEPTH: usize = 200;
/// The most bytes of a chunk's name that are looked at. `load` may name a chunk by its whole text.
const NAME_LIMIT: usize = 1024;
/// The most bytes of an error's text that are shown.
const MESSAGE_LIMIT: usize = 4096;

/// One call on a stack.
#[derive(Clone, Debug, PartialEq)]
pub struct Frame {
    /// The chunk's name; `@` and the path for a file.
    pub chunk: String,
    /// The line being run.
    pub line: u32,
    /// The line on which the function begins.
    pub first_line: u32,
    /// The label that the function was annotated with.
    pub label: u32,
    /// What its caller called it.
    pub name: Option<String>,
}

/// An error that reached the host.
#[derive(Clone, Debug, Default)]
pub struct Raised {
    /// The error as text, with whatever place Lua put before it.
    pub message: String,
    /// The Lua functions that were running, innermost first.
    pub frames: Vec<Frame>,
}

impl Raised {
    pub(super) fn without_place(message: impl Into<String>) -> Self {
        Self { message: message.into(), frames: Vec::new() }
    }
}

/// Where a function was written.
pub struct Origin<'lua> {
    /// The chunk's name.
    pub chunk: &'lua str,
    /// The line on which it begins.
    pub first_line: u32,
    /// The label that it was annotated with.
    pub label: u32,
}

/// The latest error, and the calls that it has come through.
#[derive(Default)]
pub(super) struct Trail {
    /// The end of its text or, for another kind of value, its fingerprint.
    error: Vec<u8>,
    frames: Vec<Frame>,
}

/// The start of a chunk's name, as far as it is UTF-8.
///
/// # Safety
/// `info` has been filled with the option `S`, for a function that stays alive for `'lua`.
unsafe fn chunk_name<'lua>(info: &ffi::lua_Debug) -> &'lua str {
    // SAFETY: the caller's promise.
    let bytes: &[u8] =
        unsafe { std::slice::from_raw_parts(info.source.cast(), info.srclen.min(NAME_LIMIT)) };
    bytes.utf8_chunks().next().map_or("", |chunk| chunk.valid())
}

/// The Lua functions on a thread's stack, innermost first. It allocates nothing in the arena.
///
/// # Safety
/// `state` is alive, and its stack is not being moved.
pub(super) unsafe fn frames(state: *mut ffi::lua_State) -> impl Iterator<Item = Frame> {
    let mut levels = 0..DEPTH as c_int;
    // SAFETY: `lua_Debug` is plain data, and the options ask for nothing that is pushed.
    std::iter::from_fn(move || unsafe {
        let mut info: ffi::lua_Debug = std::mem::zeroed();
        while ffi::lua_getstack(state, levels.next()?, &mut info) != 0 {
            ffi::lua_getinfo(state, c"Sln".as_ptr(), &mut info);
            // A C function has no line.
            let Ok(line) = u32::try_from(info.currentline) else { continue };
            let name = if info.name.is_null() { c"?" } else { CStr::from_ptr(info.name) };
            return Some(Frame {
                line,
                chunk: chunk_name(&info).to_owned(),
                first_line: info.linedefined as u32,
                label: info.lastlinedefined as u32,
                name: name.to_str().ok().filter(|&name| name != "?").map(str::to_owned),
            });
        }
        None
    })
}

/// The message handler: notes the stack while it is still there, and turns the error into text.
unsafe extern "C-unwind" fn on_error(state: *mut ffi::lua_State) -> c_int {
    // SAFETY: Lua calls this with the error as its one argument. No Rust value is alive while
    // `__tostring` runs.
    unsafe {
        let lua = Lua::new(state);
        lua.note_error(state, lua.at(1));
        let is_text = lua.at(1).as_bytes().is_some();
        if !is_text && ffi::luaL_getmetafield(state, 1, c"__tostring".as_ptr()) != 0 {
            ffi::lua_pushvalue(state, 1);
            ffi::lua_pcall(state, 1, 1, 0);
        }
    }
    1
}

impl Lua {
    /// Records the stack of `thread`, on which `error` was raised. If the error has just come out
    /// of a coroutine, the coroutine's calls stay at the front.
    ///
    /// # Safety
    /// `thread` is alive.
    pub(super) unsafe fn note_error(&self, thread: *mut ffi::lua_State, error: Val) {
        self.burn(DEPTH * 16);
        let mut trail = self.context().trail.borrow_mut();
        let fingerprint = error.fingerprint().to_le_bytes();
        let bytes = error.as_bytes().unwrap_or(&fingerprint);
        // An error that is passed on may have another place put before it, so only its end is compared.
        if trail.error.is_empty() || !bytes.ends_with(&trail.error) {
            trail.frames.clear();
        }
        trail.error = bytes[bytes.len().saturating_sub(256)..].to_vec();
        trail.frames.truncate(DEPTH);
        if trail.frames.is_empty() {
            // SAFETY: the caller's promise.
            unsafe { self.note_locals(thread) };
        }
        // SAFETY: the caller's promise.
        trail.frames.extend(unsafe { frames(thread) });
    }

    /// Puts the locals of the cart's innermost function in the registry, as a list of names and values.
    ///
    /// # Safety
    /// `thread` is alive.
    unsafe fn note_locals(&self, thread: *mut ffi::lua_State) {
        // The list is the console's own, so it takes no place in the order of creation.
        let serial = self.serial();
        let list = self.table(0, 0);
        self.set_serial(serial);
        self.set_field(self.registry(), FAILED_LOCALS, list);
        // SAFETY: `lua_Debug` is plain data. Each local is pushed where there is room, and then popped.
        unsafe {
            let mut info: ffi::lua_Debug = std::mem::zeroed();
            let is_found = (0..DEPTH as c_int).any(|level| {
                ffi::lua_getstack(thread, level, &mut info) != 0
                    && ffi::lua_getinfo(thread, c"S".as_ptr(), &mut info) != 0
                    && chunk_name(&info).starts_with('@')
                    && !chunk_name(&info).starts_with("@cartwheel/")
            });
            if !is_found || ffi::lua_checkstack(thread, 1) == 0 {
                return;
            }
            for number in 1.. {
                let name = ffi::lua_getlocal(thread, &info, number);
                if name.is_null() {
                    break;
                }
                let value = Val::read((*thread.cast::<Thread>()).top.sub(1));
                ffi::lua_pop(thread, 1);
                let name = CStr::from_ptr(name).to_str().unwrap_or_default();
                // Lua's own have names such as `(for state)`, and they all come before its temporaries.
                if name == "(temporary)" {
                    break;
                }
                let name = if name.starts_with('(') { "_" } else { name };
                self.set(list, 2 * i64::from(number) - 1, self.string(name));
                self.set(list, 2 * i64::from(number), value);
            }
        }
    }

    /// `FILE:LINE: ` of the innermost function that comes from a file, or nothing.
    pub(super) fn caller(&self) -> String {
        // SAFETY: the thread is running.
        let frame = unsafe { frames(self.state) }.find(|frame| frame.chunk.starts_with('@'));
        frame.map_or_else(String::new, |frame| format!("{}:{}: ", &frame.chunk[1..], frame.line))
    }

    /// The Lua functions on a coroutine's stack, or for any other value on the running one.
    pub fn frames_of(&self, thread: Val) -> Vec<Frame> {
        self.burn(DEPTH * 16);
        // SAFETY: either thread is alive, and no Lua code runs meanwhile.
        unsafe { frames(if thread.is_thread() { thread.pointer() } else { self.state }) }.collect()
    }

    /// Calls a function, and holds its first result.
    pub fn call(&mut self, function: Held, arguments: &[Held]) -> Result<Held, Raised> {
        self.reserve(arguments.len() + 2);
        // SAFETY: there is room for the handler, the function and its arguments. The call leaves the
        // handler and one value.
        let (status, result) = unsafe {
            ffi::lua_pushcfunction(self.state, on_error);
            let handler = self.height() as c_int;
            self.push(self.read(function));
            for &argument in arguments {
                self.push(self.read(argument));
            }
            let status = ffi::lua_pcall(self.state, arguments.len() as c_int, 1, handler);
            let result = self.pop();
            self.pop();
            (status, result)
        };
        let frames = self.context().trail.take().frames;
        if status == ffi::LUA_OK {
            Ok(self.hold(result))
        } else {
            Err(Raised { message: self.error_text(result), frames })
        }
    }

    fn error_text(&self, error: Val) -> String {
        if let Some(bytes) = error.as_bytes() {
            String::from_utf8_lossy(&bytes[..bytes.len().min(MESSAGE_LIMIT)]).into()
        } else if error.as_number().is_some() {
            self.number_text(error).to_owned()
        } else if let Some(message) = error.field("message").as_str() {
            message.chars().take(MESSAGE_LIMIT).collect()
        } else {
            format!("an error was raised with a {} value", error.type_name())
        }
    }

    /// Where a Lua function was written.
    pub fn origin(&self, function: Val) -> Origin<'_> {
        assert!(function.is_lua_function());
        // SAFETY: `>` pops the function, and the chunk's name lives as long as it does.
        unsafe {
            let mut info: ffi::lua_Debug = std::mem::zeroed();
            self.push(function);
            ffi::lua_getinfo(self.state, c">S".as_ptr(), &mut info);
            Origin {
                chunk: chunk_name(&info),
                first_line: info.linedefined as u32,
                label: info.lastlinedefined as u32,
            }
        }
    }
}
