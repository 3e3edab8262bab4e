//! Splitting, with each hand played as the same cards would be unsplit (the method called CDZ-).
//!
//! With play fixed, a hand's value depends on its siblings only through what is known of their
//! second cards: that some were pair cards and some were not. "Not a pair card" is "any card"
//! minus "a pair card", and an unknown card changes nothing. So the whole split is a weighted sum
//! of single hands, each played with some number of further pair cards gone from the pool.
//! A hand is reached in the same ways from each of those pools, so its play is followed only once.

use std::ops::{Add, Mul};

use blackjack_engine::{Action, Actions, HandStake, Suit};

use super::solver::Share;
use super::{ACE, Counts, HandId, Holding, Pool, Solver, Suits, Terms, VALUES, array, at_least_zero, plus};

/// Four hands involve at most four second cards besides a hand's own.
const TERMS: usize = 5;

/// A condition on other hands' second cards: term `n` weighs "these `n` were pair cards".
pub(super) type Condition = [f64; TERMS];

/// A hand of a split starts with the pair's first card, its second, or one that was drawn later.
const ORIGINS: usize = 3;
const LATER: usize = 2;

/// The hands of one origin, summed over all the ways that a split can go.
#[derive(Clone, Copy, Default)]
struct Weights {
    /// Hands that drew no pair card, while one would have been split again.
    unpaired: Condition,
    /// Hands that had to keep whatever they drew.
    any: Condition,
}

/// Goes on from the unpaired hands that are `done`, with `pairs` pair cards drawn and the `open` hands to come.
fn add_ways(sums: &mut [Weights; ORIGINS], done: &[usize], pairs: u8, open: &[usize], resplits: u8) {
    if let Some((&next, rest)) = open.split_first().filter(|_| resplits > 0) {
        add_ways(sums, &[done, &[next]].concat(), pairs, rest, resplits);
        add_ways(sums, done, pairs + 1, &[&[next, LATER], rest].concat(), resplits - 1);
        return;
    }
    done.iter().for_each(|&origin| add_condition(&mut sums[origin].unpaired, pairs, done.len() as u8 - 1));
    open.iter().for_each(|&origin| add_condition(&mut sums[origin].any, pairs, done.len() as u8));
}

/// Adds a hand whose siblings drew `pairs` pair cards and `others` cards that were not.
pub(super) fn add_condition(sum: &mut Condition, pairs: u8, others: u8) {
    let mut weight = 1.0;
    for flipped in 0..=others {
        sum[usize::from(pairs + flipped)] += weight;
        weight *= -f64::from(others - flipped) / f64::from(flipped + 1);
    }
}

/// The card of a pair, how many more hands it may make, and its terms.
pub(super) type Split = (usize, u8, Terms);

/// All that the hands of one origin may differ in.
#[derive(Clone, Copy, PartialEq)]
struct Start {
    card: usize,
    terms: Terms,
    suit: Option<Suit>,
    suits: Suits,
}

/// A stake times the ways to draw a hand's cards, with one way for each pair card: for all second cards, and for
/// those that make no pair.
#[derive(Clone, Copy, Default, PartialEq)]
struct Ways {
    all: f64,
    unpaired: f64,
}

const NO_WAY: Ways = Ways { all: 0.0, unpaired: 0.0 };

impl Mul<f64> for Ways {
    type Output = Ways;

    fn mul(self, factor: f64) -> Ways {
        Ways { all: self.all * factor, unpaired: self.unpaired * factor }
    }
}

impl Add for Ways {
    type Output = Ways;

    fn add(self, other: Ways) -> Ways {
        Ways { all: self.all + other.all, unpaired: self.unpaired + other.unpaired }
    }
}

/// More than a hand, the hole card and the siblings' second cards.
const MOST_DRAWN: usize = 32;

/// Turns [`Ways`] into chances, for the hands of one origin.
struct Draws {
    card: usize,
    /// Less the other card of the pair, but with the hand's first.
    pool: Pool,
    weights: Weights,
    /// The ways to draw so many pair cards, and the chance of any one way to draw so many cards.
    pair_ways: [f64; MOST_DRAWN],
    per_way: [f64; MOST_DRAWN],
    completes_natural: Option<usize>,
}

impl Draws {
    fn new(solver: &Solver, card: usize, weights: Weights) -> Draws {
        let pool = solver.pool.without_one(card);
        let (left, mut pair_ways, mut per_way) = (pool.without_one(card), [1.0; MOST_DRAWN], [1.0; MOST_DRAWN]);
        for drawn in 0..MOST_DRAWN - 1 {
            pair_ways[drawn + 1] = pair_ways[drawn] * at_least_zero(left.count(card) - drawn as f64);
            per_way[drawn + 1] = per_way[drawn] / (left.size() - drawn as f64).max(1.0);
        }
        Draws { card, pool, weights, pair_ways, per_way, completes_natural: solver.completes_natural() }
    }

