//! What each answer to a turn is worth.

use blackjack_engine::{Action, Actions};

/// The expected return of each legal action.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Values([Option<f64>; Action::ALL.len()]);

impl Values {
    pub(crate) fn of(actions: Actions, mut value: impl FnMut(Action) -> f64) -> Values {
        let mut values = [None; Action::ALL.len()];
        actions.iter().for_each(|action| values[action as usize] = Some(value(action)));
        Values(values)
    }

    /// Those of the offer of early surrender, where to decline is to take the best of the other actions.
    pub(crate) fn as_early_surrender(&self) -> Values {
        Values::of(Actions::EARLY_SURRENDER, |answer| {
            let of_kind =
                self.iter().filter(|&(action, _)| (action == Action::Surrender) == (answer == Action::Surrender));
            of_kind.map(|(_, value)| value).fold(f64::MIN, f64::max)
        })
    }

    /// Those of the offer of insurance, which returns this much.
    pub(crate) fn of_insurance(insured: f64) -> Values {
        Values::of(Actions::INSURANCE, |action| if action == Action::Insure { insured } else { 0.0 })
    }

    /// The action worth most; of equals, the one that risks least.
    pub fn best(&self) -> Action {
        use Action::*;
        let mut best = (Stand, f64::NEG_INFINITY);
        for action in [Decline, Insure, Stand, Hit, Surrender, Double, Split] {
            if let Some(value) = self.get(action).filter(|value| *value > best.1 + Values::TIE) {
                best = (action, value);
            }
        }
        best.0
    }

    /// `None` for an action that is not legal.
    pub fn get(&self, action: Action) -> Option<f64> {
        self.0[action as usize]
    }

    pub fn iter(&self) -> impl Iterator<Item = (Action, f64)> + use<> {
        Action::ALL.into_iter().zip(self.0).filter_map(|(action, value)| Some((action, value?)))
    }

    /// Values closer than this differ only by rounding.
    pub(crate) const TIE: f64 = 1e-12;

    /// What `taken` gives up beside `better`, which is 0 unless it is a mistake. `None` if either is not legal.
    pub(crate) fn cost(&self, better: Action, taken: Action) -> Option<f64> {
        let cost = self.get(better)? - self.get(taken)?;
        Some(if cost > Values::TIE { cost } else { 0.0 })
    }

    pub(crate) fn highest(&self) -> f64 {
        self.iter().map(|(_, value)| value).fold(f64::NEG_INFINITY, f64::max)
    }
}
