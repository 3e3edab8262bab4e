//! The chat that has been shown, since some of it comes again after a drop.

use std::collections::VecDeque;

use blackjack_protocol::Message;
use blackjack_protocol::message::Chat;

/// More than a server sends again.
const MOST: usize = 100;

#[derive(Default)]
pub(super) struct ShownChat(VecDeque<(u64, String)>);

impl ShownChat {
    pub(super) fn is_repeat(&mut self, message: &Message) -> bool {
        let Message::Chat(Chat { text, number, earlier, .. }) = message else { return false };
        let line = (*number, text.clone());
        let is_repeat = *earlier && self.0.contains(&line);
        if !is_repeat {
            self.0.truncate(MOST - 1);
            self.0.push_front(line);
        }
        is_repeat
    }
}
