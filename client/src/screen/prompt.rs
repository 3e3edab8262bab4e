//! The question that the player is being asked, and whether a key can be an answer to it.

use blackjack_protocol::{Picture, Place};
use tokio::time::Instant;

#[derive(Clone, Copy, PartialEq)]
enum Question {
    Turn(u64),
    Bet { round: u64 },
    Drill(u32),
    TwentyOne { round: u8, cards: usize, is_over: bool },
}

#[derive(Default)]
pub(super) struct Prompt {
    question: Option<Question>,
    seen: Option<Instant>,
    is_answered: bool,
}

impl Prompt {
    /// Returns whether the picture holds a new question.
    pub(super) fn follow(&mut self, picture: &Picture) -> bool {
        let question = match &picture.place {
            Place::Lobby => picture.drill().and_then(|drill| drill.question()).map(|it| Question::Drill(it.number)),
            Place::Table(table) if picture.is_my_bet_turn() => Some(Question::Bet { round: table.round }),
            Place::Table(table) => table.my_turn().map(|turn| Question::Turn(turn.turn)),
            Place::TwentyOne(game) => {
                let is_over = game.rank.is_some();
                let is_asking = is_over || !(game.cards.is_empty() || game.bust);
                is_asking.then_some(Question::TwentyOne { round: game.round, cards: game.cards.len(), is_over })
            }
        };
        let has_changed = question != self.question;
        if has_changed {
            *self = Prompt { question, ..Prompt::default() };
        }
        has_changed && question.is_some()
    }

    pub(super) fn is_open(&self) -> bool {
        self.question.is_some() && !self.is_answered
    }

    pub(super) fn mark_seen(&mut self, now: Instant) {
        self.seen.get_or_insert(now);
    }

    /// Takes the one answer, unless it was given before the question was on the screen.
    pub(super) fn accept(&mut self, given: Instant) -> bool {
        let accepts = self.is_open() && self.seen.is_some_and(|seen| seen <= given);
        self.is_answered |= accepts;
        accepts
    }

    /// The answer was refused, or lost.
    pub(super) fn reopen(&mut self) {
        self.is_answered = false;
    }

    pub(super) fn turn(&self) -> Option<u64> {
        match self.question? {
            Question::Turn(number) => Some(number),
            Question::Drill(number) => Some(number.into()),
            _ => None,
        }
    }
}
