//! One server's part in a cluster: keeping its lease, watching the others, and talking to them over the bus.

mod member;
mod nats;
mod nats_client;
mod peer;
mod post;
mod seal;
mod sequence;
mod watch;

use tokio::sync::mpsc;

pub(crate) use member::{Departure, Member};
pub(crate) use nats::connect;
#[cfg(fuzzing)]
pub(crate) use sequence::Sequence;

use crate::model::ServerId;

/// The version of what servers send each other, and of the checkpoints that they take from each other. Releases with
/// the same one work side by side, and one with another refuses to join.
pub(crate) const PROTOCOL: u32 = 2;
const PACKETS_QUEUED: usize = 1024;

/// It keeps packets in order, and loses some only when a connection to it breaks.
pub(crate) struct Bus {
    pub(crate) outgoing: mpsc::Sender<(ServerId, Vec<u8>)>,
    pub(crate) incoming: mpsc::Receiver<Vec<u8>>,
}
