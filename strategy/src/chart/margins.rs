//! By how much each choice in a chart is right, averaged over the hands that share its cell.

use std::collections::BTreeMap;

use blackjack_engine::{Action, Rules};

use super::{Chart, Length, ROWS, Row};
use crate::Values;

/// What an action gains over the best of those before it, and the true count at which it does.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Margin {
    pub(crate) gain: f64,
    pub(crate) true_count: f64,
    /// How often the choice comes up against its upcard.
    pub(crate) chance: f64,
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

    fn margin(&self, action: Action) -> Option<Margin> {
        let before = self.values[..action as usize].iter().flatten().copied().reduce(f64::max)?;
        let gain = (self.values[action as usize]? - before) / self.chance;
        Some(Margin { gain, true_count: self.true_count / self.chance, chance: self.chance })
    }
}

/// The cells of one upcard. Hitting or standing is settled by every hand with the total, and the
/// rest by the hands of two cards. Hands that are near a Charlie have cells of their own.
pub(crate) struct Column {
    every_hand: [Sums; ROWS],
    two_cards: [Sums; ROWS],
    /// Empty without that rule.
    near_charlie: BTreeMap<(Length, usize), Sums>,
}

impl Default for Column {
    fn default() -> Column {
        Column {
            every_hand: [Sums::default(); ROWS],
            two_cards: [Sums::default(); ROWS],
            near_charlie: BTreeMap::new(),
        }
    }
}

impl Column {
    pub(crate) fn add(&mut self, row: Row, length: Length, values: &Values, chance: f64, true_count: f64) {
        if Length::NEAR_CHARLIE.contains(&length) {
            return self.near_charlie.entry((length, row.index())).or_default().add(values, chance, true_count);
        }
        self.every_hand[row.index()].add(values, chance, true_count);
        if length == Length::Two {
            self.two_cards[row.index()].add(values, chance, true_count);
        }
    }
}

pub(crate) struct Margins {
    columns: Vec<Column>,
    rules: Rules,
}

impl Margins {
    /// From a column for each upcard, aces first.
    pub(crate) fn new(columns: Vec<Column>, rules: &Rules) -> Margins {
        Margins { columns, rules: *rules }
    }

    pub(super) fn rules(&self) -> &Rules {
        &self.rules
    }

    /// Whether a row's hands of two cards do better to stand than to hit.
    pub(crate) fn two_cards_stand(&self, row: Row, upcard: usize) -> bool {
        let values = self.columns[upcard].two_cards[row.index()].values;
        values[Action::Stand as usize] > values[Action::Hit as usize]
    }

    /// The margin of one of the [`Chart::CHOICES`]; `None` where the rules do not offer it.
    pub(crate) fn get(&self, row: Row, upcard: usize, action: Action) -> Option<Margin> {
        debug_assert!(Chart::CHOICES.contains(&action));
        let column = &self.columns[upcard];
        match action {
            // With a Charlie of five cards, every hard 20 but a pair is near it.
            Action::Stand => column.every_hand[row.index()]
                .margin(action)
                .or_else(|| self.near_charlie(row, upcard, Length::TwoShort, action)),
            _ => column.two_cards[row.index()].margin(action),
        }
    }

    /// The same for hands of one of [`Length::NEAR_CHARLIE`].
    pub(super) fn near_charlie(&self, row: Row, upcard: usize, length: Length, action: Action) -> Option<Margin> {
        self.columns[upcard].near_charlie.get(&(length, row.index()))?.margin(action)
    }
}
