//! The rules of one game of blackjack.

mod description;
mod keys;
mod preset;

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

pub use description::Description;
pub use keys::BadRules;
pub use preset::Preset;

use crate::Chips;
use crate::seat::MAX_HANDS;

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

/// Declares each key once: its field, its JSON name, its getter and its description.
macro_rules! rules {
    ($($(#[$doc:meta])* $key:ident: $kind:ty = $description:expr,)*) => {
        /// A set of rules that can be played. Parse one from `casino decks=2`, or start from a [`Preset`].
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
        #[serde(remote = "Self")]
        pub struct Rules {
            $($(#[$doc])* $key: $kind,)*
        }

        impl Rules {
            pub const KEYS: &[&str] = &[$(stringify!($key)),*];

            /// One for each of [`Rules::KEYS`], in the same order. [`Rules::default`] has the usual values.
            pub const DESCRIPTIONS: &[Description] = &[$($description.keyed(stringify!($key))),*];

            $($(#[$doc])* #[inline] pub fn $key(&self) -> $kind { self.$key })*

            /// Each key with its value, as typed.
            pub fn entries(&self) -> Vec<(&'static str, String)> {
                vec![$((stringify!($key), self.$key.to_string())),*]
            }

            /// Takes a key and a value that its description has read.
            fn set(&mut self, key: &str, value: &str) -> Option<()> {
                match key {
                    $(stringify!($key) => keys::Value::read(value).map(|value| self.$key = value),)*
                    _ => None,
                }
            }
        }
    };
}

const NO_SPLITTING: (&str, &str) = ("split_hands", "1");
const NO_NATURALS: (&str, &str) = ("blackjack_pays", "none");

rules! {
    decks: u8 = Description::new("Decks", "How many decks are shuffled together.")
        .whole(1..=8, "{} decks")
        .at_lowest("1 deck")
        .posted(),
    /// What the dealer does on a soft 17.
    soft17: Soft17 = Description::new("Dealer on soft 17", "What the dealer does on a 17 in which an ace counts 11.")
        .one_of(&[("hit", "hits", "dealer hits soft 17"), ("stand", "stands", "dealer stands on soft 17")])
        .posted(),
    blackjack_pays: Payout = Description::new("Blackjack pays", "What 21 on the first two cards wins.")
        .one_of(&[
            ("3:2", "3 to 2", "blackjack pays 3:2"),
            ("6:5", "6 to 5", "blackjack pays 6:5"),
            ("1:1", "1 to 1", "blackjack pays 1:1"),
            ("none", "no bonus", "no bonus for blackjack"),
        ])
        .posted(),
    double: Doubling = Description::new("Double on", "Which first two cards may double the bet for one more card.")
        .one_of(&[
            ("any", "any two", "double on any two cards"),
            ("9-11", "9 to 11", "double on 9 to 11"),
            ("10-11", "10 or 11", "double on 10 or 11"),
            ("none", "nothing", "no doubling"),
        ])
        .posted(),
    double_after_split: bool = Description::new("Double after split", "Whether a hand made by splitting may double.")
        .switch("double after a split", "no double after a split")
        .moot_with(&[("double", "none"), NO_SPLITTING])
        .posted(),
    /// The most hands that splitting may give one seat.
    split_hands: u8 = Description::new("Hands by splitting", "The most hands that splitting pairs may give one seat.")
        .whole(1..=MAX_HANDS as u32, "split to {} hands")
        .at_lowest("no splitting")
        .posted(),
    resplit_aces: bool = Description::new("Split aces again", "Whether a split ace that draws an ace may split again.")
        .switch("resplit aces", "no resplitting aces")
        .moot_with(&[NO_SPLITTING]),
    hit_split_aces: bool = Description::new("Hit split aces", "Whether a split ace may take more than one card.")
        .switch("hit split aces", "one card to a split ace")
        .moot_with(&[NO_SPLITTING]),
    surrender: bool = Description::new("Surrender", "Whether a player may give up a new hand for half the bet.")
        .switch("surrender", "no surrender")
        .posted(),
    insurance: bool = Description::new("Insurance", "Whether players may bet that the dealer's ace hides a blackjack.")
        .switch("insurance", "no insurance")
        .moot_with(&[NO_NATURALS])
        .posted(),
    /// Whether the dealer checks for a natural before anyone plays.
    peek: bool = Description::new("Dealer peeks", "Whether the dealer checks for blackjack before anyone plays.")
        .switch("dealer peeks for blackjack", "dealer does not peek for blackjack")
        .moot_with(&[NO_NATURALS]),
    /// The percentage of the shoe that is dealt before a shuffle.
    penetration: u8 = Description::new("Percent dealt", "How much is dealt before a shuffle; 0 shuffles every round.")
        .whole(0..=90, "shuffled after {}% is dealt")
        .at_lowest("shuffled every round"),
    betting: bool = Description::new("Betting", "Whether hands are played for chips.")
        .switch("played for chips", "no betting"),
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
