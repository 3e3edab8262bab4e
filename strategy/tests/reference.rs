//! The exact odds against an independent analyser's.

use blackjack_engine::{Action, Rank, Rules, SideBet, Unseen, WantedCard};
use blackjack_strategy::{Analysis, Situation, side_bets, twentyone};

fn rows(csv: &str) -> impl Iterator<Item = Vec<&str>> {
    csv.lines().skip(1).map(|line| line.split(',').collect())
}

fn rank(text: &str) -> Rank {
    text.parse::<WantedCard>().unwrap().rank()
}

/// `row` is the hand, the upcard, and the values of stand, hit, double and split.
fn check(shoe: [u16; 10], row: &[&str]) {
    let hand: Vec<_> = row[0].split(' ').map(rank).collect();
    let values = Situation::dealt(&Rules::default(), &hand, rank(row[1]), shoe).unwrap().values();
    for (action, expected) in [Action::Stand, Action::Hit, Action::Double, Action::Split].into_iter().zip(&row[2..]) {
        match (values.get(action), expected.parse::<f64>().ok()) {
            (Some(ours), Some(theirs)) => assert!((ours - theirs).abs() < 2e-9, "{row:?}: {action} is {ours}"),
            (ours, theirs) => assert_eq!(ours, theirs, "{row:?}: {action}"),
        }
    }
}

#[test]
fn every_two_card_hand_matches() {
    let checked = rows(include_str!("reference/hands-casino.csv")).map(|row| check(Unseen::full(6).counts(), &row));
    assert_eq!(checked.count(), 540);
}

#[test]
fn hands_from_part_dealt_shoes_match() {
    for row in rows(include_str!("reference/hands-part-shoe.csv")) {
        let shoe: Vec<u16> = row[0].split(' ').map(|count| count.parse().unwrap()).collect();
        check(shoe.try_into().unwrap(), &row[1..]);
    }
}

#[test]
fn returns_match() {
    for row in rows(include_str!("reference/returns.csv")) {
        let ours = Analysis::of(&row[0].parse().unwrap()).return_percent();
        assert!((ours - row[1].parse::<f64>().unwrap()).abs() < 1e-6, "{row:?}: {ours}");
    }
}

const BASE: &str = "casino decks=8 soft17=stand surrender=false";

fn return_of(rules: &str) -> f64 {
    Analysis::of(&rules.parse().unwrap()).return_percent()
}

/// The first two are Eric Farmer's. The Charlies come from a separate enumeration.
#[test]
fn later_doubles_and_charlies_match() {
    for (rules, expected) in [
        ("casino double_after_hit=true".to_owned(), -0.297432),
        (BASE.to_owned(), -0.430581),
        (format!("{BASE} split_hands=1 charlie=5"), 0.657493),
        (format!("{BASE} split_hands=1 charlie=6"), -0.827104),
        (format!("{BASE} split_hands=1 charlie=7"), -0.988193),
    ] {
        assert!((return_of(&rules) - expected).abs() < 1e-6, "{rules}: {}", return_of(&rules));
    }
}

/// The Wizard of Odds gives these to two places.
#[test]
fn early_surrender_gains_what_is_published() {
    for (kind, expected) in [("es10", 0.24), ("es", 0.63)] {
        let gain = return_of(&format!("{BASE} {kind}")) - return_of(BASE);
        assert!((gain - expected).abs() < 0.01, "{kind}: {gain}");
    }
}

#[test]
fn losing_only_the_opening_bet_is_as_good_as_a_peek() {
    for rules in ["", "ls", "es10", "es", "charlie=5 double_after_hit=true rsa"] {
        let difference = return_of(&format!("{BASE} {rules} enhc obo")) - return_of(&format!("{BASE} {rules}"));
        assert!(difference.abs() < 1e-10, "{rules}: {difference}");
    }
}

#[test]
fn side_bets_have_their_published_returns() {
    for (name, expected) in [("pairs", -6.1093), ("poker", -3.2386), ("twenty", -24.7089)] {
        let ours = side_bets::return_percent(name.parse::<SideBet>().unwrap(), &Rules::default());
        assert!((ours - expected).abs() < 5e-5, "{name}: {ours}");
    }
}

#[test]
fn other_pay_tables_have_their_published_returns() {
    for (rules, name, expected) in [
        ("8d side_poker=tiered", "poker", -3.70),
        ("side_poker=xtreme", "poker", -13.39),
        ("side_twenty=liberal", "twenty", -17.64),
        ("spanish-21", "match", -3.06),
        ("side_match=six-deck", "match", -4.06),
    ] {
        let ours = side_bets::return_percent(name.parse().unwrap(), &rules.parse().unwrap());
        assert!((ours - expected).abs() < 0.006, "{rules}: {ours}");
    }
}

/// From a separate enumeration, whose split hands also see the cards of the split. That is worth a little.
#[test]
fn free_bet_matches() {
    for (rules, edge) in [("", 1.014341), ("s17", 0.702752), ("ls", 0.799855), ("6:5", 2.374031)] {
        let ours = -return_of(&format!("free-bet {rules}"));
        assert!((-1e-6..0.0005).contains(&(ours - edge)), "{rules}: {ours}");
    }
}

/// The first two are from "CDZ- and suits.md" in github.com/chriswaters78/MGPs-BJ-CA, and the others from a separate
/// enumeration.
#[test]
fn spanish_21_matches() {
    for (rules, edge) in
        [("", 0.776829), ("redouble=true", 0.416852), ("bonus_after_split=false", 0.799380), ("s17", 0.364434)]
    {
        let ours = -return_of(&format!("spanish-21 {rules}"));
        assert!((ours - edge).abs() < 0.0001, "{rules}: {ours}");
    }
}

#[test]
fn twenty_one_has_its_known_par() {
    assert!((twentyone::par() - 76.824911).abs() < 1e-6, "{}", twentyone::par());
}

#[test]
fn a_situation_is_small() {
    assert!(size_of::<Situation>() <= 72 + size_of::<Rules>());
}
