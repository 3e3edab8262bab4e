//! The flags that turn units into money and rounds into hours.

use serde_json::Value;

use super::{Figures, Measured, risk};
use crate::options::{money, number, percent};

#[derive(clap::Args)]
#[command(next_help_heading = "Money and time")]
pub(crate) struct MoneyFlags {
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
pub(crate) struct Stakes {
    pub(crate) bankroll: f64,
    pub(crate) unit: f64,
    pub(crate) risk: f64,
    pub(crate) rounds_per_hour: f64,
    pub(crate) trip_hours: f64,
    pub(crate) trip_bankroll: f64,
}

impl MoneyFlags {
    pub(crate) fn check(&self) -> anyhow::Result<()> {
        let trip_bankroll = self.trip_bankroll.unwrap_or(self.bankroll);
        anyhow::ensure!(trip_bankroll <= self.bankroll, "--trip-bankroll cannot be more than --bankroll.");
        anyhow::ensure!(
            self.unit.unwrap_or(1.0) <= trip_bankroll,
            "The bankroll cannot cover one unit. Both are in money."
        );
        Ok(())
    }

    pub(crate) fn chooses_unit(&self) -> bool {
        self.unit.is_none()
    }

    pub(crate) fn stakes(&self, round: Figures) -> Stakes {
        let MoneyFlags { bankroll, unit, risk, rounds_per_hour, trip_hours, trip_bankroll } = *self;
        let unit =
            unit.unwrap_or_else(|| (bankroll / risk::bankroll_for(round, risk / 100.0)).floor().clamp(1.0, bankroll));
        Stakes { bankroll, unit, risk, rounds_per_hour, trip_hours, trip_bankroll: trip_bankroll.unwrap_or(bankroll) }
    }
}

type Figure = fn(&Stakes, Figures) -> f64;

impl Stakes {
    /// By their names in JSON and CSV.
    pub(crate) const FIGURES: [(&str, Figure); 6] = [
        ("ev_per_hour", Stakes::ev_per_hour),
        ("sd_per_hour", Stakes::sd_per_hour),
        ("risk_of_ruin_percent", Stakes::lifetime_risk),
        ("trip_risk_percent", Stakes::trip_risk),
        ("bankroll_for_risk", Stakes::bankroll_needed),
        ("trip_bankroll_for_risk", Stakes::trip_bankroll_needed),
    ];

    pub(crate) fn trip_rounds(&self) -> f64 {
        self.trip_hours * self.rounds_per_hour
    }

    pub(crate) fn ev_per_hour(&self, round: Figures) -> f64 {
        round.ev() * self.rounds_per_hour * self.unit
    }

    pub(crate) fn sd_per_hour(&self, round: Figures) -> f64 {
        round.sd() * self.rounds_per_hour.sqrt() * self.unit
    }

    pub(crate) fn lifetime_risk(&self, round: Figures) -> f64 {
        100.0 * risk::lifetime(round, self.bankroll / self.unit)
    }

    pub(crate) fn trip_risk(&self, round: Figures) -> f64 {
        100.0 * risk::trip(round, self.trip_rounds(), self.trip_bankroll / self.unit)
    }

    pub(crate) fn bankroll_needed(&self, round: Figures) -> f64 {
        self.unit * risk::bankroll_for(round, self.risk / 100.0)
    }

    pub(crate) fn trip_bankroll_needed(&self, round: Figures) -> f64 {
        self.unit * risk::trip_bankroll_for(round, self.trip_rounds(), self.risk / 100.0)
    }

    /// Adds these stakes to a JSON object, with what they win and risk.
    pub(crate) fn add_to(&self, object: &mut Value, measured: &Measured) {
        for (name, figure) in Stakes::FIGURES {
            let estimate = measured.estimate(|round| figure(self, round));
            object[name] = estimate.value.into();
            object["standard_errors"][name] = estimate.error.into();
        }
        let terms = [
            ("bankroll", self.bankroll),
            ("unit", self.unit),
            ("risk_percent", self.risk),
            ("rounds_per_hour", self.rounds_per_hour),
            ("trip_hours", self.trip_hours),
            ("trip_bankroll", self.trip_bankroll),
        ];
        terms.into_iter().for_each(|(name, value)| object[name] = value.into());
    }
}
