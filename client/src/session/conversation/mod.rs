//! One connection, from `hello` to its end. It asks one thing at a time.

mod sign_in;

use std::convert::Infallible;
use std::mem::replace;
use std::time::Duration;

use anyhow::anyhow;
use blackjack_protocol::message::{Departure, Farewell};
use blackjack_protocol::{Envelope, Error, Id, Message, Picture, Request, VERSION};
use tokio::time::{Instant, sleep, sleep_until, timeout};

use super::entropy::Contributor;
use super::wire::{PATIENCE, Wire};
use super::{Player, Privacy, Update, unavailable};

/// With `PATIENCE`, this finds a dead link well inside the minute for which a seat is kept.
const PING_AFTER: Duration = Duration::from_secs(15);

/// A person is told of an answer that takes this long.
const SLOW: Duration = Duration::from_millis(2500);

/// A person's move that is unanswered for this long counts as a drop, while the clock leaves time to make it again.
const MOVE_PATIENCE: Duration = Duration::from_secs(8);

const LONGEST_WAIT: Duration = Duration::from_secs(2);

/// The `id` of requests whose replies nobody waits for.
const UNASKED: &str = "unasked";

pub(super) enum Ending {
    Quit,
    /// Worth coming back from.
    Dropped,
    Dismissed(anyhow::Error),
}

impl From<std::io::Error> for Ending {
    fn from(_: std::io::Error) -> Ending {
        Ending::Dropped
    }
}

pub(super) struct Conversation {
    wire: Wire,
    /// What this connection alone has shown.
    picture: Picture,
    contributor: Contributor,
    /// While signing in or quitting, being in the lobby is no news.
    is_passing_through: bool,
    asked: u64,
    last_sent: Instant,
}

impl Conversation {
    /// Hears the greeting and signs in.
    pub(super) async fn begin(mut wire: Wire, exposed: bool, player: &mut Player) -> Result<Conversation, Ending> {
        let greeting = timeout(PATIENCE, wire.read()).await.map_err(|_| Ending::Dropped)??;
        let mut this = Conversation {
            wire,
            picture: Picture::default(),
            contributor: Contributor::default(),
            is_passing_through: true,
            asked: 0,
            last_sent: Instant::now(),
        };
        let (from_host, guests_only) = match this.take_in(&greeting, player).await?.map(|envelope| envelope.message) {
            Some(Message::Hello { protocol: VERSION, welcome, guests_only, .. }) => (welcome, guests_only),
            Some(Message::Hello { protocol, .. }) => {
                let error = anyhow!("The server speaks protocol {protocol} and this client {VERSION}. Update it.");
                return Err(Ending::Dismissed(error));
            }
            _ => return Err(Ending::Dropped),
        };
        if let Some(message) = from_host.filter(|_| !player.identity.has_signed_in) {
            player.show(Update::Event(Message::Notice { message })).await;
        }

        let (welcome, logged_out) = this.sign_in(guests_only.as_deref(), player).await?;
        this.is_passing_through = false;
        // For a player who starts afresh there is no event that says where the player is.
        if replace(&mut player.identity.has_signed_in, true) && this.picture.is_in_lobby() {
            let message = "You are in the lobby.".into();
            player.show(Update::Event(Message::Lobby { reason: Departure::Closed, message })).await;
        }
        let privacy =
            guests_only.map_or(if exposed { Privacy::Exposed } else { Privacy::Private }, Privacy::GuestsOnly);
        player.show(Update::Connected { welcome: without_token(welcome), privacy, logged_out }).await;
        Ok(this)
    }

    pub(super) async fn carry_on(mut self, player: &mut Player) -> Ending {
        loop {
            if let Err(ending) = self.step(player).await {
                return ending;
            }
        }
    }

    async fn step(&mut self, player: &mut Player) -> Result<(), Ending> {
        tokio::select! {
            line = self.wire.read() => {
                if let Some(Envelope { message, id: None, .. }) = self.take_in(&line?, player).await? {
                    player.show(Update::Event(message)).await;
                }
            }
            request = player.requests.recv() => self.relay(request.ok_or(Ending::Quit)?, player).await?,
            () = sleep_until(self.last_sent + PING_AFTER) => drop(self.ask(&Request::Ping {}, player).await?),
        }
        Ok(())
    }

    async fn relay(&mut self, request: Request, player: &mut Player) -> Result<(), Ending> {
        if request == (Request::Quit {}) {
            self.part(player).await.ok();
            return Err(Ending::Quit);
        }
        match self.ask(&request, player).await {
            Ok(reply) if request == (Request::Me {}) => player.show(Update::Reply(request, reply)).await,
            Ok(reply) => player.show(Update::Reply(request, without_token(reply))).await,
            Err(Ending::Dropped) => {
                if let Request::Register { name, password } = &request {
                    player.unanswered = Some((name.clone(), password.clone()));
                }
                // Sending it again could play a card twice.
                player.show(unavailable(request, "The connection dropped before that was answered.")).await;
                return Err(Ending::Dropped);
            }
            Err(ending) => return Err(ending),
        }
        Ok(())
    }

