//! What has lately been said to each club.

use blackjack_protocol::message::Chat;

use super::job::Locks;
use super::job::Urgency::NowOrNever;
use super::params::{Params, params};
use super::sql::{Db, Outcome, Row, to_json};
use super::{Pending, Store};
use crate::model::{ClubId, PlayerId};

const LINES_KEPT: u32 = 50;

/// Each with who said it, oldest first.
fn lines(db: &dyn Db, condition: &str, params: Params<'_>) -> Outcome<Vec<(PlayerId, Chat)>> {
    let query = format!("SELECT player, number, record FROM lines WHERE {condition} ORDER BY club, number");
    let line = |row: &Row| Ok((PlayerId(row.get(0)?), Chat { number: row.get(1)?, earlier: true, ..row.json(2)? }));
    db.rows(&query, params)?.iter().map(line).collect()
}

impl Store {
    /// Returns the line's number, unless the club has gone.
    pub(crate) fn say_to_club(&self, club: ClubId, from: PlayerId, line: Chat, time: u64) -> Pending<Option<u64>> {
        self.write(NowOrNever, Locks::NAMES, move |db| {
            let count = "UPDATE clubs SET lines = lines + 1 WHERE id = ?1 RETURNING lines";
            let Some(row) = db.row(count, params![club.0])? else { return Ok(None) };
            let number: u64 = row.get(0)?;
            let insert = "INSERT INTO lines VALUES (?1, ?2, ?3, ?4, ?5)";
            db.run(insert, params![club.0, number, from.0, time, to_json(&line)?])?;
            let oldest = number.saturating_sub(LINES_KEPT.into());
            db.run("DELETE FROM lines WHERE club = ?1 AND number <= ?2", params![club.0, oldest]).map(|()| Some(number))
        })
    }

    pub(crate) fn club_chat(&self, club: ClubId) -> Pending<Vec<(PlayerId, Chat)>> {
        self.read(move |db| lines(db, "club = ?1", params![club.0]))
    }

    /// What others have said to a player's clubs since a time.
    pub(crate) fn club_chat_since(&self, player: PlayerId, time: u64) -> Pending<Vec<(PlayerId, Chat)>> {
        let condition = "club IN (SELECT club FROM members WHERE members.player = ?1) AND player != ?1 AND time >= ?2";
        self.read(move |db| lines(db, condition, params![player.0, time]))
    }
}
