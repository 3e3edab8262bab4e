//! Placing bets and taking them back.

use arrayvec::ArrayVec;

use super::{Phase, Table};
use crate::seat::Seats;
use crate::{BetLimits, Chips, Event, MAX_SEATS_EACH, PlayerId, Refusal, SeatNo, Shuffler, Sink};

impl<S: Shuffler> Table<S> {
    /// For the bets to come. Those that are down stay.
    pub fn set_limits(&mut self, limits: BetLimits) {
        self.limits = limits;
    }

    /// Bets whole chips on one of a player's seats, or on each of them, replacing any earlier bet.
    /// Where there is no betting, it deals the seats in for nothing.
    pub fn bet(
        &mut self,
        player: PlayerId,
        seat: Option<SeatNo>,
        chips: u32,
        sink: &mut impl Sink,
    ) -> Result<(), Refusal> {
        let seats = self.seats_meant(player, seat)?;
        self.require_betting()?;
        let amount = self.stake_for(chips)?;
        self.put_down(player, seats.map(|seat| (seat, amount)), sink)
    }

    /// Bets its own amount on each of a player's seats, from the lowest up: all of them, or none.
    pub fn bet_each(&mut self, player: PlayerId, chips: &[u32], sink: &mut impl Sink) -> Result<(), Refusal> {
        let seats = self.seated(player)?.seats;
        self.require_betting()?;
        if chips.len() != usize::from(seats.size()) {
            return Err(Refusal::BetsNotForEachSeat { seats: seats.size() });
        }
        let amounts: ArrayVec<_, { MAX_SEATS_EACH as usize }> =
            chips.iter().map(|&chips| self.stake_for(chips)).collect::<Result<_, _>>()?;
        self.put_down(player, seats.zip(amounts), sink)
    }

    /// The one seat that is named, or else all of the player's.
    #[inline(always)]
    pub(super) fn seats_meant(&self, player: PlayerId, seat: Option<SeatNo>) -> Result<Seats, Refusal> {
        let own = self.players[player.index()].seats;
        let seats = seat.map_or(own, |seat| own.and(Seats::only(seat)));
        if seats.is_empty() { Err(Refusal::NotSeated) } else { Ok(seats) }
    }

    #[inline(always)]
    pub(super) fn stake_for(&self, chips: u32) -> Result<Chips, Refusal> {
        let (min, max) = (self.limits.min(), self.limits.max());
        match self.rules.betting() {
            true if (min..=max).contains(&chips) => Ok(Chips::whole(chips)),
            true => Err(Refusal::BetOutOfRange { min, max }),
            false => Ok(Chips::ZERO),
        }
    }

    #[inline(always)]
    pub(super) fn put_down(
        &mut self,
        player: PlayerId,
        bets: impl Iterator<Item = (SeatNo, Chips)> + Clone,
        sink: &mut impl Sink,
    ) -> Result<(), Refusal> {
        let needed = bets.clone().map(|(_, amount)| amount).sum();
        let replaced = bets.clone().filter_map(|(seat, _)| self.bet_on(seat)).sum();
        let available = self.balance(player) + replaced;
        if needed > available {
            return Err(Refusal::NotEnoughChips { needed, available });
        }

        for (seat, amount) in bets {
            self.spots[seat.index()].bet = amount;
            self.in_play.add(Seats::only(seat));
            sink.emit(Event::Bet { seat, amount });
        }
        self.hold(player, needed - replaced, sink);
        Ok(())
    }

    /// Takes back a player's bets and side bets, if there are any, before the deal.
    pub fn withdraw_bets(&mut self, player: PlayerId, sink: &mut impl Sink) -> Result<(), Refusal> {
        let seats = self.seated(player)?.seats;
        self.require_betting()?;
        self.return_side_bets(seats, sink);
        self.hold(player, -self.bets_on(seats), sink);
        self.clear_spots(seats);
        Ok(())
    }

    #[inline]
    pub(super) fn bets_on(&self, seats: Seats) -> Chips {
        seats.and(self.in_play).map(|seat| self.spots[seat.index()].bet).sum()
    }

    #[inline]
    pub(super) fn require_betting(&self) -> Result<(), Refusal> {
        if self.phase() == Phase::Betting { Ok(()) } else { Err(Refusal::RoundInProgress) }
    }
}
