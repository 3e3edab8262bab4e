//! How the dealer's hand ends: where nearly all the time goes.
//!
//! The chance of drawing given cards does not depend on their order. So each set of cards that
//! the dealer can stand on is listed once, with the number of orders that lead to it, and its
//! chance is that number times a product of counts. The products share their low-card and
//! high-card halves, and several pools are worked side by side, which the compiler vectorises.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use blackjack_engine::{Rules, Soft17};
use foldhash::HashMap;

use super::{Counts, Pool, VALUES, at_least_zero, plus, total};

const LANES: usize = 12;
type Lanes = [f64; LANES];

/// Aligned, so that vector instructions can take it straight from memory.
#[derive(Clone, Copy)]
#[repr(align(32))]
struct Aligned(Lanes);

/// The values in a product's low half: aces, twos and threes.
const LOW_VALUES: usize = 3;

/// The chances of standing on 17 to 21. A two-card 21 is not among them.
pub(super) type Totals = [f64; 5];

/// The hands that can follow one upcard.
pub(super) struct Dealer {
    products: Vec<Product>,
    /// In order of the number of cards drawn.
    endings: Vec<Ending>,
}

/// An earlier product, times the cards of `value` that are left once `taken` are gone.
struct Product {
    earlier: usize,
    value: usize,
    taken: f64,
}

/// The sets of cards that reach one total in one number of draws.
struct Ending {
    draws: u8,
    total: u8,
    sets: Vec<Set>,
}

struct Set {
    low: u32,
    high: u32,
    orders: f64,
}

impl Dealer {
    pub(super) fn showing(upcard: usize, rules: &Rules) -> &'static Dealer {
        static DEALERS: [[OnceLock<Dealer>; 10]; 2] = [const { [const { OnceLock::new() }; 10] }; 2];
        DEALERS[usize::from(rules.soft17() == Soft17::Hit)][upcard].get_or_init(|| Dealer::list(upcard, rules))
    }

    fn list(upcard: usize, rules: &Rules) -> Dealer {
        let mut dealer = Dealer { products: Vec::new(), endings: Vec::new() };
        let mut known = HashMap::from_iter([([0; 10], 0)]);
        let mut drawing = BTreeMap::from([([0; 10], 1.0)]);
        let mut draws = 0;
        while !drawing.is_empty() {
            draws += 1;
            let mut reached = BTreeMap::new();
            for (cards, orders) in std::mem::take(&mut drawing) {
                VALUES.for_each(|value| *reached.entry(plus(cards, value)).or_insert(0.0) += orders);
            }
            let mut endings = [17, 18, 19, 20, 21].map(|total| Ending { draws, total, sets: Vec::new() });
            for (cards, orders) in reached {
                let (total, soft) = total(&plus(cards, upcard));
                if rules.dealer_hits(total, soft) {
                    drawing.insert(cards, orders);
                } else if total < 21 || (total == 21 && draws > 1) {
                    let (mut low, mut high) = (cards, cards);
                    low[LOW_VALUES..].fill(0);
                    high[..LOW_VALUES].fill(0);
                    let [low, high] = [low, high].map(|half| dealer.product(half, &mut known) as u32);
                    endings[usize::from(total - 17)].sets.push(Set { low, high, orders });
                }
            }
            dealer.endings.extend(endings.into_iter().filter(|ending| !ending.sets.is_empty()));
        }
        dealer
    }

    /// The number of the product for these cards. Number 0 is the empty product.
    fn product(&mut self, cards: Counts, known: &mut HashMap<Counts, usize>) -> usize {
        let Some(value) = cards.iter().position(|&count| count > 0).filter(|_| !known.contains_key(&cards)) else {
            return known[&cards];
        };
        let mut fewer = cards;
        fewer[value] -= 1;
        let earlier = self.product(fewer, known);
        self.products.push(Product { earlier, value, taken: fewer[value].into() });
        known.insert(cards, self.products.len());
        self.products.len()
    }

    /// Calls `each` with the place of every pool in turn, and the totals that it leads to.
    pub(super) fn play(&self, pools: &[Pool], mut each: impl FnMut(usize, Totals)) {
        let mut products = vec![Aligned([1.0; LANES]); self.products.len() + 1];
        for (batch, pools) in pools.chunks(LANES).enumerate() {
            let totals = self.play_side_by_side(pools, &mut products);
            (0..pools.len()).for_each(|lane| each(batch * LANES + lane, totals.map(|chances| chances[lane])));
        }
    }

    fn play_side_by_side(&self, pools: &[Pool], products: &mut [Aligned]) -> [Lanes; 5] {
        let pool = |lane: usize| &pools[lane.min(pools.len() - 1)];
        let counts: [Lanes; 10] = std::array::from_fn(|value| lanes(|lane| pool(lane).count(value)));
        for (index, product) in self.products.iter().enumerate() {
            let (earlier, counts) = (products[product.earlier].0, &counts[product.value]);
            products[index + 1].0 = lanes(|lane| earlier[lane] * at_least_zero(counts[lane] - product.taken));
        }

        let mut totals = [[0.0; LANES]; 5];
        let (mut draws, mut per_order, sizes) = (0, [1.0; LANES], lanes(|lane| pool(lane).size()));
        for ending in &self.endings {
            while draws < ending.draws {
                per_order = lanes(|lane| per_order[lane] / (sizes[lane] - f64::from(draws)).max(1.0));
                draws += 1;
            }
            let mut ways = [0.0; LANES];
            for set in &ending.sets {
                let (low, high) = (&products[set.low as usize].0, &products[set.high as usize].0);
                ways = lanes(|lane| ways[lane] + set.orders * low[lane] * high[lane]);
            }
            let chances = &mut totals[usize::from(ending.total - 17)];
            *chances = lanes(|lane| chances[lane] + ways[lane] * per_order[lane]);
        }
        totals
    }
}

#[inline(always)]
fn lanes(each: impl FnMut(usize) -> f64) -> Lanes {
    std::array::from_fn(each)
}
