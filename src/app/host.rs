//! The host's commands. They work on the database directly, whether or not a server is running.

use std::fmt::Write;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use blackjack_protocol::message::ReportKind;
use blackjack_protocol::request::Secret;
use blackjack_protocol::{Name, Picture, words};

use crate::clock::Clock;
use crate::config::Config;
use crate::model::stored::Report;
use crate::player::Passwords;
#[cfg(feature = "cluster")]
use crate::store::Postgres;
use crate::store::{self, HostStore, Status};

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Copy the database to a new file, and check the copy
    Backup { file: PathBuf },
    /// Put a backup in place of a stopped server's database, which is kept beside it
    Restore { file: PathBuf },
    /// Show who is online, the open tables, and the state of the store
    Status,
    /// List the accounts
    Accounts,
    /// Give an account a new random password, print it, and log the account out everywhere
    ResetPassword { name: Name },
    /// Let an account kick, silence, ban and announce from any client
    Admin {
        name: Name,
        /// Make them an ordinary player again
        #[arg(long, alias = "revoke", alias = "remove")]
        undo: bool,
    },
    /// Shut out an account or a guest, and newcomers from their address
    Ban {
        name: Name,
        /// How long it lasts [default: until `unban`, and a day for their address]
        #[arg(long)]
        minutes: Option<f64>,
        /// They are told this
        #[arg(long)]
        reason: Option<String>,
    },
    /// End a ban or a silence
    Unban { name: Name },
    /// List players' reports and the acts of moderation, newest first
    Reports {
        #[arg(long, default_value_t = 50)]
        count: u16,
        /// Only those with a lower number
        #[arg(long, value_name = "NUMBER")]
        before: Option<u64>,
    },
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
        Command::Status => status(config),
        Command::Admin { name, undo } => {
            open(config)?.moderate(&name, act(if undo { ReportKind::UndoAdmin } else { ReportKind::MakeAdmin }))?;
            Ok(format!("{name} is {} an admin.\n", if undo { "no longer" } else { "now" }))
        }
        Command::Ban { name, minutes, reason } => {
            let ban = act(ReportKind::Ban).with_terms(minutes, reason.as_deref())?;
            open(config)?.moderate(&name, ban.clone())?;
            Ok(format!("{}\n", ban.ban_notice(&name)))
        }
        Command::Unban { name } => {
            open(config)?.moderate(&name, act(ReportKind::Unban))?;
            Ok(format!("{name} may log in again.\n"))
        }
        Command::Reports { count, before } => list_reports(config, before.unwrap_or(u64::MAX), count.into()),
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

fn list_reports(config: &Config, before: u64, count: usize) -> Result<String> {
    let page = match &config.database {
        #[cfg(feature = "cluster")]
        Some(url) => Postgres::reports(url, before, count)?,
        _ => HostStore::reports_in(&config.data_folder()?, before, count)?,
    };
    Ok(words::reply(&page, &Picture::default()).unwrap_or_default())
}

fn act(kind: ReportKind) -> Report {
    Report::new(Clock::start(None).timestamp(), kind, None, None)
}

fn status(config: &Config) -> Result<String> {
    let Status { store, servers, counts, online, mut tables } = match &config.database {
        #[cfg(feature = "cluster")]
        Some(url) => Postgres::status(url)?,
        _ => Status::of_folder(&config.data_folder()?)?,
    };
    // The host's own are open from the start, and stored only once someone has come.
    for spec in config.tables.iter().chain(&config.tournaments).filter(|_| servers > 0) {
        if tables.iter().all(|(stored, _)| stored.name.key() != spec.name.key()) {
            tables.push((spec.clone(), 0));
        }
    }
    tables.sort_by_key(|(spec, _)| spec.name.key());
    let counts: Vec<_> = counts.iter().map(|(what, count)| format!("{what} {count}")).collect();
    let mut text = format!("Servers running: {servers}\nStore: {store}\nStored: {}\n", counts.join(", "));
    writeln!(text, "\nOnline: {}", online.len())?;
    for player in online {
        let (name, kind) =
            (words::marked(&player.name, player.is_admin), if player.is_account { "account" } else { "guest" });
        let place = player.table.map_or("at no table".to_owned(), |table| format!("at {table}"));
        writeln!(text, "  {name:<28} {kind:<8} {:<16} {place}", player.address.unwrap_or_default())?;
    }
    writeln!(text, "\nTables: {}", tables.len())?;
    for (spec, people) in tables {
        let kind = if spec.is_tournament() { "tournament" } else { "table" };
        let whose = spec
            .club_name()
            .map_or(if spec.is_public() { "public" } else { "private" }.into(), |it| format!("club {it}"));
        writeln!(text, "  {:<28} {kind:<11} {people:>3} there  {whose}, {}", spec.name, spec.rules)?;
    }
    Ok(text)
}
