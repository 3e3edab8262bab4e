//! A table whose last person has dropped: it waits for them, or for an invited friend.

use std::time::Duration;

use super::people::People;
use super::person::Person;
use crate::model::{Kind, Time};

#[derive(Default)]
pub(super) struct Vacancy {
    /// When the table began to wait.
    since: Option<Time>,
    /// The last person dropped rather than left, so someone whom they invited may still come.
    expects_friend: bool,
    /// Nobody is kept waiting, so those who are away keep their seats and hands.
    is_frozen: bool,
}

impl Vacancy {
    pub(super) fn restore(expects_friend: bool) -> Vacancy {
        Vacancy { expects_friend, ..Vacancy::default() }
    }

    pub(super) fn expects_friend(&self) -> bool {
        self.expects_friend
    }

    pub(super) fn note_drop(&mut self) {
        self.expects_friend = true;
    }

    pub(super) fn is_waiting(&self) -> bool {
        self.since.is_some()
    }

    pub(super) fn is_frozen(&self) -> bool {
        self.is_frozen
    }

    pub(super) fn deadline(&self, waiting_time: Duration) -> Option<Time> {
        self.since.map(|since| since + waiting_time)
    }

    /// Starts or ends the wait to fit who is here, and says whether it did. With `has_company`, someone without a
    /// seat is kept waiting by those who are away.
    pub(super) fn adjust(
        &mut self,
        (now, return_time): (Time, Duration),
        kind: &Kind,
        people: &mut People,
        has_company: bool,
    ) -> bool {
        let is_empty = !people.is_anyone_here();
        self.expects_friend &= is_empty;
        // Nobody is invited to a quick table, so it waits only for those who can come back.
        let is_expecting = people.all().any(Person::is_away) || (*kind == Kind::Made && self.expects_friend);
        let (was_waiting, waits) =
            (self.is_waiting(), is_empty && is_expecting && matches!(kind, Kind::Quick | Kind::Made));
        self.since = waits.then(|| self.since.unwrap_or(now));
        if std::mem::replace(&mut self.is_frozen, waits && !has_company) && !self.is_frozen {
            people.all_mut().for_each(|person| person.restart_absence(now, return_time));
        }
        was_waiting != waits
    }
}
