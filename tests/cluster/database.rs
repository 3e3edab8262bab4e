//! Connecting to PostgreSQL and NATS, and moving data in and out.

use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::Command;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::cluster::Cluster;
use crate::services::{Service, append, database_url};
use crate::support::{Connection, Server, fits, psql};
use crate::{deal_to_both, plain_table};

/// A dump of a cluster that e158ee4 stopped cleanly. Ann and bob are in mid-hand at a table that cy has left with a
/// stake, di is in mid-hand at one of a tournament's two tables, and ed has missed the end of another.
const VERSION_1: &str = include_str!("../data/postgres-1.sql");

/// What a command prints, or what it complains of. A server that starts never returns.
pub(crate) fn run(arguments: &[&str]) -> Result<String, String> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_blackjack-server"));
    let output = command.args(["--listen", "127.0.0.1:0"]).args(arguments).env("RUST_LOG", "trace").output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stderr)) }
}

fn record(player: &mut Connection) -> [Value; 4] {
    ["stats", "history", "leaderboard", "look"].map(|request| {
        let mut reply = player.ask(request);
        reply["id"].take();
        reply
    })
}

/// Every row of a SQLite file, but for its count of players and its marks.
fn rows_of(file: &Path) -> Vec<String> {
    let db = rusqlite::Connection::open(file).unwrap();
    let names =
        "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT IN ('club', 'site', 'sqlite_sequence')";
    let (mut names, mut rows) = (db.prepare(names).unwrap(), Vec::new());
    for table in names.query_map([], |row| row.get::<_, String>(0)).unwrap().map(Result::unwrap) {
        let mut all = db.prepare(&format!("SELECT * FROM {table}")).unwrap();
        let width = all.column_count();
        let text = |row: &rusqlite::Row| {
            Ok(format!("{table} {:?}", (0..width).map(|it| row.get_ref_unwrap(it)).collect::<Vec<_>>()))
        };
        rows.extend(all.query_map([], text).unwrap().map(Result::unwrap));
    }
    rows.sort();
    rows
}

#[test]
fn an_import_moves_a_table_in_mid_hand_and_a_backup_brings_every_row_back() {
    let (mut single, postgres) = (Server::with_flags(&["--no-limits"]), Service::postgres(|_| ()));
    let (url, folder) = (database_url(postgres.port()), single.folder().join("data"));
    let import = || run(&["--database", &url, "import", folder.to_str().unwrap()]);
    let [mut ann, mut bob] = [(); 2].map(|()| single.connect());
    let tokens = [ann.register("ann"), bob.ask("me")["token"].take()];
    ann.send("create");
    ann.play_round(5);
    // More than a page of rows.
    bob.send(json!({ "type": "create", "preset": "classic" }));
    (0..1050).for_each(|_| drop((bob.send("deal"), bob.try_send("stand"))));
    ann.send(plain_table("t"));
    bob.join("t");
    deal_to_both(&mut ann, &mut bob, 10);
    let before = record(&mut ann);
    assert!(import().unwrap_err().contains("Stop it first"));
    single.signal("TERM");
    single.wait();

    assert!(import().unwrap().contains("players 2, open tables 1"));
    assert!(import().unwrap_err().contains("holds records already"));
    let copy = single.folder().join("copy.db");
    run(&["--database", &url, "backup", copy.to_str().unwrap()]).unwrap();
    let original = single.folder().join("original.db");
    run(&["--data", folder.to_str().unwrap(), "backup", original.to_str().unwrap()]).unwrap();
    assert!(rows_of(&copy) == rows_of(&original) && rows_of(&copy).len() > 1050);

    let moved = Server::on_database(&url, 1, &[]);
    let [mut ann, mut bob] = tokens.each_ref().map(|token| {
        let mut player = moved.connect();
        assert!(!player.send(json!({ "type": "resume", "token": token })).has("round_void"));
        player
    });
    assert_eq!(record(&mut ann), before);
    ann.send("stand");
    assert!(bob.send("stand").has("result"));
    moved.connect().register("cy");
    // The folder that was left must not deal the same cards.
    single.restart();
    assert!(single.connect().send(json!({ "type": "resume", "token": tokens[0] })).has("round_void"));
    single.connect().refused(json!({ "type": "shoe", "shoe": before[3]["shoe"]["shoe"] }));
}

