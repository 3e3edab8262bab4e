//! The tokens of guests, kept between runs.
//!
//! Each guest has a file, which is locked for as long as a client plays as them. A second client finds it
//! locked, and so is a second guest.

use std::cmp::Reverse;
use std::fs::{self, File};
use std::io;
use std::path::PathBuf;
use std::time::UNIX_EPOCH;

use anyhow::Context;
use blackjack_protocol::Name;
use blackjack_protocol::request::Secret;
use serde::{Deserialize, Serialize};

use super::files::{folder, open_private, overwrite};
use super::tokens::Login;
use crate::address::Address;

#[derive(Serialize, Deserialize)]
struct Entry {
    server: String,
    name: Name,
    token: Secret,
    /// When this guest was last a client's first choice, in milliseconds since 1970. The latest is the next one's.
    chosen: u128,
}

/// The guests on one server.
pub(super) struct Guests {
    server: Address,
    held: Option<(File, PathBuf)>,
    /// Another client is playing as the guest that this one would have been.
    is_second: bool,
}

impl Guests {
    pub(super) fn of(server: &Address) -> Guests {
        Guests { server: server.clone(), held: None, is_second: false }
    }

    /// Takes up the guest that was used last and is not in use; with a name, only one of that name. Over TLS, one
    /// from the host's unencrypted port will do.
    pub(super) fn claim(&mut self, name: Option<&Name>) -> Option<Login> {
        let paths = fs::read_dir(folder().ok()?.join("guests")).ok()?.flatten().map(|file| file.path());
        let read = |path: PathBuf| Some((serde_json::from_slice::<Entry>(&fs::read(&path).ok()?).ok()?, path));
        let mut known: Vec<_> = paths.filter_map(read).collect();
        let here = self.server.to_string();
        let will_do = |server: &str| server == here || self.server.tls && self.server.is_twin_of(server);
        known.retain(|(entry, _)| will_do(&entry.server) && name.is_none_or(|it| it.key() == entry.name.key()));
        known.sort_by_key(|(entry, _)| (entry.server != here, Reverse(entry.chosen)));
        for (entry, path) in known {
            match open_private(&path).ok().filter(|file| file.try_lock().is_ok()) {
                Some(file) => {
                    self.held = Some((file, path));
                    return Some(Login {
                        name: entry.name,
                        token: entry.token,
                        elsewhere: Some(entry.server).filter(|server| *server != here),
                    });
                }
                None => self.is_second = true,
            }
        }
        None
    }

    pub(super) fn is_holding(&self) -> bool {
        self.held.is_some()
    }

    /// Writes the guest that is held, or a new one.
    pub(super) fn remember(&mut self, name: &Name, token: &Secret) -> anyhow::Result<()> {
        let guests = folder().context("Cannot remember this guest")?.join("guests");
        let chosen = if self.is_second { 0 } else { UNIX_EPOCH.elapsed().unwrap_or_default().as_millis() };
        let entry = Entry { server: self.server.to_string(), name: name.clone(), token: token.clone(), chosen };
        let mut write = || -> io::Result<()> {
            let (file, _) = match &mut self.held {
                Some(held) => held,
                vacant => {
                    let path = guests.join(format!("{:016x}.json", rand::random::<u64>()));
                    let file = open_private(&path)?;
                    file.lock()?;
                    vacant.insert((file, path))
                }
            };
            overwrite(file, &entry)
        };
        write().with_context(|| format!("Cannot remember this guest in {}", guests.display()))
    }

    /// Leaves the guest for another client.
    pub(super) fn release(&mut self) {
        self.held = None;
    }

    pub(super) fn forget(&mut self) -> anyhow::Result<()> {
        let Some((_, path)) = self.held.take() else { return Ok(()) };
        fs::remove_file(&path).with_context(|| format!("Cannot remove {}", path.display()))
    }
}
