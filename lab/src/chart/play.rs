//! A play as people write it in a chart's cell or a list of indices.

use anyhow::{bail, ensure};
use blackjack_engine::Action::{self, Double, Hit, Split, Stand, Surrender};
use blackjack_engine::wording::excerpt;

const NAMES: [(Action, &[&str]); 5] = [
    (Hit, &["h", "hit", "draw"]),
    (Stand, &["s", "st", "stand", "stay", "stick"]),
    (Double, &["d", "dd", "db", "dbl", "double", "doubledown"]),
    (Split, &["p", "sp", "spl", "split"]),
    // Standing is always allowed, so `Sr` cannot be a play and its fallback.
    (Surrender, &["r", "sr", "su", "sur", "surr", "surrender"]),
];
const FILLERS: [&str; 9] = ["down", "or", "else", "otherwise", "if", "allowed", "possible", "not", "then"];

/// The first choice, and any that is given for when that is not allowed: `ds`, `d/s` or `double or stand`.
pub(crate) fn read_play(text: &str) -> anyhow::Result<(Action, Option<Action>)> {
    ensure!(!text.is_empty(), "The cell is empty.");
    // A chart marks a play that is free, or that gives way to a hit with more cards.
    let text =
        if matches!(text.as_bytes(), [b'd' | b'p', b'f'] | [b'd' | b's', b'3'..=b'7']) { &text[..1] } else { text };
    let named = |word: &str| NAMES.iter().find(|(_, names)| names.contains(&word)).map(|&(action, _)| action);
    let mut words: Vec<_> = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    // `Do not split` must not be read as a split.
    words = (0..).zip(words).filter(|(place, word)| *place == 0 || !FILLERS.contains(word)).map(|it| it.1).collect();
    let choices = match words[..] {
        [word] if let Some(only) = named(word) => Some((only, None)),
        [word] => (1..word.len())
            .filter_map(|at| word.split_at_checked(at))
            .find_map(|(first, second)| Some((named(first)?, Some(named(second)?)))),
        [first, second] => named(first).zip(named(second)).map(|(first, second)| (first, Some(second))),
        _ => None,
    };
    match choices {
        Some((first, second)) if second.is_none_or(|second| first > second.max(Stand)) => Ok((first, second)),
        _ => bail!("'{}' is not a play: H, S, P, Dh, Ds, Rh, Rs or Rp, or a word such as double.", excerpt(text)),
    }
}
