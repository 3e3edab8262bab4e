//! The host's standing tables and recurring tournaments. Each has a `name`, and the keys of its request.

use anyhow::{Result, anyhow, bail, ensure};
use blackjack_engine::wording::{excerpt, nearest};
use blackjack_engine::{Preset, Rules};
use blackjack_protocol::Name;
use blackjack_protocol::request::{Create, CreateTournament};
use time::OffsetDateTime;
use time::format_description::well_known::Rfc3339;
use toml::de::{DeTable, DeValue};
use toml::{Spanned, Table, Value};

use super::Config;
use crate::model::{Kind, Schedule, Spec};

/// Those of `create`, less the ones that make a practice table.
const KEYS: &[&str] =
    &["name", "preset", "rules", "min_bet", "max_bet", "seats", "turn_seconds", "bet_seconds", "private", "hints"];

const TOURNAMENT_KEYS: &[&str] =
    &["rounds", "chips", "eliminate", "advance", "raise", "late_entry", "every_minutes", "first"];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Section {
    Tables,
    Tournaments,
}

/// No name may be one of those `taken`.
pub(super) fn read(section: Section, tables: &[Table], text: &str, taken: &[Spec]) -> Result<Vec<Spec>> {
    let document = DeTable::parse(text)?;
    let key = if section == Section::Tables { "tables" } else { "tournaments" };
    let written = document.get_ref().get(key).and_then(|tables| tables.get_ref().as_array());
    let mut specs: Vec<Spec> = Vec::new();
    for (table, written) in tables.iter().zip(written.into_iter().flatten()) {
        let spec = spec(section, table.clone()).and_then(|spec| {
            ensure!(
                specs.iter().chain(taken).all(|other| other.name.key() != spec.name.key()),
                "two tables are called {}",
                spec.name
            );
            Ok(spec)
        });
        specs.push(spec.map_err(|error| {
            let line = text[..blame(section, table, written, &error.to_string())].matches('\n').count() + 1;
            anyhow!("line {line}: {}", error.to_string().trim_end())
        })?);
    }
    Ok(specs)
}

fn spec(section: Section, mut table: Table) -> Result<Spec> {
    let (what, more_keys) =
        if section == Section::Tables { ("standing table", &[][..]) } else { ("tournament", TOURNAMENT_KEYS) };
    let name = table.remove("name").or_else(|| table.remove("table"));
    let name: Name = name.ok_or_else(|| anyhow!("a {what} needs a name, as in name = \"main\""))?.try_into()?;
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
    if let Some((unknown, value)) =
        table.iter().find(|(key, _)| !KEYS.iter().chain(more_keys).any(|known| known == key))
    {
        // In TOML, a line that is added at the end of the file belongs to the last section.
        let is_setting = Table::from_iter([(unknown.clone(), value.clone())]).try_into::<Config>().is_ok();
        ensure!(!is_setting, "{unknown} is for the whole server, so move it above the first [section]");
        let meant = nearest(unknown, KEYS.iter().chain(more_keys).chain(Rules::KEYS).copied()).unwrap_or_default();
        bail!("a {what} has no key '{}'. The nearest is {meant}", excerpt(unknown));
    }
    table.insert("rules".into(), rules.into());
    let in_one_line = |error: toml::de::Error| anyhow!("{}", error.to_string().trim().replace('\n', " "));
    if section == Section::Tables {
        return Ok(Spec::new(name, Kind::Standing, &table.try_into::<Create>().map_err(in_one_line)?)?);
    }
    let (every, first) = (table.remove("every_minutes"), table.remove("first"));
    let plan = table.try_into::<CreateTournament>().map_err(in_one_line)?.plan()?;
    Ok(Spec::of_tournament(name, &plan, Some(schedule(every, first)?)))
}

fn schedule(every: Option<Value>, first: Option<Value>) -> Result<Schedule> {
    let first = first.map_or(Ok(0), |first| {
        let text = first.as_datetime().map(ToString::to_string).or(first.as_str().map(str::to_owned));
        let time = OffsetDateTime::parse(text.unwrap_or_default().trim(), &Rfc3339);
        let time =
            time.map_err(|_| anyhow!("write first as a date and time with its zone, as in 2027-01-01T20:00:00+01:00"));
        time.map(|time| time.unix_timestamp().max(0) as u64)
    })?;
    let seconds = every.and_then(|minutes| minutes.try_into::<f64>().ok()).map(|minutes| (minutes * 60.0).round());
    match seconds.filter(|seconds| (1.0..1e9).contains(seconds)) {
        Some(every) => Ok(Schedule { first, every: every as u64 }),
        None => bail!("a tournament needs the time between its starts, as in every_minutes = 60"),
    }
}

/// Where in the file the key is that gives this error by itself, or else where its table begins.
fn blame(section: Section, table: &Table, written: &Spanned<DeValue<'_>>, error: &str) -> usize {
    let fails_alone = |key: &str, value: Value| {
        let mut alone = Table::from_iter([("name".to_owned(), "any".into())]);
        alone.extend((section == Section::Tournaments).then(|| ("every_minutes".to_owned(), 1.into())));
        alone.insert(key.to_owned(), value);
        spec(section, alone).is_err_and(|its| its.to_string() == error)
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
