//! The best play of a hand, and of all that it can become, against one upcard.

use std::cell::{Cell, OnceCell};

use blackjack_engine::{Action, Actions, Chips, HandStake, Rank, Rules};

use super::dealer::{Dealer, Totals};
use super::insurance;
use super::split::Split;
use super::{ACE, HandId, Holding, Pool, Suits, Terms, VALUES, completes_natural};
use crate::{Chart, Values};

/// Where a dealer's natural takes only the opening bet, it counts as 0 in the sums until [`Solver::values`].
pub(crate) struct Solver<'a> {
    pub(super) rules: &'a Rules,
    upcard: usize,
    /// Makes every later choice. Without one, each is the best for its cards.
    chart: Option<&'a Chart>,
    /// Less the upcard, but with the player's cards still in it.
    pub(super) pool: Pool,
    pub(super) suits: Suits,
    /// The hands that were solved, in order, and what each leaves of the pool.
    hands: Vec<HandId>,
    lefts: Vec<Pool>,
    /// By hand. These are the costly part, and are the same whatever is staked.
    showdowns: Vec<Showdown>,
    /// By terms and hand, as they are needed.
    worth: [OnceCell<Vec<Worth>>; Terms::KINDS],
    /// By hand and the doubles after the first: the worth of each bet on a hand that has doubled.
    doubled: OnceCell<Vec<[f64; HandStake::MOST_DOUBLES as usize]>>,
    /// With its value, since a pair of 7s is valued again in each suit.
    pub(super) latest_split: Cell<Option<(Split, f64)>>,
}

/// The chance of some hands, and that of them with a dealer's natural.
#[derive(Clone, Copy)]
pub(super) struct Share {
    pub(super) all: f64,
    pub(super) natural: f64,
}

/// How a hand does by standing.
#[derive(Clone, Copy, Default)]
pub(crate) struct Showdown {
    /// The chance of a win, less that of a loss.
    pub(super) net: f64,
    pub(crate) lose: f64,
}

impl Showdown {
    pub(crate) fn win(self) -> f64 {
        self.net + self.lose
    }
}

#[derive(Clone, Copy, Default)]
struct Worth {
    /// One card, and then what is chosen.
    hit: f64,
    /// The best of that, of standing, and of doubling after a hit.
    chosen: f64,
}

impl<'a> Solver<'a> {
    /// Solves `start` and every hand that the pool can make of it.
    pub(crate) fn new(rules: &'a Rules, upcard: usize, pool: Pool, start: HandId) -> Solver<'a> {
        let hands = reachable(start, &pool, rules);
        let lefts: Vec<_> = hands.iter().map(|hand| pool.without(&hand.get().cards)).collect();
        let mut showdowns = vec![Showdown::default(); hands.last().map_or(0, |last| last.index() + 1)];
        let (chart, worth, doubled, latest_split) = Default::default();
        let suits = Suits::full(rules);
        let solver = Solver {
            rules,
            upcard,
            chart,
            pool,
            suits,
            hands,
            lefts,
            showdowns: Vec::new(),
            worth,
            doubled,
            latest_split,
        };
        let own_total = |place: usize| solver.hands[place].get().total;
        solver.dealer().play(&solver.lefts, own_total, |place, totals| {
            let hand = solver.hands[place];
            showdowns[hand.index()] = solver.showdown_from(hand, solver.share(&solver.lefts[place]), totals);
        });
        Solver { showdowns, ..solver }
    }

    /// The same for a player who follows a chart.
    pub(crate) fn playing(chart: &'a Chart, rules: &'a Rules, upcard: usize, pool: Pool) -> Solver<'a> {
        Solver { chart: Some(chart), ..Solver::new(rules, upcard, pool, HandId::EMPTY) }
    }

