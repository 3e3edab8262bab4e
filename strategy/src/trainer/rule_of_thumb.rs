//! Rules of thumb. Their reach is read off the chart, so that they hold under any rules.

use blackjack_engine::{Action, Actions};

use super::words::{self, UPCARDS};
use crate::odds::HandId;
use crate::position::Position;
use crate::{Cell, Chart, Row};

/// The patch of the chart around one decision that is played alike.
pub(super) struct RuleOfThumb {
    rule: String,
    reason: &'static str,
}

impl RuleOfThumb {
    pub(super) fn of(position: &Position, chart: &Chart) -> RuleOfThumb {
        let position = position.with_later_actions();
        let (hand, upcard, row) = (position.hand(), position.upcard(), Row::of(position.hand()));
        if position.is_insurance() {
            return RuleOfThumb { rule: "never insure".into(), reason: "a full shoe has too few tens for it to pay" };
        }
        if hand.get().total == 21 {
            return RuleOfThumb { rule: "stand on 21".into(), reason: "no total is better" };
        }
        if position.is_finished() {
            return RuleOfThumb { rule: "stand on a Charlie".into(), reason: "it beats any total" };
        }
        let (own, cards) = (chart.cell_for(hand, upcard), hand.get().size);
        let action = own.action(position.actions());
        let barred: Actions = own.choices().take_while(|&choice| choice != action).collect();
        let plays = |cell: Cell| cell.choices().find(|&choice| !barred.contains(choice));
        let columns = |row| UPCARDS.map(|up| plays(chart.cell_with(row, cards, up)) == Some(action));

        let hands = rows_alike(row, |other| columns(other) == columns(row));
        let unless = if barred == Actions::NONE { String::new() } else { format!(" when you cannot {barred}") };
        let is_near_charlie = chart.sizes_near_charlie().any(|size| size == cards);
        let length = if is_near_charlie { format!("with {cards} cards, ") } else { String::new() };
        let rule = format!("{length}{} {hands} against {}{unless}", words::verb(action), upcards(columns(row)));
        match chart.charlie_play(row, cards, upcard) {
            Some(Action::Hit | Action::Double) => {
                RuleOfThumb { rule, reason: "you are close to a Charlie, which wins" }
            }
            _ => RuleOfThumb { rule, reason: reason(hand, upcard, action) },
        }
    }

    /// `hit hard 12 against 2 or 3`.
    pub(super) fn rule(&self) -> &str {
        &self.rule
    }

    /// The rule and its reason, as a sentence.
    pub(super) fn sentence(&self) -> String {
        format!("As a rule, {}, because {}.", self.rule, self.reason)
    }
}

/// Names the run of totals around a row that are `alike`.
pub(super) fn rows_alike(row: Row, alike: impl Fn(Row) -> bool) -> String {
    let (of_total, total, lowest): (fn(u8) -> Row, _, _) = match row {
        Row::Hard(total) => (Row::Hard, total, 5),
        Row::Soft(total) => (Row::Soft, total, 13),
        Row::Pair(_) => return words::a_hand(row),
    };
    let from = (lowest..total).rev().take_while(|&total| alike(of_total(total))).last().unwrap_or(total);
    let to = (total + 1..=20).take_while(|&total| alike(of_total(total))).last().unwrap_or(total);
    let first = words::hand(of_total(from));
    match to {
        _ if to == from => first,
        20 => format!("{first} or more"),
        _ if to == from + 1 => format!("{first} or {to}"),
        _ => format!("{first} to {to}"),
    }
}

/// `2 to 6, 8 or 9`, from whether each column is meant.
pub(super) fn upcards(meant: [bool; 10]) -> String {
    if meant == [true; 10] {
        return "any card".into();
    }
    let name = |column: usize| if column == 9 { "an ace".into() } else { (column + 2).to_string() };
    let columns: Vec<_> = (0..10).filter(|&column| meant[column]).collect();
    let runs = columns.chunk_by(|a, b| a + 1 == *b && *b < 9).flat_map(|run| match *run {
        [first, _, .., last] => vec![format!("{} to {}", name(first), name(last))],
        _ => run.iter().copied().map(name).collect(),
    });
    words::list(&runs.collect::<Vec<_>>(), "or")
}

fn reason(hand: HandId, upcard: usize, action: Action) -> &'static str {
    let (pair, hand, weak_dealer) = (hand.get().pair().map(|value| value + 1), hand.get(), (1..=5).contains(&upcard));
    match action {
        Action::Surrender => "playing on loses more than half the bet on average",
        Action::Split if pair == Some(1) => "each ace is a far better start than a total of 12",
        Action::Split if pair == Some(8) => "16 is the worst total and an 8 is a fair start",
        Action::Split if weak_dealer => "it puts a second bet against a dealer who often busts",
        Action::Split => "two fresh hands do better there than this total",
        Action::Double if hand.soft => "one card cannot bust you and the dealer often busts",
        Action::Double => "one card wins often enough to be worth a second bet",
        Action::Stand if pair >= Some(9) => "one good total is worth more there than two uncertain hands",
        Action::Stand if hand.soft => "another card is more likely to spoil the total than to help it",
        Action::Stand if hand.total >= 17 => "most cards would bust you",
        Action::Stand if weak_dealer => "a dealer with a low card must draw and often busts",
        Action::Stand => "too few cards would help you",
        _ if hand.soft || hand.total <= 11 => "one card cannot bust you and may well help",
        _ if weak_dealer => "the dealer does not bust often enough to make up for so low a total",
        _ => "a dealer with a high card usually reaches 17 or more",
    }
}
