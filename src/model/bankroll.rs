//! A player's own chips, and what tables have reserved of them.

use blackjack_engine::Chips;
use blackjack_protocol::{Code, Error, Name};
use serde::{Deserialize, Serialize};

use super::TableId;

const REBUY_UNDER: Chips = Chips::whole(5);

/// Only the table where its player sits can reserve more of it. Tables that they have left can only settle.
#[derive(Debug)]
pub(crate) struct Bankroll {
    /// As of the last settled round, which is what is stored.
    settled: Chips,
    stakes: Vec<Stake>,
}

#[derive(Debug)]
struct Stake {
    table: TableId,
    name: Name,
    chips: Chips,
}

/// What a bankroll holds for one table.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Funds {
    /// What is staked there included.
    pub(crate) chips: Chips,
    pub(crate) has_stake_elsewhere: bool,
}

impl Bankroll {
    pub(crate) fn new(settled: Chips) -> Bankroll {
        Bankroll { settled, stakes: Vec::new() }
    }

    /// What is free to bet.
    pub(crate) fn balance(&self) -> Chips {
        self.settled - self.stakes.iter().map(|stake| stake.chips).sum()
    }

    pub(crate) fn funds_for(&self, table: TableId) -> Funds {
        let elsewhere = || self.stakes.iter().filter(|stake| stake.table != table).map(|stake| stake.chips);
        Funds { chips: self.settled - elsewhere().sum(), has_stake_elsewhere: elsewhere().next().is_some() }
    }

    /// The tables where the player is in a round, even for nothing.
    pub(crate) fn tables(&self) -> impl Iterator<Item = (TableId, &Name)> {
        self.stakes.iter().map(|stake| (stake.table, &stake.name))
    }

    /// Sets what a table holds; `None` when the player is not in its round.
    pub(crate) fn reserve(&mut self, table: TableId, name: &Name, chips: Option<Chips>) {
        self.stakes.retain(|stake| stake.table != table);
        self.stakes.extend(chips.map(|chips| Stake { table, name: name.clone(), chips }));
    }

    /// Winnings, a loss or a rebuy.
    pub(crate) fn add(&mut self, chips: Chips) {
        self.settled += chips;
    }
}

/// Whether a `balance` may be brought back up to `fresh`, where it takes `lowest_stake` to play.
pub(crate) fn check_rebuy(balance: Chips, fresh: Chips, lowest_stake: Chips) -> Result<(), Error> {
    if balance < fresh && (balance < REBUY_UNDER || (balance < lowest_stake && lowest_stake <= fresh)) {
        return Ok(());
    }
    let message = match balance < lowest_stake {
        true => {
            format!("A rebuy gives {fresh} chips, and the lowest bet here is {lowest_stake}. Find a cheaper table.")
        }
        false => format!(
            "You have {balance} chips. A rebuy is for when you have under {REBUY_UNDER}, or too few for your table."
        ),
    };
    Err(Error::new(Code::NotAllowed, message))
}
