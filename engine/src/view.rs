//! What a seated person sees when it is their turn.

use crate::{Actions, Card, Chips, Hand, HandStake, Rules};

/// All that computer players and hints may read. It cannot reach the face-down card or the shoe.
#[derive(Clone, Copy, Debug)]
pub struct View<'a> {
    pub rules: &'a Rules,
    pub hand: &'a Hand,
    pub upcard: Card,
    /// Exactly the answers that the table will accept.
    pub actions: Actions,
    /// How many hands the seat holds: more than one after a split.
    pub hands: u8,
    /// The seat's opening bet.
    pub bet: Chips,
    /// What rides on this hand.
    pub stake: HandStake,
}

impl View<'_> {
    /// Those of its actions that cost no chips.
    pub fn free(&self) -> Actions {
        self.actions.and(self.rules.free_actions(self.hand))
    }
}
