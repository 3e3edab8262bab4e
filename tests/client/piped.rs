//! The client with its input and output piped.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::os::unix::fs::PermissionsExt;
use std::process::Stdio;

use serde_json::Value;

use crate::home::Home;
use crate::relay::Relay;
use crate::support::Server;

const ROUND: &str = "name ann\ncreate solo cards=Ts,6h,9d,Ac,4s\nbet 10\nstand\nleave\n";

const TWENTYONE: &str = "
Round 1
Score: 100
Your hand: Q K  (20)
Would you like to 'hit' or 'stand': Would you like to 'hit' or 'stand': Would you like to 'hit' or 'stand': \
Would you like to 'hit' or 'stand': \n
Round 2
Score: 99
Your hand: 7 7  (14)
Would you like to 'hit' or 'stand': Your hand: 7 7 7  (21)
Would you like to 'hit' or 'stand': \n
Round 3
Score: 99
Your hand: 3 A  (14)
Would you like to 'hit' or 'stand': \n
Round 4
Score: 92
Your hand: 10 8  (18)
Would you like to 'hit' or 'stand': \n
Round 5
Score: 89
Your hand: 2 K  (12)
Would you like to 'hit' or 'stand': Your hand: 2 K K  (22)
Bust!

Final score: 68,  Your rank: Jack
Would you like to play again? (y/n) I'm sorry N is not a valid option. Please enter 'y' or 'n'.
Would you like to play again? (y/n) Goodbye!
";

fn read_log(home: &Home) -> Vec<Value> {
    fs::read_to_string(home.file("log")).unwrap().lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn a_script_plays_a_round_however_it_was_saved() {
    let server = Server::start();
    let home = Home::new(&server.address);
    let clean = home.pipe("--name ann", ROUND);
    assert!(clean.succeeded && clean.out.contains("Your turn") && clean.out.contains("990"), "{}", clean.out);
    let loud = ROUND.replace("bet 10", "  BET   10 ").replace("stand", "\n\nStand");
    for script in
        [format!("\u{FEFF}{}", ROUND.replace('\n', "\r\n")), ROUND.replace('\n', "\r"), ROUND.trim_end().into(), loud]
    {
        assert_eq!(home.pipe("--name ann", &script).out, clean.out, "{script:?}");
    }
}

#[test]
fn bad_lines_get_an_answer_each_and_the_script_goes_on() {
    let server = Server::start();
    let long_in_json = format!("create cards={}A\n", "A,".repeat(1500));
    let script =
        [b"\xC3x\n", &[b'a'; 9000][..], b"\n", long_in_json.as_bytes(), b"stnad\nmode words\nstats\n"].concat();
    let run = Home::new(&server.address).pipe("", script);
    for answer in ["UTF-8", "Did you mean stand?", "always speaks JSON", "Your record"] {
        assert!(run.out.contains(answer), "{answer} in {}", run.out);
    }
    assert_eq!(run.out.matches("That line is").count(), 3, "{}", run.out);
}

#[test]
fn twentyone_is_exact_and_ends_the_client() {
    let server = Server::start();
    let script = "STAND\n\nlogin ann\n stand \nhit\nstand\nstand\nstand\nhit\nN\nn\nstats\n";
    let run = Home::new(&server.address).pipe("twentyone cards=Q,K,7,7,7,3,A,10,8,2,K,K", script);
    assert_eq!((run.out.as_str(), run.err.as_str(), run.succeeded), (TWENTYONE, "", true));
}

#[test]
fn with_no_server_it_says_how_to_start_one() {
    // The port stays ours, and nothing listens on it.
    let socket = tokio::net::TcpSocket::new_v4().unwrap();
    socket.bind(([127, 0, 0, 1], 0).into()).unwrap();
    let run = Home::new(socket.local_addr().unwrap()).pipe("play", "");
    assert!(!run.succeeded && run.err.contains("Start a server with `blackjack-server`"), "{}", run.err);
}

#[test]
fn another_kind_of_server_is_named_as_such() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let home = Home::new(listener.local_addr().unwrap());
    std::thread::spawn(move || listener.accept().unwrap().0.write_all(b"220 mail ready\r\n"));
    let run = home.pipe("", "");
    assert!(!run.succeeded && run.err.contains("does not answer as a blackjack server"), "{}", run.err);
}

