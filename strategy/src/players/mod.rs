//! Computer players. Tables seat them by name as a [`Bot`]; the simulator uses the types themselves.

mod bot;
mod counter;
mod lapses;
mod simple;
pub mod tournament;

use blackjack_engine::{Action, BetLimits, Chips, Event, View};

pub use bot::{Bot, UnknownBot};
pub(crate) use counter::VARIANCE;
pub use counter::{Counter, Perfect};
pub use simple::{Basic, Cautious, Dealer, Random};

/// Someone at a table, who sees only what a seated person sees.
pub trait Player: Send {
    /// Is shown each event at the table, in order.
    fn observe(&mut self, event: &Event);

    /// Whole chips that `balance` covers and `limits` allow, or `None` to sit the round out.
    fn bet(&mut self, balance: Chips, limits: BetLimits) -> Option<u32>;

    /// One of `view.actions`.
    fn act(&mut self, view: &View) -> Action;
}

/// The legal bet nearest to `wanted` that `balance` covers.
#[inline]
pub(crate) fn affordable(wanted: u32, balance: Chips, limits: BetLimits) -> Option<u32> {
    let wanted = wanted.min(limits.max()).max(limits.min());
    if Chips::whole(wanted) <= balance {
        return Some(wanted);
    }
    u32::try_from(balance.tenths() / 10).ok().filter(|&all| all >= limits.min())
}
