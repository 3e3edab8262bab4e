//! The files that users bring: their own chart, indices and system.

use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

use crate::{assert_near, assert_refused, lab, list, number, object, text};

const RULES: &str = "--rules casino+split_hands=2";

struct Folder(TempDir);

impl Folder {
    fn new() -> Folder {
        Folder(tempfile::tempdir().unwrap())
    }

    fn lab(&self, arguments: &str) -> Command {
        let mut command = lab(arguments);
        command.current_dir(self.0.path());
        command
    }

    /// What a command writes to `out.csv`.
    fn saved(&self, arguments: &str) -> String {
        text(&mut self.lab(&format!("{arguments} --out out.csv")));
        std::fs::read_to_string(self.0.path().join("out.csv")).unwrap()
    }

    /// A command whose last flag is given a file with these contents.
    fn given(&self, arguments: &str, contents: impl AsRef<[u8]>) -> Command {
        std::fs::write(self.0.path().join("own"), contents).unwrap();
        self.lab(&format!("{arguments} own"))
    }
}

fn as_a_spreadsheet_saves(csv: &str) -> String {
    let quoted = |line: &str| line.split(',').map(|cell| format!("\" {cell}\";")).collect::<String>();
    let lines: Vec<_> = csv.to_uppercase().lines().map(quoted).collect();
    format!("\u{feff}My own;;\r\n\r\n{}\r\n;;;\r\n", lines.join("\r\n"))
}

#[test]
fn a_chart_comes_back_as_it_was_written() {
    let folder = Folder::new();
    for rules in ["casino+split_hands=2", "european+decks=1", "casino+split_hands=2+charlie=5+early_surrender=any"] {
        let (chart, price) = (format!("chart --rules {rules}"), format!("chart --rules {rules} --strategy"));
        let csv = folder.saved(&chart);
        let own = object(&mut folder.given(&price, as_a_spreadsheet_saves(&csv.replace(",T,A", ",10,A"))));
        assert_eq!(own["return_percent"], object(&mut lab(&chart))["return_percent"]);
        assert!(list(&own["differences"]).is_empty());
    }
}

#[test]
fn an_own_chart_is_priced_and_played() {
    let folder = Folder::new();
    let csv = folder.saved(&format!("chart {RULES}"));
    let timid =
        csv.replace("hard 11,Dh,Dh,Dh,Dh,Dh", "hard 11,S,S,S,S,S").replace("pair T,S,S,S,S,S", "pair T,S,S,S,S,P");
    let priced = object(&mut folder.given(&format!("chart {RULES} --strategy"), &timid));
    let costs: Vec<_> = list(&priced["differences"]).iter().map(|cell| number(&cell["cost_percent"])).collect();
    assert!(costs.len() == 6 && costs.iter().all(|&cost| cost > 0.05), "{costs:?}");
    assert_near(costs.iter().sum(), number(&priced["cost_percent"]), 1e-9);

    let exact = number(&priced["return_percent"]);
    let game = format!("{RULES}+penetration=0 --rounds 1e6 --seed 1 --strategy");
    let played = object(&mut folder.given(&format!("simulate {game}"), &timid));
    assert_near(number(&played["return_percent"]), exact, 0.35);
    assert_near(
        100.0 * number(&object(&mut folder.given(&format!("report {game}"), &timid))["ev_per_round"]),
        exact,
        0.35,
    );
}

#[test]
fn a_bad_chart_is_refused_with_the_place() {
    let folder = Folder::new();
    let (csv, price) = (folder.saved(&format!("chart {RULES}")), format!("chart {RULES} --strategy"));
    for (old, new, reason) in [
        ("hard 7,H", "\nhard 7,X", "Line 5: hard 7 against 2: 'x' is not a play"),
        ("hard 7,H", "hard 7,", "The cell is empty"),
        ("hard 7,H", "hard 7,P", "Only a pair"),
        ("hard 16,S", "hard 16,S,S", "hard 16 has more plays than there are upcards"),
        ("hard 7,", "hard 6,", "already a row for hard 6"),
        ("hard 7,", "hard 27,", "'hard 27' is not a hand"),
        ("hard 5,H,H,H,H,H,H,H,H,H,H\n", "", "no row for hard 5"),
        (",T,A", ",T", "no column for A"),
        ("hand,", "", "no heading row"),
    ] {
        assert_refused(&mut folder.given(&price, csv.replace(old, new)), reason);
    }
}

