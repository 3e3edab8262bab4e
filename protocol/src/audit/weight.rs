//! How much memory a message can leave behind in an audit, and in its picture of the table.

use blackjack_engine::Card;

use super::evidence::Evidence;
use crate::Message;
use crate::message::HandView;

/// In bytes.
pub(super) const MOST: usize = 128 << 20;

/// `on_table` is how many cards are face up, all of which a shuffle of the discards notes.
pub(super) fn of(message: &Message, on_table: usize) -> usize {
    const SHOE: usize = size_of::<Evidence>();
    let texts = |texts: &[String]| texts.iter().map(|text| size_of::<String>() + text.len()).sum::<usize>();
    let cards = |count: usize| count * size_of::<Card>();
    let hands = |hands: &[HandView]| hands.iter().map(|hand| size_of::<HandView>() + cards(hand.cards.len())).sum();
    match message {
        Message::Card { .. } | Message::Reveal { .. } => size_of::<(usize, Card)>(),
        Message::Commitment { .. } => SHOE,
        Message::Entropy { value, .. } => SHOE + value.len(),
        Message::Shuffle { entropy, .. } => SHOE + texts(entropy) + cards(on_table),
        Message::Shoe(retired) => SHOE + texts(&retired.entropy) + cards(retired.without.len()),
        Message::Acted { hands: Some(split), .. } => hands(split),
        Message::Table(table) => {
            SHOE + cards(table.dealer.cards.len()) + table.seats.iter().map(|seat| hands(&seat.hands)).sum::<usize>()
        }
        _ => 0,
    }
}
