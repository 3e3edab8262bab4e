//! How the dealer's hand ends: where most of the time goes.
//!
//! The chance of drawing given cards does not depend on their order. So each set of cards that
//! the dealer can stand on is listed once, with the number of orders that lead to it, and its
//! chance is that number times a product of counts. The products share their low-card and
//! high-card halves, and several pools are worked side by side, which the compiler vectorises.
//!
//! A split needs pools that differ only in how many of the pair's card they lack. Sets that hold as many of that card,
//! and as many in all, are summed once for all of those pools.

use std::sync::OnceLock;

use blackjack_engine::{Rules, Soft17};
use pulp::{Arch, Simd, WithSimd};

use super::{Counts, HandId, Pool, VALUES, array, at_least_zero, plus, total};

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
    /// Each with its cards, and its place in [`Totals`].
    sets: Vec<(Set, HandId, u8)>,
    /// For a hand that is not split.
    grouping: Grouping,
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
    factor: Number,
}

#[derive(Clone, Copy)]
struct Set {
    low: Number,
    high: Number,
    orders: f64,
}

/// The sets, in the order of their groups.
#[derive(Default)]
struct Grouping {
    pair_card: Option<usize>,
    sets: Vec<Set>,
    groups: Vec<Group>,
}

/// So many sets that are alike in these three ways.
struct Group {
    draws: u8,
    pair_cards: u8,
    total: u8,
    sets: usize,
}

