//! Tells the colour of each seven to someone who counts in Red 7. Words show no suits otherwise.

use blackjack_engine::{Card, Suit, SystemName};

use super::page::{Page, listed};
use crate::{Message, Picture};

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Sevens {
    are_counted: bool,
}

impl Sevens {
    /// `picture` is from after the message.
    pub(super) fn tell(&mut self, page: &mut Page, message: &Message, picture: &Picture) {
        match (message, picture.table().filter(|_| self.are_counted)) {
            (Message::Coach(coaching), _) => self.are_counted = coaching.system == SystemName::Red7,
            (Message::Count(count), _) => self.are_counted |= count.system == Some(SystemName::Red7),
            // The face-down card ends the deal, which is shown whole.
            (Message::Card { card: None, .. }, Some(table)) => {
                let hands = std::iter::once(&table.dealer).chain(table.seats.iter().flat_map(|seat| &seat.hands));
                say_colours(page, hands.flat_map(|hand| hand.cards.iter().flatten()));
            }
            (Message::Card { card: Some(card), .. } | Message::Reveal { card, .. }, Some(table))
                if table.dealer.cards.len() >= 2 =>
            {
                say_colours(page, [card]);
            }
            _ => {}
        }
    }
}

fn say_colours<'a>(page: &mut Page, cards: impl IntoIterator<Item = &'a Card>) {
    let colours: Vec<&str> = cards.into_iter().filter_map(colour).collect();
    match colours.as_slice() {
        [] => {}
        [colour] => page.say(format!("The 7 is {colour}.")),
        _ => page.say(format!("The 7s are {}.", listed(colours))),
    }
}

/// `None` for any card but a seven.
pub(super) fn colour(card: &Card) -> Option<&'static str> {
    (card.value() == 7).then(|| if matches!(card.suit(), Suit::Hearts | Suit::Diamonds) { "red" } else { "black" })
}
