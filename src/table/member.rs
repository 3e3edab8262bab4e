//! Those who hold seats at a table.

use blackjack_engine::PlayerId;
use blackjack_protocol::message::Departure;
use blackjack_strategy::Player;

use crate::mail::Mailbox;
use crate::players::Identity;
use crate::record::Decision;

/// Missing this many clocks in a row means not being waited for.
const MISSES_TO_IDLE: u8 = 2;

pub(super) struct Person {
    pub(super) who: Identity,
    pub(super) mailbox: Mailbox,
    pub(super) player: PlayerId,
    pub(super) presence: Presence,
    /// Has lost their connection, and may be back.
    pub(super) away: bool,
    pub(super) passed: bool,
    /// To be removed once the round is over.
    pub(super) unwelcome: bool,
    pub(super) last_bet: Option<u32>,
    pub(super) missed_clocks: u8,
    pub(super) idle_rounds: u8,
    pub(super) decisions: Vec<Decision>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Presence {
    /// Holds a seat while they leave their last place. Nobody sees them yet.
    Arriving,
    Seated,
    /// Still hears what the present command causes. No reason is given to one who is not going to the lobby.
    Departing(Option<Departure>),
    /// Has left, but has a stake in the open round.
    Gone,
}

impl Person {
    pub(super) fn arriving(who: Identity, mailbox: Mailbox, player: PlayerId) -> Person {
        Person {
            who,
            mailbox,
            player,
            presence: Presence::Arriving,
            away: false,
            passed: false,
            unwelcome: false,
            last_bet: None,
            missed_clocks: 0,
            idle_rounds: 0,
            decisions: Vec::new(),
        }
    }

    pub(super) fn is_seated(&self) -> bool {
        self.presence == Presence::Seated
    }

    pub(super) fn has_left(&self) -> bool {
        matches!(self.presence, Presence::Departing(_) | Presence::Gone)
    }

    pub(super) fn is_idle(&self) -> bool {
        self.missed_clocks >= MISSES_TO_IDLE
    }

    pub(super) fn miss_clock(&mut self) {
        self.missed_clocks = self.missed_clocks.saturating_add(1);
    }
}

pub(super) struct SeatedBot {
    pub(super) name: blackjack_protocol::Name,
    pub(super) player: PlayerId,
    pub(super) mind: Box<dyn Player>,
    /// To be sent away once the round is over.
    pub(super) unwelcome: bool,
}
