//! What a table reports. No event has room for the face-down card or the order of the shoe.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Action, Card, Chips, Hand, PlayerHand, PlayerId, Prize, SeatNo, SideBet, Turn, View};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event<'a> {
    /// Bets are open.
    Betting {
        round: u64,
    },
    Bet {
        seat: SeatNo,
        amount: Chips,
    },
    /// An `amount` of zero has gone back to its owner.
    SideBet {
        seat: SeatNo,
        bet: SideBet,
        amount: Chips,
    },
    /// For its owner only.
    Balance {
        player: PlayerId,
        balance: Chips,
    },
    /// With `discards`, the shoe ran out inside a round and lacks the cards on the table.
    Shuffle {
        cards: u16,
        discards: bool,
    },
    /// A card to a seat's hand number `index`; `hand` includes it.
    Card {
        seat: SeatNo,
        index: u8,
        card: Card,
        hand: &'a Hand,
    },
    DealerCard {
        card: Card,
        hand: &'a Hand,
    },
    /// The dealer's second card; `hand` is what lies face up.
    FaceDown {
        hand: &'a Hand,
    },
    Turn(Turn),
    /// `hands` are all of the seat's, after the action and before any card that it draws.
    Acted {
        seat: SeatNo,
        index: u8,
        action: Action,
        /// Whether the house paid for it.
        is_free: bool,
        hands: &'a [PlayerHand],
    },
    Reveal {
        card: Card,
        hand: &'a Hand,
    },
    Result(Settlement),
    SideResult(SideSettlement),
    RoundOver {
        round: u64,
    },
}

/// How one stake ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Settlement {
    pub player: PlayerId,
    pub seat: SeatNo,
    pub hand: u8,
    pub outcome: Outcome,
    pub net: Chips,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    Blackjack,
    Win,
    Push,
    Lose,
    Bust,
    Surrender,
    /// Insurance, won or lost.
    Insurance,
}

/// How one side bet ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SideSettlement {
    pub player: PlayerId,
    pub seat: SeatNo,
    pub bet: SideBet,
    pub stake: Chips,
    /// The seat's first two.
    pub cards: [Card; 2],
    /// `None` if it lost.
    pub prize: Option<Prize>,
    pub net: Chips,
}

/// Where events go: a closure, or `()` to ignore them.
pub trait Sink {
    fn emit(&mut self, event: Event<'_>);

    /// Players who need no time to think answer each turn here. Without a legal answer, it stays open.
    #[inline]
    fn answer(&mut self, _: SeatNo, _: &View) -> Option<Action> {
        None
    }
}

impl Sink for () {
    #[inline]
    fn emit(&mut self, _: Event<'_>) {}
}

impl<F: FnMut(Event<'_>)> Sink for F {
    #[inline]
    fn emit(&mut self, event: Event<'_>) {
        self(event);
    }
}
