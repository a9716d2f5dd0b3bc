//! A Rust cart's serialised state as a tree.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Range;

use cartwheel_core::inspection::{Content, GLIMPSE, Key, Node, Query};
use cartwheel_sdk::Value;

pub fn look(state: &Value, query: &Query) -> Option<Node> {
    Some(node(follow(state, &query.path)?, query.entries.clone(), GLIMPSE))
}

pub fn follow<'a>(state: &'a Value, path: &[Key]) -> Option<&'a Value> {
    let mut value = state;
    for key in path {
        let Key::Plain(key) = key else { return None };
        value = match value {
            Value::List(items) => items.get(usize::try_from(key.as_i64()?).ok()?)?,
            Value::Table(fields) => &fields.iter().find(|(own, _)| own == key)?.1,
            _ => return None,
        };
    }
    Some(value)
}

/// A hash of a value, which is 0 for none.
pub fn hash(value: &Value) -> u64 {
    if *value == Value::Nil {
        return 0;
    }
    // A float has no hash of its own, but its text is exact.
    let mut hasher = DefaultHasher::new();
    format!("{value:?}").hash(&mut hasher);
    hasher.finish()
}

/// Describes a value with some of its entries, and so many of theirs.
fn node(value: &Value, range: Range<usize>, glimpse: usize) -> Node {
    let size = match value {
        Value::List(items) => items.len(),
        Value::Table(fields) => fields.len(),
        _ => {
            return Node {
                content: Content::Plain(value.clone()),
                code: None,
                entries: Vec::new(),
            };
        }
    };
    let mut entries = Vec::new();
    for index in range.start..range.end.min(size) {
        let (key, item) = match value {
            Value::Table(fields) => (fields[index].0.clone(), &fields[index].1),
            _ => (Value::Int(index as i64), &value.as_list().unwrap_or_default()[index]),
        };
        entries.push((Key::Plain(key), node(item, 0..glimpse, 0)));
    }
    Node { content: Content::Table { size, serial: None }, code: None, entries }
}
