//! A round, from the deal to the dealer's last card.
//!
//! Play runs straight on for as long as turns are answered at once. Otherwise it stops at the open turn, and
//! [`Table::act`] takes it up from there. Each step is given its seats as an iterator, so that the same code
//! compiles to a round without loops for a seat that plays alone.

use std::iter;
use std::ops::ControlFlow::{self, Break, Continue};

use super::{Phase, Stage, Table};
use crate::{Action, Card, Event, PlayerHand, Refusal, Rules, SeatNo, Shuffler, Sink, Turn, View};

/// Whether play goes on, or waits at an open turn.
pub(super) type Flow<T = ()> = ControlFlow<(), T>;

impl<S: Shuffler> Table<S> {
    /// Deals to every seat with a bet down, and plays on to the first open turn or the end of the round.
    pub fn deal(&mut self, sink: &mut impl Sink) -> Result<(), Refusal> {
        self.require_betting()?;
        if self.in_play.is_empty() {
            return Err(Refusal::NoBets);
        }
        let _ = self.deal_to_seats(self.in_turn(), sink);
        Ok(())
    }

    /// Answers a seat's open turn, and plays on to the next open turn or the end of the round.
    pub fn act(&mut self, seat: SeatNo, action: Action, sink: &mut impl Sink) -> Result<(), Refusal> {
        match self.stage {
            Stage::Playing { hole, turn } if turn.seat == seat && turn.actions.contains(action) => {
                let _ = self.resume(turn, action, hole, sink);
                Ok(())
            }
            _ => self.answer_offer_or_refuse(seat, action, sink),
        }
    }

    /// Deals, plays and settles a round for a sink that [answers](Sink::answer) every turn.
    #[inline(never)]
    pub fn play_round(&mut self, players: &mut impl Sink) -> Result<(), Refusal> {
        self.deal(players)?;
        self.settle(players)
    }

    /// The same as [`Table::bet`] on one seat and then [`Table::play_round`], but faster if no other bet is down.
    #[inline(never)]
    pub fn bet_and_play(&mut self, seat: SeatNo, chips: u32, players: &mut impl Sink) -> Result<(), Refusal> {
        let player = self.player_in(seat).ok_or(Refusal::NotSeated)?;
        if (self.phase() != Phase::Betting) | !self.in_play.is_empty() | !self.on_side.is_empty() {
            self.bet(player, Some(seat), chips, players)?;
            return self.play_round(players);
        }
        self.put_down(player, iter::once((seat, self.stake_for(chips)?)), players)?;
        if self.deal_to_seats(iter::once(seat), players).is_break() {
            return Err(Refusal::RoundNotOver);
        }
        self.pay(iter::once(seat), players);
        Ok(())
    }

    #[inline(always)]
    pub(super) fn deal_to_seats(&mut self, seats: impl Iterator<Item = SeatNo> + Clone, sink: &mut impl Sink) -> Flow {
        self.shoe.begin_round(sink);
        for seat in seats.clone() {
            let card = self.shoe.draw(sink);
            let hand = self.spots[seat.index()].open(card);
            sink.emit(Event::Card { seat, index: 0, card, hand });
        }
        let upcard = self.deal_to_dealer(0, sink);
        for seat in seats.clone() {
            self.deal_to(seat, 0, 1, sink);
        }
        let hole = self.shoe.draw(sink);
        sink.emit(Event::FaceDown { hand: &self.dealer });
        if !self.on_side.is_empty() {
            self.close_side_bets(sink);
        }

        if upcard.is_ace() || self.rules.asks_surrender_first(upcard) {
            self.make_offers(seats.clone(), hole, sink)?;
        }
        self.peek_and_play(seats, hole, sink)
    }

    #[inline(always)]
    pub(super) fn peek_and_play(
        &mut self,
        seats: impl Iterator<Item = SeatNo> + Clone,
        hole: Card,
        sink: &mut impl Sink,
    ) -> Flow {
        // No two values but an ace and a ten are nine apart.
        if !(self.rules.peek() && self.dealer.first().value().abs_diff(hole.value()) == 9) {
            self.play_seats(seats.clone(), hole, sink)?;
        }
        self.play_dealer(seats, hole, sink);
        Continue(())
    }

    /// Goes on from the answer to an open turn.
    fn resume(&mut self, Turn { seat, hand, .. }: Turn, action: Action, hole: Card, sink: &mut impl Sink) -> Flow {
        let index = usize::from(hand);
        if self.carry_out(seat, index, action, sink) {
            self.play_hand(seat, index, hole, sink)?;
        }
        self.play_split_hands(seat, index + 1, hole, sink)?;
        self.play_seats(self.in_play.after(seat, self.first), hole, sink)?;
        self.play_dealer(self.in_play, hole, sink);
        Continue(())
    }

    #[inline(always)]
    fn play_seats(&mut self, seats: impl Iterator<Item = SeatNo>, hole: Card, sink: &mut impl Sink) -> Flow {
        for seat in seats {
            // The first turn stands apart from the rest, so that it is compiled for a hand of two cards.
            if self.take_turn(seat, 0, hole, sink)? {
                self.play_hand(seat, 0, hole, sink)?;
                if self.spots[seat.index()].count() > 1 {
                    self.play_split_hands(seat, 1, hole, sink)?;
                }
            }
        }
        Continue(())
    }

