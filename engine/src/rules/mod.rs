//! The rules of one game of blackjack.

mod keys;
mod preset;

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

pub use keys::BadRules;
pub use preset::Preset;

use crate::Chips;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Soft17 {
    Hit,
    Stand,
}

/// What a natural pays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
pub enum Payout {
    #[serde(rename = "3:2")]
    ThreeToTwo,
    #[serde(rename = "6:5")]
    SixToFive,
    #[serde(rename = "1:1")]
    Even,
    /// A natural is an ordinary 21, for the dealer too.
    #[serde(rename = "none")]
    None,
}

impl Payout {
    /// The winnings on a stake of whole chips; `None` where there are no naturals.
    #[inline]
    pub fn on(self, stake: Chips) -> Option<Chips> {
        match self {
            Payout::ThreeToTwo => Some(stake.times(3, 2)),
            Payout::SixToFive => Some(stake.times(6, 5)),
            Payout::Even => Some(stake),
            Payout::None => None,
        }
    }
}

/// Which two-card hands may double.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
pub enum Doubling {
    #[serde(rename = "any")]
    Any,
    #[serde(rename = "9-11")]
    NineToEleven,
    #[serde(rename = "10-11")]
    TenToEleven,
    #[serde(rename = "none")]
    None,
}

impl Doubling {
    /// Two cards that are soft total at least 12, so the total alone decides.
    #[inline]
    pub fn allows(self, total: u8) -> bool {
        let (lowest, highest) = match self {
            Doubling::Any => (0, u8::MAX),
            Doubling::NineToEleven => (9, 11),
            Doubling::TenToEleven => (10, 11),
            Doubling::None => (u8::MAX, 0),
        };
        (lowest <= total) & (total <= highest)
    }
}

/// Declares each key once: its field, its JSON name and its getter.
macro_rules! rules {
    ($($(#[$doc:meta])* $key:ident: $kind:ty,)*) => {
        /// A set of rules that can be played. Parse one from `casino decks=2`, or start from a [`Preset`].
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
        #[serde(remote = "Self")]
        pub struct Rules {
            $($(#[$doc])* $key: $kind,)*
        }

        impl Rules {
            pub const KEYS: &[&str] = &[$(stringify!($key)),*];

            $($(#[$doc])* #[inline] pub fn $key(&self) -> $kind { self.$key })*

            /// Each key with its value, as typed.
            pub fn entries(&self) -> Vec<(&'static str, String)> {
                vec![$((stringify!($key), keys::Value::spell(self.$key))),*]
            }

            /// `None` for an unknown key; otherwise, if the value will not do, the values that would.
            fn set(&mut self, key: &str, value: &str) -> Option<Result<(), String>> {
                match key {
                    $(stringify!($key) => Some(keys::Value::read(key, value).map(|value| self.$key = value)),)*
                    _ => None,
                }
            }
        }
    };
}

rules! {
    decks: u8,
    /// What the dealer does on a soft 17.
    soft17: Soft17,
    blackjack_pays: Payout,
    double: Doubling,
    double_after_split: bool,
    /// The most hands that splitting may give one seat.
    split_hands: u8,
    resplit_aces: bool,
    hit_split_aces: bool,
    surrender: bool,
    insurance: bool,
    /// Whether the dealer checks for a natural before anyone plays.
    peek: bool,
    /// The percentage of the shoe that is dealt before a shuffle.
    penetration: u8,
    betting: bool,
}

impl Rules {
    #[inline]
    pub fn dealer_hits(&self, total: u8, soft: bool) -> bool {
        // One comparison: a soft total ranks just below the same hard one.
        2 * u16::from(total) + u16::from(!soft) < 2 * 17 + u16::from(self.soft17 == Soft17::Hit)
    }

    /// Whether a natural is more than an ordinary 21.
    #[inline]
    pub fn has_naturals(&self) -> bool {
        self.blackjack_pays != Payout::None
    }
}

impl Default for Rules {
    fn default() -> Rules {
        Preset::Casino.rules()
    }
}

impl Serialize for Rules {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Rules::serialize(self, serializer)
    }
}

impl<'de> Deserialize<'de> for Rules {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Rules, D::Error> {
        let unchecked = Rules::deserialize(deserializer)?;
        Rules::default().with(unchecked.entries()).map_err(serde::de::Error::custom)
    }
}
