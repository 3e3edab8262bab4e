//! Tournaments, as their entrants and the lobby see them.

use blackjack_engine::{Chips, Rules};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Settings;
use crate::Name;
use crate::request::Raise;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum TournamentState {
    /// It has not started, and anyone may enter.
    #[default]
    Entering,
    Playing,
    /// The receiver's table has finished its stage, and others have not.
    Waiting,
    Over,
}

/// All that the receiver knows of a tournament. It comes on arriving, and whenever any of it changes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct TournamentView {
    pub name: Name,
    /// Only its members may come.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub club: Option<Name>,
    pub state: TournamentState,
    /// It was made with `cards` or `seed`, so it is unlisted and unranked.
    pub practice: bool,
    /// Who may start and pause it; null for one that the host has scheduled.
    pub maker: Option<Name>,
    pub rules: Rules,
    pub settings: Settings,
    /// What everyone starts each stage with.
    pub chips: u32,
    /// The length of each stage.
    pub rounds: u32,
    /// The rounds after which the lowest stack is out.
    pub eliminate: Vec<u32>,
    /// How many go on from each table, where there are several.
    pub advance: u8,
    /// The rounds of each stage from which the lowest bet is higher.
    #[serde(default)]
    pub raise: Vec<Raise>,
    /// People may enter until this round of the first stage ends.
    #[serde(default)]
    pub late_entry: u32,
    /// It has started, and the receiver could still enter.
    #[serde(default)]
    pub can_enter_late: bool,
    /// No clock runs and nothing is dealt. Hands that are in play can be finished.
    #[serde(default)]
    pub paused: bool,
    pub entrants: u32,
    /// The first 100 entrants, until the start.
    pub players: Vec<Name>,
    /// Those of the `players` who are.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub admins: Vec<Name>,
    /// The seconds until a scheduled one starts.
    pub starts_in: Option<f64>,
    /// Counts from 1, and is 0 before the start.
    pub stage: u32,
    /// Whether this stage has one table, whose winner wins the tournament.
    pub is_final: bool,
    /// This stage's tables, any of which can be watched.
    pub tables: Vec<Name>,
    /// The round of this stage at the receiver's table. It passes `rounds` in a playoff.
    pub round: u32,
    /// The rounds to come after this one, unless there is a playoff.
    pub rounds_left: u32,
    /// Whether this is an extra round, to break a tie.
    pub playoff: bool,
    /// The seat that bets, is dealt to and plays first.
    pub button: Option<u8>,
    /// Who has the most chips at the receiver's table; null while the best two are level.
    pub leader: Option<ChipLeader>,
    /// The receiver's place at their table or, once they are out, in the tournament.
    pub place: Option<u32>,
    /// False for someone who only watches.
    pub entered: bool,
    pub out: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct ChipLeader {
    pub name: Name,
    pub chips: Chips,
}

/// This seat must bet now. The turn ends with the seat's `bet`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct BetTurn {
    pub seat: u8,
    /// The time left; null with no clock, and 0 if its bet follows at once.
    pub seconds: Option<f64>,
}

/// How a tournament ended. `lobby` follows.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct TournamentOver {
    pub name: Name,
    /// Best first.
    pub places: Vec<Placing>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Placing {
    pub place: u32,
    pub name: Name,
    #[serde(default, skip_serializing_if = "super::is_false")]
    pub admin: bool,
    /// What they had when their last stage ended.
    pub chips: Chips,
    /// The stage and the round that they last played.
    #[serde(default)]
    pub stage: u32,
    #[serde(default)]
    pub round: u32,
    /// For someone who did not play to the end: `out in round 4 of stage 1`.
    pub note: Option<String>,
}

/// A line of the lobby.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct TournamentInfo {
    pub name: Name,
    /// Only its members may come.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub club: Option<Name>,
    pub state: TournamentState,
    /// The rules as one would type them: `casino decks=2`.
    pub game: String,
    pub rounds: u32,
    pub chips: u32,
    pub entrants: u32,
    /// The seconds until a scheduled one starts.
    pub starts_in: Option<f64>,
    /// It is under way with the receiver still in it, so `join` takes them back to their seat.
    #[serde(default)]
    pub rejoin: bool,
    /// It has started, and people can still enter.
    #[serde(default)]
    pub can_enter_late: bool,
}

impl TournamentInfo {
    /// Its `game` in plain words or, if that has rules of a later release, as it came.
    pub fn game_name(&self) -> String {
        self.game.parse().map_or_else(|_| crate::printable(&self.game), |rules| crate::words::game_name(&rules))
    }
}

impl From<&TournamentView> for TournamentInfo {
    fn from(view: &TournamentView) -> TournamentInfo {
        let &TournamentView { state, rounds, chips, entrants, starts_in, can_enter_late, .. } = view;
        let (name, club, game) = (view.name.clone(), view.club.clone(), view.rules.to_string());
        TournamentInfo { name, club, state, game, rounds, chips, entrants, starts_in, rejoin: false, can_enter_late }
    }
}

/// The tournaments that a player has finished.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct TournamentRecord {
    pub played: u64,
    pub won: u64,
    /// The accounts that finished behind the player, which is what the leaderboard counts.
    pub beaten: u64,
    /// The latest 20, newest first.
    pub results: Vec<TournamentResult>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct TournamentResult {
    /// The tournament's.
    pub name: Name,
    /// Seconds since 1970, UTC.
    pub time: u64,
    pub place: u32,
    pub entrants: u32,
    pub chips: Chips,
}
