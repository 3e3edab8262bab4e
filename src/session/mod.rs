//! One connection's requests. The player that it acts for outlasts it.

mod account;
mod bots;
mod chat;
mod client;
mod dispatch;
mod lobby;
mod login;
mod record;
mod rematch;
mod replay;
mod returning;
mod table_names;
mod trainer;
mod travel;
mod twentyone;

use std::sync::Arc;

use blackjack_engine::Chips;
use blackjack_protocol::message::Farewell;
use blackjack_protocol::{Code, Error, Message};
use tokio_util::task::TaskTracker;
use tracing::Span;

use client::{Client, Ending};
use login::Login;

use crate::clock::Clock;
use crate::credentials::Passwords;
use crate::directory::{Club, Lobby, Order, Player, Players, TableHandle};
use crate::limits::Limits;
use crate::link::Link;
use crate::mail::Dismissal;
use crate::metrics::Metrics;
use crate::model::{Absence, Command, Move, Reply};
use crate::odds::OddsCache;
use crate::random::Random;
use crate::runner::Runners;
use crate::store::Store;
use crate::workers::Workers;

/// What every session works with.
pub(crate) struct Services {
    pub(crate) greeting: Message,
    pub(crate) starting_chips: Chips,
    pub(crate) lobby: Arc<Lobby>,
    pub(crate) players: Arc<Players>,
    pub(crate) club: Option<Arc<Club>>,
    pub(crate) runners: Arc<Runners>,
    pub(crate) store: Store,
    pub(crate) odds: Arc<OddsCache>,
    pub(crate) limits: Arc<Limits>,
    pub(crate) metrics: Arc<Metrics>,
    pub(crate) clock: Clock,
    pub(crate) random: Random,
    pub(crate) passwords: Passwords,
    pub(crate) password_workers: Workers,
    pub(crate) coach_workers: Workers,
}

#[derive(Clone)]
pub(crate) struct Sessions {
    services: Arc<Services>,
    tasks: TaskTracker,
}

impl Sessions {
    pub(crate) fn new(services: Services) -> Sessions {
        Sessions { services: Arc::new(services), tasks: TaskTracker::new() }
    }

    /// Greets a new connection, and gives it a new guest.
    pub(crate) fn welcome(&self, mut link: Box<Link>, span: Span) {
        let services = self.services.clone();
        link.send(services.greeting.clone(), None);
        let (client, guest) =
            Client::new(link, span, |mailbox| services.players.new_guest(services.starting_chips, mailbox));
        client.log(|| tracing::info!("connected"));
        self.tasks.spawn(Box::new(Session { services, client, login: Login::guest(guest) }).run());
    }

    /// Says goodbye on every connection, and returns once all have closed.
    pub(crate) async fn stop(&self) {
        self.services.players.dismiss_all();
        self.tasks.close();
        self.tasks.wait().await;
    }
}

/// Each of the other files answers some of the requests.
struct Session {
    services: Arc<Services>,
    client: Client,
    login: Login,
}

impl Session {
    // Handlers are boxed so that an idle player does not hold the memory of the largest.
    async fn run(mut self: Box<Self>) {
        let ending = loop {
            match self.client.next_request().await {
                Ok((id, request)) => Box::pin(self.serve(id, request)).await,
                Err(ending) => break ending,
            }
        };
        Box::pin(self.end(ending)).await;
    }

    async fn end(mut self: Box<Self>, ending: Ending) {
        let goodbye = match ending {
            Ending::Dropped => None,
            Ending::Unwanted(reason, message) => Some((reason, message)),
            Ending::Quit => Some((Farewell::Quit, "Thanks for playing.")),
            Ending::Dismissed(why) => Some(match why {
                Dismissal::TakenOver => (Farewell::Replaced, "You have connected from somewhere else."),
                Dismissal::Banned => (Farewell::Banned, "The host has banned this account."),
                Dismissal::PasswordReset => (Farewell::Replaced, "The host has reset this account's password."),
                Dismissal::Stopping => (Farewell::Shutdown, "The server is stopping. Your place and chips are kept."),
                Dismissal::LostTouch => {
                    (Farewell::Shutdown, "Your table has moved or cannot be reached. Connect again.")
                }
            }),
        };
        if matches!(ending, Ending::Dismissed(Dismissal::Stopping | Dismissal::LostTouch)) {
            self.repeat_code();
        }
        match (ending, self.login.absence()) {
            (Ending::Dismissed(Dismissal::TakenOver | Dismissal::Stopping), _) => {}
            (Ending::Dismissed(Dismissal::LostTouch), absence) => drop(self.make_move(Move::Drop(absence)).await),
            (Ending::Quit | Ending::Dismissed(_), _) => self.leave_place().await,
            (_, Absence::Final) if self.me().place().table().is_none() => self.leave_place().await,
            (_, absence) => drop(self.make_move(Move::Drop(absence)).await),
        }
        let Session { mut client, login, services } = *self;
        let name = login.player().name();
        client.log(|| tracing::info!(%name, why = goodbye.map(|(_, message)| message), "disconnected"));
        // Whoever reads the goodbye finds the seat and the name free.
        let has_chosen_name = name != login.player().id().guest_name() && !login.player().is_account();
        drop(login);
        if has_chosen_name && services.club.is_some() && !matches!(ending, Ending::Dismissed(_)) {
            let _ = client.meanwhile(services.store.flush()).await;
        }
        client.close(goodbye).await;
    }

    fn me(&self) -> &Arc<Player> {
        self.login.player()
    }

    /// The table where the player sits or watches.
    fn table(&self) -> Result<TableHandle, Error> {
        let not_seated = || Error::new(Code::NotSeated, "You are not at a table.").advise("play", "sit down");
        self.me().place().table().cloned().ok_or_else(not_seated)
    }

    /// On return, every event before the table's reply has been queued, and none after it.
    async fn ask(&mut self, table: &TableHandle, order: Order) -> Result<Reply, Error> {
        if table.outlet().is_some() && order.is_arrival() {
            return Box::pin(self.arrive_remotely(table, order)).await;
        }
        table.send(order, Some(self.client.sender()));
        self.reply_of(table).await
    }

    /// The store learns first where the player is going, so that any server that takes them up asks that table.
    async fn arrive_remotely(&mut self, table: &TableHandle, order: Order) -> Result<Reply, Error> {
        let me = self.me().clone();
        me.remember();
        me.head_for(Some(table.id()));
        let asking = async {
            self.client.meanwhile(self.services.store.flush()).await?;
            table.send(order, Some(self.client.sender()));
            self.reply_of(table).await
        };
        let reply = asking.await;
        me.head_for(None);
        reply
    }

    /// Waits until the store has all that the player has played, on whichever server.
    async fn catch_up_store(&mut self) {
        for table in self.me().remote_tables() {
            let _ = self.ask(&table, Order::Flush).await;
        }
        // If the disk refuses the latest, what came earlier is still worth having.
        let _ = self.client.meanwhile(self.services.store.flush()).await;
    }

    async fn reply_of(&mut self, table: &TableHandle) -> Result<Reply, Error> {
        self.client.reply().await.unwrap_or_else(|| Err(self.services.lobby.unanswered(table)))
    }

    async fn move_at(&mut self, table: &TableHandle, made: Move) -> Result<Reply, Error> {
        self.ask(table, Order::Command(Command::Move(self.me().id(), made))).await
    }

    /// A move at the player's own table, and its reply.
    async fn make_move(&mut self, made: Move) -> Result<Message, Error> {
        self.move_at(&self.table()?, made).await.map(Reply::into_message)
    }
}
