//! Someone's own bets, typed or in a CSV file.

use std::path::Path;

use anyhow::{Context, ensure};
use blackjack_engine::wording::excerpt;
use blackjack_strategy::Ramp;

use crate::spreadsheet::Sheet;

/// In units: the most that a spread or a Kelly bet reaches.
pub(crate) const HIGHEST_BET: u32 = 100;

const COUNT: &[&str] = &["count", "true count", "tc", "running count", "from"];
const UNITS: &[&str] = &["units", "betting units", "bet units", "units bet"];
const BET: &[&str] = &["bet", "bet size", "amount", "wager", "stake"];
const HANDS: &[&str] = &["hands", "spots", "boxes"];

pub(super) fn read(typed: &str) -> Result<Ramp, String> {
    let is_file = typed.to_lowercase().ends_with(".csv");
    let ramp = if is_file { from_file(Path::new(typed)) } else { typed.parse().map_err(anyhow::Error::from) };
    ramp.map_err(|error| format!("{error:#}"))
}

pub(crate) fn from_file(path: &Path) -> anyhow::Result<Ramp> {
    let sheet = Sheet::read(path, |row| row.cells().len() > 1 && row.find(COUNT).count() > 0)?;
    let sheet = sheet.context("It has no heading row, such as: count,hands,units.")?;
    let (count, hands, units) = (sheet.needed_column(COUNT)?, sheet.column(HANDS)?, sheet.column(UNITS)?);
    let bet = units.map_or_else(|| sheet.needed_column(BET), Ok)?;
    let mut steps = Vec::new();
    sheet.each(|row| {
        let (count, bet) = (sheet.number(row, count)?, row.get(bet));
        ensure!(
            !["", "0", "-"].contains(&bet),
            "There is no bet at {}, which could mean sitting out from that count up or down. Leave the row out, and \
             use --sit-out-below.",
            excerpt(&count)
        );
        let hands = hands.map(|column| row.get(column)).filter(|hands| !hands.is_empty()).unwrap_or("1");
        steps.push(format!("{}:{hands}x{bet}", count.trim_end_matches('+')));
        Ok(steps[steps.len() - 1].parse::<Ramp>().map(drop)?)
    })?;
    let ramp: Ramp = steps.join(",").parse()?;
    let is_clear = units.is_some() || ramp.unit().is_some() || steps.iter().any(|step| step.ends_with("x1"));
    ensure!(is_clear, "The bets could be units or money. Call their column 'units', or write them as $25.");
    Ok(ramp)
}
