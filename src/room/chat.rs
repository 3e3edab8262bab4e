//! What has lately been said at a table or in a tournament, for those who come back after a drop.

use std::collections::{BTreeMap, VecDeque};

use blackjack_protocol::{Message, Name};

use crate::model::{Audience, Move, PlayerId};

const MOST_LINES: usize = 50;
/// Someone who is forgotten is only sent some lines twice.
const MOST_LISTENERS: usize = 4096;

#[derive(Default)]
pub(crate) struct Chat {
    lines: VecDeque<Line>,
    /// The number of the latest line as of each player's last move. A connection can be dead and look alive, so
    /// only a move shows that they have heard it.
    heard: BTreeMap<PlayerId, u64>,
}

struct Line {
    number: u64,
    from: PlayerId,
    name: Name,
    text: String,
}

impl Line {
    fn message(&self, earlier: bool) -> Message {
        Message::Chat { name: self.name.clone(), text: self.text.clone(), number: self.number, earlier }
    }
}

impl Chat {
    pub(crate) fn say(&mut self, from: PlayerId, name: Name, text: String) -> (Audience, Message) {
        let line = Line { number: self.latest() + 1, from, name, text };
        let message = line.message(false);
        if self.lines.len() == MOST_LINES {
            self.lines.pop_front();
        }
        self.lines.push_back(line);
        self.note_heard(from);
        (Audience::ChatFrom(from), message)
    }

    /// Returns what someone may have missed, if this move brings them back.
    pub(crate) fn follow(&mut self, id: PlayerId, made: &Move) -> Vec<(Audience, Message)> {
        match made {
            Move::Show { is_arrival: false, .. } => return self.since_last_move(id),
            Move::Show { .. } | Move::Play(_) | Move::Look | Move::Who(_) | Move::Standings => self.note_heard(id),
            Move::Leave { .. } => _ = self.heard.remove(&id),
            // The server makes some of the others for a player who has yet to be shown the table.
            _ => {}
        }
        Vec::new()
    }

    fn since_last_move(&self, id: PlayerId) -> Vec<(Audience, Message)> {
        let heard = self.heard.get(&id).copied().unwrap_or_default();
        let has_gap = self.lines.front().is_some_and(|oldest| oldest.number > heard + 1);
        let gap = has_gap.then(|| Message::Notice { message: "Some chat from while you were away is gone.".into() });
        let lines = self.lines.iter().filter(|line| line.number > heard);
        let lines = lines.map(|line| (Audience::ChatFromTo(line.from, id), line.message(true)));
        gap.map(|notice| (Audience::Only(id), notice)).into_iter().chain(lines).collect()
    }

    fn latest(&self) -> u64 {
        self.lines.back().map_or(0, |line| line.number)
    }

    fn note_heard(&mut self, id: PlayerId) {
        if !self.lines.is_empty() {
            if self.heard.len() == MOST_LISTENERS {
                self.heard.pop_first();
            }
            self.heard.insert(id, self.latest());
        }
    }
}
