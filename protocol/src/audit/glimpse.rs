//! The cards that lay on a table on arriving there, whose places in the shoe must be worked out.

use blackjack_engine::{Card, Hand, MAX_SEATS, Phase};

use super::{cards, missing};
use crate::message::{SeatView, TableView};

/// More than the hands that left a table in one round can have held.
const MOST_GONE: usize = 60;

#[derive(Clone, Debug)]
pub(super) struct Glimpse {
    /// In the order of the seats.
    held: Vec<Held>,
    upcard: Card,
    hole: Option<Card>,
    drawn: Vec<Card>,
    seats: u8,
    /// The seats after this one have yet to draw.
    playing: u8,
    /// How many cards had left the shoe.
    dealt: usize,
}

#[derive(Clone, Debug)]
struct Held {
    seat: u8,
    cards: Vec<Card>,
    has_split: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fit {
    /// They are the very cards that the round took from the shoe.
    Exact,
    /// They fit only if other cards had left the table, and so might fit by chance.
    Loose,
    None,
}

impl Glimpse {
    /// `None` between rounds.
    pub(super) fn of(table: &TableView, dealt: usize) -> Option<Glimpse> {
        let [upcard, hole, ref drawn @ ..] = table.dealer.cards[..] else { return None };
        let held = |seat: &SeatView| {
            let cards: Vec<_> = cards(&seat.hands).flatten().collect();
            (!cards.is_empty()).then_some(Held { seat: seat.seat, cards, has_split: seat.hands.len() > 1 })
        };
        let turn = table.turns.first().map_or(MAX_SEATS, |turn| turn.seat);
        Some(Glimpse {
            held: table.seats.iter().filter_map(held).collect(),
            upcard: upcard?,
            hole,
            drawn: drawn.iter().flatten().copied().collect(),
            seats: table.settings.seats.min(MAX_SEATS),
            playing: if table.phase == Phase::Insurance { 0 } else { turn },
            dealt,
        })
    }

    pub(super) fn is_hole_down(&self) -> bool {
        self.hole.is_none()
    }

    pub(super) fn reveal(&mut self, hole: Card) {
        self.hole = Some(hole);
    }

    pub(super) fn cards_seen(&self) -> usize {
        self.with(self.hole).len()
    }

    /// Whether a round dealt from `order` can have looked like this. `without` lay on the table when it was shuffled.
    pub(super) fn fit(&self, order: &[Card], without: &[Card]) -> Fit {
        let Some(dealt) = order.get(..self.dealt) else { return Fit::None };
        let lying = self.with(None).len() + 1;
        if !without.is_empty() {
            return match missing(&self.with(self.hole), [without, dealt].concat()) {
                Some(_) => Fit::None,
                None if self.cards_seen() == without.len() + dealt.len() => Fit::Exact,
                None => Fit::Loose,
            };
        }
        match dealt.len().checked_sub(lying) {
            // The round used up a whole shoe, and went on with a fresh one.
            None if lying > order.len() => Fit::Loose,
            Some(start) if self.is_whole_round(&dealt[start..]) => Fit::Exact,
            Some(start) if (start.saturating_sub(MOST_GONE)..start).any(|it| self.is_part_of(&dealt[it..])) => {
                Fit::Loose
            }
            _ => Fit::None,
        }
    }

    /// A tournament's deal may begin at any seat.
    fn is_whole_round(&self, round: &[Card]) -> bool {
        let mut hands: Vec<_> = self.held.iter().map(Some).collect();
        (0..hands.len().clamp(1, MAX_SEATS.into())).any(|turned| {
            hands.rotate_left(turned.min(1));
            self.replays(&hands, round)
        })
    }

    /// A bot that gives its seat to a person takes its cards with it, and the table shows no trace of them.
    fn is_part_of(&self, round: &[Card]) -> bool {
        let in_seat = |seat: u8| self.held.iter().find(|held| held.seat == seat);
        (1..1u32 << self.seats).any(|dealt_in| {
            let seats: Vec<_> = (1..=self.seats).filter(|seat| dealt_in >> (seat - 1) & 1 == 1).collect();
            if round.get(seats.len()) != Some(&self.upcard) {
                return false;
            }
            let hands: Vec<_> = seats.iter().map(|&seat| in_seat(seat)).collect();
            hands.iter().flatten().count() == self.held.len() && self.replays(&hands, round)
        })
    }

    /// A round is one card to each of `hands`, the upcard, a second card to each, the hole card, and then each one's
    /// draws in turn. A hand that is `None` has left the table.
    fn replays(&self, hands: &[Option<&Held>], round: &[Card]) -> bool {
        let count = hands.len();
        let Some((deal, draws)) = round.split_at_checked(2 * count + 2) else { return false };
        let openings: Vec<_> = (0..count).map(|at| (hands[at], [deal[at], deal[count + 1 + at]])).collect();
        deal[count] == self.upcard
            && self.hole.is_none_or(|hole| hole == deal[2 * count + 1])
            && openings.iter().all(|(held, [first, _])| held.is_none_or(|held| held.cards[0] == *first))
            && draws.strip_suffix(&self.drawn[..]).is_some_and(|draws| self.drew(&openings, draws, self.playing > 0))
    }

    fn drew(&self, openings: &[(Option<&Held>, [Card; 2])], draws: &[Card], may_draw: bool) -> bool {
        let Some(((held, opening), later)) = openings.split_first() else { return draws.is_empty() };
        let with = |count: usize| Some([&opening[..], draws.get(..count)?].concat());
        let Some(held) = held else {
            let can_draw = |count: &usize| {
                let hand = with(count - 1).and_then(|cards| Hand::of(&cards));
                may_draw && (opening[0].value() == opening[1].value() || hand.is_some_and(|hand| hand.total() < 21))
            };
            let mut counts = [0].into_iter().chain((1..=draws.len().min(MOST_GONE / 4)).take_while(can_draw));
            return counts.any(|count| self.drew(later, &draws[count..], may_draw));
        };
        let count = held.cards.len().saturating_sub(2);
        let is_same = |cards: Vec<Card>| match held.has_split {
            true => cards.len() == held.cards.len() && missing(&held.cards, cards).is_none(),
            false => cards == held.cards,
        };
        with(count).is_some_and(is_same) && self.drew(later, &draws[count..], may_draw && held.seat != self.playing)
    }

    fn with(&self, hole: Option<Card>) -> Vec<Card> {
        let held = self.held.iter().flat_map(|held| &held.cards);
        held.chain([&self.upcard]).chain(&self.drawn).copied().chain(hole).collect()
    }
}
