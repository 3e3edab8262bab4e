//! What one command has caused so far. It becomes the command's [`Effects`].

use blackjack_engine::{Chips, PlayerId as Slot};
use blackjack_protocol::message::{Departure, TurnView};
use blackjack_protocol::{Error, Message};

use crate::model::{Audience, Delivery, Effects, Listening, News, PlayerId, Reply, Save, stored};

/// An event, or what one is made from once the command is done and the clocks are known.
pub(super) enum Draft {
    Event(Audience, Message),
    Balance(Slot, Chips),
    Turn(TurnView),
    Betting,
}

impl Draft {
    pub(super) fn for_all(message: Message) -> Draft {
        Draft::Event(Audience::All, message)
    }
}

/// Someone who goes during this command, and still hears what it causes.
pub(super) struct Parting {
    pub(super) player: PlayerId,
    /// None for a watcher.
    pub(super) slot: Option<Slot>,
    pub(super) seats: Vec<u8>,
    /// None if they are on their way somewhere other than the lobby.
    pub(super) reason: Option<Departure>,
}

#[derive(Default)]
pub(super) struct Outbox {
    effects: Effects,
    listening: Vec<(PlayerId, Listening)>,
    drafts: Vec<Draft>,
    partings: Vec<Parting>,
    /// The checkpoint has changed since it was last known to be on disk. Unlike the rest, this outlasts a command.
    is_unsaved: bool,
}

impl Outbox {
    pub(super) fn draft(&mut self, draft: Draft) {
        self.drafts.push(draft);
    }

    pub(super) fn send(&mut self, audience: Audience, message: Message) {
        self.draft(Draft::Event(audience, message));
    }

    pub(super) fn tell_all(&mut self, message: Message) {
        self.send(Audience::All, message);
    }

    pub(super) fn tell(&mut self, player: PlayerId, message: Message) {
        self.send(Audience::Only(player), message);
    }

    pub(super) fn reply(&mut self, reply: Result<Reply, Error>) {
        self.effects.reply = Some(reply);
    }

    pub(super) fn news(&mut self, player: PlayerId, news: News) {
        self.effects.news.push((player, news));
    }

    pub(super) fn listening(&mut self, player: PlayerId, listening: Listening) {
        self.listening.push((player, listening));
    }

    /// A connection, with its place at the table, is now another player's.
    pub(super) fn hand_over(&mut self, from: PlayerId, to: PlayerId, is_seated: bool) {
        self.news(from, News::Left(None));
        self.listening(from, Listening::Stops(Vec::new()));
        self.listening(to, if is_seated { Listening::AsPlayer } else { Listening::AsWatcher });
    }

    pub(super) fn part(&mut self, parting: Parting) {
        self.partings.push(parting);
    }

    pub(super) fn is_parting(&self, player: PlayerId) -> bool {
        self.partings.iter().any(|parting| parting.player == player)
    }

    pub(super) fn keep_seeds(&mut self, shoes: impl IntoIterator<Item = stored::Shoe>) {
        self.effects.retired.extend(shoes);
    }

    /// Something has changed that a checkpoint holds.
    pub(super) fn changed(&mut self) {
        self.effects.save = self.effects.save.max(Save::Soon);
        self.is_unsaved = true;
    }

    /// The same, of something that no round need wait for.
    pub(super) fn changed_a_little(&mut self) {
        self.effects.save = self.effects.save.max(Save::Soon);
    }

    pub(super) fn seats_changed(&mut self) {
        self.changed();
        self.effects.occupancy_changed = true;
    }

    /// A shuffle between rounds follows from the checkpoint that was just committed, and needs no wait.
    pub(super) fn shuffled(&mut self, between_rounds: bool) {
        self.effects.save = self.effects.save.max(Save::Soon);
        self.is_unsaved |= !between_rounds;
    }

    /// An account holds cards, so a crash must not lose the table or its shoe.
    pub(super) fn save_before_events(&mut self) {
        if std::mem::take(&mut self.is_unsaved) {
            self.effects.save = Save::BeforeEvents;
        }
    }

    /// The checkpoint goes with a round's commit.
    pub(super) fn committing(&mut self, is_durable: bool) {
        self.effects.save = Save::No;
        self.is_unsaved &= !is_durable;
    }

    pub(super) fn take(&mut self) -> (Effects, Vec<Draft>, Vec<Parting>) {
        self.effects.deliveries =
            vec![Delivery { listening: std::mem::take(&mut self.listening), ..Delivery::default() }];
        (std::mem::take(&mut self.effects), std::mem::take(&mut self.drafts), std::mem::take(&mut self.partings))
    }
}
