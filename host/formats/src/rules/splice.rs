//! Changes parts of a TOML file, and leaves every other byte as it is.
//!
//! `toml_edit` can print a changed document, but it regroups dotted keys and forgets the file's
//! encoding and line ends. So it is only asked where things are.

use std::collections::BTreeMap;
use std::ops::Range;

use encoding::all::UTF_8;
use encoding::{DecoderTrap, EncoderTrap};
use toml_edit::{Item, Key, TableLike, Value};

use crate::document::Document;

/// Gathers changes to a document. Offsets are in its decoded text, whose lines end with `\n`.
pub(crate) struct Splicer<'a> {
    document: &'a Document,
    replacements: Vec<(Range<usize>, String)>,
    /// New `key = value` pairs.
    additions: BTreeMap<Opening, Vec<String>>,
}

/// A table of the document, which need not be written there yet.
pub(crate) struct Table<'a> {
    fields: Option<&'a dyn TableLike>,
    /// Its keys from the top of the file, each followed by a dot.
    path: String,
    /// Where its new fields go, and the dotted keys that they must start with there.
    opening: Opening,
    prefix: String,
}

/// A place for new fields.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Opening {
    /// On lines of their own, after the line that ends here.
    AfterLine(usize),
    /// Above the file's first line.
    Top,
    /// Between braces, after the value that ends here.
    AfterValue(usize),
    /// Between empty braces.
    AfterBrace(usize),
    /// At the end of the file, under this new header.
    NewSection(String),
}

impl<'a> Table<'a> {
    pub fn get(&self, name: &str) -> Option<&'a Item> {
        self.fields?.get(name)
    }

    pub fn names(&self) -> Vec<&'a str> {
        self.fields.iter().flat_map(|fields| fields.iter()).map(|(name, _)| name).collect()
    }
}

impl<'a> Splicer<'a> {
    pub fn new(document: &'a Document) -> Self {
        Self { document, replacements: Vec::new(), additions: BTreeMap::new() }
    }

