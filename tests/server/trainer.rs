//! Reasons, the coach's levels, drills, and what is remembered of them.

use serde_json::{Value, json};

use crate::support::{Connection, Server};
use crate::{cards, number, resume, table_of};

fn coach(level: &str) -> Value {
    json!({ "type": "coach", "level": level })
}

fn drill(kind: &str) -> Value {
    json!({ "type": "drill", "kind": kind, "seed": 1 })
}

/// Soft 13 against a 5, where the chart doubles.
fn at_soft_13(server: &Server, mut create: Value) -> Connection {
    create["cards"] = cards("A 5 2 K T");
    let [mut ann] = table_of(server, ["ann"], create);
    ann.bet(100);
    ann
}

#[test]
fn why_gives_the_exact_odds_of_the_open_decision_and_then_of_the_last() {
    let mut server = Server::start();
    assert_eq!(server.connect().refused("why"), "not_your_turn");
    let mut ann = at_soft_13(&server, json!({}));
    let (why, values) = (ann.ask("why"), ann.ask("hint")["values"].take());
    assert_eq!([&why["best"], &why["bust"], &why["taken"]], [&json!("double"), &json!(0.0), &Value::Null]);
    assert!((why["dealer"].as_object().unwrap().values().map(number).sum::<f64>() - 1.0).abs() < 1e-9);
    for (action, stake) in [("stand", 1.0), ("hit", 1.0), ("double", 2.0)] {
        let chances = &why["chances"][action];
        assert!((stake * (number(&chances["win"]) - number(&chances["lose"])) - number(&values[action])).abs() < 1e-9);
    }
    ann.send("stand");
    let token = ann.ask("me")["token"].take();
    server.stop_and_restart();
    let mut ann = server.connect();
    ann.send(resume(&token));
    let later = ann.ask("why");
    assert_eq!([&later["chances"], &later["taken"]], [&why["chances"], &json!("stand")]);
    assert!(later["text"].as_str().unwrap().contains("while standing loses 15.7"), "{later}");
}

#[test]
fn a_coach_is_remembered_and_corrects_a_wrong_play_at_once_and_privately() {
    let mut server = Server::start();
    let mut ann = at_soft_13(&server, json!({}));
    let mut watcher = server.connect();
    watcher.send(json!({ "type": "watch", "table": "t" }));
    ann.send(coach("basic"));
    let correction = ann.send("stand").first("correction").clone();
    assert_eq!([&correction["taken"], &correction["best"]], ["stand", "double"]);
    assert!((number(&ann.ask("review")["cost"]) - 100.0 * number(&correction["cost"])).abs() < 1e-9);
    assert!(!watcher.send("look").has("correction"));

    ann.register("ann");
    server.restart();
    let mut ann = server.connect();
    ann.login("ann");
    assert_eq!(ann.ask("coach")["level"], "basic");
    ann.send(json!({ "type": "twentyone", "cards": cards("2 3") }));
    assert_eq!([&ann.ask("why")["best"], &ann.send("stand").first("correction")["best"]], ["hit"; 2]);
}

#[test]
fn each_level_has_its_own_best_play_and_a_counter_s_bets_are_judged() {
    let server = Server::start();
    let shoe = cards("2 3 2 3 4 4 5 2 3 2 3 4 4 5 T T 6 9 T");
    for (level, best) in [("basic", "hit"), ("counter", "stand"), ("exact", "stand")] {
        let mut player = server.connect();
        player.send(json!({ "type": "create", "cards": shoe, "rules": { "decks": 1, "surrender": false } }));
        player.play_round(10);
        player.play_round(10);
        player.send(coach(level));
        assert_eq!(player.bet(5).has("correction"), level == "counter");
        assert_eq!(player.ask("hint")["best"], best);
        assert_eq!(player.send("hit").has("correction"), best != "hit");
    }
}

#[test]
fn a_table_without_hints_has_no_trainer() {
    let server = Server::start();
    let mut ann = at_soft_13(&server, json!({ "hints": false }));
    ann.send(coach("exact"));
    let requests = [json!("why"), json!("chart"), json!("progress"), json!({ "type": "odds", "cell": "hard-16-T" })];
    assert_eq!(requests.map(|request| ann.refused(request)), ["hints_off"; 4]);
    assert!(!ann.send("stand").has("correction"));
}

#[test]
fn a_mistake_at_a_table_is_a_weak_spot_and_soon_a_question() {
    let server = Server::start();
    let mut ann = at_soft_13(&server, json!({}));
    ann.send("stand");
    let progress = ann.ask("progress");
    assert_eq!([&progress["decisions"], &progress["mistakes"], &progress["days"][0]["mistakes"]], [1; 3]);
    assert_eq!([&progress["weakest"][0]["cell"], &ann.ask("progress")["decisions"]], [&json!("soft-13-5"), &json!(1)]);
    let cells = ann.ask("chart")["rows"]
        .as_array()
        .unwrap()
        .iter()
        .flat_map(|row| row["cells"].as_array().unwrap().clone())
        .collect::<Vec<_>>();
    assert!(cells.iter().all(|cell| (cell["mistakes"] == 1) == (cell["cell"] == "soft-13-5")));

    let mut asked = vec![ann.send(drill("basic")).first("question")["cell"].clone()];
    for _ in 1..10 {
        let best = ann.ask(json!({ "type": "odds", "cell": asked.last() }))["best"].take();
        let answered = ann.try_send(best).filter(|it| it.has("graded")).unwrap_or_else(|| ann.send("stand"));
        asked.push(answered.first("question")["cell"].clone());
    }
    assert!(asked.contains(&json!("soft-13-5")), "{asked:?}");
}

