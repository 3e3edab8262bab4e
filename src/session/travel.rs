//! Opening or finding a table, and moving between places. A move that is refused leaves the player where they were.

use blackjack_protocol::request::Create;
use blackjack_protocol::{Code, Error, Message, Name};

use super::at_table::{self, ask, make_move, move_at};
use super::context::{Context, Ending, Exchange};
use super::leaving::{is_overdue, leave_solo_game, leave_table, require_free_to_go};
use super::table_names::{table_name, with_ending};
use super::visit::Visit;
use super::{access, lobby, place, token, trainer, twentyone};
use crate::model::stored::Totals;
use crate::model::{Command, Funds, Kind, Move, Reply, Spec};
use crate::table::TableHandle;

/// How many tables quick seating tries before it opens a new one.
const QUICK_TRIES: usize = 4;

/// A table that has taken the player, and its reply.
pub(super) type Taken = (TableHandle, Reply);

/// A table that has just been opened, and the number of the command that sits its first player there.
pub(super) struct Opened(TableHandle, u64);

pub(super) async fn open_named(
    cx: &mut Context,
    create: &Create,
    spec: impl Fn(Name) -> Result<Spec, Error>,
    seat: Option<u8>,
) -> Result<Opened, Error> {
    let (random, is_private) = (cx.parts().random.clone(), create.settings()?.private);
    let chosen = create.table.as_ref().filter(|_| create.private != Some(true));
    let name = |tries| match (chosen, &create.table) {
        (Some(name), _) => name.clone(),
        (None, Some(stem)) => with_ending(stem, random.draw()),
        (None, None) => table_name(random.draw(), is_private || tries > QUICK_TRIES),
    };
    let mut spec = spec(name(0))?;
    cx.parts().limits.tables.take(cx.address())?;
    for tries in 1.. {
        match open(cx, spec.clone(), seat).await {
            Err(error) if error.code == Code::NameTaken && chosen.is_none() => spec.name = name(tries),
            opened => return opened,
        }
    }
    Err(Error::new(Code::NameTaken, "No name is free."))
}

/// Reads no mail once the table is open, so that [`first_reply`] finds the answer.
pub(super) async fn open(cx: &mut Context, spec: Spec, seat: Option<u8>) -> Result<Opened, Error> {
    access::require_member(cx, &spec).await?;
    remember(cx, &spec).await?;
    let (sit, number) = (sitting(cx, seat), cx.number_command());
    let (claim, mailbox) = (cx.player().claim(), cx.mailbox().clone());
    let first = |table: &TableHandle| table.ask(sit, claim, &mailbox, number);
    let (tables, address) = (cx.tables().clone(), cx.address());
    Ok(Opened(tables.open(spec, (claim.player, address), first).await?, number))
}

pub(super) async fn first_reply(cx: &mut Context, Opened(table, number): Opened) -> Result<Taken, Error> {
    match cx.reply(&table, number).await {
        Exchange::Answered(reply) => Ok((table, reply?)),
        _ => Err(at_table::closed(&table)),
    }
}

/// The player is coming to a table, so they are stored from now on. A table reads their chips, another server's writes
/// their rounds, and an admin finds them by name.
pub(super) async fn remember(cx: &mut Context, spec: &Spec) -> Result<(), Error> {
    match cx.player().is_written() {
        true => Ok(()),
        false if spec.lends_chips() && !cx.store().is_cluster() => cx.save_player_soon(Totals::default()).await,
        false => cx.save_player(Totals::default()).await,
    }
}

fn sitting(cx: &Context, seat: Option<u8>) -> Command {
    Command::Sit { who: cx.player().identity(), funds: Funds::default(), seat }
}

pub(super) async fn sit_at(cx: &mut Context, table: TableHandle, seat: Option<u8>) -> Result<Taken, Error> {
    access::require_member(cx, table.spec()).await?;
    remember(cx, table.spec()).await?;
    ask(cx, &table, sitting(cx, seat)).await.map(|seated| (table, seated))
}

pub(super) async fn join(cx: &mut Context, name: Option<Name>, seat: Option<u8>) -> Result<Message, Error> {
    let table = match name {
        Some(name) => Some(lobby::find_table(cx, &name, false).await?),
        None => None,
    };
    let status = at_table::status(cx).await?;
    let own = cx.table().ok().filter(|_| status.is_seated);
    if let Some(own) = &own {
        match &table {
            // Someone who is through may be watching another table.
            Some(table) if table == own && own.spec().is_tournament() && status.has_stake && seat.is_none() => {}
            Some(table) if table == own && is_overdue(cx) => return stay_seated(cx, own).await,
            Some(table) if table == own => return make_move(cx, Move::TakeSeat(seat)).await,
            // With a stake, either this is refused, or it is a script that starts over and expects a new hand.
            None if own.spec().has_all_defaults() && !status.has_stake => return stay_seated(cx, own).await,
            _ => require_free_to_go(cx).await?,
        }
    }
    let taken = match table {
        Some(table) => sit_at(cx, table, seat).await?,
        None => sit_anywhere(cx, own, seat).await?,
    };
    arrive(cx, taken).await
}

