//! The full-screen client.

use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use serde_json::json;

use crate::home::{Home, USUAL, friend};
use crate::pictures::{full_table, play_twentyone};
use crate::relay::Relay;
use crate::script::Script;
use crate::support::Server;
use crate::terminal::Terminal;

#[test]
fn a_round_with_a_split_offers_exactly_the_legal_keys() {
    let server = Server::start();
    let mut ann = Home::new(&server.address).terminal("create cards=8s,Ah,8h,7c,3d,Ks,Td");
    ann.see("Your bet").press("20").see("Enter bet 20").press("\r").see("Insurance?");
    assert_eq!(ann.moves(), "Insurance? y insure for 10 n decline");
    assert!(ann.text().contains('▒') && ann.text().contains("Shoe 308"), "{}", ann.text());
    ann.press("n").see("Your turn");
    assert_eq!(ann.moves(), "Your turn h hit s stand d double p split r surrender");
    ann.press("p").see_hand(11).see("h hit");
    assert_eq!(ann.moves(), "Your turn h hit s stand d double");
    ann.press("r").press("p").press("i").see("Your best play is to double").see("double*");
    ann.press("d").see_hand(18).see("s stand").press("s").see("You win 40");
    for shown in ["21 win +40", "18 push", "soft 18", "1040 practice chips", "Enter bet 20"] {
        ann.see(shown);
    }
    assert!(!ann.text().contains('▒') && ann.bells() == 0);
    ann.press("v").see("Review").see("4 decisions").press("\x1b").see_no("Review");
    assert!(ann.press("q").ends_well());
}

#[test]
fn an_action_keeps_its_place_when_others_are_not_on_offer() {
    let server = Server::start();
    let mut ann = Home::new(&server.address).terminal("create cards=8s,9h,8h,7c,3d,Ks,Td,2c,3c,9c,4d");
    let place = |ann: &Terminal, key: &str| ann.text().lines().nth_back(1).unwrap().find(key).unwrap();
    ann.see("Your bet").press("\r").see("p split");
    let before = ["s stand", "r surrender"].map(|key| place(&ann, key));
    ann.press("s").see("Your bet").press("\r").see_hand(12).see("r surrender");
    assert!(!ann.text().contains("p split"));
    assert_eq!(["s stand", "r surrender"].map(|key| place(&ann, key)), before);
}

#[test]
fn refused_text_is_not_kept_and_advice_comes_with_a_slash() {
    let server = Server::start();
    let mut ann = Home::new(&server.address).terminal("create cards=Ts,6h,9d,Ac,4s");
    ann.see("Your bet").press("9999\r").see("from 5 to 500").see("Enter bet 5 ").press("50").see("Enter bet 50 ");
    ann.press("/nice one\r").see("Type /say");
    ann.press("/all in\r").see("Your turn").see("●500").press("/leave\r").see("Leave now? Your hands will stand.");
    ann.press("n").see("s stand");
}

#[test]
fn twentyone_is_played_by_single_keys_and_ends_the_client() {
    let server = Server::start();
    let mut ann = Home::new(&server.address).terminal("twentyone cards=Q,K,7,7,7,3,A,3,2,8,J,2,K,K");
    play_twentyone(ann.see("Your hand: 20")).see("Final score: 73,  Your rank: Jack");
    assert!(ann.press("n").ends_well());
    assert_eq!(ann.text().trim(), "Goodbye!");
}

#[test]
fn it_shows_that_it_is_reconnecting_and_comes_back_to_the_hand() {
    let server = Server::start();
    let relay = Relay::to(&server.address);
    let mut ann = Home::new(relay.address).terminal("create cards=Ts,6h,9d,Ac,4s");
    ann.see("Your bet").press("\r").see("Your turn");
    relay.cut();
    ann.see("Reconnecting").press("h").press("/stats\r").see("Not connected");
    relay.lead_to(&server.address);
    ann.see("Connected again").see_hand(19).see("s stand").press("s").see("19 lose -5");
}

#[test]
fn after_a_restart_an_account_is_back_by_itself() {
    let mut server = Server::start();
    let relay = Relay::to(&server.address);
    let mut ann = Home::new(relay.address).terminal("");
    ann.see("Lobby").press("rann\r").see("Choose a password").press("open sesame\ropen sesame\r");
    ann.see("logged in as ann").press("p").see("Your bet");
    server.signal("TERM");
    ann.see("Reconnecting");
    relay.cut();
    server.wait();
    server.restart();
    relay.lead_to(&server.address);
    ann.see("Connected again").see("Your bet");
    assert!(ann.text().lines().next().unwrap().contains("ann") && !ann.has_shown("sesame"));
}

