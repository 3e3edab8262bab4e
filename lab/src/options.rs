//! Flags that several subcommands share, and how their values are read.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use anyhow::Context;
use blackjack_engine::{Preset, Rules};

use crate::counting::HIGHEST_BET;
use crate::output::grouped;

/// What a flag or a file may give as a count.
pub(crate) const COUNTS: RangeInclusive<f64> = -1000.0..=1000.0;

#[derive(clap::Args)]
pub(crate) struct Common {
    #[arg(long, default_value = "casino", help = rules_help())]
    pub(crate) rules: Rules,
    /// Print one JSON object
    #[arg(long)]
    pub(crate) json: bool,
}

pub(crate) fn rules_help() -> String {
    let presets: Vec<_> = Preset::ALL.iter().map(|preset| preset.name()).collect();
    format!(
        r#"A preset ({}), then any changes: "casino decks=2 penetration=65", or "6d h17 das ls penetration=4.5/6". The short words are {}"#,
        presets.join(", "),
        Rules::short_words().join(", ")
    )
}

#[derive(clap::Args)]
pub(crate) struct Threads {
    /// How many threads to work on [default: one for each core]
    #[arg(long, value_name = "N", value_parser = count(1..=1024))]
    threads: Option<u64>,
}

impl Threads {
    pub(crate) fn start(&self) -> anyhow::Result<()> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.threads.unwrap_or(0) as usize);
        pool.use_current_thread().build_global().context("Cannot start the threads")
    }
}

/// Reads a whole number written as `1000000`, `1_000_000`, `1,000,000` or `1e6`.
pub(crate) fn count(range: RangeInclusive<u64>) -> impl Fn(&str) -> Result<u64, String> + Clone {
    move |text| {
        let whole = grouped_number(text).filter(|number| *number >= 0.0 && number.fract() == 0.0);
        whole.map(|number| number as u64).filter(|number| range.contains(number)).ok_or_else(|| {
            format!("it must be a whole number from {} to {}", grouped(*range.start()), grouped(*range.end()))
        })
    }
}

/// Reads the highest bet in units: `12`, or as counters write it, `1-12` or `1:12`.
pub(crate) fn spread(text: &str) -> Result<u64, String> {
    let highest = ["1-", "1:"].iter().find_map(|lowest| text.trim().strip_prefix(lowest));
    count(1..=HIGHEST_BET.into())(highest.unwrap_or(text))
}

fn grouped_number(text: &str) -> Option<f64> {
    let text = text.trim();
    // A comma anywhere else may be a decimal point.
    let whole = text.split('.').next().unwrap_or_default();
    let in_thousands = whole.split(',').skip(1).all(|group| group.len() == 3 && group.parse::<u16>().is_ok());
    let is_clear = in_thousands && !text[whole.len()..].contains(',');
    text.replace(['_', ','], "").parse().ok().filter(|_| is_clear)
}

/// Reads an amount in any currency: `10000`, `$10,000` or `12.50`.
pub(crate) fn money(text: &str) -> Result<f64, &'static str> {
    let amount = grouped_number(text.trim().trim_matches(['$', '€', '£', '¥']));
    amount.filter(|amount| (0.01..=1e12).contains(amount)).ok_or("it must be an amount from 0.01 to 1e12, as in 10,000")
}

/// Reads `5` or `5%`.
pub(crate) fn percent(range: RangeInclusive<f64>) -> impl Fn(&str) -> Result<f64, String> + Clone {
    move |text| number(range.clone())(text.trim().trim_end_matches('%')).map_err(|reason| reason + ", in percent")
}

pub(crate) fn number(range: RangeInclusive<f64>) -> impl Fn(&str) -> Result<f64, String> + Clone {
    move |text| {
        let number = text.trim().parse().ok().filter(|number| range.contains(number));
        number.ok_or_else(|| format!("it must be a number from {} to {}", range.start(), range.end()))
    }
}

/// Reads the name of a file to write, so that a wrong one is refused before any long work.
pub(crate) fn file_to_write(kinds: &'static [&'static str]) -> impl Fn(&str) -> Result<PathBuf, String> + Clone {
    move |text| {
        let path = PathBuf::from(text);
        if !path.extension().is_some_and(|ending| kinds.iter().any(|kind| ending.eq_ignore_ascii_case(kind))) {
            return Err(format!("the name must end in .{}", kinds.join(" or .")));
        }
        match path.parent().filter(|folder| !folder.as_os_str().is_empty() && !folder.is_dir()) {
            Some(folder) => Err(format!("there is no folder {folder:?}")),
            None => Ok(path),
        }
    }
}
