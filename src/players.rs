//! Who is on the server: every session, by its name, its token and its account.

use std::collections::{BTreeMap, HashMap, hash_map::Entry};

use blackjack_protocol::Name;
use parking_lot::Mutex;

use crate::credentials::TokenHash;
use crate::mail::{Mail, Mailbox};
use crate::store::AccountId;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct SessionId(pub(crate) u64);

/// How a table knows a person.
#[derive(Clone, Debug)]
pub(crate) struct Identity {
    pub(crate) session: SessionId,
    pub(crate) name: Name,
    pub(crate) account: Option<AccountId>,
}

impl Identity {
    /// The same person, even under another name or after coming back to their account.
    pub(crate) fn is(&self, other: &Identity) -> bool {
        self.session == other.session || (self.account.is_some() && self.account == other.account)
    }
}

/// Something that only one session may hold at a time.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Claim {
    /// A guest's name, or one being registered. The store keeps accounts' names unique.
    Name(String),
    GuestToken(TokenHash),
    Account(AccountId),
}

#[derive(Default)]
pub(crate) struct Players(Mutex<Registry>);

#[derive(Default)]
struct Registry {
    sessions: BTreeMap<SessionId, Mailbox>,
    claims: HashMap<Claim, SessionId>,
    opened: u64,
    closing: bool,
}

impl Players {
    pub(crate) fn open(&self, mailbox: Mailbox) -> SessionId {
        let mut registry = self.0.lock();
        if registry.closing {
            mailbox.send(Mail::Stop);
        }
        registry.opened += 1;
        let session = SessionId(registry.opened);
        registry.sessions.insert(session, mailbox);
        session
    }

    pub(crate) fn close(&self, session: SessionId) {
        self.0.lock().sessions.remove(&session);
    }

    /// Whether the session now holds the claim.
    pub(crate) fn claim(&self, claim: Claim, session: SessionId) -> bool {
        *self.0.lock().claims.entry(claim).or_insert(session) == session
    }

    pub(crate) fn release(&self, claim: Claim, session: SessionId) {
        if let Entry::Occupied(held) = self.0.lock().claims.entry(claim)
            && *held.get() == session
        {
            held.remove();
        }
    }

    pub(crate) fn is_held_by(&self, claim: &Claim, session: SessionId) -> bool {
        self.0.lock().claims.get(claim) == Some(&session)
    }

    pub(crate) fn holder(&self, claim: &Claim) -> Option<Mailbox> {
        let registry = self.0.lock();
        registry.sessions.get(registry.claims.get(claim)?).cloned()
    }

    pub(crate) fn stop_all(&self) {
        let mut registry = self.0.lock();
        registry.closing = true;
        for mailbox in registry.sessions.values() {
            mailbox.send(Mail::Stop);
        }
    }
}

const GUEST_PREFIX: &str = "guest-";

pub(crate) fn guest_name(session: SessionId) -> Name {
    let number = session.0 % 10u64.pow(14);
    format!("{GUEST_PREFIX}{number}").parse().expect("the prefix and 14 digits make a name")
}

pub(crate) fn bot_name(kind: &str, seat: u8) -> Name {
    format!("{kind}-bot{seat}").parse().expect("bots' kinds are short words")
}

/// Names that the server gives out, or that would make the dealer's words misleading.
pub(crate) fn is_reserved(name: &Name) -> bool {
    let key = name.key();
    let stem = key.trim_end_matches(|c: char| c.is_ascii_digit());
    let is_bot = |kind: &str| blackjack_strategy::Bot::all().iter().any(|bot| bot.name() == kind);
    let is_given_out = stem == GUEST_PREFIX || stem.strip_suffix("-bot").is_some_and(is_bot);
    matches!(key.as_str(), "dealer" | "you") || (is_given_out && stem != key)
}
