//! Reads what follows `drill`, `chart` and `odds`.

use blackjack_engine::wording::{excerpt, near_miss};
use blackjack_engine::{Preset, Rules, SystemName, UnknownSystem, WantedCard};

use super::arguments::Arguments;
use super::create;
use crate::message::DrillKind;
use crate::request::{AskChart, AskOdds, Create, StartDrill, StartExam};
use crate::{Code, Error};

const KINDS: [(&str, DrillKind); 9] = [
    ("basic", DrillKind::Basic),
    ("indices", DrillKind::Indices),
    ("index", DrillKind::Indices),
    ("count", DrillKind::Count),
    ("counting", DrillKind::Count),
    ("truecount", DrillKind::TrueCount),
    ("learn", DrillKind::Learn),
    ("weak", DrillKind::Weak),
    ("exam", DrillKind::Exam),
];

const PARTS: [&str; 7] = ["all", "hard", "soft", "pair", "pairs", "surrender", "free"];

/// Takes all the words as a counting system's name, such as `hi-opt-2`, `red 7` or `system=zen`.
pub(super) fn system(given: &mut Arguments) -> Result<Option<SystemName>, Error> {
    let name = given.take_keyed("system").into_iter().chain(given.take_all()).collect::<Vec<_>>().join(" ");
    (!name.is_empty()).then(|| read_system(&name)).transpose()
}

fn read_system(name: &str) -> Result<SystemName, Error> {
    name.parse().map_err(|unknown: UnknownSystem| Error::new(Code::BadRequest, unknown.to_string()))
}

/// Takes a system's name, which is up to three words long, from among others.
fn take_system(words: &mut Vec<String>) -> Option<SystemName> {
    let mut spans =
        (0..words.len()).flat_map(|start| (start + 1..=words.len().min(start + 3)).rev().map(move |end| start..end));
    let (span, system) = spans.find_map(|span| Some((span.clone(), words[span].join(" ").parse().ok()?)))?;
    words.drain(span);
    Some(system)
}

pub(super) fn drill(given: &mut Arguments) -> Result<StartDrill, Error> {
    let mut drill = StartDrill {
        part: given.take_keyed("part"),
        show: given.take_keyed("show"),
        length: given.keyed("length")?,
        seconds: given.take_keyed("seconds").map(|seconds| given.number("seconds", &seconds)).transpose()?,
        seed: given.keyed("seed")?,
        system: given.take_keyed("system").map(|name| read_system(&name)).transpose()?,
        ..StartDrill::default()
    };
    let named = given.take_keyed("kind");
    let (Create { preset, rules, .. }, mut others) = rules(given, false)?;
    drill.system = drill.system.or_else(|| take_system(&mut others));
    let others = named.into_iter().chain(others).collect::<Vec<_>>().join(" ").to_lowercase();
    for word in others
        .replace("weak spots", "weak")
        .replace("true count", "truecount")
        .replace("true-count", "truecount")
        .split_whitespace()
    {
        match (KINDS.iter().find(|(name, _)| *name == word), drill.kind) {
            (Some(&(_, kind)), None) => drill.kind = Some(kind),
            (None, Some(DrillKind::Count)) if drill.show.is_none() => drill.show = Some(word.into()),
            (None, _) if drill.part.is_none() && PARTS.contains(&word) => drill.part = Some(word.into()),
            _ => {
                let advice = match near_miss(word, KINDS.iter().map(|(name, _)| *name).chain(PARTS)) {
                    Some(meant) if meant != word => format!("Did you mean {meant}?"),
                    _ => "Type help drill for the choices.".to_owned(),
                };
                return Err(Error::new(
                    Code::BadRequest,
                    format!("'{}' does not fit a drill. {advice}", excerpt(word)),
                ));
            }
        }
    }
    Ok(StartDrill { preset, rules, ..drill })
}

/// With any game that follows it.
pub(super) fn learn(given: &mut Arguments) -> Result<StartDrill, Error> {
    let AskChart { preset, rules } = chart(given)?;
    Ok(StartDrill { kind: Some(DrillKind::Learn), preset, rules, ..StartDrill::default() })
}

