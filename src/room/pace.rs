//! What happens without anyone asking: the deal, the turns that nobody waits for, and clocks that run out.

use std::time::Duration;

use blackjack_engine::Turn;
use blackjack_protocol::message::Settings;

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
    pub(super) out: &'a mut Outbox,
}

impl Dealer<'_> {
    /// Plays on until a person must answer or the round is over.
    pub(super) fn advance(&mut self) {
        let has_answered = |person: &Person| person.has_answered(self.game);
        if self.game.is_betting()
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
            None => return self.bots.act(turn, self.game, self.out),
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
