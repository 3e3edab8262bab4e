//! Servers with the same database and bus are one cluster.

use serde_json::json;

use crate::cluster::Cluster;
use crate::{deal_to_both, eventually, plain_table};

#[test]
fn there_is_one_lobby_one_set_of_names_and_one_leaderboard() {
    let cluster = Cluster::of(3);
    let [mut ann, mut bob, mut cy] = [0, 1, 2].map(|server| cluster.connect(server));
    ann.register("ann");
    bob.send(json!({ "type": "name", "name": "bob" }));
    for name in ["Ann", "B0B"] {
        assert_eq!(cy.refused(json!({ "type": "name", "name": name })), "name_taken");
    }
    assert_eq!(cy.refused(json!({ "type": "register", "name": "bob", "password": "123456" })), "name_taken");

    let table = ann.send("join").first("table")["table"].clone();
    ann.play_round(10);
    assert_eq!(cy.refused(json!({ "type": "create", "table": table })), "name_taken");
    assert_eq!(cy.ask("tables")["tables"][0]["players"], json!(["ann"]));
    assert_eq!(cy.ask("leaderboard")["players"][0]["name"], "ann");
    assert_eq!(bob.send("join").first("table")["table"], table);
    cy.send(json!({ "type": "watch", "table": table }));
    cy.send(json!({ "type": "say", "text": "good luck" }));
    assert_eq!([&ann.wait_for("chat")["text"], &bob.wait_for("chat")["text"]], ["good luck"; 2]);
}

#[test]
fn a_table_whose_players_are_all_local_never_touches_the_bus() {
    let cluster = Cluster::of(2);
    let sent = || cluster.members.iter().map(|member| member.metric("bus_messages_total").unwrap()).sum::<usize>();
    let [mut ann, mut bob, mut cy] = [0, 0, 1].map(|server| cluster.connect(server));
    ann.register("ann");
    ann.send(plain_table("t"));
    bob.join("t");
    deal_to_both(&mut ann, &mut bob, 10);
    ann.send("stand");
    assert!(bob.send("stand").has("round_over"));
    assert_eq!((cy.ask("tables")["total"].as_u64(), sent()), (Some(1), 0));
    cy.join("t");
    assert!(sent() > 0);
}

#[test]
fn a_stake_that_was_left_on_one_server_cannot_be_spent_on_another() {
    let cluster = Cluster::of(3);
    let [mut ann, mut bob] = [0, 1].map(|server| cluster.connect(server));
    let token = ann.register("ann");
    bob.send(plain_table("first"));
    ann.join("first");
    deal_to_both(&mut bob, &mut ann, 300);
    let free = ann.ask("me")["balance"].take();
    ann.send("leave");

    let (mut again, back) = cluster.resume(2, &token);
    assert_eq!((&back.reply["balance"], &ann.wait_for("goodbye")["reason"]), (&free, &json!("replaced")));
    again.send(plain_table("second"));
    assert_eq!(again.refused(json!({ "type": "bet", "amount": free.as_u64().unwrap() + 1 })), "not_enough_chips");
    bob.send("stand");
    assert!(again.wait_for("notice")["message"].as_str().unwrap().contains("The round that you left at first"));
    let stored = cluster.query("SELECT balance / 10 FROM players WHERE name = 'ann'");
    assert_eq!([&again.ask("me"), &again.ask("look")].map(|reply| reply["balance"].to_string()), [&*stored; 2]);
}

