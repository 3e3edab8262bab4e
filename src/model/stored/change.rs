//! All that one table puts into one commit.

use blackjack_protocol::Name;
use blackjack_strategy::trainer::Decision;
use serde::{Deserialize, Serialize};

use super::{Bankrolled, Checkpoint, Finish, Heat, Holding, Listing, Missed, Place, Progress, Round, Shoe};
use crate::model::{ClubId, PlayerId, Spec, TableId};

pub(crate) struct TableChange {
    pub(crate) id: TableId,
    pub(crate) name: Name,
    pub(crate) club: Option<ClubId>,
    pub(crate) is_public: bool,
    /// When it was sent to the store, in seconds since 1970.
    pub(crate) time: u64,
    pub(crate) chips: Bankrolled,
    pub(crate) is_ranked: bool,
    pub(crate) occasion: Occasion,
    pub(crate) parts: Vec<Part>,
    pub(crate) rounds: Vec<(PlayerId, Round)>,
    pub(crate) finishes: Vec<(PlayerId, Finish)>,
    /// For its club's season.
    pub(crate) places: Vec<Place>,
    /// What the table now has of these players'.
    pub(crate) holdings: Vec<(PlayerId, Option<Holding>)>,
    pub(crate) missed: Vec<(PlayerId, Missed)>,
    /// Shoes whose seeds may now be shown, until `seeds_expire`.
    pub(crate) retired: Vec<Shoe>,
    pub(crate) seeds_expire: u64,
    pub(crate) doubts: Vec<Doubts>,
    /// The stored doubts up to this one are now in the standings.
    pub(crate) priced_until: Option<i64>,
    /// The lobby's line is out of date. A cluster stores the new one.
    pub(crate) is_relisted: bool,
    pub(crate) listing: Option<Listing>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Occasion {
    Play,
    /// The `holdings` are all that there are.
    Restored,
    /// The `parts` are in mid-hand, and nothing more is dealt here.
    Suspended,
    Closed,
}

/// A table's own state, or a piece of it.
#[derive(Debug, PartialEq)]
pub(crate) enum Part {
    /// A tournament's has none of its tables.
    Checkpoint(Checkpoint),
    Heat(usize, Box<Heat>),
    /// Of a table, or of one heat.
    Progress(Option<usize>, Progress),
    /// The earlier heats are over.
    NewStage,
}

/// The plays of one round that were not the chart's.
#[derive(Serialize, Deserialize)]
pub(crate) struct Doubts {
    /// Of a tournament. 0 elsewhere.
    pub(crate) stage: u32,
    pub(crate) decisions: Vec<(PlayerId, Decision)>,
}

impl TableChange {
    pub(crate) fn new(id: TableId, spec: &Spec) -> TableChange {
        TableChange {
            id,
            name: spec.name.clone(),
            club: spec.club.as_ref().map(|club| club.id),
            is_public: spec.is_public(),
            time: 0,
            chips: if spec.lends_chips() { Bankrolled::Lent } else { Bankrolled::Own },
            is_ranked: spec.is_ranked(),
            occasion: Occasion::Play,
            parts: Vec::new(),
            rounds: Vec::new(),
            finishes: Vec::new(),
            places: Vec::new(),
            holdings: Vec::new(),
            missed: Vec::new(),
            retired: Vec::new(),
            seeds_expire: 0,
            doubts: Vec::new(),
            priced_until: None,
            is_relisted: false,
            listing: None,
        }
    }

    /// A room has no calendar, so its records get their `time` here.
    pub(crate) fn add(
        &mut self,
        time: u64,
        rounds: Vec<(PlayerId, Round)>,
        retired: Vec<Shoe>,
        finishes: Vec<(PlayerId, Finish)>,
    ) {
        self.rounds.extend(rounds.into_iter().map(|(id, round)| (id, Round { time, ..round })));
        self.finishes.extend(finishes.into_iter().map(|(id, finish)| (id, Finish { time, ..finish })));
        self.retired.extend(retired);
    }

    /// Those whose own records it changes.
    pub(crate) fn players(&self) -> impl Iterator<Item = PlayerId> {
        let played = self.rounds.iter().map(|&(id, _)| id).chain(self.finishes.iter().map(|&(id, _)| id));
        played.chain(self.missed.iter().map(|&(id, _)| id))
    }

    /// Any change in a seat brings a checkpoint, so with none it only says who watches.
    pub(crate) fn is_only_of_watchers(&self) -> bool {
        self.occasion == Occasion::Play && self.parts.is_empty() && self.players().next().is_none()
    }
}
