//! Cards, hands, choices and numbers as they are said in a sentence.

use blackjack_engine::{Action, Rank};

use crate::Row;
use crate::odds::{ACE, TEN};
use crate::position::Position;

/// The card values in the order of a chart's columns: 2 to 10, then the ace.
pub(super) const UPCARDS: [usize; 10] = [1, 2, 3, 4, 5, 6, 7, 8, TEN, ACE];

/// `7`, `T` or `A`.
pub(super) fn letter(value: usize) -> &'static str {
    Rank::ALL[value].value_label()
}

/// `a 10`, `an 8` or `an ace`.
pub(super) fn a_card(value: usize) -> String {
    match value + 1 {
        1 => "an ace".into(),
        8 => "an 8".into(),
        pips => format!("a {pips}"),
    }
}

/// `hard 16`, `soft 18` or `pair of 8s`.
pub(super) fn hand(row: Row) -> String {
    match row {
        Row::Hard(total) => format!("hard {total}"),
        Row::Soft(total) => format!("soft {total}"),
        Row::Pair(1) => "pair of aces".into(),
        Row::Pair(pips) => format!("pair of {pips}s"),
    }
}

/// The same with any article that it needs.
pub(super) fn a_hand(row: Row) -> String {
    format!("{}{}", if matches!(row, Row::Pair(_)) { "a " } else { "" }, hand(row))
}

pub(super) fn doing(action: Action) -> &'static str {
    ["hitting", "standing", "doubling", "splitting", "surrendering", "insuring", "declining"][action as usize]
}

/// The same where a surrender may be a rescue, and a double or a split free.
pub(super) fn doing_at(position: &Position, action: Action) -> &'static str {
    match action {
        Action::Surrender if position.is_doubled() => "rescuing",
        Action::Double if position.is_doubled() => "redoubling",
        Action::Double if position.free().contains(action) => "doubling for free",
        Action::Split if position.free().contains(action) => "splitting for free",
        _ => doing(action),
    }
}

/// As it stands before a hand: `stand on`.
pub(super) fn verb(action: Action) -> &'static str {
    if action == Action::Stand { "stand on" } else { action.name() }
}

/// A chance, never rounded to a certainty that it is not.
pub(super) fn percent(chance: f64) -> String {
    match 100.0 * chance {
        percent if 1e-9 < percent && percent < 1.0 => "under 1%".into(),
        percent if 99.0 < percent && percent < 100.0 - 1e-9 => "over 99%".into(),
        percent => format!("{:.0}%", percent.abs()),
    }
}

/// A cost, as a share of the bet.
pub(super) fn price(cost: f64) -> String {
    if cost < 0.001 { "under 0.1% of the bet".into() } else { format!("{:.1}% of the bet", 100.0 * cost) }
}

/// `+3`, `-1.5` or `0`.
pub(super) fn signed(count: f64) -> String {
    let rounded = (10.0 * count).round() / 10.0;
    if rounded == 0.0 { "0".into() } else { format!("{rounded:+}") }
}

/// `a, b or c`.
pub(super) fn list(items: &[String], last_joint: &str) -> String {
    match items {
        [earlier @ .., last] if !earlier.is_empty() => format!("{} {last_joint} {last}", earlier.join(", ")),
        _ => items.concat(),
    }
}

pub(super) fn capital(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().map(|first| first.to_ascii_uppercase()).into_iter().chain(letters).collect()
}
