//! Clubs: their members, tables, chat and seasons.

use serde_json::{Value, json};

use crate::support::{Connection, Server, eventually};
use crate::tournaments::play_together;
use crate::{about, each, resume};

/// The first has an account, and owns `friday`. The others are guests, who have joined it.
pub(crate) fn friday<const N: usize>(server: &Server, names: [&str; N]) -> [Connection; N] {
    let mut invitation = None;
    names.map(|name| {
        let mut member = server.connect();
        if let Some(invitation) = &invitation {
            member.send(about("name", name));
            member.send(json!({ "type": "club", "invitation": invitation }));
        } else {
            member.register(name);
            invitation = Some(member.ask(about("club", "friday"))["invitation"].take());
        }
        member
    })
}

fn act(action: &str, member: &str) -> Value {
    json!({ "type": "club", "name": "friday", "action": action, "member": Some(member).filter(|it| !it.is_empty()) })
}

fn tell(text: &str) -> Value {
    json!({ "type": "say", "club": "Friday", "text": text })
}

/// Returns the podium.
fn play_evening(players: &mut [Connection], name: &str) -> Value {
    players[0].send(json!({ "type": "tournament", "name": name, "club": "friday", "rounds": 2 }));
    players[0].send(json!({ "type": "bot", "player": "basic" }));
    players[1..].iter_mut().for_each(|player| drop(player.join(name)));
    let podium = play_together(players).remove(0).reply["places"].take();
    players.iter_mut().for_each(|player| drop(player.wait_for("lobby")));
    podium
}

#[test]
fn a_guest_joins_by_a_link_and_finds_the_club_and_its_chat_after_a_restart() {
    let mut server = Server::start();
    let ([mut ann], mut bob) = (friday(&server, ["ann"]), server.connect());
    assert_eq!(bob.refused(about("club", "saturday")), "not_allowed");
    assert_eq!(bob.refused(json!({ "type": "club", "invitation": "friday" })), "no_such_club");
    assert_eq!(bob.refused(tell("let me in")), "no_such_club");
    ann.send(tell("eight o'clock"));

    let invitation = ann.ask(about("club", "FRIDAY"))["invitation"].take();
    let link = format!(" https://cards.example.com/#club={} ", invitation.as_str().unwrap().to_uppercase());
    let token = bob.ask(about("name", "bob"))["token"].take();
    let club = bob.ask(json!({ "type": "club", "invitation": link }));
    assert_eq!(
        [each(&club["members"], "name"), each(&club["members"], "role")],
        [json!(["ann", "bob"]), json!(["owner", "member"])]
    );
    assert_eq!(each(&club["chat"], "text"), json!(["eight o'clock"]));
    let line = format!("Club  join {}", invitation.as_str().unwrap());
    assert_eq!(bob.ask(json!({ "type": "club", "invitation": line }))["name"], "friday");

    ann.send(json!({ "type": "create", "private": true }));
    assert_eq!(bob.send(tell("<b>late</b>")).first("chat")["club"], "friday");
    assert_eq!(ann.wait_for("chat")["text"], "<b>late</b>");
    assert_eq!(
        bob.ask(about("club", "friday"))["members"][0],
        json!({ "name": "ann", "role": "owner", "account": true, "online": true, "table": null })
    );

    drop(bob);
    eventually("bob is offline", || ann.ask(about("club", "friday"))["members"][1]["online"] == false);
    ann.send(tell("where is bob?"));
    server.stop_and_restart();
    let mut bob = server.connect();
    let back = bob.send(resume(&token));
    assert_eq!(
        [&back.reply["clubs"], &back.all("chat").last().unwrap()["text"]],
        [&json!(["friday"]), &json!("where is bob?")]
    );
    assert_eq!(bob.ask("tables")["clubs"], json!([{ "name": "friday", "role": "member", "members": 2, "online": 1 }]));
    assert_eq!(bob.ask("club")["chat"].as_array().unwrap().len(), 3);
}

