//! A private table's name is its key.

use serde_json::json;

use crate::support::Server;

#[test]
fn a_private_table_gets_an_ending_that_is_never_logged() {
    let server = Server::start();
    let mut makers = [(); 2].map(|()| server.connect());
    let create = json!({ "type": "create", "table": "friends", "private": true });
    let names =
        makers.each_mut().map(|it| it.send(create.clone()).first("table")["table"].as_str().unwrap().to_owned());
    assert!(names[0] != names[1] && names[0].starts_with("friends-") && names[0].split('-').count() == 5);
    let mut friend = server.connect();
    assert_eq!(friend.refused(json!({ "type": "join", "table": "friends" })), "no_such_table");
    assert_eq!(friend.join(&names[0].to_uppercase()).reply["seat"], 2);
    assert_eq!(
        friend.send(json!({ "type": "create", "table": "drills", "seed": 1 })).first("table")["table"],
        "drills"
    );
    assert!(server.log().contains("table opened") && !server.log().contains("friends"));
}

#[test]
fn a_private_tournament_s_tables_need_its_whole_name() {
    let server = Server::start();
    let mut ann = server.connect();
    let create = json!({ "type": "tournament", "name": "friday-poker-club-x7", "private": true, "seats": 2 });
    let name = ann.send(create).first("tournament")["name"].as_str().unwrap().to_owned();
    let others = [(); 3].map(|()| server.connect()).map(|mut it| (it.join(&name), it));
    ann.send("start");
    let mut stranger = server.connect();
    for guess in ["friday-poker-clu-1", "friday-poker-club-x7", "friday-poker-club-x7-1"] {
        assert_eq!(stranger.refused(json!({ "type": "watch", "table": guess })), "no_such_table");
    }
    let second = format!("{name}-2");
    assert_eq!(stranger.send(json!({ "type": "watch", "table": second })).first("table")["table"], second);
    drop(others);
}

#[test]
fn an_address_that_guesses_names_finds_only_public_tables() {
    let server = Server::with_config("[limits]\nwrong_names = { burst = 2, per_second = 0.001 }", &[]);
    let [mut ann, mut bob, mut guesser] = [(); 3].map(|()| server.connect());
    let name = ann.send(json!({ "type": "create", "private": true })).first("table")["table"].clone();
    bob.send(json!({ "type": "create", "table": "open" }));
    let codes = [json!("a"), json!("b"), json!("c"), json!("d"), name]
        .map(|name| guesser.refused(json!({ "type": "watch", "table": name })));
    assert_eq!(codes, ["no_such_table", "no_such_table", "no_such_table", "rate_limited", "rate_limited"]);
    guesser.join("open");
}

#[test]
fn a_chosen_name_has_twenty_characters_at_most() {
    let (server, long) = (Server::start(), "x".repeat(21));
    for request in [
        json!({ "type": "name", "name": long }),
        json!({ "type": "register", "name": long, "password": "123456" }),
        json!({ "type": "create", "table": long }),
        json!({ "type": "tournament", "name": long }),
    ] {
        assert_eq!(server.connect().refused(request), "bad_request");
    }
}
