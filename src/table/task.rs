//! The task that owns a table: take a command, play on, store a finished round, send the events.

use std::panic::AssertUnwindSafe;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use blackjack_engine::{Phase, Refusal};
use blackjack_protocol::Message;
use futures_util::FutureExt;
use tokio::sync::mpsc;
use tokio::time::{Instant, sleep};

use super::{Command, Kind, Room, Sender};
use crate::server::Server;
use crate::store;

const NO_DEADLINE: Duration = Duration::from_secs(3600);

pub(super) async fn run(server: Arc<Server>, mut room: Box<Room>, mut commands: mpsc::Receiver<Command>) {
    server.metrics.tables.inc();
    let span = room.handle.span().clone();
    span.in_scope(|| tracing::info!(rules = %room.spec().rules, "table opened"));
    // Kept out here so that the last command is answered after the table has closed, even by a fault.
    let mut sender = None;
    let ended = AssertUnwindSafe(serve(&server, &mut room, &mut commands, &mut sender)).catch_unwind().await;
    span.in_scope(|| close(&server, room, !matches!(ended, Ok(Ok(())))));
}

/// Returns when the table should close. The engine refusing the table's own move is a fault.
async fn serve(
    server: &Server,
    room: &mut Room,
    commands: &mut mpsc::Receiver<Command>,
    sender: &mut Option<Sender>,
) -> Result<(), Refusal> {
    let mut alarm = pin!(sleep(NO_DEADLINE));
    loop {
        // Most deadlines are met and replaced by later ones, so the alarm is only ever brought forward.
        let deadline = room.next_deadline().unwrap_or(room.now + NO_DEADLINE);
        if deadline < alarm.deadline() || alarm.is_elapsed() {
            alarm.as_mut().reset(deadline);
        }
        let command = tokio::select! {
            biased;
            () = &mut alarm => Command { run: Box::new(Room::tick), sender: None },
            Some(command) = commands.recv() => command,
        };
        *sender = command.sender;
        room.now = Instant::now();
        (command.run)(room);
        play_on(server, room).await?;
        if room.should_close() {
            return Ok(());
        }

        store_revealed_shoes(server, room);
        room.deliver();
        if std::mem::take(&mut room.seats_changed) {
            server.lobby.update(&room.handle, room.occupancy());
        }
        if let Some(sender) = sender.take() {
            room.gallery.catch_up(sender.session);
        }
    }
}

/// Does all that follows from a command, waiting only for the commit of a round that it ends.
async fn play_on(server: &Server, room: &mut Room) -> Result<(), Refusal> {
    room.remove_unwelcome()?;
    room.drop_the_vanished();
    room.advance();
    if let Some(mut results) = room.results() {
        let (records, ranked) = (std::mem::take(&mut results.to_store), room.spec().is_ranked());
        let mut stored = true;
        if !records.is_empty() {
            stored = Box::pin(server.store.write(move |db| store::add_round(db, records, ranked))).await.is_ok();
            server.metrics.committed(room.now.elapsed());
            room.now = Instant::now();
        }
        if stored {
            server.metrics.rounds.inc();
            room.settle(results)?;
        } else {
            server.metrics.void_rounds.inc();
            room.handle
                .span()
                .in_scope(|| tracing::warn!(round = room.game.round(), "round void: it could not be stored"));
            room.void("The server could not save this round, so it does not count.")?;
        }
    }
    for event in room.adjust_clocks() {
        room.tell_all(event);
    }
    Ok(())
}

fn store_revealed_shoes(server: &Server, room: &mut Room) {
    if !room.revealed.is_empty() {
        server.retired.add(std::mem::take(&mut room.revealed));
    }
}

fn close(server: &Arc<Server>, mut room: Box<Room>, faulted: bool) {
    server.lobby.remove(&room.handle);
    if faulted {
        tracing::error!(round = room.game.round(), "table closed by a fault");
        room.events.clear();
        if room.game.phase() != Phase::Betting || room.people.iter().any(|person| room.game.has_bet(person.player)) {
            server.metrics.void_rounds.inc();
            let reason = "Something went wrong at this table, so the round does not count.".into();
            room.tell_all(Message::RoundVoid { round: room.game.round(), reason });
        }
        if matches!(room.spec().kind, Kind::Standing) {
            let _ = super::open(server, room.spec().clone(), None, || Ok(()));
        }
    }
    tracing::info!(rounds = room.game.round() - 1, "table closed");
    room.reveal_all_shoes();
    store_revealed_shoes(server, &mut room);
    room.close();
    server.metrics.tables.dec();
}
