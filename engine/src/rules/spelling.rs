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

    /// Every word that [`Rules::unabbreviate`] knows.
    pub fn short_words() -> Vec<&'static str> {
        let mut words = Vec::new();
        for &(word, _) in Rules::DESCRIPTIONS.iter().flat_map(|rule| rule.abbreviations()) {
            if !words.contains(&word) {
                words.push(word);
            }
        }
        words
    }

    /// Typed rules, with some further changes. All are made at once, as if they had been typed too.
    pub fn typed(text: &str, further: impl IntoIterator<Item = (String, String)>) -> Result<Rules, BadRules> {
        let (words, mut preset, mut changes) = (words(text), None, Vec::new());
        for (place, word) in words.iter().enumerate() {
            match word.split_once('=').map(|pair| vec![pair]).or_else(|| Rules::unabbreviate(word)) {
                Some(meant) => changes.extend(meant.into_iter().map(|(key, value)| (key.into(), value.into()))),
                None if place == 0 && word.starts_with(char::is_alphabetic) => preset = Some(word.parse()?),
                None => return Err(no_rule(word)),
            }
        }
        let unnamed = Rules { surrender: !Rules::is_whole_game(&words), ..Rules::default() };
        preset.map_or(unnamed, Preset::rules).with(changes.into_iter().chain(further))
    }

    /// Whether these words describe a game as players do, from `6d h17` on. With no preset, such a game has
    /// surrender only if they say so.
    pub fn is_whole_game(words: &[String]) -> bool {
        let changes: Vec<_> = words.iter().filter_map(|word| Rules::unabbreviate(word)).flatten().collect();
        ["decks", "soft17"].iter().all(|key| changes.iter().any(|(changed, _)| changed == key))
    }
}

fn no_rule(word: &str) -> BadRules {
    let is_unknown = |part: &&str| !part.is_empty() && Rules::unabbreviate(part).is_none();
    let word = excerpt(word.split([',', '/']).find(is_unknown).unwrap_or(word));
    BadRules::new(format!(
        "'{word}' is not key=value, or short for a rule. Write rules as in: casino decks=2, or as in: 6d h17 das ls. \
         The short words are {}.",
        Rules::short_words().join(", ")
    ))
}

impl FromStr for Rules {
    type Err = BadRules;

    fn from_str(text: &str) -> Result<Rules, BadRules> {
        Rules::typed(text, [])
    }
}

/// The shortest spelling from a preset that is a game of its own, so that it stays the same as presets are added.
impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        use Preset::*;
        let preset = Preset::nearest_of(&[Casino, Classic, DoubleDeck, European, FreeBet, Spanish21], self);
        let changes = self.changes_from(&preset.rules()).into_iter();
        f.pad(&changes.fold(preset.to_string(), |text, (key, value)| format!("{text} {key}={value}")))
    }
}
