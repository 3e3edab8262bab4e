//! Typed lines, and the requests that they spell.

use std::collections::BTreeSet;

use blackjack_engine::Rules;
use blackjack_protocol::Request;
use blackjack_protocol::words::{Dialogue, Heard, Moment, help, parse};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const HASH: &str = "630dcd2966c4336691125448bbb25b4ff412a49c732db2c8abc1b8581bd710dd";

/// Words, then `=>`, then JSON.
const SPELLINGS: &str = r#"
Side Pairs 5 => {"type":"side_bet","name":"pairs","amount":5}
side bet 5 on lucky ladies seat=2 => {"type":"side_bet","name":"lucky ladies","amount":5,"seat":2}
side 20 10 => {"type":"side_bet","name":"20","amount":10}
create vegas 2d s17 => {"type":"create","table":"vegas","rules":{"decks":"2","soft17":"stand","surrender":"false"}}
odds 6d 7 vs T es10 => {"type":"odds","cards":["6d","7"],"upcard":"T","rules":{"surrender":"true","early_surrender":"ten"}}
mode JSON => {"type":"mode","mode":"json"}
name  Åsa => {"type":"name","name":"Åsa"}
register ann Two  Words => {"type":"register","name":"ann","password":"Two  Words"}
LOGIN  ann  a=b, c  => {"type":"login","name":"ann","password":"a=b, c "}
resume AbC => {"type":"resume","token":"AbC"}
balance => {"type":"me"}
password Old New => {"type":"password","password":"Old","new_password":"New"}
password old one -> new one => {"type":"password","password":"old one","new_password":"new one"}
keys => {"type":"keys"}
Keys Remove SHA256:aB+/ => {"type":"keys","remove":"SHA256:aB+/"}
logout => {"type":"logout"}
delete my Word => {"type":"delete_account","password":"my Word"}
tables 5 after = friends => {"type":"tables","count":5,"after":"friends"}
create Classic => {"type":"create","preset":"classic"}
create friends casino DECKS = 2 min_bet=10 cards=A, 10,7h private => {"type":"create","table":"friends","preset":"casino","rules":{"decks":"2"},"min_bet":10,"cards":["A","T","7h"],"private":true}
play => {"type":"join"}
join friends 3 => {"type":"join","table":"friends","seat":3}
join seat=3 friends => {"type":"join","table":"friends","seat":3}
watch friends => {"type":"watch","table":"friends"}
look => {"type":"look"}
leave => {"type":"leave"}
10 => {"type":"bet","amount":10}
-2.5 => {"type":"bet","amount":-2.5}
Bet  MAX seat=2 => {"type":"bet","amount":"max","seat":2}
bet 10 Max => {"type":"bets","amounts":[10,"max"]}
unseat 2 => {"type":"unseat","seat":2}
back => {"type":"back"}
cancel => {"type":"cancel"}
who => {"type":"who"}
deal => {"type":"deal"}
pass => {"type":"pass"}
clear => {"type":"clear"}
wait friends => {"type":"wait","table":"friends"}
rebet => {"type":"rebet"}
unkick bob => {"type":"unkick","name":"bob"}
H => {"type":"hit"}
s => {"type":"stand"}
double down => {"type":"double"}
p turn=4 => {"type":"split","turn":4}
r => {"type":"surrender"}
y => {"type":"insure"}
n => {"type":"decline"}
twentyone cards=Q,k seed=7 => {"type":"twentyone","cards":["Q","K"],"seed":7}
again => {"type":"again"}
say Good  luck, all => {"type":"say","text":"Good  luck, all"}
mute bob => {"type":"mute","name":"bob"}
unmute bob => {"type":"unmute","name":"bob"}
remove bob => {"type":"kick","name":"bob"}
bot Counter => {"type":"bot","player":"counter"}
bots => {"type":"bots"}
hint => {"type":"hint"}
count => {"type":"count"}
count zen => {"type":"count","system":"zen"}
review => {"type":"review"}
stats => {"type":"stats"}
history 5 before=90 => {"type":"history","count":5,"before":90}
leaderboard Twentyone => {"type":"leaderboard","by":"twentyone"}
rebuy => {"type":"rebuy"}
entropy Abc shoe=HASH => {"type":"entropy","value":"Abc","shoe":"HASH"}
shoe HASH => {"type":"shoe","shoe":"HASH"}
help How to  play => {"type":"help","topic":"how to play"}
standings => {"type":"standings"}
Standings  RESET => {"type":"reset_standings"}
tournament Friday night Rounds=20 chips = 500 eliminate=8, 16 advance=1 decks=2 => {"type":"tournament","name":"Friday-night","rounds":20,"chips":500,"eliminate":[8,16],"advance":1,"rules":{"decks":"2"}}
tournament name=cup cards=A seats=3 => {"type":"tournament","name":"cup","cards":["A"],"seats":3}
tournaments => {"type":"tournaments"}
start => {"type":"start"}
leaderboard tournaments => {"type":"leaderboard","by":"tournaments"}
Why? => {"type":"why"}
odds A, 7 vs ace DECKS=2 => {"type":"odds","cards":["A","7"],"upcard":"A","rules":{"decks":"2"}}
odds 10 2 4 10 european => {"type":"odds","cards":["T","2","4"],"upcard":"T","preset":"european"}
why Soft 18 against a 9 => {"type":"odds","cell":"soft-18-9"}
why 16 v A => {"type":"odds","cell":"hard-16-a"}
odds pair-8-6 => {"type":"odds","cell":"pair-8-6"}
coach => {"type":"coach"}
coach Counter => {"type":"coach","level":"counter"}
learn => {"type":"drill","kind":"learn"}
drill => {"type":"drill"}
drill Pairs classic decks=2 seed=4 => {"type":"drill","part":"pairs","preset":"classic","rules":{"decks":"2"},"seed":4}
drill count pairs seconds=0.5 length=52 => {"type":"drill","kind":"count","show":"pairs","seconds":0.5,"length":52}
drill weak => {"type":"drill","kind":"weak"}
plan => {"type":"plan"}
plan 6d h17 bets=15,2:50 => {"type":"plan","text":"6d h17 bets=15,2:50"}
exam shoes=1 seconds=0.5 => {"type":"exam","shoes":1,"seconds":0.5}
drill true count => {"type":"drill","kind":"truecount"}
answer +3 => {"type":"answer","value":3}
progress => {"type":"progress"}
chart decks=2 soft17=stand => {"type":"chart","rules":{"decks":"2","soft17":"stand"}}
review Practice 100 before=7 => {"type":"review","count":100,"before":7,"practice":true}
club friday => {"type":"club","name":"friday"}
clubs => {"type":"clubs"}
season friday => {"type":"season","club":"friday"}
silence bob => {"type":"silence","name":"bob"}
ban bob => {"type":"ban","name":"bob"}
unban bob => {"type":"unban","name":"bob"}
announce Last  orders => {"type":"announce","text":"Last  orders"}
report bob rude => {"type":"report","name":"bob","reason":"rude"}
reports 5 before=90 => {"type":"reports","count":5,"before":90}
pause => {"type":"pause"}
unpause => {"type":"unpause"}
withdraw => {"type":"withdraw"}
rescue => {"type":"surrender"}
ping => {"type":"ping"}
quit => {"type":"quit"}"#;

