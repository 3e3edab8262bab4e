//! Sending a table commands, and finding it again when it has moved or the bus has lost something.

use blackjack_protocol::message::Departure;
use blackjack_protocol::{Code, Error, Message};

use super::context::{Context, Ending, Exchange};
use super::visit::Visit;
use crate::mail::Dismissal;
use crate::model::{Command, Funds, Move, PlayerId, Reply, Status, TableId};
use crate::table::{Retry, TableHandle};

pub(super) fn set_overdue(cx: &mut Context, is_overdue: bool) {
    cx.visit_mut().iter_mut().for_each(|visit| visit.set_overdue(is_overdue));
}

async fn exchange(cx: &mut Context, table: &TableHandle, command: Command, number: u64) -> Exchange {
    if table.route().is_some_and(|route| route.is_closed()) {
        return Exchange::Unread;
    }
    table.ask(command, cx.player().claim(), cx.mailbox(), number);
    cx.reply(table, number).await
}

/// On return, every event before the table's reply has been queued, and none after it.
pub(super) async fn ask(cx: &mut Context, table: &TableHandle, command: Command) -> Result<Reply, Error> {
    let number = cx.number_command();
    match exchange(cx, table, command.clone(), number).await {
        Exchange::Answered(reply) => reply,
        unanswered => Box::pin(ask_again(cx, table.clone(), (command, number), unanswered)).await,
    }
}

/// A table that gets a move twice knows it by its number, but a table that has since changed servers does not.
async fn ask_again(
    cx: &mut Context,
    mut table: TableHandle,
    (command, number): (Command, u64),
    mut outcome: Exchange,
) -> Result<Reply, Error> {
    let server_of = |table: &TableHandle| table.route().map(|route| route.server());
    let (mut retry, mut may_have_it, tables) = (Retry::new(), None, cx.tables().clone());
    loop {
        match outcome {
            Exchange::Answered(reply) => return reply,
            Exchange::Lost => may_have_it = server_of(&table),
            Exchange::Unread => {}
        }
        let found = if cx.is_at(&table) {
            rejoin(cx, &mut retry).await?;
            cx.table().ok()
        } else {
            cx.meanwhile(tables.with_id(table.id(), &mut retry)).await?
        };
        table = found.ok_or_else(|| closed(&table))?;
        if may_have_it.is_some() && may_have_it != server_of(&table) && !command.is_repeatable() {
            return Err(Error::new(Code::Unavailable, "The table moved just then. See if that was done, and play on."));
        }
        outcome = exchange(cx, &table, command.clone(), number).await;
        if !matches!(outcome, Exchange::Answered(_)) {
            cx.meanwhile(retry.wait()).await?;
        }
    }
}

pub(super) fn closed(table: &TableHandle) -> Error {
    let name = &table.spec().name;
    Error::new(Code::NoSuchTable, format!("Table {name} has closed.")).table(name).advise("play", "find another")
}

pub(super) async fn move_at(cx: &mut Context, table: &TableHandle, made: Move) -> Result<Reply, Error> {
    ask(cx, table, Command::Move(cx.player().id(), made)).await
}

/// A move at the player's own table, and its reply.
pub(super) async fn make_move(cx: &mut Context, made: Move) -> Result<Message, Error> {
    move_at(cx, &cx.table()?, made).await.map(Reply::into_message)
}

pub(super) async fn status_at(cx: &mut Context, table: &TableHandle) -> Result<Status, Error> {
    match move_at(cx, table, Move::Status).await {
        Ok(Reply::Status(status)) => Ok(status),
        Err(error) if error.code == Code::Unavailable => Err(error),
        _ => Ok(Status::default()),
    }
}

/// At the player's own table, if they have one.
pub(super) async fn status(cx: &mut Context) -> Result<Status, Error> {
    let Ok(table) = cx.table() else { return Ok(Status::default()) };
    status_at(cx, &table).await
}

