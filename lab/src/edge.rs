//! `edge`: the exact return of a game.

use std::collections::BTreeMap;
use std::io::Write;

use blackjack_engine::SideBet;
use blackjack_protocol::words::rules_in_full;
use blackjack_strategy::{Analysis, side_bets};
use serde_json::json;

use crate::options::{Common, Threads};
use crate::output::{self, BOLD};

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    common: Common,
    #[command(flatten)]
    threads: Threads,
}

pub(crate) fn run(Args { common: Common { rules, json }, threads }: Args) -> anyhow::Result<()> {
    threads.start()?;
    let percent = Analysis::of(&rules).return_percent();
    let side_bets = SideBet::offered(&rules).map(|bet| (bet.name(), side_bets::return_percent(bet, &rules)));
    let side_bets: BTreeMap<_, _> = side_bets.collect();
    if json {
        return output::json(&json!({ "rules": rules.to_string(), "return_percent": percent, "side_bets": side_bets }));
    }
    let (side, verb) = if percent > 0.0 { ("player", "wins") } else { ("house", "loses") };
    let mut out = output::stdout();
    writeln!(out, "Rules: {}.\n", rules_in_full(&rules))?;
    writeln!(out, "The return is {BOLD}{percent:+.4}%{BOLD:#}, so the {side} has the edge.")?;
    writeln!(
        out,
        "Off the top of a full shoe, best play {verb} {:.2} chips for each 1,000 bet.",
        percent.abs() * 10.0
    )?;
    for (name, percent) in side_bets {
        writeln!(out, "The {name} side bet returns {percent:+.4}% off the top.")?;
    }
    Ok(())
}
