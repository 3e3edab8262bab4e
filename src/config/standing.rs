//! The host's standing tables: each `[[tables]]` has a `name`, and the keys of `create`.

use anyhow::{Result, anyhow, bail, ensure};
use blackjack_engine::wording::{excerpt, nearest};
use blackjack_engine::{Preset, Rules};
use blackjack_protocol::Name;
use blackjack_protocol::request::Create;
use toml::de::{DeTable, DeValue};
use toml::{Spanned, Table, Value};

use crate::model::{Kind, Spec};

/// Those of `create`, less the ones that make a practice table.
const KEYS: &[&str] =
    &["name", "preset", "rules", "min_bet", "max_bet", "seats", "turn_seconds", "bet_seconds", "private", "hints"];

pub(super) fn read(tables: &[Table], text: &str) -> Result<Vec<Spec>> {
    let document = DeTable::parse(text)?;
    let written = document.get_ref().get("tables").and_then(|tables| tables.get_ref().as_array());
    let mut specs: Vec<Spec> = Vec::new();
    for (table, written) in tables.iter().zip(written.into_iter().flatten()) {
        let spec = spec(table.clone()).and_then(|spec| {
            ensure!(
                specs.iter().all(|other| other.name.key() != spec.name.key()),
                "two tables are called {}",
                spec.name
            );
            Ok(spec)
        });
        specs.push(spec.map_err(|error| {
            let line = text[..blame(table, written, &error.to_string())].matches('\n').count() + 1;
            anyhow!("line {line}: {error}")
        })?);
    }
    Ok(specs)
}

fn spec(mut table: Table) -> Result<Spec> {
    let name = table.remove("name").or_else(|| table.remove("table"));
    let name: Name = name.ok_or_else(|| anyhow!("a standing table needs a name, as in name = \"main\""))?.try_into()?;
    ensure!(name.key().parse::<Preset>().is_err(), "{name} is a preset, so no table can have that name");

    let mut rules = match table.remove("rules") {
        None => Table::new(),
        Some(Value::Table(rules)) => rules,
        Some(Value::String(typed)) => {
            let preset = table.get("preset").and_then(Value::as_str).unwrap_or_default();
            let rules: Rules = format!("{preset} {typed}").parse()?;
            rules.entries().into_iter().map(|(key, value)| (key.to_owned(), value.into())).collect()
        }
        Some(_) => bail!("write rules as \"casino decks=2\" or as {{ decks = 2 }}"),
    };
    rules.extend(Rules::KEYS.iter().filter_map(|&key| table.remove_entry(key)));
    if let Some(unknown) = table.keys().find(|key| !KEYS.contains(&key.as_str())) {
        let meant = nearest(unknown, KEYS.iter().chain(Rules::KEYS).copied()).unwrap_or_default();
        bail!("a standing table has no key '{}'. The nearest is {meant}", excerpt(unknown));
    }
    table.insert("rules".into(), rules.into());
    let create: Create =
        table.try_into().map_err(|error| anyhow!("{}", error.to_string().trim().replace('\n', " ")))?;
    Ok(Spec::new(name, Kind::Standing, &create)?)
}

/// Where in the file the key is that gives this error by itself, or else where its table begins.
fn blame(table: &Table, written: &Spanned<DeValue<'_>>, error: &str) -> usize {
    let fails_alone = |key: &str, value: Value| {
        let alone = Table::from_iter([("name".to_owned(), "any".into()), (key.to_owned(), value)]);
        spec(alone).is_err_and(|its| its.to_string() == error)
    };
    let rules = table.get("rules").and_then(Value::as_table).into_iter().flatten();
    let in_rules = rules
        .filter(|&(key, value)| fails_alone("rules", Table::from_iter([(key.clone(), value.clone())]).into()))
        .find_map(|(key, _)| written.get_ref().get("rules")?.get_ref().get(key.as_str()));
    let in_table = || {
        let (key, _) = table.iter().find(|&(key, value)| fails_alone(key, value.clone()))?;
        written.get_ref().get(key.as_str())
    };
    in_rules.or_else(in_table).unwrap_or(written).span().start
}
