//! A Lua state that can be copied, stopped and called safely. All unsafe Lua code is in here.

mod arena;
mod callbacks;
mod closure;
mod coroutine;
mod fuel;
mod handle;
mod layout;
mod limits;
mod order;
mod stack;
mod table;
mod trace;
mod trampoline;
mod val;

use std::any::Any;
use std::cell::{Cell, RefCell, RefMut, UnsafeCell};
use std::ffi::{CStr, c_int, c_void};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::ptr;
use std::rc::Rc;

use cartwheel_core::{Clock, Machine};
use mlua_sys as ffi;

use arena::Arena;
pub use arena::{Ledger, PAGE};
pub use closure::Upvalue;
pub use coroutine::{CALL_WITHOUT_YIELD, COROUTINE};
pub use fuel::BYTES_PER_UNIT;
use fuel::Timer;
pub use handle::{Class, Handle};
pub use limits::{Limits, MEMORY_LIMIT};
pub use order::ORDER;
pub use stack::Lua;
use trace::Trail;
pub use trace::{Frame, Raised};
pub use trampoline::{Binding, Call, Error, Result, Results, ToLua};
pub use val::Val;

type Allocator = unsafe extern "C-unwind" fn(*mut c_void, *mut c_void, usize, usize) -> *mut c_void;

unsafe extern "C-unwind" {
    /// `mlua_sys` declares this with an allocator that cannot unwind.
    fn lua_newstate(allocator: Allocator, context: *mut c_void) -> *mut ffi::lua_State;
}

/// What the allocator, the hook and the bindings of one state share. It is outside the arena.
struct Context {
    arena: UnsafeCell<Arena>,
    /// The machine lent to [`Vm::enter`].
    machine: Cell<*mut Machine>,
    /// What the state's owner keeps for its bindings.
    host: RefCell<Box<dyn Any>>,
    timer: Timer,
    /// The main thread or coroutine that is running.
    running: Cell<*mut ffi::lua_State>,
    limits: Cell<Limits>,
    /// The use of memory at which garbage is collected and the rest held against the limit.
    weigh_at: Cell<usize>,
    used_at_entry: Cell<usize>,
    /// The threads that are waiting for the running coroutine, outermost first.
    resumers: RefCell<Vec<*mut ffi::lua_State>>,
    trail: RefCell<Trail>,
}

/// A Lua state in its own arena. Dropping it frees the arena; nothing in there needs closing.
pub struct Vm {
    state: *mut ffi::lua_State,
    context: Rc<Context>,
    /// Whether it has been halted, and not restored since.
    is_halted: bool,
}

impl Vm {
    /// A state with no libraries, or `None` if there is no memory for one.
    pub fn new(host: impl Any, clock: Clock) -> Option<Self> {
        let context = Rc::new(Context {
            arena: UnsafeCell::new(Arena::new()?),
            machine: Cell::new(ptr::null_mut()),
            host: RefCell::new(Box::new(host)),
            timer: Timer::new(clock),
            running: Cell::new(ptr::null_mut()),
            limits: Cell::default(),
            weigh_at: Cell::new(MEMORY_LIMIT),
            used_at_entry: Cell::default(),
            resumers: RefCell::default(),
            trail: RefCell::default(),
        });
        let shared = Rc::as_ptr(&context);
        // SAFETY: the context outlives the state. New coroutines copy the main thread's extra space.
        let state = unsafe {
            let state = lua_newstate(limits::allocate, shared.cast_mut().cast());
            ffi::lua_getextraspace(state).cast::<*const Context>().write(shared);
            // Old objects are then left untouched, so snapshots share their pages.
            ffi::lua_gc(state, ffi::LUA_GCGEN, 0, 0);
            state
        };
        context.running.set(state);
        Some(Self { state, context, is_halted: false })
    }

    /// Runs `work` inside the state, with `machine` lent to the bindings. An error means that a limit
    /// has halted the state, which is then of no use until [`Vm::set_memory`].
    pub fn enter<T>(
        &mut self,
        machine: &mut Machine,
        limits: Limits,
        work: impl FnOnce(Lua) -> T,
    ) -> std::result::Result<T, Raised> {
        unsafe extern "C-unwind" fn protected(state: *mut ffi::lua_State) -> c_int {
            // SAFETY: `enter` passes a pointer to its closure.
            unsafe {
                (*ffi::lua_touserdata(state, 1).cast::<&mut dyn FnMut(Lua)>())(Lua::new(state));
            }
            0
        }

        if self.is_halted {
            return Err(Raised::without_place("the cart has been stopped"));
        }
        let (mut work, mut result) = (Some(work), None);
        let mut run: &mut dyn FnMut(Lua) = &mut |lua| result = work.take().map(|work| work(lua));
        let context = &*self.context;
        context.machine.set(machine);
        context.limits.set(limits);
        context.weigh_at.set(limits.memory);
        context.used_at_entry.set(self.used());
        let outer = limits::ENTERED.replace(context);
        context.timer.start(limits.time);
        // SAFETY: the state is idle, and its stack is empty.
        let ended = catch_unwind(AssertUnwindSafe(|| unsafe {
            ffi::lua_pushcfunction(self.state, protected);
            ffi::lua_pushlightuserdata(self.state, (&raw mut run).cast());
            ffi::lua_pcall(self.state, 1, 0, 0);
        }));
        context.running.set(self.state);
        context.resumers.borrow_mut().clear();
        context.machine.set(ptr::null_mut());
        limits::ENTERED.set(outer);

        self.is_halted = result.is_none();
        match (result, ended.map_err(|payload| payload.downcast::<Raised>())) {
            (Some(result), _) => {
                // SAFETY: the state is idle again. The allocator may have asked for the hook.
                unsafe { ffi::lua_sethook(self.state, None, 0, 0) };
                Ok(result)
            }
            (_, Err(Ok(halt))) => Err(*halt),
            (_, Err(Err(panic))) => Err(Raised::without_place(trampoline::panic_message(panic))),
            (_, Ok(())) => Err(Raised::without_place("a bug in Cartwheel itself: a stray error")),
        }
    }

    /// The bytes that the state's objects take, garbage included.
    pub fn used(&self) -> usize {
        // SAFETY: Lua is not running.
        unsafe { (*self.context.arena.get()).ledger.used }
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
        arena.go_back(ledger);
        fill(arena.bytes());
        self.is_halted = false;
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
    pub fn with_machine<T>(self, work: impl FnOnce(&mut Machine) -> T) -> T {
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
            self.number_functions(self.top());
        }
        let globals = self.top();
        self.open_walks();
        globals
    }

    /// Makes a library's functions objects, so that they have a place in the order of creation.
    fn number_functions(self, library: Val) {
        for (name, function) in library.sorted_entries() {
            if function.tag == layout::tag::C_FUNCTION {
                self.push(&[Val::NIL]);
                // SAFETY: the bits of a light C function are its address.
                unsafe {
                    let entry =
                        std::mem::transmute::<*mut (), ffi::lua_CFunction>(function.pointer());
                    ffi::lua_pushcclosure(self.state, entry, 1);
                }
                self.set(library, name, self.top());
                self.pop();
            }
        }
    }
}