    pub fn root(&self) -> Table<'a> {
        let fields = self.document.root().as_table_like();
        let last = fields.and_then(last_value_end);
        let opening = last.map_or(Opening::Top, |end| self.after_line(end));
        Table { fields, path: String::new(), opening, prefix: String::new() }
    }

    /// The table that is, or will be, a field of `parent`.
    pub fn enter(&self, parent: &Table<'a>, name: &str) -> Table<'a> {
        let key = Key::new(name);
        let path = format!("{}{key}.", parent.path);
        let fields = parent.get(name).and_then(Item::as_table_like);
        let last = fields.and_then(last_value_end);
        let mut prefix = String::new();
        let opening = match parent.get(name) {
            Some(Item::Table(table)) if !table.is_dotted() => return self.section(table, path),
            Some(Item::Value(Value::InlineTable(table))) if !table.is_dotted() => {
                let brace = table.span().unwrap_or_default().start;
                last.map_or(Opening::AfterBrace(brace + 1), Opening::AfterValue)
            }
            None if parent.path.is_empty() => Opening::NewSection(key.to_string()),
            // Dotted keys live among the fields of their parent. New ones join those that are there.
            _ => {
                prefix = format!("{}{key}.", parent.prefix);
                match (last, &parent.opening) {
                    (Some(end), Opening::AfterValue(_)) => Opening::AfterValue(end),
                    (Some(end), _) => self.after_line(end),
                    (None, opening) => opening.clone(),
                }
            }
        };
        Table { fields, path, opening, prefix }
    }

    /// The tables of a list that is written with `[[name]]` headers.
    pub fn enter_each(&self, parent: &Table<'a>, name: &str) -> Vec<Table<'a>> {
        let path = format!("{}{}.", parent.path, Key::new(name));
        let tables = parent.get(name).and_then(Item::as_array_of_tables).into_iter().flatten();
        tables.map(|table| self.section(table, path.clone())).collect()
    }

    pub fn replace(&mut self, old: &Value, new: &Value) {
        if let Some(span) = old.span() {
            self.replacements.push((span, new.to_string()));
        }
    }

    pub fn replace_text(&mut self, range: Range<usize>, new: String) {
        self.replacements.push((range, new));
    }

    pub fn insert(&mut self, table: &Table, name: &str, value: &Value) {
        let pair = format!("{}{} = {value}", table.prefix, Key::new(name));
        self.additions.entry(table.opening.clone()).or_default().push(pair);
    }

    /// Removes the lines of a field. One between braces has no lines of its own, and stays.
    pub fn remove(&mut self, table: &Table, name: &str) {
        if let Some(item) = table.get(name)
            && !matches!(table.opening, Opening::AfterValue(_))
        {
            self.remove_item(item);
        }
    }

    /// The file with the changes made, in its own encoding and with its own line ends.
    pub fn apply_to(self, file: &[u8]) -> Vec<u8> {
        let (original, encoding) = encoding::decode(file, DecoderTrap::Replace, UTF_8);
        let original = original.unwrap_or_default();
        let encode = |text: &str| encoding.encode(text, EncoderTrap::Replace).unwrap_or_default();
        let line_end = ["\r\n", "\r"].into_iter().find(|end| original.contains(end));

        // Decoding dropped the byte-order mark and the `\r` of each `\r\n`. Walk over both texts
        // together, to copy from the original what lies between the changes.
        let mut rest = original.as_str();
        let mut written =
            String::from(if file.starts_with(&encode("\u{feff}")) { "\u{feff}" } else { "" });
        let mut offset = 0;
        for (range, new) in self.into_changes() {
            while offset < range.end {
                let Some(letter) = rest.chars().next() else { break };
                let length = if rest.starts_with("\r\n") { 2 } else { letter.len_utf8() };
                if offset < range.start {
                    written.push_str(&rest[..length]);
                }
                rest = &rest[length..];
                offset += letter.len_utf8();
            }
            written.push_str(&new.replace('\n', line_end.unwrap_or("\n")));
        }
        written.push_str(rest);
        encode(&written)
    }

    /// Every change as a range and its new text, in the file's order.
    fn into_changes(self) -> Vec<(Range<usize>, String)> {
        let text = self.document.text();
        let mut changes = self.replacements;
        for (opening, pairs) in self.additions {
            let lines = pairs.join("\n");
            let (at, new) = match opening {
                Opening::AfterLine(at) => (at, format!("\n{lines}")),
                Opening::Top => (0, format!("{lines}\n")),
                Opening::AfterValue(at) => (at, format!(", {}", pairs.join(", "))),
                Opening::AfterBrace(at) => (at, format!(" {} ", pairs.join(", "))),
                Opening::NewSection(header) => (text.len(), format!("\n[{header}]\n{lines}\n")),
            };
            changes.push((at..at, new));
        }
        changes.sort_by_key(|(range, _)| (range.start, range.end));
        changes
    }

    fn section(&self, table: &'a toml_edit::Table, path: String) -> Table<'a> {
        // `[presets.fast.hero]` alone makes the table `presets.fast`, with no header to write under.
        let header_end = table.span().filter(|_| !table.is_implicit()).map(|span| span.end);
        let opening = match last_value_end(table).or(header_end) {
            Some(end) => self.after_line(end),
            None => Opening::NewSection(path.trim_end_matches('.').to_owned()),
        };
        Table { fields: Some(table), path, opening, prefix: String::new() }
    }

    fn remove_item(&mut self, item: &Item) {
        match item {
            Item::Table(table) => self.remove_table(table),
            Item::ArrayOfTables(tables) => {
                for table in tables {
                    self.remove_table(table);
                }
            }
            _ => self.remove_lines(item.span()),
        }
    }

    fn remove_table(&mut self, table: &toml_edit::Table) {
        if !table.is_dotted() && !table.is_implicit() {
            self.remove_lines(table.span());
        }
        for (_, item) in table {
            self.remove_item(item);
        }
    }

    /// Each line goes with the line end before it, as a new line comes with one.
    fn remove_lines(&mut self, span: Option<Range<usize>>) {
        let Some(span) = span else { return };
        let start = self.document.text()[..span.start].rfind('\n').unwrap_or(0);
        self.replacements.push((start..self.line_end(span.end), String::new()));
    }

    fn after_line(&self, offset: usize) -> Opening {
        Opening::AfterLine(self.line_end(offset))
    }

    fn line_end(&self, offset: usize) -> usize {
        let text = self.document.text();
        text[offset..].find('\n').map_or(text.len(), |length| offset + length)
    }
}

/// Where the last of a table's own values ends. Those under another header are not its own.
fn last_value_end(table: &dyn TableLike) -> Option<usize> {
    table.get_values().iter().filter_map(|(_, value)| value.span()).map(|span| span.end).max()
}
