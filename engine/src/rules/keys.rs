//! Rules as they are typed: an optional preset, then `key=value` words.

use std::fmt;
use std::str::FromStr;

use super::{Doubling, Payout, Preset, Rules, Soft17};
use crate::seat::MAX_HANDS;
use crate::wording::{excerpt, nearest, switch, words};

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
            let Some(outcome) = self.set(&key, value) else {
                let meant = nearest(&key, Rules::KEYS.iter().copied()).unwrap_or_default();
                return Err(BadRules(format!("There is no rule '{}'. The nearest is {meant}.", excerpt(&key))));
            };
            outcome.map_err(|allowed| BadRules(format!("{key} must be {allowed}, not '{}'.", excerpt(value))))?;
        }
        if !self.has_naturals() && (self.peek || self.insurance) {
            return Err(BadRules(
                "blackjack_pays=none leaves no natural to peek for or insure against. \
                 Add peek=false insurance=false, or let blackjack pay."
                    .into(),
            ));
        }
        Ok(self)
    }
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
        let entries = self.entries();
        let spellings = Preset::ALL.iter().map(|preset| {
            let usual = preset.rules().entries();
            let changed = entries.iter().filter(|entry| !usual.contains(entry));
            let words = changed.map(|(key, value)| format!("{key}={value}"));
            std::iter::once(preset.to_string()).chain(words).collect::<Vec<_>>()
        });
        f.pad(&spellings.min_by_key(Vec::len).unwrap_or_default().join(" "))
    }
}

/// The value of a rule key.
pub(super) trait Value: Sized {
    /// The error says which values would do.
    fn read(key: &str, text: &str) -> Result<Self, String>;
    fn spell(self) -> String;
}

impl Value for bool {
    fn read(_: &str, text: &str) -> Result<bool, String> {
        switch(text).ok_or_else(|| "true or false".into())
    }

    fn spell(self) -> String {
        self.to_string()
    }
}

impl Value for u8 {
    fn read(key: &str, text: &str) -> Result<u8, String> {
        let range = match key {
            "decks" => 1..=8,
            "split_hands" => 1..=MAX_HANDS as u8,
            _ => 0..=90,
        };
        let number = text.parse().ok().filter(|number| range.contains(number));
        number.ok_or_else(|| format!("a whole number from {} to {}", range.start(), range.end()))
    }

    fn spell(self) -> String {
        self.to_string()
    }
}

macro_rules! choice {
    ($kind:ident { $($variant:ident = $word:literal),* }) => {
        impl Value for $kind {
            fn read(_: &str, text: &str) -> Result<$kind, String> {
                match text.to_ascii_lowercase().as_str() {
                    $($word => Ok($kind::$variant),)*
                    _ => Err(format!("one of {}", [$($word),*].join(", "))),
                }
            }

            fn spell(self) -> String {
                self.to_string()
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
