//! Tells a key that is held down from one that is pressed again. A terminal sends both alike.

use std::time::Duration;

use crossterm::event::KeyCode;
use tokio::time::Instant;

/// A keyboard's first repeat comes 250 to 660 ms after the key goes down.
const FIRST_REPEAT: Duration = Duration::from_millis(750);

/// Its later repeats come closer together than this.
pub(super) const LATER_REPEATS: Duration = Duration::from_millis(120);

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Press {
    Fresh,
    /// It is a decision unless a repeat follows within [`LATER_REPEATS`].
    Doubtful,
    Held,
}

#[derive(Default)]
pub(super) struct Repeats {
    last: Option<(KeyCode, Instant)>,
}

impl Repeats {
    pub(super) fn judge(&mut self, key: KeyCode, at: Instant) -> Press {
        match self.last.replace((key, at)).filter(|&(last, _)| last == key).map(|(_, then)| at - then) {
            Some(gap) if gap < LATER_REPEATS => Press::Held,
            Some(gap) if gap < FIRST_REPEAT => Press::Doubtful,
            _ => Press::Fresh,
        }
    }
}