#[test]
fn a_clubs_table_is_listed_and_open_to_members_alone() {
    let mut server = Server::start();
    let ([mut ann, mut bob], mut eve) = (friday(&server, ["ann", "bob"]), server.connect());
    eve.register("eve");
    assert_eq!(eve.refused(about("club", "friday")), "name_taken");
    assert_eq!(eve.refused(json!({ "type": "create", "club": "friday" })), "no_such_club");
    assert_eq!(
        ann.send(json!({ "type": "create", "table": "den", "club": "friday" })).first("table")["club"],
        "friday"
    );
    assert_eq!(bob.wait_for("invited")["table"], "den");
    let club = bob.ask("club");
    assert_eq!(
        [each(&club["tables"], "table"), each(&club["members"], "table")],
        [json!(["den"]), json!(["den", null])]
    );
    assert_eq!(each(&bob.ask("tables")["tables"], "club"), json!(["friday"]));

    server.stop_and_restart();
    let [mut ann, mut eve] = ["ann", "eve"].map(|name| {
        let mut person = server.connect();
        person.login(name);
        person
    });
    assert_eq!(eve.ask("tables")["total"], 0);
    for kind in ["join", "watch", "wait"] {
        assert_eq!(eve.refused(json!({ "type": kind, "table": "den" })), "not_allowed");
    }
    assert_ne!(eve.send("join").first("table")["table"], "den");
    assert_eq!(ann.ask("look")["table"], "den");
    assert!(ann.send("logout").has("lobby"), "a stranger must not inherit a member's seat");
}

#[test]
fn the_owner_runs_the_club_and_a_removed_member_loses_their_seat_and_the_invitation() {
    let server = Server::start();
    let [mut ann, mut bob, mut cy] = friday(&server, ["ann", "bob", "cy"]);
    let old = cy.ask("club")["invitation"].take();
    ann.send(json!({ "type": "create", "table": "den", "club": "friday" }));
    cy.join("den");
    for action in ["remove", "promote", "hand_over", "delete", "new_invitation"] {
        assert_eq!(bob.refused(act(action, "cy")), "not_allowed", "{action}");
    }
    assert_eq!([ann.refused(act("promote", "bob")), ann.refused(act("leave", ""))], ["not_allowed"; 2]);
    bob.register("bob");
    ann.send(act("promote", "BOB"));
    assert_eq!(bob.refused(act("remove", "ann")), "not_allowed");

    assert_ne!(bob.ask(act("remove", "cy"))["invitation"], old);
    cy.wait_for("lobby");
    assert_eq!(cy.refused(json!({ "type": "club", "invitation": old })), "no_such_club");
    assert_eq!(cy.refused(json!({ "type": "join", "table": "den" })), "not_allowed");

    assert_eq!(each(&ann.ask(act("hand_over", "bob"))["members"], "role"), json!(["moderator", "owner"]));
    bob.send(json!({ "type": "delete_account", "password": "secret words" }));
    assert_eq!(ann.ask("club")["role"], "owner");
    ann.send(act("delete", ""));
    ann.wait_for("lobby");
    assert_eq!([ann.refused(act("show", "")), ann.refused("season")], ["no_such_club"; 2]);
}

#[test]
fn a_season_adds_up_the_people_beaten_names_its_champion_and_forgets_a_deleted_account() {
    let mut server = Server::start();
    let mut players = friday(&server, ["ann", "bob", "cyrano"]);
    players[2].register("cyrano");
    players[2].send(tell("good luck"));
    assert_eq!(players[0].refused(json!({ "type": "season", "close": true })), "not_allowed");
    let podiums = ["first", "second"].map(|name| play_evening(&mut players, name));

    let season = players[1].ask(json!({ "type": "season", "club": "friday" }));
    assert_eq!(each(&season["results"], "name"), json!(["first", "second"]));
    assert_eq!(each(&season["results"][1]["places"], "name"), each(&podiums[1], "name"));
    let lines = season["players"].as_array().unwrap();
    assert!(lines.len() == 3 && lines.is_sorted_by_key(|line| -line["points"].as_i64().unwrap()));
    for line in lines {
        let [(first, won), (second, won_again)] = podiums.each_ref().map(|podium| {
            let people = || podium.as_array().unwrap().iter().filter(|it| it["name"] != "basic-bot1");
            let own = people().find(|it| it["name"] == line["name"]).unwrap()["place"].as_u64();
            (people().filter(|other| other["place"].as_u64() > own).count(), u32::from(own == Some(1)))
        });
        let expected = json!([first + second, [first, first + second], 2, won + won_again]);
        assert_eq!(json!([line["points"], line["race"], line["played"], line["wins"]]), expected);
    }

    assert_eq!(players[1].refused(json!({ "type": "season", "close": true })), "not_allowed");
    let closed = players[0].ask(json!({ "type": "season", "close": true }));
    let mut notices = std::iter::repeat_with(|| players[1].wait_for("notice")["message"].to_string());
    assert!(notices.find(|notice| notice.contains("champion")).unwrap().contains(lines[0]["name"].as_str().unwrap()));
    assert_eq!([&closed["champions"][0], &closed["closed"]], [&lines[0]["name"], &json!(true)]);
    players[2].send(json!({ "type": "delete_account", "password": "secret words" }));
    server.restart();
    let mut ann = server.connect();
    ann.login("ann");
    assert_eq!(json!([ann.ask("season")["number"], ann.ask("season")["players"]]), json!([2, []]));
    let past = ann.ask(json!({ "type": "season", "number": 1 }));
    assert_eq!(each(&past["players"], "points"), each(&season["players"], "points"));
    assert!(!format!("{past}{}", ann.ask("club")).contains("cyrano"));
}

