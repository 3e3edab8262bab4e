//! Bets in money, a table's limits, trips and plans.

use serde_json::Value;

use crate::{assert_near, assert_refused, lab, list, number, object, report, text};

const GAME: &str = "--rules casino+split_hands=1+penetration=85 --seed 1 --indices none";

fn bets(run: &Value) -> Vec<f64> {
    list(&run["ramp"]).iter().map(|row| number(&row["bet"])).collect()
}

#[test]
fn a_ramp_in_money_is_priced_and_played_to_the_dollar() {
    let flags = format!("{GAME} --play-all --rounds 1e6 --ramp 0:$15,1:$25,2:$50,3:2x$70,5:$1,000x2");
    let (priced, played) = (report(&format!("report {flags}")), report(&format!("simulate {flags}")));
    let at = |count: i32| list(&priced["ramp"]).iter().find(|row| row["count"] == count).unwrap();
    let stakes = [-1, 1, 2, 4, 5].map(|count| (number(&at(count)["bet"]), number(&at(count)["hands"])));
    assert_eq!(stakes, [(15.0, 1.0), (25.0, 1.0), (50.0, 1.0), (70.0, 2.0), (1000.0, 2.0)]);
    assert_eq!(number(&priced["unit"]), 15.0);
    let at_one = list(&played["by_count"]).iter().find(|row| row["count"] == 1).unwrap();
    assert_near(15.0 * number(&at_one["mean_bet"]), 25.0, 1e-9);

    for (flags, reason) in [
        ("--ramp 0:$15,1:25", "units or money"),
        ("--ramp 0:$0,1:$25", "To sit out"),
        ("--ramp 1:8x2", "They come first"),
        ("--ramp 0:$15,1:$25 --unit 10", "Drop --unit"),
        ("--ramp 0:$15,1:$25 --min-bet 25", "15 is below the table's minimum of 25"),
        ("--ramp 1:8 --unit 25 --max-bet 100", "200 is above the table's maximum of 100"),
        ("--unit 12 --chip 5", "not a multiple"),
        ("--min-bet 50 --max-bet 25", "above the highest"),
    ] {
        assert_refused(&mut lab(&format!("report {flags}")), reason);
    }
}

#[test]
fn a_ramp_may_come_from_a_spreadsheet() {
    let folder = tempfile::tempdir().unwrap();
    let given = |contents: &str| {
        std::fs::write(folder.path().join("bets.csv"), contents).unwrap();
        let mut command = lab(&format!("simulate {GAME} --rounds 10 --ramp bets.csv"));
        command.current_dir(folder.path());
        command
    };
    assert!(text(&mut given("True Count;Hands;Betting Units\n0;1;1\n1,5;1;2\n3;2;8")).contains("ramp 1.5:2,3:2x8."));
    assert_refused(&mut given("TC,Units\n-3,\n0,1"), "Line 2: There is no bet at -3");
    assert_refused(&mut given("TC,Bet\n0,25\n2,100"), "could be units or money");
}

#[test]
fn the_best_ramp_keeps_to_each_games_limits_and_pace() {
    let game = "--rules casino+split_hands=1+penetration=85";
    let games = format!("{game}+min_bet=15+max_bet=110+rounds_per_hour=60 {game}+chip=25");
    let run = report(&format!("compare {games} --chip 5 --bankroll 40000 --indices none --rounds 1e6 --seed 1"));
    let [low, high] = [0, 1].map(|place| &run["results"][place]);
    assert!(bets(low).iter().all(|bet| bet % 5.0 == 0.0) && bets(low).iter().any(|bet| bet % 15.0 != 0.0), "{low}");
    assert_eq!((bets(low)[0], bets(low).pop(), number(&low["rounds_per_hour"])), (15.0, Some(110.0), 60.0));
    assert_near(number(&low["ev_per_hour"]), 15.0 * 60.0 * number(&low["ev_per_round"]), 1e-9);
    assert!(bets(high).iter().all(|bet| bet % 25.0 == 0.0) && number(&high["risk_of_ruin_percent"]) <= 5.0, "{high}");
}

#[test]
fn the_headline_gives_the_figure_for_playing_every_round() {
    let flags = format!("report {GAME} --rounds 1e6 --unit 10");
    let (sitting, all) = (report(&flags), report(&format!("{flags} --play-all")));
    assert_eq!([&sitting["sits_out"], &all["sits_out"]], [true, false]);
    assert!(sitting["play_all"]["score"] == all["score"] && number(&all["score"]) < number(&sitting["score"]));
    let headline = format!("That assumes sitting out. Playing every round: SCORE {:.1}", number(&all["score"]));
    let screen = text(&mut lab(&flags));
    let ramp = text(&mut lab(&format!("{flags} --play-all"))).split_once("The best ramp is ").unwrap().1.to_owned();
    let ramp = format!("for playing them all, {}.", ramp.split_once(", for").unwrap().0);
    assert!(screen.contains(&headline) && screen.contains(&ramp), "{screen}");
}

