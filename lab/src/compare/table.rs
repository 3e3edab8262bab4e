//! A comparison in rows. Each difference is from the first entry.

use super::Entry;
use crate::output::{fixed, signed};
use crate::spreadsheet;
use crate::study::{Estimate, Figures};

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

pub(super) fn for_spreadsheet(entries: &[Entry]) -> anyhow::Result<String> {
    let figures = ["score", "score_difference", "ev_per_round", "ev_difference", "sd_per_round", "di", "n0"];
    let with_errors = figures.into_iter().flat_map(|name| [name.to_owned(), format!("{name}_error")]);
    let terms = ["name", "rules", "system", "ramp", "rounds"].map(String::from);
    let mut rows = vec![terms.into_iter().chain(with_errors).collect()];
    for Entry { name, rules, system, outcome } in entries {
        let (measured, first) = (&outcome.measured, &entries[0].outcome.measured);
        let estimates = [
            measured.estimate(Figures::score),
            measured.over(first, Figures::score),
            measured.estimate(Figures::ev),
            measured.over(first, Figures::ev),
            measured.estimate(Figures::sd),
            measured.estimate(Figures::di),
            measured.estimate(Figures::n0),
        ];
        let numbers = estimates.into_iter().flat_map(|estimate| [estimate.value, estimate.error]);
        let numbers = numbers.map(|number| if number.is_finite() { format!("{number:.6}") } else { String::new() });
        // A spreadsheet would take a bare `1:12` for a time.
        let texts = [name.clone(), rules.to_string(), system.clone(), format!("ramp {}", outcome.ramp)];
        let texts = texts.map(|text| spreadsheet::text(&text));
        rows.push(texts.into_iter().chain([outcome.rounds().to_string()]).chain(numbers).collect());
    }
    spreadsheet::csv(&rows)
}
