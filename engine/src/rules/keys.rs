//! Rules as they are typed: an optional preset, then `key=value` words.

use std::fmt;
use std::str::FromStr;

use super::{Doubling, Payout, Preset, Rules, Soft17};
use crate::wording::{excerpt, near_miss, words};

/// Says what was wrong and what would work.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct BadRules(pub(super) String);

impl Rules {
    /// These rules with some keys changed. Letter case does not matter, and a later value wins.
    pub fn with(
        mut self,
        changes: impl IntoIterator<Item = (impl AsRef<str>, impl AsRef<str>)>,
    ) -> Result<Rules, BadRules> {
        for (key, value) in changes {
            let (key, value) = (key.as_ref().trim().to_ascii_lowercase(), value.as_ref().trim());
            let description = Rules::DESCRIPTIONS.iter().find(|description| description.key() == key);
            let value = description.ok_or_else(|| unknown(&key))?.read(value)?;
            self.set(&key, &value).ok_or_else(|| unknown(&key))?;
        }
        if !self.has_naturals() && (self.peek || self.insurance) {
            return Err(BadRules(
                "With no bonus for blackjack, there is nothing to peek for or to insure against. \
                 Turn peek and insurance off, or let blackjack pay."
                    .into(),
            ));
        }
        Ok(self)
    }
}

fn unknown(key: &str) -> BadRules {
    let advice = match near_miss(key, Rules::KEYS.iter().copied()) {
        Some(meant) => format!("The nearest is {meant}."),
        None => format!("The rules are {}.", Rules::KEYS.join(", ")),
    };
    BadRules(format!("There is no rule '{}'. {advice}", excerpt(key)))
}

impl FromStr for Rules {
    type Err = BadRules;

    fn from_str(text: &str) -> Result<Rules, BadRules> {
        let words = words(text);
        let (preset, changes) = match words.split_first() {
            Some((first, rest)) if !first.contains('=') => (first.parse()?, rest),
            _ => (Preset::default(), words.as_slice()),
        };
        let pairs = changes.iter().map(|word| {
            word.split_once('=').ok_or_else(|| {
                BadRules(format!("'{}' is not key=value. Write rules as in: casino decks=2", excerpt(word)))
            })
        });
        preset.rules().with(pairs.collect::<Result<Vec<_>, _>>()?)
    }
}

/// The shortest spelling: the nearest preset, then what differs from it.
impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let preset = Preset::nearest(self);
        let usual = preset.rules().entries();
        let changed = self.entries().into_iter().filter(|entry| !usual.contains(entry));
        f.pad(&changed.fold(preset.to_string(), |text, (key, value)| format!("{text} {key}={value}")))
    }
}

/// The value of a rule key.
pub(super) trait Value: Sized {
    /// Reads what `Display` writes.
    fn read(text: &str) -> Option<Self>;
}

impl Value for bool {
    fn read(text: &str) -> Option<bool> {
        text.parse().ok()
    }
}

impl Value for u8 {
    fn read(text: &str) -> Option<u8> {
        text.parse().ok()
    }
}

macro_rules! choice {
    ($kind:ident { $($variant:ident = $word:literal),* }) => {
        impl Value for $kind {
            fn read(text: &str) -> Option<$kind> {
                match text {
                    $($word => Some($kind::$variant),)*
                    _ => None,
                }
            }
        }

        impl fmt::Display for $kind {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(match self { $($kind::$variant => $word),* })
            }
        }
    };
}

choice!(Soft17 { Hit = "hit", Stand = "stand" });
choice!(Payout { ThreeToTwo = "3:2", SixToFive = "6:5", Even = "1:1", None = "none" });
choice!(Doubling { Any = "any", NineToEleven = "9-11", TenToEleven = "10-11", None = "none" });
