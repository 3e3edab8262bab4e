//! Moving every record between SQLite and PostgreSQL.

use anyhow::{Result, ensure};

use crate::model::stored::Listing;
use crate::store::params::params;
use crate::store::sql::{Db, Outcome, Row};
use crate::store::{listings, servers, tables};

const PAGE: usize = 1000;

/// Each with the columns of its key, and after any that it refers to.
const TABLES: [(&str, &[&str]); 21] = [
    ("players", &["id"]),
    ("tokens", &["id"]),
    ("likenesses", &["likeness", "player"]),
    ("rounds", &["player", "number"]),
    ("lent_rounds", &["player", "number"]),
    ("games", &["player", "number"]),
    ("finishes", &["player", "number"]),
    ("studies", &["player"]),
    ("evictions", &["player"]),
    ("tables", &["id"]),
    ("progress", &["id"]),
    ("doubts", &["table_id", "number"]),
    ("holdings", &["player", "table_id"]),
    ("missed", &["player", "number"]),
    ("shoes", &["id"]),
    ("reports", &["number"]),
    ("clubs", &["id"]),
    ("members", &["club", "player"]),
    ("lines", &["club", "number"]),
    ("results", &["club", "number"]),
    ("places", &["club", "result", "number"]),
];

/// Copies every record, a page at a time. `sqlite` is one of the two, and names the columns.
pub(super) fn copy(from: &dyn Db, to: &dyn Db, sqlite: &dyn Db) -> Outcome<()> {
    let marks = |count| (1..=count).map(|number| format!("?{number}")).collect::<Vec<_>>().join(", ");
    for (table, key) in TABLES {
        let names = sqlite.rows("SELECT name FROM pragma_table_info(?1)", params![table])?;
        // An older format lacks it.
        if names.is_empty() {
            continue;
        }
        let mut columns = names.iter().map(|row| row.get(0)).collect::<Outcome<Vec<String>>>()?;
        columns.sort_by_key(|column| key.iter().position(|part| part == column).unwrap_or(key.len()));
        let (all, order) = (columns.join(", "), key.join(", "));
        let insert = format!("INSERT INTO {table} ({all}) VALUES ({})", marks(columns.len()));
        let select = |rest| format!("SELECT {all} FROM {table} {rest} ORDER BY {order} LIMIT {PAGE}");
        let mut page = from.rows(&select(String::new()), &[])?;
        while let Some(last) = page.last() {
            page.iter().try_for_each(|row| to.run(&insert, &row.params()))?;
            to.wait()?;
            let after = select(format!("WHERE ({order}) > ({})", marks(key.len())));
            page = from.rows(&after, &last.params()[..key.len()])?;
        }
    }
    // An older format has the first name.
    let kept = "SELECT site.name, kept.name FROM sqlite_schema AS site, pragma_table_info(site.name) AS kept
                WHERE site.name IN ('club', 'site') AND kept.name IN ('next_player', 'host_key')";
    sqlite.rows(kept, &[])?.iter().try_for_each(|found| {
        let (site, column): (String, String) = (found.get(0)?, found.get(1)?);
        let values = from.rows(&format!("SELECT {column} FROM {site}"), &[])?;
        values.iter().try_for_each(|row| to.run(&format!("UPDATE {site} SET {column} = ?1"), &row.params()))
    })
}

/// Returns how many players and tables there were. With the `stop_mark` of a clean stop, tables go on in mid-hand.
pub(super) fn import(from: &dyn Db, stop_mark: Option<i64>, to: &dyn Db) -> Result<(u64, usize)> {
    servers::lock_cluster(to)?;
    ensure!(
        !to.exists(
            "SELECT 1 FROM players UNION ALL SELECT 1 FROM servers UNION ALL SELECT 1 FROM tables LIMIT 1",
            &[]
        )?,
        "it holds records already, or a server is using it. Import into an empty database"
    );
    copy(from, to, from)?;
    for table in ["tokens", "shoes"] {
        to.run(&format!("SELECT setval(pg_get_serial_sequence('{table}', 'id'), max(id)) FROM {table}"), &[])?;
    }
    let is_clean = tables::has_stop_mark(from, stop_mark)?;
    let (open, incarnation) = (tables::all(from, is_clean)?, to.incarnation()?);
    for (id, table) in &open {
        let Some(spec) = table.spec() else { continue };
        listings::add(to, *id, None, &Listing::unlisted(&spec))?;
        if is_clean {
            listings::hand_over(to, *id, &incarnation)?;
        }
    }
    to.run("ANALYZE players, tokens, rounds, shoes", &[])?;
    let count = to.row("SELECT count(*) FROM players WHERE NOT deleted", &[])?;
    Ok((count.as_ref().map_or(Ok(0), |row: &Row| row.get(0))?, open.len()))
}

#[cfg(test)]
#[test]
fn no_table_is_left_behind() {
    let mut db = rusqlite::Connection::open_in_memory().unwrap();
    crate::store::file::prepare(&mut db, 0).unwrap();
    let query =
        "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT IN ('site', 'sqlite_sequence') ORDER BY 1";
    let stored: Vec<String> = db.rows(query, &[]).unwrap().iter().map(|row| row.get(0).unwrap()).collect();
    let mut copied = TABLES.map(|(table, _)| table);
    copied.sort_unstable();
    assert_eq!(stored, copied);
}
