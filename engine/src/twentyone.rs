//! Twenty-One: one player, five rounds, no dealer and no chips.

use crate::{Card, Hand, Shoe, Shuffler, Unseen, WantedCard};

pub const ROUNDS: u8 = 5;
pub const STARTING_SCORE: i32 = 100;
pub const BUST_COST: i32 = 21;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    Hit,
    Stand,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event<'a> {
    Round {
        round: u8,
        score: i32,
    },
    /// Wants an answer unless it is bust.
    Hand(&'a Hand),
    Over {
        score: i32,
        rank: &'static str,
    },
}

/// A game, and after it as many more from the same deck as the player likes.
#[derive(Debug)]
pub struct Game<S> {
    deck: Shoe<S>,
    hand: Hand,
    rounds_played: u8,
    score: i32,
}

/// Runs one game, asking `choose` about each hand, and returns the final score.
///
/// When `choose` has no answer yet, this returns `None`, and the next call goes on from there.
pub fn play<S: Shuffler>(
    game: &mut Game<S>,
    mut choose: impl FnMut(&Hand) -> Option<Choice>,
    mut tell: impl FnMut(Event<'_>),
) -> Option<i32> {
    while !game.is_over() {
        if game.hand.cards().is_empty() {
            tell(Event::Round { round: game.round(), score: game.score });
            game.deck.shuffle();
            game.hand.push(deal_card(&mut game.deck));
            game.hand.push(deal_card(&mut game.deck));
            tell(Event::Hand(&game.hand));
        }
        while !game.hand.is_bust() && choose(&game.hand)? == Choice::Hit {
            game.hand.push(deal_card(&mut game.deck));
            tell(Event::Hand(&game.hand));
        }
        game.score -= cost(sum_hand(&game.hand));
        game.rounds_played += 1;
        game.hand.clear();
    }
    tell(Event::Over { score: game.score, rank: get_rank(game.score) });
    Some(game.score)
}

/// The next card of the round's deck. No hand takes more than twelve of its 52.
fn deal_card<S: Shuffler>(deck: &mut Shoe<S>) -> Card {
    deck.take()
}

/// A hand's total, counted as in blackjack: an ace is 11 unless that is too much.
pub fn sum_hand(hand: &Hand) -> u8 {
    hand.total()
}

/// The points that a round ending on this total costs.
pub fn cost(total: u8) -> i32 {
    if total > 21 { BUST_COST } else { 21 - i32::from(total) }
}

pub fn get_rank(score: i32) -> &'static str {
    match score {
        95.. => "Ace!",
        85..=94 => "King",
        75..=84 => "Queen",
        50..=74 => "Jack",
        25..=49 => "Commoner",
        ..=24 => "Noob",
    }
}

impl<S: Shuffler> Game<S> {
    /// A game not yet dealt. The `wanted` cards come first, across rounds and games.
    pub fn new(shuffler: S, wanted: Vec<WantedCard>) -> Game<S> {
        Game {
            deck: Shoe::new(1, &[], shuffler, wanted),
            hand: Hand::default(),
            rounds_played: 0,
            score: STARTING_SCORE,
        }
    }

    /// Starts over, going on with the same shuffles and wanted cards.
    pub fn restart(&mut self) {
        self.hand.clear();
        self.rounds_played = 0;
        self.score = STARTING_SCORE;
    }

    pub fn is_over(&self) -> bool {
        self.rounds_played == ROUNDS
    }

    /// The round being played, from 1.
    pub fn round(&self) -> u8 {
        ROUNDS.min(self.rounds_played + 1)
    }

    pub fn score(&self) -> i32 {
        self.score
    }

    pub fn hand(&self) -> &Hand {
        &self.hand
    }

    /// With [`Game::wanted`], once a game is over: what [`Game::new`] needs to deal what `restart` would.
    pub fn shuffler(&self) -> &S {
        self.deck.shuffler()
    }

    /// The wanted cards that are still to come.
    pub fn wanted(&self) -> impl Iterator<Item = WantedCard> {
        self.deck.wanted()
    }

    /// The round's deck, less the hand.
    pub fn unseen(&self) -> Unseen {
        let mut unseen = Unseen::full(1);
        self.hand.cards().iter().for_each(|&card| unseen.remove(card));
        unseen
    }

    /// The score if the player walks away now: every round left counts as a bust.
    pub fn abandoned_score(&self) -> i32 {
        self.score - BUST_COST * i32::from(ROUNDS - self.rounds_played)
    }
}