impl Dealer {
    pub(super) fn showing(upcard: usize, rules: &Rules) -> &'static Dealer {
        static DEALERS: [[OnceLock<Dealer>; 10]; 4] = [const { [const { OnceLock::new() }; 10] }; 4];
        let kind = usize::from(rules.soft17() == Soft17::Hit) + 2 * usize::from(rules.push_22());
        DEALERS[kind][upcard].get_or_init(|| Dealer::list(upcard, rules))
    }

    fn list(upcard: usize, rules: &Rules) -> Dealer {
        let (factors, products, sets, grouping) = Default::default();
        let mut dealer = Dealer { factors, products, sets, grouping };
        let (mut orders, mut numbers) = (vec![0.0; HandId::all().len()], vec![0; HandId::all().len()]);
        orders[HandId::EMPTY.index()] = 1.0;
        for id in HandId::all() {
            let (drawn, own) = (id.get(), orders[id.index()]);
            if own == 0.0 {
                continue;
            }
            let (total, soft) = total(&plus(drawn.cards, upcard));
            if rules.dealer_hits(total, soft) {
                drawn.next.iter().flatten().for_each(|next| orders[next.index()] += own);
            } else if total < 21 || (total == 21 && drawn.size > 1) || (total == 22 && rules.push_22()) {
                let [low, high] =
                    [0..LOW_VALUES, LOW_VALUES..10].map(|half| dealer.product(&drawn.cards, half, &mut numbers));
                dealer.sets.push((Set { low, high, orders: own }, id, total - 17));
            }
        }
        Dealer { grouping: dealer.group(None), ..dealer }
    }

    /// The number of the product for those of the `cards` that have these `values`. Number 0 is the empty product.
    fn product(&mut self, cards: &Counts, values: std::ops::Range<usize>, numbers: &mut [Number]) -> Number {
        let mut so_far = HandId::EMPTY;
        for (value, taken) in values.rev().flat_map(|value| (0..cards[value]).map(move |taken| (value, taken))) {
            let earlier = numbers[so_far.index()];
            so_far = so_far.get().next[value].expect("a part of a hand is not bust");
            if numbers[so_far.index()] == 0 {
                let wanted = Factor { value, taken: taken.into() };
                let factor = self.factors.iter().position(|factor| *factor == wanted).unwrap_or_else(|| {
                    self.factors.push(wanted);
                    self.factors.len() - 1
                });
                let number = Number::try_from(self.products.len() + 1).expect("no upcard has more than 255 products");
                self.products.push(Product { number, earlier, factor: factor as Number });
                numbers[so_far.index()] = number;
            }
        }
        numbers[so_far.index()]
    }

    fn group(&self, pair_card: Option<usize>) -> Grouping {
        // Plain numbers sort several times faster: what is shared, and then the set's place.
        let key = |(&(_, id, total), place): (&(Set, HandId, u8), u32)| {
            let pair_cards = pair_card.map_or(0, |card| id.get().cards[card]);
            u64::from(u32::from_be_bytes([0, id.get().size, pair_cards, total])) << 32 | u64::from(place)
        };
        let mut keys: Vec<_> = self.sets.iter().zip(0..).map(key).collect();
        keys.sort_unstable();
        let group = |keys: &[u64]| {
            let [_, draws, pair_cards, total, ..] = keys[0].to_be_bytes();
            Group { draws, pair_cards, total, sets: keys.len() }
        };
        let groups = keys.chunk_by(|a, b| a >> 32 == b >> 32).map(group).collect();
        Grouping { pair_card, sets: keys.iter().map(|&key| self.sets[key as u32 as usize].0).collect(), groups }
    }

    /// Calls `each` with every place in `pools`, and the totals that its pool leads to. Those below the player's own
    /// total there may be left at 0.
    pub(super) fn play(&self, pools: &[Pool], own_total: impl Fn(usize) -> u8, each: impl FnMut(usize, Totals)) {
        self.play_groups(&self.grouping, pools, own_total, |_| [1.0], each);
    }

    /// The same, but as a sum: weight number `n` of a place is for its pool less `n` more of the `pair_card`.
    pub(super) fn play_after_split<const N: usize>(
        &self,
        pair_card: usize,
        pools: &[Pool],
        own_total: impl Fn(usize) -> u8,
        weights: impl Fn(usize) -> [f64; N],
        each: impl FnMut(usize, Totals),
    ) {
        self.play_groups(&self.group(Some(pair_card)), pools, own_total, weights, each);
    }

    fn play_groups<const N: usize>(
        &self,
        grouping: &Grouping,
        pools: &[Pool],
        own_total: impl Fn(usize) -> u8,
        weights: impl Fn(usize) -> [f64; N],
        mut each: impl FnMut(usize, Totals),
    ) {
        let lowest_wanted = |place: usize| own_total(place).saturating_sub(17);
        let mut by_total: [Vec<usize>; 5] = Default::default();
        (0..pools.len()).for_each(|place| by_total[usize::from(lowest_wanted(place))].push(place));
        let mut factors = vec![Aligned([1.0; LANES]); self.factors.len()];
        let (mut products, mut given) = ([Aligned([1.0; LANES]); _], Given::<N>::EMPTY);
        for places in by_total.concat().chunks(LANES) {
            places.iter().enumerate().for_each(|(lane, &place)| given.set(lane, &pools[place], weights(place)));
            given.lowest_wanted = lowest_wanted(places[0]);
            let (factors, products) = (&mut factors[..], &mut products);
            let batch = Batch { dealer: self, grouping, given: &given, factors, products };
            let totals = Arch::new().dispatch(batch);
            places.iter().enumerate().for_each(|(lane, &place)| each(place, array(|total| totals[total][lane])));
        }
    }
}

/// A pool and its weights in each lane.
struct Given<const N: usize> {
    counts: [Lanes; 10],
    sizes: Lanes,
    weights: [Lanes; N],
    /// A place in [`Totals`].
    lowest_wanted: u8,
}

impl<const N: usize> Given<N> {
    const EMPTY: Self =
        Given { counts: [[0.0; LANES]; 10], sizes: [0.0; LANES], weights: [[0.0; LANES]; N], lowest_wanted: 0 };

    #[inline(always)]
    fn set(&mut self, lane: usize, pool: &Pool, weights: [f64; N]) {
        VALUES.for_each(|value| self.counts[value][lane] = pool.count(value));
        (0..N).for_each(|n| self.weights[n][lane] = weights[n]);
        self.sizes[lane] = pool.size();
    }

