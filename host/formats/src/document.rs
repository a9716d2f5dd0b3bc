//! A TOML file of a cart, read so that every complaint has a line.

use std::ops::Range;

use cartwheel_core::{Fault, Files, suggest_or_list, text};
use cartwheel_sdk::Value;
use toml_edit::{InlineTable, Item, Key, TableLike};

/// The largest file that is read. Parsing takes up to a hundred times its size in memory.
const MIB_LIMIT: usize = 2;

pub(crate) struct Document {
    path: String,
    toml: toml_edit::Document<String>,
}

/// One `name = value` of a document.
#[derive(Clone, Copy)]
pub(super) struct Field<'a> {
    document: &'a Document,
    pub name: &'a str,
    pub key: &'a Key,
    pub item: &'a Item,
}

impl Document {
    /// The file, or an empty one if the cart has none.
    pub fn read(files: &Files, path: &str) -> Result<Self, Fault> {
        let miscased = files.paths().find(|real| real.eq_ignore_ascii_case(path));
        let text = match (files.get(path), miscased) {
            (Some(bytes), _) if bytes.len() > MIB_LIMIT << 20 => {
                let cause = format!("a TOML file may hold {MIB_LIMIT} MiB; keep large data in Lua");
                return Err(Fault::in_file(path, cause));
            }
            (Some(bytes), _) => text::decode(path, bytes)?,
            (None, Some(real)) => return Err(Fault::in_file(real, format!("name it \"{path}\""))),
            (None, None) => String::new(),
        };
        let toml = toml_edit::Document::parse(text.clone()).map_err(|error| {
            let line = text::line_at(&text, error.span().map_or(0, |span| span.start));
            let source = text.lines().nth(line as usize - 1).unwrap_or_default();
            let message = error.message().trim().replace('\n', "; ");
            Fault::at(path, line, explain(source).map_or(message, str::to_owned))
        })?;
        Ok(Self { path: path.to_owned(), toml })
    }

    /// The file's text, decoded.
    pub fn text(&self) -> &str {
        self.toml.raw()
    }

    /// The top level, with the place in [`Document::text`] of everything in it.
    pub(crate) fn root(&self) -> &Item {
        self.toml.as_item()
    }

    /// The top-level fields, in the file's order.
    pub(super) fn fields(&self) -> Vec<Field<'_>> {
        self.fields_of(self.toml.as_table())
    }

    fn fields_of<'a>(&'a self, table: &'a dyn TableLike) -> Vec<Field<'a>> {
        let field =
            |(name, item)| Some(Field { document: self, name, key: table.key(name)?, item });
        table.iter().filter_map(field).collect()
    }

    fn line(&self, span: Option<Range<usize>>) -> Option<u32> {
        Some(text::line_at(self.toml.raw(), span?.start))
    }
}

/// A plainer cause than the parser's, for the slips that people make most.
fn explain(line: &str) -> Option<&'static str> {
    let value = line.split_once('=').map_or("", |(_, value)| value);
    let value = value.split('#').next().unwrap_or_default().trim();
    let digits = |part: &str| !part.is_empty() && part.bytes().all(|b| b.is_ascii_digit());
    let boolean = ["true", "false", "yes", "no", "on", "off"].contains(&&*value.to_lowercase());
    let outside_quotes =
        || line.split('#').next().unwrap_or_default().split(['"', '\'']).step_by(2);
    let unsigned = value.trim_start_matches('-');
    if unsigned.split_once(',').is_some_and(|(a, b)| digits(a) && digits(b)) {
        Some("a number cannot hold a comma; write decimals with a point, such as 1.5")
    } else if unsigned.strip_prefix('.').is_some_and(digits) {
        Some("a number needs a digit before its point; write 0.5, not .5")
    } else if unsigned.strip_suffix('.').is_some_and(digits) {
        Some("a number cannot end with a point; write 5 or 5.0")
    } else if unsigned.strip_prefix('0').is_some_and(digits) {
        Some("a whole number cannot start with 0; write 8, not 08")
    } else if boolean && value != "true" && value != "false" {
        Some("write true or false, in lower case")
    } else if value.starts_with(['“', '‘', '„', '«']) {
        Some("text needs straight quotes (\"), not curly ones")
    } else if outside_quotes().any(|part| part.contains(['\u{a0}', '\u{202f}', '\u{3000}'])) {
        Some("this line holds a special space; retype it with ordinary ones")
    } else if outside_quotes().any(|part| part.contains(['＝', '，', '［', '］'])) {
        Some("this line holds full-width punctuation; retype it in ASCII")
    } else if line.trim_start().starts_with("```") {
        Some("``` is Markdown, not TOML; remove this line")
    } else if ["--", "//", ";"].iter().any(|mark| line.trim_start().starts_with(mark)) {
        Some("a comment starts with # here")
    } else {
        None
    }
}

