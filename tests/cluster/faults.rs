//! What one table's players see when a server or a service fails.

use serde_json::{Value, json};

use crate::club::Club;
use crate::support::Connection;
use crate::{deal_to_both, eventually, plain_table};

/// Ann is on the first server, which has the table, and bob on the second. It is her turn. Returns what she sees.
fn mid_hand(club: &Club) -> ([Connection; 2], [Value; 2], Value) {
    let [mut ann, mut bob] = [0, 1].map(|server| club.connect(server));
    let tokens = [ann.register("ann"), bob.register("bob")];
    ann.send(plain_table("t"));
    bob.join("t");
    let table = deal_to_both(&mut ann, &mut bob, 10).reply;
    ([ann, bob], tokens, table)
}

fn notice(player: &mut Connection) -> String {
    player.wait_for("notice")["message"].as_str().unwrap().to_owned()
}

fn stored_rounds(club: &Club) -> u64 {
    club.query("SELECT count(*) FROM rounds").parse().unwrap()
}

#[test]
fn a_killed_server_s_table_comes_back_as_of_its_last_settled_round() {
    let mut club = Club::of(2);
    let ([_, mut bob], tokens, before) = mid_hand(&club);
    club.members[0].server.kill();
    assert!(notice(&mut bob).contains("cannot be reached"));
    assert_eq!(bob.wait_for("goodbye")["reason"], "shutdown");

    let [(mut ann, back), (mut bob, _)] = tokens.each_ref().map(|token| club.resume(1, token));
    assert_eq!([&back.first("round_void")["round"], &back.first("table")["round"]], [&before["round"]; 2]);
    assert_eq!(back.first("table")["balance"].as_f64().unwrap(), before["balance"].as_f64().unwrap() + 10.0);
    assert!(ann.ask(json!({ "type": "shoe", "shoe": before["shoe"]["shoe"] }))["seed"].is_string());
    assert_ne!(deal_to_both(&mut ann, &mut bob, 10).reply["shoe"]["shoe"], before["shoe"]["shoe"]);
}

#[test]
fn a_server_that_was_frozen_neither_pays_nor_deals_and_joins_again() {
    let club = Club::of(2);
    let [mut ann, mut bob] = [0, 0].map(|server| club.connect(server));
    let token = ann.register("ann");
    ann.send(plain_table("t"));
    bob.join("t");
    deal_to_both(&mut ann, &mut bob, 10);
    let stored = stored_rounds(&club);

    club.members[0].server.signal("STOP");
    ann.write("{\"type\":\"double\"}\n");
    bob.write("{\"type\":\"stand\"}\n");
    let (mut elsewhere, back) = club.resume(1, &token);
    assert!(back.has("round_void"));
    club.members[0].server.signal("CONT");
    let last_words: String = std::iter::from_fn(|| ann.line()).collect();
    assert!(!last_words.contains("\"card\"") && !last_words.contains("\"result\""), "{last_words}");
    club.wait_until_whole();
    assert_eq!((stored_rounds(&club), &elsewhere.ask("me")["balance"]), (stored, &back.reply["balance"]));
}

#[test]
fn a_commit_checks_the_lease_even_while_the_server_believes_that_it_has_it() {
    let club = Club::of(1);
    let mut ann = club.connect(0);
    ann.register("ann");
    ann.send(plain_table("t"));
    while !ann.bet(10).has("turn") {}
    let stored = stored_rounds(&club);
    club.query("DELETE FROM servers");
    assert!(ann.try_send("stand").is_none_or(|exchange| !exchange.has("result")));
    club.wait_until_whole();
    assert_eq!(stored_rounds(&club), stored);
}

#[test]
fn a_round_waits_for_a_database_that_is_down_and_is_paid_once() {
    let mut club = Club::of(2);
    let ([mut ann, mut bob], ..) = mid_hand(&club);
    ann.send("stand");
    let stored = stored_rounds(&club);
    club.postgres.kill();
    bob.write("{\"type\":\"stand\"}\n");
    for player in [&mut ann, &mut bob] {
        let told = player.until("notice");
        assert!(!told.has("result") && told.reply["message"].as_str().unwrap().contains("paused"));
    }
    assert!(club.members.iter().all(|member| member.health() == Some(503)));
    assert_eq!(club.connect(0).refused(json!({ "type": "name", "name": "cy" })), "unavailable");

    club.postgres.start();
    assert!([&mut ann, &mut bob].into_iter().all(|player| player.until("round_over").has("result")));
    club.wait_until_whole();
    assert_eq!(stored_rounds(&club), stored + 2);
}

