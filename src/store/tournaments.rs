//! How players have done in tournaments.

use blackjack_protocol::message::TournamentResult;
use rusqlite::{Connection, params};

use super::players::{self, Change};
use super::sql::{Outcome, json_column, to_json};
use crate::model::PlayerId;
use crate::model::stored::{Finish, Totals};

/// Older ones stay in the totals.
const RESULTS_KEPT: u32 = 20;

/// Does nothing for a player who is no longer stored.
pub(super) fn add(db: &Connection, id: PlayerId, finish: &Finish) -> Outcome<()> {
    players::add(db, id, &Change { totals: Totals::of_tournament(finish), ..Change::default() })?;
    let insert = "INSERT INTO finishes SELECT id, tournaments, ?2 FROM players WHERE id = ?1 AND NOT deleted";
    db.prepare_cached(insert)?.execute(params![id.0, to_json(finish)?])?;
    let cut =
        "DELETE FROM finishes WHERE player = ?1 AND number <= (SELECT tournaments FROM players WHERE id = ?1) - ?2";
    db.prepare_cached(cut)?.execute(params![id.0, RESULTS_KEPT])?;
    let rank = "UPDATE players SET ranked_tournaments = ranked_tournaments + 1, ranked_beaten = ranked_beaten + ?2
                WHERE id = ?1 AND password_hash IS NOT NULL";
    db.prepare_cached(rank)?.execute(params![id.0, finish.beaten]).map(drop)
}

/// Newest first.
pub(super) fn results(db: &Connection, id: PlayerId) -> Outcome<Vec<TournamentResult>> {
    let mut statement = db.prepare_cached("SELECT record FROM finishes WHERE player = ? ORDER BY number DESC")?;
    let result = |it: Finish| TournamentResult::new(it.tournament, it.time, it.place, it.entrants, it.chips);
    statement.query_map([id.0], |row| json_column(row, 0).map(result))?.collect()
}
