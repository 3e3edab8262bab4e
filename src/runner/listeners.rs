//! The connections that hear a table's events.

use blackjack_protocol::Message;

use super::gallery::Gallery;
use crate::mail::{Batch, Mail, Mailbox};
use crate::model::{Audience, Listening, PlayerId};

#[derive(Default)]
pub(super) struct Listeners {
    players: Vec<(PlayerId, Mailbox)>,
    gallery: Gallery,
}

impl Listeners {
    /// `connection` finds the mailbox of someone who starts to listen.
    pub(super) fn change(&mut self, id: PlayerId, listening: Listening, connection: impl FnOnce() -> Option<Mailbox>) {
        let seated =
            self.players.iter().position(|&(player, _)| player == id).map(|index| self.players.remove(index).1);
        let last = seated.or_else(|| self.gallery.remove(id));
        match listening {
            Listening::AsPlayer => self.players.extend(connection().map(|mailbox| (id, mailbox))),
            Listening::AsWatcher => connection().into_iter().for_each(|mailbox| self.gallery.add(id, mailbox)),
            Listening::Stops(words) => last.map_or((), |mailbox| mailbox.tell(id, words)),
        }
    }

    pub(super) fn publish(&mut self, events: Vec<(Audience, Message)>) {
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

    pub(super) fn gallery(&mut self) -> &mut Gallery {
        &mut self.gallery
    }
}
