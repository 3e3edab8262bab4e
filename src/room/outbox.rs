//! What one command has caused so far. It becomes the command's [`Effects`].

use blackjack_engine::{Chips, PlayerId as Slot};
use blackjack_protocol::message::{Departure, TurnView};
use blackjack_protocol::{Error, Message};

use crate::model::{Audience, Delivery, Effects, Listening, News, PlayerId, Reply, stored};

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

/// How much of a room must be stored again.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Unsaved {
    #[default]
    Nothing,
    Progress,
    Checkpoint,
}

#[derive(Default)]
pub(super) struct Outbox {
    effects: Effects,
    listening: Vec<(PlayerId, Listening)>,
    drafts: Vec<Draft>,
    partings: Vec<Parting>,
    /// Unlike the rest, this outlasts a command.
    unsaved: Unsaved,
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

    /// A player has taken or lost a place here, or their stake is settled.
    pub(super) fn moved(&mut self, player: PlayerId) {
        self.effects.moved.push(player);
    }

    pub(super) fn missed(&mut self, player: PlayerId, missed: stored::Missed) {
        self.effects.missed.push((player, missed));
    }

    /// For someone who has left.
    pub(super) fn news(&mut self, player: PlayerId, notice: String) {
        self.effects.news.push((player, News { notice, podium: None }));
    }

    pub(super) fn settled(&mut self, rounds: Vec<(PlayerId, stored::Round)>) {
        self.effects.rounds.extend(rounds);
        self.effects.settled += 1;
        self.unsaved = self.unsaved.max(Unsaved::Progress);
    }

    pub(super) fn listening(&mut self, player: PlayerId, listening: Listening) {
        self.listening.push((player, listening));
    }

    /// A connection, with its place at the table, is now another player's.
    pub(super) fn hand_over(&mut self, from: PlayerId, to: PlayerId, is_seated: bool) {
        self.effects.moved.extend([from, to]);
        self.listening(from, Listening::Stops(Vec::new()));
        self.listening(to, if is_seated { Listening::AsPlayer } else { Listening::AsWatcher });
    }

    pub(super) fn part(&mut self, parting: Parting) {
        self.moved(parting.player);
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
        self.unsaved = Unsaved::Checkpoint;
    }

    pub(super) fn seats_changed(&mut self) {
        self.changed();
        self.effects.occupancy_changed = true;
    }

    pub(super) fn take_unsaved(&mut self) -> Unsaved {
        std::mem::take(&mut self.unsaved)
    }

    pub(super) fn take(&mut self) -> (Effects, Vec<Draft>, Vec<Parting>) {
        self.effects.deliveries =
            vec![Delivery { listening: std::mem::take(&mut self.listening), ..Delivery::default() }];
        (std::mem::take(&mut self.effects), std::mem::take(&mut self.drafts), std::mem::take(&mut self.partings))
    }
}
