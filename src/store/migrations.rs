//! Bringing a database up to today's format. Each step is one transaction, so a crash leaves the version before it.

use blackjack_protocol::Name;
use rusqlite::types::Type;
use rusqlite::{Connection, Error, Result, TransactionBehavior, params};

/// "BJ21", in the file's header.
pub(super) const APPLICATION_ID: i32 = 0x424A_3231;
pub(super) const VERSION: usize = STEPS.len();

/// Each takes the schema from its index to the next version. A released one never changes.
const STEPS: [fn(&Connection) -> Result<()>; 2] = [|db| db.execute_batch(include_str!("version-1.sql")), version_2];

fn version_2(db: &Connection) -> Result<()> {
    db.execute_batch(include_str!("version-2.sql"))?;
    let mut accounts = db.prepare("SELECT id, name FROM players")?;
    let mut rows = accounts.query([])?;
    while let Some(row) = rows.next()? {
        let name = row.get::<_, String>(1)?.parse::<Name>();
        for likeness in name.map_err(|error| Error::FromSqlConversionFailure(1, Type::Text, error.into()))?.likenesses()
        {
            db.execute("INSERT OR IGNORE INTO likenesses VALUES (?, ?)", params![likeness, row.get::<_, i64>(0)?])?;
        }
    }
    Ok(())
}

pub(super) fn migrate(db: &mut Connection, from: usize) -> Result<()> {
    // Replacing a table would otherwise delete every row that refers to it.
    db.pragma_update(None, "foreign_keys", false)?;
    for (index, step) in STEPS.iter().enumerate().skip(from) {
        let transaction = db.transaction_with_behavior(TransactionBehavior::Immediate)?;
        step(&transaction)?;
        transaction.pragma_update(None, "application_id", APPLICATION_ID)?;
        transaction.pragma_update(None, "user_version", index as u32 + 1)?;
        transaction.commit()?;
    }
    if (1..VERSION).contains(&from) {
        tracing::info!(from, to = VERSION, "upgraded the database, which older releases can no longer read");
    }
    db.pragma_update(None, "foreign_keys", true)
}
