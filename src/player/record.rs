//! Who a player is, how they come back, and what waits for them when they do.

use blackjack_engine::Chips;
use blackjack_protocol::Name;
use blackjack_protocol::request::Secret;

use super::learning::Learning;
use crate::clock::Clock;
use crate::mail::Presence;
use crate::model::stored::{self, Profile, TokenHash, Totals, Unfinished};
use crate::model::{Absence, Address, Claim, Identity, Marks, Origin, PlayerId};
use crate::store::{Pending, Store};

/// A connection that lasts is noted this often, in seconds, so that a crash does not make its guest look long gone.
const SEEN_EVERY: u64 = 3600;

/// Dropping it tells the store that they have gone.
pub(crate) struct Player {
    presence: Presence,
    name: Name,
    is_account: bool,
    /// As the store last said, and as this connection has.
    marks: Marks,
    origin: Origin,
    /// No ban on their address is older than they are, which then holds for good.
    is_vetted: bool,
    /// The chips that they started with.
    opening: Chips,
    token: Token,
    unfinished: Box<Unfinished>,
    learning: Learning,
    /// When they were last saved. `None` for a guest who has done nothing worth keeping.
    saved: Option<u64>,
    /// Whether a save has been waited for, so that any server can read them.
    is_written: bool,
    store: Store,
    clock: Clock,
}

enum Token {
    None,
    /// A code that was handed over unasked.
    Offered(Secret),
    Known(Secret),
}

impl Drop for Player {
    fn drop(&mut self) {
        if self.is_stored() {
            self.store.release(self.claim(), self.clock.date());
        }
    }
}

impl Player {
    pub(crate) fn guest(presence: Presence, address: Address, opening: Chips, store: Store, clock: Clock) -> Player {
        let (name, unfinished, learning) = (presence.claim().player.guest_name(), Box::default(), Learning::default());
        Player {
            presence,
            name,
            is_account: false,
            marks: Marks::default(),
            origin: Origin { address, born: clock.timestamp() },
            is_vetted: false,
            opening,
            token: Token::None,
            unfinished,
            learning,
            saved: None,
            is_written: false,
            store,
            clock,
        }
    }

    /// For one whom the store has just let this connection claim.
    pub(crate) fn claimed(presence: Presence, address: Address, token: Secret, store: Store, clock: Clock) -> Player {
        let mut player = Player::guest(presence, address, Chips::ZERO, store, clock);
        (player.token, player.saved, player.is_written) = (Token::Known(token), Some(clock.date()), true);
        player
    }

    pub(crate) fn load(&mut self, stored::Player { profile, password_hash, is_admin, .. }: stored::Player) {
        (self.name, self.opening, self.is_account) = (profile.name, profile.opening, password_hash.is_some());
        (self.marks.admin, self.origin.born) = (is_admin, profile.born);
        *self.unfinished = profile.unfinished;
    }

    pub(crate) fn id(&self) -> PlayerId {
        self.claim().player
    }

    pub(crate) fn claim(&self) -> Claim {
        self.presence.claim()
    }

    pub(crate) fn name(&self) -> &Name {
        &self.name
    }

    pub(crate) fn identity(&self) -> Identity {
        let Player { is_account, marks, origin, .. } = *self;
        Identity { id: self.id(), name: self.name.clone(), is_account, marks, origin }
    }

    pub(crate) fn marks(&self) -> Marks {
        self.marks
    }

    /// Whoever changes them must tell the player's table.
    pub(crate) fn marks_mut(&mut self) -> &mut Marks {
        &mut self.marks
    }

    pub(crate) fn is_vetted(&self) -> bool {
        self.is_vetted || self.is_account
    }

    pub(crate) fn note_vetted(&mut self) {
        self.is_vetted = true;
    }

    pub(crate) fn is_account(&self) -> bool {
        self.is_account
    }

    /// Whether they are a guest with a name of their own choosing, which they lose to anyone while they are away.
    pub(crate) fn has_borrowed_name(&self) -> bool {
        !self.is_account && self.name != self.id().guest_name()
    }

    pub(crate) fn opening(&self) -> Chips {
        self.opening
    }

    /// For a name that the store has given them.
    pub(crate) fn rename(&mut self, name: Name) {
        self.name = name;
    }

    pub(crate) fn make_account(&mut self, name: Name, token: Secret) {
        (self.name, self.is_account, self.token) = (name, true, Token::Known(token));
    }

    pub(crate) fn token(&self) -> Option<&Secret> {
        if let Token::Offered(token) | Token::Known(token) = &self.token { Some(token) } else { None }
    }

    pub(crate) fn set_token(&mut self, token: Secret, was_asked_for: bool) {
        self.token = if was_asked_for { Token::Known(token) } else { Token::Offered(token) };
    }

    /// How likely they are to be back after a drop.
    pub(crate) fn absence(&self) -> Absence {
        match self.token {
            Token::None => Absence::Final,
            Token::Offered(_) => Absence::Unsure,
            Token::Known(_) => Absence::Expected,
        }
    }

    pub(crate) fn unfinished(&self) -> &Unfinished {
        &self.unfinished
    }

    /// Whoever changes it must save the player.
    pub(crate) fn unfinished_mut(&mut self) -> &mut Unfinished {
        &mut self.unfinished
    }

    pub(crate) fn learning(&self) -> &Learning {
        &self.learning
    }

    pub(crate) fn learning_mut(&mut self) -> &mut Learning {
        &mut self.learning
    }

    pub(crate) fn is_stored(&self) -> bool {
        self.saved.is_some()
    }

    pub(crate) fn is_written(&self) -> bool {
        self.is_written
    }

    fn profile(&mut self) -> Profile {
        let guest_token = self.token().filter(|_| !self.is_account).map(TokenHash::of);
        Profile {
            name: self.name.clone(),
            opening: self.opening,
            guest_token,
            is_brief: !self.is_account && guest_token.is_none(),
            seen: *self.saved.insert(self.clock.date()),
            born: self.origin.born,
            unfinished: Unfinished::clone(&self.unfinished),
        }
    }

    /// Also adds to their totals. False if another connection has claimed them.
    pub(crate) fn save(&mut self, added: Totals) -> Pending<bool> {
        let profile = self.profile();
        self.is_written = true;
        self.store.save_player(self.claim(), self.origin.address, profile, added)
    }

    pub(crate) fn save_soon(&mut self, added: Totals) {
        let profile = self.profile();
        self.store.save_player_soon(self.claim(), self.origin.address, profile, added);
    }

    pub(crate) fn note_visit(&mut self) {
        if self.saved.is_some_and(|saved| saved + SEEN_EVERY < self.clock.date()) {
            self.save_soon(Totals::default());
        }
    }
}
