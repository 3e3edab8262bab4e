//! What has lately been said at a table or in a tournament, for those who come back after a drop.

use std::collections::{BTreeMap, VecDeque};

use blackjack_protocol::{Message, message};

use crate::model::{Audience, Identity, Move, PlayerId};

const MOST_LINES: usize = 50;
/// Someone who is forgotten is only sent some lines twice.
const MOST_LISTENERS: usize = 4096;

#[derive(Default)]
pub(crate) struct Chat {
    lines: VecDeque<(PlayerId, message::Chat)>,
    /// The number of the latest line as of each player's last move. A connection can be dead and look alive, so
    /// only a move shows that they have heard it.
    heard: BTreeMap<PlayerId, u64>,
}

impl Chat {
    pub(crate) fn say(&mut self, who: &Identity, text: String) -> (Audience, Message) {
        let (from, line) = (who.id, message::Chat { number: self.latest() + 1, ..who.says(text) });
        if self.lines.len() == MOST_LINES {
            self.lines.pop_front();
        }
        self.lines.push_back((from, line.clone()));
        self.note_heard(from);
        (Audience::ChatFrom(from), Message::Chat(line))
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
        let has_gap = self.lines.front().is_some_and(|(_, oldest)| oldest.number > heard + 1);
        let gap = has_gap.then(|| Message::Notice { message: "Some chat from while you were away is gone.".into() });
        let lines = self.lines.iter().filter(|(_, line)| line.number > heard).cloned();
        let lines = lines.map(|(from, line)| {
            (Audience::ChatFromTo(from, id), Message::Chat(message::Chat { earlier: true, ..line }))
        });
        gap.map(|notice| (Audience::Only(id), notice)).into_iter().chain(lines).collect()
    }

    fn latest(&self) -> u64 {
        self.lines.back().map_or(0, |(_, line)| line.number)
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
