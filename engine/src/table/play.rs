//! A round, from the deal to the dealer's last card.

use super::{Stage, Table};
use crate::seat::{InTurn, Insurance, Seats};
use crate::{Action, Actions, Card, Event, PlayerHand, Refusal, SeatNo, Shuffler, Sink, Turn};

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

        if upcard.is_ace() && self.rules.insurance() {
            self.offer_insurance(hole, sink);
        } else {
            self.peek(hole, sink);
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
            _ => self.insure_or_refuse(seat, action, sink),
        }
    }

    #[cold]
    fn insure_or_refuse(&mut self, seat: SeatNo, action: Action, sink: &mut impl Sink) -> Result<(), Refusal> {
        let turn = self.turn_of(seat).ok_or(Refusal::NotYourTurn)?;
        match self.stage {
            Stage::Insurance { hole } if turn.actions.contains(action) => {
                self.answer_insurance(seat, action, hole, sink)
            }
            _ => return Err(self.refuse(turn, action)),
        }
        Ok(())
    }

    fn offer_insurance(&mut self, hole: Card, sink: &mut impl Sink) {
        self.stage = Stage::Insurance { hole };
        for seat in self.in_turn() {
            if self.can_insure(seat) {
                self.turns_asked += 1;
                self.undecided.add(Seats::only(seat));
                self.spots[seat.index()].insurance = Insurance::Asked { turn: self.turns_asked };
            }
        }
        self.turns().for_each(|turn| sink.emit(Event::Turn(turn)));
        self.close_insurance_if_answered(hole, sink);
    }

    fn answer_insurance(&mut self, seat: SeatNo, action: Action, hole: Card, sink: &mut impl Sink) {
        self.record_insurance(seat, action, sink);
        // A premium can take the chips that the same player's other seats were counting on.
        for other in self.undecided {
            if !self.can_insure(other) {
                self.record_insurance(other, Action::Decline, sink);
            }
        }
        self.close_insurance_if_answered(hole, sink);
    }

    fn can_insure(&self, seat: SeatNo) -> bool {
        let spot = &self.spots[seat.index()];
        self.balance(spot.player) >= spot.premium()
    }

    fn record_insurance(&mut self, seat: SeatNo, action: Action, sink: &mut impl Sink) {
        self.undecided = self.undecided.without(Seats::only(seat));
        let spot = &mut self.spots[seat.index()];
        spot.insurance = if action == Action::Insure { Insurance::Taken } else { Insurance::None };
        sink.emit(Event::Acted { seat, index: 0, action, hands: &spot.hands });
        if action == Action::Insure {
            let (player, premium) = (spot.player, spot.premium());
            self.hold(player, premium, sink);
        }
    }

    fn close_insurance_if_answered(&mut self, hole: Card, sink: &mut impl Sink) {
        if self.undecided.is_empty() {
            self.peek(hole, sink);
        }
    }

    #[inline(always)]
    fn peek(&mut self, hole: Card, sink: &mut impl Sink) {
        let values: u16 = 1 << self.dealer.first().value() | 1 << hole.value();
        if self.rules.peek() && values == 1 << 1 | 1 << 10 {
            self.play_dealer(hole, sink);
        } else {
            self.start_turns(self.in_turn(), hole, sink);
        }
    }

    #[inline(always)]
    fn play_hand(&mut self, seat: SeatNo, index: usize, action: Action, hole: Card, sink: &mut impl Sink) {
        let spot = &mut self.spots[seat.index()];
        let (player, stake) = (spot.player, spot.hands[index].stake);
        let acted = |hands| Event::Acted { seat, index: index as u8, action, hands };
        let plays_on = match action {
            Action::Hit => {
                sink.emit(acted(&spot.hands));
                self.deal_to(seat, index, sink);
                true
            }
            Action::Double => {
                spot.hands[index].stake += stake;
                sink.emit(acted(&spot.hands));
                self.hold(player, stake, sink);
                self.deal_to(seat, index, sink);
                false
            }
            Action::Split => {
                spot.split(index);
                sink.emit(acted(&spot.hands));
                self.hold(player, stake, sink);
                self.deal_to(seat, index, sink);
                true
            }
            _ => {
                spot.hands[index].surrendered = action == Action::Surrender;
                sink.emit(acted(&spot.hands));
                false
            }
        };
        if !(plays_on && self.ask(seat, index, hole, sink)) {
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
        if self.spots[seat.index()].hands[index].hand.total() >= 21 {
            return false;
        }
        let actions = self.legal_actions(seat, index);
        if actions == Actions::NONE.with(Action::Stand) {
            return false;
        }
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

        let is_live = |held: &PlayerHand| {
            !(held.hand.is_bust() || held.surrendered || (held.is_natural() && self.rules.has_naturals()))
        };
        if { self.in_play }.any(|seat| self.spots[seat.index()].hands.iter().any(is_live)) {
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
