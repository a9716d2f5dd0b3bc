//! Chooses a few colours to stand for many, by k-means. It works in integers, so every system agrees.

use cartwheel_sdk::gfx::color_distance;

/// Later rounds change very little.
const ROUNDS: usize = 6;

/// At most `room` colours that, with the `fixed` ones, come close to all of `wanted`. Each wanted
/// colour comes with a count of its pixels. The room and the fixed colours are at most 256 together.
pub(super) fn choose(wanted: &[(u32, u64)], fixed: &[u32], room: usize) -> Vec<u32> {
    if room == 0 {
        return Vec::new();
    }
    let to_fixed: Vec<_> = wanted.iter().map(|&(rgb, _)| nearest(rgb, fixed)).collect();

    // Find the entry that serves its pixels worst, and give the worst served of them an entry. Repeat
    // until the room is full.
    let mut chosen = Vec::new();
    let mut served = to_fixed.clone();
    while chosen.len() < room {
        // For each entry: its whole error, and then its greatest one with that colour.
        let mut errors = [(0, (0, 0)); 256];
        for (&(rgb, count), &(distance, entry)) in wanted.iter().zip(&served) {
            let error = count * u64::from(distance);
            errors[entry] = (errors[entry].0 + error, errors[entry].1.max((error, rgb)));
        }
        let Some((1.., (_, new))) = errors.into_iter().max() else { break };
        for (served, (rgb, _)) in served.iter_mut().zip(wanted) {
            *served = (color_distance(*rgb, new), fixed.len() + chosen.len()).min(*served);
        }
        chosen.push(new);
    }

    // Then move each choice to the middle of the colours that it stands for.
    for _ in 0..ROUNDS {
        let mut clusters = vec![Cluster::default(); chosen.len()];
        for (&(rgb, count), &(to_fixed, _)) in wanted.iter().zip(&to_fixed) {
            let (distance, index) = nearest(rgb, &chosen);
            if distance < to_fixed {
                clusters[index].add(rgb, count);
            }
        }
        chosen = clusters.iter().filter_map(Cluster::middle).collect();
    }
    chosen
}

/// The distance to the nearest of some colours, and its index.
pub(super) fn nearest(rgb: u32, colors: &[u32]) -> (u32, usize) {
    // There are at most 256, so an index fits under its distance, and one minimum finds both.
    let mut best = u32::MAX;
    for (index, &color) in (0..).zip(colors) {
        best = best.min(color_distance(rgb, color) << 8 | index);
    }
    (best >> 8, best as usize & 0xFF)
}

#[derive(Clone, Default)]
struct Cluster {
    sums: [u64; 4],
    pixels: u64,
    /// The count and colour of its commonest member.
    commonest: (u64, u32),
}

impl Cluster {
    fn add(&mut self, rgb: u32, count: u64) {
        for (sum, channel) in self.sums.iter_mut().zip(rgb.to_be_bytes()) {
            *sum += u64::from(channel) * count;
        }
        self.pixels += count;
        self.commonest = self.commonest.max((count, rgb));
    }

    /// Its mean colour. A colour that has most of its pixels is kept exact, as a flat area should be.
    fn middle(&self) -> Option<u32> {
        if self.pixels == 0 {
            return None;
        }
        if 2 * self.commonest.0 > self.pixels {
            return Some(self.commonest.1);
        }
        Some(u32::from_be_bytes(self.sums.map(|sum| ((sum + self.pixels / 2) / self.pixels) as u8)))
    }
}
