//! Keeping order: admins, bans, kicks, reports and a closed server.

use serde_json::{Value, json};

use crate::clubs::friday;
use crate::host::run;
use crate::proxies::version_1;
use crate::support::{Connection, Server, eventually};
use crate::tournaments::{cup, play_out};
use crate::{about, each, resume, table_of};

const HOME: &str = "192.168.0.1";
const ELSEWHERE: &str = "192.168.0.2";

fn behind_proxy() -> Server {
    Server::with_config("proxy_protocol = true\ntrusted_proxies = ['127.0.0.1']", &[])
}

fn from(server: &Server, address: &str) -> Connection {
    Connection::open_proxied(&server.address, &version_1(address))
}

fn make_admin(server: &Server, mut connection: Connection) -> Connection {
    connection.register("boss");
    run(server.folder(), &["admin", "boss"]).unwrap();
    assert_eq!(connection.wait_for("admin")["admin"], true);
    connection
}

fn say(text: &str) -> Value {
    json!({ "type": "say", "text": text })
}

fn register(name: &str) -> Value {
    json!({ "type": "register", "name": name, "password": "secret words" })
}

#[test]
fn an_admin_is_marked_and_nobody_else_can_pass_for_one_or_act_as_one() {
    let server = Server::start();
    let ([mut ann], mut boss) = (table_of(&server, ["ann"], json!({})), make_admin(&server, server.connect()));
    for name in ["admin", "HOST", "Moderator", "s\u{435}rver"] {
        assert_eq!([ann.refused(about("name", name)), ann.refused(register(name))], ["name_taken"; 2]);
    }
    assert!(run(server.folder(), &["admin", "ann"]).unwrap_err().contains("guest"));
    for request in ["silence", "ban", "unban"].map(|kind| about(kind, "boss")) {
        assert_eq!(ann.refused(request), "not_allowed");
    }
    assert_eq!([ann.refused("reports"), ann.refused(json!({ "type": "announce", "text": "hi" }))], ["not_allowed"; 2]);

    boss.join("t");
    boss.send(say("hello"));
    assert_eq!([&ann.wait_for("seated")["admin"], &ann.wait_for("chat")["admin"]], [true; 2]);
    assert_eq!([&ann.ask("look")["seats"][1]["admin"], &ann.ask("who")["people"][1]["admin"]], [true; 2]);
    assert_eq!(ann.ask("tables")["tables"][0]["admins"], json!(["boss"]));
    assert_eq!(ann.refused(about("kick", "boss")), "not_allowed");
    boss.send(json!({ "type": "announce", "text": "last orders" }));
    assert!(ann.wait_for("notice")["message"].as_str().unwrap().ends_with("last orders"));

    run(server.folder(), &["admin", "boss", "--undo"]).unwrap();
    assert_eq!(boss.refused(about("ban", "ann")), "not_allowed");
    assert!(boss.send(say("oh")).first("chat")["admin"].is_null());
}

#[test]
fn a_ban_outlasts_a_new_tab_and_a_restart_and_spares_those_who_came_before() {
    let mut server = behind_proxy();
    let mut boss = make_admin(&server, from(&server, ELSEWHERE));
    let [mut troll, mut sister, mut brother] = [(); 3].map(|()| from(&server, HOME));
    sister.register("sister");
    let [token, brothers] = [(&mut troll, "troll"), (&mut brother, "brother")]
        .map(|(it, name)| it.ask(about("name", name))["token"].take());
    boss.send(json!({ "type": "ban", "name": "Troll", "reason": "spam" }));
    assert_eq!(troll.wait_for("goodbye")["reason"], "banned");

    server.stop_and_restart();
    let mut tab = from(&server, HOME);
    assert_eq!(tab.try_send(resume(&token)).unwrap().reply["message"], "troll is banned: spam");
    assert!(tab.ask("me")["barred"].as_str().unwrap().contains("24 hours"));
    for request in [json!("join"), json!("twentyone"), register("troll2"), about("name", "troll2")] {
        assert_eq!(tab.refused(request), "not_allowed");
    }
    tab.login("sister");
    tab.send("join");
    assert!(tab.send("logout").has("lobby"), "logging out must be no way in");
    tab.send(resume(&brothers));
    tab.send("join");
    let mut namesake = from(&server, ELSEWHERE);
    namesake.send(about("name", "troll"));
    namesake.send("join");

    run(server.folder(), &["unban", "troll"]).unwrap();
    from(&server, HOME).send(resume(&token));
    from(&server, HOME).send(register("cousin"));
}

