//! Bringing a PostgreSQL database up to today's format, in one transaction.

use anyhow::{Result, ensure};

use super::connection::Connection;
use crate::store::migrations::{Step, give_records_their_own_rows};
use crate::store::params::params;
use crate::store::sql::{Db, transaction};

/// Each takes the schema from its index to the next version. A released one never changes.
const STEPS: [Step; 2] = [
    (concat!(include_str!("version-1.sql"), include_str!("version-1-cluster.sql")), |_| Ok(())),
    (concat!(include_str!("version-2.sql"), include_str!("version-2-cluster.sql")), give_records_their_own_rows),
];
pub(super) const VERSION: usize = STEPS.len();
/// "BJ21".
const LOCK: i64 = 0x424A_3231;

/// Servers that start together take turns.
pub(super) fn migrate(db: &Connection) -> Result<()> {
    transaction(db, || {
        db.run("SELECT count(*) FROM pg_advisory_xact_lock(?1)", params![LOCK])?;
        let version = version(db)?;
        if version == 0 {
            db.run_script("CREATE TABLE blackjack_format (version BIGINT NOT NULL)")?;
        }
        for (index, (script, finish)) in STEPS.iter().enumerate().skip(version) {
            db.run_script(script)?;
            finish(db)?;
            db.run("INSERT INTO blackjack_format VALUES (?1)", params![index + 1])?;
        }
        Ok(())
    })
}

/// 0 for a database that holds no records.
pub(super) fn version(db: &Connection) -> Result<usize> {
    if !db
        .exists("SELECT 1 FROM pg_tables WHERE tablename = 'blackjack_format' AND schemaname = current_schema()", &[])?
    {
        return Ok(0);
    }
    let version = db.row("SELECT max(version) FROM blackjack_format", &[])?.map_or(Ok(0), |row| row.get(0))?;
    ensure!(
        version <= STEPS.len(),
        "it was written by a newer release (format version {version}; this one reads up to {}). It has been left \
         untouched; upgrade blackjack-server",
        STEPS.len()
    );
    Ok(version)
}
