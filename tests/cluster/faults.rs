//! What one table's players see when a server or a service fails.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::Command;

use serde_json::{Value, json};

use crate::cluster::Cluster;
use crate::services::{Service, database_url};
use crate::support::Connection;
use crate::{deal_to_both, eventually, plain_table};

/// Ann is on the first server, which has the table, and bob on the second. It is her turn. Returns what she sees.
fn mid_hand(cluster: &Cluster) -> ([Connection; 2], [Value; 2], Value) {
    let [mut ann, mut bob] = [0, 1].map(|server| cluster.connect(server));
    let tokens = [ann.register("ann"), bob.register("bob")];
    ann.send(plain_table("t"));
    bob.join("t");
    let table = deal_to_both(&mut ann, &mut bob, 10).reply;
    ([ann, bob], tokens, table)
}

fn notice(player: &mut Connection) -> String {
    player.wait_for("notice")["message"].as_str().unwrap().to_owned()
}

fn stored_rounds(cluster: &Cluster) -> u64 {
    cluster.query("SELECT count(*) FROM rounds").parse().unwrap()
}

#[test]
fn a_killed_server_s_table_comes_back_as_of_its_last_settled_round() {
    let mut cluster = Cluster::of(2);
    let ([_, mut bob], tokens, before) = mid_hand(&cluster);
    cluster.members[0].server.kill();
    assert!(notice(&mut bob).contains("cannot be reached"));
    let stayed = bob.until("betting");
    assert!(stayed.has("round_void") && stayed.has("interrupted") && stayed.has("table"), "{stayed:?}");

    let (mut ann, back) = cluster.resume(1, &tokens[0]);
    assert_eq!([&back.first("round_void")["round"], &back.first("table")["round"]], [&before["round"]; 2]);
    assert_eq!(back.first("table")["balance"].as_f64().unwrap(), before["balance"].as_f64().unwrap() + 10.0);
    assert!(ann.ask(json!({ "type": "shoe", "shoe": before["shoe"]["shoe"] }))["seed"].is_string());
    assert_ne!(deal_to_both(&mut ann, &mut bob, 10).reply["shoe"]["shoe"], before["shoe"]["shoe"]);
}

#[test]
fn a_server_that_was_frozen_neither_pays_nor_deals_and_joins_again() {
    let cluster = Cluster::of(2);
    let [mut ann, mut bob] = [0, 0].map(|server| cluster.connect(server));
    let token = ann.register("ann");
    ann.send(plain_table("t"));
    bob.join("t");
    deal_to_both(&mut ann, &mut bob, 10);
    let stored = stored_rounds(&cluster);

    cluster.members[0].server.signal("STOP");
    ann.write("{\"type\":\"double\"}\n");
    bob.write("{\"type\":\"stand\"}\n");
    let (mut elsewhere, back) = cluster.resume(1, &token);
    assert!(back.has("round_void"));
    cluster.members[0].server.signal("CONT");
    let last_words: String = std::iter::from_fn(|| ann.line()).collect();
    assert!(!last_words.contains("\"card\"") && !last_words.contains("\"result\""), "{last_words}");
    cluster.wait_until_whole();
    assert_eq!((stored_rounds(&cluster), &elsewhere.ask("me")["balance"]), (stored, &back.reply["balance"]));
}

#[test]
fn a_commit_checks_the_lease_even_while_the_server_believes_that_it_has_it() {
    let cluster = Cluster::of(1);
    let mut ann = cluster.connect(0);
    ann.register("ann");
    ann.send(plain_table("t"));
    while !ann.bet(10).has("turn") {}
    let stored = stored_rounds(&cluster);
    cluster.query("DELETE FROM servers");
    assert!(ann.try_send("stand").is_none_or(|exchange| !exchange.has("result")));
    cluster.wait_until_whole();
    assert_eq!(stored_rounds(&cluster), stored);
}

