//! A conversation recorded with protocol version 1, which every release must still answer.
//!
//! The recording never changes. A release may add events and fields, and reword what is for people.

use std::collections::{BTreeMap, BTreeSet};

use blackjack_protocol::Request;
use serde_json::Value;

use crate::support::{Server, fits};

#[test]
fn the_version_1_conversation_is_still_answered() {
    let server = Server::start();
    let (mut connections, mut used) = (BTreeMap::new(), BTreeSet::new());
    // A request's "<token>" or "<shoe>" is the last one that the server sent.
    let mut latest = BTreeMap::<String, String>::new();
    for line in include_str!("../data/conversation-1.jsonl").lines() {
        let filled =
            latest.iter().fold(line.to_owned(), |line, (field, value)| line.replace(&format!("<{field}>"), value));
        let step: Value = serde_json::from_str(&filled).unwrap();
        let connection = connections.entry(step["from"].to_string()).or_insert_with(|| server.connect());
        let exchange = connection.try_send(step["request"].clone()).unwrap();

        let mut events = exchange.events.iter();
        for recorded in step["events"].as_array().unwrap() {
            assert!(events.any(|event| fits(recorded, event)), "{recorded} is missing from {exchange:#?}");
        }
        assert!(fits(&step["reply"], &exchange.reply), "{line}\n{}", exchange.reply);
        for message in exchange.events.iter().chain([&exchange.reply]) {
            let named = ["token", "shoe"].map(|field| Some((field.to_owned(), message[field].as_str()?.to_owned())));
            latest.extend(named.into_iter().flatten());
        }
        used.insert(step["request"]["type"].as_str().unwrap().to_owned());
    }
    // Record a later release's new requests in a file of their own, and add it here.
    let unreleased = "wait rebet clear unkick bets unseat back cancel who standings reset_standings tournament tournaments start \
        why odds coach plan drill exam answer progress chart side_bet hello command keys \
                      club clubs season silence ban unban announce report reports pause unpause withdraw";
    used.extend(unreleased.split(' ').map(str::to_owned));
    assert_eq!(used, Request::types().map(str::to_owned).collect());
}
