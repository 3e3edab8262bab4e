//! Drawing on a terminal that is far away. Between frames it keeps only a hash of each row, not the screen.

use std::hash::BuildHasher;
use std::io::{self, Write};
use std::time::Duration;

use crossterm::cursor::{Hide, MoveTo, Show};
use crossterm::event::{DisableBracketedPaste, EnableBracketedPaste};
use crossterm::queue;
use crossterm::terminal::{Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen};
use foldhash::quality::RandomState;
use ratatui::backend::{Backend, CrosstermBackend};
use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::{Position, Rect};
use tokio::sync::mpsc;
use tokio::time::{Instant, sleep_until};
use unicode_width::UnicodeWidthStr;

use crate::screen::Screen;

const USUAL: (u16, u16) = (80, 24);
/// A larger window has the game in its corner.
const LARGEST: (u32, u32) = (320, 100);
/// The rest between frames, so that no window can take much of the server's time.
const FOR_EACH_CELL: Duration = Duration::from_micros(3);

pub(super) fn bounded((columns, rows): (u32, u32)) -> (u16, u16) {
    if columns == 0 || rows == 0 { USUAL } else { (columns.min(LARGEST.0) as u16, rows.min(LARGEST.1) as u16) }
}

pub(super) struct Remote {
    output: mpsc::Sender<Vec<u8>>,
    area: Rect,
    hasher: RandomState,
    /// Empty when the screen holds nothing of ours.
    rows: Vec<u64>,
    cursor: Option<Position>,
    rested: Instant,
}

impl Remote {
    pub(super) async fn enter(output: mpsc::Sender<Vec<u8>>, size: (u32, u32)) -> io::Result<Remote> {
        // Crossterm would otherwise go by the server's own NO_COLOR.
        crossterm::style::force_color_output(true);
        let ((columns, rows), mut bytes) = (bounded(size), Vec::new());
        let (area, hasher) = (Rect::new(0, 0, columns, rows), RandomState::default());
        let remote = Remote { output, area, hasher, rows: Vec::new(), cursor: None, rested: Instant::now() };
        queue!(bytes, EnterAlternateScreen, EnableBracketedPaste)?;
        remote.send(bytes).await.map(|()| remote)
    }

    pub(super) async fn leave(self) -> io::Result<()> {
        let mut bytes = Vec::new();
        queue!(bytes, DisableBracketedPaste, LeaveAlternateScreen, Show)?;
        self.send(bytes).await
    }

    async fn send(&self, bytes: Vec<u8>) -> io::Result<()> {
        self.output.send(bytes).await.map_err(|_| io::ErrorKind::BrokenPipe.into())
    }

    /// What makes the terminal show this frame, which is nothing if it does already.
    fn changes(&mut self, frame: &Buffer, cursor: Option<Position>) -> io::Result<Vec<u8>> {
        let (rows, mut bytes) = (frame.content.chunks(self.area.width.into()), Vec::new());
        let hashes: Vec<_> = rows.clone().map(|row| self.hasher.hash_one(row)).collect();
        if hashes == self.rows && cursor == self.cursor {
            return Ok(bytes);
        }
        if self.rows.is_empty() {
            queue!(bytes, Clear(ClearType::All))?;
        }
        let changed = rows.zip(0..).filter(|&(_, y)| self.rows.get(usize::from(y)) != hashes.get(usize::from(y)));
        CrosstermBackend::new(&mut bytes).draw(changed.flat_map(|(row, y)| in_view(row, y)))?;
        match cursor {
            Some(Position { x, y }) => queue!(bytes, Show, MoveTo(x, y))?,
            None => queue!(bytes, Hide)?,
        }
        (self.rows, self.cursor) = (hashes, cursor);
        Ok(bytes)
    }
}

/// A row's cells, less those that a wide character covers.
fn in_view(row: &[Cell], y: u16) -> impl Iterator<Item = (u16, u16, &Cell)> {
    let next = |&x: &usize| Some(x + row[x].symbol().width().max(1)).filter(|&next| next < row.len());
    std::iter::successors(Some(0), next).map(move |x| (x as u16, y, &row[x]))
}

impl Screen for Remote {
    fn resize(&mut self, columns: u16, rows: u16) {
        (self.area, self.rows) = (Rect::new(0, 0, columns, rows), Vec::new());
    }

    async fn show(&mut self, draw: impl FnOnce(&mut Buffer) -> Option<Position>, rings: bool) -> io::Result<()> {
        if self.rested > Instant::now() {
            sleep_until(self.rested).await;
        }
        let mut bytes = {
            let mut frame = Buffer::empty(self.area);
            let cursor = draw(&mut frame);
            self.changes(&frame, cursor)?
        };
        self.rested = Instant::now() + FOR_EACH_CELL * self.area.area();
        bytes.write_all(if rings { b"\x07" } else { b"" })?;
        if bytes.is_empty() { Ok(()) } else { self.send(bytes).await }
    }
}