#[test]
fn a_round_waits_for_a_database_that_is_down_and_is_paid_once() {
    let mut cluster = Cluster::of(2);
    let ([mut ann, mut bob], ..) = mid_hand(&cluster);
    ann.send("stand");
    let stored = stored_rounds(&cluster);
    cluster.postgres.kill();
    bob.write("{\"type\":\"stand\"}\n");
    for player in [&mut ann, &mut bob] {
        let told = player.until("notice");
        assert!(!told.has("result") && told.reply["message"].as_str().unwrap().contains("paused"));
    }
    assert!(cluster.members.iter().all(|member| member.health() == Some(503)));
    assert_eq!(cluster.connect(0).refused(json!({ "type": "name", "name": "cy" })), "unavailable");

    cluster.postgres.start();
    assert!([&mut ann, &mut bob].into_iter().all(|player| player.until("round_over").has("result")));
    cluster.wait_until_whole();
    assert_eq!(stored_rounds(&cluster), stored + 2);
}

#[test]
fn a_commit_whose_answer_is_lost_counts_once() {
    let cluster = Cluster::of(1);
    let mut ann = cluster.connect(0);
    ann.register("ann");
    ann.send(plain_table("t"));
    cluster.members[0].to_database.lose_commit_answers(6);
    let mut played = 0;
    while cluster.members[0].to_database.answers_to_lose() > 0 {
        played += u64::from(ann.play_round(5).has("result"));
    }
    assert!(played > 0);
    let balance = ann.ask("me")["balance"].take();
    let stored = cluster.query(&format!("SELECT rounds, balance / 10.0 = {balance} FROM players WHERE name = 'ann'"));
    assert_eq!((stored, stored_rounds(&cluster)), (format!("{played}|t"), played));
}

#[test]
fn a_move_made_while_the_bus_is_down_is_played_once_when_it_is_back() {
    let mut cluster = Cluster::of(2);
    let ([mut ann, mut bob], ..) = mid_hand(&cluster);
    cluster.nats.kill();
    ann.send("stand");
    bob.write("{\"type\":\"hit\",\"id\":\"hit\"}\n");
    assert!(notice(&mut bob).contains("cannot be reached") && notice(&mut ann).contains("clocks have stopped"));
    eventually("both say that they lack the bus", || cluster.members.iter().all(|member| member.health() == Some(503)));

    cluster.nats.start();
    let replayed = bob.until("ok");
    let hits = |events: Vec<&Value>| events.iter().filter(|event| event["action"] == "hit").count();
    assert_eq!(hits(replayed.all("acted")), 1, "{replayed:?}");
    assert!(!bob.send("who").has("acted"));
    assert_eq!(hits(ann.send("who").all("acted")), 1);
    cluster.wait_until_whole();
}

#[test]
fn a_server_that_alone_lacks_the_bus_hands_its_tables_over() {
    let cluster = Cluster::of(2);
    let ([mut ann, _bob], tokens, before) = mid_hand(&cluster);
    cluster.members[0].to_bus.set_cut(true);
    assert_eq!(ann.wait_for("goodbye")["reason"], "shutdown");
    assert_ne!(cluster.members[0].health(), Some(200));
    let (_, back) = cluster.resume(1, &tokens[0]);
    assert!(!back.has("round_void") && back.first("table")["dealer"] == before["dealer"]);
    cluster.members[0].to_bus.set_cut(false);
    cluster.wait_until_whole();
}

