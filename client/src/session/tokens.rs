//! The tokens of accounts, kept between runs.

use std::fs::File;
use std::io;
use std::path::PathBuf;

use anyhow::Context;
use blackjack_protocol::Name;
use blackjack_protocol::request::Secret;
use serde::{Deserialize, Serialize};

use super::files::{folder, open_private, overwrite};
use crate::address::Address;

#[derive(Serialize, Deserialize)]
struct Entry {
    server: String,
    name: Name,
    token: Secret,
}

/// An account that was logged in to before.
pub(super) struct Login {
    pub(super) name: Name,
    pub(super) token: Secret,
    /// Where it was, if that was the same host with the other kind of connection.
    pub(super) elsewhere: Option<String>,
}

/// The accounts on one server.
pub(super) struct Tokens {
    server: Address,
}

impl Tokens {
    pub(super) fn of(server: &Address) -> Tokens {
        Tokens { server: server.clone() }
    }

    /// With no name, the account that was used last.
    pub(super) fn find(&self, name: Option<&Name>) -> anyhow::Result<Option<Login>> {
        let Some(path) = path().ok().filter(|path| path.exists()) else { return Ok(None) };
        let entries = File::open(&path).and_then(|file| file.lock_shared().and_then(|()| read(&file)));
        let mut entries = entries.with_context(|| format!("Cannot read the logins in {}", path.display()))?;
        entries.retain(|entry| name.is_none_or(|name| name.key() == entry.name.key()));
        let here = entries.iter().rfind(|entry| self.is_for(entry, &entry.name));
        let found = here.or_else(|| entries.iter().rfind(|entry| self.server.is_twin_of(&entry.server)));
        Ok(found.map(|entry| Login {
            name: entry.name.clone(),
            token: entry.token.clone(),
            elsewhere: here.is_none().then(|| entry.server.clone()),
        }))
    }

    pub(super) fn remember(&self, name: &Name, token: &Secret) -> anyhow::Result<()> {
        change(|entries| {
            // The same token under another name is from before a rename, and at another address from before a move to TLS.
            entries.retain(|entry| !self.is_for(entry, name) && entry.token != *token);
            entries.push(Entry { server: self.server.to_string(), name: name.clone(), token: token.clone() });
        })
    }

    pub(super) fn forget(&self, token: &Secret) -> anyhow::Result<()> {
        change(|entries| entries.retain(|entry| entry.token != *token))
    }

    fn is_for(&self, entry: &Entry, name: &Name) -> bool {
        entry.server == self.server.to_string() && entry.name.key() == name.key()
    }
}

fn path() -> anyhow::Result<PathBuf> {
    Ok(folder()?.join("tokens.json"))
}

fn read(file: &File) -> io::Result<Vec<Entry>> {
    let text = io::read_to_string(file)?;
    if text.trim().is_empty() { Ok(Vec::new()) } else { Ok(serde_json::from_str(&text)?) }
}

fn change(edit: impl FnOnce(&mut Vec<Entry>)) -> anyhow::Result<()> {
    let path = path().context("Cannot remember logins")?;
    let rewrite = || -> io::Result<()> {
        let mut file = open_private(&path)?;
        // Several clients may log in at once.
        file.lock()?;
        let mut entries = read(&file)?;
        edit(&mut entries);
        overwrite(&mut file, &entries)
    };
    rewrite().with_context(|| format!("Cannot remember logins in {}", path.display()))
}
