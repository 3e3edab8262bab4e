//! A panic inside a table's task, which no request can cause.

use serde_json::{Value, json};
use tokio::io::{AsyncWriteExt, BufReader, DuplexStream, Lines};

use crate::players::SessionId;
use crate::server::Server;
use crate::store::Store;

pub(super) async fn break_table(server: &Server, name: &str) {
    if let Ok(table) = server.lobby.find(&name.parse().unwrap()) {
        let fault = Box::new(|_: &mut _| std::panic::resume_unwind(Box::new("a fault")));
        table.send(SessionId(0), crate::mail::channel().0, fault).await;
    }
}

/// The events up to a request's reply, and the reply.
async fn exchange(lines: &mut Lines<BufReader<DuplexStream>>, mut request: Value) -> Vec<Value> {
    request["id"] = 1.into();
    lines.get_mut().write_all(format!("{request}\n").as_bytes()).await.unwrap();
    let mut messages: Vec<Value> = Vec::new();
    while messages.last().is_none_or(|last| last["id"].is_null()) {
        messages.push(serde_json::from_str(&lines.next_line().await.unwrap().unwrap()).unwrap());
    }
    messages
}

#[tokio::test(start_paused = true)]
async fn a_fault_voids_that_round_tells_its_players_and_touches_no_other_table() {
    let (store, _jobs) = Store::on_one_queue();
    let server = super::start_server(store, [1; 32]);
    let [mut ann, mut bob] = [0, 1].map(|index| super::connect(&server, index));
    for (player, table) in [(&mut ann, "a"), (&mut bob, "b")] {
        exchange(player, json!({ "type": "create", "table": table, "rules": { "insurance": false } })).await;
        let deal = exchange(player, json!({ "type": "bet", "amount": 50 })).await;
        assert!(deal.iter().any(|event| event["type"] == "turn"));
    }

    break_table(&server, "a").await;
    let told = exchange(&mut ann, json!({ "type": "me" })).await;
    let kinds: Vec<_> = told.iter().map(|message| message["type"].as_str().unwrap()).collect();
    assert_eq!(kinds, ["round_void", "shoe", "lobby", "balance", "welcome"]);
    assert_eq!(told[4]["balance"], 200);
    let end = exchange(&mut bob, json!({ "type": "stand" })).await;
    assert!(end.iter().any(|event| event["type"] == "round_over"));
}
