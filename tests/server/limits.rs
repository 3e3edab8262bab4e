//! Each limit gives a clear refusal, and harms nobody else.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Command, Stdio};

use serde_json::{Value, json};

use crate::config::http;
use crate::support::{Connection, PATIENCE, Server, eventually};
use crate::{cards, number, resume, table_of};

#[test]
fn a_burst_of_a_thousand_fits_and_a_flood_is_told_when_to_try_again() {
    let server = Server::start();
    let mut script = server.connect();
    script.write((0..2000).map(|id| format!("{{\"type\":\"ping\",\"id\":{id}}}\n")).collect::<String>());
    let replies: Vec<_> = (0..2000).map(|_| script.next()).collect();
    assert!(replies.iter().enumerate().all(|(id, reply)| reply["id"] == id));
    assert!(replies[..1000].iter().all(|reply| reply["type"] == "ok"));
    let refusal = replies.iter().find(|reply| reply["type"] == "error").unwrap();
    assert_eq!(refusal["code"], "rate_limited");
    assert!(number(&refusal["retry_after"]) <= 0.005 && refusal["message"].as_str().unwrap().contains("Try again"));
}

#[test]
fn each_rate_has_a_key_and_no_limits_lifts_it() {
    type Request = fn(usize) -> Value;
    let cases: [(&str, Request); 6] = [
        ("chat", |_| json!({ "type": "say", "text": "hi" })),
        ("costly", |_| json!("review")),
        ("costly", |_| json!("history")),
        ("registrations", |n| json!({ "type": "register", "name": format!("p{n}"), "password": "123456" })),
        ("tables", |_| json!("create")),
        ("new_odds", |n| json!({ "type": "create", "rules": { "split_hands": 1, "decks": n + 1 } })),
    ];
    for (key, request) in cases {
        let file = format!("[[tables]]\nname = 'main'\n[limits]\n{key} = {{ burst = 2, per_second = 0.001 }}");
        for (flags, third) in [(&[][..], json!("rate_limited")), (&["--no-limits"], Value::Null)] {
            let server = Server::with_config(&file, flags);
            let mut player = server.connect();
            player.join("main");
            let codes: Vec<_> = (0..3).map(|n| player.try_send(request(n)).unwrap().reply["code"].take()).collect();
            assert_eq!(codes, [Value::Null, Value::Null, third], "{key}");
        }
    }
}

#[test]
fn wrong_passwords_lock_one_account_at_an_address_and_then_the_address() {
    let server = Server::with_config(
        "[limits]\nfailed_logins = { burst = 2, per_second = 0.001 }\n\
        failed_logins_per_address = { burst = 4, per_second = 0.001 }",
        &[],
    );
    let token = server.connect().register("ann");
    server.connect().register("bob");
    (0..4).for_each(|_| drop(server.connect().login("ann")));
    let attempt = |password| server.connect().refused(json!({ "type": "login", "name": "ann", "password": password }));
    let codes = ["a", "b", "c", "secret words"].map(attempt);
    assert_eq!(codes, ["bad_login", "bad_login", "bad_login", "rate_limited"]);
    server.connect().login("bob");
    let guess = |name| server.connect().refused(json!({ "type": "login", "name": name, "password": "a" }));
    assert_eq!(["cy", "di", "bob"].map(guess), ["bad_login", "bad_login", "rate_limited"]);
    server.connect().send(resume(&token));
}

#[test]
fn history_is_limited_by_the_rounds_read() {
    let server = Server::with_config("[limits]\nhistory = { burst = 5, per_second = 0.001 }", &[]);
    let [mut ann] = table_of(&server, ["ann"], json!({}));
    (0..3).for_each(|_| drop(ann.play_round(5)));
    let page = |count| json!({ "type": "history", "count": count });
    ann.send(page(1000));
    assert_eq!(ann.refused(page(1000)), "rate_limited");
    ann.send(page(2));
}

#[test]
fn connections_past_a_cap_are_told_why_until_there_is_room() {
    for (key, says) in [("connections", "full"), ("connections_per_address", "your address")] {
        let server = Server::with_config(&format!("[limits]\n{key} = 2"), &[]);
        let (_first, second) = (server.connect(), server.connect());
        let refusal = server.connect().hello;
        assert!(refusal["type"] == "goodbye" && refusal["message"].as_str().unwrap().contains(says), "{refusal}");
        let mut page = String::new();
        let address = server.announced("Web page on http://");
        TcpStream::connect(address).unwrap().read_to_string(&mut page).unwrap();
        assert!(page.starts_with("HTTP/1.1 503"));
        drop(second);
        while server.connect().hello["type"] != "hello" {}
    }
}

