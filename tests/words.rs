//! The words form over real sockets, as netcat and telnet carry it.

mod support;

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Shutdown, TcpStream};

use support::{PATIENCE, Server};

/// A raw socket, past the greeting.
struct Terminal(TcpStream);

impl Terminal {
    fn open(server: &Server) -> Terminal {
        let stream = TcpStream::connect(&server.address).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        let mut terminal = Terminal(stream);
        terminal.read_through("\n");
        terminal
    }

    #[track_caller]
    fn read_through(&mut self, end: &str) -> String {
        let (mut bytes, mut byte) = (Vec::new(), [0]);
        while !bytes.ends_with(end.as_bytes()) {
            let read = self.0.read_exact(&mut byte);
            assert!(read.is_ok(), "no {end:?} in:\n{}", String::from_utf8_lossy(&bytes));
            bytes.push(byte[0]);
        }
        String::from_utf8(bytes).unwrap()
    }

    /// Types a line, and returns the screen up to and including `end`.
    #[track_caller]
    fn enter(&mut self, line: &str, end: &str) -> String {
        self.0.write_all(format!("{line}\n").as_bytes()).unwrap();
        self.read_through(end)
    }

    /// All that is sent until the server closes.
    fn rest(mut self) -> Vec<u8> {
        let mut bytes = Vec::new();
        self.0.read_to_end(&mut bytes).unwrap();
        bytes
    }
}

/// As a script piped into `nc -N`.
fn piped(server: &Server, script: impl AsRef<[u8]>) -> String {
    let mut terminal = Terminal::open(server);
    terminal.0.write_all(script.as_ref()).unwrap();
    terminal.0.shutdown(Shutdown::Write).unwrap();
    String::from_utf8(terminal.rest()).unwrap()
}

#[track_caller]
fn assert_in_order(screen: &str, parts: &[&str]) {
    parts
        .iter()
        .fold(screen, |rest, part| rest.split_once(part).unwrap_or_else(|| panic!("no {part:?} in:\n{screen}")).1);
}

#[test]
fn a_system_with_no_true_count_is_drilled_on_the_bet() {
    let server = Server::start();
    for (system, title) in [("ko", "Drill: The bet, KO."), ("zen", "Drill: The true count, Zen.")] {
        let screen = Terminal::open(&server).enter(&format!("drill truecount {system}"), "to stop.");
        assert!(screen.contains(title), "{screen}");
    }
}

#[test]
fn the_greeting_fits_a_terminal() {
    let server = Server::start();
    let mut greeting = String::new();
    BufReader::new(TcpStream::connect(&server.address).unwrap()).read_line(&mut greeting).unwrap();
    assert!(greeting.trim_end().len() <= 80 && greeting.contains("Type play"), "{greeting}");
}

#[test]
fn twentyone_is_played_to_the_character() {
    let server = Server::start();
    let examples: Vec<&str> = include_str!("data/twentyone.txt").split("> ").skip(1).collect();
    assert_eq!(examples.len(), 2);
    for example in examples {
        let (command, game) = example.trim_end().split_once('\n').unwrap();
        let (mut typed, mut expected) = (format!("{command}\n"), String::new());
        for line in game.lines() {
            let prompt = ["Would you like to 'hit' or 'stand': ", "Would you like to play again? (y/n) "]
                .into_iter()
                .find(|prompt| line.starts_with(prompt));
            let (shown, answer) = line.split_at(prompt.map_or(line.len(), str::len));
            expected += shown;
            *(if prompt.is_some() { &mut typed } else { &mut expected }) += &format!("{answer}\n");
        }
        assert_eq!(piped(&server, &typed), expected);
        assert_eq!(piped(&server, typed.replace('\n', "\r\n")), expected.replace('\n', "\r\n"));
    }
}

#[test]
fn twentyone_asks_again_after_help_and_a_hint() {
    let screen = piped(&Server::start(), "twentyone cards=K,Q\nhelp\nhint\nbet 10\nleave\nping\n");
    let prompt = "'hit' or 'stand': ";
    assert_in_order(
        &screen,
        &[prompt, "five rounds", prompt, "best play is to stand", prompt, prompt, "Goodbye!\n", "Pong"],
    );
}

