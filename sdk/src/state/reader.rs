//! A serde deserializer that reads a saved tree into types that may have changed since.
//!
//! Fields that the type no longer has are skipped. A field that the tree lacks comes from the same
//! place in a tree of initial values, and failing that is its serde default, or zero, empty or the
//! first variant. The items of a list or map have no such place: the initial ones are other items.
//!
//! Generic code here is compiled again for each of a cart's types at every rebuild. So it does as
//! little as it can, and each method visits only the kinds of value that it asks for.

use std::any::type_name;
use std::cell::Cell;

use ciborium::Value as Tree;
use serde::de::{self, DeserializeOwned, Deserializer as _, Visitor};

use super::error::{Error, Fields, Need, Owner};
use super::initial::{common_item, field, is_partial};
use super::parts::{Entries, Items, Members, Variant};
use super::writer::{SKIPPED, SOME};

/// Zero values nest no deeper than this, so that a recursive enum ends in an error.
const MAX_ZERO_DEPTH: u8 = 32;

/// Reads `saved` as a `T`. The error names the field that does not fit.
///
/// It also says whether the result may differ from what was written, because a type asked what kind
/// of value was there, as an untagged enum does, or passed over a field.
pub fn read<T: DeserializeOwned>(
    saved: &Tree,
    initial: Option<&Tree>,
) -> Result<(T, bool), String> {
    // Only serde's derived code knows which absent fields have an alias or a default attribute,
    // so the read is tried as it is. When serde complains of a field, that field's need is noted and
    // the read starts again.
    let mut notes = Notes::default();
    loop {
        let reader = Reader { saved: Some(saved), initial, notes: &notes, zero_depth: 0 };
        match T::deserialize(reader) {
            Ok(value) => return Ok((value, notes.guessed.get())),
            Err(Error::Placed(owner, need)) if !notes.needs.contains(&(owner, need)) => {
                notes.needs.push((owner, need));
            }
            Err(error) => return Err(error.to_string()),
        }
    }
}

#[derive(Default)]
struct Notes {
    needs: Vec<(Owner, Need)>,
    guessed: Cell<bool>,
}

#[derive(Clone, Copy)]
pub(super) struct Reader<'a> {
    /// `None` reads as the zero of whatever type is asked for.
    pub saved: Option<&'a Tree>,
    initial: Option<&'a Tree>,
    notes: &'a Notes,
    zero_depth: u8,
}

/// Whether `skip_serializing_if` left the value out.
pub(super) fn is_skipped(tree: &Tree) -> bool {
    matches!(tree, Tree::Tag(SKIPPED, _))
}

impl<'a> Reader<'a> {
    /// Reads a skipped value as the empty one. Only the types that call this have a value that
    /// plainly goes with being skipped: a number could have been anything.
    fn or_empty(self) -> Self {
        Reader { saved: self.saved.filter(|saved| !is_skipped(saved)), ..self }
    }

    fn child(self, saved: Option<&'a Tree>, initial: Option<&'a Tree>) -> Self {
        let zero_depth = self.zero_depth.saturating_add(u8::from(saved.is_none()));
        Reader { saved, initial, zero_depth, ..self }
    }

    /// The items of a list, or `len` zeros if nothing was saved. `initial` gives the initial value
    /// at an index.
    fn items(self, len: usize, initial: &dyn Fn(usize) -> Option<&'a Tree>) -> Items<'a> {
        let saved = self.saved.and_then(Tree::as_array);
        let item = |index| self.child(saved.and_then(|items| items.get(index)), initial(index));
        Items(Vec::from_iter((0..saved.map_or(len, Vec::len)).map(item)).into_iter().enumerate())
    }

    /// The parts of a tuple, or the items of an array. Play can move an array's items about, so
    /// they are given only what all the initial ones have in common, which is `shared`.
    fn parts(self, len: usize, shared: &'a Option<Tree>, is_array: bool) -> Items<'a> {
        if is_array {
            self.items(len, &|_| shared.as_ref())
        } else {
            self.items(len, &|index| self.initial?.as_array()?.get(index))
        }
    }

    /// The entries of a map.
    fn entries(self) -> Entries<'a> {
        let saved = self.saved.and_then(Tree::as_map).into_iter().flatten();
        let child = |tree| self.child(Some(tree), None);
        let rest = saved.map(|(key, value)| (child(key), child(value)));
        Entries { rest: Vec::from_iter(rest).into_iter(), value: None }
    }

    /// The fields that a struct is to be given.
    fn fields(self, owner: Owner) -> Members<'a> {
        let has_need = |need| self.notes.needs.contains(&(owner, need));
        let mut members = Vec::new();
        let mut unread = self.saved.and_then(Tree::as_map).map_or(0, Vec::len);
        for &name in owner.fields {
            let initial = field(self.initial, name);
            let mut saved = field(self.saved, name);
            unread = unread.saturating_sub(usize::from(saved.is_some()));
            if saved.is_none() && !has_need(Need::Omit(name)) {
                saved = initial.filter(|tree| !is_partial(tree));
            }
            if saved.is_some() || has_need(Need::Zero(name)) {
                members.push((name, self.child(saved, initial)));
            }
        }
        if unread > 0 {
            self.notes.guessed.set(true);
        }
        Members { rest: members.into_iter(), value: None }
    }

