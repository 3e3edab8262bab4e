//! The settings file, the flags, and what the server shows its host.

use std::io::{Read, Write};
use std::net::TcpStream;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::host::run;
use crate::support::Server;
use crate::table_of;

pub(crate) fn http(url: &str, path: &str, headers: &str) -> String {
    let host = url.trim_start_matches("http://").trim_end_matches("/metrics");
    let mut stream = TcpStream::connect(host).unwrap();
    write!(stream, "GET {path} HTTP/1.1\r\nHost: {host}\r\n{headers}\r\n").unwrap();
    let mut response = vec![0; 1 << 16];
    let length = stream.read(&mut response).unwrap();
    String::from_utf8_lossy(&response[..length]).into_owned()
}

#[test]
fn the_file_sets_up_a_server_and_flags_win() {
    let file = "\u{feff}listen = '127.0.0.1:1'\r\nweb = ' OFF '\r\nwelcome = 'Hello, club.'\r\nstarting_chips = 250\r\n\r\n\
                [[tables]]\r\nname = 'one'\r\nrules = 'Classic  decks = 2'\r\n\
                [[tables]]\r\nname = 'two'\r\npreset = 'european'\r\nrules = { decks = 4 }\r\nmin_bet = 25\r\n";
    let server = Server::with_config(file, &[]);
    assert!(!server.banner.iter().any(|line| line.starts_with("Web page")));
    let mut ann = server.connect();
    assert!(ann.hello["message"].as_str().unwrap().starts_with("Hello, club."));
    assert_eq!(ann.ask("me")["balance"], 250);
    ann.join("one");
    ann.send("leave");
    let tables = ann.ask("tables")["tables"].take();
    assert_eq!([&tables[0]["game"], &tables[1]["game"]], ["classic decks=2", "european decks=4"]);
    assert_eq!(tables[1]["settings"]["min_bet"], 25);
}

#[test]
fn the_file_in_the_manual_works() {
    let manual = include_str!("../../docs/hosting.md");
    let file = manual.split("```toml\n").nth(1).unwrap().split("```").next().unwrap();
    let server = Server::with_config(file, &["--web", "off", "--metrics", "127.0.0.1:0"]);
    assert_eq!(server.connect().ask("tables")["total"], 2);
}

#[test]
fn a_wrong_key_or_value_is_reported_with_its_line_and_what_would_be_right() {
    let cases = [
        ("\nlissen = 'x'", 2, "listen"),
        ("listen = 'nowhere'", 1, "127.0.0.1:2121"),
        ("\n\nstarting_chips = -5", 3, "from 5"),
        ("allowed_hosts = ['https://a.example']", 1, "no scheme"),
        ("\ntrusted_proxies = ['nginx']", 2, "10.0.0.0/8"),
        ("[limits]\nchat = 5", 2, "burst"),
        ("[limits]\nconnections = 0", 2, "from 1 up"),
        ("listen = 2121", 1, "0.0.0.0:2121, in quotes"),
        ("web = false", 1, "or off, in quotes"),
        ("starting_chips = '500'", 1, "without quotes"),
        ("allowed_hosts = 'a.example'", 1, "square brackets"),
        ("\n[tables]\nname = 'a'", 2, "[[tables]]"),
        ("[[tables]]\nname = 'a'\nwelcome = 'Hello'", 3, "move it above"),
        ("[[tables]]\nname = 'a'\n\n[tables.rules]\npeek = true\ndecks = 9", 6, "1 to 8"),
        ("[[tables]]\nname = 'a'\nmin_bet = 1000\nmax_bet = 2000\nseat = 3", 5, "seats"),
        ("[[tables]]\nname = 'a'\nrules = 'casino deks=2'", 3, "decks"),
        ("[[tables]]\nname = 'a b'", 2, "1 to 20"),
        ("[[tables]]\nname = 'a'\n[[tables]]\nname = 'A'", 3, "two tables"),
    ];
    for (file, line, says) in cases {
        let folder = TempDir::new().unwrap();
        std::fs::write(folder.path().join("c.toml"), file).unwrap();
        let complaint = run(folder.path(), &["--config", "c.toml", "--listen", "127.0.0.1:0"]).unwrap_err();
        assert!(complaint.contains(&format!("line {line}")) && complaint.contains(says), "{file}\n{complaint}");
    }
}

