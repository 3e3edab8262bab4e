//! Plain data that the other modules share: ids, commands, effects and stored records.

mod bankroll;
mod command;
mod effects;
mod ids;
mod mutes;
mod spec;
pub(crate) mod stored;
mod time;

pub(crate) use bankroll::{Bankroll, Funds, check_rebuy};
pub(crate) use command::{Absence, Command, Move, Reply};
pub(crate) use effects::{Audience, Commit, Decision, Effects, Listening, News, Occupancy, Played, Reviewable, Save};
pub(crate) use ids::{Address, Identity, PlayerId, TableId};
pub(crate) use mutes::Mutes;
pub(crate) use spec::{Kind, Policy, Practice, Spec};
pub(crate) use time::Time;
