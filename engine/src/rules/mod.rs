//! The rules of one game of blackjack.

mod description;
mod keys;
mod pay_table;
mod preset;
mod spelling;

use std::hint::cold_path;

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

pub use description::Description;
pub use keys::BadRules;
pub use pay_table::PayTable;
pub use preset::Preset;

use crate::seat::MAX_HANDS;
use crate::{Action, Actions, Card, Chips, Hand, Rank, Suit};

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

/// Which hands may double.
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
    /// A soft hand totals at least 12, so the total alone decides.
    #[inline]
    pub fn allows(self, total: u8) -> bool {
        let totals: u32 = match self {
            Doubling::Any => u32::MAX,
            Doubling::NineToEleven => 0b111 << 9,
            Doubling::TenToEleven => 0b11 << 10,
            Doubling::None => 0,
        };
        totals.wrapping_shr(total.into()) & 1 == 1
    }
}

/// The upcards against which a surrender also escapes a dealer's natural.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum EarlySurrender {
    Ten,
    Any,
    #[serde(other)]
    None,
}

/// Declares each key once: its field, its JSON name, its getter and its description.
macro_rules! rules {
    ($($(#[$doc:meta])* $key:ident: $kind:ty = $description:expr,)*) => {
        /// A set of rules that can be played. Parse one from `casino decks=2`, or start from a [`Preset`].
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, JsonSchema)]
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

            /// Reads rules that can be played. Those stored by an earlier release have fewer keys.
            pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Rules, D::Error> {
                #[derive(Deserialize)]
                struct Given {
                    $($key: Option<$kind>,)*
                }
                let given = Given::deserialize(deserializer)?;
                let entries = [$(given.$key.map(|value| (stringify!($key), value.to_string()))),*];
                Rules::default().with(entries.into_iter().flatten()).map_err(serde::de::Error::custom)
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
const NO_DOUBLING: (&str, &str) = ("double", "none");
const NO_BETTING: (&str, &str) = ("betting", "false");

rules! {
    decks: u8 = Description::new("Decks", "How many decks are shuffled together.")
        .whole(1..=8, "{} decks")
        .at_lowest("1 deck")
        .abbreviated(&[
            ("1d", "1"), ("2d", "2"), ("3d", "3"), ("4d", "4"), ("5d", "5"), ("6d", "6"), ("7d", "7"), ("8d", "8"),
        ])
        .posted(),
    /// Without them a deck has 48 cards, as in Spanish 21.
    pip_tens: bool = Description::new("10s in the deck", "Whether the 10s are in. Jacks, queens and kings always are.")
        .switch("", "48-card decks with no 10s")
        .on_felt(),
    /// What the dealer does on a soft 17.
    soft17: Soft17 = Description::new("Dealer on soft 17", "What the dealer does on a 17 in which an ace counts 11.")
        .one_of(&[("hit", "hits", "dealer hits soft 17"), ("stand", "stands", "dealer stands on soft 17")])
        .abbreviated(&[("h17", "hit"), ("s17", "stand")])
        .posted(),
    blackjack_pays: Payout = Description::new("Blackjack pays", "What 21 on the first two cards wins.")
        .one_of(&[
            ("3:2", "3 to 2", "blackjack pays 3:2"),
            ("6:5", "6 to 5", "blackjack pays 6:5"),
            ("1:1", "1 to 1", "blackjack pays 1:1"),
            ("none", "no bonus", "no bonus for blackjack"),
        ])
        .abbreviated(&[("3:2", "3:2"), ("6:5", "6:5"), ("1:1", "1:1")])
        .posted(),
    double: Doubling = Description::new("Double on", "Which hands may double the bet for one more card.")
        .one_of(&[
            ("any", "any two", "double on any two cards"),
            ("9-11", "9 to 11", "double on 9 to 11"),
            ("10-11", "10 or 11", "double on 10 or 11"),
            ("none", "nothing", "no doubling"),
        ])
        .abbreviated(&[("da2", "any"), ("doa", "any"), ("d9", "9-11"), ("d10", "10-11")])
        .posted(),
    double_after_split: bool = Description::new("Double after split", "Whether a hand made by splitting may double.")
        .switch("double after a split", "no double after a split")
        .abbreviated(&[("das", "true"), ("ndas", "false")])
        .moot_with(&[NO_DOUBLING, NO_SPLITTING])
        .posted(),
    double_after_hit: bool = Description::new("Double after hit", "Whether a hand of three cards or more may double.")
        .switch("double after a hit", "")
        .moot_with(&[NO_DOUBLING])
        .on_felt(),
    /// The most hands that splitting may give one seat.
    split_hands: u8 = Description::new("Hands by splitting", "The most hands that splitting pairs may give one seat.")
        .whole(1..=MAX_HANDS as u32, "split to {} hands")
        .at_lowest("no splitting")
        .abbreviated(&[("sp2", "2"), ("sp3", "3"), ("sp4", "4")])
        .posted(),
    resplit_aces: bool = Description::new("Split aces again", "Whether a split ace that draws an ace may split again.")
        .switch("resplit aces", "no resplitting aces")
        .abbreviated(&[("rsa", "true"), ("nrsa", "false")])
        .moot_with(&[NO_SPLITTING]),
    hit_split_aces: bool = Description::new("Hit split aces", "Whether a split ace may take more than one card.")
        .switch("hit split aces", "one card to a split ace")
        .abbreviated(&[("hsa", "true")])
        .moot_with(&[NO_SPLITTING]),
    surrender: bool = Description::new("Surrender", "Whether a player may give up a new hand for half the bet.")
        .switch("", "no surrender")
        .abbreviated(&[("ls", "true"), ("es", "true"), ("es10", "true"), ("ns", "false")])
        .posted(),
    early_surrender: EarlySurrender =
        Description::new("Early surrender", "Against which cards a surrender also escapes a dealer's blackjack.")
            .one_of(&[
                ("none", "no, late", "late surrender"),
                ("ten", "against a ten", "early surrender against a ten"),
                ("any", "against any card", "early surrender"),
            ])
            .abbreviated(&[("ls", "none"), ("es10", "ten"), ("es", "any")])
            .moot_with(&[("surrender", "false")])
            .posted()
            .on_felt(),
    insurance: bool = Description::new("Insurance", "Whether players may bet that the dealer's ace hides a blackjack.")
        .switch("insurance", "no insurance")
        .moot_with(&[NO_NATURALS])
        .posted(),
    /// Whether the dealer checks for a natural before anyone plays.
    peek: bool = Description::new("Dealer peeks", "Whether the dealer checks for blackjack before anyone plays.")
        .switch("dealer peeks for blackjack", "dealer does not peek for blackjack")
        .abbreviated(&[("enhc", "false"), ("nhc", "false")])
        .moot_with(&[NO_NATURALS])
        .on_felt(),
    /// Whether a dealer's natural spares what was staked on doubles and splits.
    original_bets_only: bool =
        Description::new("Original bets only", "With no peek, whether a dealer's blackjack takes only the opening bet.")
            .switch("a dealer's blackjack takes only the opening bet", "")
            .abbreviated(&[("obo", "true")])
            .moot_with(&[("peek", "true"), NO_NATURALS])
            .on_felt(),
    /// A hand of this many cards that is not bust beats all but a natural. 0 is no such rule.
    charlie: u8 = Description::new("Charlie", "A hand of this many cards that is not bust beats all but a blackjack.")
        .one_of(&[
            ("0", "no", ""),
            ("5", "5 cards", "5 cards without a bust win (Charlie)"),
            ("6", "6 cards", "6 cards without a bust win (Charlie)"),
            ("7", "7 cards", "7 cards without a bust win (Charlie)"),
        ])
        .on_felt(),
    free_doubles: bool = Description::new("Free doubles", "Whether the house pays to double two cards of hard 9 to 11.")
        .switch("free doubles on hard 9 to 11", "")
        .moot_with(&[NO_DOUBLING])
        .on_felt(),
    free_splits: bool = Description::new("Free splits", "Whether the house pays to split any pair but tens.")
        .switch("free splits except tens", "")
        .moot_with(&[NO_SPLITTING])
        .on_felt(),
    push_22: bool = Description::new("Dealer's 22 pushes", "Whether a dealer's 22 ties with every hand still standing.")
        .switch("a dealer's 22 pushes", "")
        .on_felt(),
    player_21_wins: bool = Description::new("21 always wins", "Whether a player's 21 wins, whatever the dealer has.")
        .switch("a player's 21 always wins", "")
        .on_felt(),
    bonus_21s: bool =
        Description::new(
            "Bonus 21s",
            "Whether an undoubled 21 pays 3:2, 2:1 or 3:1 for 5, 6 or 7+ cards, and for 6-7-8 or 7-7-7 in mixed \
             suits, one suit or spades.",
        )
            .switch("bonus 21s", "")
            .on_felt(),
    bonus_after_split: bool = Description::new("Bonus after split", "Whether a hand made by splitting may earn a bonus.")
        .switch("", "no bonus after a split")
        .moot_with(&[("bonus_21s", "false"), NO_SPLITTING]),
    rescue: bool = Description::new("Rescue", "Whether a player may give up a doubled hand for half its stake.")
        .switch("rescue after a double", "")
        .moot_with(&[NO_DOUBLING]),
    redouble: bool = Description::new("Redouble", "Whether a doubled hand may double twice more.")
        .switch("redoubling", "")
        .moot_with(&[NO_DOUBLING]),
    /// The percentage of the shoe that is dealt before a shuffle.
    penetration: u8 = Description::new("Percent dealt", "How much is dealt before a shuffle; 0 shuffles every round.")
        .whole(0..=97, "shuffled after {}% is dealt")
        .at_lowest("shuffled every round")
        .abbreviated(&[("csm", "0")]),
    betting: bool = Description::new("Betting", "Whether hands are played for chips.")
        .switch("played for chips", "no betting"),
    side_pairs: bool = Description::new("Pairs side bet", "A side bet that the first two cards are a pair.")
        .switch("pairs side bet", "")
        .moot_with(&[NO_BETTING]),
    side_pairs_pays: PayTable = Description::new("Pairs pays", "For a pair in one suit, in one colour, and mixed.")
        .pays(&[("25-12-6", "standard"), ("30-10-5", "steep"), ("25-15-5", "colour")])
        .moot_with(&[("side_pairs", "false"), NO_BETTING]),
    side_poker: bool = Description::new("Poker side bet", "A side bet on a poker hand of two cards and the upcard.")
        .switch("poker side bet", "")
        .moot_with(&[NO_BETTING]),
    side_poker_pays: PayTable = Description::new(
        "Poker pays",
        "For three of a kind in one suit, a straight flush, three of a kind, a straight, and a flush.",
    )
    .pays(&[("0-0-9-9-9", "flat"), ("100-40-30-10-5", "tiered"), ("0-30-20-10-5", "xtreme")])
    .moot_with(&[("side_poker", "false"), NO_BETTING]),
    side_twenty: bool = Description::new("Twenty side bet", "A side bet that the first two cards total 20.")
        .switch("twenty side bet", "")
        .moot_with(&[NO_BETTING]),
    side_twenty_pays: PayTable = Description::new(
        "Twenty pays",
        "For two queens of hearts with and without a dealer's blackjack, and 20 in identical cards, one suit, or any.",
    )
    .pays(&[("1000-125-19-9-4", "standard"), ("1000-200-25-10-4", "liberal")])
    .moot_with(&[("side_twenty", "false"), NO_BETTING]),
    side_match: bool = Description::new("Match side bet", "A side bet that either card has the upcard's rank.")
        .switch("match side bet", "")
        .moot_with(&[NO_BETTING]),
    side_match_pays: PayTable = Description::new("Match pays", "For each match in the same suit, and in another.")
        .pays(&[("9-4", "spanish"), ("12-3", "spanish-eight"), ("11-4", "six-deck"), ("14-3", "eight-deck")])
        .moot_with(&[("side_match", "false"), NO_BETTING]),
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

    /// Whether this upcard may hide a natural that a surrender would escape.
    #[inline]
    pub fn surrenders_early(&self, upcard: Rank) -> bool {
        match self.early_surrender {
            EarlySurrender::None => false,
            EarlySurrender::Ten => upcard.value() == 10,
            EarlySurrender::Any => matches!(upcard.value(), 1 | 10),
        }
    }

    /// Whether surrender is a question of its own, asked before the dealer peeks under this card.
    #[inline(always)]
    pub(crate) fn asks_surrender_first(&self, upcard: Card) -> bool {
        self.early_surrender != EarlySurrender::None && {
            cold_path();
            self.peek && self.surrenders_early(upcard.rank())
        }
    }

    /// Whether a hand of this many cards wins by not being bust.
    #[inline]
    pub fn is_charlie(&self, cards: usize) -> bool {
        self.charlie != 0 && cards >= usize::from(self.charlie)
    }

    /// Whether a hand that is not bust has won, whatever the dealer goes on to draw.
    #[inline(always)]
    pub(crate) fn wins_at_once(&self, total: u8, cards: usize) -> bool {
        if self.charlie == 0 && !self.player_21_wins {
            return false;
        }
        cold_path();
        self.is_charlie(cards) | (self.player_21_wins & (total == 21))
    }

    /// What the house would pay for, if a hand of this total may do it. `pair` is the value of its two equal cards.
    #[inline]
    pub fn free_actions_on(&self, total: u8, cards: usize, pair: Option<u8>) -> Actions {
        Actions::NONE
            .with_if(Action::Double, self.free_doubles && cards == 2 && Doubling::NineToEleven.allows(total))
            .with_if(Action::Split, self.free_splits && pair.is_some_and(|value| value < 10))
    }

    #[inline(always)]
    pub fn free_actions(&self, hand: &Hand) -> Actions {
        if !(self.free_doubles | self.free_splits) {
            return Actions::NONE;
        }
        cold_path();
        self.free_actions_on(hand.total(), hand.size(), hand.is_pair().then(|| hand.first().value()))
    }

    #[inline]
    pub fn has_turn_after_double(&self) -> bool {
        self.rescue | self.redouble
    }

    #[inline]
    pub fn pays_bonus(&self, from_split: bool) -> bool {
        self.bonus_21s && (self.bonus_after_split || !from_split)
    }

    /// The cards in one deck: 52, or 48.
    pub fn deck_size(&self) -> u16 {
        if self.pip_tens { 52 } else { 48 }
    }

    pub fn shoe_size(&self) -> u16 {
        self.deck_size() * u16::from(self.decks)
    }

    /// The cards that are taken out of whole decks to make the shoe, in order.
    pub fn left_out(&self) -> Vec<Card> {
        let copies = if self.pip_tens { 0 } else { self.decks.into() };
        Suit::ALL.into_iter().flat_map(|suit| std::iter::repeat_n(Card::new(Rank::Ten, suit), copies)).collect()
    }

    /// How many of each of [`Card::deck`] the full shoe holds.
    pub fn shoe_cards(&self) -> [u16; 52] {
        std::array::from_fn(|place| {
            u16::from(self.decks) * u16::from(self.pip_tens || Rank::ALL[place / 4] != Rank::Ten)
        })
    }

    /// The rules in plain words, less those that are moot or go without saying.
    pub fn phrases(&self) -> Vec<(&'static Description, String)> {
        let entries = self.entries();
        let is_moot = |rule: &Description| entries.iter().any(|(key, value)| rule.moot_when().contains(&(key, value)));
        let bearing = Rules::DESCRIPTIONS.iter().zip(&entries).filter(|(rule, _)| !is_moot(rule));
        bearing.map(|(rule, (_, value))| (rule, rule.phrase(value))).filter(|(_, phrase)| !phrase.is_empty()).collect()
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
        Rules::deserialize(deserializer)
    }
}
