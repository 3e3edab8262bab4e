//! Twenty-One, which a session plays by itself.

use blackjack_engine::twentyone::{self, Choice, Event, Game};
use blackjack_engine::{Action, Hand, HashShuffler, WantedCard};
use blackjack_protocol::message::Departure;
use blackjack_protocol::{Code, Error, Message};

use super::{Place, Session};

pub(super) struct Solo {
    pub(super) game: Game<HashShuffler>,
    is_practice: bool,
}

/// What the coach needs to grade one game.
#[derive(Clone, Default)]
pub(super) struct GameLog {
    pub(super) rounds_played: u8,
    pub(super) score: i32,
    /// Each with its round.
    pub(super) decisions: Vec<(u8, Hand, Action)>,
}

fn message(event: Event<'_>) -> Message {
    match event {
        Event::Round { round, score } => Message::TwentyoneRound { round, score },
        Event::Hand(hand) => Message::TwentyoneHand {
            cards: hand.cards().to_vec(),
            total: twentyone::sum_hand(hand),
            bust: hand.is_bust(),
        },
        Event::Over { score, rank } => Message::TwentyoneOver { score, rank: rank.into() },
    }
}

impl Solo {
    /// The events that draw the game as it stands.
    pub(super) fn view(&self) -> Vec<Message> {
        let (game, score) = (&self.game, self.game.score());
        if game.is_over() {
            vec![message(Event::Over { score, rank: twentyone::get_rank(score) })]
        } else {
            vec![message(Event::Round { round: game.round(), score }), message(Event::Hand(game.hand()))]
        }
    }
}

pub(super) fn game_over() -> Error {
    Error::new(Code::IllegalAction, "This game is over. Play again, or leave.")
}

impl Session {
    pub(super) async fn start_twentyone(
        &mut self,
        cards: Option<Vec<WantedCard>>,
        seed: Option<u64>,
    ) -> Result<Message, Error> {
        self.require_no_stake().await?;
        self.leave_place().await;
        let is_practice = cards.is_some() || seed.is_some();
        let secret = || HashShuffler::new(&self.server.random(), &[""; 0]);
        let game = Game::new(seed.map_or_else(secret, HashShuffler::from_number), cards.unwrap_or_default());
        self.place = Place::TwentyOne(Box::new(Solo { game, is_practice }));
        self.play_twentyone(None).await
    }

    pub(super) async fn play_again(&mut self) -> Result<Message, Error> {
        match &mut self.place {
            Place::TwentyOne(solo) if solo.game.is_over() => solo.game.restart(),
            Place::TwentyOne(_) => {
                return Err(Error::new(Code::IllegalAction, "Finish this game first: hit or stand."));
            }
            _ => return Err(Error::new(Code::IllegalAction, "There is no game to play again. Type twentyone.")),
        }
        self.play_twentyone(None).await
    }

    /// Answers the open hand, or with no `action` deals the first.
    pub(super) async fn play_twentyone(&mut self, action: Option<Action>) -> Result<Message, Error> {
        let Place::TwentyOne(solo) = &mut self.place else { return Err(game_over()) };
        let mut choice = match action {
            _ if solo.game.is_over() => return Err(game_over()),
            None => None,
            Some(Action::Hit) => Some(Choice::Hit),
            Some(Action::Stand) => Some(Choice::Stand),
            Some(_) => return Err(Error::new(Code::IllegalAction, "In Twenty-One you can only hit or stand.")),
        };
        let log = self.journal.last_game.get_or_insert_default();
        match action {
            Some(action) => log.decisions.push((solo.game.round(), solo.game.hand().clone(), action)),
            None => log.decisions.clear(),
        }

        let mut events = Vec::new();
        let final_score = twentyone::play(&mut solo.game, |_| choice.take(), |event| events.push(message(event)));
        (log.rounds_played, log.score) = (solo.game.round() - u8::from(final_score.is_none()), solo.game.score());
        if let Some(score) = final_score.filter(|_| !solo.is_practice)
            && self.record_game(score).await.is_err()
        {
            let message = "The server could not save this game, so it does not count.".into();
            events.insert(events.len() - 1, Message::Notice { message });
        }
        events.into_iter().for_each(|event| self.tell(event));
        Ok(Message::OK)
    }

    /// Goes back to the lobby from Twenty-One, and says so.
    pub(super) async fn leave_twentyone(&mut self) {
        if matches!(self.place, Place::TwentyOne(_)) {
            self.abandon_twentyone().await;
            self.tell(Message::Lobby { reason: Departure::Left, message: "You have left Twenty-One.".into() });
        }
    }

    pub(super) async fn abandon_twentyone(&mut self) {
        let Place::TwentyOne(solo) = &self.place else { return };
        let score = (!solo.is_practice && !solo.game.is_over()).then(|| solo.game.abandoned_score());
        self.place = Place::Lobby;
        if let Some(score) = score {
            let _ = self.record_game(score).await;
        }
    }
}
