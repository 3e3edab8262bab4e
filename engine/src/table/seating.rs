//! Sitting down and getting up.

use super::{Phase, Player, Table};
use crate::seat::Seats;
use crate::{Chips, Event, MAX_SEATS_EACH, PlayerId, Purse, Refusal, SeatNo, Shuffler, Sink};

impl<S: Shuffler> Table<S> {
    /// Seats a new player, in the `wanted` seat or the lowest free one. A refusal returns the purse.
    pub fn sit(&mut self, purse: Purse, wanted: Option<u8>) -> Result<(PlayerId, SeatNo), (Refusal, Purse)> {
        let vacancy = self.players.iter().position(|player| player.seats.is_empty());
        match (self.free_seat(wanted), vacancy) {
            (Ok(seat), Some(index)) => {
                let player = PlayerId(index as u8);
                self.players[index].purse = purse;
                self.assign(seat, player);
                Ok((player, seat))
            }
            (Ok(_), None) => Err((Refusal::TableFull, purse)),
            (Err(refusal), _) => Err((refusal, purse)),
        }
    }

    /// Gives a seated player one more seat.
    pub fn take_seat(&mut self, player: PlayerId, wanted: Option<u8>) -> Result<SeatNo, Refusal> {
        if self.seated(player)?.seats.size() >= MAX_SEATS_EACH {
            return Err(Refusal::TooManySeats);
        }
        let seat = self.free_seat(wanted)?;
        self.assign(seat, player);
        Ok(seat)
    }

    /// Frees one of a player's several seats, and takes back a bet on it that is not yet dealt to.
    pub fn give_up_seat(&mut self, player: PlayerId, seat: SeatNo, sink: &mut impl Sink) -> Result<(), Refusal> {
        let (own, seats) = (self.seated(player)?.seats, Seats::only(seat));
        if !own.contains(seat) {
            return Err(Refusal::NotSeated);
        } else if own == seats {
            return Err(Refusal::OnlySeat);
        } else if !self.hands(seat).is_empty() {
            return Err(Refusal::RoundInProgress);
        }
        self.return_side_bets(seats, sink);
        self.hold(player, -self.bets_on(seats), sink);
        self.clear_spots(seats);
        self.players[player.index()].seats = own.without(seats);
        self.taken = self.taken.without(seats);
        Ok(())
    }

    /// The seat that [`Table::sit`] would give.
    pub fn free_seat(&self, wanted: Option<u8>) -> Result<SeatNo, Refusal> {
        let free = self.seats.without(self.taken);
        let lowest = { free }.next().ok_or(Refusal::TableFull);
        match wanted.map(|number| SeatNo::new(number).filter(|&seat| self.seats.contains(seat))) {
            None => lowest,
            Some(None) => Err(Refusal::NoSuchSeat { seats: self.seats.size() }),
            Some(Some(seat)) if free.contains(seat) => Ok(seat),
            Some(Some(_)) => lowest.and(Err(Refusal::SeatTaken)),
        }
    }

    /// Frees a player's seats and returns the purse, with any bet not yet dealt to.
    pub fn leave(&mut self, player: PlayerId) -> Result<Purse, Refusal> {
        self.seated(player)?;
        if self.is_dealt_in(player) {
            return Err(Refusal::RoundInProgress);
        }
        Ok(self.unseat(player, Chips::ZERO))
    }

    /// Frees a player's seats at once, losing whatever they have staked. Refused on their own turn.
    pub fn forfeit(&mut self, player: PlayerId) -> Result<Purse, Refusal> {
        let staked = self.seated(player)?.purse.staked();
        if self.seats_of(player).any(|seat| self.turn_of(seat).is_some()) {
            return Err(Refusal::RoundInProgress);
        }
        Ok(self.unseat(player, -staked))
    }

    /// Closes the table, in any phase. Every purse comes back with its open stakes returned.
    pub fn close(mut self) -> Vec<(PlayerId, Purse)> {
        let mut purses = Vec::new();
        while let Some(seat) = self.taken_seats().next() {
            let player = self.spots[seat.index()].player;
            purses.push((player, self.unseat(player, Chips::ZERO)));
        }
        purses
    }

    /// Swaps the purse of a player who has nothing staked, and returns the old one.
    pub fn replace_purse(&mut self, player: PlayerId, purse: Purse) -> Result<Purse, Refusal> {
        self.seated(player)?;
        if self.has_stake(player) {
            return Err(Refusal::RoundInProgress);
        }
        Ok(std::mem::replace(&mut self.players[player.index()].purse, purse))
    }

    /// Adds to a player's balance in any phase or, if `chips` is negative, takes from what is free of it.
    /// A turn that is open keeps the actions that it offered.
    pub fn add_chips(&mut self, player: PlayerId, chips: Chips, sink: &mut impl Sink) {
        if chips != Chips::ZERO && self.seated(player).is_ok() {
            let purse = &mut self.players[player.index()].purse;
            purse.add(chips.max(-purse.balance()));
            sink.emit(Event::Balance { player, balance: purse.balance() });
        }
    }

    /// What a player has on the table: bets, doubles, splits, insurance and side bets.
    pub fn staked(&self, player: PlayerId) -> Chips {
        self.players[player.index()].purse.staked()
    }

    /// What a player has free to bet.
    #[inline]
    pub fn balance(&self, player: PlayerId) -> Chips {
        self.players[player.index()].purse.balance()
    }

    pub fn seats_of(&self, player: PlayerId) -> impl Iterator<Item = SeatNo> + use<S> {
        self.players[player.index()].seats
    }

    /// The seats that are taken, from the lowest up.
    pub fn taken_seats(&self) -> impl Iterator<Item = SeatNo> + use<S> {
        self.taken
    }

    #[inline]
    pub fn player_in(&self, seat: SeatNo) -> Option<PlayerId> {
        self.taken.contains(seat).then(|| self.spots[seat.index()].player)
    }

    pub fn has_bet(&self, player: PlayerId) -> bool {
        !self.players[player.index()].seats.and(self.in_play).is_empty()
    }

    /// Whether a player has a bet down, or so far only a side bet.
    pub fn has_stake(&self, player: PlayerId) -> bool {
        self.has_bet(player) || !self.players[player.index()].seats.and(self.on_side).is_empty()
    }

    /// Whether a player holds cards in the open round.
    pub fn is_dealt_in(&self, player: PlayerId) -> bool {
        self.phase() != Phase::Betting && self.has_bet(player)
    }

    #[inline]
    pub(super) fn seated(&self, player: PlayerId) -> Result<&Player, Refusal> {
        Some(&self.players[player.index()]).filter(|player| !player.seats.is_empty()).ok_or(Refusal::NotSeated)
    }

    fn assign(&mut self, seat: SeatNo, player: PlayerId) {
        self.players[player.index()].seats.add(Seats::only(seat));
        self.taken.add(Seats::only(seat));
        self.spots[seat.index()].player = player;
    }

    fn unseat(&mut self, player: PlayerId, net: Chips) -> Purse {
        let vacancy = Player { purse: Purse::new(Chips::ZERO), seats: Seats::default() };
        let Player { mut purse, seats } = std::mem::replace(&mut self.players[player.index()], vacancy);
        self.clear_spots(seats);
        self.taken = self.taken.without(seats);
        purse.settle(net);
        purse.release();
        purse
    }

    #[inline]
    pub(super) fn clear_spots(&mut self, seats: Seats) {
        seats.for_each(|seat| self.spots[seat.index()].clear());
        self.in_play = self.in_play.without(seats);
        self.clear_side_bets(seats);
    }
}
