//! The task that talks to one other server: orders for its tables go out, and orders for this one's come in.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use tokio::sync::mpsc;
use tokio::time::{Instant, MissedTickBehavior, interval};

use super::channel::{Channel, Packet};
use super::recent::Recent;
use crate::directory::{
    Club, Envelope, Frame, Listener, Order, Origin, Outgoing, Outlet, Player, RemoteOrder, Sender, TableHandle,
};
use crate::mail::{Batch, Mail, Mailbox, MailboxId, write_json_line};
use crate::model::{BotKind, Command, Move, News, ServerId, TableId};
use crate::odds::Part;
use crate::runner::{Parts, Runners};

const TICK: Duration = Duration::from_millis(100);
const HEARTBEAT: Duration = Duration::from_millis(500);
const SEND_AGAIN: Duration = Duration::from_millis(300);
/// After this long with no word, players are told and clocks stop.
pub(super) const SILENT: Duration = Duration::from_secs(2);
/// After this long, those who play across the two servers count as having dropped.
const GIVE_UP: Duration = Duration::from_secs(60);
const TIDY: Duration = Duration::from_secs(10);

const UNREACHABLE: &str = "The server that runs your table cannot be reached. Play goes on when it can.";
const REACHABLE: &str = "Your table can be reached again.";

pub(super) struct Peer {
    id: ServerId,
    club: Arc<Club>,
    runners: Arc<Runners>,
    bus: mpsc::Sender<(ServerId, Vec<u8>)>,
    channel: Channel,
    epoch: Epoch,
    times: Times,
}

/// All that ends when either side starts afresh.
#[derive(Default)]
struct Epoch {
    outlet: Outlet,
    /// The other server's tables, and this one's connections, that orders have named.
    tables: BTreeMap<TableId, TableHandle>,
    mailboxes: BTreeMap<MailboxId, Mailbox>,
    waiting: BTreeMap<MailboxId, (Sender, TableHandle)>,
    /// How many rounds' news has come.
    settlements: u64,
    sent: Recent,
    received: Recent,
}

impl Epoch {
    fn events_frame(&mut self, listeners: Vec<Listener>, batch: Arc<Batch>) -> Frame {
        if let Some(number) = self.sent.number_of(&batch) {
            return Frame::EventsAgain(listeners, number);
        }
        self.sent.note(&listeners, &batch);
        Frame::Events(listeners, batch)
    }

    fn post(&self, listeners: &[Listener], batch: &Arc<Batch>) {
        for &(id, to, is_watcher) in listeners {
            self.mailboxes.get(&id).inspect(|it| it.send(Mail::Events { batch: batch.clone(), to, is_watcher }));
        }
    }
}

struct Times {
    heard: Instant,
    sent: Instant,
    began: Instant,
    tidied: Instant,
    /// Since when the channel has waited for the same acknowledgement.
    awaited: (Option<u64>, Instant),
}

impl Peer {
    pub(super) fn new(
        id: ServerId,
        club: Arc<Club>,
        runners: Arc<Runners>,
        bus: mpsc::Sender<(ServerId, Vec<u8>)>,
    ) -> Peer {
        let (now, epoch) = (Instant::now(), Epoch::default());
        club.set_outlet(id, Some(epoch.outlet.clone()));
        let times = Times { heard: now, sent: now, began: now, tidied: now, awaited: (None, now) };
        Peer { id, channel: Channel::new(club.store().server()), club, runners, bus, epoch, times }
    }

    fn parts(&self) -> &Parts {
        self.runners.parts()
    }

    /// Runs until `packets` ends, as it does when the other server has left the club.
    pub(super) async fn run(mut self, mut packets: mpsc::Receiver<Vec<u8>>) {
        let mut ticks = interval(TICK);
        ticks.set_missed_tick_behavior(MissedTickBehavior::Delay);
        loop {
            tokio::select! {
                biased;
                _ = ticks.tick() => self.tick(),
                packet = packets.recv() => match packet {
                    Some(packet) => self.receive(&packet),
                    None => break,
                },
                // Whatever else is ready to run may have more to send in the same packet.
                () = self.epoch.outlet.has_items() => tokio::task::yield_now().await,
            }
            self.send();
        }
        self.club.set_outlet(self.id, None);
        self.end_epoch();
    }

