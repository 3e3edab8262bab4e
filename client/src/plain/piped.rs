//! Lines from standard input and text to standard output, with no editing.

use std::io::{self, IsTerminal, Write};
use std::mem::replace;

use blackjack_protocol::LineDecoder;
use crossterm::event;
use tokio::io::{AsyncReadExt, Stdin};
use tokio::task::{JoinHandle, spawn_blocking};

use super::{Console, Input, Wanted};
use crate::editor::Editor;
use crate::keyboard::{RawMode, as_typed, is_control};

pub(super) struct Piped {
    stdin: Stdin,
    lines: LineDecoder,
    at_end: bool,
    after_cr: bool,
    /// A person is typing a password, with only the output piped.
    unseen: Option<(JoinHandle<io::Result<Input>>, RawMode)>,
}

impl Piped {
    pub(super) fn open() -> Piped {
        Piped { stdin: tokio::io::stdin(), lines: LineDecoder::default(), at_end: false, after_cr: false, unseen: None }
    }

    async fn read_line(&mut self) -> io::Result<Input> {
        loop {
            match self.lines.next_input() {
                Some(blackjack_protocol::Input::Line(line)) => return Ok(Input::Line(line)),
                Some(blackjack_protocol::Input::Bad(error)) => return Ok(Input::Unreadable(error.message)),
                Some(blackjack_protocol::Input::Interrupt) => return Ok(Input::End),
                Some(blackjack_protocol::Input::Answer(_)) => {}
                None if self.at_end => return Ok(Input::End),
                None => {
                    let mut bytes = [0; 4096];
                    let count = self.stdin.read(&mut bytes).await?;
                    // A file's lines may end in CR alone, which on a socket ends none.
                    let with_line_feeds = bytes[..count].iter().filter_map(|&byte| {
                        match (replace(&mut self.after_cr, byte == b'\r'), byte) {
                            (true, b'\n') => None,
                            (_, b'\r') => Some(b'\n'),
                            _ => Some(byte),
                        }
                    });
                    self.lines.feed(&with_line_feeds.collect::<Vec<_>>());
                    if count == 0 {
                        self.at_end = true;
                        self.lines.finish();
                    }
                }
            }
        }
    }
}

impl Console for Piped {
    async fn read(&mut self, wanted: Wanted) -> io::Result<Input> {
        let input = match (wanted, &mut self.unseen) {
            (Wanted::Nothing, _) => return std::future::pending().await,
            (Wanted::Command, _) => return self.read_line().await,
            (Wanted::Secret, Some((typing, _))) => typing.await?,
            (Wanted::Secret, None) => self.read_line().await,
        };
        self.unseen = None;
        self.write("\n")?;
        input
    }

    fn write(&mut self, text: &str) -> io::Result<()> {
        io::stdout().write_all(text.as_bytes())?;
        io::stdout().flush()
    }

    /// Echo goes off before the question shows.
    fn ask(&mut self, question: &str, is_secret: bool) -> io::Result<()> {
        if is_secret && io::stdin().is_terminal() {
            let raw = RawMode::enter()?;
            self.unseen = Some((spawn_blocking(read_unseen), raw));
        }
        self.write(question)
    }

    fn warn(&mut self, text: &str) -> io::Result<()> {
        crate::warn(text);
        Ok(())
    }
}

fn read_unseen() -> io::Result<Input> {
    let mut editor = Editor::default();
    loop {
        let event = as_typed(event::read()?);
        if event.as_key_press_event().is_some_and(|key| is_control(key, 'c') || is_control(key, 'd')) {
            return Ok(Input::End);
        }
        if let Some(line) = editor.handle(&event, true).filter(|_| !event.is_key_release()) {
            return Ok(Input::Line(line));
        }
    }
}
