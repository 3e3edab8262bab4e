//! By how much each choice in a chart is right, averaged over the hands that share its cell.

use blackjack_engine::Action;
use foldhash::HashMap;

use super::{Case, Chart, Page, Row};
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

/// The cells of one upcard, each with the sums over every hand, and over those of two cards.
#[derive(Default)]
pub(crate) struct Column(HashMap<(Page, Row), [Sums; 2]>);

impl Column {
    pub(crate) fn add(&mut self, page: Page, row: Row, cards: u8, values: &Values, chance: f64, true_count: f64) {
        let sums = self.0.entry((page, row)).or_default();
        sums[..1 + usize::from(cards == 2)].iter_mut().for_each(|sums| sums.add(values, chance, true_count));
        // Every pair of 7s is a run, so the usual page has no others to go by.
        if let (Case::Run(_), Row::Pair(_)) = (page.case, row) {
            self.add(page.with(Case::Usual), row, cards, values, chance, true_count);
        }
    }
}

/// A column for each upcard, aces first.
pub(crate) struct Margins(pub(crate) Vec<Column>);

impl Margins {
    /// Whether a row's hands of two cards do better to stand than to hit.
    pub(super) fn two_cards_stand(&self, page: Page, row: Row, upcard: usize) -> bool {
        let sums = self.0[upcard].0.get(&(page, row));
        sums.is_some_and(|[_, two]| two.values[Action::Stand as usize] > two.values[Action::Hit as usize])
    }

    /// The margin of one of the [`Chart::CHOICES`] on the usual page; `None` where the rules do not offer it.
    pub(crate) fn get(&self, row: Row, upcard: usize, action: Action) -> Option<Margin> {
        self.on(Page::USUAL, row, upcard, action)
    }

    /// On a usual page, hitting or standing is settled by every hand with the total, and the rest by those of two cards.
    pub(crate) fn on(&self, page: Page, row: Row, upcard: usize, action: Action) -> Option<Margin> {
        debug_assert!(Chart::CHOICES.contains(&action));
        let margin = |page, hands: usize| self.0[upcard].0.get(&(page, row))?[hands].margin(action);
        match (page.case, action) {
            // Where three cards have a page of their own, a hard 20 that is no pair has no other.
            (Case::Usual, Action::Stand) => margin(page, 0).or_else(|| margin(page.with(Case::Cards(3)), 0)),
            (Case::Usual, _) => margin(page, 1),
            _ => margin(page, 0),
        }
    }
}
