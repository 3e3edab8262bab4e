//! Everything about one table: the game, and the people around it. It does no I/O and never waits.
//!
//! Its methods are grouped by subject in the files beside this one.

use std::collections::VecDeque;

use blackjack_engine::{Action, PlayerId, SeatNo, Table, Unseen};
use blackjack_protocol::message::RetiredShoe;
use blackjack_protocol::{Code, Error, Message, Name};
use tokio::time::Instant;

use super::clocks::Clocks;
use super::fair::TableShuffler;
use super::gallery::Gallery;
use super::member::{Person, SeatedBot};
use super::{Kind, Spec, TableHandle};
use crate::mail::Audience;
use crate::players::{Identity, SessionId};

pub(crate) struct Room {
    pub(super) handle: TableHandle,
    pub(super) game: Table<TableShuffler>,
    pub(super) people: Vec<Person>,
    pub(super) bots: Vec<SeatedBot>,
    pub(super) gallery: Gallery,
    pub(super) maker: Option<Identity>,
    /// Those whom the maker has removed, each with their name's key.
    pub(super) barred: VecDeque<(Identity, String)>,
    pub(super) unseen: Unseen,
    /// The open round's actions, by seat and hand.
    pub(super) actions: Vec<(SeatNo, u8, Action)>,
    pub(super) clocks: Clocks,
    /// When the present command began.
    pub(super) now: Instant,
    /// Events that the present command has caused so far.
    pub(super) events: Vec<(Audience, Message)>,
    /// Seeds shown by the present command, for the store.
    pub(super) revealed: Vec<RetiredShoe>,
    /// The lobby's picture of this table is out of date.
    pub(super) seats_changed: bool,
}

impl Room {
    pub(super) fn new(handle: TableHandle, seed: [u8; 32]) -> Room {
        let spec = handle.spec();
        let wanted = spec.practice.as_ref().map(|practice| practice.cards.clone()).unwrap_or_default();
        Room {
            game: Table::new(spec.rules, spec.limits(), spec.settings.seats, TableShuffler::new(spec, seed), wanted),
            people: Vec::new(),
            bots: Vec::new(),
            gallery: Gallery::default(),
            maker: if let Kind::MadeBy(maker) = &spec.kind { Some(maker.clone()) } else { None },
            barred: VecDeque::new(),
            unseen: Unseen::full(spec.rules.decks()),
            actions: Vec::new(),
            clocks: Clocks::default(),
            now: Instant::now(),
            events: Vec::new(),
            revealed: Vec::new(),
            seats_changed: false,
            handle,
        }
    }

    pub(super) fn spec(&self) -> &Spec {
        self.handle.spec()
    }

    pub(super) fn tell_all(&mut self, message: Message) {
        self.events.push((Audience::All, message));
    }

    pub(super) fn tell(&mut self, session: SessionId, message: Message) {
        self.events.push((Audience::Only(session), message));
    }

    /// Where in `people` a session is, whether or not it is seated just now.
    pub(super) fn place_of(&self, session: SessionId) -> Option<usize> {
        self.people.iter().position(|person| person.who.session == session)
    }

    /// Where in `people` a seated session is.
    pub(super) fn seated(&self, session: SessionId) -> Result<usize, Error> {
        self.place_of(session).filter(|&index| self.people[index].is_seated()).ok_or_else(|| {
            Error::new(Code::NotSeated, format!("You have no seat here. Type join {} to take one.", self.spec().name))
        })
    }

    pub(super) fn seated_people(&self) -> impl Iterator<Item = &Person> {
        self.people.iter().filter(|person| person.is_seated())
    }

    pub(super) fn person_in(&self, seat: SeatNo) -> Option<&Person> {
        self.people.iter().find(|person| Some(person.player) == self.game.player_in(seat))
    }

    pub(super) fn name_in(&self, seat: SeatNo) -> Option<&Name> {
        let bot = || self.bots.iter().find(|bot| Some(bot.player) == self.game.player_in(seat)).map(|bot| &bot.name);
        self.person_in(seat).map(|person| &person.who.name).or_else(bot)
    }

    /// Sends one event for each of a player's seats.
    pub(super) fn tell_of_seats(&mut self, player: PlayerId, audience: Audience, event: impl Fn(u8) -> Message) {
        self.events.extend(self.game.seats_of(player).map(|seat| (audience, event(seat.get()))));
    }
}
