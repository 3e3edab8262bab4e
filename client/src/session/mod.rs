//! Keeps a player connected: signs in, asks, reconnects, and does what nobody should have to type.

mod chat;
mod conversation;
mod dial;
mod entropy;
mod files;
mod guests;
mod identity;
mod last_server;
mod log;
mod tokens;
mod wire;

use std::time::Duration;

use anyhow::{anyhow, bail};
use blackjack_protocol::request::Secret;
use blackjack_protocol::{Audit, Code, Error, Message, Name, Request, Verdict};
use tokio::io::DuplexStream;
use tokio::sync::mpsc;
use tokio::time::{Instant, sleep};

use chat::ShownChat;
use conversation::{Conversation, Ending};
use dial::Dialer;
use identity::Identity;
use log::Log;
use wire::Wire;

use crate::address::Address;
use crate::args::Args;

/// How long a script waits for its server to come back. A person decides for themselves.
const SCRIPT_PATIENCE: Duration = Duration::from_secs(60);

/// How long a client that is closing waits for the server's last words.
const FAREWELL: Duration = Duration::from_secs(2);

/// Who else can read a connection.
#[derive(PartialEq)]
pub(crate) enum Privacy {
    Private,
    /// Others on the same network.
    Exposed,
    /// The internet, so the server takes no account on it, and gives this reason.
    GuestsOnly(String),
}

pub(crate) enum Update {
    /// Signed in, first or again.
    Connected {
        welcome: Message,
        privacy: Privacy,
        /// An account whose login has ended, and whose owner is here to be asked for its password.
        logged_out: Option<Name>,
    },
    Reconnecting,
    /// The server owes an answer and has gone quiet, or has spoken again.
    Slow(bool),
    Event(Message),
    /// Each request gets exactly one, connected or not.
    Reply(Request, Message),
    Verdict(Verdict),
    /// The client's own word, about something that went right.
    Note(String),
    /// Something that went wrong without ending the game.
    Warning(String),
    /// The last update: `Ok` after `quit`.
    Closed(anyhow::Result<()>),
}

/// A front end's side of the session.
pub(crate) struct Session {
    requests: mpsc::Sender<Request>,
    updates: mpsc::Receiver<Update>,
}

impl Session {
    /// Fails unless the first connection works.
    pub(crate) async fn open(args: &Args, is_attended: bool) -> anyhow::Result<Session> {
        let (requests, to_send) = mpsc::channel(64);
        let (to_show, updates) = mpsc::channel(1024);
        let (server, ca) =
            args.server.clone().map(|named| (named, None)).or_else(last_server::recall).unwrap_or_default();
        let is_recalled = args.server.is_none() && server != Address::default();
        let ca = args.ca.clone().or(ca);
        let dialer = Dialer::new(server.clone(), ca.as_deref())?;
        let mut player = Player {
            identity: Identity::new(&server, args.name.clone(), is_attended),
            is_attended,
            log: args.log.as_deref().map(Log::open).transpose()?,
            audit: Some(Audit::default()),
            unanswered: None,
            chat: ShownChat::default(),
            requests: to_send,
            updates: to_show,
        };
        let (wire, exposed) = dialer.dial().await.map_err(|error| match is_recalled {
            true => {
                anyhow!("{error}\nThat is the server that you used last. This machine's own is --server 127.0.0.1.")
            }
            false => error,
        })?;
        if is_recalled {
            player.show(Update::Note(format!("You are on {server}, as last time."))).await;
        }
        let conversation = match Conversation::begin(wire, exposed, &mut player).await {
            Ok(conversation) => conversation,
            Err(Ending::Dismissed(error)) => return Err(error),
            Err(Ending::Dropped | Ending::Quit) => {
                bail!("{server} does not answer as a blackjack server. Check the port; an encrypted one needs tls://.")
            }
        };
        if args.server.is_some() {
            // A script may have no home folder, and no need of one.
            player
                .warn_of(
                    last_server::remember(&server, ca.as_deref())
                        .or_else(|error| if is_attended { Err(error) } else { Ok(()) }),
                )
                .await;
        }
        tokio::spawn(async move {
            let outcome = player.stay_connected(conversation, &dialer).await;
            player.show(Update::Closed(outcome)).await;
        });
        Ok(Session { requests, updates })
    }

