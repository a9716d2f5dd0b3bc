//! Changes to XML that leave every other byte of it as it was.

use std::fmt::Display;
use std::ops::Range;

use quick_xml::escape::escape;

use super::element::{Element, Span};

struct Splice {
    range: Range<usize>,
    text: String,
}

/// Replacements of parts of one text. No two of them may overlap.
pub struct Splices<'a> {
    pub text: &'a str,
    line_end: &'static str,
    /// Whether the text declares an encoding other than UTF-8. Only ASCII then means the same to Tiled.
    needs_ascii: bool,
    list: Vec<Splice>,
}

impl<'a> Splices<'a> {
    pub fn new(text: &'a str) -> Self {
        let first_line = text.split('\n').next().unwrap_or_default();
        let first_tag = text.split('>').next().unwrap_or_default().to_lowercase();
        Self {
            text,
            line_end: if first_line.ends_with('\r') { "\r\n" } else { "\n" },
            needs_ascii: first_tag.contains("encoding") && !first_tag.contains("utf-8"),
            list: Vec::new(),
        }
    }

    /// The text with all the replacements made.
    pub fn apply(mut self) -> String {
        self.list.sort_by_key(|splice| (splice.range.start, splice.range.end));
        let mut result = String::with_capacity(self.text.len());
        let mut at = 0;
        for Splice { range, text } in &self.list {
            result += &self.text[at..range.start];
            result += text;
            at = range.end;
        }
        result + &self.text[at..]
    }

    /// Puts in text exactly as it is given.
    pub fn replace(&mut self, range: Range<usize>, text: String) {
        self.list.push(Splice { range, text });
    }

    /// New XML, with the line ends and the encoding of the file.
    pub fn adapted(&self, xml: &str) -> String {
        let mut text = String::with_capacity(xml.len());
        for letter in xml.chars() {
            match letter {
                '\n' => text += self.line_end,
                '\u{80}'.. if self.needs_ascii => text += &format!("&#{};", u32::from(letter)),
                _ => text.push(letter),
            }
        }
        text
    }

    /// Changes or adds an attribute.
    pub fn set(&mut self, element: &Span, name: &str, value: impl Display) {
        let value = self.adapted(&escape(value.to_string()));
        let tag = element.tag();
        if let Some(range) = self.find_value(tag.clone(), name) {
            return self.replace(range, value);
        }
        let end = tag.start + self.text[tag].trim_end_matches(['>', '/']).trim_end().len();
        self.replace(end..end, format!(" {name}=\"{value}\""));
    }

    /// Removes an element, and the line that it was on.
    pub fn remove(&mut self, element: &Element) {
        let whole = &element.span.whole;
        let start = whole.start - self.indent(element).len();
        let start = self.text[..start].strip_suffix(self.line_end).map_or(start, str::len);
        self.replace(start..whole.end, String::new());
    }

    /// Adds lines of XML before an element.
    pub fn insert_before(&mut self, sibling: &Element, xml: &str) {
        let at = self.text[..sibling.span.whole.start].trim_end().len();
        self.replace(at..at, self.lines(xml, self.indent(sibling)));
    }

    /// Adds an element, exactly as it is given, on the line after another.
    pub fn insert_after(&mut self, sibling: &Element, text: &str) {
        let at = sibling.span.whole.end;
        self.replace(at..at, format!("{}{}{text}", self.line_end, self.indent(sibling)));
    }

    /// Adds lines of XML at the end of an element's content.
    pub fn append(&mut self, parent: &Element, xml: &str) {
        let Span { whole, content } = parent.span.clone();
        let outer = self.indent(parent);
        let inner = match parent.children.last() {
            Some(child) => self.indent(child).to_owned(),
            None => format!("{outer} "),
        };
        let lines = self.lines(xml, &inner);
        let last_line = format!("{}{outer}", self.line_end);
        if content.end == whole.end {
            // It is written as `<name/>`.
            let text = format!(">{lines}{last_line}</{}>", parent.name);
            self.replace(whole.end - "/>".len()..whole.end, text);
        } else if content.is_empty() {
            self.replace(content, lines + &last_line);
        } else {
            let at = content.start + self.text[content].trim_end().len();
            self.replace(at..at, lines);
        }
    }

    /// The white space between the start of an element's line and the element.
    pub fn indent(&self, element: &Element) -> &'a str {
        let before = &self.text[..element.span.whole.start];
        &before[before.trim_end_matches([' ', '\t']).len()..]
    }

    /// Each line after a line end. As in Tiled's own files, rows of numbers are not indented.
    pub fn lines(&self, xml: &str, indent: &str) -> String {
        let mut text = String::new();
        for line in xml.lines() {
            text.push('\n');
            if !line.starts_with(|letter: char| letter.is_ascii_digit()) {
                text += indent;
            }
            text += line;
        }
        self.adapted(&text)
    }

    /// Where an attribute's value is in a tag, without its quotes.
    fn find_value(&self, tag: Range<usize>, name: &str) -> Option<Range<usize>> {
        let mut at = tag.start;
        loop {
            let equals = at + self.text[at..tag.end].find('=')?;
            let start = equals + self.text[equals..tag.end].find(['"', '\''])? + 1;
            let quote = &self.text[start - 1..start];
            let end = start + self.text[start..tag.end].find(quote)?;
            if self.text[at..equals].split_whitespace().next_back() == Some(name) {
                return Some(start..end);
            }
            at = end + 1;
        }
    }
}
