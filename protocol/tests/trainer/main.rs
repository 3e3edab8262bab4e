//! The trainer in words: drills, reasons, corrections and what is remembered.

mod lessons;
#[path = "../support/mod.rs"]
mod support;

use blackjack_protocol::Request;
use blackjack_protocol::words::{Dialogue, Heard, parse};
use lessons::*;
use serde_json::{Value, json};
use support::tell;

fn after(events: impl IntoIterator<Item = Value>) -> Dialogue {
    let mut dialogue = Dialogue::default();
    tell(&mut dialogue, events);
    dialogue
}

#[test]
fn a_grade_leads_to_the_next_question_and_any_reply_back_to_it() {
    let mut ann = after([drill("basic"), hand(10)]);
    let told = tell(&mut ann, [wrong(), hand(11), json!({"type": "ok"})]);
    let asked = "11. K 6 (hard 16) against a 9: hit, stand, double or surrender?\n";
    assert!(told.starts_with("Wrong. Surrendering is better") && told.ends_with(&format!("5 of 10 right.\n\n{asked}")));
    for reply in [why(), progress(), chart()] {
        assert!(tell(&mut ann, [reply]).ends_with(asked));
    }
    assert!(matches!(ann.hear("hti"), Heard::Say(text) if text.contains("hit?") && text.ends_with(asked)));
    assert_eq!(ann.hear("help"), Heard::Request(parse("help drill").unwrap()));
}

#[test]
fn in_a_drill_a_number_is_an_answer_however_it_is_typed() {
    for (typed, value) in [(" -2 ", -2.0), ("+ 3", 3.0), ("\u{2212}1", -1.0), ("+2.5", 2.5), ("BET 4", 4.0), ("0", 0.0)]
    {
        let answer = parse(&format!("answer {value}")).unwrap();
        assert_eq!(after([drill("count"), count(1)]).hear(typed), Heard::Request(answer), "{typed}");
    }
    assert!(matches!(after([drill("count"), count(1)]).hear("nan"), Heard::Say(_)));
}

#[test]
fn cards_to_count_are_written_out_unless_the_client_flashes_them() {
    let opening = || [drill("count"), count(1)];
    assert!(tell(&mut Dialogue::default(), opening()).ends_with("cards?\n    Q 5       A J\n"));
    assert!(tell(&mut Dialogue::with_flashed_cards(), opening()).ends_with("cards?\n"));
    assert!(tell(&mut Dialogue::default(), [drill("truecount"), tray(1)]).contains("[##..|....]"));
}

#[test]
fn an_exam_tells_each_card_once_and_then_its_marks() {
    let mut ann = after([drill("exam")]);
    let told = tell(&mut ann, [swept()]);
    assert!(told.contains("Dealer  + 9\n") && !told.contains('K'), "{told}");
    assert!(told.ends_with("[##..|....] How much do you bet?\n"), "{told}");
    let told = tell(&mut ann, marked());
    assert!(told.contains("You would keep 81% of the plan's win.") && told.contains("The plan bets 30."), "{told}");
}

#[test]
fn a_guided_hand_is_told_once_and_the_last_leads_to_the_drill() {
    let mut ann = Dialogue::default();
    assert!(tell(&mut ann, [drill("learn"), guided(1)]).contains("== Totals ==\nYou have 5 3"));
    let again = tell(&mut ann, [wrong(), guided(2)]);
    assert!(again.ends_with("average.\nType hit or stand.\n") && !again.contains("Wrong"), "{again}");
    ann.hear("look");
    assert!(tell(&mut ann, [guided(2)]).starts_with("You have 5 3"));
    ann.hear("hit");
    assert!(tell(&mut ann, [right("hit".into()), drill("basic"), hand(1)]).contains("Drill: Basic strategy."));
    assert!(ann.picture().drill().unwrap().last().is_some());
    tell(&mut ann, [drill("count")]);
    assert!(ann.picture().drill().unwrap().last().is_none());
}

#[test]
fn a_drill_is_a_place_that_is_left_by_going_to_any_other() {
    assert!(!after([drill("basic")]).picture().is_in_lobby());
    let lobby = json!({"type": "lobby", "reason": "left", "message": "Done."});
    for away in [lobby, json!({"type": "twentyone_round", "round": 1, "score": 100})] {
        assert_eq!(after([drill("basic"), hand(1), away]).picture().drill(), None);
    }
    let mut back = Dialogue::default();
    back.hear("resume CODE");
    let welcome = json!({"type": "welcome", "name": "ann", "balance": 5, "account": false});
    assert_eq!(tell(&mut back, [drill("basic"), hand(4), welcome]).matches("4. K 6").count(), 1);
}

