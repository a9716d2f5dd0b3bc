//! JSON values that stay as slices of their file until they are needed. So each knows its line, and a
//! layer's millions of cells are never held one by one.

use std::collections::BTreeMap;
use std::fmt;

use cartwheel_core::Fault;
use serde::Deserializer;
use serde::de::{Error, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

/// The most members of one list or object that are read.
const MEMBER_LIMIT: usize = 1 << 19;

/// A value as it is written, and where it starts.
#[derive(Clone, Copy)]
pub struct Json<'a> {
    pub text: &'a str,
    pub file: &'a str,
    pub line: u32,
}

/// An object's members by name, without those that are null.
pub type Fields<'a> = BTreeMap<String, Json<'a>>;

impl<'a> Json<'a> {
    /// The members of an object with their names, or the items of a list with empty ones.
    pub fn members(self) -> Result<Vec<(String, Self)>, Fault> {
        let mut parser = serde_json::Deserializer::from_str(self.text);
        let values = parser.deserialize_any(Collector).map_err(|error| self.damaged(error))?;
        parser.end().map_err(|error| self.damaged(error))?;

        let mut members = Vec::new();
        let mut line = self.line;
        let mut counted = 0;
        for (name, value) in values {
            let text = value.get();
            let start = text.as_ptr().addr() - self.text.as_ptr().addr();
            line += self.text[counted..start].matches('\n').count() as u32;
            counted = start;
            if text != "null" {
                members.push((name, Self { text, line, ..self }));
            }
        }
        Ok(members)
    }

    pub fn fields(self) -> Result<Fields<'a>, Fault> {
        let mut fields = Fields::new();
        fields.extend(self.members()?);
        Ok(fields)
    }

    /// A string, number or truth value, as Tiled's XML would spell it.
    pub fn scalar(self) -> Result<String, Fault> {
        Ok(match self.text {
            "true" => "1".into(),
            "false" => "0".into(),
            text if text.starts_with('"') => {
                serde_json::from_str(text).map_err(|error| self.damaged(error))?
            }
            // Some programs write a whole number as 16.0.
            text => text.strip_suffix(".0").unwrap_or(text).into(),
        })
    }

    fn damaged(self, error: serde_json::Error) -> Fault {
        let text = error.to_string();
        let cause = text.split(" at line ").next().unwrap_or_default();
        let line = self.line + error.line().saturating_sub(1) as u32;
        Fault::at(self.file, line, format!("the JSON is damaged: {cause:.80}"))
    }
}

/// Gathers the members of one list or object, and leaves them unparsed.
struct Collector;

impl Collector {
    fn gather<'a, E: Error>(
        mut next: impl FnMut() -> Result<Option<(String, &'a RawValue)>, E>,
    ) -> Result<Vec<(String, &'a RawValue)>, E> {
        let mut members = Vec::new();
        while let Some(member) = next()? {
            if members.len() == MEMBER_LIMIT {
                return Err(E::custom(format!("a list has more than {MEMBER_LIMIT} items")));
            }
            members.push(member);
        }
        Ok(members)
    }
}

impl<'a> Visitor<'a> for Collector {
    type Value = Vec<(String, &'a RawValue)>;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a list or an object")
    }

    fn visit_seq<A: SeqAccess<'a>>(self, mut list: A) -> Result<Self::Value, A::Error> {
        Self::gather(|| Ok(list.next_element()?.map(|item| (String::new(), item))))
    }

    fn visit_map<A: MapAccess<'a>>(self, mut object: A) -> Result<Self::Value, A::Error> {
        Self::gather(|| object.next_entry())
    }
}
