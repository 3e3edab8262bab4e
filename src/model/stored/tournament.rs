//! A tournament's checkpoint, and what is kept of it afterwards.

use blackjack_engine::{Chips, WantedCard};
use blackjack_protocol::Name;
use blackjack_protocol::message::TournamentOver;
use serde::{Deserialize, Serialize};

use super::Progress;
use super::table::{Table, TableSpec};
use crate::model::{Address, Barred, Identity, Marks, PlayerId};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Tournament {
    pub(crate) spec: TableSpec,
    /// A practice tournament's, for the tables of its later stages.
    pub(crate) cards: Vec<WantedCard>,
    pub(crate) seed: Option<u64>,
    pub(crate) entrants: Vec<Entrant>,
    pub(crate) visitors: Vec<Visitor>,
    pub(crate) barred: Barred,
    #[serde(default)]
    pub(crate) is_paused: bool,
    /// 0 before the start.
    pub(crate) stage: u32,
    /// Each is stored by itself, and added again when it is read.
    pub(crate) heats: Vec<Heat>,
}

impl Tournament {
    pub(crate) fn add_heat(&mut self, mut heat: Heat, progress: Option<Progress>) {
        if let Some(progress) = progress.filter(|progress| progress.round > heat.table.round) {
            heat.table.catch_up(&progress);
            heat.race = progress.race.unwrap_or(heat.race);
        }
        for out in &heat.out {
            for entrant in self.entrants.iter_mut().filter(|entrant| entrant.id == out.id) {
                (entrant.finish, entrant.finished_in) = (out.finish, out.finished_in);
            }
        }
        self.heats.push(heat);
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Entrant {
    /// A bot's is negative.
    pub(crate) id: PlayerId,
    pub(crate) name: Name,
    pub(crate) is_account: bool,
    #[serde(default, skip_serializing_if = "Marks::is_none")]
    pub(crate) marks: Marks,
    /// The seat that they were promised on entering, and keep unless someone drawn with them has the same.
    pub(crate) seat: u8,
    /// A bot's kind.
    pub(crate) bot: Option<String>,
    /// Their place and their chips, once they are out.
    pub(crate) finish: Option<(u32, Chips)>,
    /// The stage and the round of that.
    #[serde(default)]
    pub(crate) finished_in: (u32, u32),
    #[serde(default)]
    pub(crate) byes: u32,
    /// They are out at the end of the next round that their table plays.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) has_withdrawn: bool,
}

impl Entrant {
    pub(crate) fn identity(&self) -> Identity {
        Identity { is_account: self.is_account, marks: self.marks, ..Identity::absent(self.id, self.name.clone()) }
    }
}

/// Someone whose place is the tournament, entered or not.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Visitor {
    pub(crate) id: PlayerId,
    pub(crate) name: Name,
    pub(crate) address: Option<Address>,
    #[serde(default, skip_serializing_if = "Marks::is_none")]
    pub(crate) marks: Marks,
    /// The heat that they are looking at.
    pub(crate) heat: Option<usize>,
}

/// One table of a stage.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Heat {
    pub(crate) table: Table,
    /// Who began in each seat.
    pub(crate) seats: Vec<(u8, PlayerId)>,
    pub(crate) race: Race,
    /// Those of them who are out, so that losing one does not store every entrant again.
    #[serde(default)]
    pub(crate) out: Vec<Entrant>,
}

/// How a heat stands. Players go by their seats.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Race {
    /// The round that is being played or is next. It stays at the last once the race is over.
    pub(crate) round: u32,
    pub(crate) button: u8,
    /// How many go on.
    pub(crate) places: usize,
    /// Those who are dealt in.
    pub(crate) racing: Vec<u8>,
    /// Those who go on, and sit out a playoff for the other places.
    pub(crate) safe: Vec<u8>,
    /// Those who tied for an elimination, and the round in which they did.
    pub(crate) tie: Option<(Vec<u8>, u32)>,
}

/// How one person did in one tournament.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Finish {
    pub(crate) tournament: Name,
    /// Seconds since 1970.
    pub(crate) time: u64,
    pub(crate) place: u32,
    pub(crate) entrants: u32,
    pub(crate) chips: Chips,
    /// The accounts that finished behind them.
    pub(crate) beaten: u32,
}

/// How one entrant did in one of a club's tournaments.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Place {
    /// None for a bot.
    pub(crate) player: Option<PlayerId>,
    /// None once their account has been deleted.
    pub(crate) name: Option<Name>,
    pub(crate) is_admin: bool,
    pub(crate) place: u32,
    pub(crate) chips: Chips,
}

/// The end of a tournament, as it is kept for one person who may not have seen it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Podium {
    /// With the first places, and their own.
    pub(crate) over: TournamentOver,
    pub(crate) rematch: TableSpec,
}
