//! One connection: its lines become requests, and messages become its lines.

mod form;
mod stream;
mod transport;

use std::future::poll_fn;
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll, ready};
use std::time::Duration;

use blackjack_protocol::message::Farewell;
use blackjack_protocol::request::Mode;
use blackjack_protocol::{Code, Envelope, Error, Id, Input, Message, Request, words};
use tokio::time::{Instant, Sleep, sleep, timeout};

pub(crate) use form::opening_line;
use form::{Form, Understood, json_line};
pub(crate) use stream::StreamTransport;
pub(crate) use transport::{Received, Transport};

use crate::limits::{Admission, Allowance, Limits};
use crate::mail::Batch;
use crate::model::{Address, Audience, SshKey};

/// With this much unsent, the connection's requests wait.
const READ_BACKLOG: usize = 16 << 10;
/// With this much unsent, the connection is closed.
const MOST_BACKLOG: usize = 512 << 10;
/// After this many refused or empty reads a connection rests, so that a flood costs little.
const WASTE_BEFORE_REST: u8 = 8;
const REST: Duration = Duration::from_millis(2);
const LONG_WAIT: Duration = Duration::from_secs(86_400);
/// When a suspended process wakes, its timers fire before its sockets are looked at. So a deadline that has passed
/// waits this much longer, for input that had already arrived.
const GRACE: Duration = Duration::from_millis(50);
const WRONG_PORT: Heard = Heard::Unwanted(
    Farewell::WrongPort,
    "This is the game's port. The server prints the web page's address when it starts.",
);

pub(crate) enum Heard {
    Request(Option<Id>, Result<Request, Error>),
    /// Ctrl-C or Ctrl-D in telnet.
    Interrupt,
    /// The other end has gone, or has sent all that it will.
    Dropped,
    /// The connection must be closed, for this reason.
    Unwanted(Farewell, &'static str),
}

pub(crate) struct Link {
    transport: Box<dyn Transport>,
    form: Form,
    admission: Arc<Admission>,
    key: Option<Box<SshKey>>,
    awaits_sign_in: bool,
    /// Where the internet can read this connection, the words that refuse an account on it.
    exposure: Option<Box<str>>,
    pub(crate) requests: Allowance,
    pub(crate) chat: Allowance,
    pub(crate) costly: Allowance,
    silence_limit: Option<Duration>,
    line_limit: Duration,
    last_line: Instant,
    mid_line_since: Option<Instant>,
    grace_until: Instant,
    /// `None` where rates are lifted.
    waste: Option<u8>,
    resting: bool,
    alarm: Pin<Box<Sleep>>,
}

impl Link {
    pub(crate) fn new(transport: Box<dyn Transport>, admission: Arc<Admission>, limits: &Limits) -> Box<Link> {
        let config = limits.config();
        Box::new(Link {
            form: Form::first_for(transport.as_ref()),
            transport,
            admission,
            key: None,
            awaits_sign_in: false,
            exposure: None,
            requests: limits.allowance(config.requests),
            chat: limits.allowance(config.chat),
            costly: limits.allowance(config.costly),
            silence_limit: limits.are_enforced().then_some(config.silence_seconds.0),
            line_limit: config.line_seconds.0,
            last_line: Instant::now(),
            mid_line_since: None,
            grace_until: Instant::now(),
            waste: limits.are_enforced().then_some(0),
            resting: false,
            alarm: Box::pin(sleep(LONG_WAIT)),
        })
    }

    pub(crate) fn set_key(&mut self, key: Option<SshKey>) {
        (self.key, self.awaits_sign_in) = (key.map(Box::new), key.is_some());
    }

    /// It has a key whose player has not yet been looked up.
    pub(crate) fn awaits_sign_in(&self) -> bool {
        self.awaits_sign_in
    }

    pub(crate) fn note_signed_in(&mut self) {
        self.awaits_sign_in = false;
    }

    pub(crate) fn key(&self) -> Option<SshKey> {
        self.key.as_deref().copied()
    }

    /// Refuses what only an account does, where the internet can read it.
    pub(crate) fn require_privacy(&self) -> Result<(), Error> {
        self.exposure.as_deref().map_or(Ok(()), |why| Err(Error::new(Code::NotAllowed, why)))
    }

