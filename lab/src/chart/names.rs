//! How rows and upcards are named in files and in JSON.

use anyhow::Context;
use blackjack_engine::Rank;
use blackjack_engine::wording::excerpt;
use blackjack_strategy::Row;

/// A part of the chart, as the kind of row that a bare number stands for in it.
pub(crate) type Section = fn(u8) -> Row;

const SECTIONS: [(&[&str], Section); 3] = [
    (&["hard", "h"], Row::Hard),
    (&["soft", "s"], Row::Soft),
    (&["pairs of", "pair of", "pairs", "pair", "splitting", "splits", "split", "p"], Row::Pair),
];

/// A card's value, with an ace as 1.
fn pips(name: &str) -> Option<u8> {
    const WORDS: [&str; 13] =
        ["ace", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "jack", "queen", "king"];
    match name {
        "a" | "11" => Some(1),
        "10" | "t" | "j" | "q" | "k" => Some(10),
        _ if let Some(place) = WORDS.iter().position(|&word| word == name) => Some(10.min(place as u8 + 1)),
        _ => name.parse().ok().filter(|pips| *pips > 0 && name.len() == 1),
    }
}

/// A rank with no suit, in figures or in words. A face card is read as a ten.
pub(crate) fn read_card(name: &str) -> anyhow::Result<Rank> {
    let text = name.trim().to_lowercase();
    let bare = ["dealer", "vs", "v"].iter().find_map(|word| text.strip_prefix(word)).unwrap_or(&text);
    let mut values = bare.trim_start_matches([' ', '_', '.']).split('/').map(|card| pips(card.trim()));
    let value = values.next().flatten().filter(|&first| values.all(|other| other == Some(first)));
    let value = value.with_context(|| format!("'{}' is not a rank: A, 2 to 9, or T.", excerpt(name)))?;
    Ok(Rank::ALL[usize::from(value - 1)])
}

/// `hard 16`, `soft 18` or `pair 8`.
pub(crate) fn row_name(row: Row) -> String {
    let (section, name) = row.place();
    format!("{section} {name}")
}

/// The section that a title such as `soft totals` begins.
pub(crate) fn read_section(title: &str) -> Option<Section> {
    let words: Vec<_> = title.split(|c: char| !c.is_alphabetic()).filter(|word| word.len() > 1).collect();
    let mut named = SECTIONS.iter().filter(|(names, _)| names.iter().any(|name| words.contains(name)));
    named.next().filter(|_| named.next().is_none()).map(|&(_, section)| section)
}

/// The rows that a label in lower case stands for: `hard 16`, `a7`, `8:8`, `13-16` or `17+`. They may have no choice,
/// as hard 21 has none. A bare number is of the `section`.
pub(crate) fn read_rows(label: &str, section: Section) -> anyhow::Result<Vec<Row>> {
    let rows = range(label.trim(), section).filter(|rows| !rows.is_empty());
    rows.with_context(|| format!("'{}' is not a hand, such as 16, soft 18, A7, pair 8 or 88.", excerpt(label)))
}

fn range(label: &str, section: Section) -> Option<Vec<Row>> {
    let through = |first: Row, last: Row| {
        let ((kind, first), (_, last)) = (parts(first), parts(last));
        (first.min(last)..=first.max(last)).map(kind).filter(|&row| exists(row)).collect()
    };
    let with = |names: &[&str], end: u8| {
        let rest = names.iter().find_map(|name| label.strip_suffix(name).or(label.strip_prefix(name)))?;
        let row = hand(rest, section)?;
        Some(through(row, parts(row).0(end)))
    };
    let up = || with(&["+", ">=", "≥", "or more", "or higher", "and up", "and above", "or above"], 21);
    let down = || with(&["-", "<=", "≤", "or less", "or lower", "and under", "and below", "or below"], 2);
    let between = || {
        let (first, last) = label.split_once(" to ").or(label.split_once('-'))?;
        let first = hand(first, section)?;
        let last = hand(last, parts(first).0).filter(|&last| last.place().0 == first.place().0)?;
        // `8-8` and `10-6` are two cards, and `5-8` is four totals.
        (parts(first).1 < parts(last).1 || parts(last).1 > 10).then(|| through(first, last))
    };
    up().or_else(down).or_else(between).or_else(|| Some(vec![hand(label, section)?]))
}

