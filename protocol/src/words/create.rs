//! Reads what follows `create` and `tournament`.

use blackjack_engine::wording::{excerpt, near_miss, switch};
use blackjack_engine::{Description, Preset, Rules, WantedCard};

use crate::request::{Create, CreateTournament, Raise, RuleValue};
use crate::{Code, Error};

/// Words that are no key, preset or short rule make the table's name: `Friday night` is `Friday-night`.
pub(super) fn read(words: &[String]) -> Result<Create, Error> {
    let words = &with_presets_joined(words);
    refuse_other_games(words)?;
    let (mut create, mut name) = (Create::default(), Vec::new());
    let resembles_preset = |word| near_miss(word, Preset::ALL.iter().map(|preset| preset.name())).is_some();
    for word in words {
        match word.split_once('=') {
            Some((key, value)) => set(&mut create, &key.to_lowercase(), value)?,
            None if let Some(meant) = Rules::unabbreviate(word) => {
                meant.into_iter().try_for_each(|(key, value)| set(&mut create, key, value))?;
            }
            None if word.eq_ignore_ascii_case("private") => create.private = Some(true),
            None if word.parse::<Preset>().is_ok() || create.table.is_some() => set(&mut create, "preset", word)?,
            None if !name.is_empty() && resembles_preset(word) => set(&mut create, "preset", word)?,
            None if !name.is_empty() && resembles_rule(word) => {
                let (word, name) = (excerpt(word), excerpt(&format!("{}-{word}", name.join("-"))));
                let message = format!(
                    "'{word}' is no rule as it stands: type help rules for how to write one. As part of the table's name, write {name}."
                );
                return Err(Error::new(Code::BadRules, message));
            }
            None => name.push(word.as_str()),
        }
    }
    match name.join("-") {
        name if name.is_empty() => {}
        name if name.parse::<Preset>().is_ok() => set(&mut create, "preset", &name)?,
        name => _ = create.table.get_or_insert(name.parse()?),
    }
    if let Some(rules) = create.rules.as_mut().filter(|_| create.preset.is_none() && Rules::is_whole_game(words)) {
        let is_early = rules.get("early_surrender").is_some_and(|kind| kind.to_string() != "none");
        rules.entry("surrender".into()).or_insert(RuleValue::Word(is_early.to_string()));
    }
    Ok(create)
}

/// Makes one word of `free bet` and of `spanish 21`.
pub(super) fn with_presets_joined(words: &[String]) -> Vec<String> {
    let is_one = |first: &String, second: &String| {
        matches!(format!("{first}-{second}").parse(), Ok(Preset::FreeBet | Preset::Spanish21))
    };
    words.chunk_by(is_one).map(|words| words.join("-")).collect()
}

/// A game that is not offered would otherwise pass into the name, and open ordinary blackjack.
fn refuse_other_games(words: &[String]) -> Result<(), Error> {
    const GAMES: &str =
        "switch blackjackswitch pontoon doubleexposure superfun superfun21 zappit doubleattack baccarat roulette";
    let bare = |typed: &str| typed.to_lowercase().replace(['-', '_'], "");
    let mut phrases = words.windows(2).chain(words.chunks(1)).map(|words| words.join("-"));
    let is_other = |typed: &String| typed.parse::<Preset>().is_err() && GAMES.split(' ').any(|it| it == bare(typed));
    let Some(game) = phrases.find(is_other) else { return Ok(()) };
    let offered: Vec<_> = Preset::ALL.iter().map(|preset| preset.name()).collect();
    let (game, offered) = (excerpt(&game), offered.join(", "));
    let message = format!("The game '{game}' is not offered. The games are {offered}. As a name, write table={game}.");
    Err(Error::new(Code::BadRules, message))
}

/// `charlie`, `2deck` or `21+3`, which would otherwise pass into the name and leave the rules unchanged.
fn resembles_rule(word: &str) -> bool {
    let is_mixed = word.contains(|c: char| c.is_ascii_digit()) && !word.chars().all(|c| c.is_ascii_digit());
    is_mixed || Rules::KEYS.iter().any(|key| key.eq_ignore_ascii_case(word))
}

