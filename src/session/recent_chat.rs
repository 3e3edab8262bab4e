//! The latest chat that a connection has been sent, for a report to carry. The reporter cannot alter it.

use std::collections::VecDeque;

use blackjack_protocol::Name;
use blackjack_protocol::message::Chat;

use crate::model::PlayerId;

const MOST: usize = 20;

#[derive(Default)]
pub(super) struct RecentChat(VecDeque<(PlayerId, Chat)>);

impl RecentChat {
    pub(super) fn note(&mut self, from: PlayerId, line: &Chat) {
        let (is_sent_again, line) = (line.earlier, (from, Chat { earlier: false, ..line.clone() }));
        if !(is_sent_again && self.0.contains(&line)) {
            self.0.truncate(MOST - 1);
            self.0.push_front(line);
        }
    }

    /// Who last spoke under this name.
    pub(super) fn speaker(&self, name: &Name) -> Option<PlayerId> {
        self.0.iter().find(|(_, line)| line.name.key() == name.key()).map(|&(from, _)| from)
    }

    /// Oldest first.
    pub(super) fn lines(&self) -> Vec<Chat> {
        self.0.iter().rev().map(|(_, line)| line.clone()).collect()
    }
}
