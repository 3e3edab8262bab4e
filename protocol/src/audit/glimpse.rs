//! The cards that lay on a table on arriving there, whose places in the shoe must be worked out.

use blackjack_engine::Card;

use super::{cards, missing};
use crate::message::{SeatView, TableView};

#[derive(Clone, Debug)]
pub(super) struct Glimpse {
    /// All but the hole card.
    cards: Vec<Card>,
    /// Each seat's first card, and its second unless it has split.
    openings: Vec<(Card, Option<Card>)>,
    upcard: Card,
    hole: Option<Card>,
    seats: usize,
    /// How many cards had left the shoe.
    dealt: usize,
}

impl Glimpse {
    /// `None` between rounds, and for a round that plainly began in the shoe before.
    pub(super) fn of(table: &TableView, dealt: usize) -> Option<Glimpse> {
        let [upcard, hole, ref drawn @ ..] = table.dealer.cards[..] else { return None };
        let hands = table.seats.iter().flat_map(|seat| cards(&seat.hands));
        let glimpse = Glimpse {
            cards: hands.chain([upcard]).chain(drawn.iter().copied()).flatten().collect(),
            openings: table.seats.iter().filter_map(opening).collect(),
            upcard: upcard?,
            hole,
            seats: table.settings.seats.into(),
            dealt,
        };
        (glimpse.lying() <= dealt).then_some(glimpse)
    }

    pub(super) fn is_hole_down(&self) -> bool {
        self.hole.is_none()
    }

    pub(super) fn reveal(&mut self, hole: Card) {
        self.hole = Some(hole);
    }

    pub(super) fn cards_seen(&self) -> usize {
        self.cards.len() + usize::from(self.hole.is_some())
    }

    /// Whether a round dealt from `order` can have looked like this. `without` lay on the table when it was shuffled.
    pub(super) fn fits(&self, order: &[Card], without: &[Card]) -> bool {
        let Some(dealt) = order.get(..self.dealt) else { return false };
        let (shown, start) = (self.openings.len(), self.dealt - self.lying());
        // A bot that gave its seat to a person took its cards with it, and the table shows no trace of them.
        let fits_with = |hands| (0..start).any(|start| self.fits_round(&dealt[start..], hands));
        let began_before =
            || !without.is_empty() && missing(&self.with(self.hole), [without, dealt].concat()).is_none();
        self.fits_round(&dealt[start..], shown) || (shown + 1..=self.seats).any(fits_with) || began_before()
    }

    /// A round is dealt as one card to each of `hands`, the upcard, a second card to each, and the hole card.
    fn fits_round(&self, round: &[Card], hands: usize) -> bool {
        let Some(&hole) = round.get(2 * hands + 1) else { return false };
        let was_dealt = |&(first, second): &(Card, Option<Card>)| {
            (0..hands).any(|at| round[at] == first && second.is_none_or(|second| round[hands + 1 + at] == second))
        };
        round[hands] == self.upcard
            && self.hole.is_none_or(|seen| seen == hole)
            && self.openings.iter().all(was_dealt)
            && missing(&self.with(Some(hole)), round.to_vec()).is_none()
    }

    fn with(&self, hole: Option<Card>) -> Vec<Card> {
        self.cards.iter().copied().chain(hole).collect()
    }

    fn lying(&self) -> usize {
        self.cards.len() + 1
    }
}

fn opening(seat: &SeatView) -> Option<(Card, Option<Card>)> {
    let mut cards = cards(&seat.hands).flatten();
    Some((cards.next()?, cards.next().filter(|_| seat.hands.len() == 1)))
}