#[test]
fn logins_on_every_server_at_once_stake_the_chips_only_once() {
    let cluster = Cluster::of(3);
    for attempt in 0..5 {
        let token = cluster.connect(0).register(&format!("ann{attempt}"));
        // Each table has someone who has yet to bet, so no stake is settled.
        let hosts = [0, 1, 2].map(|server| {
            let mut host = cluster.connect(server);
            host.send(plain_table(&format!("t{attempt}-{server}")));
            host
        });
        let stake_all = |server: usize| {
            let mut player = cluster.connect(server);
            player.try_send(json!({ "type": "resume", "token": token })).filter(|it| it.reply["account"] == true)?;
            player.try_send(json!({ "type": "join", "table": format!("t{attempt}-{}", (server + 1) % 3) }))?;
            player.try_send(json!({ "type": "bet", "amount": 1000 }))
        };
        std::thread::scope(|scope| _ = [0, 1, 2].map(|server| scope.spawn(move || stake_all(server))));
        stake_all(attempt % 3).unwrap();
        let mut bets = 0;
        for mut host in hosts {
            bets += host.ask("look")["seats"].as_array().unwrap().iter().filter(|seat| seat["bet"] == 1000).count();
        }
        assert_eq!(bets, 1);
    }
}

#[test]
fn a_rolling_upgrade_keeps_the_hand_and_its_cards() {
    let mut cluster = Cluster::of(3);
    let [mut ann, mut bob] = [0, 1].map(|server| cluster.connect(server));
    let tokens = [ann.register("ann"), bob.ask("me")["token"].take()];
    ann.send(plain_table("t"));
    bob.join("t");
    let before = deal_to_both(&mut ann, &mut bob, 10).reply;
    for server in 0..3 {
        cluster.members[server].server.stop_and_restart();
        cluster.wait_until_whole();
        let back = [0, 1].map(|index| cluster.resume((server + index + 1) % 3, &tokens[index]));
        assert!(back.iter().all(|(_, back)| !back.has("round_void")));
        [ann, bob] = back.map(|(player, _)| player);
        let mut now = ann.ask("look");
        now["id"].take();
        assert_eq!(now, before);
    }
    ann.send(json!({ "type": "stand", "turn": before["turns"][0]["turn"] }));
    assert!(bob.send("stand").has("result"));
}

#[test]
fn a_tournament_goes_on_across_servers_when_its_own_is_killed() {
    let mut cluster = Cluster::of(3);
    let mut players = [0, 1, 2].map(|server| cluster.connect(server));
    let tokens = [0, 1, 2].map(|index| players[index].register(&format!("p{index}")));
    players[0]
        .send(json!({ "type": "tournament", "name": "cup", "rounds": 3, "turn_seconds": 0.2, "bet_seconds": 0.2 }));
    eventually("it is listed", || players[1].ask("tournaments")["tournaments"].as_array().unwrap().len() == 1);
    players[1].join("cup");
    players[2].join("cup");
    eventually("it is stored", || cluster.query("SELECT record LIKE '%\"p2\"%' FROM tables") == "t");
    cluster.members[0].server.kill();
    players[1].wait_for("interrupted");

    players[0] = cluster.resume(1, &tokens[0]).0;
    players[0].send("start");
    let podiums = players.each_mut().map(|player| player.wait_for("tournament_over"));
    assert!(
        podiums[0]["places"].as_array().unwrap().len() == 3
            && podiums.iter().all(|it| it["places"] == podiums[0]["places"])
    );
    for player in &mut players {
        assert_eq!(player.ask("stats")["tournaments"]["played"], 1);
    }
}

#[test]
fn servers_whose_players_want_the_same_names_and_change_servers_do_not_deadlock() {
    let cluster = Cluster::of(2);
    let tokens: Vec<_> = (0..8).map(|_| cluster.connect(0).ask("me")["token"].take()).collect();
    let churn = |server: usize, index: usize| {
        for step in 0..15 {
            let (mut player, number) =
                (cluster.connect(server), if server == 0 { index + step } else { 99 - index - step } % 8);
            let resume = json!({ "type": "resume", "token": tokens[number] });
            for request in
                [resume, plain_table(&format!("t{number}")), json!({ "type": "name", "name": format!("n{number}") })]
            {
                player.try_send(request);
            }
        }
    };
    std::thread::scope(|scope| (0..16).for_each(|index| _ = scope.spawn(move || churn(index % 2, index / 2))));
    for member in &cluster.members {
        assert!(!member.server.log().contains("the store refused"), "{}", member.server.log());
    }
}
