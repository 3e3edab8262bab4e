//! The exact odds against an independent analyser's.

use blackjack_engine::{Action, Rank, Rules, Unseen, WantedCard};
use blackjack_strategy::{Analysis, Situation, twentyone};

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

#[test]
fn twenty_one_has_its_known_par() {
    assert!((twentyone::par() - 76.824911).abs() < 1e-6, "{}", twentyone::par());
}

#[test]
fn a_situation_is_small() {
    assert!(size_of::<Situation>() < 64);
}
