//! A serde serializer that writes a cart's state as CBOR, or names the field that it cannot keep.
//!
//! The bytes are ciborium's, with two tags for what those leave out: [`SOME`] and [`SKIPPED`].
//! Replays hold them, so whatever an earlier release wrote must keep its meaning.

use std::any::type_name;
use std::collections::{BTreeMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};

use serde::ser::{self, Serialize};

use super::error::Error;
use super::types::{Holder, Types, is_primitive};
use crate::Value;

/// Marks a `Some` whose content would otherwise be read as `None`, such as `Some(None)`.
pub(super) const SOME: u64 = 0xCA01;
/// Stands for a field that `skip_serializing_if` left out, which is not one that was added later.
pub(super) const SKIPPED: u64 = 0xCA02;

/// As deep as ciborium decodes.
const MAX_DEPTH: usize = 256;

// The bytes that open and close CBOR's items. Lists and maps are written with no length.
const NULL: u8 = 0xF6;
const LIST: u8 = 0x9F;
const MAP: u8 = 0xBF;
const END: u8 = 0xFF;
const fn tag(number: u64) -> [u8; 3] {
    [0xD9, (number >> 8) as u8, number as u8]
}

/// For each place in a state, a sum of the hashes of the values there. A place is a path of field
/// names and then a type's name. A sum ignores order, which a `HashMap` does not keep.
pub(super) type Checksums = BTreeMap<Vec<&'static str>, u64>;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Purpose {
    /// Plain data to look at, with no tags.
    Show,
    /// Bytes to read back.
    Store,
    /// The same, with checksums.
    Compare,
}

pub(super) struct Writer<'a> {
    purpose: Purpose,
    types: &'a mut Types,
    pub bytes: Vec<u8>,
    pub checksums: Checksums,
    /// Whether a field was skipped or flattened, so that the bytes may not say everything.
    pub in_doubt: bool,
    /// If they are wanted: the number of every `ImageId` in the value.
    pub images: Option<Vec<Value>>,
    /// The fields that lead to the value being written.
    path: Vec<&'static str>,
    depth: usize,
    /// The checksum of the value being written, without the values inside it.
    checksum: u64,
    /// How many cells and locks have been written.
    cells: usize,
    /// The type and content of each `Rc` or `Arc` whose content can change.
    counted: HashSet<(&'static str, Vec<u8>)>,
}

/// What [`Writer::leave`] needs to know of the time before a value was written.
struct Entered {
    type_name: &'static str,
    holder: Holder,
    start: usize,
    outer_checksum: u64,
    cells: usize,
}

impl<'a> Writer<'a> {
    pub fn new(purpose: Purpose, types: &'a mut Types) -> Self {
        Self {
            purpose,
            types,
            bytes: Vec::new(),
            checksums: Checksums::new(),
            in_doubt: false,
            images: None,
            path: Vec::new(),
            depth: 0,
            checksum: 0,
            cells: 0,
            counted: HashSet::new(),
        }
    }

    /// Writes a value. This is compiled for each of a cart's types, so the work is done elsewhere.
    pub fn value<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<(), Error> {
        // Numbers are most of a large state, and hold nothing to look out for.
        if is_primitive(type_name::<T>()) && self.purpose != Purpose::Compare {
            return value.serialize(self);
        }
        let entered = self.enter(type_name::<T>())?;
        value.serialize(&mut *self)?;
        self.leave(entered)
    }

    /// An error, as a message that names the field being written.
    pub fn explain(&self, error: Error) -> String {
        error.within(&self.path).to_string()
    }

    fn enter(&mut self, type_name: &'static str) -> Result<Entered, Error> {
        let holder = match self.purpose {
            Purpose::Show => Holder::default(),
            Purpose::Store | Purpose::Compare => self.types.holder(type_name),
        };
        if holder.is_weak {
            return Err(ser::Error::custom("a `Weak` would come back dead; use an index instead"));
        }
        Ok(Entered {
            type_name,
            holder,
            start: self.bytes.len(),
            outer_checksum: std::mem::take(&mut self.checksum),
            cells: self.cells,
        })
    }

