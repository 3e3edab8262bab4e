//! What players and tables go by.

use std::fmt;
use std::net::{IpAddr, Ipv6Addr};

use blackjack_protocol::Name;
use blackjack_protocol::message::Chat;
use serde::{Deserialize, Serialize};

use super::Timestamp;

/// A guest's or an account's, for good: it outlasts connections, names and restarts. Clients never see it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) struct PlayerId(pub(crate) i64);

impl PlayerId {
    pub(crate) const GUEST_PREFIX: &str = "guest-";

    /// What they are called until they choose a name.
    pub(crate) fn guest_name(self) -> Name {
        let number = self.0.rem_euclid(10i64.pow(14));
        format!("{}{number}", Self::GUEST_PREFIX).parse().expect("the prefix and 14 digits make a name")
    }

    /// Whose name this is, if it is one that [`PlayerId::guest_name`] gives.
    pub(crate) fn of_guest(name: &Name) -> Option<PlayerId> {
        name.key().strip_prefix(Self::GUEST_PREFIX)?.parse().ok().map(PlayerId)
    }
}

/// One connection's right to act for a player. The store numbers claims, and only the latest counts.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Claim {
    pub(crate) player: PlayerId,
    pub(crate) number: u64,
}

/// Tells a table from a later one with the same name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) struct TableId(pub(crate) i64);

/// Tells a club from a later one with the same name. It is random.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct ClubId(pub(crate) i64);

/// How a table knows its club.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct ClubRef {
    pub(crate) id: ClubId,
    pub(crate) name: Name,
}

/// One run of one server. It is random, and never used again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct ServerId(pub(crate) i64);

impl ServerId {
    /// Far from both the ids that players are given and the end of the range.
    pub(crate) fn from_random(bits: u64) -> ServerId {
        ServerId((bits >> 3 | 1 << 61) as i64)
    }
}

/// How a table knows a person.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Identity {
    pub(crate) id: PlayerId,
    pub(crate) name: Name,
    pub(crate) is_account: bool,
    pub(crate) marks: Marks,
    pub(crate) origin: Origin,
}

impl Identity {
    /// For someone who has no connection to ask.
    pub(crate) fn absent(id: PlayerId, name: Name) -> Identity {
        let origin = Origin { address: Address::UNKNOWN, born: Timestamp::default() };
        Identity { id, name, is_account: false, marks: Marks::default(), origin }
    }

    pub(crate) fn says(&self, text: String) -> Chat {
        Chat { name: self.name.clone(), admin: self.marks.admin, text, club: None, number: 0, earlier: false }
    }
}

/// What others are shown beside a name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Marks {
    pub(crate) admin: bool,
    /// A program that has said so.
    pub(crate) bot: bool,
}

impl Marks {
    pub(crate) fn is_none(&self) -> bool {
        *self == Marks::default()
    }
}

/// What tells someone who has been shut out, and has opened a new tab, from the others at their address.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Origin {
    pub(crate) address: Address,
    /// When they first connected, as a guest.
    pub(crate) born: Timestamp,
}

/// Where a connection comes from. One IPv6 customer holds a whole /64, so that counts as one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Address(IpAddr);

impl Address {
    /// For someone who is given a seat while they have no connection.
    pub(crate) const UNKNOWN: Address = Address(IpAddr::V6(Ipv6Addr::UNSPECIFIED));
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl From<IpAddr> for Address {
    fn from(ip: IpAddr) -> Address {
        match ip.to_canonical() {
            IpAddr::V6(ip) => Address(Ipv6Addr::from_bits(ip.to_bits() >> 64 << 64).into()),
            v4 => Address(v4),
        }
    }
}

/// The SHA-256 fingerprint of a public key that has signed for a connection.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct SshKey(pub(crate) [u8; 32]);