#[test]
fn own_indices_play_as_the_derived_ones_that_they_list() {
    let (folder, flags) = (Folder::new(), format!("report {RULES} --rounds 2e5 --seed 1 --indices"));
    let csv = folder.saved(&format!("indices {RULES} --top 12"));
    let ramp = |mut command: Command| -> Value { object(&mut command)["ramp"].take() };
    let derived = ramp(lab(&format!("{flags} 12")));
    assert_eq!(ramp(folder.given(&flags, as_a_spreadsheet_saves(&csv))), derived);
    assert_ne!(ramp(folder.given(&flags, csv.replace("insure,from,3", "insure,from,0"))), derived);

    let one = |line: &str| folder.given(&flags, format!("hand,up,play,when,index\n{line}"));
    assert_eq!(ramp(one("hard 12,4,hit,below,2")), ramp(one("12,4,stand,from,+2")));
    assert_eq!(ramp(one("12,4,stand,from,2,my own note")), ramp(one("12,4,stand,from,2")));
    assert_refused(&mut one("hard 12,4,stand,from,1,5"), "with a point: 1.5");
    assert_refused(&mut one("hard 12,4,stand,from,two"), "Line 2: 'two' is not an index");
    assert_refused(&mut one("hard 12,4,hit,below,2\nhard 12,4,stand,from,0"), "already has an index");
}

#[test]
fn a_system_file_can_say_all_that_a_named_system_does() {
    let (folder, flags) = (Folder::new(), "report --rules casino+split_hands=1 --rounds 1e5 --seed 1 --system");
    let tags = |tags: [i8; 10]| -> String {
        "A23456789T".chars().zip(tags).map(|(card, tag)| format!("{card}={tag}\n")).collect()
    };
    let ko = format!("initial_count = -20\n[tags]\n{}", tags([-1, 1, 1, 1, 1, 1, 1, 0, 0, -1]));
    let hi_opt = format!("ace_side_count = true\n[tags]\n{}", tags([0, 0, 1, 1, 1, 1, 0, 0, 0, -1]));
    for (name, file) in [("ko", &ko), ("hi-opt-1", &hi_opt)] {
        assert_eq!(
            object(&mut folder.given(flags, file))["ramp"],
            object(&mut lab(&format!("{flags} {name}")))["ramp"]
        );
    }
    assert_refused(&mut folder.given(flags, format!("ace_side_count = true\n{ko}")), "an ace counts 0");
}

#[test]
fn a_card_to_print_has_the_count_the_bets_and_the_indices() {
    let folder = Folder::new();
    let card = |flags: &str, indices: &str| {
        let flags = format!("report {RULES} --rounds 1e5 --seed 1 --unit 25 --card card.svg {flags} --indices");
        text(&mut folder.given(&flags, format!("hand,up,play,when,index\n{indices}")));
        std::fs::read_to_string(folder.0.path().join("card.svg")).unwrap()
    };
    let indices = "any,A,insure,from,3\n16,T,stand,from,0\n12,4,stand,from,0\n9,3,double,from,-1";
    let hi_lo = card("--ramp 2:4,4:8 --hands 2 --hands-from 4", indices);
    for line in [
        "+1 for 2, 3, 4, 5, 6",
        "below +2: 25",
        "from +2: 100",
        "from +4: 2 × 200",
        "any v A: insure from +3",
        "16 v T: stand from 0",
        "12 v 4: hit below 0",
        "9 v 3: no double below -1",
    ] {
        assert!(hi_lo.lines().any(|its| its == line), "{line} is not in {hi_lo}");
    }
    assert!(!hi_lo.contains("Never insure") && hi_lo.matches(r#"fill="none""#).count() == 3);
    let red_7 = card("--system red-7 --spread 1", "");
    for words in ["6, red 7", "0 for black 7", "starts at -12", "always 25", "Never insure"] {
        assert!(red_7.contains(words), "{words} is not in {red_7}");
    }
}
