//! The host's SSH key, and the keys by which players are known.
//!
//! A key is a mark on some of a player's tokens, so whatever ends those also logs the key out.

use super::job::Locks;
use super::job::Urgency::{Now, NowOrNever};
use super::params::params;
use super::sql::{Fault, Row};
use super::{Pending, Store};
use crate::model::stored::TokenHash;
use crate::model::{PlayerId, SshKey};

/// Each visit gets a token, and these many of the latest still work.
const TOKENS_FOR_A_KEY: u32 = 5;
const TOKENS_FOR_ALL_KEYS: u32 = 100;

impl Store {
    /// The first server to ask makes its `new` one everybody's.
    pub(crate) fn host_key(&self, new: [u8; 32]) -> Pending<[u8; 32]> {
        self.write(Now, Locks::default(), move |db| {
            let keep = "UPDATE site SET host_key = coalesce(host_key, ?1) RETURNING host_key";
            db.row(keep, params![new])?
                .ok_or_else(|| Fault::refused(anyhow::anyhow!("the database has no site")))?
                .get(0)
        })
    }

    pub(crate) fn owner_of_key(&self, SshKey(key): SshKey) -> Pending<Option<PlayerId>> {
        self.read(move |db| {
            let row = db.row("SELECT player FROM tokens WHERE ssh_key = ?1 ORDER BY id DESC LIMIT 1", params![key])?;
            row.map(|row| row.get(0).map(PlayerId)).transpose()
        })
    }

    /// Gives a key's owner one more token. False if the key is no longer theirs.
    pub(crate) fn use_key(&self, SshKey(key): SshKey, owner: PlayerId, token: TokenHash, now: u64) -> Pending<bool> {
        self.write(NowOrNever, Locks::of(owner), move |db| {
            let insert = "INSERT INTO tokens (hash, player, ssh_key, used)
                          SELECT ?1, player, ssh_key, ?4 FROM tokens WHERE ssh_key = ?2 AND player = ?3 LIMIT 1 RETURNING 1";
            let is_theirs = db.exists(insert, params![token.0, key, owner.0, now])?;
            let cut = "DELETE FROM tokens WHERE ssh_key = ?1
                       AND id NOT IN (SELECT id FROM tokens WHERE ssh_key = ?1 ORDER BY id DESC LIMIT ?2)";
            db.run(cut, params![key, TOKENS_FOR_A_KEY]).map(|()| is_theirs)
        })
    }

    /// Takes a key from whoever had it, and gives it to this token's player. A guest who loses it keeps their tokens.
    pub(crate) fn give_key(
        &self,
        SshKey(key): SshKey,
        to: PlayerId,
        token: Option<TokenHash>,
        now: u64,
    ) -> Pending<()> {
        self.write(Now, Locks::of(to), move |db| {
            let log_out = "DELETE FROM tokens WHERE ssh_key = ?1 AND player != ?2
                           AND EXISTS (SELECT 1 FROM players WHERE id = player AND password_hash IS NOT NULL)";
            db.run(log_out, params![key, to.0])?;
            db.run("UPDATE tokens SET ssh_key = NULL WHERE ssh_key = ?1 AND player != ?2", params![key, to.0])?;
            let mark = "UPDATE tokens SET ssh_key = ?1, used = ?3 WHERE hash = ?2";
            db.run(mark, params![key, token.map(|token| token.0), now])?;
            let cut = "DELETE FROM tokens WHERE player = ?1 AND ssh_key IS NOT NULL AND id NOT IN
                           (SELECT id FROM tokens WHERE player = ?1 AND ssh_key IS NOT NULL ORDER BY id DESC LIMIT ?2)";
            db.run(cut, params![to.0, TOKENS_FOR_ALL_KEYS])
        })
    }

    /// Each with when it was last used, the latest first.
    pub(crate) fn keys_of(&self, owner: PlayerId) -> Pending<Vec<(SshKey, u64)>> {
        self.read(move |db| {
            let query = "SELECT ssh_key, max(used) FROM tokens WHERE player = ?1 AND ssh_key IS NOT NULL
                         GROUP BY ssh_key ORDER BY max(id) DESC";
            db.rows(query, params![owner.0])?.iter().map(|row: &Row| Ok((SshKey(row.get(0)?), row.get(1)?))).collect()
        })
    }

    pub(crate) fn remove_key(&self, SshKey(key): SshKey, owner: PlayerId) -> Pending<()> {
        self.write(NowOrNever, Locks::of(owner), move |db| {
            db.run("DELETE FROM tokens WHERE ssh_key = ?1 AND player = ?2", params![key, owner.0])
        })
    }
}
