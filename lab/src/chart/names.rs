//! How rows and upcards are named in files and in JSON.

use anyhow::Context;
use blackjack_engine::wording::excerpt;
use blackjack_engine::{Rank, WantedCard};
use blackjack_strategy::Row;

pub(crate) fn card_name(rank: Rank) -> &'static str {
    if rank.value() == 10 { "T" } else { rank.label() }
}

/// A rank with no suit. A face card is read as a ten.
pub(crate) fn read_card(name: &str) -> anyhow::Result<Rank> {
    let card = name.parse::<WantedCard>().ok().filter(|&card| card == card.rank().into());
    let card = card.with_context(|| format!("'{}' is not a rank: A, 2 to 9, or T.", excerpt(name)))?;
    Ok(card.rank().min(Rank::Ten))
}

/// A row's section, and its name there: the total, or the card that is paired.
pub(crate) fn place(row: Row) -> (&'static str, String) {
    match row {
        Row::Hard(total) => ("hard", total.to_string()),
        Row::Soft(total) => ("soft", total.to_string()),
        Row::Pair(value) => ("pair", card_name(Rank::ALL[usize::from(value - 1)]).into()),
    }
}

/// `hard 16`, `soft 18` or `pair 8`.
pub(crate) fn row_name(row: Row) -> String {
    let (section, name) = place(row);
    format!("{section} {name}")
}

/// Reads a row as a file names it, or as a chart prints it: `16`, `A,7` or `8,8`.
pub(crate) fn read_row(name: &str) -> anyhow::Result<Row> {
    let bare = |name: &str| name.to_lowercase().split_whitespace().collect::<String>().replace("10", "t");
    let row = Row::all().find(|&row| [row_name(row), row.to_string()].iter().any(|its| bare(its) == bare(name)));
    row.with_context(|| {
        format!("'{}' is not a hand: hard 5 to hard 20, soft 13 to soft 20, or pair 2 to pair A.", excerpt(name))
    })
}
