//! A full table, and pictures of every screen.
//!
//! `cargo test --test client pictures -- --ignored` remakes `docs/images/terminal.svg`, and leaves the other
//! screens in `target/tmp/screens`.

use std::fs;
use std::path::Path;

use crate::home::{Home, USUAL, friend};
use crate::support::{Connection, Server};
use crate::svg;
use crate::terminal::Terminal;

const NAMES: [&str; 6] = ["bob", "Zoë", "dmitri", "esperanza_the_bold", "farid", "gus"];

/// Two cards for each of seven seats and the dealer, and then what each seat draws.
const CARDS: &str = "8s,As,2h,9d,Td,5c,7h,6d,8h,Kd,3c,9s,6c,6h,7s,Tc,\
    8d,8c,3h,Kh,Ts,2d,9h,Qs,\
    2s,4d,Ah,2c,5s,\
    Jc,Ad,\
    Qh,\
    9c,\
    4c,Jd,Qc,5d,5h";

/// Plays a round at a full table up to the turn of the client, who sits last and has split.
pub(crate) fn full_table(server: &Server, terminal: &mut Terminal) -> [Connection; 6] {
    let mut friends = NAMES.map(|name| friend(server, name));
    friends[0].does(&format!("create friends turn_seconds=90 bet_seconds=90 cards={CARDS}"));
    friends[1..].iter_mut().for_each(|friend| friend.does("join friends"));
    terminal.see("Lobby").press("/join friends\r").see("Your bet");
    for (friend, bet) in friends.iter_mut().zip([10, 50, 5, 100, 25, 20]) {
        friend.does(&format!("bet {bet}"));
    }
    terminal.see("20").press("25").see("Enter bet 25").press("\r").see("Waiting for bob");
    friends[0].does("split;split;split;double;stand;hit;stand;stand");
    friends[2].does("hit;hit;hit;hit;hit;stand");
    friends[3].does("split;stand;stand");
    friends[4].does("hit");
    friends[5].does("double;say sevens against a six? split them");
    terminal.see("p split").press("p").see_hand(11).see("d double");
    friends
}

#[test]
#[ignore = "writes the pictures"]
fn pictures() {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("screens");
    fs::create_dir_all(&folder).unwrap();
    let looks = [("small", USUAL, ""), ("medium", (140, 40), ""), ("large", (200, 56), ""), ("bare", USUAL, "1")];
    for (look, size, no_color) in looks {
        let server = Server::start();
        let home = Home::new(&server.address);
        let mut command = home.client(if no_color.is_empty() { "--name ann" } else { "--name ann --ascii" });
        let mut terminal = Terminal::open(command.env("NO_COLOR", no_color), size);
        let save = |terminal: &mut Terminal, name: &str| {
            fs::write(folder.join(format!("{look}-{name}.svg")), svg::picture(terminal.screen())).unwrap();
        };
        tour(&server, &mut terminal, save);
    }
    fs::copy(folder.join("medium-full.svg"), Path::new(env!("CARGO_MANIFEST_DIR")).join("docs/images/terminal.svg"))
        .unwrap();
}

fn tour(server: &Server, terminal: &mut Terminal, save: impl Fn(&mut Terminal, &str)) {
    save(terminal.see("No public table"), "empty");
    let mut hosts = ["hana", "ivan", "june"].map(|name| friend(server, name));
    hosts[0].does("create high-rollers double-deck min_bet=100 max_bet=5000");
    hosts[1].does("create kitchen classic");
    hosts[2].does("create monte-carlo european decks=8;bot basic");
    save(terminal.see("monte-carlo").see_no("…"), "lobby");
    save(terminal.press("nfriday\t\x1b[C").see("create friday classic"), "form");
    save(terminal.press("\x1b").see_no("New table").press("?").see("Help"), "help");
    terminal.press("q/twentyone cards=Q,K,7,7,7,3,A,3,2,8,J,2,K,K\r");
    save(terminal.see("Your hand: 20").see("s stand"), "twentyone");
    save(play_twentyone(terminal), "twentyone-over");
    terminal.press("n").see("Lobby").press("/create cards=8s,Ah,8h,9c,3d,Ks,Td,2c\r");
    save(terminal.see("Your bet"), "bet");
    save(terminal.press("\r").see("Insurance?"), "insurance");
    save(
        terminal.press("n").see("p split").press("p").see_hand(11).see("d double").press("i").see("best play"),
        "split",
    );
    save(
        terminal.press("d").see_hand(18).see("h hit").press("h").see_hand(20).see("s stand").press("s").see("Your bet"),
        "won",
    );
    save(terminal.press("v").see("Review"), "review");
    save(terminal.press("q").press("l").see("Lobby").press("s").see("Statistics"), "stats");
    save(terminal.press("q").press("b").see("Leaderboard"), "leaderboard");
    terminal.press("q");
    let _friends = full_table(server, terminal);
    save(terminal, "full");
    save(terminal.press("d").see_hand(17).see("s stand").press("s").see("Your bet"), "results");
}

/// From the first hand of `cards=Q,K,7,7,7,3,A,3,2,8,J,2,K,K` to the end.
pub(crate) fn play_twentyone(terminal: &mut Terminal) -> &mut Terminal {
    for (key, next) in [("s", 14), ("h", 21), ("s", 14), ("h", 17), ("s", 10), ("h", 20), ("s", 12)] {
        terminal.press(key).see(&format!("Your hand: {next}"));
    }
    terminal.press("h").see("Bust!").see("Play again?")
}