    /// Refuses what was saved unless it is of a kind that `fits`.
    fn expect(self, fits: fn(&Tree) -> bool, expected: &dyn de::Expected) -> Result<(), Error> {
        match self.saved {
            Some(saved) if !fits(saved) => Err(Error::wrong_kind(saved, expected)),
            _ => Ok(()),
        }
    }

    /// A whole number, which may have been saved as a float or, if it is very large, as text.
    fn whole(self, expected: &dyn de::Expected) -> Result<i128, Error> {
        match self.saved {
            None => Ok(0),
            Some(Tree::Integer(whole)) => Ok((*whole).into()),
            Some(&Tree::Float(x)) if x as i64 as f64 == x => Ok(x as i128),
            Some(saved @ Tree::Text(text)) => {
                let large = text.parse::<u64>().ok().filter(|&n| i64::try_from(n).is_err());
                large.map(i128::from).ok_or_else(|| Error::wrong_kind(saved, expected))
            }
            Some(other) => Err(Error::wrong_kind(other, expected)),
        }
    }

    fn real(self, expected: &dyn de::Expected) -> Result<f64, Error> {
        match self.saved {
            Some(Tree::Float(real)) => Ok(*real),
            _ => self.whole(expected).map(|whole| whole as f64),
        }
    }

    fn variant(self, name: &str, variants: Fields) -> Result<Variant<'a>, Error> {
        let (variant, content) = match (self.saved, variants.first()) {
            (None, Some(first)) if self.zero_depth < MAX_ZERO_DEPTH => (*first, None),
            (None, _) => return Err(de::Error::custom(format!("`{name}` has no plain default"))),
            (Some(Tree::Text(variant)), _) => (variant.as_str(), None),
            (Some(other), _) => match other.as_map().map(Vec::as_slice) {
                Some([(Tree::Text(variant), content)]) => (variant.as_str(), Some(content)),
                _ => return Err(Error::wrong_kind(other, &format!("enum {name}").as_str())),
            },
        };
        Ok(Variant {
            saved_name: variant,
            name: variants.iter().copied().find(|name| *name == variant).unwrap_or_default(),
            content: self.child(content, field(self.initial, variant)),
        })
    }
}

/// Methods that read what is there, and otherwise visit the given zero.
macro_rules! zero_or_any {
    ($($method:ident => $visit:ident($($zero:expr)?),)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
            match self.saved {
                None => visitor.$visit($($zero)?),
                Some(saved) if is_skipped(saved) => Err(Error::wrong_kind(saved, &visitor)),
                Some(_) => self.visit(visitor),
            }
        }
    )*};
}

macro_rules! integers {
    ($($method:ident)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
            match self.whole(&visitor)? {
                whole if whole >= 0 => visitor.visit_u64(whole as u64),
                whole => visitor.visit_i64(whole.try_into().map_err(de::Error::custom)?),
            }
        }
    )*};
}

