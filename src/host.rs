//! The host's commands. They work on the database directly, whether or not a server is running.

use std::fmt::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use blackjack_protocol::Name;
use blackjack_protocol::request::Secret;
use rusqlite::{Connection, TransactionBehavior};

use crate::credentials::Passwords;
use crate::store::{self, AccountId};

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
        Command::Accounts => list_accounts(&store::open_for_host(folder)?),
        Command::ResetPassword { name } => {
            let password = Secret::new(hex::encode(rand::random::<[u8; 8]>()));
            let hash = Passwords::default().hash(&password, rand::random());
            change(folder, &name, |db, id| {
                store::set_password(db, id, &hash, None).and_then(|()| store::evict(db, id))
            })?;
            Ok(format!("The new password for {name} is {}\n", password.expose()))
        }
        Command::Ban { name } => {
            change(folder, &name, |db, id| store::set_banned(db, id, true).and_then(|()| store::evict(db, id)))?;
            Ok(format!("{name} is banned.\n"))
        }
        Command::Unban { name } => {
            change(folder, &name, |db, id| store::set_banned(db, id, false))?;
            Ok(format!("{name} may log in again.\n"))
        }
    }
}

fn change(
    folder: &Path,
    name: &Name,
    apply: impl FnOnce(&Connection, AccountId) -> rusqlite::Result<()>,
) -> Result<()> {
    let mut db = store::open_for_host(folder)?;
    let transaction = db.transaction_with_behavior(TransactionBehavior::Immediate)?;
    let account = store::account_named(&transaction, name)?.with_context(|| format!("there is no account {name}"))?;
    apply(&transaction, account.id)?;
    Ok(transaction.commit()?)
}

fn list_accounts(db: &Connection) -> Result<String> {
    let mut text = format!("{:<20} {:<10} {:>12} {:>9}\n", "name", "created", "balance", "rounds");
    for account in store::list_accounts(db)? {
        let store::AccountSummary { name, created, balance, rounds, banned } = account;
        writeln!(text, "{name:<20} {created:<10} {balance:>12} {rounds:>9}{}", if banned { "  banned" } else { "" })?;
    }
    Ok(text)
}
