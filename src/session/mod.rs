//! One player: a task that owns their identity, purse and place, and outlives their connections.

mod account;
mod chat;
mod coach;
mod dispatch;
mod lifetime;
mod line;
mod record;
mod returning;
mod review;
mod solo;
mod travel;
mod waiting;

use std::collections::VecDeque;
use std::future::poll_fn;
use std::sync::Arc;
use std::task::{Context, Poll};

use blackjack_engine::Purse;
use blackjack_protocol::message::Farewell;
use blackjack_protocol::request::Secret;
use blackjack_protocol::{Message, VERSION};
use tracing::Span;

use lifetime::{Order, QUIT};
use line::Line;
pub(crate) use record::REBUY_UNDER;
pub(crate) use returning::Takeover;

use crate::link::{Heard, Link};
use crate::mail::{self, Audience, Batch, Inbox, Mail, Mailbox};
use crate::players::{Identity, guest_name};
use crate::server::Server;
use crate::table::TableHandle;

struct Session {
    server: Arc<Server>,
    me: Identity,
    /// An account's, or a guest's once it has been shown.
    token: Option<Secret>,
    /// `None` while it is lent to a table.
    purse: Option<Purse>,
    place: Place,
    line: Line,
    /// Entered only around what logs: entering it on every wake costs a few percent of a busy server.
    span: Span,
    mailbox: Mailbox,
    inbox: Inbox,
    /// What must wait until the present request is answered.
    orders: VecDeque<Order>,
    stopping: bool,
    /// By [`Name::key`](blackjack_protocol::Name::key).
    muted: Vec<String>,
    journal: record::Journal,
}

enum Place {
    Lobby,
    Seated(TableHandle),
    Watching(TableHandle),
    /// In the lobby, with a stake still in play at this table.
    Leaving(TableHandle),
    TwentyOne(Box<solo::Solo>),
}

enum Wake {
    Mail(Mail),
    Heard(Heard),
    AbsentTooLong,
}

/// Greets a new connection, and gives it a new guest.
pub(crate) fn welcome(server: &Arc<Server>, mut link: Box<Link>, span: Span) {
    link.send(Message::Hello { protocol: VERSION, message: server.config.greeting() }, None);
    span.in_scope(|| tracing::info!("connected"));
    Session::new(server, Line::Open(link), span).spawn();
}

impl Session {
    fn new(server: &Arc<Server>, line: Line, span: Span) -> Box<Session> {
        let (mailbox, inbox) = mail::channel();
        let session = server.players.open(mailbox.clone());
        span.record("player", session.0);
        Box::new(Session {
            server: server.clone(),
            me: Identity { session, name: guest_name(session), account: None },
            token: None,
            purse: Some(Purse::new(server.config.starting_chips.0)),
            place: Place::Lobby,
            line,
            span,
            mailbox,
            inbox,
            orders: VecDeque::new(),
            stopping: false,
            muted: Vec::new(),
            journal: record::Journal::default(),
        })
    }

    fn spawn(self: Box<Self>) {
        self.server.clone().tasks.spawn(self.run());
    }

    // Handlers are boxed so that an idle player does not hold the memory of the largest.
    async fn run(mut self: Box<Self>) {
        loop {
            self.stop_if_free();
            if let Some(order) = self.orders.pop_front() {
                Box::pin(self.obey(order)).await;
                continue;
            }
            if self.is_finished() {
                return Box::pin(self.finish()).await;
            }
            match self.next_wake().await {
                Wake::Mail(mail) => self.read_mail(mail),
                Wake::Heard(Heard::Request(id, request)) => Box::pin(self.serve(id, request)).await,
                Wake::Heard(Heard::Interrupt) => self.orders.push_back(QUIT),
                Wake::Heard(Heard::Dropped) => self.lose_link(None),
                Wake::Heard(Heard::Unwanted(reason, message)) => self.lose_link(Some((reason, message))),
                Wake::AbsentTooLong => self.orders.push_back(Order::Retire),
            }
        }
    }

    /// Mail comes first, so that all that is waiting goes out in one write.
    fn next_wake(&mut self) -> impl Future<Output = Wake> {
        poll_fn(|cx| {
            if let Poll::Ready(mail) = self.poll_mail(cx) {
                return Poll::Ready(Wake::Mail(mail));
            }
            self.line.poll_next(cx).map(|heard| heard.map_or(Wake::AbsentTooLong, Wake::Heard))
        })
    }

    fn poll_mail(&mut self, cx: &mut Context<'_>) -> Poll<Mail> {
        if let Some(link) = self.line.link_mut() {
            link.keep_up(cx);
        }
        self.inbox.poll_next(cx)
    }

    fn read_mail(&mut self, mail: Mail) {
        match mail {
            Mail::Events(batch) => self.forward(&batch),
            Mail::Answered => {}
            Mail::Played(played) => self.journal.add(*played, self.me.account.is_none()),
            Mail::Unseated => {
                if let Place::Seated(table) = &self.place {
                    self.place = Place::Leaving(table.clone());
                }
            }
            Mail::Released(purse) => {
                self.purse = purse.or(self.purse.take());
                self.place = Place::Lobby;
            }
            Mail::Takeover(takeover) => self.orders.push_back(Order::Takeover(takeover)),
            Mail::Stop => self.stopping = true,
            Mail::Dismiss(reason, message) => self.orders.push_back(Order::Dismiss(reason, message)),
        }
    }

    fn forward(&mut self, batch: &Batch) {
        let overflowed = self.inbox.overflowed();
        let Some(link) = self.line.link_mut() else { return };
        link.forward(batch, |(audience, message): &(Audience, Message)| match message {
            Message::Chat { name, .. } if !self.muted.is_empty() => !self.muted.contains(&name.key()),
            _ => audience.includes(self.me.session),
        });
        if overflowed || link.is_too_far_behind() {
            self.lose_link(Some((Farewell::TooSlow, "You were not reading what the server sent.")));
        }
    }

    /// Sends an event of the session's own.
    fn tell(&mut self, message: Message) {
        if let Some(link) = self.line.link_mut() {
            link.send(message, None);
        }
    }
}
