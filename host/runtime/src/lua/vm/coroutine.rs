//! `coroutine.resume`, `wrap` and `close`, which keep track of which coroutine is running.

use std::ffi::c_int;

use mlua_sys as ffi;

use super::{Binding, Lua};

unsafe extern "C-unwind" {
    /// `mlua_sys` declares this only for the Lua that it builds itself.
    fn lua_closethread(coroutine: *mut ffi::lua_State, from: *mut ffi::lua_State) -> c_int;
}

/// The functions that replace Lua's own.
pub const COROUTINE: &[Binding] = &[
    Binding::raw("coroutine.resume", resume),
    Binding::raw("coroutine.wrap", wrap),
    Binding::raw("coroutine.close", close),
];

/// Calls its first argument with the others, and lets no coroutine yield across the call.
pub const CALL_WITHOUT_YIELD: Binding = Binding::raw("call_without_yield", call_without_yield);

// SAFETY, for every block below: Lua calls these as C functions, and none holds a Rust value that
// has a destructor.

/// Runs `work` with `coroutine` as the running thread.
fn switch(lua: Lua, coroutine: *mut ffi::lua_State, work: impl FnOnce() -> c_int) -> c_int {
    let context = lua.context();
    context.resumers.borrow_mut().push(lua.state);
    context.running.set(coroutine);
    let status = work();
    context.running.set(lua.state);
    context.resumers.borrow_mut().pop();
    status
}

unsafe fn coroutine_argument(state: *mut ffi::lua_State) -> *mut ffi::lua_State {
    unsafe {
        ffi::luaL_checktype(state, 1, ffi::LUA_TTHREAD);
        ffi::lua_tothread(state, 1)
    }
}

/// Resumes with the top `count` values. Leaves the results and returns their number, or leaves
/// the error.
unsafe fn run(lua: Lua, coroutine: *mut ffi::lua_State, count: c_int) -> Option<c_int> {
    unsafe {
        if ffi::lua_checkstack(coroutine, count) == 0 {
            ffi::lua_pushstring(lua.state, c"too many arguments to resume".as_ptr());
            return None;
        }
        ffi::lua_xmove(lua.state, coroutine, count);
        let mut results = 0;
        let status =
            switch(lua, coroutine, || ffi::lua_resume(coroutine, lua.state, count, &mut results));
        if status != ffi::LUA_OK && status != ffi::LUA_YIELD {
            ffi::lua_xmove(coroutine, lua.state, 1);
            // A wrapped coroutine within this one may have left the start of the trail.
            if coroutine != lua.state {
                lua.note_error(coroutine, lua.top());
            }
            return None;
        }
        if ffi::lua_checkstack(lua.state, results + 1) == 0 {
            ffi::lua_pop(coroutine, results);
            ffi::lua_pushstring(lua.state, c"too many results to resume".as_ptr());
            return None;
        }
        ffi::lua_xmove(coroutine, lua.state, results);
        Some(results)
    }
}

unsafe extern "C-unwind" fn resume(state: *mut ffi::lua_State) -> c_int {
    unsafe {
        let results = run(Lua::new(state), coroutine_argument(state), ffi::lua_gettop(state) - 1);
        let count = results.unwrap_or(1) + 1;
        ffi::lua_pushboolean(state, results.is_some().into());
        ffi::lua_insert(state, -count);
        count
    }
}

unsafe extern "C-unwind" fn wrap(state: *mut ffi::lua_State) -> c_int {
    unsafe {
        ffi::luaL_checktype(state, 1, ffi::LUA_TFUNCTION);
        let coroutine = ffi::lua_newthread(state);
        ffi::lua_pushvalue(state, 1);
        ffi::lua_xmove(state, coroutine, 1);
        ffi::lua_pushcclosure(state, resume_wrapped, 1);
    }
    1
}

unsafe extern "C-unwind" fn resume_wrapped(state: *mut ffi::lua_State) -> c_int {
    unsafe {
        let (lua, coroutine) =
            (Lua::new(state), ffi::lua_tothread(state, ffi::lua_upvalueindex(1)));
        if let Some(results) = run(lua, coroutine, ffi::lua_gettop(state)) {
            return results;
        }
        if !matches!(ffi::lua_status(coroutine), ffi::LUA_OK | ffi::LUA_YIELD) {
            // Closing needs the error on the coroutine's stack, and may replace it.
            ffi::lua_xmove(state, coroutine, 1);
            switch(lua, coroutine, || lua_closethread(coroutine, state));
            ffi::lua_xmove(coroutine, state, 1);
        }
        ffi::lua_error(state)
    }
}

unsafe extern "C-unwind" fn close(state: *mut ffi::lua_State) -> c_int {
    unsafe {
        let coroutine = coroutine_argument(state);
        let mut call = std::mem::zeroed();
        if ffi::lua_status(coroutine) == ffi::LUA_OK
            && ffi::lua_getstack(coroutine, 0, &mut call) != 0
        {
            return ffi::luaL_error(state, c"cannot close a running coroutine".as_ptr());
        }
        let status = switch(Lua::new(state), coroutine, || lua_closethread(coroutine, state));
        ffi::lua_pushboolean(state, (status == ffi::LUA_OK).into());
        if status == ffi::LUA_OK {
            return 1;
        }
        ffi::lua_xmove(coroutine, state, 1);
    }
    2
}

unsafe extern "C-unwind" fn call_without_yield(state: *mut ffi::lua_State) -> c_int {
    unsafe { ffi::lua_call(state, ffi::lua_gettop(state) - 1, 1) };
    1
}
