//! Players, guests and accounts alike: their profiles, their totals, and which connection has each.

use blackjack_engine::Chips;
use blackjack_protocol::Name;

use super::params::{Param, params};
use super::sql::{Db, Outcome, Row, to_json};
use crate::model::stored::{Ban, Bankrolled, Player, Profile, TokenHash, Totals, Unfinished};
use crate::model::{Address, Claim, PlayerId, ServerId, Timestamp};

pub(super) const RANKED_GAMES: u32 = 20;

fn find(db: &dyn Db, condition: &str, value: impl Param) -> Outcome<Option<Player>> {
    let query = format!(
        "SELECT id, name, opening, (SELECT hash FROM tokens WHERE player = players.id AND password_hash IS NULL LIMIT 1),
             brief, seen, unfinished, password_hash, banned,
             rounds, wins, losses, pushes, naturals, net, best_win, rebuys, rebought,
             games, total_score, best_score, tournaments, tournaments_won, beaten, lent_rounds, answers,
             server IS NOT NULL, latest_is_lent, rematch, born, admin, silenced_until, banned_until, ban_reason
         FROM players WHERE NOT deleted AND {condition}"
    );
    db.row(&query, params![value])?.as_ref().map(read).transpose()
}

fn read(row: &Row) -> Outcome<Player> {
    let chips = |column| row.get(column).map(Chips::from_tenths);
    let ban = Ban { until: row.get::<Option<_>>(32)?.map_or(Timestamp::NEVER, Timestamp), reason: row.get(33)? };
    Ok(Player {
        id: PlayerId(row.get(0)?),
        profile: Profile {
            name: row.parse(1, str::parse)?,
            opening: chips(2)?,
            guest_token: row.get::<Option<_>>(3)?.map(TokenHash),
            is_brief: row.get(4)?,
            seen: row.get(5)?,
            born: Timestamp(row.get(29)?),
            // Usually null. One that cannot be read must not lock its player out.
            unfinished: row.json(6).unwrap_or_default(),
        },
        password_hash: row.get(7)?,
        is_admin: row.get(30)?,
        ban: row.get::<bool>(8)?.then_some(ban),
        silenced_until: Timestamp(row.get(31)?),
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
        is_connected: row.get(26)?,
        latest: if row.get(27)? { Bankrolled::Lent } else { Bankrolled::Own },
        rematch: row.json(28).ok(),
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

/// `None` if the token has ended.
pub(super) fn claim(
    db: &dyn Db,
    (player, token): (PlayerId, TokenHash),
    (server, address): (ServerId, Address),
    now: u64,
) -> Outcome<Option<Claim>> {
    let update = "UPDATE players SET claim = claim + 1, server = ?3, seen = ?4, address = ?5
                  WHERE id = ?1 AND NOT banned AND id = (SELECT player FROM tokens WHERE hash = ?2) RETURNING claim";
    let row = db.row(update, params![player.0, token.0, server.0, now, address.to_string()])?;
    row.map(|row| Ok(Claim { player, number: row.get(0)? })).transpose()
}

pub(super) fn has_claim(db: &dyn Db, Claim { player, number }: Claim) -> Outcome<bool> {
    db.exists("SELECT 1 FROM players WHERE id = ?1 AND claim = ?2", params![player.0, number])
}

pub(super) fn release(db: &dyn Db, Claim { player, number }: Claim, now: u64) -> Outcome<()> {
    db.run("UPDATE players SET server = NULL, seen = ?3 WHERE id = ?1 AND claim = ?2", params![player.0, number, now])
}

/// Adds a guest, or brings a player up to date if this is their latest claim. A name changes only by being taken.
pub(super) fn save(
    db: &dyn Db,
    claim: Claim,
    (server, address): (ServerId, Address),
    profile: &Profile,
    added: &Totals,
) -> Outcome<()> {
    let (Profile { name, opening, guest_token, is_brief, seen, born, unfinished }, id) = (profile, claim.player.0);
    let unfinished = (*unfinished != Unfinished::default()).then(|| to_json(unfinished)).transpose()?;
    let upsert = "INSERT INTO players (id, name, opening, balance, brief, seen, unfinished, server, born, address)
                  VALUES (?1, ?2, ?3, ?3, ?4, ?5, ?6, ?7, ?9, ?10)
                  ON CONFLICT (id) DO UPDATE SET brief = ?4, seen = ?5, unfinished = ?6
                  WHERE players.claim = ?8 AND NOT players.deleted";
    let (name, opening, address) = (name.as_str(), opening.tenths(), address.to_string());
    db.run(upsert, params![id, name, opening, is_brief, seen, unfinished, server.0, claim.number, born.0, address])?;
    if let Some(token) = guest_token {
        let insert = "INSERT INTO tokens (hash, player)
                      SELECT ?1, id FROM players WHERE id = ?2 AND password_hash IS NULL AND NOT deleted
                      ON CONFLICT DO NOTHING";
        db.run(insert, params![token.0, id])?;
    }
    if *added == Totals::default() { Ok(()) } else { add(db, claim, added) }
}

/// A rebuy, an answer in a drill, or a game of Twenty-One.
fn add(db: &dyn Db, claim: Claim, added: &Totals) -> Outcome<()> {
    let (Claim { player: PlayerId(id), number }, rebought) = (claim, added.rebought.tenths());
    let Totals { rebuys, games, total_score, best_score, answers, .. } = added;
    let update = "UPDATE players SET balance = balance + ?3, rebought = rebought + ?3, rebuys = rebuys + ?4,
                      games = games + ?5, total_score = total_score + ?6, answers = answers + ?8,
                      best_score = CASE WHEN best_score > ?7 THEN best_score ELSE coalesce(?7, best_score) END
                  WHERE id = ?1 AND claim = ?2 AND NOT deleted";
    db.run(update, params![id, number, rebought, rebuys, games, total_score, best_score, answers])?;
    best_score.map_or(Ok(()), |score| rank_game(db, claim, score))
}

/// Ranks a game of Twenty-One that has just been added to the totals, if they are an account's.
fn rank_game(db: &dyn Db, Claim { player: account, number }: Claim, score: i32) -> Outcome<()> {
    let insert = "INSERT INTO games SELECT id, games, ?3 FROM players WHERE id = ?1 AND claim = ?2 AND password_hash IS NOT NULL";
    db.run(insert, params![account.0, number, score])?;
    let update = "UPDATE players SET (recent_games, recent_mean) =
                      (SELECT count(*), avg(score) FROM games WHERE player = ?1 AND number > players.games - ?2)
                  WHERE id = ?1 AND password_hash IS NOT NULL";
    db.run(update, params![account.0, RANKED_GAMES])
}
