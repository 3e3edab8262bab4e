//! The command line.

use std::path::PathBuf;

use blackjack_protocol::{Name, Request, words};
use clap::Parser;

use crate::address::Address;
use crate::passwords;

/// Play blackjack and Twenty-One on a blackjack server.
#[derive(Parser)]
#[command(name = "blackjack", version, after_help = EXAMPLES)]
pub(crate) struct Args {
    /// The server to play on; tls://HOST:PORT for its encrypted port [default: the one last used, or 127.0.0.1:2121]
    #[arg(long, value_name = "HOST:PORT")]
    pub(crate) server: Option<Address>,

    /// Which remembered account or guest to be, or a new guest's name [default: the one last used]
    #[arg(long)]
    pub(crate) name: Option<Name>,

    /// Play line by line, not full screen
    #[arg(long)]
    pub(crate) plain: bool,

    /// Draw with ASCII characters only
    #[arg(long)]
    pub(crate) ascii: bool,

    /// Append all that the server sends, without tokens, for `blackjack-lab verify`
    #[arg(long, value_name = "FILE")]
    pub(crate) log: Option<PathBuf>,

    /// Trust the certificates in this PEM file instead of the system's
    #[arg(long, value_name = "FILE")]
    pub(crate) ca: Option<PathBuf>,

    /// Print a completion script for this shell
    #[arg(long, value_name = "SHELL", ignore_case = true)]
    pub(crate) completions: Option<clap_complete::Shell>,

    /// The first command, as you would type it in the game
    #[arg(value_name = "COMMAND")]
    command: Vec<String>,
}

const EXAMPLES: &str = "Examples:
  blackjack play
  blackjack --name ann create friends
  blackjack --server example.org:2121 join friends
  blackjack twentyone";

/// The command given on the command line.
pub(crate) struct FirstCommand {
    pub(crate) line: String,
    /// It starts Twenty-One, so the client ends with that game.
    pub(crate) is_twentyone: bool,
}

impl Args {
    pub(crate) fn first_command(&self) -> anyhow::Result<Option<FirstCommand>> {
        FirstCommand::of(self.command.join(" "))
    }
}

impl FirstCommand {
    /// Fails for a command that no server would understand.
    pub(crate) fn of(line: String) -> anyhow::Result<Option<FirstCommand>> {
        if line.trim().is_empty() {
            return Ok(None);
        }
        let is_twentyone = !passwords::needs_asking(&line) && matches!(words::parse(&line)?, Request::Twentyone { .. });
        Ok(Some(FirstCommand { line, is_twentyone }))
    }
}