#[test]
fn a_commit_whose_answer_is_lost_counts_once() {
    let club = Club::of(1);
    let mut ann = club.connect(0);
    ann.register("ann");
    ann.send(plain_table("t"));
    club.members[0].to_database.lose_commit_answers(6);
    let mut played = 0;
    while club.members[0].to_database.answers_to_lose() > 0 {
        played += u64::from(ann.play_round(5).has("result"));
    }
    assert!(played > 0);
    let balance = ann.ask("me")["balance"].take();
    let stored = club.query(&format!("SELECT rounds, balance / 10.0 = {balance} FROM players WHERE name = 'ann'"));
    assert_eq!((stored, stored_rounds(&club)), (format!("{played}|t"), played));
}

#[test]
fn a_move_made_while_the_bus_is_down_is_played_once_when_it_is_back() {
    let mut club = Club::of(2);
    let ([mut ann, mut bob], ..) = mid_hand(&club);
    club.nats.kill();
    ann.send("stand");
    bob.write("{\"type\":\"hit\",\"id\":\"hit\"}\n");
    assert!(notice(&mut bob).contains("cannot be reached") && notice(&mut ann).contains("clocks have stopped"));
    eventually("both say that they lack the bus", || club.members.iter().all(|member| member.health() == Some(503)));

    club.nats.start();
    let replayed = bob.until("ok");
    let acted: Vec<_> = replayed.all("acted").iter().map(|event| &event["action"]).collect();
    assert_eq!(acted, ["stand", "hit"]);
    assert!(!bob.send("who").has("acted"));
    club.wait_until_whole();
}

#[test]
fn a_server_that_alone_lacks_the_bus_hands_its_tables_over() {
    let club = Club::of(2);
    let ([mut ann, _bob], tokens, before) = mid_hand(&club);
    club.members[0].to_bus.set_cut(true);
    assert_eq!(ann.wait_for("goodbye")["reason"], "shutdown");
    assert_ne!(club.members[0].health(), Some(200));
    let (_, back) = club.resume(1, &tokens[0]);
    assert!(!back.has("round_void") && back.first("table")["dealer"] == before["dealer"]);
    club.members[0].to_bus.set_cut(false);
    club.wait_until_whole();
}

#[test]
fn nonsense_on_the_bus_stops_no_server() {
    let club = Club::of(2);
    let (players, tokens, _) = mid_hand(&club);
    let ids: Vec<u64> = club.query("SELECT id FROM servers").lines().map(|id| id.parse().unwrap()).collect();
    let mut bus = std::net::TcpStream::connect(("127.0.0.1", club.nats.port())).unwrap();
    let mut bytes = b"CONNECT {\"verbose\":false}\r\n".to_vec();
    for (from, to) in [(ids[0], ids[1]), (ids[1], ids[0]), (7, ids[0])] {
        let unreadable = [[from, 1, 0, u64::MAX].map(u64::to_be_bytes).as_flattened(), b"{\"Order\":\xff\n"].concat();
        for packet in [&b""[..], b"short", &unreadable] {
            bytes.extend([format!("PUB blackjack.{to} {}\r\n", packet.len()).as_bytes(), packet, b"\r\n"].concat());
        }
    }
    std::io::Write::write_all(&mut bus, &bytes).unwrap();
    let [_, mut bob] = players;
    assert_eq!(bob.wait_for("goodbye")["reason"], "shutdown");
    eventually("bob is back in his hand", || {
        let back = club.connect(1).try_send(json!({ "type": "resume", "token": tokens[1] }));
        back.is_some_and(|back| back.has("table") && back.first("table")["phase"] == "playing")
    });
    assert!(club.members.iter().all(|member| !member.server.log().contains("panicked")));
}
