//! The flags that turn units into money and rounds into hours.

use anyhow::ensure;
use blackjack_strategy::Ramp;
use serde_json::Value;

use super::{Figures, Measured, risk};
use crate::game::{Game, TableFlags};
use crate::options::{money, number, percent};

#[derive(Clone, Copy, clap::Args)]
#[command(next_help_heading = "Money and time")]
pub(crate) struct MoneyFlags {
    /// All that you can lose, in money
    #[arg(long, value_name = "MONEY", default_value = "10,000", value_parser = money)]
    bankroll: f64,
    /// Your lowest bet, in money [default: that of a ramp in money, or the highest that keeps to --risk]
    #[arg(long, value_name = "MONEY", value_parser = money)]
    unit: Option<f64>,
    /// The chance of losing the bankroll that you would accept
    #[arg(long, value_name = "PERCENT", default_value = "5", value_parser = percent(0.001..=99.0))]
    risk: f64,
    /// The hours at the table on one trip
    #[arg(long, value_name = "N", default_value = "20", value_parser = number(0.1..=100_000.0))]
    trip_hours: f64,
    /// The money that you take on a trip [default: the whole bankroll]
    #[arg(long, value_name = "MONEY", value_parser = money)]
    trip_bankroll: Option<f64>,
    #[command(flatten)]
    table: TableFlags,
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
    table: TableFlags,
}

impl MoneyFlags {
    pub(crate) fn at(self, game: Option<&Game>) -> anyhow::Result<MoneyFlags> {
        let money = MoneyFlags { table: self.table.at(game)?, ..self };
        ensure!(money.trip_bankroll() <= self.bankroll, "--trip-bankroll cannot be more than --bankroll.");
        money.check(self.unit.map(|unit| Ramp::default().with_unit(unit)).as_ref())?;
        Ok(money)
    }

    /// Refuses a `ramp` in money that the bankroll or the table cannot take.
    pub(super) fn check(&self, ramp: Option<&Ramp>) -> anyhow::Result<()> {
        let unit = ramp.and_then(Ramp::unit).unwrap_or(self.table.lowest_bet());
        ensure!(unit <= self.trip_bankroll(), "The bankroll cannot cover one unit. Both are in money.");
        ramp.map_or(Ok(()), |ramp| self.table.check(ramp))
    }

    fn trip_bankroll(&self) -> f64 {
        self.trip_bankroll.unwrap_or(self.bankroll)
    }

    pub(super) fn table(&self) -> &TableFlags {
        &self.table
    }

    pub(crate) fn unit(&self) -> Option<f64> {
        self.unit
    }

    pub(super) fn with_unit(self, unit: f64) -> MoneyFlags {
        MoneyFlags { unit: Some(unit), ..self }
    }

    /// The highest unit that keeps to the risk and, with bets of up to `spread` units, to the table's limits.
    pub(super) fn unit_for(&self, round: Figures, spread: f64) -> f64 {
        self.table
            .unit((self.bankroll / risk::bankroll_for(round, self.risk / 100.0)).min(self.trip_bankroll()), spread)
    }

    pub(super) fn stakes(&self, ramp: &Ramp) -> Stakes {
        let MoneyFlags { bankroll, risk, trip_hours, table, .. } = *self;
        let (unit, rounds_per_hour) = (ramp.unit().unwrap_or(1.0), table.rounds_per_hour());
        Stakes { bankroll, unit, risk, rounds_per_hour, trip_hours, trip_bankroll: self.trip_bankroll(), table }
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
            ("trip_hours", self.trip_hours),
            ("trip_bankroll", self.trip_bankroll),
        ];
        terms.into_iter().for_each(|(name, value)| object[name] = value.into());
        self.table.add_to(object);
    }
}