#[test]
fn chat_is_only_ever_text_and_the_bell_rings_in_company() {
    let server = Server::start();
    let mut bob = friend(&server, "bob");
    bob.does("create friends cards=Ts,9s,6h,9d,8d,Ac");
    let mut ann = Home::new(&server.address).terminal("--name ann join friends");
    ann.see("Your bet");
    let text = format!("<b>hi</b>\u{1b}[2J\u{1b}]0;x\u{7}\u{202e}\r\n{} The round is void.", "x".repeat(53));
    bob.send(json!({"type": "say", "text": text}));
    ann.see("<bob> <b>hi</b>[2J]0;x").see("<bob> The round is void.").press("c<i>hello\r");
    assert_eq!(bob.wait_for("chat")["text"], "<i>hello");
    bob.does("bet 10");
    ann.see("●10").press("\r").see("Waiting for bob");
    assert!(ann.bells() == 0 && !ann.has_shown("\u{202e}"));
    bob.does("stand");
    let clock = ann.see("Your turn").moves();
    ann.see_no(clock.split(" h hit").next().unwrap()).see("Your turn 2");
    assert_eq!(ann.bells(), 1);
    ann.press("l").see("Your hands will stand").press("y").see("Lobby");
}

#[test]
fn the_lobby_lists_tables_and_its_form_makes_one() {
    let server = Server::start();
    let mut bob = friend(&server, "bob");
    bob.does("create den european");
    let mut ann = Home::new(&server.address).terminal("--name ann");
    ann.see("Seated: bob").see("European").see("dealer stands on soft 17").see("%");
    ann.press("w").see("You are watching").press("j").see("2 ann").press("l").see("Lobby");
    ann.press("s").see("Net chips").press("q").press("b").see("net chips won").press("\t").see("at Twenty-One");
    ann.press("q").press("nFriday night\t\x1b[C\x1b[C\t900\r").see("The lowest bet (900) cannot be more");
    ann.press("90\r").see("Bets 90-500");
    let tables = bob.ask("tables");
    assert_eq!(
        (&tables["tables"][1]["table"], &tables["tables"][1]["game"]),
        (&"Friday-night".into(), &"double-deck".into())
    );
}

#[test]
fn a_full_table_fits_80_by_24_and_any_other_size_is_survived() {
    let server = Server::start();
    let mut ann = Home::new(&server.address).terminal("--name ann");
    let _friends = full_table(&server, &mut ann);
    let whole =
        ["1 bob", "2 Zoë", "7 ann", "8♠", "K♥", "10♠", "Q♠", "21 ●20", "26 bust", "19 ●100", "►11", "split them"];
    whole.iter().for_each(|part| _ = ann.see(part));
    ann.resize((170, 50)).see("Chat").see("esperanza_the");
    ann.resize((40, 10)).see("Make the window");
    let mut random = ChaCha8Rng::seed_from_u64(21);
    for _ in 0..40 {
        ann.resize((random.random_range(60..200), random.random_range(20..60))).see_hand(11);
    }
    ann.resize(USUAL);
    whole.iter().for_each(|part| _ = ann.see(part));
    assert!(ann.terminate().ends_well());
}

#[test]
fn ascii_without_colour_loses_nothing() {
    let server = Server::start();
    let home = Home::new(&server.address);
    let mut ann =
        Terminal::open(home.client("--ascii --name Zoë create cards=Ts,6h,9d,Tc,Ks").env("NO_COLOR", "1"), USUAL);
    ann.see("Your bet").press("\r").see_hand(19).see("|d").see("s stand").press("s").see("19 win +5").see("26 bust");
    assert!(ann.bytes.is_ascii() && !ann.has_shown("38;5;") && !ann.has_shown("48;5;"));
}

#[test]
fn no_run_of_keys_breaks_it() {
    let server = Server::start();
    let mut keys: Vec<String> = "hsdprynivcgbolujwtmax?/+-0159 é漢\r\t\x7f".chars().map(String::from).collect();
    keys.extend(
        ["\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D", "\x1b[5~", "\x1b[6~", "\x1b[H", "\x1b[F", "\r", "\r"]
            .map(String::from),
    );
    let mut random = ChaCha8Rng::seed_from_u64(21);
    for first in ["", "create seed=1", "create classic"] {
        let mut ann = Home::new(&server.address).terminal(first);
        ann.see("? help");
        for burst in 0..25 {
            let pressed: String = (0..12).map(|_| keys.choose(&mut random).unwrap().as_str()).collect();
            // Esc, in a spelling that no later key can be taken as part of.
            ann.press(&format!("{pressed}\x1b[27u/burst {burst}.")).see(&format!("burst {burst}.")).press("\x1b[27u");
        }
        assert!(ann.press("\x03").ends_well());
    }
}