/// The keys of the format are taken out, and the rest is read as for a table.
pub(super) fn tournament(words: Vec<String>) -> Result<CreateTournament, Error> {
    let (mut format, mut rest) = (CreateTournament::default(), Vec::new());
    for word in words {
        let (key, value) = word.split_once('=').unwrap_or_default();
        let key = key.to_lowercase();
        let number = |value: &str| {
            let must_be = || Error::new(Code::BadRules, format!("{key} takes numbers, not '{}'.", excerpt(value)));
            value.parse().ok().filter(|number: &f64| number.is_finite()).ok_or_else(must_be)
        };
        match key.as_str() {
            "rounds" => format.rounds = Some(number(value)?),
            "advance" => format.advance = Some(number(value)?),
            "late_entry" => format.late_entry = Some(number(value)?),
            "eliminate" => format.eliminate = Some(list(value).map(number).collect::<Result<_, _>>()?),
            "raise" => format.raise = Some(list(value).map(raise).collect::<Result<_, _>>()?),
            "everyone" => format.everyone = switch(value),
            "" if word.eq_ignore_ascii_case("everyone") => format.everyone = Some(true),
            "name" => rest.push(format!("table={value}")),
            _ => match near_miss(&key, CreateTournament::FORMAT.iter().map(Description::key)) {
                Some(meant) if meant != key && !Rules::KEYS.contains(&key.as_str()) => {
                    let message = format!("There is no rule or setting '{}'. The nearest is {meant}.", excerpt(&key));
                    return Err(Error::new(Code::BadRules, message));
                }
                _ => rest.push(word),
            },
        }
    }
    let CreateTournament { rounds, advance, eliminate, raise, late_entry, everyone, .. } = format;
    Ok(CreateTournament { rounds, advance, eliminate, raise, late_entry, everyone, ..read(&rest)?.into() })
}

fn list(typed: &str) -> impl Iterator<Item = &str> {
    typed.split(',').filter(|item| !item.is_empty())
}

/// `5:25`.
fn raise(typed: &str) -> Result<Raise, Error> {
    let read = |(round, bet): (&str, &str)| Some(Raise { round: round.parse().ok()?, min_bet: bet.parse().ok()? });
    typed.split_once(':').and_then(read).ok_or_else(|| {
        Error::new(Code::BadRules, format!("raise takes rounds and bets, as in 5:25,10:50, not '{}'.", excerpt(typed)))
    })
}

/// `A,10,7h`.
pub(super) fn cards(typed: &str) -> Result<Vec<WantedCard>, Error> {
    let cards = list(typed).map(str::parse::<WantedCard>);
    cards.collect::<Result<_, _>>().map_err(|bad| Error::new(Code::BadRequest, bad.to_string()))
}

fn set(create: &mut Create, key: &str, value: &str) -> Result<(), Error> {
    let settings = || Create::SETTINGS.iter().chain(Create::PRACTICE);
    let label = settings().find(|setting| setting.key() == key).map_or(key, |setting| setting.label());
    let must_be = |kind: &str| Error::new(Code::BadRules, format!("{label} must be {kind}, not '{}'.", excerpt(value)));
    let number = || value.parse().ok().filter(|number: &f64| number.is_finite()).ok_or_else(|| must_be("a number"));
    let flag = || switch(value).ok_or_else(|| must_be("true or false"));
    match key {
        "table" => create.table = Some(value.parse()?),
        "club" => create.club = Some(value.parse()?),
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
            let advice = match near_miss(key, Rules::DESCRIPTIONS.iter().chain(settings()).map(Description::key)) {
                Some(meant) => format!("The nearest is {meant}."),
                None => "Type help rules for the list.".to_owned(),
            };
            let message = format!("There is no rule or setting '{}'. {advice}", excerpt(key));
            return Err(Error::new(Code::BadRules, message));
        }
    }
    Ok(())
}
