//! Where a player's chips are.
//!
//! The store has their balance as of their last settled round. The table where they sit plays with all of it, less any
//! stakes that they have left at other tables.

use blackjack_engine::Chips;
use blackjack_protocol::Name;

use crate::model::{Claim, Funds, TableId};

/// What one table has of a player's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Holding {
    /// They sit or watch there.
    Place,
    /// They have left, with these chips of their own in the round.
    Stake(Chips),
    /// They have left a tournament that plays on for them.
    Entry,
}

pub(crate) struct Held {
    pub(crate) table: TableId,
    pub(crate) name: Name,
    pub(crate) holding: Holding,
}

pub(crate) struct Holdings {
    claim: Claim,
    balance: Chips,
    held: Vec<Held>,
}

impl Holdings {
    pub(crate) fn new(claim: Claim, balance: Chips, held: Vec<Held>) -> Holdings {
        Holdings { claim, balance, held }
    }

    /// The latest.
    pub(crate) fn claim(&self) -> Claim {
        self.claim
    }

    pub(crate) fn all(&self) -> impl Iterator<Item = &Held> {
        self.held.iter()
    }

    pub(crate) fn places(&self) -> impl Iterator<Item = TableId> {
        self.all().filter(|held| held.holding == Holding::Place).map(|held| held.table)
    }

    pub(crate) fn stakes(&self) -> impl Iterator<Item = (&Held, Chips)> {
        self.all().filter_map(|held| if let Holding::Stake(chips) = held.holding { Some((held, chips)) } else { None })
    }

    /// What is free to bet, for someone who has no bet at a table where they sit.
    pub(crate) fn free(&self) -> Chips {
        self.balance - self.stakes().map(|(_, chips)| chips).sum()
    }

    pub(crate) fn funds_for(&self, table: TableId) -> Funds {
        let elsewhere = || self.stakes().filter(|(held, _)| held.table != table).map(|(_, chips)| chips);
        Funds { chips: self.balance - elsewhere().sum(), has_stake_elsewhere: elsewhere().next().is_some() }
    }
}
