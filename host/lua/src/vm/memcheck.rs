//! Tells valgrind which parts of an arena are free. Otherwise it would see one large block, and could
//! not notice the use of a Lua object that has been collected. `.ci/valgrind` shows it noticing one.

use std::ffi::c_int;

// These only pass addresses on to valgrind, and never touch the memory.
unsafe extern "C" {
    safe fn cartwheel_memcheck_start() -> c_int;
    safe fn cartwheel_memcheck_allow(memory: *mut u8, size: usize);
    safe fn cartwheel_memcheck_forbid(memory: *mut u8, size: usize);
    safe fn cartwheel_memcheck_free(memory: *mut u8, size: usize);
}

/// Valgrind's memory checker, when the program is running under it.
#[derive(Clone, Copy)]
pub struct Memcheck(());

impl Memcheck {
    pub fn find() -> Option<Self> {
        (cartwheel_memcheck_start() != 0).then_some(Self(()))
    }

    /// The memory may be read and written. It counts as set, because Lua copies the unset bytes of
    /// values such as nil, and a snapshot copies them on.
    #[cold]
    pub fn allow(self, memory: *mut u8, size: usize) {
        cartwheel_memcheck_allow(memory, size);
    }

    /// Any use of the memory is an error.
    #[cold]
    pub fn forbid(self, memory: *mut u8, size: usize) {
        cartwheel_memcheck_forbid(memory, size);
    }

    /// The same for a block that has just been freed. A report of its use shows who freed it.
    #[cold]
    pub fn free(self, memory: *mut u8, size: usize) {
        cartwheel_memcheck_free(memory, size);
    }
}
