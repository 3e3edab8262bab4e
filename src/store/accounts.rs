//! What makes a player an account: a name that is theirs, a password and tokens.

use blackjack_protocol::Name;

use super::holds::not_held_elsewhere;
use super::params::params;
use super::sql::{Db, Outcome};
use crate::model::stored::TokenHash;
use crate::model::{PlayerId, ServerId};

/// Logging in once more ends the oldest.
const TOKENS_EACH: u32 = 20;

/// Whether an account other than `asker` has this name, or one that looks like it.
pub(super) fn is_name_taken(db: &dyn Db, name: &Name, asker: PlayerId) -> Outcome<bool> {
    let [first, second] = name.likenesses();
    db.exists("SELECT 1 FROM likenesses WHERE likeness IN (?1, ?2) AND player != ?3", params![first, second, asker.0])
}

/// False if the name is taken.
pub(super) fn rename(db: &dyn Db, account: PlayerId, name: &Name) -> Outcome<bool> {
    if is_name_taken(db, name, account)? {
        return Ok(false);
    }
    db.run("UPDATE players SET name = ?1, name_key = ?2 WHERE id = ?3", params![name.as_str(), name.key(), account.0])?;
    db.run("DELETE FROM likenesses WHERE player = ?1", params![account.0])?;
    add_likenesses(db, account, name).map(|()| true)
}

/// For a migration, after a change in what counts as looking alike.
pub(super) fn add_all_likenesses(db: &dyn Db) -> Outcome<()> {
    let accounts = db.rows("SELECT id, name FROM players WHERE password_hash IS NOT NULL", &[])?;
    accounts.iter().try_for_each(|row| add_likenesses(db, PlayerId(row.get(0)?), &row.parse(1, str::parse)?))
}

fn add_likenesses(db: &dyn Db, account: PlayerId, name: &Name) -> Outcome<()> {
    for likeness in name.likenesses() {
        db.run("INSERT INTO likenesses VALUES (?1, ?2) ON CONFLICT DO NOTHING", params![likeness, account.0])?;
    }
    Ok(())
}

/// Gives a stored guest a name of their own and a password, and ends their token. False if the name is taken.
pub(super) fn register(db: &dyn Db, guest: PlayerId, name: &Name, hash: &str, token: TokenHash) -> Outcome<bool> {
    if !rename(db, guest, name)? {
        return Ok(false);
    }
    db.run("UPDATE players SET created = seen WHERE id = ?1", params![guest.0])?;
    set_password(db, guest, hash, None)?;
    add_token(db, guest, hash, token).map(|()| true)
}

/// Does nothing if the password has been changed, or the account banned, since it was checked.
pub(super) fn add_token(db: &dyn Db, account: PlayerId, password_hash: &str, token: TokenHash) -> Outcome<()> {
    let insert = "INSERT INTO tokens (hash, player)
                  SELECT ?1, id FROM players WHERE id = ?2 AND password_hash = ?3 AND NOT banned RETURNING 1";
    if db.exists(insert, params![token.0, account.0, password_hash])? {
        db.run("DELETE FROM evictions WHERE player = ?1", params![account.0])?;
        let cut = "DELETE FROM tokens
                   WHERE player = ?1 AND id NOT IN (SELECT id FROM tokens WHERE player = ?1 ORDER BY id DESC LIMIT ?2)";
        db.run(cut, params![account.0, TOKENS_EACH])?;
    }
    Ok(())
}

pub(super) fn remove_token(db: &dyn Db, token: TokenHash) -> Outcome<()> {
    db.run("DELETE FROM tokens WHERE hash = ?1", params![token.0])
}

/// Also ends every token but the one to `keep`.
pub(super) fn set_password(db: &dyn Db, account: PlayerId, hash: &str, keep: Option<TokenHash>) -> Outcome<()> {
    db.run("UPDATE players SET password_hash = ?1 WHERE id = ?2", params![hash, account.0])?;
    let keep = keep.map(|token| token.0);
    db.run("DELETE FROM tokens WHERE player = ?1 AND hash IS DISTINCT FROM ?2", params![account.0, keep])
}

/// The accounts that this server must disconnect, each with whether it is banned.
pub(super) fn evictions(db: &dyn Db, server: Option<ServerId>) -> Outcome<Vec<(PlayerId, bool)>> {
    let query =
        format!("SELECT id, banned FROM evictions JOIN players ON id = player WHERE {}", not_held_elsewhere(server));
    db.rows(&query, &[])?.iter().map(|row| Ok((PlayerId(row.get(0)?), row.get(1)?))).collect()
}

pub(super) fn take_evictions(db: &dyn Db, server: Option<ServerId>) -> Outcome<Vec<(PlayerId, bool)>> {
    let taken = evictions(db, server)?;
    taken.iter().try_for_each(|(id, _)| db.run("DELETE FROM evictions WHERE player = ?1", params![id.0]))?;
    Ok(taken)
}
