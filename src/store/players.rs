//! Players, guests and accounts alike: their balances, history and statistics.

use std::collections::VecDeque;

use blackjack_engine::Chips;
use blackjack_protocol::Name;

use super::params::{Param, params};
use super::sql::{Db, Outcome, Row, to_json};
use crate::model::PlayerId;
use crate::model::stored::{Bankrolled, Player, Profile, Round, TokenHash, Totals, Unfinished};

/// A guest's history is cut to this many rounds, once in every hundred.
pub(super) const GUEST_ROUNDS: u64 = 1000;
pub(super) const RANKED_GAMES: u32 = 20;

/// What to add to one player's record.
#[derive(Default)]
pub(super) struct Change {
    pub(super) totals: Totals,
    /// The latest of the rounds that `totals` counts, oldest first, each with whether it is ranked.
    pub(super) rounds: VecDeque<(Round, bool)>,
}

fn find(db: &dyn Db, condition: &str, value: impl Param) -> Outcome<Option<Player>> {
    let query = format!(
        "SELECT id, name, opening, (SELECT hash FROM tokens WHERE player = players.id AND password_hash IS NULL LIMIT 1),
             brief, seen, unfinished, password_hash, banned,
             rounds, wins, losses, pushes, naturals, net, best_win, rebuys, rebought,
             games, total_score, best_score, tournaments, tournaments_won, beaten, lent_rounds, answers
         FROM players WHERE NOT deleted AND {condition}"
    );
    db.row(&query, params![value])?.as_ref().map(read).transpose()
}

fn read(row: &Row) -> Outcome<Player> {
    let chips = |column| row.get(column).map(Chips::from_tenths);
    Ok(Player {
        id: PlayerId(row.get(0)?),
        profile: Profile {
            name: row.parse(1, str::parse)?,
            opening: chips(2)?,
            guest_token: row.get::<Option<_>>(3)?.map(TokenHash),
            is_brief: row.get(4)?,
            seen: row.get(5)?,
            // Usually null. One that cannot be read must not lock its player out.
            unfinished: row.json(6).unwrap_or_default(),
        },
        password_hash: row.get(7)?,
        banned: row.get(8)?,
        totals: Totals {
            rounds: row.get(9)?,
            wins: row.get(10)?,
            losses: row.get(11)?,
            pushes: row.get(12)?,
            naturals: row.get(13)?,
            net: chips(14)?,
            best_win: chips(15)?,
            rebuys: row.get(16)?,
            rebought: chips(17)?,
            games: row.get(18)?,
            total_score: row.get(19)?,
            best_score: row.get(20)?,
            tournaments: row.get(21)?,
            tournaments_won: row.get(22)?,
            beaten: row.get(23)?,
            lent_rounds: row.get(24)?,
            answers: row.get(25)?,
        },
    })
}

pub(super) fn with_id(db: &dyn Db, id: PlayerId) -> Outcome<Option<Player>> {
    find(db, "id = ?1", id.0)
}

pub(super) fn with_token(db: &dyn Db, token: TokenHash) -> Outcome<Option<Player>> {
    find(db, "id = (SELECT player FROM tokens WHERE hash = ?1)", token.0)
}

pub(super) fn account_named(db: &dyn Db, name: &Name) -> Outcome<Option<Player>> {
    find(db, "name_key = ?1", name.key())
}

/// Adds a guest, or brings a player up to date. An account's name changes only by renaming it.
pub(super) fn save(db: &dyn Db, id: PlayerId, profile: &Profile) -> Outcome<()> {
    let Profile { name, opening, guest_token, is_brief, seen, unfinished } = profile;
    let unfinished = (*unfinished != Unfinished::default()).then(|| to_json(unfinished)).transpose()?;
    let upsert =
        "INSERT INTO players (id, name, opening, balance, brief, seen, unfinished) VALUES (?1, ?2, ?3, ?3, ?4, ?5, ?6)
                  ON CONFLICT (id) DO UPDATE
                  SET name = CASE WHEN players.password_hash IS NULL THEN ?2 ELSE players.name END,
                      brief = ?4, seen = ?5, unfinished = ?6
                  WHERE NOT players.deleted";
    db.run(upsert, params![id.0, name.as_str(), opening.tenths(), is_brief, seen, unfinished])?;
    if let Some(token) = guest_token {
        let insert = "INSERT INTO tokens (hash, player)
                      SELECT ?1, id FROM players WHERE id = ?2 AND password_hash IS NULL AND NOT deleted
                      ON CONFLICT DO NOTHING";
        db.run(insert, params![token.0, id.0])?;
    }
    Ok(())
}

