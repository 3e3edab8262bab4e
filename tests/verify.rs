//! `blackjack-lab verify` on what the real server sends, as it is and tampered with.

mod support;

use std::io::Write;
use std::process::{Command, Output, Stdio};

use blackjack_protocol::{Audit, Finding, Message, Verdict};
use serde_json::{Value, json};
use support::{Connection, Server};

/// A player who keeps all that they receive.
struct Recorder {
    connection: Connection,
    log: Vec<Value>,
}

impl Recorder {
    fn new(server: &Server) -> Recorder {
        let connection = server.connect();
        Recorder { log: vec![connection.hello.clone()], connection }
    }

    #[track_caller]
    fn send(&mut self, request: impl Into<Value>) -> Value {
        let exchange = self.connection.send(request);
        self.log.extend(exchange.events);
        self.log.push(exchange.reply.clone());
        exchange.reply
    }

    fn create(server: &Server, rules: Value) -> Recorder {
        let mut player = Recorder::new(server);
        player.send(json!({ "type": "create", "table": "fair", "rules": rules, "min_bet": 1 }));
        player
    }

    fn has(&self, is_it: impl Fn(&Value) -> bool) -> bool {
        self.log.iter().any(is_it)
    }

    fn open_turn(&self) -> Option<Value> {
        let last = self.log.iter().rfind(|message| message["type"] == "turn" || message["type"] == "round_over");
        last.filter(|message| message["type"] == "turn").cloned()
    }

    /// Splits whenever possible, and otherwise hits, so as to use many cards.
    fn finish_round(&mut self) {
        while let Some(turn) = self.open_turn() {
            let legal = turn["actions"].as_array().unwrap();
            self.send(
                ["split", "hit", "decline", "stand"]
                    .into_iter()
                    .find(|&action| legal.contains(&action.into()))
                    .unwrap(),
            );
        }
    }

    fn play_until(&mut self, done: impl Fn(&Recorder) -> bool) {
        while !done(self) {
            self.send(json!({ "type": "entropy", "value": format!("mine-{}", self.log.len()) }));
            self.send("deal");
            self.finish_round();
        }
    }

    fn deal_until_asked(&mut self) {
        while self.open_turn().is_none() {
            self.send("deal");
        }
    }
}

fn text(log: &[Value]) -> String {
    log.iter().map(|message| format!("{message}\n")).collect()
}

fn lab_verify(contents: impl AsRef<[u8]>, flags: &[&str]) -> Output {
    let mut file = tempfile::NamedTempFile::new().unwrap();
    file.write_all(contents.as_ref()).unwrap();
    Command::new(env!("CARGO_BIN_EXE_blackjack-lab")).arg("verify").arg(file.path()).args(flags).output().unwrap()
}

fn verify(log: impl AsRef<[u8]>) -> Value {
    let output = lab_verify(log, &["--json"]);
    let report: Value = serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{output:?}"));
    let is_checked = |shoe: &Value| shoe["status"] == "fair" && shoe["cards"] != 0;
    let has_checked = report["shoes"].as_array().unwrap().iter().any(is_checked);
    assert_eq!(output.status.success(), report["failed"] == 0 && has_checked, "{report}");
    report
}

/// The lab's check without its process, for trying hundreds of changes.
fn verdicts(log: &[Value]) -> Vec<Verdict> {
    let mut audit = Audit::default();
    log.iter().for_each(|message| drop(audit.observe(&serde_json::from_value(message.clone()).unwrap())));
    audit.report()
}

fn fails(log: &[Value]) -> bool {
    verdicts(log).iter().any(Verdict::is_failure)
}

fn is_wholly_checked(log: &[Value]) -> bool {
    verdicts(log).iter().all(|verdict| matches!(verdict.finding, Finding::Fair { unchecked: 0, .. }))
}

/// The JSON pointer of every card in a value.
fn cards_in(value: &Value, path: String) -> Vec<String> {
    match value {
        Value::String(text) if text.parse::<blackjack_engine::Card>().is_ok() => vec![path],
        Value::Array(items) => {
            items.iter().zip(0..).flat_map(|(item, at)| cards_in(item, format!("{path}/{at}"))).collect()
        }
        Value::Object(fields) => {
            fields.iter().flat_map(|(key, item)| cards_in(item, format!("{path}/{key}"))).collect()
        }
        _ => Vec::new(),
    }
}