#[test]
fn a_beginner_is_told_all_that_a_round_needs() {
    let screen = piped(&Server::start(), "create friends cards=10,6,3,A,6,4\n10\nhit\nstand\n");
    assert_eq!(
        screen,
        "Notice: If you get cut off, connect again and type: resume nfmt-6c8b-a27f-j9y7

Table friends (practice: nothing here counts). You are in seat 1.
Friends can come with: join friends
Get closer to 21 than the dealer, without going over. J, Q and K count 10.
An ace counts 11 (the hand is then soft), or 1 if 11 is too much.
Rules: 6 decks, blackjack pays 3:2, dealer hits soft 17, double on any two
  cards, double after a split, split to 4 hands, late surrender, insurance.
Bets are 5 to 500. With others at the table, a turn lasts 30 seconds.

Round 1. You have 1000 practice chips.
Type a bet from 5 to 500 (as in: bet 5), or pass, help or leave.
You bet 10.
The dealer shuffles.

  Dealer  6 ?        one card face down
  You     10 3 (13)  bet 10

Your turn: 10 3 (13) against the dealer's 6.
  hit (h)        take another card
  stand (s)      take no more cards
  double (d)     double your bet, and take exactly one more card
  surrender (r)  give up this hand, and lose only half your bet
Type hit, stand, double or surrender. Not sure? Type hint.
You draw a 6: 10 3 6 (19).
Your turn: 10 3 6 (19) against the dealer's 6.
Type hit or stand. Not sure? Type hint.
You stand on 19.
The dealer turns over an A: 6 A (soft 17).
The dealer draws a 4: 6 A 4 (21).
You lose 10: the dealer's 21 beats 19.

Round 2. You have 990 practice chips.
Type a bet from 5 to 500 (as in: bet 5), or pass, help or leave.
"
    );
}

#[test]
fn every_outcome_comes_with_its_reason() {
    let server = Server::start();
    for (cards, plays, reason) in [
        ("K,9,Q,9", "s", "You win 10: 20 beats the dealer's 18."),
        ("K,6,2,K,K", "s", "You win 10: the dealer is bust with 26."),
        ("K,9,8,9", "s", "You push: 18 ties with the dealer's 18."),
        ("K,9,A,9", "", "You win 15: blackjack pays 3:2!"),
        ("K,K,A,A", "", "You push: blackjack ties with blackjack."),
        ("K,K,K,A", "", "You lose 10: the dealer's blackjack beats 20."),
        ("K,9,6,9,K", "h", "You lose 10: bust with 26"),
        ("K,K,6,9", "r", "You lose 5: surrender costs half the bet."),
        ("K,A,6,K", "y", "You win 10 on insurance: the dealer has blackjack."),
        ("K,A,K,8", "y\ns", "You lose 5 on insurance: the dealer has no blackjack."),
        ("8,9,8,9,3,K,2", "p\nd\ns", "You (hand 1) win 20: 21 beats the dealer's 18.\nYou (hand 2) lose 10"),
    ] {
        assert_in_order(
            &piped(&server, format!("create cards={cards}\n10\n{plays}\n")),
            &[reason, "Round 2. You have"],
        );
    }
}

#[test]
fn sloppy_typing_gives_the_same_game() {
    let clean = piped(&Server::start(), "create one cards=5,6,6,K,9,K\nbet 10\ndouble\nleave\n");
    assert_in_order(&clean, &["You win 20"]);
    let sloppy = "\u{FEFF}\n  CREATE  one  Cards = 5, 6,6 ,k,9,K \n\n\t\x1b[ABet\t10 \nDoubel\x08\x08le\nLeave";
    assert_eq!(piped(&Server::start(), sloppy), clean);
}

#[test]
fn a_mistake_gets_its_cause_and_the_prompt_again() {
    let mut script = b"create cards=K,6,5,9\n10\nstnad\nsplit\n\xc3x\n".to_vec();
    script.extend([&[b'x'; 5000][..], b"\nstand\n"].concat());
    let ask = "Type hit, stand, double or surrender.";
    assert_in_order(
        &piped(&Server::start(), script),
        &["Did you mean stand?", ask, "equal value", ask, "not UTF-8", ask, "too long", ask, "You stand on 15."],
    );
}

#[test]
fn what_a_player_says_is_read_by_where_they_are() {
    let server = Server::start();
    let screen = piped(&server, "21\ncancel\ncreate cards=T,A,9,7\nback\n10\neven money\nno\nstand\n");
    let parts = ["Score: 100", "Goodbye!", "You are in the game.", "Even money is only for a blackjack.", "You win 10"];
    assert_in_order(&screen, &parts);
    assert_in_order(&piped(&server, "create cards=A,A,K,7\n10\neven money\n"), &["You have 1010 practice chips."]);
}

