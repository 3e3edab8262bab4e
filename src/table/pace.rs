//! What happens without anyone asking: the deal, and the turns that nobody waits for.

use std::time::Duration;

use blackjack_engine::{Phase, Turn};
use blackjack_protocol::Message;
use blackjack_protocol::message::Departure;
use tokio::time::Instant;

use super::Room;
use super::member::Person;

const IDLE_ROUNDS_TO_LOSE_SEAT: u8 = 5;
const LAST_CALL: Duration = Duration::from_secs(3);

impl Room {
    /// Plays on until a person must answer or the round is over.
    pub(super) fn advance(&mut self) {
        if self.game.phase() == Phase::Betting && self.all_have_answered() {
            self.deal();
        }
        while self.game.turns().collect::<Vec<_>>().into_iter().any(|turn| self.answer_unasked(turn)) {}
    }

    pub(super) fn has_answered(&self, person: &Person) -> bool {
        person.passed || self.game.has_bet(person.player)
    }

    fn is_awaited(&self, person: &Person) -> bool {
        !self.has_answered(person) && !person.away && !person.is_idle()
    }

    fn all_have_answered(&self) -> bool {
        self.seated_people().any(|person| self.has_answered(person))
            && !self.seated_people().any(|person| self.is_awaited(person))
    }

    /// Deals, if some bet is down once the bots have made theirs.
    fn deal(&mut self) -> bool {
        if self.is_winding_down() {
            return false;
        }
        self.place_bots_bets();
        if self.command(|game, sink| game.deal(sink)).is_err() {
            return false;
        }
        (self.clocks.bet, self.clocks.bet_lapsed) = (None, false);
        for index in 0..self.people.len() {
            let person = &self.people[index];
            if person.is_seated() && person.is_idle() && !self.has_answered(person) {
                self.people[index].idle_rounds += 1;
            }
        }
        true
    }

    /// Unseats those who have sat out too many rounds unheard.
    pub(super) fn unseat_idlers(&mut self) {
        for index in 0..self.people.len() {
            if self.people[index].is_seated() && self.people[index].idle_rounds >= IDLE_ROUNDS_TO_LOSE_SEAT {
                self.depart(index, Some(Departure::Idle));
            }
        }
    }

    /// Answers a turn whose player is a bot, has left, or is not waited for.
    fn answer_unasked(&mut self, turn: Turn) -> bool {
        match self.person_in(turn.seat) {
            None => self.play_for_bot(turn),
            Some(person) if person.has_left() => self.answer_by_default(turn, false),
            Some(person) if person.is_idle() && self.clocks_run() => self.answer_by_default(turn, true),
            Some(_) if self.has_passed(self.clocks.last_call) => self.answer_by_default(turn, true),
            Some(_) => false,
        }
    }

    pub(super) fn answer_by_default(&mut self, turn: Turn, timed_out: bool) -> bool {
        self.command(|game, sink| {
            sink.timed_out = timed_out;
            game.act(turn.seat, turn.default_action(), sink).is_ok()
        })
    }

    fn has_passed(&self, deadline: Option<Instant>) -> bool {
        deadline.is_some_and(|deadline| deadline <= self.now)
    }

    /// Does whatever has come due.
    pub(super) fn tick(&mut self) {
        if self.has_passed(self.gallery.due()) {
            self.gallery.serve_group(self.now);
        }
        if self.has_passed(self.clocks.turn) {
            self.end_open_turns();
        } else if self.has_passed(self.clocks.bet) {
            self.end_betting();
        }
    }

    fn end_open_turns(&mut self) {
        let turns: Vec<_> = self.game.turns().collect();
        for person in &mut self.people {
            if turns.iter().any(|turn| self.game.player_in(turn.seat) == Some(person.player)) {
                person.miss_clock();
            }
        }
        for turn in turns {
            self.answer_by_default(turn, true);
        }
    }

    fn end_betting(&mut self) {
        let is_late = |&index: &usize| self.people[index].is_seated() && self.is_awaited(&self.people[index]);
        let late: Vec<_> = (0..self.people.len()).filter(is_late).collect();
        if self.deal() {
            late.into_iter().for_each(|index| self.people[index].miss_clock());
        } else {
            self.clocks.bet_lapsed = true;
        }
    }

    pub(super) fn is_winding_down(&self) -> bool {
        self.clocks.last_call.is_some()
    }

    /// The server is stopping: no new round starts, and the open one has a few seconds.
    pub(super) fn wind_down(&mut self) {
        self.clocks.last_call = Some(self.now + LAST_CALL);
        if self.game.phase() != Phase::Betting {
            let seconds = LAST_CALL.as_secs();
            let message = format!("The server is stopping. Hands still open in {seconds} seconds will stand.");
            self.tell_all(Message::Notice { message });
        }
    }
}
