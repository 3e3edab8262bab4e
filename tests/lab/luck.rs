//! Taking the luck of the cards out of a report.

use blackjack_engine::Preset;

use crate::{assert_near, number, report};

/// Between them they reach every way in which a card can be dealt, a shoe that runs out included.
const GAMES: [&str; 8] = [
    "casino+resplit_aces=true+hit_split_aces=true --hands 3 --hands-from 1 --others 1",
    "1d+h17+das+ls+penetration=90 --hands 2 --others 4 --mistakes 5",
    "european+decks=2+insurance=true",
    "2d+s17+es+charlie=5+double_after_hit=true --hands 2",
    "1d+h17+enhc+obo+es10+6:5",
    "classic",
    "free-bet+2d --hands 2",
    "spanish-21+2d+redouble=true",
];

fn mean_and_deviation(values: &[f64]) -> (f64, f64) {
    let (count, mean) = (values.len() as f64, values.iter().sum::<f64>() / values.len() as f64);
    (mean, (values.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / (count - 1.0)).sqrt())
}

/// `ROUNDS=1e8` makes it a sharper test.
#[test]
fn the_estimate_agrees_with_plain_play_and_is_far_sharper() {
    let rounds = std::env::var("ROUNDS").unwrap_or("5e5".into());
    for game in GAMES {
        let run =
            report(&format!("report --rules {game} --play-all --ramp 2:4 --indices none --rounds {rounds} --seed 1"));
        let [error, plain] = ["ev_per_round", "plain_ev_per_round"].map(|name| number(&run["standard_errors"][name]));
        println!("{game}: {} ±{error:.6}, {} ±{plain:.6}", run["ev_per_round"], run["plain_ev_per_round"]);
        assert_near(number(&run["ev_per_round"]), number(&run["plain_ev_per_round"]), 3.0 * plain);
        // Where the last cards of a deck are dealt, much of the luck is in which ones those are.
        assert!(if game.contains("penetration=90") { 1.4 } else { 5.0 } * error < plain, "{game}: {error} {plain}");
    }
}

#[test]
fn every_preset_returns_its_exact_value_when_every_round_is_shuffled() {
    for preset in Preset::ALL {
        let rules = format!("--rules {preset}+penetration=0");
        let exact = number(&report(&format!("chart {rules}"))["return_percent"]) / 100.0;
        let run = report(&format!("report {rules} --play-all --ramp 0:1 --indices none --rounds 2e5 --seed 1"));
        let error = number(&run["standard_errors"]["ev_per_round"]);
        assert!(error < 0.0002, "{preset}: {error}");
        assert_near(number(&run["ev_per_round"]), exact, 3.5 * error);
    }
}

/// `SEEDS=200` makes it a sharper test, of every game.
#[test]
fn the_stated_error_is_the_spread_over_seeds() {
    let seeds: Option<u32> = std::env::var("SEEDS").ok().map(|seeds| seeds.parse().unwrap());
    for game in if seeds.is_some() { &GAMES[..] } else { &["2d+h17+split_hands=1"] } {
        let flags = format!("report --rules {game} --play-all --ramp 2:4,4:8 --indices none --rounds 5e4 --seed");
        let runs: Vec<_> = (0..seeds.unwrap_or(24)).map(|seed| report(&format!("{flags} {seed}"))).collect();
        let all = |path| runs.iter().map(|run| number(run.pointer(path).unwrap())).collect::<Vec<_>>();
        let ratio =
            mean_and_deviation(&all("/ev_per_round")).1 / mean_and_deviation(&all("/standard_errors/ev_per_round")).0;
        println!("{game}: {ratio:.2}");
        assert_near(ratio, 1.0, 3.0 / (2.0 * runs.len() as f64).sqrt());
    }
}

#[test]
fn a_short_run_takes_its_ramp_from_other_rounds() {
    let ramp = |rounds| {
        let run =
            report(&format!("report --rules 2d+h17+sp2 --play-all --indices none --unit 1 --seed 1 --rounds {rounds}"));
        run["plan"].as_str().unwrap().to_owned()
    };
    assert_eq!(ramp("1e3"), ramp("1e5"));
}

#[test]
fn a_run_of_no_set_length_goes_on_until_score_is_good_to_a_half() {
    let run = report("report --rules 6d+s17+das+ls+penetration=85 --indices none --seed 1");
    let error = number(&run["standard_errors"]["score"]);
    assert!((0.4..=0.5).contains(&error) && number(&run["rounds"]) > 2e6, "{run}");
}

#[test]
fn few_decks_and_the_other_games_are_as_much_sharper() {
    for game in ["single-deck", "double-deck", "free-bet", "spanish-21"] {
        let run = report(&format!("report --rules {game} --play-all --spread 8 --indices none --rounds 2e5 --seed 1"));
        let [error, plain] = ["ev_per_round", "plain_ev_per_round"].map(|name| number(&run["standard_errors"][name]));
        assert!(9.0 * error < plain, "{game}: {error} {plain}");
    }
}
