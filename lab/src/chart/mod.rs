//! `chart`: basic strategy for a terminal, a spreadsheet or a printer.

mod file;
mod names;
mod play;
mod price;
mod svg;

use std::io::Write;
use std::path::PathBuf;

use blackjack_engine::{Action, Rank, Rules};
use blackjack_protocol::words::game_name;
use blackjack_strategy::trainer::{Sheet, SheetCell};
use blackjack_strategy::{Analysis, Chart};
use clap::builder::styling::{AnsiColor, Style};
use serde_json::json;

pub(crate) use file::read;
pub(crate) use names::{read_card, read_rows, read_section, row_name};
pub(crate) use play::read_play;
pub(crate) use svg::{List, draw};

use self::price::Price;
use crate::options::{Common, file_to_write};
use crate::output::{self, BOLD};

#[derive(clap::Args)]
#[command(after_help = "For a chart with a counter's indices and bets, use: report --card FILE.svg")]
pub(crate) struct Args {
    /// Write the chart to this .svg or .csv file instead
    #[arg(long, value_name = "FILE", value_parser = file_to_write(&["svg", "csv"]))]
    out: Option<PathBuf>,
    /// Show and price your own chart: the dealer's cards across the top, and the hands down the side
    #[arg(long, value_name = "FILE.csv")]
    strategy: Option<PathBuf>,
    #[command(flatten)]
    common: Common,
}

pub(crate) const UPCARDS: [Rank; 10] = {
    use Rank::*;
    [Two, Three, Four, Five, Six, Seven, Eight, Nine, Ten, Ace]
};
const KEY: [Action; 5] = [Action::Hit, Action::Stand, Action::Double, Action::Split, Action::Surrender];
const FOOTNOTE: &str = "A small letter is the play when the first is not allowed.";

pub(crate) fn run(Args { out, strategy, common: Common { rules, json } }: Args) -> anyhow::Result<()> {
    let analysis = Analysis::of(&rules);
    let own = strategy.as_deref().map(|path| read(path, analysis.chart(), &rules)).transpose()?;
    let chart = own.as_ref().unwrap_or(analysis.chart());
    let name = if own.is_some() { "Your strategy" } else { "Basic strategy" };
    let title = format!("{name} for {}", game_name(&rules));
    if let Some(path) = &out {
        let is_csv = path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("csv"));
        output::save(path, &if is_csv { file::write(chart, &rules)? } else { draw(chart, name, &rules, &[], &[])? })?;
    }
    let price = own.as_ref().map(|own| Price::of(own, analysis.chart(), &rules));
    if json {
        let mut object = as_json(chart, &rules);
        price.inspect(|price| price.add_to(&mut object));
        return output::json(&object);
    }
    let mut screen = output::stdout();
    match out {
        Some(path) => writeln!(screen, "{title} is in {}.", path.display())?,
        None => print(&mut screen, chart, &title, &rules)?,
    }
    Ok(price.map_or(Ok(()), |price| price.print(&mut screen))?)
}

fn letter(action: Action) -> char {
    match action {
        Action::Hit => 'H',
        Action::Double => 'D',
        Action::Split => 'P',
        Action::Surrender => 'R',
        _ => 'S',
    }
}

fn first_choice(cell: &SheetCell) -> Action {
    cell.choices.first().copied().unwrap_or(Action::Stand)
}

/// What a section's chart is for, unless it is the usual one, and its name there.
fn headings(cell: &SheetCell) -> (Option<&'static str>, &str) {
    match cell.section.split_once('-') {
        Some(("free", part)) => (Some("On a free hand"), part),
        Some((_, part)) => (Some("After a double"), part),
        None => (None, &cell.section),
    }
}

fn notes(chart: &Chart, rules: &Rules, declines_insurance: bool) -> Vec<String> {
    let first = format!("{FOOTNOTE}{}", if declines_insurance { " Never insure." } else { "" });
    [first].into_iter().chain(Sheet::keys(rules).map(String::from)).chain(chart.notes_under(rules)).collect()
}

fn style(action: Action) -> Style {
    let colour = match action {
        Action::Hit => AnsiColor::BrightWhite,
        Action::Double => AnsiColor::BrightGreen,
        Action::Split => AnsiColor::BrightCyan,
        Action::Surrender => AnsiColor::BrightRed,
        _ => AnsiColor::BrightYellow,
    };
    AnsiColor::Black.on(colour)
}

fn print(out: &mut impl Write, chart: &Chart, title: &str, rules: &Rules) -> std::io::Result<()> {
    writeln!(out, "{title}, by the dealer's upcard\n{}", output::rules(rules))?;
    for row in Sheet::new(chart, rules).sections().flat_map(|rows| rows.enumerate()) {
        let (place, cells @ [first, ..]) = row else { continue };
        if let (0, (purpose, section)) = (place, headings(first)) {
            purpose.filter(|_| section == "hard").map_or(Ok(()), |purpose| writeln!(out, "\n{purpose}"))?;
            let heading = UPCARDS.map(|upcard| format!(" {:<3}", upcard.value_label())).concat();
            writeln!(out, "\n{BOLD}{section:>5} {}{BOLD:#}", heading.trim_end())?;
        }
        write!(out, "{BOLD}{:>5}{BOLD:#} ", first.hand)?;
        for cell in cells {
            let style = style(first_choice(cell));
            write!(out, "{style} {:<3}{style:#}", cell.code)?;
        }
        writeln!(out)?;
    }
    let key = KEY.map(|action| format!("{0} {1} {0:#} {action}", style(action), letter(action)));
    writeln!(out, "\n{}", key.join("  "))?;
    notes(chart, rules, rules.insurance())
        .iter()
        .try_for_each(|note| writeln!(out, "{}", textwrap::fill(note, 100)))?;
    writeln!(out, "Off the top of a full shoe, this chart returns {:+.4}%.", chart.return_percent(rules))
}

/// Each cell is its actions, the first choice first. `hit_from` has the cells in which a longer hand hits.
fn as_json(chart: &Chart, rules: &Rules) -> serde_json::Value {
    let mut object = json!({ "rules": rules.to_string(), "return_percent": chart.return_percent(rules) });
    let sheet = Sheet::new(chart, rules);
    for (row, cell) in sheet.cells.iter().filter_map(|cell| Some((cell.id.row()?, cell))) {
        let (section, name) = (cell.section.replace('-', "_"), row.place().1);
        object[&section][&name][cell.upcard] = json!(cell.choices);
        if let Some(cards) = cell.code.chars().find_map(|letter| letter.to_digit(10)) {
            object["hit_from"][&section][&name][cell.upcard] = cards.into();
        }
    }
    object["notes"] = sheet.notes.into();
    object
}
