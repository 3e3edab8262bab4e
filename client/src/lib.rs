//! The terminal client for the blackjack server.
//!
//! `session` keeps the player connected. `plain` shows the game line by line and `screen` full screen.
//! `hosted` runs `screen` inside a server. None of them holds a rule.

mod address;
mod args;
mod checks;
mod commands;
mod editor;
mod errand;
mod flash;
pub mod hosted;
mod keyboard;
mod leaving;
mod passwords;
mod plain;
mod plan_file;
mod screen;
mod session;

use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;

use clap::{CommandFactory, Parser};

use crate::args::Args;
use crate::session::Session;

/// Runs `blackjack` with the process's arguments.
pub fn run() -> ExitCode {
    match start(Args::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        // Whoever was reading, `head` perhaps, has all that they want.
        Err(error) if error.downcast_ref().is_some_and(is_broken_pipe) => ExitCode::SUCCESS,
        Err(error) => {
            warn(&format!("{error:#}"));
            ExitCode::FAILURE
        }
    }
}

fn start(args: Args) -> anyhow::Result<()> {
    if let Some(shell) = args.completions {
        let mut script = Vec::new();
        clap_complete::generate(shell, &mut Args::command(), "blackjack", &mut script);
        return Ok(io::stdout().write_all(&script)?);
    }
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let outcome = runtime.block_on(play(args));
    // A read of standard input cannot be cancelled, so it must not be waited for.
    runtime.shutdown_background();
    outcome
}

async fn play(args: Args) -> anyhow::Result<()> {
    let first = args.first_command()?;
    let can_draw = std::env::var_os("TERM").is_none_or(|term| term != "dumb");
    let on_terminal = io::stdin().is_terminal() && io::stdout().is_terminal() && can_draw;
    let session = Session::open(&args, io::stdin().is_terminal()).await?;
    if on_terminal && !args.plain {
        screen::run(session, first, screen::Theme::new(args.ascii)).await
    } else {
        plain::run(session, first, on_terminal).await
    }
}

fn is_broken_pipe(error: &io::Error) -> bool {
    error.kind() == io::ErrorKind::BrokenPipe
}

/// Writes to standard error, which may have gone with the terminal.
fn warn(text: &str) {
    for line in text.lines() {
        writeln!(io::stderr(), "{}", blackjack_protocol::printable(line)).ok();
    }
}
