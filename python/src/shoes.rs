//! Shoes that depend only on a seed and their number, however the earlier ones were played.

use blackjack_engine::Shuffler;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

#[derive(Clone)]
pub(crate) struct Shoes {
    key: u64,
    random: Xoshiro256PlusPlus,
}

impl Shoes {
    pub(crate) fn new(seed: u64) -> Shoes {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
        // Scrambled, so that the shoes of one seed are not those of the next.
        Shoes { key: random.next_u64(), random }
    }

    /// Cards are picked as they are dealt, so this fixes the order of a shoe that is still full.
    pub(crate) fn select(&mut self, number: u64) {
        self.random = Xoshiro256PlusPlus::seed_from_u64(self.key.wrapping_add(number));
    }
}

impl Shuffler for Shoes {
    /// Uneven by less than one part in 2^55.
    #[inline]
    fn pick(&mut self, count: u32) -> u32 {
        ((u128::from(self.random.next_u64()) * u128::from(count)) >> 64) as u32
    }

    /// Enough for most rounds.
    fn batch(&self) -> usize {
        8
    }
}
