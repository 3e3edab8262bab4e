//! A seated person's bets and plays.

use blackjack_engine::{Action, Refusal, SeatNo, Turn, Unseen, View};
use blackjack_protocol::request::Amount;
use blackjack_protocol::{Code, Error, Message};
use blackjack_strategy::Situation;

use super::Room;
use crate::mail::Audience;
use crate::players::SessionId;
use crate::record::Decision;

impl Room {
    pub(crate) fn bet(&mut self, me: SessionId, amount: &Amount, seat: Option<u8>) -> Result<(), Error> {
        let index = self.seated(me)?;
        if !self.spec().rules.betting() {
            return Err(Error::new(Code::BadBet, "There is no betting at this table. Type deal to play."));
        }
        let seat = seat.map(|seat| SeatNo::new(seat).ok_or(Refusal::NotSeated)).transpose()?;
        let limits = self.game.limits();
        let chips = match amount {
            Amount::Number(number) => number.as_f64().filter(|chips| chips.fract() == 0.0).map(|chips| chips as u32),
            Amount::Word(word) if word.trim().eq_ignore_ascii_case("min") => Some(limits.min()),
            Amount::Word(word) if word.trim().eq_ignore_ascii_case("max") => Some(self.highest_bet(index, seat)),
            Amount::Word(_) => None,
        };
        self.place_bet(index, seat, chips.ok_or(Refusal::BetOutOfRange { min: limits.min(), max: limits.max() })?)
    }

    /// The last opening bet again.
    pub(crate) fn repeat_bet(&mut self, me: SessionId) -> Result<(), Error> {
        let index = self.seated(me)?;
        self.place_bet(index, None, self.people[index].last_bet.unwrap_or(self.game.limits().min()))
    }

    /// The table's limit, or less if that is all that the player can put on each of the seats.
    fn highest_bet(&self, index: usize, seat: Option<SeatNo>) -> u32 {
        let (player, limits) = (self.people[index].player, self.game.limits());
        let seats: Vec<_> = self.game.seats_of(player).filter(|&own| seat.is_none_or(|seat| seat == own)).collect();
        let chips = self.game.balance(player) + seats.iter().filter_map(|&seat| self.game.bet_on(seat)).sum();
        ((chips.to_f64() / seats.len().max(1) as f64) as u32).clamp(limits.min(), limits.max())
    }

    fn place_bet(&mut self, index: usize, seat: Option<SeatNo>, chips: u32) -> Result<(), Error> {
        if self.is_winding_down() {
            return Err(crate::server::stopping());
        }
        let player = self.people[index].player;
        self.command(|game, sink| game.bet(player, seat, chips, sink)).map_err(|refusal| match refusal {
            Refusal::NotEnoughChips { available, .. } if available < crate::session::REBUY_UNDER => {
                Error::new(Code::NotEnoughChips, format!("{refusal} Type rebuy for more."))
            }
            _ => refusal.into(),
        })?;
        let person = &mut self.people[index];
        (person.last_bet, person.passed, person.missed_clocks, person.idle_rounds) = (Some(chips), false, 0, 0);
        self.clocks.bet_lapsed = false;
        Ok(())
    }

    pub(crate) fn pass(&mut self, me: SessionId) -> Result<(), Error> {
        let index = self.seated(me)?;
        let player = self.people[index].player;
        self.command(|game, sink| game.withdraw_bets(player, sink))?;
        let person = &mut self.people[index];
        (person.passed, person.idle_rounds) = (true, 0);
        if !person.is_idle() {
            person.missed_clocks = 0;
        }
        self.tell_of_seats(player, Audience::All, |seat| Message::Passed { seat });
        Ok(())
    }

    pub(crate) fn act(&mut self, me: SessionId, action: Action, number: Option<u64>) -> Result<(), Error> {
        let index = self.seated(me)?;
        let (turn, view) = self.turn_for(index, number)?;
        let situation = Situation::new(&view, &self.unseen);
        let decision = Decision { situation, hand: view.hand.clone(), upcard: view.upcard, bet: view.bet, action };
        self.command(|game, sink| game.act(turn.seat, action, sink))?;
        self.people[index].decisions.push(decision);
        self.people[index].missed_clocks = 0;
        Ok(())
    }

    /// What the coach needs to advise on the sender's first open turn.
    pub(crate) fn situation(&self, me: SessionId) -> Result<Situation, Error> {
        let (_, view) = self.turn_for(self.seated(me)?, None)?;
        Ok(Situation::new(&view, &self.unseen))
    }

    pub(crate) fn unseen(&self) -> Unseen {
        self.unseen
    }

    /// The open turn with this number if it is the person's, or else their first.
    fn turn_for(&self, index: usize, number: Option<u64>) -> Result<(Turn, View<'_>), Error> {
        let is_meant = |turn: &Turn| number.is_none_or(|number| number == turn.number);
        let is_theirs = |turn: &Turn| self.game.player_in(turn.seat) == Some(self.people[index].player);
        let theirs = self.game.turns().filter(is_meant).find(is_theirs);
        theirs.and_then(|turn| Some((turn, self.game.view(turn)?))).ok_or_else(|| {
            match (self.game.turns().find(is_meant).and_then(|turn| self.name_in(turn.seat)), number) {
                (Some(name), _) => Error::new(Code::NotYourTurn, format!("It is {name}'s turn.")),
                (None, Some(number)) => Error::new(Code::StaleTurn, format!("Turn {number} is not open.")),
                (None, None) => Error::new(Code::NotYourTurn, "The cards have not been dealt yet."),
            }
        })
    }
}
