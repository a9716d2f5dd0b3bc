//! A cart's state as a tree.
//!
//! All of this only reads the arena. It runs none of the cart's code and makes no object, not even a
//! string, since that would move the next collection, which a weak table can see.

mod hashing;
mod spelling;
mod variables;

use std::ops::Range;

use cartwheel_core::Edition;
use cartwheel_core::inspection::{COUNT_LIMIT, Content, GLIMPSE, Key, Node, Query};
use cartwheel_sdk::Value;

use crate::code::Code;
use crate::data;
use crate::vm::{Handle, Lua, Val};
pub use hashing::hash_by_content;
pub use spelling::literal;
use variables::Variables;

/// A longer string is shown only by its start.
const TEXT_LIMIT: usize = 200;
/// Sorting a table with more entries would hold up a frame, so it is listed as it lies in memory.
const SORT_LIMIT: usize = 10_000;
/// A table with more entries comes with no glimpse of them.
const GLIMPSE_LIMIT: usize = 32;

/// Where a path has led.
#[derive(Clone, Copy)]
enum Place<'a> {
    Top,
    File(&'a str),
    Value(Val<'a>),
}

#[derive(Clone)]
struct Entry<'a> {
    key: Key,
    place: Place<'a>,
    /// How the prompt spells it.
    code: Option<String>,
}

pub fn look(lua: &Lua, edition: &Edition, queries: &[Query]) -> Vec<Option<Node>> {
    let initial = lua.host::<Code>().initial.clone();
    let variables = Variables::new(lua, initial.as_ref().map(|it| it.graph(lua)), edition);
    let answer = |query: &Query| {
        let entry = follow(&variables, &query.path)?;
        Some(node(&variables, entry, query.entries.clone(), false))
    };
    queries.iter().map(answer).collect()
}

/// The hash of the value that a path leads to.
pub fn hash_at(lua: &Lua, edition: &Edition, path: &[Key]) -> u64 {
    let initial = lua.host::<Code>().initial.clone();
    let variables = Variables::new(lua, initial.as_ref().map(|it| it.graph(lua)), edition);
    match follow(&variables, path) {
        Some(Entry { place: Place::Value(value), .. }) => hash_by_content(value),
        _ => 0,
    }
}

fn follow<'a>(variables: &Variables<'a>, path: &[Key]) -> Option<Entry<'a>> {
    let mut entry = Entry { key: Key::Module, place: Place::Top, code: None };
    for key in path {
        entry = match (entry.place, key) {
            (Place::Value(table), _) => {
                let (key, value) = find(variables.lua, table, key)?;
                field(&entry, key, value)
            }
            (Place::Top, Key::File(file)) => variables.file(file)?,
            (Place::Top, Key::Local(name)) => variables.local(variables.main(), name)?,
            (Place::Top, _) => {
                let (key, value) = find(variables.lua, variables.globals, key)?;
                variables.global(key, value)
            }
            (Place::File(file), Key::Local(name)) => variables.local(file, name)?,
            (Place::File(file), _) => variables.module(file)?,
        };
    }
    Some(entry)
}

/// A table's own key that matches, and its value.
fn find<'a>(lua: &'a Lua, table: Val<'a>, wanted: &Key) -> Option<(Val<'a>, Val<'a>)> {
    let key = match wanted {
        Key::Plain(Value::Int(index)) => Val::from(*index),
        Key::Plain(Value::Float(number)) => Val::from(*number),
        Key::Plain(Value::Bool(on)) => Val::from(*on),
        // Looking a string up would mean making one.
        _ => {
            return table.entries().find(|(key, _)| match wanted {
                Key::Plain(Value::Text(text)) => key.as_bytes() == Some(text.as_bytes()),
                Key::Plain(Value::Bytes(bytes)) => key.as_bytes() == Some(bytes),
                _ => data::scalar(*key).is_none() && *wanted == Key::Object(key.serial()),
            });
        }
    };
    let value = lua.get(table, key);
    (!value.is_nil()).then_some((key, value))
}

fn key_of(key: Val) -> Key {
    data::scalar(key).map_or(Key::Object(key.serial()), Key::Plain)
}

fn field<'a>(table: &Entry, key: Val, value: Val<'a>) -> Entry<'a> {
    let key = key_of(key);
    let code = table.code.as_deref().and_then(|table| spelling::indexed(table, &key));
    Entry { key, place: Place::Value(value), code }
}

/// Describes an entry, with some of its own entries. Those are then only `listed`: they are not
/// counted to the end, and come with a glimpse of theirs.
fn node<'a>(
    variables: &Variables<'a>,
    entry: Entry<'a>,
    range: Range<usize>,
    is_listed: bool,
) -> Node {
    let (content, entries) = match entry.place {
        Place::Value(table) if table.is_table() => {
            let most = if is_listed || range.is_empty() { COUNT_LIMIT } else { usize::MAX };
            let size = table.entries().take(most).count();
            let range = if is_listed && size > GLIMPSE_LIMIT { 0..0 } else { range };
            let fields = page(table, size, range).into_iter();
            let entries = fields.map(|(key, value)| field(&entry, key, value)).collect();
            (Content::Table { size, serial: Some(table.serial()) }, entries)
        }
        Place::Value(value) => (content(value), Vec::new()),
        Place::Top | Place::File(_) => {
            let all = match entry.place {
                Place::File(file) => variables.of_file(file),
                _ => variables.at_top(),
            };
            let content = Content::Table { size: all.len(), serial: None };
            (content, all.into_iter().skip(range.start).take(range.len()).collect::<Vec<_>>())
        }
    };
    let glimpse = if is_listed { 0..0 } else { 0..GLIMPSE };
    let listed = |it: Entry<'a>| (it.key.clone(), node(variables, it, glimpse.clone(), true));
    Node { content, code: entry.code, entries: entries.into_iter().map(listed).collect() }
}

/// Some of a table's entries, in the order of `pairs` but with functions last.
fn page(table: Val<'_>, size: usize, range: Range<usize>) -> Vec<(Val<'_>, Val<'_>)> {
    if range.is_empty() || size > SORT_LIMIT {
        return table.entries().skip(range.start).take(range.len()).collect();
    }
    let mut entries = table.sorted_entries();
    entries.sort_by_key(|(key, value)| value.is_function() && key.as_int().is_none());
    entries.into_iter().skip(range.start).take(range.len()).collect()
}

/// What any value but a table is.
fn content(value: Val) -> Content {
    if let Some(bytes) = value.as_bytes().filter(|bytes| bytes.len() > TEXT_LIMIT) {
        let start = String::from_utf8_lossy(&bytes[..TEXT_LIMIT]);
        Content::Other(format!("{}...", literal(&Value::Text(start.into()))))
    } else if let Some(plain) = data::scalar(value) {
        Content::Plain(plain)
    } else if let Some(Handle(class, _)) = value.as_handle() {
        Content::Other(class.name.into())
    } else if value.is_thread() {
        Content::Other("coroutine".into())
    } else {
        Content::Other(value.type_name().into())
    }
}
