//! Why a saved tree was not read: it does not fit, or the reader has something to learn.

use std::fmt;

use ciborium::Value as Tree;
use serde::de::{self, Expected, Unexpected};

/// A struct is known by its list of field names, which also tells enum variants apart.
pub(super) type Fields = &'static [&'static str];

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
    Lesson(Fields, Need),
    Mismatch { path: Vec<String>, message: String },
}

impl Error {
    /// The same error, seen from the list or struct that holds its place.
    pub fn inside(mut self, step: &dyn fmt::Display) -> Self {
        if let Error::Mismatch { path, .. } = &mut self {
            path.insert(0, step.to_string());
        }
        self
    }

    /// The error for a stored value of the wrong kind.
    pub fn wrong_kind(saved: &Tree, expected: &dyn Expected) -> Self {
        let found = match saved {
            Tree::Null => Unexpected::Other("nothing"),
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
