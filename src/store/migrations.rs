//! Bringing a database up to today's format. Each step is one transaction, so a crash leaves the version before it.

use std::ops::Range;

use anyhow::Result;
use rusqlite::{Connection, TransactionBehavior};

use super::sql::{Db, Fault, Outcome};
use super::{missed, names};

/// "BJ21", in the file's header.
pub(super) const APPLICATION_ID: i32 = 0x424A_3231;
pub(super) const VERSION: usize = STEPS.len();

/// Each takes the schema from its index to the next version. A released one never changes.
const STEPS: [Step; 3] = [
    (include_str!("version-1.sql"), |_| Ok(())),
    (include_str!("version-2.sql"), |_| Ok(())),
    (include_str!("version-3.sql"), give_records_their_own_rows),
];

/// A script, and what SQL cannot say.
pub(super) type Step = (&'static str, fn(&dyn Db) -> Outcome<()>);

/// Ends SQLite's step to version 3, and PostgreSQL's to version 2.
pub(super) fn give_records_their_own_rows(db: &dyn Db) -> Outcome<()> {
    missed::move_from_players(db).and_then(|()| names::add_all_likenesses(db))
}

pub(super) fn migrate(db: &mut Connection, Range { start: from, end: to }: Range<usize>) -> Result<()> {
    // Replacing a table would otherwise delete every row that refers to it.
    db.pragma_update(None, "foreign_keys", false)?;
    for (index, (script, finish)) in STEPS.iter().enumerate().take(to).skip(from) {
        let transaction = db.transaction_with_behavior(TransactionBehavior::Immediate)?;
        transaction.execute_batch(script)?;
        finish(&*transaction).map_err(Fault::into_cause)?;
        transaction.pragma_update(None, "application_id", APPLICATION_ID)?;
        transaction.pragma_update(None, "user_version", index as u32 + 1)?;
        transaction.commit()?;
    }
    if (1..to).contains(&from) {
        tracing::info!(from, to, "upgraded the database, which older releases can no longer read");
    }
    Ok(db.pragma_update(None, "foreign_keys", true)?)
}
