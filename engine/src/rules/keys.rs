//! Changing rules by their keys.

use std::fmt;

use super::{Description, Doubling, EarlySurrender, PayTable, Payout, Rules, Soft17};
use crate::wording::{excerpt, near_miss, switch};

/// A shoe may be dealt this far in any game, and further if that leaves a round's worth of cards.
const USUAL_PENETRATION: u8 = 90;
const ROUNDS_WORTH: u16 = 10;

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
        let mut named = Vec::new();
        for (key, value) in changes {
            let (mut key, value) = (key.as_ref().trim().to_ascii_lowercase(), value.as_ref().trim());
            if switch(value).is_none() && Rules::KEYS.contains(&format!("{key}_pays").as_str()) && key != "blackjack" {
                key += "_pays";
            }
            let description = Rules::DESCRIPTIONS.iter().find(|description| description.key() == key);
            let description = description.ok_or_else(|| unknown(&key))?;
            let value = if key == "penetration" { percent_dealt(description, value) } else { description.read(value) }?;
            self.set(&key, &value).ok_or_else(|| unknown(&key))?;
            named.push(description.key());
        }
        let (names_kind, names_surrender) = (named.contains(&"early_surrender"), named.contains(&"surrender"));
        // Whoever asks for early surrender wants surrender, unless they say otherwise.
        self.surrender |= names_kind && !names_surrender && self.early_surrender != EarlySurrender::None;
        if !self.surrender || (was_implied && !names_kind) {
            self.early_surrender = self.implied_surrender();
        }
        self.settle_side_bets(&named);
        self.settle_extras(&named)?;
        self.fault().map_or(Ok(self), |fault| Err(BadRules::new(fault)))
    }

    /// Whoever gives a pay table wants its bet, unless they say otherwise. A bet that is off has the usual one.
    fn settle_side_bets(&mut self, named: &[&str]) {
        let usual = Rules::default();
        for (key, is_on, pays, usual) in [
            ("side_pairs", &mut self.side_pairs, &mut self.side_pairs_pays, usual.side_pairs_pays),
            ("side_poker", &mut self.side_poker, &mut self.side_poker_pays, usual.side_poker_pays),
            ("side_twenty", &mut self.side_twenty, &mut self.side_twenty_pays, usual.side_twenty_pays),
            ("side_match", &mut self.side_match, &mut self.side_match_pays, usual.side_match_pays),
        ] {
            *is_on |= !named.contains(&key) && named.iter().any(|named| named.strip_suffix("_pays") == Some(key));
            *pays = if *is_on { *pays } else { usual };
        }
    }

    /// What builds on doubling or splitting goes when that goes, and is refused if it was asked for.
    fn settle_extras(&mut self, named: &[&str]) -> Result<(), BadRules> {
        let doubling = (self.double != Doubling::None, "doubling, and double is none");
        let splitting = (self.split_hands > 1, "splitting, and split_hands is 1");
        for (key, is_on, (is_possible, need)) in [
            ("free_doubles", &mut self.free_doubles, doubling),
            ("free_splits", &mut self.free_splits, splitting),
            ("rescue", &mut self.rescue, doubling),
            ("redouble", &mut self.redouble, doubling),
        ] {
            if *is_on && !is_possible && named.contains(&key) {
                return Err(BadRules::of_key(key, format!("The rule {key} needs {need}.")));
            }
            *is_on &= is_possible;
        }
        Ok(())
    }

    /// Why these rules do not go together.
    fn fault(&self) -> Option<String> {
        let left = self.shoe_size() * u16::from(100 - self.penetration) / 100;
        Some(if !self.has_naturals() && (self.peek || self.insurance) {
            "With no bonus for blackjack, there is nothing to peek for or to insure against. \
             Turn peek and insurance off, or let blackjack pay."
                .into()
        } else if (self.free_doubles || self.free_splits) && self.has_turn_after_double() {
            "A free bet is the house's token, so it cannot be rescued or redoubled. \
             Turn off rescue and redouble, or else free_doubles and free_splits."
                .into()
        } else if self.original_bets_only && !self.peek && (self.player_21_wins || self.rescue) {
            "A 21 that always wins and a rescued hand are settled before the dealer's blackjack is known, so they \
             cannot go with original_bets_only. Turn that off, or let the dealer peek."
                .into()
        } else if self.penetration > USUAL_PENETRATION && left < ROUNDS_WORTH {
            format!(
                "Dealing {}% of this shoe leaves {left} of its {} cards, and a round needs about {ROUNDS_WORTH}. Deal less.",
                self.penetration,
                self.shoe_size()
            )
        } else {
            return None;
        })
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

impl Value for PayTable {
    fn read(text: &str) -> Option<PayTable> {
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
