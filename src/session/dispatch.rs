//! Which code answers which request.

use blackjack_protocol::request::{Amount, Mode};
use blackjack_protocol::words::{self, Moment};
use blackjack_protocol::{Code, Error, Hex32, Id, Message, Request};
use blackjack_strategy::trainer::Answer;
use tokio::time::Instant;

use super::Session;
use super::client::Ending;
use crate::directory::Place;
use crate::model::{Move, Play, Reply, Wager};

impl Session {
    pub(super) async fn serve(&mut self, id: Option<Id>, request: Result<Request, Error>) {
        self.me().note_request();
        match self.me().place() {
            // A table holds events back from a crowd of watchers until one of them asks something.
            Place::Watching(table) => drop(self.move_at(&table, Move::CatchUp).await),
            _ => self.client.read_mail().await,
        }
        let outcome = match request {
            Ok(request) => self.answer(request).await,
            Err(error) => Err(error),
        };
        let reply = outcome.unwrap_or_else(|error| {
            self.client.log(|| tracing::debug!(code = ?error.code, "refused"));
            self.services.metrics.refused(error.code);
            Message::Error(error)
        });
        if matches!(reply, Message::Welcome { .. }) && self.services.club.is_some() {
            // Its token must work at once on any server.
            let _ = Box::pin(self.client.meanwhile(self.services.store.flush())).await;
        }
        self.client.answer(reply, id);
    }

    async fn answer(&mut self, request: Request) -> Result<Message, Error> {
        let place = self.me().place();
        let made = match (request.action(), request, &place) {
            (Some((action, _)), _, Place::TwentyOne { game, .. }) => {
                return Box::pin(self.play_twentyone(game, action)).await;
            }
            (Some((action, turn)), _, Place::Drill(..)) => {
                return Box::pin(self.answer_question(Answer::Play(action), turn)).await;
            }
            // A bare number that is typed into the page arrives as a bet.
            (_, Request::Bet { amount: Amount::Number(number), .. }, Place::Drill(..)) => {
                return Box::pin(self.answer_question(Answer::Number(number.as_f64().unwrap_or_default()), None)).await;
            }
            (Some((action, turn)), ..) => Play::Act { action, turn },
            (_, Request::Bet { amount, seat }, _) => Play::Bet(Wager::Same { amount, seat }),
            (_, Request::Bets { amounts }, _) => Play::Bet(Wager::Each(amounts)),
            (_, Request::SideBet(side_bet), _) => Play::SideBet(side_bet),
            (_, Request::Deal {}, _) => Play::Bet(Wager::Repeat),
            (_, Request::Rebet {}, _) => Play::Bet(Wager::RepeatWithSideBets),
            (_, Request::Pass {}, _) => Play::Pass,
            // Boxed so that a play does not pay for the state of the largest handler.
            (_, request, _) => return Box::pin(self.answer_other(request)).await,
        };
        let (began, table) = (Instant::now(), self.table()?);
        let reply = self.move_at(&table, Move::Play(made)).await?;
        self.services.metrics.acted(began.elapsed());
        self.login.set_overdue(false);
        let game = (table.spec().rules, table.spec().settings.hints);
        match reply {
            Reply::Decided(decision) => self.note_play(game, *decision).await,
            Reply::Wagered(wager) => self.note_bet(game, *wager).await,
            _ => {}
        }
        Ok(Message::OK)
    }

