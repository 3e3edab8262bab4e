//! The best play of a hand, and of all that it can become, against one upcard.

use blackjack_engine::{Action, Actions, Chips, Rules};

use super::dealer::Dealer;
use super::{ACE, HandId, Pool, TEN, VALUES};
use crate::{Chart, Values};

/// Its values are not yet conditioned: under `peek`, a dealer's natural counts as 0 in them.
pub(crate) struct Solver<'a> {
    pub(super) rules: &'a Rules,
    upcard: usize,
    /// Makes every later choice. Without one, each is the best for its cards.
    chart: Option<&'a Chart>,
    /// Less the upcard, but with the player's cards still in it.
    pub(super) pool: Pool,
    /// The hands that were solved, in order.
    hands: Vec<HandId>,
    /// By hand.
    worth: Vec<Worth>,
}

#[derive(Clone, Copy, Default)]
struct Worth {
    stand: f64,
    /// One card, then hitting and standing.
    hit: f64,
    /// Whichever of those is chosen.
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
        let hands = reachable(start, &pool);
        let mut solver = Solver { rules, upcard, chart, pool, hands: Vec::new(), worth: Vec::new() };
        let pools: Vec<_> = hands.iter().map(|hand| pool.without(&hand.get().cards)).collect();
        let mut worth = vec![Worth::default(); hands.last().map_or(0, |last| last.index() + 1)];
        solver.stand_on(&hands, &pools, |place, value| worth[hands[place].index()].stand = value);
        solver.worth = worth;
        for (&hand, left) in hands.iter().zip(&pools).rev() {
            let stand = solver.worth[hand.index()].stand;
            let hit = if hand.get().total == 21 { stand } else { solver.draw(hand, left, |next| next.chosen) };
            let chosen = match solver.by_chart(hand, Actions::NONE.with(Action::Hit).with(Action::Stand)) {
                Some(Action::Hit) => hit,
                Some(_) => stand,
                None => stand.max(hit),
            };
            solver.worth[hand.index()] = Worth { stand, hit, chosen };
        }
        solver.hands = hands;
        solver
    }

    pub(crate) fn hands(&self) -> &[HandId] {
        &self.hands
    }

    /// What the chart does, if one is followed.
    pub(crate) fn by_chart(&self, hand: HandId, legal: Actions) -> Option<Action> {
        self.chart.map(|chart| chart.cell_for(hand, self.upcard).action(legal))
    }

    /// The values of a solved hand, once the dealer has peeked. Splitting may add `splits` hands.
    pub(crate) fn values(&self, hand: HandId, actions: Actions, splits: u8) -> Values {
        let played = self.chance_of_play(&self.pool.without(&hand.get().cards));
        Values::of(actions, |action| match action {
            Action::Surrender => -0.5,
            // Where the dealer must have a natural, nobody is asked.
            _ if played <= 0.0 => -1.0,
            Action::Split => hand.get().pair().map_or(-1.0, |value| self.split(value, splits) / played),
            _ => self.value(hand, action) / played,
        })
    }

    /// What a solved hand of two cards is worth as it is dealt, given its value after the peek.
    pub(crate) fn before_peek(&self, hand: HandId, value: f64) -> f64 {
        let left = self.pool.without(&hand.get().cards);
        let played = self.chance_of_play(&left);
        match self.natural_pays(hand) {
            Some(pays) => pays * (1.0 - self.chance_of_natural(&left)),
            None => played * value - (1.0 - played),
        }
    }

    /// What standing on a natural is worth after the peek; `None` for any other hand.
    pub(crate) fn natural(&self, hand: HandId) -> Option<f64> {
        let pushed =
            if self.rules.peek() { 0.0 } else { self.chance_of_natural(&self.pool.without(&hand.get().cards)) };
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
    fn draw(&self, hand: HandId, left: &Pool, then: impl Fn(Worth) -> f64) -> f64 {
        let next = &hand.get().next;
        let outcomes = VALUES.filter(|&value| left.count(value) > 0.0).map(|value| {
            left.count(value)
                * next[value].map_or_else(|| self.bust(left, value), |next| then(self.worth[next.index()]))
        });
        if left.size() > 0.0 { outcomes.sum::<f64>() / left.size() } else { -1.0 }
    }

    /// The value of going bust by drawing `value` from `left`.
    pub(super) fn bust(&self, left: &Pool, value: usize) -> f64 {
        match self.natural_card().filter(|_| self.rules.peek()) {
            Some(card) => (left.count(card) - f64::from(card == value)).max(0.0) / (left.size() - 1.0).max(1.0) - 1.0,
            None => -1.0,
        }
    }

    /// Calls `each` with the place and the value of every hand, stood with the matching pool left.
    pub(super) fn stand_on(&self, hands: &[HandId], pools: &[Pool], mut each: impl FnMut(usize, f64)) {
        Dealer::showing(self.upcard, self.rules).play(pools, |place, mut totals| {
            let (total, left) = (hands[place].get().total, &pools[place]);
            let mut natural = self.natural_card().map_or(0.0, |card| left.chance(card));
            if !self.rules.has_naturals() {
                totals[4] += std::mem::take(&mut natural);
            }
            // Start from winning whenever the dealer has no natural; a push takes 1 off that and a loss 2.
            let shortfalls = totals.iter().zip(17..).map(|(chance, dealer)| match total.cmp(&dealer) {
                std::cmp::Ordering::Less => 2.0 * chance,
                std::cmp::Ordering::Equal => *chance,
                std::cmp::Ordering::Greater => 0.0,
            });
            let lost_to_natural = if self.rules.peek() { 0.0 } else { natural };
            each(place, 1.0 - natural - shortfalls.sum::<f64>() - lost_to_natural);
        });
    }

    /// The face-down card that would make 21.
    fn natural_card(&self) -> Option<usize> {
        match self.upcard {
            ACE => Some(TEN),
            TEN => Some(ACE),
            _ => None,
        }
    }

    fn chance_of_natural(&self, left: &Pool) -> f64 {
        self.natural_card().map_or(0.0, |card| left.chance(card))
    }

    /// The chance that the peek does not end the round.
    fn chance_of_play(&self, left: &Pool) -> f64 {
        if self.rules.peek() { 1.0 - self.chance_of_natural(left) } else { 1.0 }
    }
}

/// `start` and all that drawing from `pool` can make of it, in order.
fn reachable(start: HandId, pool: &Pool) -> Vec<HandId> {
    let mut found = vec![false; HandId::all().len()];
    let mut hands = vec![start];
    let mut visited = 0;
    while let Some(hand) = hands.get(visited).map(|hand| hand.get()) {
        visited += 1;
        for value in VALUES.filter(|&value| hand.total < 21 && pool.count(value) > f64::from(hand.cards[value])) {
            hands.extend(hand.next[value].filter(|next| !std::mem::replace(&mut found[next.index()], true)));
        }
    }
    hands.sort_unstable();
    hands
}
