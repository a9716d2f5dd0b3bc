//! A Tiled file as a tree of elements, each of which knows its file and line for error messages.

use std::hash::{Hash, Hasher};
use std::ops::{Range, RangeInclusive};
use std::rc::Rc;
use std::str::FromStr;

use cartwheel_core::{Fault, Files};

use super::budget::Budget;

/// Groups and class properties are read by recursion, which this bounds.
pub const DEPTH_LIMIT: usize = 32;
/// Far more than Tiled writes on one element. Finding an attribute looks through them all.
const ATTRIBUTE_LIMIT: usize = 256;
/// About the memory that an element and an attribute take, apart from their text.
const ELEMENT_BYTES: usize = 256;
const ATTRIBUTE_BYTES: usize = 96;

pub struct Element {
    pub file: Rc<str>,
    pub line: u32,
    pub name: String,
    pub attributes: Vec<(String, String)>,
    pub children: Vec<Element>,
    pub text: String,
    pub span: Span,
}

/// Where an element is in the XML that it was read from, in bytes.
#[derive(Clone, Default)]
pub struct Span {
    /// From the start of its first tag to the end of its last.
    pub whole: Range<usize>,
    /// What lies between its tags.
    pub content: Range<usize>,
}

impl Span {
    /// Its start tag.
    pub fn tag(&self) -> Range<usize> {
        self.whole.start..self.content.start
    }
}

/// What it says, wherever it is.
impl Hash for Element {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (&self.name, &self.attributes, &self.children, self.text.trim()).hash(hasher);
    }
}

impl Element {
    pub fn new(file: &Rc<str>, line: u32, name: &str) -> Self {
        Self {
            file: file.clone(),
            line,
            name: name.to_owned(),
            attributes: Vec::new(),
            children: Vec::new(),
            text: String::new(),
            span: Span::default(),
        }
    }

    pub fn add_attribute(&mut self, name: &str, value: impl Into<String>) -> Result<(), Fault> {
        if self.attributes.len() == ATTRIBUTE_LIMIT {
            return Err(self.fault(format!("<{}> has too many attributes", self.name)));
        }
        self.attributes.push((name.to_owned(), value.into()));
        Ok(())
    }

    pub fn add_child(&mut self, child: Self, budget: &mut Budget) -> Result<(), Fault> {
        budget.spend_bytes(&child, ELEMENT_BYTES + child.attributes.len() * ATTRIBUTE_BYTES)?;
        self.children.push(child);
        Ok(())
    }

    pub fn is_layer(&self) -> bool {
        matches!(self.name.as_str(), "layer" | "objectgroup" | "imagelayer" | "group")
    }

    pub fn too_deep(&self) -> Fault {
        self.fault(format!("elements are nested more than {DEPTH_LIMIT} deep"))
    }

    /// Its `<image>`. One that has no picture yet is saved with an empty source, or with none.
    pub fn image(&self) -> Option<&Self> {
        let has_picture = |image: &&Self| {
            image.get("source").is_some_and(|source| !source.is_empty())
                || image.child("data").is_some()
        };
        self.child("image").filter(has_picture)
    }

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
        self.get("type").filter(|class| !class.is_empty()).or(self.get("class"))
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
}

/// The alpha and 0xRRGGBB of `#RRGGBB` or `#AARRGGBB`. The `#` may be left out.
pub fn parse_color(text: &str) -> Option<(u8, u32)> {
    let digits = text.strip_prefix('#').unwrap_or(text);
    let color = u32::from_str_radix(digits, 16).ok()?;
    match digits.len() {
        6 => Some((u8::MAX, color)),
        8 => Some(((color >> 24) as u8, color & 0xFF_FFFF)),
        _ => None,
    }
}
