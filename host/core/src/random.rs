//! The machine's seeded generator. Replays depend on its exact output, so the generator is a named,
//! portable one and the mapping to ranges is spelt out here.

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;
use serde::{Deserialize, Serialize};

/// A source of random numbers that gives the same ones on every system and in every release.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Random(Pcg64Mcg);

impl Random {
    /// The generator for a seed.
    pub fn new(seed: u64) -> Self {
        Self(Pcg64Mcg::seed_from_u64(seed))
    }

    /// The generator whose [`Random::state`] this was.
    pub fn from_state(state: u128) -> Self {
        Self(Pcg64Mcg::new(state))
    }

    /// All that the next numbers depend on.
    pub fn state(&self) -> u128 {
        self.0.state()
    }

    /// 64 random bits.
    pub fn bits(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A number from 0 up to, but not including, 1.
    pub fn float(&mut self) -> f64 {
        (self.bits() >> 11) as f64 / (1u64 << 53) as f64
    }

    /// A whole number from `low` to `high`, both included. `low` must not exceed `high`.
    pub fn between(&mut self, low: i64, high: i64) -> i64 {
        let count = u128::from(high.wrapping_sub(low) as u64) + 1;
        low.wrapping_add(((u128::from(self.bits()) * count) >> 64) as i64)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_range_includes_both_ends_and_nothing_else() {
        let mut random = Random::new(1);
        let seen: std::collections::BTreeSet<_> = (0..200).map(|_| random.between(-1, 2)).collect();
        assert_eq!(Vec::from_iter(seen), [-1, 0, 1, 2]);
        assert_ne!(random.between(i64::MIN, i64::MAX), random.between(i64::MIN, i64::MAX));
    }
}
