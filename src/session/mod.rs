//! One connection. It routes each request to where its player is: a table, Twenty-One, a drill or the lobby.

mod access;
mod account;
mod at_table;
mod bots;
mod chat;
mod chips;
mod clubs;
mod context;
mod dispatch;
mod hosting;
mod keys;
mod leaving;
mod lobby;
mod moderation;
mod names;
mod place;
mod recent_chat;
mod record;
mod rematch;
mod replay;
mod returning;
mod table_names;
mod token;
mod trainer;
mod travel;
mod twentyone;
mod visit;

use std::sync::Arc;
use std::time::Duration;

use blackjack_protocol::message::Farewell;
use blackjack_protocol::{Error, Id, Message, Request};
use tokio_util::task::TaskTracker;
use tracing::Span;

use context::{Context, Ending, Next};

use crate::config::Access;
use crate::link::Link;
use crate::mail::{Dismissal, Mailbox};
use crate::model::{Absence, Address, Claim, Command, Move};
use crate::player::{Passwords, Player};
use crate::table::{Parts, Retry, Tables};
use crate::workers::Workers;

/// How long a table is left to hear from a player's new connection, before it is told that the old one has gone.
const HANDOVER: Duration = Duration::from_secs(5);

/// What every session works with.
pub(crate) struct Services {
    pub(crate) greeting: Message,
    pub(crate) access: Access,
    pub(crate) tables: Arc<Tables>,
    pub(crate) passwords: Passwords,
    pub(crate) password_workers: Workers,
    pub(crate) coach_workers: Workers,
}

impl Services {
    fn new_guest(&self, mailbox: Mailbox, address: Address) -> Player {
        let Parts { store, online, policy, clock, .. } = self.tables.parts();
        let presence = online.enter(Claim { player: store.new_player_id(), number: 0 }, mailbox);
        Player::guest(presence, address, policy.starting_chips, store.clone(), *clock)
    }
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
        link.send(self.services.greeting.clone(), None);
        let cx = Context::new(self.services.clone(), link, span);
        cx.log(|| tracing::info!("connected"));
        self.tasks.spawn(run(cx));
    }

    /// Why players cannot be served just now, if they cannot.
    pub(crate) fn trouble(&self) -> Option<&'static str> {
        let Parts { store, online, .. } = self.services.tables.parts();
        let fault =
            if store.is_cluster() { "the database cannot be reached" } else { "the database cannot be written" };
        (!store.is_up()).then_some(fault).or(online.routes().trouble())
    }

    /// Says goodbye on every connection, and returns once all have closed.
    pub(crate) async fn stop(&self) {
        self.services.tables.parts().online.dismiss_all();
        self.tasks.close();
        self.tasks.wait().await;
    }
}

// Handlers are boxed so that an idle player does not hold the memory of the largest.
async fn run(mut cx: Box<Context>) {
    let ending = loop {
        match cx.next().await {
            Next::Request(id, request) => Box::pin(serve(&mut cx, id, request)).await,
            Next::Chores => Box::pin(do_chores(&mut cx)).await,
            Next::End(ending) => break ending,
        }
    };
    Box::pin(end(cx, ending)).await;
}

async fn serve(cx: &mut Context, id: Option<Id>, request: Result<Request, Error>) {
    cx.begin_request().await;
    if cx.has_chores() {
        Box::pin(do_chores(cx)).await;
    }
    let reply = dispatch::answer(cx, request).await.unwrap_or_else(|error| {
        cx.log(|| tracing::debug!(code = ?error.code, "refused"));
        cx.parts().metrics.refused(error.code);
        Message::Error(error)
    });
    cx.link().send(reply, id);
}

async fn do_chores(cx: &mut Context) {
    if cx.visit().is_some_and(|visit| visit.is_lost()) {
        let _ = at_table::rejoin(cx, &mut Retry::new()).await;
    }
    if cx.take_staleness() {
        let _ = access::is_admin(cx).await;
        access::enforce(cx).await;
    }
    if cx.take_news() {
        let _ = chips::refresh(cx).await;
    }
}

async fn end(mut cx: Box<Context>, ending: Ending) {
    let goodbye = goodbye(ending, cx.store().is_up());
    let may_return = match ending {
        Ending::Quit => cx.speaks_words() && lobby::clubs(&mut cx).await.is_ok_and(|clubs| !clubs.is_empty()),
        ending => matches!(ending, Ending::Dismissed(Dismissal::Stopping) | Ending::LostTouch),
    };
    if may_return {
        token::repeat_code(&mut cx);
    }
    let (claim, absence) = (cx.player().claim(), cx.player().absence());
    let drop_out = Command::Move(claim.player, Move::Drop(absence));
    match (ending, cx.table()) {
        (Ending::Dismissed(Dismissal::Stopping), _) | (Ending::Replaced, Err(_)) => {}
        (Ending::Replaced, Ok(table)) => {
            let mailbox = cx.mailbox().clone();
            tokio::spawn(async move {
                tokio::time::sleep(HANDOVER).await;
                table.ask(drop_out, claim, &mailbox, u64::MAX);
            });
        }
        (Ending::Quit | Ending::Dismissed(_), _) => _ = leaving::leave_place(&mut cx).await,
        (_, Ok(table)) => _ = cx.send(&table, drop_out),
        (_, Err(_)) if absence == Absence::Final => _ = leaving::leave_place(&mut cx).await,
        (_, Err(_)) => {}
    }
    cx.log(|| tracing::info!(name = %cx.player().name(), why = goodbye.map(|(_, message)| message), "disconnected"));
    cx.close(goodbye).await;
}

fn goodbye(ending: Ending, is_saved: bool) -> Option<(Farewell, &'static str)> {
    Some(match ending {
        Ending::Dropped => return None,
        Ending::Unwanted(reason, message) => (reason, message),
        Ending::Quit => (Farewell::Quit, "Thanks for playing."),
        Ending::Replaced => (Farewell::Replaced, "You have connected from somewhere else."),
        Ending::LostTouch => (Farewell::Shutdown, "Your table or your record cannot be reached. Connect again."),
        Ending::Dismissed(Dismissal::Banned(_)) => (Farewell::Banned, "You have been banned."),
        Ending::Dismissed(Dismissal::PasswordReset(_)) => {
            (Farewell::Replaced, "The host has reset this account's password.")
        }
        Ending::Dismissed(Dismissal::Stopping) if is_saved => {
            (Farewell::Shutdown, "The server is stopping. Your place and chips are kept.")
        }
        Ending::Dismissed(Dismissal::Stopping) => (Farewell::Shutdown, STOPPING_UNSAVED),
    })
}

pub(crate) const STOPPING_UNSAVED: &str =
    "The server is stopping, and cannot save. Your chips are as of the last round that you saw end.";
