//! What the picture does not keep of a drill's question: the cards in view, and the number being typed.

use blackjack_protocol::Request;
use blackjack_protocol::message::Question;
use blackjack_protocol::request::GiveAnswer;
use crossterm::event::KeyCode;
use tokio::time::Instant;

use crate::flash::{Flash, Showing};

const LONGEST_ANSWER: usize = 6;

#[derive(Default)]
pub(super) struct Quiz {
    flash: Option<Flash>,
    typed: String,
}

impl Quiz {
    pub(super) fn new(question: &Question, now: Instant) -> Quiz {
        Quiz { flash: Flash::of(question, now), typed: String::new() }
    }

    pub(super) fn showing(&self) -> Option<Showing> {
        self.flash.map(|flash| flash.showing())
    }

    pub(super) fn due(&self) -> Option<Instant> {
        self.flash?.due()
    }

    /// Returns whether there are other cards to show.
    pub(super) fn advance(&mut self, now: Instant) -> bool {
        self.flash.as_mut().is_some_and(|flash| flash.advance(now))
    }

    pub(super) fn typed(&self) -> &str {
        &self.typed
    }

    pub(super) fn edit(&mut self, key: KeyCode) {
        match key {
            KeyCode::Backspace => drop(self.typed.pop()),
            KeyCode::Esc => self.typed.clear(),
            KeyCode::Char(sign @ ('-' | '+')) => self.typed = sign.into(),
            KeyCode::Char(digit @ ('0'..='9' | '.')) if self.typed.len() < LONGEST_ANSWER => self.typed.push(digit),
            _ => {}
        }
    }

    /// `None` until what is typed is a number.
    pub(super) fn answer(&self, question: &Question) -> Option<Request> {
        Some(Request::Answer(GiveAnswer {
            value: self.typed.parse().ok()?,
            turn: Some(question.number.into()),
            seconds: None,
        }))
    }
}
