//! Staying who one is, on the server that one uses.

use std::fs;
use std::process::Command;

use serde_json::json;

use crate::home::{Home, USUAL};
use crate::relay::Relay;
use crate::support::{Server, eventually};
use crate::terminal::Terminal;

#[test]
fn a_device_that_was_logged_out_is_asked_for_the_password_before_it_plays() {
    for (mode, seated) in [("", "Your bet"), ("--plain", "Type a bet")] {
        let server = Server::start();
        let home = Home::new(&server.address);
        home.pipe("", "register ann secret words\n");
        let mut elsewhere = server.connect();
        elsewhere.login("ann");
        elsewhere.send(json!({"type": "password", "password": "secret words", "new_password": "newer words"}));
        elsewhere.send("quit");

        let play = format!("{mode} play");
        assert!(home.terminal(&play).see("password of ann").see("Password:").terminate().ends_well());
        let mut ann = home.terminal(&play);
        ann.see("Password:");
        assert_eq!(server.connect().ask("tables")["total"], 0);
        ann.press("newer words\r").see(seated);
        assert_eq!(server.connect().ask("tables")["tables"][0]["players"], json!(["ann"]));
    }
}

#[test]
fn a_lost_reply_to_register_loses_neither_the_account_nor_its_record() {
    let server = Server::start();
    let is_made = |line: &str| line.contains(r#""account":true"#);
    let relay = Relay::cutting_once(&server.address, is_made);
    let home = Home::new(relay.address);
    let mut ann = home.terminal("twentyone");
    ann.see("s stand").press("s").see("Round 2 of").press("/register ann secret words\r");
    ann.see("The account was made").see("Round 2 of");
    assert!(ann.terminate().ends_well());
    let again = home.pipe("", "stats\n").out;
    assert!(again.contains("logged in as ann") && again.contains("1 game"), "{again}");
}

#[test]
fn a_seat_that_was_lost_while_away_is_told_and_not_shown() {
    let server = Server::with_config("return_seconds = 0.2", &[]);
    let mut bob = crate::home::friend(&server, "bob");
    bob.does("create den");
    let relay = Relay::to(&server.address);
    let mut ann = Home::new(relay.address).terminal("--name ann join den");
    ann.see("Your bet");
    relay.cut();
    eventually("the seat is lost", || bob.ask("look")["seats"].as_array().unwrap().len() == 1);
    relay.lead_to(&server.address);
    ann.see("Connected again").see("lost your seat at den").see("Lobby").see("Seated: bob");
}

/// The client with no `--server`.
fn unaimed(home: &Home) -> Command {
    let (aimed, mut command) = (home.client(""), Command::new(env!("CARGO_BIN_EXE_blackjack")));
    command.envs(aimed.get_envs().map(|(key, value)| (key, value.unwrap())));
    command
}

#[test]
fn the_server_is_remembered_and_a_login_follows_a_move_to_tls_but_never_goes_back() {
    let issued = rcgen::generate_simple_self_signed(["127.0.0.1".to_owned()]).unwrap();
    let mut home = Home::new("");
    let [cert, key] = [("cert", issued.cert.pem()), ("key", issued.signing_key.serialize_pem())].map(|(name, pem)| {
        fs::write(home.file(name), pem).unwrap();
        home.file(name).display().to_string()
    });
    let flags = ["--tls-cert", &cert, "--tls-key", &key, "--listen-tls", "127.0.0.1:0"];
    let [server, other] = [(); 2].map(|()| Server::with_flags(&flags));
    let [secure, other] =
        [&server, &other].map(|server| format!("tls://{}", server.announced("Listening with TLS on ")));
    let ca = format!("--ca {cert}");

    home.server = server.address.clone();
    home.pipe("", "register ann secret words\n");
    home.server = other;
    assert!(home.pipe(&ca, "").err.contains("not the server that you played on"));
    home.server = secure.clone();
    assert!(home.pipe(&ca, "").out.contains("logged in as ann"));

    // Without this, the client would try the usual port, where there may be someone else's server.
    assert!(fs::read_to_string(home.file("blackjack-client/server.json")).unwrap().contains(&secure));
    let mut ann = Terminal::open(&unaimed(&home), USUAL);
    assert!(ann.see(&format!("on {secure}, as last time")).see("ann  1000 chips").terminate().ends_well());

    home.server = server.address.clone();
    let exposed = home.pipe("", "");
    assert!(exposed.out.contains("without an account") && exposed.err.contains(&secure), "{}", exposed.err);
}
