//! `compare`: several ways to play, on the same shoes.

mod picture;
mod table;

use std::io::Write;
use std::path::PathBuf;

use anyhow::ensure;
use blackjack_engine::Rules;
use blackjack_strategy::Plan;
use serde_json::{Value, json};

use crate::counting::{Books, Choices, ChosenSystem, KnownIndices, read_plan};
use crate::game::{Game, game_help};
use crate::options::{file_to_write, spread};
use crate::output::{self, amount, grouped};
use crate::sim::Progress;
use crate::study::{self, Candidate, Figures, MoneyFlags, Outcome, Stakes};

const MOST_ENTRIES: usize = 64;
/// Longer names are listed above the table, so that its rows fit a screen.
const LONGEST_NAME: usize = 20;

#[derive(clap::Args)]
#[command(after_help = "Every combination of the plans, rules, penetrations, systems, indices and spreads is played.")]
pub(crate) struct Args {
    #[arg(long, help = game_help() + ". Repeat the flag for each game")]
    rules: Vec<Game>,
    /// The line that `report` prints, or a file that holds it. Repeat the flag for each plan
    #[arg(long, value_name = "PLAN", value_parser = read_plan)]
    plan: Vec<Plan>,
    /// How much of the shoe to deal, in percent or decks: 67,75,83 or 4/6,4.5/6,5/6 [default: as in the rules]
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    penetration: Vec<String>,
    /// Names that `systems` lists, or TOML files: hi-lo,ko,zen [default: hi-lo]
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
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

/// One combination of the flags.
#[derive(Clone, Default)]
struct Terms<'a> {
    /// Says what sets it apart from the others.
    name: Vec<String>,
    game: Option<&'a Game>,
    choices: Choices,
    spread: Option<u64>,
}

struct Entry {
    name: String,
    rules: Rules,
    system: String,
    plan: Plan,
    outcome: Outcome,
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
    let all = vary(vec![Terms::default()], &args.plan, |terms, plan| {
        terms.choices.plan = Some(plan.clone());
        Ok(format!("plan {}", args.plan.iter().take_while(|&earlier| !std::ptr::eq(earlier, plan)).count() + 1))
    })?;
    let all = vary(all, &args.rules, |terms, game| {
        (terms.game, terms.choices.rules) = (Some(game), Some(game.rules));
        Ok(game.name.clone())
    })?;
    let all = vary(all, &args.penetration, |terms, dealt| {
        terms.choices.rules = Some(terms.choices.rules().with([("penetration", dealt)])?);
        Ok(format!("{}% dealt", terms.choices.rules().penetration()))
    })?;
    let all = vary(all, systems, |terms, system| {
        terms.choices.system = Some(system.clone());
        Ok(system.title().into())
    })?;
    let all = vary(all, &args.indices, |terms, indices| {
        terms.choices.indices = Some(indices.clone());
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
    study.run_flags().start_threads()?;
    let mut books = Books::default();
    let candidates = all.iter().map(|it| study.candidate(&mut books, &it.choices, it.spread, args.money.at(it.game)?));
    let candidates = candidates.collect::<anyhow::Result<Vec<_>>>()?;

    let progress = Progress::start(0)?;
    let outcomes = study::play(&candidates, study.rounds(), &progress)?;
    let entries = all.iter().zip(&candidates).zip(outcomes).map(|((terms, candidate), outcome)| Entry {
        name: terms.name.join(", "),
        rules: terms.choices.rules(),
        system: candidate.style().system().name().into(),
        plan: candidate.betting(&outcome).style().plan().clone(),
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
        let scales = match systems.len() > 1 && candidates[0].style().plan().entry.is_some() {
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
            candidates.iter().any(Candidate::finds_unit),
        )
    };
    let saved = args.out.as_ref().map_or(Ok(()), |path| output::save(path, &table::for_spreadsheet(&entries)?));
    let drawn = args.plot.as_ref().map_or(Ok(()), |path| output::save(path, &picture::draw(&entries, &rounds)?));
    saved.and(drawn).and(printed)
}

fn print(heading: &str, entries: &[Entry], finds_units: bool) -> anyhow::Result<()> {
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
    let Stakes { bankroll, risk, .. } = entries[0].outcome.stakes;
    let mut paces: Vec<_> = entries.iter().map(|entry| entry.outcome.stakes.rounds_per_hour.to_string()).collect();
    paces.truncate(if paces.iter().all(|pace| *pace == paces[0]) { 1 } else { paces.len() });
    writeln!(out, "\nThat is on a bankroll of {}, at {} rounds an hour.", amount(bankroll), paces.join(", "))?;
    if finds_units {
        writeln!(out, "Each unit is the highest with a risk within {risk}%, or else the lowest bet. --unit sets one.")?;
    }
    Ok(())
}

fn as_json(entries: &[Entry], seed: u64, interrupted: bool) -> Value {
    let results = entries.iter().map(|entry| {
        let mut object = entry.outcome.as_json();
        object["plan"] = entry.plan.to_string().into();
        object["sits_out"] = entry.plan.entry.is_some().into();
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
