//! `trip`: how a few hours at a table are likely to end, in money.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, ensure};
use blackjack_protocol::words::game_name;
use blackjack_strategy::{Bot, Plan, Ramp};
use serde_json::json;

use crate::careers::Careers;
use crate::counting::{Books, CounterFlags, PlanFlags, Precision, Style};
use crate::game::{Game, TableFlags, game_help};
use crate::options::{count, file_to_write, money, number};
use crate::output::{self, BOLD, amount, fixed, grouped, signed};
use crate::plot;
use crate::ranked::PERCENTILES;
use crate::sim::{PlayerKind, RunFlags};

#[derive(clap::Args)]
#[command(after_help = r#"For example: trip --rules "6d h17 das 6:5" --bankroll 600 --bet 25 --hours 4"#)]
pub(crate) struct Args {
    #[arg(long, help = game_help())]
    rules: Option<Game>,
    /// The money that you bring
    #[arg(long, alias = "trip-bankroll", value_name = "MONEY", value_parser = money)]
    bankroll: f64,
    /// Your bet, or a counter's lowest [default: that of the ramp or the plan, or the table's minimum]
    #[arg(long, visible_alias = "unit", value_name = "MONEY", value_parser = money)]
    bet: Option<f64>,
    /// How long you play, unless you go broke
    #[arg(long, alias = "trip-hours", value_name = "N", default_value = "4", value_parser = number(0.1..=10_000.0))]
    hours: f64,
    /// random, dealer, cautious, basic or counter [default: basic; with a counter's flags, counter]
    #[arg(long, value_name = "NAME")]
    player: Option<PlayerKind>,
    /// How many trips to play
    #[arg(long, value_name = "N", default_value = "20,000", value_parser = count(1..=1_000_000))]
    trips: u64,
    /// Draw the money over time
    #[arg(long, value_name = "FILE.svg", value_parser = file_to_write(&["svg"]))]
    plot: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    run_flags: RunFlags,
    #[command(flatten)]
    table: TableFlags,
    #[command(flatten)]
    plan_flags: PlanFlags,
    #[command(flatten)]
    counter_flags: CounterFlags,
}

pub(crate) fn run(args: Args) -> anyhow::Result<()> {
    let Args { rules, bankroll, bet, hours, player, trips, plot, json, run_flags, table, plan_flags, counter_flags } =
        args;
    let (table, choices) = (table.at(rules.as_ref())?, plan_flags.choices(rules.map(|game| game.rules))?);
    let is_counter = plan_flags.is_given() || counter_flags.need_a_counter();
    let player = player.unwrap_or(PlayerKind::Bot(if is_counter { Bot::Counter } else { Bot::Basic }));
    counter_flags.suit(&[player], is_counter)?;
    run_flags.start_threads()?;

    let book = Books::default().of(choices.rules())?;
    let ramp = match (choices.own_ramp(), &choices.system) {
        (Some(ramp), _) => ramp.clone(),
        (None, _) if !player.counts() => Ramp::default(),
        (None, system) => Plan::usual(*book.rules(), system.clone().unwrap_or_default().system()).ramp,
    };
    let unit = bet.or(ramp.unit()).or(table.has_minimum().then(|| table.lowest_bet()));
    let unit = unit.context("Say what you bet, as in --bet 25.")?;
    ensure!(unit <= bankroll, "The bankroll cannot cover one bet. Both are in money.");
    ensure!(bankroll / unit <= 1e9, "The bankroll is more than a billion bets.");
    let (spread, ramp) = (player.counts().then(|| ramp.highest().round() as u32), ramp.with_unit(unit));
    table.check(&ramp)?;
    let setup =
        run_flags.set_up(Style::new(book, &choices, (&ramp, spread), &counter_flags, Precision::AsPeopleDo)?)?;

    let (style, rounds) = (setup.style(), (hours * table.rounds_per_hour()).round().max(1.0) as u64);
    let played = Careers::play(&setup, player, (bankroll, unit), (trips, rounds), plot.is_some())?;
    let (ruined, ahead, finals) = (played.ruined(), played.ahead(), played.finals());
    let verdict = format!("You go broke on {:.1}% of trips, and come home ahead on {:.1}%", ruined.value, ahead.value);
    let terms = format!(
        "{hours} hours, or {} rounds, with {} and bets from {}",
        grouped(rounds),
        amount(bankroll),
        amount(unit)
    );

    // The results come first, so that a plot that cannot be saved does not lose them.
    let printed = if json {
        let mut object = json!({
            "rules": style.rules().to_string(),
            "side_bets_left_out": output::side_bets(style.rules()),
            "player": player.to_string(),
            "plan": player.counts().then(|| style.plan().to_string()),
            "seed": setup.seed(),
            "interrupted": played.is_interrupted(),
            "trips": played.count(),
            "rounds": rounds,
            "hours": hours,
            "bankroll": bankroll,
            "unit": unit,
            "ruined_percent": ruined.value,
            "ahead_percent": ahead.value,
            "mean_net": finals.mean() - bankroll,
            "final_bankroll": finals.as_json(),
            "standard_errors": { "ruined_percent": ruined.error, "ahead_percent": ahead.error },
        });
        table.add_to(&mut object);
        output::json(&object)
    } else {
        let who = match player.counts() {
            true => format!("You count {}\nYou bet by the ramp {}.", style.in_words(), style.plan().ramp),
            false => format!("You play as `{player}` does, and never change your bet."),
        };
        let stopped = if played.is_interrupted() { "Stopped early. " } else { "" };
        let (trips, seed) = (grouped(played.count() as u64), setup.seed());
        let [low, high] = [5, 95].map(|percent| fixed(finals.percentile(percent), 0));
        let rows = [
            ["percentile".into()].into_iter().chain(PERCENTILES.map(|percent| percent.to_string())).collect(),
            finals.row("you leave with"),
        ];
        let mut out = output::stdout();
        let rules = output::rules_played(style.rules(), [style.rules()]);
        let mean = signed(finals.mean() - bankroll, 0);
        writeln!(
            out,
            "{rules}\n{who}\n{stopped}{trips} trips of {terms}, with seed {seed}.\n\n{BOLD}{verdict}.{BOLD:#}\n\
             Nine times in ten you leave with {low} to {high}. The average result is {mean}.\n"
        )
        .and_then(|()| output::table(&mut out, &rows))
        .map_err(Into::into)
    };
    let subtitle = format!("{player} at {}: {terms}", game_name(style.rules()));
    let draw =
        |file: PathBuf| output::save(&file, &plot::fan(&played.moments(), &verdict, &subtitle, ("money", "trips"))?);
    plot.map_or(Ok(()), draw).and(printed)
}
