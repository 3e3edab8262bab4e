//! A game as it is found in a casino: its rules, its limits and its pace.

use std::str::FromStr;

use anyhow::{anyhow, ensure};
use blackjack_engine::Rules;
use blackjack_engine::wording::words;
use blackjack_strategy::Ramp;

use crate::options::{money, number, rules_help};
use crate::output::amount;

const USUAL_PACE: f64 = 100.0;
/// Far less than a cent, and far more than a rounding error.
const NUDGE: f64 = 1e-6;

#[derive(Clone)]
pub(crate) struct Game {
    /// As it was typed.
    pub(crate) name: String,
    pub(crate) rules: Rules,
    pub(crate) table: TableFlags,
}

#[derive(Clone, Copy, Default, clap::Args)]
#[command(next_help_heading = "The table")]
pub(crate) struct TableFlags {
    /// The lowest bet that the table takes
    #[arg(long, value_name = "MONEY", value_parser = money)]
    min_bet: Option<f64>,
    /// The highest bet that it takes on one hand
    #[arg(long, value_name = "MONEY", value_parser = money)]
    max_bet: Option<f64>,
    /// The smallest chip that you bet with, so that every bet is a multiple of it
    #[arg(long, value_name = "MONEY", value_parser = money)]
    chip: Option<f64>,
    /// With the rounds that you watch and sit out [default: 100]
    #[arg(long, value_name = "N", value_parser = pace)]
    rounds_per_hour: Option<f64>,
}

pub(crate) fn game_help() -> String {
    rules_help() + ". It may also hold min_bet=, max_bet=, chip= and rounds_per_hour= [default: casino]"
}

fn pace(text: &str) -> Result<f64, String> {
    number(1.0..=10_000.0)(text)
}

impl FromStr for Game {
    type Err = anyhow::Error;

    fn from_str(typed: &str) -> anyhow::Result<Game> {
        let (words, mut table, mut rules) = (words(typed), TableFlags::default(), Vec::new());
        for word in &words {
            let (key, value) = word.split_once('=').unwrap_or_default();
            let in_money = || money(value).map(Some).map_err(|reason| anyhow!("As for {key}, {reason}."));
            match key.to_ascii_lowercase().as_str() {
                "min_bet" => table.min_bet = in_money()?,
                "max_bet" => table.max_bet = in_money()?,
                "chip" => table.chip = in_money()?,
                "rounds_per_hour" => {
                    table.rounds_per_hour = Some(pace(value).map_err(|reason| anyhow!("As for {key}, {reason}."))?);
                }
                _ => rules.push(word.as_str()),
            }
        }
        let rules: Rules = rules.join(" ").parse()?;
        Ok(Game { name: if words.is_empty() { rules.to_string() } else { words.join(" ") }, rules, table })
    }
}

impl TableFlags {
    /// With what the game itself says in place of the flags.
    pub(crate) fn at(self, game: Option<&Game>) -> anyhow::Result<TableFlags> {
        let own = game.map_or(self, |game| game.table);
        let table = TableFlags {
            min_bet: own.min_bet.or(self.min_bet),
            max_bet: own.max_bet.or(self.max_bet),
            chip: own.chip.or(self.chip),
            rounds_per_hour: own.rounds_per_hour.or(self.rounds_per_hour),
        };
        let lowest = table.lowest_bet();
        ensure!(
            table.max_bet.is_none_or(|max| lowest <= max),
            "The lowest bet, {}, is above the highest.",
            amount(lowest)
        );
        Ok(table)
    }

    pub(crate) fn rounds_per_hour(&self) -> f64 {
        self.rounds_per_hour.unwrap_or(USUAL_PACE)
    }

    pub(crate) fn has_minimum(&self) -> bool {
        self.min_bet.is_some()
    }

    pub(crate) fn lowest_bet(&self) -> f64 {
        match self.chip {
            Some(chip) => (self.min_bet.unwrap_or(chip) / chip - NUDGE).ceil().max(1.0) * chip,
            None => self.min_bet.unwrap_or(1.0),
        }
    }

    /// The highest unit up to `most` that leaves room for a bet of `spread` units, or else the lowest bet.
    pub(crate) fn unit(&self, most: f64, spread: f64) -> f64 {
        let (most, chip) = (self.max_bet.map_or(most, |max| most.min(max / spread)), self.chip.unwrap_or(1.0));
        ((most / chip + NUDGE).floor() * chip).max(self.lowest_bet())
    }

    /// The bets from one `unit` up to `spread`, in units: whole ones, or a chip apart.
    pub(crate) fn bets(&self, unit: f64, spread: f64) -> Vec<f64> {
        const MOST: f64 = 400.0;
        let room = self.max_bet.map_or(spread, |max| spread.min(max / unit)) - 1.0;
        let chip = self.chip.map_or(1.0, |chip| chip / unit);
        let top = if self.chip.is_some() { (room / chip + NUDGE).floor() * chip } else { room };
        let step = chip * (top / chip / MOST).ceil().max(1.0);
        let lower = (0..).map(|steps| f64::from(steps) * step).take_while(|&more| more < top - NUDGE);
        let whole_if_near = |units: f64| if (units - units.round()).abs() < NUDGE { units.round() } else { units };
        lower.chain([top.max(0.0)]).map(|more| whole_if_near(1.0 + more)).collect()
    }

    /// The `ramp` is in money.
    pub(crate) fn check(&self, ramp: &Ramp) -> anyhow::Result<()> {
        for bet in ramp.stakes().map(|stake| ramp.amount(stake)) {
            let is_odd = |chip: &f64| (bet / chip - (bet / chip).round()).abs() > NUDGE;
            let faults = [
                self.min_bet.filter(|&min| bet < min).map(|min| ("below the table's minimum of", min)),
                self.max_bet.filter(|&max| bet > max).map(|max| ("above the table's maximum of", max)),
                self.chip.filter(is_odd).map(|chip| ("not a multiple of the chip of", chip)),
            ];
            if let Some((fault, limit)) = faults.into_iter().flatten().next() {
                anyhow::bail!("A bet of {} is {fault} {}.", amount(bet), amount(limit));
            }
        }
        Ok(())
    }

    pub(crate) fn add_to(&self, object: &mut serde_json::Value) {
        let terms = [("min_bet", self.min_bet), ("max_bet", self.max_bet), ("chip", self.chip)];
        terms.into_iter().for_each(|(name, value)| object[name] = value.into());
        object["rounds_per_hour"] = self.rounds_per_hour().into();
    }
}
