//! Finding a table, and moving between places. A move that is refused leaves the player where they were.

use blackjack_protocol::request::{Create, CreateTournament};
use blackjack_protocol::{Code, Error, Message, Name};

use super::Session;
use super::table_names::{table_name, with_ending};
use crate::directory::{Order, Place, Sender, TableHandle};
use crate::model::{Command, Kind, Move, Reply, Spec, TableId};

/// How many tables quick seating tries before it opens a new one.
const QUICK_TRIES: usize = 4;

impl Session {
    pub(super) async fn create(&mut self, create: &Create) -> Result<Message, Error> {
        self.require_free_to_go()?;
        self.make(create, |name| Spec::new(name, Kind::Made, create)).await
    }

    pub(super) async fn create_tournament(&mut self, create: &CreateTournament) -> Result<Message, Error> {
        self.require_free_to_go()?;
        let plan = create.plan()?;
        self.make(plan.table(), |name| Ok(Spec::of_tournament(name, &plan, None))).await
    }

    async fn make(&mut self, create: &Create, spec: impl Fn(Name) -> Result<Spec, Error>) -> Result<Message, Error> {
        create.table.iter().try_for_each(Name::check_chosen)?;
        let mut from = self.me().place();
        let table = match (self.open_table(create, &spec, None).await, &create.table) {
            (Err(taken), Some(name)) if taken.code == Code::NameTaken => {
                self.displace(name).await.ok_or(taken)?;
                from = self.me().place();
                self.open_table(create, &spec, None).await?
            }
            (opened, _) => opened?,
        };
        let seated = self.reply_of(&table).await?;
        self.arrive(&table, from, seated).await
    }

    /// Closes a table that waits for nobody but this player, as it does when a script starts over.
    async fn displace(&mut self, name: &Name) -> Option<()> {
        let table = self.look_up(name, false).await.ok()?;
        if self.me().place().table() == Some(&table) && !self.login.is_overdue() {
            return None;
        }
        self.ask(&table, Order::Command(Command::Displace(self.me().id()))).await.ok().map(drop)
    }

    /// Opens a table and sends the player to it. The caller must wait for its reply.
    async fn open_table(
        &mut self,
        create: &Create,
        spec: impl Fn(Name) -> Result<Spec, Error>,
        seat: Option<u8>,
    ) -> Result<TableHandle, Error> {
        let (random, is_private) = (self.services.random.clone(), create.settings()?.private);
        let chosen = create.table.as_ref().filter(|_| create.private != Some(true));
        let name = |tries| match (chosen, &create.table) {
            (Some(name), _) => name.clone(),
            (None, Some(stem)) => with_ending(stem, random.draw()),
            (None, None) => table_name(random.draw(), is_private || tries > QUICK_TRIES),
        };
        let mut spec = spec(name(0))?;
        self.services.limits.tables.take(self.client.address())?;
        for tries in 1.. {
            match self.open(spec.clone(), seat).await {
                Err(error) if error.code == Code::NameTaken && chosen.is_none() => spec.name = name(tries),
                opened => return opened,
            }
        }
        Err(Error::new(Code::NameTaken, "No name is free."))
    }

    pub(super) async fn open(&mut self, spec: Spec, seat: Option<u8>) -> Result<TableHandle, Error> {
        let (first, mailbox) = ((self.me().id(), self.client.address(), seat), self.client.mailbox());
        self.services.runners.open(spec, first, || Sender::new(first.0, mailbox)).await
    }

    pub(super) async fn join(&mut self, name: Option<Name>, seat: Option<u8>) -> Result<Message, Error> {
        let table = match name {
            Some(name) => Some(self.find_table(&name, false).await?),
            None => None,
        };
        let from = self.me().place();
        if let Place::Seated(own) = &from {
            match &table {
                // Someone who is through may be watching another table.
                Some(table) if table == own && self.is_playing_in(own) && seat.is_none() => {}
                Some(table) if table == own && self.login.is_overdue() => return self.stay_seated(own).await,
                Some(table) if table == own => return self.make_move(Move::TakeSeat(seat)).await,
                // With a stake, either this is refused, or it is a script that starts over and expects a new hand.
                None if own.spec().has_all_defaults() && self.me().stakes().iter().all(|&(id, _)| id != own.id()) => {
                    return self.stay_seated(own).await;
                }
                _ => self.require_free_to_go()?,
            }
        }
        let (table, seated) = match table {
            Some(table) => self.sit_at(&table, seat).await.map(|seated| (table, seated))?,
            None => self.sit_anywhere(seat).await?,
        };
        self.arrive(&table, from, seated).await
    }

    /// The table where the player sits.
    pub(super) fn seat(&self) -> Option<TableHandle> {
        if let Place::Seated(table) = self.me().place() { Some(table) } else { None }
    }

    pub(super) async fn sit_at(&mut self, table: &TableHandle, seat: Option<u8>) -> Result<Reply, Error> {
        self.ask(table, Order::Sit { player: self.me().id(), address: self.client.address(), seat }).await
    }

