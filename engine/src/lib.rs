//! The rules of blackjack and Twenty-One, with no I/O, clock or global state.
//!
//! A command goes into a [`Table`]; [`Event`]s come out into a [`Sink`], or a [`Refusal`] with
//! the table untouched. Play allocates nothing.

mod action;
mod bonus;
mod card;
mod chips;
mod event;
mod hand;
mod hand_stake;
mod refusal;
mod rules;
mod seat;
mod shoe;
mod shuffle;
mod side_bet;
mod system_name;
mod table;
pub mod twentyone;
mod unseen;
mod view;
pub mod wording;

pub use action::{Action, Actions, Turn};
pub use bonus::{Bonus, Suiting};
pub use card::{BadCard, Card, Rank, Suit, WantedCard};
pub use chips::{BetLimits, Chips, Purse};
pub use event::{Event, Outcome, Settlement, SideSettlement, Sink};
pub use hand::{Hand, PlayerHand};
pub use hand_stake::HandStake;
pub use refusal::Refusal;
pub use rules::{BadRules, Description, Doubling, EarlySurrender, PayTable, Payout, Preset, Rules, Soft17};
pub use seat::{MAX_SEATS, MAX_SEATS_EACH, PlayerId, SeatNo};
pub use shoe::{MOST_AHEAD, Shoe, shoe_order};
pub use shuffle::{HashShuffler, SHUFFLE_VERSION, Shuffler, commitment};
pub use side_bet::{Prize, SideBet, UnknownSideBet};
pub use system_name::{SystemName, UnknownSystem};
pub use table::{Phase, SavedTable, Table};
pub use unseen::{RunSuits, Unseen};
pub use view::View;
