//! The turn clock and the bet clock. They run only while a second person is seated.

use std::time::Duration;

use blackjack_engine::Phase;
use blackjack_protocol::Message;
use tokio::time::Instant;

use super::Room;

#[derive(Default)]
pub(super) struct Clocks {
    /// When the open turns end.
    pub(super) turn: Option<Instant>,
    /// When the deal comes.
    pub(super) bet: Option<Instant>,
    /// The bet clock ran out with no bet down, and waits for one.
    pub(super) bet_lapsed: bool,
    /// The server is stopping, and this is when open hands are stood.
    pub(super) last_call: Option<Instant>,
}

impl Room {
    pub(super) fn clocks_run(&self) -> bool {
        self.seated_people().nth(1).is_some()
    }

    /// How long a turn that opened now would have.
    pub(super) fn turn_seconds(&self) -> Option<f64> {
        Some(self.spec().settings.turn_seconds).filter(|&seconds| seconds > 0.0 && self.clocks_run())
    }

    pub(super) fn start_turn_clock(&mut self) {
        self.clocks.turn = self.turn_seconds().map(|seconds| self.now + Duration::from_secs_f64(seconds));
    }

    pub(super) fn seconds_until(&self, deadline: Option<Instant>) -> Option<f64> {
        deadline.map(|deadline| deadline.saturating_duration_since(self.now).as_millis() as f64 / 1000.0)
    }

    /// Starts or stops each clock to fit who is here, and returns the events that say so.
    pub(super) fn adjust_clocks(&mut self) -> Vec<Message> {
        let mut events = Vec::new();
        if self.game.turn().is_none() {
            self.clocks.turn = None;
        } else if self.turn_seconds().is_some() != self.clocks.turn.is_some() {
            self.start_turn_clock();
            events.extend(self.open_turns().map(Message::Turn));
        }

        let seconds = self.spec().settings.bet_seconds;
        let should_run = self.game.phase() == Phase::Betting
            && seconds > 0.0
            && !self.clocks.bet_lapsed
            && self.clocks_run()
            && self.seated_people().any(|person| self.has_answered(person));
        if should_run != self.clocks.bet.is_some() {
            self.clocks.bet = should_run.then(|| self.now + Duration::from_secs_f64(seconds));
            events.push(Message::BetClock { seconds: should_run.then_some(seconds) });
        }
        events
    }

    /// When the table next has something to do unasked.
    pub(super) fn next_deadline(&self) -> Option<Instant> {
        [self.clocks.turn, self.clocks.bet, self.clocks.last_call, self.gallery.due()].into_iter().flatten().min()
    }
}