#[track_caller]
fn assert_fair_until_any_card_changes(log: &[Value]) {
    let report = verify(text(log));
    assert!(report["fair"] != 0 && report["failed"] == 0 && report["unrevealed"] == 0, "{report}\n{}", text(log));
    let whole = Value::from(log);
    let cards = cards_in(&whole, String::new());
    assert!(cards.len() >= 3);
    for pointer in cards.iter().step_by(cards.len() / 150 + 1) {
        let mut changed = whole.clone();
        let card = changed.pointer_mut(pointer).unwrap();
        let (rank, suit) = card.as_str().unwrap().split_at(1);
        *card = format!("{rank}{}", if suit == "s" { "h" } else { "s" }).into();
        assert!(fails(changed.as_array().unwrap()), "{pointer} was changed unnoticed in:\n{}", text(log));
    }
}

/// With no splits, whose hands would show a tampered log up before its seed does.
fn one_shoe(server: &Server) -> Vec<Value> {
    let mut ann = Recorder::create(server, json!({ "decks": 1, "penetration": 50, "split_hands": 1 }));
    ann.play_until(|ann| ann.has(|message| message["type"] == "shoe"));
    ann.send("leave");
    ann.log
}

#[test]
fn a_log_of_splits_and_reshuffles_inside_rounds_is_fair_until_any_card_changes() {
    let server = Server::with_flags(&["--no-limits"]);
    let mut ann = Recorder::create(&server, json!({ "decks": 1, "penetration": 90 }));
    ann.send(json!({ "type": "join", "table": "fair" }));
    ann.send(json!({ "type": "join", "table": "fair" }));
    ann.play_until(|ann| {
        ann.has(|message| message["discards"] == true) && ann.has(|message| message["action"] == "split")
    });
    ann.deal_until_asked();
    ann.send("look");
    ann.finish_round();
    ann.send("leave");
    assert_fair_until_any_card_changes(&ann.log);
}

#[test]
fn a_shoe_without_tens_is_fair_until_any_card_changes() {
    let server = Server::with_flags(&["--no-limits"]);
    let mut ann = Recorder::create(&server, json!({ "decks": 1, "penetration": 90, "pip_tens": false }));
    ann.send(json!({ "type": "join", "table": "fair" }));
    ann.play_until(|ann| ann.has(|message| message["discards"] == true));
    ann.send("leave");
    assert!(ann.has(|message| message["without"] == json!(["Ts", "Th", "Td", "Tc"])));
    assert_fair_until_any_card_changes(&ann.log);
}

#[test]
fn someone_who_comes_mid_round_and_leaves_early_can_ask_for_the_seed() {
    let server = Server::start();
    let mut ann = Recorder::create(&server, json!({}));
    ann.play_until(|ann| ann.has(|message| message["round"] == 3));
    ann.deal_until_asked();
    let mut bob = Recorder::new(&server);
    bob.send(json!({ "type": "join", "table": "fair" }));
    ann.finish_round();
    bob.send("leave");

    let early = verify(text(&bob.log));
    assert_eq!([&early["fair"], &early["failed"], &early["unrevealed"]], [0, 0, 1]);
    let shoe = early["shoes"][0]["shoe"].as_str().unwrap();
    assert!(String::from_utf8(lab_verify(text(&bob.log), &[]).stdout).unwrap().contains(&format!("shoe {shoe}")));

    ann.send("leave");
    let mut later = Recorder::new(&server);
    later.send(json!({ "type": "shoe", "shoe": shoe }));
    assert_fair_until_any_card_changes(&[bob.log, later.log].concat());
}

