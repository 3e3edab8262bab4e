//! The named systems and their indices.

use serde_json::json;

use crate::{assert_near, lab, list, number, report, text};

#[test]
fn correlations_and_efficiencies_are_the_published_ones() {
    let published = [
        ("hi-lo", [0.97, 0.51, 0.76]),
        ("ko", [0.98, 0.55, 0.78]),
        ("red-7", [0.98, 0.54, 0.78]),
        ("zen", [0.96, 0.63, 0.85]),
        ("omega-2", [0.92, 0.67, 0.85]),
        ("hi-opt-1", [0.88, 0.61, 0.85]),
        ("hi-opt-2", [0.91, 0.67, 0.91]),
        ("halves", [0.99, 0.56, 0.72]),
    ];
    let derived = report("systems --rules casino+soft17=stand+surrender=false+double_after_split=false");
    assert_eq!(list(&derived["systems"]).len(), published.len());
    for (system, (name, figures)) in list(&derived["systems"]).iter().zip(published) {
        assert_eq!(system["name"], name);
        for (key, figure) in ["betting_correlation", "playing_efficiency", "insurance_correlation"].iter().zip(figures)
        {
            assert_near(number(&system[key]), figure, 0.03);
        }
        let with_aces = system["betting_correlation_with_aces"].as_f64();
        assert_eq!(with_aces.is_some_and(|it| it > figures[0] + 0.04), system["tags"]["A"] == 0.0, "{system}");
    }
}

#[test]
fn zens_indices_take_in_the_illustrious_18() {
    let indices = report("indices --system zen --rules casino+soft17=stand");
    let plays =
        ["16 T", "15 T", "16 9", "12 2", "12 3", "12 4", "12 5", "12 6", "13 2", "13 3"].map(|it| (it, "stand"));
    let doubles = ["11 A", "10 T", "10 A", "9 2", "9 7"].map(|it| (it, "double"));
    for (cell, action) in plays.into_iter().chain(doubles).chain([("T,T 5", "split"), ("T,T 6", "split")]) {
        let (hand, up) = cell.split_once(' ').unwrap();
        let is_it = |play: &&serde_json::Value| play["hand"] == hand && play["up"] == up && play["action"] == action;
        assert!(list(&indices["plays"]).iter().any(|play| is_it(&play)), "{cell}");
    }
    let chart = report("chart --rules casino+soft17=stand");
    for play in list(&indices["plays"]) {
        let [section, row, up] = ["section", "row", "up"].map(|key| play[key].as_str().unwrap());
        assert!(chart[section][row][up].is_array(), "{play}");
    }
    let screen = text(&mut lab("indices --rules casino+soft17=stand"));
    assert!(screen.contains("from 0.0") && !screen.contains("-0.0\n") && screen.contains("Left out: "), "{screen}");
}

#[test]
fn the_most_valuable_indices_are_insurance_and_16_against_a_ten() {
    let indices = report("indices --rules casino+soft17=stand+surrender=false --play-all --top 18");
    let ranked = list(&indices["ranked"]);
    let play = |place: usize| json!(["hand", "up", "action", "index"].map(|key| &ranked[place][key]));
    assert_eq!([play(0), play(1)], [json!(["any", "A", "insure", 3.0]), json!(["16", "T", "stand", 0.0])]);
    assert!(ranked.len() == 18 && ranked.iter().rev().map(|index| number(&index["gain_per_100_rounds"])).is_sorted());
}

/// At its pivot, an unbalanced count says the same of the shoe at any depth: KO's +4 is a true count of +4.
#[test]
fn unbalanced_systems_go_by_the_running_count() {
    for (name, start, pivot, edge) in [("ko", -20, 4, 1.88), ("Red+7", -12, 0, 0.63)] {
        let run = report(&format!("report --system {name} --play-all --rounds 5e5 --seed 1"));
        let row = |count: i64| list(&run["ramp"]).iter().find(|row| row["count"] == count).unwrap();
        let commonest = list(&run["ramp"]).iter().max_by_key(|row| (1e3 * number(&row["frequency_percent"])) as i64);
        assert_eq!((&run["count"], commonest), (&json!("running count"), Some(row(start))));
        assert_near(number(&row(pivot)["edge_percent"]), edge, 0.15);
    }
    let ko = report("indices --system ko");
    assert_near(number(&ko["insurance"]), 3.0, 1.0);
    assert!(list(&ko["plays"]).iter().all(|play| number(&play["index"]).fract() == 0.0));
}

#[test]
fn an_ace_side_count_finds_more_of_the_good_shoes() {
    let flags =
        "report --rules casino+decks=1+split_hands=1 --system hi-opt-1 --ramp 0:1 --enter 2 --rounds 1e6 --seed 1";
    let [with, without] =
        ["", " --no-side-count"].map(|flag| number(&report(&format!("{flags}{flag}"))["ev_per_round"]));
    assert!(with > without + 0.0003, "{with} {without}");
}
