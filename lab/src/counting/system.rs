//! A counting system: a published one by its name, or a user's own from a TOML file.

use std::collections::BTreeMap;
use std::path::Path;
use std::str::FromStr;

use anyhow::{Context, bail, ensure};
use blackjack_engine::{Rank, SystemName};
use blackjack_protocol::printable;
use blackjack_strategy::{Ramp, System};
use serde::Deserialize;

use super::HIGHEST_BET;
use crate::chart::read_card;
use crate::spreadsheet::read_text;

#[derive(Clone)]
pub(crate) struct ChosenSystem {
    /// As typed, and as read.
    name: String,
    title: String,
    system: System,
    ramp: Option<Ramp>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Written {
    /// With this, bets and plays go by the running count.
    initial_count: Option<f64>,
    #[serde(default)]
    ace_side_count: bool,
    /// By rank. Without them, Hi-Lo's.
    tags: Option<BTreeMap<String, f64>>,
    /// Units, by the count from which they are staked.
    ramp: Option<BTreeMap<String, u32>>,
}

impl ChosenSystem {
    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    pub(crate) fn title(&self) -> &str {
        &self.title
    }

    pub(crate) fn system(&self) -> System {
        self.system
    }

    pub(crate) fn ramp(&self) -> Option<&Ramp> {
        self.ramp.as_ref()
    }

    /// A file wins over a system of the same name, so that naming a new system breaks nobody's script.
    pub(crate) fn find(typed: &Path) -> anyhow::Result<ChosenSystem> {
        let name = typed.to_string_lossy();
        match SystemName::from_str(&name) {
            Ok(named) if !typed.is_file() => Ok(named.into()),
            Err(unknown) if !typed.exists() && typed.extension().is_none() => {
                let several = if name.contains(',') { " To set several side by side, use compare." } else { "" };
                bail!("{unknown} A TOML file may give your own.{several}")
            }
            _ => ChosenSystem::read(typed).with_context(|| format!("Cannot use {typed:?}")),
        }
    }

    fn read(path: &Path) -> anyhow::Result<ChosenSystem> {
        let Written { initial_count, ace_side_count, tags, ramp } = toml::from_str(&read_text(path)?)?;
        ensure!(tags.is_some() || ramp.is_some(), "It has neither [tags] nor [ramp].");
        let system = tags.map_or(Ok(System::hi_lo()), system)?.with_ace_side_count(ace_side_count)?;
        let system = initial_count.map_or(Ok(system), |start| system.running_from(start))?;
        let ramp = ramp.filter(|steps| !steps.is_empty()).map(self::ramp);
        let name = printable(&path.to_string_lossy());
        Ok(ChosenSystem { title: name.clone(), name, system, ramp: ramp.transpose()? })
    }
}

impl From<SystemName> for ChosenSystem {
    fn from(name: SystemName) -> ChosenSystem {
        ChosenSystem { name: name.name().into(), title: name.title().into(), system: name.into(), ramp: None }
    }
}

impl From<System> for ChosenSystem {
    fn from(system: System) -> ChosenSystem {
        let own = ChosenSystem { name: "own".into(), title: "Your own tags".into(), system, ramp: None };
        ChosenSystem { system, ..system.name().map_or(own, ChosenSystem::from) }
    }
}

impl Default for ChosenSystem {
    fn default() -> ChosenSystem {
        SystemName::default().into()
    }
}

fn ramp(written: BTreeMap<String, u32>) -> anyhow::Result<Ramp> {
    let step = |(count, units): (String, u32)| {
        ensure!(
            (1..=HIGHEST_BET).contains(&units),
            "The bet at {} must be 1 to {HIGHEST_BET} units.",
            printable(&count)
        );
        Ok(format!("{count}:{units}"))
    };
    Ok(written.into_iter().map(step).collect::<anyhow::Result<Vec<_>>>()?.join(",").parse()?)
}

fn system(written: BTreeMap<String, f64>) -> anyhow::Result<System> {
    let mut tags = [None; 10];
    for (name, tag) in written {
        let value = usize::from(read_card(&name)?.value() - 1);
        if tags[value].replace(tag).is_some_and(|earlier| earlier != tag) {
            bail!("{} has a different tag from another card of the same value.", name.trim());
        }
    }
    if let Some(missing) = tags.iter().position(Option::is_none) {
        bail!("[tags] has no tag for {}. Give 0 to a card that is not counted.", Rank::ALL[missing].label());
    }
    Ok(System::new(tags.map(Option::unwrap_or_default))?)
}
