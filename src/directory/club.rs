//! Finding tables and players anywhere in a club of several servers.

use std::collections::{BTreeMap, BTreeSet};
use std::future::poll_fn;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use blackjack_protocol::message::TournamentInfo;
use blackjack_protocol::{Code, Error, Name};
use parking_lot::{Mutex, RwLock};
use tokio::time::{Instant, sleep};

use super::lobby::{ListedTable, MOST_TOURNAMENTS_LISTED, Page};
use super::{Frame, Lobby, Order, Outlet, Player, Players, Sender, TableHandle};
use crate::mail::{self, Inbox, Mail, Mailbox};
use crate::model::stored::TokenHash;
use crate::model::{Command, Move, PlayerId, ServerId};
use crate::odds::OddsCache;
use crate::store::{ClubStore, Listed, Store, Unavailable};

/// Long enough for the others to take the place of a server that has died.
const PATIENCE: Duration = Duration::from_secs(10);
const PAUSES: [Duration; 2] = [Duration::from_millis(20), Duration::from_millis(320)];

pub(crate) struct Club {
    lobby: Arc<Lobby>,
    players: Arc<Players>,
    odds: Arc<OddsCache>,
    store: Store,
    shared: ClubStore,
    outlets: RwLock<BTreeMap<ServerId, Outlet>>,
    /// Those who are being taken up or let go.
    moving: Mutex<BTreeSet<PlayerId>>,
    is_cut_off: AtomicBool,
}

/// Spaces out the tries at something that another server must do first.
struct Retry {
    deadline: Instant,
    pause: Duration,
}

impl Retry {
    fn new() -> Retry {
        Retry { deadline: Instant::now() + PATIENCE, pause: PAUSES[0] }
    }

    async fn wait(&mut self) -> Result<(), Unavailable> {
        sleep(self.pause).await;
        self.pause = PAUSES[1].min(2 * self.pause);
        if Instant::now() < self.deadline { Ok(()) } else { Err(Unavailable) }
    }
}

/// A player's place in [`Club::moving`].
struct Moving<'a>(&'a Club, PlayerId);

impl Drop for Moving<'_> {
    fn drop(&mut self) {
        self.0.moving.lock().remove(&self.1);
    }
}

pub(super) fn out_of_reach() -> Error {
    Error::new(Code::Unavailable, "That table cannot be reached just now. Try again in a moment.")
}

impl Club {
    /// `None` unless servers can share the store.
    pub(crate) fn new(lobby: Arc<Lobby>, players: Arc<Players>, odds: Arc<OddsCache>, store: Store) -> Option<Club> {
        let (outlets, moving, is_cut_off) = Default::default();
        Some(Club { lobby, players, odds, shared: store.club()?, store, outlets, moving, is_cut_off })
    }

    pub(crate) fn store(&self) -> &ClubStore {
        &self.shared
    }

    pub(crate) fn set_outlet(&self, server: ServerId, outlet: Option<Outlet>) {
        let mut outlets = self.outlets.write();
        outlets.remove(&server);
        outlets.extend(outlet.map(|outlet| (server, outlet)));
    }

    /// Whether this server has a bus, and cannot reach it.
    pub(crate) fn set_cut_off(&self, is_cut_off: bool) {
        self.is_cut_off.store(is_cut_off, Relaxed);
    }

