//! The request that makes a table.

use std::collections::BTreeMap;
use std::fmt;

use blackjack_engine::{Preset, Rules, WantedCard};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::message::Settings;
use crate::{Code, Error, Name};

/// Changes to a preset, by rule key.
pub type RuleChanges = BTreeMap<String, RuleValue>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(untagged, expecting = "expected a word, a number, true or false")]
pub enum RuleValue {
    Switch(bool),
    Number(f64),
    Word(String),
}

impl fmt::Display for RuleValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            RuleValue::Switch(switch) => switch.fmt(f),
            RuleValue::Number(number) => number.fmt(f),
            RuleValue::Word(word) => word.fmt(f),
        }
    }
}

/// Make a table and sit at it. Any of `cards`, `seed` and `chips` makes it a practice table.
// Numbers are unchecked here so that `settings` can refuse them with their range.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Create {
    pub table: Option<Name>,
    pub preset: Option<String>,
    pub rules: Option<RuleChanges>,
    pub min_bet: Option<f64>,
    pub max_bet: Option<f64>,
    pub seats: Option<f64>,
    pub turn_seconds: Option<f64>,
    pub bet_seconds: Option<f64>,
    pub private: Option<bool>,
    pub hints: Option<bool>,
    pub cards: Option<Vec<WantedCard>>,
    pub seed: Option<u64>,
    pub chips: Option<f64>,
}

const LONGEST_CLOCK: f64 = 86_400.0;
const HIGHEST_BET: u32 = blackjack_engine::BetLimits::HIGHEST;

impl Create {
    pub fn is_practice(&self) -> bool {
        self.cards.is_some() || self.seed.is_some() || self.chips.is_some()
    }

    pub fn rules(&self) -> Result<Rules, Error> {
        let preset: Preset = self.preset.as_deref().map(str::parse).transpose()?.unwrap_or_default();
        Ok(preset.rules().with(self.rules.iter().flatten().map(|(key, value)| (key, value.to_string())))?)
    }

    pub fn settings(&self) -> Result<Settings, Error> {
        let usual = Settings::default();
        let min_bet = whole("min_bet", self.min_bet, HIGHEST_BET)?.unwrap_or(usual.min_bet);
        let max_bet = whole("max_bet", self.max_bet, HIGHEST_BET)?.unwrap_or(usual.max_bet);
        if min_bet > max_bet {
            return Err(bad(format!("min_bet ({min_bet}) must not be more than max_bet ({max_bet}).")));
        }
        Ok(Settings {
            min_bet,
            max_bet,
            seats: whole("seats", self.seats, usual.seats.into())?.map_or(usual.seats, |seats| seats as u8),
            turn_seconds: clock("turn_seconds", self.turn_seconds)?.unwrap_or(usual.turn_seconds),
            bet_seconds: clock("bet_seconds", self.bet_seconds)?.unwrap_or(usual.bet_seconds),
            private: self.is_practice() || self.private.unwrap_or(usual.private),
            hints: self.hints.unwrap_or(usual.hints),
        })
    }

    /// The whole chips lent to each person, at a practice table.
    pub fn lent_chips(&self) -> Result<Option<u32>, Error> {
        let chips = whole("chips", self.chips, 1000 * HIGHEST_BET)?;
        Ok(self.is_practice().then_some(chips.unwrap_or(1000)))
    }
}

fn bad(message: String) -> Error {
    Error::new(Code::BadRules, message)
}

fn whole(key: &str, value: Option<f64>, highest: u32) -> Result<Option<u32>, Error> {
    match value {
        Some(number) if number.fract() != 0.0 || !(1.0..=highest.into()).contains(&number) => {
            Err(bad(format!("{key} must be a whole number from 1 to {highest}.")))
        }
        _ => Ok(value.map(|number| number as u32)),
    }
}

fn clock(key: &str, value: Option<f64>) -> Result<Option<f64>, Error> {
    match value {
        Some(seconds) if !(0.0..=LONGEST_CLOCK).contains(&seconds) => {
            Err(bad(format!("{key} must be from 0 (no clock) to {LONGEST_CLOCK}.")))
        }
        _ => Ok(value),
    }
}