#[test]
fn chosen_cards_win_no_points() {
    let server = Server::start();
    let mut players = friday(&server, ["ann", "bob"]);
    players[0].send(json!({ "type": "tournament", "name": "cup", "club": "friday", "rounds": 1, "seed": 1 }));
    assert_eq!(players[1].ask("tournaments")["tournaments"][0]["club"], "friday");
    players[1].join("cup");
    play_together(&mut players);
    assert_eq!(players[0].ask("season")["results"], json!([]));
}

#[test]
fn beating_only_bots_is_no_win() {
    let server = Server::start();
    let mut players = friday(&server, ["ann"]);
    assert!((0..50).any(|week| play_evening(&mut players, &format!("week-{week}"))[0]["name"] == "ann"));
    let line = players[0].ask("season")["players"][0].take();
    assert_eq!([&line["wins"], &line["points"]], [0; 2]);
}

#[test]
fn a_member_who_is_removed_while_away_loses_their_seat_and_hears_nothing_more() {
    let server = Server::start();
    let [mut ann, mut bob, mut cy] = friday(&server, ["ann", "bob", "cy"]);
    ann.send(json!({ "type": "create", "table": "den", "club": "friday" }));
    let [token, _] = [&mut bob, &mut cy].map(|member| {
        member.join("den");
        member.ask("me")["token"].take()
    });
    drop((bob, cy));
    ["bob", "cy"].into_iter().for_each(|name| drop(ann.send(act("remove", name))));
    ann.send(json!({ "type": "say", "text": "the new invitation" }));
    let back = server.connect().send(resume(&token));
    assert!(!back.has("table") && !back.has("chat"));
    eventually("both seats are free", || each(&ann.ask("look")["seats"], "name") == json!(["ann"]));
}

#[test]
fn a_removed_member_is_out_of_the_clubs_tournament_and_of_the_chat_after_one() {
    let server = Server::start();
    let mut players = friday(&server, ["ann", "bob", "cy"]);
    play_evening(&mut players, "first");
    let [mut ann, mut bob, mut cy] = players;
    ann.send(act("remove", "cy"));
    assert_eq!(cy.refused(json!({ "type": "say", "text": "boo" })), "not_seated");
    ann.send(json!({ "type": "say", "text": "gg" }));
    assert_eq!(bob.wait_for("chat")["text"], "gg");
    assert!(!cy.send("ping").has("chat"));

    ann.send(json!({ "type": "tournament", "name": "second", "club": "friday", "rounds": 50, "bet_seconds": 0 }));
    bob.join("second");
    ann.send("start");
    bob.send("leave");
    let mut may_rejoin = || bob.ask("tournaments").to_string().contains(r#""rejoin":true"#);
    assert!(may_rejoin());
    ann.send(act("remove", "bob"));
    eventually("bob is out", || !may_rejoin());
}

#[test]
fn a_member_who_is_removed_in_mid_tournament_is_not_told_to_join_it_again() {
    let server = Server::start();
    let [mut ann, mut bob] = friday(&server, ["ann", "bob"]);
    ann.send(json!({ "type": "tournament", "name": "cup", "club": "friday", "bet_seconds": 0 }));
    bob.join("cup");
    ann.send("start");
    ann.send(act("remove", "bob"));
    assert_eq!(bob.wait_for("lobby")["message"], "You have withdrawn from cup.");
}