fn parts(row: Row) -> (Section, u8) {
    match row {
        Row::Hard(total) => (Row::Hard, total),
        Row::Soft(total) => (Row::Soft, total),
        Row::Pair(value) => (Row::Pair, value),
    }
}

fn exists(row: Row) -> bool {
    matches!(row, Row::Hard(2..=21) | Row::Soft(12..=21) | Row::Pair(1..=10))
}

fn hand(label: &str, section: Section) -> Option<Row> {
    let is_gap = |c: char| c.is_whitespace() || ",:;-_/&'()[]".contains(c);
    let label = label.trim_matches(is_gap);
    let named = SECTIONS.iter().find_map(|&(names, section)| {
        let after = |name: &&str| label.strip_suffix(name).filter(|_| name.len() > 1);
        let rest = names.iter().find_map(|name| label.strip_prefix(name).or_else(|| after(name)))?;
        unnamed(rest.trim_matches(is_gap), section, is_gap)
    });
    named.or_else(|| unnamed(label, section, is_gap)).filter(|&row| exists(row))
}

fn unnamed(text: &str, section: Section, is_gap: impl Fn(char) -> bool) -> Option<Row> {
    let single = match section(0) {
        Row::Pair(_) => pips(text.trim_end_matches(['s', '\''])),
        _ => text.parse().ok().filter(|&total| total <= 21),
    };
    // `8s` and `aces` are pairs anywhere, but `18s` could be a soft total.
    let plural = || Some(Row::Pair(pips(text.strip_suffix('s')?.trim_end_matches('\''))?));
    let two_cards = || {
        let mut cuts = (1..text.len()).filter_map(|at| text.split_at_checked(at));
        let (first, second) =
            cuts.find_map(|(first, second)| Some((pips(first)?, pips(second.trim_start_matches(&is_gap))?)))?;
        match (first.min(second), first.max(second)) {
            _ if first == second => Some(Row::Pair(first)),
            // Only a pair is written as two bare figures.
            _ if text.bytes().all(|byte| byte.is_ascii_digit()) => None,
            (1, other) => Some(Row::Soft(11 + other)),
            _ => Some(Row::Hard(first + second)),
        }
    };
    single.map(section).or_else(plural).or_else(two_cards)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hands_are_read_as_people_write_them() {
        use Row::*;
        let cases: [(&[&str], &[Row]); 10] = [
            (&["16", "hard 16", "h16", "hard_16", "16 hard", "10,6", "10-6", "t6"], &[Hard(16)]),
            (&["a7", "a, 7", "a-7", "7,a", "s18", "soft 18", "ace seven"], &[Soft(18)]),
            (&["88", "8:8", "8-8", "8 8", "p8", "p8,8", "pair of 8s", "8's"], &[Pair(8)]),
            (&["aa", "a,a", "pa a", "pair a", "aces", "11,11"], &[Pair(1)]),
            (&["1010", "tt", "10, 10", "p10", "pair t", "k,q"], &[Pair(10)]),
            (&["11"], &[Hard(11)]),
            (&["a10", "at"], &[Soft(21)]),
            (&["19+", "19-21", "21-19", "19 or more", ">=19", "hard 19 to 21"], &[Hard(19), Hard(20), Hard(21)]),
            (&["a2-a3", "a,2 - a,3", "soft 13-14"], &[Soft(13), Soft(14)]),
            (&["2,2-3,3", "22-33"], &[Pair(2), Pair(3)]),
        ];
        for (labels, rows) in cases {
            labels.iter().for_each(|label| assert_eq!(read_rows(label, Hard).unwrap(), rows, "{label}"));
        }
        assert_eq!(read_rows("18", Soft).unwrap(), [Soft(18)]);
        assert_eq!(read_rows("16", Pair).ok(), None);
        ["27", "", "soft 5", "18s", "total", "é1"].iter().for_each(|it| assert!(read_rows(it, Hard).is_err(), "{it}"));
    }
}
