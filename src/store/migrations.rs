//! Bringing a database up to today's format. Each step is one transaction, so a crash leaves the version before it.

use std::ops::Range;

use rusqlite::{Connection, Error, Result, TransactionBehavior};

use super::accounts;

/// "BJ21", in the file's header.
pub(super) const APPLICATION_ID: i32 = 0x424A_3231;
pub(super) const VERSION: usize = STEPS.len();

/// Each takes the schema from its index to the next version. A released one never changes.
const STEPS: [fn(&Connection) -> Result<()>; 3] = [
    |db| db.execute_batch(include_str!("version-1.sql")),
    |db| db.execute_batch(include_str!("version-2.sql")),
    version_3,
];

fn version_3(db: &Connection) -> Result<()> {
    db.execute_batch(include_str!("version-3.sql"))?;
    accounts::add_all_likenesses(db).map_err(|fault| Error::ToSqlConversionFailure(fault.into()))
}

pub(super) fn migrate(db: &mut Connection, Range { start: from, end: to }: Range<usize>) -> Result<()> {
    // Replacing a table would otherwise delete every row that refers to it.
    db.pragma_update(None, "foreign_keys", false)?;
    for (index, step) in STEPS.iter().enumerate().take(to).skip(from) {
        let transaction = db.transaction_with_behavior(TransactionBehavior::Immediate)?;
        step(&transaction)?;
        transaction.pragma_update(None, "application_id", APPLICATION_ID)?;
        transaction.pragma_update(None, "user_version", index as u32 + 1)?;
        transaction.commit()?;
    }
    if (1..to).contains(&from) {
        tracing::info!(from, to, "upgraded the database, which older releases can no longer read");
    }
    db.pragma_update(None, "foreign_keys", true)
}
