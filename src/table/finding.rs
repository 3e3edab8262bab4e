//! Finding a table: in this server's lobby or, in a cluster, in the store's listings.

use std::time::Duration;

use blackjack_protocol::message::TournamentInfo;
use blackjack_protocol::{Code, Error, Name};
use tokio::time::{Instant, sleep};

use super::handle::TableHandle;
use super::lobby::{ClubTables, ListedTable, MOST_LISTED_FOR_CLUB, MOST_TOURNAMENTS_LISTED, Page, stopping};
use super::opening::Tables;
use crate::model::stored::Listing;
use crate::model::{ClubId, PlayerId, TableId};
use crate::store::{ClusterStore, Listed, Unavailable};

/// Long enough for the others to take the place of a server that has died.
const PATIENCE: Duration = Duration::from_secs(10);
const PAUSES: [Duration; 2] = [Duration::from_millis(20), Duration::from_millis(320)];

/// Spaces out the tries at a table that is between servers, or whose server does not answer.
pub(crate) struct Retry {
    deadline: Instant,
    pause: Duration,
}

impl Retry {
    pub(crate) fn new() -> Retry {
        Retry { deadline: Instant::now() + PATIENCE, pause: PAUSES[0] }
    }

    pub(crate) async fn wait(&mut self) -> Result<(), Error> {
        sleep(self.pause).await;
        self.pause = PAUSES[1].min(2 * self.pause);
        let message = "That table cannot be reached just now. Try again in a moment.";
        if Instant::now() < self.deadline { Ok(()) } else { Err(Error::new(Code::Unavailable, message)) }
    }
}

impl Tables {
    fn cluster(&self) -> Option<ClusterStore> {
        self.parts().store.cluster()
    }

    /// `None` while the table is between servers, or its own does not answer.
    fn reach(&self, Listed { id, owner, listing }: &Listed) -> Option<TableHandle> {
        if *owner == Some(self.parts().store.server()) {
            return self.lobby().with_id(*id);
        }
        let (route, spec) = (self.parts().online.routes().to((*owner)?)?, listing.spec.read()?);
        Some(TableHandle::remote(*id, self.parts().odds.get(spec.rules), spec, route))
    }

    /// With `to_watch`, also the tournament that has a table of this name.
    pub(crate) async fn find(&self, name: &Name, to_watch: bool) -> Result<TableHandle, Error> {
        let mut retry = Retry::new();
        loop {
            let found = if to_watch { self.lobby().find_to_watch(name) } else { self.lobby().find(name) };
            let (Err(missing), Some(cluster)) = (&found, self.cluster()) else { return found };
            let mut listed = cluster.table_named(name.clone()).await?;
            if let Some((stem, _)) = name.key().rsplit_once('-').filter(|_| listed.is_none() && to_watch) {
                let alike = cluster.tables_from(stem.into(), MOST_TOURNAMENTS_LISTED).await?;
                listed = alike.into_iter().find(|it| it.listing.spec.read().is_some_and(|spec| spec.has_table(name)));
            }
            match self.reach(&listed.ok_or_else(|| missing.clone())?) {
                Some(table) => return Ok(table),
                None => retry.wait().await?,
            }
        }
    }

    /// `None` if it has closed.
    pub(crate) async fn with_id(&self, id: TableId, retry: &mut Retry) -> Result<Option<TableHandle>, Error> {
        loop {
            if self.lobby().is_closed() {
                return Err(stopping());
            }
            let found = self.lobby().with_id(id);
            let (None, Some(cluster)) = (&found, self.cluster()) else { return Ok(found) };
            match cluster.table_with_id(id).await.map(|listed| listed.map(|listed| self.reach(&listed))) {
                Ok(None) => return Ok(None),
                Ok(Some(Some(table))) => return Ok(Some(table)),
                Ok(Some(None)) | Err(Unavailable) => retry.wait().await?,
            }
        }
    }

    /// The liveliest table with room and all the defaults, other than those to `avoid`. One on this server comes
    /// first, since play there needs no bus, and has the seat set aside.
    pub(crate) async fn quick_seat(&self, player: PlayerId, avoid: &[TableHandle]) -> Option<TableHandle> {
        if let Some(table) = self.lobby().promise_seat(player, avoid) {
            return Some(table);
        }
        let listed = self.cluster()?.quick_tables(avoid.len() + 1).await.ok()?;
        listed.iter().filter_map(|listed| self.reach(listed)).find(|table| !avoid.contains(table))
    }

    pub(crate) async fn page(&self, after: Option<&Name>, count: usize) -> Result<Page, Unavailable> {
        let Some(cluster) = self.cluster() else { return Ok(self.lobby().page(after, count)) };
        let (mut listed, total) = cluster.listed_tables(after.map(Name::key).unwrap_or_default(), count + 1).await?;
        let has_more = listed.drain(count.min(listed.len())..).next().is_some();
        let next = listed.last().filter(|_| has_more).map(|last| last.listing.spec.name().clone());
        Ok(Page { tables: listed.into_iter().filter_map(|it| self.line(it.listing)).collect(), total, next })
    }

    fn line(&self, listing: Listing) -> Option<ListedTable> {
        let spec = listing.spec.read()?;
        let odds = self.parts().odds.get(spec.rules);
        // Its maker's own server has charged them for this.
        let _ = self.parts().odds.order_house_edge(&odds, None, || Ok(()));
        Some(ListedTable::new(&spec, odds, [listing.players, listing.admins], (listing.bots, listing.free_seats)))
    }

    pub(crate) async fn of_club(&self, club: ClubId) -> Result<ClubTables, Unavailable> {
        let Some(cluster) = self.cluster() else { return Ok(self.lobby().of_club(club)) };
        let mut found = ClubTables::default();
        for Listed { listing, .. } in cluster.tables_of_club(club, MOST_LISTED_FOR_CLUB).await? {
            match listing.tournament {
                Some((info, _)) => found.tournaments.push(*info),
                None => found.tables.extend(self.line(listing)),
            }
        }
        Ok(found)
    }

    /// The line of one that has started.
    pub(crate) async fn tournament(&self, id: TableId) -> Result<Option<TournamentInfo>, Unavailable> {
        let Some(cluster) = self.cluster() else { return Ok(self.lobby().tournament(id)) };
        Ok(cluster.table_with_id(id).await?.and_then(|listed| listed.listing.tournament).map(|(info, _)| *info))
    }

    pub(crate) async fn tournaments(&self) -> Result<Vec<TournamentInfo>, Unavailable> {
        let clock = self.parts().clock;
        let Some(cluster) = self.cluster() else { return Ok(self.lobby().tournaments(clock.now())) };
        let listed = cluster.listed_tournaments(MOST_TOURNAMENTS_LISTED).await?;
        let lines = listed.into_iter().filter_map(|it| it.listing.tournament).map(|(mut info, starts_at)| {
            info.starts_in = starts_at.map(|start| start.saturating_sub(clock.date()) as f64);
            *info
        });
        Ok(lines.collect())
    }
}
