//! The watchers who wait for a seat, in the order that they asked. A seat that comes free is held for the first.

use std::time::Duration;

use blackjack_protocol::{Code, Error, Message};

use super::clocks::seconds_until;
use super::outbox::Outbox;
use crate::model::{PlayerId, Time};

const MOST: usize = 50;
const HELD_FOR: Duration = Duration::from_secs(30);

#[derive(Default)]
pub(super) struct WaitingList(Vec<Waiter>);

struct Waiter {
    id: PlayerId,
    /// Set while a seat is held for them.
    held_until: Option<Time>,
    /// The place that they were last told, and whether a seat was held then.
    told: Option<(usize, bool)>,
}

impl WaitingList {
    pub(super) fn restore(saved: &[PlayerId]) -> WaitingList {
        WaitingList(saved.iter().map(|&id| Waiter { id, held_until: None, told: None }).collect())
    }

    pub(super) fn ids(&self) -> impl ExactSizeIterator<Item = PlayerId> {
        self.0.iter().map(|waiter| waiter.id)
    }

    /// Asking again keeps their place.
    pub(super) fn add(&mut self, id: PlayerId) -> Result<(), Error> {
        if self.ids().all(|other| other != id) {
            if self.0.len() == MOST {
                return Err(Error::new(Code::TableFull, format!("{MOST} people are waiting already.")));
            }
            self.0.push(Waiter { id, held_until: None, told: None });
        }
        self.remind(id);
        Ok(())
    }

    /// Has them told again where they stand.
    pub(super) fn remind(&mut self, id: PlayerId) {
        self.0.iter_mut().filter(|waiter| waiter.id == id).for_each(|waiter| waiter.told = None);
    }

    pub(super) fn identify(&mut self, was: PlayerId, now: PlayerId) {
        self.0.iter_mut().filter(|waiter| waiter.id == was).for_each(|waiter| waiter.id = now);
    }

    /// Whether one of the `free` seats is left once those ahead of this player have theirs.
    pub(super) fn has_seat_for(&self, id: PlayerId, free: u8) -> bool {
        self.ids().take_while(|&other| other != id).count() < free.into()
    }

    pub(super) fn deadline(&self) -> Option<Time> {
        self.0.iter().filter_map(|waiter| waiter.held_until).min()
    }

    /// Drops those who have sat down, gone or let their seat pass, and tells the others of any change.
    pub(super) fn adjust(&mut self, now: Time, free: u8, is_watching: impl Fn(PlayerId) -> bool, out: &mut Outbox) {
        let before = self.0.len();
        self.0.retain(|waiter| is_watching(waiter.id));
        for late in self.0.extract_if(.., |waiter| waiter.held_until.is_some_and(|until| until <= now)) {
            out.tell(late.id, Message::Waiting { place: None, seconds: None });
        }
        if self.0.len() != before {
            out.seats_changed();
        }
        for (index, waiter) in self.0.iter_mut().enumerate() {
            let is_held = index < free.into();
            waiter.held_until = is_held.then(|| waiter.held_until.unwrap_or(now + HELD_FOR));
            if waiter.told.replace((index, is_held)) != Some((index, is_held)) {
                let (place, seconds) = (Some(index as u32 + 1), seconds_until(waiter.held_until, now));
                out.tell(waiter.id, Message::Waiting { place, seconds });
            }
        }
    }
}
