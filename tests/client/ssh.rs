//! OpenSSH's own client, with a terminal and without.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;
use std::process::{Command, Output, Stdio};

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::home::{USUAL, friend};
use crate::support::{Server, eventually};
use crate::terminal::Terminal;

/// Someone's machine, with one key or none. It remembers the host's key, and refuses another.
pub(crate) struct Laptop(TempDir);

impl Laptop {
    pub(crate) fn with_key(kind: Option<&str>) -> Laptop {
        let folder = TempDir::new().unwrap();
        if let Some(kind) = kind {
            let mut make = Command::new("ssh-keygen");
            assert!(
                make.args(["-q", "-N", "", "-t", kind, "-f"])
                    .arg(folder.path().join("key"))
                    .status()
                    .unwrap()
                    .success()
            );
        }
        Laptop(folder)
    }

    pub(crate) fn fingerprint(&self, file: &str) -> String {
        let listed = Command::new("ssh-keygen").arg("-lf").arg(self.0.path().join(file)).output().unwrap().stdout;
        String::from_utf8(listed).unwrap().split(' ').nth(1).unwrap().into()
    }

    fn ssh(&self, server: &Server, flags: &str, words: &str) -> Command {
        let (mut ssh, folder) = (Command::new("ssh"), self.0.path().display());
        let options = format!(
            "IdentityFile={folder}/key IdentitiesOnly=yes IdentityAgent=none UserKnownHostsFile={folder}/hosts \
             StrictHostKeyChecking=accept-new HostKeyAlias=club LogLevel=ERROR"
        );
        ssh.args(["-F", "none", "-p", server.announced("SSH on 127.0.0.1:")]).args(flags.split_whitespace());
        ssh.args(options.split(' ').map(|option| format!("-o{option}")))
            .arg("127.0.0.1")
            .args(words.split_whitespace());
        ssh.env("TERM", "xterm-256color");
        ssh
    }

    fn terminal(&self, server: &Server, words: &str) -> Terminal {
        Terminal::open(&self.ssh(server, "-t", words), USUAL)
    }

    fn run(mut ssh: Command, input: &str) -> Output {
        let mut ssh = ssh.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let _ = ssh.stdin.take().unwrap().write_all(input.as_bytes());
        ssh.wait_with_output().unwrap()
    }

    /// The reply to the last of these requests, which are sent with no terminal.
    pub(crate) fn ask(&self, server: &Server, requests: impl IntoIterator<Item = Value>) -> Value {
        let lines = requests.into_iter().map(|request| {
            let mut request = if request.is_string() { json!({ "type": request }) } else { request };
            request["id"] = 1.into();
            format!("{request}\n")
        });
        let output = Laptop::run(self.ssh(server, "", ""), &lines.collect::<String>());
        assert!(output.status.success(), "{output:?}");
        let messages = output.stdout.lines().map(|line| serde_json::from_str::<Value>(&line.unwrap()).unwrap());
        messages.filter(|message| message["id"] == 1).last().unwrap()
    }
}

/// The page's own connection.
struct Browser(tungstenite::WebSocket<TcpStream>);

impl Browser {
    fn open(server: &Server) -> Browser {
        let address = server.announced("Web page on http://");
        Browser(tungstenite::client(format!("ws://{address}/ws"), TcpStream::connect(address).unwrap()).unwrap().0)
    }

    /// Types a command, and waits for a message that holds this text.
    fn types(&mut self, command: &str, text: &str) {
        self.0.send(command.into()).unwrap();
        while !self.0.read().unwrap().to_text().unwrap().contains(text) {}
    }
}

