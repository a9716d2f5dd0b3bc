//! A Lua value, read straight from the arena.

use std::cmp::Ordering;
use std::hash::{Hash, Hasher};

use super::arena::PREFIX;
use super::layout::{self, Slot, tag};

/// A copy of a Lua value. It does not keep its object alive.
///
/// This is the contract that the rest of the `lua` module keeps: use a `Val` only while Lua can
/// reach its object (from an argument, the stack or the registry) or the collector is stopped.
///
/// Equality is Lua's raw equality, except that `1` is not `1.0` and NaN is NaN.
#[derive(Clone, Copy, Debug, Default)]
pub struct Val {
    pub(super) bits: u64,
    pub(super) tag: u8,
}

impl Val {
    /// `nil`.
    pub const NIL: Self = Self { bits: 0, tag: tag::NIL };

    /// # Safety
    /// `slot` holds a value.
    #[inline(always)]
    pub(super) unsafe fn read(slot: *const Slot) -> Self {
        // SAFETY: the caller's promise.
        unsafe { Self { bits: (*slot).bits, tag: (*slot).tag } }
    }

    /// # Safety
    /// `slot` is on a stack, where a write needs no barrier.
    #[inline(always)]
    pub(super) unsafe fn write(self, slot: *mut Slot) {
        // SAFETY: the caller's promise.
        unsafe { ((*slot).bits, (*slot).tag) = (self.bits, self.tag) }
    }

    #[inline(always)]
    pub(super) fn pointer<T>(self) -> *mut T {
        self.bits as usize as *mut T
    }

    /// Whether this is `nil`.
    #[inline(always)]
    pub fn is_nil(self) -> bool {
        self.tag & tag::TYPE == tag::NIL
    }

    /// Whether this is a table.
    #[inline(always)]
    pub fn is_table(self) -> bool {
        self.tag == tag::TABLE
    }

    /// Whether this is a function of any kind.
    pub fn is_function(self) -> bool {
        matches!(self.tag, tag::LUA_CLOSURE | tag::C_CLOSURE | tag::C_FUNCTION)
    }

    /// Whether this is a function written in Lua.
    pub fn is_lua_function(self) -> bool {
        self.tag == tag::LUA_CLOSURE
    }

    /// Whether this is a coroutine.
    pub fn is_thread(self) -> bool {
        self.tag == tag::THREAD
    }

    /// Whether this can hold other values: a table, a closure or a coroutine.
    pub fn is_container(self) -> bool {
        matches!(self.tag, tag::TABLE | tag::LUA_CLOSURE | tag::C_CLOSURE | tag::THREAD)
    }

    /// Whether this stands for a variable, as `Lua::variable` gives it.
    pub fn is_variable(self) -> bool {
        self.tag == tag::POINTER
    }

    /// Where its object is, if it has one for the collector to free.
    pub fn address(self) -> Option<u64> {
        const COLLECTABLE: u8 = 1 << 6;
        (self.tag & COLLECTABLE != 0).then_some(self.bits)
    }

    /// The address of an object or a variable.
    #[inline]
    pub fn identity(self) -> u64 {
        self.bits
    }

    /// A number that differs for different values, but for a rare clash.
    pub fn fingerprint(self) -> u64 {
        match self.tag {
            _ if self.is_nil() => 0,
            tag::TRUE | tag::FALSE => u64::from(self.tag) << 56,
            _ => self.bits ^ u64::from(self.tag).wrapping_mul(0x9e37_79b9_7f4a_7c15),
        }
    }

    /// The boolean.
    pub fn as_bool(self) -> Option<bool> {
        matches!(self.tag, tag::TRUE | tag::FALSE).then_some(self.tag == tag::TRUE)
    }

    /// The integer; a float is none.
    #[inline(always)]
    pub fn as_int(self) -> Option<i64> {
        (self.tag == tag::INT).then_some(self.bits as i64)
    }

    /// The float; an integer is none.
    #[inline(always)]
    pub fn as_float(self) -> Option<f64> {
        (self.tag == tag::FLOAT).then_some(f64::from_bits(self.bits))
    }

    /// The number, of either kind.
    #[inline(always)]
    pub fn as_number(self) -> Option<f64> {
        self.as_float().or(self.as_int().map(|number| number as f64))
    }

    /// The bytes of a string. They last as long as the string does.
    #[inline]
    pub fn as_bytes<'a>(self) -> Option<&'a [u8]> {
        let text = self.pointer::<layout::Text>();
        // SAFETY: the tag says that this is a string, and the type's contract that it is alive.
        unsafe {
            let length = match self.tag {
                tag::SHORT_STRING => usize::from((*text).short_length),
                tag::LONG_STRING => (*text).long_length,
                _ => return None,
            };
            Some(std::slice::from_raw_parts(text.add(1).cast(), length))
        }
    }