    /// Gives each of a seat's hands from number `index` on its second card, and plays it.
    #[inline(never)]
    fn play_split_hands(&mut self, seat: SeatNo, mut index: usize, hole: Card, sink: &mut impl Sink) -> Flow {
        while index < self.hands(seat).len() {
            self.deal_to(seat, index, 1, sink);
            self.play_hand(seat, index, hole, sink)?;
            index += 1;
        }
        Continue(())
    }

    #[inline(always)]
    fn play_hand(&mut self, seat: SeatNo, index: usize, hole: Card, sink: &mut impl Sink) -> Flow {
        while self.take_turn(seat, index, hole, sink)? {}
        Continue(())
    }

    /// Asks a hand that has a choice to make, and says whether it may have another.
    #[inline(always)]
    fn take_turn(&mut self, seat: SeatNo, index: usize, hole: Card, sink: &mut impl Sink) -> Flow<bool> {
        let Some(actions) = self.choices(seat, index) else { return Continue(false) };
        self.turns_asked += 1;
        let turn = Turn { number: self.turns_asked, seat, hand: index as u8, actions };
        sink.emit(Event::Turn(turn));
        match answer(sink, seat, &self.view_of(turn)) {
            Some(action) => Continue(self.carry_out(seat, index, action, sink)),
            None => {
                self.stage = Stage::Playing { hole, turn };
                Break(())
            }
        }
    }

    /// Takes a legal action, and says whether the hand may have another turn.
    #[inline(always)]
    fn carry_out(&mut self, seat: SeatNo, index: usize, action: Action, sink: &mut impl Sink) -> bool {
        let spot = &mut self.spots[seat.index()];
        let acted = |hands, is_free| Event::Acted { seat, index: index as u8, action, is_free, hands };
        let place = spot.hand(index).hand.size();
        match action {
            Action::Hit => {
                sink.emit(acted(spot.hands(), false));
                self.deal_to(seat, index, place, sink);
                true
            }
            Action::Stand => {
                sink.emit(acted(spot.hands(), false));
                false
            }
            Action::Double | Action::Split => {
                let (is_split, held) = (action == Action::Split, spot.hand_mut(index));
                let is_free = self.rules.free_actions(&held.hand).contains(action);
                let raise = held.bet.times(if is_free { 0 } else { held.stake.bets().into() }, 1);
                if is_split {
                    spot.split(index, is_free);
                } else {
                    held.stake = held.stake.doubled(is_free);
                }
                sink.emit(acted(spot.hands(), is_free));
                let player = spot.player;
                self.hold(player, raise, sink);
                self.deal_to(seat, index, if is_split { 1 } else { place }, sink);
                is_split || self.rules.has_turn_after_double()
            }
            _ => {
                spot.hand_mut(index).surrendered = true;
                sink.emit(acted(spot.hands(), false));
                false
            }
        }
    }

    #[inline(always)]
    fn play_dealer(&mut self, mut seats: impl Iterator<Item = SeatNo>, hole: Card, sink: &mut impl Sink) {
        self.stage = Stage::Over;
        self.dealer.put(1, hole);
        sink.emit(Event::Reveal { card: hole, hand: &self.dealer });

        let is_live = |held: &PlayerHand| is_live(held, &self.rules);
        let has_live_hand = |seat: SeatNo| {
            let spot = &self.spots[seat.index()];
            is_live(spot.hand(0)) || (1..spot.count()).any(|index| is_live(spot.hand(index)))
        };
        if seats.any(has_live_hand) {
            while self.rules.dealer_hits(self.dealer.total(), self.dealer.is_soft()) {
                self.deal_to_dealer(self.dealer.size(), sink);
            }
        }
    }

    #[inline(always)]
    fn deal_to(&mut self, seat: SeatNo, index: usize, place: usize, sink: &mut impl Sink) {
        let card = self.shoe.draw(sink);
        let hand = &mut self.spots[seat.index()].hand_mut(index).hand;
        hand.put(place, card);
        sink.emit(Event::Card { seat, index: index as u8, card, hand });
    }

    #[inline(always)]
    fn deal_to_dealer(&mut self, place: usize, sink: &mut impl Sink) -> Card {
        let card = self.shoe.draw(sink);
        self.dealer.put(place, card);
        sink.emit(Event::DealerCard { card, hand: &self.dealer });
        card
    }
}

/// What the sink answers at once, if that is legal.
#[inline(always)]
pub(super) fn answer(sink: &mut impl Sink, seat: SeatNo, view: &View) -> Option<Action> {
    sink.answer(seat, view).filter(|&action| view.actions.contains(action))
}

/// Whether the dealer must draw to settle this hand.
#[inline(always)]
fn is_live(held: &PlayerHand, rules: &Rules) -> bool {
    let has_won =
        (held.is_natural() && rules.has_naturals()) || rules.wins_at_once(held.hand.total(), held.hand.size());
    !(held.hand.is_bust() || held.surrendered || has_won)
}
