//! What goes to disk. These types are the stored format, and are kept apart from the wire's so that each can grow.
//!
//! What a release has written must always be readable: add fields with `#[serde(default)]`, and for any other
//! change add a variant to [`Versioned`].

mod change;
mod holdings;
mod listing;
mod player;
mod progress;
mod report;
mod round;
mod shoe;
mod study;
mod table;
mod tournament;

use serde::{Deserialize, Serialize};

pub(crate) use change::{Doubts, Occasion, Part, TableChange};
pub(crate) use holdings::{Held, Holding, Holdings};
pub(crate) use listing::Listing;
pub(crate) use player::{Ban, MOST_MISSED, Missed, Player, Profile, Solo, TokenHash, Totals, Unfinished};
pub(crate) use progress::Progress;
pub(crate) use report::Report;
pub(crate) use round::{Bankrolled, Hand, Play, Round};
pub(crate) use shoe::Shoe;
pub(crate) use study::{Lesson, Standard, Study, WrongBet};
pub(crate) use table::{Bot, Contribution, InPlay, Person, Point, Seeds, Standing, Table, TableSpec};
pub(crate) use tournament::{Entrant, Finish, Heat, Place, Podium, Race, Tournament, Visitor};

use super::Spec;

/// What one task runs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Checkpoint {
    Table(Box<Table>),
    Tournament(Box<Tournament>),
}

impl Checkpoint {
    /// `None` if it has rules that this release does not know.
    pub(crate) fn spec(&self) -> Option<Spec> {
        match self {
            Checkpoint::Table(table) => table.spec.read(),
            Checkpoint::Tournament(tournament) => {
                let mut spec = tournament.spec.read()?;
                let lent = spec.lent.as_mut()?;
                (lent.cards, lent.seed) = (tournament.cards.clone(), tournament.seed);
                Some(spec)
            }
        }
    }

    pub(crate) fn tables_mut(&mut self) -> Vec<&mut Table> {
        match self {
            Checkpoint::Table(table) => vec![table],
            Checkpoint::Tournament(tournament) => tournament.heats.iter_mut().map(|heat| &mut heat.table).collect(),
        }
    }
}

/// A record with the version of its layout.
#[derive(Serialize, Deserialize)]
pub(crate) enum Versioned<T> {
    #[serde(rename = "v1")]
    One(T),
}

impl<T> Versioned<T> {
    pub(crate) fn into_current(self) -> T {
        let Versioned::One(record) = self;
        record
    }
}
