//! The host's commands. They work on the database directly, whether or not a server is running.

use std::fmt::Write;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use blackjack_protocol::Name;
use blackjack_protocol::request::Secret;

use crate::config::Config;
use crate::player::Passwords;
#[cfg(feature = "cluster")]
use crate::store::Postgres;
use crate::store::{self, HostStore};

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Copy the database to a new file, and check the copy
    Backup { file: PathBuf },
    /// Put a backup in place of a stopped server's database, which is kept beside it
    Restore { file: PathBuf },
    /// List the accounts
    Accounts,
    /// Give an account a new random password, print it, and log the account out everywhere
    ResetPassword { name: Name },
    /// Disconnect an account and refuse its logins
    Ban { name: Name },
    /// Let a banned account log in again
    Unban { name: Name },
    /// Copy all that is in a data folder into an empty --database
    Import { dir: PathBuf },
}

/// Returns what to print.
pub(crate) fn execute(command: Command, config: &Config) -> Result<String> {
    match command {
        Command::Backup { file } => {
            back_up(config, &file)?;
            Ok(format!("Backed up to {}\n", file.display()))
        }
        Command::Restore { file } => restore(config, &file),
        Command::Accounts => list_accounts(config),
        Command::ResetPassword { name } => {
            let password = Secret::new(hex::encode(rand::random::<[u8; 8]>()));
            let hash = Passwords::default().hash(&password, rand::random());
            open(config)?.reset_password(&name, &hash)?;
            Ok(format!("The new password for {name} is {}\n", password.expose()))
        }
        Command::Ban { name } => {
            open(config)?.set_banned(&name, true)?;
            Ok(format!("{name} is banned.\n"))
        }
        Command::Unban { name } => {
            open(config)?.set_banned(&name, false)?;
            Ok(format!("{name} may log in again.\n"))
        }
        Command::Import { dir } => match &config.database {
            #[cfg(feature = "cluster")]
            Some(url) => {
                let (players, tables) = Postgres::import(url, &dir)?;
                Ok(format!("Imported {} into {url}: players {players}, open tables {tables}.\n", dir.display()))
            }
            _ => bail!("name the database to import {} into, with --database", dir.display()),
        },
    }
}

fn open(config: &Config) -> Result<HostStore> {
    match &config.database {
        #[cfg(feature = "cluster")]
        Some(url) => Postgres::open_for_host(url),
        _ => HostStore::open(&config.data_folder()?),
    }
}

fn back_up(config: &Config, file: &Path) -> Result<()> {
    match &config.database {
        #[cfg(feature = "cluster")]
        Some(url) => Postgres::back_up(url, file),
        _ => store::back_up(&config.data_folder()?, file),
    }
}

fn restore(config: &Config, file: &Path) -> Result<String> {
    ensure!(
        config.database.is_none(),
        "restore works on a data folder. For PostgreSQL, restore into a new one with --data DIR, and then import DIR \
         into an empty database"
    );
    let folder = config.data_folder()?;
    let kept = store::restore(&folder, file)?.map(|kept| format!("What it replaced is kept as {}\n", kept.display()));
    Ok(format!("Restored {} into {}\n{}", file.display(), folder.display(), kept.unwrap_or_default()))
}

fn list_accounts(config: &Config) -> Result<String> {
    let accounts = match &config.database {
        #[cfg(feature = "cluster")]
        Some(url) => Postgres::accounts(url)?,
        _ => HostStore::accounts_in(&config.data_folder()?)?,
    };
    let mut text = format!("{:<20} {:<10} {:>12} {:>9}\n", "name", "created", "balance", "rounds");
    for account in accounts {
        let store::AccountSummary { name, created, balance, rounds, banned } = account;
        writeln!(text, "{name:<20} {created:<10} {balance:>12} {rounds:>9}{}", if banned { "  banned" } else { "" })?;
    }
    Ok(text)
}
