//! Listing tables and finding one: in this server's lobby, or in the whole club's.

use std::time::Duration;

use blackjack_protocol::message::{TableInfo, TournamentInfo};
use blackjack_protocol::{Code, Error, Message, Name};

use super::Session;
use super::record::page_size;
use crate::directory::TableHandle;

const USUAL_PAGE: u32 = 100;
const LONGEST_PAGE: u32 = 200;
/// How long `tables` waits for house edges that are still being worked out.
const EDGE_WAIT: Duration = Duration::from_secs(2);

impl Session {
    pub(super) async fn list_tables(&mut self, after: Option<Name>, count: Option<u32>) -> Result<Message, Error> {
        let count = page_size(count, USUAL_PAGE, LONGEST_PAGE)?;
        let page = match &self.services.club {
            Some(club) => self.client.meanwhile(club.page(after.as_ref(), count)).await?,
            None => self.services.lobby.page(after.as_ref(), count),
        };
        let edges = async {
            for table in &page.tables {
                table.odds.wait_for_house_edge().await;
            }
        };
        let _ = self.client.meanwhile(tokio::time::timeout(EDGE_WAIT, edges)).await;
        let tournaments = self.list_tournaments().await?;
        let tables =
            page.tables.into_iter().map(|table| TableInfo { house_edge: table.odds.house_edge(), ..table.info });
        Ok(Message::Tables { tables: tables.collect(), total: page.total, next: page.next, tournaments })
    }

    pub(super) async fn list_tournaments(&mut self) -> Result<Vec<TournamentInfo>, Error> {
        let mut listed = match &self.services.club {
            Some(club) => self.client.meanwhile(club.tournaments(self.services.clock.date())).await?,
            None => self.services.lobby.tournaments(self.services.clock.now()),
        };
        let own = self.services.lobby.tournaments_to_rejoin(self.me().id());
        listed.retain(|info| own.iter().all(|own| own.name != info.name));
        Ok([own, listed].concat())
    }

    /// For a name that a client has sent. An address that keeps guessing can find no private table for a while.
    pub(super) async fn find_table(&mut self, name: &Name, to_watch: bool) -> Result<TableHandle, Error> {
        let found = self.look_up(name, to_watch).await;
        let (wrong_names, address) = (&self.services.limits.wrong_names, self.client.address());
        match &found {
            Ok(table) if !table.spec().settings.private || self.me().place().table() == Some(table) => return found,
            _ => wrong_names.may_try(&address)?,
        }
        found.inspect_err(|error| {
            if error.code == Code::NoSuchTable {
                wrong_names.note_wrong(address);
            }
        })
    }

    /// With `to_watch`, also the tournament that has a table of this name.
    pub(super) async fn look_up(&mut self, name: &Name, to_watch: bool) -> Result<TableHandle, Error> {
        match &self.services.club {
            Some(club) => self.client.meanwhile(club.find_table(name, to_watch)).await,
            None if to_watch => self.services.lobby.find_to_watch(name),
            None => self.services.lobby.find(name),
        }
    }

    /// A table on this server comes first, since play there needs no bus.
    pub(super) async fn find_quick_seat(&mut self, avoid: &[TableHandle]) -> Option<TableHandle> {
        if let Some(table) = self.services.lobby.promise_seat(self.me().id(), avoid) {
            return Some(table);
        }
        let elsewhere = self.client.meanwhile(self.services.club.as_ref()?.quick_tables(avoid.len() + 1)).await;
        elsewhere.into_iter().find(|table| !avoid.contains(table))
    }
}
