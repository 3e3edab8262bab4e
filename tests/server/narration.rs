//! What a page can leave to the server: telling what happens, and reading what is typed.

use serde_json::{Value, json};

use crate::support::{Connection, Server};

fn socket(server: &Server) -> Connection {
    Connection::open_web(server.announced("Web page on http://"))
}

/// The events that these words cause, and then their reply.
fn typed(page: &mut Connection, text: &str) -> Vec<Value> {
    let exchange = page.try_send(json!({ "type": "command", "text": text })).unwrap();
    [exchange.events, vec![exchange.reply]].concat()
}

fn told(messages: &[Value]) -> Vec<&str> {
    messages.iter().filter_map(|message| message["narration"].as_str()).collect()
}

#[test]
fn a_round_is_narrated_on_request_with_nothing_about_what_to_type() {
    let server = Server::start();
    let mut page = socket(&server);
    assert_eq!(told(&typed(&mut page, "create cards=10,6,6,10,3,9 side_pairs=true")), [""; 0]);
    page.send(json!({ "type": "mode", "mode": "narrated" }));
    let round = ["side pairs 5", "/10", "hint", "h", "stand"].map(|text| typed(&mut page, text)).concat();
    let round = told(&round);
    for line in [
        "You put 5 on pairs.",
        "Dealer: 6 ?, one card face down. You: 10 6 (16), bet 10, pairs 5.",
        "Your turn: 10 6 (16) against the dealer's 6.",
        "You draw a 3: 10 6 3 (19).",
        "You win 10: the dealer is bust with 25.",
    ] {
        assert!(round.contains(&line), "{line} is not in {round:#?}");
    }
    assert!(round.iter().any(|line| line.starts_with("Your best play is to stand")), "{round:#?}");
    assert!(!round.concat().to_lowercase().contains("type"), "{round:#?}");
    assert_eq!(server.connect().refused(json!({ "type": "mode", "mode": "narrated" })), "not_allowed");
}

#[test]
fn typed_words_mean_what_they_do_in_netcat_where_the_player_is() {
    let server = Server::start();
    let mut page = socket(&server);
    let mut first = |text| typed(&mut page, text).swap_remove(0);
    for again in ["/twentyone", "/y", "/again"] {
        assert_eq!(first(again)["round"], 1, "{again}");
        (0..5).for_each(|_| drop(first("/stand")));
    }
    assert_eq!(first("/n")["type"], "lobby");
    first("/drill count");
    assert_eq!(first("/3")["type"], "graded");
    assert_eq!(first("/-3")["type"], "graded");
    first("/create decks=2");
    assert_eq!(first("/rules")["rules"]["decks"], 2);
    assert!(first("/double 50")["message"].as_str().unwrap().contains("the whole bet"));
    assert_eq!(first("/good luck")["advice"]["command"], "say TEXT");
}
