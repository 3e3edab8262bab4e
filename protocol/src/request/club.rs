//! Requests about a club.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Name;

/// With an `invitation`, join that club. With only a `name`, see that club, or make it if there is none.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct AskClub {
    /// Someone in one club may leave it out.
    pub name: Option<Name>,
    /// The code, or a link that has it.
    pub invitation: Option<String>,
    pub action: Option<ClubAction>,
    /// Whom the action is about.
    pub member: Option<Name>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum ClubAction {
    /// Never makes a club.
    Show,
    Leave,
    NewInvitation,
    /// Also replaces the invitation, which the member knows.
    Remove,
    /// Make a member a moderator, who may remove members and replace the invitation.
    Promote,
    Demote,
    HandOver,
    Delete,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct AskSeason {
    /// Someone in one club may leave it out.
    pub club: Option<Name>,
    /// An earlier season.
    pub number: Option<u32>,
    /// End the present one, and begin the next.
    pub close: Option<bool>,
}
