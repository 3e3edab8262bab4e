//! The connection that a session serves, and the mail that keeps flowing to it while the session waits.

use std::future::poll_fn;
use std::pin::pin;
use std::sync::Arc;
use std::task::{Context, Poll, ready};

use blackjack_protocol::message::Farewell;
use blackjack_protocol::request::Mode;
use blackjack_protocol::{Error, Id, Message, Request};
use tracing::Span;

use crate::directory::{Control, Player, Sender};
use crate::link::{Heard, Link};
use crate::mail::{self, Batch, Dismissal, Inbox, Mail, Mailbox};
use crate::model::{Address, Audience, PlayerId, Reply};

/// Why a session ends.
#[derive(Clone, Copy)]
pub(super) enum Ending {
    Dropped,
    Unwanted(Farewell, &'static str),
    Quit,
    Dismissed(Dismissal),
}

pub(super) struct Client {
    link: Box<Link>,
    mailbox: Mailbox,
    inbox: Inbox,
    /// Whose mutes and dismissals apply.
    player: Arc<Player>,
    /// It waits until the present request is answered.
    ending: Option<Ending>,
    /// For a player whom the present request has taken control of, and not yet followed.
    early_dismissal: Option<(PlayerId, Dismissal)>,

    /// Entered only around what logs: entering it on every wake costs a few percent of a busy server.
    span: Span,
}

impl Client {
    pub(super) fn new(link: Box<Link>, span: Span, guest: impl FnOnce(Mailbox) -> Control) -> (Client, Control) {
        let (mailbox, inbox) = mail::channel();
        let guest = guest(mailbox.clone());
        span.record("player", guest.id().0);
        (Client { link, mailbox, inbox, player: Arc::clone(&guest), ending: None, early_dismissal: None, span }, guest)
    }

    /// The connection is now this player's.
    pub(super) fn follow(&mut self, player: &Arc<Player>) {
        self.player = player.clone();
        self.ending.take_if(|ending| matches!(ending, Ending::Dismissed(why) if *why != Dismissal::Stopping));
        if let Some((_, why)) = self.early_dismissal.take_if(|(id, _)| *id == player.id()) {
            self.end(Ending::Dismissed(why));
        }
    }

    pub(super) fn mailbox(&self) -> Mailbox {
        self.mailbox.clone()
    }

    /// Whoever makes one must then wait for [`Client::reply`].
    pub(super) fn sender(&self) -> Sender {
        Sender::new(self.player.id(), self.mailbox())
    }

    pub(super) fn address(&self) -> Address {
        self.link.address()
    }

    pub(super) fn speaks_words(&self) -> bool {
        self.link.speaks_words()
    }

    pub(super) fn set_mode(&mut self, mode: Mode) -> Result<(), Error> {
        self.link.set_mode(mode)
    }

    pub(super) fn take_costly(&self) -> Result<(), Error> {
        self.link.costly.take("costly requests")
    }

    /// For anything that a whole table hears of.
    pub(super) fn take_chat(&self, what: &str) -> Result<(), Error> {
        self.link.chat.take(what)
    }

    pub(super) fn log(&self, log: impl FnOnce()) {
        self.span.in_scope(log);
    }

    pub(super) fn tell(&mut self, event: Message) {
        self.link.send(event, None);
    }

    pub(super) fn answer(&mut self, reply: Message, id: Option<Id>) {
        self.link.send(reply, id);
    }

    pub(super) fn end(&mut self, ending: Ending) {
        self.ending.get_or_insert(ending);
    }

    /// Mail comes first, so that all that is waiting goes out in one write.
    pub(super) fn next_request(
        &mut self,
    ) -> impl Future<Output = Result<(Option<Id>, Result<Request, Error>), Ending>> {
        poll_fn(|cx| {
            let _ = self.poll_reply(cx);
            self.early_dismissal = None;
            if let Some(ending) = self.ending {
                return Poll::Ready(Err(ending));
            }
            Poll::Ready(match ready!(self.link.poll_next(cx)) {
                Heard::Request(id, request) => Ok((id, request)),
                Heard::Interrupt => Err(Ending::Quit),
                Heard::Dropped => Err(Ending::Dropped),
                Heard::Unwanted(reason, message) => Err(Ending::Unwanted(reason, message)),
            })
        })
    }

    /// `None` if the table closed with the order unread.
    pub(super) async fn reply(&mut self) -> Option<Result<Reply, Error>> {
        poll_fn(|cx| self.poll_reply(cx)).await.map(|reply| *reply)
    }

    /// Waits for the store or a worker, while events keep flowing.
    pub(super) async fn meanwhile<T>(&mut self, work: impl Future<Output = T>) -> T {
        let mut work = pin!(work);
        poll_fn(|cx| {
            let outcome = work.as_mut().poll(cx);
            let _ = self.poll_reply(cx);
            if outcome.is_pending() {
                self.link.flush(cx);
            }
            outcome
        })
        .await
    }

    /// Queues the events that have come so far.
    pub(super) async fn read_mail(&mut self) {
        // Unconstrained, because a task that has used up its turn would find its inbox empty.
        tokio::task::coop::unconstrained(self.meanwhile(std::future::ready(()))).await;
    }

    fn poll_reply(&mut self, cx: &mut Context<'_>) -> Poll<Option<Box<Result<Reply, Error>>>> {
        loop {
            self.link.keep_up(cx);
            match ready!(self.inbox.poll_next(cx)) {
                Mail::Reply(reply) => return Poll::Ready(reply),
                Mail::Events { batch, to, is_watcher } => self.forward(&batch, to, is_watcher),
                Mail::Dismiss(id, why) if id == self.player.id() || why == Dismissal::Stopping => {
                    self.end(Ending::Dismissed(why));
                }
                Mail::Notice(words) => {
                    self.tell(Message::Notice { message: words.into() });
                    self.link.flush(cx);
                }
                Mail::Dismiss(id, why) => self.early_dismissal = Some((id, why)),
            }
        }
    }

    fn forward(&mut self, batch: &Batch, to: PlayerId, is_watcher: bool) {
        if self.inbox.has_overflowed() || self.link.is_too_far_behind() {
            return self.end(Ending::Unwanted(Farewell::TooSlow, "You were not reading what the server sent."));
        }
        self.link.forward(batch, |(audience, message)| match (audience, message) {
            (&(Audience::ChatFrom(id) | Audience::ChatFromTo(id, _)), Message::Chat { name, .. }) => {
                audience.includes(to, is_watcher) && !self.player.with_mutes(|mutes| mutes.contains(name, id))
            }
            _ => audience.includes(to, is_watcher),
        });
    }

    pub(super) fn close(mut self, goodbye: Option<(Farewell, &str)>) -> impl Future<Output = ()> + use<> {
        if let Some((reason, message)) = goodbye {
            self.tell(Message::Goodbye { reason, message: message.into() });
        }
        self.link.close()
    }
}
