//! Splitting, with each hand played as the same cards would be unsplit (the method called CDZ-).
//!
//! With play fixed, a hand's value depends on its siblings only through what is known of their
//! second cards: that some were pair cards and some were not. "Not a pair card" is "any card"
//! minus "a pair card", and an unknown card changes nothing. So the whole split is a weighted sum
//! of single hands, each played with some number of further pair cards gone from the pool.

use blackjack_engine::{Action, Actions, HandStake, Suit};

use super::{ACE, HandId, Holding, Pool, Solver, Suits, Terms, VALUES};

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

/// All that the hands of one origin may differ in.
#[derive(Clone, Copy, PartialEq)]
struct Start {
    card: usize,
    terms: Terms,
    suit: Option<Suit>,
    suits: Suits,
}

/// What reaches one hand: the stake with a choice still to make, and the bets after one, two and three doubles;
/// the tokens among those bets; and what suits add to its bonus.
type Stakes = [f64; 6];
const PLAYING: usize = 0;
const DOUBLED: usize = 1;
const TOKENS: usize = 4;
const SUITED: usize = 5;

/// What is done with a hand.
struct Play {
    hand: HandId,
    /// The shares that hit, stand and double. Only suits can divide them.
    shares: [f64; 3],
    /// What suits add to the bonus of those that hit and complete a run.
    suited: f64,
    doubled: [Action; HandStake::MOST_DOUBLES as usize],
}

/// What one split leaves for the next.
#[derive(Default)]
pub(super) struct Scratch {
    /// By hand, and all zero.
    stakes: Vec<Stakes>,
    /// The latest split and its value, since a pair of 7s is valued again in each suit.
    latest: Option<((usize, u8, Terms), f64)>,
}

