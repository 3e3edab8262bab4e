//! A round, from the deal to the dealer's last card.

use super::offers::first_offer;
use super::{Stage, Table};
use crate::seat::InTurn;
use crate::{Action, Card, Event, PlayerHand, Refusal, Rules, SeatNo, Shuffler, Sink, Turn};

impl<S: Shuffler> Table<S> {
    /// Deals to every seat with a bet down, and plays on to the first turn or the end of the round.
    #[inline(always)]
    pub fn deal(&mut self, sink: &mut impl Sink) -> Result<(), Refusal> {
        self.require_betting()?;
        if self.in_play.is_empty() {
            return Err(Refusal::NoBets);
        }
        self.shoe.begin_round(sink);
        for seat in self.in_turn() {
            let card = self.shoe.draw(sink);
            let hand = self.spots[seat.index()].open(card);
            sink.emit(Event::Card { seat, index: 0, card, hand });
        }
        let upcard = self.deal_to_dealer(sink);
        for seat in self.in_turn() {
            self.deal_to(seat, 0, sink);
        }
        let hole = self.shoe.draw(sink);
        sink.emit(Event::FaceDown { hand: &self.dealer });
        if !self.on_side.is_empty() {
            self.close_side_bets(sink);
        }

        match first_offer(&self.rules, upcard) {
            Some(actions) => self.offer(actions, hole, sink),
            None => self.peek(hole, sink),
        }
        Ok(())
    }

    /// Answers a seat's open turn, and plays on to the next turn or the end of the round.
    #[inline(always)]
    pub fn act(&mut self, seat: SeatNo, action: Action, sink: &mut impl Sink) -> Result<(), Refusal> {
        match self.stage {
            Stage::Playing { hole, turn } if turn.seat == seat && turn.actions.contains(action) => {
                self.play_hand(seat, turn.hand.into(), action, hole, sink);
                Ok(())
            }
            _ => self.answer_offer_or_refuse(seat, action, sink),
        }
    }

    #[inline(always)]
    pub(super) fn peek(&mut self, hole: Card, sink: &mut impl Sink) {
        if peek_ends_round(&self.rules, self.dealer.first(), hole) {
            self.play_dealer(hole, sink);
        } else {
            self.start_turns(self.in_turn(), hole, sink);
        }
    }

    #[inline(always)]
    fn play_hand(&mut self, seat: SeatNo, index: usize, action: Action, hole: Card, sink: &mut impl Sink) {
        let spot = &mut self.spots[seat.index()];
        let (player, effect) = (spot.player, spot.hands[index].take(action));
        if action == Action::Split {
            spot.split(index);
        }
        sink.emit(Event::Acted { seat, index: index as u8, action, hands: &spot.hands });
        self.hold(player, effect.raises_by, sink);
        if effect.draws {
            self.deal_to(seat, index, sink);
        }
        if !(effect.plays_on && self.ask(seat, index, hole, sink)) {
            self.move_on(seat, index + 1, hole, sink);
        }
    }

    /// Goes on to a seat's split hands from number `from`, and then to the later seats.
    #[inline(always)]
    fn move_on(&mut self, seat: SeatNo, from: usize, hole: Card, sink: &mut impl Sink) {
        for index in from..self.spots[seat.index()].hands.len() {
            self.deal_to(seat, index, sink);
            if self.ask(seat, index, hole, sink) {
                return;
            }
        }
        self.start_turns(self.in_play.after(seat, self.first), hole, sink);
    }

    /// Asks the first of `seats` with a choice to make. After the last, the dealer plays.
    #[inline(always)]
    fn start_turns(&mut self, seats: InTurn, hole: Card, sink: &mut impl Sink) {
        for seat in seats {
            if self.ask(seat, 0, hole, sink) {
                return;
            }
        }
        self.play_dealer(hole, sink);
    }

    /// Opens a turn for a hand if it has a choice to make, and says whether it did.
    #[inline(always)]
    fn ask(&mut self, seat: SeatNo, index: usize, hole: Card, sink: &mut impl Sink) -> bool {
        let Some(actions) = self.standing(seat, index).choices() else { return false };
        self.turns_asked += 1;
        let turn = Turn { number: self.turns_asked, seat, hand: index as u8, actions };
        self.stage = Stage::Playing { hole, turn };
        sink.emit(Event::Turn(turn));
        true
    }

    #[inline(always)]
    fn play_dealer(&mut self, hole: Card, sink: &mut impl Sink) {
        self.stage = Stage::Over;
        self.dealer.push(hole);
        sink.emit(Event::Reveal { card: hole, hand: &self.dealer });

        if { self.in_play }.any(|seat| self.spots[seat.index()].hands.iter().any(|held| is_live(held, &self.rules))) {
            while self.rules.dealer_hits(self.dealer.total(), self.dealer.is_soft()) {
                self.deal_to_dealer(sink);
            }
        }
    }

    #[inline(always)]
    fn deal_to(&mut self, seat: SeatNo, index: usize, sink: &mut impl Sink) {
        let card = self.shoe.draw(sink);
        let hand = &mut self.spots[seat.index()].hands[index].hand;
        hand.push(card);
        sink.emit(Event::Card { seat, index: index as u8, card, hand });
    }

    #[inline(always)]
    fn deal_to_dealer(&mut self, sink: &mut impl Sink) -> Card {
        let card = self.shoe.draw(sink);
        self.dealer.push(card);
        sink.emit(Event::DealerCard { card, hand: &self.dealer });
        card
    }
}

#[inline(always)]
pub(super) fn peek_ends_round(rules: &Rules, upcard: Card, hole: Card) -> bool {
    // No two values but an ace and a ten are nine apart.
    rules.peek() && upcard.value().abs_diff(hole.value()) == 9
}

/// Whether the dealer must draw to settle this hand.
#[inline(always)]
pub(super) fn is_live(held: &PlayerHand, rules: &Rules) -> bool {
    let has_won = (held.is_natural() && rules.has_naturals()) || rules.is_charlie(held.hand.size());
    !(held.hand.is_bust() || held.surrendered || has_won)
}
