//! A simulated counter's miscounts and misplays.

use blackjack_engine::{Action, Actions, View};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::{Chart, RunningCount};

#[derive(Clone, Debug)]
pub(super) struct Lapses {
    /// Of rounds.
    share: f64,
    random: Xoshiro256PlusPlus,
    misplay_is_due: bool,
}

impl Lapses {
    pub(super) fn new(share: f64, seed: u64) -> Lapses {
        Lapses { share, random: Xoshiro256PlusPlus::seed_from_u64(seed), misplay_is_due: false }
    }

    /// Call this once a round.
    pub(super) fn maybe_make(&mut self, count: &mut RunningCount) {
        if self.random.random::<f64>() < self.share {
            match self.random.random_range(0..4) {
                0 => count.slip(1.0),
                1 => count.slip(-1.0),
                _ => self.misplay_is_due = true,
            }
        }
    }

    /// A misplay, if one is due and fits: a double, split or surrender passed up, or a stiff hand played the other way.
    #[inline(always)]
    pub(super) fn instead_of(&mut self, right: Action, view: &View, chart: &Chart) -> Option<Action> {
        if !self.misplay_is_due {
            return None;
        }
        let is_stiff = !view.hand.is_soft() && (12..=16).contains(&view.hand.total());
        let wrong = match right {
            Action::Hit if is_stiff => Action::Stand,
            Action::Stand if is_stiff && view.actions.contains(Action::Hit) => Action::Hit,
            Action::Double | Action::Split | Action::Surrender => {
                let mut without = *view;
                without.actions = Action::ALL
                    .into_iter()
                    .fold(Actions::NONE, |all, it| all.with_if(it, it != right))
                    .and(view.actions);
                chart.action(&without)
            }
            _ => return None,
        };
        self.misplay_is_due = false;
        Some(wrong)
    }
}
