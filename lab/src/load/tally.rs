//! What a load test counts, and its report.

use std::collections::BTreeMap;
use std::io::Write;
use std::ops::Range;
use std::time::Duration;

use hdrhistogram::Histogram;
use serde::Serialize;
use tokio::time::Instant;

use super::Args;
use crate::output::{self, BOLD, grouped};

pub(super) struct Tally {
    window: Range<Instant>,
    actions: u64,
    rounds: u64,
    errors: BTreeMap<String, u64>,
    /// From a request to its reply, in microseconds.
    waits: Histogram<u64>,
}

#[derive(Serialize)]
pub(super) struct Report {
    tables: u64,
    /// At each table.
    players: u64,
    seconds: f64,
    /// Bets and decisions that were accepted.
    actions: u64,
    rounds: u64,
    actions_per_second: f64,
    rounds_per_second: f64,
    /// The warm-up's too.
    errors: u64,
    errors_by_code: BTreeMap<String, u64>,
    latency_ms: Latency,
}

#[derive(Serialize)]
struct Latency {
    p50: f64,
    p90: f64,
    p99: f64,
    p999: f64,
    max: f64,
}

impl Tally {
    pub(super) fn new(window: Range<Instant>) -> anyhow::Result<Tally> {
        let waits = Histogram::new_with_max(2 * 86_400_000_000, 3)?;
        Ok(Tally { window, actions: 0, rounds: 0, errors: BTreeMap::new(), waits })
    }

    pub(super) fn action(&mut self, sent: Instant) {
        let now = Instant::now();
        if self.window.contains(&now) {
            self.actions += 1;
            self.waits.saturating_record((now - sent).as_micros() as u64);
        }
    }

    /// A request still open at the end has waited at least this long, which a stuck server must not hide.
    pub(super) fn unanswered(&mut self, sent: Instant) {
        self.waits.saturating_record(self.window.end.saturating_duration_since(sent).as_micros() as u64);
    }

    pub(super) fn round(&mut self) {
        self.rounds += u64::from(self.window.contains(&Instant::now()));
    }

    pub(super) fn error(&mut self, code: &str) {
        *self.errors.entry(code.to_owned()).or_default() += 1;
    }

    pub(super) fn report(&self, args: &Args, think: Duration) -> Report {
        // A player who waits sends nothing, so a stall would count once however long it lasts. The
        // correction adds the requests that would have been made meanwhile, at the usual pace.
        let usual_gap = think.as_micros() as u64 + self.waits.value_at_quantile(0.5);
        let waits = self.waits.clone_correct(usual_gap);
        let at = |quantile| waits.value_at_quantile(quantile) as f64 / 1000.0;
        Report {
            tables: args.tables,
            players: args.players,
            seconds: args.seconds,
            actions: self.actions,
            rounds: self.rounds,
            actions_per_second: self.actions as f64 / args.seconds,
            rounds_per_second: self.rounds as f64 / args.seconds,
            errors: self.errors.values().sum(),
            errors_by_code: self.errors.clone(),
            latency_ms: Latency { p50: at(0.5), p90: at(0.9), p99: at(0.99), p999: at(0.999), max: at(1.0) },
        }
    }
}

impl Report {
    pub(super) fn print(&self) -> anyhow::Result<()> {
        let mut out = output::stdout();
        let Latency { p50, p90, p99, p999, max } = self.latency_ms;
        let (actions, rounds) = (grouped(self.actions), grouped(self.rounds));
        writeln!(out, "Actions  {BOLD}{:.0} a second{BOLD:#} ({actions} in all)", self.actions_per_second)?;
        writeln!(out, "Rounds   {BOLD}{:.0} a second{BOLD:#} ({rounds} in all)", self.rounds_per_second)?;
        writeln!(out, "Latency  median {p50:.2} ms, 90% {p90:.2}, 99% {p99:.2}, 99.9% {p999:.2}, worst {max:.2}")?;
        writeln!(out, "Errors   {}", grouped(self.errors))?;
        for (code, count) in &self.errors_by_code {
            writeln!(out, "  {code}: {}", grouped(*count))?;
        }
        if self.errors_by_code.contains_key("rate_limited") {
            writeln!(out, "The server's limits held this run back. Start it with --no-limits.")?;
        }
        Ok(())
    }
}
