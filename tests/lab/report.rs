//! `report`: the ramp, the figures and the risks.

use serde_json::Value;

use crate::{assert_near, lab, list, number, object, report, text};

/// Without splits, the odds are quick to work out.
pub(crate) const QUICK: &str = "--rules casino+split_hands=1+penetration=85 --seed 1";

fn quick(flags: &str) -> Value {
    report(&format!("report {QUICK} {flags}"))
}

fn ramp(report: &Value) -> Vec<(i64, u64)> {
    list(&report["ramp"]).iter().map(|row| (row["count"].as_i64().unwrap(), row["units"].as_u64().unwrap())).collect()
}

fn as_flag(ramp: &[(i64, u64)]) -> String {
    ramp.iter().map(|(count, units)| format!("{count}:{units}")).collect::<Vec<_>>().join(",")
}

#[test]
fn the_figures_follow_from_the_ramp_and_from_each_other() {
    let run = quick("--rounds 2e6 --spread 10 --bankroll $5,000 --unit 12.5 --risk 2% --rounds-per-hour 64");
    let [ev, sd, score] = ["ev_per_round", "sd_per_round", "score"].map(|name| number(&run[name]));
    let units: Vec<_> = ramp(&run).into_iter().map(|(_, units)| units).collect();
    assert!(units.is_sorted() && (units[0], units[units.len() - 1]) == (1, 10), "{units:?}");

    let mean = |of: &dyn Fn(f64, f64, f64) -> f64| -> f64 {
        let rows = list(&run["ramp"]).iter().map(|row| {
            let [frequency, units, edge, variance] =
                ["frequency_percent", "units", "edge_percent", "variance"].map(|name| number(&row[name]));
            frequency / 100.0 * of(units, edge / 100.0, variance)
        });
        rows.sum()
    };
    assert_near(ev, mean(&|units, edge, _| units * edge), 1e-9);
    assert_near(sd * sd + ev * ev, mean(&|units, edge, variance| units * units * (variance + edge * edge)), 1e-9);
    assert!(ev > 0.0 && mean(&|_, _, _| 1.0) < 0.7, "the rounds sat out count too");
    for (name, expected) in [
        ("score", 1e6 * (ev / sd).powi(2)),
        ("n0", 1e6 / score),
        ("di", score.sqrt()),
        ("ev_per_hour", 64.0 * 12.5 * ev),
        ("sd_per_hour", 8.0 * 12.5 * sd),
        ("risk_of_ruin_percent", 100.0 * (-2.0 * ev * 400.0 / (sd * sd)).exp()),
        ("bankroll_for_risk", 12.5 * 50f64.ln() * sd * sd / (2.0 * ev)),
    ] {
        assert_near(number(&run[name]), expected, 1e-6);
    }
    assert_near(number(&run["standard_errors"]["plain_ev_per_round"]) / (sd / 2e6f64.sqrt()), 1.0, 0.15);
}

#[test]
fn no_neighbouring_ramp_beats_the_best() {
    let flags = "--rounds 1e6 --play-all --indices none";
    let best = quick(&format!("{flags} --spread 8"));
    let steps = ramp(&best);
    assert_eq!(quick(&format!("{flags} --ramp {}", as_flag(&steps)))["score"], best["score"]);

    // The report gives enough to price any other ramp.
    let di = |steps: &[(i64, u64)]| {
        let (mut ev, mut square) = (0.0, 0.0);
        for (row, &(_, units)) in list(&best["ramp"]).iter().zip(steps) {
            let (share, edge) = (number(&row["frequency_percent"]) / 100.0, number(&row["edge_percent"]) / 100.0);
            ev += share * units as f64 * edge;
            square += share * (units * units) as f64 * (number(&row["variance"]) + edge * edge);
        }
        ev / (square - ev * ev).sqrt()
    };
    let mut tried = 0;
    for (place, units) in (1..steps.len() - 1).flat_map(|place| (1..=8).map(move |units| (place, units))) {
        let mut other = steps.clone();
        other[place].1 = units;
        if other != steps && other.is_sorted_by_key(|step| step.1) {
            assert!(di(&other) <= di(&steps), "{other:?}");
            tried += 1;
        }
    }
    assert!(tried >= 7, "{steps:?}");
}