    async fn sit_anywhere(&mut self, seat: Option<u8>) -> Result<(TableHandle, Reply), Error> {
        let (lobby, me, mut tried) = (self.services.lobby.clone(), self.me().id(), Vec::from_iter(self.seat()));
        let opened = loop {
            let table = {
                let _one_at_a_time = lobby.lock_seating().await;
                match if tried.len() < QUICK_TRIES { self.find_quick_seat(&tried).await } else { None } {
                    Some(table) => table,
                    None => {
                        let create = Create::default();
                        break self.open_table(&create, |name| Spec::new(name, Kind::Quick, &create), seat).await?;
                    }
                }
            };
            match self.sit_at(&table, seat).await {
                Ok(seated) => return Ok((table, seated)),
                Err(_) => lobby.withdraw_promise(me, &table),
            }
            tried.push(table);
        };
        self.reply_of(&opened).await.map(|seated| (opened, seated))
    }

    /// Answers a request for the seat that the player already has, by showing the table.
    async fn stay_seated(&mut self, table: &TableHandle) -> Result<Message, Error> {
        let view = self.move_at(table, Move::Look).await?.into_message();
        let seat = if let Message::Table(table) = &view { table.you.first().copied() } else { None };
        match self.login.is_overdue() {
            // A script that starts over waits to be asked for its bet.
            true => drop(self.move_at(table, Move::Show { address: self.client.address(), is_arrival: true }).await?),
            false => self.client.tell(view),
        }
        self.login.set_overdue(false);
        Ok(Message::Ok { seat, message: None })
    }

    pub(super) async fn watch(&mut self, name: &Name) -> Result<Message, Error> {
        let table = match self.table().ok().filter(|own| own.spec().has_table(name)) {
            Some(tournament) => tournament,
            None => self.find_table(name, true).await?,
        };
        let from = self.me().place();
        if table.spec().is_tournament() {
            // Each visit is saved with the whole tournament.
            self.client.take_costly()?;
        }
        if !(table.spec().is_tournament() && from.table() == Some(&table)) {
            self.require_free_to_go()?;
        }
        let watch = Command::Watch { who: self.me().identity(), table: name.clone() };
        let watching = self.ask(&table, Order::Command(watch)).await?;
        self.arrive(&table, from, watching).await
    }

    /// Leaves the last place, now that `table` has taken the player, and draws the new one.
    pub(super) async fn arrive(&mut self, table: &TableHandle, from: Place, reply: Reply) -> Result<Message, Error> {
        let is_seated = self.seat().as_ref() == Some(table);
        if from.table() != Some(table) {
            self.depart(from).await;
        }
        if is_seated {
            self.me().remember();
            self.offer_code();
        }
        self.login.set_overdue(false);
        let shown = self.move_at(table, Move::Show { address: self.client.address(), is_arrival: true }).await;
        if shown.is_err() && matches!(self.me().place(), Place::Lobby) {
            // It closed as they came, and the client still shows the place that they have left.
            self.show_place().await;
        }
        shown?;

        Ok(reply.into_message())
    }

    pub(super) async fn leave(&mut self) -> Result<Message, Error> {
        match self.me().place() {
            Place::Lobby => Err(Error::new(Code::NotSeated, "You are in the lobby.").advise("quit", "go")),
            Place::TwentyOne { .. } => {
                self.leave_twentyone().await;
                Ok(Message::OK)
            }
            Place::Drill(..) => {
                self.leave_drill();
                Ok(Message::OK)
            }
            _ => self.make_move(Move::Leave { to_lobby: true }).await,
        }
    }

    /// Leaves a table, or abandons a game of Twenty-One, on the way to somewhere other than the lobby.
    pub(super) async fn leave_place(&mut self) {
        self.depart(self.me().place()).await;
    }

    async fn depart(&mut self, place: Place) {
        match place {
            Place::Lobby => {}
            Place::Drill(..) => self.me().leave_drill(),
            Place::Seated(table) | Place::Watching(table) => {
                drop(self.move_at(&table, Move::Leave { to_lobby: false }).await)
            }
            Place::TwentyOne { game, .. } => self.abandon_twentyone(game).await,
        }
    }

    /// Only `leave` gives up a hand in play, so that a slip does not.
    pub(super) fn require_free_to_go(&self) -> Result<(), Error> {
        let here = self.me().place().table().map(TableHandle::id).filter(|_| !self.login.is_overdue());
        let stake = self.me().stakes().into_iter().find(|&(table, _)| Some(table) == here);
        stake.map_or(Ok(()), |stake| Err(self.round_in_progress(&stake)))
    }

    /// Refuses while any table holds a stake of the player's, even one that they have left.
    pub(super) fn require_no_stake(&self) -> Result<(), Error> {
        self.require_no_stake_but(None)
    }

    pub(super) fn require_no_stake_but(&self, allowed: Option<&TableHandle>) -> Result<(), Error> {
        let stake = self.me().stakes().into_iter().find(|&(table, _)| Some(table) != allowed.map(TableHandle::id));
        stake.map_or(Ok(()), |stake| Err(self.round_in_progress(&stake)))
    }

    /// Whether this is a tournament that has started, and that the player is still in.
    fn is_playing_in(&self, table: &TableHandle) -> bool {
        table.spec().is_tournament() && self.me().stakes().iter().any(|&(id, _)| id == table.id())
    }

    fn round_in_progress(&self, (id, table): &(TableId, Name)) -> Error {
        let refusal = |message: String| Error::new(Code::RoundInProgress, message).table(table);
        match self.seat().is_some_and(|own| own.id() == *id && own.spec().is_tournament()) {
            true => refusal(format!("You are playing in the tournament {table}."))
                .advise("leave", "step out; you can come back"),
            false => refusal(format!("You have a bet at {table}. Wait until that round is over.")),
        }
    }
}
