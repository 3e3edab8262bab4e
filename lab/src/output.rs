//! Writing results: in colour on a terminal, plain elsewhere, and never with a panic.

use std::io::{self, Write};
use std::path::Path;

use anyhow::Context;
use blackjack_engine::{Rules, SideBet};
use blackjack_protocol::words::rules_in_full;
use clap::builder::styling::Style;
use serde::Serialize;

pub(crate) const BOLD: Style = Style::new().bold();

/// Standard output, which drops styles unless it is a terminal that wants them.
pub(crate) fn stdout() -> impl Write {
    anstream::stdout()
}

pub(crate) fn json(value: &impl Serialize) -> anyhow::Result<()> {
    Ok(writeln!(io::stdout(), "{}", serde_json::to_string(value)?)?)
}

/// With no decimal point if it is whole.
pub(crate) fn number(number: f64) -> serde_json::Value {
    if number.fract() == 0.0 && number.abs() < 1e15 { (number as i64).into() } else { number.into() }
}

pub(crate) fn save(path: &Path, contents: &str) -> anyhow::Result<()> {
    std::fs::write(path, contents).with_context(|| format!("Cannot write {path:?}"))
}

/// Whether the reader of standard output has gone, as `head` does.
pub(crate) fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}

/// The rules in plain words, with how much of the shoe is dealt, in lines of up to 80 columns.
pub(crate) fn rules(rules: &Rules) -> String {
    let mut phrases: Vec<_> = rules_in_full(rules).split(", ").map(String::from).collect();
    let dealt = rules.phrases().into_iter().find(|(rule, _)| rule.key() == "penetration").map(|(_, phrase)| phrase);
    phrases.extend(dealt.filter(|dealt| !phrases.contains(dealt)));
    textwrap::fill(&format!("Rules: {}.", phrases.join(", ")), 80)
}

/// The same for a simulation, which makes none of the side bets that its `games` offer, and says so.
pub(crate) fn rules_played<'a>(first: &Rules, games: impl IntoIterator<Item = &'a Rules>) -> String {
    rules(first) + side_bet_note(games)
}

pub(crate) fn side_bet_note<'a>(games: impl IntoIterator<Item = &'a Rules>) -> &'static str {
    let note =
        "\nNo side bet is made, so these figures are for the main bet alone. `report` ends with what side bets add.";
    if games.into_iter().all(|game| side_bets(game).is_empty()) { "" } else { note }
}

pub(crate) fn side_bets(rules: &Rules) -> Vec<&'static str> {
    SideBet::offered(rules).map(SideBet::name).collect()
}

/// `1,000,000`.
pub(crate) fn grouped(count: u64) -> String {
    indicatif::HumanCount(count).to_string()
}

/// A number with its thousands grouped: `-1,234.50`.
pub(crate) fn fixed(number: f64, decimals: usize) -> String {
    let digits = format!("{:.decimals$}", number.abs());
    let (whole, fraction) = digits.split_at(digits.find('.').unwrap_or(digits.len()));
    let sign = if number < 0.0 && digits.contains(|digit| ('1'..='9').contains(&digit)) { "-" } else { "" };
    format!("{sign}{}{fraction}", whole.parse().map_or(whole.into(), grouped))
}

/// The same with its sign. What rounds to zero has none.
pub(crate) fn signed(number: f64, decimals: usize) -> String {
    let text = fixed(number, decimals);
    if number > 0.0 && text != fixed(0.0, decimals) { format!("+{text}") } else { text }
}

/// Money, with cents only if it has them.
pub(crate) fn amount(money: f64) -> String {
    fixed(money, if money.fract() == 0.0 { 0 } else { 2 })
}

/// A count with as many decimals as it has: `+2`, `0`, `-1.5`.
pub(crate) fn count(count: impl Into<f64>) -> String {
    let count = count.into();
    if count == 0.0 { "0".into() } else { format!("{count:+}") }
}

pub(crate) fn warn(message: &str) {
    let _ = writeln!(io::stderr(), "warning: {message}");
}

/// Writes rows in columns, the first flush left and the rest flush right, under a bold heading row.
pub(crate) fn table(out: &mut impl Write, rows: &[Vec<String>]) -> io::Result<()> {
    let width = |column| rows.iter().filter_map(|row| row.get(column)).map(|cell: &String| cell.chars().count()).max();
    for (index, row) in rows.iter().enumerate() {
        let cells = row.iter().enumerate().map(|(column, cell)| match (column, width(column).unwrap_or(0)) {
            (0, width) => format!("{cell:<width$}"),
            (_, width) => format!("  {cell:>width$}"),
        });
        let style = if index == 0 { BOLD } else { Style::new() };
        writeln!(out, "{style}{}{style:#}", cells.collect::<String>().trim_end())?;
    }
    Ok(())
}
