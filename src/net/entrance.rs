//! What the listeners are given.

use std::sync::Arc;

use tokio_util::task::TaskTracker;

use crate::config::Network;
use crate::limits::Limits;
use crate::metrics::Metrics;
use crate::session::Sessions;

pub(crate) struct Entrance {
    pub(crate) sessions: Sessions,
    pub(crate) limits: Arc<Limits>,
    pub(crate) metrics: Arc<Metrics>,
    pub(crate) trusted_proxies: Vec<Network>,
    /// Over SSH. A stop waits for each to give its terminal back.
    pub(crate) visits: TaskTracker,
}
