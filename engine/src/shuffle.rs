//! Where a shoe's order comes from.

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::Card;

/// The version of [`HashShuffler`]'s algorithm. Players verify it, so a change needs a new number.
pub const SHUFFLE_VERSION: u32 = 1;

/// The randomness of a shoe, which shuffles as it deals: each card is picked from those left.
pub trait Shuffler {
    /// A shuffle of these cards, which are in order, begins.
    fn begin(&mut self, _cards: &[Card]) {}

    /// A number below `count`, each as likely as any other.
    fn pick(&mut self, count: u32) -> u32;

    /// The next four picks, the first of them below `count`. A shuffler may make them all of one random number.
    #[inline(always)]
    fn pick_four(&mut self, count: u32) -> [u32; 4] {
        [0, 1, 2, 3].map(|picked| self.pick(count - picked))
    }

    /// How many cards to pick at a time. More is faster, but calls `pick` for cards that may never be dealt.
    fn batch(&self) -> usize {
        1
    }
}

/// SHA-256 in counter mode: a shuffle that anyone can repeat in any language.
///
/// Serialised, it gives away every card to come. What one release serialises, every later one reads.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct HashShuffler {
    key: [u8; 32],
    counter: u64,
    /// How many shoes have begun, where each has words of its own.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    shoes: Option<u32>,
}

impl HashShuffler {
    /// The shuffle that follows from a seed and the players' contributions, in order.
    pub fn new(seed: &[u8; 32], entropy: &[impl AsRef<str>]) -> HashShuffler {
        let mut key = Sha256::new_with_prefix(b"blackjack shuffle 1").chain_update(seed);
        for contribution in entropy {
            let bytes = contribution.as_ref().as_bytes();
            key.update((bytes.len() as u64).to_be_bytes());
            key.update(bytes);
        }
        HashShuffler { key: key.finalize().into(), counter: 0, shoes: None }
    }

    /// One run of words, which each shoe takes up where the last left off.
    pub fn from_number(seed: u64) -> HashShuffler {
        HashShuffler::new(&[0; 32], &[seed.to_string()])
    }

    /// The shoes that a practice `seed` fixes. Each depends only on the seed and its number, however the last was played.
    pub fn for_practice(seed: u64) -> HashShuffler {
        HashShuffler { shoes: Some(0), ..HashShuffler::from_number(seed) }
    }

    fn next_word(&mut self) -> u32 {
        let block = Sha256::new_with_prefix(self.key).chain_update(self.counter.to_be_bytes()).finalize();
        self.counter += 1;
        u32::from_be_bytes([block[0], block[1], block[2], block[3]])
    }
}

impl Shuffler for HashShuffler {
    fn begin(&mut self, _: &[Card]) {
        if let Some(shoes) = &mut self.shoes {
            self.counter = u64::from(*shoes) << 32;
            *shoes = shoes.wrapping_add(1);
        }
    }

    fn pick(&mut self, count: u32) -> u32 {
        // Words past the last whole multiple of `count` would favour the low numbers.
        let unbiased_below = (1 << 32) / u64::from(count) * u64::from(count);
        loop {
            let word = self.next_word();
            if u64::from(word) < unbiased_below {
                return word % count;
            }
        }
    }
}

/// The hash that a table publishes before it uses `seed`.
pub fn commitment(seed: &[u8; 32]) -> [u8; 32] {
    Sha256::digest(seed).into()
}