#[test]
fn a_server_that_keeps_its_seeds_does_not_pass() {
    let server = Server::start();
    let mut ann = Recorder::create(&server, json!({ "decks": 1, "penetration": 0 }));
    ann.play_until(|ann| ann.has(|message| message["round"] == 6));
    assert_eq!(verify(text(&ann.log))["failed"], 0);
    let refusal = |log: &[Value]| {
        let output = lab_verify(text(log), &[]);
        assert!(!output.status.success());
        String::from_utf8(output.stderr).unwrap()
    };
    let seed = ann.log.iter().position(|message| message["type"] == "shoe").unwrap();
    assert!(refusal(&ann.log[..seed]).contains("No card could be checked"));
    ann.log.remove(seed);
    assert!(refusal(&ann.log).contains("did not show its seed"));
}

#[test]
fn no_change_to_a_card_that_lay_on_the_table_passes_for_checked() {
    let server = Server::with_flags(&["--no-limits"]);
    let (mut ann, mut logs) = (Recorder::create(&server, json!({ "decks": 8, "penetration": 90 })), Vec::new());
    for round in (20..50).step_by(5) {
        ann.play_until(|ann| ann.has(|message| message["round"].as_u64() >= Some(round)));
        ann.deal_until_asked();
        let mut bob = Recorder::new(&server);
        bob.send(json!({ "type": "watch", "table": "fair" }));
        ann.finish_round();
        bob.send("leave");
        logs.push(bob.log);
    }
    ann.send("leave");
    for mut log in logs {
        log.extend(ann.log.iter().filter(|message| message["type"] == "shoe").cloned());
        assert!(is_wholly_checked(&log));
        let table = log.iter().position(|message| message["type"] == "table").unwrap();
        for pointer in ["/seats/0/hands/0/cards/0", "/seats/0/hands/0/cards/1", "/dealer/cards/0"] {
            for card in blackjack_engine::Card::deck().map(|card| json!(card)) {
                let mut changed = log.clone();
                let dealt = std::mem::replace(changed[table].pointer_mut(pointer).unwrap(), card.clone());
                assert_eq!(is_wholly_checked(&changed), card == dealt, "{pointer} as {card}");
            }
        }
    }
}

#[test]
fn a_log_from_before_messages_were_whole_is_still_checked() {
    let server = Server::start();
    let mut ann = Recorder::create(&server, json!({ "penetration": 0 }));
    ann.deal_until_asked();
    ann.send("look");
    ann.finish_round();
    fn strip(value: &mut Value) {
        if let Value::Object(fields) = value {
            let (is_turn, is_seat) = (fields.contains_key("turn"), fields.contains_key("hands"));
            let later = ["kind", "upcard", "reason", "nets", "ranked", "sitting_out", "seen"];
            fields.retain(|key, _| {
                !(later.contains(&key.as_str()) || is_turn && key == "cards" || is_seat && key == "chips")
            });
            fields.values_mut().for_each(strip);
        }
        value.as_array_mut().into_iter().flatten().for_each(strip);
    }
    ann.log.iter_mut().for_each(strip);
    let report = verify(text(&ann.log));
    assert!(report["fair"] != 0 && report["failed"] == 0, "{report}");
}

#[test]
fn a_reconnection_takes_up_the_shoe_where_it_stands() {
    let server = Server::start();
    let mut ann = Recorder::create(&server, json!({}));
    let token = ann.send("me")["token"].take();
    ann.deal_until_asked();
    let mut back = Recorder::new(&server);
    back.send(json!({ "type": "resume", "token": token }));
    back.finish_round();
    back.send("leave");
    assert_fair_until_any_card_changes(&[ann.log, back.log].concat());
}

/// Returns Ann, who is in mid-hand, and Bob, who has just taken the seat of a bot with cards.
fn displace_a_bot(server: &Server) -> (Recorder, Recorder) {
    let mut ann = Recorder::new(server);
    ann.send(json!({ "type": "create", "table": "fair", "seats": 2 }));
    ann.send(json!({ "type": "bot", "player": "dealer" }));
    ann.deal_until_asked();
    let mut bob = Recorder::new(server);
    bob.send(json!({ "type": "join", "table": "fair" }));
    (ann, bob)
}

