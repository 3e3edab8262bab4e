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

/// Choose the plan that the coach, the drills and the exam go by. With no `text`, ask what it is.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SetPlan {
    /// The line that the lab's `report` prints, or `off` for the default plan.
    pub text: Option<String>,
}

/// Start an exam in the sender's plan, which lasts until `exam_result` or `leave`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct StartExam {
    /// By default 3.
    pub shoes: Option<u32>,
    /// How many others are at the table. By default 2.
    pub players: Option<u32>,
    /// From one card to the next. By default 0.7.
    pub seconds: Option<f64>,
    /// Another game than the plan's.
    pub preset: Option<String>,
    pub rules: Option<RuleChanges>,
    pub seed: Option<u64>,
}

impl StartExam {
    /// `None` if it names no preset and no rule.
    pub fn rules(&self) -> Result<Option<Rules>, Error> {
        named_rules(&self.preset, &self.rules)
    }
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
    /// For `count`: how many cards each question has.
    pub length: Option<u32>,
    /// For `count`: how long each card, pair or round is shown.
    pub seconds: Option<f64>,
    /// For `indices`, `count` and `truecount`. By default, that of the sender's plan.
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
            DrillKind::Weak if self.preset.is_some() || self.rules.is_some() => {
                "Each weak spot is asked under its own rules."
            }
            _ if self.part.is_some() && kind != DrillKind::Basic => "Only the basic drill has parts.",
            _ if self.system.is_some() && (!kind.counts() || kind == DrillKind::Exam) => {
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
    /// With `cell`, as `progress` gives them: explain that weak spot's latest mistake.
    pub index: Option<bool>,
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