    /// The `ways` to a hand of these `cards`, gone on to one more.
    fn then(&self, ways: Ways, cards: &Counts, value: usize) -> Ways {
        if value == self.card {
            return ways;
        }
        ways * at_least_zero(self.pool.count(value) - f64::from(cards[value]))
    }

    /// For each term of a [`Condition`], the chance of it and of a hand with so many pair cards and cards.
    fn chances(&self, Ways { all, unpaired }: Ways, pair_cards: u8, size: u8) -> Condition {
        let (pair_ways, per_way) =
            (&self.pair_ways[usize::from(pair_cards - 1)..][..TERMS], &self.per_way[usize::from(size - 1)..][..TERMS]);
        array(|n| (all * self.weights.any[n] + unpaired * self.weights.unpaired[n]) * pair_ways[n] * per_way[n])
    }

    fn share(&self, ways: Ways, cards: &Counts, size: u8) -> Share {
        let chance = |ways, pair_cards, size| self.chances(ways, pair_cards, size).iter().sum();
        let with_hole =
            |hole| chance(self.then(ways, cards, hole), cards[self.card] + u8::from(hole == self.card), size + 1);
        Share { all: chance(ways, cards[self.card], size), natural: self.completes_natural.map_or(0.0, with_hole) }
    }
}

/// What reaches one hand: the stake with a choice still to make, and the bets after one, two and three doubles;
/// the tokens among those bets; and what suits add to its bonus.
type Stakes = [Ways; 6];
const PLAYING: usize = 0;
const DOUBLED: usize = 1;
const TOKENS: usize = 4;
const SUITED: usize = 5;

/// The stakes of the few hands that a split reaches.
struct Reached {
    /// By hand: its place in `stakes`, or 0.
    places: Vec<u16>,
    stakes: Vec<Stakes>,
}

impl Reached {
    fn new() -> Reached {
        Reached { places: vec![0; HandId::all().len()], stakes: vec![Stakes::default()] }
    }

    fn get(&self, hand: HandId) -> Option<Stakes> {
        Some(self.places[hand.index()]).filter(|&place| place > 0).map(|place| self.stakes[usize::from(place)])
    }

    #[inline]
    fn add(&mut self, hand: HandId, kind: usize, ways: Ways) {
        let place = &mut self.places[hand.index()];
        if *place == 0 {
            *place = self.stakes.len() as u16;
            self.stakes.push(Stakes::default());
        }
        let stake = &mut self.stakes[usize::from(*place)][kind];
        *stake = *stake + ways;
    }
}

/// A stake that waits for the dealer.
struct LiveStake {
    hand: HandId,
    ways: Ways,
    /// As a token does.
    only_wins: bool,
}

