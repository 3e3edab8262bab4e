//! Accounts' balances, history, statistics and rankings.

use blackjack_engine::Chips;
use blackjack_protocol::message::{Leader, RoundRecord, Stats, TwentyOneStats};
use blackjack_protocol::request::Ranking;
use rusqlite::{Connection, params};

use super::{AccountId, Outcome, json_column, text_column, to_json};
use crate::record::tally;

const RANKED_GAMES: u32 = 20;
const LEADERS: u32 = 20;

/// Stores one settled round: each account's part in it, and its balance.
pub(crate) fn add_round(db: &Connection, records: Vec<(AccountId, RoundRecord)>, ranked: bool) -> Outcome<()> {
    let mut rounds = db.prepare_cached("SELECT rounds FROM accounts WHERE id = ?")?;
    let mut update = db.prepare_cached(
        "UPDATE accounts SET balance = balance + ?2, net = net + ?2, best_win = max(best_win, ?2), rounds = rounds + 1,
             wins = wins + ?3, losses = losses + ?4, pushes = pushes + ?5, naturals = naturals + ?6,
             ranked_rounds = ranked_rounds + ?7, ranked_net = iif(?7, ifnull(ranked_net, 0) + ?2, ranked_net)
         WHERE id = ?1",
    )?;
    let mut insert = db.prepare_cached("INSERT INTO rounds (account, number, net, record) VALUES (?, ?, ?, ?)")?;
    for (AccountId(id), mut record) in records {
        let (mut added, net) = (Stats::default(), record.net.tenths());
        tally(&mut added, &record);
        record.number = rounds.query_row([id], |row| row.get::<_, u64>(0))? + 1;
        update.execute(params![id, net, added.wins, added.losses, added.pushes, added.naturals, ranked])?;
        insert.execute(params![id, record.number, net, to_json(&record)?])?;
    }
    Ok(())
}

pub(crate) fn add_rebuy(db: &Connection, account: AccountId, chips: Chips) -> Outcome<()> {
    let update =
        "UPDATE accounts SET balance = balance + ?2, rebought = rebought + ?2, rebuys = rebuys + 1 WHERE id = ?1";
    db.execute(update, params![account.0, chips.tenths()]).map(drop)
}

/// Stores a game of Twenty-One.
pub(crate) fn add_game(db: &Connection, account: AccountId, score: i32) -> Outcome<()> {
    db.execute("INSERT INTO games SELECT id, games + 1, ?2 FROM accounts WHERE id = ?1", params![account.0, score])?;
    let update = "UPDATE accounts SET games = games + 1, total_score = total_score + ?2,
                      best_score = max(ifnull(best_score, ?2), ?2),
                      recent_mean = (SELECT avg(score) FROM games WHERE account = ?1 AND number > games + 1 - ?3)
                  WHERE id = ?1";
    db.execute(update, params![account.0, score, RANKED_GAMES]).map(drop)
}

pub(crate) fn stats(db: &Connection, account: AccountId) -> Outcome<Stats> {
    let query = "SELECT *, 1.0 * total_score / games AS mean_score FROM accounts WHERE id = ?";
    db.prepare_cached(query)?.query_row([account.0], |row| {
        let chips = |column| row.get(column).map(Chips::from_tenths);
        Ok(Stats {
            rounds: row.get("rounds")?,
            wins: row.get("wins")?,
            losses: row.get("losses")?,
            pushes: row.get("pushes")?,
            naturals: row.get("naturals")?,
            net: chips("net")?,
            best_win: chips("best_win")?,
            rebuys: row.get("rebuys")?,
            rebought: chips("rebought")?,
            twentyone: TwentyOneStats {
                games: row.get("games")?,
                best: row.get("best_score")?,
                mean: row.get("mean_score")?,
            },
        })
    })
}

/// Newest first.
pub(crate) fn history(db: &Connection, account: AccountId, before: u64, count: usize) -> Outcome<Vec<RoundRecord>> {
    let query = "SELECT record FROM rounds WHERE account = ? AND number < ? ORDER BY number DESC LIMIT ?";
    let before = i64::try_from(before).unwrap_or(i64::MAX);
    db.prepare_cached(query)?.query_map(params![account.0, before, count], |row| json_column(row, 0))?.collect()
}

pub(crate) fn leaders(db: &Connection, by: Ranking) -> Outcome<Vec<Leader>> {
    let query = if by == Ranking::Twentyone {
        format!(
            "SELECT name, recent_mean, min(games, {RANKED_GAMES}) FROM accounts
             WHERE recent_mean IS NOT NULL AND NOT banned ORDER BY recent_mean DESC LIMIT {LEADERS}"
        )
    } else {
        format!(
            "SELECT name, ranked_net / 10.0, ranked_rounds FROM accounts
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
