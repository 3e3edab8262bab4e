//! The line being typed, and those typed before it.

use std::collections::VecDeque;

use blackjack_protocol::{MAX_LINE, printable};
use crossterm::event::{Event, KeyCode};
use tui_input::backend::crossterm::EventHandler;
use tui_input::{Input, InputRequest};
use unicode_width::UnicodeWidthChar;

use crate::passwords::masked;

const REMEMBERED: usize = 100;

#[derive(Default)]
pub(crate) struct Editor {
    input: Input,
    /// Newest first, without secrets.
    history: VecDeque<String>,
    /// How many lines back the arrow keys have gone.
    back: usize,
}

impl Editor {
    pub(crate) fn is_empty(&self) -> bool {
        self.input.value().is_empty()
    }

    pub(crate) fn set(&mut self, line: &str) {
        (self.input, self.back) = (line.into(), 0);
    }

    /// The line, once Enter has ended it.
    pub(crate) fn handle(&mut self, event: &Event, is_secret: bool) -> Option<String> {
        match event {
            Event::Key(key) if key.code == KeyCode::Enter => return Some(self.finish(is_secret)),
            Event::Key(key) if key.code == KeyCode::Up && !is_secret => self.recall(self.back + 1),
            Event::Key(key) if key.code == KeyCode::Down && !is_secret => self.recall(self.back.saturating_sub(1)),
            Event::Paste(text) => {
                for c in printable(text.trim_end_matches(['\r', '\n'])).chars().take(MAX_LINE + 1) {
                    self.input.handle(InputRequest::InsertChar(c));
                }
            }
            _ => drop(self.input.handle_event(event)),
        }
        // What is kept of an endless line is still refused as too long.
        if self.input.value().chars().count() > MAX_LINE + 1 {
            self.input = self.input.value().chars().take(MAX_LINE + 1).collect::<String>().into();
        }
        None
    }

    fn finish(&mut self, is_secret: bool) -> String {
        let line = self.input.value_and_reset();
        self.back = 0;
        if !is_secret && !line.trim().is_empty() && masked(&line) == line && self.history.front() != Some(&line) {
            self.history.push_front(line.clone());
            self.history.truncate(REMEMBERED);
        }
        line
    }

    fn recall(&mut self, back: usize) {
        if back <= self.history.len() && back != self.back {
            self.back = back;
            self.input = back.checked_sub(1).map_or("", |index| &self.history[index]).into();
        }
    }

    /// The part around the cursor that fits in `width` columns, and the cursor's column in it.
    pub(crate) fn view(&self, width: usize, is_secret: bool) -> (String, usize) {
        let shown = if is_secret { String::new() } else { masked(self.input.value()) };
        let shown: Vec<(char, usize)> = shown.chars().filter_map(|c| Some((c, c.width()?))).collect();
        let cursor = self.input.cursor().min(shown.len());
        let (mut first, mut column) = (cursor, 0);
        while first > 0 && column + shown[first - 1].1 < width {
            first -= 1;
            column += shown[first].1;
        }
        let fitting = shown[first..].iter().scan(0, |used, &(c, columns)| {
            *used += columns;
            (*used < width).then_some(c)
        });
        (fitting.collect(), column)
    }
}
