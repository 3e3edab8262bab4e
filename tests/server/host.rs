//! The data folder, and the host's commands.

use std::fs::{File, Permissions};
use std::io::{Read, Write};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::UNIX_EPOCH;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::support::{Connection, Server, eventually, server_command};
use crate::table_of;

pub(crate) const VERSION_1: &[u8] = include_bytes!("../data/version-1.db");

pub(crate) fn folder_holding(database: &[u8]) -> TempDir {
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
    check_version_1(&server);
    // On PostgreSQL it was `import` that upgraded it.
    if !server.log().contains("database=") {
        eventually("the upgrade is logged", || server.log().contains("upgraded the database"));
    }
}

/// Ann is in mid-hand at a table, bob in a tournament, and di in Twenty-One.
#[test]
fn a_version_2_database_opens_whole() {
    let expected: Value = serde_json::from_str(include_str!("../data/version-2.json")).unwrap();
    let folder = folder_holding(include_bytes!("../data/version-2.db"));
    let mut mark = File::create(folder.path().join("data/stopped-cleanly")).unwrap();
    let born = mark.metadata().unwrap().created().unwrap_or(UNIX_EPOCH).duration_since(UNIX_EPOCH).unwrap();
    writeln!(mark, "{} {}", expected["stop_mark"].as_str().unwrap(), born.as_nanos()).unwrap();
    let server = Server::in_folder(folder, &[]);
    for name in ["ann", "bob"] {
        let mut player = server.connect();
        player.login(name);
        check_replies(&mut player, &expected[name]);
    }
    let mut di = server.connect();
    di.login("di");
    di.send("stand");
}

#[test]
fn a_stored_table_with_impossible_numbers_does_not_stop_a_start() {
    let folder = folder_holding(include_bytes!("../data/version-2.db"));
    let db = rusqlite::Connection::open(folder.path().join("data/blackjack.db")).unwrap();
    let spoil = "UPDATE tables SET record = json_replace(record, '$.v1.table.turns_asked', json(?1))";
    db.execute(spoil, [u64::MAX.to_string()]).unwrap();
    drop(db);
    let server = Server::in_folder(folder, &[]);
    let mut ann = server.connect();
    ann.login("ann");
    ann.send("create");
    assert!(ann.play_round(5).has("round_over"));
}

#[test]
fn a_kill_during_the_migration_loses_nothing() {
    let cut_short = [64, 80, 100, 120].into_iter().filter(|&blocks| {
        let folder = folder_holding(VERSION_1);
        let has_started = starts_with_file_limit(folder.path(), blocks);
        check_version_1(&Server::in_folder(folder, &[]));
        !has_started
    });
    assert!(cut_short.count() > 1);
}

