//! A counter's whole plan: the game, the count, the chart, the indices and the bets.

mod ramp;
mod spelling;
mod strategy;

use std::sync::Arc;

use blackjack_engine::wording::excerpt;
use blackjack_engine::{Action, Actions, Rank, Rules};
use serde::{Deserialize, Serialize};

pub use ramp::{Ramp, Stake};
pub use strategy::Strategy;

use crate::{Chart, DeckEstimate, Deviation, Method, Playbook, Rounding, Row, System};

/// The usual bets: from each Hi-Lo true count up, so many units.
const USUAL_STEPS: [(f64, f64); 4] = [(2.0, 2.0), (3.0, 4.0), (4.0, 6.0), (5.0, 8.0)];

/// What a counter means to do. It is written, and stored, as one line of words. A [`Strategy`] puts it into play.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Plan {
    pub rules: Rules,
    pub system: System,
    pub rounding: Rounding,
    pub deck_estimate: DeckEstimate,
    /// The cells that are not as in basic strategy.
    pub chart: Vec<Change>,
    pub indices: Known,
    pub ramp: Ramp,
    /// `None` for someone who plays every round.
    pub entry: Option<Entry>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Change {
    row: Row,
    upcard: Rank,
    choices: Actions,
}

/// Which indices a counter knows.
#[derive(Clone, Debug, PartialEq)]
pub enum Known {
    All,
    /// Those within six points of Hi-Lo, or as far in another system.
    Usual,
    /// This many of the most valuable.
    Best(usize),
    Listed(Vec<Deviation>),
}

/// A counter watches each shoe until the count to `enter` at, and then plays until it is below the one to `leave` at.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Entry {
    pub enter: f64,
    pub leave: f64,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct BadPlan(String);

impl Plan {
    /// The default: basic strategy with the usual indices, betting 1 to 8 table minimums in every round.
    pub fn usual(rules: Rules, system: System) -> Plan {
        let deck_estimate = if rules.decks() <= 2 { DeckEstimate::Quarter } else { DeckEstimate::Half };
        let (rounding, indices, ramp) = (Rounding::Floor, Known::Usual, Ramp::default());
        let plan = Plan { rules, system, rounding, deck_estimate, chart: Vec::new(), indices, ramp, entry: None };
        let method = plan.method(&rules);
        let steps = USUAL_STEPS.map(|(from, units)| (method.like_hi_lo(from).round(), Stake { units, hands: 1 }));
        Plan { ramp: Ramp::new(Stake::ONE, steps), ..plan }
    }

    /// How the count is kept in a game, which need not be the plan's own.
    pub fn method(&self, rules: &Rules) -> Method {
        Method::new(rules, self.system, self.rounding, self.deck_estimate)
    }

    pub(crate) fn chart_in(&self, book: &Playbook) -> Arc<Chart> {
        let mut chart = book.analysis().chart().clone();
        self.chart.iter().for_each(|change| change.make(Arc::make_mut(&mut chart)));
        chart
    }
}

impl Change {
    pub fn between(basic: &Chart, own: &Chart) -> Vec<Change> {
        let cells = Row::all().flat_map(|row| Rank::ALL[..10].iter().map(move |&upcard| (row, upcard)));
        let changed = cells.filter(|&(row, upcard)| basic.cell(row, upcard) != own.cell(row, upcard));
        changed
            .map(|(row, upcard)| Change { row, upcard, choices: own.cell(row, upcard).choices().collect() })
            .collect()
    }

    fn make(self, chart: &mut Chart) {
        let before: Actions = chart.cell(self.row, self.upcard).choices().collect();
        let is_changed = |&action: &Action| before.contains(action) != self.choices.contains(action);
        for action in Chart::CHOICES.into_iter().filter(is_changed) {
            chart.set(self.row, self.upcard, action, self.choices.contains(action));
        }
    }
}

impl Entry {
    /// Whether a round at this count is played, by someone who did or did not play this shoe's last one.
    #[inline]
    pub fn plays(self, count: f64, was_playing: bool) -> bool {
        count >= if was_playing { self.leave } else { self.enter }
    }
}

fn read_count(text: &str) -> Result<f64, BadPlan> {
    let count = text.trim().parse().ok().filter(|count: &f64| count.abs() <= 1000.0).map(|count| count + 0.0);
    count.ok_or_else(|| BadPlan(format!("'{}' is not a count: it must be a number from -1000 to 1000.", excerpt(text))))
}