    fn publish(&mut self, packet: Vec<u8>) {
        // One that does not fit is lost like any other.
        let _ = self.bus.try_send((self.id, packet));
        self.times.sent = Instant::now();
    }

    fn send(&mut self) {
        let mut lines = Vec::new();
        for item in self.epoch.outlet.take() {
            let frame = match item {
                Outgoing::Frame(Frame::Events(listeners, batch)) => Some(self.epoch.events_frame(listeners, batch)),
                Outgoing::Frame(frame) => Some(frame),
                Outgoing::Order(table, envelope) => self.frame_of(table, envelope),
            };
            frame.iter().for_each(|frame| write_json_line(&mut lines, frame));
            self.parts().metrics.bus_messages.inc();
        }
        self.channel.write(&lines);
        while let Some(packet) = (!self.epoch.outlet.is_silent()).then(|| self.channel.next_packet()).flatten() {
            self.publish(packet);
        }
    }

    fn frame_of(&mut self, table: TableHandle, Envelope { order, sender, .. }: Envelope) -> Option<Frame> {
        let order = match order {
            Order::Attach(player) => RemoteOrder::Attach(player),
            Order::Flush => RemoteOrder::Flush,
            order => RemoteOrder::Command(order.into_command(table.id(), &self.parts().players)?),
        };
        // Each player's tie, and each order that waits, is a clone of this one, which tells when it can go.
        let table = self.epoch.tables.entry(table.id()).or_insert(table).clone();
        let sender = sender.and_then(|sender| {
            let (player, id) = (sender.player(), sender.mailbox().id()?);
            self.epoch.mailboxes.entry(id).or_insert_with(|| sender.mailbox().clone());
            self.epoch.waiting.insert(id, (sender, table.clone()));
            Some((player, id))
        });
        Some(Frame::Order { table: table.id(), order, sender, settlements: self.epoch.settlements })
    }

    fn receive(&mut self, packet: &[u8]) {
        let Some(packet) = Packet::read(packet) else { return };
        self.times.heard = Instant::now();
        if self.channel.receive(&packet) {
            self.begin_epoch();
        }
        self.set_silent(false);
        for line in self.channel.take_lines().split_inclusive(|&byte| byte == b'\n') {
            match serde_json::from_slice(line) {
                Ok(frame) => self.handle(frame),
                Err(error) => {
                    tracing::error!(server = self.id.0, kind = ?error.classify(), "another server's message cannot be read");
                    return self.start_afresh();
                }
            }
        }
    }

    fn handle(&mut self, frame: Frame) {
        let (players, epoch) = (&self.runners.parts().players, &mut self.epoch);
        match frame {
            Frame::Order { table, order, sender, settlements } => {
                let sender = sender.map(|(player, id)| Sender::new(player, epoch.outlet.mailbox(id)));
                let origin = Some(Origin { outlet: epoch.outlet.clone(), settlements });
                let order = match order {
                    RemoteOrder::Command(command) if command.is_from_player() => Order::Command(command),
                    RemoteOrder::Command(_) => return,
                    RemoteOrder::Attach(player) => Order::Attach(player),
                    RemoteOrder::Flush => Order::Flush,
                };
                if let Some(table) = self.parts().lobby.with_id(table) {
                    self.deliver(table, Envelope { order, sender, origin });
                }
            }
            Frame::Reply(id, reply) => {
                let Some((sender, table)) = epoch.waiting.remove(&id) else { return };
                // A table that closes unties its people first, so this one has moved.
                let player = players.get(sender.player()).filter(|_| reply.is_none());
                player.iter().filter(|player| player.is_tied(|tied| *tied == table)).for_each(|it| it.lose_touch());
                sender.answer(reply.map(|reply| *reply));
            }
            Frame::Events(listeners, batch) => {
                epoch.received.note(&listeners, &batch);
                epoch.post(&listeners, &batch);
            }
            Frame::EventsAgain(listeners, number) => {
                _ = epoch.received.get(number).inspect(|it| epoch.post(&listeners, it))
            }
            Frame::News(table, player, news) => {
                epoch.settlements += u64::from(matches!(news, News::Played(_)));
                if let Some((table, player)) = epoch.tables.get(&table).zip(players.get(player)) {
                    player.hear(table, news);
                }
            }
            Frame::Untie(table, player) => players.get(player).iter().for_each(|player| player.untie(table)),
            Frame::Lost(table, player) => {
                players.get(player).filter(|it| it.is_tied(|tied| tied.id() == table)).inspect(|it| it.lose_touch());
            }
            Frame::GiveUpName(guest) => players.take_name_from(guest, false),
        }
    }

