//! What the host does to accounts, from another process.

use std::path::Path;

use anyhow::{Context, Result};
use blackjack_engine::Chips;
use blackjack_protocol::Name;
use time::{Date, UtcDateTime};

use super::params::params;
use super::sql::{Db, Outcome, Row, transaction};
use super::{accounts, file, players};
use crate::model::PlayerId;

/// The database, whether or not a server is using it.
pub(crate) struct HostStore(Box<dyn Db>);

pub(crate) struct AccountSummary {
    pub(crate) name: String,
    pub(crate) created: Date,
    pub(crate) balance: Chips,
    pub(crate) rounds: i64,
    pub(crate) banned: bool,
}

impl HostStore {
    pub(crate) fn open(folder: &Path) -> Result<HostStore> {
        Ok(HostStore::on(file::open_for_host(folder)?))
    }

    pub(super) fn on(db: impl Db + 'static) -> HostStore {
        HostStore(Box::new(db))
    }

    /// Changes nothing, so an older release's database stays as it is.
    pub(crate) fn accounts_in(folder: &Path) -> Result<Vec<AccountSummary>> {
        let (db, version) = file::open_to_read(folder)?;
        HostStore::accounts(&db, if version == 1 { "accounts" } else { "players" })
    }

    pub(super) fn accounts(db: &dyn Db, table: &str) -> Result<Vec<AccountSummary>> {
        let query = format!(
            "SELECT name, created, balance, rounds, banned FROM {table} WHERE name_key IS NOT NULL ORDER BY name_key"
        );
        let summary = |row: &Row| {
            Ok(AccountSummary {
                name: row.get(0)?,
                created: UtcDateTime::from_unix_timestamp(row.get(1)?)?.date(),
                balance: Chips::from_tenths(row.get(2)?),
                rounds: row.get(3)?,
                banned: row.get(4)?,
            })
        };
        db.rows(&query, &[])?.iter().map(summary).collect()
    }

    pub(crate) fn reset_password(&self, name: &Name, hash: &str) -> Result<()> {
        self.change(name, |db, id| accounts::set_password(db, id, hash, None).and_then(|()| evict(db, id)))
    }

    pub(crate) fn set_banned(&self, name: &Name, banned: bool) -> Result<()> {
        self.change(name, |db, id| {
            db.run("UPDATE players SET banned = ?1 WHERE id = ?2", params![banned, id.0])?;
            if banned { evict(db, id) } else { Ok(()) }
        })
    }

    fn change(&self, name: &Name, apply: impl FnOnce(&dyn Db, PlayerId) -> Outcome<()>) -> Result<()> {
        let db = self.0.as_ref();
        transaction(db, || {
            let account = players::account_named(db, name)?;
            Ok(apply(db, account.with_context(|| format!("there is no account {name}"))?.id)?)
        })
    }
}

/// Ends an account's tokens, and asks a running server to disconnect it.
fn evict(db: &dyn Db, account: PlayerId) -> Outcome<()> {
    db.run("DELETE FROM tokens WHERE player = ?1", params![account.0])?;
    db.run("INSERT INTO evictions VALUES (?1) ON CONFLICT DO NOTHING", params![account.0])
}
