//! `--plain` on a terminal.

use crate::home::{Home, USUAL, friend};
use crate::support::Server;
use crate::terminal::{Terminal, vanish};

#[test]
fn events_go_above_a_half_typed_line() {
    let server = Server::start();
    let mut bob = friend(&server, "bob");
    bob.does("create friends");
    let mut ann = Home::new(&server.address).terminal("--plain --name ann join friends");
    ann.see("Type a bet").press("say good lu").see("> say good lu");
    bob.does("say hello");
    ann.see("<bob> hello\n> say good lu");
    assert_eq!(ann.text().matches("good lu").count(), 1);
    ann.press("ck\r");
    assert_eq!(bob.wait_for("chat")["text"], "good luck");
    assert!(ann.press("\x04").ends_well());
    assert_eq!(bob.wait_for("left")["name"], "ann");
}

#[test]
fn twentyone_looks_as_it_does_in_netcat() {
    let server = Server::start();
    let mut ann = Home::new(&server.address).terminal("--plain twentyone cards=Q,K,7,7,7");
    ann.see("'stand': ").press("yes\rstand\rhit\r").see("(21)\nWould");
    let expected = "
Round 1
Score: 100
Your hand: Q K  (20)
Would you like to 'hit' or 'stand': yes
Would you like to 'hit' or 'stand': stand


Round 2
Score: 99
Your hand: 7 7  (14)
Would you like to 'hit' or 'stand': hit
Your hand: 7 7 7  (21)
Would you like to 'hit' or 'stand':";
    assert_eq!(ann.text().trim_end(), expected);
    assert!(ann.press("stand\rstand\rstand\rstand\rn\r").ends_well());
    assert!(ann.text().trim_end().ends_with("(y/n) n\nGoodbye!"), "{}", ann.text());
}

#[test]
fn passwords_never_show_and_a_second_login_is_not_fought() {
    let server = Server::start();
    let mut first = Home::new(&server.address).terminal("--plain register ann");
    first.see("Choose a password:").press("open sesame\ropen sesame\r").see("logged in as ann");
    let mut second = Home::new(&server.address).terminal("--plain");
    second.see("playing as").press("login ann open sesame\r").see("logged in as ann");
    second.press("\x1b[Aping\r").see("> ping").press("\x03");
    assert!(!first.ends_well() && second.ends_well());
    assert!(!first.has_shown("sesame") && !second.has_shown("sesame") && !first.has_shown("Reconnecting"));
}

#[test]
fn a_password_does_not_show_when_only_the_output_is_piped() {
    let server = Server::start();
    let client = Home::new(&server.address);
    let inner = client.client("register ann");
    let mut pipeline = std::process::Command::new("sh");
    pipeline.args(["-c", r#""$@" | cat"#, "sh"]).arg(inner.get_program()).args(inner.get_args());
    pipeline.envs(inner.get_envs().filter_map(|(key, value)| Some((key, value?))));
    let mut ann = Terminal::open(&pipeline, USUAL);
    ann.see("Choose a password:").press("open sesame\r").see("The same again:").press("open sesame\r");
    assert!(ann.see("logged in as ann").press("quit\r").ends_well() && !ann.has_shown("sesame"));
}

#[test]
fn leaving_in_mid_hand_asks_first() {
    let server = Server::start();
    let mut ann = Home::new(&server.address).terminal("--plain create cards=As,Ah,Kd,9c,Ts,6h,9d,Ac,4s");
    ann.see("Type a bet").press("25\r").see("Take it, and you win 25 either way.");
    ann.press("even money\r").see("You have 1025").press("10\r").see("Your turn");
    ann.press("leave\r").see("Leave now? (y/n)").press("n\r").see("Nothing was sent");
    ann.press("leave\ry\r").see("Type play");
}

#[test]
fn a_terminal_that_vanishes_with_no_signal_ends_the_client_and_frees_its_seat() {
    let server = Server::start();
    let mut bob = friend(&server, "bob");
    bob.does("create friends");
    for (mode, prompt) in [("", "amount"), ("--plain", "> ")] {
        let home = Home::new(&server.address);
        let mut client = vanish(&home.client(&format!("{mode} --name ann join friends")), prompt);
        let left = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| bob.wait_for("left")));
        client.kill().ok();
        assert_eq!(left.unwrap()["name"], "ann");
    }
}

#[test]
fn registering_at_a_table_does_not_print_the_table_again() {
    let server = Server::start();
    let run = Home::new(&server.address).pipe("--name ann create friends", "/register ann\nopen sesame\n");
    assert!(run.out.contains("logged in as ann") && run.out.matches("Table friends").count() == 1, "{}", run.out);
}
