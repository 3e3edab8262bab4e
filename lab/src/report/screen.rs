//! A report as text.

use std::io::Write;

use blackjack_strategy::Stake;

use super::Report;
use crate::output::{self, BOLD, amount, count, fixed, grouped, signed};
use crate::sim::Sums;
use crate::study::{Estimate, Figures};

/// With more counts than this, neighbours that have the same bet share a row.
const MOST_ROWS: usize = 12;

pub(super) fn print(report: &Report) -> anyhow::Result<()> {
    let (Report { rules, seed, outcome, .. }, style) = (report, report.style.in_words());
    let (mut out, stopped) = (output::stdout(), if report.interrupted { "Stopped early. " } else { "" });
    writeln!(
        out,
        "{}\n{style}\n{stopped}{} rounds, with seed {seed}.\n",
        output::rules_played(rules, [rules]),
        grouped(outcome.rounds())
    )?;
    output::table(&mut out, &ramp(report))?;
    let whose = if report.is_own_ramp { "Your ramp" } else { "The best ramp" };
    writeln!(out, "{whose} is {BOLD}{}{BOLD:#}, for a mean bet of {:.2} units.\n", outcome.ramp, outcome.mean_bet())?;
    output::table(&mut out, &winnings(report))?;
    writeln!(out, "{}\n{}\n", score_line(report), sitting_out(report))?;
    output::table(&mut out, &risks(report))?;
    if report.is_unit_chosen && outcome.measured.figures().ev() > 0.0 {
        let (unit, risk) = (amount(report.outcome.stakes.unit), report.outcome.stakes.risk);
        match report.outcome.stakes.lifetime_risk(outcome.measured.figures()) <= risk {
            true => writeln!(out, "A unit of {unit} is the highest with a risk within {risk}%. --unit sets another.")?,
            false => writeln!(out, "Even a unit of {unit} has a risk above {risk}%.")?,
        }
    }
    let side_bets = &report.side_bets;
    if !side_bets.is_empty() {
        writeln!(out)?;
    }
    side_bets.iter().try_for_each(|bet| bet.print(&mut out, report).and_then(|()| writeln!(out)))?;
    Ok(writeln!(out, "Plan: {}", report.style.plan())?)
}

/// Whether the figures count on sitting out, which a casino may not allow, and what they are without it.
fn sitting_out(report: &Report) -> String {
    let Some(all) = &report.playing_all else {
        let played =
            if report.style.plan().entry.is_some() { "assumes sitting out" } else { "is for playing every round" };
        return format!("That {played}.");
    };
    let score = with_error(fixed, all.measured.estimate(Figures::score), 1);
    let hour = with_error(signed, all.measured.estimate(|round| all.stakes.ev_per_hour(round)), 2);
    let risk = all.stakes.lifetime_risk(all.measured.figures());
    let figures = format!("SCORE {score}, {hour} an hour, {risk:.0}% risk of ruin");
    let ramp = &all.ramp;
    let bets = if report.is_own_ramp {
        String::new()
    } else {
        format!("\nThat is with the best ramp for playing them all, {ramp}.")
    };
    format!("That assumes sitting out. Playing every round: {figures}.{bets}")
}

/// A figure with its standard error.
fn with_error(write: fn(f64, usize) -> String, estimate: Estimate, decimals: usize) -> String {
    match estimate {
        Estimate { value, .. } if !value.is_finite() => "none".into(),
        Estimate { value, error } if !error.is_finite() => format!("{} ±?", write(value, decimals)),
        Estimate { value, error } => format!("{} ±{}", write(value, decimals), fixed(error, decimals)),
    }
}

/// Neighbouring counts with one bet.
struct Row {
    counts: (i32, i32),
    sums: Sums,
    stake: Stake,
}

/// The long runs of the lowest and the highest bet are cut down to what lies next to the ramp.
fn rows(report: &Report) -> Vec<Row> {
    let played: Vec<_> = report.outcome.played().collect();
    let bet = |place: usize| played[place].2;
    let changes: Vec<_> = (1..played.len()).filter(|&place| bet(place) != bet(place - 1)).collect();
    let middle = played.iter().enumerate().max_by_key(|(_, row)| row.1.played()).map_or(0, |(place, _)| place);
    let first = changes.first().map_or(middle.saturating_sub(2), |first| first.saturating_sub(2));
    let last = changes.last().map_or(middle + 4, |last| last + 1);
    let mut rows: Vec<Row> = Vec::new();
    for (place, &(count, &sums, stake)) in played.iter().enumerate() {
        let stands_alone =
            changes.contains(&place) || (last - first < MOST_ROWS && (first + 1..=last).contains(&place));
        match rows.last_mut().filter(|_| !stands_alone) {
            Some(row) => (row.counts.1, row.sums) = (count, row.sums + sums),
            None => rows.push(Row { counts: (count, count), sums, stake }),
        }
    }
    rows
}

