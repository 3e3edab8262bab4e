//! Rules as they are typed: an optional preset, then `key=value` words or abbreviations such as `h17`.

use std::fmt;
use std::str::FromStr;

use super::{BadRules, Preset, Rules};
use crate::wording::{excerpt, words};

impl Rules {
    /// The keys and values that `s17`, or a list such as `6d,s17`, stands for. `None` for any other word.
    pub fn unabbreviate(word: &str) -> Option<Vec<(&'static str, &'static str)>> {
        let mut changes = Vec::new();
        for part in word.split([',', '/']).filter(|part| !part.is_empty()) {
            let known = changes.len();
            for rule in Rules::DESCRIPTIONS {
                let meant = rule.abbreviations().iter().filter(|(short, _)| short.eq_ignore_ascii_case(part));
                changes.extend(meant.map(|&(_, value)| (rule.key(), value)));
            }
            if changes.len() == known {
                return None;
            }
        }
        (!changes.is_empty()).then_some(changes)
    }

    /// Typed rules, with some further changes. All are made at once, as if they had been typed too.
    pub fn typed(text: &str, further: impl IntoIterator<Item = (String, String)>) -> Result<Rules, BadRules> {
        let (mut preset, mut changes) = (Preset::default(), Vec::new());
        for (place, word) in words(text).iter().enumerate() {
            match word.split_once('=').map(|pair| vec![pair]).or_else(|| Rules::unabbreviate(word)) {
                Some(meant) => changes.extend(meant.into_iter().map(|(key, value)| (key.into(), value.into()))),
                None if place == 0 && word.starts_with(char::is_alphabetic) => preset = word.parse()?,
                None => return Err(no_rule(word)),
            }
        }
        preset.rules().with(changes.into_iter().chain(further))
    }
}

fn no_rule(word: &str) -> BadRules {
    let is_unknown = |part: &&str| !part.is_empty() && Rules::unabbreviate(part).is_none();
    let word = excerpt(word.split([',', '/']).find(is_unknown).unwrap_or(word));
    BadRules(format!(
        "'{word}' is not key=value, or short for a rule. Write rules as in: casino decks=2, or as in: 6d h17 das ls"
    ))
}

impl FromStr for Rules {
    type Err = BadRules;

    fn from_str(text: &str) -> Result<Rules, BadRules> {
        Rules::typed(text, [])
    }
}

/// The shortest spelling from one of the first four presets, so that it stays the same as presets are added.
impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let preset = Preset::nearest_of(&Preset::ALL[..4], self);
        let changes = self.changes_from(&preset.rules()).into_iter();
        f.pad(&changes.fold(preset.to_string(), |text, (key, value)| format!("{text} {key}={value}")))
    }
}