pub(super) fn exam(given: &mut Arguments) -> Result<StartExam, Error> {
    let (shoes, players, seed) = (given.keyed("shoes")?, given.keyed("players")?, given.keyed("seed")?);
    let seconds = given.take_keyed("seconds").map(|seconds| given.number("seconds", &seconds)).transpose()?;
    let AskChart { preset, rules } = chart(given)?;
    Ok(StartExam { shoes, players, seconds, preset, rules, seed })
}

pub(super) fn chart(given: &mut Arguments) -> Result<AskChart, Error> {
    let (Create { preset, rules, .. }, others) = rules(given, false)?;
    // What is left is refused as a preset, with their names.
    others.iter().try_for_each(|word| word.parse::<Preset>().map(drop))?;
    Ok(AskChart { preset, rules })
}

/// `A 7 vs 9`, `A7 vs 9`, `A,7 9`, `soft 18 against 9`, `16 v T`, `pair-8-6` or `insurance`.
pub(super) fn odds(given: &mut Arguments) -> Result<AskOdds, Error> {
    let (Create { preset, rules, .. }, others) = rules(given, true)?;
    let said = others.join(" ").to_lowercase().replace("against a ", "against ");
    let is_filler = |word: &&str| ["", "v", "vs", "vs.", "versus", "against", "an", "of"].contains(word);
    let words = said.split([' ', ',', '-']).filter(|word| !is_filler(word));
    let words = words.map(|word| if matches!(word, "ace" | "aces") { "a" } else { word });
    let (index, words): (Vec<&str>, Vec<_>) = words.flat_map(ranks_apart).partition(|&word| word == "index");
    let asked = AskOdds { preset, rules, index: (!index.is_empty()).then_some(true), ..AskOdds::default() };
    let cell = match words[..] {
        ["insurance"] | ["hard" | "soft" | "pair", _, _] | ["free" | "doubled", "hard" | "soft" | "pair", _, _] => {
            words.join("-")
        }
        [kind @ ("free" | "doubled"), total, upcard] => format!("{kind}-hard-{total}-{upcard}"),
        [total, upcard] if total.parse::<u8>().is_ok() => format!("hard-{total}-{upcard}"),
        [_, _, .., upcard] => {
            let cards = create::cards(&words[..words.len() - 1].join(","))?;
            return Ok(AskOdds { cards: Some(cards), upcard: create::cards(upcard)?.pop(), ..asked });
        }
        _ => return Err(Error::new(Code::BadRequest, "Name a hand and the dealer's card, as in: odds A 7 vs 9")),
    };
    Ok(AskOdds { cell: Some(cell), ..asked })
}

/// `a7` and `88` are two cards, while `16` is a total and `as` is one card.
fn ranks_apart(word: &str) -> Vec<&str> {
    let is_rank = |text: &str| text.parse::<WantedCard>().is_ok();
    match word.split_at_checked(1) {
        Some((first, second)) if is_rank(first) && is_rank(second) => {
            vec![first, second]
        }
        _ => vec![word],
    }
}

/// Takes all the words: the preset and rules among them, and those with no key that are not.
fn rules(given: &mut Arguments, among_cards: bool) -> Result<(Create, Vec<String>), Error> {
    let is_rule =
        |word: &String| word.contains('=') || word.parse::<Preset>().is_ok() || is_short_rule(word, among_cards);
    let (rules, others): (Vec<_>, _) = create::with_presets_joined(&given.take_all()).into_iter().partition(is_rule);
    for key in rules.iter().filter_map(|word| Some(word.split_once('=')?.0.to_lowercase())) {
        if key != "preset" && !Rules::KEYS.contains(&key.as_str()) {
            // The rules refuse it with the nearest of their own keys, and not of a table's settings.
            Rules::default().with([(&key, "")])?;
        }
    }
    Ok((create::read(&rules)?, others))
}

/// In `odds`, `6d` is the six of diamonds.
fn is_short_rule(word: &str, among_cards: bool) -> bool {
    Rules::unabbreviate(word).is_some() && !(among_cards && word.parse::<WantedCard>().is_ok())
}
