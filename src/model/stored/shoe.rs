//! All that it takes to repeat a shuffle.

use blackjack_engine::{Card, commitment};
use blackjack_protocol::message::RetiredShoe;
use blackjack_protocol::{Hex32, Message};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Shoe {
    pub(crate) seed: Hex32,
    /// Of the shuffle's algorithm.
    pub(crate) version: u32,
    pub(crate) decks: u8,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) entropy: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) without: Vec<Card>,
}

impl Shoe {
    /// The commitment that players know it by.
    pub(crate) fn hash(&self) -> Hex32 {
        Hex32(commitment(&self.seed.0))
    }

    /// The message that shows its seed.
    pub(crate) fn revealed(&self) -> Message {
        let Shoe { seed, version, decks, entropy, without } = self.clone();
        Message::Shoe(Box::new(RetiredShoe { shoe: self.hash(), seed, version, decks, entropy, without }))
    }
}
