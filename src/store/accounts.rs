//! What makes a player an account: a name that is theirs, a password and tokens.

use blackjack_protocol::Name;

use super::params::params;
use super::sql::{Db, Outcome};
use crate::model::PlayerId;
use crate::model::stored::TokenHash;

/// Logging in once more ends the oldest. Those of SSH keys are counted apart.
const TOKENS_EACH: u32 = 20;

/// Gives a stored guest a password and the name that they have taken, and ends their token.
pub(super) fn register(db: &dyn Db, guest: PlayerId, name: &Name, hash: &str, token: TokenHash) -> Outcome<()> {
    db.run(
        "UPDATE players SET created = seen, brief = FALSE, name_key = ?2 WHERE id = ?1",
        params![guest.0, name.key()],
    )?;
    set_password(db, guest, hash, None)?;
    add_token(db, guest, hash, token)
}

/// Does nothing if the password has been changed, or the account banned, since it was checked.
pub(super) fn add_token(db: &dyn Db, account: PlayerId, password_hash: &str, token: TokenHash) -> Outcome<()> {
    let insert = "INSERT INTO tokens (hash, player)
                  SELECT ?1, id FROM players WHERE id = ?2 AND password_hash = ?3 AND NOT banned RETURNING 1";
    if db.exists(insert, params![token.0, account.0, password_hash])? {
        end_eviction(db, account)?;
        let cut = "DELETE FROM tokens WHERE player = ?1 AND ssh_key IS NULL AND id NOT IN
                       (SELECT id FROM tokens WHERE player = ?1 AND ssh_key IS NULL ORDER BY id DESC LIMIT ?2)";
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

/// `is_mine` is a condition on a row of `players`.
pub(super) fn evictions_query(is_mine: &str) -> String {
    format!("SELECT id, banned FROM evictions JOIN players ON id = player WHERE {is_mine}")
}

/// The accounts that this server must disconnect, each with whether it is banned.
pub(super) fn evictions(db: &dyn Db, is_mine: &str) -> Outcome<Vec<(PlayerId, bool)>> {
    db.rows(&evictions_query(is_mine), &[])?.iter().map(|row| Ok((PlayerId(row.get(0)?), row.get(1)?))).collect()
}

pub(super) fn end_eviction(db: &dyn Db, account: PlayerId) -> Outcome<()> {
    db.run("DELETE FROM evictions WHERE player = ?1", params![account.0])
}
