//! A table as every server of a cluster sees it.

use blackjack_protocol::Name;
use blackjack_protocol::message::TournamentInfo;
use serde::{Deserialize, Serialize};

use super::table::TableSpec;
use crate::model::{Occupancy, Spec, Time};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Listing {
    pub(crate) spec: TableSpec,
    pub(crate) is_public: bool,
    /// Quick seating may send someone here.
    pub(crate) is_quick: bool,
    pub(crate) players: Vec<Name>,
    #[serde(default)]
    pub(crate) admins: Vec<Name>,
    pub(crate) bots: u8,
    pub(crate) free_seats: u8,
    /// A tournament's line, and when it starts if that is fixed, in seconds since 1970.
    pub(crate) tournament: Option<(Box<TournamentInfo>, Option<u64>)>,
}

impl Listing {
    /// `now` and `date` are the same moment.
    pub(crate) fn new(spec: &Spec, occupancy: &Occupancy, (now, date): (Time, u64)) -> Listing {
        let is_public = spec.is_public() && !occupancy.is_waiting;
        let dated = |(info, start): (_, Option<Time>)| (info, start.map(|start| date + start.since(now).as_secs()));
        Listing {
            spec: spec.into(),
            is_public,
            is_quick: is_public && occupancy.free_seats > 0 && spec.has_all_defaults(),
            players: occupancy.players.iter().map(|(_, name)| name.clone()).collect(),
            admins: occupancy.admins.clone(),
            bots: occupancy.bots,
            free_seats: occupancy.free_seats,
            tournament: occupancy.tournament.clone().map(dated),
        }
    }

    /// For a table that no server has run yet.
    pub(crate) fn unlisted(spec: &Spec) -> Listing {
        Listing::new(spec, &Occupancy { is_waiting: true, ..Occupancy::default() }, Default::default())
    }
}
