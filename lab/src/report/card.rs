//! A report as one page to print: the chart, the count, the bets and the indices.

use blackjack_engine::{Action, Rank, SystemName};
use blackjack_strategy::{Chart, Deviation, Ramp, Row, System};

use super::Report;
use super::side_bets::Counted;
use crate::chart::{self, List, UPCARDS};
use crate::output::{amount, count};

const SIDE_COUNT: &str = "Expect an ace in each quarter deck, and bet as if each spare ace were a ten.";
const PAIRS: &str = "A pair that is not split follows its total, unless it has an index of its own.";

pub(super) fn draw(report: &Report) -> anyhow::Result<String> {
    let (style, count_name) = (report.style, report.count_name());
    let mut deviations = style.strategy().deviations().to_vec();
    deviations.sort_by_key(|it| {
        (Row::all().position(|row| Some(row) == it.row), UPCARDS.iter().position(|&upcard| upcard == it.upcard))
    });
    let system = style.method().system();
    let aces = system.has_ace_side_count().then(|| SIDE_COUNT.to_owned());
    let mut lists = vec![
        List::new(style.counting_in_words(), tags(system)).with_notes(aces),
        List::new(format!("Bets, by the {count_name}. {}.", style.entry_in_words()), bets(&style.plan().ramp)),
    ];
    if !deviations.is_empty() {
        let heading = format!("Framed cells change with the {count_name}. Surrender, split or double comes first.");
        let chart = style.strategy().chart();
        let notes = [PAIRS].into_iter().chain(chart.index_notes()).map(String::from);
        lists.push(List::new(heading, deviations.iter().map(|it| departure(it, chart)).collect()).with_notes(notes));
    }
    let side_bets: Vec<_> = report.side_bets.iter().map(Counted::in_short).collect();
    if !side_bets.is_empty() {
        lists.push(List::new(format!("Side bets, by the {count_name}."), side_bets));
    }
    // A line may end after any comma, since a plan is read the same with a space there.
    let (spaced, width) = (style.plan().to_string().replace(',', ", "), textwrap::Options::new(110));
    let lines = textwrap::wrap(&spaced, width.word_splitter(textwrap::WordSplitter::NoHyphenation));
    let lines = lines.iter().map(|line| line.replace(", ", ","));
    lists.push(List::new("The plan, for the trainer or for --plan".into(), Vec::new()).with_notes(lines));
    chart::draw(style.strategy().chart(), "Counting strategy", &report.rules, &deviations, &lists)
}

/// Each tag with its cards, the highest first.
fn tags(system: &System) -> Vec<String> {
    let tags = system.tags_as_written();
    let cards = UPCARDS.into_iter().flat_map(|rank| match rank {
        Rank::Seven if system.name() == Some(SystemName::Red7) => vec![(1.0, "red 7"), (0.0, "black 7")],
        _ => vec![(tags[usize::from(rank.value() - 1)], rank.value_label())],
    });
    let mut cards: Vec<_> = cards.collect();
    cards.sort_by(|a, b| b.0.total_cmp(&a.0));
    let line = |alike: &[(f64, &str)]| {
        format!("{} for {}", count(alike[0].0), alike.iter().map(|card| card.1).collect::<Vec<_>>().join(", "))
    };
    cards.chunk_by(|a, b| a.0 == b.0).map(line).collect()
}

fn bets(ramp: &Ramp) -> Vec<String> {
    let first = ramp.steps().first().map_or("always".into(), |step| format!("below {}:", count(step.0)));
    let whens = [first].into_iter().chain(ramp.steps().iter().map(|step| format!("from {}:", count(step.0))));
    let line = |(when, stake)| format!("{when} {}{}", super::hands(stake), amount(ramp.amount(stake)));
    whens.zip(ramp.stakes()).map(line).collect()
}

/// An index, put as the side of it on which the chart is wrong: `12 v 4: hit below 0`.
fn departure(deviation: &Deviation, chart: &Chart) -> String {
    let &Deviation { row, upcard, action, index, above, .. } = deviation;
    let is_in_chart = row.is_some_and(|row| chart.cell(row, upcard).takes(action));
    let play = match action {
        _ if !is_in_chart => action.to_string(),
        Action::Stand => "hit".into(),
        _ => format!("no {action}"),
    };
    let (hand, when) =
        (row.map_or("any".into(), |row| row.to_string()), if above == is_in_chart { "below" } else { "from" });
    format!("{hand} v {}: {play} {when} {}", upcard.value_label(), count(index))
}
