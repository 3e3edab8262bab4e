//! A table as text.

use blackjack_engine::{Chips, Hand, Outcome, SeatNo, Table};

use crate::shoes::Shoes;

/// What a round that is over pays, and otherwise nothing.
pub(crate) fn net(table: &Table<Shoes>) -> Chips {
    let mut net = Chips::ZERO;
    table.results(|result| net += result.net).ok();
    net
}

pub(crate) fn in_play(table: &Table<Shoes>, seat: SeatNo) -> String {
    let turn = table.turn().map_or((0, "stand".into()), |turn| (turn.hand, turn.actions.to_string()));
    hands(table, seat, |index| if index == turn.0 { format!("  <- {}", turn.1) } else { String::new() })
}

pub(crate) fn settled(table: &Table<Shoes>, seat: SeatNo) -> String {
    let mut results = Vec::new();
    table.results(|result| results.push(result)).ok();
    hands(table, seat, |index| {
        let results = results.iter().filter(|result| result.hand == index);
        results.map(|result| format!("  {} {:+}", name(result.outcome), result.net)).collect()
    })
}

pub(crate) fn bets(table: &Table<Shoes>, bets: &[u32]) -> String {
    let bets: Vec<_> = bets.iter().map(u32::to_string).collect();
    format!("Shoe    {} cards  <- bet {}\n", table.cards_left(), bets.join(", "))
}

fn name(outcome: Outcome) -> String {
    format!("{outcome:?}").to_lowercase()
}

/// The dealer's line, and then one for each hand, which ends in its `note`.
fn hands(table: &Table<Shoes>, seat: SeatNo, note: impl Fn(u8) -> String) -> String {
    let own = table.hands(seat).iter().zip(0..).map(|(held, index)| {
        let tokens = if held.tokens().is_zero() { String::new() } else { format!(" and {} free", held.tokens()) };
        format!("You     {}, bet {}{tokens}{}\n", cards(held.hand()), held.stake(), note(index))
    });
    format!("Dealer  {}\n{}", cards(table.dealer()), own.collect::<String>())
}

fn cards(hand: &Hand) -> String {
    let cards: String = hand.cards().iter().map(|card| format!("{card} ")).collect();
    format!("{cards}({}{})", if hand.is_soft() { "soft " } else { "" }, hand.total())
}
