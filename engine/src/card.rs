//! Cards, and how they are spelled.

use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize, Serializer};

use crate::wording::excerpt;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Rank {
    Ace = 1,
    Two,
    Three,
    Four,
    Five,
    Six,
    Seven,
    Eight,
    Nine,
    Ten,
    Jack,
    Queen,
    King,
}

impl Rank {
    pub const ALL: [Rank; 13] = {
        use Rank::*;
        [Ace, Two, Three, Four, Five, Six, Seven, Eight, Nine, Ten, Jack, Queen, King]
    };

    /// 1 to 10, with an ace as 1.
    #[inline]
    pub fn value(self) -> u8 {
        (self as u8).min(10)
    }

    /// As printed on the card: `A`, `10`, `K`.
    pub fn label(self) -> &'static str {
        ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"][self as usize - 1]
    }

    /// As in a chart, where every ten-value card is `T`.
    pub fn value_label(self) -> &'static str {
        if self.value() == 10 { "T" } else { self.label() }
    }

    fn letter(self) -> char {
        char::from(b"A23456789TJQK"[self as usize - 1])
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Suit {
    Spades,
    Hearts,
    Diamonds,
    Clubs,
}

impl Suit {
    pub const ALL: [Suit; 4] = [Suit::Spades, Suit::Hearts, Suit::Diamonds, Suit::Clubs];

    pub fn letter(self) -> char {
        char::from(b"shdc"[self as usize])
    }
}

/// Spelled as rank and suit: `As`, `Th`. Ordered by rank, then suit.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize)]
#[serde(try_from = "String")]
pub struct Card(
    /// The value in the high four bits, as play reads little else; then which ten-value rank; then the suit.
    u8,
);

impl Card {
    pub const fn new(rank: Rank, suit: Suit) -> Card {
        let face = (rank as u8).saturating_sub(10);
        Card((rank as u8 - face) << 4 | face << 2 | suit as u8)
    }

    /// The 52 cards, in order.
    pub fn deck() -> impl Iterator<Item = Card> {
        Rank::ALL.into_iter().flat_map(|rank| Suit::ALL.map(|suit| Card::new(rank, suit)))
    }

    #[inline]
    pub fn rank(self) -> Rank {
        Rank::ALL[usize::from(self.value() - 1 + (self.0 >> 2 & 3))]
    }

    #[inline]
    pub fn suit(self) -> Suit {
        match self.0 & 3 {
            0 => Suit::Spades,
            1 => Suit::Hearts,
            2 => Suit::Diamonds,
            _ => Suit::Clubs,
        }
    }

    /// 1 to 10, with an ace as 1.
    #[inline]
    pub fn value(self) -> u8 {
        self.0 >> 4
    }

    /// A number below 256 that no other card has, for tables of the caller's own.
    #[inline]
    pub fn index(self) -> usize {
        self.0.into()
    }

    #[inline]
    pub fn is_ace(self) -> bool {
        self.value() == 1
    }
}

/// A card that a practice game asks for. Without a suit, any card of the rank will do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub struct WantedCard {
    pub(crate) rank: Rank,
    pub(crate) suit: Option<Suit>,
}

impl WantedCard {
    pub fn rank(self) -> Rank {
        self.rank
    }

    /// `None` if it names no suit.
    pub fn card(self) -> Option<Card> {
        self.suit.map(|suit| Card::new(self.rank, suit))
    }
}

impl From<Card> for WantedCard {
    fn from(card: Card) -> Self {
        WantedCard { rank: card.rank(), suit: Some(card.suit()) }
    }
}

impl From<Rank> for WantedCard {
    fn from(rank: Rank) -> Self {
        WantedCard { rank, suit: None }
    }
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("'{0}' is not a card. Write a rank (A, 2 to 10, J, Q, K), with a suit (s, h, d, c) if it matters: 7h.")]
pub struct BadCard(String);

impl FromStr for WantedCard {
    type Err = BadCard;

    fn from_str(typed: &str) -> Result<Self, BadCard> {
        let text = typed.trim().to_ascii_lowercase();
        let suit = Suit::ALL.into_iter().find(|suit| text.ends_with(suit.letter()));
        let rank = if suit.is_some() { &text[..text.len() - 1] } else { &text };
        let rank = if rank == "t" { "10" } else { rank };
        let rank = Rank::ALL.into_iter().find(|known| known.label().eq_ignore_ascii_case(rank));
        rank.map(|rank| WantedCard { rank, suit }).ok_or_else(|| BadCard(excerpt(typed)))
    }
}

impl FromStr for Card {
    type Err = BadCard;

    fn from_str(text: &str) -> Result<Self, BadCard> {
        let WantedCard { rank, suit } = text.parse()?;
        suit.map(|suit| Card::new(rank, suit)).ok_or_else(|| BadCard(excerpt(text)))
    }
}

impl fmt::Display for WantedCard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.rank.letter())?;
        self.suit.map_or(Ok(()), |suit| write!(f, "{}", suit.letter()))
    }
}

impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        WantedCard::from(*self).fmt(f)
    }
}

impl fmt::Debug for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

macro_rules! spelled_as_string {
    ($name:ident, $pattern:literal) => {
        impl Serialize for $name {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl TryFrom<String> for $name {
            type Error = BadCard;

            fn try_from(text: String) -> Result<Self, BadCard> {
                text.parse()
            }
        }

        impl JsonSchema for $name {
            fn schema_name() -> Cow<'static, str> {
                stringify!($name).into()
            }

            fn json_schema(_: &mut SchemaGenerator) -> Schema {
                json_schema!({ "type": "string", "pattern": $pattern })
            }
        }
    };
}

spelled_as_string!(Card, "^[A2-9TJQK][shdc]$");
spelled_as_string!(WantedCard, "^ *([Aa2-9TtJjQqKk]|10)[SsHhDdCc]? *$");
