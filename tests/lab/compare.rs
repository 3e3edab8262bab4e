//! `compare`: several ways to play, on the same shoes.

use crate::report::QUICK;
use crate::{assert_near, lab, list, number, object, report, text};

#[test]
fn each_entry_is_what_its_own_report_gives() {
    let all = report(&format!("compare {QUICK} --rounds 2e5 --system hi-lo,KO --penetration 60,80%"));
    let names: Vec<_> = list(&all["results"]).iter().map(|result| result["name"].as_str().unwrap()).collect();
    assert_eq!(names, ["60% dealt, Hi-Lo", "60% dealt, KO", "80% dealt, Hi-Lo", "80% dealt, KO"]);
    let alone = report("report --rules casino+split_hands=1+penetration=80 --seed 1 --rounds 2e5 --system ko");
    assert_eq!((&all["results"][3]["ramp"], &all["results"][3]["score"]), (&alone["ramp"], &alone["score"]));
    assert_eq!(list(&all["differences"]).len(), 6);
}

#[test]
fn the_same_shoes_make_a_difference_sharper_than_either_figure() {
    let rules = "--rules casino+split_hands=1 --rules casino+split_hands=1+blackjack_pays=6:5";
    let run = report(&format!("compare {rules} --rounds 2e5 --seed 1 --spread 1 --play-all --indices none"));
    let (first, difference) = (&run["results"][0], &run["differences"][0]);
    let error = number(&difference["standard_errors"]["ev_per_round"]);
    let [own, plain] = ["ev_per_round", "plain_ev_per_round"].map(|name| number(&first["standard_errors"][name]));
    assert!(0.0 < error && error < own && error < plain / 10.0, "{error} {own} {plain}");
    // A natural wins about 4.53% of rounds, and pays 0.3 less.
    assert_near(number(&difference["ev_per_round"]), -0.0453 * 0.3, 4.0 * error);
}

#[test]
fn indices_add_what_their_ranking_says() {
    let game = "--rules casino+decks=2+split_hands=1+surrender=false+penetration=75 --play-all --spread 1";
    let ranked = report(&format!("indices {game} --top 1000"));
    let predicted: f64 = list(&ranked["ranked"]).iter().map(|index| number(&index["gain_per_100_rounds"])).sum();
    let run = report(&format!("compare {game} --indices none,all --rounds 1e6 --seed 1"));
    let difference = &run["differences"][0];
    let error = 100.0 * number(&difference["standard_errors"]["ev_per_round"]);
    assert!(predicted > 40.0 * error, "{predicted} {error}");
    // The ranking goes by typical shoes, which is good to a few percent.
    assert_near(100.0 * number(&difference["ev_per_round"]), predicted, 0.06 * predicted);
}

#[test]
fn a_users_text_stays_text_in_the_csv_and_the_plot() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("=<b>&.toml"), "[ramp]\n2 = 6\n").unwrap();
    let flags = format!("compare {QUICK} --rounds 1e5 --system hi-lo,=<b>&.toml --out table.csv --plot scores.svg");
    let run = object(lab(&flags).current_dir(folder.path()));
    let read = |name| std::fs::read_to_string(folder.path().join(name)).unwrap();
    let (csv, score) = (read("table.csv"), number(&run["results"][1]["score"]));
    assert!(csv.starts_with("name,rules,system,ramp,rounds,score,score_error,score_difference,"), "{csv}");
    let row = csv.lines().nth(2).unwrap();
    assert!(row.starts_with("'=<b>&.toml,") && row.contains(&format!(",ramp 2:6,100000,{score:.6},")), "{row}");
    assert!(read("scores.svg").contains(&format!("=&lt;b&gt;&amp;.toml: {score:.1}")));
}

#[test]
fn each_entry_has_the_money_and_the_risk_of_its_own_report() {
    for money in ["--bankroll 5000", "--bankroll 5000 --unit 10 --rounds-per-hour 60 --trip-bankroll 900"] {
        let compare = format!("compare {QUICK} --rounds 2e5 --spread 8,16 {money}");
        let (all, alone) = (report(&compare), report(&format!("report {QUICK} --rounds 2e5 --spread 16 {money}")));
        for field in ["unit", "ev_per_hour", "risk_of_ruin_percent", "trip_risk_percent", "standard_errors"] {
            assert!(!alone[field].is_null() && all["results"][1][field] == alone[field], "{field}");
        }
        let (unit, screen) = (number(&alone["unit"]), text(&mut lab(&compare)));
        let row = screen.lines().rfind(|row| row.starts_with("1 to 16")).unwrap();
        assert!(row.contains(&format!(" {unit} to {} ", 16.0 * unit)), "{screen}");
        assert!(row.contains(&format!("{:+.2} ±", number(&alone["ev_per_hour"]))), "{screen}");
    }
}

#[test]
fn a_game_is_called_what_was_typed_and_a_side_bet_is_said_to_be_left_out() {
    let games = "--rules 1d+h17++ndas --rules double-deck+side_pairs=true --rounds 1e4 --seed 1 --indices none";
    let run = report(&format!("compare {games}"));
    assert_eq!(
        [&run["results"][0]["name"], &run["results"][1]["name"]],
        ["1d h17 ndas", "double-deck side_pairs=true"]
    );
    assert_eq!(run["results"][1]["side_bets_left_out"][0], "pairs");
    assert!(text(&mut lab("chart --rules 1d+h17+ndas")).starts_with("Basic strategy for Casino, 1 deck"));
    for command in ["compare --spread 1,2", "report", "simulate"] {
        let screen = text(&mut lab(&format!("{command} --rules 1d+sp2+side_pairs=true --rounds 1e4 --seed 1")));
        assert!(screen.contains("No side bet is made"), "{screen}");
    }
}
