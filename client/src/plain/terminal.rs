//! Line by line on a terminal: what arrives is printed above the line being typed.

use std::collections::VecDeque;
use std::io::{self, Write};

use blackjack_protocol::{MAX_LINE, printable};
use crossterm::cursor::MoveToColumn;
use crossterm::event::Event;
use crossterm::queue;
use crossterm::style::Print;
use crossterm::terminal::{self, Clear, ClearType};
use tokio::sync::mpsc;
use tokio::time::Instant;
use unicode_width::UnicodeWidthStr;

use super::{Console, Input, Wanted};
use crate::editor::Editor;
use crate::keyboard::{self, RawMode, is_control};

const TYPED_AHEAD: usize = 16 * MAX_LINE;

pub(super) struct Terminal {
    events: mpsc::Receiver<(Event, Instant)>,
    /// Keys wait here for their prompt, so that a password typed early is not shown.
    typed_ahead: VecDeque<Event>,
    editor: Editor,
    wanted: Wanted,
    /// The text since the last line end.
    prompt: String,
    /// The bottom row as it was last drawn, and the cursor's column.
    drawn: (String, usize),
    _raw: RawMode,
}

impl Terminal {
    pub(super) fn open() -> io::Result<Terminal> {
        Ok(Terminal {
            _raw: RawMode::enter()?,
            events: keyboard::events(),
            typed_ahead: VecDeque::new(),
            editor: Editor::default(),
            wanted: Wanted::Nothing,
            prompt: String::new(),
            drawn: Default::default(),
        })
    }

    fn edit(&mut self, event: &Event) -> io::Result<Option<Input>> {
        if self.editor.is_empty() && event.as_key_event().is_some_and(|key| is_control(key, 'd')) {
            return Ok(Some(Input::End));
        }
        let is_secret = self.wanted == Wanted::Secret;
        let typed =
            event.as_key_event().filter(|key| key.code.is_enter()).map(|_| self.editor.view(usize::MAX, is_secret));
        let Some((line, (typed, _))) = self.editor.handle(event, is_secret).zip(typed) else { return Ok(None) };
        self.print_line(&format!("{}{typed}", self.shown_prompt()))?;
        self.prompt.clear();
        Ok(Some(Input::Line(line)))
    }

    fn shown_prompt(&self) -> &str {
        if self.prompt.is_empty() && self.wanted != Wanted::Nothing { "> " } else { &self.prompt }
    }

    /// The typed line keeps to one row, so that it can always be taken back.
    fn draw_input(&mut self) -> io::Result<()> {
        let columns = terminal::size().ok().map(|(columns, _)| columns).filter(|&columns| columns > 0).unwrap_or(80);
        let prompt = self.shown_prompt();
        let room = usize::from(columns).saturating_sub(prompt.width());
        let (typed, cursor) = self.editor.view(room, self.wanted == Wanted::Secret);
        self.draw(&format!("{prompt}{typed}"), prompt.width() + cursor)
    }

    fn print_line(&mut self, line: &str) -> io::Result<()> {
        self.draw(line, line.width())?;
        self.drawn = Default::default();
        io::stdout().write_all(b"\r\n")
    }

    /// Only adds to the row where it can, which is what a screen reader or a recording needs.
    fn draw(&mut self, row: &str, cursor: usize) -> io::Result<()> {
        let mut out = io::stdout();
        match row.strip_prefix(&self.drawn.0).filter(|_| self.drawn.1 == self.drawn.0.width()) {
            Some(added) => queue!(out, Print(added))?,
            None => queue!(out, MoveToColumn(0), Clear(ClearType::CurrentLine), Print(row))?,
        }
        if cursor != row.width() {
            queue!(out, MoveToColumn(cursor as u16))?;
        }
        self.drawn = (row.to_owned(), cursor);
        Ok(())
    }
}

impl Console for Terminal {
    const REDRAWS: bool = true;

    async fn read(&mut self, wanted: Wanted) -> io::Result<Input> {
        self.wanted = wanted;
        loop {
            while let Some(event) = self.typed_ahead.pop_front_if(|_| wanted != Wanted::Nothing) {
                if let Some(input) = self.edit(&event)? {
                    return Ok(input);
                }
            }
            self.draw_input()?;
            io::stdout().flush()?;
            match self.events.recv().await {
                Some((Event::Key(key), _)) if is_control(key, 'c') => return Ok(Input::End),
                Some((event, _)) if self.typed_ahead.len() < TYPED_AHEAD => self.typed_ahead.push_back(event),
                Some(_) => {}
                None => return Ok(Input::End),
            }
        }
    }

    /// Whole lines go above a prompt that is waiting, and a new prompt replaces it.
    fn write(&mut self, text: &str) -> io::Result<()> {
        for piece in text.split_inclusive('\n') {
            match piece.strip_suffix('\n') {
                Some(line) => self.print_line(line)?,
                None => piece.clone_into(&mut self.prompt),
            }
        }
        Ok(())
    }

    fn warn(&mut self, text: &str) -> io::Result<()> {
        self.print_line(&printable(text))
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        self.draw("", 0).and_then(|()| io::stdout().flush()).ok();
    }
}
