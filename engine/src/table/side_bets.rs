//! Placing side bets, returning them and paying them.

use super::Table;
use crate::seat::Seats;
use crate::{Chips, Event, PlayerId, Refusal, SeatNo, Shuffler, SideBet, SideSettlement, Sink};

impl<S: Shuffler> Table<S> {
    /// Puts whole chips on a side bet at one of a player's seats, or at each, replacing what was there.
    /// 0 takes it back, and so does a deal that finds no main bet beside it.
    pub fn side_bet(
        &mut self,
        player: PlayerId,
        seat: Option<SeatNo>,
        bet: SideBet,
        chips: u32,
        sink: &mut impl Sink,
    ) -> Result<(), Refusal> {
        let seats = self.seats_meant(player, seat)?;
        if !SideBet::offered(&self.rules).any(|offered| offered == bet) {
            return Err(Refusal::NoSuchSideBet(bet));
        }
        self.require_betting()?;
        if chips > self.limits.max() {
            return Err(Refusal::SideBetOutOfRange { max: self.limits.max() });
        }
        let amount = Chips::whole(chips);
        let mut backed = self.on_side.and(self.players[player.index()].seats);
        backed.add(seats);
        let main_bets = Chips::whole(self.limits.min() * u32::from(backed.without(self.in_play).size()));
        let needed = main_bets + amount.times(seats.size().into(), 1);
        let replaced = seats.map(|seat| self.spots[seat.index()].side_bets[bet.index()]).sum();
        let available = self.balance(player) + replaced;
        if chips > 0 && needed > available {
            return Err(Refusal::NoChipsForMainBet { needed, available });
        }
        seats.for_each(|seat| self.set_side_bet(seat, bet, amount, sink));
        Ok(())
    }

    /// A seat's side bets, each with its stake.
    pub fn side_bets_on(&self, seat: SeatNo) -> impl Iterator<Item = (SideBet, Chips)> + use<S> {
        SideBet::all().zip(self.spots[seat.index()].side_bets).filter(|&(_, stake)| stake != Chips::ZERO)
    }

    /// How each side bet of a round that is over has ended. [`Table::results`] leaves them out.
    pub fn side_results(&self) -> impl Iterator<Item = SideSettlement> {
        let seats = if self.require_over().is_ok() { self.on_side } else { Seats::default() };
        seats.flat_map(move |seat| {
            let spot = &self.spots[seat.index()];
            self.side_bets_on(seat).map(move |(bet, stake)| {
                let prize = bet.prize(&self.rules, spot.opening, self.dealer.first(), self.dealer_has_natural());
                let net = prize.map_or(-stake, |prize| stake.times(prize.pays().into(), 1));
                SideSettlement { player: spot.player, seat, bet, stake, cards: spot.opening, prize, net }
            })
        })
    }

    /// Follows the deal.
    #[cold]
    pub(super) fn close_side_bets(&mut self, sink: &mut impl Sink) {
        self.return_side_bets(self.on_side.without(self.in_play), sink);
        for seat in self.on_side {
            let spot = &mut self.spots[seat.index()];
            spot.opening = spot.hand(0).hand.first_two();
        }
    }

    pub(super) fn return_side_bets(&mut self, seats: Seats, sink: &mut impl Sink) {
        for seat in seats.and(self.on_side) {
            self.side_bets_on(seat).for_each(|(bet, _)| self.set_side_bet(seat, bet, Chips::ZERO, sink));
        }
    }

    #[cold]
    pub(super) fn pay_side_bets(&mut self, sink: &mut impl Sink) {
        let mut nets = [Chips::ZERO; crate::MAX_SEATS as usize];
        for result in self.side_results() {
            nets[result.player.index()] += result.net;
            sink.emit(Event::SideResult(result));
        }
        self.players.iter_mut().zip(nets).for_each(|(player, net)| player.purse.settle(net));
    }

    /// Their stakes must have been settled or released.
    #[inline]
    pub(super) fn clear_side_bets(&mut self, seats: Seats) {
        seats.and(self.on_side).for_each(|seat| self.spots[seat.index()].side_bets.fill(Chips::ZERO));
        self.on_side = self.on_side.without(seats);
    }

    fn set_side_bet(&mut self, seat: SeatNo, bet: SideBet, amount: Chips, sink: &mut impl Sink) {
        let spot = &mut self.spots[seat.index()];
        let (player, before) = (spot.player, std::mem::replace(&mut spot.side_bets[bet.index()], amount));
        self.on_side = self.on_side.without(Seats::only(seat));
        if self.side_bets_on(seat).next().is_some() {
            self.on_side.add(Seats::only(seat));
        }
        sink.emit(Event::SideBet { seat, bet, amount });
        self.hold(player, amount - before, sink);
    }
}