    pub(crate) fn with_suits(self, suits: Suits) -> Solver<'a> {
        Solver { suits, ..self }
    }

    fn worth(&self, terms: Terms) -> &[Worth] {
        self.worth[terms.index()].get_or_init(|| {
            let mut worth = vec![Worth::default(); self.showdowns.len()];
            for (&id, left) in self.hands.iter().zip(&self.lefts).rev() {
                let holding = Holding::new(id, terms);
                let (stand, legal) = (self.stand(id, terms), holding.later_actions(self.rules));
                let hit = match legal.contains(Action::Hit) {
                    true => self.draw(id, left, terms.paid(), |next| worth[next.index()].chosen),
                    false => stand,
                };
                let double =
                    if legal.contains(Action::Double) { self.double(&holding, left) } else { f64::NEG_INFINITY };
                let chosen = match self.by_chart(&holding, legal) {
                    Some(Action::Hit) => hit,
                    Some(Action::Double) => double,
                    Some(_) => stand,
                    None => stand.max(hit).max(double),
                };
                worth[id.index()] = Worth { hit, chosen };
            }
            worth
        })
    }

    fn doubled(&self) -> &[[f64; HandStake::MOST_DOUBLES as usize]] {
        self.doubled.get_or_init(|| {
            let mut worth: Vec<_> = self.showdowns.iter().map(|showdown| [showdown.net; _]).collect();
            let most = if self.rules.redouble() { HandStake::MOST_DOUBLES } else { self.rules.rescue().into() };
            for (&id, left) in self.hands.iter().zip(&self.lefts).rev() {
                for doubles in 1..=most {
                    let (holding, place) =
                        (Holding { doubles, ..Holding::new(id, Terms::unsplit(self.rules)) }, usize::from(doubles));
                    let legal = holding.actions(self.rules);
                    let value = |action| match action {
                        Action::Double => 2.0 * self.draw(id, left, 1.0, |next| worth[next.index()][place]),
                        Action::Surrender => self.rescue(left),
                        _ => self.showdowns[id.index()].net,
                    };
                    let best = || legal.iter().map(value).fold(f64::NEG_INFINITY, f64::max);
                    worth[id.index()][place - 1] = self.by_chart(&holding, legal).map_or_else(best, value);
                }
            }
            worth
        })
    }

    pub(crate) fn hands(&self) -> &[HandId] {
        &self.hands
    }

    pub(crate) fn showdown(&self, hand: HandId) -> Showdown {
        self.showdowns[hand.index()]
    }

    /// What the chart does, if one is followed.
    pub(crate) fn by_chart(&self, holding: &Holding, legal: Actions) -> Option<Action> {
        self.chart.map(|chart| chart.cell_for(holding, self.upcard).action(legal))
    }

    /// What a solved hand does, of `legal` actions that include no split and no first surrender.
    pub(crate) fn play(&self, holding: &Holding, legal: Actions) -> Action {
        if legal == Actions::NONE.with(Action::Stand) {
            return Action::Stand;
        }
        self.by_chart(holding, legal).unwrap_or_else(|| Values::of(legal, |action| self.value(holding, action)).best())
    }

    /// The values of a solved hand, in opening bets. Splitting may add `splits` hands.
    ///
    /// They are from after any peek, unless `actions` has a surrender that must come before it.
    pub(crate) fn values(&self, holding: &Holding, actions: Actions, splits: u8) -> Values {
        let (hand, is_undoubled) = (holding.hand.get(), holding.doubles == 0);
        let left = self.pool.without(&hand.cards);
        let natural = if self.rules.has_naturals() { left.chance_of_natural(self.upcard) } else { 0.0 };
        let is_early = is_undoubled && actions.contains(Action::Surrender) && self.surrenders_early();
        let has_peeked = self.rules.peek() && !is_early;
        // To surrender before the peek is also to give up the chance to insure.
        let may_insure = self.rules.peek() && is_early && self.upcard == ACE && self.rules.insurance();
        let insured = if may_insure { insurance(&left).max(0.0) } else { 0.0 };
        Values::of(actions, |action| {
            let sum = match action {
                Action::Surrender if has_peeked || is_early || !is_undoubled => {
                    return -0.5 * f64::from(1 << holding.doubles);
                }
                Action::Surrender => return -0.5 - 0.5 * natural,
                // Where the dealer must have a natural, nobody is asked.
                _ if has_peeked && natural >= 1.0 => return -1.0,
                Action::Split => hand.pair().map_or(-1.0, |value| self.split(value, splits, holding.terms)),
                _ => self.value(holding, action),
            };
            match (has_peeked, self.leaves_out_naturals()) {
                (true, _) => sum / (1.0 - natural),
                (false, true) => sum - natural * holding.terms.paid() + insured,
                (false, false) => sum,
            }
        })
    }

    /// What a solved hand of two cards is worth as it is dealt, given the value of its first action.
    /// Insurance is taken where it pays.
    pub(crate) fn as_dealt(&self, hand: HandId, value: f64) -> f64 {
        let left = self.pool.without(&hand.get().cards);
        let natural = left.chance_of_natural(self.upcard);
        let insured = if self.upcard == ACE && self.rules.insurance() { insurance(&left).max(0.0) } else { 0.0 };
        match self.natural_pays(hand) {
            Some(pays) if self.rules.player_21_wins() => pays + insured,
            Some(pays) => pays * (1.0 - natural) + insured,
            None if !self.rules.peek() => value + insured,
            None if self.surrenders_early() => value,
            None => (1.0 - natural) * value - natural + insured,
        }
    }

    /// What standing on a natural is worth after the peek; `None` for any other hand.
    pub(crate) fn natural(&self, hand: HandId) -> Option<f64> {
        let is_safe = self.rules.peek() || self.rules.player_21_wins();
        let pushed = if is_safe { 0.0 } else { self.pool.without(&hand.get().cards).chance_of_natural(self.upcard) };
        self.natural_pays(hand).map(|pays| pays * (1.0 - pushed))
    }

    fn natural_pays(&self, hand: HandId) -> Option<f64> {
        self.rules.blackjack_pays().on(Chips::whole(1)).filter(|_| hand.get().is_two_card_21()).map(Chips::to_f64)
    }

    /// The value of standing, hitting, doubling or a rescue.
    pub(super) fn value(&self, holding: &Holding, action: Action) -> f64 {
        let (id, left) = (holding.hand, || self.pool.without(&holding.hand.get().cards));
        let each_bet = match action {
            Action::Double => self.double(holding, &left()),
            Action::Surrender => self.rescue(&left()),
            Action::Hit => {
                let suited = holding.run().zip(holding.suit).map_or(0.0, |(run, suit)| {
                    let made = id.get().next[run[2]].and_then(|made| self.showdowns.get(made.index()));
                    left().chance(run[2]) * self.suits.extra(run, suit) * made.map_or(0.0, |made| made.win())
                });
                self.worth(holding.terms)[id.index()].hit + suited
            }
            _ if holding.doubles > 0 => self.showdown(id).net,
            _ => self.stand(id, holding.terms),
        };
        each_bet * f64::from(1 << holding.doubles)
    }

    fn stand(&self, hand: HandId, terms: Terms) -> f64 {
        let (showdown, bonus) = (self.showdown(hand), if terms.has_bonus { hand.get().bonus } else { 0.0 });
        showdown.net + f64::from(terms.is_token) * showdown.lose + bonus * showdown.win()
    }

    /// For each bet now on the hand. A token is a bet whose losses are given back.
    fn double(&self, holding: &Holding, left: &Pool) -> f64 {
        let (id, doubled, doubles) = (holding.hand, self.doubled(), usize::from(holding.doubles));
        let all_paid = 2.0 * self.draw(id, left, 1.0, |next| doubled[next.index()][doubles]);
        match self.tokens_once_doubled(id, holding.terms) {
            0.0 => all_paid,
            tokens => all_paid + tokens * self.draw(id, left, -1.0, |next| self.showdown(next).lose),
        }
    }

    pub(super) fn tokens_once_doubled(&self, hand: HandId, terms: Terms) -> f64 {
        f64::from(terms.is_token) + f64::from(hand.get().is_free(Action::Double, self.rules))
    }

    /// The value of each bet on a doubled hand that is given up.
    fn rescue(&self, left: &Pool) -> f64 {
        -0.5 * self.share_counted(left)
    }

    /// The chance of all that the sums count, which is all but any natural that they leave out.
    pub(crate) fn share_counted(&self, left: &Pool) -> f64 {
        self.counted(self.share(left))
    }

    pub(super) fn counted(&self, Share { all, natural }: Share) -> f64 {
        if self.leaves_out_naturals() { all - natural } else { all }
    }

    fn share(&self, left: &Pool) -> Share {
        Share { all: 1.0, natural: left.chance_of_natural(self.upcard) }
    }

    pub(super) fn completes_natural(&self) -> Option<usize> {
        completes_natural(self.upcard)
    }

    /// The value of taking one card from `left`, and `then` playing on. A bust loses `staked` bets.
    fn draw(&self, hand: HandId, left: &Pool, staked: f64, then: impl Fn(HandId) -> f64) -> f64 {
        let next = &hand.get().next;
        let outcomes = VALUES
            .filter(|&value| left.count(value) > 0.0)
            .map(|value| left.count(value) * next[value].map_or_else(|| staked * self.bust(left, value), &then));
        if left.size() > 0.0 { outcomes.sum::<f64>() / left.size() } else { -staked }
    }

    /// The value of going bust by drawing `value` from `left`.
    fn bust(&self, left: &Pool, value: usize) -> f64 {
        match completes_natural(self.upcard).filter(|_| self.leaves_out_naturals()) {
            Some(card) => (left.count(card) - f64::from(card == value)).max(0.0) / (left.size() - 1.0).max(1.0) - 1.0,
            None => -1.0,
        }
    }

    pub(super) fn dealer(&self) -> &'static Dealer {
        Dealer::showing(self.upcard, self.rules)
    }

    /// The dealer's `totals` are parts of the `share`.
    #[inline(always)]
    pub(super) fn showdown_from(&self, hand: HandId, share: Share, mut totals: Totals) -> Showdown {
        let hand = hand.get();
        if self.rules.player_21_wins() && hand.total == 21 {
            return Showdown { net: self.counted(share), lose: 0.0 };
        }
        let (total, pushed) = if hand.is_charlie(self.rules) { (u8::MAX, 0.0) } else { (hand.total, totals[5]) };
        let mut natural = share.natural;
        if !self.rules.has_naturals() {
            totals[4] += std::mem::take(&mut natural);
        }
        // Start from winning whenever the dealer has no natural; a push takes 1 off that and a loss 2.
        const SHORTFALLS: [f64; 11] = [0.0, 0.0, 0.0, 0.0, 0.0, 1.0, 2.0, 2.0, 2.0, 2.0, 2.0];
        let from_17 = &SHORTFALLS[usize::from(22 - total.clamp(16, 22))..];
        let shortfalls = totals[..5].iter().zip(from_17).map(|(chance, shortfall)| chance * shortfall);
        let lost_to_natural = if self.leaves_out_naturals() { 0.0 } else { natural };
        let beaten: f64 =
            totals[..5].iter().zip(from_17).map(|(chance, &shortfall)| chance * f64::from(shortfall == 2.0)).sum();
        Showdown {
            net: share.all - natural - shortfalls.sum::<f64>() - lost_to_natural - pushed,
            lose: beaten + lost_to_natural,
        }
    }

    fn leaves_out_naturals(&self) -> bool {
        self.rules.peek() || (self.rules.original_bets_only() && self.rules.has_naturals())
    }

    fn surrenders_early(&self) -> bool {
        self.rules.surrenders_early(Rank::ALL[self.upcard])
    }
}

/// `start` and all that drawing from `pool` can make of it, in order.
fn reachable(start: HandId, pool: &Pool, rules: &Rules) -> Vec<HandId> {
    let mut found = vec![false; HandId::all().len()];
    let mut hands = vec![start];
    let mut visited = 0;
    while let Some(hand) = hands.get(visited).map(|hand| hand.get()) {
        visited += 1;
        let draws = !hand.is_finished(rules);
        for value in VALUES.filter(|&value| draws && pool.count(value) > f64::from(hand.cards[value])) {
            hands.extend(hand.next[value].filter(|next| !std::mem::replace(&mut found[next.index()], true)));
        }
    }
    hands.sort_unstable();
    hands
}
