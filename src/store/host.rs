//! What the host does to players, from another process.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use blackjack_engine::Chips;
use blackjack_protocol::message::ReportKind;
use blackjack_protocol::{Message, Name};
use time::{Date, UtcDateTime};

use super::sql::{Db, Row, transaction};
use super::{accounts, file, moderation, players, servers, status};
use crate::model::stored::Report;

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
        let db = self.0.as_ref();
        transaction(db, || {
            let id = players::account_named(db, name)?.with_context(|| format!("there is no account {name}"))?.id;
            Ok(accounts::set_password(db, id, hash, None).and_then(|()| accounts::evict(db, id))?)
        })
    }

    /// Does what the `report` says to the player with this name.
    pub(crate) fn moderate(&self, name: &Name, report: Report) -> Result<()> {
        let db = self.0.as_ref();
        transaction(db, || {
            servers::lock_cluster(db)?;
            let player = moderation::named_for(db, report.kind, name)??;
            let may_be_guest = report.kind != ReportKind::MakeAdmin;
            ensure!(may_be_guest || player.password_hash.is_some(), "{name} is a guest, and must register first");
            Ok(moderation::apply(db, &Report { name: Some(player.profile.name), ..report }, Some(player.id))?)
        })
    }

    pub(crate) fn reports_in(folder: &Path, before: u64, count: usize) -> Result<Message> {
        HostStore::reports(&status::open_current(folder)?, before, count)
    }

    pub(super) fn reports(db: &dyn Db, before: u64, count: usize) -> Result<Message> {
        let (reports, next) = moderation::page(db, before, count)?;
        Ok(Message::Reports { reports, next })
    }
}
