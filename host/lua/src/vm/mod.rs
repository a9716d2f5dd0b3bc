//! A Lua state that can be copied, stopped and called safely. All unsafe Lua code is in here.
//!
//! Begin with [`Vm`], which owns a state, then [`Lua`] and [`Val`], through which Rust uses one.

mod anchor;
mod arena;
mod callbacks;
mod closure;
mod context;
mod fuel;
mod handle;
mod image;
mod key_index;
mod layout;
mod ledger;
mod library;
mod limits;
mod memcheck;
mod objects;
mod order;
mod pages;
mod prototype;
mod script;
mod stack;
mod table;
#[cfg(test)]
mod tests;
mod trace;
mod tracer;
mod trampoline;
mod val;
mod waiting;

use std::any::Any;
use std::cell::RefMut;
use std::ffi::c_int;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::ptr;
use std::rc::{Rc, Weak};

use cartwheel_core::{Clock, Machine};
use mlua_sys as ffi;

pub(crate) use anchor::{Anchored, HoldsValues};
use arena::Arena;
pub use closure::Upvalue;
use context::{Context, ENTERED};
pub use fuel::BYTES_PER_UNIT;
pub use handle::{Class, Handle};
pub use image::VmImage;
use ledger::Ledger;
pub use library::{CALL_WITHOUT_YIELD, ORDERED, SANDBOXED};
pub use limits::{Limits, MEMORY_LIMIT};
pub use order::RECIPE_LIMIT;
use pages::{Copier, Pages};
pub use prototype::{MARK_NAME, MARK_PARAMETER, MARK_SITE_LIMIT, Prototype};
pub(crate) use script::with_script_state;
pub use stack::{Held, Lua};
pub use trace::{FAILED_LOCALS, Frame, Origin, Raised};
pub use trampoline::{Binding, Call, Error, Result, Results, ToLua};
pub use val::Val;
pub use waiting::Waiting;

/// The address space to ask for, most first. It is more than a cart may use, because a reload holds
/// two loads at once, and a growing table holds its old and new parts.
const CAPACITIES: [usize; 3] = [448 << 20, 288 << 20, 160 << 20];

unsafe extern "C-unwind" {
    fn cartwheel_begin_frame(state: *mut ffi::lua_State, serial: *const u64);
}

/// Gives the recipe of a table from this frame that has come to a mark. It gets the table's recipe so far,
/// the mark's site, and whether the code around the mark shows that the table is new.
pub type ExtendRecipe = fn(&Lua, u32, u32, bool) -> u32;

/// A cart's Lua state, in its own arena. Dropping it frees the arena; nothing in there needs closing.
pub struct Vm {
    state: *mut ffi::lua_State,
    context: Rc<Context>,
    copier: Copier,
    /// Whether it has been halted, and not restored since.
    is_halted: bool,
}

/// A whole state at one moment.
pub struct VmSnapshot {
    pages: Rc<Pages>,
    ledger: Ledger,
    is_halted: bool,
    /// The pages are full of addresses, so they fit only the arena that they came from.
    owner: Weak<Context>,
}

impl VmSnapshot {
    /// The serial number of its latest object.
    pub fn serial(&self) -> u64 {
        self.ledger.serial
    }

    /// Its share of the memory that snapshots hold.
    pub fn bytes(&self) -> usize {
        self.pages.bytes() + self.ledger.bytes()
    }
}

impl Vm {
    /// A state with no libraries, or `None` if there is no memory for one. `host` is kept for the
    /// bindings, and time limits are measured on `clock`.
    pub fn new(host: impl Any, clock: Clock) -> Option<Self> {
        let context =
            Context::with_new_state(Arena::new(&CAPACITIES)?, limits::allocate, host, clock);
        let state = context.running.get();
        // The generational collector leaves old objects untouched, so snapshots share their pages.
        // SAFETY: the state is idle.
        unsafe { ffi::lua_gc(state, ffi::LUA_GCGEN, 0, 0) };
        Some(Self { state, context, copier: Copier::default(), is_halted: false })
    }

