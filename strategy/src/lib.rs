//! Exact blackjack odds, charts, counting and computer players.
//!
//! A [`Situation`] values one decision and an [`Analysis`] a whole game, both by enumeration.
//! Charts and the counter's indices are derived from those values; none is typed in.

mod analysis;
mod chart;
mod counting;
mod luck;
mod named;
mod observation;
mod odds;
mod plan;
mod playbook;
pub mod players;
mod position;
pub mod side_bets;
mod situation;
pub mod trainer;
pub mod twentyone;
mod values;

pub use analysis::Analysis;
pub use chart::{Cell, Chart, Row};
pub use counting::{
    BadSystem, Count, DeckEstimate, Deviation, Effects, Index, Indices, Listed, Method, Plays, Rounding, RunningCount,
    System, TwoMeanings,
};
pub use luck::Luck;
pub use observation::Observation;
pub use odds::{Evaluation, Leak};
pub use plan::{BadPlan, Change, Entry, Known, Plan, Ramp, Stake, Strategy};
pub use playbook::Playbook;
pub use players::{Bot, Player, UnknownBot};
pub use situation::{Impossible, Mistake, Situation};
pub use values::Values;
