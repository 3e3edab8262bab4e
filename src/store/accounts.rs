//! Accounts, their passwords and their tokens.

use blackjack_engine::Chips;
use blackjack_protocol::Name;
use rusqlite::{Connection, OptionalExtension, params};

use super::{Outcome, text_column};
use crate::credentials::TokenHash;

/// Logging in once more ends the oldest.
const TOKENS_EACH: u32 = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct AccountId(pub(super) i64);

pub(crate) struct Account {
    pub(crate) id: AccountId,
    pub(crate) name: Name,
    pub(crate) password_hash: String,
    pub(crate) balance: Chips,
    pub(crate) banned: bool,
}

fn find(db: &Connection, condition: &str, value: impl rusqlite::ToSql) -> Outcome<Option<Account>> {
    let query = format!("SELECT id, name, password_hash, balance, banned FROM accounts WHERE {condition}");
    let account = db.prepare_cached(&query)?.query_row([value], |row| {
        Ok(Account {
            id: AccountId(row.get(0)?),
            name: text_column(row, 1, str::parse)?,
            password_hash: row.get(2)?,
            balance: Chips::from_tenths(row.get(3)?),
            banned: row.get(4)?,
        })
    });
    account.optional()
}

pub(crate) fn account_named(db: &Connection, name: &Name) -> Outcome<Option<Account>> {
    find(db, "name_key = ?", name.key())
}

pub(crate) fn account_with_token(db: &Connection, token: TokenHash) -> Outcome<Option<Account>> {
    find(db, "id = (SELECT account FROM tokens WHERE hash = ?)", token.0)
}

/// `None` if the name is taken.
pub(crate) fn add_account(
    db: &Connection,
    name: &Name,
    password_hash: &str,
    chips: Chips,
    token: TokenHash,
) -> Outcome<Option<AccountId>> {
    let insert = "INSERT INTO accounts (name, name_key, password_hash, opening, balance) VALUES (?1, ?2, ?3, ?4, ?4)
                  ON CONFLICT DO NOTHING";
    if db.execute(insert, params![name.as_str(), name.key(), password_hash, chips.tenths()])? == 0 {
        return Ok(None);
    }
    let id = AccountId(db.last_insert_rowid());
    add_token(db, id, password_hash, token)?;
    Ok(Some(id))
}

/// Does nothing if the password has been changed, or the account banned, since it was checked.
pub(crate) fn add_token(db: &Connection, account: AccountId, password_hash: &str, token: TokenHash) -> Outcome<()> {
    let insert = "INSERT INTO tokens (hash, account)
                  SELECT ?, id FROM accounts WHERE id = ? AND password_hash = ? AND NOT banned";
    if db.execute(insert, params![token.0, account.0, password_hash])? == 1 {
        db.execute("DELETE FROM evictions WHERE account = ?", [account.0])?;
        db.execute(
            "DELETE FROM tokens WHERE id IN (SELECT id FROM tokens WHERE account = ? ORDER BY id DESC LIMIT -1 OFFSET ?)",
            params![account.0, TOKENS_EACH],
        )?;
    }
    Ok(())
}

pub(crate) fn remove_token(db: &Connection, token: TokenHash) -> Outcome<()> {
    db.execute("DELETE FROM tokens WHERE hash = ?", [token.0]).map(drop)
}

/// Also ends every token but the one to `keep`.
pub(crate) fn set_password(db: &Connection, account: AccountId, hash: &str, keep: Option<TokenHash>) -> Outcome<()> {
    db.execute("UPDATE accounts SET password_hash = ? WHERE id = ?", params![hash, account.0])?;
    let keep = keep.map(|token| token.0);
    db.execute("DELETE FROM tokens WHERE account = ? AND hash IS NOT ?", params![account.0, keep]).map(drop)
}

pub(crate) fn delete_account(db: &Connection, account: AccountId) -> Outcome<()> {
    db.execute("DELETE FROM accounts WHERE id = ?", [account.0]).map(drop)
}