#[test]
fn taking_the_seat_of_a_bot_with_cards_is_no_failure() {
    let server = Server::start();
    let (mut ann, mut bob) = displace_a_bot(&server);
    ann.finish_round();
    ann.send("leave");
    bob.send("leave");
    assert_fair_until_any_card_changes(&bob.log);
}

#[test]
fn a_bot_whose_cards_went_without_trace_before_you_came_is_no_failure() {
    let server = Server::start();
    let (mut ann, mut bob) = displace_a_bot(&server);
    bob.send("leave");
    let mut cy = Recorder::new(&server);
    cy.send(json!({ "type": "watch", "table": "fair" }));
    ann.finish_round();
    ann.send("leave");
    cy.send("me");
    assert_fair_until_any_card_changes(&cy.log);
}

/// Bob's going starts the deal, which his connection hears under neither name.
#[test]
fn becoming_another_player_at_the_same_table_is_no_failure() {
    let server = Server::start();
    let mut ann = Recorder::create(&server, json!({}));
    let token = ann.send("me")["token"].take();
    let mut bob = Recorder::new(&server);
    bob.send(json!({ "type": "join", "table": "fair" }));
    ann.send("deal");
    bob.send(json!({ "type": "resume", "token": token }));
    let kinds: Vec<_> = bob.log.iter().map(|message| &message["type"]).collect();
    assert_eq!(kinds.iter().filter(|kind| ["table", "lobby"].iter().any(|it| **kind == it)).count(), 3, "{kinds:?}");
    bob.finish_round();
    bob.send("leave");
    assert_fair_until_any_card_changes(&bob.log);
}

#[test]
fn each_broken_promise_is_named() {
    let log = one_shoe(&Server::start());
    let first = |kind: &str| log.iter().position(|message| message["type"] == kind).unwrap();
    let other = json!("ab".repeat(32));
    for (kind, field, value, fault) in [
        ("shoe", "seed", other.clone(), "does not have the published hash"),
        ("shoe", "decks", json!(2), "other decks"),
        ("shoe", "entropy", json!([]), "not those announced"),
        ("shoe", "without", json!(["As"]), "left out of it"),
        ("shoe", "version", json!(2), "version 2"),
        ("table", "next_shoe", other.clone(), "did not use the hash"),
        ("entropy", "value", json!("dropped"), "accepted, and then left out"),
        ("shuffle", "cards", json!(51), "did not hold"),
        ("card", "card", Value::Null, "was hidden"),
    ] {
        let mut changed = log.clone();
        changed[first(kind)][field] = value;
        assert!(verify(text(&changed)).to_string().contains(fault), "{kind}.{field}");
    }

    let mut skipped = log.clone();
    skipped.remove(first("card"));
    assert!(verify(text(&skipped)).to_string().contains("a turn showed other cards"));
    skipped.retain(|message| message["type"] != "turn");
    let report = verify(text(&skipped)).to_string();
    assert!(report.contains("and the seed makes it"), "{report}");
    let mut early = log.clone();
    early.insert(first("card"), log[first("shoe")].clone());
    assert!(verify(text(&early)).to_string().contains("after its seed was shown"));
    let mut swapped = log.clone();
    swapped.insert(first("shuffle"), json!({ "type": "commitment", "shoe": other }));
    assert!(verify(text(&swapped)).to_string().contains("withdrawn"));
}

#[test]
fn a_log_reads_the_same_however_it_was_saved() {
    let server = Server::start();
    let log = text(&[one_shoe(&server), one_shoe(&server)].concat());
    let report = verify(&log);
    assert_eq!(report["fair"], 4);
    assert_eq!(verify(format!("\u{FEFF}{}", log.replace('\n', " \r\n\r\n"))), report);
    assert_eq!(verify(format!("{log}{{\"type\":\"ca")), report);
}

#[test]
fn what_is_not_a_log_is_refused_with_its_line() {
    for (contents, cause) in
        [("", "no messages"), ("{\"type\":\"ok\"}\nYou bet 10.\n", "line 2"), ("{\"type\":\"card\"}\n", "line 1")]
    {
        let output = lab_verify(contents, &[]);
        assert!(!output.status.success() && String::from_utf8_lossy(&output.stderr).contains(cause), "{output:?}");
    }
}

