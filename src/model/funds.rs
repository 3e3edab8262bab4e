//! A player's own chips, as a table is given them.

use blackjack_engine::Chips;
use blackjack_protocol::{Code, Error};
use serde::{Deserialize, Serialize};

const REBUY_UNDER: Chips = Chips::whole(5);

/// What a player has to play with at one table.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Funds {
    /// What is staked there included.
    pub(crate) chips: Chips,
    pub(crate) has_stake_elsewhere: bool,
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