    fn leave(&mut self, entered: Entered) -> Result<(), Error> {
        self.cells += usize::from(entered.holder.is_cell);
        // Serde does not say which `Rc`s are the same one, but those that are have equal bytes.
        // Copies of what holds no cell behave like the original, so they are let through.
        if let Some(counted) = entered.holder.counted
            && self.cells > entered.cells
            && !self.counted.insert((counted, self.bytes[entered.start..].to_vec()))
        {
            return Err(ser::Error::custom(
                "this `Rc` or `Arc` may be shared, and its owners would come back with a copy each; \
                 keep the value in one place, and refer to it by an index",
            ));
        }
        let checksum = std::mem::replace(&mut self.checksum, entered.outer_checksum);
        if self.purpose == Purpose::Compare {
            let place = [&self.path[..], &[entered.type_name]].concat();
            let sum = self.checksums.entry(place).or_default();
            *sum = sum.wrapping_add(checksum);
        }
        Ok(())
    }

    fn note(&mut self, what: impl Hash) {
        if self.purpose == Purpose::Compare {
            let mut hasher = DefaultHasher::new();
            what.hash(&mut hasher);
            self.checksum = self.checksum.wrapping_add(hasher.finish());
        }
    }

    fn scalar<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<(), Error> {
        let start = self.bytes.len();
        ciborium::into_writer(value, &mut self.bytes).map_err(ser::Error::custom)?;
        if self.purpose == Purpose::Compare {
            // The type counts too: the bytes of 1u8 and 1u32 are the same.
            self.note((type_name::<T>(), self.bytes[start..].to_vec()));
        }
        Ok(())
    }

    /// Checks that there is room for this many more levels.
    fn room(&self, levels: usize) -> Result<(), Error> {
        if self.depth + levels > MAX_DEPTH {
            let cause = format!("it nests more than {MAX_DEPTH} levels deep; use a `Vec`");
            return Err(ser::Error::custom(cause));
        }
        Ok(())
    }

    fn open(&mut self, kind: u8) -> Result<&mut Self, Error> {
        self.room(1)?;
        self.depth += 1;
        self.bytes.push(kind);
        self.note(kind);
        Ok(self)
    }

    /// Opens a map whose one key is the variant's name.
    fn open_variant(&mut self, variant: &'static str) -> Result<&mut Self, Error> {
        self.open(MAP)?.scalar(variant)?;
        Ok(self)
    }

    fn close(&mut self, levels: usize) -> Result<(), Error> {
        self.depth -= levels;
        self.bytes.extend(std::iter::repeat_n(END, levels));
        Ok(())
    }

    fn field<T: Serialize + ?Sized>(&mut self, name: &'static str, value: &T) -> Result<(), Error> {
        self.begin_field(name)?;
        self.value(value)?;
        // After an error the name stays, for the message.
        self.path.pop();
        Ok(())
    }

    fn begin_field(&mut self, name: &'static str) -> Result<(), Error> {
        self.path.push(name);
        ciborium::into_writer(name, &mut self.bytes).map_err(ser::Error::custom)
    }

    fn skip(&mut self, name: &'static str) -> Result<(), Error> {
        if self.purpose != Purpose::Show {
            self.in_doubt = true;
            self.begin_field(name)?;
            self.room(1)?;
            self.bytes.extend(tag(SKIPPED));
            self.bytes.push(NULL);
            self.path.pop();
        }
        Ok(())
    }

    /// Tags the content of a `Some`, which begins at `start`, if it could be taken for `None`.
    fn mark_some(&mut self, start: usize) -> Result<(), Error> {
        self.note("Some");
        let content = &self.bytes[start..];
        let tags = content.chunks(3).take_while(|bytes| **bytes == tag(SOME)).count();
        if self.purpose != Purpose::Show && content.get(3 * tags) == Some(&NULL) {
            self.room(tags + 1)?;
            self.bytes.splice(start..start, tag(SOME));
        }
        Ok(())
    }
}

macro_rules! scalars {
    ($($method:ident($kind:ty))*) => {$(
        fn $method(self, value: $kind) -> Result<(), Error> {
            self.scalar(&value)
        }
    )*};
}

