//! Tables, as their players and the lobby see them.

use blackjack_engine::{BetLimits, Card, Chips, Hand, MAX_SEATS, Outcome, Phase, PlayerHand, Rules, Unseen};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{BetTurn, SideBets, SideResult, TurnView};
use crate::{Hex32, Name};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Settings {
    pub min_bet: u32,
    pub max_bet: u32,
    pub seats: u8,
    /// 0 is no clock.
    pub turn_seconds: f64,
    pub bet_seconds: f64,
    pub private: bool,
    pub hints: bool,
}

impl Settings {
    /// Each key with its value, as typed.
    pub fn entries(&self) -> Vec<(&'static str, String)> {
        let Settings { min_bet, max_bet, seats, turn_seconds, bet_seconds, private, hints } = self;
        vec![
            ("min_bet", min_bet.to_string()),
            ("max_bet", max_bet.to_string()),
            ("seats", seats.to_string()),
            ("turn_seconds", turn_seconds.to_string()),
            ("bet_seconds", bet_seconds.to_string()),
            ("private", private.to_string()),
            ("hints", hints.to_string()),
        ]
    }
}

impl Default for Settings {
    fn default() -> Settings {
        let limits = BetLimits::default();
        Settings {
            min_bet: limits.min(),
            max_bet: limits.max(),
            seats: MAX_SEATS,
            turn_seconds: 30.0,
            bet_seconds: 15.0,
            private: false,
            hints: true,
        }
    }
}

// A field with a default is one that the logs of earlier releases lack.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct TableView {
    pub table: Name,
    /// Only its members may come.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub club: Option<Name>,
    pub rules: Rules,
    pub settings: Settings,
    pub practice: bool,
    /// Whether it counts toward the leaderboard.
    #[serde(default)]
    pub ranked: bool,
    pub phase: Phase,
    pub round: u64,
    /// The receiver's seats: none for a watcher.
    pub you: Vec<u8>,
    /// The seats that are taken, in order.
    pub seats: Vec<SeatView>,
    pub dealer: HandView,
    pub turns: Vec<TurnView>,
    pub cards_left: u16,
    /// The receiver's chips at this table (lent ones, for practice); null for a watcher.
    pub balance: Option<Chips>,
    /// The seconds left on the bet clock, while it runs.
    pub bet_clock: Option<f64>,
    /// Who made the table. While they are seated, only they may remove people and bots.
    pub maker: Option<Name>,
    /// Null before the first shuffle, and at a table with `cards` or `seed`.
    pub shoe: Option<ShoeInUse>,
    /// The commitment for the next shoe; null at a table with `cards` or `seed`.
    pub next_shoe: Option<Hex32>,
    /// Null at a table that offers none.
    pub side_bets: Option<SideBets>,
    /// The seat that must bet now, in a tournament.
    pub bet_turn: Option<BetTurn>,
    /// Set while bets are open and the receiver cannot cover the lowest.
    pub short_of_chips: Option<ShortOfChips>,
    /// Null where hints are off.
    pub seen: Option<Seen>,
}

/// The cards shown since the shuffle, those on the table included.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Seen {
    /// How many of each value: aces first, then 2 to 9, and ten-value cards last.
    pub counts: [u16; 10],
    pub red_sevens: u8,
}

impl From<&Unseen> for Seen {
    fn from(unseen: &Unseen) -> Seen {
        let (full, left) = (unseen.refilled().counts(), unseen.counts());
        Seen {
            counts: std::array::from_fn(|value| full[value].saturating_sub(left[value])),
            red_sevens: unseen.red_sevens(),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct SeatView {
    pub seat: u8,
    pub name: Name,
    /// Its owner's, stakes included.
    #[serde(default)]
    pub chips: Chips,
    /// None before the deal.
    pub hands: Vec<HandView>,
    /// The opening bet, once it is down.
    pub bet: Option<Chips>,
    pub insurance: Option<Chips>,
    pub passed: bool,
    /// One of the server's, or a program that has said so in `hello`.
    pub bot: bool,
    #[serde(default, skip_serializing_if = "super::is_false")]
    pub admin: bool,
    /// Has lost their connection, and may be back.
    pub away: bool,
    /// Has gone, and the seat is free once the round is over.
    pub left: bool,
    /// Has missed two clocks, and is no longer waited for.
    #[serde(default)]
    pub sitting_out: bool,
    /// Only in a client's picture, from `side_result` until the next deal.
    #[serde(skip)]
    pub side_results: Vec<SideResult>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct HandView {
    /// The dealer's face-down card is null.
    pub cards: Vec<Option<Card>>,
    /// Of the cards that are face up.
    pub total: u8,
    pub soft: bool,
    /// The player's own chips.
    pub stake: Chips,
    /// What its free-bet tokens would win. They cost nothing to lose.
    #[serde(default, skip_serializing_if = "Chips::is_zero")]
    pub tokens: Chips,
    /// Only in a client's picture, from `result` until the next deal.
    #[serde(skip)]
    pub result: Option<(Outcome, Chips)>,
}

impl From<&Hand> for HandView {
    fn from(hand: &Hand) -> HandView {
        let cards = hand.cards().iter().copied().map(Some).collect();
        HandView { cards, total: hand.total(), soft: hand.is_soft(), ..HandView::default() }
    }
}

impl From<&PlayerHand> for HandView {
    fn from(held: &PlayerHand) -> HandView {
        HandView { stake: held.stake(), tokens: held.tokens(), ..held.hand().into() }
    }
}

/// A line of the lobby.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct TableInfo {
    pub table: Name,
    /// Only its members may come.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub club: Option<Name>,
    pub rules: Rules,
    /// The rules as one would type them: `casino decks=2`.
    pub game: String,
    pub settings: Settings,
    /// Whether it counts toward the leaderboard.
    pub ranked: bool,
    /// The people seated.
    pub players: Vec<Name>,
    /// Those of the `players` who are.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub admins: Vec<Name>,
    pub bots: u8,
    /// The seats that a person could take, bots' included.
    pub free_seats: u8,
    /// The house's exact edge in percent, for best play off the top of a full shoe; null while it is being worked out.
    pub house_edge: Option<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct ShoeInUse {
    /// Its commitment.
    pub shoe: Hex32,
    /// How many cards it held when it was shuffled.
    pub cards: u16,
}

/// All that it takes to repeat a shuffle.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct RetiredShoe {
    /// The commitment: the SHA-256 hash of `seed`.
    pub shoe: Hex32,
    pub seed: Hex32,
    /// The version of the shuffle's algorithm.
    pub version: u32,
    pub decks: u8,
    pub entropy: Vec<String>,
    /// The cards that its decks lacked: any 10s that the rules leave out and, if discards were shuffled inside a round,
    /// those on the table.
    pub without: Vec<Card>,
}

/// The receiver cannot cover the table's minimum bet.
///
/// It holds until the next `balance` or deal.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct ShortOfChips {
    /// Whether a `rebuy` would be accepted, and would cover the minimum.
    pub rebuy: bool,
    /// A sentence, to which a client adds its own way to rebuy or to leave.
    pub message: String,
}