/// Before a request that may not be for the table. It learns that its events have been seen, and a watcher gets any
/// that it holds back for a crowd.
pub(super) async fn catch_up(cx: &mut Context) {
    let Some(visit) = cx.visit_mut() else { return };
    let (table, is_watcher, has_events) = (visit.table().clone(), visit.is_watcher(), visit.take_events());
    if is_watcher && table.route().is_none() && cx.store().is_up() {
        let _ = status_at(cx, &table).await;
    } else if has_events {
        cx.send(&table, Command::Move(cx.player().id(), Move::Status));
    }
}

/// Has the player's table read their chips again. It refuses a connection that another has replaced.
pub(super) async fn fund(cx: &mut Context) -> Result<(), Error> {
    let Some(table) = cx.table().ok().filter(|table| !table.spec().lends_chips()) else { return Ok(()) };
    ask(cx, &table, Command::Fund(cx.player().id(), Funds::default())).await.map(drop)
}

/// Tells a table who is in the place of the player that this connection `was`.
pub(super) fn introduction(cx: &Context, was: PlayerId) -> Command {
    Command::Become { was, who: cx.player().identity(), funds: Funds::default() }
}

/// Tells the player's table who they are now.
pub(super) async fn introduce(cx: &mut Context) {
    if let Ok(table) = cx.table() {
        let _ = ask(cx, &table, introduction(cx, cx.player().id())).await;
    }
}

/// Makes this connection the player's at a table. `None` if it has no place for them.
pub(super) async fn attach(cx: &mut Context, id: TableId, retry: &mut Retry) -> Result<Option<TableHandle>, Error> {
    let tables = cx.tables().clone();
    loop {
        let Some(table) = cx.meanwhile(tables.with_id(id, retry)).await? else { return Ok(None) };
        let (command, number) = (introduction(cx, cx.player().id()), cx.number_command());
        match exchange(cx, &table, command, number).await {
            Exchange::Answered(reply) => return Ok(reply.ok().map(|_| table)),
            _ => cx.meanwhile(retry.wait()).await?,
        }
    }
}

/// Tells how the rounds that the player missed ended.
pub(super) async fn tell_missed(cx: &mut Context, id: PlayerId) -> Result<(), Error> {
    cx.meanwhile(cx.store().flush()).await?;
    let missed = cx.meanwhile(cx.store().missed(id)).await?;
    if !missed.is_empty() {
        cx.store().clear_missed(id);
    }
    missed.into_iter().for_each(|missed| cx.tell(missed.into()));
    Ok(())
}

/// Comes back to the player's table as after a drop, on the same connection. If that cannot be, the connection ends.
pub(super) async fn rejoin(cx: &mut Context, retry: &mut Retry) -> Result<(), Error> {
    let id = cx.table()?.id();
    let rejoined = async {
        loop {
            let found = attach(cx, id, retry).await?;
            let was_here = std::mem::replace(cx.visit_mut(), found.clone().map(Visit::new)).is_some();
            cx.check_pause();
            let _ = tell_missed(cx, cx.player().id()).await;
            let Some(table) = found else {
                if was_here {
                    cx.tell(Message::Lobby { reason: Departure::Closed, message: "You are back in the lobby.".into() });
                }
                return Ok(());
            };
            cx.tell(Message::Interrupted {});
            let show = Command::Move(cx.player().id(), Move::Show { address: cx.address(), is_arrival: true });
            let number = cx.number_command();
            match exchange(cx, &table, show, number).await {
                Exchange::Answered(_) => return Ok(()),
                _ => cx.meanwhile(retry.wait()).await?,
            }
        }
    };
    let outcome = rejoined.await;
    if outcome.is_err() {
        let is_stopping = cx.tables().lobby().is_closed();
        cx.end(if is_stopping { Ending::Dismissed(Dismissal::Stopping) } else { Ending::LostTouch });
    }
    outcome
}