    /// Why this server cannot serve whoever may come.
    pub(crate) fn trouble(&self) -> Option<&'static str> {
        let bus = self.is_cut_off.load(Relaxed).then_some("the bus cannot be reached");
        (!self.shared.has_lease()).then_some("the database cannot be reached").or(bus)
    }

    /// `None` while the table is between servers, or its own does not answer.
    fn reach(&self, Listed { id, owner, listing }: &Listed) -> Option<TableHandle> {
        if *owner == Some(self.shared.server()) {
            return self.lobby.with_id(*id);
        }
        let outlet = self.outlets.read().get(owner.as_ref()?).filter(|outlet| !outlet.is_silent())?.clone();
        let spec = listing.spec.read()?;
        Some(TableHandle::remote(*id, self.odds.get(spec.rules), spec, outlet))
    }

    /// With `or_tournament`, also the tournament that has a table of this name.
    pub(crate) async fn find_table(&self, name: &Name, or_tournament: bool) -> Result<TableHandle, Error> {
        let mut retry = Retry::new();
        loop {
            let missing = match self.lobby.find(name) {
                Ok(table) => return Ok(table),
                Err(missing) => missing,
            };
            let mut listed = self.shared.table_named(name.clone()).await?;
            if let Some((stem, _)) = name.key().rsplit_once('-').filter(|_| listed.is_none() && or_tournament) {
                let alike = self.shared.tables_from(stem.into(), MOST_TOURNAMENTS_LISTED).await?;
                listed = alike.into_iter().find(|it| it.listing.spec.read().is_some_and(|spec| spec.has_table(name)));
            }
            match self.reach(&listed.ok_or(missing)?) {
                Some(table) => return Ok(table),
                None => retry.wait().await.map_err(|_| out_of_reach())?,
            }
        }
    }

    /// The liveliest tables on other servers that have room and all the defaults.
    pub(crate) async fn quick_tables(&self, count: usize) -> Vec<TableHandle> {
        self.shared.quick_tables(count).await.iter().flatten().filter_map(|listed| self.reach(listed)).collect()
    }

    pub(crate) async fn page(&self, after: Option<&Name>, count: usize) -> Result<Page, Unavailable> {
        self.store.flush().await?;
        let (mut listed, total) =
            self.shared.listed_tables(after.map(Name::key).unwrap_or_default(), count + 1).await?;
        let has_more = listed.drain(count.min(listed.len())..).next().is_some();
        let next = listed.last().filter(|_| has_more).map(|last| last.listing.spec.name().clone());
        let line = |Listed { listing, .. }| {
            let spec = listing.spec.read()?;
            let odds = self.odds.get(spec.rules);
            // Its maker's own server has charged them for this.
            let _ = self.odds.order_house_edge(&odds, None, || Ok(()));
            Some(ListedTable::new(&spec, odds, listing.players, (listing.bots, listing.free_seats)))
        };
        Ok(Page { tables: listed.into_iter().filter_map(line).collect(), total, next })
    }

    pub(crate) async fn tournaments(&self, date: u64) -> Result<Vec<TournamentInfo>, Unavailable> {
        self.store.flush().await?;
        let listed = self.shared.listed_tournaments(MOST_TOURNAMENTS_LISTED).await?;
        let lines = listed.into_iter().filter_map(|it| it.listing.tournament).map(|(mut info, starts_at)| {
            info.starts_in = starts_at.map(|start| start.saturating_sub(date) as f64);
            *info
        });
        Ok(lines.collect())
    }

    /// Holds a name against the guests of other servers, taking it from one who is away. False if it is taken.
    pub(crate) async fn claim_name(&self, player: PlayerId, name: Name) -> Result<bool, Unavailable> {
        let displaced = self.shared.claim_name(player, name).await?;
        for (guest, server) in displaced.iter().flatten() {
            self.outlets.read().get(server).map(|outlet| outlet.send(Frame::GiveUpName(*guest)));
        }
        Ok(displaced.is_some())
    }

    /// Brings a token's player to this server, from wherever they are, with their record up to date.
    pub(crate) async fn find_player(&self, token: TokenHash) -> Result<Option<Arc<Player>>, Unavailable> {
        let mut retry = Retry::new();
        loop {
            let id = match self.players.guest_with(token) {
                Some(id) => Some(id),
                None => self.store.find_player(token).await?.map(|player| player.id),
            };
            let Some(id) = id else { return Ok(None) };
            match self.take_up(id).await? {
                None => retry.wait().await?,
                found => return Ok(found),
            }
        }
    }

    fn begin_moving(&self, id: PlayerId) -> Option<Moving<'_>> {
        let is_free = self.moving.lock().insert(id);
        is_free.then(|| Moving(self, id))
    }

    /// `None` if it must be tried again.
    async fn take_up(&self, id: PlayerId) -> Result<Option<Arc<Player>>, Unavailable> {
        let Some(_moving) = self.begin_moving(id) else { return Ok(None) };
        let player = match self.players.get(id) {
            Some(player) => Some(player),
            None => self.shared.hold_player(id).await?.map(|stored| self.players.add_stored(stored)),
        };
        let Some(player) = player else { return Ok(None) };
        Ok((!player.is_stale() || self.refresh(&player).await?).then_some(player))
    }

    /// Has each of a player's tables say what it holds of theirs, and reads their chips again. A round that settles
    /// meanwhile could be counted twice or not at all, so then it returns false, to be tried again.
    async fn refresh(&self, player: &Arc<Player>) -> Result<bool, Unavailable> {
        let (mailbox, inbox) = mail::channel();
        let Some(_control) = self.players.try_control(player, mailbox.clone()) else { return Ok(false) };
        let (id, mut asker, mut tables) = (player.id(), Asker { player: player.id(), mailbox, inbox }, Vec::new());
        let (ticket, ids) = player.begin_refresh();
        for table in ids {
            let Some(listed) = self.shared.table_with_id(table).await? else { continue };
            let Some(table) = self.reach(&listed) else { return Ok(false) };
            let earlier = player.place().table().cloned();
            if !asker.ask(&table, Order::Attach(id)).await {
                return Ok(false);
            }
            // They were cut off on their way from one to the other.
            if let Some(earlier) = earlier.filter(|earlier| player.place().table() != Some(earlier)) {
                asker.ask(&earlier, Order::Command(Command::Move(id, Move::Leave { to_lobby: false }))).await;
            }
            tables.push(table);
        }
        self.store.flush().await?;
        let Some(stored) = self.store.find_players(vec![id]).await?.pop() else { return Ok(false) };
        // Each answer comes after the news of every round that the read can have seen.
        for table in &tables {
            if !asker.ask(table, Order::Flush).await {
                return Ok(false);
            }
        }
        player.add_missed(self.shared.take_missed(id).await?);
        Ok(player.end_refresh(ticket, stored.totals))
    }

    /// Lets go of a player whom another server has asked for, ending their connection here.
    pub(crate) async fn give_up(&self, id: PlayerId) {
        let Some(_moving) = self.begin_moving(id) else { return };
        self.players.hand_over(id).await;
    }
}

/// Waits for tables as a session does, and discards their events.
struct Asker {
    player: PlayerId,
    mailbox: Mailbox,
    inbox: Inbox,
}

impl Asker {
    /// Says whether the table answered.
    async fn ask(&mut self, table: &TableHandle, order: Order) -> bool {
        table.send(order, Some(Sender::new(self.player, self.mailbox.clone())));
        loop {
            if let Mail::Reply(reply) = poll_fn(|cx| self.inbox.poll_next(cx)).await {
                return reply.is_some();
            }
        }
    }
}
