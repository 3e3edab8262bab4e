//! Players, guests and accounts alike: their balances, history, statistics and rankings.

use std::collections::VecDeque;

use blackjack_engine::Chips;
use blackjack_protocol::Name;
use blackjack_protocol::message::Leader;
use blackjack_protocol::request::Ranking;
use rusqlite::{Connection, OptionalExtension, params};

use super::sql::{Outcome, early_json_column, json_column, text_column, to_json};
use crate::model::PlayerId;
use crate::model::stored::{Bankrolled, Player, Profile, Round, TokenHash, Totals, Unfinished};

/// A guest's history is cut to this many rounds, once in every hundred.
pub(super) const GUEST_ROUNDS: u64 = 1000;
const RANKED_GAMES: u32 = 20;
const LEADERS: u32 = 20;

/// What to add to one player's record.
#[derive(Default)]
pub(super) struct Change {
    pub(super) totals: Totals,
    /// The latest of the rounds that `totals` counts, oldest first, each with whether it is ranked.
    pub(super) rounds: VecDeque<(Round, bool)>,
}

fn find(db: &Connection, condition: &str, value: impl rusqlite::ToSql) -> Outcome<Option<Player>> {
    let query = format!(
        "SELECT name, unfinished, *, (SELECT hash FROM tokens WHERE player = players.id AND password_hash IS NULL) AS token
         FROM players WHERE NOT deleted AND {condition}"
    );
    let player = db.prepare_cached(&query)?.query_row([value], |row| {
        let chips = |column| row.get(column).map(Chips::from_tenths);
        Ok(Player {
            id: PlayerId(row.get("id")?),
            profile: Profile {
                name: text_column(row, 0, str::parse)?,
                opening: chips("opening")?,
                guest_token: row.get::<_, Option<_>>("token")?.map(TokenHash),
                is_brief: row.get("brief")?,
                seen: row.get("seen")?,
                // Usually null. One that cannot be read must not lock its player out.
                unfinished: json_column(row, 1).unwrap_or_default(),
            },
            password_hash: row.get("password_hash")?,
            banned: row.get("banned")?,
            totals: Totals {
                rounds: row.get("rounds")?,
                wins: row.get("wins")?,
                losses: row.get("losses")?,
                pushes: row.get("pushes")?,
                naturals: row.get("naturals")?,
                net: chips("net")?,
                best_win: chips("best_win")?,
                rebuys: row.get("rebuys")?,
                rebought: chips("rebought")?,
                games: row.get("games")?,
                total_score: row.get("total_score")?,
                best_score: row.get("best_score")?,
                tournaments: row.get("tournaments")?,
                tournaments_won: row.get("tournaments_won")?,
                beaten: row.get("beaten")?,
                lent_rounds: row.get("lent_rounds")?,
                answers: row.get("answers")?,
            },
        })
    });
    player.optional()
}

pub(super) fn with_id(db: &Connection, id: PlayerId) -> Outcome<Option<Player>> {
    find(db, "id = ?", id.0)
}

pub(super) fn with_token(db: &Connection, token: TokenHash) -> Outcome<Option<Player>> {
    find(db, "id = (SELECT player FROM tokens WHERE hash = ?)", token.0)
}

pub(super) fn account_named(db: &Connection, name: &Name) -> Outcome<Option<Player>> {
    find(db, "name_key = ?", name.key())
}

/// Adds a guest, or brings a player up to date. An account's name changes only by renaming it.
pub(super) fn save(db: &Connection, id: PlayerId, profile: &Profile) -> Outcome<()> {
    let Profile { name, opening, guest_token, is_brief, seen, unfinished } = profile;
    let unfinished = (*unfinished != Unfinished::default()).then(|| to_json(unfinished)).transpose()?;
    let upsert = "INSERT INTO players (id, name, opening, balance, brief, seen, unfinished) VALUES (?1, ?2, ?3, ?3, ?4, ?5, ?6)
                  ON CONFLICT (id) DO UPDATE
                  SET name = iif(password_hash IS NULL, ?2, name), brief = ?4, seen = ?5, unfinished = ?6 WHERE NOT deleted";
    db.prepare_cached(upsert)?.execute(params![id.0, name.as_str(), opening.tenths(), is_brief, seen, unfinished])?;
    if let Some(token) = guest_token {
        let insert = "INSERT OR IGNORE INTO tokens (hash, player)
                      SELECT ?, id FROM players WHERE id = ? AND password_hash IS NULL AND NOT deleted";
        db.prepare_cached(insert)?.execute(params![token.0, id.0])?;
    }
    Ok(())
}

