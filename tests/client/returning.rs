//! Being the same player, in the same place, after the client or the server has gone and come back.

use std::fs;

use crate::home::{Home, friend};
use crate::relay::Relay;
use crate::support::Server;
use crate::terminal::Terminal;

/// The name and the chips in the top row.
fn whoever(terminal: &mut Terminal) -> String {
    let text = terminal.see("Lobby").see("chips").text();
    text.lines().next().unwrap().split_whitespace().skip(1).collect::<Vec<_>>().join(" ")
}

/// Plays a game that counts, which gives the server something to keep.
fn play_and_quit(mut terminal: Terminal) {
    terminal.see("Lobby").press("t").see("s stand").press("s").see("Round 2 of");
    assert!(terminal.press("q").see("Quit now?").press("y").ends_well());
}

#[test]
fn a_reopened_client_is_the_same_guest_and_one_beside_it_or_piped_is_another() {
    let server = Server::start();
    let home = Home::new(&server.address);
    let mut first = home.terminal("");
    let guest = whoever(first.see("Lobby").press("/name ann\r").see("playing as ann"));
    play_and_quit(first);

    let mut again = home.terminal("");
    assert_eq!(whoever(&mut again), guest);
    let mut second = home.terminal("");
    assert_ne!(whoever(&mut second), guest);
    again.press("s").see("1 game").press("\x03").ends_well();
    play_and_quit(second);

    assert!(!home.pipe("", "").out.contains("ann"));
    assert_eq!(whoever(&mut home.terminal("")), guest);
    assert!(!home.file("blackjack-client/tokens.json").exists());
}

#[test]
fn a_guest_who_registers_and_is_renamed_is_one_entry_in_the_released_format() {
    let server = Server::start();
    let home = Home::new(&server.address);
    play_and_quit(home.terminal(""));
    let mut ann = home.terminal("register ann open sesame");
    assert!(ann.see("logged in as ann").press("/name anna\r").see("logged in as anna").press("q").ends_well());
    let stored = fs::read(home.file("blackjack-client/tokens.json")).unwrap();
    let stored: serde_json::Value = serde_json::from_slice(&stored).unwrap();
    assert_eq!(stored, serde_json::json!([{"server": server.address, "name": "anna", "token": stored[0]["token"]}]));
    assert_eq!(fs::read_dir(home.file("blackjack-client/guests")).unwrap().count(), 0);
    home.terminal("--name anna stats").see("1 game");
}

#[test]
fn after_a_restart_a_guest_is_back_in_the_same_hand_unasked() {
    for mode in ["", "--plain"] {
        let mut server = Server::start();
        let relay = Relay::to(&server.address);
        let mut ann = Home::new(relay.address).terminal(&format!("{mode} create cards=Ts,6h,9d,Ac,4s"));
        ann.see(" bet").press("10\r").see("Your turn");
        server.signal("TERM");
        server.wait();
        relay.cut();
        server.restart();
        relay.lead_to(&server.address);
        ann.see("Connected again").see("stand").press("s\r").see("990 practice chips");
    }
}

#[test]
fn a_round_that_a_crash_made_void_is_told_on_coming_back() {
    let mut server = Server::start();
    let relay = Relay::to(&server.address);
    let mut ann = Home::new(relay.address).terminal("register ann open sesame");
    ann.see("logged in as ann").press("/create friends\r").see("Your bet");
    let mut bob = friend(&server, "bob");
    bob.does("join friends");
    // Bob never bets, so whatever the shoe holds, ann's stake stays down.
    ann.see("2 bob").press("\r").see("995 chips");
    relay.cut();
    server.restart();
    relay.lead_to(&server.address);
    ann.see("Connected again").see("1000 chips");
}

#[test]
fn a_killed_client_reopens_on_its_game_with_the_scorecard() {
    let server = Server::start();
    let home = Home::new(&server.address);
    home.terminal("twentyone cards=K,9,2,3").see("s stand").press("s").see("Your hand: 5").signal("KILL");
    home.terminal("twentyone").see("Your hand: 5").see("Rounds: 19 (-2)").signal("KILL");
    home.terminal("--plain").see("Round 1  K 9 (19)  cost 2").see("'stand':");
}

#[test]
fn a_round_that_ended_meanwhile_is_told_on_coming_back() {
    let server = Server::start();
    let mut bob = friend(&server, "bob");
    bob.does("create friends turn_seconds=0 cards=Ts,As,7h,Td,Kd,Tc");
    let relay = Relay::to(&server.address);
    let mut ann = Home::new(relay.address).terminal("--name ann join friends");
    ann.see("Your bet").press("10\r").see("Waiting for the others");
    bob.does("bet 10");
    ann.see("Waiting for bob");
    relay.cut();
    bob.wait_for("away");
    bob.does("stand");
    relay.lead_to(&server.address);
    ann.see("Connected again").see("+15 practice chips");
}
