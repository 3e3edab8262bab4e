//! The trainer's messages. The client's tests use them too.

use blackjack_engine::Rules;
use serde_json::{Value, json};

pub(crate) fn drill(kind: &str) -> Value {
    json!({"type": "drill", "kind": kind, "part": null, "rules": Rules::default()})
}

fn question(number: u32, text: &str, more: Value) -> Value {
    let mut question = json!({"type": "question", "number": number, "text": text, "right": number / 2, "streak": 0});
    question.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    question
}

pub(crate) fn hand(number: u32) -> Value {
    let more = json!({"cards": ["Ks", "6h"], "upcard": "9d", "actions": ["hit", "stand", "double", "surrender"]});
    question(number, "K 6 (hard 16) against a 9: hit, stand, double or surrender?", more)
}

pub(crate) fn guided(number: u32) -> Value {
    let text = "You have 5 3 (8) against the dealer's 9. You win by ending nearer to 21 than the dealer, without going \
        over. Cards count their number, so your 5 and 3 make 8. That is far from 21, so hit, which takes another card.";
    question(
        number,
        text,
        json!({"title": "Totals", "cards": ["5h", "3s"], "upcard": "9c", "actions": ["hit", "stand"]}),
    )
}

/// It is slow enough that a test sees only its first pair.
pub(crate) fn count(number: u32) -> Value {
    let more = json!({"cards": ["Qs", "5h", "Ad", "Jc"], "groups": [2, 2], "seconds": 60});
    question(number, "Starting from 0, what is the running count of these 4 cards?", more)
}

pub(crate) fn tray(number: u32) -> Value {
    let text =
        "The running count is +9, and the discard tray of this 2-deck shoe is [##..|....]. What is the true count?";
    question(number, text, json!({"running_count": 9, "tray": {"discards": 26, "decks": 2, "deck_size": 52}}))
}

/// A round has ended with the dealer's 8 and 9, and the next bet is wanted.
pub(crate) fn swept() -> Value {
    let hand = |seat, cards: [&str; 2]| json!({"seat": seat, "yours": seat > 0, "asked": false, "cards": cards});
    let more = json!({
        "table": [hand(0, ["8s", "9h"]), hand(1, ["Kd", "Qc"])], "dealt": [{"hand": 0, "card": "9h"}], "seconds": 0.3,
        "asks": "bet", "tray": {"discards": 26, "decks": 2, "deck_size": 52},
    });
    question(3, "How much do you bet?", more)
}

pub(crate) fn marked() -> [Value; 2] {
    let answers = |errors| json!({"asked": 5, "errors": errors});
    let result = json!({
        "type": "exam_result", "passed": false, "rounds": 5, "counting": answers(0), "betting": answers(1),
        "playing": answers(0), "seconds_per_hand": 6.5, "kept_percent": 81.5, "pass_mark": "To pass, keep 90%.",
        "errors": [{"round": 2, "kind": "betting", "given": 15, "best": 30, "text": "The plan bets 30."}],
    });
    [result, json!({"type": "lobby", "reason": "closed", "message": "The exam is over."})]
}

pub(crate) fn right(best: Value) -> Value {
    json!({"type": "graded", "correct": true, "best": best, "cost": 0, "text": "Right.", "seconds": 2})
}

const LESSON: &str = "Surrendering is better: standing costs 4.3% of the bet. As a rule, surrender hard 16 against 9, \
    10 or an ace, because playing on loses more than half the bet on average.";

pub(crate) fn wrong() -> Value {
    json!({"type": "graded", "correct": false, "best": "surrender", "cost": 0.043, "text": LESSON, "seconds": 2})
}

pub(crate) fn correction() -> Value {
    json!({"type": "correction", "taken": "stand", "best": "surrender", "cost": 0.043, "text": LESSON})
}

pub(crate) fn why() -> Value {
    let text = format!("With a 9 showing the dealer busts 23% of the time, and your 16 busts on 61% of hits. {LESSON}");
    json!({
        "type": "why", "best": "surrender", "text": text, "close": false, "bust": 0.61, "taken": "stand", "values": {},
        "dealer": {"17": 0.12, "18": 0.12, "19": 0.35, "20": 0.12, "21": 0.06, "blackjack": 0, "bust": 0.23},
        "chances": {"hit": {"win": 0.22, "push": 0.06, "lose": 0.72}, "stand": {"win": 0.23, "push": 0, "lose": 0.77}},
    })
}

pub(crate) fn progress() -> Value {
    let tally = |decisions, mistakes, cost| json!({"decisions": decisions, "mistakes": mistakes, "cost_percent": cost});
    json!({
        "type": "progress", "decisions": 120, "mistakes": 14, "cost_percent": 1.25, "level": "off",
        "tables": tally(0, 0, 0.0), "drills": tally(120, 14, 1.25), "counting": tally(10, 3, 0.0),
        "days": [{"days_ago": 1, "decisions": 80, "mistakes": 12, "cost_percent": 1.7}],
        "weakest": [{
            "cell": "hard-16-T", "name": "hard 16 against a 10", "index": false, "decisions": 5, "mistakes": 3, "cost": 0.12,
        }],
        "exams": [], "pass_mark": "",
    })
}

/// It has the real chart's shape. The player has met only hard 6 against a 3.
pub(crate) fn chart() -> Value {
    let row = |(section, hand): (&str, u8)| {
        let cells = "23456789TA".chars().zip(["Dh", "S", "P", "Rh", "H"].into_iter().cycle()).map(|(upcard, code)| {
            let (cell, met) =
                (format!("{section}-{hand}-{upcard}"), u8::from((section, hand, upcard) == ("hard", 6, '3')));
            json!({"cell": cell, "code": code, "decisions": 5 * met, "mistakes": 2 * met})
        });
        json!({"section": section, "hand": hand.to_string(), "cells": cells.collect::<Value>()})
    };
    let sections = [("hard", 5..=20), ("soft", 13..=20), ("pair", 1..=10)];
    let rows: Value =
        sections.into_iter().flat_map(|(name, hands)| hands.map(move |hand| (name, hand))).map(row).collect();
    json!({
        "type": "chart", "rules": Rules::default(), "terms": ["6 decks"], "rows": rows, "notes": ["Never insure."],
        "text": "Basic strategy.\n\n hard  2  3\n    5  H  H",
    })
}

pub(crate) fn review() -> [Value; 1] {
    let mistake = json!({
        "table": "cup", "round": 4, "cards": ["Ks", "6h"], "total": 16, "soft": false, "upcard": "9d", "action": "stand",
        "better": "surrender", "cost": 0.43, "cost_in_bets": 0.043,
    });
    [json!({
        "type": "review", "rounds": 20, "decisions": 25, "mistakes": [mistake], "net": -10, "expected": -1,
        "cost": 0.43, "luck": -8.57, "practice": true, "level": "basic", "tables": ["den", "cup"],
        "seconds_ago": 10_000, "next": 41, "others": true, "bets": [],
    })]
}
