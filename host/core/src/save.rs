//! The cart's view of its save data.

use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::sync::Arc;

use cartwheel_sdk::Value;
use xxhash_rust::xxh3::xxh3_64;

/// The most that a cart may save, in bytes as stored.
const SAVE_LIMIT: usize = 1 << 20;
/// How deeply saved tables may nest.
pub const SAVE_DEPTH: usize = 64;

/// Saved values by key. Clones share them.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct SaveData {
    values: Arc<BTreeMap<String, Arc<Value>>>,
    bytes: usize,
    /// The sum of the entries' hashes, which a write can update without visiting the others.
    checksum: u64,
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
        let old = Measure::of(key, self.read(key));
        let new = Measure::of(key, &value);
        let bytes = self.bytes - old.bytes + new.bytes;
        if bytes > SAVE_LIMIT && bytes > self.bytes {
            return Err(format!(
                "save data is limited to 1 MiB, and this would make {bytes} bytes"
            ));
        }
        self.replace(key, value, old, new);
        Ok(())
    }

    /// Stores a value that another view of the same data has already accepted.
    pub fn merge(&mut self, key: &str, value: Arc<Value>) {
        let old = Measure::of(key, self.read(key));
        let new = Measure::of(key, &value);
        self.replace(key, value, old, new);
    }

    /// Stores a record from another view of the same data, if it beats what this one holds.
    pub fn merge_record(&mut self, key: &str, record: &Record) {
        if record.beats(self.read(key)) {
            self.merge(key, Arc::new(record.value.clone()));
        }
    }

    /// Every key with its value, in order.
    pub fn iter(&self) -> impl Iterator<Item = (&String, &Arc<Value>)> {
        self.values.iter()
    }

    /// Whether nothing is saved.
    pub fn is_empty(&self) -> bool {
        self.values.is_empty()
    }

    /// The keys whose values differ from those in `older`. One that was removed is `Nil`.
    pub fn changes_since(&self, older: &Self) -> BTreeMap<String, Arc<Value>> {
        let mut changes = BTreeMap::new();
        if self.checksum == older.checksum {
            return changes;
        }
        for key in self.values.keys().chain(older.values.keys()) {
            if self.read(key) != older.read(key) {
                changes.insert(key.clone(), self.values.get(key).cloned().unwrap_or_default());
            }
        }
        changes
    }

    pub(crate) fn checksum(&self) -> u64 {
        self.checksum
    }

    fn replace(&mut self, key: &str, value: Arc<Value>, old: Measure, new: Measure) {
        self.bytes = self.bytes - old.bytes + new.bytes;
        self.checksum = self.checksum.wrapping_sub(old.hash).wrapping_add(new.hash);
        let values = Arc::make_mut(&mut self.values);
        match *value {
            Value::Nil => values.remove(key),
            _ => values.insert(key.to_owned(), value),
        };
    }
}

/// The size and hash of one key and its value, as they are stored.
#[derive(Default)]
struct Measure {
    bytes: usize,
    hash: u64,
}

impl Measure {
    fn of(key: &str, value: &Value) -> Self {
        if *value == Value::Nil {
            return Self::default();
        }
        let mut encoded = key.as_bytes().to_vec();
        ciborium::into_writer(value, &mut encoded).expect("plain data always fits in a Vec");
        Self { bytes: encoded.len(), hash: xxh3_64(&encoded) }
    }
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
