//! What happens without anyone asking: the deal, the turns that nobody waits for, and clocks that run out.

use std::time::Duration;

use blackjack_engine::Turn;
use blackjack_protocol::Message;
use blackjack_protocol::message::Settings;

use super::bet_turns::BetTurns;
use super::bots::Bots;
use super::clocks::{self, Clocks};
use super::game::Game;
use super::outbox::Outbox;
use super::people::{People, note_attention};
use super::person::Person;
use crate::model::Time;

/// The parts that move a round along, for the length of one command.
pub(super) struct Dealer<'a> {
    pub(super) now: Time,
    pub(super) return_time: Duration,
    pub(super) settings: &'a Settings,
    pub(super) game: &'a mut Game,
    pub(super) people: &'a mut People,
    pub(super) bots: &'a Bots,
    pub(super) clocks: &'a mut Clocks,
    pub(super) bet_turns: Option<&'a mut BetTurns>,
    pub(super) out: &'a mut Outbox,
}

impl Dealer<'_> {
    /// Plays on until a person must answer or the round is over.
    pub(super) fn advance(&mut self) {
        let has_answered = |person: &Person| person.has_answered(self.game);
        if self.bet_turns.is_some() {
            self.take_bets_in_turn();
        } else if self.game.is_betting()
            && self.people.is_anyone_here()
            && self.people.seated().any(has_answered)
            && !self.people.seated().any(|person| self.is_awaited(person))
        {
            self.deal();
        }
        while self.game.table().turns().collect::<Vec<_>>().into_iter().any(|turn| self.answer_unasked(turn)) {}
    }

    fn is_awaited(&self, person: &Person) -> bool {
        person.is_awaited(self.game, self.now, self.return_time)
    }

    /// Whether a tournament plays for them: they have gone, or keep missing clocks while others wait.
    fn is_played_for(&self, person: &Person) -> bool {
        let Some(opening) = self.bet_turns.as_deref().and_then(BetTurns::opening) else { return false };
        let others_wait =
            opening.is_awaited || self.people.all().any(|other| other.is_here() && !other.is_sitting_out());
        let seconds = if self.game.is_betting() { self.settings.bet_seconds } else { self.settings.turn_seconds };
        person.is_given_up(seconds > 0.0, self.now, self.return_time) || (person.is_sitting_out() && others_wait)
    }

    /// Takes a tournament's bets until one must be waited for, and deals after the last.
    fn take_bets_in_turn(&mut self) -> Option<()> {
        let lowest = self.game.table().limits().min();
        while let Some(seat) = self.bet_turns.as_deref()?.next_seat(self.game) {
            if self.clocks.is_paused() {
                self.bet_turns.as_deref_mut()?.ask(seat, None, self.now, self.out);
                return None;
            }
            let (slot, person) = (self.game.table().player_in(seat)?, self.people.in_seat(seat, self.game));
            let (is_played_for, turns) =
                (person.is_some_and(|it| self.is_played_for(it)), self.bet_turns.as_deref_mut()?);
            let held = turns.take_held(seat);
            let is_late = held.is_none() && turns.deadline().is_some_and(|ends| ends <= self.now);
            let chips = match person {
                None => self.bots.wager(seat, turns.cut(), self.game),
                Some(_) if held.is_some() || is_played_for || is_late => held,
                Some(person) => {
                    let seconds =
                        Some(self.settings.bet_seconds).filter(|&it| it > 0.0 && !person.is_away_since_restart());
                    turns.ask(seat, seconds, self.now, self.out);
                    return None;
                }
            };
            turns.answer(seat, self.out);
            if let Some(person) = person.filter(|_| is_late) {
                let message = "Time is up, so the lowest bet is made for you.".into();
                self.out.tell(person.id(), Message::Notice { message });
            }
            self.game.run(self.out, |table, sink| table.bet(slot, None, chips.unwrap_or(lowest), sink)).ok()?;
            if is_late {
                self.mark_late(&[slot]);
            }
        }
        self.game.run(self.out, |table, sink| table.deal(sink)).ok()
    }

    /// Deals, if some bet is down once the bots have made theirs.
    fn deal(&mut self) -> bool {
        self.bots.bet(self.game, self.out);
        let is_dealt = self.game.run(self.out, |table, sink| table.deal(sink)).is_ok();
        if is_dealt {
            self.clocks.note_deal();
            self.people.all_mut().for_each(|person| person.note_deal(self.game));
        }
        is_dealt
    }

    /// Answers a turn whose player is a bot, has left, or is not waited for.
    fn answer_unasked(&mut self, turn: Turn) -> bool {
        let timed_out = match self.people.in_seat(turn.seat, self.game) {
            None => return self.bots.act(turn, self.bet_turns.as_deref().and_then(BetTurns::cut), self.game, self.out),
            Some(person) if self.is_played_for(person) => true,
            Some(_) if self.bet_turns.is_some() => return false,
            Some(person) if person.has_left() => false,
            // With no clock, someone who is being removed could otherwise stay for ever.
            Some(person) if person.is_unwelcome() && self.settings.turn_seconds == 0.0 => false,
            Some(person) if person.is_sitting_out() && clocks::is_shared(self.people) => true,
            Some(_) => return false,
        };
        self.game.answer_by_default(turn, timed_out, self.out)
    }

    pub(super) fn end_what_has_run_out(&mut self) {
        if self.clocks.has_turn_run_out(self.now) {
            let turns: Vec<_> = self.game.table().turns().collect();
            let late: Vec<_> = turns.iter().filter_map(|turn| self.game.table().player_in(turn.seat)).collect();
            turns.into_iter().for_each(|turn| _ = self.game.answer_by_default(turn, true, self.out));
            self.mark_late(&late);
        } else if self.clocks.has_betting_run_out(self.now) {
            let late: Vec<_> =
                self.people.seated().filter(|person| self.is_awaited(person)).map(Person::slot).collect();
            if self.deal() { self.mark_late(&late) } else { self.clocks.set_bet_lapsed(true) }
        }
    }

    fn mark_late(&mut self, late: &[blackjack_engine::PlayerId]) {
        for person in self.people.all_mut().filter(|person| late.contains(&person.slot())) {
            note_attention(person, self.game, self.out, Person::miss_clock);
        }
    }
}
