//! A serde deserializer that reads a saved tree into types that may have changed since.
//!
//! Fields that the type no longer has are skipped. A field that the tree lacks comes from the same
//! place in a tree of initial values, and failing that is zero, empty or the first variant.

use std::fmt;

use ciborium::Value as Tree;
use serde::de::{self, DeserializeOwned, DeserializeSeed, IntoDeserializer, Visitor};

/// A struct is known by its list of field names, which also tells enum variants apart.
type Fields = &'static [&'static str];

/// Zero values nest no deeper than this, so that a recursive enum ends in an error.
const MAX_ZERO_DEPTH: u8 = 32;

/// Reads `saved` as a `T`. The error names the field that does not fit.
pub fn read<T: DeserializeOwned>(saved: &Tree, initial: Option<&Tree>) -> Result<T, String> {
    // Only serde's derived code knows which absent fields have an alias or a default attribute,
    // so each complaint from it teaches one lesson and the read starts again.
    let mut lessons = Vec::new();
    loop {
        let reader = Reader { saved: Some(saved), initial, lessons: &lessons, zero_depth: 0 };
        match T::deserialize(reader) {
            Ok(value) => return Ok(value),
            Err(Error::Lesson(fields, need)) if !lessons.contains(&(fields, need)) => {
                lessons.push((fields, need));
            }
            Err(error) => return Err(error.to_string()),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Need {
    /// The field must be supplied.
    Zero(&'static str),
    /// The field arrived under an alias, so its initial value must not be supplied too.
    Omit(&'static str),
}

#[derive(Debug)]
enum Error {
    Unplaced(Need),
    Lesson(Fields, Need),
    Mismatch { path: Vec<String>, message: String },
}

impl Error {
    fn inside(mut self, step: impl FnOnce() -> String) -> Self {
        if let Error::Mismatch { path, .. } = &mut self {
            path.insert(0, step());
        }
        self
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Error::Unplaced(need) | Error::Lesson(_, need) => match need {
                Need::Zero(field) => write!(f, "missing field `{field}`"),
                Need::Omit(field) => write!(f, "duplicate field `{field}`"),
            },
            Error::Mismatch { path, message } if path.is_empty() => f.write_str(message),
            Error::Mismatch { path, message } => write!(f, "`{}`: {message}", path.join(".")),
        }
    }
}

impl std::error::Error for Error {}

impl de::Error for Error {
    fn custom<T: fmt::Display>(message: T) -> Self {
        Error::Mismatch { path: Vec::new(), message: message.to_string() }
    }

    fn missing_field(field: &'static str) -> Self {
        Error::Unplaced(Need::Zero(field))
    }

    fn duplicate_field(field: &'static str) -> Self {
        Error::Unplaced(Need::Omit(field))
    }
}

#[derive(Clone, Copy)]
struct Reader<'a> {
    /// `None` reads as the zero of whatever type is asked for.
    saved: Option<&'a Tree>,
    initial: Option<&'a Tree>,
    lessons: &'a [(Fields, Need)],
    zero_depth: u8,
}

fn field<'a>(tree: Option<&'a Tree>, name: &str) -> Option<&'a Tree> {
    tree?.as_map()?.iter().find(|(key, _)| key.as_text() == Some(name)).map(|(_, value)| value)
}

impl<'a> Reader<'a> {
    fn child(self, saved: Option<&'a Tree>, initial: Option<&'a Tree>) -> Self {
        let zero_depth = self.zero_depth.saturating_add(u8::from(saved.is_none()));
        Reader { saved, initial, zero_depth, ..self }
    }

    fn items<'de, V: Visitor<'de>>(
        self,
        saved: impl Iterator<Item = Option<&'a Tree>>,
        visitor: V,
    ) -> Result<V::Value, Error> {
        let initial = self.initial.and_then(Tree::as_array);
        let items = saved.enumerate().map(|(index, item)| {
            (index, self.child(item, initial.and_then(|initial| initial.get(index))))
        });
        let mut items = Items(items);
        let value = visitor.visit_seq(&mut items)?;
        match items.0.count() {
            0 => Ok(value),
            extra => Err(de::Error::custom(format!("{extra} more items than the type holds"))),
        }
    }
}

struct Items<I>(I);

impl<'de, 'a, I: Iterator<Item = (usize, Reader<'a>)>> de::SeqAccess<'de> for Items<I> {
    type Error = Error;

    fn next_element_seed<T: DeserializeSeed<'de>>(
        &mut self,
        seed: T,
    ) -> Result<Option<T::Value>, Error> {
        let Some((index, item)) = self.0.next() else { return Ok(None) };
        seed.deserialize(item).map(Some).map_err(|error| error.inside(|| index.to_string()))
    }
}

enum Key<'a> {
    Field(&'static str),
    Any(Reader<'a>),
}

struct Entries<'a, I> {
    rest: I,
    next: Option<(&'static str, Reader<'a>)>,
}

impl<'de, 'a, I: Iterator<Item = (Key<'a>, Reader<'a>)>> de::MapAccess<'de> for Entries<'a, I> {
    type Error = Error;

    fn next_key_seed<K: DeserializeSeed<'de>>(
        &mut self,
        seed: K,
    ) -> Result<Option<K::Value>, Error> {
        let Some((key, value)) = self.rest.next() else { return Ok(None) };
        let (name, key) = match key {
            Key::Field(name) => (name, seed.deserialize(name.into_deserializer())),
            Key::Any(key) => ("*", seed.deserialize(key)),
        };
        self.next = Some((name, value));
        key.map(Some)
    }

    fn next_value_seed<T: DeserializeSeed<'de>>(&mut self, seed: T) -> Result<T::Value, Error> {
        let (name, value) = self.next.take().expect("serde asks for a key before its value");
        seed.deserialize(value).map_err(|error| error.inside(|| name.to_string()))
    }
}

