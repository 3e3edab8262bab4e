//! What a seated person sees when it is their turn.

use crate::{Actions, Card, Chips, Hand, Rules};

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
}
