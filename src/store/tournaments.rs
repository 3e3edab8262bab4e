//! How players have done in tournaments.

use blackjack_protocol::message::TournamentResult;

use super::params::params;
use super::sql::{Db, Outcome, to_json};
use crate::model::PlayerId;
use crate::model::stored::Finish;

/// Older ones stay in the totals.
const RESULTS_KEPT: u32 = 20;

/// Does nothing for a player who is no longer stored.
pub(super) fn add(db: &dyn Db, id: PlayerId, finish: &Finish) -> Outcome<()> {
    let count =
        "UPDATE players SET tournaments = tournaments + 1, tournaments_won = tournaments_won + ?2, beaten = beaten + ?3
                 WHERE id = ?1 AND NOT deleted";
    db.run(count, params![id.0, i64::from(finish.place == 1), finish.beaten])?;
    let insert = "INSERT INTO finishes SELECT id, tournaments, ?2 FROM players WHERE id = ?1 AND NOT deleted";
    db.run(insert, params![id.0, to_json(finish)?])?;
    let cut =
        "DELETE FROM finishes WHERE player = ?1 AND number <= (SELECT tournaments FROM players WHERE id = ?1) - ?2";
    db.run(cut, params![id.0, RESULTS_KEPT])?;
    let rank = "UPDATE players SET ranked_tournaments = ranked_tournaments + 1, ranked_beaten = ranked_beaten + ?2
                WHERE id = ?1 AND password_hash IS NOT NULL";
    db.run(rank, params![id.0, finish.beaten])
}

/// Newest first.
pub(super) fn results(db: &dyn Db, id: PlayerId) -> Outcome<Vec<TournamentResult>> {
    let rows = db.rows("SELECT record FROM finishes WHERE player = ?1 ORDER BY number DESC", params![id.0])?;
    let result = |it: Finish| TournamentResult {
        name: it.tournament,
        time: it.time,
        place: it.place,
        entrants: it.entrants,
        chips: it.chips,
    };
    rows.iter().map(|row| row.json(0).map(result)).collect()
}