#[test]
fn opening_connections_has_a_rate() {
    let file = "[limits]\nnew_connections = { burst = 2, per_second = 0.001 }";
    for (flags, says) in [(&[][..], "too quickly"), (&["--no-limits"], "Type play")] {
        let server = Server::with_config(file, flags);
        let [first, second, third] = [(); 3].map(|()| server.connect().hello["message"].to_string());
        assert!(first.contains("Type play") && second.contains("Type play") && third.contains(says), "{third}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_quiet_connection_is_kept_alive() {
    let server = Server::start();
    let ann = server.connect();
    let ports =
        [ann.stream().peer_addr(), ann.stream().local_addr()].map(|end| format!(":{:04X}", end.unwrap().port()));
    // The sixth column names the timer that is running. It is 2, keepalive, once the greeting is acknowledged.
    let is_kept_alive = |row: &str| {
        let columns: Vec<_> = row.split_whitespace().collect();
        columns[1].ends_with(&ports[0]) && columns[2].ends_with(&ports[1]) && columns[5].starts_with("02:")
    };
    let began = std::time::Instant::now();
    while !std::fs::read_to_string("/proc/net/tcp").unwrap().lines().any(is_kept_alive) {
        assert!(began.elapsed() < PATIENCE);
    }
}

#[test]
fn silence_and_half_sent_lines_and_handshakes_time_out() {
    let silent = Server::with_config("[limits]\nsilence_seconds = 0.1", &[]);
    assert!(silent.connect().wait_for("goodbye")["message"].as_str().unwrap().contains("silent"));

    let server = Server::with_config("[limits]\nline_seconds = 0.2", &["--no-limits"]);
    let (mut quiet, mut trickler) = (server.connect(), server.connect());
    trickler.write("{\"type\":");
    assert!(trickler.wait_for("goodbye")["message"].as_str().unwrap().contains("never finished"));
    let mut page = TcpStream::connect(server.announced("Web page on http://")).unwrap();
    page.set_read_timeout(Some(PATIENCE)).unwrap();
    page.write_all(b"GET / HT").unwrap();
    page.read_to_end(&mut Vec::new()).unwrap();
    quiet.send("ping");
}

#[test]
fn running_out_of_file_descriptors_refuses_newcomers_and_harms_nobody_seated() {
    let folder = tempfile::TempDir::new().unwrap();
    let script = r#"ulimit -n 64 && exec "$0" --no-limits --listen 127.0.0.1:0 --data "$1""#;
    let mut server = Command::new("sh");
    server.args(["-c", script, env!("CARGO_BIN_EXE_blackjack-server")]).arg(folder.path());
    let mut server = server.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let banner = BufReader::new(server.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let outcome = std::panic::catch_unwind(|| {
        let connect = || Connection::open(banner.trim_start_matches("Listening on "));
        let mut ann = connect();
        ann.register("ann");
        ann.send("join");
        let crowd: Vec<_> = (0..100).map(|_| connect()).collect();
        assert_eq!(crowd[99].hello["reason"], "full");
        assert!(ann.play_round(10).has("round_over"));
    });
    server.kill().unwrap();
    server.wait().unwrap();
    outcome.unwrap();
}

/// The pace under the same load is a benchmark; this shows that play goes on within the memory.
#[cfg(target_os = "linux")]
#[test]
fn a_table_plays_on_with_memory_capped_while_others_misbehave() {
    let server = Server::start();
    let [mut ann] = table_of(&server, ["ann"], json!({ "cards": cards("T 7 9 T") }));
    rlimit::prlimit(server.pid() as i32, rlimit::Resource::DATA, Some((128 << 20, 128 << 20)), None).unwrap();
    let abuses = ["{\"type\":\"help\"}\n".repeat(4000), "x".repeat(1 << 16), "\n".repeat(1 << 16), "{".into()];
    let abusers: Vec<_> = abuses.iter().cycle().take(20).map(|abuse| (server.connect(), abuse)).collect();
    abusers.iter().for_each(|(abuser, _)| abuser.stream().set_nonblocking(true).unwrap());
    for _ in 0..100 {
        abusers.iter().for_each(|(abuser, abuse)| drop(abuser.stream().write(abuse.as_bytes())));
        assert!(ann.play_round(5).has("round_over"));
    }
}

#[test]
fn past_the_cap_the_tables_that_have_waited_longest_give_up() {
    let server = Server::with_config("[limits]\nconnections = 4", &["--metrics", "127.0.0.1:0"]);
    let has =
        |line: &str| http(server.announced("Metrics on "), "/metrics", "").contains(&format!("\nblackjack_{line}\n"));
    let tokens = ["tournament", "create", "create", "create", "create", "create"].map(|kind| {
        let mut player = server.connect();
        let token = player.ask("me")["token"].take();
        player.send(json!({ "type": kind, "seed": 1 }));
        if kind == "tournament" {
            player.send(json!({ "type": "bot", "player": "dealer" }));
            player.send("start");
        }
        drop(player);
        eventually("the drop is noticed", || has("connections 0"));
        token
    });
    eventually("two tables close", || has("tables 4"));
    let is_kept = tokens.map(|token| {
        eventually("there is room", || has("connections 0"));
        server.connect().send(resume(&token)).has("table")
    });
    assert_eq!(is_kept, [false, false, true, true, true, true]);
}
