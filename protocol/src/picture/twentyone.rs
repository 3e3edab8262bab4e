//! A game of Twenty-One, as its player sees it.

use blackjack_engine::Card;
use blackjack_engine::twentyone::{BUST_COST, ROUNDS};

use crate::Message;
use crate::message::TwentyOneRound;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct TwentyOne {
    pub round: u8,
    pub score: i32,
    pub cards: Vec<Card>,
    pub total: u8,
    pub bust: bool,
    /// Set once the game is over.
    pub rank: Option<String>,
    /// The finished rounds, oldest first.
    pub rounds: Vec<TwentyOneRound>,
}

impl TwentyOne {
    /// Whether the player has hit or stood. Until then, `cancel` leaves the game uncounted.
    pub fn has_begun(&self) -> bool {
        self.round > 1 || self.cards.len() > 2
    }

    /// The final score if the player leaves now, when the rounds left count as busts. `None` if leaving is free.
    pub fn score_if_abandoned(&self) -> Option<i32> {
        let rounds_left = i32::from(ROUNDS) + 1 - i32::from(self.round);
        (self.rank.is_none() && self.has_begun()).then(|| self.score.saturating_sub(BUST_COST * rounds_left))
    }

    pub(super) fn apply(&mut self, message: &Message) {
        match message {
            &Message::TwentyoneRound { round, score, ref rounds } => {
                *self = TwentyOne { round, score, rounds: rounds.clone(), ..TwentyOne::default() };
            }
            Message::TwentyoneHand { cards, total, bust } => {
                (self.cards, self.total, self.bust) = (cards.clone(), *total, *bust);
            }
            Message::TwentyoneOver { score, rank, rounds } => {
                self.rounds.clone_from(rounds);
                (self.round, self.score, self.rank) = (ROUNDS, *score, Some(rank.clone()));
            }

            _ => {}
        }
    }
}
