//! Runs the server's own tests on PostgreSQL, if `BLACKJACK_TEST_DATABASE` names one in which to make databases.
//! With `BLACKJACK_TEST_BUS` as well, each test has two servers, and its connections go to each in turn.

use std::path::Path;
use std::process::Command;

pub fn psql(url: &str, sql: &str) -> String {
    let output = Command::new("psql").args(["-XAtq", "-v", "ON_ERROR_STOP=1", "-c", sql, url]).output().unwrap();
    assert!(output.status.success(), "{sql}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap().trim().to_owned()
}

pub fn test_database() -> Option<String> {
    std::env::var("BLACKJACK_TEST_DATABASE").ok()
}

pub fn test_bus() -> Option<String> {
    std::env::var("BLACKJACK_TEST_BUS").ok()
}

/// The database that stands for a test's data folder. One that the test has put there is imported.
pub fn database_for(folder: &Path) -> Option<String> {
    let note = folder.join("database");
    if let Ok(url) = std::fs::read_to_string(&note) {
        return Some(url);
    }
    let service = test_database()?;
    let name = folder.file_name().unwrap().to_str().unwrap().replace('.', "");
    psql(&format!("{service}/postgres"), &format!("CREATE DATABASE \"{name}\""));
    let url = format!("{service}/{name}");
    std::fs::write(note, &url).unwrap();
    if folder.join("data/blackjack.db").exists() {
        let mut import = Command::new(env!("CARGO_BIN_EXE_blackjack-server"));
        let output = import.args(["--database", &url, "import"]).arg(folder.join("data")).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    }
    Some(url)
}
