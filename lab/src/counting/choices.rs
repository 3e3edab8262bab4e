//! A plan, and the flags that take the place of its parts.

use std::path::{Path, PathBuf};

use anyhow::Context;
use blackjack_engine::Rules;
use blackjack_strategy::{Plan, Ramp};

use super::{ChosenSystem, KnownIndices};
use crate::spreadsheet::read_text;

#[derive(clap::Args)]
#[command(next_help_heading = "Counting")]
pub(crate) struct PlanFlags {
    /// The line that `report` prints, or a file that holds it. Other flags change its parts
    #[arg(long, value_name = "PLAN", value_parser = read_plan)]
    plan: Option<Plan>,
    /// A name that `systems` lists, or a TOML file with your own tags and ramp [default: hi-lo]
    #[arg(long, value_name = "NAME")]
    system: Option<PathBuf>,
    /// Your own bets from each count up: in units, as in 1:2,2:4,3:8; in money and hands, as in '0:$15,2:$50,4:2x$75';
    /// or in a CSV file
    #[arg(long, value_name = "STEPS", allow_hyphen_values = true, value_parser = super::ramp::read)]
    ramp: Option<Ramp>,
    /// all, none, how many of the most valuable, or a CSV file of your own [default: all; with --strategy, none]
    #[arg(long, value_name = "WHICH")]
    indices: Option<KnownIndices>,
}

/// What is `None` comes from the plan, or else has its default.
#[derive(Clone, Default)]
pub(crate) struct Choices {
    pub(crate) plan: Option<Plan>,
    pub(crate) rules: Option<Rules>,
    pub(crate) system: Option<ChosenSystem>,
    pub(crate) ramp: Option<Ramp>,
    pub(crate) indices: Option<KnownIndices>,
}

pub(crate) fn read_plan(typed: &str) -> Result<Plan, String> {
    let path = Path::new(typed);
    let is_file = path.is_file() || (path.extension().is_some() && !typed.contains('='));
    let read = || {
        let text = if is_file { read_text(path)? } else { typed.into() };
        if !text.trim_start().starts_with('{') {
            return Ok(text.parse()?);
        }
        let report: serde_json::Value = serde_json::from_str(&text)?;
        anyhow::Ok(report["plan"].as_str().context("This JSON has no plan.")?.parse()?)
    };
    read().map_err(|error| format!("{error:#}"))
}

impl PlanFlags {
    pub(crate) fn is_given(&self) -> bool {
        self.plan.is_some() || self.system.is_some() || self.ramp.is_some() || self.indices.is_some()
    }

    pub(crate) fn choices(&self, rules: Option<Rules>) -> anyhow::Result<Choices> {
        let system = self.system.as_deref().map(ChosenSystem::find).transpose()?;
        Ok(Choices { plan: self.plan.clone(), rules, system, ramp: self.ramp.clone(), indices: self.indices.clone() })
    }
}

impl Choices {
    pub(crate) fn rules(&self) -> Rules {
        self.rules.or(self.plan.as_ref().map(|plan| plan.rules)).unwrap_or_default()
    }

    pub(crate) fn own_ramp(&self) -> Option<&Ramp> {
        let in_file = self.system.as_ref().and_then(ChosenSystem::ramp);
        self.ramp.as_ref().or(in_file).or(self.plan.as_ref().map(|plan| &plan.ramp))
    }
}