    /// The text of a string that is UTF-8.
    pub fn as_str<'a>(self) -> Option<&'a str> {
        str::from_utf8(self.as_bytes()?).ok()
    }

    /// The name that `type` gives.
    pub fn type_name(self) -> &'static str {
        const NAMES: [&str; 9] = [
            "nil", "boolean", "userdata", "number", "string", "table", "function", "userdata",
            "thread",
        ];
        NAMES[usize::from(self.tag & tag::TYPE)]
    }

    /// Where an object's serial number is kept.
    fn serial_slot(self) -> Option<*mut u64> {
        let extra = if self.is_thread() { layout::EXTRA_SPACE } else { 0 };
        let numbered = self.is_container() || self.tag == tag::USERDATA;
        numbered.then(|| self.pointer::<u8>().wrapping_sub(PREFIX + extra).cast())
    }

    /// An object's place in the order of creation, from 1; 0 for anything else.
    pub fn serial(self) -> u64 {
        // SAFETY: the allocator put the number before the object.
        self.serial_slot().map_or(0, |slot| unsafe { slot.read() })
    }

    /// Moves an object to another place in the order of creation.
    pub fn set_serial(self, serial: u64) {
        if let Some(slot) = self.serial_slot() {
            // SAFETY: as for `serial`.
            unsafe { slot.write(serial) }
        }
    }

    /// A number that never disagrees with [`Val::key_order`], and rarely ties: quicker to sort by.
    #[inline]
    pub fn sort_key(self) -> u64 {
        let (rank, within) = match (self.as_number(), self.as_bytes(), self.as_bool()) {
            (Some(number), ..) if number < 0.0 => (0, !number.to_bits()),
            (Some(number), ..) => (0, number.to_bits() | 1 << 63),
            (_, Some(bytes), _) => {
                let start = bytes.iter().zip((0..8).rev());
                (1, start.map(|(&byte, place)| u64::from(byte) << (8 * place)).sum())
            }
            (.., Some(on)) => (2, u64::from(on) << 2),
            _ => (3, self.serial() << 2),
        };
        rank << 62 | within >> 2
    }

    /// The order of `pairs`: numbers ascending, strings by byte, booleans, objects by creation.
    pub fn key_order(self, other: Self) -> Ordering {
        let rank = |key: Self| match key.tag {
            tag::INT | tag::FLOAT => 0,
            tag::SHORT_STRING | tag::LONG_STRING => 1,
            tag::FALSE => 2,
            tag::TRUE => 3,
            _ => 4,
        };
        if let (Some(a), Some(b)) = (self.as_int(), other.as_int()) {
            return a.cmp(&b);
        }
        match (rank(self), rank(other)) {
            // A float key is never whole within the integers' range, so it ties only with those
            // that round up to 2^63, which are below it.
            (0, 0) => (self.as_number().partial_cmp(&other.as_number()))
                .map_or(Ordering::Equal, |order| order.then(self.tag.cmp(&other.tag))),
            (1, 1) => self.as_bytes().cmp(&other.as_bytes()),
            (4, 4) => (self.serial(), self.bits).cmp(&(other.serial(), other.bits)),
            (a, b) => a.cmp(&b),
        }
    }
}

impl PartialEq for Val {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        match self.tag {
            _ if self.is_nil() => other.is_nil(),
            tag::TRUE | tag::FALSE => self.tag == other.tag,
            tag::LONG_STRING => self.as_bytes() == other.as_bytes(),
            _ => self.tag == other.tag && self.bits == other.bits,
        }
    }
}

impl Eq for Val {}

impl Hash for Val {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        match self.tag {
            _ if self.is_nil() => {}
            tag::TRUE | tag::FALSE => self.tag.hash(state),
            tag::LONG_STRING => self.as_bytes().hash(state),
            _ => self.bits.hash(state),
        }
    }
}

impl From<bool> for Val {
    #[inline(always)]
    fn from(on: bool) -> Self {
        Self { bits: 0, tag: if on { tag::TRUE } else { tag::FALSE } }
    }
}

impl From<i64> for Val {
    #[inline(always)]
    fn from(number: i64) -> Self {
        Self { bits: number as u64, tag: tag::INT }
    }
}

impl From<f64> for Val {
    #[inline(always)]
    fn from(number: f64) -> Self {
        Self { bits: number.to_bits(), tag: tag::FLOAT }
    }
}
