//! What the host does to accounts, from another process.

use std::path::Path;

use anyhow::{Context, Result};
use blackjack_engine::Chips;
use blackjack_protocol::Name;
use rusqlite::{Connection, TransactionBehavior, params};

use super::sql::Outcome;
use super::{accounts, file, players};
use crate::model::PlayerId;

/// A folder's database, whether or not a server is using it.
pub(crate) struct HostStore(Connection);

pub(crate) struct AccountSummary {
    pub(crate) name: String,
    pub(crate) created: String,
    pub(crate) balance: Chips,
    pub(crate) rounds: i64,
    pub(crate) banned: bool,
}

impl HostStore {
    pub(crate) fn open(folder: &Path) -> Result<HostStore> {
        file::open_for_host(folder).map(HostStore)
    }

    pub(crate) fn accounts(&self) -> Result<Vec<AccountSummary>> {
        let query = "SELECT name, date(created, 'unixepoch'), balance, rounds, banned FROM players
                     WHERE name_key IS NOT NULL ORDER BY name_key";
        let mut statement = self.0.prepare(query)?;
        let rows = statement.query_map([], |row| {
            Ok(AccountSummary {
                name: row.get(0)?,
                created: row.get(1)?,
                balance: Chips::from_tenths(row.get(2)?),
                rounds: row.get(3)?,
                banned: row.get(4)?,
            })
        });
        Ok(rows?.collect::<Outcome<_>>()?)
    }

    pub(crate) fn reset_password(&mut self, name: &Name, hash: &str) -> Result<()> {
        self.change(name, |db, id| accounts::set_password(db, id, hash, None).and_then(|()| evict(db, id)))
    }

    pub(crate) fn set_banned(&mut self, name: &Name, banned: bool) -> Result<()> {
        self.change(name, |db, id| {
            db.execute("UPDATE players SET banned = ? WHERE id = ?", params![banned, id.0])?;
            if banned { evict(db, id) } else { Ok(()) }
        })
    }

    fn change(&mut self, name: &Name, apply: impl FnOnce(&Connection, PlayerId) -> Outcome<()>) -> Result<()> {
        let transaction = self.0.transaction_with_behavior(TransactionBehavior::Immediate)?;
        let account = players::account_named(&transaction, name)?;
        apply(&transaction, account.with_context(|| format!("there is no account {name}"))?.id)?;
        Ok(transaction.commit()?)
    }
}

/// Ends an account's tokens, and asks a running server to disconnect it.
fn evict(db: &Connection, account: PlayerId) -> Outcome<()> {
    db.execute("DELETE FROM tokens WHERE player = ?", [account.0])?;
    db.execute("INSERT OR IGNORE INTO evictions VALUES (?)", [account.0]).map(drop)
}
