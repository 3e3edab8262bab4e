//! This server's end of the bus: it seals what goes out, and sorts what comes in by its sender.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use tokio::sync::{Notify, mpsc};
use tokio::time::{Instant, sleep};

use super::PACKETS_QUEUED;
use super::seal::Seal;
use crate::model::ServerId;

pub(super) const HEARTBEAT: Duration = Duration::from_millis(500);
/// After this long with no word, players are told and clocks stop.
pub(super) const SILENT: Duration = Duration::from_secs(2);

pub(super) struct Post {
    me: ServerId,
    seal: Seal,
    outgoing: mpsc::Sender<(ServerId, Vec<u8>)>,
    peers: Mutex<BTreeMap<ServerId, mpsc::Sender<Vec<u8>>>>,
    /// When a packet that this server sent to itself last came back.
    echoed: Mutex<Instant>,
    changed: Notify,
}

impl Post {
    pub(super) fn new(me: ServerId, secret: &[u8; 32], outgoing: mpsc::Sender<(ServerId, Vec<u8>)>) -> Arc<Post> {
        let (peers, echoed, changed) = (Mutex::default(), Mutex::new(Instant::now()), Notify::new());
        Arc::new(Post { me, seal: Seal::new(secret, me), outgoing, peers, echoed, changed })
    }

    /// One that does not fit in the queue is lost like any other.
    pub(super) fn send(&self, to: ServerId, message: &[u8]) {
        let _ = self.outgoing.try_send((to, self.seal.close(to, message)));
    }

    pub(super) fn has_bus(&self) -> bool {
        self.echoed.lock().elapsed() < SILENT
    }

    /// A server has joined or left.
    pub(super) fn note_change(&self) {
        self.changed.notify_one();
    }

    pub(super) async fn changed(&self) {
        self.changed.notified().await;
    }

    /// Ends the messages of any other server than these, and returns those of the ones that are new.
    pub(super) fn set_peers(&self, servers: &[ServerId]) -> Vec<(ServerId, mpsc::Receiver<Vec<u8>>)> {
        let mut peers = self.peers.lock();
        peers.retain(|id, _| servers.contains(id));
        let new: Vec<_> = servers.iter().filter(|id| !peers.contains_key(id)).collect();
        let add = |&id| {
            let (sender, messages) = mpsc::channel(PACKETS_QUEUED);
            peers.insert(id, sender);
            (id, messages)
        };
        new.into_iter().map(add).collect()
    }

    pub(super) async fn send_echoes(self: Arc<Self>) {
        loop {
            self.send(self.me, &[]);
            sleep(HEARTBEAT).await;
        }
    }

    pub(super) async fn sort(self: Arc<Self>, mut incoming: mpsc::Receiver<Vec<u8>>) {
        while let Some(packet) = incoming.recv().await {
            let Some((from, message)) = self.seal.open(packet) else { continue };
            match self.peers.lock().get(&from) {
                Some(peer) => _ = peer.try_send(message),
                None if from == self.me => *self.echoed.lock() = Instant::now(),
                None => self.note_change(),
            }
        }
    }
}
