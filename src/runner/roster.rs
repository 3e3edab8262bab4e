//! In a club, what a table knows of where its people's records are, and what it has told them.

use std::collections::BTreeMap;

use blackjack_engine::Chips;

use crate::directory::{Frame, Order, Origin, Outlet, Players, Sender, TableHandle};
use crate::mail::{Mail, Mailbox};
use crate::model::{Command, Identity, Move, News, PlayerId};
use crate::store::ClubStore;

const WAITING: &str = "Some players here are on a server that cannot be reached, so the clocks have stopped.";

#[derive(Default)]
pub(super) struct Roster {
    entries: BTreeMap<PlayerId, Entry>,
    /// Those whom the present order has concerned.
    touched: Vec<PlayerId>,
    unheard: Vec<Settlement>,
}

#[derive(Default)]
struct Entry {
    route: Route,
    /// Whether they sit or only watch. `None` once they have left.
    is_seated: Option<bool>,
    stake: Option<Chips>,
    /// As the table last had it from their record.
    identity: Option<Identity>,
    is_connected: bool,
}

#[derive(Default)]
enum Route {
    /// No server has spoken for them since the table came here.
    #[default]
    Unknown,
    Local,
    /// With their latest connection.
    Remote(Outlet, Option<Mailbox>),
}

/// A round whose news may still be on its way to its player's server.
struct Settlement {
    outlet: Outlet,
    number: u64,
    player: PlayerId,
    net: Chips,
}

impl Route {
    fn is(&self, origin: Option<&Origin>) -> bool {
        match (self, origin) {
            (Route::Local, None) => true,
            (Route::Remote(outlet, _), Some(origin)) => *outlet == origin.outlet,
            _ => false,
        }
    }
}

impl Roster {
    /// False for an order from a server that no longer speaks for its player.
    pub(super) fn admit(
        &mut self,
        (table, players): (&TableHandle, &Players),
        order: &Order,
        (origin, sender): (Option<&Origin>, Option<&Sender>),
    ) -> bool {
        let (known, arriving) = match *order {
            Order::Sit { player, .. } | Order::Attach(player) => (None, Some(player)),
            Order::Command(Command::Sit { ref who, .. } | Command::Watch { ref who, .. }) => (None, Some(who.id)),
            Order::Become { was, now } | Order::Command(Command::Become { was, who: Identity { id: now, .. }, .. }) => {
                (Some(was), (was != now).then_some(now))
            }
            Order::Fund(id) | Order::Command(Command::Fund(id, _) | Command::Move(id, _)) => (Some(id), None),
            _ => return true,
        };
        if known.and_then(|id| self.entries.get(&id)).is_some_and(|entry| !entry.route.is(origin)) {
            return false;
        }
        if let Some(id) = arriving {
            if origin.is_some() && players.get(id).is_some() {
                return false;
            }
            let entry = self.entry(id);
            if !entry.route.is(origin) {
                let route = origin.map_or(Route::Local, |origin| Route::Remote(origin.outlet.clone(), None));
                if let Route::Remote(outlet, _) = std::mem::replace(&mut entry.route, route) {
                    outlet.send(Frame::Lost(table.id(), id));
                }
            }
        }
        let entry = arriving.or(known).and_then(|id| self.entries.get_mut(&id));
        if let (Some(Entry { route: Route::Remote(_, mailbox), .. }), Some(sender)) = (entry, sender) {
            *mailbox = Some(sender.mailbox().clone());
        }
        true
    }

    fn entry(&mut self, id: PlayerId) -> &mut Entry {
        self.touched.push(id);
        self.entries.entry(id).or_default()
    }

    /// Notes what a command says of its player, and adds to its funds the rounds that their server had not heard of.
    pub(super) fn review(&mut self, mut command: Command, origin: Option<&Origin>) -> Command {
        if let Some(origin) = origin {
            self.unheard.retain(|it| it.outlet != origin.outlet || it.number > origin.settlements);
            if let Some((id, funds)) = command.funds_mut() {
                let theirs = self.unheard.iter().filter(|it| it.player == id && it.outlet == origin.outlet);
                funds.chips += theirs.map(|it| it.net).sum();
            }
        }
        match command {
            // Someone who only comes back must not have the table drawn again for everyone.
            Command::Become { was, who, funds } if was == who.id && self.entry(was).identity.as_ref() == Some(&who) => {
                return Command::Fund(was, funds);
            }
            Command::Sit { ref who, .. } | Command::Watch { ref who, .. } => self.note_identity(who, true),
            Command::Become { was, ref who, .. } => self.note_identity(who, was != who.id),
            Command::Move(id, Move::Show { .. }) => self.entry(id).is_connected = true,
            Command::Move(id, Move::Drop(_)) => self.entry(id).is_connected = false,
            _ => {}
        }
        command
    }

