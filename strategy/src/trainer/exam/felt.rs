//! The cards that lie face up in an exam's round, and which of them the player has yet to be shown.

use blackjack_engine::{Action, Card, Event};

/// One hand on the table.
#[derive(Clone, Debug, PartialEq)]
pub struct Spot {
    /// 0 is the dealer.
    pub seat: u8,
    pub is_yours: bool,
    /// Whether it is the hand that the question is about.
    pub is_asked: bool,
    pub cards: Vec<Card>,
}

#[derive(Default)]
pub(super) struct Felt {
    /// Each hand's seat and cards, in the order of the seats. A card has its number among those of the round.
    hands: Vec<(u8, Vec<(usize, Card)>)>,
    dealt: usize,
    shown: usize,
}

impl Felt {
    pub(super) fn observe(&mut self, event: &Event) {
        match *event {
            Event::Card { seat, index, card, .. } => self.lay(seat.get(), index, card),
            Event::DealerCard { card, .. } | Event::Reveal { card, .. } => self.lay(0, 0, card),
            Event::Acted { seat, index, action: Action::Split, .. } => {
                let place = self.place(seat.get(), index);
                let second = self.hands[place].1.split_off(1);
                self.hands.insert(place + 1, (seat.get(), second));
            }
            _ => {}
        }
    }

    fn place(&self, seat: u8, index: u8) -> usize {
        self.hands.partition_point(|hand| hand.0 < seat) + usize::from(index)
    }

    fn lay(&mut self, seat: u8, index: u8, card: Card) {
        let place = self.place(seat, index);
        if self.hands.get(place).is_none_or(|hand| hand.0 != seat) {
            self.hands.insert(place, (seat, Vec::new()));
        }
        self.hands[place].1.push((self.dealt, card));
        self.dealt += 1;
    }

    /// The table, and each card dealt since this was last called, with its hand's place there.
    pub(super) fn show(&mut self, first_own: u8, asked: Option<(u8, u8)>) -> (Vec<Spot>, Vec<(usize, Card)>) {
        let asked = asked.map(|(seat, index)| self.place(seat, index));
        let (mut spots, mut fresh) = (Vec::new(), Vec::new());
        for (place, (seat, cards)) in self.hands.iter().enumerate() {
            fresh.extend(cards.iter().filter(|card| card.0 >= self.shown).map(|&(number, card)| (number, place, card)));
            let cards = cards.iter().map(|&(_, card)| card).collect();
            spots.push(Spot { seat: *seat, is_yours: *seat >= first_own, is_asked: asked == Some(place), cards });
        }
        fresh.sort_unstable();
        self.shown = self.dealt;
        (spots, fresh.into_iter().map(|(_, place, card)| (place, card)).collect())
    }
}
