//! A serde deserializer that reads a saved tree into types that may have changed since.
//!
//! Fields that the type no longer has are skipped. A field that the tree lacks is its serde default, or
//! zero, empty or the first variant. When a state is carried over to another build, `fields` finds it a
//! better value if it can, and what fits of a changed type is kept.
//!
//! Generic code here is compiled again for each of a cart's types at every rebuild. So it does as
//! little as it can, and each method visits only the kinds of value that it asks for.

use std::any::type_name;
use std::cell::{Cell, RefCell};

use ciborium::Value as Tree;
use serde::de::{self, DeserializeOwned, Deserializer as _, Visitor};

use super::carrying::{Carrying, Enums, Source, place_within};
use super::error::{Error, Fields, Need, Owner};
use super::initial::{common_item, field, is_partial};
use super::parts::{Entries, Items, Members, Variant};
use super::writer::{SKIPPED, SOME};

/// Zero values nest no deeper than this, so that a recursive enum ends in an error.
const MAX_ZERO_DEPTH: u8 = 32;

/// Reads `saved` as a `T`. The error names the field that does not fit. The items of a list or map get
/// nothing from `initial`, whose items are other ones.
pub(super) fn read<T: DeserializeOwned>(
    saved: &Tree,
    initial: Option<&Tree>,
    notes: &mut Notes,
) -> Result<T, String> {
    // Only serde's derived code knows which absent fields have an alias or a default attribute,
    // so the read is tried as it is. When serde complains of a field, that field's need is noted and
    // the read starts again.
    loop {
        let reader = Reader {
            saved: Some(saved),
            initial,
            notes,
            zero_depth: 0,
            source: Source::Saved,
            place: 0,
        };
        match T::deserialize(reader) {
            Ok(value) => return Ok(value),
            Err(error) => notes.learn(error)?,
        }
    }
}

#[derive(Default)]
pub(super) struct Notes<'a> {
    pub needs: Vec<(Owner, Need)>,
    /// Whether the result may differ from what was written, because a type asked what kind of value was
    /// there, as an untagged enum does, or passed over a field.
    pub guessed: Cell<bool>,
    /// If they are wanted: the enums that have been read.
    pub enums: Option<RefCell<Enums>>,
    /// If the state is of another build.
    pub carrying: Option<Carrying<'a>>,
}

impl Notes<'_> {
    /// Gets ready to read again, unless there is nothing to learn from the error.
    fn learn(&mut self, error: Error) -> Result<(), String> {
        match (error, &mut self.carrying) {
            (Error::Placed(owner, need), _) if !self.needs.contains(&(owner, need)) => {
                self.needs.push((owner, need))
            }
            (Error::Misfit(misfit), Some(carrying)) => carrying.misfits.push(*misfit),
            (error, _) => return Err(error.to_string()),
        }
        if let Some(carrying) = &self.carrying {
            carrying.pass.take();
        }
        Ok(())
    }
}

