//! A counter's way from the lab's printed card to a passed exam.

use std::process::Command;
use std::sync::LazyLock;

use blackjack_engine::{Card, Hand};
use serde_json::{Value, json};

use crate::support::{Connection, Server};
use crate::{cards, number, resume, table_of};

const RULES: &str = "6d h17 das ls sp2";

/// All that a script knows: what the lab printed.
struct Printed {
    plan: String,
    chart: Value,
    /// The card's lines, such as `16 v T: stand from 0` and `from +2: 75`.
    lines: Vec<String>,
}

static PRINTED: LazyLock<Printed> = LazyLock::new(|| {
    let folder = tempfile::tempdir().unwrap();
    let lab = |arguments: &str| {
        let mut lab = Command::new(env!("CARGO_BIN_EXE_blackjack-lab"));
        lab.current_dir(folder.path()).args(arguments.split(' ')).args(["--rules", RULES, "--json"]);
        serde_json::from_slice::<Value>(&lab.output().unwrap().stdout).unwrap()
    };
    let bets = "--ramp 0:$15,1:$25,2:$62.5,4:2x$100";
    let report =
        lab(&format!("report --indices 25 --true-count truncate {bets} --rounds 1e3 --seed 1 --card card.svg"));
    let lines = std::fs::read_to_string(folder.path().join("card.svg")).unwrap().lines().map(String::from).collect();
    Printed { plan: report["plan"].as_str().unwrap().into(), chart: lab("chart"), lines }
});

fn items(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}

fn card(value: &Value) -> Card {
    value.as_str().unwrap().parse().unwrap()
}

fn name(card: Card) -> &'static str {
    if card.value() == 10 { "T" } else { card.rank().label() }
}

fn hi_lo<'a>(cards: impl Iterator<Item = &'a Value>) -> f64 {
    cards.map(|it| [-1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 0.0, 0.0, 0.0, -1.0][usize::from(card(it).value() - 1)]).sum()
}

fn true_count(running: f64, question: &Value) -> f64 {
    (running / (6.0 - number(&question["tray"]["discards"]) / 52.0)).trunc()
}

impl Printed {
    /// What the card has for a cell, with whether each applies at this count.
    fn indices(&self, cell: &str, count: f64) -> impl Iterator<Item = (&str, bool)> {
        self.lines.iter().filter_map(move |line| {
            let (rest, index) = line.strip_prefix(cell)?.strip_prefix(": ")?.rsplit_once(' ')?;
            let (play, when) = rest.rsplit_once(' ')?;
            Some((play, (count >= index.parse().ok()?) == (when == "from")))
        })
    }

    /// By the chart alone where there is no count.
    fn play(&self, question: &Value, count: Option<f64>) -> Value {
        let hand = Hand::of(&items(&question["cards"]).map(card).collect::<Vec<_>>()).unwrap();
        let (up, first, total) = (name(card(&question["upcard"])), name(hand.cards()[0]), hand.total());
        let (section, row, labels) = match (hand.is_pair(), hand.is_soft()) {
            (true, _) => ("pair", first.into(), vec![format!("{first},{first}"), total.to_string()]),
            (_, true) => ("soft", total.to_string(), vec![format!("A,{}", total - 11)]),
            _ => ("hard", total.to_string(), vec![total.to_string()]),
        };
        let mut wanted: Vec<_> = items(&self.chart[section][&row][up]).map(|it| it.as_str().unwrap()).collect();
        for (place, label) in labels.iter().map(String::as_str).chain(["any"]).enumerate() {
            let cell = format!("{label} v {up}");
            let applying = count.into_iter().flat_map(|count| self.indices(&cell, count)).filter(|it| it.1);
            // A pair that is not split follows its total, unless it has an index of its own.
            let is_for_total = place == 1 && label != "any";
            let has_own = |play| self.indices(&format!("{} v {up}", labels[0]), 0.0).any(|it| it.0 == play);
            let is_split = wanted.contains(&"split");
            let follows = |play: &'_ str| first != "A" && !(is_split && play.contains("surr"));
            for (play, _) in applying.filter(|&(play, _)| !is_for_total || (follows(play) && !has_own(play))) {
                match play.strip_prefix("no ").or((play == "hit").then_some("stand")) {
                    Some(dropped) => wanted.retain(|&it| it != dropped),
                    None => wanted.push(play),
                }
            }
        }
        let is_legal = |play: &&str| items(&question["actions"]).any(|action| action == play);
        let order = ["insure", "surrender", "split", "double", "stand"].into_iter().filter(|it| wanted.contains(it));
        json!({ "type": order.chain(["decline", "hit", "split", "stand"]).find(is_legal).unwrap() })
    }

