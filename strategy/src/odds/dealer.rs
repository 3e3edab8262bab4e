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
use pulp::{Arch, Simd, WithSimd};

use super::{Counts, Pool, VALUES, at_least_zero, plus, total};

const LANES: usize = 12;
type Lanes = [f64; LANES];

/// Aligned, so that vector instructions can take it straight from memory.
#[derive(Clone, Copy)]
#[repr(align(32))]
struct Aligned(Lanes);

/// A product's number fits a byte, so that looking one up needs no bounds check.
type Number = u8;
type Table = [Aligned; 1 << Number::BITS];

/// The values in a product's low half: aces, twos and threes.
const LOW_VALUES: usize = 3;

/// The chances of standing on 17 to 21, and of ending on 22 where that pushes. A two-card 21 is not among them.
pub(super) type Totals = [f64; TOTALS];
const TOTALS: usize = 6;

/// The hands that can follow one upcard.
pub(super) struct Dealer {
    factors: Vec<Factor>,
    products: Vec<Product>,
    /// In order of the number of cards drawn.
    endings: Vec<Ending>,
}

/// The cards of `value` that are left once `taken` are gone.
#[derive(PartialEq)]
struct Factor {
    value: usize,
    taken: f64,
}

/// An earlier product times a factor.
struct Product {
    number: Number,
    earlier: Number,
    factor: u8,
}

/// The sets of cards that reach one total in one number of draws.
struct Ending {
    draws: u8,
    total: u8,
    sets: Vec<Set>,
}

struct Set {
    low: Number,
    high: Number,
    orders: f64,
}

impl Dealer {
    pub(super) fn showing(upcard: usize, rules: &Rules) -> &'static Dealer {
        static DEALERS: [[OnceLock<Dealer>; 10]; 4] = [const { [const { OnceLock::new() }; 10] }; 4];
        let kind = usize::from(rules.soft17() == Soft17::Hit) + 2 * usize::from(rules.push_22());
        DEALERS[kind][upcard].get_or_init(|| Dealer::list(upcard, rules))
    }

    fn list(upcard: usize, rules: &Rules) -> Dealer {
        let mut dealer = Dealer { factors: Vec::new(), products: Vec::new(), endings: Vec::new() };
        let mut known = HashMap::from_iter([([0; 10], 0)]);
        let mut drawing = BTreeMap::from([([0; 10], 1.0)]);
        let mut draws = 0;
        while !drawing.is_empty() {
            draws += 1;
            let mut reached = BTreeMap::new();
            for (cards, orders) in std::mem::take(&mut drawing) {
                VALUES.for_each(|value| *reached.entry(plus(cards, value)).or_insert(0.0) += orders);
            }
            let mut endings = [17, 18, 19, 20, 21, 22].map(|total| Ending { draws, total, sets: Vec::new() });
            for (cards, orders) in reached {
                let (total, soft) = total(&plus(cards, upcard));
                if rules.dealer_hits(total, soft) {
                    drawing.insert(cards, orders);
                } else if total < 21 || (total == 21 && draws > 1) || (total == 22 && rules.push_22()) {
                    let (mut low, mut high) = (cards, cards);
                    low[LOW_VALUES..].fill(0);
                    high[..LOW_VALUES].fill(0);
                    let [low, high] = [low, high].map(|half| dealer.product(half, &mut known));
                    endings[usize::from(total - 17)].sets.push(Set { low, high, orders });
                }
            }
            dealer.endings.extend(endings.into_iter().filter(|ending| !ending.sets.is_empty()));
        }
        dealer
    }

    /// The number of the product for these cards. Number 0 is the empty product.
    fn product(&mut self, cards: Counts, known: &mut HashMap<Counts, Number>) -> Number {
        let Some(value) = cards.iter().position(|&count| count > 0).filter(|_| !known.contains_key(&cards)) else {
            return known[&cards];
        };
        let mut fewer = cards;
        fewer[value] -= 1;
        let earlier = self.product(fewer, known);
        let wanted = Factor { value, taken: fewer[value].into() };
        let factor = self.factors.iter().position(|factor| *factor == wanted).unwrap_or_else(|| {
            self.factors.push(wanted);
            self.factors.len() - 1
        });
        let number = Number::try_from(self.products.len() + 1).expect("no upcard has more than 255 products");
        self.products.push(Product { number, earlier, factor: factor as u8 });
        known.insert(cards, number);
        number
    }

    /// Calls `each` with the place of every pool in turn, and the totals that it leads to.
    pub(super) fn play(&self, pools: &[Pool], mut each: impl FnMut(usize, Totals)) {
        if pools.is_empty() {
            return;
        }
        let mut factors = vec![Aligned([0.0; LANES]); self.factors.len()];
        let mut products = [Aligned([1.0; LANES]); _];
        for (batch, pools) in pools.chunks(LANES).enumerate() {
            let totals =
                Arch::new().dispatch(Batch { dealer: self, pools, factors: &mut factors, products: &mut products });
            for (lane, place) in (0..pools.len()).zip(batch * LANES..) {
                each(place, std::array::from_fn(|total| totals[total][lane]));
            }
        }
    }
}

/// A pool for each lane, and room to work.
struct Batch<'a> {
    dealer: &'a Dealer,
    pools: &'a [Pool],
    factors: &'a mut [Aligned],
    products: &'a mut Table,
}

/// This is compiled a second time for processors with AVX2, where it gives the same sums faster.
impl WithSimd for Batch<'_> {
    type Output = [Lanes; TOTALS];

    #[inline(always)]
    fn with_simd<S: Simd>(self, _: S) -> [Lanes; TOTALS] {
        let Batch { dealer, pools, factors, products } = self;
        let pool = |lane: usize| &pools[lane.min(pools.len() - 1)];
        let counts: [Lanes; 10] = std::array::from_fn(|value| lanes(|lane| pool(lane).count(value)));
        for (left, factor) in factors.iter_mut().zip(&dealer.factors) {
            left.0 = lanes(|lane| at_least_zero(counts[factor.value][lane] - factor.taken));
        }
        for product in &dealer.products {
            let (earlier, factor) =
                (&products[usize::from(product.earlier)].0, &factors[usize::from(product.factor)].0);
            products[usize::from(product.number)].0 = lanes(|lane| earlier[lane] * factor[lane]);
        }

        let mut totals = [[0.0; LANES]; TOTALS];
        let (mut draws, mut per_order, sizes) = (0, [1.0; LANES], lanes(|lane| pool(lane).size()));
        for ending in &dealer.endings {
            while draws < ending.draws {
                per_order = lanes(|lane| per_order[lane] / (sizes[lane] - f64::from(draws)).max(1.0));
                draws += 1;
            }
            let mut ways = [0.0; LANES];
            for set in &ending.sets {
                let (low, high) = (&products[usize::from(set.low)].0, &products[usize::from(set.high)].0);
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