struct Variant<'a>(&'a str, Reader<'a>);

impl<'de, 'a> de::EnumAccess<'de> for Variant<'a> {
    type Error = Error;
    type Variant = Reader<'a>;

    fn variant_seed<V: DeserializeSeed<'de>>(
        self,
        seed: V,
    ) -> Result<(V::Value, Reader<'a>), Error> {
        Ok((seed.deserialize(IntoDeserializer::<Error>::into_deserializer(self.0))?, self.1))
    }
}

impl<'de> de::VariantAccess<'de> for Reader<'_> {
    type Error = Error;

    fn unit_variant(self) -> Result<(), Error> {
        Ok(())
    }

    fn newtype_variant_seed<T: DeserializeSeed<'de>>(self, seed: T) -> Result<T::Value, Error> {
        seed.deserialize(self)
    }

    fn tuple_variant<V: Visitor<'de>>(self, len: usize, visitor: V) -> Result<V::Value, Error> {
        de::Deserializer::deserialize_tuple(self, len, visitor)
    }

    fn struct_variant<V: Visitor<'de>>(self, names: Fields, visitor: V) -> Result<V::Value, Error> {
        de::Deserializer::deserialize_struct(self, "", names, visitor)
    }
}

/// Methods that read what is there, and otherwise visit the given zero.
macro_rules! zero_or_any {
    ($($method:ident => $visit:ident($($zero:expr)?),)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
            match self.saved {
                None => visitor.$visit($($zero)?),
                Some(_) => self.deserialize_any(visitor),
            }
        }
    )*};
}

/// Integer methods, which also take a float that is a whole number.
macro_rules! integers {
    ($($method:ident)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
            match self.saved {
                None => visitor.visit_u64(0),
                Some(&Tree::Float(x)) if x as i64 as f64 == x => visitor.visit_i64(x as i64),
                Some(_) => self.deserialize_any(visitor),
            }
        }
    )*};
}