    /// The hands, and the bet on each.
    fn bet(&self, count: f64) -> (f64, f64) {
        assert!(self.lines.iter().any(|line| line.ends_with("Sits out below 0.")));
        let mut steps = self.lines.iter().filter_map(|line| line.split_once(": ")).filter(|(when, _)| {
            when.starts_with("below ") || when.strip_prefix("from ").is_some_and(|from| count >= from.parse().unwrap())
        });
        let stake = steps.next_back().unwrap().1;
        let (hands, bet) = stake.split_once(" × ").unwrap_or(("1", stake));
        (hands.parse().unwrap(), if count < 0.0 { 0.0 } else { bet.parse().unwrap() })
    }
}

fn answer(value: f64) -> Value {
    json!({ "type": "answer", "value": value })
}

fn planner(server: &Server, plan: &str) -> Connection {
    let mut ann = server.connect();
    assert_eq!(ann.ask(json!({ "type": "plan", "text": plan }))["own"], true);
    ann
}

#[test]
fn the_printed_card_played_perfectly_is_right_in_every_drill() {
    let server = Server::with_flags(&["--no-limits"]);
    let mut ann = planner(&server, &PRINTED.plan);
    assert_eq!(ann.ask("plan")["text"], PRINTED.plan);
    for kind in ["basic", "indices", "count", "truecount"] {
        let mut step = ann.send(json!({ "type": "drill", "kind": kind, "seed": 1 }));
        assert_eq!(step.first("drill")["rules"]["split_hands"], 2);
        let mut bets = Vec::new();
        for _ in 0..120 {
            let asked = step.first("question").clone();
            let count = asked["true_count"].as_f64();
            step = ann.send(match asked["asks"].as_str() {
                Some("running_count") => answer(hi_lo(items(&asked["cards"]))),
                Some("true_count") => answer(true_count(number(&asked["running_count"]), &asked)),
                Some(_) => {
                    bets.push(PRINTED.bet(count.unwrap()).1);
                    answer(bets[bets.len() - 1])
                }
                None => PRINTED.play(&asked, count),
            });
            assert_eq!(step.first("graded")["correct"], true, "{asked}\n{}", step.first("graded"));
            let by_chart = || PRINTED.play(&asked, None);
            let is_in_plan = || (-12..=12).any(|count| PRINTED.play(&asked, Some(count.into())) != by_chart());
            assert!(kind != "indices" || is_in_plan(), "{asked}");
        }
        assert!(kind != "truecount" || [0.0, 15.0, 25.0, 62.5, 100.0].iter().all(|bet| bets.contains(bet)));
    }
}

