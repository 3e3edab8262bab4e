//! Stores as a long-running server would have them, made by copying one real account and round.

use anyhow::Result;
use serde_json::json;
use tempfile::TempDir;

use crate::crowd::Client;
use crate::process::{Process, data_folder};

const NUMBERS: &str = "WITH RECURSIVE numbers (n) AS (SELECT 2 UNION ALL SELECT n + 1 FROM numbers WHERE n < ?1)";

fn account(server: &Process, request: &str) -> Result<Client> {
    let mut client = Client::connect(server)?;
    client.ask(json!({"type": request, "name": "veteran", "password": "a long career"}))?;
    Ok(client)
}

/// The one who has played all the rounds.
pub(crate) fn veteran(server: &Process) -> Result<Client> {
    account(server, "login")
}

pub(crate) fn store(accounts: u32, rounds: u32) -> Result<TempDir> {
    let data = data_folder()?;
    let server = Process::server_in(data.path())?;
    let mut veteran = account(&server, "register")?;
    veteran.ask(json!({"type": "join"}))?;
    veteran.play_round()?;
    drop(server);

    let db = rusqlite::Connection::open(data.path().join("blackjack.db"))?;
    db.execute("UPDATE players SET rounds = ?", [rounds])?;
    let copy_round = "INSERT INTO rounds (player, number, net, record)
        SELECT player, n, 0, record FROM numbers, (SELECT * FROM rounds LIMIT 1)";
    db.execute(&format!("{NUMBERS} {copy_round}"), [rounds])?;
    let copy_account = "INSERT INTO players (id, name, name_key, password_hash, opening, balance, ranked_net)
        SELECT -n, 'p' || n, 'p' || n, '', 10000, 10000, n * 7919 % 10007 FROM numbers";
    db.execute(&format!("{NUMBERS} {copy_account}"), [accounts])?;
    Ok(data)
}