    pub(crate) fn set_exposure(&mut self, exposure: Option<Box<str>>) {
        self.exposure = exposure;
    }

    pub(crate) fn address(&self) -> Address {
        self.admission.address()
    }

    pub(crate) fn speaks_words(&self) -> bool {
        matches!(self.form, Form::Words(_))
    }

    pub(crate) fn set_mode(&mut self, mode: Mode) -> Result<(), Error> {
        match (&mut self.form, mode) {
            (Form::Page { .. }, Mode::Words) => {
                return Err(Error::new(Code::NotAllowed, "A WebSocket speaks only JSON."));
            }
            (Form::Page { is_narrated, .. }, Mode::Narrated) => *is_narrated = true,
            (_, Mode::Narrated) => return Err(Error::new(Code::NotAllowed, "Only a WebSocket is narrated.")),
            (Form::Page { .. }, _) | (Form::Words(_), Mode::Words) => {}
            (_, Mode::Words) => self.form = Form::Words(Box::default()),
            (_, Mode::Json) => self.form = Form::Json,
        }
        Ok(())
    }

    pub(crate) fn send(&mut self, mut message: Message, id: Option<Id>) {
        match &mut message {
            Message::Hello { guests_only, .. } => *guests_only = self.exposure.as_deref().map(str::to_owned),
            Message::Goodbye { reason, .. } => self.transport.note_farewell(*reason),
            _ => {}
        }
        match &mut self.form {
            Form::Words(dialogue) => self.transport.queue_words(&dialogue.tell(&message)),
            Form::Undecided { .. } => self.transport.queue(&opening_line(&Envelope::new(message, id))),
            Form::Page { picture, is_narrated } => {
                let narration = words::narrate(picture, &message).filter(|_| *is_narrated);
                self.transport.queue(&json_line(&Envelope { message, id, narration }));
            }
            Form::Json => self.transport.queue(&json_line(&Envelope::new(message, id))),
        }
    }

    /// Sends those of a batch's events that `wanted` picks.
    pub(crate) fn forward(&mut self, batch: &Batch, mut wanted: impl FnMut(&(Audience, Message)) -> bool) {
        match &mut self.form {
            Form::Words(dialogue) => {
                let events = batch.events().iter().filter(|event| wanted(event));
                self.transport.queue_words(&events.map(|(_, message)| dialogue.tell(message)).collect::<String>());
            }
            Form::Page { is_narrated: true, .. } => {
                batch
                    .events()
                    .iter()
                    .filter(|event| wanted(event))
                    .for_each(|(_, event)| self.send(event.clone(), None));
            }
            form => {
                let lines = batch.json_lines().zip(batch.events()).filter(|(_, event)| wanted(event));
                for (line, (_, event)) in lines {
                    if let Form::Page { picture, .. } = form {
                        picture.apply(event);
                    }
                    self.transport.queue(line);
                }
            }
        }
    }

    pub(crate) fn is_too_far_behind(&self) -> bool {
        self.transport.backlog() > MOST_BACKLOG
    }

    /// Writes early when much is queued, so that only a reader who is really slow falls behind.
    pub(crate) fn keep_up(&mut self, cx: &mut Context<'_>) {
        if self.transport.backlog() > READ_BACKLOG {
            self.flush(cx);
        }
    }

    /// Writes what it can. A failure shows again when the link is next read.
    pub(crate) fn flush(&mut self, cx: &mut Context<'_>) {
        let _ = self.transport.poll_flush(cx);
    }

    /// Writes what is queued, and reads up to the next request.
    pub(crate) fn poll_next(&mut self, cx: &mut Context<'_>) -> Poll<Heard> {
        loop {
            if self.resting {
                self.flush(cx);
                ready!(self.alarm.as_mut().poll(cx));
                self.resting = false;
            }
            let Poll::Ready(received) = self.poll_transport(cx) else { return self.poll_deadline(cx) };
            if matches!(received, Received::Input(Input::Line(_))) {
                (self.last_line, self.mid_line_since) = (Instant::now(), None);
            } else if let Poll::Ready(late) = self.poll_deadline(cx) {
                return Poll::Ready(late);
            }
            if let Some(heard) = self.interpret(received) {
                return Poll::Ready(heard);
            }
            self.note_waste();
        }
    }