impl Solver<'_> {
    /// The value of all the hands that come of splitting a pair up to `splits` times.
    /// The solver must have started from one card of the pair, or from none.
    pub(super) fn split(&self, card: usize, splits: u8, terms: Terms) -> f64 {
        if let Some((_, value)) = self.latest_split.get().filter(|&(asked, _)| asked == (card, splits, terms)) {
            return value;
        }
        let of_kind = |(start, weights)| {
            let draws = Draws::new(self, card, weights);
            let (lost, standing) = self.play_split_hand(start, &draws);
            lost + self.settle(&standing, &draws)
        };
        let sum = self.starts(card, splits, terms).into_iter().map(of_kind).sum();
        self.latest_split.set(Some(((card, splits, terms), sum)));
        sum
    }

    /// The kinds of hand that a split makes, each with its weights. Most rules have only one.
    fn starts(&self, card: usize, splits: u8, terms: Terms) -> Vec<(Start, Weights)> {
        let rules = self.rules;
        let resplits = if card == ACE && !rules.resplit_aces() { 0 } else { splits.saturating_sub(1) };
        let mut by_origin = [Weights::default(); ORIGINS];
        add_ways(&mut by_origin, &[], 0, &[0, 1], resplits);

        let is_free = HandId::of([card; 2]).is_some_and(|pair| pair.get().is_free(Action::Split, rules));
        let mut starts: Vec<(Start, Weights)> = Vec::new();
        for (origin, weights) in by_origin.into_iter().enumerate() {
            let terms = terms.after_split(rules, if origin == 0 { terms.is_token } else { is_free });
            let (suit, suits) = if terms.has_bonus { self.suits.after_split(card, origin) } else { (None, self.suits) };
            let start = Start { card, terms, suit, suits };
            match starts.iter_mut().find(|(known, _)| *known == start) {
                Some((_, sum)) => (0..TERMS).for_each(|term| {
                    sum.unpaired[term] += weights.unpaired[term];
                    sum.any[term] += weights.any[term];
                }),
                None => starts.push((start, weights)),
            }
        }
        starts
    }

    /// The value of its busts and rescues, and the stakes that are left standing.
    fn play_split_hand(&self, start: Start, draws: &Draws) -> (f64, Vec<LiveStake>) {
        let (Start { card, terms, .. }, mut reached, mut standing, mut sum) = (start, Reached::new(), Vec::new(), 0.0);
        let first = HandId::of([card]).unwrap_or(HandId::EMPTY).get();
        for (second, hand) in VALUES.filter_map(|second| Some((second, first.next[second]?))) {
            let ways = Ways { all: 1.0, unpaired: f64::from(second != card) };
            reached.add(hand, PLAYING, draws.then(ways, &first.cards, second));
        }
        for &id in self.hands() {
            let Some(own) = reached.get(id) else { continue };
            let (hand, holding) = (id.get(), Holding::new(id, terms));
            let (shares, suited) = if own[PLAYING] == NO_WAY { ([0.0; 3], 0.0) } else { self.shares(start, holding) };
            let [hitting, stands, doubling] = array(|action| own[PLAYING] * shares[action]);
            let mut draw = |staked: Ways, into: usize, lost: f64| {
                for value in VALUES {
                    let ways = draws.then(staked, &hand.cards, value);
                    match hand.next[value] {
                        Some(next) => reached.add(next, into, ways),
                        None => sum -= lost * self.counted(draws.share(ways, &plus(hand.cards, value), hand.size + 1)),
                    }
                }
            };
            if hitting != NO_WAY {
                draw(hitting, PLAYING, terms.paid());
            }
            if doubling != NO_WAY {
                draw(doubling * 2.0, DOUBLED, 1.0);
                draw(doubling * self.tokens_once_doubled(id, terms), TOKENS, -1.0);
            }
            let (mut bets, mut rescued) = (stands, NO_WAY);
            for (doubles, place) in (1..=HandStake::MOST_DOUBLES).zip(DOUBLED..).filter(|it| own[it.1] != NO_WAY) {
                let holding = Holding { doubles, ..holding };
                match self.play(&holding, holding.actions(self.rules)) {
                    Action::Double => draw(own[place] * 2.0, place + 1, 1.0),
                    Action::Surrender => rescued = rescued + own[place],
                    _ => bets = bets + own[place],
                }
            }
            if rescued != NO_WAY {
                sum -= 0.5 * self.counted(draws.share(rescued, &hand.cards, hand.size));
            }
            if let Some([.., wanted]) = hand.run.filter(|_| suited != 0.0) {
                let ways = draws.then(own[PLAYING] * suited, &hand.cards, wanted);
                hand.next[wanted].inspect(|&made| reached.add(made, SUITED, ways));
            }

            // A bonus, like a token, is a bet that only wins.
            let bonus = own[SUITED] + stands * if terms.has_bonus { hand.bonus } else { 0.0 };
            let tokens = own[TOKENS] + stands * f64::from(terms.is_token);
            for (ways, only_wins) in [(bets + tokens * -1.0, false), (tokens + bonus, true)] {
                standing.extend((ways != NO_WAY).then_some(LiveStake { hand: id, ways, only_wins }));
            }
        }
        (sum, standing)
    }

    fn settle(&self, standing: &[LiveStake], draws: &Draws) -> f64 {
        let pools: Vec<_> = standing.iter().map(|it| draws.pool.without(&it.hand.get().cards)).collect();
        let chances = |place: usize| {
            let LiveStake { hand, ways, .. } = standing[place];
            draws.chances(ways, hand.get().cards[draws.card], hand.get().size)
        };
        let mut sum = 0.0;
        let own_total = |place: usize| standing[place].hand.get().total;
        self.dealer().play_after_split(draws.card, &pools, own_total, chances, |place, totals| {
            let LiveStake { hand, ways, only_wins } = standing[place];
            let showdown = self.showdown_from(hand, draws.share(ways, &hand.get().cards, hand.get().size), totals);
            sum += if only_wins { showdown.win() } else { showdown.net };
        });
        sum
    }

    /// The shares of a holding that hit, stand and double, which only suits can divide; and what suits add to the
    /// bonus of those that hit and complete a run.
    fn shares(&self, start: Start, holding: Holding) -> ([f64; 3], f64) {
        let (mut shares, mut suited) = ([0.0; 3], 0.0);
        let Some(run) = holding.run() else {
            shares[self.split_play(start.card, &holding) as usize] = 1.0;
            return (shares, suited);
        };
        for (suit, share) in start.suits.ways(run, start.suit.map(|suit| (start.card, suit))) {
            let action = self.split_play(start.card, &Holding { suit, ..holding });
            shares[action as usize] += share;
            suited += share * suit.filter(|_| action == Action::Hit).map_or(0.0, |suit| start.suits.extra(run, suit));
        }
        (shares, suited)
    }

    /// What a hand that began with `card` does: the best that it could unsplit, of what is still legal.
    fn split_play(&self, card: usize, holding: &Holding) -> Action {
        let (hand, rules) = (holding.hand.get(), self.rules);
        if hand.is_finished(rules) || (card == ACE && !rules.hit_split_aces()) {
            return Action::Stand;
        }
        let may_double = rules.double_after_split() && hand.may_double(rules);
        self.play(holding, Actions::NONE.with(Action::Hit).with(Action::Stand).with_if(Action::Double, may_double))
    }
}
