//! A whole game: every hand against every upcard.

use std::sync::Arc;

use blackjack_engine::{Action, Actions, Rules, Unseen};
use rayon::prelude::*;

use crate::chart::{Column, Length, Margins};
use crate::odds::{HandId, Pool, Solver, VALUES};
use crate::situation::unsplit_actions;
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
        let game = Game::solve(rules, &Pool::new(Unseen::full(rules.decks()).counts()), |_| 0.0);
        let chart = Chart::basic(&game.margins);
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
        let shoe = Pool::new(Unseen::full(rules.decks()).counts());
        let against = |upcard| {
            let pool = shoe.without_one(upcard);
            let solver = Solver::playing(Some(self), rules, upcard, pool, HandId::EMPTY);
            let dealt = solver.hands().iter().filter(|hand| hand.get().size == 2).map(|&hand| {
                let legal = unsplit_actions(rules, hand);
                let action = solver.by_chart(hand, legal).unwrap_or(Action::Stand);
                // Whether it could have surrendered decides whether a value is from before the peek.
                let valued = legal.and(Actions::NONE.with(action).with(Action::Surrender));
                let value = solver.values(hand, valued, rules.split_hands() - 1).get(action).unwrap_or_default();
                pool.chance_of_two(&hand.get().cards) * solver.as_dealt(hand, value)
            });
            100.0 * shoe.chance(upcard) * dealt.sum::<f64>()
        };
        VALUES.into_par_iter().map(against).collect::<Vec<_>>().iter().sum()
    }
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
        Game { expected, margins: Margins::new(columns, rules) }
    }
}

/// The return against one upcard, and its column of the chart.
fn against(rules: &Rules, shoe: &Pool, upcard: usize, true_count: impl Fn(&Pool) -> f64) -> (f64, Column) {
    let pool = shoe.without_one(upcard);
    let solver = Solver::new(rules, upcard, pool, HandId::EMPTY);
    let mut column = Column::default();
    let mut expected = 0.0;
    // The chance of holding each hand, for a player who only hits and stands.
    let mut chances = vec![0.0; HandId::all().len()];
    chances[HandId::EMPTY.index()] = 1.0;

    for &id in solver.hands() {
        let (hand, chance) = (id.get(), chances[id.index()]);
        if chance == 0.0 || hand.is_charlie(rules) {
            continue;
        }
        let left = pool.without(&hand.cards);
        if hand.size >= 2 {
            let values = solver.values(id, unsplit_actions(rules, id), rules.split_hands() - 1);
            column.add(Row::of(id), Length::of(hand.size, rules.charlie()), &values, chance, true_count(&left));
            if hand.size == 2 {
                expected += chance * solver.as_dealt(id, values.highest());
            }
            if values.get(Action::Hit) <= values.get(Action::Stand) {
                continue;
            }
        }
        for (value, next) in hand.next.iter().enumerate() {
            next.inspect(|next| chances[next.index()] += chance * left.chance(value));
        }
    }
    (expected, column)
}