#[test]
fn clubs_and_sanctions_are_read_as_people_type_them() {
    use serde_json::json;
    for (typed, meant) in [
        ("club", json!({ "type": "clubs" })),
        (" CLUB  create Friday ", json!({ "type": "club", "name": "Friday" })),
        ("club join AB12 cd34", json!({ "type": "club", "invitation": "AB12-cd34" })),
        ("club http://h/#club=ab12", json!({ "type": "club", "invitation": "http://h/#club=ab12" })),
        ("club friday Remove bob", json!({ "type": "club", "name": "friday", "action": "remove", "member": "bob" })),
        ("club delete forever", json!({ "type": "club", "action": "delete" })),
        ("tell friday: see you", json!({ "type": "say", "club": "friday", "text": "see you" })),
        ("season friday 2", json!({ "type": "season", "club": "friday", "number": 2 })),
        ("season close", json!({ "type": "season", "close": true })),
        ("ban bob", json!({ "type": "ban", "name": "bob" })),
        (
            "ban bob for 2 Hours spam again",
            json!({ "type": "ban", "name": "bob", "minutes": 120.0, "reason": "spam again" }),
        ),
        ("silence bob 1d", json!({ "type": "silence", "name": "bob", "minutes": 1440.0 })),
        ("silence bob 30 rude", json!({ "type": "silence", "name": "bob", "minutes": 30.0, "reason": "rude" })),
        ("ban bob 2nd time", json!({ "type": "ban", "name": "bob", "reason": "2nd time" })),
        ("resume", json!({ "type": "unpause" })),
        (
            "tournament everyone raise=5:25",
            json!({ "type": "tournament", "everyone": true, "raise": [{ "round": 5, "min_bet": 25 }] }),
        ),
    ] {
        let read = blackjack_protocol::words::parse(typed).unwrap().to_json(None);
        assert_eq!(serde_json::from_str::<serde_json::Value>(&read).unwrap(), meant, "{typed}");
    }
    for unclear in ["club friday delete", "club friday promot bob", "tournament raise=25", "tell friday"] {
        assert!(blackjack_protocol::words::parse(unclear).is_err(), "{unclear}");
    }
}

