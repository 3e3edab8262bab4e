//! The connections that hear a table's events, or those of each table in a tournament.

use std::collections::BTreeMap;

use blackjack_protocol::Message;
use tokio::time::Instant;

use super::crowd::Crowd;
use crate::mail::{Batch, Mail, Mailbox, Route};
use crate::model::{Audience, Delivery, Listening, PlayerId};

/// By channel.
#[derive(Default)]
pub(super) struct Listeners(Vec<Channel>);

impl Listeners {
    /// `connection` finds the mailbox of someone who starts to listen.
    pub(super) fn deliver(&mut self, delivery: Delivery, connection: impl Fn(PlayerId) -> Option<Mailbox>) {
        if self.0.len() <= delivery.channel {
            self.0.reserve_exact(delivery.channel + 1 - self.0.len());
            self.0.resize_with(delivery.channel + 1, Channel::default);
        }
        let channel = &mut self.0[delivery.channel];
        delivery.listening.into_iter().for_each(|(id, listening)| channel.change(id, listening, || connection(id)));
        channel.publish(delivery.events);
    }

    /// When some watchers must next be served.
    pub(super) fn watchers_due(&self) -> Option<Instant> {
        self.0.iter().filter_map(|channel| channel.crowd.due()).min()
    }

    pub(super) fn serve_watchers(&mut self) {
        self.0.iter_mut().for_each(|channel| channel.crowd.serve_group());
    }

    /// Whether someone who plays here is on a server that cannot be heard.
    pub(super) fn has_silent_player(&self) -> bool {
        let mut players = self.0.iter().flat_map(|channel| &channel.players);
        players.any(|(_, mailbox)| mailbox.route().is_some_and(Route::is_silent))
    }

    pub(super) fn catch_up(&mut self, watcher: PlayerId) {
        self.0.iter_mut().for_each(|channel| channel.crowd.catch_up(watcher));
    }
}

#[derive(Default)]
struct Channel {
    players: Vec<(PlayerId, Mailbox)>,
    /// Watchers on other servers, to each of which a batch crosses once however many they are.
    far_watchers: BTreeMap<PlayerId, Mailbox>,
    crowd: Crowd,
}

impl Channel {
    fn change(&mut self, id: PlayerId, listening: Listening, connection: impl FnOnce() -> Option<Mailbox>) {
        let seated =
            self.players.iter().position(|&(player, _)| player == id).map(|index| self.players.remove(index).1);
        let last = seated.or_else(|| self.far_watchers.remove(&id)).or_else(|| self.crowd.remove(id));
        match listening {
            Listening::AsPlayer => self.players.extend(connection().map(|mailbox| (id, mailbox))),
            Listening::AsWatcher => match connection() {
                Some(mailbox) if mailbox.route().is_some() => _ = self.far_watchers.insert(id, mailbox),
                mailbox => mailbox.into_iter().for_each(|mailbox| self.crowd.add(id, mailbox)),
            },
            Listening::Stops(words) => last.map_or((), |mailbox| mailbox.tell(id, words)),
        }
    }

    fn publish(&mut self, events: Vec<(Audience, Message)>) {
        if events.is_empty() {
            return;
        }
        let batch = Batch::new(events);
        for (id, mailbox) in &self.players {
            if batch.events().iter().any(|(audience, _)| audience.includes(*id, false)) {
                mailbox.send(Mail::Events { batch: batch.clone(), to: *id, is_watcher: false });
            }
        }
        for (&to, mailbox) in &self.far_watchers {
            mailbox.send(Mail::Events { batch: batch.clone(), to, is_watcher: true });
        }
        self.crowd.publish(&batch);
    }
}
