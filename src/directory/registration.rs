//! Whether a player is stored, and how they can be found again.

use blackjack_engine::Chips;

use crate::model::stored::{self, TokenHash};

/// Where a player stands with the store.
pub(super) struct Registration {
    kind: Kind,
    /// The chips that they started with.
    opening: Chips,
    is_stored: bool,
}

enum Kind {
    Guest { token: Option<TokenHash> },
    Account,
}

impl Registration {
    pub(super) fn new_guest(opening: Chips) -> Registration {
        Registration { kind: Kind::Guest { token: None }, opening, is_stored: false }
    }

    pub(super) fn of(player: &stored::Player) -> Registration {
        let guest = Kind::Guest { token: player.profile.guest_token };
        let kind = if player.password_hash.is_some() { Kind::Account } else { guest };
        Registration { kind, opening: player.profile.opening, is_stored: true }
    }

    pub(super) fn opening(&self) -> Chips {
        self.opening
    }

    pub(super) fn is_account(&self) -> bool {
        matches!(self.kind, Kind::Account)
    }

    pub(super) fn is_stored(&self) -> bool {
        self.is_stored
    }

    pub(super) fn guest_token(&self) -> Option<TokenHash> {
        if let Kind::Guest { token } = self.kind { token } else { None }
    }

    /// Whether they are forgotten soon after they go, since they cannot come back.
    pub(super) fn is_brief(&self) -> bool {
        matches!(self.kind, Kind::Guest { token: None })
    }

    /// Whoever has a token is stored.
    pub(super) fn set_guest_token(&mut self, hash: TokenHash) {
        if let Kind::Guest { token } = &mut self.kind {
            (*token, self.is_stored) = (Some(hash), true);
        }
    }

    pub(super) fn store(&mut self) {
        self.is_stored = true;
    }

    pub(super) fn make_account(&mut self) {
        self.kind = Kind::Account;
    }
}
