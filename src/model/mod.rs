//! Plain data that the other modules share: ids, commands, effects and stored records.

mod barred;
mod bot;
mod command;
mod effects;
mod funds;
mod ids;
mod mutes;
mod spec;
pub(crate) mod stored;
mod time;

pub(crate) use barred::{Barred, Kick};
pub(crate) use bot::BotKind;
pub(crate) use command::{Absence, Command, Direction, Move, Opening, Play, Reply, Status, Wager};
pub(crate) use effects::{Audience, Delivery, Effects, Listening, News, Occupancy};
pub(crate) use funds::{Funds, check_rebuy};
pub(crate) use ids::{Address, Claim, ClubId, ClubRef, Identity, Marks, Origin, PlayerId, ServerId, SshKey, TableId};
pub(crate) use mutes::Mutes;
pub(crate) use spec::{Format, Kind, Lent, Policy, Rematch, Schedule, Spec};
pub(crate) use time::{Time, Timestamp};
