//! What one command has caused so far, at all of a tournament's tables.

use blackjack_protocol::{Error, Message};

use crate::model::{Audience, Delivery, Effects, Listening, News, PlayerId, Reply, Save, stored};

#[derive(Default)]
pub(super) struct Outbox(Effects);

/// The waiting room has the first.
fn channel(heat: Option<usize>) -> usize {
    heat.map_or(0, |heat| heat + 1)
}

impl Outbox {
    pub(super) fn send(&mut self, heat: Option<usize>, events: Vec<(Audience, Message)>) {
        self.0.deliveries.push(Delivery { channel: channel(heat), listening: Vec::new(), events });
    }

    pub(super) fn tell_all(&mut self, heat: Option<usize>, message: Message) {
        self.send(heat, vec![(Audience::All, message)]);
    }

    pub(super) fn listening(&mut self, heat: Option<usize>, id: PlayerId, listening: Listening) {
        self.0.deliveries.push(Delivery {
            channel: channel(heat),
            listening: vec![(id, listening)],
            events: Vec::new(),
        });
    }

    /// Holds the latest delivery back until the reply has gone.
    pub(super) fn defer_latest(&mut self) {
        self.0.after_reply.extend(self.0.deliveries.pop());
    }

    pub(super) fn news(&mut self, id: PlayerId, news: News) {
        self.0.news.push((id, news));
    }

    pub(super) fn keep_seeds(&mut self, shoes: Vec<stored::Shoe>) {
        self.0.retired.extend(shoes);
    }

    pub(super) fn save(&mut self, save: Save) {
        self.0.save = self.0.save.max(save);
    }

    /// Something has changed that the lobby shows.
    pub(super) fn entrants_changed(&mut self) {
        self.save(Save::Soon);
        self.0.occupancy_changed = true;
    }

    /// Takes in what a table has done, and returns its reply. Where players are is the tournament's to say, so of the
    /// table's news only the rounds get through, to those who are `present`.
    pub(super) fn absorb(
        &mut self,
        heat: usize,
        effects: Effects,
        present: impl Fn(PlayerId) -> bool,
    ) -> Result<Reply, Error> {
        self.save(effects.save);
        self.keep_seeds(effects.retired);
        let is_of_round = |news: &News| matches!(news, News::Played(_) | News::Void { .. });
        self.0.news.extend(effects.news.into_iter().filter(|(id, news)| is_of_round(news) && present(*id)));
        self.0
            .deliveries
            .extend(effects.deliveries.into_iter().map(|it| Delivery { channel: channel(Some(heat)), ..it }));
        effects.reply.unwrap_or(Ok(Reply::OK))
    }

    pub(super) fn take(&mut self) -> Effects {
        std::mem::take(&mut self.0)
    }
}
