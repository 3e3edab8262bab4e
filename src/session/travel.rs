//! Finding a table, and moving between places. A move that is refused leaves the player where they were.

use std::time::Duration;

use blackjack_protocol::message::Departure;
use blackjack_protocol::request::Create;
use blackjack_protocol::{Code, Error, Message, Name};

use super::{Place, Session};
use crate::lobby::Promise;
use crate::players::SessionId;
use crate::table::{self, Kind, Room, Spec, TableHandle};

const USUAL_PAGE: u32 = 100;
const LONGEST_PAGE: u32 = 200;
/// How long `tables` waits for house edges that are still being worked out.
const EDGE_WAIT: Duration = Duration::from_secs(2);
/// How many tables quick seating tries before it opens a new one.
const QUICK_TRIES: usize = 4;

impl Place {
    /// The table that has a record of this player.
    pub(super) fn table(&self) -> Option<&TableHandle> {
        match self {
            Place::Seated(table) | Place::Watching(table) | Place::Leaving(table) => Some(table),
            Place::Lobby | Place::TwentyOne(_) => None,
        }
    }
}

fn seated_in(seat: u8) -> Message {
    Message::Ok { seat: Some(seat), message: None }
}

/// Checks the `count` of a request for one page.
pub(super) fn page_size(count: Option<u32>, usual: u32, most: u32) -> Result<usize, Error> {
    match count.unwrap_or(usual) {
        0 => Err(Error::new(Code::BadRequest, format!("A page holds 1 to {most}."))),
        count => Ok(count.min(most) as usize),
    }
}

impl Session {
    pub(super) fn current_table(&self) -> Result<TableHandle, Error> {
        match &self.place {
            Place::Seated(table) | Place::Watching(table) => Ok(table.clone()),
            _ => Err(Error::new(Code::NotSeated, "You are not at a table. Type play to sit down.")),
        }
    }

