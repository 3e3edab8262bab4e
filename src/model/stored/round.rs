//! One player's part in a settled round.

use std::sync::Arc;

use blackjack_engine::{Action, Card, Chips, Outcome};
use blackjack_protocol::Name;
use blackjack_protocol::message::{HandRecord, RoundRecord};
use blackjack_strategy::trainer::Decision;
use serde::{Deserialize, Serialize, Serializer};

#[derive(Clone, Debug, PartialEq, Deserialize)]
pub(crate) struct Round {
    /// Seconds since 1970.
    pub(crate) time: u64,
    pub(crate) table: Name,
    pub(crate) dealer: Vec<Card>,
    pub(crate) dealer_total: u8,
    pub(crate) hands: Vec<Hand>,
    #[serde(default)]
    pub(crate) insurance: Option<Chips>,
    /// Insurance and side bets included.
    pub(crate) net: Chips,
    /// The first release did not store it.
    #[serde(default)]
    pub(crate) play: Option<Play>,
}

/// Whose chips a round was played with. The two kinds are stored and reviewed apart.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Bankrolled {
    Own,
    Lent,
}

/// What the coach needs to grade a round later.
#[derive(Clone, Debug, PartialEq, Deserialize)]
pub(crate) struct Play {
    /// Its number at its table.
    pub(crate) round: u64,
    /// As typed: `casino decks=2`.
    pub(crate) rules: Arc<str>,
    pub(crate) seats: u8,
    /// The sum of the opening bets.
    pub(crate) bets: Chips,
    /// Each by its name, with its stake.
    #[serde(default)]
    pub(crate) side_bets: Vec<(String, Chips)>,
    pub(crate) decisions: Vec<Decision>,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
pub(crate) struct Hand {
    pub(crate) seat: u8,
    pub(crate) cards: Vec<Card>,
    pub(crate) total: u8,
    pub(crate) actions: Vec<Action>,
    pub(crate) stake: Chips,
    #[serde(default)]
    pub(crate) tokens: Chips,
    pub(crate) outcome: Outcome,
    pub(crate) net: Chips,
}

/// Without the names of its fields a round takes half the room. They go in the order in which they are declared, so a
/// new one goes last. Earlier releases wrote objects, which serde reads too.
macro_rules! serialize_as_array {
    ($record:ident { $($field:ident),* }) => {
        impl Serialize for $record {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                let $record { $($field),* } = self;
                ($($field),*).serialize(serializer)
            }
        }
    };
}

serialize_as_array!(Round { time, table, dealer, dealer_total, hands, insurance, net, play });
serialize_as_array!(Play { round, rules, seats, bets, side_bets, decisions });
serialize_as_array!(Hand { seat, cards, total, actions, stake, tokens, outcome, net });

impl Round {
    /// As `history` sends it.
    pub(crate) fn numbered(self, number: u64) -> RoundRecord {
        let Round { time, table, dealer, dealer_total, hands, insurance, net, .. } = self;
        let hands = hands.into_iter().map(|Hand { seat, cards, total, actions, stake, tokens, outcome, net }| {
            HandRecord { seat, cards, total, actions, stake, tokens, outcome, net }
        });
        RoundRecord { number, time, table, dealer, dealer_total, hands: hands.collect(), insurance, net }
    }
}
