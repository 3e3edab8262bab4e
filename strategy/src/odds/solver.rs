//! The best play of a hand, and of all that it can become, against one upcard.

use std::cell::RefCell;

use blackjack_engine::{Action, Actions, Chips, Rank, Rules};
use foldhash::HashMap;

use super::dealer::{Dealer, Totals};
use super::hands::Key;
use super::{ACE, HandId, Pool, VALUES, completes_natural};
use crate::situation::insurance;
use crate::{Chart, Values};

/// Where a dealer's natural takes only the opening bet, it counts as 0 in the sums until [`Solver::values`].
pub(crate) struct Solver<'a> {
    pub(super) rules: &'a Rules,
    upcard: usize,
    /// Makes every later choice. Without one, each is the best for its cards.
    chart: Option<&'a Chart>,
    /// Whether the hands that a hit leads to may double.
    doubles_later: bool,
    /// Less the upcard, but with the player's cards still in it.
    pub(super) pool: Pool,
    /// The hands that were solved, in order.
    hands: Vec<HandId>,
    /// By hand.
    worth: Vec<Worth>,
    /// How the dealer ends once these cards are gone from the pool. Splits meet the same ones again and again.
    pub(super) endings: RefCell<HashMap<Key, Totals>>,
}

#[derive(Clone, Copy, Default)]
struct Worth {
    stand: f64,
    /// One card, and then what is chosen.
    hit: f64,
    /// The best of those, and of doubling after a hit.
    chosen: f64,
}

impl<'a> Solver<'a> {
    /// Solves `start` and every hand that the pool can make of it.
    pub(crate) fn new(rules: &'a Rules, upcard: usize, pool: Pool, start: HandId) -> Solver<'a> {
        Solver::playing(None, rules, upcard, pool, start)
    }

    /// The same for a player who may follow a chart.
    pub(crate) fn playing(
        chart: Option<&'a Chart>,
        rules: &'a Rules,
        upcard: usize,
        pool: Pool,
        start: HandId,
    ) -> Solver<'a> {
        let doubles_later = rules.double_after_hit();
        let (hands, worth, endings) = Default::default();
        Solver { rules, upcard, chart, doubles_later, pool, hands, worth, endings }.solve(start)
    }

