//! A line of someone's own list of indices, which names the play on one side only.

use blackjack_engine::{Action, Rank, Rules};

use super::{Deviation, Index, Indices, Method};
use crate::odds::{HandId, Pool, unsplit_actions, value_of_rank};
use crate::position::Position;
use crate::{Chart, Row};

/// As it was written. The play may be any, the chart's own included.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Listed {
    /// `None` for insurance.
    pub row: Option<Row>,
    pub upcard: Rank,
    pub play: Action,
    pub index: f64,
    /// Whether the play is made from the index up, if the list says.
    pub above: Option<bool>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("On the other side of this index, the play could be to {0} or to {1}. Give the row as one of those.")]
pub struct TwoMeanings(Action, Action);

impl From<Deviation> for Listed {
    fn from(Deviation { row, upcard, action, index, above }: Deviation) -> Listed {
        Listed { row, upcard, play: action, index, above: Some(above) }
    }
}

impl Listed {
    /// What it changes in `chart`, which is nothing if the rules never offer its play.
    ///
    /// On the other side of the index is the chart's play, or else the next best. But by custom an index for standing
    /// leaves a surrender in place, and the `derived` indices tell such a row from one that replaces the chart's play.
    pub fn deviations(self, chart: &Chart, method: &Method, derived: &Indices) -> Result<Vec<Deviation>, TwoMeanings> {
        let Listed { upcard, play, index, .. } = self;
        let Some(row) = self.row else {
            return Ok(Vec::from_iter(method.rules().insurance().then(|| Deviation::insurance(index))));
        };
        let Some(hand) = shortest_hand(method.rules(), row, upcard).filter(|it| it.actions().contains(play)) else {
            return Ok(Vec::new());
        };
        let cell = chart.cell(row, upcard);
        // A cell decides between hitting and standing once, under the name of standing.
        let (own, is_hit) = (play.max(Action::Stand), play == Action::Hit);
        let under = |action: Action| cell.choices().find(|&choice| choice < action);

        // Each derived index that leads to this play, with whether it does so from that index up.
        let in_cell = derived.plays().iter().filter(|it| (it.row, it.upcard) == (row, upcard));
        let leading = in_cell.filter_map(|it| match it.action {
            action if action == own => Some((it, it.above != is_hit)),
            action => (under(action) == Some(play)).then_some((it, !it.above)),
        });
        let distance = |it: &Index| (method.count_at(it.true_count) - index).abs();
        let nearest = leading
            .filter(|&(_, above)| self.above.is_none_or(|said| said == above))
            .min_by(|a, b| distance(a.0).total_cmp(&distance(b.0)).then(a.0.action.cmp(&b.0.action)));
        let above = self.above.or(nearest.map(|(_, above)| above)).unwrap_or(!is_hit);
        let itself = Deviation::new(row, upcard, own, index, above != is_hit);

        let other = Some(cell.action(hand.actions())).filter(|&first| first != play).or_else(|| next_best(&hand, play));
        let other = other.unwrap_or(own);
        let changed = other.max(own);
        match nearest.map(|(it, _)| it.action) {
            Some(action) if action == own && !is_hit => return Ok(vec![itself]),
            Some(action) if action != changed => return Err(TwoMeanings(other, action)),
            _ if changed == own => return Ok(vec![itself]),
            _ => {}
        }
        let between = cell.choices().filter(|&choice| own < choice && choice < other);
        let passed_up = [other].into_iter().chain(between).map(|it| Deviation::new(row, upcard, it, index, !above));
        let is_fallback = cell.choices().find(|&choice| choice <= own) == Some(play);
        Ok(passed_up.chain((!is_fallback).then_some(itself)).collect())
    }
}

fn shortest_hand(rules: &Rules, row: Row, upcard: Rank) -> Option<Position> {
    let hand = HandId::all().find(|&hand| hand.get().size >= 2 && Row::of(hand) == row)?;
    let (upcard, actions) = (value_of_rank(upcard), unsplit_actions(rules, hand));
    Some(Position::new(rules, hand, upcard, actions, rules.split_hands() - 1, Pool::default()).off_the_top())
}

fn next_best(hand: &Position, play: Action) -> Option<Action> {
    let others = hand.values().iter().filter(|&(action, _)| action != play);
    others.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(action, _)| action)
}
