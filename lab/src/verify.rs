//! `verify`: checks every shoe in a client's log.

use std::collections::HashSet;
use std::fs::File;
use std::io::{BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use blackjack_protocol::{Audit, Finding, Hex32, Message, Verdict, printable};
use serde_json::json;

use crate::output::{self, BOLD};

/// Far longer than anything that a server sends.
const LONGEST_LINE: u64 = 1 << 24;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A log written by `blackjack --log FILE`
    file: PathBuf,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(Args { file, json }: Args) -> anyhow::Result<()> {
    let (verdicts, withheld) = audit(&file).with_context(|| format!("Cannot read {file:?}"))?;
    let count = |is: fn(&Finding) -> bool| verdicts.iter().filter(|verdict| is(&verdict.finding)).count();
    let fair = count(|finding| matches!(finding, Finding::Fair { .. }));
    let failed = count(|finding| matches!(finding, Finding::Failed { .. }));
    let unrevealed = count(|finding| matches!(finding, Finding::Unrevealed { .. }));
    let written = if json {
        output::json(&json!({ "fair": fair, "failed": failed, "unrevealed": unrevealed, "shoes": verdicts }))
    } else {
        print(&verdicts, &format!("Shoes: {fair} fair, {unrevealed} not yet revealed, {failed} wrong."))
    };
    // A reader that stops early must not turn a failure into a success.
    ensure!(failed == 0, "The log does not match what the server promised.");
    let is_waiting = |verdict: &&Verdict| matches!(verdict.finding, Finding::Unrevealed { .. });
    if let Some(shoe) = verdicts.iter().filter(is_waiting).filter_map(|it| it.shoe).find(|it| withheld.contains(it)) {
        bail!("Shoe {shoe:.8} was retired while you were there, and the server did not show its seed.");
    }
    ensure!(count(|finding| matches!(finding, Finding::Fair { cards: 1.., .. })) > 0, "No card could be checked.");
    written
}

fn print(verdicts: &[Verdict], summary: &str) -> anyhow::Result<()> {
    let mut out = output::stdout();
    for verdict in verdicts {
        writeln!(out, "{verdict}")?;
        if let (Finding::Unrevealed { .. }, Some(shoe)) = (&verdict.finding, verdict.shoe) {
            writeln!(out, "  Once it is retired, ask for its seed with the same --log:\n  shoe {shoe}")?;
        }
    }
    Ok(writeln!(out, "{BOLD}{summary}{BOLD:#}")?)
}

/// Follows which shoes' seeds have fallen due. A seed is shown once the round in which its shoe is retired is over.
#[derive(Default)]
struct Seeds {
    in_use: Option<Hex32>,
    /// Each with the rounds that have ended since.
    retired: Vec<(Hex32, u8)>,
    overdue: HashSet<Hex32>,
}

impl Seeds {
    fn observe(&mut self, message: &Message) {
        match message {
            Message::Table(table) if table.shoe.is_some_and(|it| Some(it.shoe) == self.in_use) => {}
            Message::Table(table) => (self.in_use, self.retired) = (table.shoe.map(|it| it.shoe), Vec::new()),
            Message::Shuffle { shoe, .. } => {
                self.retired.extend(std::mem::replace(&mut self.in_use, *shoe).map(|old| (old, 0)));
            }
            Message::RoundOver { .. } => {
                self.retired.iter_mut().for_each(|(_, rounds)| *rounds += 1);
                self.overdue.extend(self.retired.extract_if(.., |(_, rounds)| *rounds > 1).map(|(shoe, _)| shoe));
            }
            _ => {}
        }
    }
}

/// The verdicts, and the shoes whose seeds fell due.
fn audit(path: &Path) -> anyhow::Result<(Vec<Verdict>, HashSet<Hex32>)> {
    let mut log = BufReader::new(File::open(path)?);
    let (mut audit, mut seeds, mut is_log) = (Audit::default(), Seeds::default(), false);
    for number in 1u64.. {
        let mut line = String::new();
        let length = log.by_ref().take(LONGEST_LINE).read_line(&mut line).with_context(|| format!("line {number}"))?;
        ensure!((length as u64) < LONGEST_LINE, "line {number} is too long to be a server's");
        let text = line.trim_start_matches('\u{FEFF}').trim();
        match Audit::read(text) {
            _ if length == 0 => break,
            _ if text.is_empty() => {}
            Ok(message) => {
                is_log |= message != Message::Unknown;
                audit.observe(&message);
                seeds.observe(&message);
                ensure!(
                    audit.is_complete(),
                    "by line {number} it holds more than can be checked at once. Split it before a `hello`"
                );
            }
            Err(error) if error.is_eof() && is_log && !line.ends_with('\n') => {
                writeln!(std::io::stderr(), "The last line is cut short, and is left out.")?;
            }
            Err(error) => bail!("line {number} is not a server's message ({:.200})", printable(&error.to_string())),
        }
    }
    ensure!(is_log, "it holds no messages from a server. Record a log with: blackjack --log FILE");
    Ok((audit.report(), seeds.overdue))
}