#[test]
fn telnet_gets_its_line_ends_and_ctrl_c_says_goodbye() {
    let server = Server::start();
    let mut telnet = Terminal::open(&server);
    telnet.0.write_all(b"\xff\xfb\x1f\xff\xfb\x20\xff\xfb\x18\xff\xfb\x27\xff\xfd\x01\xff\xfd\x03ping\r\0").unwrap();
    let mut refusals = [0; 18];
    telnet.0.read_exact(&mut refusals).unwrap();
    assert_eq!(&refusals, b"\xff\xfe\x1f\xff\xfe\x20\xff\xfe\x18\xff\xfe\x27\xff\xfc\x01\xff\xfc\x03");
    assert_eq!(telnet.read_through("\n"), "Pong.\r\n");
    telnet.read_through("\n");
    telnet.0.write_all(b"\xff\xf4\xff\xfd\x06").unwrap();
    let rest = telnet.rest();
    let goodbye = rest.strip_prefix(b"\xff\xfb\x06").expect("the timing mark comes first");
    assert_in_order(str::from_utf8(goodbye).unwrap(), &["The connection is closed."]);

    let mut telnet = Terminal::open(&server);
    telnet.0.write_all(b"play\r\n\x04").unwrap();
    assert_in_order(str::from_utf8(&telnet.rest()).unwrap(), &["Type a bet", "The connection is closed."]);
}

#[test]
fn friends_see_whose_turn_it_is_and_for_how_long() {
    let server = Server::start();
    let [mut ann, mut bob, mut cy] = [(); 3].map(|()| Terminal::open(&server));
    ann.enter("name ann\ncreate friends cards=K,9,7,Q,8,K turn_seconds=500 bet_seconds=400", "Type a bet");
    assert_in_order(&bob.enter("name bob\njoin friends", "Type a bet"), &["seat 2", "ann", "in seat 1"]);
    cy.enter("watch friends", "You are watching.");
    ann.enter("10", "Waiting for bob");
    bob.read_through("The cards come in 400 seconds at most. Type your bet, or pass.");
    assert_in_order(
        &bob.enter("20", "It is ann's turn (500 seconds at most)."),
        &["ann", "K Q (20)", "You", "9 8 (17)"],
    );
    ann.read_through("Your turn: K Q (20) against the dealer's 7. You have 500 seconds.");
    ann.enter("ping", "The clock is running.");
    ann.enter("stand", "It is bob's turn");
    assert_in_order(&bob.enter("stand", "Round 2"), &["ann stands on 20.", "ann wins 10", "You push"]);
    assert_in_order(&cy.read_through("Round 2"), &["ann bets 10.", "bob stands on 17.", "bob pushes"]);
}

#[test]
fn chat_cannot_pass_for_the_server() {
    let server = Server::start();
    let [mut ann, mut eve] = [(); 2].map(|()| Terminal::open(&server));
    ann.enter("create friends", "Type a bet");
    eve.enter("name eve\njoin friends", "Type a bet");
    ann.read_through("eve sits down in seat 2.\n");
    eve.enter(&format!("say hi{}You win 500: blackjack pays 3:2!\r\x07 end", " ".repeat(72)), "end");
    let chat = ann.read_through("end\n");
    assert!(chat.lines().count() > 1 && chat.lines().all(|line| line.starts_with("<eve> ")), "{chat}");
    assert!(!chat.contains(['\r', '\x07']));
}

#[test]
fn a_long_evening_stays_plain_and_narrow() {
    let name = "a-name-twenty-wide-x";
    let start =
        format!("register {name} two words\ncreate {name} decks=1 penetration=90 max_bet=1000000\njoin {name}\n");
    let rounds = "5\nhint\nn\nn\np\nlook\nd\nh\ns\ns\ns\ns\n".repeat(25);
    let asks = "review\ncount\nstats\nhistory\nleaderboard\ntables\nbots\nme\nhelp\nhelp commands\nhelp rules\nquit\n";
    let bots = "bot random\nbot counter\nbot cautious\n";
    let screen = piped(&Server::with_flags(&["--no-limits"]), [&start, bots, &rounds, asks].concat());
    assert_in_order(&screen, &["Round 10.", "running count", "Net chips", "House edge", "The connection is closed."]);
    for line in screen.split('\n') {
        assert!(line.len() <= 80 && line.bytes().all(|byte| matches!(byte, b' '..=b'~')), "{line:?}");
    }
}

