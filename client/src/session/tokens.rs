//! The tokens of accounts, kept between runs in a file that only its owner can read.

use std::fs::{self, File};
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};

use anyhow::Context;
use blackjack_protocol::Name;
use blackjack_protocol::request::Secret;
use etcetera::BaseStrategy;
use serde::{Deserialize, Serialize};

use super::Address;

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

pub(super) fn folder() -> anyhow::Result<PathBuf> {
    Ok(etcetera::choose_base_strategy()?.data_dir().join("blackjack-client"))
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

pub(super) fn overwrite(file: &mut File, content: &impl Serialize) -> io::Result<()> {
    let text = serde_json::to_string_pretty(content)? + "\n";
    file.rewind()?;
    file.write_all(text.as_bytes())?;
    file.set_len(text.len() as u64)
}

pub(super) fn open_private(path: &Path) -> io::Result<File> {
    path.parent().map(fs::create_dir_all).transpose()?;
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    let file = options.read(true).write(true).create(true).truncate(false).open(path)?;
    // A file restored from a backup may have lost its mode.
    #[cfg(unix)]
    file.set_permissions(std::os::unix::fs::PermissionsExt::from_mode(0o600))?;
    Ok(file)
}
