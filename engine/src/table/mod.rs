//! One table of blackjack, round after round.
//!
//! A round is [`Table::bet`], [`Table::deal`], [`Table::act`] for each turn, and then
//! [`Table::settle`]. Who waits for whom, and how long, is the caller's affair.
//! Where nobody waits, [`Table::play_round`] does all that follows the bets.

mod alone;
mod betting;
mod legal;
mod offers;
mod play;
mod saved;
mod seating;
mod settle;
mod side_bets;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub use saved::SavedTable;

use crate::seat::{InTurn, Seats, Spot};
use crate::{
    Actions, BetLimits, Chips, Event, Hand, MAX_SEATS, PlayerHand, PlayerId, Purse, Rank, Refusal, Rules, SeatNo, Shoe,
    Shuffler, Sink, Turn, View, WantedCard,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Phase {
    Betting,
    /// Seats are being asked, all at once, about early surrender or about insurance.
    Insurance,
    Playing,
    /// Every card is shown, and no chip has been paid.
    Over,
}

/// The phase, with what only exists during it.
#[derive(Clone, Copy, Debug)]
enum Stage {
    Betting,
    /// `actions` are those of early surrender or of insurance.
    Offering {
        hole: crate::Card,
        actions: Actions,
    },
    Playing {
        hole: crate::Card,
        turn: Turn,
    },
    Over,
}

#[derive(Debug)]
struct Player {
    purse: Purse,
    seats: Seats,
}

#[derive(Debug)]
pub struct Table<S> {
    rules: Rules,
    limits: BetLimits,
    shoe: Shoe<S>,
    /// By [`PlayerId`]. One with no seats is a vacancy.
    players: [Player; MAX_SEATS as usize],
    spots: [Spot; MAX_SEATS as usize],
    seats: Seats,
    taken: Seats,
    /// The seats with a bet down.
    in_play: Seats,
    /// The seats that have yet to answer an offer.
    undecided: Seats,
    /// The seats with a side bet down.
    on_side: Seats,
    /// Where dealing and play start.
    first: SeatNo,
    /// The dealer's cards that are face up.
    dealer: Hand,
    stage: Stage,
    round: u64,
    turns_asked: u64,
}

impl<S: Shuffler> Table<S> {
    /// An empty table of 1 to 7 seats, taking bets for round 1. The `wanted` cards are dealt first.
    pub fn new(rules: Rules, limits: BetLimits, seats: u8, shuffler: S, mut wanted: Vec<WantedCard>) -> Table<S> {
        // `T` is the usual way to write any card that counts 10.
        wanted.iter_mut().filter(|it| it.rank == Rank::Ten && !rules.pip_tens()).for_each(|it| it.rank = Rank::King);
        Table {
            rules,
            limits,
            shoe: Shoe::new(rules.decks(), &rules.left_out(), shuffler, wanted),
            players: std::array::from_fn(|_| Player { purse: Purse::new(Chips::ZERO), seats: Seats::default() }),
            spots: std::array::from_fn(|_| Spot::empty()),
            seats: Seats::first(seats),
            taken: Seats::default(),
            in_play: Seats::default(),
            undecided: Seats::default(),
            on_side: Seats::default(),
            first: SeatNo::LOWEST,
            dealer: Hand::default(),
            stage: Stage::Betting,
            round: 1,
            turns_asked: 0,
        }
    }

    #[inline]
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    #[inline]
    pub fn limits(&self) -> BetLimits {
        self.limits
    }

    pub fn round(&self) -> u64 {
        self.round
    }

    #[inline]
    pub fn phase(&self) -> Phase {
        match self.stage {
            Stage::Betting => Phase::Betting,
            Stage::Offering { .. } => Phase::Insurance,
            Stage::Playing { .. } => Phase::Playing,
            Stage::Over => Phase::Over,
        }
    }

    /// Makes dealing, insurance and play start from this seat, or the next with a bet, until it is moved again.
    pub fn start_from(&mut self, seat: SeatNo) -> Result<(), Refusal> {
        if !self.seats.contains(seat) {
            return Err(Refusal::NoSuchSeat { seats: self.seats.size() });
        }
        self.require_betting()?;
        self.first = seat;
        Ok(())
    }

    /// Seat 1, unless [`Table::start_from`] has moved it.
    pub fn first_seat(&self) -> SeatNo {
        self.first
    }

    /// The taken seats, in the order of play.
    pub fn seats_in_turn(&self) -> impl Iterator<Item = SeatNo> + use<S> {
        self.taken.starting_from(self.first)
    }

    pub fn cards_left(&self) -> u16 {
        self.shoe.cards_left()
    }

    /// How many of each of [`Card::deck`](crate::Card::deck) the shoe holds. `None` once a round is dealt: only
    /// between rounds has every other card been shown.
    pub fn unseen_cards(&self) -> Option<[u16; 52]> {
        (self.phase() == Phase::Betting).then(|| self.shoe.composition())
    }

    pub fn shuffler(&self) -> &S {
        self.shoe.shuffler()
    }

    pub fn shuffler_mut(&mut self) -> &mut S {
        self.shoe.shuffler_mut()
    }

    /// The dealer's cards that are face up.
    pub fn dealer(&self) -> &Hand {
        &self.dealer
    }

    /// A seat's hands: none before the deal.
    #[inline]
    pub fn hands(&self, seat: SeatNo) -> &[PlayerHand] {
        self.spots[seat.index()].hands()
    }

    /// A seat's opening bet, if it has one down.
    pub fn bet_on(&self, seat: SeatNo) -> Option<Chips> {
        self.in_play.contains(seat).then(|| self.spots[seat.index()].bet)
    }

    /// A seat's insurance stake, if it has taken insurance.
    pub fn insurance_on(&self, seat: SeatNo) -> Option<Chips> {
        let spot = &self.spots[seat.index()];
        spot.is_insured.then(|| spot.premium())
    }

    /// The open turn of the first seat in the order of play that has one.
    #[inline]
    pub fn turn(&self) -> Option<Turn> {
        match self.stage {
            Stage::Playing { turn, .. } => Some(turn),
            _ if self.undecided.is_empty() => None,
            _ => self.turns().next(),
        }
    }

    /// Every open turn: several only for early surrender or insurance.
    pub fn turns(&self) -> impl Iterator<Item = Turn> {
        self.in_turn().filter_map(|seat| self.turn_of(seat))
    }

    /// What the player of a turn that is open sees.
    #[inline]
    pub fn view(&self, turn: Turn) -> Option<View<'_>> {
        (usize::from(turn.hand) < self.hands(turn.seat).len()).then(|| self.view_of(turn))
    }

    #[inline(always)]
    fn view_of(&self, turn: Turn) -> View<'_> {
        let spot = &self.spots[turn.seat.index()];
        View {
            rules: &self.rules,
            hand: &spot.hand(turn.hand.into()).hand,
            upcard: self.dealer.first(),
            actions: turn.actions,
            hands: spot.count() as u8,
            bet: spot.bet,
            stake: spot.hand(turn.hand.into()).stake,
        }
    }

    /// The seats with a bet down, in the order of play.
    #[inline]
    fn in_turn(&self) -> InTurn {
        self.in_play.starting_from(self.first)
    }

    #[inline]
    fn turn_of(&self, seat: SeatNo) -> Option<Turn> {
        match self.stage {
            Stage::Playing { turn, .. } if turn.seat == seat => Some(turn),
            Stage::Offering { actions, .. } if self.undecided.contains(seat) => {
                Some(Turn { number: self.spots[seat.index()].asked, seat, hand: 0, actions })
            }
            _ => None,
        }
    }

    /// Moves chips from a player's balance onto the table, or back if negative.
    #[inline]
    fn hold(&mut self, player: PlayerId, stake: Chips, sink: &mut impl Sink) {
        let purse = &mut self.players[player.index()].purse;
        purse.hold(stake);
        if stake != Chips::ZERO {
            sink.emit(Event::Balance { player, balance: purse.balance() });
        }
    }
}