#[test]
fn careers_are_ruined_as_often_as_the_formulas_say() {
    let deep = "--rules casino+decks=2+penetration=75 --seed 1 --rounds 2e6 --spread 4";
    let run = report(&format!("report {deep} --bankroll 100 --unit 1 --trip-bankroll 70 --careers 400"));
    for (formula, careers) in
        [("risk_of_ruin_percent", "ruined_percent"), ("trip_risk_percent", "ruined_on_trip_percent")]
    {
        let risk = number(&run[formula]);
        assert!((10.0..50.0).contains(&risk), "{risk}");
        let error = (risk * (100.0 - risk) / 400.0 + number(&run["standard_errors"][formula]).powi(2)).sqrt();
        assert_near(number(&run["careers"][careers]), risk, 3.0 * error);
    }
}

#[test]
fn simulate_wins_what_the_report_says_with_its_ramp() {
    let flags = "--system zen --true-count truncate --deck-estimate whole --hands 2 --enter 3 --leave 1 --rounds 2e6";
    let priced = quick(flags);
    let played = report(&format!("simulate {QUICK} {flags} --ramp {}", as_flag(&ramp(&priced))));
    // `simulate` leaves the luck in.
    let error = number(&priced["standard_errors"]["plain_ev_per_round"]);
    assert_near(number(&played["ev_per_round"]), number(&priced["ev_per_round"]), 3.0 * error);
    for name in ["sd_per_round", "mean_bet", "rounds_played"] {
        assert_near(number(&played[name]) / number(&priced[name]), 1.0, 0.03);
    }
}

#[test]
fn a_losing_game_has_no_score_and_certain_ruin() {
    let flags = "report --rules casino+split_hands=1+penetration=0 --rounds 2e5 --seed 1";
    let run = report(flags);
    assert_eq!((number(&run["score"]), number(&run["risk_of_ruin_percent"]), ramp(&run)), (0.0, 100.0, vec![(0, 1)]));
    assert!(run["n0"].is_null() && run["bankroll_for_risk"].is_null() && number(&run["trip_bankroll_for_risk"]) > 0.0);
    let screen = text(&mut lab(flags));
    assert!(screen.contains("This loses money") && !screen.contains("NaN") && !screen.contains("inf"), "{screen}");
}

#[test]
fn each_way_of_keeping_the_count_moves_its_frequencies() {
    let share = |flags: &str, count: i64| {
        let run = quick(&format!("--rounds 2e5 --play-all --indices none {flags}"));
        number(&list(&run["ramp"]).iter().find(|row| row["count"] == count).unwrap()["frequency_percent"])
    };
    // Truncation gives 0 everything from -1 to +1, and rounding gives +1 everything from a half.
    let (floored, truncated) = (share("--true-count floor", 0), share("--true-count truncate", 0));
    assert!(truncated > 1.4 * floored, "{floored} {truncated}");
    assert!(share("--true-count round", 1) > 1.2 * share("--true-count floor", 1));
    assert_ne!(share("--deck-estimate whole", 0), floored);
    assert_ne!(share("--deck-estimate quarter", 0), floored);
}

#[test]
fn a_back_counter_enters_at_one_count_and_leaves_below_another() {
    let rows = |flags: &str| {
        let run = quick(&format!("--rounds 3e5 --indices none {flags}"));
        let rows = list(&run["ramp"]).iter().map(|row| (number(&row["count"]), number(&row["frequency_percent"])));
        rows.collect::<Vec<_>>()
    };
    let (from_zero, stays, from_two) = (rows("--leave 0"), rows("--enter 2 --leave 0"), rows("--enter 2"));
    assert_eq!([from_zero[0].0, stays[0].0, from_two[0].0], [0.0, 0.0, 2.0]);
    assert!(stays[0].1 < from_zero[0].1 / 3.0);
    assert_near(stays[2].1, from_two[0].1, 0.01);
}

#[test]
fn more_hands_share_the_dealer_and_so_their_luck() {
    let run = quick("--rounds 5e5 --indices none --hands 2 --hands-from 1");
    let [one, two] = [0, 1].map(|count| &run["ramp"][count]);
    assert_eq!((number(&one["hands"]), number(&two["hands"])), (1.0, 2.0));
    let covariance = number(&two["variance"]) / 2.0 - number(&one["variance"]);
    assert_near(covariance, 0.45, 0.1);
}

