//! Which indices are worth learning.

use blackjack_engine::Action;

use super::indices::interpolate;
use super::{Deviation, Indices, Method};
use crate::{Chart, Row};

/// In Hi-Lo's points, about where a best ramp reaches its top bet.
const TOP_BET_AT: f64 = 5.0;

impl Indices {
    /// Each index as a count of the `method`, with what it adds to `chart` in units a round, the most valuable first.
    ///
    /// That is for someone who sits out below `lowest_played`, and whose bets rise with the edge from 1 to `spread`.
    pub fn ranked(
        &self,
        method: &Method,
        chart: &Chart,
        spread: u32,
        lowest_played: Option<f64>,
    ) -> Vec<(Deviation, f64)> {
        let (top_edge, spread) = (self.edge(TOP_BET_AT * self.system().scale()), f64::from(spread.max(1)));
        let bet = |true_count| if top_edge > 0.0 { spread * self.edge(true_count) / top_edge } else { 1.0 };
        let ranked = self.gains().filter(|(play, _)| !is_covered_by_its_total(play)).map(|(play, gain)| {
            let by_chart = play.row.is_some_and(|row| chart.cell(row, play.upcard).takes(play.action));
            let played = method.bins().iter().filter(|bin| lowest_played.is_none_or(|lowest| bin.count >= lowest));
            let added = played.filter_map(|bin| {
                // The bet is made before the hand's own cards move the count.
                let true_count = bin.true_count + gain.own_count * method.depth_factor();
                let gain = interpolate(&gain.curve, true_count).filter(|_| play.applies_at(true_count) != by_chart)?;
                Some(bin.frequency * bet(bin.true_count).clamp(1.0, spread) * if by_chart { -gain } else { gain })
            });
            (Deviation { index: method.count_at(play.index), ..play }, added.fold(0.0, |sum, more| sum + more))
        });
        let mut ranked: Vec<_> = ranked.collect();
        ranked.sort_by(|a, b| b.1.total_cmp(&a.1));
        ranked
    }
}

fn is_covered_by_its_total(play: &Deviation) -> bool {
    matches!((play.row, play.action), (Some(Row::Pair(3..)), Action::Stand | Action::Double))
}