    fn note_identity(&mut self, who: &Identity, is_arrival: bool) {
        let entry = self.entry(who.id);
        entry.identity = Some(who.clone());
        entry.is_connected |= is_arrival;
    }

    /// All that a record needs to hear to be up to date with this table.
    pub(super) fn recap(&mut self, id: PlayerId) -> Vec<(PlayerId, News)> {
        let entry = self.entry(id);
        let place = entry.is_seated.map(|is_seated| if is_seated { News::Seated } else { News::Watching });
        place.into_iter().chain([News::Staked(entry.stake)]).map(|news| (id, news)).collect()
    }

    /// Whether the room takes this player to be there.
    pub(super) fn is_present(&self, id: PlayerId) -> bool {
        self.entries.get(&id).is_some_and(|entry| entry.is_connected && entry.is_seated.is_some())
    }

    /// Forgets the servers that have gone, and returns someone whom the room still takes to be there through one.
    pub(super) fn next_cut_off(&mut self) -> Option<PlayerId> {
        self.unheard.retain(|it| !it.outlet.is_closed());
        for entry in self.entries.values_mut() {
            if matches!(&entry.route, Route::Remote(outlet, _) if outlet.is_closed()) {
                entry.route = Route::Unknown;
            }
        }
        let mut unrouted = self.entries.iter().filter(|(_, entry)| matches!(entry.route, Route::Unknown));
        unrouted.find(|&(&id, _)| self.is_present(id)).map(|(&id, _)| id)
    }

    /// Whether a player's answer may be held up on the bus.
    pub(super) fn is_waiting(&self) -> bool {
        let is_held_up = |entry: &Entry| matches!(&entry.route, Route::Remote(outlet, _) if outlet.is_silent());
        self.entries.values().any(|entry| entry.is_connected && entry.is_seated == Some(true) && is_held_up(entry))
    }

    pub(super) fn announce_wait(&self, players: &Players) {
        let here = self.entries.keys().filter(|&&id| self.is_present(id));
        here.filter_map(|&id| self.mailbox(id, players)).for_each(|mailbox| mailbox.send(Mail::Notice(WAITING)));
    }

    pub(super) fn mailbox(&self, id: PlayerId, players: &Players) -> Option<Mailbox> {
        match &self.entries.get(&id)?.route {
            Route::Unknown => None,
            Route::Local => players.get(id)?.mailbox(),
            Route::Remote(_, mailbox) => mailbox.clone(),
        }
    }

    /// Passes news to a player's record, or else leaves word of it in the store.
    pub(super) fn tell(
        &mut self,
        (table, players, store): (&TableHandle, &Players, &ClubStore),
        id: PlayerId,
        news: News,
    ) {
        let entry = self.entry(id);
        match news {
            News::Seated | News::Watching => entry.is_seated = Some(news == News::Seated),
            News::Moved { is_seated } => entry.is_seated = entry.is_seated.map(|_| is_seated),
            News::Left(_) => entry.is_seated = None,
            News::Staked(stake) => entry.stake = stake,
            News::Played(_) if !table.spec().lends_chips() => entry.stake = None,
            _ => {}
        }
        match (&entry.route, players.get(id)) {
            (Route::Local, Some(player)) => player.hear(table, news),
            (Route::Remote(outlet, _), _) if !outlet.is_closed() => {
                let net = if let News::Played(played) = &news { played.totals.net } else { Chips::ZERO };
                let (outlet, number) = (outlet.clone(), outlet.send(Frame::News(table.id(), id, news)));
                self.unheard.extend((net != Chips::ZERO).then_some(Settlement { outlet, number, player: id, net }));
            }
            _ => news.into_missed().into_iter().for_each(|missed| store.add_missed(id, missed)),
        }
    }

    /// Lets go of those with no place or stake here who are not `awaiting` a result, or of everyone if the table `is_closed`.
    pub(super) fn prune(
        &mut self,
        (table, players): (&TableHandle, &Players),
        is_closed: bool,
        awaiting: impl FnOnce() -> Vec<PlayerId>,
    ) {
        let is_empty = |entry: &Entry| entry.is_seated.is_none() && entry.stake.is_none();
        let mut going: Vec<_> =
            self.touched.drain(..).filter(|id| self.entries.get(id).is_some_and(is_empty)).collect();
        if is_closed {
            going = self.entries.keys().copied().collect();
        } else if !going.is_empty() {
            let awaiting = awaiting();
            going.retain(|id| !awaiting.contains(id));
        }
        for id in going {
            match self.entries.remove(&id).map(|entry| entry.route) {
                Some(Route::Local) => players.get(id).iter().for_each(|player| player.untie(table.id())),
                Some(Route::Remote(outlet, _)) => _ = outlet.send(Frame::Untie(table.id(), id)),
                Some(Route::Unknown) | None => {}
            }
        }
    }
}