#[test]
fn any_key_or_none_plays_beside_a_browser_through_a_resize_and_a_drop() {
    let server = Server::start();
    for kind in [Some("ed25519"), Some("ecdsa"), Some("rsa"), None] {
        let (laptop, mut bob, table) =
            (Laptop::with_key(kind), Browser::open(&server), &format!("with-{}", kind.unwrap_or("none")));
        bob.types(&format!("create {table} turn_seconds=0 cards=Ts,9s,7h,Td,9d,Tc"), r#""type":"table""#);
        let mut ann = laptop.terminal(&server, &format!("join {table}"));
        ann.see("Your bet").press("\r").see("Waiting for the others");
        bob.types("bet 10", r#""type":"turn""#);
        ann.resize((50, 10)).see("Make the window").resize((140, 40)).see(table).see("Chat");
        bob.types("stand", r#""type":"turn""#);
        ann.see_hand(18);
        if kind.is_some() {
            ann.signal("KILL");
            bob.types("ping", r#""away":true"#);
            ann = laptop.terminal(&server, "");
        }
        ann.see_hand(18).see("s stand").press("s").see("You win 5");
        bob.types("ping", r#""type":"round_over""#);
        assert!(ann.press("\x03").ends_well() && ann.has_shown("Goodbye!") && !ann.has_shown("assword"));
    }
}

#[test]
fn colour_and_pastes_are_the_terminal_s_own() {
    let (server, laptop) = (Server::start(), Laptop::with_key(None));
    let mut bob = friend(&server, "bob");
    bob.does("create t");
    let mut ann = laptop.terminal(&server, "join t");
    assert!(ann.see("Your bet").has_shown("38;5;") && ann.screen().bracketed_paste());
    ann.press("/").press("\x1b[200~say 你好 café\x1b[201~").see("你好 café").press("\r");
    assert_eq!(bob.wait_for("chat")["text"], "你好 café");

    let mut plain = Terminal::open(&laptop.ssh(&server, "-t -oSetEnv=NO_COLOR=1", "-- --ascii watch t"), USUAL);
    assert!(!plain.see("1 bob").has_shown("38;5;") && plain.bytes.is_ascii());
    let mut mistaken = laptop.terminal(&server, "jion t");
    assert!(!mistaken.ends_well() && mistaken.text().contains("join"));
}

#[test]
fn a_vast_window_is_drawn_small_and_an_unchanged_one_is_not_drawn_again() {
    let (server, laptop) = (Server::start(), Laptop::with_key(None));
    let mut ann = laptop.terminal(&server, "create t");
    let drawn = ann.see("Your bet").see("Friends can").bytes.len();
    // Neither key does anything here, and the line changes only the bars. The whole screen takes over 3,000 bytes.
    ann.press("\x1b[15~\x1b[17~/").until("the line opens", |screen| !screen.hide_cursor());
    assert!(ann.bytes.len() - drawn < 1200, "{}", ann.bytes.len() - drawn);

    ann.claim_size((u16::MAX, u16::MAX)).until("the widest screen", |screen| screen.cursor_position().0 == 99);
    assert!(ann.bytes.len() < 200_000);
}

#[test]
fn with_no_terminal_it_is_the_game_s_port() {
    let (server, laptop) = (Server::start(), Laptop::with_key(Some("ed25519")));
    let words = Laptop::run(laptop.ssh(&server, "", "create cards=T,7,T,T"), "bet 10\nstand\nquit\n");
    let text = String::from_utf8(words.stdout).unwrap();
    assert!(words.status.success() && text.contains("You win 10") && text.contains("Thanks for playing"), "{text}");
    assert_eq!(laptop.ask(&server, [json!("me")])["balance"], 1000);
    let again = Laptop::run(laptop.ssh(&server, "", ""), "{\"type\":\"ping\"}\n");
    assert!(!String::from_utf8(again.stdout).unwrap().contains("lobby"), "A bot stops at `lobby`.");
}

#[test]
fn the_host_s_key_is_the_one_printed_and_outlasts_a_restart_and_a_restore() {
    let (mut server, laptop) = (Server::start(), Laptop::with_key(None));
    let mut ann = laptop.terminal(&server, "play");
    ann.see("Your bet");
    assert_eq!(laptop.fingerprint("hosts"), server.announced("SSH host key "));
    assert_ne!(laptop.fingerprint("hosts"), Server::start().announced("SSH host key "));

    server.signal("TERM");
    assert!(!ann.ends_well() && ann.text().contains("The server is stopping") && server.wait().success());
    for command in ["backup", "restore"] {
        let mut host = crate::support::server_command(server.folder());
        assert!(host.arg(command).arg(server.folder().join("copy.db")).output().unwrap().status.success());
    }
    server.restart();
    assert_eq!(laptop.ask(&server, [json!("ping")])["type"], "ok");
    assert!(Server::with_flags(&["--ssh", "off"]).banner.iter().all(|line| !line.to_lowercase().contains("ssh")));
}

#[test]
fn it_is_a_game_and_nothing_else() {
    let (server, laptop) = (Server::start(), Laptop::with_key(Some("ed25519")));
    let own_port = format!("-W {}", server.address);
    let back = format!("-N -oExitOnForwardFailure=yes -R 127.0.0.1:0:{}", server.address);
    for (flags, words) in [("-s", "sftp"), (&own_port, ""), (&back, "")] {
        let output = Laptop::run(laptop.ssh(&server, flags, words), "");
        assert!(!output.status.success() && output.stdout.is_empty(), "{flags}: {output:?}");
    }
    let output = Laptop::run(laptop.ssh(&server, "", "echo $((6*7))"), "");
    assert!(String::from_utf8(output.stdout).unwrap().contains("echo"));
}

#[test]
fn the_usual_limits_and_the_proxy_header_apply() {
    let settings = "trusted_proxies = ['127.0.0.1']\nproxy_protocol = true\n\
                    [limits]\nconnections_per_address = 1\nline_seconds = 0.5";
    let server = Server::with_config(settings, &[]);
    let open = |player: u8| {
        let mut stream = TcpStream::connect(server.announced("SSH on ")).unwrap();
        stream.write_all(format!("PROXY TCP4 192.0.2.{player} 127.0.0.1 1 2\r\n").as_bytes()).unwrap();
        let mut lines = BufReader::new(stream).lines().map_while(Result::ok);
        (lines.next().unwrap(), lines)
    };
    let [(first, mut silent), (second, _other), (third, _)] = [1, 2, 1].map(open);
    assert!(first.starts_with("SSH-2.0") && second == first && third.contains("your address"), "{third}");
    assert_eq!(silent.next(), None);
    eventually("their place is free", || open(1).0 == first);
}

#[test]
fn a_client_that_stops_reading_is_dropped() {
    let server = Server::with_config("[limits]\nline_seconds = 1", &["--no-limits"]);
    let laptop = Laptop::with_key(None);
    let mut bob = friend(&server, "bob");
    bob.does("create t");
    let mut stalled = laptop.ssh(&server, "", "join t").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    bob.wait_for("seated");
    let say = json!({ "type": "say", "text": "\u{1F0A1}".repeat(200) });
    assert!((0..100_000).map(|_| bob.send(say.clone())).any(|heard| heard.has("left") || heard.has("away")));
    stalled.kill().unwrap();
    stalled.wait().unwrap();
}

fn with_password(kind: &str, password: &str) -> Value {
    json!({ "type": kind, "name": "ann", "password": password })
}

#[test]
fn a_key_is_the_same_guest_each_time_and_then_their_account() {
    let mut server = Server::start();
    let [ann, other, keyless] = [Some("ed25519"), Some("ecdsa"), None].map(Laptop::with_key);
    let who = |laptop: &Laptop, server: &Server| {
        let me = laptop.ask(server, [json!("me")]);
        (me["name"].as_str().unwrap().to_owned(), me["account"] == true)
    };
    let token = ann.ask(&server, [json!({ "type": "name", "name": "annie" })])["token"].take();
    server.restart();
    assert_eq!(who(&ann, &server), ("annie".into(), false));
    assert_eq!(server.connect().ask(json!({ "type": "resume", "token": token }))["name"], "annie");
    assert!(who(&other, &server) == who(&other, &server) && who(&keyless, &server) != who(&keyless, &server));

    ann.ask(&server, [with_password("register", "secret words")]);
    other.ask(&server, [with_password("login", "secret words")]);
    // More logins than an account keeps tokens for.
    (0..21).for_each(|_| drop(server.connect().login("ann")));
    assert!([&ann, &other].iter().all(|laptop| who(laptop, &server) == ("ann".into(), true)));

    let guest = other.ask(&server, [json!("logout")]);
    assert_eq!(who(&other, &server), (guest["name"].as_str().unwrap().into(), false));
    assert!(crate::support::server_command(server.folder()).args(["ban", "ann"]).output().unwrap().status.success());
    assert!(!who(&ann, &server).1);
    assert_eq!(ann.ask(&server, [with_password("login", "secret words")])["code"], "not_allowed");
}

#[test]
fn a_banned_guests_key_can_still_log_in_to_an_account() {
    let (server, laptop) = (Server::start(), Laptop::with_key(Some("ed25519")));
    server.connect().register("ann");
    laptop.ask(&server, [json!({ "type": "name", "name": "gil" })]);
    assert!(crate::support::server_command(server.folder()).args(["ban", "gil"]).output().unwrap().status.success());
    assert_eq!(laptop.ask(&server, [json!("join")])["code"], "not_allowed");
    laptop.ask(&server, [with_password("login", "secret words")]);
    assert_eq!(laptop.ask(&server, [json!("me")])["name"], "ann");
}

#[test]
fn an_account_lists_and_removes_its_keys_and_a_new_password_removes_the_others() {
    let server = Server::start();
    let [home, work, lost] = [Some("ed25519"); 3].map(Laptop::with_key);
    let is_ann = |laptop: &Laptop| laptop.ask(&server, [json!("me")])["account"] == true;
    assert_eq!(home.ask(&server, [json!("keys")])["code"], "not_allowed");
    for (laptop, kind) in [(&home, "register"), (&work, "login"), (&lost, "login")] {
        laptop.ask(&server, [with_password(kind, "secret words")]);
    }
    let listed = [(&home, true), (&lost, false), (&work, false)].map(
        |(laptop, current)| json!({ "fingerprint": laptop.fingerprint("key"), "idle_days": 0, "current": current }),
    );
    assert_eq!(home.ask(&server, [json!("keys")])["keys"], json!(listed));

    let remove = |start: &str| home.ask(&server, [json!({ "type": "keys", "remove": start })]);
    assert_eq!([&remove("SHA256:")["code"], &remove("no such key")["code"]], ["bad_request"; 2]);
    let mut screen = home.terminal(&server, &format!("keys remove {}", &lost.fingerprint("key")[7..17]));
    assert!(!screen.see(&work.fingerprint("key")).see("in use now").text().contains(&lost.fingerprint("key")));
    assert!(screen.press("\x03").ends_well() && !is_ann(&lost) && is_ann(&work));

    home.ask(&server, [json!({ "type": "password", "password": "secret words", "new_password": "other words" })]);
    assert!(is_ann(&home) && !is_ann(&work));
}
