//! Pairing the items of two lists, as a diff pairs lines.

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
    let start = old.iter().zip(new).take_while(|(a, b)| a == b).count();
    let end = old[start..]
        .iter()
        .rev()
        .zip(new[start..].iter().rev())
        .take_while(|(a, b)| a == b)
        .count();
    let (old_end, new_end) = (old.len() - end, new.len() - end);
    let mut pairs: Vec<_> =
        (0..start).zip(0..).chain((old_end..old.len()).zip(new_end..)).collect();

    // An item that occurs once on each side is its own partner, wherever it now is.
    let mut places: FxHashMap<u64, (u32, usize)> = FxHashMap::default();
    places.reserve(new_end - start);
    for (at, &hash) in new.iter().enumerate().take(new_end).skip(start) {
        places.entry(hash).or_insert((0, at)).0 += 1;
    }
    let mut claims = vec![0u32; new.len()];
    let only_place = |at: usize| Some((at, places.get(&old[at]).filter(|place| place.0 == 1)?.1));
    let mut unique: Vec<_> = (start..old_end).filter_map(only_place).collect();
    unique.iter().for_each(|&(_, at)| claims[at] += 1);
    unique.retain(|&(_, at)| claims[at] == 1);

    // The rest can pair only within the same gap between those.
    let gaps = |end: usize, side: fn(&(usize, usize)) -> usize| {
        let mut is_paired = vec![false; end];
        unique.iter().for_each(|pair| is_paired[side(pair)] = true);
        let positions: Vec<_> = (start..end).collect();
        positions.split(|&at| is_paired[at]).map(<[usize]>::to_vec).collect::<Vec<_>>()
    };
    pairs.extend(&unique);
    for (old, new) in gaps(old_end, |pair| pair.0).iter().zip(&gaps(new_end, |pair| pair.1)) {
        pairs.extend(align_gap(old, new, &likeness));
    }
    pairs
}

/// The pairs, in order, whose likeness adds up to the most.
fn align_gap(
    old: &[usize],
    new: &[usize],
    likeness: impl Fn(usize, usize) -> f32,
) -> Vec<(usize, usize)> {
    // Any pair is worth something, and one that keeps its index a little more.
    let worth = |a: usize, b: usize| {
        0.5 + likeness(old[a], new[b]) + if old[a] == new[b] { 0.01 } else { 0.0 }
    };
    if old.len() * new.len() > COMPARISON_LIMIT {
        return old.iter().copied().zip(new.iter().copied()).collect();
    }
    let mut best = vec![vec![0f32; new.len() + 1]; old.len() + 1];
    for a in (0..old.len()).rev() {
        for b in (0..new.len()).rev() {
            best[a][b] = (best[a + 1][b + 1] + worth(a, b)).max(best[a + 1][b]).max(best[a][b + 1]);
        }
    }
    let (mut pairs, mut a, mut b) = (Vec::new(), 0, 0);
    while a < old.len() && b < new.len() {
        if best[a][b] == best[a + 1][b + 1] + worth(a, b) {
            pairs.push((old[a], new[b]));
            (a, b) = (a + 1, b + 1);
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
