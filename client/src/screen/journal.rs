//! The log: a short line for each thing that the felt shows only for a moment, and the chat.

use std::collections::VecDeque;

use blackjack_protocol::message::SideResult;
use blackjack_protocol::{Message, Picture, printable, words};

const KEPT: usize = 500;

/// Chat is news until this many rounds have ended.
const CHAT_ROUNDS: u64 = 3;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Play,
    Answer,
    Trouble,
    Coach,
    Chat,
}

pub(super) struct Entry {
    pub(super) kind: Kind,
    /// Starts every row of the entry, so that no part of a chat line can pass for the server's.
    pub(super) label: String,
    pub(super) text: String,
    /// How many rounds had ended before it.
    round: u64,
}

#[derive(Default)]
pub(super) struct Journal {
    entries: VecDeque<Entry>,
    rounds: u64,
}

impl Journal {
    /// Oldest first.
    pub(super) fn entries(&self) -> impl DoubleEndedIterator<Item = &Entry> {
        self.entries.iter()
    }

    pub(super) fn is_recent_chat(&self, entry: &Entry) -> bool {
        entry.kind == Kind::Chat && self.rounds < entry.round + CHAT_ROUNDS
    }

    pub(super) fn add(&mut self, kind: Kind, text: &str) {
        let label = if kind == Kind::Trouble { "! " } else { "" };
        let text = printable(text).split_whitespace().collect::<Vec<_>>().join(" ");
        self.push(Entry { kind, label: label.into(), text, round: self.rounds });
    }

    fn push(&mut self, entry: Entry) {
        if self.entries.len() == KEPT {
            self.entries.pop_front();
        }
        self.entries.push_back(entry);
    }

    /// `picture` is from after the event, and `narration` tells it.
    pub(super) fn record(&mut self, event: &Message, narration: Option<String>, picture: &Picture) {
        let is_shown = |seat| picture.table().is_some_and(|table| table.you.is_empty() || table.you.contains(seat));
        self.rounds += match event {
            Message::RoundOver { .. } => 1,
            Message::Lobby { .. } => CHAT_ROUNDS,
            _ => 0,
        };
        let kind = match event {
            Message::Chat(line) => {
                return self.push(Entry {
                    kind: Kind::Chat,
                    label: words::chat_label(line),
                    text: printable(&line.text),
                    round: self.rounds,
                });
            }
            Message::Notice { message } | Message::Lobby { message, .. } => return self.add(Kind::Answer, message),
            Message::Table(new) if narration.is_some() && !new.you.is_empty() && new.seats.len() == new.you.len() => {
                return self.add(Kind::Answer, &format!("Friends can come with: join {}", new.table));
            }
            Message::Invited(it) => return self.add(Kind::Coach, &format!("{} Press j to join.", it.message)),
            Message::Admin { .. } => Kind::Answer,
            Message::RoundVoid { .. } | Message::ShortOfChips(_) => Kind::Trouble,
            Message::Waiting { .. } | Message::Maker { .. } => Kind::Answer,
            Message::Correction(_) => Kind::Coach,
            Message::Eliminated { .. } | Message::LastRound { .. } | Message::TournamentOver(_) => Kind::Answer,
            // So that a short log ends with the player's own result.
            Message::Result { seat, .. } | Message::SideResult(SideResult { seat, .. }) if is_shown(seat) => Kind::Play,
            Message::Card { seat: 1.., .. } | Message::Acted { .. } | Message::SideBet(_) | Message::Shuffle { .. } => {
                Kind::Play
            }
            Message::Seated { you: false, .. }
            | Message::Left { .. }
            | Message::Away { .. }
            | Message::SittingOut { .. } => Kind::Play,
            Message::Renamed { .. }
            | Message::Rebought { .. }
            | Message::TwentyoneRound { .. }
            | Message::TwentyoneOver { .. } => Kind::Play,
            // The rest stays on the screen.
            _ => return,
        };
        if let Some(line) = narration {
            self.add(kind, &line);
        }
    }
}

/// "Type /help" for "Type help". Here a command's bare letters would be taken for keys, and play the hand.
pub(super) fn with_slashes(text: &str) -> String {
    let mut follows_type = false;
    let pieces = text.split_inclusive(char::is_whitespace).map(|piece| {
        let word = piece.trim_end().trim_end_matches(['.', ',', ':']);
        let slash = if follows_type && words::is_command(word) { "/" } else { "" };
        follows_type = word.eq_ignore_ascii_case("type") || follows_type && word.is_empty();
        format!("{slash}{piece}")
    });
    pieces.collect()
}
