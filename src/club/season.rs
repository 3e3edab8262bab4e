//! Adding a season's tournaments up.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use blackjack_protocol::Name;
use blackjack_protocol::message::{Season, SeasonPlace, SeasonPlayer, SeasonResult};

use super::Club;
use crate::model::stored::Place;

const MOST_PLACES_LISTED: usize = 50;

pub(crate) struct PastTournament {
    pub(crate) name: Name,
    pub(crate) time: u64,
    /// Best first.
    pub(crate) places: Vec<Place>,
}

impl PastTournament {
    /// Bots neither get points nor give them, or whoever added the most would win.
    fn points(&self, own: &Place) -> u32 {
        let beaten = self.places.iter().filter(|other| other.player.is_some() && other.place > own.place);
        own.player.map_or(0, |_| beaten.count() as u32)
    }

    fn people(&self) -> usize {
        self.places.iter().filter(|place| place.player.is_some()).count()
    }

    fn into_result(self) -> SeasonResult {
        let listed = self.places.iter().take(MOST_PLACES_LISTED).map(|it| SeasonPlace {
            place: it.place,
            name: it.name.clone(),
            admin: it.is_admin,
            bot: it.player.is_none(),
            chips: it.chips,
            points: self.points(it),
        });
        SeasonResult { places: listed.collect(), name: self.name, time: self.time }
    }
}

/// The tournaments are oldest first.
pub(crate) fn tally(club: &Club, number: u32, tournaments: Vec<PastTournament>) -> Season {
    let mut players = BTreeMap::new();
    for (index, tournament) in tournaments.iter().enumerate() {
        let has_rivals = tournament.people() > 1;
        for (id, place) in tournament.places.iter().filter_map(|place| Some((place.player?, place))) {
            let race = vec![0; tournaments.len()];
            let new = SeasonPlayer { place: 1, name: None, admin: false, points: 0, played: 0, wins: 0, race };
            let line = players.entry(id).or_insert(new);
            (line.name, line.admin) = (place.name.clone(), place.is_admin);
            line.points += tournament.points(place);
            line.played += 1;
            line.wins += u32::from(place.place == 1 && has_rivals);
            line.race[index..].fill(line.points);
        }
    }
    let merit = |player: &SeasonPlayer| Reverse((player.points, player.wins));
    let mut players: Vec<_> = players.into_values().collect();
    players.sort_by_key(merit);
    let merits: Vec<_> = players.iter().map(merit).collect();
    for (player, own) in players.iter_mut().zip(&merits) {
        player.place = 1 + merits.partition_point(|other| other < own) as u32;
    }
    let closed = number < club.season();
    let champions = players.iter().filter(|it| closed && it.place == 1).filter_map(|it| it.name.clone()).collect();
    let results = tournaments.into_iter().map(PastTournament::into_result).collect();
    Season { club: club.name().clone(), number, seasons: club.season(), closed, champions, players, results }
}
