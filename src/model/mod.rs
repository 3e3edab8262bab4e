//! Plain data that the other modules share: ids, commands, effects and stored records.

mod bankroll;
mod bot;
mod command;
mod effects;
mod ids;
mod mutes;
mod spec;
pub(crate) mod stored;
mod time;

pub(crate) use bankroll::{Bankroll, Funds, check_rebuy};
pub(crate) use bot::BotKind;
pub(crate) use command::{Absence, Command, Direction, Move, Opening, Play, Reply, Wager};
pub(crate) use effects::{Audience, Commit, Delivery, Effects, Listening, News, Occupancy, Played, Save};
pub(crate) use ids::{Address, Identity, PlayerId, ServerId, TableId};
pub(crate) use mutes::Mutes;
pub(crate) use spec::{Format, Kind, Lent, Policy, Rematch, Schedule, Spec};
pub(crate) use time::Time;
