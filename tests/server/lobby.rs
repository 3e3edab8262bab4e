//! Finding, joining, watching and leaving tables.

use serde_json::{Value, json};

use crate::support::Server;
use crate::{cards, number, table_of};

fn names(tables: &Value) -> Vec<&str> {
    tables["tables"].as_array().unwrap().iter().map(|table| table["table"].as_str().unwrap()).collect()
}

#[test]
fn play_fills_the_liveliest_usual_table_before_opening_another() {
    let server = Server::start();
    let _unusual = table_of(&server, ["ann", "bob"], json!({ "min_bet": 10 }));
    let mut people: Vec<_> = (0..8).map(|_| server.connect()).collect();
    let tables: Vec<_> = people.iter_mut().map(|person| person.send("join").first("table")["table"].clone()).collect();
    assert!(tables[..7].iter().all(|table| *table == tables[0] && table != "t"));
    assert_ne!(tables[7], tables[0]);

    people[3].send("leave");
    let newcomer = server.connect().send("join");
    assert_eq!([&newcomer.first("table")["table"], &newcomer.reply["seat"]], [&tables[0], &json!(4)]);
}

#[test]
fn tables_lists_the_public_ones_in_pages_with_their_edge() {
    let server = Server::start();
    let mut makers = ["c", "a", "B", "hidden"].map(|name| {
        let mut maker = server.connect();
        maker.send(json!({ "type": "create", "table": name, "private": name == "hidden" }));
        maker
    });
    let mut visitor = server.connect();
    while visitor.ask("tables")["tables"][0]["house_edge"].is_null() {}
    let page = visitor.ask(json!({ "type": "tables", "count": 2 }));
    assert_eq!((names(&page), &page["total"]), (vec!["a", "B"], &json!(3)));
    assert!((number(&page["tables"][0]["house_edge"]) - 0.527192).abs() < 0.002);
    let rest = visitor.ask(json!({ "type": "tables", "after": page["next"] }));
    assert_eq!((names(&rest), &rest["next"]), (vec!["c"], &Value::Null));

    assert_eq!(visitor.refused(json!({ "type": "create", "table": "b" })), "name_taken");
    assert_eq!(visitor.join("C").reply["seat"], 2);
    makers[1].send("leave");
    assert_eq!(names(&visitor.ask("tables")), ["B", "c"]);
}

#[test]
fn a_refused_move_leaves_a_player_where_they_were() {
    let server = Server::start();
    let _full = table_of(&server, ["ann"], json!({ "seats": 1 }));
    let mut bob = server.connect();
    bob.send(json!({ "type": "create", "table": "own" }));
    assert_eq!(bob.refused(json!({ "type": "join", "table": "t" })), "table_full");
    assert_eq!(bob.refused(json!({ "type": "watch", "table": "own" })), "not_allowed");
    assert_eq!(bob.ask("look")["table"], "own");
}

#[test]
fn a_newcomer_waits_for_the_next_round() {
    let server = Server::start();
    let [mut ann] = table_of(&server, ["ann"], json!({ "cards": cards("T 7 9 T") }));
    assert_eq!(ann.bet(10).first("turn")["seconds"], Value::Null);
    let mut bob = server.connect();
    let arrival = bob.join("t");
    assert_eq!(arrival.first("table")["dealer"]["cards"][1], Value::Null);
    assert!(!arrival.has("betting"));
    assert_eq!(bob.refused("deal"), "round_in_progress");
    let again = ann.wait_for("turn");
    assert_eq!([&again["turn"], &again["seconds"]], [&json!(1), &json!(30.0)]);
    assert_eq!(ann.send("stand").all("result").len(), 1);
    assert_eq!(bob.wait_for("betting")["round"], 2);
}

#[test]
fn a_crowd_of_watchers_hears_everything_in_order_and_goes_when_the_table_closes() {
    let server = Server::start();
    let [mut ann] = table_of(&server, ["ann"], json!({ "seed": 1 }));
    let mut watchers: Vec<_> = (0..30).map(|_| server.connect()).collect();
    watchers.iter_mut().for_each(|watcher| drop(watcher.send(json!({ "type": "watch", "table": "t" }))));
    assert_eq!(watchers[0].refused("deal"), "not_seated");

    let mut played: Vec<_> = (0..10).flat_map(|_| ann.play_round(5).events).collect();
    played.retain(|event| event["type"] != "balance");
    assert_eq!(watchers.pop().unwrap().send("look").events, played);
    for watcher in &mut watchers {
        assert_eq!(played.iter().map(|_| watcher.next()).collect::<Vec<_>>(), played);
    }
    ann.send("leave");
    assert!(watchers.iter_mut().all(|watcher| watcher.wait_for("lobby")["reason"] == "closed"));
    assert_eq!(ann.refused(json!({ "type": "join", "table": "t" })), "no_such_table");
}