#[test]
fn every_drill_grades_an_answer_and_asks_again_until_it_is_left() {
    let server = Server::start();
    for kind in ["basic", "indices", "count", "truecount"] {
        let mut player = server.connect();
        let question = player.send(drill(kind)).first("question").clone();
        let [play, count] = [
            json!({ "type": question["actions"][0].as_str().unwrap_or("hit") }),
            json!({ "type": "answer", "value": 99 }),
        ];
        let (fitting, unfitting) = if question["actions"].is_null() { (count, play) } else { (play, count) };
        assert_eq!(player.refused(unfitting), "illegal_action");
        let next = player.send(fitting.clone());
        let graded = next.first("graded");
        assert_eq!(
            (&graded["correct"], &next.first("question")["number"]),
            (&json!(graded["best"] == fitting["type"]), &json!(2))
        );
        assert!(player.send("leave").has("lobby"));
        assert_eq!(player.refused(json!({ "type": "answer", "value": 1 })), "illegal_action");
    }
}

#[test]
fn the_guided_hands_are_not_scored() {
    let server = Server::start();
    let mut learner = server.connect();
    learner.send(drill("learn"));
    learner.send("stand");
    assert_eq!(learner.send("leave").first("lobby")["message"], "You are back in the lobby.");
}

#[test]
fn a_drill_asks_the_same_question_after_a_restart() {
    let mut server = Server::start();
    let open = [("basic", 0), ("basic", 2), ("count", 1), ("truecount", 1), ("truecount", 2)].map(|(kind, answers)| {
        let mut learner = server.connect();
        let mut step = learner.send(json!({ "type": "drill", "kind": kind }));
        for _ in 0..answers {
            let play = step.first("question")["actions"][0].as_str().map(|action| json!({ "type": action }));
            step = learner.send(play.unwrap_or(json!({ "type": "answer", "value": 1 })));
        }
        (learner.ask("me")["token"].take(), step.first("question").clone())
    });
    server.stop_and_restart();
    for (token, question) in open {
        assert_eq!(server.connect().send(resume(&token)).first("question"), &question);
    }
}

#[test]
fn the_guided_hands_survive_a_restart_and_lead_to_the_drill() {
    let mut server = Server::start();
    let mut learner = server.connect();
    let token = learner.ask("me")["token"].take();
    let mut step = learner.send(drill("learn"));
    for answered in 0.. {
        if answered == 3 {
            server.stop_and_restart();
            learner = server.connect();
            assert_eq!(learner.send(resume(&token)).first("question"), step.first("question"));
        }
        let guess = step.first("question")["actions"][0].clone();
        step = learner.send(guess);
        if step.first("graded")["correct"] == false {
            step = learner.send(step.first("graded")["best"].clone());
        }
        if step.has("drill") {
            break;
        }
    }
    assert_eq!(step.first("drill")["kind"], "basic");
    let wrong = (0..10).filter(|_| learner.send("stand").first("graded")["correct"] == false).count();
    server.stop_and_restart();
    let mut learner = server.connect();
    learner.send(resume(&token));
    assert_eq!([&learner.ask("progress")["decisions"], &learner.ask("progress")["mistakes"]], [10, wrong]);
}

#[test]
fn a_review_outlasts_a_login_keeps_lent_chips_apart_and_goes_further_back() {
    let server = Server::start();
    let [mut ann] = table_of(&server, ["ann"], json!({}));
    ann.register("ann");
    (0..25).for_each(|_| drop(ann.play_round(5)));
    ann.send(json!({ "type": "create", "table": "lent", "chips": 500 }));
    ann.play_round(5);
    ann.send("logout");
    assert_eq!(ann.ask("review")["rounds"], 0);
    ann.login("ann");
    let lent = ann.send("review");
    assert_eq!([&lent.reply["rounds"], &lent.reply["tables"]], [&json!(1), &json!(["lent"])]);
    let own = ann.send(json!({ "type": "review", "practice": false }));
    let rest = ann.send(json!({ "type": "review", "practice": false, "before": own.reply["next"] }));
    assert_eq!([&own.reply["rounds"], &rest.reply["rounds"]], [20, 5]);
    assert_eq!(number(&own.reply["net"]) + number(&rest.reply["net"]), number(&ann.ask("stats")["net"]));
}

#[test]
fn play_again_does_not_wipe_the_review_of_twentyone() {
    let server = Server::start();
    let mut player = server.connect();
    player.send("twentyone");
    (0..5).for_each(|_| drop(player.send("stand")));
    let review = player.ask("review")["twentyone"].take();
    player.send("again");
    assert_eq!((&player.ask("review")["twentyone"], &review["rounds"]), (&review, &json!(5)));
}

#[test]
fn every_answer_about_a_true_count_is_timed_from_its_own_question() {
    let server = Server::start();
    let mut ann = server.connect();
    ann.send(json!({ "type": "drill", "kind": "truecount" }));
    for _ in 0..4 {
        assert!(crate::number(&ann.send(json!({ "type": "answer", "value": 1 })).first("graded")["seconds"]) < 3600.0);
    }
}
