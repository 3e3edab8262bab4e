//! Flags that several subcommands share, and how their values are read.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use anyhow::Context;
use blackjack_engine::Rules;

use crate::output::grouped;

#[derive(clap::Args)]
pub(crate) struct Common {
    /// A preset (casino, classic, double-deck, european), then key=value words: "casino decks=2"
    #[arg(long, default_value = "casino")]
    pub(crate) rules: Rules,
    /// Print one JSON object
    #[arg(long)]
    pub(crate) json: bool,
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
        let text = text.trim();
        // A comma anywhere else may be a decimal point.
        let in_thousands = text.split(',').skip(1).all(|group| group.len() == 3 && group.parse::<u16>().is_ok());
        let number = text.replace(['_', ','], "").parse::<f64>().ok();
        let whole = number.filter(|number| in_thousands && *number >= 0.0 && number.fract() == 0.0);
        whole.map(|number| number as u64).filter(|number| range.contains(number)).ok_or_else(|| {
            format!("it must be a whole number from {} to {}", grouped(*range.start()), grouped(*range.end()))
        })
    }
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
