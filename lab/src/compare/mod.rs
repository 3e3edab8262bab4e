//! `compare`: several ways to play, on the same shoes.

mod picture;
mod table;

use std::io::Write;
use std::path::PathBuf;
use std::str::FromStr;

use anyhow::ensure;
use blackjack_engine::{BadRules, Rules};
use serde_json::{Value, json};

use crate::counting::{ChosenSystem, KnownIndices};
use crate::options::{file_to_write, rules_help, spread};
use crate::output::{self, amount, grouped};
use crate::study::{self, Bets, Figures, MoneyFlags, Outcome, Stakes};

const MOST_ENTRIES: usize = 64;
/// Longer names are listed above the table, so that its rows fit a screen.
const LONGEST_NAME: usize = 20;

#[derive(clap::Args)]
#[command(after_help = "Every combination of the rules, penetrations, systems, indices and spreads is played.")]
pub(crate) struct Args {
    #[arg(long, default_value = "casino", help = rules_help() + ". Repeat the flag for each game")]
    rules: Vec<Game>,
    /// How much of the shoe to deal, in percent or decks: 67,75,83 or 4/6,4.5/6,5/6 [default: as in the rules]
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    penetration: Vec<String>,
    /// Names that `systems` lists, or TOML files: hi-lo,ko,zen
    #[arg(long, value_name = "LIST", value_delimiter = ',', default_value = "hi-lo")]
    system: Vec<PathBuf>,
    /// Each is all, none, a number or a CSV file: none,18,all [default: all; with --strategy, none]
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    indices: Vec<KnownIndices>,
    /// The highest bets, in units: 8,12,16 [default: 12]
    #[arg(long, value_name = "LIST", value_delimiter = ',', value_parser = spread)]
    spread: Vec<u64>,
    /// Also write the table for a spreadsheet
    #[arg(long, value_name = "FILE.csv", value_parser = file_to_write(&["csv"]))]
    out: Option<PathBuf>,
    /// Draw the SCOREs
    #[arg(long, value_name = "FILE.svg", value_parser = file_to_write(&["svg"]))]
    plot: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    study: study::Flags,
    #[command(flatten)]
    money: MoneyFlags,
}

/// Rules, with the words that they were typed in.
#[derive(Clone)]
struct Game {
    name: String,
    rules: Rules,
}

impl FromStr for Game {
    type Err = BadRules;

    fn from_str(typed: &str) -> Result<Game, BadRules> {
        let (rules, words): (Rules, Vec<_>) = (typed.parse()?, typed.split_whitespace().collect());
        Ok(Game { name: if words.is_empty() { rules.to_string() } else { words.join(" ") }, rules })
    }
}

/// One combination of the flags.
#[derive(Clone)]
struct Terms<'a> {
    /// Says what sets it apart from the others.
    name: Vec<String>,
    rules: Rules,
    system: &'a ChosenSystem,
    indices: Option<&'a KnownIndices>,
    spread: Option<u64>,
}

struct Entry {
    name: String,
    rules: Rules,
    system: String,
    outcome: Outcome,
    stakes: Stakes,
}

/// Gives each of `all` each of the `choices`, with `set` saying what it chose. With no choices, nothing changes.
fn vary<'a, T>(
    all: Vec<Terms<'a>>,
    choices: &'a [T],
    set: impl Fn(&mut Terms<'a>, &'a T) -> anyhow::Result<String>,
) -> anyhow::Result<Vec<Terms<'a>>> {
    ensure!(all.len() * choices.len() <= MOST_ENTRIES, "That makes more than {MOST_ENTRIES} combinations.");
    if choices.is_empty() {
        return Ok(all);
    }
    let pairs = all.iter().flat_map(|terms| choices.iter().map(|choice| (terms.clone(), choice)));
    let varied = pairs.map(|(mut terms, choice)| {
        let name = set(&mut terms, choice)?;
        terms.name.extend((choices.len() > 1).then_some(name));
        Ok(terms)
    });
    varied.collect()
}

fn combinations<'a>(args: &'a Args, systems: &'a [ChosenSystem]) -> anyhow::Result<Vec<Terms<'a>>> {
    let all =
        vec![Terms { name: Vec::new(), rules: args.rules[0].rules, system: &systems[0], indices: None, spread: None }];
    let all = vary(all, &args.rules, |terms, game| {
        terms.rules = game.rules;
        Ok(game.name.clone())
    })?;
    let all = vary(all, &args.penetration, |terms, dealt| {
        terms.rules = terms.rules.with([("penetration", dealt)])?;
        Ok(format!("{}% dealt", terms.rules.penetration()))
    })?;
    let all = vary(all, systems, |terms, system| {
        terms.system = system;
        Ok(system.title().into())
    })?;
    let all = vary(all, &args.indices, |terms, indices| {
        terms.indices = Some(indices);
        Ok(format!("indices: {indices}"))
    })?;
    vary(all, &args.spread, |terms, &spread| {
        terms.spread = Some(spread);
        Ok(format!("1 to {spread}"))
    })
}

