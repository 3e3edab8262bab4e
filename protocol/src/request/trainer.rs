//! The requests of the trainer.

use blackjack_engine::{Rules, SystemName, WantedCard};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::RuleChanges;
use super::create::rules_from;
use crate::message::{CoachLevel, DrillKind};
use crate::{Code, Error};

/// Choose how hints, corrections and reviews are judged. With neither field, ask how that is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SetCoach {
    pub level: Option<CoachLevel>,
    /// What `count`, the `counter` level and the drills go by.
    pub system: Option<SystemName>,
}

/// Start a drill, which lasts until `leave`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct StartDrill {
    /// By default `basic`.
    pub kind: Option<DrillKind>,
    /// For `basic`: `all`, `hard`, `soft`, `pairs`, `surrender` or `free`.
    pub part: Option<String>,
    /// For `count`: `singles`, `pairs` or `rounds`.
    pub show: Option<String>,
    /// For `count`: about how many cards each question has.
    pub length: Option<u32>,
    /// For `count`: how long each card, pair or round is shown.
    pub seconds: Option<f64>,
    /// For `indices`, `count` and `truecount`. By default, the sender's own.
    pub system: Option<SystemName>,
    pub preset: Option<String>,
    pub rules: Option<RuleChanges>,
    pub seed: Option<u64>,
}

impl StartDrill {
    /// `None` if it names no preset and no rule.
    pub fn rules(&self) -> Result<Option<Rules>, Error> {
        named_rules(&self.preset, &self.rules)
    }

    /// The kind, provided that every option given belongs to it.
    pub fn kind(&self) -> Result<DrillKind, Error> {
        let kind = self.kind.unwrap_or_default();
        let is_paced = self.show.is_some() || self.length.is_some() || self.seconds.is_some();
        let fault = match kind {
            DrillKind::Learn if self.rules.is_some() => "The guided hands take a game, such as free-bet, but no rules.",
            _ if self.part.is_some() && kind != DrillKind::Basic => "Only the basic drill has parts.",
            _ if self.system.is_some() && !kind.counts() => {
                "Only the indices, count and truecount drills take a system."
            }
            _ if is_paced && kind != DrillKind::Count => "Only the count drill takes show, length and seconds.",
            _ => return Ok(kind),
        };
        Err(Error::new(Code::BadRequest, fault))
    }
}

/// Answer a drill's question with a number.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct GiveAnswer {
    pub value: f64,
    /// The question's `number`, to answer only that one.
    pub turn: Option<u64>,
    /// How long it took, from a client that shows a question some time after it is asked.
    pub seconds: Option<f64>,
}

/// Basic strategy for these rules or, with none, for the sender's table or drill.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct AskChart {
    pub preset: Option<String>,
    pub rules: Option<RuleChanges>,
}

impl AskChart {
    /// `None` if it names no preset and no rule.
    pub fn rules(&self) -> Result<Option<Rules>, Error> {
        named_rules(&self.preset, &self.rules)
    }
}

/// Explain any `cards` against an `upcard`, or a `cell` of the chart. The rules are found as for `chart`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct AskOdds {
    pub cards: Option<Vec<WantedCard>>,
    pub upcard: Option<WantedCard>,
    /// `hard-16-T`, `soft-18-A`, `pair-8-6` or `insurance`.
    pub cell: Option<String>,
    pub preset: Option<String>,
    pub rules: Option<RuleChanges>,
}

impl AskOdds {
    /// `None` if it names no preset and no rule.
    pub fn rules(&self) -> Result<Option<Rules>, Error> {
        named_rules(&self.preset, &self.rules)
    }
}

/// Grade the sender's recent decisions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ReviewRounds {
    pub count: Option<u32>,
    /// The `next` of the review before.
    pub before: Option<u64>,
    /// Whether to cover rounds played with lent chips, or with the player's own. By default, as the latest round was.
    pub practice: Option<bool>,
}

fn named_rules(preset: &Option<String>, changes: &Option<RuleChanges>) -> Result<Option<Rules>, Error> {
    (preset.is_some() || changes.is_some()).then(|| rules_from(preset, changes)).transpose()
}
