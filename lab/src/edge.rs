//! `edge`: the exact return of a game.

use std::io::Write;

use blackjack_strategy::Analysis;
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
    if json {
        return output::json(&json!({ "rules": rules.to_string(), "return_percent": percent }));
    }
    let (side, verb) = if percent > 0.0 { ("player", "wins") } else { ("house", "loses") };
    let mut out = output::stdout();
    writeln!(out, "{rules}: the return is {BOLD}{percent:+.4}%{BOLD:#}, so the {side} has the edge.")?;
    writeln!(
        out,
        "Off the top of a full shoe, best play {verb} {:.2} chips for each 1,000 bet.",
        percent.abs() * 10.0
    )?;
    Ok(())
}
