//! Each player's part in each round. Those with lent chips are kept apart, only for the trainer.

use super::params::params;
use super::sql::{Db, Outcome, to_json};
use crate::model::PlayerId;
use crate::model::stored::{Bankrolled, Round, Totals};

/// Of a guest's own rounds, and of anyone's with lent chips.
const MOST_KEPT: u64 = 1000;
/// The older ones are deleted at one of a table's rounds in this many.
const CUT_EVERY: u64 = 100;

fn is_time_to_cut(round: &Round) -> bool {
    round.play.as_ref().is_some_and(|play| play.round % CUT_EVERY == 1)
}

/// Does nothing for a player who has been deleted meanwhile. It reads nothing back, so that a whole group of rounds
/// takes one trip to a database on another machine.
pub(super) fn add(db: &dyn Db, PlayerId(id): PlayerId, round: &Round, is_ranked: bool) -> Outcome<()> {
    let (Totals { wins, losses, pushes, naturals, .. }, net) = (Totals::of_round(round), round.net.tenths());
    let update = "UPDATE players SET balance = balance + ?2, net = net + ?2, rounds = rounds + 1, latest_is_lent = FALSE,
             wins = wins + ?3, losses = losses + ?4, pushes = pushes + ?5, naturals = naturals + ?6,
             best_win = CASE WHEN best_win > ?2 THEN best_win ELSE ?2 END,
             ranked_rounds = CASE WHEN password_hash IS NULL THEN ranked_rounds ELSE ranked_rounds + ?7 END,
             ranked_net = CASE WHEN password_hash IS NULL OR ?7 = 0 THEN ranked_net ELSE coalesce(ranked_net, 0) + ?2 END
         WHERE id = ?1 AND NOT deleted";
    db.run(update, params![id, net, wins, losses, pushes, naturals, i64::from(is_ranked)])?;
    let insert = "INSERT INTO rounds SELECT id, rounds, ?2, ?3 FROM players WHERE id = ?1 AND NOT deleted";
    db.run(insert, params![id, net, to_json(round)?])?;
    let cut = "DELETE FROM rounds WHERE player = ?1
               AND number <= (SELECT rounds - ?2 FROM players WHERE id = ?1 AND password_hash IS NULL)";
    if is_time_to_cut(round) { db.run(cut, params![id, MOST_KEPT]) } else { Ok(()) }
}

pub(super) fn add_lent(db: &dyn Db, PlayerId(id): PlayerId, round: &Round) -> Outcome<()> {
    db.run("UPDATE players SET lent_rounds = lent_rounds + 1, latest_is_lent = TRUE WHERE id = ?1", params![id])?;
    let insert = "INSERT INTO lent_rounds SELECT id, lent_rounds, ?2 FROM players WHERE id = ?1 AND NOT deleted";
    db.run(insert, params![id, to_json(round)?])?;
    let cut =
        "DELETE FROM lent_rounds WHERE player = ?1 AND number <= (SELECT lent_rounds - ?2 FROM players WHERE id = ?1)";
    if is_time_to_cut(round) { db.run(cut, params![id, MOST_KEPT]) } else { Ok(()) }
}

/// Each with its number, newest first.
pub(super) fn page(
    db: &dyn Db,
    id: PlayerId,
    kind: Bankrolled,
    before: u64,
    count: usize,
) -> Outcome<Vec<(u64, Round)>> {
    let table = if kind == Bankrolled::Own { "rounds" } else { "lent_rounds" };
    let query =
        format!("SELECT number, record FROM {table} WHERE player = ?1 AND number < ?2 ORDER BY number DESC LIMIT ?3");
    let rows = db.rows(&query, params![id.0, before, count])?;
    rows.iter().map(|row| Ok((row.get(0)?, row.early_json(1)?))).collect()
}
