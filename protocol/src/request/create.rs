//! The request that makes a table.

use std::collections::BTreeMap;
use std::fmt;

use blackjack_engine::{BetLimits, Description, MAX_SEATS, Rules, WantedCard};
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
pub struct Create {
    pub table: Option<Name>,
    /// It is listed to this club's members, and open to them alone.
    pub club: Option<Name>,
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

const LONGEST_CLOCK: u32 = 86_400;
const USUAL_LOAN: u32 = 1000;

const MIN_BET: Description = Description::new("Lowest bet", "The fewest chips that one seat may bet.")
    .keyed("min_bet")
    .whole(1..=BetLimits::HIGHEST, "bets from {}");
const MAX_BET: Description = Description::new("Highest bet", "The most chips that one seat may bet.")
    .keyed("max_bet")
    .whole(1..=BetLimits::HIGHEST, "bets up to {}");
const SEATS: Description = Description::new("Seats", "How many seats the table has. One person may hold three.")
    .keyed("seats")
    .whole(1..=MAX_SEATS as u32, "{} seats")
    .at_lowest("1 seat");
const TURN_SECONDS: Description = Description::new("Seconds a turn", "The time to decide, in company; 0 is no clock.")
    .keyed("turn_seconds")
    .number(0..=LONGEST_CLOCK, "{} seconds a turn")
    .at_lowest("no clock on turns");
const BET_SECONDS: Description =
    Description::new("Seconds to bet", "The time left after the first bet; 0 is no clock.")
        .keyed("bet_seconds")
        .number(0..=LONGEST_CLOCK, "{} seconds to bet")
        .at_lowest("no clock on bets");
const PRIVATE: Description = Description::new("Private", "It is not listed, and its name gets a secret ending.")
    .keyed("private")
    .switch("private", "public");
const HINTS: Description = Description::new("Hints", "Whether players may ask for the best play and the count.")
    .keyed("hints")
    .switch("hints", "no hints");
const CHIPS: Description = Description::new("Practice chips", "Lends everyone this many chips, and nothing counts.")
    .keyed("chips")
    .whole(1..=1000 * BetLimits::HIGHEST, "{} practice chips");
const CARDS: Description = Description::new("First cards", "These are dealt first, as in A,10,7h.").keyed("cards");
const SEED: Description = Description::new("Seed", "A whole number that fixes every shuffle.").keyed("seed");

impl Create {
    /// One for each field of [`Settings`], whose default has the usual values.
    pub const SETTINGS: &[Description] = &[MIN_BET, MAX_BET, SEATS, TURN_SECONDS, BET_SECONDS, PRIVATE, HINTS];

    /// The keys that make a practice table.
    pub const PRACTICE: &[Description] = &[CHIPS, CARDS, SEED];

    pub fn is_practice(&self) -> bool {
        self.cards.is_some() || self.seed.is_some() || self.chips.is_some()
    }

    pub fn rules(&self) -> Result<Rules, Error> {
        rules_from(&self.preset, &self.rules)
    }

    pub fn settings(&self) -> Result<Settings, Error> {
        let usual = Settings::default();
        let min_bet = checked(&MIN_BET, self.min_bet, usual.min_bet)? as u32;
        let max_bet = checked(&MAX_BET, self.max_bet, usual.max_bet)? as u32;
        if min_bet > max_bet {
            let message = format!("The lowest bet ({min_bet}) cannot be more than the highest ({max_bet}).");
            return Err(Error::new(Code::BadRules, message));
        }
        Ok(Settings {
            min_bet,
            max_bet,
            seats: checked(&SEATS, self.seats, usual.seats)? as u8,
            turn_seconds: checked(&TURN_SECONDS, self.turn_seconds, usual.turn_seconds)?,
            bet_seconds: checked(&BET_SECONDS, self.bet_seconds, usual.bet_seconds)?,
            private: self.is_practice() || self.private.unwrap_or(usual.private),
            hints: self.hints.unwrap_or(usual.hints),
        })
    }

    /// The whole chips lent to each person, at a practice table.
    pub fn lent_chips(&self) -> Result<Option<u32>, Error> {
        let chips = checked(&CHIPS, self.chips, USUAL_LOAN)? as u32;
        Ok(self.is_practice().then_some(chips))
    }
}

pub(super) fn rules_from(preset: &Option<String>, changes: &Option<RuleChanges>) -> Result<Rules, Error> {
    let changes = changes.iter().flatten().map(|(key, value)| (key.clone(), value.to_string()));
    Ok(Rules::typed(preset.as_deref().unwrap_or_default(), changes)?)
}

pub(super) fn checked(setting: &Description, given: Option<f64>, usual: impl Into<f64>) -> Result<f64, Error> {
    let Some(number) = given else { return Ok(usual.into()) };
    setting.read(&number.to_string())?;
    Ok(number)
}
