//! Keeping a Rust structure that is full of Lua values from one call into a state to the next.
//!
//! One Lua object, the *anchor*, keeps their objects alive. A state has one anchor at a time. It is in
//! the arena, so restoring a snapshot brings back the anchor that went with that moment.

use std::ffi::c_int;
use std::sync::atomic::{AtomicUsize, Ordering};

use mlua_sys as ffi;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::layout::tag;
use super::{Lua, Val};

// The anchor is a userdata, because safe code cannot reach the values that one holds. These are they.
const ID: c_int = 1;
const OBJECTS: c_int = 2;

static COUNT: AtomicUsize = AtomicUsize::new(0);

/// A kind of structure that can be anchored.
///
/// # Safety
/// `objects` gives every collectable value that the structure holds. The structure cannot be changed
/// through a shared reference, and dropping it reads none of its values. Apart from its values, it is
/// `Send` and `Sync`.
pub unsafe trait HoldsValues {
    /// The structure, with values that borrow a [`Lua`].
    type Structure<'lua>;

    fn objects<'lua>(structure: &Self::Structure<'lua>) -> Vec<Val<'lua>>;
}

/// A structure that can be read only through [`Lua::open`], which checks that its objects are alive.
pub struct Anchored<H: HoldsValues> {
    structure: Box<H::Structure<'static>>,
    /// No two anchors of one state have the same.
    id: i64,
}

// SAFETY: its values are followed only through `Lua::open`, on their state's own thread. Any other
// thread can only copy their bits. The rest of it is safe to share, by the promise of `HoldsValues`.
unsafe impl<H: HoldsValues> Send for Anchored<H> {}
// SAFETY: as above.
unsafe impl<H: HoldsValues> Sync for Anchored<H> {}

impl<H: HoldsValues<Structure<'static>: Serialize>> Serialize for Anchored<H> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        (self.id, &self.structure).serialize(out)
    }
}

impl<'de, H: HoldsValues<Structure<'static>: Deserialize<'de>>> Deserialize<'de> for Anchored<H> {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let (id, structure) = <(i64, _)>::deserialize(input)?;
        // Another process chose this id, and no later anchor of the same state may have it.
        COUNT.fetch_max(id as usize + 1, Ordering::Relaxed);
        Ok(Self { structure, id })
    }
}

impl Lua {
    /// Keeps this structure's objects alive, in place of those of the one that was anchored before.
    pub(crate) fn anchor<'lua, H: HoldsValues>(
        &'lua self,
        structure: H::Structure<'lua>,
    ) -> Anchored<H> {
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
