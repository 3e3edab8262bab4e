//! What each side bet is worth at each count, and what making it there adds.

use std::io::Write;

use blackjack_engine::{Rules, SideBet};
use blackjack_strategy::side_bets::{ByCount, Odds};
use blackjack_strategy::{Method, Rounding};
use serde_json::{Value, json};

use super::Report;
use crate::output::{self, BOLD, amount, count, fixed, signed};
use crate::study::{Figures, Outcome};

/// The text lists about this many counts.
const MOST_ROWS: usize = 10;

pub(super) struct Counted {
    bet: SideBet,
    /// In units, on each hand.
    stake: f64,
    /// The counts at which some round was played, in rising order.
    rows: Vec<Row>,
}

struct Row {
    count: i32,
    /// Of the rounds watched.
    frequency: f64,
    hands: f64,
    /// On each hand.
    units: f64,
    odds: Odds,
}

/// With a `stake` of so many units on each.
pub(super) fn count_each(rules: &Rules, method: &Method, outcome: &Outcome, stake: f64) -> Vec<Counted> {
    let Some(by_count) = SideBet::offered(rules).next().map(|_| ByCount::new(rules, &method.system().for_betting()))
    else {
        return Vec::new();
    };
    // Someone who keeps the fraction has their rounds filed under the whole count below it.
    let within = if method.rounding() == Rounding::Exact { [0.25, 0.75] } else { [0.0; 2] };
    let true_count = |count: i32| within.map(|part| method.true_count_at(f64::from(count) + part) / 2.0).iter().sum();
    let rows = |bet| {
        let each = outcome.played().map(|(count, sums, main)| Row {
            count,
            frequency: sums.played() as f64 / outcome.rounds() as f64,
            hands: sums.mean_bet(),
            units: main.units,
            odds: by_count.odds(bet, true_count(count)),
        });
        each.collect()
    };
    SideBet::offered(rules).map(|bet| Counted { bet, stake, rows: rows(bet) }).collect()
}

impl Counted {
    /// The highest counts, for as far down as the bet pays.
    fn made(&self) -> &[Row] {
        &self.rows[self.rows.iter().rposition(|row| row.odds.mean <= 0.0).map_or(0, |last| last + 1)..]
    }

    /// `Lucky Ladies: from +7`.
    pub(super) fn in_short(&self) -> String {
        let when = self.made().first().map_or("never".into(), |row| format!("from {}", count(row.count)));
        format!("{}: {when}", self.bet.casino_name())
    }

    fn frequency_percent(&self) -> f64 {
        self.made().iter().fold(0.0, |sum, row| sum + 100.0 * row.frequency)
    }

    /// The figures of a round, with this bet made where it pays. Several hands' side bets count as independent.
    fn added_to(&self, round: Figures) -> Figures {
        let sum =
            |of: &dyn Fn(&Row) -> f64| self.made().iter().map(|row| row.frequency * row.hands * of(row)).sum::<f64>();
        let squares =
            sum(&|row| self.stake * (self.stake * row.odds.mean_square + 2.0 * row.units * row.odds.covariance));
        round.plus(sum(&|row| self.stake * row.odds.mean), squares)
    }

    pub(super) fn as_json(&self, report: &Report) -> (&'static str, Value) {
        let (stakes, without) = (&report.outcome.stakes, report.outcome.measured.figures());
        let with = self.added_to(without);
        let rows = self.rows.iter().map(|Row { count, frequency, odds, .. }| {
            let variance = odds.mean_square - odds.mean.powi(2);
            json!({ "count": count, "frequency_percent": 100.0 * frequency, "edge_percent": 100.0 * odds.mean, "variance": variance })
        });
        let object = json!({
            "pays": self.bet.pay_table(&report.rules),
            "units": self.stake,
            "by_count": rows.collect::<Value>(),
            "from_count": self.made().first().map(|row| row.count),
            "frequency_percent": self.frequency_percent(),
            "added_ev_per_round": with.ev() - without.ev(),
            "added_ev_per_hour": stakes.ev_per_hour(with) - stakes.ev_per_hour(without),
            "sd_per_round": with.sd(),
            "score": with.score(),
            "risk_of_ruin_percent": stakes.lifetime_risk(with),
        });
        (self.bet.name(), object)
    }

    pub(super) fn print(&self, out: &mut impl Write, report: &Report) -> std::io::Result<()> {
        let (bet, stakes, without) = (self.bet, &report.outcome.stakes, report.outcome.measured.figures());
        writeln!(
            out,
            "{BOLD}The side bet {bet}{BOLD:#} ({}), paying {}",
            bet.casino_name(),
            bet.pay_table(&report.rules)
        )?;
        let mut table = vec![[report.count_name(), "frequency", "edge"].map(String::from).to_vec()];
        table.extend(self.shown().map(|row| {
            vec![
                count(row.count),
                format!("{:.2}%", 100.0 * row.frequency),
                format!("{}%", signed(100.0 * row.odds.mean, 2)),
            ]
        }));
        output::table(out, &table)?;
        let Some(first) = self.made().first() else { return writeln!(out, "This count never makes it worth betting.") };
        let (with, share) = (self.added_to(without), self.frequency_percent());
        let stake = amount(self.stake * stakes.unit);
        writeln!(
            out,
            "Bet it {BOLD}from {}{BOLD:#}, which is {share:.2}% of rounds. With {stake} on each hand:\n",
            count(first.count)
        )?;
        let row = |name: &str, round: Figures| {
            let (hour, risk) = (signed(stakes.ev_per_hour(round), 2), format!("{:.2}%", stakes.lifetime_risk(round)));
            vec![name.into(), hour, fixed(stakes.sd_per_hour(round), 2), fixed(round.score(), 1), risk]
        };
        let heading = ["", "win an hour", "SD", "SCORE", "risk of ruin"].map(String::from).to_vec();
        output::table(out, &[heading, row("without it", without), row("with it", with)])
    }

    /// Evenly spaced counts from the commonest up to just past the first at which to bet, which is among them.
    fn shown(&self) -> impl Iterator<Item = &Row> {
        let commonest = (0..self.rows.len()).max_by(|&a, &b| self.rows[a].frequency.total_cmp(&self.rows[b].frequency));
        let anchor = (self.rows.len() - self.made().len()).min(self.rows.len().saturating_sub(1));
        let first = commonest.unwrap_or(0).min(anchor);
        let step = (anchor - first) / MOST_ROWS + 1;
        let places = (first + (anchor - first) % step..=anchor + 2 * step).step_by(step);
        places.filter_map(|place| self.rows.get(place))
    }
}
