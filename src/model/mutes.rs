//! Those whom a player has chosen not to hear.

use blackjack_protocol::{Code, Error, Name};
use serde::{Deserialize, Serialize};

use super::PlayerId;

const MOST: usize = 100;

/// Each is a name's key, and whoever had that name then, so that a new name is no way round.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Mutes(Vec<(String, Option<PlayerId>)>);

impl Mutes {
    pub(crate) fn add(&mut self, name: &Name, holder: Option<PlayerId>) -> Result<(), Error> {
        let entry = (name.key(), holder);
        if self.0.contains(&entry) {
            return Ok(());
        }
        if self.0.len() == MOST {
            return Err(Error::new(Code::NotAllowed, format!("You can mute {MOST} names. Unmute one first.")));
        }
        self.0.push(entry);
        Ok(())
    }

    pub(crate) fn remove(&mut self, name: &Name, holder: Option<PlayerId>) {
        self.0.retain(|entry| !covers(entry, name, holder));
    }

    pub(crate) fn contains(&self, name: &Name, holder: PlayerId) -> bool {
        self.0.iter().any(|entry| covers(entry, name, Some(holder)))
    }
}

fn covers((key, muted): &(String, Option<PlayerId>), name: &Name, holder: Option<PlayerId>) -> bool {
    (holder.is_some() && *muted == holder) || *key == name.key()
}
