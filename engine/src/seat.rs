//! Seats, and who sits in them.

use crate::{Card, Chips, Hand, HandStake, PlayerHand, Rank, SideBet, Suit};

pub const MAX_SEATS: u8 = 7;
pub const MAX_SEATS_EACH: u8 = 3;
pub(crate) const MAX_HANDS: usize = 4;

/// A seat's number, from 1 to 7.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SeatNo(u8);

impl SeatNo {
    pub(crate) const LOWEST: SeatNo = SeatNo(0);

    pub fn new(number: u8) -> Option<SeatNo> {
        (1..=MAX_SEATS).contains(&number).then(|| SeatNo(number - 1))
    }

    #[inline]
    pub fn get(self) -> u8 {
        self.0 + 1
    }

    #[inline]
    pub(crate) fn index(self) -> usize {
        // Always so, but saying it spares a check at every use.
        usize::from(self.0.min(MAX_SEATS - 1))
    }
}

/// Names a player at one table for as long as they sit there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PlayerId(pub(crate) u8);

impl PlayerId {
    /// From 0 to 6, for tables of the caller's own.
    #[inline]
    pub fn index(self) -> usize {
        usize::from(self.0)
    }
}

/// A set of seats, which iterates from the lowest number up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Seats(u8);

impl Seats {
    pub(crate) fn first(count: u8) -> Seats {
        Seats((1 << count.clamp(1, MAX_SEATS)) - 1)
    }

    #[inline]
    pub(crate) fn only(seat: SeatNo) -> Seats {
        Seats(1 << seat.0)
    }

    #[inline]
    pub(crate) fn contains(self, seat: SeatNo) -> bool {
        self.0 & 1 << seat.0 != 0
    }

    #[inline]
    pub(crate) fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline]
    pub(crate) fn size(self) -> u8 {
        self.0.count_ones() as u8
    }

    #[inline]
    pub(crate) fn and(self, other: Seats) -> Seats {
        Seats(self.0 & other.0)
    }

    #[inline]
    pub(crate) fn add(&mut self, other: Seats) {
        self.0 |= other.0;
    }

    #[inline]
    pub(crate) fn without(self, other: Seats) -> Seats {
        Seats(self.0 & !other.0)
    }

    /// These seats in the order of play: from `first` up, and then round from the lowest.
    #[inline]
    pub(crate) fn starting_from(self, first: SeatNo) -> InTurn {
        InTurn(u16::from_le_bytes([self.0; 2]) & 0xFF << first.0)
    }

    /// Those of [`Seats::starting_from`] that come after `seat`.
    #[inline]
    pub(crate) fn after(self, seat: SeatNo, first: SeatNo) -> InTurn {
        let place = seat.0 + 8 * u8::from(seat < first);
        InTurn(self.starting_from(first).0 & 0xFFFE << place)
    }
}

/// Seats in the order of play. The high byte holds those that come once the order has wrapped round.
#[derive(Clone, Copy, Debug)]
pub(crate) struct InTurn(u16);

impl Iterator for InTurn {
    type Item = SeatNo;

    #[inline]
    fn next(&mut self) -> Option<SeatNo> {
        if self.0 == 0 {
            return None;
        }
        if self.0 as u8 == 0 {
            self.0 >>= 8;
        }
        let next = Seats(self.0 as u8).next();
        self.0 &= self.0 - 1;
        next
    }
}

impl Iterator for Seats {
    type Item = SeatNo;

    #[inline]
    fn next(&mut self) -> Option<SeatNo> {
        if self.is_empty() {
            return None;
        }
        // A search, since its branches are predicted: work on the seat can start before the set is read.
        let lowest = (0..MAX_SEATS).map(SeatNo).find(|&seat| self.contains(seat))?;
        self.0 &= self.0 - 1;
        Some(lowest)
    }
}

/// What lies in front of a seat.
#[derive(Debug)]
pub(crate) struct Spot {
    /// Whose stakes these are. Means nothing while the seat is free.
    pub(crate) player: PlayerId,
    pub(crate) bet: Chips,
    /// The first `dealt` are in play.
    hands: [PlayerHand; MAX_HANDS],
    dealt: u8,
    /// The number of the turn that asked about early surrender or insurance. Means nothing once it is answered.
    pub(crate) asked: u64,
    pub(crate) is_insured: bool,
    pub(crate) side_bets: [Chips; SideBet::COUNT],
    /// The first two cards, which a split would part. They are kept only while there is a side bet.
    pub(crate) opening: [Card; 2],
}

impl Spot {
    pub(crate) fn empty() -> Spot {
        Spot {
            player: PlayerId(0),
            bet: Chips::ZERO,
            hands: Default::default(),
            dealt: 0,
            asked: 0,
            is_insured: false,
            side_bets: [Chips::ZERO; SideBet::COUNT],
            opening: [Card::new(Rank::Two, Suit::Spades); 2],
        }
    }

    #[inline]
    pub(crate) fn premium(&self) -> Chips {
        self.bet.times(1, 2)
    }

    #[inline]
    pub(crate) fn hands(&self) -> &[PlayerHand] {
        &self.hands[..self.count().min(MAX_HANDS)]
    }

    /// How many hands it holds.
    #[inline]
    pub(crate) fn count(&self) -> usize {
        self.dealt.into()
    }

    #[inline]
    pub(crate) fn hand(&self, index: usize) -> &PlayerHand {
        &self.hands[index]
    }

    #[inline]
    pub(crate) fn hand_mut(&mut self, index: usize) -> &mut PlayerHand {
        &mut self.hands[index]
    }

    /// Starts the seat's hand with its first card.
    #[inline(always)]
    pub(crate) fn open(&mut self, card: Card) -> &Hand {
        self.dealt = 1;
        self.hands[0].start(card, self.bet);
        &self.hands[0].hand
    }

    /// `None` if the seat has all the hands that it can hold.
    pub(crate) fn add(&mut self, held: PlayerHand) -> Option<()> {
        *self.hands.get_mut(usize::from(self.dealt))? = held;
        self.dealt += 1;
        Some(())
    }

    /// Splits a pair. The new hand goes directly after the old one.
    pub(crate) fn split(&mut self, index: usize, is_free: bool) {
        let second = self.hands[index].split(if is_free { HandStake::TOKEN } else { HandStake::BET });
        self.add(second);
        self.hands[index + 1..usize::from(self.dealt)].rotate_right(1);
    }

    #[inline]
    pub(crate) fn clear(&mut self) {
        self.bet = Chips::ZERO;
        self.dealt = 0;
        self.is_insured = false;
    }
}
