//! A whole game: every hand against every upcard.

use std::sync::Arc;

use blackjack_engine::{Action, Actions, Rank, Rules};
use rayon::prelude::*;

use crate::chart::{Column, Layout, Margins};
use crate::odds::{HandId, Holding, Pool, Solver, Terms, VALUES, value_of_rank};
use crate::{Chart, Impossible, Row};

/// The return and the basic strategy of one set of rules, off the top of a full shoe.
#[derive(Clone, Debug)]
pub struct Analysis {
    return_percent: f64,
    chart: Arc<Chart>,
}

impl Analysis {
    /// Works on the current rayon pool, one upcard to a task.
    pub fn of(rules: &Rules) -> Analysis {
        let game = Game::solve(rules, &Pool::full(rules), |_| 0.0);
        let chart = Chart::basic(rules, &game.margins);
        Analysis { return_percent: 100.0 * game.expected, chart: Arc::new(chart) }
    }

    /// What best play returns in one round from these cards, aces first, as a percentage of the opening bet.
    pub fn return_percent_from(rules: &Rules, shoe: [u16; 10]) -> Result<f64, Impossible> {
        // A hand draws to at most 30, and the dealer may still need a card at 16.
        if shoe.iter().zip(1..).map(|(&count, pips)| u32::from(count) * pips).sum::<u32>() <= 30 + 16 {
            return Err(Impossible::ShoeTooShort);
        }
        Ok(100.0 * Game::solve(rules, &Pool::new(shoe), |_| 0.0).expected)
    }

    /// What best play returns, as a percentage of the opening bet. Negative is a house edge.
    pub fn return_percent(&self) -> f64 {
        self.return_percent
    }

    pub fn chart(&self) -> &Arc<Chart> {
        &self.chart
    }
}

impl Chart {
    /// What playing this chart returns off the top of a full shoe: a little less than best play,
    /// which looks at each card and not only the total. Works on the current rayon pool.
    pub fn return_percent(&self, rules: &Rules) -> f64 {
        let against = |upcard| self.return_percent_against(rules, Rank::ALL[upcard]);
        VALUES.into_par_iter().map(against).collect::<Vec<_>>().iter().sum()
    }

    /// The part of that which comes of the rounds with an upcard of this value.
    pub fn return_percent_against(&self, rules: &Rules, upcard: Rank) -> f64 {
        let (shoe, upcard) = (Pool::full(rules), value_of_rank(upcard));
        let pool = shoe.without_one(upcard);
        let solver = Solver::playing(self, rules, upcard, pool);
        let hands = solver.hands().iter().filter(|hand| hand.get().size == 2);
        let dealt = hands.flat_map(|&hand| solver.by_suit(Holding::new(hand, Terms::unsplit(rules))));
        let dealt = dealt.map(|(holding, share)| {
            let legal = holding.actions(rules);
            let action = solver.by_chart(&holding, legal).unwrap_or(Action::Stand);
            // Whether it could have surrendered decides whether a value is from before the peek.
            let valued = legal.and(Actions::NONE.with(action).with(Action::Surrender));
            let value = solver.values(&holding, valued, holding.splits(rules)).get(action).unwrap_or_default();
            share * pool.chance_of_two(&holding.hand.get().cards) * solver.as_dealt(holding.hand, value)
        });
        100.0 * shoe.chance(upcard) * dealt.sum::<f64>()
    }
}

/// By the upcard and the values of a seat's two cards.
pub(crate) type DealValues = [[[f64; 10]; 10]; 10];

/// What each deal from the top of a full shoe is worth, and their mean.
pub(crate) fn deal_values(rules: &Rules) -> (DealValues, f64) {
    let (shoe, mut values, mut mean) = (Pool::full(rules), [[[0.0; 10]; 10]; 10], 0.0);
    for upcard in VALUES {
        let pool = shoe.without_one(upcard);
        let solver = Solver::new(rules, upcard, pool, HandId::EMPTY);
        for (first, second) in VALUES.flat_map(|first| (0..=first).map(move |second| (first, second))) {
            let Some(hand) = HandId::of([first, second]) else { continue };
            let holding = Holding::new(hand, Terms::unsplit(rules));
            let best = solver.values(&holding, holding.actions(rules), holding.splits(rules)).highest();
            let value = solver.as_dealt(hand, best);
            (values[upcard][first][second], values[upcard][second][first]) = (value, value);
            mean += shoe.chance(upcard) * pool.chance_of_two(&hand.get().cards) * value;
        }
    }
    (values, mean)
}

/// One round dealt from any shoe.
pub(crate) struct Game {
    /// Per opening bet, with insurance taken where it pays.
    pub(crate) expected: f64,
    pub(crate) margins: Margins,
}

impl Game {
    /// `true_count` says what a player would make of the cards left at each decision.
    pub(crate) fn solve(rules: &Rules, shoe: &Pool, true_count: impl Fn(&Pool) -> f64 + Sync) -> Game {
        let upcards = VALUES.into_par_iter().with_max_len(1);
        let (returns, columns): (Vec<f64>, _) = upcards.map(|upcard| against(rules, shoe, upcard, &true_count)).unzip();
        let expected = returns.iter().enumerate().map(|(upcard, value)| shoe.chance(upcard) * value).sum();
        Game { expected, margins: Margins(columns) }
    }
}

/// The return against one upcard, and its column of the chart.
fn against(rules: &Rules, shoe: &Pool, upcard: usize, true_count: impl Fn(&Pool) -> f64) -> (f64, Column) {
    let pool = shoe.without_one(upcard);
    let solver = Solver::new(rules, upcard, pool, HandId::EMPTY);
    let (layout, mut column, mut expected) = (Layout::of(rules), Column::default(), 0.0);
    // A cell's hands are weighed by how often they come to a player who only hits and stands.
    let mut visit = |holding: Holding, chance: f64, left: &Pool| {
        let (id, hand) = (holding.hand, holding.hand.get());
        if hand.is_charlie(rules) {
            return Actions::NONE;
        }
        let legal = holding.actions(rules);
        let values = solver.values(&holding, legal, holding.splits(rules));
        column.add(layout.page_for(&holding), Row::of(id), hand.size, &values, chance, true_count(left));
        if hand.size == 2 && !holding.terms.is_token {
            expected += chance * solver.as_dealt(id, values.highest());
        }
        let doubles = rules.has_turn_after_double() && (hand.size == 2 || holding.doubles > 0);
        let hits = values.get(Action::Hit) > values.get(Action::Stand);
        legal.and(Actions::NONE.with_if(Action::Hit, hits).with_if(Action::Double, doubles))
    };
    for terms in [Terms::unsplit(rules)].into_iter().chain(rules.free_splits().then(|| Terms::token(rules))) {
        solver.walk(Holding::new(HandId::EMPTY, terms), 1.0, &mut visit);
    }
    (expected, column)
}
