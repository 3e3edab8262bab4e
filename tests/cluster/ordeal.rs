//! Three servers under load, while each server and each service is killed, frozen and cut off in turn.

use std::time::{Duration, Instant};

use blackjack_engine::Chips;
use serde_json::{Value, json};

use crate::cluster::{Cluster, Member};
use crate::eventually;
use crate::load::Load;

/// Longer than a lease, so that a service's outage would cost every server its own if it could.
const OUTAGE: Duration = Duration::from_secs(8);

/// Checks the books against all that the players saw. Returns how often they were told of a void round.
fn audit(cluster: &Cluster, load: Load) -> usize {
    let seen = load.end();
    let unbalanced = "SELECT name FROM players WHERE (rounds, balance) !=
        (SELECT count(*), opening + rebought + coalesce(sum(net), 0) FROM rounds WHERE player = id)";
    assert_eq!(cluster.query(unbalanced), "");
    for (index, seen) in seen.iter().enumerate() {
        let (mut player, back) = cluster.resume(index % 3, &seen.token);
        let mut history = player.ask(json!({ "type": "history", "count": 1000 }))["rounds"].take();
        let history = history.as_array_mut().unwrap();
        history.reverse();
        let mut stored = history
            .iter()
            .map(|it| (it["dealer"].clone(), serde_json::from_value::<Chips>(it["net"].clone()).unwrap()));
        for result in &seen.results {
            assert!(stored.any(|round| round == *result), "p{index} saw {result:?}, which is not stored");
        }
        let hits =
            |round: &Value| round["hands"][0]["actions"].as_array().unwrap().iter().filter(|it| *it == "hit").count();
        assert_eq!(history.iter().map(hits).max(), Some(1), "p{index} hits once at most");

        let own =
            back.first("table")["seats"].as_array().unwrap().iter().find(|seat| seat["name"] == back.reply["name"]);
        let held = back.reply["balance"].as_f64().unwrap() + own.unwrap()["bet"].as_f64().unwrap_or_default();
        assert_eq!(
            json!(held * 10.0).as_f64(),
            cluster.query(&format!("SELECT balance FROM players WHERE name = 'p{index}'")).parse().ok()
        );
    }
    let total = |count: fn(&crate::load::Seen) -> usize| seen.iter().map(count).sum::<usize>();
    let (results, shoes, voids) = (total(|it| it.results.len()), total(|it| it.fair_shoes), total(|it| it.voids));
    println!("{results} results shown and stored, {shoes} shoes checked, {voids} told of a void round");
    assert!(shoes > 0 && cluster.members.iter().all(|member| !member.server.log().contains("panicked")));
    voids
}

fn restart(member: &mut Member) {
    let address = member.server.address.clone();
    member.server.restart_at(&address);
}

/// Each server in turn suffers the `fault` until the others have its tables, and is then healed.
fn try_each_server(name: &str, fault: fn(&mut Member), heal: fn(&mut Member)) -> usize {
    let mut cluster = Cluster::of(3);
    let load = Load::on(&cluster);
    for server in 0..3 {
        load.wait_for_play("beforehand");
        let (began, tables) = (Instant::now(), cluster.members[server].metric("tables").unwrap());
        fault(&mut cluster.members[server]);
        cluster.wait_for_servers(2);
        eventually("every table has a server", || cluster.query("SELECT count(server) FROM listings") == "6");
        println!("{name}: the others had its {tables} tables after {:.1?}", began.elapsed());
        load.wait_for_play(&format!("while a server is {name}"));
        heal(&mut cluster.members[server]);
        cluster.wait_until_whole();
    }
    load.wait_for_play("afterwards");
    audit(&cluster, load)
}

#[test]
fn each_server_is_killed() {
    assert!(try_each_server("killed", |it| it.server.kill(), restart) > 0);
}

#[test]
fn each_server_is_frozen() {
    try_each_server("frozen", |it| it.server.signal("STOP"), |it| it.server.signal("CONT"));
}

#[test]
fn each_server_is_cut_off_from_the_database() {
    try_each_server("without its database", |it| it.to_database.set_cut(true), |it| it.to_database.set_cut(false));
}

#[test]
fn each_server_is_cut_off_from_the_bus_and_no_round_is_void() {
    assert_eq!(try_each_server("without its bus", |it| it.to_bus.set_cut(true), |it| it.to_bus.set_cut(false)), 0);
}

#[test]
fn each_server_is_stopped_and_no_round_is_void() {
    let stop = |member: &mut Member| {
        member.server.signal("TERM");
        assert!(member.server.wait().success());
    };
    assert_eq!(try_each_server("stopped", stop, restart), 0);
}

#[test]
fn each_service_is_killed_frozen_and_cut_off_and_no_round_is_void() {
    type Step = fn(&mut Cluster);
    let faults: [(&str, Step, Step); 6] = [
        ("PostgreSQL was killed", |it| it.postgres.kill(), |it| it.postgres.start()),
        ("PostgreSQL was frozen", |it| it.postgres.signal("STOP"), |it| it.postgres.signal("CONT")),
        (
            "PostgreSQL was cut off",
            |it| it.members.iter().for_each(|it| it.to_database.set_cut(true)),
            |it| it.members.iter().for_each(|it| it.to_database.set_cut(false)),
        ),
        ("NATS was killed", |it| it.nats.kill(), |it| it.nats.start()),
        ("NATS was frozen", |it| it.nats.signal("STOP"), |it| it.nats.signal("CONT")),
        (
            "NATS was cut off",
            |it| it.members.iter().for_each(|it| it.to_bus.set_cut(true)),
            |it| it.members.iter().for_each(|it| it.to_bus.set_cut(false)),
        ),
    ];
    let mut cluster = Cluster::of(3);
    let load = Load::on(&cluster);
    load.wait_for_play("beforehand");
    for (name, fault, heal) in faults {
        fault(&mut cluster);
        std::thread::sleep(OUTAGE);
        assert!(cluster.members.iter().all(|member| member.health() == Some(503)), "{name}");
        heal(&mut cluster);
        cluster.wait_until_whole();
        load.wait_for_play(&format!("after {name}"));
    }
    assert_eq!(audit(&cluster, load), 0);
}