/// Does nothing for a player who has been deleted meanwhile. It reads nothing back, so that a whole group of rounds
/// takes one trip to a database on another machine.
pub(super) fn add(db: &dyn Db, id: PlayerId, change: &Change) -> Outcome<()> {
    let ranked = change.rounds.iter().filter(|(_, is_ranked)| *is_ranked).map(|(round, _)| round.net);
    let added = &change.totals;
    db.run(
        "UPDATE players SET balance = balance + ?2 + ?3, net = net + ?2, rebought = rebought + ?3, rebuys = rebuys + ?4,
             rounds = rounds + ?5, wins = wins + ?6, losses = losses + ?7, pushes = pushes + ?8, naturals = naturals + ?9,
             best_win = CASE WHEN best_win > ?10 THEN best_win ELSE ?10 END,
             games = games + ?11, total_score = total_score + ?12,
             best_score = CASE WHEN best_score > ?13 THEN best_score ELSE coalesce(?13, best_score) END,
             tournaments = tournaments + ?14, tournaments_won = tournaments_won + ?15, beaten = beaten + ?16,
             lent_rounds = lent_rounds + ?17, answers = answers + ?18,
             ranked_rounds = CASE WHEN password_hash IS NULL THEN ranked_rounds ELSE ranked_rounds + ?19 END,
             ranked_net = CASE WHEN password_hash IS NULL OR ?19 = 0 THEN ranked_net ELSE coalesce(ranked_net, 0) + ?20 END
         WHERE id = ?1 AND NOT deleted",
        params![
            id.0,
            added.net.tenths(),
            added.rebought.tenths(),
            added.rebuys,
            added.rounds,
            added.wins,
            added.losses,
            added.pushes,
            added.naturals,
            added.best_win.tenths(),
            added.games,
            added.total_score,
            added.best_score,
            added.tournaments,
            added.tournaments_won,
            added.beaten,
            added.lent_rounds,
            added.answers,
            ranked.clone().count(),
            ranked.sum::<Chips>().tenths(),
        ],
    )?;
    if added.rounds == 0 {
        return Ok(());
    }
    let insert = "INSERT INTO rounds (player, number, net, record)
                  SELECT id, rounds - ?2, ?3, ?4 FROM players WHERE id = ?1 AND NOT deleted";
    for (back, (round, _)) in change.rounds.iter().rev().enumerate().rev() {
        db.run(insert, params![id.0, back, round.net.tenths(), to_json(round)?])?;
    }
    let cut = "DELETE FROM rounds WHERE player = ?1 AND number <=
                   (SELECT rounds - ?2 FROM players WHERE id = ?1 AND password_hash IS NULL AND rounds % 100 < ?3)";
    db.run(cut, params![id.0, GUEST_ROUNDS, added.rounds])
}

/// Ranks a game of Twenty-One that has just been added to the totals, if they are an account's.
pub(super) fn rank_game(db: &dyn Db, account: PlayerId, score: i32) -> Outcome<()> {
    let insert = "INSERT INTO games SELECT id, games, ?2 FROM players WHERE id = ?1 AND password_hash IS NOT NULL";
    db.run(insert, params![account.0, score])?;
    let update = "UPDATE players SET (recent_games, recent_mean) =
                      (SELECT count(*), avg(score) FROM games WHERE player = ?1 AND number > players.games - ?2)
                  WHERE id = ?1 AND password_hash IS NOT NULL";
    db.run(update, params![account.0, RANKED_GAMES])
}

/// Each with its number, newest first.
pub(super) fn rounds(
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
