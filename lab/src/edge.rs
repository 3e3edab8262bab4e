//! `edge`: the exact return of a game.

use std::collections::BTreeMap;
use std::io::Write;

use blackjack_engine::{Rules, SideBet};
use blackjack_strategy::{Analysis, Bot, side_bets};
use serde_json::json;

use crate::counting::{Books, Style};
use crate::options::{Common, Threads, count};
use crate::output::{self, BOLD};
use crate::sim::{MOST_ROUNDS, PlayerKind, Progress, Setup, Sums};
use crate::{odds, simulate};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The cards that are left: ten counts, aces first [default: a full shoe]
    #[arg(long, value_name = "A,2,...,T", value_parser = odds::shoe, allow_hyphen_values = true, conflicts_with = "cut_card")]
    shoe: Option<[u16; 10]>,
    /// Also simulate basic strategy through shoes that are dealt down to the cut card
    #[arg(long)]
    cut_card: bool,
    /// How many rounds that takes
    #[arg(long, value_name = "N", default_value = "2e8", requires = "cut_card", value_parser = count(1000..=MOST_ROUNDS))]
    rounds: u64,
    /// Fixes its cards
    #[arg(long, default_value = "1", requires = "cut_card")]
    seed: u64,
    #[command(flatten)]
    common: Common,
    #[command(flatten)]
    threads: Threads,
}

pub(crate) fn run(
    Args { shoe, cut_card, rounds, seed, common: Common { rules, json }, threads }: Args,
) -> anyhow::Result<()> {
    threads.start()?;
    if let Some(shoe) = shoe {
        return part_dealt(&rules, shoe, json);
    }
    let percent = Analysis::of(&rules).return_percent();
    let side_bets = SideBet::offered(&rules).map(|bet| (bet.name(), side_bets::return_percent(bet, &rules)));
    let side_bets: BTreeMap<_, _> = side_bets.collect();
    let played = cut_card.then(|| with_cut_card(rules, rounds, seed)).transpose()?;
    if json {
        let mut object = json!({ "rules": rules.to_string(), "return_percent": percent, "side_bets": side_bets });
        if let Some(sums) = played {
            let (percent, error) = (sums.return_percent(), sums.standard_error_percent());
            object["cut_card"] = json!({ "return_percent": percent, "standard_error_percent": error, "rounds": sums.rounds, "seed": seed });
        }
        return output::json(&object);
    }
    let (side, verb) = if percent > 0.0 { ("player", "wins") } else { ("house", "loses") };
    let mut out = output::stdout();
    writeln!(out, "{}\n", output::rules(&rules))?;
    writeln!(out, "The return is {BOLD}{percent:+.4}%{BOLD:#}, so the {side} has the edge.")?;
    writeln!(
        out,
        "Off the top of a full shoe, best play {verb} {:.2} chips for each 1,000 bet.",
        percent.abs() * 10.0
    )?;
    for (name, percent) in side_bets {
        writeln!(out, "The {name} side bet returns {percent:+.4}% off the top.")?;
    }
    let Some(sums) = played else { return Ok(writeln!(out, "For basic strategy with the cut card, add --cut-card.")?) };
    let (percent, error, rounds) = (sums.return_percent(), sums.standard_error_percent(), output::grouped(sums.rounds));
    writeln!(
        out,
        "With the cut card, basic strategy returned {BOLD}{percent:+.3}%{BOLD:#} ±{error:.3} in {rounds} rounds."
    )?;
    Ok(())
}

fn part_dealt(rules: &Rules, shoe: [u16; 10], json: bool) -> anyhow::Result<()> {
    let percent = Analysis::return_percent_from(rules, shoe)?;
    if json {
        return output::json(&json!({ "rules": rules.to_string(), "shoe": shoe, "return_percent": percent }));
    }
    let (cards, side) = (shoe.iter().sum::<u16>(), if percent > 0.0 { "player" } else { "house" });
    Ok(writeln!(
        output::stdout(),
        "{}\n\nFrom these {cards} cards the return is {BOLD}{percent:+.4}%{BOLD:#}, so the {side} has the edge.\n\
         That is on the main bet, with the best play for these very cards, and insurance wherever it pays.",
        output::rules(rules)
    )?)
}

fn with_cut_card(rules: Rules, rounds: u64, seed: u64) -> anyhow::Result<Sums> {
    let (setup, progress) = (Setup::new(Style::basic(Books::default().of(rules)?), 0, seed), Progress::start(rounds)?);
    let run = simulate::play(&setup, PlayerKind::Bot(Bot::Basic), Setup::UNLIMITED, rounds, &progress)?;
    progress.finish();
    Ok(run.tally.total())
}