#[derive(Clone, Copy)]
pub(super) struct Reader<'a> {
    /// `None` reads as the zero of whatever type is asked for.
    pub saved: Option<&'a Tree>,
    pub initial: Option<&'a Tree>,
    pub notes: &'a Notes<'a>,
    pub zero_depth: u8,
    /// While a state is carried over: where `saved` is from, and a number for its path.
    pub source: Source,
    pub place: u64,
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

    pub(super) fn child(self, saved: Option<&'a Tree>, initial: Option<&'a Tree>) -> Self {
        let zero_depth = self.zero_depth.saturating_add(u8::from(saved.is_none()));
        Reader { saved, initial, zero_depth, source: Source::Saved, ..self }
    }

    /// Whether a value may be read as another type than it had. A renamed field's may not.
    fn converts(self) -> bool {
        self.notes.carrying.is_some() && self.source != Source::Renamed
    }

    fn at(self, step: impl std::hash::Hash) -> Self {
        match self.notes.carrying {
            Some(_) => Reader { place: place_within(self.place, step), ..self },
            None => self,
        }
    }

    /// The items of a list. An item's place counts as the same only while the list's length is.
    fn items(self) -> Items<'a> {
        let saved = self.saved.and_then(Tree::as_array).map_or(&[][..], Vec::as_slice);
        let item = |(index, item)| self.child(Some(item), None).at((index, saved.len()));
        Items(Vec::from_iter(saved.iter().enumerate().map(item)).into_iter().enumerate())
    }

    /// The parts of a tuple, or the items of an array. Play can move an array's items about, so
    /// they are given only what all the initial ones have in common, which is `shared`.
    fn parts(self, len: usize, shared: &'a Option<Tree>, is_array: bool) -> Items<'a> {
        let saved: Vec<_> = match self.saved {
            Some(Tree::Array(items)) => items.iter().collect(),
            Some(Tree::Map(fields)) => fields.iter().map(|(_, value)| value).collect(),
            _ => Vec::new(),
        };
        let part = |index: usize| {
            let own = self.initial.and_then(Tree::as_array).and_then(|parts| parts.get(index));
            let initial = if is_array { shared.as_ref() } else { own };
            let added = own.filter(|tree| self.saved.is_some() && !is_partial(tree));
            self.child(saved.get(index).copied().or(added), initial).at(index)
        };
        let len = if self.saved.is_none() || self.converts() { len } else { saved.len() };
        Items(Vec::from_iter((0..len).map(part)).into_iter().enumerate())
    }

    /// The entries of a map.
    fn entries(self) -> Entries<'a> {
        let saved = self.saved.and_then(Tree::as_map).into_iter().flatten();
        let child = |tree| self.child(Some(tree), None);
        let at = |key: &Tree| self.notes.carrying.as_ref().map(|_| format!("{key:?}"));
        let rest = saved.map(|(key, value)| (child(key), child(value).at(at(key))));
        Entries { rest: Vec::from_iter(rest).into_iter(), value: None }
    }

    fn members(self, owner: Owner) -> Members<'a> {
        Members { rest: self.fields(owner).into_iter(), value: None }
    }

    /// Refuses what was saved unless it is a tuple, or a struct that has become one.
    fn expect_tuple(self, expected: &dyn de::Expected) -> Result<(), Error> {
        self.expect(if self.converts() { is_compound } else { Tree::is_array }, expected)
    }

    /// Refuses what was saved unless it is a struct, or a tuple that has become one.
    fn expect_struct(self, expected: &dyn de::Expected) -> Result<(), Error> {
        self.expect(if self.converts() { is_compound } else { is_table }, expected)
    }

    fn truth(self, expected: &dyn de::Expected) -> Result<bool, Error> {
        if self.converts()
            && let Ok(number @ (0 | 1)) = self.whole(expected)
        {
            return Ok(number == 1);
        }
        self.or_empty().expect(Tree::is_bool, expected)?;
        Ok(self.saved.and_then(Tree::as_bool).unwrap_or_default())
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
            Some(Tree::Bool(on)) if self.converts() => Ok((*on).into()),
            Some(&Tree::Float(x)) if x as i64 as f64 == x && self.source != Source::Renamed => {
                Ok(x as i128)
            }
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
            Some(other) if self.source == Source::Renamed => {
                Err(Error::wrong_kind(other, expected))
            }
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
        if let Some(enums) = &self.notes.enums
            && !enums.borrow().contains_key(name)
        {
            enums.borrow_mut().insert(
                name.to_owned(),
                variants.iter().map(|&variant| variant.to_owned()).collect(),
            );
        }
        let known = variants.iter().copied().find(|name| *name == variant);
        let known = known
            .or_else(|| self.notes.carrying.as_ref()?.renamed_variant(name, variant, variants));
        let variant = known.unwrap_or(variant);
        Ok(Variant {
            saved_name: variant,
            name: known.unwrap_or_default(),
            content: self.child(content, field(self.initial, variant)).at(variant),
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
        let truth = self.truth(&visitor)?;
        visitor.visit_bool(truth)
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
        let mut items = self.items();
        let value = visitor.visit_seq(&mut items)?;
        items.finish()?;
        Ok(value)
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, len: usize, visitor: V) -> Result<V::Value, Error> {
        self.expect_tuple(&visitor)?;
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
        self.expect_struct(&visitor)?;
        let owner = Owner { type_name: type_name::<V::Value>(), name, fields };
        match visitor.visit_map(self.members(owner)) {
            Err(error) => Err(self.blame(error, owner)),
            read => read,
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

fn is_compound(tree: &Tree) -> bool {
    tree.is_map() || tree.is_array()
}
