//! What every request is answered with: the connection, its player, and the mail that keeps coming while it waits.

use std::future::poll_fn;
use std::pin::pin;
use std::sync::Arc;
use std::task::{self, Poll, ready};

use blackjack_protocol::message::{Chat, Farewell};
use blackjack_protocol::{Code, Error, Id, Message, Request};
use tracing::Span;

use super::Services;
use super::recent_chat::RecentChat;
use super::visit::Visit;
use crate::link::{Heard, Link};
use crate::mail::{self, Batch, Dismissal, Inbox, Mail, Mailbox};
use crate::model::stored::{Solo, Totals};
use crate::model::{Address, Audience, Command, News, PlayerId, Reply};
use crate::player::Player;
use crate::store::Store;
use crate::table::{Parts, TableHandle, Tables};

/// Why a session ends.
#[derive(Clone, Copy)]
pub(super) enum Ending {
    Dropped,
    Unwanted(Farewell, &'static str),
    Quit,
    Replaced,
    Dismissed(Dismissal),
    /// Its table is on another server, and cannot be found again.
    LostTouch,
}

pub(super) enum Next {
    Request(Option<Id>, Result<Request, Error>),
    /// Some mail has come that takes a wait to act on.
    Chores,
    End(Ending),
}

/// What came of a command.
pub(super) enum Exchange {
    Answered(Result<Reply, Error>),
    /// The table closed or moved first.
    Unread,
    /// The bus lost either the command or its reply.
    Lost,
}

/// Why play has paused.
#[derive(Clone, Copy, PartialEq)]
enum Pause {
    Store,
    Route,
}

pub(super) struct Context {
    services: Arc<Services>,
    link: Box<Link>,
    mailbox: Mailbox,
    inbox: Inbox,
    player: Player,
    visit: Option<Visit>,
    commands_sent: u64,
    /// As the player was last told.
    pause: Option<Pause>,
    /// A table that they have left has stored something, and their chips may have changed.
    has_news: bool,
    /// What the player may do has changed in the store.
    is_stale: bool,
    recent_chat: RecentChat,
    /// The store has news that they have been sent, and that their next request shows them to have seen.
    has_missed: bool,
    /// It waits until the present request is answered.
    ending: Option<Ending>,
    /// For a player whom the present request has claimed, and not yet become.
    early_ending: Option<(PlayerId, u64, Ending)>,
    /// Entered only around what logs: entering it on every wake costs a few percent of a busy server.
    span: Span,
}

impl Context {
    /// With a new guest.
    pub(super) fn new(services: Arc<Services>, link: Box<Link>, span: Span) -> Box<Context> {
        let (mailbox, inbox) = mail::channel();
        let player = services.new_guest(mailbox.clone(), link.address());
        span.record("player", player.id().0);
        let (visit, commands_sent, pause, has_news, is_stale, recent_chat, has_missed, ending, early_ending) =
            Default::default();
        Box::new(Context {
            services,
            link,
            mailbox,
            inbox,
            player,
            visit,
            commands_sent,
            pause,
            has_news,
            is_stale,
            recent_chat,
            has_missed,
            ending,
            early_ending,
            span,
        })
    }

    pub(super) fn services(&self) -> &Arc<Services> {
        &self.services
    }

    pub(super) fn tables(&self) -> &Arc<Tables> {
        &self.services.tables
    }

    pub(super) fn parts(&self) -> &Parts {
        self.tables().parts()
    }

    pub(super) fn store(&self) -> &Store {
        &self.parts().store
    }

    pub(super) fn link(&mut self) -> &mut Link {
        &mut self.link
    }

    pub(super) fn mailbox(&self) -> &Mailbox {
        &self.mailbox
    }

    pub(super) fn address(&self) -> Address {
        self.link.address()
    }

