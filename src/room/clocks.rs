//! The turn clock and the bet clock. Outside a tournament, they run only while someone is being kept waiting.

use std::time::Duration;

use blackjack_protocol::Message;

use super::game::Game;
use super::outbox::Draft;
use super::people::People;
use super::person::Person;
use crate::model::{Spec, Time};

/// A turn's seconds while someone who has left waits for their result: at a table with no clock, and at most.
const FOR_LEAVER: f64 = 30.0;
const MOST_FOR_LEAVER: f64 = 60.0;

#[derive(Default)]
pub(super) struct Clocks {
    turn: Option<TurnClock>,
    /// When the deal comes.
    bet: Option<Time>,
    /// The bet clock ran out with no bet down, and waits for one.
    bet_lapsed: bool,
    /// The number of the latest turn that has been announced.
    turns_seen: u64,
    /// By its tournament's maker.
    is_paused: bool,
}

#[derive(Clone, Copy)]
struct TurnClock {
    seconds: f64,
    ends: Time,
}

/// Whether there is a second person to hold up, and someone connected to be held up.
pub(super) fn is_shared(people: &People) -> bool {
    people.seated().nth(1).is_some() && people.is_anyone_here()
}

/// How long the open turns may take.
fn turn_seconds(spec: &Spec, people: &People, game: &Game) -> Option<f64> {
    let asked = || game.table().turns().filter_map(|turn| people.in_seat(turn.seat, game));
    if game.table().turn().is_none() || asked().any(Person::is_away_since_restart) {
        return None;
    }
    let seconds = Some(spec.settings.turn_seconds).filter(|&seconds| seconds > 0.0);
    if people.has_leaver_with_stake(game) {
        return Some(seconds.unwrap_or(FOR_LEAVER).min(MOST_FOR_LEAVER));
    }
    seconds.filter(|_| is_shared(people) || spec.is_tournament())
}

pub(super) fn seconds_until(deadline: Option<Time>, now: Time) -> Option<f64> {
    deadline.map(|deadline| deadline.since(now).as_millis() as f64 / 1000.0)
}

impl Clocks {
    /// Starts or stops each clock to fit who is here, and returns the events that say so.
    pub(super) fn adjust(&mut self, now: Time, spec: &Spec, people: &People, game: &Game) -> Vec<Draft> {
        let (settings, mut events) = (&spec.settings, Vec::new());
        let (seconds, latest) =
            (turn_seconds(spec, people, game).filter(|_| !self.is_paused), game.table().turns_asked());
        let is_new_turn = std::mem::replace(&mut self.turns_seen, latest) != latest;
        if is_new_turn || seconds != self.turn.map(|clock| clock.seconds) {
            self.turn = seconds.map(|seconds| TurnClock { seconds, ends: now + Duration::from_secs_f64(seconds) });
            events.extend(game.table().turns().filter(|_| !is_new_turn).map(|turn| Draft::Turn(game.turn_view(turn))));
        }

        let should_run = game.is_betting()
            && !spec.is_tournament()
            && settings.bet_seconds > 0.0
            && !self.bet_lapsed
            && is_shared(people)
            && people.seated().any(|person| person.has_answered(game));
        if should_run != self.bet.is_some() {
            self.bet = should_run.then(|| now + Duration::from_secs_f64(settings.bet_seconds));
            events.push(Draft::for_all(Message::BetClock { seconds: should_run.then_some(settings.bet_seconds) }));
        }
        events
    }

    /// The whole time of the open turns.
    pub(super) fn turn_seconds(&self) -> Option<f64> {
        self.turn.map(|clock| clock.seconds)
    }

    pub(super) fn turn_seconds_left(&self, now: Time) -> Option<f64> {
        self.turn.and_then(|clock| seconds_until(Some(clock.ends), now).map(|left| left.min(clock.seconds)))
    }

    pub(super) fn bet_seconds_left(&self, now: Time) -> Option<f64> {
        seconds_until(self.bet, now)
    }

    pub(super) fn has_turn_run_out(&self, now: Time) -> bool {
        self.turn.is_some_and(|clock| clock.ends <= now)
    }

    pub(super) fn has_betting_run_out(&self, now: Time) -> bool {
        self.bet.is_some_and(|ends| ends <= now)
    }

    pub(super) fn is_paused(&self) -> bool {
        self.is_paused
    }

    pub(super) fn set_paused(&mut self, is_paused: bool) {
        self.is_paused = is_paused;
    }

    pub(super) fn note_deal(&mut self) {
        (self.bet, self.bet_lapsed) = (None, false);
    }

    pub(super) fn set_bet_lapsed(&mut self, lapsed: bool) {
        self.bet_lapsed = lapsed;
    }

    pub(super) fn deadline(&self) -> Option<Time> {
        self.turn.map(|clock| clock.ends).into_iter().chain(self.bet).min()
    }
}
