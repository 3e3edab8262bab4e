//! Rules of thumb. Their reach is read off the chart, so that they hold under any rules.

use blackjack_engine::{Action, Actions, Suiting};

use super::words::{self, UPCARDS};
use crate::chart::{Case, Page};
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
        let (page, cards) = (chart.layout().page_for(&position.holding()), hand.get().size);
        let own = chart.cell_on(page, row, cards, upcard);
        let action = own.action(position.actions());
        let barred: Actions = own.choices().take_while(|&choice| choice != action).collect();
        let plays = |cell: Cell| cell.choices().find(|&choice| !barred.contains(choice));
        let columns = |row| UPCARDS.map(|up| plays(chart.cell_on(page, row, cards, up)) == Some(action));

        let is_free = position.free().contains(action);
        let hands = match page.case {
            Case::Run(suiting) => run_hand(row, suiting),
            _ => rows_alike(row, |other| {
                columns(other) == columns(row) && (!is_free || matches!(other, Row::Hard(9..=11)))
            }),
        };
        let unless = if barred == Actions::NONE { String::new() } else { format!(" when you cannot {barred}") };
        let verb = match action {
            Action::Double if is_free => "take the free double on",
            Action::Split if is_free => "take the free split of",
            _ => verb_on(page, action),
        };
        let rule = format!("{}{verb} {hands} against {}{unless}", setting(page, chart), upcards(columns(row)));
        let reason = special_reason(&position, chart, page, action).unwrap_or_else(|| reason(hand, upcard, action));
        RuleOfThumb { rule, reason }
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

/// What leads into a rule on this page: `with 4 cards, `.
pub(super) fn setting(page: Page, chart: &Chart) -> String {
    let case = match page.case {
        Case::Usual | Case::Run(_) => String::new(),
        Case::Cards(6) if chart.layout().has_bonus() => "with 6 cards or more, ".into(),
        Case::Cards(cards) => format!("with {cards} cards, "),
        Case::Doubled(1) => "after a double, ".into(),
        Case::Doubled(doubles) => format!("after {doubles} doubles, "),
    };
    if page.is_free { format!("on a free hand, {case}") } else { case }
}

pub(super) fn verb_on(page: Page, action: Action) -> &'static str {
    match (page.case, action) {
        (Case::Doubled(_), Action::Surrender) => "rescue",
        (Case::Doubled(_), Action::Double) => "redouble",
        _ => words::verb(action),
    }
}

/// `6,8 in one suit`.
pub(super) fn run_hand(row: Row, suiting: Suiting) -> String {
    let cards = match row {
        Row::Hard(13) => "6,7",
        Row::Hard(14) => "6,8",
        Row::Hard(_) => "7,8",
        _ => "7,7",
    };
    format!("{cards} {}", ["in mixed suits", "in one suit", "in spades"][suiting as usize])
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

/// A reason that comes of a rule that most games lack.
fn special_reason(position: &Position, chart: &Chart, page: Page, action: Action) -> Option<&'static str> {
    let (rules, hand, upcard) = (position.rules(), position.hand().get(), position.upcard());
    let on = |page| chart.cell_on(page, Row::of(position.hand()), hand.size, upcard).action(position.actions());
    let waits_for_a_bust = action == Action::Hit && (1..=5).contains(&upcard) && !hand.soft && hand.total >= 12;
    Some(match (page.case, action) {
        (Case::Doubled(_), Action::Surrender) => {
            "standing would lose more than the half that a rescue (surrender) gives up"
        }
        (Case::Doubled(_), Action::Double) => "one more card is worth twice the stake",
        (Case::Doubled(_), _) => "the hand is worth more as it is",
        (_, Action::Double) if position.free().contains(action) => "you can then win twice as much, and lose no more",
        (_, Action::Split) if position.free().contains(action) => {
            "the house stakes the second hand, which can only win"
        }
        _ if page.is_free && on(Page { is_free: false, ..page }) != action => {
            "a token gains nothing from a push, so you play to win"
        }
        (Case::Cards(_), Action::Hit | Action::Double) if on(page.with(Case::Usual)) != action => match rules.charlie()
        {
            0 if action == Action::Hit => "a 21 of five cards or more pays a bonus, unless it is doubled",
            0 => return None,
            _ => "you are close to a Charlie, which wins",
        },
        (Case::Run(_), Action::Hit) if hand.pair().is_some() => "a third 7 would pay a bonus",
        (Case::Run(_), Action::Hit) if upcard < 6 => "one card would make 6-7-8, which pays a bonus",
        _ if waits_for_a_bust && rules.push_22() => "a dealer's 22 only pushes, so waiting for a bust gains less",
        _ if waits_for_a_bust && !rules.pip_tens() => {
            "with no 10s in the shoe, you and the dealer both bust less often"
        }
        _ => return None,
    })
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
