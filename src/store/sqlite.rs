//! SQLite as the store's database. It has one writer, so it needs no locks on rows.

use rusqlite::{Connection, ErrorCode, params_from_iter};

use super::params::Params;
use super::sql::{Db, Fault, Outcome, Row};
use crate::model::PlayerId;

impl From<rusqlite::Error> for Fault {
    fn from(error: rusqlite::Error) -> Fault {
        use ErrorCode::{CannotOpen, DatabaseBusy, DatabaseLocked, DiskFull, OutOfMemory, ReadOnly, SystemIoFailure};
        match error.sqlite_error_code() {
            Some(CannotOpen | DatabaseBusy | DatabaseLocked | DiskFull | OutOfMemory | ReadOnly | SystemIoFailure) => {
                Fault::Down(error.into())
            }
            _ => Fault::refused(error),
        }
    }
}

impl Db for Connection {
    fn run(&self, sql: &str, params: Params<'_>) -> Outcome<()> {
        Ok(self.prepare_cached(sql)?.execute(params_from_iter(params)).map(drop)?)
    }

    fn rows(&self, sql: &str, params: Params<'_>) -> Outcome<Vec<Row>> {
        let mut statement = self.prepare_cached(sql)?;
        let width = statement.column_count();
        let rows =
            statement.query_map(params_from_iter(params), |row| (0..width).map(|column| row.get(column)).collect())?;
        rows.map(|values| Ok(Row::new(values?))).collect()
    }

    fn wait(&self) -> Outcome<()> {
        Ok(())
    }

    fn begin(&self) -> Outcome<()> {
        self.run("BEGIN IMMEDIATE", &[])
    }

    fn commit(&self) -> Outcome<()> {
        self.run("COMMIT", &[])
    }

    fn roll_back(&self) {
        // Some failures have rolled it back already.
        let _ = self.run("ROLLBACK", &[]);
    }

    fn lock_players(&self, _: &mut dyn Iterator<Item = PlayerId>) -> Outcome<()> {
        Ok(())
    }

    fn interrupt(&self, _: i64) -> Outcome<()> {
        Ok(())
    }

    fn incarnation(&self) -> Outcome<String> {
        Ok(self.path().unwrap_or_default().into())
    }
}