#[test]
fn a_reports_plan_gives_the_same_report_with_its_own_tags_and_chart() {
    let folder = tempfile::tempdir().unwrap();
    let within = |arguments: &str| {
        let mut command = lab(arguments);
        command.current_dir(folder.path());
        command
    };
    let path = |name| folder.path().join(name);
    let rules = "--rules 2d+h17+das+sp2";
    text(&mut within(&format!("chart {rules} --out own.csv")));
    let chart = std::fs::read_to_string(path("own.csv")).unwrap().replace("hard 11,Dh,Dh", "hard 11,H,S");
    std::fs::write(path("own.csv"), chart).unwrap();
    let tags = "A = 0, 2 = 0.5, 3 = 1, 4 = 1, 5 = 1.5, 6 = 1, 7 = 0, 8 = 0, 9 = -1, T = -1";
    std::fs::write(path("own.toml"), format!("ace_side_count = true\ntags = {{ {tags} }}")).unwrap();
    let flags = "--system own.toml --strategy own.csv --indices 9 --true-count round --enter 2 --leave 0 --hands 2";
    let run = "report --rounds 1e5 --seed 1";
    let first =
        object(&mut within(&format!("{run} {rules} {flags} --unit 15 --chip 5 --out plan.txt --card card.svg")));
    let plan = first["plan"].as_str().unwrap();
    assert!(plan.contains("chart=11v2:H,11v3:S") && plan.contains(" bets=2x15,"), "{plan}");

    let card = std::fs::read_to_string(path("card.svg")).unwrap();
    let lines = card.lines().skip_while(|line| !line.starts_with("The plan")).skip(1);
    let on_card = lines.filter(|line| !line.starts_with('<')).collect::<Vec<_>>().join("\r\n").to_uppercase();
    std::fs::write(path("report.json"), first.to_string()).unwrap();
    for given in [plan, "plan.txt", "report.json", &on_card] {
        let again = object(within(&format!("{run} --plan")).arg(given));
        assert_eq!([&again["plan"], &again["unit"]], [&first["plan"], &first["unit"]]);
        assert!((number(&again["score"]) - number(&first["score"])).abs() < 1e-9);
    }
    let changed = object(&mut within(&format!("{run} --plan plan.txt --play-all --unit 30 --indices none")));
    let changed = changed["plan"].as_str().unwrap();
    assert!(changed.contains(" bets=2x30,") && changed.contains("indices=none") && !changed.contains("enter="));
    assert_eq!(object(&mut within("trip --plan plan.txt --bankroll 900 --trips 10"))["plan"], plan);
    assert_refused(&mut lab("report --plan casino+indises=all"), "Did you mean indices?");
}

#[test]
fn a_trip_ends_as_a_random_walk_with_its_edge_would() {
    let folder = tempfile::tempdir().unwrap();
    let (plot, flags) = (folder.path().join("trip.svg"), "trip --rules 6d+h17+das+6:5 --bankroll $600 --seed 1");
    let run = object(lab(&format!("{flags} --bet 25 --hours 4 --trips 4000 --plot")).arg(&plot));
    // 400 rounds that each lose 2% of a bet, with a deviation of 1.14, fall past 23 bets down 42% of the time.
    assert_near(number(&run["ruined_percent"]), 42.0, 3.0);
    assert_near(number(&run["ahead_percent"]), 35.0, 3.0);
    assert!(number(&run["final_bankroll"]["p5"]) < 25.0 && number(&run["final_bankroll"]["p95"]) > 1200.0, "{run}");
    assert_eq!(std::fs::read_to_string(plot).unwrap().matches("<polygon").count(), 3);

    let counter = text(&mut lab(&format!("{flags} --min-bet 10 --player counter --indices none --trips 10")));
    assert!(counter.contains("ramp 2:2,3:4,4:6,5:8") && counter.contains("You go broke on"), "{counter}");
    assert_refused(&mut lab(flags), "--bet 25");
}

#[test]
fn a_part_dealt_shoe_has_its_exact_edge() {
    let edge = |flags: &str| number(&report(&format!("edge {flags}"))["return_percent"]);
    assert_near(edge("--shoe 4,4,4,4,4,4,4,4,4,16"), edge("--rules casino+decks=1"), 1e-9);
    // With only tens every round is a push, and with only sevens a split is at best a push too.
    assert_near(edge("--shoe 0,0,0,0,0,0,0,0,0,30"), 0.0, 1e-9);
    assert_near(edge("--shoe 0,0,0,0,0,0,30,0,0,0"), 0.0, 1e-9);
    assert!(edge("--shoe 4,4,4,4,0,4,4,4,4,16") > 3.0);
    assert_refused(&mut lab("edge --shoe 1,1,1,0,0,0,0,0,0,2"), "could run out");
}
