//! Each club's past tournaments.

use blackjack_engine::Chips;
use blackjack_protocol::Name;

use super::params::params;
use super::sql::{Db, Outcome, Row};
use super::{Pending, Store, names};
use crate::club::PastTournament;
use crate::model::stored::Place;
use crate::model::{ClubId, PlayerId};

/// One more begins the next season.
const MOST_IN_SEASON: u32 = 100;

/// Does nothing for a club that has been deleted.
pub(super) fn add(db: &dyn Db, ClubId(club): ClubId, (name, time): (&Name, u64), places: &[Place]) -> Outcome<()> {
    let count = "UPDATE clubs SET results = results + 1, season = season + CASE
                     WHEN (SELECT count(*) FROM results WHERE club = ?1 AND season = clubs.season) >= ?2 THEN 1 ELSE 0 END
                 WHERE id = ?1";
    db.run(count, params![club, MOST_IN_SEASON])?;
    let insert = "INSERT INTO results SELECT id, results, season, ?2, ?3 FROM clubs WHERE id = ?1";
    db.run(insert, params![club, name.as_str(), time])?;
    for (number, Place { player, name, place, chips, .. }) in places.iter().enumerate() {
        let (player, name) = (player.map(|id| id.0), name.as_ref().map(Name::as_str));
        let insert = "INSERT INTO places SELECT id, results, ?2, ?3, ?4, ?5, ?6 FROM clubs WHERE id = ?1";
        db.run(insert, params![club, number, player, name, place, chips.tenths()])?;
    }
    // An entrant may have deleted their account before the end.
    let forget = "UPDATE places SET name = NULL WHERE club = ?1 AND result = (SELECT results FROM clubs WHERE id = ?1)
                  AND player IS NOT NULL AND NOT EXISTS (SELECT 1 FROM players WHERE id = player AND NOT deleted)";
    db.run(forget, params![club])
}

/// A guest who has only expired keeps their name.
pub(super) fn forget_account(db: &dyn Db, id: PlayerId) -> Outcome<()> {
    db.run("UPDATE places SET name = NULL WHERE player = ?1", params![id.0])
}

fn season(db: &dyn Db, ClubId(club): ClubId, number: u32) -> Outcome<Vec<PastTournament>> {
    let query = format!(
        "SELECT result, results.name, time, player, CASE WHEN {} THEN players.name ELSE places.name END,
             coalesce(admin, FALSE), place, chips
         FROM results JOIN places ON places.club = results.club AND result = results.number
             LEFT JOIN players ON id = player
         WHERE results.club = ?1 AND season = ?2 ORDER BY result, places.number",
        names::HAS_NAME
    );
    let place = |row: &Row| {
        let (player, chips) = (row.get::<Option<_>>(3)?.map(PlayerId), Chips::from_tenths(row.get(7)?));
        Ok(Place { player, name: row.name(4)?, is_admin: row.get(5)?, place: row.get(6)?, chips })
    };
    let tournament = |rows: &[Row]| {
        let places = rows.iter().map(place).collect::<Outcome<_>>()?;
        Ok(PastTournament { name: rows[0].parse(1, str::parse)?, time: rows[0].get(2)?, places })
    };
    let rows = db.rows(&query, params![club, number])?;
    rows.chunk_by(|a, b| a.get::<i64>(0).ok() == b.get(0).ok()).map(tournament).collect()
}

impl Store {
    /// Oldest first. Each player has the name that they go by now, if they still have one.
    pub(crate) fn season(&self, club: ClubId, number: u32) -> Pending<Vec<PastTournament>> {
        self.read(move |db| season(db, club, number))
    }
}
