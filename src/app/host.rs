//! The host's commands. They work on the database directly, whether or not a server is running.

use std::fmt::Write;
use std::path::{Path, PathBuf};

use anyhow::Result;
use blackjack_protocol::Name;
use blackjack_protocol::request::Secret;

use crate::credentials::Passwords;
use crate::store::{self, HostStore};

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Copy the database to a new file, and check the copy
    Backup { file: PathBuf },
    /// List the accounts
    Accounts,
    /// Give an account a new random password, print it, and log the account out everywhere
    ResetPassword { name: Name },
    /// Disconnect an account and refuse its logins
    Ban { name: Name },
    /// Let a banned account log in again
    Unban { name: Name },
}

/// Returns what to print.
pub(crate) fn execute(command: Command, folder: &Path) -> Result<String> {
    match command {
        Command::Backup { file } => {
            store::back_up(folder, &file)?;
            Ok(format!("Backed up to {}\n", file.display()))
        }
        Command::Accounts => list_accounts(&HostStore::open(folder)?),
        Command::ResetPassword { name } => {
            let password = Secret::new(hex::encode(rand::random::<[u8; 8]>()));
            let hash = Passwords::default().hash(&password, rand::random());
            HostStore::open(folder)?.reset_password(&name, &hash)?;
            Ok(format!("The new password for {name} is {}\n", password.expose()))
        }
        Command::Ban { name } => {
            HostStore::open(folder)?.set_banned(&name, true)?;
            Ok(format!("{name} is banned.\n"))
        }
        Command::Unban { name } => {
            HostStore::open(folder)?.set_banned(&name, false)?;
            Ok(format!("{name} may log in again.\n"))
        }
    }
}

fn list_accounts(store: &HostStore) -> Result<String> {
    let mut text = format!("{:<20} {:<10} {:>12} {:>9}\n", "name", "created", "balance", "rounds");
    for account in store.accounts()? {
        let store::AccountSummary { name, created, balance, rounds, banned } = account;
        writeln!(text, "{name:<20} {created:<10} {balance:>12} {rounds:>9}{}", if banned { "  banned" } else { "" })?;
    }
    Ok(text)
}
