//! A game of Twenty-One, played again from its shuffles and moves. A whole game is a few dozen cards.

use blackjack_engine::twentyone::{self, Choice, Event, Game};
use blackjack_engine::{Action, Hand, HashShuffler};
use blackjack_protocol::message::TwentyOneRound;
use blackjack_protocol::{Code, Error, Message};

use crate::model::stored::Solo;

pub(super) fn game_over() -> Error {
    Error::new(Code::IllegalAction, "This game is over. Play again, or leave.")
}

pub(super) struct Replay {
    game: Game<HashShuffler>,
    /// What the last move caused, or else the deal.
    latest: Vec<Message>,
    /// Each round's hand, as it ended or as it stands.
    hands: Vec<Hand>,
    /// Each with its round.
    decisions: Vec<(u8, Hand, Action)>,
}

/// `hands` has one for each round so far.
fn message(event: Event<'_>, hands: &[Hand]) -> Message {
    let finished = |count: u8| {
        let rounds = (1..=count).zip(hands).map(|(round, hand)| {
            let total = twentyone::sum_hand(hand);
            TwentyOneRound {
                round,
                cards: hand.cards().to_vec(),
                total,
                bust: hand.is_bust(),
                cost: twentyone::cost(total),
            }
        });
        rounds.collect()
    };
    match event {
        Event::Round { round, score } => Message::TwentyoneRound { round, score, rounds: finished(round - 1) },
        Event::Hand(hand) => Message::TwentyoneHand {
            cards: hand.cards().to_vec(),
            total: twentyone::sum_hand(hand),
            bust: hand.is_bust(),
        },
        Event::Over { score, rank } => {
            Message::TwentyoneOver { score, rank: rank.into(), rounds: finished(twentyone::ROUNDS) }
        }
    }
}

impl Replay {
    pub(super) fn of(solo: &Solo) -> Replay {
        let game = Game::new(solo.shuffler.clone(), solo.wanted.clone());
        let mut replay = Replay { game, latest: Vec::new(), hands: Vec::new(), decisions: Vec::new() };
        replay.play(None);
        for &is_hit in &solo.hits {
            let (choice, action) = if is_hit { (Choice::Hit, Action::Hit) } else { (Choice::Stand, Action::Stand) };
            replay.decisions.push((replay.game.round(), replay.game.hand().clone(), action));
            replay.play(Some(choice));
        }
        replay
    }

    fn play(&mut self, mut choice: Option<Choice>) {
        self.latest.clear();
        let tell = |event: Event<'_>| {
            match (event, self.hands.last_mut()) {
                (Event::Round { .. }, _) => self.hands.push(Hand::default()),
                (Event::Hand(hand), Some(last)) => last.clone_from(hand),
                _ => {}
            }
            self.latest.push(message(event, &self.hands));
        };
        twentyone::play(&mut self.game, |_| choice.take(), tell);
    }

    pub(super) fn game(&self) -> &Game<HashShuffler> {
        &self.game
    }

    pub(super) fn into_latest_events(self) -> Vec<Message> {
        self.latest
    }

    pub(super) fn rounds_played(&self) -> u8 {
        self.game.round() - u8::from(!self.game.is_over())
    }

    /// Those of the finished rounds.
    pub(super) fn decisions(&self) -> impl Iterator<Item = &(u8, Hand, Action)> + Clone {
        self.decisions.iter().filter(|(round, ..)| *round <= self.rounds_played())
    }

    /// The events that draw the game as it stands.
    pub(super) fn view(&self) -> Vec<Message> {
        let (game, score) = (&self.game, self.game.score());
        let events = match game.is_over() {
            true => vec![Event::Over { score, rank: twentyone::get_rank(score) }],
            false => vec![Event::Round { round: game.round(), score }, Event::Hand(game.hand())],
        };
        events.into_iter().map(|event| message(event, &self.hands)).collect()
    }
}