impl Reader<'_> {
    /// Visits whatever kind of value was saved.
    fn visit<'de, V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match self.saved {
            None | Some(Tree::Null) => visitor.visit_unit(),
            Some(Tree::Bool(value)) => visitor.visit_bool(*value),
            Some(Tree::Float(value)) => visitor.visit_f64(*value),
            Some(Tree::Text(value)) => visitor.visit_str(value),
            Some(Tree::Bytes(value)) => visitor.visit_bytes(value),
            Some(Tree::Integer(value)) => match (u64::try_from(*value), i64::try_from(*value)) {
                (Ok(value), _) => visitor.visit_u64(value),
                (_, Ok(value)) => visitor.visit_i64(value),
                _ => visitor.visit_i128((*value).into()),
            },
            Some(Tree::Array(_)) => self.deserialize_seq(visitor),
            Some(Tree::Map(_)) => self.deserialize_map(visitor),
            Some(Tree::Tag(SOME | SKIPPED, _)) => self.deserialize_option(visitor),
            // CBOR's own tags hold the 128-bit integers that do not fit in 64.
            Some(big) => match (big.deserialized::<u128>(), big.deserialized::<i128>()) {
                (Ok(value), _) => visitor.visit_u128(value),
                (_, Ok(value)) => visitor.visit_i128(value),
                (_, Err(error)) => Err(de::Error::custom(error)),
            },
        }
    }
}

impl<'de> de::Deserializer<'de> for Reader<'_> {
    type Error = Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        self.notes.guessed.set(true);
        self.visit(visitor)
    }

    integers! {
        deserialize_i8 deserialize_i16 deserialize_i32 deserialize_i64
        deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64
    }

    zero_or_any! {
        deserialize_i128 => visit_u64(0),
        deserialize_u128 => visit_u64(0),
        deserialize_char => visit_char('\0'),
        deserialize_identifier => visit_str(""),
        deserialize_bytes => visit_bytes(&[]),
        deserialize_byte_buf => visit_bytes(&[]),
        deserialize_unit => visit_unit(),
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        self.or_empty().expect(Tree::is_bool, &visitor)?;
        visitor.visit_bool(self.saved.and_then(Tree::as_bool).unwrap_or_default())
    }

    fn deserialize_f32<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        self.deserialize_f64(visitor)
    }

    fn deserialize_f64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        let real = self.real(&visitor)?;
        visitor.visit_f64(real)
    }

    fn deserialize_str<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        self.or_empty().expect(Tree::is_text, &visitor)?;
        visitor.visit_str(self.saved.and_then(Tree::as_text).unwrap_or_default())
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        self.deserialize_str(visitor)
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_unit()
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match self.saved {
            None | Some(Tree::Null | Tree::Tag(SKIPPED, _)) => visitor.visit_none(),
            Some(Tree::Tag(SOME, content)) => visitor.visit_some(self.child(Some(content), None)),
            Some(_) => visitor.visit_some(self),
        }
    }

    fn deserialize_unit_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        visitor: V,
    ) -> Result<V::Value, Error> {
        visitor.visit_unit()
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        visitor: V,
    ) -> Result<V::Value, Error> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        self.or_empty().expect(Tree::is_array, &visitor)?;
        let mut items = self.items(0, &|_| None);
        let value = visitor.visit_seq(&mut items)?;
        items.finish()?;
        Ok(value)
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, len: usize, visitor: V) -> Result<V::Value, Error> {
        self.expect(Tree::is_array, &visitor)?;
        let is_array = type_name::<V::Value>().starts_with('[');
        let shared = common_item(self.initial.filter(|_| is_array));
        let mut items = self.parts(len, &shared, is_array);
        let value = visitor.visit_seq(&mut items)?;
        items.finish()?;
        Ok(value)
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        len: usize,
        visitor: V,
    ) -> Result<V::Value, Error> {
        self.deserialize_tuple(len, visitor)
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        self.or_empty().expect(is_table, &visitor)?;
        visitor.visit_map(self.entries())
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        fields: Fields,
        visitor: V,
    ) -> Result<V::Value, Error> {
        self.expect(is_table, &visitor)?;
        let owner = Owner { type_name: type_name::<V::Value>(), name, fields };
        match visitor.visit_map(self.fields(owner)) {
            Err(Error::Unplaced(need)) => Err(Error::Placed(owner, need)),
            other => other,
        }
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        name: &'static str,
        variants: Fields,
        visitor: V,
    ) -> Result<V::Value, Error> {
        visitor.visit_enum(self.variant(name, variants)?)
    }

    fn is_human_readable(&self) -> bool {
        false
    }
}

/// An empty Lua table is as much a map as a list.
fn is_table(tree: &Tree) -> bool {
    tree.is_map() || tree.as_array().is_some_and(Vec::is_empty)
}