#[test]
fn a_restored_dump_of_a_stopped_cluster_does_not_deal_its_shoe_again() {
    let postgres = Service::postgres(|_| ());
    let url = database_url(postgres.port());
    let mut server = Server::on_database(&url, 0, &[]);
    let mut ann = server.connect();
    let resume = json!({ "type": "resume", "token": ann.register("ann") });
    ann.send(plain_table("t"));
    while !ann.bet(10).has("turn") {}
    let shoe = json!({ "type": "shoe", "shoe": ann.ask("look")["shoe"]["shoe"] });
    server.signal("TERM");
    assert!(server.wait().success());
    let dump = server.folder().join("dump");
    assert!(Command::new("pg_dump").args(["-Fc", &url, "-f"]).arg(&dump).status().unwrap().success());
    server.restart();
    assert!(server.connect().send(resume.clone()).has("turn"));
    server.signal("TERM");
    server.wait();

    assert!(Command::new("pg_restore").args(["--clean", "-d", &url]).arg(&dump).status().unwrap().success());
    server.restart();
    assert!(server.connect().send(resume).has("round_void"));
    server.connect().refused(shoe);
}

#[test]
fn an_older_database_is_read_as_it_is_and_copied_before_its_upgrade() {
    let (postgres, home) = (Service::postgres(|_| ()), TempDir::new().unwrap());
    let url = database_url(postgres.port());
    psql(&url, VERSION_1);
    let (version, folder) = (|| psql(&url, "SELECT max(version) FROM blackjack_format"), home.path().join("blackjack"));
    let accounts = run(&["--database", &url, "accounts"]).unwrap();
    run(&["--database", &url, "backup", home.path().join("copy.db").to_str().unwrap()]).unwrap();
    assert!(accounts.contains("ann") && version() == "1");

    let mut ban = Command::new(env!("CARGO_BIN_EXE_blackjack-server"));
    assert!(ban.args(["--database", &url, "ban", "ann"]).env("XDG_DATA_HOME", home.path()).status().unwrap().success());
    let kept = std::fs::read_dir(&folder).unwrap().next().unwrap().unwrap().path();
    run(&["--data", folder.to_str().unwrap(), "restore", kept.to_str().unwrap()]).unwrap();
    assert!(version() != "1" && run(&["--data", folder.to_str().unwrap(), "accounts"]).unwrap() == accounts);
}

#[test]
fn a_version_1_database_opens_whole() {
    let (postgres, home) = (Service::postgres(|_| ()), TempDir::new().unwrap());
    let (url, expected) =
        (database_url(postgres.port()), include_str!("../data/postgres-1.json").parse::<Value>().unwrap());
    psql(&url, VERSION_1);
    // As if it had been stopped here, rather than restored.
    let here = "concat_ws(' ', extract(epoch FROM pg_postmaster_start_time()), pg_relation_filepath('tables'))";
    psql(&url, &format!("UPDATE listings SET handed_over = {here}"));
    let mut upgrade = Command::new(env!("CARGO_BIN_EXE_blackjack-server"));
    assert!(
        upgrade
            .args(["--database", &url, "unban", "ann"])
            .env("XDG_DATA_HOME", home.path())
            .status()
            .unwrap()
            .success()
    );

    let server = Server::on_database(&url, 0, &[]);
    let [mut ann, mut bob, mut cy, mut di, mut ed] = [(); 5].map(|()| server.connect());
    assert!(
        fits(&expected["ann"], ann.login("ann").first("table")) && fits(&expected["di"], di.login("di").first("table"))
    );
    assert!(fits(&expected["cy"], &cy.login("cy").reply));
    assert!(ed.login("ed").first("notice")["message"].as_str().unwrap().contains("You finished 2nd of 2"));
    bob.login("bob");
    ann.send("stand");
    assert!(bob.send("stand").has("round_over") && di.send("stand").has("round_over"));
    assert!(cy.wait_for("notice")["message"].as_str().unwrap().contains("The round that you left at t"));
    assert_eq!(cy.ask("history")["rounds"].as_array().unwrap().len(), 4);
}

#[test]
fn hostaddr_does_not_turn_tls_off() {
    let postgres = Service::postgres(|_| ());
    // It is no loopback address, though it leads there.
    for host in ["", "host=localhost&"] {
        let url = format!("postgres:///postgres?{host}hostaddr=0.0.0.0&port={}&user=blackjack", postgres.port());
        let complaint = run(&["--database", &url, "accounts"]).unwrap_err();
        assert!(complaint.contains("does not support TLS"), "{complaint}");
        assert!(
            run(&["--database", &url.replace("0.0.0.0", "127.0.0.1"), "accounts"]).unwrap_err().contains("no records")
        );
    }
}

