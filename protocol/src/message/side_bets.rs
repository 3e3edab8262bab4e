//! Side bets: what is on offer, what is down, and how each ends.

use blackjack_engine::{Card, Chips, SideSettlement};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// All about a table's side bets, if it has any. It comes just before `betting`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct SideBets {
    pub offers: Vec<SideOffer>,
    /// The edges are for a full shoe, and not for the cards left.
    pub off_the_top: bool,
    pub placed: Vec<SideStake>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct SideOffer {
    pub name: String,
    /// Exact, in percent of the stake. It is negative while the cards left favour the player.
    pub house_edge: f64,
    /// The best first. Only one is paid.
    pub prizes: Vec<SidePrize>,
}

impl SideOffer {
    pub fn new(bet: blackjack_engine::SideBet, rules: &blackjack_engine::Rules, house_edge: f64) -> SideOffer {
        let prizes = bet.prizes(rules).map(|prize| SidePrize { name: prize.name().into(), pays: prize.pays().into() });
        SideOffer { name: bet.name().into(), house_edge, prizes: prizes.collect() }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct SidePrize {
    pub name: String,
    /// The chips won for each one staked.
    pub pays: u32,
}

/// A side bet on a seat, in place of any earlier one of that name. An `amount` of 0 has gone back to its owner.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct SideStake {
    pub seat: u8,
    pub name: String,
    pub amount: Chips,
}

impl SideStake {
    pub fn new(seat: u8, bet: blackjack_engine::SideBet, amount: Chips) -> SideStake {
        SideStake { seat, name: bet.name().into(), amount }
    }
}

/// How a side bet has ended. It follows the round's `result` events.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct SideResult {
    pub seat: u8,
    pub name: String,
    pub net: Chips,
    /// The seat's first two.
    pub cards: Vec<Card>,
    /// The line of the pay table; null if it lost.
    pub prize: Option<String>,
}

impl From<SideSettlement> for SideResult {
    fn from(result: SideSettlement) -> SideResult {
        SideResult {
            seat: result.seat.get(),
            name: result.bet.name().into(),
            net: result.net,
            cards: result.cards.into(),
            prize: result.prize.map(|prize| prize.name().into()),
        }
    }
}
