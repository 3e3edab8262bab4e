//! Twenty-One, which a session plays by itself.

use std::sync::Arc;

use blackjack_engine::{Action, HashShuffler, WantedCard};
use blackjack_protocol::message::Departure;
use blackjack_protocol::{Code, Error, Message};

use super::Session;
use super::replay::Replay;
use crate::directory::Place;
use crate::model::stored::{Solo, Totals};

pub(super) fn game_over() -> Error {
    illegal("This game is over. Play again, or leave.")
}

fn illegal(message: &str) -> Error {
    Error::new(Code::IllegalAction, message)
}

fn left() -> Message {
    Message::Lobby { reason: Departure::Left, message: "You have left Twenty-One.".into() }
}

impl Session {
    pub(super) async fn start_twentyone(
        &mut self,
        cards: Option<Vec<WantedCard>>,
        seed: Option<u64>,
    ) -> Result<Message, Error> {
        self.require_free_to_go()?;
        self.leave_place().await;
        if cards.is_none() && seed.is_none() {
            return self.deal_twentyone(self.next_counted_game());
        }
        let shuffler = seed.map_or_else(|| self.secret_shuffler(), HashShuffler::for_practice);
        self.deal_twentyone(Arc::new(Solo {
            shuffler,
            wanted: cards.unwrap_or_default(),
            is_practice: true,
            hits: Vec::new(),
        }))
    }

    pub(super) async fn play_again(&mut self) -> Result<Message, Error> {
        match self.me().place() {
            Place::TwentyOne { is_over: false, .. } => Err(illegal("Finish this game first: hit or stand.")),
            Place::TwentyOne { game, .. } if game.is_practice => {
                let last = Replay::of(&game);
                let (shuffler, wanted) = (last.game().shuffler().clone(), last.game().wanted().collect());
                self.deal_twentyone(Arc::new(Solo { shuffler, wanted, is_practice: true, hits: Vec::new() }))
            }
            Place::TwentyOne { .. } => self.deal_twentyone(self.next_counted_game()),
            _ => self.rematch().await,
        }
    }

    fn secret_shuffler(&self) -> HashShuffler {
        HashShuffler::new(&self.services.random.draw(), &[""; 0])
    }

    fn next_counted_game(&self) -> Arc<Solo> {
        let new =
            || Solo { shuffler: self.secret_shuffler(), wanted: Vec::new(), is_practice: false, hits: Vec::new() };
        self.me().take_game_put_aside().unwrap_or_else(|| Arc::new(new()))
    }

    fn deal_twentyone(&mut self, game: Arc<Solo>) -> Result<Message, Error> {
        Replay::of(&game).into_latest_events().into_iter().for_each(|event| self.client.tell(event));
        self.me().play_twentyone(game, false);
        self.me().remember();
        Ok(Message::OK)
    }

    pub(super) async fn play_twentyone(&mut self, game: &Solo, action: Action) -> Result<Message, Error> {
        let before = Replay::of(game);
        if before.game().is_over() {
            return Err(game_over());
        } else if !matches!(action, Action::Hit | Action::Stand) {
            return Err(illegal("In Twenty-One you can only hit or stand."));
        }
        let mut game = game.clone();
        game.hits.push(action == Action::Hit);
        let replay = Replay::of(&game);
        let (is_over, score, is_practice) = (replay.game().is_over(), replay.game().score(), game.is_practice);
        let mut events = replay.into_latest_events();
        self.me().play_twentyone(Arc::new(game), is_over);
        if is_over && !is_practice && self.add_to_record(Totals::of_game(score)).await.is_err() {
            let message = "The server could not save this game, so it does not count.".into();
            events.insert(events.len() - 1, Message::Notice { message });
        }
        events.extend(self.note_twentyone_play(before.game().hand().clone(), action).await);
        events.into_iter().for_each(|event| self.client.tell(event));
        Ok(Message::OK)
    }

    pub(super) fn show_twentyone(&mut self, game: &Solo) {
        Replay::of(game).view().into_iter().for_each(|event| self.client.tell(event));
    }

    /// Leaves without counting the game. Its cards come again, so that leaving gains nothing.
    pub(super) fn cancel_twentyone(&mut self) -> Result<Message, Error> {
        match self.me().place() {
            Place::TwentyOne { is_over: true, .. } => self.me().leave_twentyone(None),
            Place::TwentyOne { game, .. } if game.hits.is_empty() => {
                self.me().leave_twentyone((!game.is_practice).then_some(game))
            }
            Place::TwentyOne { .. } => {
                return Err(illegal("You have made a move. Leaving counts each round left as a bust."));
            }
            _ => return Err(illegal("You are not playing Twenty-One.")),
        }
        self.client.tell(left());
        Ok(Message::OK)
    }

    /// Goes back to the lobby if the player is in Twenty-One, and says so.
    pub(super) async fn leave_twentyone(&mut self) {
        if let Place::TwentyOne { game, .. } = self.me().place() {
            self.abandon_twentyone(game).await;
            self.client.tell(left());
        }
    }

    /// Before the first move it is free, and the same cards come again.
    pub(super) async fn abandon_twentyone(&mut self, game: Arc<Solo>) {
        let replay = Replay::of(&game);
        let is_open = !game.is_practice && !replay.game().is_over();
        let is_put_aside = is_open && game.hits.is_empty();
        self.me().leave_twentyone(is_put_aside.then_some(game));
        if is_open && !is_put_aside {
            let _ = self.add_to_record(Totals::of_game(replay.game().abandoned_score())).await;
        }
    }
}