    pub(super) fn speaks_words(&self) -> bool {
        self.link.speaks_words()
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

    pub(super) fn notice(&mut self, message: impl Into<String>) {
        self.tell(Message::Notice { message: message.into() });
    }

    /// Sends an event to these players, wherever they are connected. This one has it before the reply.
    pub(super) async fn broadcast(&mut self, to: Vec<PlayerId>, audience: Audience, event: Message) {
        self.parts().online.tell_each(to, &Mail::broadcast(audience, event));
        self.read_mail_now().await;
    }

    /// Notes a line that comes from the store, and says whether to show it.
    pub(super) fn hears(&mut self, from: PlayerId, line: &Chat) -> bool {
        self.recent_chat.note(from, line);
        !self.player.unfinished().mutes.contains(&line.name, from)
    }

    pub(super) fn recent_chat(&self) -> &RecentChat {
        &self.recent_chat
    }

    pub(super) fn player(&self) -> &Player {
        &self.player
    }

    pub(super) fn player_mut(&mut self) -> &mut Player {
        &mut self.player
    }

    /// The connection is now this player's. Returns the old one.
    pub(super) fn replace_player(&mut self, player: Player) -> Player {
        let old = std::mem::replace(&mut self.player, player);
        self.player.marks_mut().bot = old.marks().bot;
        self.ending.take_if(|ending| {
            matches!(ending, Ending::Replaced | Ending::Dismissed(Dismissal::Banned(_) | Dismissal::PasswordReset(_)))
        });
        (self.has_news, self.has_missed) = (false, false);
        self.early_ending.take().into_iter().for_each(|(player, claim, ending)| self.end_player(player, claim, ending));
        old
    }

    /// Stores the player, with what is `added` to their totals. If that cannot be, the connection ends, since it knows
    /// what the store does not.
    pub(super) async fn save_player(&mut self, added: Totals) -> Result<(), Error> {
        let saving = self.player.save(added);
        let saved = self.meanwhile(saving).await;
        if !matches!(saved, Ok(true)) {
            self.end(if saved.is_ok() { Ending::Replaced } else { Ending::LostTouch });
            saved?;
            return Err(Error::new(Code::NotAllowed, "You have connected from somewhere else."));
        }
        Ok(())
    }

    /// The same, of what a crash may take back. It waits only if the store is behind.
    pub(super) async fn save_player_soon(&mut self, added: Totals) -> Result<(), Error> {
        if self.store().is_behind() {
            return self.save_player(added).await;
        }
        self.player.save_soon(added);
        Ok(())
    }

    pub(super) fn visit(&self) -> Option<&Visit> {
        self.visit.as_ref()
    }

    pub(super) fn visit_mut(&mut self) -> &mut Option<Visit> {
        &mut self.visit
    }

    pub(super) fn is_in_lobby(&self) -> bool {
        let unfinished = self.player.unfinished();
        self.visit.is_none() && unfinished.game.is_none() && unfinished.lesson.is_none()
    }

    /// The table where the player sits or watches.
    pub(super) fn table(&self) -> Result<TableHandle, Error> {
        let not_seated = || Error::new(Code::NotSeated, "You are not at a table.").advise("play", "sit down");
        self.visit.as_ref().map(|visit| visit.table().clone()).ok_or_else(not_seated)
    }

    /// The game of Twenty-One that the player is in, which may be over.
    pub(super) fn game(&self) -> Option<&Solo> {
        self.player.unfinished().game.as_ref().filter(|_| self.visit.is_none())
    }

    pub(super) fn is_at(&self, table: &TableHandle) -> bool {
        self.visit.as_ref().is_some_and(|visit| visit.table() == table)
    }

    pub(super) fn take_news(&mut self) -> bool {
        std::mem::take(&mut self.has_news)
    }

    pub(super) fn take_staleness(&mut self) -> bool {
        std::mem::take(&mut self.is_stale)
    }

    pub(super) fn end(&mut self, ending: Ending) {
        self.ending.get_or_insert(ending);
    }

    /// Ends the connection if it has this player, by a claim before this one.
    fn end_player(&mut self, player: PlayerId, claim: u64, ending: Ending) {
        if player != self.player.id() {
            self.early_ending = Some((player, claim, ending));
        } else if self.player.claim().number < claim {
            self.end(ending);
        }
    }

    /// Mail comes first, so that all that is waiting goes out in one write.
    pub(super) fn next(&mut self) -> impl Future<Output = Next> {
        poll_fn(|task| {
            self.read_mail(task);
            self.early_ending = None;
            if let Some(ending) = self.ending {
                return Poll::Ready(Next::End(ending));
            } else if self.has_chores() {
                return Poll::Ready(Next::Chores);
            }
            Poll::Ready(match ready!(self.link.poll_next(task)) {
                Heard::Request(id, request) => Next::Request(id, request),
                Heard::Interrupt => Next::End(Ending::Quit),
                Heard::Dropped => Next::End(Ending::Dropped),
                Heard::Unwanted(reason, message) => Next::End(Ending::Unwanted(reason, message)),
            })
        })
    }

    pub(super) fn has_chores(&self) -> bool {
        self.has_news || self.is_stale || self.visit.as_ref().is_some_and(Visit::is_lost)
    }

    /// Queues the events that came before a request, which shows that the player has seen all that was sent earlier.
    pub(super) async fn begin_request(&mut self) {
        self.player.note_visit();
        if std::mem::take(&mut self.has_missed) {
            self.store().clear_missed(self.player.id());
        }
        self.read_mail_now().await;
        self.check_pause();
    }

    pub(super) async fn read_mail_now(&mut self) {
        // Unconstrained, because a task that has used up its turn would find its inbox empty.
        tokio::task::coop::unconstrained(self.meanwhile(std::future::ready(()))).await;
    }

    pub(super) fn number_command(&mut self) -> u64 {
        self.commands_sent += 1;
        self.commands_sent
    }

    /// Sends a command without waiting for its reply.
    pub(super) fn send(&mut self, table: &TableHandle, command: Command) -> u64 {
        let number = self.number_command();
        table.ask(command, self.player.claim(), &self.mailbox, number);
        number
    }

    /// On return, every event before the reply has been queued, and none after it.
    pub(super) fn reply(&mut self, table: &TableHandle, number: u64) -> impl Future<Output = Exchange> {
        poll_fn(move |task| match self.poll_mail(task, number) {
            Poll::Ready(reply) => Poll::Ready(reply.map_or(Exchange::Unread, |reply| Exchange::Answered(*reply))),
            Poll::Pending if table.route().is_some_and(|route| route.is_closed()) => Poll::Ready(Exchange::Lost),
            Poll::Pending => {
                if self.pause.is_some() {
                    self.link.flush(task);
                }
                Poll::Pending
            }
        })
    }

    /// Waits for the store or a worker, while events keep flowing.
    pub(super) async fn meanwhile<T>(&mut self, work: impl Future<Output = T>) -> T {
        let mut work = pin!(work);
        poll_fn(|task| {
            let outcome = work.as_mut().poll(task);
            self.read_mail(task);
            if outcome.is_pending() {
                self.link.flush(task);
            }
            outcome
        })
        .await
    }

    fn read_mail(&mut self, task: &mut task::Context<'_>) {
        // No command has this number.
        let _ = self.poll_mail(task, 0);
    }

    fn poll_mail(&mut self, task: &mut task::Context<'_>, awaited: u64) -> Poll<Option<Box<Result<Reply, Error>>>> {
        loop {
            self.link.keep_up(task);
            match ready!(self.inbox.poll_next(task)) {
                Mail::Events { batch, to, is_watcher } => {
                    self.visit.iter_mut().for_each(|visit| visit.note_events(is_watcher));
                    self.forward(&batch, to, is_watcher);
                }
                Mail::Broadcast(batch) => self.forward(&batch, self.player.id(), false),
                Mail::Refresh(player) => self.is_stale |= player == self.player.id(),
                Mail::Reply(number, reply) if number == awaited => return Poll::Ready(reply),
                Mail::Reply(..) => {}
                Mail::Left(table, player) => {
                    self.visit.take_if(|visit| visit.table().id() == table && player == self.player.id());
                }
                Mail::Moved(table) => self.visit.iter_mut().for_each(|visit| visit.note_move(table)),
                Mail::News(player, news) if player == self.player.id() => {
                    (self.has_news, self.has_missed) = (self.has_news || news.is_some(), true);
                    if let Some(News { notice, podium }) = news {
                        if let Some(over) = podium.filter(|_| self.is_in_lobby()) {
                            self.tell(Message::TournamentOver(*over));
                        }
                        self.notice(notice);
                    }
                }
                Mail::News(..) => {}
                Mail::Check => {
                    self.check_pause();
                    self.link.flush(task);
                }
                Mail::Notice(notice) => {
                    self.notice(notice);
                    self.link.flush(task);
                }
                Mail::Replaced(claim) => self.end_player(claim.player, claim.number, Ending::Replaced),
                Mail::Dismiss(why @ (Dismissal::Banned(player) | Dismissal::PasswordReset(player))) => {
                    self.end_player(player, u64::MAX, Ending::Dismissed(why));
                }
                Mail::Dismiss(Dismissal::Stopping) => self.end(Ending::Dismissed(Dismissal::Stopping)),
            }
        }
    }

    /// Tells the player when play pauses, and when it goes on.
    pub(super) fn check_pause(&mut self) {
        let is_cut_off = self.visit.as_ref().and_then(|visit| visit.table().route()).is_some_and(|it| it.is_silent());
        let pause = (!self.store().is_up()).then_some(Pause::Store).or(is_cut_off.then_some(Pause::Route));
        let words = match (std::mem::replace(&mut self.pause, pause), pause) {
            (before, now) if before == now => return,
            (_, Some(Pause::Store)) => "The server cannot save just now, so play has paused. It goes on by itself.",
            (_, Some(Pause::Route)) => "The server that runs your table cannot be reached. Play goes on when it can.",
            (Some(Pause::Route), None) => "Play goes on.",
            (_, None) => "The server can save again, and play goes on.",
        };
        self.notice(words);
    }

    fn forward(&mut self, batch: &Batch, to: PlayerId, is_watcher: bool) {
        if self.inbox.has_overflowed() || self.link.is_too_far_behind() {
            return self.end(Ending::Unwanted(Farewell::TooSlow, "You were not reading what the server sent."));
        }
        let (mutes, recent_chat) = (&self.player.unfinished().mutes, &mut self.recent_chat);
        self.link.forward(batch, |(audience, message)| match (audience, message) {
            _ if !audience.includes(to, is_watcher) => false,
            (&(Audience::ChatFrom(from) | Audience::ChatFromTo(from, _)), Message::Chat(line)) => {
                recent_chat.note(from, line);
                !mutes.contains(&line.name, from)
            }
            (&Audience::Except(from), Message::Invited(invited)) => !mutes.contains(&invited.from, from),
            _ => true,
        });
    }

    /// Lets go of the player first, so that whoever reads the goodbye finds the name free.
    pub(super) async fn close(self: Box<Self>, goodbye: Option<(Farewell, &str)>) {
        let Context { services, mut link, player, .. } = *self;
        let (frees_name, store) = (player.has_borrowed_name(), &services.tables.parts().store);
        drop(player);
        if frees_name && store.is_cluster() {
            let _ = store.flush().await;
        }
        if let Some((reason, message)) = goodbye {
            link.send(Message::Goodbye { reason, message: message.into() }, None);
        }
        link.close().await;
    }
}