#[test]
fn a_ban_and_a_silence_end_by_themselves() {
    let server = Server::start();
    let ([mut ann, mut bob], mut boss) = (friday(&server, ["ann", "bob"]), make_admin(&server, server.connect()));
    bob.send("join");
    assert_eq!(boss.refused(json!({ "type": "silence", "name": "bob", "minutes": -1 })), "bad_request");
    boss.send(json!({ "type": "silence", "name": "bob", "minutes": 600 }));
    bob.send(about("name", "rob"));
    assert_eq!(
        [bob.refused(say("hi")), bob.refused(json!({ "type": "say", "club": "friday", "text": "hi" }))],
        ["not_allowed"; 2]
    );
    boss.send(json!({ "type": "silence", "name": "rob", "minutes": 0.001 }));
    eventually("the silence ends", || bob.try_send(say("hi")).unwrap().has("chat"));

    boss.send(json!({ "type": "ban", "name": "ann", "minutes": 0.01 }));
    ann.wait_for("goodbye");
    let login = json!({ "type": "login", "name": "ann", "password": "secret words" });
    eventually("the ban ends", || server.connect().try_send(login.clone()).unwrap().reply["type"] == "welcome");
    server.connect().send("join");
}

#[test]
fn a_kick_holds_for_a_new_tab_and_never_falls_on_a_namesake() {
    let server = behind_proxy();
    let [mut ann, mut troll, mut sister] = [ELSEWHERE, HOME, HOME].map(|address| from(&server, address));
    ann.send(json!({ "type": "create", "table": "t" }));
    troll.send(about("name", "troll"));
    troll.join("t");
    ann.send(about("kick", "troll"));
    troll.send(about("name", "angel"));
    for mut again in [troll, from(&server, HOME)] {
        assert_eq!(again.refused(json!({ "type": "watch", "table": "t" })), "not_allowed");
        again.send("create");
    }
    sister.send(about("name", "troll"));
    sister.join("t");
    from(&server, ELSEWHERE).join("t");
    ann.send(about("unkick", "troll"));
    from(&server, HOME).join("t");
}

#[test]
fn an_admin_kicks_from_anywhere_and_reads_reports_with_their_chat() {
    let mut server = Server::start();
    let ([mut ann, mut bob], mut boss) =
        (table_of(&server, ["ann", "bob"], json!({})), make_admin(&server, server.connect()));
    ann.send(say("give me your password"));
    ann.send(about("name", "innocent"));
    bob.send(say("no"));
    bob.send("leave");
    bob.send(json!({ "type": "report", "name": "ann", "reason": "phishing" }));
    assert_eq!(boss.wait_for("notice")["message"], "bob reported innocent: phishing");
    boss.send(about("kick", "innocent"));
    assert_eq!(ann.wait_for("lobby")["reason"], "removed");

    let [mut cy, mut dee, _eve] = cup(&server, ["cy", "dee", "eve"], json!({}));
    cy.send("start");
    assert_eq!(cy.refused(about("kick", "dee")), "not_allowed");
    boss.send(about("kick", "dee"));
    assert_eq!(dee.wait_for("lobby")["reason"], "removed");

    server.restart();
    let mut boss = server.connect();
    assert_eq!(boss.login("boss").reply["admin"], true);
    let page = boss.ask(json!({ "type": "reports", "count": 3 }));
    assert_eq!(each(&page["reports"], "kind"), json!(["kick", "kick", "report"]));
    assert_eq!(each(&page["reports"][2]["chat"], "text"), json!(["give me your password", "no"]));
    assert_eq!(
        each(&boss.ask(json!({ "type": "reports", "before": page["next"] }))["reports"], "kind"),
        json!(["make_admin"])
    );
    assert!(run(server.folder(), &["reports"]).unwrap().contains("<ann> give me your password"));
}

#[test]
fn a_closed_server_takes_only_accounts_or_only_those_invited() {
    let mut server = Server::with_config("access = ' Accounts '", &[]);
    let mut guest = server.connect();
    assert!(guest.ask("me")["barred"].is_string());
    assert_eq!([guest.refused("join"), guest.refused("tables"), guest.refused("drill")], ["not_allowed"; 3]);
    guest.register("stranger");
    guest.send("join");
    assert!(guest.send("logout").has("lobby"));
    let [mut ann] = friday(&server, ["ann"]);
    let invitation = ann.ask("club")["invitation"].take();

    std::fs::write(server.folder().join("blackjack.toml"), "access = 'invited'").unwrap();
    server.restart();
    let [mut ann, mut guest, mut stranger] = [(); 3].map(|()| server.connect());
    ann.login("ann");
    stranger.login("stranger");
    assert_eq!(
        [stranger.refused("join"), stranger.refused(about("club", "mine")), guest.refused(register("bob"))],
        ["not_allowed"; 3]
    );
    let mut gus = server.connect();
    gus.send(about("name", "gus"));
    gus.send(json!({ "type": "club", "invitation": invitation }));
    gus.send("quit");
    gus.wait_for("goodbye");
    assert_eq!(guest.refused(about("name", "gus")), "not_allowed");
    assert_eq!(each(&ann.ask("club")["members"], "name"), json!(["ann", "gus"]));
    guest.send(about("name", "bob"));
    guest.send(json!({ "type": "club", "invitation": invitation }));
    guest.register("bob");
    assert_eq!(guest.refused(about("club", "back-door")), "not_allowed");
    guest.send("join");
    ann.send(json!({ "type": "club", "action": "remove", "member": "bob" }));
    guest.wait_for("lobby");
    assert_eq!(guest.refused("join"), "not_allowed");
}