    /// Quits, and listens until the `goodbye`.
    async fn part(&mut self, player: &mut Player) -> Result<Infallible, Ending> {
        self.is_passing_through = true;
        // A table that closes shows its shoe's seed, but only to someone who is still connected.
        if self.picture.table().is_some_and(|table| table.shoe.is_some()) {
            self.ask(&Request::Leave {}, player).await?;
        }
        self.ask(&Request::Quit {}, player).await?;
        loop {
            self.receive(PATIENCE, player).await?;
        }
    }

    /// A request that meets a brief rate limit has changed nothing, and is sent again.
    async fn ask(&mut self, request: &Request, player: &mut Player) -> Result<Message, Ending> {
        loop {
            let reply = self.ask_once(request, player).await?;
            let Message::Error(Error { retry_after: Some(seconds), .. }) = reply else { return Ok(reply) };
            match Duration::try_from_secs_f64(seconds) {
                Ok(wait) if wait <= LONGEST_WAIT => sleep(wait).await,
                _ => return Ok(reply),
            }
        }
    }

    /// Shows the events that come before the reply.
    async fn ask_once(&mut self, request: &Request, player: &mut Player) -> Result<Message, Ending> {
        self.asked += 1;
        let id = Id::from(self.asked);
        self.send(request, &id).await?;
        let patience = if player.is_attended && is_move(request) { MOVE_PATIENCE } else { PATIENCE };
        loop {
            match self.receive(patience, player).await? {
                // A line that is too long to read is refused without its id.
                Some(Envelope { message: reply @ Message::Error(_), id: None, .. }) => return Ok(reply),
                Some(Envelope { message: Message::Lobby { .. }, id: None, .. }) if self.is_passing_through => {}
                Some(Envelope { message, id: None, .. }) => player.show(Update::Event(message)).await,
                Some(Envelope { message: reply, id: Some(answered), .. }) if answered == id => {
                    let kept = player.identity.observe(request, &reply);
                    player.warn_of(kept).await;
                    return Ok(reply);
                }
                _ => {}
            }
        }
    }

    async fn send(&mut self, request: &Request, id: &Id) -> Result<(), Ending> {
        self.last_sent = Instant::now();
        Ok(self.wire.write(request.to_json(Some(id))).await?)
    }

    async fn receive(&mut self, patience: Duration, player: &mut Player) -> Result<Option<Envelope>, Ending> {
        let line = match timeout(SLOW, self.wire.read()).await {
            Ok(line) => line?,
            Err(_) => {
                let is_watched = player.is_attended && !self.is_passing_through;
                if is_watched {
                    player.show(Update::Slow(true)).await;
                }
                let line = timeout(patience - SLOW, self.wire.read()).await.map_err(|_| Ending::Dropped)??;
                if is_watched {
                    player.show(Update::Slow(false)).await;
                }
                line
            }
        };
        self.take_in(&line, player).await
    }

    /// Does what every line calls for, whoever waits for it.
    async fn take_in(&mut self, line: &str, player: &mut Player) -> Result<Option<Envelope>, Ending> {
        if let Some(failure @ Err(_)) = player.log.as_mut().map(|log| log.record(line)) {
            player.log = None;
            player.warn_of(failure).await;
        }
        let Some(envelope) = Envelope::from_json(line) else { return Ok(None) };
        if player.chat.is_repeat(&envelope.message) {
            return Ok(None);
        }
        for verdict in player.audit.as_mut().map(|audit| audit.observe(&envelope.message)).unwrap_or_default() {
            player.show(Update::Verdict(verdict)).await;
        }
        self.picture.apply(&envelope.message);
        if (!self.picture.is_in_lobby() || matches!(envelope.message, Message::Club(_))) && !self.is_passing_through {
            let kept = player.identity.has_played();
            player.warn_of(kept).await;
        }
        if let Some(entropy) = self.contributor.contribution(&self.picture) {
            self.send(&entropy, &Id::Text(UNASKED.into())).await?;
        }
        match envelope.message {
            Message::Goodbye { reason: Farewell::Quit, .. } => {
                player.show(Update::Event(envelope.message)).await;
                Err(Ending::Quit)
            }
            Message::Goodbye { reason: Farewell::Shutdown, message } => {
                player.show(Update::Warning(message)).await;
                Err(Ending::Dropped)
            }
            Message::Goodbye { message, .. } => Err(Ending::Dismissed(anyhow!(message))),
            _ => Ok(Some(envelope)),
        }
    }
}

fn is_move(request: &Request) -> bool {
    request.action().is_some()
        || matches!(
            request,
            Request::Bet { .. }
                | Request::Bets { .. }
                | Request::SideBet(_)
                | Request::Deal {}
                | Request::Rebet {}
                | Request::Clear {}
                | Request::Pass {}
                | Request::Answer(_)
        )
}

/// As in words, a token is shown only to someone who asks for it.
fn without_token(mut reply: Message) -> Message {
    if let Message::Welcome { token, .. } = &mut reply {
        *token = None;
    }
    reply
}

#[cfg(test)]
mod tests;
