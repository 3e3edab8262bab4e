//! What people say to each other, and what is reported of it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::is_false;
use crate::Name;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Chat {
    pub name: Name,
    #[serde(default, skip_serializing_if = "is_false")]
    pub admin: bool,
    pub text: String,
    /// Set if it was said to a club.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub club: Option<Name>,
    /// Counts a club's lines, or a table's since the last restart. It is 0 after a podium.
    #[serde(default)]
    pub number: u64,
    /// It was said earlier, and is sent on coming back. The receiver may have had it already.
    #[serde(default, skip_serializing_if = "is_false")]
    pub earlier: bool,
}

/// Someone has opened a table or a tournament, and asks the receiver to `join` it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Invited {
    pub table: Name,
    pub from: Name,
    pub reason: Occasion,
    /// A whole sentence, to which a client adds its own way to join.
    pub message: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Occasion {
    /// It is for one of the receiver's clubs.
    Club,
    /// It is for everyone at the receiver's table.
    Table,
    /// It is the rematch of the receiver's last tournament.
    Rematch,
}

/// A player's report, or an act of moderation.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Report {
    pub number: u64,
    /// Seconds since 1970, UTC.
    pub time: u64,
    pub kind: ReportKind,
    /// Null for the host's own commands.
    pub by: Option<Name>,
    /// Whom it is about. An announcement has nobody.
    pub name: Option<Name>,
    pub minutes: Option<f64>,
    /// Or an announcement's text.
    pub reason: Option<String>,
    /// With a player's report: the latest lines that they had been sent.
    pub chat: Vec<Chat>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum ReportKind {
    Report,
    Kick,
    Unkick,
    Silence,
    Ban,
    Unban,
    Announce,
    MakeAdmin,
    UndoAdmin,
}