async fn sit_anywhere(cx: &mut Context, own: Option<TableHandle>, seat: Option<u8>) -> Result<Taken, Error> {
    let (tables, me, mut tried, create) =
        (cx.tables().clone(), cx.player().id(), Vec::from_iter(own), Create::default());
    let spec = |name| Spec::new(name, Kind::Quick, &create);
    // Before the lock, so that nobody waits behind this player's commit.
    remember(cx, &spec(me.guest_name())?).await?;
    let opened = loop {
        let table = {
            let _one_at_a_time = tables.lobby().lock_seating().await;
            match if tried.len() < QUICK_TRIES { cx.meanwhile(tables.quick_seat(me, &tried)).await } else { None } {
                Some(table) => table,
                None => break open_named(cx, &create, spec, seat).await?,
            }
        };
        match sit_at(cx, table.clone(), seat).await {
            Ok(taken) => return Ok(taken),
            Err(_) => tables.lobby().withdraw_promise(me, &table),
        }
        tried.push(table);
    };
    first_reply(cx, opened).await
}

/// Answers a request for the seat that the player already has, by showing the table.
async fn stay_seated(cx: &mut Context, table: &TableHandle) -> Result<Message, Error> {
    let view = move_at(cx, table, Move::Look).await?.into_message();
    let seat = if let Message::Table(table) = &view { table.you.first().copied() } else { None };
    match is_overdue(cx) {
        // A script that starts over waits to be asked for its bet.
        true => drop(move_at(cx, table, Move::Show { address: cx.address(), is_arrival: true }).await?),
        false => cx.tell(view),
    }
    at_table::set_overdue(cx, false);
    Ok(Message::Ok { seat, message: None })
}

/// Gets in line for a seat, and watches meanwhile.
pub(super) async fn wait(cx: &mut Context, name: Option<Name>) -> Result<Message, Error> {
    if let Some(name) = name {
        let table = lobby::find_table(cx, &name, false).await?;
        if table.spec().is_tournament() {
            return Err(Error::new(Code::NotAllowed, "A tournament has no waiting list."));
        } else if !cx.is_at(&table) {
            watch(cx, &name).await?;
        }
    }
    make_move(cx, Move::Wait).await
}

pub(super) async fn watch(cx: &mut Context, name: &Name) -> Result<Message, Error> {
    let table = match cx.table().ok().filter(|own| own.spec().has_table(name)) {
        Some(tournament) => tournament,
        None => lobby::find_table(cx, name, true).await?,
    };
    if table.spec().is_tournament() {
        // Each visit is saved with the tournament's entrants.
        cx.take_costly()?;
    }
    if !(table.spec().is_tournament() && cx.is_at(&table)) {
        require_free_to_go(cx).await?;
    }
    let taken = watch_at(cx, table, name.clone()).await?;
    arrive(cx, taken).await
}

pub(super) async fn watch_at(cx: &mut Context, table: TableHandle, name: Name) -> Result<Taken, Error> {
    access::require_member(cx, table.spec()).await?;
    remember(cx, table.spec()).await?;
    ask(cx, &table, Command::Watch { who: cx.player().identity(), table: name }).await.map(|reply| (table, reply))
}

/// Leaves the last place, now that a table has taken the player, and draws the new one.
pub(super) async fn arrive(cx: &mut Context, (table, reply): Taken) -> Result<Message, Error> {
    let from = cx.visit_mut().replace(Visit::new(table.clone()));
    let shown = async {
        match from.as_ref().map(Visit::table) {
            Some(from) if *from != table => leave_table(cx, from).await?,
            _ => leave_solo_game(cx).await?,
        }
        if matches!(reply, Reply::Message(Message::Ok { seat: Some(_), .. })) {
            // Only now does the store know of a stake that they have just left.
            at_table::fund(cx).await?;
            token::offer_code(cx).await;
        }
        move_at(cx, &table, Move::Show { address: cx.address(), is_arrival: true }).await
    };
    if let Err(error) = shown.await {
        match cx.visit() {
            // It closed as they came, and the client still shows the place that they have left.
            None => place::show(cx).await,
            Some(_) => cx.end(Ending::LostTouch),
        }
        return Err(error);
    }
    Ok(reply.into_message())
}

pub(super) async fn leave(cx: &mut Context) -> Result<Message, Error> {
    if cx.is_in_lobby() {
        return Err(Error::new(Code::NotSeated, "You are in the lobby.").advise("quit", "go"));
    } else if cx.visit().is_some() {
        return make_move(cx, Move::Leave { to_lobby: true }).await;
    }
    trainer::leave_drill(cx);
    twentyone::leave(cx).await.map(|()| Message::OK)
}
