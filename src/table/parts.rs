//! What every table and every session works with.

use std::sync::Arc;
use std::time::Duration;

use super::lobby::Lobby;
use crate::clock::Clock;
use crate::limits::Limits;
use crate::mail::Online;
use crate::metrics::Metrics;
use crate::model::{Policy, Spec};
use crate::odds::OddsCache;
use crate::random::Random;
use crate::store::Store;

pub(crate) struct Parts {
    pub(crate) store: Store,
    /// The tables on this server.
    pub(crate) lobby: Lobby,
    pub(crate) online: Arc<Online>,
    pub(crate) odds: Arc<OddsCache>,
    pub(crate) limits: Arc<Limits>,
    pub(crate) metrics: Arc<Metrics>,
    pub(crate) clock: Clock,
    pub(crate) random: Random,
    pub(crate) policy: Policy,
    /// How long a retired shoe's seed is kept.
    pub(crate) seed_life: Duration,
    /// The host's tables and tournaments.
    pub(crate) permanent: Vec<Spec>,
}
