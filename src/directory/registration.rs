//! Whether a player is stored, and how they can be found again.

use blackjack_engine::Chips;

use crate::model::stored::{self, TokenHash, Totals};

/// Where a player stands with the store.
pub(super) struct Registration {
    kind: Kind,
    /// The chips that they started with.
    opening: Chips,
    is_stored: bool,
}

enum Kind {
    Guest {
        token: Option<TokenHash>,
        /// Their address had room for one more guest who lasts.
        is_admitted: bool,
    },
    Account,
}

impl Registration {
    pub(super) fn new_guest(opening: Chips) -> Registration {
        Registration { kind: Kind::Guest { token: None, is_admitted: false }, opening, is_stored: false }
    }

    pub(super) fn of(player: &stored::Player) -> Registration {
        let guest = Kind::Guest { token: player.profile.guest_token, is_admitted: !player.profile.is_brief };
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
        if let Kind::Guest { token, .. } = self.kind { token } else { None }
    }

    /// Whether they are forgotten soon after they go: they cannot come back, or would come back to nothing.
    pub(super) fn is_brief(&self, totals: &Totals, has_game: bool) -> bool {
        let Kind::Guest { token, is_admitted } = self.kind else { return false };
        token.is_none() || !is_admitted || !(totals.has_played() || has_game)
    }

    pub(super) fn set_guest_token(&mut self, hash: TokenHash) {
        if let Kind::Guest { token, .. } = &mut self.kind {
            *token = Some(hash);
        }
    }

    /// They are stored from now on. `admit` says whether a guest may last.
    pub(super) fn store(&mut self, admit: impl FnOnce() -> bool) {
        self.is_stored = true;
        if let Kind::Guest { is_admitted, .. } = &mut self.kind {
            *is_admitted = *is_admitted || admit();
        }
    }

    pub(super) fn make_account(&mut self) {
        self.kind = Kind::Account;
    }
}
