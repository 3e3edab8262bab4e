//! What a counter does with a hand at each count.

use blackjack_engine::{Action, Actions, Rank, View};

use super::Method;
use crate::{Chart, Row};

/// A play that is made on one side of a count.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Deviation {
    /// `None` for insurance, which is taken with any hand.
    pub row: Option<Row>,
    pub upcard: Rank,
    pub action: Action,
    pub index: f64,
    /// Whether the action is taken from the index up, rather than below it.
    pub above: bool,
}

impl Deviation {
    /// The `action` is never to hit: that is what a cell does where it does not stand.
    pub fn new(row: Row, upcard: Rank, action: Action, index: f64, above: bool) -> Deviation {
        Deviation { row: Some(row), upcard, action, index, above }
    }

    pub fn insurance(index: f64) -> Deviation {
        Deviation { row: None, upcard: Rank::Ace, action: Action::Insure, index, above: true }
    }

    pub(super) fn applies_at(&self, count: f64) -> bool {
        (count >= self.index) == self.above
    }

    /// The same for the pair with its total, which to a person is that hard hand unless it is split. A pair that the
    /// `chart` plays otherwise, or that has an index of its own, is left alone.
    fn for_pair(&self, chart: &Chart, all: &[Deviation]) -> Option<Deviation> {
        let Some(hard @ Row::Hard(total)) = self.row else { return None };
        let pair = Row::Pair(total / 2);
        let takes = |row| chart.cell(row, self.upcard).takes(self.action);
        let has_own = all.iter().any(|it| (it.row, it.upcard, it.action) == (Some(pair), self.upcard, self.action));
        (total % 2 == 0 && takes(pair) == takes(hard) && !has_own).then_some(Deviation { row: Some(pair), ..*self })
    }

    fn apply(&self, chart: &mut Chart, count: f64) {
        self.row.into_iter().for_each(|row| chart.set(row, self.upcard, self.action, self.applies_at(count)));
    }

    /// Surrender comes before every other choice, so it alone could take the place of a split.
    fn overrules_split(&self, chart: &Chart) -> bool {
        self.action == Action::Surrender
            && self.row.is_some_and(|row| chart.cell(row, self.upcard).takes(Action::Split))
    }
}

/// A chart for each count.
#[derive(Clone, Debug)]
pub struct Plays {
    /// Never empty. The ends serve for all counts beyond them.
    charts: Vec<Chart>,
    steps_per_point: f64,
    first_step: f64,
    insurance: Option<f64>,
}

impl Plays {
    /// The `chart`, but for these `deviations`. An index between two of the method's counts holds from the higher.
    pub fn new(chart: &Chart, deviations: &[Deviation], method: &Method) -> Plays {
        let (steps_per_point, counts) = (method.steps_per_point(), method.usual_counts(0.0));
        let step = |deviation: &Deviation| {
            let index = deviation.index.clamp(f64::from(*counts.start() - 1), f64::from(*counts.end() + 1));
            (index * steps_per_point).ceil() as i32
        };
        let steps = || deviations.iter().map(step);
        let (first, last) = (steps().min().unwrap_or(0) - 1, steps().max().unwrap_or(0));
        let for_pairs: Vec<_> = deviations.iter().filter_map(|it| it.for_pair(chart, deviations)).collect();
        let charts = (first..=last).map(|step| {
            let (mut chart, count) = (chart.clone(), f64::from(step) / steps_per_point);
            deviations.iter().for_each(|deviation| deviation.apply(&mut chart, count));
            for deviation in &for_pairs {
                if !deviation.overrules_split(&chart) {
                    deviation.apply(&mut chart, count);
                }
            }
            chart
        });
        let insurance = deviations.iter().rfind(|deviation| deviation.row.is_none()).map(|deviation| deviation.index);
        Plays { charts: charts.collect(), steps_per_point, first_step: first.into(), insurance }
    }

    pub(crate) fn insurance(&self) -> Option<f64> {
        self.insurance
    }

    #[inline]
    pub(crate) fn chart(&self, count: f64) -> &Chart {
        let step = count * self.steps_per_point - self.first_step;
        &self.charts[(step as u32 as usize).min(self.charts.len() - 1)]
    }

    #[inline(always)]
    pub(crate) fn action(&self, view: &View, count: f64) -> Action {
        if view.actions == Actions::INSURANCE && self.insurance.is_some_and(|index| count >= index) {
            return Action::Insure;
        }
        self.chart(count).action(view)
    }
}
