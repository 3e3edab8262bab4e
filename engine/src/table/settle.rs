//! Paying for a round. It is a step of its own so that a server can store the results first.

use super::{Phase, Stage, Table};
use crate::seat::{Insurance, Spot};
use crate::{Chips, Event, Hand, Outcome, PlayerHand, Refusal, Rules, SeatNo, Settlement, Shuffler, Sink};

impl<S: Shuffler> Table<S> {
    /// Reports how each stake of a round that is over has ended, without paying it.
    pub fn results(&self, mut each: impl FnMut(Settlement)) -> Result<(), Refusal> {
        self.require_over()?;
        for seat in self.in_play {
            judge_seat(seat, &self.spots[seat.index()], &self.dealer, &self.rules, &mut each);
        }
        Ok(())
    }

    /// Pays a round that is over, and opens the next.
    #[inline(always)]
    pub fn settle(&mut self, sink: &mut impl Sink) -> Result<(), Refusal> {
        self.require_over()?;
        for seat in self.in_play {
            let spot = &self.spots[seat.index()];
            let purse = &mut self.players[spot.player.index()].purse;
            judge_seat(seat, spot, &self.dealer, &self.rules, |result| {
                purse.settle(result.net);
                sink.emit(Event::Result(result));
            });
        }
        self.end_round(Event::RoundOver { round: self.round }, sink);
        Ok(())
    }

    /// Returns every stake of a round that is over instead of paying it, and opens the next.
    pub fn void(&mut self, sink: &mut impl Sink) -> Result<(), Refusal> {
        self.require_over()?;
        self.end_round(Event::RoundVoid { round: self.round }, sink);
        Ok(())
    }

    #[inline]
    fn require_over(&self) -> Result<(), Refusal> {
        if self.phase() == Phase::Over { Ok(()) } else { Err(Refusal::RoundNotOver) }
    }

    #[inline(always)]
    fn end_round(&mut self, ending: Event<'_>, sink: &mut impl Sink) {
        for seat in std::mem::take(&mut self.in_play) {
            let spot = &mut self.spots[seat.index()];
            spot.clear();
            let purse = &mut self.players[spot.player.index()].purse;
            if purse.release() != Chips::ZERO {
                sink.emit(Event::Balance { player: spot.player, balance: purse.balance() });
            }
        }
        sink.emit(ending);
        self.dealer.clear();
        self.stage = Stage::Betting;
        self.round += 1;
        self.shoe.end_round(self.rules.penetration(), sink);
        sink.emit(Event::Betting { round: self.round });
    }
}

#[inline(always)]
fn judge_seat(seat: SeatNo, spot: &Spot, dealer: &Hand, rules: &Rules, mut each: impl FnMut(Settlement)) {
    let dealer_natural = rules.has_naturals() & dealer.is_two_card_21();
    for (index, held) in spot.hands.iter().enumerate() {
        let (outcome, net) = judge_hand(held, dealer, dealer_natural, rules);
        each(Settlement { player: spot.player, seat, hand: index as u8, outcome, net });
    }
    if spot.insurance == Insurance::Taken {
        let net = if dealer_natural { spot.premium().times(2, 1) } else { -spot.premium() };
        each(Settlement { player: spot.player, seat, hand: 0, outcome: Outcome::Insurance, net });
    }
}

#[inline(always)]
fn judge_hand(held: &PlayerHand, dealer: &Hand, dealer_natural: bool, rules: &Rules) -> (Outcome, Chips) {
    let stake = held.stake;
    if held.surrendered {
        return (Outcome::Surrender, -stake.times(1, 2));
    }
    if held.hand.is_bust() {
        return (Outcome::Bust, -stake);
    }
    let natural_pays = if held.is_natural() { rules.blackjack_pays().on(stake) } else { None };
    match (natural_pays, dealer_natural) {
        (Some(winnings), false) => (Outcome::Blackjack, winnings),
        (Some(_), true) => (Outcome::Push, Chips::ZERO),
        (None, true) => (Outcome::Lose, -stake),
        (None, false) => {
            // Arithmetic, since no branch on who has won could be predicted.
            let sign = held.hand.total().cmp(&(dealer.total() * u8::from(!dealer.is_bust()))) as i64;
            ([Outcome::Lose, Outcome::Push, Outcome::Win][(sign + 1) as usize], stake.times(sign, 1))
        }
    }
}
