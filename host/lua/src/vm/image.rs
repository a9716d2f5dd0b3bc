//! A state as bytes that another run of the same build can load.
//!
//! The arena is full of addresses: of its own objects, and of the console's functions. Both differ in
//! the next process, so loading copies the pages and then moves every pointer (`c/walk.c`).

use std::cell::RefCell;
use std::ffi::c_void;
use std::ptr;
use std::rc::Rc;

use mlua_sys as ffi;
use serde::de::{DeserializeOwned, Error};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::layout::tag;
use super::ledger::LedgerImage;
use super::pages::PageImage;
use super::{Lua, Val, Vm, VmSnapshot};

unsafe extern "C-unwind" {
    fn cartwheel_move_state(by: *const c_void, state: *mut ffi::lua_State, context: *const c_void);
    fn cartwheel_hash_state(state: *mut ffi::lua_State) -> u64;
}

/// A snapshot that needs its state no longer.
#[derive(Serialize, Deserialize)]
pub struct VmImage {
    /// The address and size of each of the arena's chunks.
    chunks: Vec<(usize, usize)>,
    main_thread: usize,
    /// Where the console's own code lay.
    landmark: usize,
    ledger: LedgerImage,
    pages: Vec<PageImage>,
}

/// Turns the addresses of an image into those of this process.
struct Relocation {
    chunks: Vec<MovedChunk>,
    /// How far the console's own code and data have moved.
    static_shift: usize,
}

struct MovedChunk {
    from: usize,
    to: usize,
    size: usize,
}

thread_local! {
    /// Set while values are being read for an image that has just been loaded.
    static RELOCATION: RefCell<Option<Relocation>> = const { RefCell::new(None) };
}

/// An address in the console's own program, all of which moves together.
fn landmark() -> usize {
    static LANDMARK: u8 = 0;
    (&raw const LANDMARK).addr()
}

impl Relocation {
    /// Null stays as it is, and so does whatever an unused field happens to hold.
    fn object(&self, address: usize) -> usize {
        for chunk in &self.chunks {
            // Lua keeps pointers to just past the end of an array.
            if (chunk.from..=chunk.from + chunk.size).contains(&address) {
                return address - chunk.from + chunk.to;
            }
        }
        address
    }

    fn static_item(&self, address: usize) -> usize {
        if address == 0 { 0 } else { address.wrapping_add(self.static_shift) }
    }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn cartwheel_moved_object(by: &Relocation, old: *const c_void) -> *mut c_void {
    ptr::with_exposed_provenance_mut(by.object(old.addr()))
}

#[unsafe(no_mangle)]
unsafe extern "C" fn cartwheel_moved_static(by: &Relocation, old: *const c_void) -> *mut c_void {
    ptr::with_exposed_provenance_mut(by.static_item(old.addr()))
}

impl VmSnapshot {
    /// Its image, unless its state was halted or is gone. The pages are shared, so this is quick.
    pub fn image(&self) -> Option<VmImage> {
        let context = self.owner.upgrade().filter(|_| !self.is_halted)?;
        Some(VmImage {
            // SAFETY: Lua is not running, so nothing else uses the arena.
            chunks: unsafe { (*context.arena.get()).chunks() },
            main_thread: context.running.get().addr(),
            landmark: landmark(),
            ledger: self.ledger.image(),
            pages: self.pages.image(),
        })
    }
}

impl Vm {
    /// Turns a new state into the one in an image, and reads `host`, which may hold values of that
    /// state. After an error the state must not be used.
    ///
    /// # Safety
    /// This very build of the console made `image` and `host`, at one moment.
    pub unsafe fn load<T: DeserializeOwned>(
        &mut self,
        image: &VmImage,
        host: &[u8],
    ) -> Result<T, String> {
        self.is_halted = true;
        // SAFETY: Lua is not running, so nothing else uses the arena.
        let arena = unsafe { &mut *self.context.arena.get() };
        let sizes: Vec<usize> = image.chunks.iter().map(|(_, size)| *size).collect();
        arena.grow_to(&sizes).ok_or("there is no room for its memory")?;
        let mut relocation = Relocation {
            chunks: Vec::new(),
            static_shift: landmark().wrapping_sub(image.landmark),
        };
        for (&(from, size), (to, _)) in image.chunks.iter().zip(arena.chunks()) {
            relocation.chunks.push(MovedChunk { from, to, size });
        }

        let first = &relocation.chunks[0];
        let moved_offset = |offset: usize| {
            relocation.object(first.from.wrapping_add(offset)).wrapping_sub(first.to)
        };
        arena.load(&image.ledger, &image.pages, moved_offset);
        self.state = ptr::with_exposed_provenance_mut(relocation.object(image.main_thread));
        self.context.running.set(self.state);
        // SAFETY: the caller's promise, and the arena now holds the image's pages.
        unsafe {
            let context = Rc::as_ptr(&self.context);
            cartwheel_move_state((&raw const relocation).cast(), self.state, context.cast());
        }
        self.is_halted = false;

        RELOCATION.set(Some(relocation));
        let host = postcard::from_bytes(host);
        RELOCATION.set(None);
        host.map_err(|error| error.to_string())
    }
}

impl Serialize for Val<'_> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        (self.payload(), self.tag).serialize(out)
    }
}

/// A value can be read only within [`Vm::load`], so no other code can make one up.
impl<'de> Deserialize<'de> for Val<'_> {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let (bits, tag) = <(u64, u8)>::deserialize(input)?;
        RELOCATION.with_borrow(|relocation| {
            let by = relocation.as_ref().ok_or_else(|| Error::custom("no image is loading"))?;
            let bits = match tag {
                tag::INT | tag::FLOAT => bits,
                tag::C_FUNCTION => by.static_item(bits as usize) as u64,
                _ => by.object(bits as usize) as u64,
            };
            // SAFETY: the promise of `Vm::load`'s caller.
            Ok(unsafe { Val::from_parts(bits, tag) })
        })
    }
}

impl Lua {
    /// A hash of all that the cart can reach. It tells whether some code has changed anything.
    pub fn hash_state(&mut self) -> u64 {
        self.collect();
        // SAFETY: it only reads, and the collector has just finished.
        unsafe { cartwheel_hash_state(self.state) }
    }
}
