//! A table's checkpoint. It holds secrets, so it never reaches the wire.

use std::sync::Arc;

use blackjack_engine::{Action, Chips, HashShuffler, SavedTable, Unseen};
use blackjack_protocol::message::Settings;
use blackjack_protocol::{Hex32, Name};
use blackjack_strategy::trainer::Decision;
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;

use super::Shoe;
use crate::model::{Address, Barred, ClubRef, Format, Kind, Lent, Marks, Opening, PlayerId, Spec};

const MOST_POINTS: usize = 64;

/// A table as of its last settled round. After a clean stop it also has the round that was open.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Table {
    pub(crate) spec: TableSpec,
    /// The first round that is not settled.
    pub(crate) round: u64,
    pub(crate) turns_asked: u64,
    pub(crate) people: Vec<Person>,
    pub(crate) bots: Vec<Bot>,
    pub(crate) standings: Vec<Standing>,
    pub(crate) maker: Option<(PlayerId, Name)>,
    pub(crate) barred: Barred,
    /// Its last person dropped rather than left.
    #[serde(alias = "waits_for", deserialize_with = "is_set")]
    pub(crate) expects_friend: bool,
    /// None where `cards` or `seed` fix the order.
    pub(crate) seeds: Option<Seeds>,
    pub(crate) in_play: Option<Box<InPlay>>,
}

/// Earlier releases stored an address or null.
fn is_set<'de, D: Deserializer<'de>>(stored: D) -> Result<bool, D::Error> {
    Value::deserialize(stored).map(|value| value.as_bool().unwrap_or(!value.is_null()))
}

/// What only a clean stop can vouch for.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct InPlay {
    pub(crate) table: SavedTable,
    pub(crate) shuffler: HashShuffler,
    pub(crate) unseen: Unseen,
    /// The open round's, by seat and hand.
    pub(crate) actions: Vec<(u8, u8, Action)>,
    pub(crate) watchers: Vec<(PlayerId, Name)>,
    /// Those of them who wait for a seat, in order.
    #[serde(default)]
    pub(crate) waiting: Vec<PlayerId>,
    /// A tournament's round, and the bets that wait for their turn, by seat.
    pub(crate) opening: Option<Opening>,
    pub(crate) held_bets: Vec<(u8, u32)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Person {
    pub(crate) id: PlayerId,
    pub(crate) name: Name,
    pub(crate) is_account: bool,
    #[serde(default, skip_serializing_if = "Marks::is_none")]
    pub(crate) marks: Marks,
    pub(crate) address: Address,
    pub(crate) seats: Vec<u8>,
    /// With no stake down. A person's own are read from the store again when they come back.
    pub(crate) chips: Chips,
    /// By seat.
    pub(crate) last_bets: Vec<(u8, u32)>,
    /// By seat and name.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) last_side_bets: Vec<(u8, String, u32)>,
    /// In the open round.
    pub(crate) decisions: Vec<Decision>,
    /// Has left, with a stake in the open round.
    pub(crate) has_left: bool,
    /// Has left a tournament, which keeps their seat.
    pub(crate) has_walked_out: bool,
    pub(crate) passed: bool,
    pub(crate) unwelcome: bool,
    pub(crate) missed_clocks: u8,
    pub(crate) idle_rounds: u8,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Bot {
    pub(crate) kind: String,
    pub(crate) name: Name,
    pub(crate) seat: u8,
    pub(crate) chips: Chips,
    pub(crate) unwelcome: bool,
}

/// One line of a table's standings.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Standing {
    /// None for a bot.
    pub(crate) player: Option<PlayerId>,
    pub(crate) name: Name,
    pub(crate) chips: Chips,
    pub(crate) net: Chips,
    pub(crate) rounds: u32,
    pub(crate) rebuys: u32,
    /// Their cost in chips.
    pub(crate) mistakes: f64,
    pub(crate) history: Vec<Point>,
}

/// A round, the chips after it, and the net, which earlier releases did not keep.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Point(pub(crate) u64, pub(crate) Chips, #[serde(default)] pub(crate) Option<Chips>);

impl Standing {
    /// Adds the present chips to the history, which stays short.
    pub(crate) fn add_point(&mut self, round: u64) {
        if let Some(&Point(first, ..)) = self.history.first().filter(|_| self.history.len() >= MOST_POINTS) {
            // Evenly by round, so that the early rounds do not fade with each thinning.
            let stride = round.saturating_sub(first) / (MOST_POINTS as u64 / 2) + 1;
            self.history.dedup_by_key(|point| point.0 / stride);
        }
        self.history.push(Point(round, self.chips, Some(self.net)));
    }
}

/// The seeds that the table has promised and not yet shown. `store/secrets.rs` takes them out of a copy.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Seeds {
    /// The shoes whose seeds are still secret, oldest first. The last is in use.
    pub(crate) opened: Vec<Shoe>,
    pub(crate) next_seed: Hex32,
    pub(crate) contributions: Vec<Contribution>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Contribution {
    pub(crate) from: PlayerId,
    pub(crate) value: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct TableSpec {
    name: Name,
    kind: TableKind,
    /// As typed: `casino decks=2`.
    rules: Arc<str>,
    min_bet: u32,
    max_bet: u32,
    seats: u8,
    turn_seconds: f64,
    bet_seconds: f64,
    private: bool,
    hints: bool,
    /// At a practice table or a tournament. What is left of its `cards` and `seed` is part of the shoe.
    lent: Option<Chips>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    club: Option<ClubRef>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum TableKind {
    Quick,
    Made,
    Standing,
    Tournament(Format),
}

impl From<&Spec> for TableSpec {
    fn from(spec: &Spec) -> TableSpec {
        TableSpec::new(spec, spec.rules.to_string().into())
    }
}

impl TableSpec {
    /// For a table that keeps its `rules` as text, since spelling them costs more than playing a round.
    pub(crate) fn new(spec: &Spec, rules: Arc<str>) -> TableSpec {
        let Settings { min_bet, max_bet, seats, turn_seconds, bet_seconds, private, hints } = spec.settings;
        let kind = match &spec.kind {
            Kind::Quick => TableKind::Quick,
            Kind::Made => TableKind::Made,
            Kind::Standing => TableKind::Standing,
            Kind::Tournament(format) => TableKind::Tournament(format.clone()),
        };
        let (name, lent) = (spec.name.clone(), spec.lent.as_ref().map(|lent| lent.chips));
        TableSpec {
            name,
            kind,
            rules,
            min_bet,
            max_bet,
            seats,
            turn_seconds,
            bet_seconds,
            private,
            hints,
            lent,
            club: spec.club.clone(),
        }
    }

    pub(crate) fn name(&self) -> &Name {
        &self.name
    }

    pub(crate) fn club(&self) -> Option<&ClubRef> {
        self.club.as_ref()
    }

    /// `None` if it has rules that this release does not know.
    pub(crate) fn read(&self) -> Option<Spec> {
        let TableSpec { min_bet, max_bet, seats, turn_seconds, bet_seconds, private, hints, .. } = *self;
        Some(Spec {
            name: self.name.clone(),
            kind: match &self.kind {
                TableKind::Quick => Kind::Quick,
                TableKind::Made => Kind::Made,
                TableKind::Standing => Kind::Standing,
                TableKind::Tournament(format) => Kind::Tournament(format.clone()),
            },
            rules: self.rules.parse().ok()?,
            settings: Settings { min_bet, max_bet, seats, turn_seconds, bet_seconds, private, hints },
            lent: self.lent.map(|chips| Lent { chips, cards: Vec::new(), seed: None }),
            club: self.club.clone(),
        })
    }
}