fn ramp(report: &Report) -> Vec<Vec<String>> {
    let (outcome, rows) = (&report.outcome, rows(report));
    let share = |rounds: u64| format!("{:.2}%", 100.0 * rounds as f64 / outcome.rounds() as f64);
    let mut table =
        vec![[report.count_name(), "frequency", "edge", "variance", "units", "bet"].map(String::from).to_vec()];
    let sat_out = outcome.rounds() - outcome.rounds_played();
    table.extend((sat_out > 0).then(|| vec!["sat out".into(), share(sat_out)]));
    for (place, &Row { counts: (low, high), sums, stake }) in rows.iter().enumerate() {
        let counts = match (place == 0 && sat_out == 0, place + 1 == rows.len()) {
            (true, true) => "any".into(),
            (true, false) => format!("{} or less", count(high)),
            (false, true) => format!("{} or more", count(low)),
            _ if low == high => count(low),
            _ => format!("{} to {}", count(low), count(high)),
        };
        let (hands, edge) = (super::hands(stake), outcome.edge(low..=high));
        table.push(vec![
            counts,
            share(sums.played()),
            format!("{}% ±{:.2}", signed(edge.value, 2), edge.error),
            format!("{:.2}", sums.standard_deviation().powi(2)),
            format!("{hands}{}", amount(stake.units)),
            format!("{hands}{}", amount(outcome.ramp.amount(stake))),
        ]);
    }
    table
}

fn winnings(report: &Report) -> Vec<Vec<String>> {
    let (measured, unit, hour) =
        (&report.outcome.measured, report.outcome.stakes.unit, report.outcome.stakes.rounds_per_hour);
    let row = |name: String, rounds: f64, unit: f64, decimals| {
        let ev = with_error(signed, measured.estimate(|round| round.ev() * rounds * unit), decimals);
        vec![name, ev, with_error(fixed, measured.estimate(|round| round.sd() * rounds.sqrt() * unit), decimals)]
    };
    vec![
        ["", "win rate (EV)", "SD"].map(String::from).to_vec(),
        row("100 rounds, in units".into(), 100.0, 1.0, 3),
        row(format!("an hour of {hour}, at {} a unit", amount(unit)), hour, unit, 2),
    ]
}

fn score_line(report: &Report) -> String {
    let figure =
        |figure: fn(Figures) -> f64, decimals| with_error(fixed, report.outcome.measured.estimate(figure), decimals);
    let (Estimate { value: ev, error }, di) = (report.outcome.measured.estimate(Figures::ev), figure(Figures::di, 2));
    let doubt = if ev.abs() < 2.0 * error {
        "\nThe win rate is too near zero to trust its sign. Use more --rounds."
    } else {
        ""
    };
    if ev <= 0.0 {
        return format!("{BOLD}This loses money{BOLD:#}, so the SCORE is 0 and no bankroll is enough. DI {di}.{doubt}");
    }
    let hours = fixed(report.outcome.measured.figures().n0() / report.outcome.stakes.rounds_per_hour, 0);
    let (score, n0) = (figure(Figures::score, 1), figure(Figures::n0, 0));
    format!("{BOLD}SCORE {score}{BOLD:#}   DI {di}   N0 {n0} rounds, or {hours} hours{doubt}")
}

fn risks(report: &Report) -> Vec<Vec<String>> {
    let (measured, stakes) = (&report.outcome.measured, report.outcome.stakes);
    let percent = |Estimate { value, error }| format!("{value:.2}% ±{error:.2}");
    let mut rows = vec![
        vec![String::new(), "bankroll".into(), "risk of ruin".into(), format!("bankroll for {}%", stakes.risk)],
        vec![
            "lifetime".into(),
            amount(stakes.bankroll),
            percent(measured.estimate(|round| stakes.lifetime_risk(round))),
            with_error(fixed, measured.estimate(|round| stakes.bankroll_needed(round)), 0),
        ],
        vec![
            format!("{}-hour trip", stakes.trip_hours),
            amount(stakes.trip_bankroll),
            percent(measured.estimate(|round| stakes.trip_risk(round))),
            with_error(fixed, measured.estimate(|round| stakes.trip_bankroll_needed(round)), 0),
        ],
    ];
    if let Some(ruined) = &report.ruined {
        rows[0].push(format!("ruined, of {}", grouped(ruined.careers as u64)));
        rows[1].push(ruined.ever.map_or("-".into(), percent));
        rows[2].push(percent(ruined.on_trip));
    }
    rows
}
