//! The task that talks to one other server: commands for its tables go out, and those for this one's come in.

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::mpsc;
use tokio::time::{Instant, MissedTickBehavior, interval};

use super::post::{HEARTBEAT, Post, SILENT};
use super::sequence::{Received, Sequence};
use crate::mail::{Frame, Mail, Mailbox, Route, Sender, write_json_line};
use crate::model::ServerId;
use crate::table::{Input, Tables};

/// After this long, those who play across the two servers count as having dropped.
const GIVE_UP: Duration = Duration::from_secs(60);

pub(super) struct Peer {
    tables: Arc<Tables>,
    post: Arc<Post>,
    route: Route,
    sequence: Sequence,
    /// When it was last heard, or else when the route was made.
    heard: Instant,
    /// Whether it has been heard on this route.
    is_met: bool,
}

impl Peer {
    pub(super) fn new(server: ServerId, tables: Arc<Tables>, post: Arc<Post>) -> Peer {
        let route = Route::new(server);
        tables.parts().online.routes().insert(route.clone());
        Peer { tables, post, route, sequence: Sequence::default(), heard: Instant::now(), is_met: false }
    }

    /// Runs until `messages` ends, as it does when the other server has left the cluster.
    pub(super) async fn run(mut self, mut messages: mpsc::Receiver<Vec<u8>>) {
        let mut ticks = interval(HEARTBEAT);
        ticks.set_missed_tick_behavior(MissedTickBehavior::Delay);
        loop {
            tokio::select! {
                biased;
                _ = ticks.tick() => self.tick(),
                message = messages.recv() => match message {
                    Some(message) => self.receive(&message),
                    None => break,
                },
                // Whatever else is ready to run may have more to send in the same packet.
                () = self.route.has_frames() => tokio::task::yield_now().await,
            }
            self.send();
        }
        self.tables.parts().online.routes().remove(self.route.server());
        self.route.close();
        self.tables.check_routes();
    }

    fn send(&mut self) {
        let Some(frames) = self.route.take_frames() else { return self.start_afresh() };
        let mut lines = Vec::new();
        frames.iter().for_each(|frame| write_json_line(&mut lines, frame));
        self.tables.parts().metrics.bus_messages.inc_by(frames.len() as u64);
        self.sequence.messages(&lines).iter().for_each(|message| self.post.send(self.route.server(), message));
    }

    fn send_heartbeat(&self) {
        self.post.send(self.route.server(), &self.sequence.heartbeat());
    }

    fn receive(&mut self, message: &[u8]) {
        // A move that has waited out a silence must not be played before its sender can hear what comes of it.
        if self.is_met && self.route.is_silent() {
            self.start_afresh();
        }
        let Some(Received { is_fresh, lines }) = self.sequence.receive(message) else { return };
        if is_fresh {
            self.replace_route();
        }
        (self.heard, self.is_met) = (Instant::now(), true);
        if self.route.set_silent(false) {
            // It may not have heard this server either.
            self.send_heartbeat();
            self.tables.check_routes();
        }
        for line in lines.split_inclusive(|&byte| byte == b'\n') {
            match serde_json::from_slice(line) {
                Ok(frame) => self.handle(frame),
                Err(error) => {
                    tracing::error!(server = self.route.server().0, kind = ?error.classify(), "a message cannot be read");
                    return self.start_afresh();
                }
            }
        }
    }

    fn handle(&self, frame: Frame) {
        match frame {
            Frame::Command(table, command, sender) => {
                let sender = sender
                    .map(|(claim, id, number)| Sender::new(claim, Mailbox::remote(id, self.route.clone()), number));
                if let Some(table) = self.tables.lobby().with_id(table) {
                    table.push(Input::Command(command, sender));
                }
            }
            Frame::Mail(id, mail) => self.route.deliver(id, mail),
            Frame::Events(listeners, batch) => {
                for (id, to, is_watcher) in listeners {
                    self.route.deliver(id, Mail::Events { batch: batch.clone(), to, is_watcher });
                }
            }
            Frame::ToPlayers(players, mail) => {
                players.into_iter().for_each(|player| _ = self.tables.parts().online.tell_here(player, mail.clone()));
            }
            Frame::ToAll(mail) => self.tables.parts().online.tell_all(&mail),
            Frame::Leaving => self.post.note_change(),
        }
    }

    fn tick(&mut self) {
        if self.heard.elapsed() >= GIVE_UP {
            self.start_afresh();
        } else if self.heard.elapsed() >= SILENT && self.route.set_silent(true) {
            tracing::warn!(server = self.route.server().0, "another server is silent");
            self.tables.check_routes();
        }
        self.route.forget_ended_sessions();
        self.send_heartbeat();
    }

    fn start_afresh(&mut self) {
        self.sequence.start_afresh();
        self.replace_route();
    }

    /// Whoever used the old one may have missed something, so they drop and come back.
    fn replace_route(&mut self) {
        let route = Route::new(self.route.server());
        tracing::warn!(
            server = route.server().0,
            "messages may have been lost, so starting afresh with another server"
        );
        self.tables.parts().online.routes().insert(route.clone());
        std::mem::replace(&mut self.route, route).close();
        (self.heard, self.is_met) = (Instant::now(), false);
        self.tables.check_routes();
        self.send_heartbeat();
    }
}
