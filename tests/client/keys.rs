//! Keys that were not meant: pressed ahead, pressed twice, or part of a word or a paste.

use crate::home::Home;
use crate::support::Server;

#[test]
fn keys_pressed_ahead_never_answer_a_turn_not_yet_seen() {
    let server = Server::start();
    let mut ann = Home::new(&server.address).terminal("create cards=2s,9h,3h,9c,4d,5s,6d");
    ann.see("Your bet").press("\r").see("♠").press("s").see_hand(5).see("h hit");
    ann.press("h").see_hand(9).see("h hit");
    ann.press("\x1b[200~stand\r\x1b[201~/hint\r").see("Your best play is to hit");
    assert!(ann.text().contains("►9"), "{}", ann.text());
}

#[test]
fn commands_typed_without_a_slash_are_not_taken_for_keys() {
    let server = Server::start();
    let mut ann = Home::new(&server.address).terminal("");
    ann.see("p play").press("create friends cards=8s,6h,8h,Tc,3d\r").see("Friends can come with: join friends");
    ann.see("Your bet").press("bet 20\r").see("p split").press("hint\r").see("split*");
    ann.press("split\r").see_hand(11);
    let mut bob = Home::new(&server.address).terminal("");
    bob.see("j join by name").press("jfriends\r").see("2 guest-2");
}

#[test]
fn however_many_keys_have_been_used_a_word_is_a_command_and_a_paste_is_not_played() {
    let server = Server::start();
    let mut ann = Home::new(&server.address).terminal("create cards=2,9,2,9,2,2,3,K");
    ann.see("Your bet").press("\r").see_hand(4);
    for total in [6, 8, 11] {
        ann.see("h hit").press("h").see_hand(total);
    }
    ann.type_out("hint\r", 40).see("Your best play is to hit");
    ann.press("shall we split the pot?\rhit\rs\r").see("not a command");
    ann.press("\x1b[27u").press("ah, so sad\r").see("looked like text");
    ann.press("\x1b[27u").type_out("chart\r", 40).see("Esc close").press("\x1b[27u").see_no("Esc close");
    ann.press("chello\r").see("> hello").see_hand(11).see("h hit");
    assert!(!ann.text().contains("2 guest"), "{}", ann.text());
}

#[test]
fn register_typed_in_full_makes_the_account_that_it_names() {
    let server = Server::start();
    Home::new(&server.address).terminal("").see("p play").press("register ann open sesame\r").see("logged in as ann.");
}

#[test]
fn a_key_pressed_twice_does_not_answer_what_comes_next() {
    let server = Server::start();
    let mut ann = Home::new(&server.address).terminal("twentyone cards=K,9,2,3,4");
    ann.see("s stand").type_out("ss", 130).see("Your hand: 5").press("h").see("Your hand: 9").see("Round 2 of");

    let mut bob = Home::new(&server.address).terminal("drill seed=1");
    bob.see("Your play").type_out("ss", 130).see("Question 2").press("l").see("of 1 right");
}
