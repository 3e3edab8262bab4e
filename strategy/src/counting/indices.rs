//! What each true count calls for, derived from the exact odds of the typical shoe at that count.

use blackjack_engine::{Action, Rank, Rules};
use rayon::prelude::*;

use super::System;
use crate::analysis::Game;
use crate::chart::Margin;
use crate::odds::{ACE, VALUES};
use crate::situation::insurance;
use crate::{Chart, Row};

/// The true counts that are solved, in Hi-Lo's points. Values between them lie close to a line.
const SOLVED: [f64; 9] = [-10.0, -6.0, -3.0, 0.0, 2.0, 4.0, 6.0, 9.0, 13.0];
/// Play is tabled for this many counts, half a Hi-Lo point apart and centred on zero.
const STEPS: usize = 56;

/// A counting system's plays and edge by true count, for one set of rules.
#[derive(Clone, Debug)]
pub struct Indices {
    system: System,
    steps_per_point: f64,
    /// True counts, with the return per opening bet at each.
    edges: Vec<(f64, f64)>,
    charts: Vec<Chart>,
    insurance: Option<f64>,
    plays: Vec<Index>,
}

/// The true count at which a play changes.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Index {
    pub row: Row,
    pub upcard: Rank,
    pub action: Action,
    pub true_count: f64,
    /// Whether the action is right above the index, rather than below it.
    pub above: bool,
}

impl Indices {
    /// Works on the current rayon pool.
    pub fn derive(rules: &Rules, system: System) -> Indices {
        let counts = SOLVED.map(|count| count * system.scale());
        let shoes = counts.map(|count| system.typical_shoe(rules.decks(), count));
        let solve = |shoe| Game::solve(rules, shoe, |left| system.true_count_of(left));
        let games: Vec<_> = shoes.par_iter().map(solve).collect();
        let curve = |row, upcard, action| -> Vec<(f64, f64)> {
            let margins = games.iter().filter_map(|game| game.margins.get(row, upcard, action));
            margins.map(|Margin { gain, true_count }| (true_count, gain)).collect()
        };

        let steps_per_point = 2.0 / system.scale();
        let charts = (0..STEPS).map(|step| {
            let count = (step as f64 + 0.5 - STEPS as f64 / 2.0) / steps_per_point;
            let nearest = counts.partition_point(|&solved| solved < count - 1.0).min(games.len() - 1);
            Chart::from_gains(|row, upcard, action| interpolate(&curve(row, upcard, action), count))
                .near_charlie(&games[nearest].margins)
        });
        let cells = Row::all().flat_map(|row| VALUES.flat_map(move |upcard| Chart::CHOICES.map(|a| (row, upcard, a))));
        let plays = cells.filter_map(|(row, upcard, action)| {
            let (true_count, above) = crossing(&curve(row, upcard, action))?;
            // How a pair would be played whole is of no interest while it is split.
            let split = interpolate(&curve(row, upcard, Action::Split), true_count).is_some_and(|gain| gain > 0.0);
            (action >= Action::Split || !split).then_some(Index {
                row,
                upcard: Rank::ALL[upcard],
                action,
                true_count,
                above,
            })
        });
        let insured =
            shoes.map(|shoe| shoe.without_one(ACE)).map(|left| (system.true_count_of(&left), insurance(&left)));
        Indices {
            system,
            steps_per_point,
            edges: counts.into_iter().zip(games.iter().map(|game| game.expected)).collect(),
            charts: charts.collect(),
            insurance: crossing(&insured).filter(|&(_, above)| above && rules.insurance()).map(|(count, _)| count),
            plays: plays.collect(),
        }
    }

    #[inline]
    pub fn system(&self) -> &System {
        &self.system
    }

    /// The expected return per opening bet of a round that starts at this true count.
    #[inline]
    pub fn edge(&self, true_count: f64) -> f64 {
        interpolate(&self.edges, true_count).unwrap_or_default()
    }

    /// The true count from which insurance pays, if it ever does.
    pub fn insurance(&self) -> Option<f64> {
        self.insurance
    }

    /// Every play that changes within the counts that were solved: about -10 to +13 for Hi-Lo.
    pub fn plays(&self) -> &[Index] {
        &self.plays
    }

    #[inline]
    pub(crate) fn chart(&self, true_count: f64) -> &Chart {
        let step = true_count * self.steps_per_point + STEPS as f64 / 2.0;
        &self.charts[(step as usize).min(STEPS - 1)]
    }
}

/// The height at `x` of the line through these points, which goes on straight past both ends.
#[inline]
fn interpolate(points: &[(f64, f64)], x: f64) -> Option<f64> {
    let pair = points.windows(2).find(|pair| x < pair[1].0).or(points.windows(2).next_back())?;
    let ((x0, y0), (x1, y1)) = (pair[0], pair[1]);
    Some(y0 + (y1 - y0) * (x - x0) / (x1 - x0))
}

/// Where the line through these points crosses zero nearest to `x = 0`, and whether it is rising.
fn crossing(points: &[(f64, f64)]) -> Option<(f64, bool)> {
    let crossings = points.windows(2).filter(|pair| (pair[0].1 > 0.0) != (pair[1].1 > 0.0)).map(|pair| {
        let ((x0, y0), (x1, y1)) = (pair[0], pair[1]);
        (x0 - y0 * (x1 - x0) / (y1 - y0), y1 > y0)
    });
    crossings.min_by(|a, b| a.0.abs().total_cmp(&b.0.abs()))
}
