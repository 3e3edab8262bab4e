//! The trainer on the full screen and line by line.

#[path = "../../protocol/tests/trainer/lessons.rs"]
mod lessons;

use lessons::*;
use serde_json::json;

use crate::home::Home;
use crate::script::{Script, ok};

#[test]
fn a_newcomer_learns_drills_and_finds_their_weak_spots() {
    let server = Script::start();
    let mut ann = Home::new(server.address).terminal("");
    ann.see("e learn").see("p play").press("e");
    server.answer(json!({"type": "drill", "kind": "learn"}), [drill("learn"), guided(1), ok()]);
    assert_eq!(ann.see("takes another card").moves(), "Your play h hit s stand");
    ann.press("d").press("h");
    server.answer(json!({"type": "hit", "turn": 1}), [right("hit".into()), drill("basic"), hand(1), ok()]);
    ann.see("Question 1").see("Right.").press("s");
    server.answer(json!({"type": "stand", "turn": 1}), [wrong(), hand(2), ok()]);
    ann.see("K 6 against 9: Wrong. Surrendering").see("Question 2").press("e");
    server.answer(json!({"type": "why"}), [why()]);
    // The key that closes the page answers nothing.
    ann.see("Dealer bust       23% ████ ").press("h").see("Question 2").press("v");
    server.answer(json!({"type": "progress"}), [progress()]);
    ann.see("3 of 5 wrong").press("q").see("Question 2").press("l");
    server.answer(json!({"type": "leave"}), [json!({"type": "lobby", "reason": "left", "message": "Done."}), ok()]);
    ann.see("No public table");
}

#[test]
fn a_count_is_set_up_flashed_and_answered() {
    let server = Script::start();
    let mut ann = Home::new(server.address).terminal("");
    ann.see("p play").press("d").see("Hands    all").press("  \t\t \t\t.2").see("►Seconds");
    ann.see("drill count show=pairs seconds=.2").press("\r");
    let wanted = json!({"type": "drill", "kind": "count", "show": "pairs", "seconds": 0.2});
    server.answer(wanted, [drill("count"), count(1), ok()]);
    let first = ann.see("1 of 2").text();
    assert!(first.contains("│Q") && !first.contains("│J"), "{first}");
    ann.press("\r").press("a");
    let mut quick = count(1);
    quick["seconds"] = 0.1.into();
    server.answer(json!({"type": "look"}), [quick]);
    assert!(!ann.see("What is the count?").text().contains("│J"));
    ann.press("-25\x7f").see("Your answer: -2_").press("\r");
    server.answer(json!({"type": "answer", "value": -2.0, "turn": 1}), [right((-2).into()), tray(2), ok()]);
    ann.see(&format!("│{}{}│", "█".repeat(16), " ".repeat(48))).see("running count is +9").see("Your answer: _");
}

#[test]
fn an_exam_sweeps_its_cards_away_before_the_bet_and_its_marks_stay_up() {
    let server = Script::start();
    let mut ann = Home::new(server.address).terminal("exam shoes=1");
    server.answer(json!({"type": "exam", "shoes": 1}), [drill("exam"), swept(), ok()]);
    ann.see("│K").see("How much do you bet?").see_no("│K").press("15\r");
    server.answer(json!({"type": "answer", "value": 15.0, "turn": 3}), marked().into_iter().chain([ok()]));
    ann.see("You would keep 81%").press("q").see("p play");
}

#[test]
fn a_plan_is_read_from_a_report_s_file() {
    let (server, file) = (Script::start(), tempfile::NamedTempFile::new().unwrap());
    std::fs::write(&file, r#"{"score": 30, "plan": "6d bets=15,2:50"}"#).unwrap();
    let _ann = Home::new(server.address).terminal(&format!("plan {}", file.path().display()));
    server.answer(json!({"type": "plan", "text": "6d bets=15,2:50"}), [ok()]);
}

#[test]
fn a_cell_of_the_chart_opens_its_reason_and_the_chart_keeps_its_place() {
    let server = Script::start();
    let mut ann = Home::new(server.address).terminal("chart");
    server.answer(json!({"type": "chart"}), [chart()]);
    ann.see(" pair  2").see("Never insure.").press("\x1b[B\x1b[C").see("hard 6 against 3: stand. You got 3 of 5 right");
    ann.see("S*").press("\r");
    let rules: serde_json::Value = blackjack_engine::Rules::default().entries().into_iter().collect();
    server.answer(json!({"type": "odds", "cell": "hard-6-3", "rules": rules}), [why()]);
    ann.see("A hit busts").press("q").see("You got 3 of 5").resize((60, 20)).see("   20  Dh").press("\t");
    ann.see(" soft  2").see_no(" hard  2");
}

#[test]
fn the_coach_is_chosen_by_key_and_a_review_goes_further_back() {
    let server = Script::start();
    let mut ann = Home::new(server.address).terminal("coach");
    server.answer(
        json!({"type": "coach"}),
        [json!({"type": "coach", "level": "off", "system": "hi-lo", "own_plan": false, "silent": false})],
    );
    ann.see("x exact").press("b");
    server.answer(
        json!({"type": "coach", "level": "basic"}),
        [json!({"type": "coach", "level": "basic", "system": "hi-lo", "own_plan": false, "silent": false})],
    );
    ann.see("judges by basic strategy").see("p play");
    server.tell([correction()]);
    ann.see("Coach: Surrendering is better").press("/review\r");
    server.answer(json!({"type": "review"}), review());
    ann.see("Round 4 at cup").press("m");
    server.answer(json!({"type": "review", "before": 41, "practice": true}), review());
}

#[test]
fn line_by_line_a_count_is_flashed_and_its_drill_outlasts_a_drop() {
    let server = Script::start();
    let mut ann = Home::new(server.address).terminal("--plain drill count");
    server.answer(json!({"type": "drill", "kind": "count"}), [drill("count"), count(1), ok()]);
    assert!(!ann.see("1 of 2:  Q 5").text().contains("A J"));
    [drill("count"), count(1)].into_iter().for_each(|event| server.precede("resume", event));
    server.hang_up();
    ann.see("Connected again").see("1 of 2:  Q 5").press("-2\r");
    server.answer(json!({"type": "answer", "value": -2.0}), [right((-2).into()), count(2), ok()]);
    ann.see("Right.").see("2. Starting from 0");
}

#[test]
fn a_counting_system_is_chosen_by_key_for_the_coach_or_for_one_drill() {
    let server = Script::start();
    let mut ann = Home::new(server.address).terminal("coach");
    let coaching =
        |system| [json!({"type": "coach", "level": "counter", "system": system, "own_plan": false, "silent": false})];
    server.answer(json!({"type": "coach"}), coaching("red-7"));
    ann.see("the Red 7 count").see("n next system").press("n");
    server.answer(json!({"type": "coach", "system": "zen"}), coaching("zen"));
    ann.see("the Zen count")
        .press("q")
        .see("p play")
        .press("d")
        .see("Hands    all")
        .press(" \t\t  ")
        .see("KO")
        .press("\r");
    let (mut view, mut question) = (drill("indices"), hand(1));
    (view["system"], question["running_count"]) = ("ko".into(), (-6).into());
    server.answer(json!({"type": "drill", "kind": "indices", "system": "ko"}), [view, question, ok()]);
    ann.see("Index plays, KO").see("RUNNING COUNT -6");
}
