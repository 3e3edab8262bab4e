//! The real server, over real sockets.

#[path = "../support/mod.rs"]
mod support;

mod accounts;
mod backups;
mod bad_input;
mod bets;
mod casino;
mod clocks;
mod clubs;
mod coach;
mod company;
mod compatibility;
mod config;
mod durability;
mod evenings;
mod exposure;
mod games;
mod guests;
mod host;
mod limits;
mod lobby;
mod moderation;
mod narration;
mod plan;
mod private;
mod proxies;
mod recipes;
mod record;
mod rematches;
mod restarts;
mod returning;
mod rounds;
mod schema;
mod secrets;
mod seeds;
mod signals;
mod standings;
mod systems;
mod tls;
mod tournaments;
mod trainer;
mod web;
mod whole;

use serde_json::{Value, json};
use support::{Connection, Server};

/// People with these names at a new table `t`, made by the first with these fields of `create`.
fn table_of<const N: usize>(server: &Server, names: [&str; N], mut create: Value) -> [Connection; N] {
    (create["type"], create["table"]) = ("create".into(), "t".into());
    let mut first = Some(create);
    names.map(|name| {
        let mut person = server.connect();
        person.send(json!({ "type": "name", "name": name }));
        person.send(first.take().unwrap_or(json!({ "type": "join", "table": "t" })));
        person
    })
}

/// Cards as `create` takes them, from `"T 6 9"`.
fn cards(spelled: &str) -> Value {
    spelled.split(' ').collect()
}

fn about(kind: &str, name: &str) -> Value {
    json!({ "type": kind, "name": name })
}

/// One field of each item of a list.
fn each(list: &Value, field: &str) -> Value {
    list.as_array().unwrap_or_else(|| panic!("{list} is no list")).iter().map(|item| item[field].clone()).collect()
}

fn resume(token: &Value) -> Value {
    json!({ "type": "resume", "token": token })
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or_else(|| panic!("{value} is not a number"))
}

/// Deals at a real table until the sender has a hand to play, and returns that round's events.
fn deal_until_turn(player: &mut Connection, amount: u32) -> support::Exchange {
    loop {
        let mut round = player.bet(amount);
        if round.has("turn") && round.first("turn")["actions"][0] == "insure" {
            round.events.extend(player.send("decline").events);
        }
        if !round.has("round_over") {
            return round;
        }
    }
}
