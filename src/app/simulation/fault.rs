//! Faults that no request can cause: a panic inside a table's task, unlucky timing, and a server that cheats.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use serde_json::{Value, json};
use tokio::io::{AsyncWriteExt, BufReader, DuplexStream, Lines};

use super::witness::{Evidence, Witness};
use super::world::World;
use crate::app::server::Server;
use crate::table::Input;

type Connection = Lines<BufReader<DuplexStream>>;

pub(super) fn break_table(server: &Server, name: &str) {
    if let Ok(table) = server.tables().lobby().find(&name.parse().unwrap()) {
        table.push(Input::Panic);
    }
}

/// The events up to a request's reply, and the reply.
async fn exchange(lines: &mut Connection, mut request: Value) -> Vec<Value> {
    request["id"] = 1.into();
    lines.get_mut().write_all(format!("{request}\n").as_bytes()).await.unwrap();
    let mut messages: Vec<Value> = Vec::new();
    while messages.last().is_none_or(|last| last["id"].is_null()) {
        messages.push(serde_json::from_str(&lines.next_line().await.unwrap().unwrap()).unwrap());
    }
    messages
}

/// Two players, at tables `a` and `b`, each with a hand to play and all that they have received.
async fn two_hands(world: &mut World) -> (Server, [(Connection, Vec<Value>); 2]) {
    let (server, _) = world.start(&mut ChaCha8Rng::seed_from_u64(2)).await;
    let mut players = [0, 1].map(|index| (world.visitors()[index].connect(server.entrance()).unwrap(), Vec::new()));
    for ((player, seen), table) in players.iter_mut().zip(["a", "b"]) {
        seen.extend(
            exchange(
                player,
                json!({ "type": "create", "table": table, "rules": { "insurance": false, "peek": false } }),
            )
            .await,
        );
        seen.extend(exchange(player, json!({ "type": "bet", "amount": 50 })).await);
        assert!(seen.iter().any(|event| event["type"] == "turn"), "{seen:?}");
    }
    (server, players)
}

#[tokio::test(start_paused = true)]
async fn a_fault_voids_that_round_tells_its_players_and_touches_no_other_table() {
    let (server, [(mut ann, _), (mut bob, _)]) = two_hands(&mut World::new()).await;
    break_table(&server, "a");
    tokio::time::sleep(Duration::from_secs(1)).await;
    let told = exchange(&mut ann, json!({ "type": "me" })).await;
    let kinds: Vec<_> = told.iter().map(|message| message["type"].as_str().unwrap()).collect();
    assert_eq!(kinds, ["round_void", "shoe", "lobby", "notice", "balance", "welcome"]);
    assert_eq!([&told[4]["balance"], &told[5]["balance"]], [200; 2]);
    let end = exchange(&mut bob, json!({ "type": "stand" })).await;
    assert!(end.iter().any(|event| event["type"] == "round_over"));
}

#[tokio::test(start_paused = true)]
async fn a_tournament_that_starts_as_someone_walks_away_does_not_pull_them_back() {
    let mut places = Vec::new();
    for (ann_waits, bob_waits) in [(0, 0), (0, 2), (0, 20), (2, 0), (4, 0), (6, 0), (20, 0)] {
        let mut world = World::new();
        let (server, _) = world.start(&mut ChaCha8Rng::seed_from_u64(2)).await;
        let [mut ann, mut bob] = [0, 1].map(|index| world.visitors()[index].connect(server.entrance()).unwrap());
        exchange(&mut ann, json!({ "type": "tournament", "name": "cup" })).await;
        exchange(&mut ann, json!({ "type": "bot", "player": "dealer" })).await;
        exchange(&mut bob, json!({ "type": "join", "table": "cup" })).await;
        let later = async |yields, lines, request| {
            for _ in 0..yields {
                tokio::task::yield_now().await;
            }
            exchange(lines, request).await
        };
        let (start, walk) = (json!({ "type": "start" }), json!({ "type": "watch", "table": "main" }));
        let (started, walked) =
            tokio::join!(biased; later(ann_waits, &mut ann, start), later(bob_waits, &mut bob, walk));
        assert_eq!(started.last().unwrap()["type"], "ok");
        let place = exchange(&mut bob, json!({ "type": "look" })).await.pop().unwrap()["table"].take();
        assert_eq!(place, if walked.last().unwrap()["type"] == "ok" { "main" } else { "cup" });
        places.push(place);
    }
    assert!(places.contains(&json!("main")) && places.contains(&json!("cup")), "{places:?}");
}

#[tokio::test(start_paused = true)]
async fn the_witness_catches_an_early_reveal_and_a_shoe_dealt_twice() {
    let (_server, [(mut ann, mut round), _]) = two_hands(&mut World::new()).await;
    round.extend(exchange(&mut ann, json!({ "type": "stand" })).await);
    let is_accepted = |lives: &[&[Value]]| {
        let mut evidence = Evidence::default();
        let watch = AssertUnwindSafe(|| {
            for events in lives {
                let mut witness = Witness::default();
                evidence.note_restart();
                events
                    .iter()
                    .for_each(|it| witness.observe(&serde_json::from_value(it.clone()).unwrap(), &mut evidence));
            }
        });
        catch_unwind(watch).is_ok()
    };
    assert!(is_accepted(&[&round]));
    assert!(!is_accepted(&[&round, &round]));
    let place = |kind: &str| round.iter().position(|event| event["type"] == kind).unwrap();
    let (acted, reveal) = (place("acted"), place("reveal"));
    round.swap(acted, reveal);
    assert!(!is_accepted(&[&round]));
}