    fn poll_transport(&mut self, cx: &mut Context<'_>) -> Poll<Received> {
        let flushed = match self.transport.poll_flush(cx) {
            Poll::Ready(Err(_)) => return Poll::Ready(Received::End),
            Poll::Pending if self.transport.backlog() > READ_BACKLOG => return Poll::Pending,
            flush => flush.is_ready(),
        };
        // Lines that are already buffered never touch the socket, which is what makes a task yield.
        let turn = ready!(tokio::task::coop::poll_proceed(cx));
        let received = ready!(self.transport.poll_receive(cx));
        turn.made_progress();
        if matches!(received, Received::End) && !flushed { Poll::Pending } else { Poll::Ready(received) }
    }

    fn interpret(&mut self, received: Received) -> Option<Heard> {
        let (id, request) = match received {
            Received::End => return Some(Heard::Dropped),
            Received::Foreign => return Some(WRONG_PORT),
            Received::Nothing | Received::Input(Input::Answer(_)) => return None,
            Received::Input(Input::Interrupt) => {
                self.form.settle_on_words();
                return Some(Heard::Interrupt);
            }
            Received::Input(Input::Bad(error)) => {
                self.form.note_unread_line();
                (None, Err(error))
            }
            Received::Input(Input::Line(line)) => match self.form.understand(&line) {
                Understood::Request(id, request) => (id, request),
                Understood::Blank => return None,
                Understood::Answered(words) => {
                    self.transport.queue_words(&words);
                    return None;
                }
                Understood::Browser => return Some(WRONG_PORT),
            },
        };
        let allowed = self.requests.take("requests").inspect_err(|_| self.note_waste());
        let is_secret = request.as_ref().is_ok_and(Request::has_password);
        let allowed = allowed.and_then(|()| if is_secret { self.require_privacy() } else { Ok(()) });
        Some(Heard::Request(id, allowed.and(request)))
    }

    fn note_waste(&mut self) {
        let Some(waste) = &mut self.waste else { return };
        *waste = (*waste + 1) % WASTE_BEFORE_REST;
        if *waste == 0 {
            self.resting = true;
            self.alarm.as_mut().reset(Instant::now() + REST);
        }
    }

    fn poll_deadline(&mut self, cx: &mut Context<'_>) -> Poll<Heard> {
        // A line that waits on our own backlog is not the sender's to finish.
        let is_mid_line = self.transport.is_mid_line() && self.transport.backlog() <= READ_BACKLOG;
        self.mid_line_since = is_mid_line.then(|| self.mid_line_since.unwrap_or_else(Instant::now));
        let (deadline, message) = match (self.mid_line_since, self.silence_limit) {
            (Some(since), _) => (since + self.line_limit, "A line was begun and never finished."),
            (None, Some(limit)) => (self.last_line + limit, "You have been silent for too long."),
            (None, None) => return Poll::Pending,
        };
        let mut due = deadline.max(self.grace_until);
        // Each request puts the deadline back, so the alarm is moved only when it must be.
        while due < self.alarm.deadline() || self.alarm.as_mut().poll(cx).is_ready() {
            if due <= Instant::now() {
                if self.grace_until > deadline {
                    return Poll::Ready(Heard::Unwanted(Farewell::Timeout, message));
                }
                self.grace_until = Instant::now() + GRACE;
                due = self.grace_until;
            }
            self.alarm.as_mut().reset(due);
        }
        Poll::Pending
    }

    /// Sends what is queued and closes, without waiting long for a reader who is not there.
    pub(crate) async fn close(mut self: Box<Self>) {
        let _ = timeout(Duration::from_secs(3), poll_fn(|cx| self.transport.poll_close(cx))).await;
        // Closing with input unread resets the connection, which can destroy the goodbye on its way.
        let drain = async {
            while !matches!(poll_fn(|cx| self.transport.poll_receive(cx)).await, Received::End) {
                tokio::task::coop::consume_budget().await;
            }
        };
        let _ = timeout(Duration::from_millis(300), drain).await;
    }
}