#[test]
fn a_mistyped_line_is_shown_without_its_password() {
    let folder = TempDir::new().unwrap();
    for value in
        ["host=localhost password=hush", "postgres://me:hushpassword=1@localhost", "postgres://x?password=a@hush"]
    {
        std::fs::write(folder.path().join("c.toml"), format!("database = '{value}")).unwrap();
        let complaint = run(folder.path(), &["--config", "c.toml", "accounts"]).unwrap_err();
        assert!(complaint.contains("line 1") && !complaint.contains("hush"), "{complaint}");
    }
}

#[test]
fn a_flag_turns_off_the_metrics_that_the_file_asks_for() {
    let server = Server::with_config("metrics = '127.0.0.1:0'", &["--metrics", "off"]);
    assert!(!server.banner.iter().any(|line| line.starts_with("Metrics")));
}

#[test]
fn a_file_is_not_taken_for_the_data_folder() {
    let folder = TempDir::new().unwrap();
    std::fs::write(folder.path().join("copy.db"), "a backup").unwrap();
    let mut server = std::process::Command::new(env!("CARGO_BIN_EXE_blackjack-server"));
    let output = server.args(["--listen", "127.0.0.1:0", "--data", "copy.db"]).current_dir(&folder).output().unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("copy.db is a file"), "{output:?}");
}

#[test]
fn an_endless_file_is_refused() {
    let folder = TempDir::new().unwrap();
    for flags in [&["--config", "/dev/zero"][..], &["--tls-cert", "/dev/zero", "--tls-key", "/dev/zero"]] {
        let complaint = run(folder.path(), &[&["--listen", "127.0.0.1:0"], flags].concat()).unwrap_err();
        assert!(complaint.contains("/dev/zero is longer than 4 MiB"), "{complaint}");
    }
}

#[test]
fn health_metrics_and_json_logs_show_what_happens() {
    let mut server = Server::with_flags(&["--metrics", "127.0.0.1:0", "--log-format", "json"]);
    let [mut ann] = table_of(&server, ["ann"], json!({}));
    ann.register("ann");
    ann.play_round(10);
    ann.refused("hit");
    assert!(http(server.announced("Web page on "), "/healthz", "").starts_with("HTTP/1.1 200"));
    assert!(http(server.announced("Web page on "), "/metrics", "").starts_with("HTTP/1.1 404"));
    let metrics = http(server.announced("Metrics on "), "/metrics", "");
    for line in ["tables 1", "rounds_total 1", "refusals_total{code=\"not_your_turn\"} 1", "commit_seconds_count 1"] {
        assert!(metrics.contains(&format!("\nblackjack_{line}\n")), "{line} in {metrics}");
    }

    server.signal("TERM");
    server.wait();
    let log: Vec<Value> = server.log().lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let span_of = |message: &str| &log.iter().find(|line| line["fields"]["message"] == message).unwrap()["span"];
    assert_eq!([&span_of("registered")["name"], &span_of("table opened")["table"]], ["connection", "t"]);
}

#[test]
fn the_websocket_opens_only_for_the_servers_own_page() {
    let server = Server::start();
    let page = server.announced("Web page on ");
    let upgrade = "Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n\
                   Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n";
    for (origin, status) in [(page, 101), ("http://example.com", 403), ("null", 403), (&format!("{page}1"), 403)] {
        let response = http(page, "/ws", &format!("{upgrade}Origin: {origin}\r\n"));
        assert!(response.starts_with(&format!("HTTP/1.1 {status}")), "{origin}: {response}");
    }
    assert!(http(page, "/", "").contains("content-security-policy: default-src 'none'"));
}
