//! A round, from the deal to the dealer's last card.

use super::{Stage, Table};
use crate::seat::{Insurance, Seats};
use crate::{Action, Actions, Card, Event, PlayerHand, Refusal, SeatNo, Shuffler, Sink, Turn};

impl<S: Shuffler> Table<S> {
    /// Deals to every seat with a bet down, and plays on to the first turn or the end of the round.
    #[inline]
    pub fn deal(&mut self, sink: &mut impl Sink) -> Result<(), Refusal> {
        self.require_betting()?;
        if self.in_play.is_empty() {
            return Err(Refusal::NoBets);
        }
        self.shoe.begin_round(sink);
        for seat in self.in_play {
            let spot = &mut self.spots[seat.index()];
            spot.hands.push(PlayerHand { stake: spot.bet, ..PlayerHand::default() });
            self.deal_to(seat, 0, sink);
        }
        let upcard = self.deal_to_dealer(sink);
        for seat in self.in_play {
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
    #[inline]
    pub fn act(&mut self, seat: SeatNo, action: Action, sink: &mut impl Sink) -> Result<(), Refusal> {
        let turn = self.turn_of(seat).ok_or(Refusal::NotYourTurn)?;
        if !turn.actions.contains(action) {
            return Err(self.refuse(turn, action));
        }
        match self.stage {
            Stage::Playing { hole, .. } => self.play_hand(turn, action, hole, sink),
            Stage::Insurance { hole } => self.answer_insurance(seat, action, hole, sink),
            Stage::Betting | Stage::Over => return Err(Refusal::NotYourTurn),
        }
        Ok(())
    }

    fn offer_insurance(&mut self, hole: Card, sink: &mut impl Sink) {
        self.stage = Stage::Insurance { hole };
        for seat in self.in_play {
            if self.can_insure(seat) {
                self.turns_asked += 1;
                self.spots[seat.index()].insurance = Insurance::Asked { turn: self.turns_asked };
            }
        }
        self.turns().for_each(|turn| sink.emit(Event::Turn(turn)));
        self.close_insurance_if_answered(hole, sink);
    }

    fn answer_insurance(&mut self, seat: SeatNo, action: Action, hole: Card, sink: &mut impl Sink) {
        self.record_insurance(seat, action, sink);
        // A premium can take the chips that the same player's other seats were counting on.
        for other in self.in_play {
            if self.turn_of(other).is_some() && !self.can_insure(other) {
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
        let spot = &mut self.spots[seat.index()];
        spot.insurance = if action == Action::Insure { Insurance::Taken } else { Insurance::None };
        sink.emit(Event::Acted { seat, index: 0, action, hands: &spot.hands });
        if action == Action::Insure {
            let (player, premium) = (spot.player, spot.premium());
            self.hold(player, premium, sink);
        }
    }

    fn close_insurance_if_answered(&mut self, hole: Card, sink: &mut impl Sink) {
        if self.turns().next().is_none() {
            self.peek(hole, sink);
        }
    }

    #[inline]
    fn peek(&mut self, hole: Card, sink: &mut impl Sink) {
        let upcard = self.dealer.cards()[0];
        let natural = (upcard.is_ace() | hole.is_ace()) & (upcard.value() + hole.value() == 11);
        if natural && self.rules.peek() {
            self.play_dealer(hole, sink);
        } else {
            self.next_turn(self.in_play, 0, hole, sink);
        }
    }

    #[inline]
    fn play_hand(&mut self, turn: Turn, action: Action, hole: Card, sink: &mut impl Sink) {
        let (seat, index) = (turn.seat, usize::from(turn.hand));
        let spot = &mut self.spots[seat.index()];
        let (player, stake) = (spot.player, spot.hands[index].stake);
        match action {
            Action::Double => spot.hands[index].stake += stake,
            Action::Surrender => spot.hands[index].surrendered = true,
            Action::Split => {
                let second = spot.hands[index].split();
                spot.hands.insert(index + 1, second);
            }
            _ => {}
        }
        sink.emit(Event::Acted { seat, index: turn.hand, action, hands: &spot.hands });

        if matches!(action, Action::Double | Action::Split) {
            self.hold(player, stake, sink);
        }
        if matches!(action, Action::Hit | Action::Double) {
            self.deal_to(seat, index, sink);
        }
        let plays_on = matches!(action, Action::Hit | Action::Split);
        let mut seats = self.in_play.after(seat);
        seats.add(Seats::only(seat));
        self.next_turn(seats, if plays_on { index } else { index + 1 }, hole, sink);
    }

    /// Asks the first hand with a choice to make, starting at hand `from` of the first of `seats`.
    #[inline]
    fn next_turn(&mut self, seats: Seats, mut from: usize, hole: Card, sink: &mut impl Sink) {
        for seat in seats {
            for index in from..self.spots[seat.index()].hands.len() {
                if self.spots[seat.index()].hands[index].hand.cards().len() == 1 {
                    self.deal_to(seat, index, sink);
                }
                if self.spots[seat.index()].hands[index].hand.total() >= 21 {
                    continue;
                }
                let actions = self.legal_actions(seat, index);
                if actions != Actions::NONE.with(Action::Stand) {
                    self.turns_asked += 1;
                    let turn = Turn { number: self.turns_asked, seat, hand: index as u8, actions };
                    self.stage = Stage::Playing { hole, turn };
                    return sink.emit(Event::Turn(turn));
                }
            }
            from = 0;
        }
        self.play_dealer(hole, sink);
    }

    #[inline]
    fn play_dealer(&mut self, hole: Card, sink: &mut impl Sink) {
        self.stage = Stage::Over;
        self.dealer.push(hole);
        sink.emit(Event::Reveal { card: hole, hand: &self.dealer });

        let is_live = |held: &PlayerHand| {
            !(held.hand.is_bust() | held.surrendered | (held.is_natural() & self.rules.has_naturals()))
        };
        if { self.in_play }.any(|seat| self.spots[seat.index()].hands.iter().any(is_live)) {
            while self.rules.dealer_hits(self.dealer.total(), self.dealer.is_soft()) {
                self.deal_to_dealer(sink);
            }
        }
    }

    #[inline]
    fn deal_to(&mut self, seat: SeatNo, index: usize, sink: &mut impl Sink) {
        let card = self.shoe.draw(sink);
        let hand = &mut self.spots[seat.index()].hands[index].hand;
        hand.push(card);
        sink.emit(Event::Card { seat, index: index as u8, card, hand });
    }

    #[inline]
    fn deal_to_dealer(&mut self, sink: &mut impl Sink) -> Card {
        let card = self.shoe.draw(sink);
        self.dealer.push(card);
        sink.emit(Event::DealerCard { card, hand: &self.dealer });
        card
    }
}
