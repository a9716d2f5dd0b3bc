//! The cart's view of its save data.

use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::sync::Arc;

use cartwheel_sdk::Value;
use serde::{Deserialize, Serialize};

/// The most that a cart may save, in bytes as stored.
const SAVE_LIMIT: usize = 1 << 20;
/// How deeply saved tables may nest.
pub const SAVE_DEPTH: usize = 64;

/// Saved values by key. Clones share them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "BTreeMap<String, Arc<Value>>", into = "BTreeMap<String, Arc<Value>>")]
pub struct SaveData {
    values: Arc<BTreeMap<String, Arc<Value>>>,
    bytes: usize,
}

/// A number that is stored only if it beats the one that is there: `save.record`.
#[derive(Clone, Debug, PartialEq)]
pub struct Record {
    /// A finite number.
    pub value: Value,
    /// Whether the lowest number is the best.
    pub lowest: bool,
}

impl Record {
    /// Whether this should replace `stored`. It never replaces what is not a number.
    pub fn beats(&self, stored: &Value) -> bool {
        let order = match (&self.value, stored) {
            (_, Value::Nil) => return true,
            // Large whole numbers that differ can be the same float.
            (Value::Int(new), Value::Int(old)) => Some(new.cmp(old)),
            (new, old) => match (new.as_f64(), old.as_f64()) {
                (Some(new), Some(old)) => new.partial_cmp(&old),
                _ => None,
            },
        };
        order == Some(if self.lowest { Ordering::Less } else { Ordering::Greater })
    }
}

impl SaveData {
    /// The value under a key, or `Nil`.
    pub fn read(&self, key: &str) -> &Value {
        self.values.get(key).map_or(&Value::Nil, |value| value)
    }

    /// Stores a value; `Nil` removes the key. Beyond a limit, nothing changes.
    pub fn write(&mut self, key: &str, value: Arc<Value>) -> Result<(), String> {
        if deeper_than(&value, SAVE_DEPTH) {
            return Err(format!("save data may nest at most {SAVE_DEPTH} levels deep"));
        }
        let bytes = self.bytes - size(key, self.read(key)) + size(key, &value);
        if bytes > SAVE_LIMIT && bytes > self.bytes {
            return Err(format!(
                "save data is limited to 1 MiB, and this would make {bytes} bytes"
            ));
        }
        self.bytes = bytes;
        self.put(key, value);
        Ok(())
    }

    /// Stores a value that another view of the same data has already accepted.
    pub fn merge(&mut self, key: &str, value: Arc<Value>) {
        self.bytes = self.bytes - size(key, self.read(key)) + size(key, &value);
        self.put(key, value);
    }

    /// Stores a record from another view of the same data, if it beats what this one holds.
    pub fn merge_record(&mut self, key: &str, record: &Record) {
        if record.beats(self.read(key)) {
            self.merge(key, Arc::new(record.value.clone()));
        }
    }

    fn put(&mut self, key: &str, value: Arc<Value>) {
        let values = Arc::make_mut(&mut self.values);
        match *value {
            Value::Nil => values.remove(key),
            _ => values.insert(key.to_owned(), value),
        };
    }
}

impl From<BTreeMap<String, Arc<Value>>> for SaveData {
    fn from(values: BTreeMap<String, Arc<Value>>) -> Self {
        let bytes = values.iter().map(|(key, value)| size(key, value)).sum();
        Self { values: Arc::new(values), bytes }
    }
}

impl From<SaveData> for BTreeMap<String, Arc<Value>> {
    fn from(save: SaveData) -> Self {
        Arc::unwrap_or_clone(save.values)
    }
}

fn size(key: &str, value: &Value) -> usize {
    if *value == Value::Nil {
        return 0;
    }
    let mut encoded = Vec::new();
    ciborium::into_writer(value, &mut encoded).map_or(SAVE_LIMIT, |()| key.len() + encoded.len())
}

fn deeper_than(value: &Value, levels: usize) -> bool {
    let deeper = |inner| deeper_than(inner, levels - 1);
    match value {
        Value::List(items) => levels == 0 || items.iter().any(deeper),
        Value::Table(fields) => levels == 0 || fields.iter().any(|(k, v)| deeper(k) || deeper(v)),
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_write_beyond_a_limit_changes_nothing() {
        let text = |bytes| Arc::new(Value::Text("x".repeat(bytes)));
        let nested =
            |levels| Arc::new((0..levels).fold(Value::Int(1), |v, _| Value::List(vec![v])));
        let mut save = SaveData::default();
        save.write("a", text(600_000)).unwrap();
        save.write("a", text(700_000)).unwrap();
        assert!(save.write("b", text(400_000)).unwrap_err().contains("1 MiB"));
        assert_eq!(*save.read("b"), Value::Nil);
        save.write("b", nested(64)).unwrap();
        assert!(save.write("b", nested(65)).unwrap_err().contains("64 levels"));
        save.write("a", Arc::new(Value::Nil)).unwrap();
        save.write("b", text(1_000_000)).unwrap();
    }
}
