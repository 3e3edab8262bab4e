//! By how much each choice in a chart is right, averaged over the hands that share its cell.

use blackjack_engine::Action;

use super::{Chart, ROWS, Row};
use crate::Values;

/// What an action gains over the best of those before it, and the true count at which it does.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Margin {
    pub(crate) gain: f64,
    pub(crate) true_count: f64,
}

/// Sums over hands, each weighted by its chance.
#[derive(Clone, Copy, Default)]
struct Sums {
    chance: f64,
    true_count: f64,
    /// By action. The hands of one cell all have the same actions.
    values: [Option<f64>; Action::ALL.len()],
}

impl Sums {
    fn add(&mut self, values: &Values, chance: f64, true_count: f64) {
        self.chance += chance;
        self.true_count += chance * true_count;
        values.iter().for_each(|(action, value)| *self.values[action as usize].get_or_insert(0.0) += chance * value);
    }
}

/// The cells of one upcard. Hitting or standing is settled by every hand with the total, and the
/// rest by the hands of two cards.
pub(crate) struct Column {
    every_hand: [Sums; ROWS],
    two_cards: [Sums; ROWS],
}

impl Default for Column {
    fn default() -> Column {
        Column { every_hand: [Sums::default(); ROWS], two_cards: [Sums::default(); ROWS] }
    }
}

impl Column {
    pub(crate) fn add(&mut self, row: Row, values: &Values, chance: f64, two_cards: bool, true_count: f64) {
        self.every_hand[row.index()].add(values, chance, true_count);
        if two_cards {
            self.two_cards[row.index()].add(values, chance, true_count);
        }
    }
}

pub(crate) struct Margins(Vec<Column>);

impl Margins {
    /// From a column for each upcard, aces first.
    pub(crate) fn new(columns: Vec<Column>) -> Margins {
        Margins(columns)
    }

    /// Whether a row's hands of two cards do better to stand than to hit.
    pub(crate) fn two_cards_stand(&self, row: Row, upcard: usize) -> bool {
        let values = self.0[upcard].two_cards[row.index()].values;
        values[Action::Stand as usize] > values[Action::Hit as usize]
    }

    /// The margin of one of the [`Chart::CHOICES`]; `None` where the rules do not offer it.
    pub(crate) fn get(&self, row: Row, upcard: usize, action: Action) -> Option<Margin> {
        debug_assert!(Chart::CHOICES.contains(&action));
        let column = &self.0[upcard];
        let sums = if action == Action::Stand { &column.every_hand } else { &column.two_cards }[row.index()];
        let before = sums.values[..action as usize].iter().flatten().copied().reduce(f64::max)?;
        let gain = (sums.values[action as usize]? - before) / sums.chance;
        Some(Margin { gain, true_count: sums.true_count / sums.chance })
    }
}
