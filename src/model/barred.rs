//! Those who have been removed from a table or a tournament. It is stored as it is.

use std::collections::VecDeque;
use std::ops::Range;

use blackjack_protocol::{Code, Error, Name};
use serde::{Deserialize, Serialize};

use super::{Address, Identity, PlayerId, Timestamp};

/// Past this many, the earliest removal is forgotten.
const MOST: usize = 1000;
const MOST_LISTED: usize = 100;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Kick {
    pub(crate) name: Name,
    /// An admin need be neither the maker nor there.
    pub(crate) by_admin: bool,
    /// Whoever first connects from the same address in this time is kept out too.
    pub(crate) newcomers: Range<Timestamp>,
}

/// The latest first.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Barred(VecDeque<Bar>);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
enum Bar {
    Whole {
        id: PlayerId,
        name: Name,
        address: Address,
        newcomers: Range<Timestamp>,
        by_admin: bool,
    },
    /// As earlier releases' tables kept one, with its name's key.
    Named(PlayerId, String),
    /// As their tournaments did.
    Bare(PlayerId),
}

impl Bar {
    fn id(&self) -> PlayerId {
        let (Bar::Whole { id, .. } | Bar::Named(id, _) | Bar::Bare(id)) = self;
        *id
    }

    fn name(&self) -> Name {
        match self {
            Bar::Whole { name, .. } => name.clone(),
            Bar::Named(id, key) => key.parse().unwrap_or_else(|_| id.guest_name()),
            Bar::Bare(id) => id.guest_name(),
        }
    }

    fn covers_newcomer(&self, who: &Identity) -> bool {
        matches!(self, Bar::Whole { address, newcomers, .. }
            if *address == who.origin.address && newcomers.contains(&who.origin.born))
    }
}

impl Barred {
    pub(crate) fn add(&mut self, who: &Identity, kick: &Kick) -> Result<(), Error> {
        if who.marks.admin {
            return Err(Error::new(Code::NotAllowed, format!("{} is an admin, and cannot be removed.", who.name)));
        }
        let (id, name, address) = (who.id, who.name.clone(), who.origin.address);
        self.0.truncate(MOST - 1);
        self.0.push_front(Bar::Whole { id, name, address, newcomers: kick.newcomers.clone(), by_admin: kick.by_admin });
        Ok(())
    }

    /// Lets back the latest who went by this name, and returns who that was.
    pub(crate) fn remove(&mut self, name: &Name, by_admin: bool) -> Result<PlayerId, Error> {
        let found = self.0.iter().find(|bar| bar.name().key() == name.key()).map(Bar::id);
        let id =
            found.ok_or_else(|| Error::new(Code::NoSuchPlayer, format!("Nobody called {name} has been removed.")))?;
        if !by_admin && self.0.iter().any(|bar| bar.id() == id && matches!(bar, Bar::Whole { by_admin: true, .. })) {
            return Err(Error::new(
                Code::NotAllowed,
                format!("An admin removed {name}, so only an admin can undo it."),
            ));
        }
        self.0.retain(|bar| bar.id() != id);
        Ok(id)
    }

    pub(crate) fn contains(&self, id: PlayerId) -> bool {
        self.0.iter().any(|bar| bar.id() == id)
    }

    pub(crate) fn names(&self) -> Vec<Name> {
        self.0.iter().take(MOST_LISTED).map(Bar::name).collect()
    }

    /// `place` is `table` or `tournament`.
    pub(crate) fn admit(&self, who: &Identity, place: &str) -> Result<(), Error> {
        let message = if who.marks.admin {
            return Ok(());
        } else if self.contains(who.id) {
            format!("You have been removed from that {place}.")
        } else if self.0.iter().any(|bar| bar.covers_newcomer(who)) {
            format!(
                "Someone at your address has been removed from that {place}, so it takes no newcomer from there. If \
                 you had an account before that, log in."
            )
        } else {
            return Ok(());
        };
        Err(Error::new(Code::NotAllowed, message).advise("play", "find another"))
    }
}
