//! Why a table would not take a command.

use crate::{Action, Actions, Chips, MAX_SEATS_EACH, SideBet};

/// A refused command has changed nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("That is not one of your seats.")]
    NotSeated,
    #[error("Every seat at that table is taken. You can watch it instead.")]
    TableFull,
    #[error("That table has seats 1 to {seats}.")]
    NoSuchSeat { seats: u8 },
    #[error("That seat is taken. Join without a seat number to get a free one.")]
    SeatTaken,
    #[error("One player can hold at most {MAX_SEATS_EACH} seats.")]
    TooManySeats,
    #[error("A round is being played. Wait until it is over.")]
    RoundInProgress,
    #[error("No bet is down.")]
    NoBets,
    #[error("Bets here are whole chips, from {min} to {max}.")]
    BetOutOfRange { min: u32, max: u32 },
    #[error("That takes {needed} chips, and you have {available}.")]
    NotEnoughChips { needed: Chips, available: Chips },
    #[error("It is not your turn.")]
    NotYourTurn,
    #[error("You cannot {action} now: {reason}. You can {legal}.")]
    IllegalAction { action: Action, reason: &'static str, legal: Actions },
    #[error("The round is not over.")]
    RoundNotOver,
    #[error("That is your only seat. Leave the table to give it up.")]
    OnlySeat,
    #[error("Give one amount for each of your seats. You have {seats}.")]
    BetsNotForEachSeat { seats: u8 },
    #[error("This table has no {0} side bet.")]
    NoSuchSideBet(SideBet),
    #[error("Side bets here are whole chips, from 1 to {max}. A side bet of 0 takes one back.")]
    SideBetOutOfRange { max: u32 },
    #[error(
        "A side bet needs a main bet beside it. Together they take at least {needed} chips, and you have {available}."
    )]
    NoChipsForMainBet { needed: Chips, available: Chips },
}