pub(crate) fn run(args: Args) -> anyhow::Result<()> {
    let systems = args.system.iter().map(|name| ChosenSystem::find(name)).collect::<anyhow::Result<Vec<_>>>()?;
    let (all, study) = (combinations(&args, &systems)?, &args.study);
    ensure!(all.len() > 1, "Give two or more of something, as in --system hi-lo,zen or --penetration 67,75,83.");
    args.money.check()?;
    study.run_flags().start_threads()?;
    let candidates =
        all.iter().map(|it| study.candidate(it.rules, it.system, it.indices, Bets::new(it.spread, it.system)));
    let candidates = candidates.collect::<anyhow::Result<Vec<_>>>()?;

    let progress = study.start_progress(all.len())?;
    let entries = all.iter().zip(study.play(&candidates, &progress)?).map(|(terms, outcome)| Entry {
        name: terms.name.join(", "),
        rules: terms.rules,
        system: terms.system.name().into(),
        stakes: args.money.stakes(outcome.measured.figures()),
        outcome,
    });
    let entries: Vec<_> = entries.collect();
    let (seed, interrupted) = (study.run_flags().seed(), progress.finish());
    let rounds = grouped(entries[0].outcome.rounds());

    // The results come first, so that a file that cannot be saved does not lose them.
    let printed = if args.json {
        output::json(&as_json(&entries, seed, interrupted))
    } else {
        let stopped = if interrupted { "Stopped early. " } else { "" };
        let scales = match systems.len() > 1 && candidates[0].style().limits().is_some() {
            true => {
                "\nEach system enters and leaves by its own count, so their tables differ. --play-all evens that out."
            }
            false => "",
        };
        let first = format!(
            "Each differs from the first only as its name says.\n{}\n{}{scales}",
            output::rules_played(&entries[0].rules, entries.iter().map(|entry| &entry.rules)),
            candidates[0].style().in_words()
        );
        print(
            &format!("{stopped}{rounds} rounds each, on the same shoes, with seed {seed}.\n{first}"),
            &entries,
            &args.money,
        )
    };
    let saved = args.out.as_ref().map_or(Ok(()), |path| output::save(path, &table::for_spreadsheet(&entries)?));
    let drawn = args.plot.as_ref().map_or(Ok(()), |path| output::save(path, &picture::draw(&entries, &rounds)?));
    saved.and(drawn).and(printed)
}

fn print(heading: &str, entries: &[Entry], money: &MoneyFlags) -> anyhow::Result<()> {
    let mut out = output::stdout();
    writeln!(out, "{heading}\n")?;
    let is_crowded = entries.iter().any(|entry| entry.name.chars().count() > LONGEST_NAME);
    if is_crowded {
        (1..).zip(entries).try_for_each(|(number, entry)| writeln!(out, "{number}. {}", entry.name))?;
        writeln!(out)?;
    }
    let name = |place: usize| if is_crowded { format!("{}.", place + 1) } else { entries[place].name.clone() };
    output::table(&mut out, &table::for_screen(entries, name))?;
    writeln!(out, "\nEV and SD are in units for 100 rounds watched. ± is one standard error.\n")?;
    output::table(&mut out, &table::in_money(entries, name))?;
    let Stakes { bankroll, risk, rounds_per_hour, .. } = entries[0].stakes;
    writeln!(out, "\nThat is on a bankroll of {}, at {rounds_per_hour} rounds an hour.", amount(bankroll))?;
    if money.chooses_unit() {
        writeln!(out, "Each unit is the highest with a risk within {risk}%, or else 1. --unit sets one.")?;
    }
    Ok(())
}

fn as_json(entries: &[Entry], seed: u64, interrupted: bool) -> Value {
    let results = entries.iter().map(|entry| {
        let mut object = entry.outcome.as_json();
        entry.stakes.add_to(&mut object, &entry.outcome.measured);
        object["name"] = entry.name.as_str().into();
        object["rules"] = entry.rules.to_string().into();
        object["side_bets_left_out"] = output::side_bets(&entry.rules).into();
        object["system"] = entry.system.as_str().into();
        object
    });
    let pairs = (0..entries.len()).flat_map(|over| (over + 1..entries.len()).map(move |of| (of, over)));
    let differences = pairs.map(|(of, over)| {
        let (own, other) = (&entries[of].outcome.measured, &entries[over].outcome.measured);
        let (score, ev) = (own.over(other, Figures::score), own.over(other, Figures::ev));
        let errors = json!({ "score": score.error, "ev_per_round": ev.error });
        json!({ "of": of, "over": over, "score": score.value, "ev_per_round": ev.value, "standard_errors": errors })
    });
    let (results, differences): (Value, Value) = (results.collect(), differences.collect());
    json!({ "seed": seed, "interrupted": interrupted, "results": results, "differences": differences })
}
