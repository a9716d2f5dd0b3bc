//! What the allocator, the callbacks and the bindings of one state share. It is outside the arena.

use std::any::Any;
use std::cell::{Cell, RefCell, RefMut, UnsafeCell};
use std::ffi::c_void;
use std::ptr;
use std::rc::Rc;

use cartwheel_core::{Clock, Machine, Random};
use mlua_sys as ffi;

use super::arena::Arena;
use super::fuel::Timer;
use super::key_index::KeyIndexes;
use super::limits::Limits;
use super::trace::Trail;
use super::tracer::Tracer;

pub type Allocator =
    unsafe extern "C-unwind" fn(*mut c_void, *mut c_void, usize, usize) -> *mut c_void;

unsafe extern "C-unwind" {
    /// `mlua_sys` declares this with an allocator that cannot unwind.
    fn lua_newstate(allocator: Allocator, context: *mut c_void) -> *mut ffi::lua_State;
}

thread_local! {
    /// The cart's state that this thread is inside, if any.
    pub static ENTERED: Cell<*const Context> = const { Cell::new(ptr::null()) };
}

pub struct Context {
    pub arena: UnsafeCell<Arena>,
    /// The machine that was lent to [`super::Vm::enter`]. A test script has none.
    pub machine: Cell<*mut Machine>,
    /// The generator of `math.random`: the machine's, or a test script's own.
    pub random: Cell<*mut Random>,
    /// What the state's owner keeps for its bindings.
    host: RefCell<Box<dyn Any>>,
    pub extend_recipe: Cell<super::ExtendRecipe>,
    pub timer: Timer,
    pub limits: Cell<Limits>,
    /// The use of memory at which garbage is collected, and what is left is held against the limit.
    pub next_gc_at: Cell<usize>,
    pub used_at_entry: Cell<usize>,
    /// The main thread or coroutine that is running.
    pub running: Cell<*mut ffi::lua_State>,
    /// The threads that are waiting for the running coroutine, outermost first.
    pub resumers: RefCell<Vec<*mut ffi::lua_State>>,
    pub trail: RefCell<Trail>,
    pub tracer: RefCell<Tracer>,
    pub key_indexes: RefCell<KeyIndexes>,
}

impl Context {
    /// Makes a state with no libraries in an empty arena. It is `running`, and lives as long as the
    /// context does. `allocator` is passed the context.
    pub fn with_new_state(
        arena: Arena,
        allocator: Allocator,
        host: impl Any,
        clock: Clock,
    ) -> Rc<Self> {
        let context = Rc::new(Self {
            arena: UnsafeCell::new(arena),
            machine: Cell::new(ptr::null_mut()),
            random: Cell::new(ptr::null_mut()),
            host: RefCell::new(Box::new(host)),
            extend_recipe: Cell::new(|_, recipe, _, _| recipe),
            timer: Timer::new(clock),
            limits: Cell::default(),
            next_gc_at: Cell::new(usize::MAX),
            used_at_entry: Cell::default(),
            running: Cell::new(ptr::null_mut()),
            resumers: RefCell::default(),
            trail: RefCell::default(),
            tracer: RefCell::default(),
            key_indexes: RefCell::default(),
        });
        let address = Rc::as_ptr(&context);
        // SAFETY: an empty arena has room for a state. Each coroutine gets a copy of the main thread's
        // extra space, so all of them find the context there.
        unsafe {
            let state = lua_newstate(allocator, address.cast_mut().cast());
            ffi::lua_getextraspace(state).cast::<*const Self>().write(address);
            context.running.set(state);
        }
        context
    }

    pub fn host<T: Any>(&self) -> RefMut<'_, T> {
        RefMut::map(self.host.borrow_mut(), |host| {
            host.downcast_mut().expect("the host's own type")
        })
    }

    /// The bytes that the state's objects take, garbage included.
    #[inline]
    pub fn used(&self) -> usize {
        // SAFETY: only the allocator borrows the arena while Lua runs, and it calls nothing meanwhile.
        unsafe { (*self.arena.get()).ledger.used }
    }
}
