//! Chat, muting and removal.

use serde_json::{Value, json};

use crate::support::Server;
use crate::{about, cards, table_of};

fn say(text: &str) -> Value {
    json!({ "type": "say", "text": text })
}

#[test]
fn chat_reaches_the_table_and_its_watchers_as_plain_text() {
    let server = Server::start();
    let [mut ann, mut bob] = table_of(&server, ["ann", "bob"], json!({}));
    let mut watcher = server.connect();
    watcher.send(json!({ "type": "watch", "table": "t" }));
    ann.send(say("héllo\u{1b}[2J\u{9b}\u{202e}世界\r\nYou win"));
    for listener in [&mut bob, &mut watcher] {
        assert_eq!(
            listener.wait_for("chat"),
            json!({ "type": "chat", "name": "ann", "text": "héllo[2J世界  You win", "number": 1 })
        );
    }
    ann.send(say(&"世".repeat(200)));
    assert_eq!([ann.refused(say(&"x".repeat(201))), ann.refused(say("\u{7}"))], ["bad_request"; 2]);
    assert_eq!(server.connect().refused(say("hello")), "not_seated");
}

#[test]
fn mute_hides_one_name_from_one_player() {
    let server = Server::start();
    let [mut ann, mut bob, mut cy] = table_of(&server, ["ann", "bob", "cy"], json!({}));
    bob.send(about("mute", "ANN"));
    ann.send(say("one"));
    assert!(!bob.send("look").has("chat"));
    assert!(cy.send("look").has("chat"));
    bob.send(about("unmute", "ann"));
    ann.send(say("two"));
    assert_eq!(bob.wait_for("chat")["text"], "two");
}

#[test]
fn a_mute_outlasts_the_server() {
    let mut server = Server::start();
    let [mut ann, mut bob] = table_of(&server, ["ann", "bob"], json!({}));
    let tokens = [ann.register("ann"), bob.ask("me")["token"].take()];
    ann.send(about("mute", "bob"));
    bob.send(about("mute", "ann"));
    server.restart();
    let mut people = tokens.map(|token| {
        let mut person = server.connect();
        person.send(crate::resume(&token));
        person
    });
    people[0].send(json!({ "type": "create", "table": "u" }));
    people[1].join("u");
    let heard = [0, 1, 0].map(|speaker| people[speaker].send(say("hello")).all("chat").len());
    assert_eq!(heard, [1; 3], "each hears only their own line");
}

#[test]
fn the_maker_removes_someone_once_the_round_is_over_and_can_undo_that() {
    let server = Server::start();
    let [mut ann, mut bob] = table_of(&server, ["ann", "bob"], json!({ "cards": cards("T T 7 9 9 T") }));
    assert_eq!(bob.refused(about("kick", "ann")), "not_allowed");
    assert_eq!(ann.refused(about("kick", "cy")), "no_such_player");
    ann.bet(10);
    bob.bet(10);
    assert!(!ann.send(about("kick", "Bob")).has("left"));
    ann.send("stand");
    let end = bob.send("stand");
    assert_eq!([&end.first("balance")["balance"], &end.first("lobby")["reason"]], [&json!(1010), &json!("removed")]);

    bob.send(about("name", "robert"));
    assert_eq!(bob.refused(json!({ "type": "join", "table": "t" })), "not_allowed");
    assert_eq!(bob.refused(json!({ "type": "watch", "table": "t" })), "not_allowed");

    assert_eq!(ann.ask("who")["removed"], json!(["bob"]));
    assert_eq!(ann.refused(about("unkick", "cy")), "no_such_player");
    ann.send(about("unkick", "BOB"));
    bob.join("t");
    assert_eq!(bob.refused(about("unkick", "ann")), "not_allowed");
}

#[test]
fn someone_removed_cannot_slip_back_in_as_a_guest_and_log_in() {
    let server = Server::start();
    let [mut ann, mut bob] = table_of(&server, ["ann", "bob"], json!({}));
    bob.register("bob");
    let mut disguised = server.connect();
    ann.send(about("kick", "bob"));
    bob.send("logout");
    disguised.join("t");
    assert_eq!(disguised.login("bob").first("lobby")["reason"], "removed");
}

#[test]
fn watchers_are_listed_and_can_be_removed() {
    let server = Server::start();
    let [mut ann] = table_of(&server, ["ann"], json!({}));
    let mut watcher = server.connect();
    watcher.send(about("name", "wes"));
    watcher.send(json!({ "type": "watch", "table": "t" }));
    ann.send(about("mute", "wes"));
    let listed = &ann.ask("who")["people"][1];
    assert_eq!([&listed["name"], &listed["seats"], &listed["muted"]], [&json!("wes"), &json!([]), &json!(true)]);
    ann.send(about("kick", "wes"));
    assert_eq!(watcher.wait_for("lobby")["reason"], "removed");
}

#[test]
fn a_new_name_is_announced_and_is_no_way_round_a_mute() {
    let server = Server::start();
    let [mut ann, mut bob] = table_of(&server, ["ann", "bob"], json!({}));
    ann.send(about("mute", "bob"));
    bob.send(about("name", "rob"));
    bob.send(say("hello"));
    let heard = ann.send("look");
    assert!(heard.first("renamed")["to"] == "rob" && !heard.has("chat"));
}

#[test]
fn someone_who_comes_back_gets_the_chat_since_their_last_move_or_word_of_the_gap() {
    let server = Server::with_flags(&["--no-limits"]);
    let [mut ann, mut bob, mut cy] = table_of(&server, ["ann", "bob", "cy"], json!({}));
    let token = bob.ask("me")["token"].take();
    bob.send(about("mute", "cy"));
    ann.send(say("heard"));
    bob.send("look");
    drop(bob);
    ann.send(say("missed"));
    cy.send(say("muted"));
    let back = server.connect().send(crate::resume(&token));
    assert_eq!(
        back.all("chat"),
        [&json!({ "type": "chat", "name": "ann", "text": "missed", "number": 2, "earlier": true })]
    );
    assert_eq!(cy.send("look").all("chat").len(), 0);

    (0..50).for_each(|_| drop(ann.send(say("more"))));
    let back = server.connect().send(crate::resume(&token));
    assert!(back.all("chat").len() == 50 && back.first("notice")["message"].to_string().contains("chat"));
}
