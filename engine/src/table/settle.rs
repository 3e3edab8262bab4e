//! Paying for a round. It is a step of its own so that a server can store the results first.

use std::cmp::Ordering;

use super::{Phase, Stage, Table};
use crate::seat::Insurance;
use crate::{Chips, Event, MAX_SEATS, Outcome, PlayerHand, PlayerId, Refusal, Settlement, Shuffler, Sink};

impl<S: Shuffler> Table<S> {
    /// Reports how each stake of a round that is over has ended, without paying it.
    #[inline]
    pub fn results(&self, mut each: impl FnMut(Settlement)) -> Result<(), Refusal> {
        if self.phase() != Phase::Over {
            return Err(Refusal::RoundNotOver);
        }
        for seat in self.in_play {
            let spot = &self.spots[seat.index()];
            for (index, held) in spot.hands.iter().enumerate() {
                let (outcome, net) = self.judge(held);
                each(Settlement { player: spot.player, seat, hand: index as u8, outcome, net });
            }
            if spot.insurance == Insurance::Taken {
                let net = if self.dealer_has_natural() { spot.premium().times(2, 1) } else { -spot.premium() };
                each(Settlement { player: spot.player, seat, hand: 0, outcome: Outcome::Insurance, net });
            }
        }
        Ok(())
    }

    /// Pays a round that is over, and opens the next.
    #[inline]
    pub fn settle(&mut self, sink: &mut impl Sink) -> Result<(), Refusal> {
        let mut nets = [Chips::ZERO; MAX_SEATS as usize];
        self.results(|result| {
            nets[result.player.index()] += result.net;
            sink.emit(Event::Result(result));
        })?;
        for seat in self.in_play {
            let player = self.spots[seat.index()].player;
            self.pay(player, std::mem::take(&mut nets[player.index()]), sink);
        }
        sink.emit(Event::RoundOver { round: self.round });
        self.open_next_round(sink);
        Ok(())
    }

    /// Returns every stake of a round that is over instead of paying it, and opens the next.
    pub fn void(&mut self, sink: &mut impl Sink) -> Result<(), Refusal> {
        self.results(|_| {})?;
        for seat in self.in_play {
            self.pay(self.spots[seat.index()].player, Chips::ZERO, sink);
        }
        sink.emit(Event::RoundVoid { round: self.round });
        self.open_next_round(sink);
        Ok(())
    }

    #[inline]
    fn dealer_has_natural(&self) -> bool {
        self.rules.has_naturals() & self.dealer.is_two_card_21()
    }

    #[inline]
    fn judge(&self, held: &PlayerHand) -> (Outcome, Chips) {
        let stake = held.stake;
        if held.surrendered {
            return (Outcome::Surrender, -stake.times(1, 2));
        }
        if held.hand.is_bust() {
            return (Outcome::Bust, -stake);
        }
        let natural_pays = if held.is_natural() { self.rules.blackjack_pays().on(stake) } else { None };
        let dealer_total = if self.dealer.is_bust() { 0 } else { self.dealer.total() };
        match (natural_pays, self.dealer_has_natural(), held.hand.total().cmp(&dealer_total)) {
            (Some(winnings), false, _) => (Outcome::Blackjack, winnings),
            (Some(_), true, _) | (None, false, Ordering::Equal) => (Outcome::Push, Chips::ZERO),
            (None, true, _) | (None, false, Ordering::Less) => (Outcome::Lose, -stake),
            (None, false, Ordering::Greater) => (Outcome::Win, stake),
        }
    }

    #[inline]
    fn pay(&mut self, player: PlayerId, net: Chips, sink: &mut impl Sink) {
        let purse = &mut self.players[player.index()].purse;
        let before = purse.balance();
        purse.settle(net);
        if purse.balance() != before {
            sink.emit(Event::Balance { player, balance: purse.balance() });
        }
    }

    #[inline]
    fn open_next_round(&mut self, sink: &mut impl Sink) {
        self.clear_spots(self.in_play);
        self.dealer.clear();
        self.stage = Stage::Betting;
        self.round += 1;
        self.shoe.end_round(self.rules.penetration(), sink);
        sink.emit(Event::Betting { round: self.round });
    }
}