    /// Runs a command at the table where the player sits or watches.
    pub(super) async fn at_table<T: Send + 'static>(
        &mut self,
        command: impl FnOnce(&mut Room, SessionId) -> Result<T, Error> + Send + 'static,
    ) -> Result<T, Error> {
        self.ask(&self.current_table()?, command).await
    }

    /// The same, for news that cannot be refused and means nothing away from a table.
    pub(super) async fn inform_table(&mut self, news: impl FnOnce(&mut Room, SessionId) + Send + 'static) {
        let command = |room: &mut Room, me| {
            news(room, me);
            Ok(())
        };
        let _ = self.at_table(command).await;
    }

    pub(super) async fn list_tables(&mut self, after: Option<Name>, count: Option<u32>) -> Result<Message, Error> {
        let page = self.server.lobby.page(after.as_ref(), page_size(count, USUAL_PAGE, LONGEST_PAGE)?);
        let unknown = page.tables.iter().filter(|(_, book)| book.house_edge().is_none());
        let edges = futures_util::future::join_all(unknown.map(|(_, book)| book.clone().analysed()));
        let _ = self.meanwhile(tokio::time::timeout(EDGE_WAIT, edges)).await;
        let tables = page.tables.into_iter().map(|(mut info, book)| {
            info.house_edge = book.house_edge();
            info
        });
        Ok(Message::Tables { tables: tables.collect(), total: page.total, next: page.next })
    }

    pub(super) async fn create(&mut self, create: Create) -> Result<Message, Error> {
        self.require_no_stake().await?;
        let table = self.open_table(Kind::MadeBy(self.me.clone()), &create, None)?;
        self.move_into(table).await
    }

    /// Opens a table with a seat reserved for this player.
    fn open_table(&self, kind: Kind, create: &Create, seat: Option<u8>) -> Result<TableHandle, Error> {
        let is_private = create.settings()?.private;
        let mut spec = Spec::new(create.table.clone().unwrap_or_else(|| self.table_name(is_private)), kind, create)?;
        let (limits, address) = (&self.server.limits, self.address()?);
        limits.tables.take(address)?;
        loop {
            let first = (self.me.clone(), self.mailbox.clone(), seat);
            match table::open(&self.server, spec.clone(), Some(first), || limits.new_odds.take(address)) {
                Err(error) if error.code == Code::NameTaken && create.table.is_none() => {
                    spec.name = self.table_name(is_private);
                }
                opened => return opened,
            }
        }
    }

    /// A private table's name is all that keeps strangers out, so it must be hard to guess.
    fn table_name(&self, is_private: bool) -> Name {
        let digits = if is_private { 10 } else { 5 };
        let number = self.server.random::<u64>() % 10u64.pow(digits);
        format!("table-{number}").parse().expect("the prefix and ten digits make a name")
    }

    pub(super) async fn join(&mut self, name: Option<Name>, seat: Option<u8>) -> Result<Message, Error> {
        let Some(name) = name else { return self.quick_seat(seat).await };
        let table = self.server.lobby.find(&name)?;
        if matches!(&self.place, Place::Seated(own) if *own == table) {
            return self.ask(&table, move |room, me| room.take_another_seat(me, seat)).await.map(seated_in);
        }
        self.require_no_stake().await?;
        let (who, mailbox) = (self.me.clone(), self.mailbox.clone());
        self.ask(&table, move |room, _| room.reserve(who, mailbox, seat)).await?;
        self.move_into(table).await
    }

    async fn quick_seat(&mut self, seat: Option<u8>) -> Result<Message, Error> {
        self.require_no_stake().await?;
        if matches!(&self.place, Place::Seated(own) if own.spec().has_all_defaults()) {
            return self.stay_seated().await;
        }
        let table = self.reserve_anywhere(seat).await?;
        self.move_into(table).await
    }

    async fn reserve_anywhere(&mut self, seat: Option<u8>) -> Result<TableHandle, Error> {
        let (server, mut tried) = (self.server.clone(), Vec::new());
        loop {
            let promise = {
                let _one_at_a_time = server.lobby.seating.lock();
                match Promise::new(&server, &tried).filter(|_| tried.len() < QUICK_TRIES) {
                    Some(promise) => promise,
                    None => break self.open_table(Kind::Quick, &Create::default(), seat),
                }
            };
            let (table, who, mailbox) = (promise.table().clone(), self.me.clone(), self.mailbox.clone());
            let reserve =
                move |room: &mut Room, _| room.reserve(who, mailbox, seat).map(|()| promise.keep(room.occupancy()));
            if self.ask(&table, reserve).await.is_ok() {
                break Ok(table);
            }
            tried.push(table);
        }
    }

    /// `play` at a table that `play` could have picked keeps the seat, and shows the table.
    async fn stay_seated(&mut self) -> Result<Message, Error> {
        let view = self.at_table(|room, me| Ok(room.look(me))).await?;
        let seat = if let Message::Table(table) = &view { table.you.first().copied() } else { None };
        self.tell(view);
        Ok(Message::Ok { seat, message: None })
    }

    /// Leaves the last place for the seat that is reserved at `table`.
    async fn move_into(&mut self, table: TableHandle) -> Result<Message, Error> {
        self.leave_place().await;
        let purse = self.purse.take_if(|_| table.spec().practice.is_none());
        let lent = purse.as_ref().map(blackjack_engine::Purse::balance);
        self.place = Place::Seated(table.clone());
        let arrived = self.ask(&table, move |room, me| room.arrive(me, purse)).await;
        if arrived.is_err() {
            // The table closed with the command unread, and the purse inside it.
            self.purse = self.purse.take().or(lent.map(blackjack_engine::Purse::new));
            self.place = Place::Lobby;
        }
        arrived.map(seated_in)
    }

    pub(super) async fn watch(&mut self, name: Name) -> Result<Message, Error> {
        let table = self.server.lobby.find(&name)?;
        self.require_no_stake().await?;
        let (who, mailbox) = (self.me.clone(), self.mailbox.clone());
        let who = self.ask(&table, |room, _| room.may_watch(&who).map(|()| who)).await?;
        self.leave_place().await;
        self.place = Place::Watching(table.clone());
        self.ask(&table, |room, _| room.watch(who, mailbox)).await.inspect_err(|_| self.place = Place::Lobby)?;
        Ok(Message::OK)
    }

    pub(super) async fn leave(&mut self) -> Result<Message, Error> {
        if matches!(self.place, Place::Lobby | Place::Leaving(_)) {
            return Err(Error::new(Code::NotSeated, "You are in the lobby. Type play to sit down, or quit to go."));
        }
        self.leave_twentyone().await;
        self.inform_table(|room, me| room.leave(me, Some(Departure::Left))).await;
        Ok(Message::OK)
    }

    /// Leaves a table, or abandons a game of Twenty-One, on the way to somewhere other than the lobby.
    pub(super) async fn leave_place(&mut self) {
        self.abandon_twentyone().await;
        self.inform_table(|room, me| room.leave(me, None)).await;
    }

    pub(super) async fn require_no_stake(&mut self) -> Result<(), Error> {
        let Some(table) = self.place.table().cloned() else { return Ok(()) };
        let funds = self.ask(&table, |room, me| Ok(room.funds(me))).await.ok().flatten();
        if !funds.is_some_and(|funds| funds.has_stake) {
            return Ok(());
        }
        let message = format!("You have a bet at {}. Wait until that round is over.", table.spec().name);
        Err(Error::new(Code::RoundInProgress, message))
    }
}
