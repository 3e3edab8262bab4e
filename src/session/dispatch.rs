//! Which code answers which request.

use blackjack_protocol::request::Mode;
use blackjack_protocol::words::{self, Moment};
use blackjack_protocol::{Code, Error, Hex32, Id, Message, Request};
use tokio::time::Instant;

use super::lifetime::QUIT;
use super::{Place, Session, coach};
use crate::limits::Address;
use crate::link::Link;
use crate::players::SessionId;
use crate::table::Room;

impl Session {
    pub(super) async fn serve(&mut self, id: Option<Id>, request: Result<Request, Error>) {
        self.catch_up().await;
        let outcome = match request {
            Ok(request) => self.answer(request, &id).await,
            Err(error) => Err(error),
        };
        self.reply(id, outcome);
    }

    pub(super) fn reply(&mut self, id: Option<Id>, outcome: Result<Message, Error>) {
        let message = outcome.unwrap_or_else(|error| {
            self.span.in_scope(|| tracing::debug!(code = ?error.code, "refused"));
            self.server.metrics.refused(error.code);
            Message::Error(error)
        });
        if let Some(link) = self.line.link_mut() {
            link.send(message, id);
        }
    }

    async fn answer(&mut self, request: Request, id: &Option<Id>) -> Result<Message, Error> {
        match (request.action(), request) {
            (Some((action, _)), _) if matches!(self.place, Place::TwentyOne(_)) => {
                Box::pin(self.play_twentyone(Some(action))).await
            }
            (Some((action, turn)), _) => self.play(move |room, me| room.act(me, action, turn)).await,
            (_, Request::Bet { amount, seat }) => self.play(move |room, me| room.bet(me, &amount, seat)).await,
            (_, Request::Deal {}) => self.play(Room::repeat_bet).await,
            (_, Request::Pass {}) => self.play(Room::pass).await,
            // Boxed so that a play does not pay for the state of the largest handler.
            (_, request) => Box::pin(self.answer_other(request, id)).await,
        }
    }

    async fn answer_other(&mut self, request: Request, id: &Option<Id>) -> Result<Message, Error> {
        // Some of these take long enough that a script full of them must take turns with the tables.
        tokio::task::yield_now().await;
        match request {
            Request::Look {} => self.at_table(|room, me| Ok(room.look(me))).await,
            Request::Kick { name } => self.at_table(move |room, me| room.kick(me, &name)).await,
            Request::Entropy { value, shoe } => self.at_table(move |room, me| room.add_entropy(me, value, shoe)).await,
            Request::Shoe { shoe } => self.retired_shoe(shoe).await,

            Request::Tables { after, count } => self.list_tables(after, count).await,
            Request::Create(create) => self.create(*create).await,
            Request::Join { table, seat } => self.join(table, seat).await,
            Request::Watch { table } => self.watch(table).await,
            Request::Leave {} => self.leave().await,
            Request::Twentyone { cards, seed } => self.start_twentyone(cards, seed).await,
            Request::Again {} => self.play_again().await,

            Request::Me {} => Ok(self.welcome(true).await),
            Request::Name { name } => self.rename(name).await,
            Request::Register { name, password } => self.register(name, password).await,
            Request::Login { name, password } => self.login(name, password, id.clone()).await,
            Request::Resume { token } => self.resume(token, id.clone()).await,
            Request::Password { password, new_password } => self.change_password(password, new_password).await,
            Request::Logout {} => self.logout().await,
            Request::DeleteAccount { password } => self.delete_account(password).await,

            Request::Say { text } => self.say(&text).await,
            Request::Mute { name } => self.mute(&name),
            Request::Unmute { name } => Ok(self.unmute(&name)),

            Request::Bot { player } => self.add_bot(&player).await,
            Request::Bots {} => Ok(coach::describe_bots()),
            Request::Hint {} => self.hint().await,
            Request::Count {} => self.count().await,
            Request::Review {} => self.review().await,

            Request::Stats {} => self.stats().await,
            Request::History { count, before } => self.history(count, before).await,
            Request::Leaderboard { by } => self.leaderboard(by.unwrap_or_default()).await,
            Request::Rebuy {} => self.rebuy().await,

            Request::Mode { mode } => self.set_mode(mode).await,
            Request::Help { topic } => words::help(self.moment(), topic.as_deref()).map(|text| Message::Help { text }),
            Request::Ping {} => Ok(Message::done("Pong.")),
            Request::Quit {} => {
                self.leave_place().await;
                self.orders.push_front(QUIT);
                Ok(Message::OK)
            }
            _ => Err(Error::new(Code::BadRequest, "This server does not answer that request.")),
        }
    }

    /// A bet or a play at the table.
    async fn play(
        &mut self,
        command: impl FnOnce(&mut Room, SessionId) -> Result<(), Error> + Send + 'static,
    ) -> Result<Message, Error> {
        let began = Instant::now();
        self.at_table(command).await?;
        self.server.metrics.acted(began.elapsed());
        Ok(Message::OK)
    }

    async fn retired_shoe(&mut self, hash: Hex32) -> Result<Message, Error> {
        let unknown =
            || Error::new(Code::NoSuchShoe, "That shoe is still in use, or is not one that this server keeps.");
        let server = self.server.clone();
        let shoe = self.meanwhile(server.retired.find(&server.store, hash)).await?;
        Ok(Message::Shoe(Box::new(shoe.ok_or_else(unknown)?)))
    }

    async fn set_mode(&mut self, mode: Mode) -> Result<Message, Error> {
        self.line.link_mut().map(|link| link.set_mode(mode)).transpose()?;
        // Words are told from a picture of the table, which a connection that spoke JSON has not kept.
        if mode == Mode::Words {
            self.show_place().await;
        }
        Ok(Message::OK)
    }

    fn moment(&self) -> Moment {
        match self.place {
            Place::Lobby | Place::Leaving(_) => Moment::Lobby,
            Place::Seated(_) => Moment::Seated,
            Place::Watching(_) => Moment::Watching,
            Place::TwentyOne(_) => Moment::TwentyOne,
        }
    }

    /// The connection that made the present request, unless it has been lost since.
    pub(super) fn connection(&self) -> Result<&Link, Error> {
        self.line.link().ok_or_else(|| Error::new(Code::Unavailable, "The connection was lost."))
    }

    pub(super) fn address(&self) -> Result<Address, Error> {
        self.connection().map(Link::address)
    }

    pub(super) fn take_costly(&self) -> Result<(), Error> {
        self.connection()?.costly.take("costly requests")
    }
}