#[test]
fn mistakes_cost_in_proportion_to_their_rate() {
    let ev = |rate| number(&quick(&format!("--rounds 5e5 --play-all --spread 1 --mistakes {rate}"))["ev_per_round"]);
    let (none, some, many) = (ev(0), ev(20), ev(40));
    assert!(none - some > 0.01, "{none} {some}");
    assert_near((none - many) / (none - some), 2.0, 0.5);
}

#[test]
fn a_report_fits_a_screen_and_is_the_same_on_any_number_of_threads() {
    let folder = tempfile::tempdir().unwrap();
    let plot = folder.path().join("ramp.svg");
    let flags = format!("report {QUICK} --system hi-opt-2 --rounds 2e5 --threads");
    let screen = text(&mut lab(&format!("{flags} 1")));
    assert_eq!(text(&mut lab(&format!("{flags} 3"))), screen);
    assert!(screen.lines().count() <= 34 && screen.contains("ace side count") && screen.contains("SCORE"), "{screen}");
    let run = object(lab(&format!("{flags} 2 --plot")).arg(&plot));
    assert!(number(&run["risk_of_ruin_percent"]) <= 5.0);
    assert!(number(&run["bankroll_for_risk"]) * (1.0 + 1.0 / number(&run["unit"])) > 10_000.0, "a higher unit fits");
    assert_eq!(std::fs::read_to_string(plot).unwrap().matches("#AACEE8").count(), list(&run["ramp"]).len() + 1);
}

#[test]
fn the_counter_plays_every_kind_of_rule() {
    for rules in ["early_surrender=any", "peek=false+original_bets_only=true", "charlie=5", "double_after_hit=true"] {
        let rules = format!("--rules casino+split_hands=2+{rules}");
        let exact = number(&report(&format!("chart {rules}"))["return_percent"]) / 100.0;
        let run = report(&format!("report {rules}+penetration=0 --rounds 2e5 --seed 1 --mistakes 0.001"));
        // A round's own cards can pass an index, which moves the return by up to 0.002%.
        let within = 2e-5 + 3.0 * number(&run["standard_errors"]["ev_per_round"]);
        assert_near(number(&run["ev_per_round"]), exact, within);
    }
}

#[test]
fn a_side_bet_is_counted_and_adds_to_the_win_and_the_risk() {
    let flags =
        "report --rules 6d+s17+das+side_twenty=liberal+side_pairs=true --indices none --unit 10 --rounds 1e6 --seed 1";
    let run = report(flags);
    let twenty = &run["side_bets"]["twenty"];
    let edge_at = |count: f64| {
        let row = twenty["by_count"].as_array().unwrap().iter().find(|row| number(&row["count"]) == count);
        number(&row.unwrap()["edge_percent"])
    };
    let from = number(&twenty["from_count"]);
    assert!((-18.0..-15.0).contains(&edge_at(0.0)) && edge_at(from - 1.0) <= 0.0 && edge_at(from) > 0.0, "{twenty}");
    assert!((4.0..=7.0).contains(&from) && number(&twenty["added_ev_per_round"]) > 0.0, "{twenty}");
    assert!(number(&twenty["sd_per_round"]) > number(&run["sd_per_round"]));
    let folder = tempfile::tempdir().unwrap();
    let screen = crate::text(crate::lab(&format!("{flags} --card card.svg")).current_dir(folder.path()));
    assert!(screen.contains(&format!("Bet it from +{from}")), "{screen}");
    let card = std::fs::read_to_string(folder.path().join("card.svg")).unwrap();
    assert!(card.contains(&format!("Ladies: from +{from}")) && card.contains("Pairs: never"), "{card}");
}

#[test]
fn spanish_21_is_counted_with_tags_that_balance_its_decks() {
    let hi_lo = &report("systems --rules spanish-21 --system hi-lo")["systems"][0];
    assert!(hi_lo["tags"]["A"] == -2.0 && number(&hi_lo["betting_correlation"]) > 0.95, "{hi_lo}");
    let run = report("report --rules spanish-21+s17 --rounds 1e6 --seed 1");
    assert!(number(&run["score"]) > 5.0, "{run}");
}
