//! A club's evening, on the full screen.

use serde_json::json;

use crate::home::{Home, friend};
use crate::support::{Server, server_command};

#[test]
fn a_guest_joins_a_club_finds_it_the_next_time_and_is_asked_to_its_tournament() {
    let (server, name) = (Server::start(), json!({ "type": "club", "name": "friday" }));
    let (mut ann, home) = (server.connect(), Home::new(&server.address));
    ann.register("ann");
    let invitation = ann.ask(name)["invitation"].take();
    (0..20).for_each(|_| drop(server.connect().send(json!({ "type": "club", "invitation": invitation }))));
    let mut bob = home.terminal(&format!("--name bob club join {}", invitation.as_str().unwrap()));
    bob.see("Club friday, with 22 members");
    ann.does("tell friday eight sharp");
    bob.see("<ann to friday> eight sharp").see("c chat").press("c").see("/tell friday").press("hi all\r");
    assert_eq!(ann.wait_for("chat")["text"], "hi all");
    assert!(bob.see("<bob to friday> hi all").press("\x03").ends_well());

    let mut bob = home.terminal("");
    bob.see("Your club").see("Enter open");
    ann.does("tournament cup club=friday");
    bob.see("ann has opened the tournament cup for friday").see("j join them").press("j").see("2 entered");
    ann.does("start;pause");
    bob.see("PAUSED");
}

#[test]
fn an_admin_is_marked_and_someone_banned_is_told_why_they_cannot_play() {
    let server = Server::start();
    let mut boss = friend(&server, "boss");
    boss.register("boss");
    assert!(server_command(server.folder()).args(["admin", "boss"]).output().unwrap().status.success());
    boss.wait_for("admin");
    boss.does("create den");
    let mut troll = Home::new(&server.address).terminal("--name troll join den");
    troll.see("Your bet").see("admin");
    boss.does("say behave");
    troll.see("<boss (admin)> behave");
    boss.does("ban troll 2 hours spam");
    troll.see("You have been banned");
    Home::new(&server.address).terminal("--name troll2").see("Someone at your address has been banned");
}