    /// Does first what a session does for a table on its own server. Its sender sends nothing else meanwhile.
    fn deliver(&self, table: TableHandle, envelope: Envelope) {
        match &envelope.order {
            Order::Command(Command::Move(_, Move::AddBot(kind))) => {
                let (part, odds) = (kind.parse::<BotKind>().ok().and_then(Part::for_bot), self.parts().odds.clone());
                tokio::spawn(async move {
                    if let Some(part) = part {
                        let _ = odds.fill(table.odds(), part, None).await;
                    }
                    table.deliver(envelope);
                });
            }
            Order::Command(Command::Move(_, Move::Standings | Move::ResetStandings)) => {
                tokio::spawn(async move {
                    table.graded().await;
                    table.deliver(envelope);
                });
            }
            _ => table.deliver(envelope),
        }
    }

    fn tick(&mut self) {
        let (now, awaited) = (Instant::now(), self.channel.awaited());
        let is_given_up = now >= self.times.heard.max(self.times.began) + GIVE_UP;
        if is_given_up || self.channel.is_overfull() || self.epoch.outlet.is_closed() {
            self.start_afresh();
        }
        self.set_silent(now >= self.times.heard + SILENT);
        if awaited != self.times.awaited.0 {
            self.times.awaited = (awaited, now);
        } else if now >= self.times.awaited.1 + SEND_AGAIN {
            self.channel.send_again();
            self.times.awaited.1 = now;
        }
        if self.channel.owes_acknowledgement() || now >= self.times.sent + HEARTBEAT {
            let heartbeat = self.channel.heartbeat();
            self.publish(heartbeat);
        }
        if now >= self.times.tidied + TIDY {
            self.times.tidied = now;
            self.epoch.mailboxes.retain(|_, mailbox| !mailbox.is_closed());
            self.epoch.tables.retain(|_, table| table.is_shared());
        }
    }

    /// The players here who have a table on the other server.
    fn travellers(&self) -> Vec<Arc<Player>> {
        self.parts().players.chosen(|player| player.is_tied(|table| table.outlet() == Some(&self.epoch.outlet)))
    }

    fn set_silent(&mut self, is_silent: bool) {
        if is_silent == self.epoch.outlet.is_silent() {
            return;
        }
        self.epoch.outlet.set_silent(is_silent);
        tracing::warn!(server = self.id.0, "another server {}", if is_silent { "is silent" } else { "is heard again" });
        let words = if is_silent { UNREACHABLE } else { REACHABLE };
        self.travellers().iter().filter_map(|it| it.mailbox()).for_each(|mailbox| mailbox.send(Mail::Notice(words)));
        self.runners.check_all();
    }

    fn start_afresh(&mut self) {
        self.channel.start_afresh();
        self.begin_epoch();
    }

    fn begin_epoch(&mut self) {
        tracing::warn!(server = self.id.0, "starting afresh with another server");
        let is_silent = self.epoch.outlet.is_silent();
        self.end_epoch();
        self.epoch.outlet.set_silent(is_silent);
        self.club.set_outlet(self.id, Some(self.epoch.outlet.clone()));
        self.times.began = Instant::now();
    }

    /// Whoever may have missed something is dropped, and catches up by resuming.
    fn end_epoch(&mut self) {
        self.epoch.outlet.close();
        let (players, unsent) = (&self.parts().players, self.epoch.outlet.take());
        self.travellers().iter().for_each(|player| player.lose_touch());
        let asking = self.epoch.waiting.values().filter_map(|(sender, _)| players.get(sender.player()));
        asking.for_each(|player| player.lose_touch());
        // Only now are their sessions told that no answer will come.
        drop((unsent, std::mem::take(&mut self.epoch)));
        self.runners.check_all();
    }
}
