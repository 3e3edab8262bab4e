//! Listing tables, and finding one by name.

use std::time::Duration;

use blackjack_protocol::message::{ClubInfo, TableInfo, TournamentInfo};
use blackjack_protocol::{Code, Error, Message, Name};

use super::chips;
use super::context::Context;
use super::record::page_size;
use crate::model::ClubId;
use crate::model::stored::Holding;
use crate::table::{ClubTables, ListedTable, TableHandle};

const USUAL_PAGE: u32 = 100;
const LONGEST_PAGE: u32 = 200;
/// How long `tables` waits for house edges that are still being worked out.
const EDGE_WAIT: Duration = Duration::from_secs(2);

pub(super) async fn clubs(cx: &mut Context) -> Result<Vec<(ClubId, ClubInfo)>, Error> {
    if !cx.player().is_stored() {
        return Ok(Vec::new());
    }
    Ok(cx.meanwhile(cx.store().clubs_of(cx.player().id())).await?)
}

/// The player's clubs, and all that they have open.
async fn of_clubs(cx: &mut Context) -> Result<(Vec<ClubInfo>, ClubTables), Error> {
    let (mut listed, mut open, tables) = (Vec::new(), ClubTables::default(), cx.tables().clone());
    for (id, club) in clubs(cx).await? {
        let more = cx.meanwhile(tables.of_club(id)).await?;
        open.tables.extend(more.tables);
        open.tournaments.extend(more.tournaments);
        listed.push(club);
    }
    Ok((listed, open))
}

pub(super) async fn list_tables(cx: &mut Context, after: Option<Name>, count: Option<u32>) -> Result<Message, Error> {
    let count = page_size(count, USUAL_PAGE, LONGEST_PAGE)?;
    let tables = cx.tables().clone();
    let page = cx.meanwhile(tables.page(after.as_ref(), count)).await?;
    let (clubs, open) = of_clubs(cx).await?;
    let total = page.total + open.tables.len();
    let tables = with_edges(cx, open.tables.into_iter().filter(|_| after.is_none()).chain(page.tables).collect()).await;
    let tournaments = tournaments(cx, open.tournaments).await?;
    Ok(Message::Tables { tables, total, next: page.next, tournaments, clubs: clubs.into() })
}

pub(super) async fn with_edges(cx: &mut Context, tables: Vec<ListedTable>) -> Vec<TableInfo> {
    let edges = async {
        for table in &tables {
            table.odds.wait_for_house_edge().await;
        }
    };
    let _ = cx.meanwhile(tokio::time::timeout(EDGE_WAIT, edges)).await;
    tables.into_iter().map(|table| TableInfo { house_edge: table.odds.house_edge(), ..table.info }).collect()
}

pub(super) async fn list_tournaments(cx: &mut Context) -> Result<Message, Error> {
    let (_, open) = of_clubs(cx).await?;
    Ok(Message::Tournaments { tournaments: tournaments(cx, open.tournaments).await? })
}

/// Those that the player has left and is still in come first, private ones included, and then those of their clubs.
async fn tournaments(cx: &mut Context, mut listed: Vec<TournamentInfo>) -> Result<Vec<TournamentInfo>, Error> {
    let tables = cx.tables().clone();
    let mut own = Vec::new();
    for held in chips::holdings(cx).await?.all().filter(|held| held.holding == Holding::Entry) {
        own.extend(
            cx.meanwhile(tables.tournament(held.table)).await?.map(|info| TournamentInfo { rejoin: true, ..info }),
        );
    }
    listed.extend(cx.meanwhile(tables.tournaments()).await?);
    listed.retain(|info| own.iter().all(|own| own.name != info.name));
    Ok([own, listed].concat())
}

/// For a name that a client has sent. An address that keeps guessing can find no private table for a while.
pub(super) async fn find_table(cx: &mut Context, name: &Name, to_watch: bool) -> Result<TableHandle, Error> {
    let found = look_up(cx, name, to_watch).await;
    let (wrong_names, address) = (&cx.parts().limits.wrong_names, cx.address());
    match &found {
        Ok(table) if !table.spec().settings.private || cx.is_at(table) => return found,
        _ => wrong_names.may_try(&address)?,
    }
    found.inspect_err(|error| {
        if error.code == Code::NoSuchTable {
            wrong_names.note_wrong(address);
        }
    })
}

/// With `to_watch`, also the tournament that has a table of this name.
pub(super) async fn look_up(cx: &mut Context, name: &Name, to_watch: bool) -> Result<TableHandle, Error> {
    let tables = cx.tables().clone();
    cx.meanwhile(tables.find(name, to_watch)).await
}
