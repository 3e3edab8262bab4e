//! What the listeners are given.

use std::sync::Arc;

use crate::config::Network;
use crate::limits::Limits;
use crate::metrics::Metrics;
use crate::session::Sessions;

pub(crate) struct Entrance {
    pub(crate) sessions: Sessions,
    pub(crate) limits: Arc<Limits>,
    pub(crate) metrics: Arc<Metrics>,
    pub(crate) trusted_proxies: Vec<Network>,
}
