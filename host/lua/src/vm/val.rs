//! A Lua value, read straight from the arena.

use std::hash::{Hash, Hasher};
use std::marker::PhantomData;

use super::Lua;
use super::layout::{self, Slot, tag};

/// A copy of a Lua value. It borrows the [`Lua`] that it came from, so its object cannot be collected
/// while it exists. Nor can the bytes of a string outlive that borrow:
///
/// ```compile_fail
/// # use cartwheel_lua::vm::Val;
/// fn keep(text: Val) -> Option<&'static [u8]> {
///     text.as_bytes()
/// }
/// ```
///
/// Equality is Lua's raw equality, except that `1` is not `1.0` and NaN is NaN.
#[derive(Clone, Copy, Debug, Default)]
pub struct Val<'lua> {
    /// Lua's union. Only a number fills all of it: a pointer may be shorter, and a boolean has no
    /// part in it at all. The rest is whatever was there before, so read it by kind.
    bits: u64,
    pub(super) tag: u8,
    lua: PhantomData<&'lua Lua>,
}

impl<'lua> Val<'lua> {
    /// `nil`.
    pub const NIL: Self = Self::plain(0, tag::NIL);

    const fn plain(bits: u64, tag: u8) -> Self {
        Self { bits, tag, lua: PhantomData }
    }

    /// # Safety
    /// These are the parts of a value that stays alive for `'lua`.
    #[inline(always)]
    pub(super) const unsafe fn from_parts(bits: u64, tag: u8) -> Self {
        Self::plain(bits, tag)
    }

    /// A light userdata: an address that Lua and this type only compare.
    pub(super) fn from_address(address: usize) -> Self {
        Self::plain(address as u64, tag::POINTER)
    }

    /// # Safety
    /// `slot` holds a value that stays alive for `'lua`.
    #[inline(always)]
    pub(super) unsafe fn read(slot: *const Slot) -> Self {
        // SAFETY: the caller's promise.
        unsafe { Self::plain((*slot).bits, (*slot).tag) }
    }

    /// # Safety
    /// The collector need not hear of the write: `slot` is on a stack, or this is no object.
    #[inline(always)]
    pub(super) unsafe fn write(self, slot: *mut Slot) {
        // SAFETY: the caller's promise.
        unsafe {
            (*slot).bits = self.bits;
            (*slot).tag = self.tag;
        }
    }

    /// The same value under another borrow.
    ///
    /// # Safety
    /// It is not used after its object has been collected.
    #[inline(always)]
    pub(super) unsafe fn with_lifetime<'other>(self) -> Val<'other> {
        Val::plain(self.bits, self.tag)
    }

    #[inline(always)]
    pub(super) fn pointer<T>(self) -> *mut T {
        // A short pointer is the low half of the union only where the low bytes come first.
        const { assert!(cfg!(target_endian = "little") || size_of::<usize>() == size_of::<u64>()) };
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

    /// Whether this stands for a variable, as [`Lua::variable`] gives it.
    pub fn is_variable(self) -> bool {
        self.tag == tag::POINTER
    }

    /// Whether this has an object for the collector to free.
    pub fn is_collectable(self) -> bool {
        self.tag & tag::COLLECTABLE != 0
    }

    /// The address of an object or a variable.
    #[inline]
    pub fn address(self) -> usize {
        self.bits as usize
    }

    /// The part of the union that this kind of value uses.
    #[inline(always)]
    pub(super) fn payload(self) -> u64 {
        match self.tag {
            tag::INT | tag::FLOAT => self.bits,
            tag::TRUE | tag::FALSE => 0,
            _ if self.is_nil() => 0,
            _ => self.address() as u64,
        }
    }

    /// A number that differs for different values, but for a rare clash.
    pub fn fingerprint(self) -> u64 {
        match self.tag {
            _ if self.is_nil() => 0,
            tag::TRUE | tag::FALSE => u64::from(self.tag) << 56,
            _ => self.payload() ^ u64::from(self.tag).wrapping_mul(0x9e37_79b9_7f4a_7c15),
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

    /// The bytes of a string.
    #[inline]
    pub fn as_bytes(self) -> Option<&'lua [u8]> {
        let text = self.pointer::<layout::Text>();
        // SAFETY: the tag says that this is a string. It is alive for `'lua`, and never changes.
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
    pub fn as_str(self) -> Option<&'lua str> {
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
}

impl PartialEq for Val<'_> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        if self.tag != other.tag {
            // Lua has several kinds of nil.
            return self.is_nil() && other.is_nil();
        }
        // Equal short strings are one object, but equal long ones need not be.
        self.payload() == other.payload()
            || (self.tag == tag::LONG_STRING && self.as_bytes() == other.as_bytes())
    }
}

impl Eq for Val<'_> {}

impl Hash for Val<'_> {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        match self.tag {
            tag::TRUE | tag::FALSE => self.tag.hash(state),
            tag::LONG_STRING => self.as_bytes().hash(state),
            _ => self.payload().hash(state),
        }
    }
}

impl From<bool> for Val<'_> {
    #[inline(always)]
    fn from(on: bool) -> Self {
        Self::plain(0, if on { tag::TRUE } else { tag::FALSE })
    }
}

impl From<i64> for Val<'_> {
    #[inline(always)]
    fn from(number: i64) -> Self {
        Self::plain(number as u64, tag::INT)
    }
}

impl From<f64> for Val<'_> {
    #[inline(always)]
    fn from(number: f64) -> Self {
        Self::plain(number.to_bits(), tag::FLOAT)
    }
}

#[cfg(test)]
mod tests {
    use std::hash::{BuildHasher, RandomState};

    use super::*;

    #[test]
    fn the_part_of_the_union_that_a_kind_does_not_use_is_ignored() {
        // This is 0 where a pointer fills the union.
        let beyond_a_pointer = !(usize::MAX as u64);
        let hasher = RandomState::new();
        for (tag, unused) in [(tag::NIL, !0), (tag::TRUE, !0), (tag::POINTER, beyond_a_pointer)] {
            let clean = Val::plain(64, tag);
            let soiled = Val::plain(64 | unused, tag);
            assert_eq!(clean, soiled);
            assert_eq!(hasher.hash_one(clean), hasher.hash_one(soiled));
            assert_eq!(clean.fingerprint(), soiled.fingerprint());
        }
        assert_ne!(Val::from(64i64), Val::from(64i64 | 1 << 40));
        assert_ne!(Val::from(true), Val::from(false));
    }
}
