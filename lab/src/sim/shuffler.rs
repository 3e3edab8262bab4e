//! A shuffle that is fast, where the tables' is one that players can check.

use blackjack_engine::{Card, MOST_AHEAD, Rules, Shuffler};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

pub(super) struct FastShuffler {
    random: Xoshiro256PlusPlus,
    /// Gives each shoe a seed of its own. Without it, a shoe goes on from where the last one stopped.
    seeds: Option<Xoshiro256PlusPlus>,
    full_shoe: usize,
    batch: usize,
}

impl FastShuffler {
    /// For rounds of so many `hands`.
    pub(super) fn new(rules: &Rules, hands: u8, random: Xoshiro256PlusPlus, seeds_each_shoe: bool) -> FastShuffler {
        let full_shoe = usize::from(rules.shoe_size());
        // One batch reaches a round past the cut card, or two where the shoe takes fewer at a time.
        let dealt = full_shoe * usize::from(rules.penetration()) / 100 + 4 * usize::from(hands + 1);
        let batch = dealt.div_ceil(dealt.div_ceil(MOST_AHEAD)).next_multiple_of(4);
        FastShuffler { seeds: seeds_each_shoe.then(|| random.clone()), random, full_shoe, batch }
    }
}

impl Shuffler for FastShuffler {
    fn begin(&mut self, cards: &[Card]) {
        // Going on with the discards is part of the same shoe.
        if let Some(seeds) = self.seeds.as_mut().filter(|_| cards.len() == self.full_shoe) {
            self.random = Xoshiro256PlusPlus::seed_from_u64(seeds.next_u64());
        }
    }

    #[inline]
    fn pick(&mut self, count: u32) -> u32 {
        take_below(&mut self.random.next_u64(), count)
    }

    /// Uneven by less than one part in 2^29, with eight decks.
    #[inline(always)]
    fn pick_four(&mut self, count: u32) -> [u32; 4] {
        let mut fraction = self.random.next_u64();
        [0, 1, 2, 3].map(|picked| take_below(&mut fraction, count - picked))
    }

    fn batch(&self) -> usize {
        self.batch
    }
}

/// Multiplies a random `fraction` of 2^64 by `count`, and takes the whole part away.
#[inline(always)]
fn take_below(fraction: &mut u64, count: u32) -> u32 {
    let product = u128::from(*fraction) * u128::from(count);
    *fraction = product as u64;
    (product >> 64) as u32
}