/// Does nothing for a player who has been deleted meanwhile.
pub(super) fn add(db: &Connection, id: PlayerId, change: &Change) -> Outcome<()> {
    let query = "SELECT rounds, password_hash IS NOT NULL FROM players WHERE id = ? AND NOT deleted";
    let found = db.prepare_cached(query)?.query_row([id.0], |row| Ok((row.get(0)?, row.get(1)?))).optional()?;
    let Some((before, is_account)): Option<(u64, bool)> = found else { return Ok(()) };
    let (added, after) = (&change.totals, before + change.totals.rounds);
    db.prepare_cached(
        "UPDATE players SET balance = balance + ?2 + ?3, net = net + ?2, rebought = rebought + ?3, rebuys = rebuys + ?4,
             rounds = ?5, wins = wins + ?6, losses = losses + ?7, pushes = pushes + ?8, naturals = naturals + ?9,
             best_win = max(best_win, ?10), games = games + ?11, total_score = total_score + ?12,
             best_score = coalesce(max(best_score, ?13), best_score, ?13),
             tournaments = tournaments + ?14, tournaments_won = tournaments_won + ?15, beaten = beaten + ?16,
             lent_rounds = lent_rounds + ?17, answers = answers + ?18
         WHERE id = ?1",
    )?
    .execute(params![
        id.0,
        added.net.tenths(),
        added.rebought.tenths(),
        added.rebuys,
        after,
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
    ])?;

    let mut insert = db.prepare_cached("INSERT INTO rounds (player, number, net, record) VALUES (?, ?, ?, ?)")?;
    for (number, (round, is_ranked)) in (after + 1 - change.rounds.len() as u64..).zip(&change.rounds) {
        insert.execute(params![id.0, number, round.net.tenths(), to_json(round)?])?;
        if is_account && *is_ranked {
            let rank = "UPDATE players SET ranked_rounds = ranked_rounds + 1, ranked_net = ifnull(ranked_net, 0) + ? WHERE id = ?";
            db.prepare_cached(rank)?.execute([round.net.tenths(), id.0])?;
        }
    }
    if !is_account && after > GUEST_ROUNDS && after / 100 > before / 100 {
        let cut = "DELETE FROM rounds WHERE player = ? AND number <= ?";
        db.prepare_cached(cut)?.execute(params![id.0, after - GUEST_ROUNDS])?;
    }
    Ok(())
}

/// Ranks an account's game of Twenty-One that has just been added to its totals.
pub(super) fn rank_game(db: &Connection, account: PlayerId, score: i32) -> Outcome<()> {
    db.execute("INSERT INTO games SELECT id, games, ?2 FROM players WHERE id = ?1", params![account.0, score])?;
    let update = "UPDATE players SET (recent_games, recent_mean) =
                      (SELECT count(*), avg(score) FROM games WHERE player = ?1 AND number > players.games - ?2)
                  WHERE id = ?1";
    db.execute(update, params![account.0, RANKED_GAMES]).map(drop)
}

/// Each with its number, newest first.
pub(super) fn rounds(
    db: &Connection,
    id: PlayerId,
    kind: Bankrolled,
    before: u64,
    count: usize,
) -> Outcome<Vec<(u64, Round)>> {
    let table = if kind == Bankrolled::Own { "rounds" } else { "lent_rounds" };
    let query =
        format!("SELECT number, record FROM {table} WHERE player = ? AND number < ? ORDER BY number DESC LIMIT ?");
    let (mut statement, before) = (db.prepare_cached(&query)?, i64::try_from(before).unwrap_or(i64::MAX));
    statement.query_map(params![id.0, before, count], |row| Ok((row.get(0)?, early_json_column(row, 1)?)))?.collect()
}

pub(super) fn leaders(db: &Connection, by: Ranking) -> Outcome<Vec<Leader>> {
    let query = if by == Ranking::Twentyone {
        // One lucky game must not outrank twenty good ones.
        format!(
            "SELECT name, recent_mean, recent_games FROM players WHERE recent_mean IS NOT NULL AND NOT banned
             ORDER BY recent_games = {RANKED_GAMES} DESC, recent_mean DESC LIMIT {LEADERS}"
        )
    } else if by == Ranking::Tournaments {
        format!(
            "SELECT name, ranked_beaten, ranked_tournaments FROM players
             WHERE ranked_beaten > 0 AND NOT banned ORDER BY ranked_beaten DESC LIMIT {LEADERS}"
        )
    } else {
        format!(
            "SELECT name, ranked_net / 10.0, ranked_rounds FROM players
             WHERE ranked_net IS NOT NULL AND NOT banned ORDER BY ranked_net DESC LIMIT {LEADERS}"
        )
    };
    let (mut statement, mut rank) = (db.prepare_cached(&query)?, 0);
    let leaders = statement.query_map([], |row| {
        rank += 1;
        Ok(Leader { rank, name: text_column(row, 0, str::parse)?, value: row.get(1)?, played: row.get(2)? })
    });
    leaders?.collect()
}
