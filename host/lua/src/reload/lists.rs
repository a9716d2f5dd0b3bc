//! Pairing the items of two lists, as a diff pairs lines.

use std::ops::Range;

use rustc_hash::FxHashMap;

/// The most comparisons to spend on one edited stretch; a larger one pairs by position.
const COMPARISON_LIMIT: usize = 40_000;

/// Pairs of positions in `old` and `new`, which hold the items' hashes. An item that moved keeps
/// its partner. `likeness`, from 0 to 1, decides among items that were edited.
pub fn align(
    old: &[u64],
    new: &[u64],
    likeness: impl Fn(usize, usize) -> f32,
) -> Vec<(usize, usize)> {
    // Most edits touch a few items, so the equal ones at both ends are paired first.
    let start = old.iter().zip(new).take_while(|(a, b)| a == b).count();
    let ends = old[start..].iter().rev().zip(new[start..].iter().rev());
    let equal_at_end = ends.take_while(|(a, b)| a == b).count();
    let old_middle = start..old.len() - equal_at_end;
    let new_middle = start..new.len() - equal_at_end;
    let mut pairs: Vec<_> = (0..start).zip(0..start).collect();
    pairs.extend((old_middle.end..old.len()).zip(new_middle.end..));

    // An item that occurs once on each side is its own partner, wherever it now is.
    let old_places = unique_places(old, old_middle.clone());
    let new_places = unique_places(new, new_middle.clone());
    let mut old_is_paired = vec![false; old.len()];
    let mut new_is_paired = vec![false; new.len()];
    for a in old_middle.clone() {
        if old_places[&old[a]].is_some()
            && let Some(&Some(b)) = new_places.get(&old[a])
        {
            pairs.push((a, b));
            old_is_paired[a] = true;
            new_is_paired[b] = true;
        }
    }

    // The rest were edited, added or removed. They can pair only within the same gap between those.
    let old_middle: Vec<_> = old_middle.collect();
    let new_middle: Vec<_> = new_middle.collect();
    let old_gaps = old_middle.split(|&at| old_is_paired[at]);
    let new_gaps = new_middle.split(|&at| new_is_paired[at]);
    for (old_gap, new_gap) in old_gaps.zip(new_gaps) {
        pairs.extend(align_gap(old_gap, new_gap, &likeness));
    }
    pairs
}

/// For each hash in a stretch of a list, its position; or `None` if it is there more than once.
fn unique_places(hashes: &[u64], stretch: Range<usize>) -> FxHashMap<u64, Option<usize>> {
    let mut places = FxHashMap::default();
    places.reserve(stretch.len());
    for at in stretch {
        places.entry(hashes[at]).and_modify(|place| *place = None).or_insert(Some(at));
    }
    places
}

/// The pairs, in order, whose likeness adds up to the most. `old` and `new` hold positions.
fn align_gap(
    old: &[usize],
    new: &[usize],
    likeness: impl Fn(usize, usize) -> f32,
) -> Vec<(usize, usize)> {
    if old.len().saturating_mul(new.len()) > COMPARISON_LIMIT {
        return old.iter().copied().zip(new.iter().copied()).collect();
    }
    // Any pair is worth something, and one that keeps its index a little more.
    let worth = |a: usize, b: usize| {
        0.5 + likeness(old[a], new[b]) + if old[a] == new[b] { 0.01 } else { 0.0 }
    };

    // `best[a][b]` is the most that the items from `a` and from `b` on can be worth. The first two are
    // either paired, or one of them is left out.
    let mut best = vec![vec![0f32; new.len() + 1]; old.len() + 1];
    for a in (0..old.len()).rev() {
        for b in (0..new.len()).rev() {
            best[a][b] = (best[a + 1][b + 1] + worth(a, b)).max(best[a + 1][b]).max(best[a][b + 1]);
        }
    }

    // Follow the choices that gave the best total.
    let mut pairs = Vec::new();
    let mut a = 0;
    let mut b = 0;
    while a < old.len() && b < new.len() {
        if best[a][b] == best[a + 1][b + 1] + worth(a, b) {
            pairs.push((old[a], new[b]));
            a += 1;
            b += 1;
        } else if best[a][b] == best[a + 1][b] {
            a += 1;
        } else {
            b += 1;
        }
    }
    pairs
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Items with the same tens digit are alike.
    fn aligned(old: &[u64], new: &[u64]) -> Vec<(usize, usize)> {
        let mut pairs = align(old, new, |a, b| f32::from(old[a] / 10 == new[b] / 10));
        pairs.sort();
        pairs
    }

    #[test]
    fn an_insertion_shifts_the_items_after_it() {
        assert_eq!(aligned(&[10, 20, 30], &[10, 90, 20, 30]), [(0, 0), (1, 2), (2, 3)]);
    }

    #[test]
    fn a_moved_item_keeps_its_partner() {
        assert_eq!(aligned(&[10, 20, 30], &[30, 10, 20]), [(0, 1), (1, 2), (2, 0)]);
    }

    #[test]
    fn an_edited_item_pairs_with_the_most_like() {
        assert_eq!(aligned(&[10, 20, 30], &[10, 90, 21, 31]), [(0, 0), (1, 2), (2, 3)]);
    }

    #[test]
    fn an_item_removed_here_does_not_pair_with_one_added_there() {
        assert_eq!(aligned(&[10, 20, 30], &[20, 30, 90]), [(1, 0), (2, 1)]);
    }
}
