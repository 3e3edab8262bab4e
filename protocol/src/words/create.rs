//! Reads what follows `create`.

use blackjack_engine::wording::{excerpt, nearest, switch};
use blackjack_engine::{Preset, Rules, WantedCard};

use crate::request::{Create, RuleValue};
use crate::{Code, Error};

const SETTINGS: [&str; 10] =
    ["min_bet", "max_bet", "seats", "turn_seconds", "bet_seconds", "private", "hints", "cards", "seed", "chips"];

pub(super) fn read(words: &[String]) -> Result<Create, Error> {
    let mut create = Create::default();
    for word in words {
        match word.split_once('=') {
            Some((key, value)) => set(&mut create, &key.to_lowercase(), value)?,
            None if word.eq_ignore_ascii_case("private") => create.private = Some(true),
            None if create.table.is_none() && word.parse::<Preset>().is_err() => create.table = Some(word.parse()?),
            None => set(&mut create, "preset", word)?,
        }
    }
    Ok(create)
}

/// `A,10,7h`.
pub(super) fn cards(list: &str) -> Result<Vec<WantedCard>, Error> {
    let cards = list.split(',').filter(|card| !card.is_empty()).map(str::parse::<WantedCard>);
    cards.collect::<Result<_, _>>().map_err(|bad| Error::new(Code::BadRequest, bad.to_string()))
}

fn set(create: &mut Create, key: &str, value: &str) -> Result<(), Error> {
    let must_be = |kind: &str| Error::new(Code::BadRules, format!("{key} must be {kind}, not '{}'.", excerpt(value)));
    let number = || value.parse().ok().filter(|number: &f64| number.is_finite()).ok_or_else(|| must_be("a number"));
    let flag = || switch(value).ok_or_else(|| must_be("true or false"));
    match key {
        "table" => create.table = Some(value.parse()?),
        "preset" => {
            let preset = value.parse::<Preset>()?;
            if let Some(first) = create.preset.replace(preset.to_string()) {
                return Err(Error::new(Code::BadRules, format!("Name one preset, not both {first} and {preset}.")));
            }
        }
        "min_bet" => create.min_bet = Some(number()?),
        "max_bet" => create.max_bet = Some(number()?),
        "seats" => create.seats = Some(number()?),
        "turn_seconds" => create.turn_seconds = Some(number()?),
        "bet_seconds" => create.bet_seconds = Some(number()?),
        "private" => create.private = Some(flag()?),
        "hints" => create.hints = Some(flag()?),
        "cards" => create.cards = Some(cards(value)?),
        "seed" => create.seed = Some(value.parse().map_err(|_| must_be("a whole number, 0 or more"))?),
        "chips" => create.chips = Some(number()?),
        _ if Rules::KEYS.contains(&key) => {
            create.rules.get_or_insert_default().insert(key.to_owned(), RuleValue::Word(value.to_lowercase()));
        }
        _ => {
            let meant = nearest(key, Rules::KEYS.iter().copied().chain(SETTINGS)).unwrap_or_default();
            let message = format!("There is no rule or setting '{}'. The nearest is {meant}.", excerpt(key));
            return Err(Error::new(Code::BadRules, message));
        }
    }
    Ok(())
}
