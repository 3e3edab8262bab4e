//! The command line of `blackjack-server`.

use std::io::Write;
use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, Parser};

use super::{host, serve};
use crate::config::{Config, Flags};

/// Runs a blackjack server. With no flags it listens on this machine only.
#[derive(Parser)]
#[command(name = "blackjack-server", version)]
struct Cli {
    #[command(flatten)]
    flags: Flags,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(clap::Subcommand)]
enum Command {
    #[command(flatten)]
    Host(host::Command),
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
}

/// Runs `blackjack-server` with the process's arguments.
pub fn run() -> ExitCode {
    match execute(Cli::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            let _ = writeln!(std::io::stderr(), "blackjack-server: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn execute(cli: Cli) -> Result<()> {
    let output = match cli.command {
        None => return serve::serve(Config::load(cli.flags)?),
        Some(Command::Host(command)) => host::execute(command, &Config::load(cli.flags)?)?.into_bytes(),
        Some(Command::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "blackjack-server", &mut script);
            script
        }
    };
    match std::io::stdout().write_all(&output) {
        Err(error) if error.kind() != std::io::ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}
