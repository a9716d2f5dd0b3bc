//! Telling whether a value has changed.

use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::vm::Val;

/// The seeds that keep values of different kinds apart.
enum Kind {
    Integer = 1,
    Float,
    Text,
    Boolean,
    Object,
    Table,
    Cycle,
}

/// A table that is being hashed.
struct Open<'a> {
    table: Val<'a>,
    rest: Box<dyn Iterator<Item = (Val<'a>, Val<'a>)> + 'a>,
    hash: u64,
}

/// A hash of a value, which is 0 for nil. Tables count by what they hold, and other objects by which
/// they are. It does not recurse, since a linked list may be of any depth.
pub fn hash_by_content(value: Val) -> u64 {
    // A table that is still open stands for itself by its depth. One that is done is not done again,
    // because a few tables that share their parts can stand for billions of values.
    let mut known = FxHashMap::default();
    let mut path: Vec<Open> = Vec::new();
    let mut next = value;
    loop {
        let mut done =
            if next.is_table() { known.get(&next).copied() } else { Some(hash_alone(next)) };
        if done.is_none() {
            known.insert(next, mix(Kind::Cycle as u64, path.len() as u64));
            path.push(Open { table: next, rest: in_order(next), hash: Kind::Table as u64 });
        }

        // Hand each finished value to the table that holds it, until one has another entry.
        loop {
            let Some(open) = path.last_mut() else { return done.unwrap_or_default() };
            if let Some(hash) = done {
                open.hash = mix(open.hash, hash);
            }
            if let Some((key, value)) = open.rest.next() {
                open.hash = mix(open.hash, hash_alone(key));
                next = value;
                break;
            }
            known.insert(open.table, open.hash);
            done = path.pop().map(|open| open.hash);
        }
    }
}

/// A table's entries in the order of `pairs`. The largest tables are lists, which need no sorting.
fn in_order(table: Val<'_>) -> Box<dyn Iterator<Item = (Val<'_>, Val<'_>)> + '_> {
    match table.plain_list_length() {
        Some(_) => Box::new(table.entries()),
        None => Box::new(table.sorted_entries().into_iter()),
    }
}

fn hash_alone(value: Val) -> u64 {
    if let Some(number) = value.as_int() {
        mix(Kind::Integer as u64, number as u64)
    } else if let Some(number) = value.as_float() {
        // As in Lua, 1.0 equals 1.
        match number as i64 {
            whole if whole as f64 == number => mix(Kind::Integer as u64, whole as u64),
            _ if number.is_nan() => mix(Kind::Float as u64, 0),
            _ => mix(Kind::Float as u64, number.to_bits()),
        }
    } else if let Some(bytes) = value.as_bytes() {
        xxh3_64_with_seed(bytes, Kind::Text as u64)
    } else if let Some(on) = value.as_bool() {
        mix(Kind::Boolean as u64, on.into())
    } else if value.is_nil() {
        0
    } else {
        mix(Kind::Object as u64, value.serial())
    }
}

/// This runs four times for each entry of each frame, so it is only the finaliser of SplitMix64.
fn mix(hash: u64, more: u64) -> u64 {
    let mut bits = hash.wrapping_mul(0x9e37_79b9_7f4a_7c15) ^ more;
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}
