//! All that can happen to a room or a tournament.

use blackjack_engine::{Action, Chips, Unseen};
use blackjack_protocol::message::Invited;
use blackjack_protocol::request::{Amount, PlaceSideBet};
use blackjack_protocol::{Hex32, Message, Name};
use blackjack_strategy::trainer;
use serde::{Deserialize, Serialize};

use super::{Address, Funds, Identity, Kick, Mutes, PlayerId};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Command {
    /// The player hears nothing until [`Move::Show`], so that they can leave another table first.
    Sit {
        who: Identity,
        funds: Funds,
        seat: Option<u8>,
    },
    /// A tournament has several tables.
    Watch {
        who: Identity,
        table: Name,
    },
    Move(PlayerId, Move),
    /// A player's chips have changed away from this table.
    Fund(PlayerId, Funds),
    /// A player here has a new name, or their connection is now another player's.
    Become {
        was: PlayerId,
        who: Identity,
        funds: Funds,
    },
    /// Someone wants this table's name, and may have it if the table is kept for nobody else.
    Displace(PlayerId),
    /// Sends everyone to the lobby, once their hands are stood and settled.
    Close,
    /// What players' mistakes have cost, in chips.
    Graded(Vec<(PlayerId, f64)>),
    Direct(Direction),
    /// Does whatever has come due.
    Tick,
}

impl Command {
    /// These must not move play on, even if a clock has just run out: their reply would be older than the events
    /// that come before it.
    pub(crate) fn only_looks(&self) -> bool {
        matches!(self, Command::Move(_, Move::Look | Move::Who(_) | Move::Count | Move::Standings | Move::Status))
    }

    /// Whether it does no harm to a table that has had it already.
    pub(crate) fn is_repeatable(&self) -> bool {
        match self {
            Command::Sit { .. } | Command::Watch { .. } | Command::Fund(..) => true,
            Command::Become { was, who, .. } => *was == who.id,
            Command::Move(_, Move::Show { .. } | Move::Drop(_) | Move::Leave { .. } | Move::Play(Play::Situation)) => {
                true
            }
            _ => self.only_looks(),
        }
    }

    /// Whether the standings must first have the cost of every mistake so far.
    pub(crate) fn needs_prices(&self) -> bool {
        match self {
            Command::Become { was, who, .. } => *was != who.id,
            _ => matches!(self, Command::Move(_, Move::Standings | Move::ResetStandings)),
        }
    }

    /// The chips that it brings, which the table's task reads from the store.
    pub(crate) fn funds_mut(&mut self) -> Option<(PlayerId, &mut Funds)> {
        match self {
            Command::Sit { who, funds, .. } | Command::Become { who, funds, .. } => Some((who.id, funds)),
            Command::Fund(id, funds) => Some((*id, funds)),
            _ => None,
        }
    }
}

/// Something that one player at the table does.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Move {
    /// Draws the table for a connection that has just sat down or come back, which hears all from then on.
    Show {
        address: Address,
        is_arrival: bool,
    },
    /// The connection has gone.
    Drop(Absence),
    /// Without `to_lobby` they are on their way somewhere else.
    Leave {
        to_lobby: bool,
    },
    TakeSeat(Option<u8>),
    /// Puts a watcher in line for a seat.
    Wait,
    Play(Play),
    Say(String),
    /// Asks everyone else here to come to a tournament.
    Invite(Box<Invited>),
    Kick(Box<Kick>),
    Unkick {
        name: Name,
        by_admin: bool,
    },
    /// A kind of bot, by name.
    AddBot(String),
    Look,
    Who(Mutes),
    Count,
    Standings,
    ResetStandings,
    /// Starts a tournament.
    Start,
    /// Pauses one, or goes on with it.
    Pause(bool),
    Withdraw,
    Status,
}

/// A move with the player's own chips, cards or seats.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Play {
    Bet(Wager),
    SideBet(PlaceSideBet),
    Clear,
    Pass,
    Back,
    Act {
        action: Action,
        turn: Option<u64>,
    },
    GiveUpSeat(u8),
    /// Takes more lent chips, or tells the table of a rebuy of the player's own.
    Rebuy,
    Entropy {
        value: String,
        shoe: Option<Hex32>,
    },
    /// What the coach needs to advise on the player's first open turn.
    Situation,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Wager {
    /// On this seat, or on all of the player's.
    Same {
        amount: Amount,
        seat: Option<u8>,
    },
    /// 0 skips a seat.
    Each(Vec<Amount>),
    Repeat,
    RepeatWithSideBets,
}

/// What a tournament tells one of its tables, between rounds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Direction {
    SeatBot {
        kind: String,
        name: Name,
        seat: u8,
    },
    Open(Opening),
    Unseat(u8),
    /// While it is paused, no clock runs and no bet is taken.
    Pause(bool),
    /// Shows the seeds. No round follows.
    Finish,
}

/// A round of a tournament. A clean stop stores it as it is.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Opening {
    pub(crate) button: u8,
    /// Those who are dealt in.
    pub(crate) seats: Vec<u8>,
    /// The rounds until players are next dropped, this one included, and how many survive that.
    pub(crate) rounds_to_cut: u32,
    pub(crate) places: usize,
    /// Other tables wait for this one.
    pub(crate) is_awaited: bool,
    /// Set once the lowest bet has risen.
    #[serde(default)]
    pub(crate) min_bet: Option<u32>,
}

/// How likely someone who has dropped is to be back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Absence {
    /// They have no token to come back with.
    Final,
    /// They were handed a code unasked, and may be a script that will start over.
    Unsure,
    Expected,
}

/// Where a player stands at a table.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Status {
    pub(crate) is_seated: bool,
    /// They are in the round, or still in a tournament that has started.
    pub(crate) has_stake: bool,
    /// What they have free to bet, if they sit there with their own chips.
    pub(crate) balance: Option<Chips>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Reply {
    Message(Message),
    Status(Status),
    /// The open turn. Its action is only one of those allowed.
    Situation(Box<trainer::Decision>),
    /// To [`Move::Count`].
    Unseen(Unseen),
    /// A play or a bet has been made, and the coach may judge it.
    Decided(Box<trainer::Decision>),
    Wagered(Box<trainer::Wager>),
    /// To [`Move::Show`]: they were away for so long that they may not expect to be at this table.
    Overdue,
}

impl Reply {
    pub(crate) const OK: Reply = Reply::Message(Message::OK);

    pub(crate) fn into_message(self) -> Message {
        if let Reply::Message(message) = self { message } else { Message::OK }
    }

    pub(crate) fn seat(seat: u8) -> Reply {
        Reply::Message(Message::Ok { seat: Some(seat), message: None })
    }
}
