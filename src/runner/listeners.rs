//! The connections that hear a table's events, or those of each table in a tournament.

use blackjack_protocol::Message;
use tokio::time::Instant;

use super::gallery::Gallery;
use crate::mail::{Batch, Mail, Mailbox};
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
        self.0.iter().filter_map(|channel| channel.gallery.due()).min()
    }

    pub(super) fn serve_watchers(&mut self) {
        self.0.iter_mut().for_each(|channel| channel.gallery.serve_group());
    }

    pub(super) fn catch_up(&mut self, watcher: PlayerId) {
        self.0.iter_mut().for_each(|channel| channel.gallery.catch_up(watcher));
    }
}

#[derive(Default)]
struct Channel {
    players: Vec<(PlayerId, Mailbox)>,
    gallery: Gallery,
}

impl Channel {
    fn change(&mut self, id: PlayerId, listening: Listening, connection: impl FnOnce() -> Option<Mailbox>) {
        let seated =
            self.players.iter().position(|&(player, _)| player == id).map(|index| self.players.remove(index).1);
        let last = seated.or_else(|| self.gallery.remove(id));
        match listening {
            Listening::AsPlayer => self.players.extend(connection().map(|mailbox| (id, mailbox))),
            Listening::AsWatcher => connection().into_iter().for_each(|mailbox| self.gallery.add(id, mailbox)),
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
        self.gallery.publish(&batch);
    }
}
