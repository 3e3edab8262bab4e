//! The lab's odds and simulations, through the real binary.

mod compare;
mod files;
mod luck;
mod money;
mod report;
mod systems;

use std::io::Read;
use std::process::{Command, Stdio};

use portable_pty::{CommandBuilder, PtySize, native_pty_system};
use serde_json::{Value, json};

const LAB: &str = env!("CARGO_BIN_EXE_blackjack-lab");

/// Arguments are split at spaces, and `+` stands for a space inside one.
fn lab(arguments: &str) -> Command {
    let mut command = Command::new(LAB);
    command.args(arguments.split(' ').map(|argument| argument.replace('+', " ")));
    command
}

fn text(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn object(command: &mut Command) -> Value {
    serde_json::from_str(&text(command.arg("--json"))).unwrap()
}

fn report(arguments: &str) -> Value {
    object(&mut lab(arguments))
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

fn assert_near(value: f64, expected: f64, within: f64) {
    assert!((value - expected).abs() <= within, "{value} is not within {within} of {expected}");
}

fn assert_refused(command: &mut Command, reason: &str) {
    let output = command.output().unwrap();
    let said = String::from_utf8(output.stderr).unwrap();
    assert!(matches!(output.status.code(), Some(1 | 2)) && output.stdout.is_empty(), "{command:?}: {said}");
    assert!(said.contains(reason), "{command:?}: {said}");
}

#[test]
fn edge_is_the_exact_return() {
    let one_thread = report("edge --threads 1");
    assert!((number(&one_thread["return_percent"]) + 0.527192).abs() < 1e-6);
    assert_eq!(report("edge --threads 3 --rules +CASINO++decks=6"), one_thread);
    assert!(text(&mut lab("edge --rules casino+decks=1")).contains("+0.0293%, so the player has the edge"));
}

#[test]
fn odds_gives_each_legal_action_its_value() {
    let odds = report("odds --hand T,6 --up T");
    assert_eq!((&odds["best"], &odds["values"]["surrender"]), (&json!("surrender"), &json!(-0.5)));
    assert_eq!(odds["values"].as_object().unwrap().len(), 4);
    assert_eq!(report("odds --hand +6h,+k --up 10"), odds);
    let part_dealt = report("odds --hand 6,3,2 --up T --shoe 1,1,2,2,2,3,0,0,1,6");
    assert!((number(&part_dealt["values"]["hit"]) - 0.128025820).abs() < 1e-8);
    assert_eq!(report("odds --hand A,K --up T")["values"], json!({ "stand": 1.5 }));
    assert!(text(&mut lab("odds --hand 8,8 --up T")).contains("split     -0.474894  best"));
}

#[test]
fn impossible_input_is_refused_with_the_reason() {
    for (arguments, reason) in [
        ("odds --hand T,6,9 --up T", "bust"),
        ("odds --hand T --up T", "at least two cards"),
        ("odds --hand T,X --up T", "'X' is not a card"),
        ("odds --hand A,A,A,A --up A --rules classic", "take 5 of A, and the shoe holds 4"),
        ("odds --hand T,6 --up T --shoe 1,2,3", "ten counts"),
        ("odds --hand T,6 --up T --shoe -1,1,1,1,1,1,1,1,1,9", "whole number from 0"),
        ("odds --hand T,6 --up T --shoe 0,0,0,0,0,1,0,0,0,2", "could run out"),
        ("odds --hand T,6 --up A --shoe 1,0,0,0,0,1,0,0,0,9", "gives the dealer a natural"),
        ("edge --rules casino+deks=2", "The nearest is decks"),
        ("edge --threads 0", "from 1 to"),
        ("chart --out chart.png", ".svg or .csv"),
        ("simulate --rounds 1e12 --plot no/such/folder.svg", "no folder"),
        ("simulate --rounds 1.5", "whole number"),
        ("simulate --rounds 1,5", "whole number"),
        ("simulate --rounds 1e13", "1,000,000,000,000"),
        ("simulate --player shark", "counter, perfect"),
        ("simulate --others 7", "from 0 to 6"),
        ("careers --kelly NaN", "a number from 0"),
        ("simulate --player basic --mistakes 1", "needs --player counter"),
        ("simulate --hands 3 --others 5", "more than 7 seats"),
        ("report --system hi-low", "hi-lo, ko, red-7"),
        ("report --system hi-lo,ko", "use compare"),
        ("report --enter 1 --leave 2", "cannot be above"),
        ("report --enter 500 --rounds 1e4", "never got high enough"),
        ("report --ramp 1:2,1:3", "twice"),
        ("report --ramp 2,4,8", "1:2,2:4,3:8"),
        ("report --bankroll 10,00", "an amount"),
        ("report --bankroll 10 --unit 25", "cannot cover one unit"),
        ("report --risk 100", "in percent"),
        ("report --true-count up", "floor, truncate, round, exact"),
        ("report --hands-from 2", "needs --hands"),
        ("compare --system zen", "two or more"),
        ("compare --penetration 75,97", "leaves 9 of its 312 cards"),
        ("compare --penetration 4.5,5", "write 4.5/6"),
        ("compare --penetration 5/6,6/6", "0 to 97"),
        ("compare --penetration 5/6,0/0", "0 to 97"),
        ("report --spread 2-12", "from 1 to 100"),
    ] {
        assert_refused(&mut lab(arguments), reason);
    }
}

#[test]
fn the_chart_is_the_same_in_every_form() {
    let folder = tempfile::tempdir().unwrap();
    let saved = |name: &str| {
        text(lab("chart --out").arg(folder.path().join(name)));
        std::fs::read_to_string(folder.path().join(name)).unwrap()
    };
    let csv = saved("chart.CSV");
    for line in ["hard 16,S,S,S,S,S,H,H,Rh,Rh,Rh", "soft 18,Ds,Ds,Ds,Ds,Ds,S,S,H,H,H", "pair 9,P,P,P,P,P,S,P,P,S,S"] {
        assert!(csv.lines().any(|row| row == line), "{line} is not in {csv}");
    }
    assert_eq!(saved("chart.svg").matches("\nRh\n").count(), csv.matches("Rh").count());
    assert!(text(&mut lab("chart")).contains("  A,7  Ds  Ds  Ds  Ds  Ds  S   S   H   H   H"));
    assert!(text(lab("chart").env("CLICOLOR_FORCE", "1").env_remove("NO_COLOR")).contains("\x1b["));
    assert_eq!(report("chart")["hard"]["16"]["T"], json!(["surrender", "hit"]));
    assert_eq!(report("chart --rules european")["pair"]["8"]["T"], json!(["hit"]));
}

#[test]
fn a_game_with_a_second_chart_has_it_in_every_form() {
    let folder = tempfile::tempdir().unwrap();
    for (game, heading, line) in [
        ("free-bet", "On a free hand", "free hard 17,S,S,S,S,S,H,H,H,S,H"),
        ("spanish-21", "After a double", "hard 11,D4,D5,D5,D5,D5,D4,D4,D4,D3,D3"),
    ] {
        let [csv, svg] = ["chart.csv", "chart.svg"].map(|name| folder.path().join(name));
        let saved = [&csv, &svg].map(|path| {
            text(lab(&format!("chart --rules {game} --out")).arg(path));
            std::fs::read_to_string(path).unwrap()
        });
        assert!(saved[0].lines().any(|row| row == line) && saved[1].contains(heading));
        assert!(text(&mut lab(&format!("chart --rules {game}"))).contains(heading));
        let priced = || {
            let mut command = lab(&format!("chart --rules {game} --strategy"));
            command.arg(&csv);
            command
        };
        assert_near(number(&object(&mut priced())["cost_percent"]), 0.0, 1e-9);
        std::fs::write(&csv, saved[0].replace(line, &line.replace("D4", "D6").replace(",H", ",S"))).unwrap();
        assert_refused(&mut priced(), "cannot be changed");
    }
    assert_eq!(report("chart --rules free-bet")["free_hard"]["17"]["7"], json!(["hit"]));
    assert_eq!(report("chart --rules spanish-21")["hit_from"]["hard"]["15"]["2"], 4);
    assert_eq!(report("odds --rules spanish-21 --hand 6s,8s --up 6")["best"], "hit");
    assert_eq!(report("odds --rules spanish-21 --hand 6,4,5 --up 9 --doubled")["best"], "surrender");
    assert_eq!(report("odds --rules free-bet --hand 7,T --up 7 --free")["best"], "hit");
}

#[test]
fn a_seed_gives_one_result_on_any_number_of_threads() {
    let run = |arguments: &str| {
        let mut report = report(arguments);
        report["rounds_per_second"].take();
        report
    };
    let one = run("simulate --player random --others 2 --seed 1 --rounds 1e5 --threads 1");
    assert_eq!(one["rounds"], 100_000);
    assert_eq!(run("simulate --player RANDOM --others 2 --seed 1 --rounds 100_000 --threads 3"), one);
    assert_ne!(run("simulate --player random --others 2 --seed 2 --rounds 1e5")["wins"], one["wins"]);
    let careers = "careers --player basic --bankroll 50 --rounds 2000 --careers 40 --seed 1 --threads";
    assert_eq!(run(&format!("{careers} 1")), run(&format!("{careers} 3")));
}

#[test]
fn basic_strategy_agrees_with_the_exact_return() {
    for preset in ["casino", "classic", "double-deck", "european"] {
        let exact = number(&report(&format!("chart --rules {preset}"))["return_percent"]);
        let played = report(&format!("simulate --rules {preset}+penetration=0 --rounds 1e6 --seed 1"));
        let error = number(&played["standard_error_percent"]);
        assert!((0.09..0.12).contains(&error), "{preset}: {error}");
        assert!((number(&played["return_percent"]) - exact).abs() < 3.0 * error, "{preset}: {played}");
    }
}

#[test]
fn each_player_does_better_than_the_one_before() {
    let table =
        report("simulate --player random --player dealer --player basic --player counter --rounds 1e6 --seed 1");
    let returns: Vec<_> =
        table["players"].as_array().unwrap().iter().map(|run| number(&run["return_percent"])).collect();
    assert!(returns.len() == 4 && returns.is_sorted() && returns[2] < 0.0 && returns[3] > 0.0, "{returns:?}");
}

#[test]
fn the_counter_has_no_edge_when_every_round_is_shuffled() {
    let run = report("simulate --player counter --rules casino+penetration=0 --rounds 2e6 --seed 1");
    assert_eq!((&run["rounds_played"], number(&run["mean_bet"])), (&json!(2_000_000), 1.0));
    assert!(number(&run["return_percent"]) < -3.0 * number(&run["standard_error_percent"]), "{run}");
}

#[test]
fn perfect_shows_what_the_counter_leaves_behind() {
    let table = report("simulate --player counter,perfect --rules double-deck --play-all --rounds 3000 --seed 1");
    let [counter, perfect] = [0, 1].map(|index| &table["players"][index]);
    assert_eq!((&perfect["player"], &perfect["rounds_played"]), (&json!("perfect"), &json!(3000)));
    assert!(number(&perfect["mean_bet"]) > 1.0 && perfect["wins"] != counter["wins"]);
    assert!((0.05..1.0).contains(&number(&perfect["gain_over_counter_percent"])), "{perfect}");
}

#[test]
fn counters_careers_end_ahead_and_flat_bettors_are_ruined() {
    let folder = tempfile::tempdir().unwrap();
    let plot = folder.path().join("fan.svg");
    let counter = object(lab("careers --rounds 200000 --careers 12 --seed 1 --plot").arg(&plot));
    assert!(number(&counter["ahead_percent"]) > 90.0 && counter["ruined_percent"] == 0.0, "{counter}");
    assert!((50.0..65.0).contains(&number(&counter["played_percent"])));
    assert!(number(&counter["final_bankroll"]["p25"]) < number(&counter["final_bankroll"]["p75"]));
    assert_eq!(std::fs::read_to_string(plot).unwrap().matches("<polygon").count(), 3);

    let dealer = report("careers --player dealer --bankroll 20 --rounds 1e5 --careers 50 --seed 1");
    assert_eq!((number(&dealer["ahead_percent"]), number(&dealer["ruined_percent"])), (0.0, 100.0));
    assert!(number(&dealer["final_bankroll"]["p1"]) >= 0.0 && number(&dealer["worst_drawdown"]["p1"]) > 19.0);
}

#[test]
fn a_system_file_sets_the_tags_and_the_ramp() {
    let folder = tempfile::tempdir().unwrap();
    let with = |contents: &str| {
        let file = folder.path().join("system.toml");
        std::fs::write(&file, contents).unwrap();
        let mut command = lab("simulate --rules casino+split_hands=1 --rounds 1e5 --seed 1 --system");
        command.arg(file);
        command
    };
    let hi_lo = "[tags]\nA = -1\n2 = 1\n3 = 1\n4 = 1\n5 = 1\n6 = 1\n7 = 0\n8 = 0\n9 = 0\nT = -1\n";
    let built_in = report("simulate --rules casino+split_hands=1 --rounds 1e5 --seed 1 --player counter");
    let as_saved = format!("\u{feff}{}K = -1.0", hi_lo.replace('T', "10").replace('A', "a").replace('\n', "\r\n\r\n"));
    assert_eq!(object(&mut with(&as_saved))["by_true_count"], built_in["by_true_count"]);
    assert_ne!(object(&mut with(&hi_lo.replace("7 = 0", "7 = 1")))["wins"], built_in["wins"]);

    let ramped = object(&mut with("[ramp]\n\"+3\" = 9\n-5 = 2\n"));
    for row in ramped["by_true_count"].as_array().unwrap() {
        match row["true_count"].as_i64().unwrap() {
            ..0 => assert_eq!(row["rounds_played"], 0),
            0..3 => assert_eq!(row["mean_bet"], 2.0),
            3 => {}
            4.. => assert_eq!(row["mean_bet"], 9.0),
        }
    }

    assert_refused(&mut with(&hi_lo.replace("9 = 0\n", "")), "no tag for 9");
    assert_refused(&mut with(&format!("{hi_lo}K = 2")), "different tag");
    assert_refused(&mut with(&hi_lo.replace("-1", "1").replace("= 0", "= 1")), "all alike");
    assert_refused(&mut with("[ramp]\n2 = 101"), "1 to 100");
    assert_refused(&mut with("[rump]"), "unknown field");
}

#[test]
fn simulate_shows_the_ramp_that_it_bets_and_warns_of_a_cap() {
    let flags = "simulate --rules casino+split_hands=1 --rounds 2e5 --seed 1 --ramp 1:2,2:4,3:8";
    let run = report(flags);
    let bets = list(&run["by_count"]).iter().map(|row| (number(&row["count"]), number(&row["mean_bet"])));
    let bets: Vec<_> = bets.filter(|(count, _)| (-1.0..=4.0).contains(count)).map(|(_, bet)| bet).collect();
    assert_eq!(bets, [0.0, 1.0, 2.0, 4.0, 8.0, 8.0]);
    let played = number(&run["rounds_played"]) / 2e5;
    assert_near(number(&run["sd_per_round"]), number(&run["standard_deviation"]) * played.sqrt(), 1e-3);

    let capped = lab(&format!("{flags} --spread 5")).output().unwrap();
    assert!(String::from_utf8(capped.stderr).unwrap().contains("goes up to 8 units, but --spread 5"));
    assert!(String::from_utf8(capped.stdout).unwrap().contains("ramp 1:2,2:4,3:8, but at most 5"));
}

#[test]
fn a_long_run_shows_progress_and_ctrl_c_prints_what_there_is() {
    let terminal = native_pty_system().openpty(PtySize::default()).unwrap();
    let mut command = CommandBuilder::new(LAB);
    command.args(["simulate", "--rounds", "1e12", "--threads", "1"]);
    command.env("TERM", "xterm");
    let mut child = terminal.slave.spawn_command(command).unwrap();
    drop(terminal.slave);
    let (mut screen, mut keys) = (terminal.master.try_clone_reader().unwrap(), terminal.master.take_writer().unwrap());
    let mut shown = Vec::new();
    let mut wait_for = |wanted: &str| {
        while !String::from_utf8_lossy(&shown).contains(wanted) {
            let mut bytes = [0; 1024];
            let length = screen.read(&mut bytes).unwrap();
            assert!(length > 0, "no '{wanted}' in {}", String::from_utf8_lossy(&shown));
            shown.extend(&bytes[..length]);
        }
    };
    wait_for(" left");
    keys.write_all(b"\x03").unwrap();
    wait_for("Stopped early");
    wait_for("true count");
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_closed_pipe_ends_the_output_quietly() {
    for arguments in ["chart", "edge --json", "completions bash"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        assert_eq!(text(lab(arguments).stdout(Stdio::from(writer))), "");
    }
    assert!(text(&mut lab("completions zsh")).contains("careers"));
    assert_eq!(text(&mut lab("--version")), format!("blackjack-lab {}\n", env!("CARGO_PKG_VERSION")));
}

#[test]
fn a_cut_card_turns_a_single_deck_against_the_player() {
    let edge = report("edge --rules casino+decks=1 --cut-card --rounds 1e7");
    let [played, error] = ["return_percent", "standard_error_percent"].map(|key| number(&edge["cut_card"][key]));
    assert!(played + 2.0 * error < 0.0 && 0.0 < number(&edge["return_percent"]), "{edge}");
    assert_near(played, -0.15, 3.0 * error);
}

#[test]
fn penetration_and_spread_are_read_as_counters_write_them() {
    for (typed, percent) in [("4.5/6", 75), ("6.5/8", 81), ("2/3", 67), ("80%", 80)] {
        let rules =
            |dealt: &str| report(&format!("odds --hand T,6 --up T --rules 8d+penetration={dealt}"))["rules"].take();
        assert_eq!(rules(typed), rules(&percent.to_string()));
    }
    let run = |spread| report(&format!("report {} --rounds 1e4 --spread {spread}", report::QUICK));
    assert_eq!(run("1-8"), run("8"));

    let in_decks = lab("simulate --rules casino+split_hands=1+penetration=5 --rounds 10 --seed 1").output().unwrap();
    assert!(String::from_utf8(in_decks.stderr).unwrap().contains("is 5% of the shoe. For decks, write 5/6."));
}
