//! After a tournament, `again` enters its rematch and nothing else.

use serde_json::json;

use crate::support::Server;
use crate::tournaments::{cup, play_together};
use crate::{cards, resume};

#[test]
fn a_rematch_keeps_its_terms_bots_and_maker_whoever_has_taken_its_name() {
    let mut server = Server::start();
    let mut players = cup(&server, ["ann", "bob", "cy"], json!({ "rounds": 1, "chips": 300 }));
    assert_eq!(players[0].refused("again"), "illegal_action");
    players[0].send(json!({ "type": "bot", "player": "basic" }));
    play_together(&mut players);
    server.stop_and_restart();
    let [mut ann, mut bob, mut cy, mut stranger] = [(); 4].map(|()| server.connect());
    [(&mut ann, "ann"), (&mut bob, "bob"), (&mut cy, "cy")].into_iter().for_each(|(it, name)| drop(it.login(name)));

    stranger.send(json!({ "type": "create", "table": "cup" }));
    bob.send("again");
    stranger.send("leave");
    let view = ann.send("again").first("tournament").clone();
    assert_eq!(
        json!([view["players"], view["maker"], view["chips"]]),
        json!([["bob", "basic-bot1", "ann"], "ann", 300])
    );
    ann.send("start");
    let late = cy.send("again");
    assert!(late.first("tournament")["name"] == view["name"] && late.first("tournament")["entered"] == false);
}

#[test]
fn someone_who_was_offline_at_the_end_of_a_private_tournament_gets_its_podium_and_rematch() {
    let server = Server::with_config("return_seconds = 0.01", &[]);
    let [mut ann, mut bob] = [(); 2].map(|()| server.connect());
    let create = json!({
        "type": "tournament", "name": "cup", "private": true, "rounds": 1, "turn_seconds": 0, "bet_seconds": 0,
        "cards": cards("T T 8 9 7 T")
    });
    let name = ann.send(create).first("tournament")["name"].clone();
    let token = bob.ask("me")["token"].take();
    bob.join(name.as_str().unwrap());
    drop(bob);
    let over = play_together(std::slice::from_mut(&mut ann)).remove(0).reply;
    let mut bob = server.connect();
    assert_eq!(bob.send(resume(&token)).first("tournament_over"), &over);
    bob.send("again");
    let view = ann.send("again").first("tournament").clone();
    assert_eq!([&view["name"], &view["entrants"], &view["settings"]["private"]], [&name, &json!(2), &json!(true)]);
}
