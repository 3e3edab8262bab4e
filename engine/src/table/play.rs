//! A round, from the deal to the dealer's last card.

use super::{Stage, Table};
use crate::seat::InTurn;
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
        if !self.on_side.is_empty() {
            self.close_side_bets(sink);
        }

        if self.rules.asks_surrender_first(upcard) {
            self.offer(Actions::EARLY_SURRENDER, hole, sink);
        } else if upcard.is_ace() && self.rules.insurance() {
            self.offer(Actions::INSURANCE, hole, sink);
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
            _ => self.answer_offer_or_refuse(seat, action, sink),
        }
    }

    #[inline(always)]
    pub(super) fn peek(&mut self, hole: Card, sink: &mut impl Sink) {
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
        let held = &self.spots[seat.index()].hands[index];
        if (held.hand.total() >= 21) | held.surrendered | self.rules.is_charlie(held.hand.size()) {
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
            let has_won = (held.is_natural() && self.rules.has_naturals()) || self.rules.is_charlie(held.hand.size());
            !(held.hand.is_bust() || held.surrendered || has_won)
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