#[test]
fn accounts_are_remembered_by_server_and_name_and_a_scripts_guests_are_not() {
    let (server, other) = (Server::start(), Server::start());
    let mut home = Home::new(&server.address);
    let tokens = home.file("blackjack-client/tokens.json");
    let who = |home: &Home, args: &str| home.pipe(args, "").out;
    assert!(who(&home, "--name cy").contains("playing as cy") && !tokens.exists());

    let registered = home.pipe("register ann", "open sesame\n").out;
    assert!(!registered.contains("sesame") && !registered.contains("resume"), "{registered}");
    assert!(who(&home, "me").contains("resume"));
    home.pipe("--name bob", "register bob other words\n");
    assert_eq!(fs::metadata(&tokens).unwrap().permissions().mode() & 0o777, 0o600);
    assert!(who(&home, "").contains("logged in as bob"));
    assert!(who(&home, "--name ANN").contains("logged in as ann"));
    assert!(who(&home, "--name cy").contains("playing as cy"));

    home.pipe("--name ann logout", "");
    assert!(!fs::read_to_string(&tokens).unwrap().contains("\"ann\""));
    Home::new(&server.address).pipe("", "login bob other words\npassword\nother words\nnewer words\n");
    let ended = home.pipe("--name bob", "");
    assert!(ended.err.contains("Your login has ended") && ended.out.contains("playing as"), "{}", ended.err);

    assert!(home.pipe("login bob", "newer words\n").out.contains("logged in as bob"));
    home.server = other.address.clone();
    let elsewhere = home.pipe("--name bob", "");
    assert!(elsewhere.out.contains("playing as bob") && elsewhere.err.is_empty());
}

#[test]
fn every_shoe_gets_entropy_and_a_check_and_the_log_verifies() {
    let server = Server::start();
    let home = Home::new(&server.address);
    let args = format!("--log {} create classic", home.file("log").display());
    for _ in 0..2 {
        let run = home.pipe(&args, "deal\nstand\n".repeat(3) + "shoe\n");
        let (unasked, report) = run.out.split_once("Shoes checked: 3 fair, 0 failed.").expect(&run.out);
        assert!(!unasked.contains("fair") && report.contains("match its seed and your own entropy"), "{}", run.out);
        assert!(!run.out.contains("will go into"), "{}", run.out);
    }
    let log = read_log(&home);
    let of = |kind: &'static str| log.iter().filter(move |line| line["type"] == kind);
    assert_eq!(of("hello").count(), 2);
    assert!(of("welcome").count() == 2 && log.iter().all(|line| line.get("token").is_none()));
    // A first round that ends on its deal is shuffled after in the same breath, with no reply between.
    let between_replies = log.split(|line| line.get("id").is_some());
    let shuffles: Vec<_> =
        between_replies.filter_map(|lines| lines.iter().find(|line| line["type"] == "shuffle")).collect();
    let values: std::collections::HashSet<_> =
        shuffles.iter().map(|line| line["entropy"][0].as_str().unwrap()).collect();
    assert!(values.len() >= 6 && values.len() == shuffles.len());
    let mut lab = std::process::Command::new(env!("CARGO_BIN_EXE_blackjack-lab"));
    assert!(lab.arg("verify").arg(home.file("log")).output().unwrap().status.success());
}

#[test]
fn a_changed_card_fails_the_check() {
    let server = Server::start();
    let relay = Relay::changing(&server.address, |line| {
        let mut message: Value = serde_json::from_str(&line).unwrap();
        if message["type"] == "reveal" {
            message["card"] = if message["card"] == "As" { "Ah" } else { "As" }.into();
        }
        message.to_string()
    });
    let run = Home::new(relay.address).pipe("create classic", "deal\nstand\ndeal\nstand\n");
    assert!(run.out.contains("FAILED its check"), "{}", run.out);
}

#[test]
fn a_server_cannot_send_escape_codes_to_the_terminal() {
    let server = Server::start();
    let relay = Relay::changing(&server.address, |line| line.replace("\"message\":\"", "\"message\":\"\\u001b[2J"));
    let run = Home::new(relay.address).pipe("", "hit\nquit\n");
    assert!(run.out.contains("[2J") && !run.out.contains('\x1b'), "{:?}", run.out);
}

