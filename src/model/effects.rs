//! What a room or a tournament asks to have done, after each command.

use blackjack_protocol::message::{TournamentInfo, TournamentOver};
use blackjack_protocol::{Error, Message, Name};
use serde::{Deserialize, Serialize};

use super::{PlayerId, Reply, Time, stored};

/// The records are stored, and only then is anything sent.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct Effects {
    /// Each person's part in the rounds that were `settled`.
    pub(crate) rounds: Vec<(PlayerId, stored::Round)>,
    /// Shoes whose seeds may now be shown.
    pub(crate) retired: Vec<stored::Shoe>,
    /// A tournament's results.
    pub(crate) finishes: Vec<(PlayerId, stored::Finish)>,
    /// The same with its bots, best first, if it counts toward a club's season.
    pub(crate) places: Vec<stored::Place>,
    /// Those whose [`Holding`](stored::Holding) here may have changed.
    pub(crate) moved: Vec<PlayerId>,
    /// What a player is told on coming back, unless they are known to have seen it.
    pub(crate) missed: Vec<(PlayerId, stored::Missed)>,
    /// For players who no longer hear the table, and whose chips may have changed.
    pub(crate) news: Vec<(PlayerId, News)>,
    pub(crate) deliveries: Vec<Delivery>,
    pub(crate) reply: Option<Result<Reply, Error>>,
    pub(crate) after_reply: Vec<Delivery>,
    /// The lobby's picture of the table is out of date.
    pub(crate) occupancy_changed: bool,
    /// How many rounds have ended.
    pub(crate) settled: u32,
    pub(crate) is_closed: bool,
}

/// Changes in who listens to one table, and then events for them.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct Delivery {
    /// Tells a tournament's tables apart.
    pub(crate) channel: usize,
    pub(crate) listening: Vec<(PlayerId, Listening)>,
    pub(crate) events: Vec<(Audience, Message)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Audience {
    All,
    Only(PlayerId),
    Except(PlayerId),
    Players,
    Watchers,
    /// All who have not muted this player.
    ChatFrom(PlayerId),
    /// The second player, unless they have muted the first.
    ChatFromTo(PlayerId, PlayerId),
}

impl Audience {
    /// Muting is left to the receiver.
    pub(crate) fn includes(self, player: PlayerId, is_watcher: bool) -> bool {
        match self {
            Audience::All | Audience::ChatFrom(_) => true,
            Audience::Only(one) | Audience::ChatFromTo(_, one) => one == player,
            Audience::Except(one) => one != player,
            Audience::Players => !is_watcher,
            Audience::Watchers => is_watcher,
        }
    }
}

/// A change in who receives the table's events.
#[derive(Debug, PartialEq)]
pub(crate) enum Listening {
    AsPlayer,
    AsWatcher,
    /// No longer, after these last messages.
    Stops(Vec<Message>),
}

/// A table as the lobby shows it.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Occupancy {
    pub(crate) players: Vec<(PlayerId, Name)>,
    /// Those of them who are.
    pub(crate) admins: Vec<Name>,
    pub(crate) bots: u8,
    pub(crate) free_seats: u8,
    /// Its last person has dropped, so it is not listed.
    pub(crate) is_waiting: bool,
    /// A tournament's line in the lobby, and when it starts if that is fixed.
    pub(crate) tournament: Option<(Box<TournamentInfo>, Option<Time>)>,
}

/// How a round or a tournament ended, for someone who had left it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct News {
    pub(crate) notice: String,
    /// Shown only in the lobby, where it interrupts nothing.
    pub(crate) podium: Option<Box<TournamentOver>>,
}