impl Solver<'_> {
    /// The value of all the hands that come of splitting a pair up to `splits` times.
    /// The solver must have started from one card of the pair, or from none.
    pub(super) fn split(&self, card: usize, splits: u8, terms: Terms) -> f64 {
        let Scratch { stakes, latest } = &mut *self.scratch.borrow_mut();
        if let Some((_, value)) = latest.filter(|&(asked, _)| asked == (card, splits, terms)) {
            return value;
        }
        stakes.resize(HandId::all().len(), Stakes::default());
        let mut sum = 0.0;
        for (start, weights) in self.starts(card, splits, terms) {
            let (plays, mut pool, mut chance) = (self.split_plays(start), self.pool.without_one(card), 1.0);
            for (others, (unpaired, any)) in (1..).zip(weights.unpaired.into_iter().zip(weights.any)) {
                if chance > 0.0 && (unpaired != 0.0 || any != 0.0) {
                    let weight = |second| if second == card { any } else { any + unpaired };
                    sum += chance * self.split_hand(&plays, stakes, &pool, (start, others), weight);
                }
                pool = pool.without_one(card);
                chance *= pool.count(card) / (pool.size()).max(1.0);
            }
        }
        *latest = Some(((card, splits, terms), sum));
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

    /// Every hand that one card may be played into, in order.
    fn split_plays(&self, start: Start) -> Vec<Play> {
        // A bit for each number of doubles with which a hand is reached.
        let mut reached = vec![0u8; HandId::all().len()];
        reached[HandId::EMPTY.get().next[start.card].map_or(0, HandId::index)] = 1;
        let mut plays = Vec::new();
        for &hand in self.hands() {
            let by = reached[hand.index()];
            if by == 0 {
                continue;
            }
            let mut play = Play { hand, shares: [0.0; 3], suited: 0.0, doubled: [Action::Stand; _] };
            let holding = Holding::new(hand, start.terms);
            match holding.run() {
                _ if by & 1 == 0 => {}
                None => play.shares[self.split_play(start.card, &holding) as usize] = 1.0,
                Some(run) => {
                    for (suit, share) in start.suits.ways(run, start.suit.map(|suit| (start.card, suit))) {
                        let action = self.split_play(start.card, &Holding { suit, ..holding });
                        play.shares[action as usize] += share;
                        let extra = suit.filter(|_| action == Action::Hit).map(|suit| start.suits.extra(run, suit));
                        play.suited += share * extra.unwrap_or(0.0);
                    }
                }
            }
            let [hits, _, doubles] = play.shares.map(|share| u8::from(share != 0.0));
            let mut leads_to = hits | doubles << 1;
            for doubles in (1..=HandStake::MOST_DOUBLES)
                .filter(|doubles| self.rules.has_turn_after_double() && by >> doubles & 1 == 1)
            {
                let holding = Holding { doubles, ..holding };
                let action = self.play(&holding, holding.actions(self.rules));
                play.doubled[usize::from(doubles - 1)] = action;
                leads_to |= u8::from(action == Action::Double) << (doubles + 1);
            }
            if leads_to != 0 {
                hand.get().next.iter().flatten().for_each(|next| reached[next.index()] |= leads_to);
            }
            plays.push(play);
        }
        plays
    }

    /// The value of one split hand drawn from `pool`, with each second card given a `weight`.
    /// That pool is the solver's, less `others` of the pair's card. The `stakes` start and end at zero.
    fn split_hand(
        &self,
        plays: &[Play],
        stakes: &mut [Stakes],
        pool: &Pool,
        (Start { card, terms, .. }, others): (Start, u8),
        weight: impl Fn(usize) -> f64,
    ) -> f64 {
        let (mut unknown, mut pools) = (Vec::with_capacity(plays.len()), Vec::with_capacity(plays.len()));
        let (mut endings, mut sum) = (self.endings.borrow_mut(), 0.0);
        let settle = |id, left: &Pool, totals, [bets, given_back]: [f64; 2]| {
            let showdown = self.showdown_from(id, left, totals);
            bets * showdown.net + if given_back == 0.0 { 0.0 } else { given_back * showdown.lose }
        };
        plays.first().inspect(|start| stakes[start.hand.index()][PLAYING] = 1.0);

        for play in plays {
            let (id, hand, own) = (play.hand, play.hand.get(), std::mem::take(&mut stakes[play.hand.index()]));
            let (left, [hitting, standing, doubling]) =
                (pool.without(&hand.cards), play.shares.map(|it| it * own[PLAYING]));
            let mut draw = |staked: f64, into: usize, lost: f64| {
                if staked == 0.0 {
                    return;
                }
                for value in VALUES {
                    let stake = staked * left.chance(value) * if hand.size == 1 { weight(value) } else { 1.0 };
                    match hand.next[value] {
                        Some(next) => stakes[next.index()][into] += stake,
                        None => sum += lost * stake * self.bust(&left, value),
                    }
                }
            };
            if hitting != 0.0 {
                draw(hitting, PLAYING, terms.paid());
            }
            if doubling != 0.0 {
                draw(2.0 * doubling, DOUBLED, 1.0);
                draw(self.tokens_once_doubled(id, terms) * doubling, TOKENS, -1.0);
            }
            let mut bets = own[DOUBLED];
            if self.rules.has_turn_after_double() {
                let mut rescued = 0.0;
                bets = 0.0;
                for (place, action) in (DOUBLED..).zip(play.doubled) {
                    match action {
                        Action::Double => draw(2.0 * own[place], place + 1, 1.0),
                        Action::Surrender => rescued += own[place],
                        _ => bets += own[place],
                    }
                }
                sum += rescued * self.rescue(&left);
            }
            if let Some([.., wanted]) = hand.run.filter(|_| play.suited != 0.0) {
                let suited = own[PLAYING] * play.suited * left.chance(wanted);
                hand.next[wanted].inspect(|made| stakes[made.index()][SUITED] += suited);
            }

            // A bonus, like a token, is a bet that only wins.
            let bonus = own[SUITED] + if terms.has_bonus { standing * hand.bonus } else { 0.0 };
            let at_stake = [bets + standing + bonus, own[TOKENS] + standing * f64::from(terms.is_token) + bonus];
            if at_stake != [0.0; 2] {
                let gone = hand.key.plus(card, others);
                match endings.get(&gone) {
                    Some(&totals) => sum += settle(id, &left, totals, at_stake),
                    None => {
                        unknown.push((id, gone, at_stake));
                        pools.push(left);
                    }
                }
            }
        }
        self.dealer().play(&pools, |place, totals| {
            let (id, gone, at_stake) = unknown[place];
            endings.insert(gone, totals);
            sum += settle(id, &pools[place], totals, at_stake);
        });
        sum
    }

    /// What a hand that began with `card` does: the best that it could unsplit, of what is still legal.
    fn split_play(&self, card: usize, holding: &Holding) -> Action {
        let (hand, rules) = (holding.hand.get(), self.rules);
        if hand.size == 1 {
            return Action::Hit;
        }
        if hand.is_finished(rules) || (card == ACE && !rules.hit_split_aces()) {
            return Action::Stand;
        }
        let may_double = rules.double_after_split() && hand.may_double(rules);
        self.play(holding, Actions::NONE.with(Action::Hit).with(Action::Stand).with_if(Action::Double, may_double))
    }
}