    /// Inside a server. It remembers nobody, and ends with its one connection.
    pub(crate) fn hosted(game: DuplexStream) -> Session {
        let (requests, to_send) = mpsc::channel(64);
        let (to_show, updates) = mpsc::channel(1024);
        let identity = Identity::default();
        let mut player = Player {
            identity,
            is_attended: true,
            log: None,
            audit: None,
            unanswered: None,
            chat: ShownChat::default(),
            requests: to_send,
            updates: to_show,
        };
        tokio::spawn(async move {
            let ending = match Conversation::begin(Wire::new(game), false, &mut player).await {
                Ok(conversation) => conversation.carry_on(&mut player).await,
                Err(ending) => ending,
            };
            let outcome = match ending {
                Ending::Quit => Ok(()),
                Ending::Dropped => Err(anyhow!("The server is stopping, or cannot answer. Connect again to play on.")),
                Ending::Dismissed(error) => Err(error),
            };
            player.show(Update::Closed(outcome)).await;
        });
        Session { requests, updates }
    }

    /// A request is dropped if the session has closed, or if many are already waiting on a dead link.
    pub(crate) fn send(&self, request: Request) {
        self.requests.try_send(request).ok();
    }

    pub(crate) async fn next(&mut self) -> Update {
        self.updates.recv().await.unwrap_or_else(|| Update::Closed(Err(anyhow!("The connection has failed."))))
    }

    /// Gives up the seat, and returns the verdicts on the shoes that this reveals.
    pub(crate) async fn quit(mut self) -> Vec<Verdict> {
        self.send(Request::Quit {});
        let mut verdicts = Vec::new();
        let last_words = async {
            while let Some(update) = self.updates.recv().await {
                if let Update::Verdict(verdict) = update {
                    verdicts.push(verdict);
                }
            }
        };
        tokio::time::timeout(FAREWELL, last_words).await.ok();
        verdicts
    }
}

/// What outlives a connection.
struct Player {
    identity: Identity,
    /// A person is typing, not a script.
    is_attended: bool,
    log: Option<Log>,
    /// `None` inside a server, where a check of its shoes would prove nothing.
    audit: Option<Audit>,
    /// The name and password of a `register` whose reply was lost.
    unanswered: Option<(Name, Secret)>,
    chat: ShownChat,
    requests: mpsc::Receiver<Request>,
    updates: mpsc::Sender<Update>,
}

impl Player {
    async fn stay_connected(&mut self, first: Conversation, dialer: &Dialer) -> anyhow::Result<()> {
        let mut ending = first.carry_on(self).await;
        loop {
            ending = match ending {
                Ending::Quit => return Ok(()),
                Ending::Dismissed(error) => return Err(error),
                Ending::Dropped => match self.reconnect(dialer).await {
                    Ok(conversation) => conversation.carry_on(self).await,
                    Err(ending) => ending,
                },
            };
        }
    }

    async fn reconnect(&mut self, dialer: &Dialer) -> Result<Conversation, Ending> {
        self.show(Update::Reconnecting).await;
        let (dropped, mut pause) = (Instant::now(), Duration::from_millis(200));
        while self.is_attended || dropped.elapsed() < SCRIPT_PATIENCE {
            let attempt = async {
                // Everyone loses a server at the same moment, and should not all return at one.
                sleep(pause.mul_f64(rand::random_range(0.5..1.0))).await;
                dialer.dial().await
            };
            let dialed = tokio::select! {
                dialed = attempt => dialed,
                () = self.refuse_until_quit() => return Err(Ending::Quit),
            };
            if let Ok((wire, exposed)) = dialed {
                match Conversation::begin(wire, exposed, self).await {
                    Err(Ending::Dropped) => {}
                    outcome => return outcome,
                }
            }
            pause = (pause * 2).min(Duration::from_secs(4));
        }
        Err(Ending::Dismissed(anyhow!("The server has not come back in {} seconds.", SCRIPT_PATIENCE.as_secs())))
    }

    /// Nothing is kept for later: the table will have moved on.
    async fn refuse_until_quit(&mut self) {
        while let Ok(room) = self.updates.reserve().await {
            match self.requests.recv().await {
                None | Some(Request::Quit {}) => break,
                Some(request) => room.send(unavailable(request, "Not connected. That was not sent.")),
            }
        }
    }

    async fn show(&self, update: Update) {
        self.updates.send(update).await.ok();
    }

    async fn warn_of(&self, trouble: anyhow::Result<()>) {
        if let Err(error) = trouble {
            self.show(Update::Warning(format!("{error:#}"))).await;
        }
    }
}

fn unavailable(request: Request, why: &str) -> Update {
    Update::Reply(request, Message::Error(Error::new(Code::Unavailable, why)))
}