impl<'a> Field<'a> {
    /// A complaint about this field.
    pub fn fault(&self, message: impl Into<String>) -> Fault {
        let line = self.document.line(self.key.span().or(self.item.span()));
        Fault { line, ..Fault::in_file(&self.document.path, message) }
    }

    /// The complaint that the field's name is none of these.
    pub fn unknown(&self, known: &[&str]) -> Fault {
        let hint = suggest_or_list(self.name, "names", known);
        self.fault(format!("unknown name \"{}\"{hint}", self.name))
    }

    /// The block of comment lines just above the field, as one paragraph.
    pub fn comment(&self) -> String {
        let Some(span) = self.key.span() else { return String::new() };
        let above = self.document.text()[..span.start].rsplit('\n').skip(1);
        let comments = above.map_while(|line| line.trim().strip_prefix('#'));
        let mut lines: Vec<_> = comments.map(|line| line.trim_start_matches('#').trim()).collect();
        lines.reverse();
        lines.join(" ").trim().to_owned()
    }

    /// Whether it is a table that is written a field at a time, under a `[header]` or as dotted
    /// keys, and not whole between braces.
    pub fn is_written_by_field(&self) -> bool {
        self.item.is_table() || self.item.as_inline_table().is_some_and(InlineTable::is_dotted)
    }

    pub fn fields(&self) -> Result<Vec<Self>, Fault> {
        let table = self.item.as_table_like().ok_or_else(|| self.expected("a table"))?;
        Ok(self.document.fields_of(table))
    }

    pub fn text(&self) -> Result<String, Fault> {
        self.item.as_str().map(str::to_owned).ok_or_else(|| self.expected("text in quotes"))
    }

    pub fn boolean(&self) -> Result<bool, Fault> {
        self.item.as_bool().ok_or_else(|| self.expected("true or false"))
    }

    pub fn number(&self) -> Result<f64, Fault> {
        self.value()?.as_f64().ok_or_else(|| self.expected("a number"))
    }

    pub fn list(&self) -> Result<Vec<Value>, Fault> {
        match self.value()? {
            Value::List(items) => Ok(items),
            _ => Err(self.expected("a list")),
        }
    }

    pub fn value(&self) -> Result<Value, Fault> {
        let value = self.item.clone().into_value().map_err(|_| self.expected("a value"))?;
        plain(&value).map_err(|why| self.fault(format!("{}: {why}", self.name)))
    }

    pub fn expected(&self, what: &str) -> Fault {
        self.fault(format!("{} must be {what}", self.name))
    }
}

/// A TOML value as plain data, with whole numbers as integers.
pub(super) fn plain(value: &toml_edit::Value) -> Result<Value, String> {
    use toml_edit::Value as Toml;
    Ok(match value {
        Toml::String(text) => Value::Text(text.value().clone()),
        Toml::Integer(number) => Value::Int(*number.value()),
        Toml::Float(number) if number.value().is_finite() => Value::number(*number.value()),
        Toml::Float(number) => return Err(format!("a number cannot be {}", number.value())),
        Toml::Boolean(on) => Value::Bool(*on.value()),
        Toml::Datetime(_) => return Err("put a date or time in quotes".into()),
        Toml::Array(items) => Value::List(items.iter().map(plain).collect::<Result<_, _>>()?),
        Toml::InlineTable(table) => {
            let field = |(name, value): (&str, _)| Ok((Value::Text(name.into()), plain(value)?));
            Value::Table(table.iter().map(field).collect::<Result<_, String>>()?)
        }
    })
}
