//! A player, guest or account.

use blackjack_engine::{Chips, HashShuffler, Outcome, SystemName, WantedCard};
use blackjack_protocol::message::{Invited, Stats, TournamentRecord, TwentyOneStats};
use blackjack_protocol::request::Secret;
use blackjack_protocol::{Message, Name};
use blackjack_strategy::trainer::Level;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::{Bankrolled, Lesson, Podium, Round, TableSpec};
use crate::model::{Mutes, PlayerId, Timestamp};

/// Only the latest are kept.
pub(crate) const MOST_MISSED: usize = 10;

#[derive(Clone, Debug)]
pub(crate) struct Player {
    pub(crate) id: PlayerId,
    pub(crate) profile: Profile,
    /// An account's.
    pub(crate) password_hash: Option<String>,
    pub(crate) is_admin: bool,
    /// It may have run out.
    pub(crate) ban: Option<Ban>,
    pub(crate) silenced_until: Timestamp,
    pub(crate) totals: Totals,
    /// As far as the store knows, which a crash does not tell.
    pub(crate) is_connected: bool,
    /// Whose chips their last round was played with.
    pub(crate) latest: Bankrolled,
    /// Of the last tournament that they entered or watched to its end.
    pub(crate) rematch: Option<TableSpec>,
}

#[derive(Clone, Debug)]
pub(crate) struct Ban {
    pub(crate) until: Timestamp,
    pub(crate) reason: Option<String>,
}

/// What is written whole, where [`Totals`] are added to.
#[derive(Clone, Debug)]
pub(crate) struct Profile {
    pub(crate) name: Name,
    /// The chips that they started with.
    pub(crate) opening: Chips,
    /// A guest's only way back.
    pub(crate) guest_token: Option<TokenHash>,
    /// A guest who is forgotten soon after they go, since they have no token to come back with.
    pub(crate) is_brief: bool,
    /// When they were last here, in seconds since 1970.
    pub(crate) seen: u64,
    /// When they first connected.
    pub(crate) born: Timestamp,
    pub(crate) unfinished: Unfinished,
}

/// What waits for a player to come back.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Unfinished {
    /// The game of Twenty-One that they are in.
    pub(crate) game: Option<Solo>,
    /// One that they left before moving, which they are dealt next.
    pub(crate) put_aside: Option<Solo>,
    /// The latest in which they have moved, for its review.
    pub(crate) last_game: Option<Solo>,
    pub(crate) lesson: Option<Lesson>,
    pub(crate) coach: Option<Level>,
    pub(crate) system: SystemName,
    pub(crate) mutes: Mutes,
}

/// A game of Twenty-One, from which all of it can be replayed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Solo {
    pub(crate) shuffler: HashShuffler,
    pub(crate) wanted: Vec<WantedCard>,
    pub(crate) is_practice: bool,
    /// Each move: a hit, or else a stand.
    pub(crate) hits: Vec<bool>,
}

/// Something that a player may not have seen.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Missed {
    Notice(String),
    Void { round: u64, reason: String },
    Podium(Box<Podium>),
    Invited(Box<Invited>),
}

impl From<Missed> for Message {
    fn from(missed: Missed) -> Message {
        match missed {
            Missed::Notice(message) => Message::Notice { message },
            Missed::Void { round, reason } => Message::RoundVoid { round, reason },
            Missed::Invited(invited) => Message::Invited(*invited),
            Missed::Podium(podium) => Message::TournamentOver(podium.over),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct TokenHash(pub(crate) [u8; 32]);

impl TokenHash {
    /// A token is at least 80 random bits, so a fast hash is enough. One that was typed may vary in case and spacing.
    pub(crate) fn of(token: &Secret) -> TokenHash {
        let plain = token.expose().replace(|c: char| c == '-' || c.is_whitespace(), "");
        TokenHash(Sha256::digest(plain.to_ascii_lowercase()).into())
    }
}

/// A player's statistics, or what something adds to them.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Totals {
    pub(crate) rounds: u64,
    pub(crate) wins: u64,
    pub(crate) losses: u64,
    pub(crate) pushes: u64,
    pub(crate) naturals: u64,
    pub(crate) net: Chips,
    pub(crate) best_win: Chips,
    pub(crate) rebuys: u64,
    pub(crate) rebought: Chips,
    pub(crate) games: u64,
    pub(crate) total_score: i64,
    pub(crate) best_score: Option<i32>,
    pub(crate) tournaments: u64,
    pub(crate) tournaments_won: u64,
    pub(crate) beaten: u64,
    /// These two are in no statistic: rounds with lent chips, and answers in drills.
    pub(crate) lent_rounds: u64,
    pub(crate) answers: u64,
}

impl Totals {
    pub(crate) fn of_round(round: &Round) -> Totals {
        let mut totals = Totals { rounds: 1, net: round.net, best_win: round.net, ..Totals::default() };
        for hand in &round.hands {
            match hand.outcome {
                Outcome::Blackjack | Outcome::Win => totals.wins += 1,
                Outcome::Push => totals.pushes += 1,
                _ => totals.losses += 1,
            }
            let was_split = round.hands.iter().filter(|other| other.seat == hand.seat).count() > 1;
            totals.naturals += u64::from(hand.total == 21 && hand.cards.len() == 2 && !was_split);
        }
        totals
    }

    pub(crate) fn of_rebuy(chips: Chips) -> Totals {
        Totals { rebuys: 1, rebought: chips, ..Totals::default() }
    }

    pub(crate) fn of_game(score: i32) -> Totals {
        Totals { games: 1, total_score: score.into(), best_score: Some(score), ..Totals::default() }
    }

    pub(crate) fn of_answer() -> Totals {
        Totals { answers: 1, ..Totals::default() }
    }

    pub(crate) fn stats(&self) -> Stats {
        let Totals { rounds, wins, losses, pushes, naturals, net, best_win, rebuys, rebought, games, .. } = *self;
        let mean = (games > 0).then(|| self.total_score as f64 / games as f64);
        let twentyone = TwentyOneStats { games, best: self.best_score, mean };
        let tournaments = TournamentRecord {
            played: self.tournaments,
            won: self.tournaments_won,
            beaten: self.beaten,
            results: Vec::new(),
        };
        Stats { rounds, wins, losses, pushes, naturals, net, best_win, rebuys, rebought, twentyone, tournaments }
    }
}