    /// The cards of a value that are left once so many are `taken`.
    #[inline(always)]
    fn left(&self, value: usize, taken: f64) -> Lanes {
        array(|lane| at_least_zero(self.counts[value][lane] - taken))
    }

    /// The chance of any one card once so many are `gone`.
    #[inline(always)]
    fn one_in(&self, gone: usize) -> Lanes {
        array(|lane| 1.0 / (1.0 + at_least_zero(self.sizes[lane] - (gone + 1) as f64)))
    }
}

/// What is given, and room to work.
struct Batch<'a, const N: usize> {
    dealer: &'a Dealer,
    grouping: &'a Grouping,
    given: &'a Given<N>,
    /// Those of the pair's card stay at 1.
    factors: &'a mut [Aligned],
    products: &'a mut Table,
}

/// This is compiled a second time for processors with AVX2, where it gives the same sums faster.
impl<const N: usize> WithSimd for Batch<'_, N> {
    type Output = [Lanes; TOTALS];

    #[inline(always)]
    fn with_simd<S: Simd>(self, _: S) -> [Lanes; TOTALS] {
        let Batch { dealer, grouping, given, factors, products } = self;
        for (factor, wanted) in factors.iter_mut().zip(&dealer.factors) {
            if Some(wanted.value) != grouping.pair_card {
                factor.0 = given.left(wanted.value, wanted.taken);
            }
        }
        for product in &dealer.products {
            let (earlier, factor) = (&products[usize::from(product.earlier)], &factors[usize::from(product.factor)]);
            products[usize::from(product.number)].0 = times(&earlier.0, &factor.0);
        }

        // Each pool has one card fewer than the one before, so it divides by the same numbers, one draw earlier.
        let mut one_in = [[0.0; LANES]; N];
        for (gone, chance) in one_in.iter_mut().enumerate().skip(1) {
            *chance = given.one_in(gone - 1);
        }
        let (mut per_order, mut with_pair_cards, mut weight) = (given.weights, given.weights, [0.0; LANES]);
        let (mut draws, mut pair_cards, mut totals, mut sets) = (0, 0, [[0.0; LANES]; TOTALS], &grouping.sets[..]);
        for group in &grouping.groups {
            let sets = sets.split_off(..group.sets).unwrap_or_default();
            if group.total < given.lowest_wanted {
                continue;
            }
            if (draws, pair_cards) != (group.draws, group.pair_cards) {
                while draws < group.draws {
                    for n in 0..N {
                        one_in[n] = if n + 1 < N { one_in[n + 1] } else { given.one_in(usize::from(draws) + n) };
                        per_order[n] = times(&per_order[n], &one_in[n]);
                    }
                    (draws, pair_cards, with_pair_cards) = (draws + 1, 0, per_order);
                }
                while let Some(card) = grouping.pair_card.filter(|_| pair_cards < group.pair_cards) {
                    for (n, chance) in with_pair_cards.iter_mut().enumerate() {
                        *chance = times(chance, &given.left(card, f64::from(pair_cards) + n as f64));
                    }
                    pair_cards += 1;
                }
                weight = [0.0; LANES];
                for chance in &with_pair_cards {
                    weight = array(|lane| weight[lane] + chance[lane]);
                }
            }
            let mut ways = [0.0; LANES];
            for set in sets {
                let (low, high) = (&products[usize::from(set.low)].0, &products[usize::from(set.high)].0);
                ways = array(|lane| ways[lane] + set.orders * low[lane] * high[lane]);
            }
            let chances = &mut totals[usize::from(group.total)];
            *chances = array(|lane| chances[lane] + ways[lane] * weight[lane]);
        }
        totals
    }
}

#[inline(always)]
fn times(a: &Lanes, b: &Lanes) -> Lanes {
    array(|lane| a[lane] * b[lane])
}
