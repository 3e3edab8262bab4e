//! `indices`: what a counting system is worth, and where it changes a play.

use std::io::Write;
use std::path::PathBuf;

use blackjack_strategy::{Indices, System};
use serde_json::json;

use crate::chart::card_name;
use crate::options::{Common, Threads, count};
use crate::output;
use crate::system_file::SystemFile;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A counting system of your own, in place of Hi-Lo
    #[arg(long, value_name = "FILE.toml")]
    system: Option<PathBuf>,
    /// Show the true counts this far from zero
    #[arg(long, value_name = "N", default_value = "6", value_parser = count(1..=100))]
    within: u64,
    #[command(flatten)]
    common: Common,
    #[command(flatten)]
    threads: Threads,
}

pub(crate) fn run(Args { system, within, common: Common { rules, json }, threads }: Args) -> anyhow::Result<()> {
    threads.start()?;
    let file = system.as_deref().map(SystemFile::read).transpose()?;
    let indices = Indices::derive(&rules, file.map_or(System::hi_lo(), |file| file.system));
    let edges = (-(within as i32)..=within as i32).map(|count| (count, 100.0 * indices.edge(count.into())));
    let plays = indices.plays().iter().filter(|play| play.true_count.abs() <= within as f64);
    if json {
        let edges = edges.map(|(count, percent)| json!({ "true_count": count, "return_percent": percent }));
        let plays = plays.map(|play| {
            let (hand, up) = (play.row.to_string(), card_name(play.upcard));
            json!({ "hand": hand, "up": up, "action": play.action, "index": play.true_count, "above": play.above })
        });
        return output::json(&json!({
            "rules": rules.to_string(),
            "by_true_count": edges.collect::<Vec<_>>(),
            "insurance": indices.insurance(),
            "plays": plays.collect::<Vec<_>>(),
        }));
    }

    let mut out = output::stdout();
    writeln!(out, "Under {rules}, from the exact odds of the typical shoe at each count:\n")?;
    let mut rows = vec![vec!["true count".into(), "return".into()]];
    rows.extend(edges.map(|(count, percent)| vec![format!("{count:+}"), format!("{percent:+.2}%")]));
    output::table(&mut out, &rows)?;
    writeln!(out)?;
    let mut rows = vec![vec!["hand".into(), "play".into(), "true count".into()]];
    let insure = |index| vec!["any v A".into(), "insure".into(), format!("from {index:+.1}")];
    rows.extend(indices.insurance().map(insure));
    rows.extend(plays.map(|play| {
        let when = format!("{} {:+.1}", if play.above { "from" } else { "below" }, play.true_count);
        vec![format!("{} v {}", play.row, card_name(play.upcard)), play.action.to_string(), when]
    }));
    Ok(output::table(&mut out, &rows)?)
}