/// Sits an exam by the card, but for what `meddle` makes of each answer. Returns the result.
fn sit(server: &mut Server, seed: u64, mut meddle: impl FnMut(&Value, Value) -> Value) -> Value {
    let mut ann = planner(server, &PRINTED.plan);
    let token = ann.ask("me")["token"].take();
    let mut step = ann.send(json!({ "type": "exam", "shoes": 3, "players": 3, "seconds": 0.1, "seed": seed }));
    assert_eq!([ann.refused("why"), ann.refused("chart")], ["hints_off"; 2]);
    let mut running = 0.0;
    while !step.has("exam_result") {
        let asked = step.first("question").clone();
        let text = asked.to_string();
        assert!(!step.has("graded") && !["total", "true_count", "cards_left"].iter().any(|it| text.contains(it)));
        assert_eq!(number(&asked["tray"]["discards"]) % 26.0, 0.0);
        if asked["number"] == 30 || asked["number"] == 60 {
            if asked["number"] == 30 {
                server.stop_and_restart()
            } else {
                server.restart()
            }
            ann = server.connect();
            assert_eq!(ann.send(resume(&token)).first("question"), &asked);
        }
        running = if text.contains("is shuffled") { 0.0 } else { running }
            + hi_lo(items(&asked["dealt"]).map(|it| &it["card"]));
        let count = true_count(running, &asked);
        let right = match asked["asks"].as_str() {
            Some("running_count") => answer(running),
            Some("hands") => {
                assert_eq!([0.0, 1.5, 3.0].map(|hands| ann.refused(answer(hands))), ["illegal_action"; 3]);
                answer(PRINTED.bet(count).0)
            }
            Some(_) => answer(PRINTED.bet(count).1),
            None => PRINTED.play(&asked, Some(count)),
        };
        step = ann.send(meddle(&asked, right));
    }
    let (result, progress) = (step.first("exam_result").clone(), ann.ask("progress"));
    assert!(step.has("lobby") && progress["pass_mark"] == result["pass_mark"]);
    assert!(["passed", "kept_percent", "playing"].iter().all(|key| progress["exams"][0][key] == result[key]));
    result
}

#[test]
fn the_printed_card_played_perfectly_passes_the_exam() {
    let mut server = Server::with_flags(&["--no-limits"]);
    for seed in 1..=3 {
        let result = sit(&mut server, seed, |_, right| right);
        assert_eq!([&result["errors"], &result["passed"]], [&json!([]), &json!(true)]);
        assert_eq!((number(&result["kept_percent"]), &result["betting"]["asked"]), (100.0, &result["rounds"]));
        assert!(number(&result["counting"]["asked"]) >= 3.0 && number(&result["rounds"]) > 40.0, "{result}");
    }
}

#[test]
fn an_exam_tells_exactly_the_mistakes_that_were_made() {
    let mut made = Vec::<(&str, Value, Value)>::new();
    let result = sit(&mut Server::with_flags(&["--no-limits"]), 4, |asked, right| {
        let (kind, wrong) = match asked["asks"].as_str() {
            Some("running_count") => ("counting", answer(number(&right["value"]) + 1.0)),
            Some("bet") if right["value"] == 15.0 => ("betting", answer(500.0)),
            None if right["type"] == "stand" && items(&asked["actions"]).any(|it| it == "double") => {
                ("playing", json!({ "type": "double" }))
            }
            _ => return right,
        };
        if made.iter().filter(|it| it.0 == kind).count() == 2 {
            return right;
        }
        let said = |answer: &Value| answer.get("value").map_or(answer["type"].clone(), |it| json!(number(it) as i64));
        made.push((kind, said(&wrong), said(&right)));
        wrong
    });
    let told =
        items(&result["errors"]).map(|it| (it["kind"].as_str().unwrap(), it["given"].clone(), it["best"].clone()));
    assert_eq!((told.collect::<Vec<_>>(), made.len()), (made, 6));
    assert!(result["passed"] == false && number(&result["kept_percent"]) < 50.0, "{result}");
}

#[test]
fn own_tags_and_an_own_chart_come_along_and_a_bad_plan_changes_nothing() {
    let server = Server::start();
    let mut ann =
        planner(&server, "\u{feff}Plan: 2D H17 SP2\r\ntags=0,0,0,0,4,0,0,0,0,-1 chart=11v6:H, 16vT:S indices=none");
    for bad in ["6d indises=all", "6d indices=16vT:split@0", "6d bets=0", "classic", "tags=1,1", " ", "a.txt"] {
        assert_eq!(ann.refused(json!({ "type": "plan", "text": bad })), "bad_request", "{bad}");
    }
    assert_eq!(ann.refused(json!({ "type": "coach", "system": "zen" })), "not_allowed");
    assert_eq!(ann.refused(json!({ "type": "drill", "kind": "indices" })), "bad_request");
    assert_eq!(ann.ask(json!({ "type": "odds", "cell": "hard-11-6" }))["best"], "hit");
    let asked =
        ann.send(json!({ "type": "drill", "kind": "count", "show": "pairs", "length": 103 })).first("question").clone();
    assert!(items(&asked["cards"]).count() == 103 && asked["text"].as_str().unwrap().contains("5 counts +4"));
    assert_eq!(ann.refused(json!({ "type": "drill", "kind": "count", "length": 104 })), "bad_request");
    assert_eq!(ann.ask(json!({ "type": "plan", "text": "off" }))["system"], "hi-lo");
}

