//! What makes a player an account: a name that is theirs, a password and tokens.

use blackjack_protocol::Name;

use super::params::params;
use super::sql::{Db, Outcome, Row};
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
    format!("SELECT id, banned, stays FROM evictions JOIN players ON id = player WHERE {is_mine}")
}

/// What a server must do about a player whom another process has changed.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Eviction {
    Banned,
    PasswordReset,
    /// What they may do has changed. Their connection stays, and reads them again.
    Refresh,
}

pub(super) fn evictions(db: &dyn Db, is_mine: &str) -> Outcome<Vec<(PlayerId, Eviction)>> {
    let read = |row: &Row| {
        let eviction = match (row.get(1)?, row.get(2)?) {
            (true, _) => Eviction::Banned,
            (false, false) => Eviction::PasswordReset,
            (false, true) => Eviction::Refresh,
        };
        Ok((PlayerId(row.get(0)?), eviction))
    };
    db.rows(&evictions_query(is_mine), &[])?.iter().map(read).collect()
}

/// Asks a running server to disconnect a player, and ends an account's tokens. A guest's is their only way back.
pub(super) fn evict(db: &dyn Db, id: PlayerId) -> Outcome<()> {
    let end = "DELETE FROM tokens WHERE player IN (SELECT id FROM players WHERE id = ?1 AND password_hash IS NOT NULL)";
    db.run(end, params![id.0])?;
    db.run("INSERT INTO evictions VALUES (?1, FALSE) ON CONFLICT (player) DO UPDATE SET stays = FALSE", params![id.0])
}

pub(super) fn refresh(db: &dyn Db, id: PlayerId) -> Outcome<()> {
    db.run("INSERT INTO evictions VALUES (?1, TRUE) ON CONFLICT DO NOTHING", params![id.0])
}

pub(super) fn end_eviction(db: &dyn Db, account: PlayerId) -> Outcome<()> {
    db.run("DELETE FROM evictions WHERE player = ?1", params![account.0])
}
