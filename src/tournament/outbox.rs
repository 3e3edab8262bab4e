//! What one command has caused so far, at all of a tournament's tables.

use blackjack_protocol::{Error, Message};

use crate::model::{Audience, Delivery, Effects, Listening, News, PlayerId, Reply, stored};

#[derive(Default)]
pub(super) struct Outbox {
    effects: Effects,
    /// The entrants or visitors have changed since they were last stored. Unlike the rest, this outlasts a command.
    is_unsaved: bool,
}

/// The waiting room has the first.
fn channel(heat: Option<usize>) -> usize {
    heat.map_or(0, |heat| heat + 1)
}

impl Outbox {
    pub(super) fn send(&mut self, heat: Option<usize>, events: Vec<(Audience, Message)>) {
        self.effects.deliveries.push(Delivery { channel: channel(heat), listening: Vec::new(), events });
    }

    pub(super) fn tell_all(&mut self, heat: Option<usize>, message: Message) {
        self.send(heat, vec![(Audience::All, message)]);
    }

    pub(super) fn listening(&mut self, heat: Option<usize>, id: PlayerId, listening: Listening) {
        self.effects.deliveries.push(Delivery {
            channel: channel(heat),
            listening: vec![(id, listening)],
            events: Vec::new(),
        });
    }

    /// Holds the latest delivery back until the reply has gone.
    pub(super) fn defer_latest(&mut self) {
        self.effects.after_reply.extend(self.effects.deliveries.pop());
    }

    /// A player has come, gone, or lost their entry.
    pub(super) fn moved(&mut self, id: PlayerId) {
        self.effects.moved.push(id);
    }

    pub(super) fn missed(&mut self, id: PlayerId, missed: stored::Missed) {
        self.effects.missed.push((id, missed));
    }

    /// For someone who is not here, wherever they are.
    pub(super) fn news(&mut self, id: PlayerId, news: News) {
        self.effects.news.push((id, news));
    }

    pub(super) fn record(&mut self, finishes: Vec<(PlayerId, stored::Finish)>, places: Vec<stored::Place>) {
        (self.effects.finishes, self.effects.places) = (finishes, places);
    }

    pub(super) fn keep_seeds(&mut self, shoes: Vec<stored::Shoe>) {
        self.effects.retired.extend(shoes);
    }

    pub(super) fn changed(&mut self) {
        self.is_unsaved = true;
    }

    pub(super) fn take_unsaved(&mut self) -> bool {
        std::mem::take(&mut self.is_unsaved)
    }

    /// Something has changed that the lobby shows.
    pub(super) fn entrants_changed(&mut self) {
        self.changed();
        self.effects.occupancy_changed = true;
    }

    /// Takes in what a table has done, and returns its reply. Where players are is the tournament's to say, and
    /// only those who are `present` have their rounds kept.
    pub(super) fn absorb(
        &mut self,
        heat: usize,
        effects: Effects,
        present: impl Fn(PlayerId) -> bool,
    ) -> Result<Reply, Error> {
        self.keep_seeds(effects.retired);
        self.effects.settled += effects.settled;
        self.effects.rounds.extend(effects.rounds.into_iter().filter(|&(id, _)| present(id)));
        self.effects.missed.extend(effects.missed.into_iter().filter(|&(id, _)| present(id)));
        self.effects
            .deliveries
            .extend(effects.deliveries.into_iter().map(|it| Delivery { channel: channel(Some(heat)), ..it }));
        effects.reply.unwrap_or(Ok(Reply::OK))
    }

    pub(super) fn take(&mut self) -> Effects {
        std::mem::take(&mut self.effects)
    }
}