    async fn answer_other(&mut self, request: Request) -> Result<Message, Error> {
        // Some of these take long enough that a script full of them must take turns with the tables.
        tokio::task::yield_now().await;
        match request {
            Request::Look {} if matches!(self.me().place(), Place::Drill(..)) => self.question(),
            Request::Look {} => self.make_move(Move::Look).await,
            Request::Who {} => self.make_move(Move::Who(self.me().with_mutes(|mutes| mutes.clone()))).await,
            Request::Back {} => self.make_move(Move::Play(Play::Back)).await,
            Request::Clear {} => self.make_move(Move::Play(Play::Clear)).await,
            Request::Unkick { name } => self.make_move(Move::Unkick(name)).await,
            Request::Unseat { seat } => self.make_move(Move::Play(Play::GiveUpSeat(seat))).await,
            Request::Kick { name } => self.make_move(Move::Kick(name)).await,
            Request::Entropy { value, shoe } => self.make_move(Move::Play(Play::Entropy { value, shoe })).await,
            Request::Standings {} => self.once_graded(Move::Standings).await,
            Request::ResetStandings {} => self.reset_standings().await,
            Request::Start {} => self.make_move(Move::Start).await,
            Request::Shoe { shoe } => self.retired_shoe(shoe).await,

            Request::Tables { after, count } => self.list_tables(after, count).await,
            Request::Create(create) => self.create(&create).await,
            Request::Tournament(create) => self.create_tournament(&create).await,
            Request::Tournaments {} => Ok(Message::Tournaments { tournaments: self.list_tournaments().await? }),
            Request::Join { table, seat } => self.join(table, seat).await,
            Request::Watch { table } => self.watch(&table).await,
            Request::Leave {} => self.leave().await,
            Request::Twentyone { cards, seed } => self.start_twentyone(cards, seed).await,
            Request::Again {} => self.play_again().await,
            Request::Cancel {} => self.cancel_twentyone(),

            Request::Me {} => Ok(self.welcome(true)),
            Request::Name { name } => self.rename(name).await,
            Request::Register { name, password } => self.register(name, password).await,
            Request::Login { name, password } => self.log_in(name, password).await,
            Request::Resume { token } => self.resume(token).await,
            Request::Password { password, new_password } => self.change_password(password, new_password).await,
            Request::Logout {} => self.log_out().await,
            Request::DeleteAccount { password } => self.delete_account(password).await,

            Request::Say { text } => self.say(&text).await,
            Request::Mute { name } => self.mute(&name).await,
            Request::Unmute { name } => self.unmute(&name).await,

            Request::Bot { player } => self.add_bot(player).await,
            Request::Bots {} => Ok(self.describe_bots()),
            Request::Hint {} => self.hint().await,
            Request::Count { system } => self.count(system).await,
            Request::Review(asked) => self.review(asked).await,
            Request::Why {} => self.why().await,
            Request::Odds(asked) => self.odds(*asked).await,
            Request::Coach(asked) => self.set_coach(asked).await,
            Request::Drill(asked) => self.start_drill(*asked).await,
            Request::Answer(given) => self.answer_question(Answer::Number(given.value), given.turn).await,
            Request::Progress {} => self.progress().await,
            Request::Chart(asked) => self.chart(&asked).await,

            Request::Stats {} => self.stats().await,
            Request::History { count, before } => self.history(count, before).await,
            Request::Leaderboard { by } => self.leaderboard(by.unwrap_or_default()).await,
            Request::Rebuy {} => self.rebuy().await,

            Request::Hello { .. } => Ok(Message::OK),
            Request::Mode { mode } => self.set_mode(mode).await,
            Request::Help { topic } => words::help(self.moment(), topic.as_deref()).map(|text| Message::Help { text }),
            Request::Ping {} => Ok(Message::done("Pong.")),
            Request::Quit {} => {
                self.leave_place().await;
                self.client.end(Ending::Quit);
                Ok(Message::OK)
            }
            _ => Err(Error::new(Code::BadRequest, "This server does not answer that request.")),
        }
    }

    async fn retired_shoe(&mut self, hash: Hex32) -> Result<Message, Error> {
        let unknown =
            || Error::new(Code::NoSuchShoe, "That shoe is still in use, or is not one that this server keeps.");
        if !self.me().remote_tables().is_empty() {
            self.catch_up_store().await;
        }
        let shoe = self.client.meanwhile(self.services.store.find_shoe(hash)).await?;
        Ok(shoe.ok_or_else(unknown)?.revealed())
    }

    async fn set_mode(&mut self, mode: Mode) -> Result<Message, Error> {
        self.client.set_mode(mode)?;
        // Words are told from a picture of the table, which a connection that spoke JSON has not kept.
        if mode == Mode::Words {
            self.show_place().await;
        }
        Ok(Message::OK)
    }

    fn moment(&self) -> Moment {
        match self.me().place() {
            Place::Lobby | Place::Drill(..) => Moment::Lobby,
            Place::Seated(_) => Moment::Seated,
            Place::Watching(_) => Moment::Watching,
            Place::TwentyOne { .. } => Moment::TwentyOne,
        }
    }
}