#[test]
fn the_coach_and_the_review_judge_bets_by_the_plan_and_old_rounds_keep_their_level() {
    let server = Server::start();
    let create = json!({ "cards": cards("T 4 2 T T 2 5 3 6 6 A 5 2 K T"), "rules": { "decks": 2 } });
    let [mut ann] = table_of(&server, ["ann"], create);
    ann.send(json!({ "type": "coach", "level": "exact" }));
    ann.play_round(10);
    let before = ann.ask("review")["mistakes"].take();
    assert_eq!(before[0]["better"], "hit");
    ann.send(json!({ "type": "plan", "text": "2d h17 bets=10,2:40 indices=none" }));
    ann.send(json!({ "type": "coach", "level": "counter" }));
    assert_eq!(ann.ask("review")["mistakes"], before);

    assert!(!ann.bet(10).has("correction"));
    ann.send("stand");
    let correction = ann.bet(400).first("correction").clone();
    assert!(correction["best"] == 40 && correction["text"].as_str().unwrap().contains("risks more"), "{correction}");
    ann.send("double");
    let bets = ann.ask("review")["bets"].take();
    assert_eq!((items(&bets).count(), &bets[0]["round"], &bets[0]["text"]), (1, &json!(3), &correction["text"]));
}

#[test]
fn a_weak_spot_is_explained_and_asked_again_under_its_own_rules_and_count() {
    let server = Server::with_flags(&["--no-limits"]);
    let (mut ann, mut missed) = (server.connect(), Vec::new());
    for (kind, preset) in [("indices", "double-deck"), ("basic", "european")] {
        let mut step = ann.send(json!({ "type": "drill", "kind": kind, "preset": preset, "seed": 3 }));
        for _ in 0..4 {
            let asked = step.first("question").clone();
            step = ann.send(json!({ "type": asked["actions"][0] }));
            missed.extend((step.first("graded")["correct"] == false).then(|| (asked, step.first("graded").clone())));
        }
    }
    ann.send("leave");
    let weakest = ann.ask("progress")["weakest"].take();
    assert!(items(&weakest).count() == missed.len() && items(&weakest).any(|spot| spot["index"] == true), "{weakest}");
    let miss = |spot: &Value| {
        let is_it = |(asked, _): &&(Value, Value)| {
            asked["cell"] == spot["cell"] && spot["index"] == asked["true_count"].is_i64()
        };
        missed.iter().find(is_it).unwrap()
    };
    for spot in items(&weakest) {
        assert_eq!(spot["rules"]["decks"], if spot["index"] == true { 2 } else { 6 });
        let why = ann.ask(json!({ "type": "odds", "cell": spot["cell"], "index": spot["index"] }));
        assert_eq!(why["best"], miss(spot).1["best"]);
    }
    let mut step = ann.send(json!({ "type": "drill", "kind": "weak" }));
    for (asked, graded) in items(&weakest).map(miss) {
        assert!(["cell", "true_count", "actions"].iter().all(|key| step.first("question")[key] == asked[key]));
        step = ann.send(json!({ "type": graded["best"] }));
        assert_eq!(step.first("graded")["correct"], true);
    }
    assert_eq!(step.first("drill")["kind"], "basic");

    let step = server.connect().send(json!({ "type": "drill", "kind": "weak" }));
    assert_eq!(step.first("drill")["kind"], "basic");
    assert!(step.first("notice")["message"].as_str().unwrap().starts_with("You have no weak spots"));
}