#[test]
fn switching_to_words_at_a_table_takes_up_the_round() {
    let script = r#"{"type":"create","cards":["K","9","Q","9"]}
{"type":"bet","amount":10}
{"type":"mode","mode":"words"}
stand
mode json
{"type":"ping","id":9}"#;
    assert_in_order(&piped(&Server::start(), script), &["You win 10: 20 beats the dealer's 18.", r#""id":9"#]);
}

#[test]
fn a_guest_comes_back_with_the_code_that_they_were_told_however_they_type_it() {
    let server = Server::start();
    let mut ann = Terminal::open(&server);
    let screen = ann.enter("name ann\ncreate friends cards=K,9,Q,9\n10", "Your turn");
    let is_code = |word: &&str| word.split('-').map(str::len).eq([4; 4]);
    let code = screen.split([' ', '\n', '.']).find(is_code).unwrap_or_else(|| panic!("no code in:\n{screen}"));
    drop(ann);
    let script = format!("resume {}\nstand\n", code.to_uppercase().replace('-', " "));
    assert_in_order(&piped(&server, script), &["Your turn: K Q (20)", "playing as ann", "You win 10"]);
}

#[test]
fn a_clubs_guest_is_told_the_way_back_and_does_not_lose_their_name_to_themselves() {
    let server = Server::start();
    let made = piped(&server, "register ann secret words\nclub friday\n");
    let invitation = made.lines().find_map(|line| line.strip_prefix("Friends join with: ")).unwrap();
    let evening = piped(&server, format!("name hal\n{invitation}\nquit\n"));
    let way_back =
        evening.lines().find_map(|line| line.split_once("To come back, connect again and type: ")).unwrap().1;
    let week_after = piped(&server, format!("name hal\nclub friday\n{way_back}\nclub friday\n"));
    assert_in_order(&week_after, &["resume or log in", "playing as hal", "Club friday, with 2 members"]);
}

#[test]
fn seats_bet_apart_and_one_is_given_back() {
    let script = "name ann\ncreate Friday night cards=K,9,7,Q,9,K\njoin Friday night\nbet 10 50\ns\ns\nunseat 2\nwho\n";
    assert_in_order(
        &piped(&Server::start(), script),
        &["(seat 1) win 10", "(seat 2) win 50", "You give seat 2 back.", "ann  seat 1  you, made the table"],
    );
}

#[test]
fn casino_rules_and_side_bets_are_told_in_words() {
    let server = Server::start();
    let mut ann = Terminal::open(&server);
    let create = "create 6d es charlie=5 double_after_hit=true side_poker=true cards=2h,Kh,3h,9c,2c,3c,4c,Ts,Ac,6d,Kd";
    let arrival = ann.enter(create, "help or leave.\n");
    assert!(arrival.replace("\n ", "").contains("early surrender"), "{arrival}");
    assert!(arrival.contains("House edge on the cards left: poker 3.24%."), "{arrival}");
    assert_eq!(ann.enter("side poker 5", "\n"), "You put 5 on poker. Now type your main bet.\n");
    assert!(ann.enter("10", "Type surrender, or decline to play on.").contains("bet 10, poker 5"));
    assert!(ann.enter("n", "Type hit, stand or double.").contains("You play on."));
    ["hit", "hit"].into_iter().for_each(|hit| drop(ann.enter(hit, "Type hit, stand or double.")));
    let end = ann.enter("double", "help or leave.\n");
    assert!(end.contains("You win 20: 5 cards without a bust are a Charlie.\nYou win 45 on poker with a flush: 2h 3h"));
    ann.enter("10", "Type surrender");
    ann.enter("yes", "You lose 5: surrender costs half the bet.");

    ann.enter("create enhc ls cards=T,T,6,A", "help or leave.\n");
    ann.enter("10", "a dealer's blackjack would still take the whole bet.");
    ann.enter("surrender", "You lose 10");

    ann.enter("create enhc obo ns cards=8,T,8,A,3,9,T", "help or leave.\n");
    ["10", "split", "double"].into_iter().for_each(|line| drop(ann.enter(line, "Type hit")));
    let end = ann.enter("stand", "Round 2");
    assert_eq!(end.matches("the dealer's blackjack takes only the opening bet").count(), 2, "{end}");
}

#[test]
fn leaving_twentyone_after_a_move_says_what_it_cost() {
    let screen = piped(&Server::start(), "twentyone\nleave\ntwentyone cards=K,9,2,3\nstand\nleave\n");
    assert_in_order(
        &screen,
        &["Goodbye!\nType play", "Goodbye!\nThe rounds left count as busts, so your final score is 14."],
    );
}

#[test]
fn a_red_7_counter_is_told_the_colour_of_each_seven() {
    let hands = "10\nhit\nstand\ncount red7\n10\nhit\nstand\n";
    let screen = piped(&Server::start(), format!("create cards=7h,K,2,K,2,7d,7s,2,7c,7h,5\n{hands}"));
    let (before, after) = screen.split_once("Red 7: running count").unwrap();
    assert!(!before.contains("The 7"), "{before}");
    assert_in_order(after, &["The 7s are black and red.\nYour turn", "(16).\nThe 7 is red.", "(14).\nThe 7 is black."]);
}

#[test]
fn lent_chips_are_told_apart_from_the_players_own() {
    let screen = piped(&Server::start(), "tournament cup chips=300\nbot basic\nstart\nbalance\n");
    assert_in_order(&screen, &["You have 300 tournament chips. Your own balance, 1000, is not in play."]);
}

#[test]
fn again_enters_everyone_in_one_rematch() {
    let server = Server::start();
    let [mut ann, mut bob] = [(); 2].map(|()| Terminal::open(&server));
    ann.enter("tournament cup rounds=1 chips=300 decks=2 bet_seconds=0 turn_seconds=0 cards=A,A,9,K,K,9", "Type start");
    bob.enter("join cup", "Waiting for");
    ann.enter("start\n10", "You bet 10.");
    bob.enter("20", "For a rematch, type again.");
    bob.read_through("or help.\n");
    ann.read_through("For a rematch, type again.");
    ann.read_through("or help.\n");
    assert_in_order(&bob.enter("again", "Type start"), &["Tournament cup", "300 chips", "after 1 round", "2 decks"]);
    ann.enter("rematch", "Type start");
}

#[test]
fn a_game_that_is_not_offered_is_not_taken_for_a_name() {
    let server = Server::start();
    for typed in ["create x zappit", "create x Switch", "create pontoon", "tournament x double exposure"] {
        assert_in_order(&piped(&server, format!("{typed}\n")), &["is not offered", "casino, classic"]);
    }
}

#[test]
fn the_coach_does_not_claim_to_be_on_where_hints_are_off() {
    let screen = piped(&Server::start(), "coach basic\ncreate hints=false\ncoach\ncoach exact\n");
    assert_in_order(&screen, &["The coach is on", "the coach is silent", "the coach is silent"]);
    assert_eq!(screen.matches("The coach is on").count(), 1);
}

#[test]
fn rules_double_and_the_coach_speak_of_the_table_and_the_hand_in_play() {
    let script = "create decks=2 cards=T,6,3,9,2\nrules\ncoach basic\n10\ndouble 50\nhit\n";
    let told = ["Rules: 2 decks", "Rules: 2 decks", "for the whole bet", "Coach: You had 10 3 against 6."];
    assert_in_order(&piped(&Server::start(), script), &told);
}

#[test]
fn free_bets_rescues_and_bonuses_are_told_in_words() {
    let server = Server::start();
    let screen = piped(&server, "create free bet cards=8,6,8,T,3,9,T,6\nbet 10\nsplit\ndouble\nstand\n");
    let told = ["It is free to split.", "split the pair for free", "a free bet of 10", "can only win", "22 is a push"];
    assert_in_order(&screen, &told);
    assert!(screen.contains("(22). That pushes.") && !screen.contains("Bust!"), "{screen}");
    assert_in_order(&piped(&server, "help spanish-21\nhelp bonus\n"), &["help bonus", "3:2, 2:1 or 3:1"]);
    let screen = piped(&server, "create spanish 21 cards=7,9,4,K,3,6s,K,8s,K,7s\nbet 10\ndouble\nrescue\ndeal\nhit\n");
    assert_in_order(&screen, &["48-card decks", "is to rescue the hand", "a rescue costs", "6-7-8 in spades pays 3:1"]);
    let screen = piped(&server, "create spanish 21 cards=7,9,4,K,3\nbet 10\ndouble\nhint\nstand\n");
    assert_in_order(&screen, &["surrender: rescue the hand", "chips bet before the double"]);
    let screen = piped(&server, "create free bet cards=6,6,5,T,9,T\nbet 10\nhint\nstand\n");
    assert_in_order(&screen, &["best play is to double: it is free"]);
    let screen = piped(&server, "learn free bet\ndouble\nchart\nodds free 17 v 7\n");
    let told = ["Learn Free Bet", "you win 20", "On a free hand:", "at no cost", "a token gains nothing from a push"];
    assert_in_order(&screen.replace("\n  ", " "), &told);
}
