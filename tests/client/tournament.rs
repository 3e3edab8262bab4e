//! A tournament on the full screen and line by line.

#[path = "../../protocol/tests/tournament/cup.rs"]
mod cup;

use cup::*;
use serde_json::json;

use crate::home::{Home, friend};
use crate::script::{Script, ok};
use crate::support::Server;

#[test]
fn someone_who_is_being_played_for_can_come_back() {
    let server = Script::start();
    let mut ann = Home::new(server.address).terminal("join cup");
    server.answer(json!({"type": "join", "table": "cup"}), [playing(3), table(3), bet_turn(2), ok()]);
    let sitting_out = |out| json!({"type": "sitting_out", "seat": 1, "name": "ann", "out": out});
    server.tell([sitting_out(true)]);
    ann.see("You missed two clocks").see("Enter I'm back").press("\r");
    server.answer(json!({"type": "back"}), [sitting_out(false), ok()]);
    ann.see("You are back in the game").see_no("I'm back");
}

#[test]
fn one_is_made_from_the_lobby_started_and_played_to_its_podium() {
    let server = Script::start();
    let mut ann = Home::new(server.address).terminal("");
    ann.see("o tournament").press("ocup\t\t\t\t8").see("tournament cup casino rounds=15 eliminate=8").press("\r");
    let wanted = json!({"type": "tournament", "name": "cup", "preset": "casino", "rounds": 15.0, "eliminate": [8.0]});
    server.answer(wanted, [entering(7), ok()]);
    ann.see("7 entered").see("join cup").press("s");
    server.answer(json!({"type": "start"}), [playing(1), table(1), stacks(), bet_turn(2), ok()]);
    ann.see("Round 1 of 15, 14 left · bob leads, 1250 · You are 2nd").see("1250 (B)").see("297.5");
    // Enter does nothing out of turn, so the next request is the one for the standings.
    ann.see("Waiting for bob to bet").see("300 tournament chips").press("\r").press("t");
    server.answer(json!({"type": "standings"}), [standings()]);
    ann.see("Mistakes").press("q").see_no("Mistakes");
    server.tell([bet(2, 40), bet_turn(1)]);
    ann.see("Your bet").press("25").see("Enter bet 25").press("\r");
    server.answer(json!({"type": "bet", "amount": 25}), [bet(1, 25), ok()]);
    assert_eq!(ann.see("●25").bells(), 1);
    server.tell([playing(15), json!({"type": "last_round", "round": 15}), betting(15)]);
    ann.see("LAST ROUND").press("l").see("You will bet the minimum.").press("n");
    server.tell(over(7));
    ann.see("You finish 7th of 7")
        .see("2000 chips")
        .press("\r")
        .see("Esc to the lobby")
        .press("\x1b")
        .see("No public table");
}

#[test]
fn a_listed_one_is_entered_and_its_waiting_room_outlasts_a_drop() {
    let server = Script::start();
    server.list(listed());
    let mut ann = Home::new(server.address).terminal("");
    ann.see("Tournament, in 5 min").press("\r");
    let scheduled = with(entering(3), json!({"maker": null, "starts_in": 290}));
    server.answer(json!({"type": "join", "table": "cup"}), [scheduled, ok()]);
    assert!(!ann.see("Starts in 4:").text().contains("s start"));
    server.precede("resume", entering(4));
    server.hang_up();
    assert!(ann.see("Connected again").text().contains("4 entered"));
}

#[test]
fn someone_who_is_out_goes_from_table_to_table() {
    let server = Script::start();
    let mut ann = Home::new(server.address).terminal("watch cup");
    let stage = with(playing(3), json!({"is_final": false, "tables": ["cup-2", "cup"], "out": true, "place": 12}));
    let watched = with(table(3), json!({"you": [], "balance": null}));
    server.answer(json!({"type": "watch", "table": "cup"}), [stage, watched, ok()]);
    ann.see("You finished 12th").see("e watch cup-2").press("e");
    server.answer(json!({"type": "watch", "table": "cup-2"}), [ok()]);
}

#[test]
fn line_by_line_an_open_bet_is_asked_for_again_after_a_drop() {
    let server = Script::start();
    let mut ann = Home::new(server.address).terminal("--plain join cup");
    server.answer(json!({"type": "join", "table": "cup"}), [entering(2), ok()]);
    ann.see("Entered: ann and bob.");
    [playing(4), table(4), stacks(), bet_turn(1)].into_iter().for_each(|event| server.precede("resume", event));
    server.hang_up();
    ann.see("Your bet: 5 to 300").see("Connected again").press("max\r");
    server.answer(json!({"type": "bet", "amount": "max"}), [bet(1, 300), ok()]);
    ann.see("You bet 300.").press("leave\r").see("You will bet the minimum until you join again.");
}

#[test]
fn the_first_to_ask_for_a_rematch_makes_it_and_the_others_enter() {
    let server = Server::start();
    let mut cy = friend(&server, "cy");
    cy.does("tournament cup rounds=1 chips=300 bet_seconds=0 turn_seconds=0 cards=A,A,A,9,K,K,K,9");
    let mut ann = Home::new(&server.address).terminal("--name ann join cup");
    ann.see("2 entered");
    let mut bob = Home::new(&server.address).terminal("--plain --name bob join cup");
    bob.see("Waiting for cy");
    cy.does("start;bet 10");
    ann.see("Your bet").press("20\r");
    bob.see("Your bet").press("30\r").see("For a rematch, type again.");
    ann.see("a play again").press("a").see("1 entered").see("300 chips").see("s start");
    bob.press("again\r").see("Waiting for ann to start");
}

#[test]
fn withdrawing_asks_first() {
    let server = Server::start();
    let mut ann = Home::new(&server.address).terminal("tournament cup bet_seconds=0");
    ann.see("1 entered").press("/bot basic\r").see("2 entered").press("/start\r").see("Your bet");
    ann.press("/withdraw\r").see("Withdraw now? You cannot come back.").press("y").see("You finished 2nd of 2");
}