#[test]
fn a_stranger_on_the_bus_reads_nothing_and_changes_nothing() {
    let cluster = Cluster::of(2);
    let ([mut ann, mut bob], ..) = mid_hand(&cluster);
    let mut bus = BufReader::new(TcpStream::connect(("127.0.0.1", cluster.nats.port())).unwrap());
    bus.get_mut().write_all(b"CONNECT {\"verbose\":false,\"echo\":false}\r\nSUB > 1\r\n").unwrap();
    overhear(&mut bus);
    bob.send(json!({ "type": "say", "text": "a secret plan" }));
    let mut sent = Vec::new();
    for (subject, packet) in overhear(&mut bus) {
        assert!(!String::from_utf8_lossy(&packet).contains("secret plan"));
        let changed = [&packet[..20], &[!packet[20]], &packet[21..]].concat();
        for packet in [&b""[..], b"short", &changed, &packet] {
            sent.extend([format!("PUB {subject} {}\r\n", packet.len()).as_bytes(), packet, b"\r\n"].concat());
        }
    }
    assert!(!sent.is_empty());
    bus.get_mut().write_all(&sent).unwrap();
    overhear(&mut bus);
    assert!(!bob.send("who").has("interrupted"));
    assert_eq!(ann.send("stand").all("chat").len(), 1);
    assert!(bob.send("stand").has("result"));
}

/// The subjects and packets that a subscriber to NATS has been sent so far.
fn overhear(bus: &mut BufReader<TcpStream>) -> Vec<(String, Vec<u8>)> {
    bus.get_mut().write_all(b"PING\r\n").unwrap();
    let mut packets = Vec::new();
    loop {
        let line = bus.lines().next().unwrap().unwrap();
        match line.split(' ').collect::<Vec<_>>()[..] {
            ["PONG"] => return packets,
            ["MSG", subject, _, length] => {
                let mut packet = vec![0; length.parse().unwrap()];
                bus.read_exact(&mut packet).unwrap();
                packets.push((subject.to_owned(), packet));
            }
            _ => {}
        }
    }
}

#[test]
fn a_server_that_stops_only_pauses_those_who_play_at_its_tables_from_another() {
    let mut cluster = Cluster::of(2);
    let [mut ann, mut bob, mut cy] = [1, 1, 0].map(|server| cluster.connect(server));
    cy.send(plain_table("t"));
    ann.join("t");
    bob.join("t");
    cy.send("leave");
    let before = deal_to_both(&mut ann, &mut bob, 10).reply;
    cluster.members[0].server.signal("TERM");
    assert!(cluster.members[0].server.wait().success());
    let moved = ann.send("stand");
    assert!(!moved.has("round_void") && moved.first("table")["dealer"] == before["dealer"], "{moved:?}");
    assert!(bob.send("stand").has("result"));
}

#[test]
fn a_resume_whose_connection_has_closed_does_not_throw_out_a_later_one() {
    let mut cluster = Cluster::of(3);
    let sit = |index| {
        let mut player = cluster.connect(0);
        player.send(plain_table(&format!("t{index}")));
        json!({ "type": "resume", "token": player.ask("me")["token"] })
    };
    let resumes: Vec<_> = (0..8).map(sit).collect();
    cluster.members[0].server.kill();
    resumes.iter().for_each(|resume| cluster.connect(1).write(format!("{resume}\n")));
    eventually("each has been claimed", || cluster.query("SELECT min(claim) FROM players") == "1");
    let resume_elsewhere = |resume| {
        let mut player = cluster.connect(2);
        player.write(format!("{resume}\n"));
        player
    };
    let mut players: Vec<_> = resumes.iter().map(resume_elsewhere).collect();
    players.iter_mut().for_each(|player| assert!(player.until("welcome").has("table")));
    eventually("the earlier connections have ended", || cluster.members[1].metric("connections") <= Some(1));
    players.iter_mut().for_each(|player| assert!(player.play_round(10).has("round_over")));
}

#[test]
fn a_server_on_another_bus_does_not_start() {
    let (cluster, other_bus) = (Cluster::of(1), Service::nats(&[]));
    let (database, bus) = (database_url(cluster.postgres.port()), format!("nats://127.0.0.1:{}", other_bus.port()));
    let mut server = Command::new(env!("CARGO_BIN_EXE_blackjack-server"));
    let output = server.args(["--listen", "127.0.0.1:0", "--database", &database, "--bus", &bus]).output().unwrap();
    assert!(!output.status.success() && String::from_utf8_lossy(&output.stderr).contains("same --bus"), "{output:?}");
    cluster.wait_until_whole();
}
