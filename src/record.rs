//! What a settled round leaves behind for each person in it.

use blackjack_engine::{Action, Card, Chips, Hand, Outcome, Rules};
use blackjack_protocol::message::{RoundRecord, Stats};
use blackjack_strategy::Situation;

pub(crate) struct Played {
    /// `None` at a practice table. Its `number` is for whoever keeps it to give.
    pub(crate) record: Option<RoundRecord>,
    pub(crate) review: Reviewable,
}

/// What the coach needs to grade a round later.
#[derive(Clone)]
pub(crate) struct Reviewable {
    pub(crate) round: u64,
    pub(crate) rules: Rules,
    /// The sum of the opening bets.
    pub(crate) bets: Chips,
    pub(crate) net: Chips,
    pub(crate) decisions: Box<[Decision]>,
}

#[derive(Clone)]
pub(crate) struct Decision {
    pub(crate) situation: Situation,
    pub(crate) hand: Hand,
    pub(crate) upcard: Card,
    pub(crate) bet: Chips,
    pub(crate) action: Action,
}

/// Adds a round to a player's statistics.
pub(crate) fn tally(stats: &mut Stats, round: &RoundRecord) {
    stats.rounds += 1;
    stats.net += round.net;
    stats.best_win = stats.best_win.max(round.net);
    for hand in &round.hands {
        match hand.outcome {
            Outcome::Blackjack | Outcome::Win => stats.wins += 1,
            Outcome::Push => stats.pushes += 1,
            _ => stats.losses += 1,
        }
        let was_split = round.hands.iter().filter(|other| other.seat == hand.seat).count() > 1;
        stats.naturals += u64::from(hand.total == 21 && hand.cards.len() == 2 && !was_split);
    }
}
