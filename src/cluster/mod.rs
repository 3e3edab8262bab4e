//! One server's part in a club: keeping its lease, watching the others, and talking to them over the bus.

mod channel;
mod member;
mod nats;
mod nats_client;
mod peer;
mod recent;
mod watch;

use tokio::sync::mpsc;

#[cfg(fuzzing)]
pub(crate) use channel::{Channel, Packet};
pub(crate) use member::{Departure, Member};
pub(crate) use nats::connect;

use crate::model::ServerId;

/// The version of what servers send each other, and of the checkpoints that they take from each other. Releases with
/// the same one work side by side, and one with another refuses to join.
pub(crate) const PROTOCOL: u32 = 1;
const PACKETS_QUEUED: usize = 1024;

/// It may lose, repeat or delay any packet.
pub(crate) struct Bus {
    pub(crate) outgoing: mpsc::Sender<(ServerId, Vec<u8>)>,
    pub(crate) incoming: mpsc::Receiver<Vec<u8>>,
}
