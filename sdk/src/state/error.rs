//! Why a state was not written or read: it does not fit, or the reader has something to learn.

use std::fmt;

use ciborium::Value as Tree;
use serde::de::{self, Expected, Unexpected};

use super::carrying::Misfit;
use super::reader::is_skipped;
use super::writer::SOME;

/// A path is shown to this many steps.
const LONGEST_PATH: usize = 12;

pub(super) type Fields = &'static [&'static str];

/// A struct, or one variant of an enum. Two of them may have the same fields and other defaults.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Owner {
    pub type_name: &'static str,
    pub name: &'static str,
    pub fields: Fields,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Need {
    /// The field must be supplied.
    Zero(&'static str),
    /// The field arrived under an alias, so its initial value must not be supplied too.
    Omit(&'static str),
}

#[derive(Debug)]
pub(super) enum Error {
    Unplaced(Need),
    Placed(Owner, Need),
    Misfit(Box<Misfit>),
    Mismatch { path: Vec<String>, message: String },
}

impl Error {
    /// The same error, seen from the list or struct that holds its place.
    pub fn inside(mut self, step: &dyn fmt::Display) -> Self {
        // A flattened struct or a tagged enum lacks a field, which its holder cannot supply.
        if let Error::Unplaced(_) = self {
            self = de::Error::custom(self);
        }
        if let Error::Mismatch { path, .. } = &mut self {
            path.insert(0, step.to_string());
        }
        self
    }

    /// The same error, seen from the top of a path of fields.
    pub fn within(mut self, path: &[&str]) -> Self {
        for step in path.iter().rev() {
            self = self.inside(step);
        }
        self
    }

    /// The error for a stored value of the wrong kind.
    pub fn wrong_kind(saved: &Tree, expected: &dyn Expected) -> Self {
        if is_skipped(saved) {
            return de::Error::custom(
                "`skip_serializing_if` hides this value, and only `None`, `false` and what is \
                 empty can be told from that; remove the attribute",
            );
        }
        let found = match saved {
            Tree::Null => Unexpected::Other("nothing"),
            Tree::Tag(SOME, _) => Unexpected::Option,
            Tree::Bool(on) => Unexpected::Bool(*on),
            Tree::Float(number) => Unexpected::Float(*number),
            Tree::Text(text) => Unexpected::Str(text),
            Tree::Bytes(bytes) => Unexpected::Bytes(bytes),
            Tree::Array(_) => Unexpected::Other("a list"),
            Tree::Map(_) => Unexpected::Other("a table"),
            whole => whole.deserialized().map_or(Unexpected::Other("a number"), Unexpected::Signed),
        };
        de::Error::invalid_type(found, expected)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Error::Unplaced(need) | Error::Placed(_, need) => match need {
                Need::Zero(field) => write!(f, "missing field `{field}`"),
                Need::Omit(field) => write!(f, "duplicate field `{field}`"),
            },
            Error::Misfit(misfit) => f.write_str(&misfit.cause),
            Error::Mismatch { path, message } if path.is_empty() => f.write_str(message),
            Error::Mismatch { path, message } if path.len() > LONGEST_PATH => {
                write!(f, "`{}...`: {message}", path[..LONGEST_PATH].join("."))
            }
            Error::Mismatch { path, message } => write!(f, "`{}`: {message}", path.join(".")),
        }
    }
}

impl std::error::Error for Error {}

impl serde::ser::Error for Error {
    fn custom<T: fmt::Display>(message: T) -> Self {
        de::Error::custom(message)
    }
}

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
