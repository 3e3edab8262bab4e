//! What the host does to accounts, from another process.

use blackjack_engine::Chips;
use rusqlite::{Connection, params};

use super::{AccountId, Outcome};

pub(crate) struct AccountSummary {
    pub(crate) name: String,
    pub(crate) created: String,
    pub(crate) balance: Chips,
    pub(crate) rounds: i64,
    pub(crate) banned: bool,
}

pub(crate) fn list_accounts(db: &Connection) -> Outcome<Vec<AccountSummary>> {
    let query = "SELECT name, date(created, 'unixepoch'), balance, rounds, banned FROM accounts ORDER BY name_key";
    let mut statement = db.prepare(query)?;
    let rows = statement.query_map([], |row| {
        Ok(AccountSummary {
            name: row.get(0)?,
            created: row.get(1)?,
            balance: Chips::from_tenths(row.get(2)?),
            rounds: row.get(3)?,
            banned: row.get(4)?,
        })
    });
    rows?.collect()
}

pub(crate) fn set_banned(db: &Connection, account: AccountId, banned: bool) -> Outcome<()> {
    db.execute("UPDATE accounts SET banned = ? WHERE id = ?", params![banned, account.0]).map(drop)
}

/// Ends an account's tokens, and asks a running server to disconnect it.
pub(crate) fn evict(db: &Connection, account: AccountId) -> Outcome<()> {
    db.execute("DELETE FROM tokens WHERE account = ?", [account.0])?;
    db.execute("INSERT OR IGNORE INTO evictions VALUES (?)", [account.0]).map(drop)
}

pub(crate) fn has_evictions(db: &Connection) -> Outcome<bool> {
    db.prepare_cached("SELECT 1 FROM evictions")?.exists([])
}

/// The accounts to disconnect, each with whether it is banned.
pub(crate) fn take_evictions(db: &Connection) -> Outcome<Vec<(AccountId, bool)>> {
    let mut statement = db.prepare("SELECT id, banned FROM evictions JOIN accounts ON id = account")?;
    let evictions = statement.query_map([], |row| Ok((AccountId(row.get(0)?), row.get(1)?)))?.collect();
    db.execute("DELETE FROM evictions", [])?;
    evictions
}