#[test]
fn a_fair_shoe_is_told_only_on_request_and_a_failure_outlasts_the_screen() {
    let server = Server::start();
    let forger = Relay::changing(&server.address, |line| line.replace(r#""version":1"#, r#""version":99"#));
    for (address, is_fair) in [(server.address.clone(), true), (forger.address.to_string(), false)] {
        let mut ann = Home::new(address).terminal("create classic");
        ann.see("Ready?").press("\r").see_no("Ready?");
        // A hand of 21 stands by itself.
        ann.until("a turn or its end", |screen| {
            ["s stand", "Round 2"].iter().any(|text| screen.contents().contains(text))
        });
        ann.press("s").see("Round 2").see("Ready?");
        assert!(!ann.has_shown("fair") && !ann.has_shown("checked"));
        assert_eq!(ann.text().contains("CHECK FAILED"), !is_fair);
        ann.press("/shoe\r").see(if is_fair { "1 fair, 0 failed" } else { "0 fair, 1 failed" });
        assert!(ann.press("\x03").ends_well());
        assert_eq!(ann.text().trim() == "Goodbye!", is_fair, "{}", ann.text());
        assert_eq!(ann.text().contains("FAILED its check"), !is_fair);
    }
}

#[test]
fn at_80_by_24_chat_outlasts_a_full_tables_round() {
    let server = Server::start();
    let mut bob = friend(&server, "bob");
    bob.does(&format!("create den cards={}{}", ["2,3"; 7].join(","), "; bot dealer".repeat(5)));
    let mut ann = Home::new(&server.address).terminal("--name ann join den");
    ann.see("Your bet");
    bob.does("pass; say first things first; say and another thing");
    ann.see("another thing").press("\r").see("s stand").press("s").see("Round 2");
    ann.see("<bob> first things first").see("<bob> and another thing");
}

#[test]
fn a_seat_and_the_header_agree_on_chips_in_mid_hand() {
    let server = Server::start();
    let mut bob = friend(&server, "bob");
    bob.does("create den turn_seconds=0 cards=T,9,6,9,8,T");
    let mut ann = Home::new(&server.address).terminal("--name ann join den");
    ann.see("Your bet").press("30\r").see("970 practice chips").see("970 chips");
    bob.does("bet 200");
    ann.see("Waiting for bob").see("800 chips").see("970 chips").see("970 practice chips");
    bob.does("stand");
    ann.see("s stand").press("s").see("1030 practice chips").see("1030 chips").see("1200 chips");
}

#[test]
fn a_refused_command_does_not_end_twentyone_or_the_client() {
    let server = Server::start();
    let mut ann = Home::new(&server.address).terminal("twentyone cards=K,9,2,3");
    ann.see("s stand").press("/join nowhere\r").see("There is no table nowhere");
    ann.press("/login bob wrong words\r").see("Wrong name or password").press("s").see("Your hand: 5");
    assert!(ann.press("l").see("Leave now?").press("y").ends_well());

    let server = Script::start();
    let mut bob = Home::new(server.address).terminal("--plain twentyone");
    server
        .answer(json!({"type": "twentyone"}), [json!({"type": "error", "code": "unavailable", "message": "Not now."})]);
    bob.see("Not now.").press("balance\r").see("777 chips");
}

#[test]
fn side_bets_early_surrender_and_a_charlie_have_their_keys_and_words() {
    let server = Server::start();
    let create = "create es charlie=5 double_after_hit=true side_poker=true cards=2h,Kh,3h,9c,2c,3c,4c,As,Ah,Kd,9c";
    let mut ann = Home::new(&server.address).terminal(create);
    ann.see("House edge on the cards left: poker 3.2%").see("z side bet").press("zpoker 5\r").see("poker 3.2% ●5");
    ann.press("\r").see("Surrender early?").see("Your side bets: poker ●5");
    assert_eq!(ann.moves(), "Surrender early? r surrender n play on");
    ann.press("n").see("h hit").press("h").see_hand(7).see("d double").press("h").see_hand(10).see("d double");
    ann.press("d").see("You win 55").see("5 cards without a bust are a Charlie");
    assert!(!ann.has_shown("Upgrade"));
    ann.press("\r").see("Even money?");
    assert_eq!(ann.moves(), "Even money? y even money: win 5 n decline");
}

#[test]
fn a_dealers_blackjack_spares_a_double_where_only_opening_bets_are_lost() {
    let server = Server::start();
    let mut ann = Home::new(&server.address).terminal("create enhc obo ns cards=6,T,5,A,9");
    ann.see("Your bet").press("\r").see("d double").press("d").see("You lose 5");
}

#[test]
fn the_form_keeps_a_late_surrender_late_when_the_peek_is_turned_off() {
    let server = Server::start();
    let mut ann = Home::new(&server.address).terminal("");
    ann.see("p play").press("n").see("New table").press(&"\x1b[A".repeat(15)).see("►Dealer peeks").press(" ");
    ann.see("early_surrender=none").press("\r").see("Your bet").press("/look\r").see("does not peek");
}