/// The limit kills the server at its first write past that many blocks of a file.
fn starts_with_file_limit(folder: &Path, blocks: u32) -> bool {
    let script = format!(r#"ulimit -c 0 && ulimit -f {blocks} && exec "$0" --listen 127.0.0.1:0 --data data"#);
    let mut server = Command::new("sh");
    server.args(["-c", &script, env!("CARGO_BIN_EXE_blackjack-server")]).current_dir(folder);
    let mut server = server.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let has_started = server.stdout.take().unwrap().read_exact(&mut [0]).is_ok();
    server.kill().unwrap();
    server.wait().unwrap();
    has_started
}

/// Each reply must still have the fields that it had when the file was made.
fn check_replies(player: &mut Connection, exchanges: &Value) {
    for exchange in exchanges.as_array().unwrap() {
        let reply = player.ask(exchange["request"].clone());
        for (field, value) in exchange["reply"].as_object().unwrap() {
            let is_kept = crate::support::fits(value, &reply[field]);
            assert!(is_kept, "{field} of {} is {}, not {value}", exchange["request"], reply[field]);
        }
    }
}

fn check_version_1(server: &Server) {
    let mut ann = server.connect();
    ann.login("ann");
    check_replies(&mut ann, &serde_json::from_str(include_str!("../data/version-1.json")).unwrap());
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
fn an_empty_or_missing_file_does_not_become_a_new_database() {
    let folder = folder_holding(b"");
    let (database, log) = (folder.path().join("data/blackjack.db"), folder.path().join("data/blackjack.db-wal"));
    std::fs::write(&log, "the last rounds").unwrap();
    for arguments in [&["--listen", "127.0.0.1:0"][..], &["accounts"], &["backup", "copy.db"]] {
        assert!(run(folder.path(), arguments).unwrap_err().contains("is empty"));
    }
    std::fs::remove_file(database).unwrap();
    assert!(run(folder.path(), &["--listen", "127.0.0.1:0"]).unwrap_err().contains("missing"));
    assert_eq!(std::fs::read_to_string(log).unwrap(), "the last rounds");
}

#[test]
fn a_first_start_that_is_cut_short_does_not_block_the_next() {
    for blocks in [0, 8, 80] {
        let folder = TempDir::new().unwrap();
        assert!(!starts_with_file_limit(folder.path(), blocks));
        Server::in_folder(folder, &[]).connect().register("ann");
    }
}

#[test]
fn a_locked_file_is_not_called_damaged() {
    let folder = folder_holding(VERSION_1);
    let other = rusqlite::Connection::open(folder.path().join("data/blackjack.db")).unwrap();
    other.execute_batch("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE").unwrap();
    let complaint = run(folder.path(), &["--listen", "127.0.0.1:0"]).unwrap_err();
    assert!(complaint.contains("locked by another program") && !complaint.contains("damaged"), "{complaint}");
}

#[test]
fn a_write_protected_file_or_folder_is_named_as_that() {
    let mut server = Server::start();
    server.signal("TERM");
    server.wait();
    let (folder, data) = (server.folder(), server.folder().join("data"));
    let set_mode = |path: &Path, mode| std::fs::set_permissions(path, Permissions::from_mode(mode)).unwrap();
    // Nothing is write-protected for root, who runs a copy of the server as another user.
    assert!(Command::new("cp").arg(env!("CARGO_BIN_EXE_blackjack-server")).arg(folder).status().unwrap().success());
    let mut command = Command::new(folder.join("blackjack-server"));
    command.args(["--listen", "127.0.0.1:0", "--data"]).arg(&data);
    if folder.metadata().unwrap().uid() == 0 {
        command.uid(65534);
    }
    set_mode(folder, 0o755);
    set_mode(&data.join("server.lock"), 0o666);
    for (folder_mode, file_mode) in [(0o555, 0o666), (0o777, 0o444)] {
        set_mode(&data, folder_mode);
        set_mode(&server.database(), file_mode);
        let complaint = String::from_utf8(command.output().unwrap().stderr).unwrap();
        assert!(complaint.contains("write-protected") && !complaint.contains("damaged"), "{complaint}");
    }
}

#[test]
fn no_command_migrates_a_file_that_an_older_server_is_using() {
    let folder = folder_holding(VERSION_1);
    let version = |file: &str| -> u32 {
        let db = rusqlite::Connection::open(folder.path().join(file)).unwrap();
        db.pragma_query_value(None, "user_version", |row| row.get(0)).unwrap()
    };
    run(folder.path(), &["backup", "copy.db"]).unwrap();
    assert!(std::fs::read(folder.path().join("data/blackjack.db")).unwrap() == VERSION_1);
    assert_eq!(version("copy.db"), 1);

    let older_server = File::create(folder.path().join("data/server.lock")).unwrap();
    older_server.lock().unwrap();
    if let Err(complaint) = run(folder.path(), &["ban", "ann"]) {
        assert!(complaint.contains("older release"), "{complaint}");
    }
    assert_eq!(version("data/blackjack.db"), 1);
    older_server.unlock().unwrap();
    run(folder.path(), &["ban", "ann"]).unwrap();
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
