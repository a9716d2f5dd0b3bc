//! Merges an edit of a list with what play has done to it. Nothing that play removed comes back, and
//! nothing that play added is lost.

use cartwheel_core::common::digest;

use super::lists::align;
use crate::vm::Val;

/// Where an item of the merged list comes from, by its positions.
pub enum Item {
    /// Play added it.
    Live(usize),
    /// It was loaded, and the edit has left it.
    Kept { old: usize, new: usize, live: usize },
    /// The edit added or changed it.
    New(usize),
}

/// For each item of `old`, its position in `other`. A plain value may have been changed there.
fn follow(old: &[Val], other: &[Val], allows_changes: bool) -> Vec<Option<usize>> {
    let hashes = |items: &[Val]| -> Vec<u64> { items.iter().map(digest).collect() };
    let mut positions = vec![None; old.len()];
    for (a, b) in align(&hashes(old), &hashes(other), |a, b| 4.0 * f32::from(old[a] == other[b])) {
        if old[a] == other[b]
            || allows_changes && !old[a].is_container() && !other[b].is_container()
        {
            positions[a] = Some(b);
        }
    }
    positions
}

/// The merged list. If `live` still `lines_up` with `old`, each of its items stands for the old one there.
pub fn merge(old: &[Val], new: &[Val], live: &[Val], lines_up: bool) -> Vec<Item> {
    let in_new = follow(old, new, true);
    let in_live =
        if lines_up { (0..old.len()).map(Some).collect() } else { follow(old, live, false) };
    let mut in_old = vec![None; new.len()];
    for (before, after) in in_new.iter().enumerate() {
        if let Some(after) = after {
            in_old[*after] = Some(before);
        }
    }
    let survivor = |before: usize, after: usize, now: usize| match old[before] == new[after] {
        true => Item::Kept { old: before, new: after, live: now },
        false => Item::New(after),
    };
    if lines_up {
        // Play has moved nothing, so the edit decides the order.
        let item = |(after, before): (usize, Option<usize>)| {
            before.map_or(Item::New(after), |at| survivor(at, after, at))
        };
        return in_old.into_iter().enumerate().map(item).collect();
    }

    // Otherwise play decides it. Each slot has an item of the live list, and those that go in before it.
    let mut slots: Vec<_> =
        (0..live.len()).map(|now| (Vec::new(), Some(Item::Live(now)))).collect();
    slots.push((Vec::new(), None));
    for (before, now) in in_live.iter().enumerate() {
        if let Some(now) = *now {
            slots[now].1 = in_new[before].map(|after| survivor(before, after, now));
        }
    }
    // An added item follows the one before it. With none, it goes before the first that play has left.
    let mut slot =
        in_old.iter().flatten().find_map(|before| in_live[*before]).unwrap_or(live.len());
    for (after, before) in in_old.into_iter().enumerate() {
        match before {
            Some(before) => slot = in_live[before].map_or(slot, |now| now + 1),
            None => slots[slot].0.push(Item::New(after)),
        }
    }
    slots.into_iter().flat_map(|(added, item)| added.into_iter().chain(item)).collect()
}
