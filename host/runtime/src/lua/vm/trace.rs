//! Calling Lua from Rust, and finding out where it failed.

use std::ffi::{CStr, c_char, c_int};

use mlua_sys as ffi;

use super::{Lua, Val};

/// The most calls that a trace looks at.
const DEPTH: c_int = 200;

/// One call on a stack.
#[derive(Clone, Debug, PartialEq)]
pub struct Frame {
    /// The chunk's name; `@` and the path for a file.
    pub chunk: String,
    /// The line being run.
    pub line: u32,
    /// The line on which the function begins.
    pub first_line: u32,
    /// What [`Lua::label_functions`] gave the function.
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
pub struct Origin<'a> {
    /// The chunk's name.
    pub chunk: &'a str,
    /// The line on which it begins.
    pub first_line: u32,
    /// What [`Lua::label_functions`] gave it.
    pub label: u32,
}

/// The latest error, and the calls that it has come through.
#[derive(Default)]
pub(super) struct Trail {
    /// The end of its text or, for another kind of value, its bits.
    error: Vec<u8>,
    frames: Vec<Frame>,
}

unsafe fn text<'a>(pointer: *const c_char) -> Option<&'a str> {
    // SAFETY: the debug interface gives null or a C string.
    (!pointer.is_null()).then(|| unsafe { CStr::from_ptr(pointer) }.to_str().ok())?
}

/// The Lua functions on a thread's stack, innermost first. Allocates nothing in the arena.
///
/// # Safety
/// `state` is alive, and its stack is not being moved.
pub(super) unsafe fn frames(state: *mut ffi::lua_State) -> impl Iterator<Item = Frame> {
    // SAFETY: `lua_Debug` is plain data, and the options ask for nothing that is pushed.
    let at = move |level| unsafe {
        let mut info: ffi::lua_Debug = std::mem::zeroed();
        (ffi::lua_getstack(state, level, &mut info) != 0).then(|| {
            ffi::lua_getinfo(state, c"Sln".as_ptr(), &mut info);
            Some(Frame {
                line: u32::try_from(info.currentline).ok()?,
                chunk: text(info.source)?.chars().take(1024).collect(),
                first_line: info.linedefined as u32,
                label: info.lastlinedefined as u32,
                name: text(info.name).filter(|&name| name != "?").map(str::to_owned),
            })
        })
    };
    (0..DEPTH).map_while(at).flatten()
}

/// The message handler: notes the stack while it is still there, and turns the error into text.
unsafe extern "C-unwind" fn on_error(state: *mut ffi::lua_State) -> c_int {
    // SAFETY: Lua calls this with the error as its one argument. No Rust value is alive while
    // `__tostring` runs.
    unsafe {
        let lua = Lua::new(state);
        lua.note_error(state, lua.top());
        if lua.top().as_bytes().is_none()
            && ffi::luaL_getmetafield(state, 1, c"__tostring".as_ptr()) != 0
        {
            ffi::lua_pushvalue(state, 1);
            ffi::lua_pcall(state, 1, 1, 0);
        }
    }
    1
}

impl Lua {
    /// Records the stack of `thread`, on which `error` was raised. If the error has just come out
    /// of a coroutine, the coroutine's calls stay at the front.
    pub(super) unsafe fn note_error(self, thread: *mut ffi::lua_State, error: Val) {
        let mut trail = self.context().trail.borrow_mut();
        let bits = error.bits.to_le_bytes();
        let bytes = error.as_bytes().unwrap_or(&bits);
        // `error(message)` puts another place before a message that it passes on.
        if trail.error.is_empty() || !bytes.ends_with(&trail.error) {
            trail.frames.clear();
        }
        trail.error = bytes[bytes.len().saturating_sub(256)..].to_vec();
        trail.frames.truncate(DEPTH as usize);
        // SAFETY: the caller passes a live thread.
        trail.frames.extend(unsafe { frames(thread) });
    }

    /// `FILE:LINE: ` of the innermost function that comes from a file, or nothing.
    pub(super) fn caller(self) -> String {
        // SAFETY: the thread is running.
        let frame = unsafe { frames(self.state) }.find(|frame| frame.chunk.starts_with('@'));
        frame.map_or_else(String::new, |frame| format!("{}:{}: ", &frame.chunk[1..], frame.line))
    }

    /// Calls a function and returns its first result. This is for the host, not for bindings.
    pub fn call(self, function: Val, arguments: &[Val]) -> Result<Val, Raised> {
        self.reserve(1);
        // SAFETY: the handler, the function and its arguments are pushed in that order.
        let status = unsafe {
            ffi::lua_pushcfunction(self.state, on_error);
            let handler = ffi::lua_gettop(self.state);
            self.push(&[function]);
            self.push(arguments);
            ffi::lua_pcall(self.state, arguments.len() as c_int, 1, handler)
        };
        let (result, frames) = (self.top(), self.context().trail.take().frames);
        let message = match (status, result.as_bytes(), result.as_number()) {
            (ffi::LUA_OK, ..) => return Ok(result),
            (_, Some(bytes), _) => String::from_utf8_lossy(&bytes[..bytes.len().min(4096)]).into(),
            (_, _, Some(_)) => self.number_text(result),
            _ => match result.field("message").as_str() {
                Some(message) => message.chars().take(4096).collect(),
                None => format!("an error was raised with a {} value", result.type_name()),
            },
        };
        Err(Raised { message, frames })
    }

    /// Where a Lua function was written.
    pub fn origin<'a>(self, function: Val) -> Origin<'a> {
        assert!(function.is_lua_function());
        self.push(&[function]);
        // SAFETY: `>` pops the function, and the chunk's name lives as long as it does.
        unsafe {
            let mut info: ffi::lua_Debug = std::mem::zeroed();
            ffi::lua_getinfo(self.state, c">S".as_ptr(), &mut info);
            let (first_line, label) = (info.linedefined as u32, info.lastlinedefined as u32);
            Origin { chunk: text(info.source).unwrap_or_default(), first_line, label }
        }
    }
}
