//! Nothing that a host does to a data folder loses its records, or lets other users read them.

use std::fs::Permissions;
use std::net::TcpListener;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use crate::host::{VERSION_1, folder_holding, run};
use crate::support::Server;

const VERSION_2: &[u8] = include_bytes!("../data/version-2.db");

fn version_of(file: &Path) -> u32 {
    rusqlite::Connection::open(file).unwrap().pragma_query_value(None, "user_version", |row| row.get(0)).unwrap()
}

#[test]
fn reading_an_old_database_or_failing_to_start_on_it_changes_nothing() {
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    for old in [VERSION_1, VERSION_2] {
        let folder = folder_holding(old);
        assert!(run(folder.path(), &["accounts"]).unwrap().contains("ann"));
        run(folder.path(), &["backup", "copy.db"]).unwrap();
        for command in ["status", "reports"] {
            assert!(run(folder.path(), &[command]).unwrap_err().contains("an older release's"));
        }
        let complaint = run(folder.path(), &["--listen", &taken.local_addr().unwrap().to_string()]).unwrap_err();
        assert!(complaint.contains("cannot listen"), "{complaint}");
        assert!(std::fs::read(folder.path().join("data/blackjack.db")).unwrap() == old);
        assert_eq!(std::fs::read_dir(folder.path().join("data")).unwrap().count(), 1);
    }
}

#[test]
fn an_upgrade_keeps_a_copy_to_go_back_to() {
    for (version, old) in [(1, VERSION_1), (2, VERSION_2)] {
        let (for_ban, for_start) = (folder_holding(old), folder_holding(old));
        let accounts = run(for_ban.path(), &["accounts"]).unwrap();
        run(for_ban.path(), &["ban", "ann"]).unwrap();
        let mut server = Server::in_folder(for_start, &[]);
        server.kill();
        for folder in [for_ban.path(), server.folder()] {
            assert!(version_of(&folder.join("data/blackjack.db")) > version);
            run(folder, &["restore", &format!("data/before-upgrade-from-{version}.db")]).unwrap();
            assert_eq!(version_of(&folder.join("data/blackjack.db")), version);
            assert_eq!(run(folder, &["accounts"]).unwrap(), accounts);
        }
    }
}

#[test]
fn a_restore_works_in_place_and_can_be_undone() {
    let mut server = Server::start();
    let folder = server.folder().to_owned();
    let has = |name| run(&folder, &["accounts"]).unwrap().contains(name);
    server.connect().register("ann");
    run(&folder, &["backup", "friday.db"]).unwrap();
    server.connect().register("bob");
    assert!(run(&folder, &["restore", "friday.db"]).unwrap_err().contains("in use by another server"));
    // This leaves bob in the log beside the database.
    server.kill();
    std::fs::write(folder.join("letter.db"), b"a letter".repeat(99)).unwrap();
    assert!(run(&folder, &["restore", "letter.db"]).unwrap_err().contains("not a blackjack database"));
    assert!(run(&folder, &["restore", "missing.db"]).unwrap_err().contains("cannot read"));
    assert!(has("bob"));

    let said = run(&folder, &["restore", "friday.db"]).unwrap();
    server.restart();
    server.connect().login("ann");
    assert!(!has("bob"));
    server.kill();
    run(&folder, &["restore", said.split_whitespace().last().unwrap()]).unwrap();
    assert!(has("bob"));

    std::fs::write(server.database(), "damaged").unwrap();
    let said = run(&folder, &["restore", "friday.db"]).unwrap();
    assert_eq!(std::fs::read_to_string(said.split_whitespace().last().unwrap()).unwrap(), "damaged");
    assert!(has("ann"));
}

#[test]
fn no_other_user_can_read_the_records_in_a_folder_that_the_host_made() {
    let (old, empty) = (folder_holding(VERSION_2), tempfile::TempDir::new().unwrap());
    std::fs::set_permissions(old.path().join("data/blackjack.db"), Permissions::from_mode(0o664)).unwrap();
    std::fs::create_dir(empty.path().join("data")).unwrap();
    for folder in [old, empty] {
        let server = Server::in_folder(folder, &[]);
        server.connect().register("zoe");
        run(server.folder(), &["backup", "data/copy.db"]).unwrap();
        let files = std::fs::read_dir(server.folder().join("data")).unwrap().map(Result::unwrap);
        let files: Vec<_> = files.filter(|file| file.file_name() != "server.lock").collect();
        assert!(files.iter().any(|file| file.file_name() == "blackjack.db-wal"));
        for file in files {
            assert_eq!(file.metadata().unwrap().permissions().mode() & 0o77, 0, "{file:?}");
        }
    }
}
