//! Keeping a Rust structure that is full of Lua values from one call into a state to the next.
//!
//! One Lua object, the *anchor*, keeps their objects alive. A state has one anchor at a time. It is in
//! the arena, so restoring a snapshot brings back the anchor that went with that moment.

use std::ffi::c_int;
use std::sync::atomic::{AtomicUsize, Ordering};

use mlua_sys as ffi;

use super::layout::tag;
use super::{Lua, Val};

// The anchor is a userdata, because safe code cannot reach the values that one holds. These are they.
const ID: c_int = 1;
const OBJECTS: c_int = 2;

/// A kind of structure that can be anchored.
///
/// # Safety
/// `objects` gives every collectable value that the structure holds. The structure cannot be changed
/// through a shared reference, and dropping it reads none of its values.
pub unsafe trait HoldsValues {
    /// The structure, with values that borrow a [`Lua`].
    type Structure<'lua>;

    fn objects<'lua>(structure: &Self::Structure<'lua>) -> Vec<Val<'lua>>;
}

/// A structure that can be read only through [`Lua::open`], which checks that its objects are alive.
pub struct Anchored<H: HoldsValues> {
    structure: Box<H::Structure<'static>>,
    /// No two anchors in the process have the same.
    id: i64,
}

impl Lua {
    /// Keeps this structure's objects alive, in place of those of the one that was anchored before.
    pub(crate) fn anchor<'lua, H: HoldsValues>(
        &'lua self,
        structure: H::Structure<'lua>,
    ) -> Anchored<H> {
        static COUNT: AtomicUsize = AtomicUsize::new(0);
        let id = COUNT.fetch_add(1, Ordering::Relaxed) as i64;

        let objects = H::objects(&structure);
        // These are no objects of the cart's, so they take no place in the order of creation.
        let serial = self.serial();
        let list = self.table(objects.len(), 0);
        self.fill(list, &objects);
        // SAFETY: each value that is pushed is taken by the call after it.
        let anchor = unsafe {
            self.make(|| {
                ffi::lua_newuserdatauv(self.state, 0, 2);
                self.push(id.into());
                ffi::lua_setiuservalue(self.state, -2, ID);
                self.push(list);
                ffi::lua_setiuservalue(self.state, -2, OBJECTS);
            })
        };
        self.set_serial(serial);
        self.set_field(self.registry(), "anchor", anchor);

        // SAFETY: only the lifetime changes, and `open` gives back a true one.
        let structure = unsafe { Box::from_raw(Box::into_raw(Box::new(structure)).cast()) };
        Anchored { structure, id }
    }

    /// Reads a structure, which must be the one that this state anchored last.
    pub(crate) fn open<'lua, H: HoldsValues>(
        &'lua self,
        anchored: &'lua Anchored<H>,
    ) -> &'lua H::Structure<'lua> {
        let anchor = self.registry().field("anchor");
        assert!(anchor.tag == tag::USERDATA, "nothing has been anchored");
        // SAFETY: both values that are pushed are popped.
        let id = unsafe {
            self.push(anchor);
            ffi::lua_getiuservalue(self.state, -1, ID);
            let id = self.pop();
            self.pop();
            id
        };
        assert!(id.as_int() == Some(anchored.id), "its objects may have been collected");
        // SAFETY: its objects are alive now, and the collector cannot run while `self` is borrowed.
        unsafe { &*std::ptr::from_ref(&*anchored.structure).cast() }
    }
}
