//! What decides a shoe: a practice `seed` wholly, and a copy of the database not at all.

use std::process::Command;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::host::{folder_holding, run};
use crate::restarts::come_back;
use crate::support::{Connection, Server};
use crate::{deal_until_turn, table_of};

/// The first two cards after each of the first `count` shuffles, for someone who always makes this play.
fn openings(server: &Server, start: Value, (deal, play): (&str, &str), count: usize) -> Vec<Vec<String>> {
    let mut player = server.connect();
    let (mut shoes, mut events) = (Vec::<Vec<String>>::new(), player.send(start).events);
    while shoes.len() <= count {
        for event in events {
            match (event["type"].as_str().unwrap(), shoes.last_mut()) {
                ("shuffle" | "twentyone_round", _) if event["discards"] != true => shoes.push(Vec::new()),
                ("card", Some(shoe)) => shoe.push(event["card"].to_string()),
                ("twentyone_hand", Some(shoe)) => shoe.extend([0, 1].map(|at| event["cards"][at].to_string())),
                _ => {}
            }
        }
        events = [deal, play].into_iter().flat_map(|request| player.try_send(request).unwrap().events).collect();
    }
    shoes[..count].iter().map(|shoe| shoe[..2].to_vec()).collect()
}

#[test]
fn a_seed_fixes_every_shoe_however_it_is_played() {
    let server = Server::with_flags(&["--no-limits"]);
    let rules = json!({ "decks": 1, "insurance": false, "penetration": 90 });
    let starts = [
        (json!({ "type": "create", "seed": 7, "chips": 100_000, "rules": rules }), "deal"),
        (json!({ "type": "twentyone", "seed": 7 }), "again"),
    ];
    for (start, deal) in starts {
        let [hit, stood] = ["hit", "stand"].map(|play| openings(&server, start.clone(), (deal, play), 12));
        assert_eq!(hit, stood);
        assert!(hit.windows(2).all(|pair| pair[0] != pair[1]), "{hit:?}");
        let first = blackjack_engine::shoe_order(1, &[], blackjack_engine::HashShuffler::from_number(7)).unwrap();
        assert_eq!(hit[0], [0, 1].map(|at| json!(first[at]).to_string()));
    }
}

fn seed_of(asker: &mut Connection, shoe: &Value) -> Option<String> {
    let reply = asker.try_send(json!({ "type": "shoe", "shoe": shoe })).unwrap().reply;
    reply["seed"].as_str().map(str::to_owned)
}

/// Servers on a backup of this one, and on a copy of its folder.
fn copies_of(server: &Server) -> [Server; 2] {
    run(server.folder(), &["backup", "copy.db"]).unwrap();
    let copy = TempDir::new().unwrap();
    let copied = Command::new("cp").arg("-a").arg(server.folder().join("data")).arg(copy.path()).status();
    assert!(copied.unwrap().success());
    [folder_holding(&std::fs::read(server.folder().join("copy.db")).unwrap()), copy].map(|folder| {
        let mut copy = Server::in_folder(folder, &[]);
        // A second start must not take it for the original.
        copy.restart();
        copy
    })
}

#[test]
fn only_the_original_shows_the_seeds_that_it_promised() {
    let mut live = Server::start();
    let [mut ann] = table_of(&live, ["ann"], json!({ "rules": { "decks": 1 } }));
    ann.register("ann");
    deal_until_turn(&mut ann, 5);
    let table = ann.ask("look");
    let copies = copies_of(&live);

    let mut shoes = vec![table["shoe"]["shoe"].clone(), table["next_shoe"].clone()];
    ann.send("stand");
    while shoes.len() < 6 {
        shoes.extend(ann.play_round(5).all("commitment").iter().map(|event| event["shoe"].clone()));
    }
    live.restart();
    let backup = std::fs::read(live.folder().join("copy.db")).unwrap();
    for shoe in &shoes[..5] {
        let seed = seed_of(&mut live.connect(), shoe).expect("the original shows it after a crash");
        assert!(!String::from_utf8_lossy(&backup).contains(&seed));
        assert!(copies.iter().all(|copy| seed_of(&mut copy.connect(), shoe).is_none()));
    }
}

#[test]
fn a_copy_keeps_the_cards_seen_in_twentyone_and_not_those_to_come() {
    let mut live = Server::start();
    let mut ann = live.connect();
    let token = ann.register("ann");
    ann.send("twentyone");
    let hand = ann.send("stand").first("twentyone_hand").clone();
    live.signal("TERM");
    live.wait();
    let [backup, folder] = copies_of(&live);
    live.restart();

    let [on_backup, on_folder, on_live] = [&backup, &folder, &live].map(|server| {
        let (mut ann, back) = come_back(server, &token);
        assert_eq!(back.first("twentyone_hand"), &hand);
        [(); 3].map(|()| ann.send("stand").first("twentyone_hand").clone())
    });
    assert!(on_backup != on_live && on_folder != on_live);
}
