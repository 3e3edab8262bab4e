//! The messages that a table holds back until what they show is stored.

use blackjack_protocol::Error;

use super::connections::Connections;
use super::listeners::Listeners;
use crate::mail::{Mail, Mailbox, Online, Sender};
use crate::model::{Delivery, Listening, News, PlayerId, Reply, TableId};

/// All that one command has to say, in the order in which it is said.
pub(super) struct Unsent {
    /// The connections of those who start to listen.
    newcomers: Vec<(PlayerId, Mailbox)>,
    deliveries: Vec<Delivery>,
    /// Those who have lost their place.
    gone: Vec<(PlayerId, Mailbox)>,
    /// For players wherever they are.
    news: Vec<(PlayerId, Option<News>)>,
    reply: Option<(Sender, Result<Reply, Error>)>,
    after_reply: Vec<Delivery>,
}

impl Unsent {
    pub(super) fn new(
        [deliveries, after_reply]: [Vec<Delivery>; 2],
        reply: Option<(Sender, Result<Reply, Error>)>,
        connections: &Connections,
    ) -> Unsent {
        let changes = deliveries.iter().flat_map(|delivery| &delivery.listening);
        let newcomers = changes.filter(|(_, listening)| !matches!(listening, Listening::Stops(_)));
        let newcomers = newcomers.filter_map(|&(id, _)| Some((id, connections.mailbox(id)?))).collect();
        Unsent { newcomers, deliveries, gone: Vec::new(), news: Vec::new(), reply, after_reply }
    }

    pub(super) fn see_off(&mut self, player: PlayerId, mailbox: Mailbox) {
        self.gone.push((player, mailbox));
    }

    /// Any `news` is told to them at once.
    pub(super) fn add_news(&mut self, player: PlayerId, news: Option<News>) {
        self.news.push((player, news));
    }

    pub(super) fn send(self, table: TableId, listeners: &mut Listeners, online: &Online) {
        let Unsent { mut newcomers, deliveries, gone, news, reply, after_reply } = self;
        newcomers.sort_by_key(|&(id, _)| id);
        let mailbox = |id| newcomers.binary_search_by_key(&id, |&(id, _)| id).ok().map(|at| newcomers[at].1.clone());
        deliveries.into_iter().for_each(|delivery| listeners.deliver(delivery, mailbox));
        gone.into_iter().for_each(|(player, mailbox)| mailbox.send(Mail::Left(table, player)));
        news.into_iter().for_each(|(player, news)| online.tell(player, Mail::News(player, news)));
        if let Some((sender, reply)) = reply {
            listeners.catch_up(sender.claim().player);
            sender.answer(reply);
        }
        after_reply.into_iter().for_each(|delivery| listeners.deliver(delivery, mailbox));
    }
}