#[test]
fn twenty_one_is_corrected_and_explained_on_lines_of_their_own() {
    let hand = json!({"type": "twentyone_hand", "cards": ["Ks", "6h"], "total": 16, "bust": false});
    let mut ann = after([json!({"type": "twentyone_round", "round": 1, "score": 100}), hand]);
    let told = tell(&mut ann, [correction()]);
    assert!(
        told.starts_with("\nCoach: ") && told.ends_with("why last for the odds.\nWould you like to 'hit' or 'stand': "),
        "{told}"
    );
    assert_eq!(ann.hear("Why"), Heard::Request(Request::Why { last: false }));
    assert_eq!(ann.hear("why last"), Heard::Request(Request::Why { last: true }));
}

#[test]
fn a_reason_gives_its_odds() {
    let told = tell(&mut Dialogue::default(), [why()]);
    assert!(told.starts_with("You chose to stand, and the best play was to surrender.\nWith a 9"), "{told}");
    assert!(told.contains("stand  wins 23%  pushes  0%  loses 77%") && told.contains("21 (6%), bust (23%)."), "{told}");
}

#[test]
fn a_review_says_what_it_covers_and_every_command_that_is_offered_can_be_typed() {
    let told = tell(&mut Dialogue::default(), review().into_iter().chain([progress(), chart()]));
    let flowing = told.split_whitespace().collect::<Vec<_>>().join(" ");
    for part in [
        "lent chips at den and cup, from 3 hours ago, and judged by basic strategy.",
        "Round 4 at cup With K 6",
        "Yesterday 80 12 1.70%",
        "Counting: 7 of 10 answers right.",
        "hard 16 against a 10 3 of 5 wrong",
    ] {
        assert!(flowing.contains(part), "{part}\n{told}");
    }
    for offered in ["review practice before=41", "review own", "why hard 16 T", "why soft 18 vs 9"] {
        assert!(told.contains(&format!(" {offered}\n")) && parse(offered).is_ok(), "{offered}\n{told}");
    }
    assert!(told.contains("\n\n hard  2  3\n    5  H  H\n"));
}

#[test]
fn a_drill_or_a_level_that_does_not_exist_is_refused() {
    for (fields, expected) in [
        (r#""kind":"darts""#, "Expected one of basic, indices, count, truecount, learn, weak, exam, but got 'darts'."),
        (r#""kind":"count","part":"soft""#, "Only the basic drill"),
        (r#""seconds":1"#, "Only the count drill"),
        (r#""kind":"learn","rules":{"decks":2}"#, "but no rules"),
    ] {
        let refusal = match Request::from_json(&format!(r#"{{"type":"drill",{fields}}}"#)).1 {
            Ok(Request::Drill(drill)) => drill.kind().unwrap_err(),
            other => other.unwrap_err(),
        };
        assert!(refusal.message.contains(expected), "{fields}: {refusal}");
    }
    let level = r#"{"type":"coach","level":"guru"}"#;
    assert!(Request::from_json(level).1.unwrap_err().message.contains("off, basic, counter, exact"));
}

#[test]
fn a_counting_system_is_named_however_it_is_typed() {
    for (typed, request) in [
        ("count  Red 7", json!({"type": "count", "system": "red-7"})),
        ("coach ZEN", json!({"type": "coach", "system": "zen"})),
        ("coach hi opt II counter", json!({"type": "coach", "level": "counter", "system": "hi-opt-2"})),
        ("drill count omega 2 pairs", json!({"type": "drill", "kind": "count", "show": "pairs", "system": "omega-2"})),
        ("drill indices system=KO", json!({"type": "drill", "kind": "indices", "system": "ko"})),
    ] {
        assert_eq!(parse(typed), Request::from_json(&request.to_string()).1, "{typed}");
    }
    assert!(parse("count hi-low").unwrap_err().to_string().contains("hi-lo, ko, red-7"));
}

#[test]
fn red_7_is_drilled_with_the_sevens_colours() {
    let (mut view, mut question) = (drill("count"), count(1));
    (view["system"], question["cards"]) = ("red-7".into(), json!(["7h", "5s", "7c", "Jd"]));
    let told = tell(&mut Dialogue::default(), [view, question]);
    assert!(told.contains("The running count, Red 7") && told.ends_with("red7 5    black7 J\n"), "{told}");
}
