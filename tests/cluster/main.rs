//! PostgreSQL as the store, and several servers as one cluster: the real programs, over real sockets.
//!
//! `.ci/cluster` also runs the tests of `tests/server` on PostgreSQL, and some across two servers.

#[path = "../support/mod.rs"]
mod support;

mod cable;
mod cluster;
mod connections;
mod database;
mod faults;
mod load;
mod ordeal;
mod play;
mod services;

use serde_json::{Value, json};
use support::{Connection, Exchange, eventually};

/// A table with no clocks, where nothing ends a round before its players have played.
fn plain_table(name: &str) -> Value {
    let rules = json!({ "insurance": false, "peek": false });
    json!({ "type": "create", "table": name, "turn_seconds": 0, "bet_seconds": 0, "max_bet": 1000, "rules": rules })
}

/// Both bet, until a round in which each has a hand to play. Returns what the first is sent up to their turn.
fn deal_to_both(first: &mut Connection, second: &mut Connection, amount: u32) -> Exchange {
    loop {
        first.bet(amount);
        second.bet(amount);
        let mut dealt = first.send("look");
        let seats = dealt.reply["seats"].as_array().unwrap();
        if dealt.reply["phase"] == "playing" && seats.iter().all(|seat| seat["hands"][0]["total"] != 21) {
            dealt.reply["id"].take();
            return dealt;
        }
        for player in [&mut *first, &mut *second] {
            player.try_send("stand");
        }
    }
}