/// Each of these makes an audit keep a mebibyte more.
fn heavy_message() -> Value {
    json!({ "type": "entropy", "shoe": "00".repeat(32), "value": "x".repeat(1 << 20) })
}

#[test]
fn an_endless_log_is_refused() {
    let mut lab = Command::new(env!("CARGO_BIN_EXE_blackjack-lab"));
    let mut lab = lab.args(["verify", "/dev/stdin"]).stdin(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let (mut log, line) = (lab.stdin.take().unwrap(), text(&[heavy_message()]));
    assert!((0..200).any(|_| log.write_all(line.as_bytes()).is_err()));
    let output = lab.wait_with_output().unwrap();
    assert!(!output.status.success() && String::from_utf8_lossy(&output.stderr).contains("Split it"), "{output:?}");
}

#[test]
fn a_full_audit_starts_afresh_anywhere_and_neither_invents_a_failure_nor_forgets_one() {
    let message = |line: &Value| serde_json::from_value::<Message>(line.clone()).unwrap();
    let heavy = message(&heavy_message());
    let fill = |audit: &mut Audit| assert!((0..200).any(|_| audit.observe(&heavy).is_empty() && !audit.is_complete()));
    let log: Vec<_> = one_shoe(&Server::start()).iter().map(message).collect();
    for cut in 0..log.len() {
        let mut audit = Audit::default();
        log[..cut].iter().for_each(|message| drop(audit.observe(message)));
        fill(&mut audit);
        log[cut..].iter().for_each(|message| drop(audit.observe(message)));
        assert!(!audit.report().iter().any(Verdict::is_failure), "{cut}: {:?}", audit.report());
    }

    let mut audit = Audit::default();
    for digit in ["1", "2"] {
        audit.observe(&message(&json!({ "type": "commitment", "shoe": digit.repeat(64) })));
    }
    fill(&mut audit);
    assert!(audit.report()[0].is_failure());
}

#[test]
fn set_cards_are_reported_as_not_checkable() {
    let server = Server::start();
    let mut ann = Recorder::new(&server);
    ann.send(json!({ "type": "create", "seed": 1 }));
    ann.send("deal");
    assert_eq!(verify(text(&ann.log))["shoes"][0]["status"], "not_checkable");
}

#[test]
fn the_log_of_the_real_client_is_fair_and_holds_its_entropy() {
    let server = Server::start();
    let file = server.folder().join("game.jsonl");
    let mut client = Command::new(env!("CARGO_BIN_EXE_blackjack"));
    client.args(["--plain", "--server", &server.address, "--log"]).arg(&file).args(["create", "classic"]);
    let mut client = client.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    client.stdin.take().unwrap().write_all(b"deal\nstand\ndeal\nstand\nleave\n").unwrap();
    assert!(client.wait_with_output().unwrap().status.success());
    let report = verify(std::fs::read(file).unwrap());
    assert_eq!([&report["fair"], &report["failed"]], [3, 0], "{report}");
    assert_eq!(report["shoes"][0]["contributed"], true);
}

#[test]
fn the_documented_vectors_are_the_shuffle() {
    use blackjack_engine::{Card, HashShuffler, commitment, shoe_order};
    let (page, counting) = (include_str!("../docs/fairness.md"), std::array::from_fn(|byte| byte as u8));
    let vectors: [(_, &[&str], _, &[&str]); 3] =
        [([0; 32], &[], 1, &[]), (counting, &["ann", "bob"], 6, &[]), (counting, &["ann"], 1, &["As", "Th"])];
    for (seed, entropy, decks, without) in vectors {
        let without: Vec<Card> = without.iter().map(|card| card.parse().unwrap()).collect();
        let order = shoe_order(decks, &without, HashShuffler::new(&seed, entropy)).unwrap();
        let first_ten: Vec<String> = order[..10].iter().map(Card::to_string).collect();
        assert!(page.contains(&format!("`{}`", first_ten.join(" "))), "{first_ten:?}");
    }
    assert!(page.contains(&hex::encode(commitment(&counting))));
}