#[test]
fn the_form_can_be_switched_at_a_table() {
    let server = Server::start();
    let [mut ann] = table_of(&server, ["ann"], json!({ "cards": cards("T 7 9 T") }));
    ann.bet(10);
    ann.write("{\"type\":\"mode\",\"mode\":\"words\"}\nstand\nmode json\n");
    let words: String = std::iter::from_fn(|| ann.line().filter(|line| !line.starts_with('{'))).collect();
    assert!(words.contains("19 beats the dealer's 17"), "{words}");
    assert_eq!(ann.ask("look")["round"], 2);
}

#[test]
fn a_crowd_that_comes_at_once_fills_whole_tables() {
    let server = Server::start();
    let mut crowd: Vec<_> = (0..28).map(|_| server.connect()).collect();
    crowd.iter_mut().for_each(|person| person.write("{\"type\":\"join\"}\n"));
    crowd.iter_mut().for_each(|person| drop(person.wait_for("ok")));
    assert_eq!(crowd[0].ask("tables")["total"], 4);
}

#[test]
fn any_reply_to_a_watcher_follows_the_events_before_it() {
    let server = Server::start();
    let [mut ann] = table_of(&server, ["ann"], json!({}));
    let mut watchers: Vec<_> = (0..100).map(|_| server.connect()).collect();
    watchers.iter_mut().for_each(|watcher| drop(watcher.send(json!({ "type": "watch", "table": "t" }))));
    for _ in 0..10 {
        ann.send(json!({ "type": "say", "text": "hello" }));
        assert!(watchers[99].send("ping").has("chat"));
    }
}

#[test]
fn a_goodbye_comes_after_the_name_and_the_table_are_free() {
    let server = Server::start();
    for _ in 0..50 {
        let [mut ann] = table_of(&server, ["ann"], json!({}));
        assert!(!ann.send("quit").has("lobby"));
        assert_eq!(ann.next()["reason"], "quit");
    }
}

#[test]
fn a_name_that_is_typed_or_made_up_is_one_that_a_friend_can_repeat() {
    let server = Server::start();
    let made_up = server.connect().send("create").first("table")["table"].as_str().unwrap().to_owned();
    assert!(made_up.split('-').all(|word| word.chars().all(|letter| letter.is_ascii_lowercase())), "{made_up}");
    let named = server.connect().send(json!({ "type": "create", "table": "Friday night" }));
    assert_eq!(named.first("table")["table"], "Friday-night");
}

#[test]
fn a_seat_at_a_full_table_is_held_for_whoever_has_waited_longest_even_through_a_restart() {
    let mut server = Server::start();
    let [mut ann, mut bob] = crate::table_of(&server, ["ann", "bob"], json!({ "seats": 2 }));
    let [mut cy, mut di] = [(); 2].map(|()| server.connect());
    let (join, wait) = (json!({ "type": "join", "table": "t" }), json!({ "type": "wait", "table": "t" }));
    assert_eq!([cy.refused(join.clone()), ann.refused(wait.clone())], ["table_full", "not_allowed"]);
    assert_eq!([&mut cy, &mut di].map(|it| it.send(wait.clone()).first("waiting")["place"].clone()), [1, 2]);
    let tokens = [&mut ann, &mut bob, &mut cy, &mut di].map(|it| it.ask("me")["token"].take());
    server.stop_and_restart();
    let [mut ann, mut bob, mut cy, mut di] = tokens.map(|token| {
        let mut person = server.connect();
        person.send(crate::resume(&token));
        person
    });
    ann.send("leave");
    assert_eq!(bob.wait_for("maker")["name"], "bob");
    assert_eq!(cy.wait_for("waiting")["seconds"], 30.0);
    // After a restart, the first `join` only asks to be shown the table.
    bob.join("t");
    assert_eq!([&mut ann, &mut bob, &mut di].map(|it| it.refused(join.clone())), ["table_full"; 3]);
    assert_eq!(cy.join("t").reply["seat"], 1);
    assert_eq!(di.wait_for("waiting"), json!({ "type": "waiting", "place": 1, "seconds": null }));
    bob.send("reset_standings");
}
