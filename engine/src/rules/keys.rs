//! Changing rules by their keys.

use std::fmt;

use super::{Description, Doubling, EarlySurrender, Payout, Rules, Soft17};
use crate::wording::{excerpt, near_miss};

/// Says what was wrong and what would work.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct BadRules {
    message: String,
    key: Option<&'static str>,
}

impl BadRules {
    pub(super) fn new(message: impl Into<String>) -> BadRules {
        BadRules { message: message.into(), key: None }
    }

    pub(super) fn of_key(key: &'static str, message: String) -> BadRules {
        BadRules { message, key: Some(key) }
    }

    /// The rule or setting whose value is at fault, if one is.
    pub fn key(&self) -> Option<&'static str> {
        self.key
    }
}

impl Rules {
    /// These rules with some keys changed. Letter case does not matter, and a later value wins.
    ///
    /// Until it is named, `early_surrender` is `any` with surrender and no peek, and otherwise `none`.
    pub fn with(
        mut self,
        changes: impl IntoIterator<Item = (impl AsRef<str>, impl AsRef<str>)>,
    ) -> Result<Rules, BadRules> {
        let was_implied = self.has_implied_surrender();
        let (mut names_kind, mut names_surrender) = (false, false);
        for (key, value) in changes {
            let (key, value) = (key.as_ref().trim().to_ascii_lowercase(), value.as_ref().trim());
            let description = Rules::DESCRIPTIONS.iter().find(|description| description.key() == key);
            let description = description.ok_or_else(|| unknown(&key))?;
            let value = if key == "penetration" { percent_dealt(description, value) } else { description.read(value) }?;
            self.set(&key, &value).ok_or_else(|| unknown(&key))?;
            names_kind |= key == "early_surrender";
            names_surrender |= key == "surrender";
        }
        // Whoever asks for early surrender wants surrender, unless they say otherwise.
        self.surrender |= names_kind && !names_surrender && self.early_surrender != EarlySurrender::None;
        if !self.surrender || (was_implied && !names_kind) {
            self.early_surrender = self.implied_surrender();
        }
        if !self.has_naturals() && (self.peek || self.insurance) {
            return Err(BadRules::new(
                "With no bonus for blackjack, there is nothing to peek for or to insure against. \
                 Turn peek and insurance off, or let blackjack pay.",
            ));
        }
        Ok(self)
    }

    fn implied_surrender(&self) -> EarlySurrender {
        if self.surrender && !self.peek { EarlySurrender::Any } else { EarlySurrender::None }
    }

    fn has_implied_surrender(&self) -> bool {
        self.early_surrender == self.implied_surrender()
    }

    /// The entries that it takes to make these rules from `base`.
    pub(super) fn changes_from(&self, base: &Rules) -> Vec<(&'static str, String)> {
        let changed = self.entries().into_iter().zip(base.entries()).filter(|(own, usual)| match own.0 {
            "early_surrender" => !self.has_implied_surrender(),
            _ => own != usual,
        });
        changed.map(|(own, _)| own).collect()
    }
}

/// Reads `75`, `75%`, or the decks dealt over those in the shoe, `4.5/6`, which is rounded to a whole percent.
fn percent_dealt(description: &Description, typed: &str) -> Result<String, BadRules> {
    let number = |text: &str| text.trim().parse::<f64>().ok();
    match typed.split_once('/').and_then(|(dealt, decks)| Some(number(dealt)? / number(decks)?)) {
        Some(share) => description.read(&(100.0 * share).round().to_string()),
        None => description.read(typed.strip_suffix('%').unwrap_or(typed)).map_err(|mut bad| {
            let may_be_decks = number(typed).is_some_and(|number| 0.0 < number && number < 8.0);
            if may_be_decks {
                bad.message += " For the decks dealt out of six, write 4.5/6.";
            }
            bad
        }),
    }
}

fn unknown(key: &str) -> BadRules {
    let advice = match near_miss(key, Rules::KEYS.iter().copied()) {
        Some(meant) => format!("The nearest is {meant}."),
        None => format!("The rules are {}.", Rules::KEYS.join(", ")),
    };
    BadRules::new(format!("There is no rule '{}'. {advice}", excerpt(key)))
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
choice!(EarlySurrender { None = "none", Ten = "ten", Any = "any" });
