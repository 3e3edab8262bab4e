//! The full-screen client inside a server, for a terminal at the far end of a connection.
//!
//! It touches none of the machine that it runs on: no file, and not its terminal.

mod keys;
mod remote;

use std::future::pending;
use std::time::Duration;

use crossterm::event::Event;
use tokio::io::DuplexStream;
use tokio::sync::mpsc;
use tokio::time::{Instant, sleep};

use crate::args::FirstCommand;
use crate::keyboard::as_typed;
use crate::screen::{App, Theme, show_game};
use crate::session::Session;
use keys::Keys;
use remote::Remote;

/// Far quicker than typing, and slow enough that a flood costs little.
const FOR_EACH_BYTE: Duration = Duration::from_micros(50);
const ASCII: &str = "--ascii";

/// What a terminal sends.
pub enum Input {
    Typed(Vec<u8>),
    /// Its new columns and rows.
    Resized(u32, u32),
}

pub struct Terminal {
    /// Columns and rows, as it claims them.
    pub size: (u32, u32),
    pub has_colour: bool,
    pub input: mpsc::Receiver<Input>,
    /// Nothing is drawn while this is full.
    pub output: mpsc::Sender<Vec<u8>>,
}

/// Plays over a connection to `game` until the player quits, or else says why not and returns false.
/// To drop this future is to drop the connection, which keeps the player's seat.
pub async fn play(game: DuplexStream, command: &str, terminal: Terminal) -> bool {
    let output = terminal.output.clone();
    let outcome = show(game, command.trim(), terminal).await;
    let words = outcome.as_ref().map_or_else(|error| format!("{error:#}"), |()| "Goodbye!".into());
    let lines = words.lines().map(|line| blackjack_protocol::printable(line) + "\r\n");
    output.send(lines.collect::<String>().into_bytes()).await.is_ok() && outcome.is_ok()
}

async fn show(game: DuplexStream, command: &str, terminal: Terminal) -> anyhow::Result<()> {
    let theme = Theme::with(terminal.has_colour, command.starts_with(ASCII));
    let mut app = App::new(FirstCommand::of(command.trim_start_matches(ASCII).into())?);
    let mut session = Session::hosted(game);
    let mut screen = Remote::enter(terminal.output, terminal.size).await?;
    let (sender, events) = mpsc::channel(256);
    let outcome = show_game(&mut session, &mut app, (&mut screen, theme), events, read(terminal.input, sender)).await;
    session.quit().await;
    screen.leave().await?;
    outcome
}

/// Never ends, since only the player may give up their seat.
async fn read(mut input: mpsc::Receiver<Input>, events: mpsc::Sender<(Event, Instant)>) {
    let mut keys = Keys::default();
    while let Some(input) = input.recv().await {
        let came = Instant::now();
        match input {
            Input::Resized(columns, rows) => {
                let (columns, rows) = remote::bounded((columns, rows));
                events.send((Event::Resize(columns, rows), came)).await.ok();
            }
            Input::Typed(bytes) => {
                for event in keys.read(&bytes) {
                    events.send((as_typed(event), came)).await.ok();
                }
                sleep(FOR_EACH_BYTE * bytes.len() as u32).await;
            }
        }
    }
    pending().await
}
