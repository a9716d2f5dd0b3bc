//! Hands serde the items of a list, the entries of a table and the content of a variant.

use std::fmt;
use std::iter::Enumerate;
use std::vec::IntoIter;

use ciborium::Value as Tree;
use serde::de::{self, DeserializeSeed, IntoDeserializer, Visitor};

use super::error::{Error, Fields};
use super::reader::Reader;

pub(super) struct Items<'a>(pub Enumerate<IntoIter<Reader<'a>>>);

impl Items<'_> {
    pub fn finish(self) -> Result<(), Error> {
        match self.0.len() {
            0 => Ok(()),
            extra => Err(de::Error::custom(format!("{extra} more items than the type holds"))),
        }
    }
}

impl<'de> de::SeqAccess<'de> for Items<'_> {
    type Error = Error;

    fn next_element_seed<T: DeserializeSeed<'de>>(
        &mut self,
        seed: T,
    ) -> Result<Option<T::Value>, Error> {
        let Some((index, item)) = self.0.next() else { return Ok(None) };
        match seed.deserialize(item) {
            Ok(value) => Ok(Some(value)),
            Err(error) => Err(error.inside(&index)),
        }
    }
}

/// Keys and their values, with the value whose key has just been read.
pub(super) struct Pairs<'a, K> {
    pub rest: IntoIter<(K, Reader<'a>)>,
    pub value: Option<(K, Reader<'a>)>,
}

pub(super) type Entries<'a> = Pairs<'a, Reader<'a>>;
pub(super) type Members<'a> = Pairs<'a, &'static str>;

impl<'de, K> de::MapAccess<'de> for Pairs<'_, K>
where
    K: Copy + IntoDeserializer<'de, Error> + fmt::Display,
{
    type Error = Error;

    fn next_key_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Error> {
        self.value = self.rest.next();
        let Some((key, _)) = self.value else { return Ok(None) };
        seed.deserialize(key.into_deserializer()).map(Some)
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, Error> {
        let (key, value) = self.value.expect("serde asks for a key before its value");
        match seed.deserialize(value) {
            Err(error) => Err(error.inside(&key)),
            read => read,
        }
    }
}

/// As a map's key, in the path of an error.
impl fmt::Display for Reader<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.saved.and_then(Tree::as_text).unwrap_or("*"))
    }
}

impl<'de> IntoDeserializer<'de, Error> for Reader<'_> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

pub(super) struct Variant<'a> {
    /// The name that was saved.
    pub saved_name: &'a str,
    /// The same name from the type's list, if it is there.
    pub name: &'static str,
    pub content: Reader<'a>,
}

impl<'de> de::EnumAccess<'de> for Variant<'_> {
    type Error = Error;
    type Variant = Self;

    fn variant_seed<V: DeserializeSeed<'de>>(self, seed: V) -> Result<(V::Value, Self), Error> {
        let name = IntoDeserializer::<Error>::into_deserializer(self.saved_name);
        Ok((seed.deserialize(name)?, self))
    }
}

impl<'de> de::VariantAccess<'de> for Variant<'_> {
    type Error = Error;

    fn unit_variant(self) -> Result<(), Error> {
        Ok(())
    }

    fn newtype_variant_seed<T: DeserializeSeed<'de>>(self, seed: T) -> Result<T::Value, Error> {
        seed.deserialize(self.content)
    }

    fn tuple_variant<V: Visitor<'de>>(self, len: usize, visitor: V) -> Result<V::Value, Error> {
        de::Deserializer::deserialize_tuple(self.content, len, visitor)
    }

    fn struct_variant<V: Visitor<'de>>(self, names: Fields, visitor: V) -> Result<V::Value, Error> {
        de::Deserializer::deserialize_struct(self.content, self.name, names, visitor)
    }
}
