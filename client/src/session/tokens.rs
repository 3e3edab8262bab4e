//! The tokens of accounts, kept between runs.

use std::fs::File;
use std::io;
use std::path::PathBuf;

use anyhow::Context;
use blackjack_protocol::Name;
use blackjack_protocol::request::Secret;
use serde::{Deserialize, Serialize};

use super::Address;
use super::files::{folder, open_private, overwrite};

#[derive(Serialize, Deserialize)]
struct Entry {
    server: String,
    name: Name,
    token: Secret,
}

/// The accounts on one server. `tls://` makes it another server, so such a token is never sent in the clear.
pub(super) struct Tokens {
    server: String,
}

impl Tokens {
    pub(super) fn of(server: &Address) -> Tokens {
        Tokens { server: server.to_string() }
    }

    /// With no name, the account that was used last.
    pub(super) fn find(&self, name: Option<&Name>) -> anyhow::Result<Option<Secret>> {
        let Some(path) = path().ok().filter(|path| path.exists()) else { return Ok(None) };
        let entries = File::open(&path).and_then(|file| file.lock_shared().and_then(|()| read(&file)));
        let entries = entries.with_context(|| format!("Cannot read the logins in {}", path.display()))?;
        let found = entries.into_iter().rfind(|entry| self.is_for(entry, name.unwrap_or(&entry.name)));
        Ok(found.map(|entry| entry.token))
    }

    pub(super) fn remember(&self, name: &Name, token: &Secret) -> anyhow::Result<()> {
        change(|entries| {
            // The same token under another name is from before a rename.
            entries.retain(|entry| !self.is_for(entry, name) && entry.token != *token);
            entries.push(Entry { server: self.server.clone(), name: name.clone(), token: token.clone() });
        })
    }

    pub(super) fn forget(&self, token: &Secret) -> anyhow::Result<()> {
        change(|entries| entries.retain(|entry| entry.token != *token))
    }

    fn is_for(&self, entry: &Entry, name: &Name) -> bool {
        entry.server == self.server && entry.name.key() == name.key()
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
