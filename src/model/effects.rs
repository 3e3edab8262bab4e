//! What a room or a tournament asks to have done, after each command.

use blackjack_engine::Chips;
use blackjack_protocol::message::TournamentInfo;
use blackjack_protocol::{Error, Message, Name};
use blackjack_strategy::trainer::Decision;
use serde::{Deserialize, Serialize};

use super::{PlayerId, Reply, Time, stored};

/// To be carried out in the order of its fields.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct Effects {
    /// If this is set, nothing else is: the rest comes with the answer to it.
    pub(crate) commit: Option<Commit>,
    pub(crate) save: Save,
    /// Shoes whose seeds may now be shown.
    pub(crate) retired: Vec<stored::Shoe>,
    /// A tournament's results. The store gives them their time.
    pub(crate) finishes: Vec<(PlayerId, stored::Finish)>,
    pub(crate) news: Vec<(PlayerId, News)>,
    pub(crate) deliveries: Vec<Delivery>,
    /// The lobby's picture of the table is out of date.
    pub(crate) occupancy_changed: bool,
    pub(crate) reply: Option<Result<Reply, Error>>,
    pub(crate) after_reply: Vec<Delivery>,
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

/// A round that is over and not yet paid. It is stored with the room's checkpoint, as one transaction.
#[derive(Debug, PartialEq)]
pub(crate) struct Commit {
    /// None where chips are lent.
    pub(crate) rounds: Vec<(PlayerId, stored::Round)>,
    /// An account played, so nobody may see the result before it is on disk.
    pub(crate) must_wait: bool,
}

/// Whether the room's checkpoint must be stored again.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Save {
    #[default]
    No,
    Soon,
    /// The events show an account cards that the last checkpoint could not vouch for.
    BeforeEvents,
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

/// What a table tells a player's own record.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum News {
    Seated,
    Watching,
    /// A tournament has moved them unasked. Someone who has just gone elsewhere stays there.
    Moved {
        is_seated: bool,
    },
    /// With words for someone who was not there to hear why.
    Left(Option<String>),
    /// All that the table now holds of their own chips; `None` when they are not in its round.
    Staked(Option<Chips>),
    Played(Box<Played>),
    /// What a tournament adds to their statistics.
    Finished(Box<stored::Totals>),
    /// A tournament that they entered or watched has its winner.
    Podium(Box<stored::Podium>),
    Void {
        round: u64,
        reason: String,
        has_left: bool,
    },
}

impl News {
    /// What someone who did not hear it is told later.
    pub(crate) fn into_missed(self) -> Option<stored::Missed> {
        match self {
            News::Left(words) => words.map(stored::Missed::Notice),
            News::Podium(podium) => Some(stored::Missed::Podium(podium)),
            News::Played(played) => played.summary.map(stored::Missed::Notice),
            News::Void { round, reason, .. } => Some(stored::Missed::Void { round, reason }),
            _ => None,
        }
    }
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Played {
    pub(crate) totals: stored::Totals,
    /// For the standings, where hints are on.
    #[serde(skip)]
    pub(crate) decisions: Vec<Decision>,
    /// A round with lent chips is in no commit, and is kept only for the trainer.
    #[serde(skip)]
    pub(crate) lent_round: Option<stored::Round>,
    /// How it went, in words. None if their own move ended the round, so that they were there to see it.
    pub(crate) summary: Option<String>,
    /// They left the table earlier, and hear none of its events.
    pub(crate) has_left: bool,
}

/// A table as the lobby shows it.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Occupancy {
    pub(crate) players: Vec<(PlayerId, Name)>,
    pub(crate) bots: u8,
    pub(crate) free_seats: u8,
    /// Its last person has dropped, so it is not listed.
    pub(crate) is_waiting: bool,
    /// A tournament's line in the lobby, and when it starts if that is fixed.
    pub(crate) tournament: Option<(Box<TournamentInfo>, Option<Time>)>,
    /// Those who are still in a tournament that has started, whether they are there or not.
    pub(crate) contenders: Vec<PlayerId>,
}
