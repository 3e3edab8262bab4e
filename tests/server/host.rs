//! The data folder, and the host's commands.

use std::path::Path;

use serde_json::json;
use tempfile::TempDir;

use crate::support::{Server, server_command};
use crate::table_of;

const VERSION_1: &[u8] = include_bytes!("../data/version-1.db");

fn folder_holding(database: &[u8]) -> TempDir {
    let folder = TempDir::new().unwrap();
    std::fs::create_dir(folder.path().join("data")).unwrap();
    std::fs::write(folder.path().join("data/blackjack.db"), database).unwrap();
    folder
}

/// What a command prints, or what it complains of.
pub(crate) fn run(folder: &Path, arguments: &[&str]) -> Result<String, String> {
    let output = server_command(folder).args(arguments).current_dir(folder).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stderr)) }
}

#[test]
fn a_version_1_database_opens_whole() {
    let server = Server::in_folder(folder_holding(VERSION_1), &[]);
    let expected: serde_json::Value = serde_json::from_str(include_str!("../data/version-1.json")).unwrap();
    let mut ann = server.connect();
    ann.login("ann");
    for exchange in expected.as_array().unwrap() {
        let reply = ann.ask(exchange["request"].clone());
        for (field, value) in exchange["reply"].as_object().unwrap() {
            assert_eq!(&reply[field], value, "{field} of {}", exchange["request"]);
        }
    }
    ann.send("join");
    assert!(ann.play_round(5).has("round_over"));
    assert!(run(server.folder(), &["accounts"]).unwrap().contains("banned"));
}

#[test]
fn a_newer_or_damaged_file_is_refused_and_left_untouched() {
    let mut newer = VERSION_1.to_vec();
    newer[63] = 99;
    let mut scribbled = VERSION_1.to_vec();
    scribbled[4096..8192].fill(0xAA);
    let cut_short = VERSION_1[..VERSION_1.len() / 2].to_vec();
    for (file, says) in
        [(newer, "newer"), (scribbled, "damaged"), (cut_short, "damaged"), (b"a letter".repeat(99), "damaged")]
    {
        let folder = folder_holding(&file);
        let complaint = run(folder.path(), &["--listen", "127.0.0.1:0"]).unwrap_err();
        assert!(complaint.contains(says) && complaint.contains("untouched"), "{complaint}");
        assert!(std::fs::read(folder.path().join("data/blackjack.db")).unwrap() == file);
    }
}

#[test]
fn a_folder_in_use_is_refused() {
    let server = Server::start();
    assert!(run(server.folder(), &["--listen", "127.0.0.1:0"]).unwrap_err().contains("another server"));
    server.connect().register("ann");
}

#[test]
fn a_backup_taken_during_play_restores() {
    let server = Server::start();
    let [mut ann] = table_of(&server, ["ann"], json!({}));
    ann.register("ann");
    ann.play_round(10);
    let stats = ann.ask("stats");
    run(server.folder(), &["backup", "copy.db"]).unwrap();
    ann.play_round(10);
    assert!(run(server.folder(), &["backup", "copy.db"]).unwrap_err().contains("exists"));

    let restored = Server::in_folder(folder_holding(&std::fs::read(server.folder().join("copy.db")).unwrap()), &[]);
    let mut ann = restored.connect();
    ann.login("ann");
    let restored_stats = ann.ask("stats");
    assert_eq!([&restored_stats["rounds"], &restored_stats["net"]], [&stats["rounds"], &stats["net"]]);
}

#[test]
fn a_ban_or_a_reset_reaches_a_running_server() {
    let server = Server::start();
    let (mut ann, mut bob) = (server.connect(), server.connect());
    let token = ann.register("ann");
    bob.register("bob");
    run(server.folder(), &["ban", "ANN"]).unwrap();
    let reset = run(server.folder(), &["reset-password", "bob"]).unwrap();
    assert_eq!([&ann.wait_for("goodbye")["reason"], &bob.wait_for("goodbye")["reason"]], ["banned", "replaced"]);

    let mut visitor = server.connect();
    assert_eq!(visitor.refused(json!({ "type": "resume", "token": token })), "bad_login");
    assert_eq!(visitor.refused(json!({ "type": "login", "name": "ann", "password": "secret words" })), "not_allowed");
    visitor.send(json!({ "type": "login", "name": "bob", "password": reset.split_whitespace().last() }));
    run(server.folder(), &["unban", "ann"]).unwrap();
    visitor.login("ann");
    assert!(run(server.folder(), &["ban", "cy"]).unwrap_err().contains("no account cy"));
}