    /// Runs `work` inside the state, with `machine` lent to the bindings. An error means that a limit
    /// has halted the state, which is then of no use until [`Vm::restore`].
    pub fn enter<T>(
        &mut self,
        machine: &mut Machine,
        limits: Limits,
        work: impl FnOnce(&mut Lua) -> T,
    ) -> std::result::Result<T, Raised> {
        // With one state open at a time, no value can be carried from one into another.
        assert!(ENTERED.get().is_null(), "a thread is inside one cart at a time");
        if self.is_halted {
            return Err(Raised::without_place("the cart has been stopped"));
        }

        let context = &*self.context;
        let machine = ptr::from_mut(machine);
        context.machine.set(machine);
        // SAFETY: the machine is borrowed until this call ends.
        context.random.set(unsafe { &raw mut (*machine).random });
        context.limits.set(limits);
        context.next_gc_at.set(limits.memory);
        context.used_at_entry.set(context.used());
        context.timer.start(limits.time);
        ENTERED.set(context);
        // SAFETY: the state is idle, and the count lives as long as it does.
        unsafe {
            cartwheel_begin_frame(self.state, &raw const (*context.arena.get()).ledger.serial)
        };

        let mut work = Some(work);
        let mut result = None;
        let mut run = |lua: &mut Lua| result = work.take().map(|work| work(lua));
        // SAFETY: the state is idle.
        let ended =
            catch_unwind(AssertUnwindSafe(|| unsafe { run_protected(self.state, &mut run) }));

        ENTERED.set(ptr::null());
        context.machine.set(ptr::null_mut());
        context.random.set(ptr::null_mut());
        // A halt may have come from inside a coroutine.
        context.running.set(self.state);
        context.resumers.borrow_mut().clear();

        if let Some(result) = result {
            // The allocator may have asked for the hook at the last moment.
            // SAFETY: the state is idle again.
            unsafe { ffi::lua_sethook(self.state, None, 0, 0) };
            return Ok(result);
        }
        self.is_halted = true;
        Err(match ended.map_err(|payload| payload.downcast::<Raised>()) {
            Err(Ok(halt)) => *halt,
            Err(Err(panic)) => Raised::without_place(trampoline::panic_message(panic)),
            Ok(()) => Raised::without_place("a bug in Cartwheel itself: a stray error"),
        })
    }

    /// Says what to do at the marks in annotated code.
    pub fn on_mark(&self, extend: ExtendRecipe) {
        self.context.extend_recipe.set(extend);
    }

    /// The serial number of the latest object.
    pub fn serial(&self) -> u64 {
        // SAFETY: Lua is not running, so nothing else uses the arena.
        unsafe { (*self.context.arena.get()).ledger.serial }
    }

    /// The bytes that the state's objects take, garbage included.
    pub fn used(&self) -> usize {
        self.context.used()
    }

    /// What was given to [`Vm::new`].
    pub fn host<T: Any>(&self) -> RefMut<'_, T> {
        self.context.host()
    }

    /// Copies the state. Pages that have not changed are shared with the copy before.
    pub fn snapshot(&mut self) -> VmSnapshot {
        // SAFETY: Lua is not running, so nothing else uses the arena.
        let arena = unsafe { &mut *self.context.arena.get() };
        VmSnapshot {
            pages: arena.with_pages(|pages| self.copier.copy(&pages)),
            ledger: arena.ledger.clone(),
            is_halted: self.is_halted,
            owner: Rc::downgrade(&self.context),
        }
    }

    /// Does a little of the packing that snapshots have put off.
    pub fn tidy(&mut self) {
        self.copier.tidy();
    }

    /// Goes to one of this state's own snapshots, older or newer.
    pub fn restore(&mut self, snapshot: &VmSnapshot) {
        assert!(snapshot.owner.as_ptr() == Rc::as_ptr(&self.context), "another state's snapshot");
        // SAFETY: as for `snapshot`.
        let arena = unsafe { &mut *self.context.arena.get() };
        arena.set_ledger(&snapshot.ledger);
        arena.with_pages(|pages| self.copier.write(&snapshot.pages, pages));
        // They point at objects of the moment that has just been left.
        self.context.key_indexes.borrow_mut().clear();
        self.is_halted = snapshot.is_halted;
    }
}

/// Runs `work` as a C function that Lua has called, which gives it a stack to work on.
///
/// # Safety
/// `state` is the idle main thread of a state with a [`Context`].
unsafe fn run_protected(state: *mut ffi::lua_State, mut work: &mut dyn FnMut(&mut Lua)) {
    unsafe extern "C-unwind" fn call_work(state: *mut ffi::lua_State) -> c_int {
        // SAFETY: the argument is the pointer that is pushed below.
        unsafe {
            let work = ffi::lua_touserdata(state, 1).cast::<&mut dyn FnMut(&mut Lua)>();
            ffi::lua_settop(state, 0);
            (*work)(&mut Lua::new(state));
        }
        0
    }
    // SAFETY: an idle state's stack has room for the function and its argument.
    unsafe {
        ffi::lua_pushcfunction(state, call_work);
        ffi::lua_pushlightuserdata(state, (&raw mut work).cast());
        ffi::lua_pcall(state, 1, 0, 0);
    }
}