    /// The same for a hand that cannot double after a hit, whatever the rules: it was split, or lacks the chips.
    pub(crate) fn without_later_doubles(&self, start: HandId) -> Solver<'a> {
        let (hands, worth, endings) = Default::default();
        Solver { doubles_later: false, hands, worth, endings, ..*self }.solve(start)
    }

    fn solve(mut self, start: HandId) -> Solver<'a> {
        let hands = reachable(start, &self.pool, self.rules);
        let pools: Vec<_> = hands.iter().map(|hand| self.pool.without(&hand.get().cards)).collect();
        let mut worth = vec![Worth::default(); hands.last().map_or(0, |last| last.index() + 1)];
        let may_split = start.get().size < 2 && self.rules.split_hands() > 1;
        // Splits add about three endings for each of these.
        self.endings.get_mut().reserve(if may_split { 4 * hands.len() } else { 0 });
        self.dealer().play(&pools, |place, totals| {
            worth[hands[place].index()].stand = self.stand(hands[place], &pools[place], totals);
            if may_split {
                self.endings.borrow_mut().insert(hands[place].get().key, totals);
            }
        });
        self.worth = worth;
        for (&id, left) in hands.iter().zip(&pools).rev() {
            let (hand, stand) = (id.get(), self.worth[id.index()].stand);
            let hit = if hand.is_finished(self.rules) { stand } else { self.draw(id, left, |next| next.chosen) };
            let legal = self.after_a_hit(id);
            let double =
                if legal.contains(Action::Double) { self.value(id, Action::Double) } else { f64::NEG_INFINITY };
            let chosen = match self.by_chart(id, legal) {
                Some(Action::Hit) => hit,
                Some(Action::Double) => double,
                Some(_) => stand,
                None => stand.max(hit).max(double),
            };
            let own = &mut self.worth[id.index()];
            (own.hit, own.chosen) = (hit, chosen);
        }
        self.hands = hands;
        self
    }

    pub(super) fn doubles_later(&self) -> bool {
        self.doubles_later
    }

    /// What a hand may do that was reached by hitting.
    pub(crate) fn after_a_hit(&self, hand: HandId) -> Actions {
        let may_double = self.doubles_later && hand.get().may_double(self.rules);
        Actions::NONE.with(Action::Hit).with(Action::Stand).with_if(Action::Double, may_double)
    }

    pub(crate) fn hands(&self) -> &[HandId] {
        &self.hands
    }

    /// What the chart does, if one is followed.
    pub(crate) fn by_chart(&self, hand: HandId, legal: Actions) -> Option<Action> {
        self.chart.map(|chart| chart.cell_for(hand, self.upcard).action(legal))
    }

    /// The values of a solved hand. Splitting may add `splits` hands.
    ///
    /// They are from after any peek, unless `actions` has a surrender that must come before it.
    pub(crate) fn values(&self, hand: HandId, actions: Actions, splits: u8) -> Values {
        let left = self.pool.without(&hand.get().cards);
        let natural = if self.rules.has_naturals() { left.chance_of_natural(self.upcard) } else { 0.0 };
        let is_early = actions.contains(Action::Surrender) && self.surrenders_early();
        let has_peeked = self.rules.peek() && !is_early;
        // To surrender before the peek is also to give up the chance to insure.
        let may_insure = self.rules.peek() && is_early && self.upcard == ACE && self.rules.insurance();
        let insured = if may_insure { insurance(&left).max(0.0) } else { 0.0 };
        Values::of(actions, |action| {
            let sum = match action {
                Action::Surrender if has_peeked || is_early => return -0.5,
                Action::Surrender => return -0.5 - 0.5 * natural,
                // Where the dealer must have a natural, nobody is asked.
                _ if has_peeked && natural >= 1.0 => return -1.0,
                Action::Split => hand.get().pair().map_or(-1.0, |value| self.split(value, splits)),
                _ => self.value(hand, action),
            };
            match (has_peeked, self.leaves_out_naturals()) {
                (true, _) => sum / (1.0 - natural),
                (false, true) => sum - natural + insured,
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
            Some(pays) => pays * (1.0 - natural) + insured,
            None if !self.rules.peek() => value + insured,
            None if self.surrenders_early() => value,
            None => (1.0 - natural) * value - natural + insured,
        }
    }

    /// What standing on a natural is worth after the peek; `None` for any other hand.
    pub(crate) fn natural(&self, hand: HandId) -> Option<f64> {
        let pushed =
            if self.rules.peek() { 0.0 } else { self.pool.without(&hand.get().cards).chance_of_natural(self.upcard) };
        self.natural_pays(hand).map(|pays| pays * (1.0 - pushed))
    }

    fn natural_pays(&self, hand: HandId) -> Option<f64> {
        self.rules.blackjack_pays().on(Chips::whole(1)).filter(|_| hand.get().is_two_card_21()).map(Chips::to_f64)
    }

    /// The value of standing, hitting or doubling.
    pub(super) fn value(&self, hand: HandId, action: Action) -> f64 {
        match action {
            Action::Double => 2.0 * self.draw(hand, &self.pool.without(&hand.get().cards), |next| next.stand),
            Action::Hit => self.worth[hand.index()].hit,
            _ => self.worth[hand.index()].stand,
        }
    }

    /// The value of taking one card from `left`, and `then` playing on.
    fn draw(&self, hand: HandId, left: &Pool, then: impl Fn(&Worth) -> f64) -> f64 {
        let next = &hand.get().next;
        let outcomes = VALUES.filter(|&value| left.count(value) > 0.0).map(|value| {
            left.count(value)
                * next[value].map_or_else(|| self.bust(left, value), |next| then(&self.worth[next.index()]))
        });
        if left.size() > 0.0 { outcomes.sum::<f64>() / left.size() } else { -1.0 }
    }

    /// The value of going bust by drawing `value` from `left`.
    pub(super) fn bust(&self, left: &Pool, value: usize) -> f64 {
        match completes_natural(self.upcard).filter(|_| self.leaves_out_naturals()) {
            Some(card) => (left.count(card) - f64::from(card == value)).max(0.0) / (left.size() - 1.0).max(1.0) - 1.0,
            None => -1.0,
        }
    }

    pub(super) fn dealer(&self) -> &'static Dealer {
        Dealer::showing(self.upcard, self.rules)
    }

    /// The value of standing, given the cards `left` and the dealer's `totals` from them.
    pub(super) fn stand(&self, hand: HandId, left: &Pool, mut totals: Totals) -> f64 {
        let total = if hand.get().is_charlie(self.rules) { u8::MAX } else { hand.get().total };
        let mut natural = left.chance_of_natural(self.upcard);
        if !self.rules.has_naturals() {
            totals[4] += std::mem::take(&mut natural);
        }
        // Start from winning whenever the dealer has no natural; a push takes 1 off that and a loss 2.
        const SHORTFALLS: [f64; 11] = [0.0, 0.0, 0.0, 0.0, 0.0, 1.0, 2.0, 2.0, 2.0, 2.0, 2.0];
        let from_17 = &SHORTFALLS[usize::from(22 - total.clamp(16, 22))..];
        let shortfalls = totals.iter().zip(from_17).map(|(chance, shortfall)| chance * shortfall);
        let lost_to_natural = if self.leaves_out_naturals() { 0.0 } else { natural };
        1.0 - natural - shortfalls.sum::<f64>() - lost_to_natural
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
