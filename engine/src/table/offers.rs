//! What every seat is asked at once, before the dealer peeks: early surrender, and then insurance.

use std::ops::ControlFlow::{Break, Continue};

use super::play::{Flow, answer};
use super::{Stage, Table};
use crate::seat::Seats;
use crate::{Action, Actions, Card, Event, Refusal, SeatNo, Shuffler, Sink, Turn};

impl<S: Shuffler> Table<S> {
    #[inline(never)]
    pub(super) fn make_offers(
        &mut self,
        seats: impl Iterator<Item = SeatNo> + Clone,
        hole: Card,
        sink: &mut impl Sink,
    ) -> Flow {
        if self.rules.asks_surrender_first(self.dealer.first()) {
            self.offer(seats.clone(), Actions::EARLY_SURRENDER, hole, sink)?;
        }
        self.offer_insurance(seats, hole, sink)
    }

    #[inline(always)]
    fn offer_insurance(
        &mut self,
        seats: impl Iterator<Item = SeatNo> + Clone,
        hole: Card,
        sink: &mut impl Sink,
    ) -> Flow {
        if self.dealer.first().is_ace() && self.rules.insurance() {
            self.offer(seats, Actions::INSURANCE, hole, sink)?;
        }
        Continue(())
    }

    #[inline(always)]
    fn offer(
        &mut self,
        seats: impl Iterator<Item = SeatNo> + Clone,
        actions: Actions,
        hole: Card,
        sink: &mut impl Sink,
    ) -> Flow {
        self.stage = Stage::Offering { hole, actions };
        for seat in seats.clone() {
            if self.can_accept(seat, actions) {
                self.turns_asked += 1;
                self.undecided.add(Seats::only(seat));
                self.spots[seat.index()].asked = self.turns_asked;
                sink.emit(Event::Turn(Turn { number: self.turns_asked, seat, hand: 0, actions }));
            }
        }
        for seat in seats {
            if let Some(turn) = self.turn_of(seat)
                && let Some(action) = answer(sink, seat, &self.view_of(turn))
            {
                self.take_answer(seat, action, actions, sink);
            }
        }
        if self.undecided.is_empty() { Continue(()) } else { Break(()) }
    }

    #[cold]
    pub(super) fn answer_offer_or_refuse(
        &mut self,
        seat: SeatNo,
        action: Action,
        sink: &mut impl Sink,
    ) -> Result<(), Refusal> {
        let turn = self.turn_of(seat).ok_or(Refusal::NotYourTurn)?;
        let (Stage::Offering { hole, actions }, true) = (self.stage, turn.actions.contains(action)) else {
            return Err(self.refuse(turn, action));
        };
        self.take_answer(seat, action, actions, sink);
        if self.undecided.is_empty() {
            let _ = self.resume_after(actions, hole, sink);
        }
        Ok(())
    }

    fn resume_after(&mut self, offer: Actions, hole: Card, sink: &mut impl Sink) -> Flow {
        if offer == Actions::EARLY_SURRENDER {
            self.offer_insurance(self.in_turn(), hole, sink)?;
        }
        self.peek_and_play(self.in_turn(), hole, sink)
    }

    #[inline]
    fn can_accept(&self, seat: SeatNo, offer: Actions) -> bool {
        let spot = &self.spots[seat.index()];
        match offer {
            Actions::INSURANCE => !spot.hand(0).surrendered && self.balance(spot.player) >= spot.premium(),
            _ => !spot.hand(0).is_natural(),
        }
    }

    #[inline]
    fn take_answer(&mut self, seat: SeatNo, action: Action, offer: Actions, sink: &mut impl Sink) {
        self.record_answer(seat, action, sink);
        // A premium can take the chips that the same player's other seats were counting on.
        for other in self.undecided {
            if !self.can_accept(other, offer) {
                self.record_answer(other, Action::Decline, sink);
            }
        }
    }

    #[inline]
    fn record_answer(&mut self, seat: SeatNo, action: Action, sink: &mut impl Sink) {
        self.undecided = self.undecided.without(Seats::only(seat));
        let spot = &mut self.spots[seat.index()];
        spot.is_insured = action == Action::Insure;
        spot.hand_mut(0).surrendered = action == Action::Surrender;
        sink.emit(Event::Acted { seat, index: 0, action, is_free: false, hands: spot.hands() });
        if spot.is_insured {
            let (player, premium) = (spot.player, spot.premium());
            self.hold(player, premium, sink);
        }
    }
}
