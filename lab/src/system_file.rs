//! A user's counting system and bet ramp, from a TOML file.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, anyhow, bail, ensure};
use blackjack_engine::wording::excerpt;
use blackjack_engine::{Rank, WantedCard};
use blackjack_strategy::System;
use blackjack_strategy::players::Ramp;
use serde::Deserialize;

use crate::options::number;
use crate::sim::HIGHEST_BET;

const MOST_BYTES: u64 = 64 * 1024;

pub(crate) struct SystemFile {
    pub(crate) system: System,
    pub(crate) ramp: Option<Ramp>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Written {
    /// By rank. Without them, Hi-Lo's.
    tags: Option<BTreeMap<String, f64>>,
    /// Lowest bets, by the true count from which they are staked.
    ramp: Option<BTreeMap<String, u32>>,
}

impl SystemFile {
    pub(crate) fn read(path: &Path) -> anyhow::Result<SystemFile> {
        let read = || {
            let mut text = String::new();
            File::open(path)?.take(MOST_BYTES + 1).read_to_string(&mut text)?;
            ensure!(text.len() as u64 <= MOST_BYTES, "It is longer than {MOST_BYTES} bytes.");
            let Written { tags, ramp } = toml::from_str(&text)?;
            ensure!(tags.is_some() || ramp.is_some(), "It has neither [tags] nor [ramp].");
            Ok(SystemFile { system: tags.map_or(Ok(System::hi_lo()), system)?, ramp: ramp.map(steps).transpose()? })
        };
        read().with_context(|| format!("Cannot use {path:?}"))
    }
}

fn system(written: BTreeMap<String, f64>) -> anyhow::Result<System> {
    let mut tags = [None; 10];
    for (name, tag) in written {
        let rank = name.parse::<WantedCard>().ok().filter(|&card| card == card.rank().into());
        let rank = rank.with_context(|| format!("'{}' is not a rank: A, 2 to 9, or T.", excerpt(&name)))?.rank();
        if tags[usize::from(rank.value() - 1)].replace(tag).is_some_and(|earlier| earlier != tag) {
            bail!("{} has a different tag from another card of the same value.", rank.label());
        }
    }
    if let Some(missing) = tags.iter().position(Option::is_none) {
        bail!("[tags] has no tag for {}. Give 0 to a card that is not counted.", Rank::ALL[missing].label());
    }
    Ok(System::new(tags.map(Option::unwrap_or_default))?)
}

fn steps(written: BTreeMap<String, u32>) -> anyhow::Result<Ramp> {
    let mut steps = Vec::new();
    for (count, bets) in written {
        let from = number(-1000.0..=1000.0)(&count);
        let from = from.map_err(|reason| anyhow!("'{}' is not a true count: {reason}.", excerpt(&count)))?;
        ensure!((1..=HIGHEST_BET).contains(&bets), "The bet at {from} must be 1 to {HIGHEST_BET} lowest bets.");
        ensure!(steps.iter().all(|&(other, _)| other != from), "[ramp] gives the true count {from} twice.");
        steps.push((from, f64::from(bets)));
    }
    steps.sort_by(|a, b| a.0.total_cmp(&b.0));
    Ok(Ramp::Steps(steps))
}
