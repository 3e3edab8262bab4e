//! Clubs, and their seasons.

use blackjack_engine::Chips;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Chat, TableInfo, TournamentInfo, is_false};
use crate::Name;

/// Each may do all that those before it may.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    Member,
    Moderator,
    Owner,
}

impl Role {
    pub fn name(self) -> &'static str {
        match self {
            Role::Member => "member",
            Role::Moderator => "moderator",
            Role::Owner => "owner",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct ClubView {
    pub name: Name,
    /// Whoever has it can join.
    pub invitation: String,
    /// The receiver's.
    pub role: Role,
    /// The number of the present one.
    pub season: u32,
    /// In the order that they joined.
    pub members: Vec<Member>,
    pub tables: Vec<TableInfo>,
    pub tournaments: Vec<TournamentInfo>,
    /// The latest lines, oldest first.
    pub chat: Vec<Chat>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Member {
    pub name: Name,
    pub role: Role,
    pub account: bool,
    #[serde(default, skip_serializing_if = "is_false")]
    pub admin: bool,
    pub online: bool,
    /// Where they sit or watch, if the receiver could go there too.
    pub table: Option<Name>,
}

/// A line of the lobby.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct ClubInfo {
    pub name: Name,
    /// The receiver's.
    pub role: Role,
    pub members: u32,
    pub online: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Season {
    pub club: Name,
    /// From 1.
    pub number: u32,
    /// How many the club has had, the present one included.
    pub seasons: u32,
    pub closed: bool,
    /// Once it is closed: whoever came first, which a full tie shares.
    pub champions: Vec<Name>,
    /// The most points first, and then the most wins.
    pub players: Vec<SeasonPlayer>,
    /// Oldest first.
    pub results: Vec<SeasonResult>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct SeasonPlayer {
    /// Those who tie share one.
    pub place: u32,
    /// Null for an account that has been deleted.
    pub name: Option<Name>,
    #[serde(default, skip_serializing_if = "is_false")]
    pub admin: bool,
    /// One for each person who finished behind them.
    pub points: u32,
    pub played: u32,
    pub wins: u32,
    /// Their points after each of the `results`.
    pub race: Vec<u32>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct SeasonResult {
    /// The tournament's.
    pub name: Name,
    /// Seconds since 1970, UTC.
    pub time: u64,
    /// The best 50.
    pub places: Vec<SeasonPlace>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct SeasonPlace {
    pub place: u32,
    /// Null for an account that has been deleted.
    pub name: Option<Name>,
    #[serde(default, skip_serializing_if = "is_false")]
    pub admin: bool,
    pub bot: bool,
    pub chips: Chips,
    pub points: u32,
}
