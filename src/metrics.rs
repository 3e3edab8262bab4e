//! Figures for Prometheus.

use std::time::Duration;

use blackjack_protocol::Code;
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::Registry;

pub(crate) struct Metrics {
    registry: Registry,
    /// A histogram has a lock, which tables should not share for figures that nobody reads.
    timing: bool,
    pub(crate) connections: Gauge,
    pub(crate) tables: Gauge,
    pub(crate) rounds: Counter,
    pub(crate) void_rounds: Counter,
    pub(crate) refused_connections: Counter,
    pub(crate) servers: Gauge,
    pub(crate) bus_messages: Counter,
    refusals: Family<[(&'static str, String); 1], Counter>,
    action_seconds: Histogram,
    commit_seconds: Histogram,
}

impl Metrics {
    pub(crate) fn new(timing: bool) -> Metrics {
        let mut registry = Registry::with_prefix("blackjack");
        macro_rules! metric {
            ($name:literal, $help:literal, $metric:expr) => {{
                let metric = $metric;
                registry.register($name, $help, metric.clone());
                metric
            }};
        }
        let latency = || Histogram::new(exponential_buckets(0.000_05, 2.0, 17));
        Metrics {
            timing,
            connections: metric!("connections", "Open connections", Gauge::default()),
            tables: metric!("tables", "Open tables", Gauge::default()),
            rounds: metric!("rounds", "Rounds settled", Counter::default()),
            void_rounds: metric!("void_rounds", "Rounds made void", Counter::default()),
            refused_connections: metric!("refused_connections", "Connections turned away", Counter::default()),
            servers: metric!("servers", "Servers on the bus, this one included", Gauge::default()),
            bus_messages: metric!("bus_messages", "Orders, events and news sent on the bus", Counter::default()),
            refusals: metric!("refusals", "Requests refused, by code", Family::default()),
            action_seconds: metric!("action_seconds", "From a bet or play to its reply", latency()),
            commit_seconds: metric!("commit_seconds", "From a round's end to its commit", latency()),
            registry,
        }
    }

    pub(crate) fn refused(&self, code: Code) {
        self.refusals.get_or_create(&[("code", code.name())]).inc();
    }

    pub(crate) fn acted(&self, took: Duration) {
        if self.timing {
            self.action_seconds.observe(took.as_secs_f64());
        }
    }

    pub(crate) fn committed(&self, took: Duration) {
        if self.timing {
            self.commit_seconds.observe(took.as_secs_f64());
        }
    }

    pub(crate) fn text(&self) -> String {
        let mut text = String::new();
        prometheus_client::encoding::text::encode(&mut text, &self.registry).expect("a String takes any write");
        text
    }
}
