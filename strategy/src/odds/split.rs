//! Splitting, with each hand played as the same cards would be unsplit (the method called CDZ-).
//!
//! With play fixed, a hand's value depends on its siblings only through what is known of their
//! second cards: that some were pair cards and some were not. "Not a pair card" is "any card"
//! minus "a pair card", and an unknown card changes nothing. So the whole split is a weighted sum
//! of single hands, each played with some number of further pair cards gone from the pool.

use blackjack_engine::{Action, Actions};

use super::{ACE, HandId, Pool, Solver, VALUES};
use crate::Values;

/// Four hands involve at most four second cards besides a hand's own.
const TERMS: usize = 5;

/// A condition on other hands' second cards: term `n` weighs "these `n` were pair cards".
type Condition = [f64; TERMS];

/// The hands of a split, summed over all the ways that it can go.
#[derive(Default)]
struct Weights {
    /// Hands that drew no pair card, while one would have been split again.
    unpaired: Condition,
    /// Hands that had to keep whatever they drew.
    free: Condition,
}

impl Weights {
    /// Goes on from `done` unpaired hands, with `pairs` pair cards drawn and `open` hands to come.
    fn add(&mut self, done: u8, pairs: u8, open: u8, resplits: u8) {
        if open > 0 && resplits > 0 {
            self.add(done + 1, pairs, open - 1, resplits);
            self.add(done, pairs + 1, open + 1, resplits - 1);
            return;
        }
        if done > 0 {
            add_condition(&mut self.unpaired, done, pairs, done - 1);
        }
        if open > 0 {
            add_condition(&mut self.free, open, pairs, done);
        }
    }
}

/// Adds `hands` hands whose siblings drew `pairs` pair cards and `others` cards that were not.
fn add_condition(sum: &mut Condition, hands: u8, pairs: u8, others: u8) {
    let mut weight = f64::from(hands);
    for flipped in 0..=others {
        sum[usize::from(pairs + flipped)] += weight;
        weight *= -f64::from(others - flipped) / f64::from(flipped + 1);
    }
}

/// The stakes that reach one hand.
#[derive(Clone, Copy, Default)]
struct Stakes {
    /// With a choice still to make.
    playing: f64,
    doubled: f64,
}

impl Solver<'_> {
    /// The value of all the hands that come of splitting a pair up to `splits` times.
    /// The solver must have started from one card of the pair, or from none.
    pub(super) fn split(&self, card: usize, splits: u8) -> f64 {
        if let Some(start) = HandId::of([card]).filter(|_| self.doubles_later() && !self.rules.double_after_split()) {
            return self.without_later_doubles(start).split(card, splits);
        }
        let resplits = if card == ACE && !self.rules.resplit_aces() { 0 } else { splits.saturating_sub(1) };
        let mut weights = Weights::default();
        weights.add(0, 0, 2, resplits);

        let mut pool = self.pool.without_one(card);
        let plays = self.split_plays(card);
        let mut stakes = vec![Stakes::default(); HandId::all().len()];
        let (mut chance, mut sum) = (1.0, 0.0);
        for (others, (unpaired, free)) in (1..).zip(weights.unpaired.into_iter().zip(weights.free)) {
            if chance > 0.0 && (unpaired != 0.0 || free != 0.0) {
                let weight = |second| if second == card { free } else { free + unpaired };
                sum += chance * self.split_hand(&plays, &mut stakes, &pool, (card, others), weight);
            }
            pool = pool.without_one(card);
            chance *= pool.count(card) / (pool.size()).max(1.0);
        }
        sum
    }

    /// Every hand that one `card` may be played into, in order, with its play unless only a double leads to it.
    fn split_plays(&self, card: usize) -> Vec<(HandId, Action)> {
        let mut reached = vec![None; HandId::all().len()];
        reached[HandId::EMPTY.get().next[card].map_or(0, HandId::index)] = Some(Action::Hit);
        let mut plays = Vec::new();
        for &id in self.hands() {
            let Some(by) = reached[id.index()] else { continue };
            let action = if by == Action::Hit { self.split_play(card, id) } else { Action::Stand };
            if action != Action::Stand {
                for next in id.get().next.iter().flatten() {
                    reached[next.index()] = reached[next.index()].filter(|&by| by == Action::Hit).or(Some(action));
                }
            }
            plays.push((id, action));
        }
        plays
    }

    /// The value of one split hand drawn from `pool`, with each second card given a `weight`.
    /// That pool is the solver's, less `others` of the pair's `card`. The `stakes` start and end at zero.
    fn split_hand(
        &self,
        plays: &[(HandId, Action)],
        stakes: &mut [Stakes],
        pool: &Pool,
        (card, others): (usize, u8),
        weight: impl Fn(usize) -> f64,
    ) -> f64 {
        let (mut unknown, mut pools) = (Vec::with_capacity(plays.len()), Vec::with_capacity(plays.len()));
        let (mut endings, mut sum) = (self.endings.borrow_mut(), 0.0);
        plays.first().inspect(|(start, _)| stakes[start.index()].playing = 1.0);

        for &(id, action) in plays {
            let (hand, Stakes { playing, doubled }) = (id.get(), std::mem::take(&mut stakes[id.index()]));
            let left = pool.without(&hand.cards);
            if action != Action::Stand && playing != 0.0 {
                let staked = if action == Action::Double { 2.0 * playing } else { playing };
                for value in VALUES {
                    let stake = staked * left.chance(value) * if hand.size == 1 { weight(value) } else { 1.0 };
                    match hand.next[value] {
                        Some(next) if action == Action::Double => stakes[next.index()].doubled += stake,
                        Some(next) => stakes[next.index()].playing += stake,
                        None => sum += stake * self.bust(&left, value),
                    }
                }
            }
            let standing = if action == Action::Stand { doubled + playing } else { doubled };
            if standing != 0.0 {
                let gone = hand.key.plus(card, others);
                match endings.get(&gone) {
                    Some(&totals) => sum += standing * self.stand(id, &left, totals),
                    None => {
                        unknown.push((id, gone, standing));
                        pools.push(left);
                    }
                }
            }
        }
        self.dealer().play(&pools, |place, totals| {
            let (id, gone, standing) = unknown[place];
            endings.insert(gone, totals);
            sum += standing * self.stand(id, &pools[place], totals);
        });
        sum
    }

    /// What a hand that began with `card` does: the best that it could unsplit, of what is still legal.
    fn split_play(&self, card: usize, id: HandId) -> Action {
        let (hand, rules) = (id.get(), self.rules);
        if hand.size == 1 {
            return Action::Hit;
        }
        if hand.is_finished(rules) || (card == ACE && !rules.hit_split_aces()) {
            return Action::Stand;
        }
        let may_double = rules.double_after_split() && hand.may_double(rules);
        let legal = Actions::NONE.with(Action::Hit).with(Action::Stand).with_if(Action::Double, may_double);
        self.by_chart(id, legal).unwrap_or_else(|| Values::of(legal, |action| self.value(id, action)).best())
    }
}
