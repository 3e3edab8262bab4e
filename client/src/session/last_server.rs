//! The server that was used last, which is the one to use when none is named.

use std::fs;
use std::path::{Path, PathBuf, absolute};

use anyhow::Context;
use serde::{Deserialize, Serialize};

use super::files::{folder, open_private, overwrite};
use crate::address::Address;

#[derive(Serialize, Deserialize)]
struct Entry {
    server: String,
    ca: Option<PathBuf>,
}

fn path() -> anyhow::Result<PathBuf> {
    Ok(folder()?.join("server.json"))
}

/// With the certificates that it was checked against, if those were not the system's.
pub(super) fn recall() -> Option<(Address, Option<PathBuf>)> {
    let Entry { server, ca } = serde_json::from_slice(&fs::read(path().ok()?).ok()?).ok()?;
    Some((server.parse().ok()?, ca))
}

pub(super) fn remember(server: &Address, ca: Option<&Path>) -> anyhow::Result<()> {
    let (path, entry) = (path()?, Entry { server: server.to_string(), ca: ca.map(absolute).transpose()? });
    let written = open_private(&path).and_then(|mut file| file.lock().and_then(|()| overwrite(&mut file, &entry)));
    written.with_context(|| format!("Cannot remember this server in {}", path.display()))
}
