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
fn a_chart_is_read_however_people_lay_it_out() {
    let (folder, rules) = (Folder::new(), "--rules 6d+s17+das+ls");
    let csv = folder.saved(&format!("chart {rules}"));
    let rows = || csv.lines().skip(1).map(|line| line.split_once(',').unwrap());
    let relabelled = |pair: &dyn Fn(&str) -> String, soft: &dyn Fn(u8) -> String| -> Vec<(String, &str)> {
        let label = |label: &str| match label.split_once(' ').unwrap() {
            ("pair", card) => pair(card),
            ("soft", total) => soft(total.parse::<u8>().unwrap() - 11),
            (_, total) => total.to_owned(),
        };
        rows().map(|(name, cells)| (label(name), cells)).collect()
    };
    let joined = |rows: Vec<(String, &str)>, cell: &dyn Fn(usize, &str) -> String| -> String {
        let line =
            |cells: &str| cells.split(',').enumerate().map(|(at, it)| cell(at, it)).collect::<Vec<_>>().join(",");
        rows.iter().map(|(label, cells)| format!("{label},{}\n", line(cells))).collect()
    };
    let close_up = || relabelled(&|card| card.replace('T', "10").repeat(2), &|card| format!("A{card}"));
    let in_words = |_, code: &str| {
        let words = [('H', "hit"), ('S', "Stand"), ('D', "double down"), ('P', "split"), ('R', "Sr")];
        words.iter().find(|(letter, _)| code.starts_with(*letter)).unwrap().1.to_owned()
    };
    let with_faces = |at, code: &str| [code].repeat(if at == 8 { 4 } else { 1 }).join(",");
    let mut quoted = relabelled(&|card| format!("{card}:{card}"), &|card| format!("\"A, {card}\""));
    quoted.retain(|(label, _)| !["5", "6", "7", "18", "19", "20", "\"A, 9\"", "5:5", "T:T"].contains(&label.as_str()));
    let unquoted = relabelled(&|card| format!("{card},{card}"), &|card| format!("A,{card}"));
    let sections = "Hard totals\n,2,3,4,5,6,7,8,9,10,A\n8 or less,H,H,H,H,H,H,H,H,H,H\n9,H,D,D,D,D,H,H,H,H,H\n\
        10,D,D,D,D,D,D,D,D,H,H\n11,D,D,D,D,D,D,D,D,D,H\n12,H,H,S,S,S,H,H,H,H,H\n13-16,S,S,S,S,S,H,H,H,H,H\n\
        17+,S,S,S,S,S,S,S,S,S,S\nSoft,2,3,4,5,6,7,8,9,10,A\n13-14,H,H,H,D,D,H,H,H,H,H\n15-16,H,H,D,D,D,H,H,H,H,H\n\
        17,H,D,D,D,D,H,H,H,H,H\n18,S,D/S,D/S,D/S,D/S,S,S,H,H,H\nPair splitting\nA,Y,Y,Y,Y,Y,Y,Y,Y,Y,Y\n\
        9,Y,Y,Y,Y,Y,N,Y,Y,N,N\n8,Y,Y,Y,Y,Y,Y,Y,Y,Y,Y\n7,Y,Y,Y,Y,Y,Y,N,N,N,N\n6,Y/N,Y,Y,Y,Y,N,N,N,N,N\n\
        4,H,H,H,Ph,Ph,H,H,H,H,H\n2-3,Ph,Ph,P,P,P,P,H,H,H,H\nSurrender,2,3,4,5,6,7,8,9,10,A\n16,,,,,,,,SUR,SUR,SUR\n\
        15,,,,,,,,,SUR,\n\nKey\nH,hit\nP,split\n";
    let plain = |_, code: &str| code.to_owned();
    for file in [
        format!("player,2,3,4,5,6,7,8,9,10,11\n{}21,S,S,S,S,S,S,S,S,S,S", joined(close_up(), &in_words)),
        format!(",Two,Three,Four,Five,Six,Seven,Eight,Nine,Ten,J,Queen,K,Ace\n{}", joined(quoted, &with_faces)),
        format!("2,3,4,5,6,7,8,9,10,A\n{}", joined(unquoted, &plain)),
        sections.into(),
    ] {
        let own = object(&mut folder.given(&format!("chart {rules} --strategy"), &file));
        assert!(list(&own["differences"]).is_empty(), "{file}\n{}", own["differences"]);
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
    let game = format!("{RULES}+penetration=0 --seed 1 --rounds");
    let played = object(&mut folder.given(&format!("simulate {game} 1e6 --strategy"), &timid));
    assert_near(number(&played["return_percent"]), exact, 0.35);
    let reported = object(&mut folder.given(&format!("report {game} 2e5 --strategy"), &timid));
    assert_near(100.0 * number(&reported["ev_per_round"]), exact, 0.02);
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
        ("hard 9,", "hard 6,", "already a row for hard 6"),
        ("hard 7,", "hard 27,", "'hard 27' is not a hand"),
        ("hard 12,H,H,S,S,S,H,H,H,H,H\n", "", "no row for hard 12"),
        (",T,A", ",T", "no column for A"),
        ("hand,2,3,4,5,", "", "no heading row"),
        (
            "T,A\nhard 5,H,H,H,H,H,H,H,H,H,H",
            "T,A,K\nhard 5,H,H,H,H,H,H,H,H,H,H,S",
            "hard 5 against T: its columns disagree",
        ),
        ("P", "S", "could be stand or split"),
    ] {
        assert_refused(&mut folder.given(&price, csv.replace(old, new).replace("Rp", "Rh")), reason);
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
fn a_list_of_indices_may_name_the_play_on_either_side() {
    let (folder, flags) = (Folder::new(), format!("report {RULES} --rounds 1e3 --seed 1 --card card.svg --indices"));
    let card = |file: &str| {
        text(&mut folder.given(&flags, file));
        let card = std::fs::read_to_string(folder.0.path().join("card.svg")).unwrap();
        card.lines().filter(|line| line.contains(" v ") && line.len() < 40).collect::<Vec<_>>().join("\n")
    };
    let rows = "hard 10,T,hit,below,4\nsoft 19,6,stand,below,0\npair T,6,stand,below,4\nhard 13,2,hit,below,-1\n\
        hard 15,T,hit,below,0\nhard 16,T,stand,from,0\nany,A,insure,from,2.5";
    let expected = "any v A: insure from +2.5\n10 v T: double from +4\n13 v 2: hit below -1\n\
        15 v T: no surrender below 0\n16 v T: stand from 0\nA,8 v 6: no double below 0\nT,T v 6: split from +4";
    assert_eq!(card(&format!("hand,up,play,when,index\n{rows}")), expected);
    let usual = "Player Hand;Dealer Card;True Count;Move\n10;10;4+;Double/Hit\nA8;6;0;Stand\n10,10;6;>3;P\n13;2;<= -2;H\n\
        15;K;0;Surrender\n16;10;0;Stand\n16;10;0;Stand\nInsurance;Ace;2,5;Take";
    assert_eq!(card(usual), expected);

    let two_ways = "hand,up,play,when,index\nhard 16,T,hit,below,0";
    assert_refused(
        &mut folder.given(&flags, two_ways),
        "Line 2: On the other side of this index, the play could be to surrender or to stand",
    );
    // Every index that the lab writes comes back as itself.
    let all = folder.saved(&format!("indices {RULES} --top 1000"));
    let own = card(&all);
    text(&mut folder.lab(&format!("{flags} all")));
    let derived = std::fs::read_to_string(folder.0.path().join("card.svg")).unwrap();
    assert!(own.lines().count() == all.lines().count() - 1 && own.lines().all(|line| derived.contains(line)));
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