#[test]
fn every_request_has_a_spelling_in_words() {
    let mut spelled = BTreeSet::new();
    for case in SPELLINGS.trim().replace("HASH", HASH).lines() {
        let (words, json) = case.split_once(" => ").unwrap();
        assert_eq!(parse(words), Ok(Request::from_json(json).1.unwrap()), "{words}");
        spelled.insert(json.split('"').nth(3).unwrap().to_owned());
    }
    // It changes nothing, so nobody needs to type it.
    spelled.insert("hello".into());
    // It holds words.
    spelled.insert("command".into());
    assert_eq!(spelled, Request::types().map(str::to_owned).collect());
}

#[test]
fn arrow_keys_and_backspaces_are_tidied_away() {
    assert_eq!(parse("\x1b[A\x1bOBhot\x08\x7fit\x1b[3~"), parse("hit"));
}

#[test]
fn a_mistake_is_named_with_what_would_work() {
    for (line, expected) in [
        ("hti", "Did you mean hit?"),
        ("create friday 2deck", "'2deck' is no rule as it stands"),
        ("create friday charlie", "As part of the table's name, write friday-charlie."),
        ("stnad", "Did you mean stand?"),
        ("leaderbord", "Did you mean leaderboard?"),
        ("bet", "Which amount? The command is: bet AMOUNT"),
        ("look at me", "'at' does not belong there."),
        ("history many", "'many' will not do for count."),
        ("create minbet=5", "The nearest is min_bet."),
        ("create friends casnio", "The presets are casino,"),
        ("create max_bet=nan", "Highest bet must be a number"),
        ("create das=false", "The nearest is double_after_split."),
        ("create jokers=2", "Type help rules"),
        ("bet 10 each", "'each' does not belong there."),
        ("twentyone cards=A,1", "'1' is not a card."),
        ("drill indicies", "Did you mean indices?"),
        ("drill seats=2", "seats"),
        ("chart casnio", "The presets are casino,"),
        ("odds 16", "as in: odds A 7 vs 9"),
        ("coach hard", "coach [basic|counter|exact|off]"),
        ("answer inf", "'inf' will not do for an answer."),
        ("name ann lee", "with no spaces"),
        ("password a b c", "password OLD -> NEW"),
        (r#"{"type":"hit"}"#, "mode json"),
    ] {
        let error = parse(line).unwrap_err().in_words("");
        assert!(error.contains(expected), "{line}: {error}");
    }
}

#[test]
fn only_a_near_miss_gets_a_suggestion() {
    for line in ["nice one", "hello", "gg", "lol", "thanks", "good luck", "wow", "xyzzy"] {
        assert!(!parse(line).unwrap_err().message.contains("Did you mean"), "{line}");
    }
    assert!(!help(Moment::Lobby, Some("cheating")).unwrap_err().message.contains("Did you mean"));
    assert!(!Request::from_json(r#"{"type":"dance"}"#).1.unwrap_err().message.contains("nearest"));
    assert!(!"casino jokers=2".parse::<Rules>().unwrap_err().to_string().contains("nearest"));
}

#[test]
fn what_players_say_is_understood() {
    for (said, meant) in [
        ("MAX", "bet max"),
        (" All  in! ", "bet max"),
        ("min", "bet min"),
        ("even money", "insure"),
        ("bet 10 chips", "bet 10"),
        ("Help me!", "help"),
        ("Stand.", "stand"),
        (" /join friends", "join friends"),
        ("/all in", "bet max"),
        ("why A7 vs 9", "odds A 7 vs 9"),
        ("odds 88 vs 10", "odds 8 8 vs 10"),
        ("odds 16 vs 10", "odds hard 16 vs 10"),
        ("sit out", "pass"),
        ("I'm back", "back"),
        ("$10 $50", "bet 10 50"),
        ("unseat seat 2", "unseat 2"),
        ("play Classic", "create classic"),
        ("play double deck", "create double-deck"),
        ("play casino", "join"),
        ("play 21", "twentyone"),
        ("create Friday  night classic seats=3", "create table=Friday-night preset=classic seats=3"),
        ("join Friday night", "join table=Friday-night"),
        ("join Friday night seat 2", "join seat=2 table=Friday-night"),
        ("join 7", "join table=7"),
        ("watch Friday night", "watch table=Friday-night"),
    ] {
        assert_eq!(parse(said), Ok(parse(meant).unwrap()), "{said}");
    }
}

#[test]
fn help_leads_with_what_most_people_want_and_fits_half_a_screen() {
    for (moment, first) in
        [(Moment::Lobby, "play learn create join twentyone"), (Moment::Seated, "bet hit stand hint say")]
    {
        let text = help(moment, None).unwrap();
        let leading: Vec<&str> =
            text.lines().skip(1).take(5).filter_map(|line| line.split_whitespace().next()).collect();
        assert!(leading.join(" ") == first && text.lines().count() <= 12, "{text}");
    }
}

#[test]
fn no_error_repeats_a_password() {
    for line in ["logn ann hunter2", "login a!n hunter2", "password a hunter2 c", "register hunter2"] {
        assert!(!parse(line).unwrap_err().message.contains("hunter2"), "{line}");
    }
}

#[test]
fn help_covers_every_command_and_rule_in_plain_narrow_text() {
    let commands = help(Moment::Lobby, Some("commands")).unwrap();
    let names = commands
        .lines()
        .filter(|line| line.starts_with("  ") && !line.starts_with("   "))
        .filter_map(|line| line.split(' ').nth(2));
    for topic in names.chain(["", "game", "Rules", "accounts", "commands"]) {
        for moment in [Moment::Lobby, Moment::Seated, Moment::Watching, Moment::TwentyOne] {
            let text = help(moment, Some(topic)).unwrap();
            assert!(text.is_ascii() && text.lines().all(|line| line.len() <= 80), "{text}");
        }
    }
    let rules = help(Moment::Lobby, Some("rules")).unwrap();
    assert!(Rules::KEYS.iter().all(|key| rules.contains(key)));
    assert!(help(Moment::Lobby, Some("rulse")).unwrap_err().message.contains("help rules?"));
}

fn typed_line() -> impl Strategy<Value = String> {
    let words: Vec<&str> =
        SPELLINGS.lines().flat_map(|case| case.split(" => ").take(1)).flat_map(|typed| typed.split(' ')).collect();
    let word = prop_oneof![4 => prop::sample::select(words).prop_map(str::to_owned), 1 => "[=,0-9eé\x08\x1b\\[-]{1,4}", 1 => ".{0,40}"];
    prop::collection::vec(word, 0..5).prop_map(|words| words.join(" "))
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 2000, rng_seed: RngSeed::Fixed(21), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_line_is_a_request_that_json_can_spell_or_gets_harmless_words(line in typed_line()) {
        match Dialogue::default().hear(&line) {
            Heard::Request(request) => prop_assert_eq!(Request::from_json(&request.to_json(None)).1, Ok(request)),
            Heard::Say(words) => prop_assert!(!words.contains(|c: char| c.is_control() && c != '\n'), "{words:?}"),
            Heard::Nothing => {}
        }
    }

    #[test]
    fn rules_that_parse_are_spelled_back_as_the_same_rules(
        text in "(casino|classic|european|) ((decks|peek|double|soft17|blackjack_pays|x) ?= ?([0-9]|no|none|stand|9-11) ){0,4}",
    ) {
        if let Ok(rules) = text.parse::<Rules>() {
            prop_assert_eq!(rules.to_string().parse(), Ok(rules));
        }
    }

    #[test]
    fn every_line_of_chat_carries_its_speaker(text in "( {0,90}|\n|\r|\x1b\\[2K|You win 10[.]|[a-z]{0,90}|.){0,8}") {
        let line = serde_json::json!({ "type": "chat", "name": "eve", "text": text });
        let words = Dialogue::default().tell(&serde_json::from_value(line).unwrap());
        for line in words.split_terminator('\n') {
            prop_assert!(line.starts_with("<eve>") && !line.contains(char::is_control), "{words:?}");
            prop_assert!(!line.is_ascii() || line.len() <= 80, "{words:?}");
        }
    }
}