#[test]
fn a_server_that_cannot_work_beside_the_others_says_why() {
    let cluster = Cluster::of(1);
    let (url, bus) = (database_url(cluster.postgres.port()), format!("nats://127.0.0.1:{}", cluster.nats.port()));
    assert!(run(&["--database", &url]).unwrap_err().contains("give each the same --bus"));
    cluster.query("UPDATE servers SET protocol = 99, release = '9.0.0'");
    assert!(run(&["--database", &url, "--bus", &bus]).unwrap_err().contains("(release 9.0.0) speak version 99"));
    cluster.query("UPDATE servers SET protocol = 2");
    Server::on_database(&url, 5, &["--bus", &bus]).connect().register("ann");
    cluster.query("INSERT INTO blackjack_format VALUES (99)");
    for arguments in [&["--bus", &bus][..], &["accounts"]] {
        assert!(run(&[&["--database", &url], arguments].concat()).unwrap_err().contains("newer release"));
    }
}

#[test]
fn tls_checks_the_database_s_certificate() {
    let [own, other] = [(); 2].map(|()| rcgen::generate_simple_self_signed(["localhost".into()]).unwrap());
    let postgres = Service::postgres(|data| {
        std::fs::write(data.join("server.crt"), own.cert.pem()).unwrap();
        std::fs::write(data.join("server.key"), own.signing_key.serialize_pem()).unwrap();
        std::fs::set_permissions(data.join("server.key"), std::fs::Permissions::from_mode(0o600)).unwrap();
        append(&data.join("postgresql.conf"), "ssl = on\n");
        std::fs::write(data.join("pg_hba.conf"), "hostssl all all 127.0.0.1/32 trust\n").unwrap();
    });
    let folder = TempDir::new().unwrap();
    let url = |host: &str, root: &rcgen::Certificate| {
        let file = folder.path().join("root.pem");
        std::fs::write(&file, root.pem()).unwrap();
        format!(
            "postgres://blackjack@{host}:{}/postgres?sslmode=verify-full&sslrootcert={}",
            postgres.port(),
            file.display()
        )
    };
    assert!(run(&["--database", &url("localhost", &other.cert)]).unwrap_err().contains("certificate"));
    assert!(run(&["--database", &url("127.0.0.1", &own.cert)]).unwrap_err().contains("certificate"));
    assert!(run(&["--database", &database_url(postgres.port())]).unwrap_err().contains("no encryption"));
    Server::on_database(&url("localhost", &own.cert), 0, &[]).connect().register("ann");
}

#[test]
fn passwords_are_used_and_never_shown() {
    let hba = "host all cards 127.0.0.1/32 scram-sha-256\nhost all all 127.0.0.1/32 trust\n";
    let postgres = Service::postgres(|data| std::fs::write(data.join("pg_hba.conf"), hba).unwrap());
    psql(
        &database_url(postgres.port()),
        "CREATE ROLE cards LOGIN PASSWORD 'hush@hush'; ALTER DATABASE postgres OWNER TO cards",
    );
    let nats = Service::nats(&["--user", "cards", "--pass", "hush@hush"]);
    let database = |password: &str| format!("postgres://cards:{password}@127.0.0.1:{}/postgres", postgres.port());
    let bus = |password: &str| format!("nats://cards:{password}@127.0.0.1:{}", nats.port());
    let server = Server::on_database(&database("hush%40hush"), 0, &["--bus", &bus("hush%40hush")]);
    server.connect().register("ann");
    assert!(server.log().contains("127.0.0.1") && !server.log().contains("hush"));

    let file = server.folder().join("unquoted.toml");
    std::fs::write(&file, format!("database = {}\n", database("hush"))).unwrap();
    let in_options = format!("postgres://cards@127.0.0.1:{}/postgres?password=hush", postgres.port());
    for (arguments, says) in [
        (&["--database", &database("hush")][..], "password authentication failed"),
        (&["--database", &in_options], "password authentication failed"),
        (&["--database", &database("hush"), "--bus", &bus("hush")], "authorization violation"),
        (&["--database", &database("hush"), "--bus", "nats://cards:hush@127.0.0.1:port"], "not a valid URL"),
        (&["--database", "postgres://cards:hush@127.0.0.1:port/x"], "not a valid URL"),
        (&["--database", "host=127.0.0.1 password=hush"], "takes a URL"),
        (&["--database", &database("hush"), "--data", "folder"], "Give only one"),
        (&["--bus", &bus("hush")], "needs --database"),
        (&["--config", file.to_str().unwrap()], "line 1"),
    ] {
        let complaint = run(arguments).unwrap_err();
        assert!(complaint.contains(says) && !complaint.contains("hush"), "{complaint}");
    }
}
