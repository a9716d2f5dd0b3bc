//! A Lua state that can be copied, stopped and called safely. All unsafe Lua code is in here.

mod arena;
mod coroutine;
mod handle;
mod layout;
mod limits;
mod patches;
mod stack;
mod trace;
mod trampoline;
mod val;
mod watchdog;

use std::any::Any;
use std::cell::{Cell, RefCell, RefMut, UnsafeCell};
use std::ffi::{CStr, c_int};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::ptr;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use cartwheel_core::Machine;
use mlua_sys as ffi;

use arena::Arena;
pub use arena::{Ledger, PAGE};
pub use coroutine::{CALL_WITHOUT_YIELD, COROUTINE};
pub use handle::{Class, Handle};
pub use limits::MEMORY_LIMIT;
pub use stack::{Lua, Upvalue};
pub use trace::{Frame, Raised};
pub use trampoline::{Binding, Call, Error, Result, Results, ToLua};
pub use val::Val;
use watchdog::Watch;

/// What the allocator, the hook and the bindings of one state share. It is outside the arena.
struct Context {
    arena: UnsafeCell<Arena>,
    /// The machine lent to [`Vm::enter`].
    machine: Cell<*mut Machine>,
    /// What the state's owner keeps for its bindings.
    host: RefCell<Box<dyn Any>>,
    watch: Arc<Watch>,
    time_limit: Cell<Duration>,
    memory_limit: Cell<usize>,
    /// Why the state has been stopped.
    halt: RefCell<Option<Raised>>,
    /// The latest error, by its bits, and the calls that it has come through.
    trail: RefCell<(u64, Vec<Frame>)>,
    /// Where an allocation was last refused.
    refused: Cell<Vec<Frame>>,
}

impl Context {
    #[inline]
    fn must_stop(&self) -> bool {
        self.watch.has_expired() || self.halt.borrow().is_some()
    }
}

/// A Lua state in its own arena. Dropping it frees the arena; nothing in there needs closing.
pub struct Vm {
    state: *mut ffi::lua_State,
    context: Rc<Context>,
}

impl Vm {
    /// A state with no libraries, or `None` if there is no memory for one.
    pub fn new(host: impl Any) -> Option<Self> {
        let context = Rc::new(Context {
            arena: UnsafeCell::new(Arena::new()?),
            machine: Cell::new(ptr::null_mut()),
            host: RefCell::new(Box::new(host)),
            watch: Watch::new(),
            time_limit: Cell::default(),
            memory_limit: Cell::new(MEMORY_LIMIT),
            halt: RefCell::default(),
            trail: RefCell::default(),
            refused: Cell::default(),
        });
        let shared = Rc::as_ptr(&context);
        // SAFETY: the context outlives the state. New coroutines copy the main thread's extra space.
        let state = unsafe {
            let state = ffi::lua_newstate(limits::allocate, shared.cast_mut().cast());
            ffi::lua_getextraspace(state).cast::<*const Context>().write(shared);
            layout::verify(state);
            // Old objects are then left untouched, so snapshots share their pages.
            ffi::lua_gc(state, ffi::LUA_GCGEN, 0, 0);
            state
        };
        context.watch.running.store(state, Ordering::Release);
        Some(Self { state, context })
    }

    /// Runs `work` inside the state, with `machine` lent to the bindings. Lua code that it calls is
    /// halted after `time`, or when the state's objects take more than `memory` bytes.
    pub fn enter<T>(
        &mut self,
        machine: &mut Machine,
        (time, memory): (Duration, usize),
        work: impl FnOnce(Lua) -> T,
    ) -> std::result::Result<T, Raised> {
        unsafe extern "C-unwind" fn protected(state: *mut ffi::lua_State) -> c_int {
            // SAFETY: `enter` passes a pointer to its closure.
            unsafe {
                (*ffi::lua_touserdata(state, 1).cast::<&mut dyn FnMut(Lua)>())(Lua::new(state))
            };
            0
        }

        let (mut work, mut outcome) = (Some(work), None);
        let mut run: &mut dyn FnMut(Lua) = &mut |lua| {
            outcome = work.take().map(|work| catch_unwind(AssertUnwindSafe(|| work(lua))));
        };
        let context = &*self.context;
        context.machine.set(machine);
        context.time_limit.set(time);
        context.memory_limit.set(memory);
        let outer = limits::RUNNING.replace(context);
        context.watch.arm(time);
        // SAFETY: the state is idle, and its stack is empty before and after.
        unsafe {
            ffi::lua_pushcfunction(self.state, protected);
            ffi::lua_pushlightuserdata(self.state, (&raw mut run).cast());
            ffi::lua_pcall(self.state, 1, 0, 0);
            context.watch.disarm();
            ffi::lua_settop(self.state, 0);
            ffi::lua_sethook(self.state, None, 0, 0);
        }
        limits::RUNNING.set(outer);
        context.machine.set(ptr::null_mut());
        let halt = context.halt.take();
        match outcome {
            Some(Ok(result)) => Ok(result),
            Some(Err(panic)) => {
                Err(Raised { message: trampoline::panic_message(panic), frames: Vec::new() })
            }
            None => Err(halt.unwrap_or_else(|| limits::out_of_memory(Vec::new()))),
        }
    }

    /// What was given to [`Vm::new`].
    pub fn host<T: Any>(&self) -> RefMut<'_, T> {
        self.context.host()
    }

    /// The whole state: the arena's bytes, and its ledger.
    pub fn memory(&mut self) -> (&[u8], Ledger) {
        // SAFETY: Lua is not running, and cannot until the borrow ends.
        let arena = unsafe { &mut *self.context.arena.get() };
        let ledger = arena.ledger.clone();
        (arena.bytes(), ledger)
    }

    /// Goes back to what [`Vm::memory`] of this same state gave. `fill` must write those bytes.
    pub fn set_memory(&mut self, ledger: &Ledger, fill: impl FnOnce(&mut [u8])) {
        // SAFETY: as for `memory`.
        let arena = unsafe { &mut *self.context.arena.get() };
        arena.ledger.clone_from(ledger);
        fill(arena.bytes());
    }
}

impl Context {
    fn host<T: Any>(&self) -> RefMut<'_, T> {
        RefMut::map(self.host.borrow_mut(), |host| {
            host.downcast_mut().expect("the host's own type")
        })
    }
}

impl Lua {
    /// What was given to [`Vm::new`]. Let go of it before calling Lua.
    pub fn host<'a, T: Any>(self) -> RefMut<'a, T> {
        self.context().host()
    }

    /// Lends the machine to the host between its calls of Lua. Bindings have it already.
    pub fn with_machine(self, work: impl FnOnce(&mut Machine)) {
        // SAFETY: `enter` holds the only other reference, and does not use it.
        work(unsafe { &mut *self.context().machine.get() })
    }

    /// Opens the libraries that reach nothing outside the state, and returns the table of globals.
    pub fn open_libraries(self) -> Val {
        let libraries: [(&CStr, ffi::lua_CFunction); 6] = [
            (c"string", ffi::luaopen_string),
            (c"table", ffi::luaopen_table),
            (c"math", ffi::luaopen_math),
            (c"utf8", ffi::luaopen_utf8),
            (c"coroutine", ffi::luaopen_coroutine),
            (c"_G", ffi::luaopen_base),
        ];
        self.reserve(libraries.len() + 4);
        for (name, open) in libraries {
            // SAFETY: there is room for each library's table.
            unsafe { ffi::luaL_requiref(self.state, name.as_ptr(), open, 1) };
        }
        self.top()
    }
}
