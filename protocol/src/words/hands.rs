//! What to call a player and a hand.

use blackjack_engine::{Action, Card, Payout, Phase};

use crate::message::{HandView, SeatView, TableView, TurnView};

/// Whoever is in a seat, as the listener would speak of them.
#[derive(Clone, Copy)]
pub(super) struct Player<'a> {
    table: &'a TableView,
    seat: u8,
}

impl<'a> Player<'a> {
    pub(super) fn at(table: &'a TableView, seat: u8) -> Player<'a> {
        Player { table, seat }
    }

    pub(super) fn table(self) -> &'a TableView {
        self.table
    }

    pub(super) fn view(self) -> Option<&'a SeatView> {
        self.table.seat(self.seat)
    }

    pub(super) fn is_you(self) -> bool {
        self.table.you.contains(&self.seat)
    }

    pub(super) fn hand(self, index: u8) -> Option<&'a HandView> {
        self.view()?.hands.get(usize::from(index))
    }

    fn has_many_seats(self) -> bool {
        let name = self.view().map(|view| &view.name);
        self.table.seats.iter().filter(|view| Some(&view.name) == name).count() > 1
    }

    pub(super) fn has_split(self) -> bool {
        self.table.phase != Phase::Betting && self.view().is_some_and(|view| view.hands.len() > 1)
    }

    pub(super) fn name(self) -> String {
        match self.view().map(|view| &view.name) {
            _ if self.is_you() => "You".to_owned(),
            Some(name) if !name.as_str().eq_ignore_ascii_case("you") => name.to_string(),
            _ => format!("Seat {}", self.seat),
        }
    }

    /// ` (seat 2, hand 1)`, as far as it takes to tell this hand from the player's others.
    pub(super) fn which(self, hand: u8) -> String {
        let (seat, hand) = (self.seat, u16::from(hand) + 1);
        match (self.has_many_seats(), self.has_split()) {
            (true, true) => format!(" (seat {seat}, hand {hand})"),
            (true, false) => format!(" (seat {seat})"),
            (false, true) => format!(" (hand {hand})"),
            (false, false) => String::new(),
        }
    }

    /// `You stand`, or `ann (hand 2) stands`.
    pub(super) fn does(self, hand: u8, you_do: &str, they_do: &str) -> String {
        format!("{}{} {}", self.name(), self.which(hand), if self.is_you() { you_do } else { they_do })
    }

    /// The same, of the whole seat.
    pub(super) fn seat_does(self, you_do: &str, they_do: &str) -> String {
        let which = if self.has_many_seats() { format!(" (seat {})", self.seat) } else { String::new() };
        format!("{}{which} {}", self.name(), if self.is_you() { you_do } else { they_do })
    }
}

/// `A 6 (soft 17)`, or `K ?` with a card face down.
pub(super) fn hand_text(hand: &HandView) -> String {
    let cards: Vec<&str> = hand.cards.iter().map(|card| card.map_or("?", |card| card.rank().label())).collect();
    match (cards.join(" "), hand.total) {
        (cards, _) if hand.cards.contains(&None) => cards,
        (cards, total @ ..21) if hand.soft => format!("{cards} (soft {total})"),
        (cards, total) => format!("{cards} ({total})"),
    }
}

pub(super) fn is_charlie(table: &TableView, hand: &HandView) -> bool {
    table.rules.is_charlie(hand.cards.len()) && hand.total <= 21
}

pub(super) fn is_blackjack(table: &TableView, hand: &HandView) -> bool {
    table.rules.has_naturals() && hand.cards.len() == 2 && hand.total == 21
}

/// Whether this turn offers insurance for a blackjack, which then wins its bet whatever the dealer has.
pub fn is_even_money(table: &TableView, turn: &TurnView) -> bool {
    let hand = Player::at(table, turn.seat).hand(0);
    turn.actions.contains(Action::Insure) && hand.is_some_and(|hand| pays_even_money(table, hand))
}

pub(super) fn pays_even_money(table: &TableView, hand: &HandView) -> bool {
    let may_tie = is_blackjack(table, hand) && !table.rules.player_21_wins();
    may_tie && table.rules.betting() && table.rules.blackjack_pays() == Payout::ThreeToTwo
}

/// Whether a surrender now would still lose the whole bet to a blackjack that the dealer has not looked for.
pub fn is_surrender_unsafe(table: &TableView) -> bool {
    let (rules, upcard) = (&table.rules, table.dealer.cards.first().copied().flatten());
    let may_hide_blackjack = |card: Card| matches!(card.value(), 1 | 10) && rules.has_naturals() && !rules.peek();
    upcard.is_some_and(|card| may_hide_blackjack(card) && !rules.surrenders_early(card.rank()))
}
