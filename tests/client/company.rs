//! Seats, chips and the other people at a table, on the full screen.

use crate::home::{Home, friend};
use crate::support::Server;

#[test]
fn each_seat_has_its_own_bet_and_an_extra_one_can_be_given_back() {
    let server = Server::start();
    let mut ann = Home::new(&server.address).terminal("--name ann create cards=Ts,9s,7h,Td,9d,Tc");
    ann.see("Your bet").press("a").see("2 ann").press("10\t\t50").see("Enter bet 10 [50]").press("\r");
    ann.see_hand(20).see("s stand").press("s").see_hand(18).see("s stand").press("s");
    ann.see("20 win +10").see("18 win +50").see("Enter bet 10 50");
    ann.press("x").see_no("2 ann").see("1 ann").see("Enter bet 10 ");
}

#[test]
fn a_rebuy_is_offered_only_where_it_would_cover_the_lowest_bet() {
    let server = Server::with_config("starting_chips = 100", &[]);
    let mut ann = Home::new(&server.address).terminal("create min_bet=200");
    assert!(!ann.see("Too few chips").text().contains("u rebuy"));
    ann.press("/create min_bet=25 chips=35 cards=Ts,Th,6d,Tc\r").see("Your bet").press("\r");
    ann.see("s stand").press("s").see("10 practice chips").see("u rebuy").press("u").see("Enter bet 25");
}

#[test]
fn watchers_renames_and_mutes_show_in_a_list_that_keeps_itself_fresh() {
    let server = Server::start();
    let mut bob = friend(&server, "bob");
    bob.does("create friends cards=Ts,9s,7h,Td,9d,Tc");
    let mut ann = Home::new(&server.address).terminal("--name ann join friends");
    ann.see("Your bet").see("not ranked").press("\r").see("Waiting for the others");
    bob.does("bet 10;stand");
    ann.see("s stand").press("s").see("You win 5");
    bob.does("name rob");
    ann.see("bob is now called rob").see("1 rob").see("20 win +10").see("You win 5");
    ann.press("/mute rob\r").press("w").see("made the table, muted");
    let mut cy = friend(&server, "cy");
    cy.does("watch friends");
    ann.see("cy   watching");
}

#[test]
fn a_ranked_table_is_marked_in_the_lobby_and_at_the_table() {
    let server = Server::start();
    let mut bob = friend(&server, "bob");
    bob.does("play");
    let mut ann = Home::new(&server.address).terminal("");
    ann.see("yes     Casino").press("\r").see("  ranked · Casino");
}

#[test]
fn after_two_missed_clocks_a_player_sits_out_until_they_are_back() {
    let server = Server::start();
    let mut bob = friend(&server, "bob");
    bob.does("create friends bet_seconds=0.05 cards=Ts,7h,Td,Tc,Ts,7h,Td,Tc");
    let mut ann = Home::new(&server.address).terminal("--name ann join friends");
    ann.see("Your bet");
    for _ in 0..2 {
        if !bob.bet(10).has("turn") {
            bob.wait_for("turn");
        }
        bob.does("stand");
    }
    ann.see("You are sitting out").see("Enter I'm back").see("Round 3").press("\r").see("Your bet");
}

#[test]
fn twentyone_is_left_freely_before_a_move_and_at_a_stated_cost_after_one() {
    let server = Server::start();
    let home = Home::new(&server.address);
    let mut ann = home.terminal("");
    ann.see("Lobby").press("t").see("s stand").press("l").see("Lobby").press("t").see("s stand");
    assert!(ann.press("q").ends_well());
    let mut ann = home.terminal("stats");
    ann.see("0 games").press("q/twentyone cards=K,9,2,3\r").see("s stand").press("s").see("Your hand: 5");
    ann.press("l").see("Your final score will be 14.").press("n").see("Rounds: 19 (-2)");
}
