//! A Tiled file as a tree of elements, each of which knows its file and line for error messages.

use std::ops::RangeInclusive;
use std::rc::Rc;
use std::str::FromStr;

use cartwheel_core::{Fault, Files};

pub struct Element {
    pub file: Rc<str>,
    pub line: u32,
    pub name: String,
    pub attributes: Vec<(String, String)>,
    pub children: Vec<Element>,
    pub text: String,
}

impl Element {
    /// A complaint about this element.
    pub fn fault(&self, cause: impl Into<String>) -> Fault {
        Fault::at(&*self.file, self.line, cause)
    }

    pub fn children_named(&self, name: &str) -> impl Iterator<Item = &Self> {
        self.children.iter().filter(move |child| child.name == name)
    }

    /// The child of this name. If there are several, the last counts.
    pub fn child(&self, name: &str) -> Option<&Self> {
        self.children.iter().rfind(|child| child.name == name)
    }

    /// An attribute as it is written.
    pub fn get(&self, name: &str) -> Option<&str> {
        let (_, value) = self.attributes.iter().find(|(own, _)| own == name)?;
        Some(value)
    }

    /// Its class. Tiled 1.9 calls the attribute `class`, and other versions mostly `type`.
    pub fn class(&self) -> Option<&str> {
        self.get("type").or(self.get("class"))
    }

    /// An attribute that is a number, if it is given.
    pub fn number<T: FromStr>(&self, name: &str) -> Result<Option<T>, Fault> {
        let Some(text) = self.get(name) else { return Ok(None) };
        match text.parse() {
            Ok(number) => Ok(Some(number)),
            Err(_) => Err(self.bad_attribute(name)),
        }
    }

    /// An attribute that is a number, and must be given.
    pub fn required<T: FromStr>(&self, name: &str) -> Result<T, Fault> {
        self.number(name)?.ok_or_else(|| self.bad_attribute(name))
    }

    /// An attribute that must be a whole number within `range`.
    pub fn within(&self, name: &str, range: RangeInclusive<i32>) -> Result<i32, Fault> {
        let text = self.get(name).ok_or_else(|| self.bad_attribute(name))?;
        let number = text.parse().ok().filter(|number| range.contains(number));
        number.ok_or_else(|| {
            let element = &self.name;
            let min = range.start();
            let max = range.end();
            self.fault(format!(
                "{name} of <{element}> must be from {min} to {max}, not \"{text:.40}\""
            ))
        })
    }

    /// An attribute that is 1 for true, if it is given.
    pub fn flag(&self, name: &str) -> Result<Option<bool>, Fault> {
        Ok(self.number::<i32>(name)?.map(|number| number == 1))
    }

    /// The complaint that an attribute is missing, or has a value that makes no sense.
    pub fn bad_attribute(&self, name: &str) -> Fault {
        self.fault(match self.get(name) {
            Some(text) => format!("{name} of <{}> cannot be \"{text:.40}\"", self.name),
            None => format!("<{}> has no {name}", self.name),
        })
    }

    /// The path within the cart of a file that this element's own file names.
    pub fn resolve(&self, source: &str) -> Result<String, Fault> {
        let is_absolute = source.starts_with(['/', '\\']) || source.get(1..2) == Some(":");
        let path = if is_absolute { source.into() } else { format!("{}/../{source}", self.file) };
        Files::normalise(&path).map_err(|_| {
            self.fault(format!(
                "\"{source}\" is outside the cart; copy it in, and point Tiled at the copy"
            ))
        })
    }

    /// Refuses `feature` unless `attribute` is absent or has one of the `plain` values.
    pub fn refuse_unless(
        &self,
        attribute: &str,
        plain: &[&str],
        feature: &str,
    ) -> Result<(), Fault> {
        match self.get(attribute) {
            Some(value) if !plain.iter().any(|plain| plain.eq_ignore_ascii_case(value)) => {
                Err(self.unsupported(attribute, feature))
            }
            _ => Ok(()),
        }
    }

    /// The complaint that `attribute` asks for a feature that the console cannot draw.
    pub fn unsupported(&self, attribute: &str, feature: &str) -> Fault {
        let owner = self.get("name").map(|name| format!("\"{name}\": ")).unwrap_or_default();
        let value = self.get(attribute).unwrap_or_default();
        self.fault(format!("{owner}{feature} is not supported ({attribute}=\"{value}\")"))
    }
}

/// Red, green and blue, from `#RRGGBB` or `#AARRGGBB`. The `#` may be left out.
pub fn parse_color(text: &str) -> Option<u32> {
    let digits = text.strip_prefix('#').unwrap_or(text);
    let color = u32::from_str_radix(digits, 16).ok()?;
    matches!(digits.len(), 6 | 8).then_some(color & 0xFF_FFFF)
}
