//! The keys of a terminal in raw mode, and what ends the client from outside.

use std::io::{self, IsTerminal};
use std::time::Duration;

use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyModifiers};
use crossterm::terminal;
use tokio::sync::mpsc;
use tokio::time::{Instant, sleep};

/// Raw mode lasts as long as this does.
pub(crate) struct RawMode(());

impl RawMode {
    pub(crate) fn enter() -> io::Result<RawMode> {
        terminal::enable_raw_mode().map(RawMode)
    }
}

impl Drop for RawMode {
    fn drop(&mut self) {
        terminal::disable_raw_mode().ok();
    }
}

/// The terminal's events, each with the time that it came, which tells what was on the screen then.
pub(crate) fn events() -> mpsc::Receiver<(Event, Instant)> {
    let (sender, receiver) = mpsc::channel(1024);
    std::thread::spawn(move || -> anyhow::Result<()> {
        let (mut came, mut is_same_burst) = (Instant::now(), false);
        loop {
            let event = event::read()?;
            if !is_same_burst {
                came = Instant::now();
            }
            // Asked before this key can change the screen.
            is_same_burst = event::poll(Duration::ZERO)?;
            if !event.is_key_release() {
                sender.blocking_send((as_typed(event), came))?;
            }
        }
    });
    receiver
}

/// An Enter that was typed before raw mode began arrives as a line feed, which is Ctrl-J.
pub(crate) fn as_typed(event: Event) -> Event {
    match event {
        Event::Key(key) if is_control(key, 'j') => Event::Key(KeyCode::Enter.into()),
        event => event,
    }
}

pub(crate) fn is_control(key: KeyEvent, letter: char) -> bool {
    key.modifiers == KeyModifiers::CONTROL && key.code == KeyCode::Char(letter)
}

/// Ends on a signal to stop, or when the terminal has gone without one.
pub(crate) fn stop() -> io::Result<impl Future<Output = ()>> {
    let (signal, had_terminal) = (stop_signal()?, io::stdin().is_terminal());
    // Crossterm reads a terminal that has hung up again and again, and never reports it.
    let hang_up = async {
        while io::stdin().is_terminal() {
            sleep(Duration::from_millis(500)).await;
        }
    };
    Ok(async move {
        tokio::select! {
            () = signal => {}
            () = hang_up, if had_terminal => {}
        }
    })
}

/// Catches, from now on, the signals that would end the process with the terminal unrestored.
#[cfg(unix)]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut interrupt, mut terminate) = (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
    let (mut hangup, mut quit) = (signal(SignalKind::hangup())?, signal(SignalKind::quit())?);
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
            _ = hangup.recv() => {}
            _ = quit.recv() => {}
        }
    })
}

#[cfg(not(unix))]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    Ok(async {
        tokio::signal::ctrl_c().await.ok();
    })
}
