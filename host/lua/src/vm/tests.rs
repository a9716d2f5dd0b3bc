//! What valgrind sees of a state. `.ci/valgrind` runs these under it.

use std::hint::black_box;
use std::time::Duration;

use super::{Lua, Vm, run_protected};

/// Makes a string, runs the collector, and then reads the string's last byte whether or not it is
/// still there. Safe code could not do this.
fn last_byte_after_a_collection(is_held: bool, is_restored: bool) -> u8 {
    let mut vm = Vm::new((), || Duration::ZERO).unwrap();
    let mut last_byte = std::ptr::null();
    let mut work = |lua: &mut Lua| {
        let text = lua.string([7; 100]);
        last_byte = &raw const text.as_bytes().unwrap()[99];
        if is_held {
            lua.set_field(lua.registry(), "text", text);
        }
        lua.collect();
    };
    // SAFETY: the state is idle.
    unsafe { run_protected(vm.state, &mut work) };
    if is_restored {
        let snapshot = vm.snapshot();
        vm.restore(&snapshot);
    }
    // SAFETY: the byte is within the arena, which the allocator keeps set.
    black_box(unsafe { last_byte.read_volatile() })
}

#[test]
fn an_object_that_is_kept_can_be_read() {
    assert_eq!(last_byte_after_a_collection(true, false), 7);
    assert_eq!(last_byte_after_a_collection(true, true), 7);
}

/// Valgrind must report this one.
#[test]
fn a_collected_object_is_wiped() {
    assert_eq!(last_byte_after_a_collection(false, false), 0);
}

/// Valgrind must report this one too.
#[test]
fn a_collected_object_stays_wiped_through_a_snapshot() {
    assert_eq!(last_byte_after_a_collection(false, true), 0);
}

#[test]
#[should_panic = "another state's snapshot"]
fn a_snapshot_fits_only_its_own_state() {
    let [mut first, mut second] = [(); 2].map(|()| Vm::new((), || Duration::ZERO).unwrap());
    second.restore(&first.snapshot());
}
