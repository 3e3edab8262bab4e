//! The game full screen.
//!
//! Updates wait in `pace` until it is time to show them, then change the `App`. Keys change it too, and
//! leave requests in its outbox. `draw` reads it and changes nothing.

mod app;
mod bindings;
mod chart;
mod draw;
mod form;
mod input;
mod intent;
mod journal;
mod lobby;
mod odds;
mod pace;
mod page;
mod prompt;
mod quiz;
mod table_state;
mod theme;
mod typing;
mod wager;

use std::io::{self, Write};
use std::mem::{ManuallyDrop, take};
use std::pin::pin;

use crossterm::event::{DisableBracketedPaste, EnableBracketedPaste, Event};
use crossterm::execute;
use ratatui::DefaultTerminal;
use ratatui::buffer::Buffer;
use ratatui::layout::Position;
use tokio::sync::mpsc;
use tokio::time::{Instant, sleep_until};

pub(crate) use app::App;
pub(crate) use theme::Theme;

use crate::args::FirstCommand;
use crate::keyboard;
use crate::session::{Session, Update};

/// This process's own terminal, or one at the far end of a connection.
pub(crate) trait Screen {
    fn resize(&mut self, _columns: u16, _rows: u16) {}

    /// `draw` fills an empty frame, and says where the cursor goes.
    async fn show(&mut self, draw: impl FnOnce(&mut Buffer) -> Option<Position>, rings: bool) -> io::Result<()>;
}

pub(crate) async fn run(mut session: Session, first: Option<FirstCommand>, theme: Theme) -> anyhow::Result<()> {
    let mut app = App::new(first);
    app.commands = app.commands.reading_files();
    let outcome = play(&mut session, &mut app, theme).await;
    session.quit().await.into_iter().for_each(|verdict| drop(app.checks.note(verdict)));
    // A failed check must outlast the screen.
    app.checks.failures().iter().for_each(|failure| crate::warn(failure));
    outcome?;

    Ok(writeln!(io::stdout(), "Goodbye!")?)
}

async fn play(session: &mut Session, app: &mut App, theme: Theme) -> anyhow::Result<()> {
    let stop = keyboard::stop()?;
    let mut screen = FullScreen::enter()?;
    show_game(session, app, (&mut screen, theme), keyboard::events(), stop).await
}

/// Goes on until the player quits, the session closes or `stop` ends.
pub(crate) async fn show_game(
    session: &mut Session,
    app: &mut App,
    (screen, theme): (&mut impl Screen, Theme),
    mut events: mpsc::Receiver<(Event, Instant)>,
    stop: impl Future<Output = ()>,
) -> anyhow::Result<()> {
    let mut stop = pin!(stop);
    loop {
        let now = Instant::now();
        // A key that is already here may show that the last one was not meant.
        if events.is_empty() {
            app.release_due_key(now);
        }
        app.advance(now);
        app.outbox.drain(..).for_each(|request| session.send(request));
        if app.is_done {
            return Ok(());
        }
        // Keys that are already here were pressed before anything that could be drawn now.
        if events.is_empty() && take(&mut app.is_stale) {
            let rings = take(&mut app.rings);
            let draw = |frame: &mut Buffer| {
                let (shows_game, cursor) = draw::all(frame, app, now);
                if shows_game {
                    app.prompt.mark_seen(Instant::now());
                }
                theme.adapt(frame);
                cursor
            };
            screen.show(draw, rings).await?;
        }
        let wake = app.next_change(now);
        tokio::select! {
            biased;
            () = &mut stop => return Ok(()),
            event = events.recv() => match event {
                Some((event, at)) => {
                    if let Event::Resize(columns, rows) = event {
                        screen.resize(columns, rows);
                    }
                    app.handle(&event, at);
                }
                None => return Ok(()),
            },
            update = session.next() => match update {
                Update::Closed(outcome) => return outcome,
                update => app.receive(update, Instant::now()),
            },
            () = sleep_until(wake.unwrap_or(now)), if wake.is_some() => {}
        }
    }
}

/// Gives the terminal back when dropped. On a panic, ratatui's hook does so before the message is printed.
struct FullScreen(ManuallyDrop<DefaultTerminal>);

impl FullScreen {
    fn enter() -> io::Result<FullScreen> {
        let terminal = ratatui::try_init().inspect_err(|_| drop(ratatui::try_restore()))?;
        // Its own `drop` panics if the terminal has gone.
        let screen = FullScreen(ManuallyDrop::new(terminal));
        // Otherwise pasted text would be played as keys. Old Windows consoles cannot do it.
        execute!(io::stdout(), EnableBracketedPaste).ok();
        Ok(screen)
    }
}

impl Screen for FullScreen {
    async fn show(&mut self, draw: impl FnOnce(&mut Buffer) -> Option<Position>, rings: bool) -> io::Result<()> {
        self.0.draw(|frame| draw(frame.buffer_mut()).map_or((), |cursor| frame.set_cursor_position(cursor)))?;
        if rings { execute!(io::stdout(), crossterm::style::Print('\x07')) } else { Ok(()) }
    }
}

impl Drop for FullScreen {
    fn drop(&mut self) {
        execute!(io::stdout(), DisableBracketedPaste).ok();
        self.0.show_cursor().ok();
        ratatui::try_restore().ok();
    }
}
