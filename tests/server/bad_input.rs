//! Bad input gets one clear error, changes nothing, and leaves the connection usable.

use std::io::{BufRead, BufReader};
use std::net::{Shutdown, TcpStream};

use serde_json::{Value, json};

use crate::support::Server;
use crate::{cards, table_of};

#[test]
fn each_bad_line_gets_one_error_and_changes_nothing() {
    let server = Server::start();
    let [mut ann] = table_of(&server, ["ann"], json!({}));
    let before = ann.ask("look");
    let nested = format!(r#"{{"type":"ping","id":{}{}}}"#, "[".repeat(1500), "]".repeat(1500));
    let endless = "x".repeat(300_000);
    let cases: &[(&[u8], &str, &str)] = &[
        (b"{\"type\":", "bad_request", "not a JSON request"),
        (b"[1,2]", "bad_request", "not an object"),
        (b"{}", "bad_request", "needs a type"),
        (br#"{"type":"hti"}"#, "bad_request", "nearest is hit"),
        (br#"{"type":"look","colour":"red"}"#, "bad_request", "colour"),
        (br#"{"type":"ping","id":{}}"#, "bad_request", "id"),
        (nested.as_bytes(), "bad_request", "recursion"),
        (endless.as_bytes(), "line_too_long", ""),
        (b"{\"type\":\"say\",\"text\":\"\xc3x\"}", "bad_request", "UTF-8"),
        (br#"{"type":"bet","amount":0}"#, "bad_bet", "5 to 500"),
        (br#"{"type":"bet","amount":-1}"#, "bad_bet", "5 to 500"),
        (br#"{"type":"bet","amount":12.5}"#, "bad_bet", "whole"),
        (br#"{"type":"bet","amount":1e99}"#, "bad_bet", "5 to 500"),
        (br#"{"type":"bet","amount":"ten"}"#, "bad_bet", "5 to 500"),
        (br#"{"type":"bet","amount":10,"seat":9}"#, "not_seated", "seats"),
        (br#"{"type":"hit"}"#, "not_your_turn", "not been dealt"),
        (br#"{"type":"create","rules":{"decks":9}}"#, "bad_rules", "1 to 8"),
        (br#"{"type":"create","rules":{"dekcs":2}}"#, "bad_rules", "nearest is decks"),
        (br#"{"type":"create","rules":{"blackjack_pays":"none"}}"#, "bad_rules", "peek and insurance off"),
        (br#"{"type":"create","preset":"vegas"}"#, "bad_rules", "casino"),
        (br#"{"type":"create","seats":8}"#, "bad_rules", "1 to 7"),
        (br#"{"type":"create","min_bet":600}"#, "bad_rules", "lowest bet (600)"),
        (br#"{"type":"create","turn_seconds":1e300}"#, "bad_rules", "0 to 86400"),
        (br#"{"type":"create","cards":["1x"]}"#, "bad_request", "not a card"),
        (br#"{"type":"create","table":"Casino"}"#, "name_taken", "preset"),
        (br#"{"type":"join","table":"nowhere"}"#, "no_such_table", "nowhere"),
        (br#"{"type":"name","name":"a b"}"#, "bad_request", "1 to 20"),
        (br#"{"type":"name","name":"a\u001b[2J"}"#, "bad_request", "1 to 20"),
        (br#"{"type":"name","name":"abcdefghijklmnopqrstu"}"#, "bad_request", "1 to 20"),
        (br#"{"type":"name","name":"\u3164"}"#, "bad_request", "1 to 20"),
        (br#"{"type":"name","name":"Dealer"}"#, "name_taken", "server"),
        (br#"{"type":"name","name":"basic-bot2"}"#, "name_taken", "server"),
    ];
    for &(line, code, says) in cases {
        ann.write([line, b"\n"].concat());
        let after = ann.send("look");
        let [error] = after.events.as_slice() else { panic!("{}: {after:#?}", String::from_utf8_lossy(line)) };
        assert_eq!(error["code"], code, "{error}");
        assert!(error["message"].as_str().unwrap().contains(says), "{error}");
        assert_eq!(after.reply["seats"], before["seats"]);
        assert_eq!([&after.reply["table"], &after.reply["balance"]], [&before["table"], &before["balance"]]);
    }
}

#[test]
fn names_are_unique_in_any_case_and_script() {
    let server = Server::start();
    let (mut first, mut second) = (server.connect(), server.connect());
    for (name, twin) in [("Émile", "e\u{301}MILE"), ("Straße", "STRASSE"), ("ΟΔΟΣ", "οδος"), ("हिन्दी", "हिन्दी")]
    {
        assert_eq!(first.ask(json!({ "type": "name", "name": name }))["name"], name);
        assert_eq!(second.refused(json!({ "type": "name", "name": twin })), "name_taken");
    }
    second.send(json!({ "type": "name", "name": "émile" }));
}

#[test]
fn a_script_that_closes_its_side_gets_every_answer_in_order() {
    let server = Server::start();
    let mut script = server.connect();
    let create = json!({ "type": "create", "id": "a", "cards": cards("T 6 9 A 4") });
    script
        .write(format!("\u{feff}{create}\r\n\r\n{{\"type\":\"deal\",\"id\":2.5}}\r\0{{\"type\":\"stand\",\"id\":3}}"));
    script.stream().shutdown(Shutdown::Write).unwrap();
    let lines = std::iter::from_fn(|| script.line()).map(|line| serde_json::from_str::<Value>(&line).unwrap());
    let replies: Vec<_> =
        lines.filter(|line| !line["id"].is_null()).map(|line| json!([line["type"], line["id"]])).collect();
    assert_eq!(replies, [json!(["ok", "a"]), json!(["ok", 2.5]), json!(["ok", 3])]);
}

#[test]
fn a_connection_that_stops_reading_is_dropped_and_holds_nobody_up() {
    let server = Server::with_flags(&["--no-limits"]);
    let [mut ann] = table_of(&server, ["ann"], json!({}));
    let mut deaf = server.connect();
    deaf.join("t");
    let say = json!({ "type": "say", "text": "\u{1F0A1}".repeat(200) });
    assert!((0..100_000).any(|_| ann.send(say.clone()).has("left")));
    assert!(ann.play_round(10).has("round_over"));
}

#[test]
fn a_browser_at_the_game_port_is_sent_away() {
    let server = Server::start();
    let post = |path: &str, version| format!("POST /{path} HTTP/{version}\r\nHost: x\r\n\r\n").into_bytes();
    let openings = [
        post("", "1.1"),
        post("", "1.0"),
        post(&"x".repeat(5000), "1.1"),
        b"POST /\xe9 HTTP/1.1\r\nOrigin: http://x\r\n\r\n".to_vec(),
        b"PRI * HTTP/2.0\r\n\r\n".to_vec(),
        b"\x16\x03\x01\x02\x00\x01\x00\x01\xfc\n".to_vec(),
        b"\x00\x03\x00\x58\x21\x12\xa4\x42\n".to_vec(),
    ];
    for opening in openings {
        let mut browser = server.connect();
        browser.write([&opening[..], b"register mallory secret-words\r\n"].concat());
        assert_eq!(browser.wait_for("goodbye")["reason"], "wrong_port");
        assert_eq!(browser.line(), None);
    }
    let mut program = server.connect();
    program.write("x".repeat(5000) + "\n");
    program.register("mallory");
}

#[test]
fn the_greeting_ends_as_telnet_needs() {
    let server = Server::start();
    let mut greeting = String::new();
    BufReader::new(TcpStream::connect(&server.address).unwrap()).read_line(&mut greeting).unwrap();
    assert!(greeting.ends_with("}\r\n"), "{greeting:?}");
}
