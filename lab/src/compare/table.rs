//! A comparison in rows. Each difference is from the first entry.

use super::Entry;
use crate::output::{amount, fixed, signed};
use crate::spreadsheet;
use crate::study::{Estimate, Figures, Stakes};

pub(super) fn for_screen(entries: &[Entry], name: impl Fn(usize) -> String) -> Vec<Vec<String>> {
    let mut rows = vec![["", "SCORE", "over the first", "EV", "over the first", "SD", "N0"].map(String::from).to_vec()];
    let ev: fn(Figures) -> f64 = |round| 100.0 * round.ev();
    for (place, entry) in entries.iter().enumerate() {
        let (measured, first) = (&entry.outcome.measured, &entries[0].outcome.measured);
        let (score, round) = (measured.estimate(Figures::score), measured.figures());
        let with_sign =
            |Estimate { value, error }, decimals| format!("{} ±{error:.decimals$}", signed(value, decimals));
        let over = |figure, decimals| {
            if place == 0 { String::new() } else { with_sign(measured.over(first, figure), decimals) }
        };
        rows.push(vec![
            name(place),
            format!("{:.1} ±{:.1}", score.value, score.error),
            over(Figures::score as fn(Figures) -> f64, 1),
            with_sign(measured.estimate(ev), 2),
            over(ev, 2),
            fixed(10.0 * round.sd(), 1),
            if round.n0().is_finite() { fixed(round.n0(), 0) } else { "never".into() },
        ]);
    }
    rows
}

pub(super) fn in_money(entries: &[Entry], name: impl Fn(usize) -> String) -> Vec<Vec<String>> {
    let trip = format!("{}-hour trip", entries[0].outcome.stakes.trip_hours);
    let mut rows = vec![["", "bets", "win an hour", "SD", "risk of ruin", &trip].map(String::from).to_vec()];
    for (place, Entry { outcome, .. }) in entries.iter().enumerate() {
        let stakes = &outcome.stakes;
        let [win, ruin, on_trip] = [Stakes::ev_per_hour, Stakes::lifetime_risk, Stakes::trip_risk]
            .map(|figure| outcome.measured.estimate(|round| figure(stakes, round)));
        let bets = || outcome.played().map(|(_, _, stake)| outcome.ramp.amount(stake));
        let [lowest, highest] = [f64::min, f64::max].map(|end| amount(bets().reduce(end).unwrap_or(stakes.unit)));
        rows.push(vec![
            name(place),
            format!("{lowest} to {highest}"),
            format!("{} ±{}", signed(win.value, 2), fixed(win.error, 2)),
            fixed(stakes.sd_per_hour(outcome.measured.figures()), 0),
            format!("{:.1}% ±{:.1}", ruin.value, ruin.error),
            format!("{:.1}% ±{:.1}", on_trip.value, on_trip.error),
        ]);
    }
    rows
}

pub(super) fn for_spreadsheet(entries: &[Entry]) -> anyhow::Result<String> {
    let figures = ["score", "score_difference", "ev_per_round", "ev_difference", "sd_per_round", "di", "n0"];
    let figures = figures.into_iter().chain(Stakes::FIGURES.map(|(name, _)| name));
    let with_errors = figures.flat_map(|name| [name.to_owned(), format!("{name}_error")]);
    let terms = ["name", "rules", "system", "ramp", "rounds"].map(String::from);
    let mut rows = vec![terms.into_iter().chain(with_errors).chain(["unit".into()]).collect()];
    for Entry { name, rules, system, outcome, .. } in entries {
        let (stakes, measured, first) = (&outcome.stakes, &outcome.measured, &entries[0].outcome.measured);
        let estimates = [
            measured.estimate(Figures::score),
            measured.over(first, Figures::score),
            measured.estimate(Figures::ev),
            measured.over(first, Figures::ev),
            measured.estimate(Figures::sd),
            measured.estimate(Figures::di),
            measured.estimate(Figures::n0),
        ];
        let in_money = Stakes::FIGURES.map(|(_, figure)| measured.estimate(|round| figure(stakes, round)));
        let numbers = estimates.into_iter().chain(in_money).flat_map(|it| [it.value, it.error]).chain([stakes.unit]);
        let numbers = numbers.map(|number| if number.is_finite() { format!("{number:.6}") } else { String::new() });
        // A spreadsheet would take a bare `1:12` for a time.
        let texts = [name.clone(), rules.to_string(), system.clone(), format!("ramp {}", outcome.ramp)];
        let texts = texts.map(|text| spreadsheet::text(&text));
        rows.push(texts.into_iter().chain([outcome.rounds().to_string()]).chain(numbers).collect());
    }
    spreadsheet::csv(&rows)
}
