//! A tournament's bets, which are made in turn from the button.

use std::time::Duration;

use blackjack_engine::{Refusal, SeatNo};
use blackjack_protocol::message::BetTurn;
use blackjack_protocol::{Code, Error, Message};
use blackjack_strategy::players::tournament::Cut;

use super::clocks::seconds_until;
use super::game::Game;
use super::outbox::Outbox;
use super::person::Person;
use crate::model::{Opening, Time};

#[derive(Default)]
pub(super) struct BetTurns {
    /// The round, from when its tournament opens it until it is settled.
    opening: Option<Opening>,
    /// Bets that came before their turn, by seat.
    held: Vec<(u8, u32)>,
    /// The seat that has been asked, and when its time runs out.
    asked: Option<(SeatNo, Option<Time>)>,
}

fn seat_of(person: &Person, game: &Game) -> Result<SeatNo, Refusal> {
    game.table().seats_of(person.slot()).next().ok_or(Refusal::NotSeated)
}

impl BetTurns {
    pub(super) fn new(opening: Option<Opening>, held: Vec<(u8, u32)>) -> BetTurns {
        BetTurns { opening, held, asked: None }
    }

    pub(super) fn opening(&self) -> Option<&Opening> {
        self.opening.as_ref()
    }

    pub(super) fn held(&self) -> &[(u8, u32)] {
        &self.held
    }

    /// What a tournament bot plays for.
    pub(super) fn cut(&self) -> Option<Cut> {
        self.opening().map(|opening| Cut::new(opening.rounds_to_cut, opening.places))
    }

    /// The first seat from the button that has yet to bet.
    pub(super) fn next_seat(&self, game: &Game) -> Option<SeatNo> {
        let seats = &self.opening().filter(|_| game.is_betting())?.seats;
        game.table().seats_in_turn().find(|seat| seats.contains(&seat.get()) && game.table().bet_on(*seat).is_none())
    }

    /// Keeps a legal bet until its turn, in place of any earlier one.
    pub(super) fn hold(&mut self, seat: SeatNo, chips: u32, game: &Game) -> Result<(), Error> {
        self.require_open(seat, game)?;
        self.take_held(seat);
        self.held.push((seat.get(), chips));
        Ok(())
    }

    /// A side bet comes before the main bet, or it could take the chips of one that is held.
    pub(super) fn admit_side_bets(&self, person: &Person, game: &Game) -> Result<(), Error> {
        let seat = seat_of(person, game)?;
        if self.held.iter().any(|&(held, _)| held == seat.get()) {
            return Err(Error::new(Code::RoundInProgress, "In a tournament, side bets come before your main bet."));
        }
        self.require_open(seat, game)
    }

    /// Lets go of a bet that waits for its turn, and says whether there was one.
    pub(super) fn release(&mut self, person: &Person, game: &Game) -> Result<bool, Error> {
        let seat = seat_of(person, game)?;
        self.require_open(seat, game).map(|()| self.take_held(seat).is_some())
    }

    fn require_open(&self, seat: SeatNo, game: &Game) -> Result<(), Error> {
        let refuse = |message| Err(Error::new(Code::RoundInProgress, message));
        match self.opening() {
            None => refuse("This table has finished its rounds."),
            Some(opening) if !opening.seats.contains(&seat.get()) => refuse("You are not dealt in this round."),
            Some(_) if game.table().bet_on(seat).is_some() => refuse("Your bet is down, and cannot be changed."),
            Some(_) => Ok(()),
        }
    }

    pub(super) fn take_held(&mut self, seat: SeatNo) -> Option<u32> {
        let index = self.held.iter().position(|&(other, _)| other == seat.get())?;
        Some(self.held.swap_remove(index).1)
    }

    /// Asks a seat for its bet, or asks again if its clock must start or stop.
    pub(super) fn ask(&mut self, seat: SeatNo, seconds: Option<f64>, now: Time, out: &mut Outbox) {
        if self.asked.is_none_or(|(asked, ends)| asked != seat || ends.is_some() != seconds.is_some()) {
            self.asked = Some((seat, seconds.map(|seconds| now + Duration::from_secs_f64(seconds))));
            out.tell_all(Message::BetTurn(BetTurn { seat: seat.get(), seconds }));
        }
    }

    /// Ends a seat's turn. One that was never waited for is announced with no time.
    pub(super) fn answer(&mut self, seat: SeatNo, out: &mut Outbox) {
        if self.asked.take().is_none_or(|(asked, _)| asked != seat) {
            out.tell_all(Message::BetTurn(BetTurn { seat: seat.get(), seconds: Some(0.0) }));
        }
    }

    pub(super) fn deadline(&self) -> Option<Time> {
        self.asked?.1
    }

    pub(super) fn open_turn(&self, now: Time) -> Option<BetTurn> {
        self.asked.map(|(seat, ends)| BetTurn { seat: seat.get(), seconds: seconds_until(ends, now) })
    }
}
