//! What a player may not have seen.

use blackjack_protocol::Message;

use crate::model::stored::{MOST_MISSED, Missed};

/// Sent or not, all that has happened since their last request. A connection can be dead and look alive.
pub(super) struct MissedNews {
    items: Vec<Missed>,
    /// Whether their stored profile has any.
    is_stored: bool,
}

impl MissedNews {
    pub(super) fn new(stored: Vec<Missed>) -> MissedNews {
        MissedNews { is_stored: !stored.is_empty(), items: stored }
    }

    pub(super) fn push(&mut self, missed: Missed) {
        if self.items.len() >= MOST_MISSED {
            self.items.remove(0);
        }
        self.items.push(missed);
    }

    pub(super) fn take(&mut self) -> Vec<Message> {
        self.items.drain(..).map(Message::from).collect()
    }

    /// True if the profile must be saved, or a crash would bring some back.
    pub(super) fn clear(&mut self) -> bool {
        self.items.clear();
        self.is_stored
    }

    /// For a profile that is about to be stored.
    pub(super) fn save(&mut self) -> Vec<Missed> {
        self.is_stored = !self.items.is_empty();
        self.items.clone()
    }
}
