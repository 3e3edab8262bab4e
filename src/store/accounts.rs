//! What makes a player an account: a name that is theirs, a password and tokens.

use blackjack_protocol::Name;
use rusqlite::{Connection, params};

use super::sql::Outcome;
use crate::model::PlayerId;
use crate::model::stored::TokenHash;

/// Logging in once more ends the oldest.
const TOKENS_EACH: u32 = 20;

/// Whether an account other than `asker` has this name, or one that looks like it.
pub(super) fn is_name_taken(db: &Connection, name: &Name, asker: PlayerId) -> Outcome<bool> {
    let [first, second] = name.likenesses();
    let query = "SELECT 1 FROM likenesses WHERE likeness IN (?, ?) AND player != ?";
    db.prepare_cached(query)?.exists(params![first, second, asker.0])
}

pub(super) fn set_likenesses(db: &Connection, account: PlayerId, name: &Name) -> Outcome<()> {
    db.prepare_cached("DELETE FROM likenesses WHERE player = ?")?.execute([account.0])?;
    let mut insert = db.prepare_cached("INSERT OR IGNORE INTO likenesses VALUES (?, ?)")?;
    name.likenesses().iter().try_for_each(|likeness| insert.execute(params![likeness, account.0]).map(drop))
}

/// False if the name is taken.
pub(super) fn rename(db: &Connection, account: PlayerId, name: &Name) -> Outcome<bool> {
    if is_name_taken(db, name, account)? {
        return Ok(false);
    }
    let update = "UPDATE players SET name = ?, name_key = ? WHERE id = ?";
    db.execute(update, params![name.as_str(), name.key(), account.0])?;
    set_likenesses(db, account, name).map(|()| true)
}

/// Gives a stored guest a name of their own and a password, and ends their token. False if the name is taken.
pub(super) fn register(db: &Connection, guest: PlayerId, name: &Name, hash: &str, token: TokenHash) -> Outcome<bool> {
    if !rename(db, guest, name)? {
        return Ok(false);
    }
    db.execute("UPDATE players SET created = seen WHERE id = ?", [guest.0])?;
    set_password(db, guest, hash, None)?;
    add_token(db, guest, hash, token).map(|()| true)
}

/// Does nothing if the password has been changed, or the account banned, since it was checked.
pub(super) fn add_token(db: &Connection, account: PlayerId, password_hash: &str, token: TokenHash) -> Outcome<()> {
    let insert = "INSERT INTO tokens (hash, player)
                  SELECT ?, id FROM players WHERE id = ? AND password_hash = ? AND NOT banned";
    if db.execute(insert, params![token.0, account.0, password_hash])? == 1 {
        db.execute("DELETE FROM evictions WHERE player = ?", [account.0])?;
        db.execute(
            "DELETE FROM tokens WHERE id IN (SELECT id FROM tokens WHERE player = ? ORDER BY id DESC LIMIT -1 OFFSET ?)",
            params![account.0, TOKENS_EACH],
        )?;
    }
    Ok(())
}

pub(super) fn remove_token(db: &Connection, token: TokenHash) -> Outcome<()> {
    db.execute("DELETE FROM tokens WHERE hash = ?", [token.0]).map(drop)
}

/// Also ends every token but the one to `keep`.
pub(super) fn set_password(db: &Connection, account: PlayerId, hash: &str, keep: Option<TokenHash>) -> Outcome<()> {
    db.execute("UPDATE players SET password_hash = ? WHERE id = ?", params![hash, account.0])?;
    let keep = keep.map(|token| token.0);
    db.execute("DELETE FROM tokens WHERE player = ? AND hash IS NOT ?", params![account.0, keep]).map(drop)
}

pub(super) fn has_evictions(db: &Connection) -> Outcome<bool> {
    db.prepare_cached("SELECT 1 FROM evictions")?.exists([])
}

/// The accounts to disconnect, each with whether it is banned.
pub(super) fn take_evictions(db: &Connection) -> Outcome<Vec<(PlayerId, bool)>> {
    let mut statement = db.prepare("SELECT id, banned FROM evictions JOIN players ON id = player")?;
    let evictions = statement.query_map([], |row| Ok((PlayerId(row.get(0)?), row.get(1)?)))?.collect();
    db.execute("DELETE FROM evictions", [])?;
    evictions
}