impl<'de> de::Deserializer<'de> for Reader<'_> {
    type Error = Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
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
            Some(Tree::Array(items)) => self.items(items.iter().map(Some), visitor),
            Some(Tree::Map(entries)) => {
                let rest = entries.iter().map(|(key, value)| {
                    (Key::Any(self.child(Some(key), None)), self.child(Some(value), None))
                });
                visitor.visit_map(Entries { rest, next: None })
            }
            // CBOR tags hold the 128-bit integers that do not fit in 64.
            Some(big) => match (big.deserialized::<u128>(), big.deserialized::<i128>()) {
                (Ok(value), _) => visitor.visit_u128(value),
                (_, Ok(value)) => visitor.visit_i128(value),
                (_, Err(error)) => Err(de::Error::custom(error)),
            },
        }
    }

    integers! {
        deserialize_i8 deserialize_i16 deserialize_i32 deserialize_i64 deserialize_i128
        deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64 deserialize_u128
    }

    zero_or_any! {
        deserialize_bool => visit_bool(false),
        deserialize_f32 => visit_f32(0.0),
        deserialize_f64 => visit_f64(0.0),
        deserialize_char => visit_char('\0'),
        deserialize_str => visit_str(""),
        deserialize_string => visit_str(""),
        deserialize_identifier => visit_str(""),
        deserialize_bytes => visit_bytes(&[]),
        deserialize_byte_buf => visit_bytes(&[]),
        deserialize_unit => visit_unit(),
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_unit()
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match self.saved {
            None | Some(Tree::Null) => visitor.visit_none(),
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
        self.deserialize_tuple(0, visitor)
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, len: usize, visitor: V) -> Result<V::Value, Error> {
        match self.saved {
            None => self.items(std::iter::repeat_n(None, len), visitor),
            Some(_) => self.deserialize_any(visitor),
        }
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
        match self.saved {
            Some(saved) if !is_empty(saved) => self.deserialize_any(visitor),
            _ => visitor.visit_map(Entries { rest: std::iter::empty(), next: None }),
        }
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        fields: Fields,
        visitor: V,
    ) -> Result<V::Value, Error> {
        if self.saved.is_some_and(|saved| !saved.is_map() && !is_empty(saved)) {
            return self.deserialize_any(visitor);
        }
        let taught = |need| self.lessons.contains(&(fields, need));
        let rest = fields.iter().filter_map(|&name| {
            let initial = field(self.initial, name);
            let saved = field(self.saved, name).or(initial.filter(|_| !taught(Need::Omit(name))));
            (saved.is_some() || taught(Need::Zero(name)))
                .then(|| (Key::Field(name), self.child(saved, initial)))
        });
        visitor.visit_map(Entries { rest, next: None }).map_err(|error| match error {
            Error::Unplaced(need) => Error::Lesson(fields, need),
            other => other,
        })
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        name: &'static str,
        variants: Fields,
        visitor: V,
    ) -> Result<V::Value, Error> {
        let (variant, content) = match (self.saved, variants.first()) {
            (None, Some(first)) if self.zero_depth < MAX_ZERO_DEPTH => (*first, None),
            (None, _) => return Err(de::Error::custom(format!("`{name}` has no plain default"))),
            (Some(Tree::Text(variant)), _) => (variant.as_str(), None),
            (Some(Tree::Map(entries)), _) => match entries.as_slice() {
                [(Tree::Text(variant), content)] => (variant.as_str(), Some(content)),
                _ => return self.deserialize_any(visitor),
            },
            _ => return self.deserialize_any(visitor),
        };
        visitor.visit_enum(Variant(variant, self.child(content, field(self.initial, variant))))
    }

    fn is_human_readable(&self) -> bool {
        false
    }
}

/// An empty Lua table is as much a map as a list.
fn is_empty(tree: &Tree) -> bool {
    tree.as_array().is_some_and(Vec::is_empty)
}