impl ser::Serializer for &mut Writer<'_> {
    type Ok = ();
    type Error = Error;
    type SerializeSeq = Self;
    type SerializeTuple = Self;
    type SerializeTupleStruct = Self;
    type SerializeTupleVariant = Self;
    type SerializeMap = Self;
    type SerializeStruct = Self;
    type SerializeStructVariant = Self;

    scalars! {
        serialize_bool(bool) serialize_char(char) serialize_str(&str)
        serialize_i8(i8) serialize_i16(i16) serialize_i32(i32) serialize_i64(i64)
        serialize_u8(u8) serialize_u16(u16) serialize_u32(u32) serialize_u64(u64)
        serialize_i128(i128) serialize_u128(u128) serialize_f32(f32) serialize_f64(f64)
    }

    fn serialize_bytes(self, bytes: &[u8]) -> Result<(), Error> {
        self.scalar(serde_bytes::Bytes::new(bytes))
    }

    fn serialize_none(self) -> Result<(), Error> {
        self.scalar(&None::<()>)
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Result<(), Error> {
        let start = self.bytes.len();
        self.value(value)?;
        self.mark_some(start)
    }

    fn serialize_unit(self) -> Result<(), Error> {
        self.scalar(&())
    }

    fn serialize_unit_struct(self, name: &'static str) -> Result<(), Error> {
        self.note(name);
        self.scalar(&())
    }

    fn serialize_unit_variant(self, _: &str, _: u32, variant: &'static str) -> Result<(), Error> {
        self.scalar(variant)
    }

    fn serialize_newtype_struct<T>(self, name: &'static str, value: &T) -> Result<(), Error>
    where
        T: Serialize + ?Sized,
    {
        if let ("ImageId", Some(images)) = (name, &mut self.images) {
            images.extend(super::to_value(value));
        }
        self.value(value)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: &'static str,
        _: u32,
        variant: &'static str,
        value: &T,
    ) -> Result<(), Error> {
        self.open_variant(variant)?.value(value)?;
        self.close(1)
    }

    fn serialize_seq(self, _: Option<usize>) -> Result<Self, Error> {
        self.open(LIST)
    }

    fn serialize_tuple(self, _: usize) -> Result<Self, Error> {
        self.open(LIST)
    }

    fn serialize_tuple_struct(self, name: &'static str, _: usize) -> Result<Self, Error> {
        self.note(name);
        self.open(LIST)
    }

    fn serialize_tuple_variant(
        self,
        _: &'static str,
        _: u32,
        variant: &'static str,
        _: usize,
    ) -> Result<Self, Error> {
        self.open_variant(variant)?.open(LIST)
    }

    fn serialize_map(self, length: Option<usize>) -> Result<Self, Error> {
        // A struct with a flattened field is written as a map of unknown length.
        self.in_doubt |= length.is_none();
        self.open(MAP)
    }

    fn serialize_struct(self, name: &'static str, _: usize) -> Result<Self, Error> {
        self.note(name);
        self.open(MAP)
    }

    fn serialize_struct_variant(
        self,
        _: &'static str,
        _: u32,
        variant: &'static str,
        _: usize,
    ) -> Result<Self, Error> {
        self.open_variant(variant)?.open(MAP)
    }

    fn is_human_readable(&self) -> bool {
        false
    }
}

/// Serde's traits for what is written item by item, each with the number of levels that it closes.
macro_rules! lists {
    ($($name:ident { $($method:ident)* } $levels:literal)*) => {$(
        impl ser::$name for &mut Writer<'_> {
            type Ok = ();
            type Error = Error;

            $(fn $method<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<(), Error> {
                self.value(value)
            })*

            fn end(self) -> Result<(), Error> {
                self.close($levels)
            }
        }
    )*};
}

lists! {
    SerializeSeq { serialize_element } 1
    SerializeTuple { serialize_element } 1
    SerializeTupleStruct { serialize_field } 1
    SerializeTupleVariant { serialize_field } 2
    SerializeMap { serialize_key serialize_value } 1
}

/// The same for what is written field by field.
macro_rules! structs {
    ($($name:ident $levels:literal)*) => {$(
        impl ser::$name for &mut Writer<'_> {
            type Ok = ();
            type Error = Error;

            fn serialize_field<T>(&mut self, name: &'static str, value: &T) -> Result<(), Error>
            where
                T: Serialize + ?Sized,
            {
                self.field(name, value)
            }

            fn skip_field(&mut self, name: &'static str) -> Result<(), Error> {
                self.skip(name)
            }

            fn end(self) -> Result<(), Error> {
                self.close($levels)
            }
        }
    )*};
}

structs! {
    SerializeStruct 1
    SerializeStructVariant 2
}