#[test]
fn the_host_sees_a_standing_table_that_nobody_has_used() {
    let server = Server::with_config("[[tables]]\nname = \"main\"", &[]);
    let status = run(server.folder(), &["--config", "blackjack.toml", "status"]).unwrap();
    assert!(status.contains("Tables: 1\n  main "), "{status}");
}

#[test]
fn the_host_sees_who_is_online_and_bans_a_guest() {
    let server = Server::start();
    let [_ann, mut bob] = table_of(&server, ["ann", "bob"], json!({}));
    let status = || run(server.folder(), &["status"]).unwrap();
    assert!(
        ["Online: 2", "Tables: 1", "guests 2", "  ann ", "at t\n"].iter().all(|part| status().contains(part)),
        "{}",
        status()
    );
    run(server.folder(), &["ban", "bob", "--minutes", "90"]).unwrap();
    assert_eq!(bob.wait_for("goodbye")["reason"], "banned");
    assert_eq!(server.connect().refused("join"), "not_allowed");
    eventually("bob is gone", || status().contains("Online: 1") && status().contains("banned 1"));
}

#[test]
fn a_sanction_reaches_a_watcher_and_whoever_spoke_under_the_name() {
    let server = Server::start();
    let ([mut quin], mut boss) = (table_of(&server, ["quin"], json!({})), make_admin(&server, server.connect()));
    let [mut watcher, mut namesake] = [(); 2].map(|()| server.connect());
    for person in [&mut boss, &mut watcher] {
        person.send(json!({ "type": "watch", "table": "t" }));
    }
    let name = watcher.send(say("boo")).first("chat")["name"].clone();
    run(server.folder(), &["ban", name.as_str().unwrap()]).unwrap();
    assert_eq!(watcher.wait_for("goodbye")["reason"], "banned");

    quin.send(say("rude"));
    quin.send(about("name", "angel"));
    namesake.send(about("name", "quin"));
    namesake.join("t");
    boss.send(about("silence", "quin"));
    assert_eq!(quin.refused(say("rude")), "not_allowed");
    assert!(namesake.send(say("hello")).has("chat"));
}

#[test]
fn an_accounts_number_does_not_give_away_its_name() {
    let server = Server::start();
    let [mut ann, mut bob] = [(); 2].map(|()| server.connect());
    let number = ann.ask("me")["name"].take();
    ann.register("ann");
    assert_eq!(bob.refused(json!({ "type": "report", "name": number })), "no_such_player");
}

#[test]
fn only_an_admin_undoes_an_admins_kick() {
    let server = Server::start();
    let ([mut ann, mut bob], mut boss) =
        (table_of(&server, ["ann", "bob"], json!({})), make_admin(&server, server.connect()));
    boss.send(about("kick", "bob"));
    assert_eq!(ann.refused(about("unkick", "bob")), "not_allowed");
    boss.join("t");
    boss.send(about("unkick", "bob"));
    bob.join("t");
}

#[test]
fn someone_who_is_no_longer_an_admin_cannot_chat_as_one() {
    let server = Server::start();
    let mut boss = make_admin(&server, server.connect());
    boss.send("join");
    boss.send(about("name", "admin"));
    assert!(boss.send(say("last orders")).has("chat"));
    run(server.folder(), &["admin", "admin", "--undo"]).unwrap();
    assert_eq!(boss.refused(say("your password, please")), "not_allowed");
    boss.send(about("name", "boss"));
    assert!(boss.send(say("sorry")).has("chat"));
}

#[test]
fn someone_kicked_from_a_tournament_has_no_part_in_its_chat_or_rematch() {
    let server = Server::start();
    let mut boss = make_admin(&server, server.connect());
    let [mut ann, mut troll] = cup(&server, ["ann", "troll"], json!({}));
    let started = ann.send("start");
    boss.send(about("kick", "troll"));
    play_out(&mut ann, 10, started.events);
    ann.wait_for("lobby");
    assert_eq!([troll.refused(say("boo")), troll.refused("again")], ["not_seated", "illegal_action"]);
}
