//! The server never pauses for effect, so the client deals the cards out at a dealer's pace.

use std::collections::VecDeque;
use std::time::Duration;

use blackjack_engine::Phase;
use blackjack_protocol::{Message, Picture, Place};
use tokio::time::Instant;

use crate::session::Update;

/// How far the screen may fall behind the table.
const LONGEST_LAG: Duration = Duration::from_secs(5);

/// The part of a running clock that an animation may use up.
const SHARE_OF_CLOCK: f64 = 0.15;

const LONGEST_QUEUE: usize = 512;

pub(super) enum Step {
    /// The face-down card, seen edge on.
    Turning,
    Show(Update),
}

#[derive(Default)]
pub(super) struct Pace {
    /// Each with the time that it arrived.
    queue: VecDeque<(Step, Instant)>,
    last_move: Option<Instant>,
    /// When all that is waiting must have been shown.
    deadline: Option<Instant>,
}

impl Pace {
    pub(super) fn push(&mut self, update: Update, now: Instant) {
        match &update {
            Update::Event(Message::Reveal { .. }) => self.queue.push_back((Step::Turning, now)),
            Update::Event(Message::Turn(turn)) => self.hurry_for(turn.seconds, now),
            Update::Event(Message::BetTurn(turn)) => self.hurry_for(turn.seconds, now),
            Update::Event(Message::BetClock { seconds }) => self.hurry_for(*seconds, now),
            Update::Reconnecting | Update::Slow(true) => self.finish_by(now),
            _ if self.queue.len() >= LONGEST_QUEUE => self.finish_by(now),
            _ => {}
        }
        self.queue.push_back((Step::Show(update), now));
    }

    fn hurry_for(&mut self, clock: Option<f64>, now: Instant) {
        if let Some(spare) = clock.and_then(|seconds| Duration::try_from_secs_f64(seconds * SHARE_OF_CLOCK).ok()) {
            self.finish_by(now + spare.min(LONGEST_LAG));
        }
    }

    pub(super) fn finish_by(&mut self, time: Instant) {
        self.deadline = Some(self.deadline.map_or(time, |earlier| earlier.min(time)));
    }

    pub(super) fn is_moving(&self) -> bool {
        !self.queue.is_empty()
    }

    /// When the next step is to be shown on `picture`.
    pub(super) fn due(&self, picture: &Picture) -> Option<Instant> {
        let (step, arrived) = self.queue.front()?;
        let unhurried = self.last_move.zip(pause_before(step, picture)).map_or(*arrived, |(last, pause)| last + pause);
        Some(unhurried.min(self.deadline.unwrap_or(unhurried)).min(*arrived + LONGEST_LAG))
    }

    pub(super) fn pop_due(&mut self, picture: &Picture, now: Instant) -> Option<(Step, Instant)> {
        let is_due = self.due(picture).is_some_and(|due| due <= now);
        let next = self.queue.pop_front_if(|_| is_due);
        if next.as_ref().is_some_and(|(step, _)| pause_before(step, picture).is_some()) {
            self.last_move = Some(now);
        }
        self.deadline.take_if(|_| self.queue.is_empty());
        next
    }
}

/// The time since the last move that a step needs; `None` for one that is no move.
fn pause_before(step: &Step, picture: &Picture) -> Option<Duration> {
    let message = match step {
        Step::Turning => return Some(Duration::from_millis(400)),
        Step::Show(Update::Event(message)) => message,
        Step::Show(_) => return None,
    };
    let millis = match (message, &picture.place) {
        // Someone who has not just bet has had no time to read the results.
        (Message::Card { .. }, Place::Table(table)) if table.phase == Phase::Betting && table.you.is_empty() => 1500,
        (Message::Card { .. }, Place::Table(table)) if table.phase == Phase::Over => 500,
        (Message::Card { .. }, Place::Table(table)) if table.seats.len() > 3 => 130,
        (Message::Card { .. }, _) => 220,
        (Message::Acted { seat, .. }, Place::Table(table)) if table.you.contains(seat) => 0,
        (Message::Acted { .. }, Place::Table(table)) if table.phase == Phase::Insurance => 100,
        (Message::Acted { .. }, _) => 350,
        // The round that has settled a stage stays in view before the table goes.
        (Message::TournamentOver(_), Place::Table(_)) => 2500,
        (Message::Tournament(new), Place::Table(_))
            if picture.tournament().is_some_and(|old| old.stage < new.stage) =>
        {
            2500
        }
        (Message::Reveal { .. }, _) => 140,
        (Message::Result { .. }, Place::Table(table)) => {
            let has_begun = table.seats.iter().flat_map(|seat| &seat.hands).any(|hand| hand.result.is_some());
            if has_begun { 60 } else { 400 }
        }
        (Message::TwentyoneRound { .. } | Message::TwentyoneOver { .. }, Place::TwentyOne(game)) if game.bust => 1100,
        (Message::TwentyoneRound { .. }, _) => 0,
        (Message::TwentyoneHand { .. }, _) => 220,
        _ => return None,
    };
    Some(Duration::from_millis(millis))
}
