//! `systems`: the named counting systems, and how good each is.

use std::io::Write;
use std::path::PathBuf;

use blackjack_engine::{Rank, SystemName};
use blackjack_strategy::Effects;
use serde_json::{Map, Value, json};

use crate::counting::ChosenSystem;
use crate::options::{Common, Threads};
use crate::output::{self, count};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Only these: names, or TOML files with your own tags
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    system: Vec<PathBuf>,
    #[command(flatten)]
    common: Common,
    #[command(flatten)]
    threads: Threads,
}

const KEY: &str = "\
BC, PE and IC are the betting correlation, the playing efficiency and the
insurance correlation, from the exact odds of one deck under these rules.
A system with a start bets and plays by the running count. Red 7 counts a red
seven +1 and a black one 0. +aces is the BC with the system's ace side count.";

pub(crate) fn run(Args { system, common: Common { rules, json }, threads }: Args) -> anyhow::Result<()> {
    threads.start()?;
    let mut systems = system.iter().map(|name| ChosenSystem::find(name)).collect::<anyhow::Result<Vec<_>>>()?;
    if systems.is_empty() {
        systems.extend(SystemName::all().iter().map(|&name| ChosenSystem::from(name)));
    }
    let (effects, cards) = (Effects::of(&rules), Rank::ALL[..10].iter().map(|&rank| rank.value_label()));
    let headings = ["system"].into_iter().chain(cards.clone()).chain(["start", "BC", "PE", "IC", "+aces"]);
    let (mut rows, mut objects) = (vec![headings.map(String::from).collect::<Vec<_>>()], Vec::new());
    for chosen in &systems {
        let (system, start) = (chosen.system().in_game(&rules), chosen.system().initial_count(rules.decks()));
        let [betting, playing, insurance] =
            [Effects::betting_correlation, Effects::playing_efficiency, Effects::insurance_correlation]
                .map(|figure| figure(&effects, &system));
        let with_aces = system.has_ace_side_count().then(|| effects.betting_correlation(&system.for_betting()));
        let tags: Map<_, _> = cards.clone().map(String::from).zip(system.tags_as_written().map(Value::from)).collect();
        objects.push(json!({
            "name": chosen.name(),
            "tags": tags,
            "initial_count": start,
            "betting_correlation": betting,
            "playing_efficiency": playing,
            "insurance_correlation": insurance,
            "betting_correlation_with_aces": with_aces,
        }));
        let mut row = vec![chosen.name().to_owned()];
        row.extend(system.tags_as_written().map(|tag| tag.to_string()));
        row.push(start.map(count).unwrap_or_default());
        row.extend([betting, playing, insurance].into_iter().chain(with_aces).map(|figure| format!("{figure:.2}")));
        rows.push(row);
    }
    if json {
        return output::json(&json!({ "rules": rules.to_string(), "systems": objects }));
    }
    let mut out = output::stdout();
    writeln!(out, "{}\n", output::rules(&rules))?;
    output::table(&mut out, &rows)?;
    Ok(writeln!(out, "\n{KEY}")?)
}