#[test]
fn a_script_comes_back_to_its_hand_after_a_drop() {
    let server = Server::start();
    let relay = Relay::to(&server.address);
    let home = Home::new(relay.address);
    let mut command = home.client("create cards=Ts,6h,9d,Ac,4s");
    let mut client = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut input = client.stdin.take().unwrap();
    let mut out = BufReader::new(client.stdout.take().unwrap()).lines().map(Result::unwrap);
    let mut err = BufReader::new(client.stderr.take().unwrap()).lines().map(Result::unwrap);
    input.write_all(b"bet 10\n").unwrap();
    assert!(out.any(|line| line.contains("Your turn")));
    relay.cut();
    assert!(err.any(|line| line.contains("Reconnecting")));
    input.write_all(b"stand\n").unwrap();
    drop(input);
    relay.lead_to(&server.address);
    let rest = out.collect::<Vec<_>>().join("\n");
    assert!(rest.contains("990") && rest.contains("Round 2") && client.wait().unwrap().success(), "{rest}");
}

#[test]
fn tls_checks_the_certificate() {
    let mut home = Home::new("");
    let [ours, theirs] = [(); 2].map(|()| rcgen::generate_simple_self_signed(["localhost".to_owned()]).unwrap());
    let files = [("cert", ours.cert.pem()), ("key", ours.signing_key.serialize_pem()), ("other", theirs.cert.pem())];
    let [cert, key, other] = files.map(|(name, pem)| {
        fs::write(home.file(name), pem).unwrap();
        home.file(name).display().to_string()
    });
    let server = Server::with_flags(&["--tls-cert", &cert, "--tls-key", &key, "--listen-tls", "127.0.0.1:0"]);
    let port = server.announced("Listening with TLS on 127.0.0.1:");
    home.server = format!("tls://localhost:{port}");
    assert!(home.pipe(&format!("--ca {cert}"), ROUND).out.contains("990"));
    for (host, args) in
        [("localhost", String::new()), ("localhost", format!("--ca {other}")), ("127.0.0.1", format!("--ca {cert}"))]
    {
        home.server = format!("tls://{host}:{port}");
        let run = home.pipe(&args, ROUND);
        assert!(!run.succeeded && run.err.contains("certificate") && run.out.is_empty(), "{}", run.err);
    }
}

#[test]
fn version_completions_and_a_mistyped_command_need_no_server() {
    let unused = TcpListener::bind("127.0.0.1:0").unwrap();
    let home = Home::new(unused.local_addr().unwrap());
    assert_eq!(home.pipe("--version", "").out, format!("blackjack {}\n", env!("CARGO_PKG_VERSION")));
    assert!(home.pipe("--completions bash", "").out.contains("--plain"));
    let run = home.pipe("jion friends", "");
    assert!(!run.succeeded && run.err.contains("Did you mean join?"), "{}", run.err);
}

#[test]
fn a_script_that_outruns_the_rate_limit_loses_no_line() {
    let server = Server::with_config("[limits]\nrequests = { burst = 2, per_second = 2 }", &[]);
    let home = Home::new(&server.address);
    let run = home.pipe(&format!("--log {}", home.file("log").display()), "stats\n".repeat(6));
    assert!(run.out.matches("Your record").count() == 6 && !run.out.contains("Too many"), "{}", run.out);
    assert!(read_log(&home).iter().any(|line| line["code"] == "rate_limited"));
}

#[test]
fn the_last_to_quit_a_table_has_its_shoe_checked() {
    let server = Server::start();
    let forger = Relay::changing(&server.address, |line| line.replace(r#""version":1"#, r#""version":99"#));
    for ending in ["", "quit\n"] {
        let run = Home::new(forger.address).pipe("create classic penetration=75", format!("deal\nstand\n{ending}"));
        assert!(run.out.contains("FAILED its check") && !run.out.contains("Type play"), "{}", run.out);
    }
}

#[test]
fn the_host_s_welcome_is_shown() {
    let server = Server::with_config("welcome = 'Friday is ours.'", &[]);
    let run = Home::new(&server.address).pipe("", "ping\n");
    assert_eq!(run.out.matches("Friday is ours.").count(), 1, "{}", run.out);
}
