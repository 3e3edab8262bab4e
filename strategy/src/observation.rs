//! A turn as a few small numbers, for players who learn.

use blackjack_engine::{Action, Actions, HandStake, Rules, View};

use crate::Chart;
use crate::odds::{HandId, Holding, Terms, value_of};

/// All that any chart reads of a turn, except suits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Observation {
    pub total: u8,
    pub soft: bool,
    /// Two cards of equal value.
    pub pair: bool,
    /// 1 to 10, with an ace as 1.
    pub upcard: u8,
    pub from_split: bool,
    /// How many the hand holds, up to [`Observation::MOST_CARDS`].
    pub cards: u8,
    /// Whether a free-bet token is all that rides on it.
    pub free_hand: bool,
    pub doubles: u8,
    /// Whether one card would make a 6-7-8 or a 7-7-7 that is paid a bonus.
    pub bonus_draw: bool,
    pub actions: Actions,
}

impl Observation {
    /// No rule tells longer hands apart while they still have a choice.
    pub const MOST_CARDS: u8 = 6;

    #[inline]
    pub fn of(view: &View) -> Observation {
        let View { rules, hand, upcard, actions, hands, stake, .. } = *view;
        let is_run =
            || HandId::of(hand.cards().iter().map(|&card| value_of(card))).is_some_and(|it| it.get().run.is_some());
        Observation {
            total: hand.total(),
            soft: hand.is_soft(),
            pair: hand.is_pair(),
            upcard: upcard.value(),
            from_split: hands > 1,
            cards: (hand.size() as u8).min(Observation::MOST_CARDS),
            free_hand: stake == HandStake::TOKEN,
            doubles: stake.doubles(),
            bonus_draw: rules.pays_bonus(hands > 1) && !stake.is_doubled() && is_run(),
            actions,
        }
    }

    /// The same for the solver's hands.
    pub(crate) fn of_holding(holding: &Holding, upcard: u8, from_split: bool, actions: Actions) -> Observation {
        let hand = holding.hand.get();
        Observation {
            total: hand.total,
            soft: hand.soft,
            pair: hand.pair().is_some(),
            upcard,
            from_split,
            cards: hand.size.min(Observation::MOST_CARDS),
            free_hand: holding.terms.is_token,
            doubles: holding.doubles,
            bonus_draw: holding.run().is_some(),
            actions,
        }
    }

    /// What basic strategy does, with suits taken to differ. `None` if no hand looks like this.
    pub fn by_chart(&self, chart: &Chart, rules: &Rules) -> Option<Action> {
        let unsplit = Terms::unsplit(rules);
        let terms = if self.from_split { unsplit.after_split(rules, self.free_hand) } else { unsplit };
        let mut holdings = HandId::all().map(|hand| Holding { doubles: self.doubles, ..Holding::new(hand, terms) });
        let holding =
            holdings.find(|it| Observation::of_holding(it, self.upcard, self.from_split, self.actions) == *self)?;
        let can_be = self.cards >= 2 && (1..=10).contains(&self.upcard) && self.doubles <= HandStake::MOST_DOUBLES;
        can_be.then(|| chart.cell_for(&holding, usize::from(self.upcard - 1)).action(self.actions))
    }
}
