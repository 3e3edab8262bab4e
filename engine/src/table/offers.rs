//! What every seat is asked at once, before the dealer peeks: early surrender, and then insurance.

use super::{Stage, Table};
use crate::seat::Seats;
use crate::{Action, Actions, Card, Event, Refusal, Rules, SeatNo, Shuffler, Sink};

impl<S: Shuffler> Table<S> {
    pub(super) fn offer(&mut self, actions: Actions, hole: Card, sink: &mut impl Sink) {
        self.stage = Stage::Offering { hole, actions };
        for seat in self.in_turn() {
            if self.can_accept(seat, actions) {
                self.turns_asked += 1;
                self.undecided.add(Seats::only(seat));
                self.spots[seat.index()].asked = self.turns_asked;
            }
        }
        self.turns().for_each(|turn| sink.emit(Event::Turn(turn)));
        self.close_offer_if_answered(actions, hole, sink);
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
        self.record_answer(seat, action, sink);
        // A premium can take the chips that the same player's other seats were counting on.
        for other in self.undecided {
            if !self.can_accept(other, actions) {
                self.record_answer(other, Action::Decline, sink);
            }
        }
        self.close_offer_if_answered(actions, hole, sink);
        Ok(())
    }

    fn can_accept(&self, seat: SeatNo, offer: Actions) -> bool {
        let spot = &self.spots[seat.index()];
        match offer {
            Actions::INSURANCE => !spot.hands[0].surrendered && self.balance(spot.player) >= spot.premium(),
            _ => !spot.hands[0].is_natural(),
        }
    }

    fn record_answer(&mut self, seat: SeatNo, action: Action, sink: &mut impl Sink) {
        self.undecided = self.undecided.without(Seats::only(seat));
        let spot = &mut self.spots[seat.index()];
        spot.is_insured = action == Action::Insure;
        spot.hands[0].surrendered = action == Action::Surrender;
        sink.emit(Event::Acted { seat, index: 0, action, hands: &spot.hands });
        if spot.is_insured {
            let (player, premium) = (spot.player, spot.premium());
            self.hold(player, premium, sink);
        }
    }

    fn close_offer_if_answered(&mut self, offer: Actions, hole: Card, sink: &mut impl Sink) {
        if !self.undecided.is_empty() {
            return;
        }
        if offer == Actions::EARLY_SURRENDER && offers_insurance(&self.rules, self.dealer.first()) {
            self.offer(Actions::INSURANCE, hole, sink);
        } else {
            self.peek(hole, sink);
        }
    }
}

#[inline(always)]
pub(super) fn first_offer(rules: &Rules, upcard: Card) -> Option<Actions> {
    if rules.asks_surrender_first(upcard) {
        Some(Actions::EARLY_SURRENDER)
    } else {
        offers_insurance(rules, upcard).then_some(Actions::INSURANCE)
    }
}

#[inline(always)]
fn offers_insurance(rules: &Rules, upcard: Card) -> bool {
    upcard.is_ace() && rules.insurance()
}
