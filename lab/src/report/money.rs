//! The flags that turn units into money and rounds into hours.

use super::risk;
use crate::options::{money, number, percent};
use crate::study::Figures;

#[derive(clap::Args)]
#[command(next_help_heading = "Money and time")]
#[group(skip)]
pub(super) struct Flags {
    /// All that you can lose, in money
    #[arg(long, value_name = "MONEY", default_value = "10,000", value_parser = money)]
    bankroll: f64,
    /// Your lowest bet, in money [default: the highest whole amount that keeps to --risk]
    #[arg(long, value_name = "MONEY", value_parser = money)]
    unit: Option<f64>,
    /// The chance of losing the bankroll that you would accept
    #[arg(long, value_name = "PERCENT", default_value = "5", value_parser = percent(0.001..=99.0))]
    risk: f64,
    /// With the rounds that you watch and sit out
    #[arg(long, value_name = "N", default_value = "100", value_parser = number(1.0..=10_000.0))]
    rounds_per_hour: f64,
    /// The hours at the table on one trip
    #[arg(long, value_name = "N", default_value = "20", value_parser = number(0.1..=100_000.0))]
    trip_hours: f64,
    /// The money that you take on a trip [default: the whole bankroll]
    #[arg(long, value_name = "MONEY", value_parser = money)]
    trip_bankroll: Option<f64>,
}

/// The flags with every default filled in. Amounts are in money, and risks in percent.
#[derive(Clone, Copy)]
pub(super) struct Stakes {
    pub(super) bankroll: f64,
    pub(super) unit: f64,
    pub(super) risk: f64,
    pub(super) rounds_per_hour: f64,
    pub(super) trip_hours: f64,
    pub(super) trip_bankroll: f64,
}

impl Flags {
    pub(super) fn check(&self) -> anyhow::Result<()> {
        let trip_bankroll = self.trip_bankroll.unwrap_or(self.bankroll);
        anyhow::ensure!(trip_bankroll <= self.bankroll, "--trip-bankroll cannot be more than --bankroll.");
        anyhow::ensure!(
            self.unit.unwrap_or(1.0) <= trip_bankroll,
            "The bankroll cannot cover one unit. Both are in money."
        );
        Ok(())
    }

    pub(super) fn chooses_unit(&self) -> bool {
        self.unit.is_none()
    }

    pub(super) fn stakes(&self, round: Figures) -> Stakes {
        let Flags { bankroll, unit, risk, rounds_per_hour, trip_hours, trip_bankroll } = *self;
        let unit =
            unit.unwrap_or_else(|| (bankroll / risk::bankroll_for(round, risk / 100.0)).floor().clamp(1.0, bankroll));
        Stakes { bankroll, unit, risk, rounds_per_hour, trip_hours, trip_bankroll: trip_bankroll.unwrap_or(bankroll) }
    }
}

impl Stakes {
    pub(super) fn trip_rounds(&self) -> f64 {
        self.trip_hours * self.rounds_per_hour
    }

    pub(super) fn lifetime_risk(&self, round: Figures) -> f64 {
        100.0 * risk::lifetime(round, self.bankroll / self.unit)
    }

    pub(super) fn trip_risk(&self, round: Figures) -> f64 {
        100.0 * risk::trip(round, self.trip_rounds(), self.trip_bankroll / self.unit)
    }

    pub(super) fn bankroll_needed(&self, round: Figures) -> f64 {
        self.unit * risk::bankroll_for(round, self.risk / 100.0)
    }

    pub(super) fn trip_bankroll_needed(&self, round: Figures) -> f64 {
        self.unit * risk::trip_bankroll_for(round, self.trip_rounds(), self.risk / 100.0)
    }
}
