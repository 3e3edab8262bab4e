//! Reads a typed line as a request.

use blackjack_engine::wording::{excerpt, words};
use blackjack_engine::{Action, Preset, Rules};

use super::arguments::Arguments;
use super::commands::{Command, SAYINGS, is_command};
use super::hands::is_blackjack;
use super::{club, create, moderation, study};
use crate::message::{CoachLevel, TurnKind};
use crate::request::{
    Amount, Create, GiveAnswer, Mode, PlaceSideBet, Ranking, ReviewRounds, Secret, SetCoach, SetPlan,
};
use crate::{Code, Error, Picture, Place, Request};

/// Reads table words. Letter case and spare spaces matter only in passwords, tokens and chat.
pub fn parse(line: &str) -> Result<Request, Error> {
    read(line, false)
}

/// The same, knowing all that the player sees.
pub fn parse_for(picture: &Picture, line: &str) -> Result<Request, Error> {
    let (line, in_tournament) = (without_slash(line), picture.tournament().is_some());
    let is_game_over = matches!(&picture.place, Place::TwentyOne(game) if game.rank.is_some());
    if picture.drill().is_some() {
        return match as_number(line)
            .map_or_else(|| parse(line), |value| Ok(Request::Answer(GiveAnswer { value, turn: None, seconds: None })))?
        {
            Request::Help { topic: None } => Ok(Request::Help { topic: Some("drill".into()) }),
            request => Ok(request),
        };
    }
    let has_rules = in_tournament || picture.table().is_some();
    Ok(match read(line, has_rules)? {
        Request::Help { .. } if has_rules && asks_for_rules(line) => Request::Look {},
        Request::Insure { .. } if is_game_over => Request::Again {},
        Request::Decline { .. } if is_game_over => Request::Leave {},
        Request::Help { topic: None } if in_tournament => Request::Help { topic: Some("tournament".into()) },
        Request::Bet { .. } if picture.is_in_lobby() && line.trim() == "21" => {
            Request::Twentyone { cards: None, seed: None }
        }
        Request::Insure { .. } if line.to_lowercase().contains("even") && lacks_blackjack(picture) => {
            let message = "Even money is only for a blackjack. Type insure or decline.";
            return Err(Error::new(Code::BadRequest, message));
        }
        Request::Insure { turn } if is_yes(line) && is_asked_to_surrender(picture) => Request::Surrender { turn },
        request => request,
    })
}

fn asks_for_rules(line: &str) -> bool {
    line.trim_matches(|c: char| !c.is_alphabetic()).eq_ignore_ascii_case("rules")
}

fn is_yes(line: &str) -> bool {
    matches!(line.trim().to_lowercase().as_str(), "y" | "yes")
}

fn is_asked_to_surrender(picture: &Picture) -> bool {
    picture.table().and_then(|table| table.my_turn()).is_some_and(|turn| turn.kind == TurnKind::EarlySurrender)
}

/// Whether the player is being offered insurance for some other hand.
fn lacks_blackjack(picture: &Picture) -> bool {
    let Some(table) = picture.table() else { return false };
    let offer = table.my_turn().filter(|turn| turn.actions.contains(Action::Insure));
    offer.and_then(|turn| table.seat(turn.seat)?.hands.first()).is_some_and(|hand| !is_blackjack(table, hand))
}

/// `-2`, `+ 3` or `bet 4`.
fn as_number(line: &str) -> Option<f64> {
    let line = apply_edits(line).to_lowercase().replace('\u{2212}', "-");
    let number = line.trim().trim_start_matches("bet").trim_start().trim_start_matches('$');
    let (sign, digits) = number.split_at(usize::from(number.starts_with(['-', '+'])));
    format!("{sign}{}", digits.trim_start()).parse().ok().filter(|value: &f64| value.is_finite())
}

fn read(line: &str, can_talk: bool) -> Result<Request, Error> {
    let or_talk = |error: Error| if can_talk { error.advise("say TEXT", "talk to the table") } else { error };
    let line = apply_edits(line);
    let line = without_slash(&line);
    let line = saying(line).or_else(|| without_stop(line)).unwrap_or(line);
    let (word, rest) = first_word(line);
    let (word, rest) = match word.chars().next() {
        None => return Err(Error::new(Code::BadRequest, "Type a command, such as help.")),
        Some('{') => return Err(Error::new(Code::BadRequest, "That looks like JSON.").advise("mode json", "send it")),
        Some('0'..='9' | '-' | '+') => ("bet", line),
        Some('$') => ("bet", &line.trim_start()[1..]),
        Some(_) => (word, rest),
    };
    let command = Command::find(word).ok_or_else(|| match Command::near(word) {
        None if can_talk => or_talk(Error::new(Code::BadRequest, "That is not a command.")),
        Some(_) if !rest.is_empty() => or_talk(Command::unknown(word)),
        _ => Command::unknown(word),
    })?;
    if let Some(request) = with_free_text(command, rest)? {
        return Ok(request);
    }
    let mut arguments = Arguments::new(command, words(rest));
    // At a table, "why did you hit" is meant for a neighbour.
    let request =
        with_arguments(&mut arguments).map_err(|error| if command.name() == "why" { or_talk(error) } else { error })?;
    match arguments.words().first() {
        Some(spare) => {
            let usage = format!("'{}' does not belong there.", excerpt(spare));
            Err(if can_talk { or_talk(Error::new(Code::BadRequest, usage)) } else { command.misused(&usage) })
        }
        None => Ok(request),
    }
}

/// The full screen and the page start a command with a slash, and their players bring the habit along.
fn without_slash(line: &str) -> &str {
    line.trim_start().strip_prefix('/').filter(|rest| !rest.trim().is_empty()).unwrap_or(line)
}

fn saying(line: &str) -> Option<&'static str> {
    let said = words(line.trim_end().trim_end_matches(['!', '.', '?'])).join(" ").to_lowercase();
    SAYINGS.iter().find(|(sayings, _)| sayings.contains(&said.as_str())).map(|&(_, command)| command)
}

/// `stand` for `Stand.`, as a phone's keyboard or dictation writes it.
fn without_stop(line: &str) -> Option<&str> {
    Some(line.trim().trim_end_matches(['!', '.'])).filter(|word| is_command(word))
}

/// The line as its typist meant it: backspaces erase, and arrow keys leave no trace.
pub(super) fn apply_edits(line: &str) -> String {
    let mut edited = String::with_capacity(line.len());
    let mut keys = line.chars().peekable();
    while let Some(key) = keys.next() {
        match key {
            '\x08' | '\x7F' => drop(edited.pop()),
            '\x1B' if keys.next_if(|next| matches!(next, '[' | 'O')).is_some() => {
                while keys.next_if(|next| matches!(next, '0'..='?')).is_some() {}
                keys.next_if(|next| matches!(next, '@'..='~'));
            }
            '\x1B' => {}
            _ => edited.push(key),
        }
    }
    edited
}

fn first_word(text: &str) -> (&str, &str) {
    let text = text.trim_start();
    text.split_once(char::is_whitespace).map_or((text, ""), |(word, rest)| (word, rest.trim_start()))
}

/// The commands whose last argument is the rest of the line. No error repeats any of it.
fn with_free_text(command: &Command, rest: &str) -> Result<Option<Request>, Error> {
    let secret = |text: &str| match text {
        "" => Err(command.misused("Something is missing.")),
        _ => Ok(Secret::new(text)),
    };
    let (first, others) = first_word(rest);
    Ok(Some(match command.name() {
        "say" if rest.is_empty() => return Err(command.misused("Say what?")),
        "say" => Request::Say { text: rest.trim_end().to_owned(), club: None },
        "tell" if others.trim().is_empty() => return Err(command.misused("Tell which club what?")),
        "tell" => Request::Say { text: others.trim_end().to_owned(), club: Some(first.trim_end_matches(':').parse()?) },
        "announce" if rest.is_empty() => return Err(command.misused("Announce what?")),
        "announce" => Request::Announce { text: rest.trim_end().to_owned() },
        "kick" => Request::Kick(moderation::sanction(command, rest)?),
        "silence" => Request::Silence(moderation::sanction(command, rest)?),
        "ban" => Request::Ban(moderation::sanction(command, rest)?),
        "report" => moderation::name_and_text(command, rest).map(|(name, reason)| Request::Report { name, reason })?,
        "help" => Request::Help { topic: Some(words(rest).join(" ").to_lowercase()).filter(|topic| !topic.is_empty()) },
        "plan" => Request::Plan(SetPlan { text: Some(rest.trim_end().to_owned()).filter(|text| !text.is_empty()) }),
        "register" => Request::Register { password: secret(others)?, name: first.parse()? },
        "login" => Request::Login { password: secret(others)?, name: first.parse()? },
        "resume" => Request::Resume { token: secret(rest.trim_end())? },
        "delete" => Request::DeleteAccount { password: secret(rest)? },
        "keys" if rest.trim().is_empty() => Request::Keys { remove: None },
        "keys" if first.eq_ignore_ascii_case("remove") && !others.trim().is_empty() => {
            Request::Keys { remove: Some(others.trim().to_owned()) }
        }
        "keys" => return Err(command.misused("To remove a key, say so and give its fingerprint.")),
        "password" => {
            let (old, new) = match rest.split_once(" -> ") {
                Some(both) => both,
                None if !others.contains(char::is_whitespace) => (first, others),
                None => {
                    let message = "With spaces in a password, put an arrow between the two: password OLD -> NEW";
                    return Err(Error::new(Code::BadRequest, message));
                }
            };
            Request::Password { password: secret(old)?, new_password: secret(new)? }
        }
        _ => return Ok(None),
    }))
}

fn with_arguments(given: &mut Arguments) -> Result<Request, Error> {
    let name = given.command().name();
    if let Some(action) = Action::ALL.into_iter().find(|action| action.name() == name) {
        // As in "hit me" and "double down".
        given.words().retain(|word| !word.eq_ignore_ascii_case("me") && !word.eq_ignore_ascii_case("down"));
        if action == Action::Double && given.words().iter().any(|word| is_amount(word)) {
            return Err(
                Error::new(Code::BadRequest, "A double is always for the whole bet again.").advise("double", "make it")
            );
        }
        return Ok(Request::act(action, given.keyed("turn")?));
    }
    if name == "bet" {
        given.words().pop_if(|word| word.eq_ignore_ascii_case("chips"));
    }
    Ok(match name {
        "bet" if given.words().len() > 1 && given.words().iter().all(|word| is_amount(word)) => {
            Request::Bets { amounts: given.words().drain(..).map(|word| amount(&word)).collect() }
        }
        "back" => Request::Back {},
        "cancel" => Request::Cancel {},
        "who" => Request::Who {},
        "unseat" => {
            given.words().retain(|word| !word.eq_ignore_ascii_case("seat"));
            let seat = given.required("seat")?;
            Request::Unseat { seat: given.read("seat", &seat)? }
        }
        "bet" => Request::Bet { seat: given.keyed("seat")?, amount: amount(&given.required("amount")?) },
        "side" => {
            let seat = given.keyed("seat")?;
            given.words().retain(|word| !["bet", "on", "chips"].iter().any(|filler| word.eq_ignore_ascii_case(filler)));
            // The amount may come first, as in "side 5 on pairs".
            let place = given.words().iter().rposition(|word| is_amount(word)).filter(|_| given.words().len() > 1);
            let place =
                place.ok_or_else(|| given.command().misused("Name the side bet, and the chips to put on it."))?;
            let chips = amount(&given.words().remove(place));
            Request::SideBet(PlaceSideBet { name: given.take_all().join(" ").to_lowercase(), amount: chips, seat })
        }
        "deal" => Request::Deal {},
        "rebet" => Request::Rebet {},
        "clear" => Request::Clear {},
        "pass" => Request::Pass {},
        "play" if given.words().join("-").parse::<Preset>().is_ok() => {
            let preset = Some(given.take_all().join("-").to_lowercase());
            Request::Create(Box::new(Create { preset, ..Create::default() }))
        }
        "play" if given.words().len() > 1 && given.words().iter().all(|word| Rules::unabbreviate(word).is_some()) => {
            Request::Create(Box::new(create::read(&given.take_all())?))
        }
        "play" | "join" => {
            let seat = given.seat()?;
            Request::Join { table: given.table()?, seat }
        }
        "create" => Request::Create(Box::new(create::read(&given.take_all())?)),
        "tournament" => Request::Tournament(Box::new(create::tournament(given.take_all())?)),
        "tournaments" => Request::Tournaments {},
        "start" => Request::Start {},
        "standings" if given.words().pop_if(|word| word.eq_ignore_ascii_case("reset")).is_some() => {
            Request::ResetStandings {}
        }
        "standings" => Request::Standings {},
        "watch" => Request::Watch { table: given.table()?.ok_or_else(|| given.command().misused("Which table?"))? },
        "wait" => Request::Wait { table: given.table()? },
        "tables" => {
            let after = given.take_keyed("after").map(|after| after.parse()).transpose()?;
            Request::Tables { after, count: given.optional("count")? }
        }
        "twentyone" => {
            let cards = given.take_keyed("cards").map(|cards| create::cards(&cards)).transpose()?;
            Request::Twentyone { cards, seed: given.keyed("seed")? }
        }
        "again" => Request::Again {},
        "look" => Request::Look {},
        "leave" => Request::Leave {},
        "quit" => Request::Quit {},
        "name" => Request::Name { name: given.take_all().join(" ").parse()? },
        "mute" => Request::Mute { name: given.name("name")? },
        "unmute" => Request::Unmute { name: given.name("name")? },
        "unban" => Request::Unban { name: given.name("name")? },
        "reports" => Request::Reports { before: given.keyed("before")?, count: given.optional("count")? },
        "club" => club::read(given)?,
        "clubs" => Request::Clubs {},
        "season" => club::read_season(given)?,
        "pause" => Request::Pause {},
        "unpause" => Request::Unpause {},
        "withdraw" => Request::Withdraw {},
        "unkick" => Request::Unkick { name: given.name("name")? },
        "bot" => Request::Bot { player: given.required("player")?.to_lowercase() },
        "bots" => Request::Bots {},
        "hint" => Request::Hint {},
        "count" => Request::Count { system: study::system(given)? },
        "review" => {
            let kinds = [("own", false), ("real", false), ("practice", true), ("lent", true)];
            let practice = kinds.into_iter().find_map(|(word, practice)| given.take_word(word).then_some(practice));
            let before = given.keyed("before")?;
            Request::Review(ReviewRounds { count: given.optional("count")?, before, practice })
        }
        "why" | "odds" if given.words().is_empty() => Request::Why { last: false },
        "why" if given.words().pop_if(|word| word.eq_ignore_ascii_case("last")).is_some() => {
            Request::Why { last: true }
        }
        "why" | "odds" => Request::Odds(Box::new(study::odds(given)?)),
        "coach" => {
            let levels = [
                ("basic", CoachLevel::Basic),
                ("counter", CoachLevel::Counter),
                ("exact", CoachLevel::Exact),
                ("off", CoachLevel::Off),
            ];
            let named = levels.into_iter().find_map(|(word, level)| given.take_word(word).then_some(level));
            let level = given.take_keyed("level").map(|level| given.choose(&level, &levels)).transpose()?.or(named);
            let typed = excerpt(&given.words().join(" "));
            let system = study::system(given).map_err(|unknown| match level {
                Some(_) => unknown,
                None => given.command().misused(&format!("'{typed}' is not one of the choices.")),
            })?;
            Request::Coach(SetCoach { level, system })
        }
        "learn" => Request::Drill(Box::new(study::learn(given)?)),
        "drill" => Request::Drill(Box::new(study::drill(given)?)),
        "exam" => Request::Exam(Box::new(study::exam(given)?)),
        "answer" => {
            let value = given.required("number")?;
            Request::Answer(GiveAnswer { value: given.number("an answer", &value)?, turn: None, seconds: None })
        }
        "progress" => Request::Progress {},
        "chart" => Request::Chart(Box::new(study::chart(given)?)),
        "balance" => Request::Me {},
        "rebuy" => Request::Rebuy {},
        "stats" => Request::Stats {},
        "history" => Request::History { before: given.keyed("before")?, count: given.optional("count")? },
        "leaderboard" => {
            let choices = [
                ("net", Ranking::Net),
                ("twentyone", Ranking::Twentyone),
                ("twenty-one", Ranking::Twentyone),
                ("tournaments", Ranking::Tournaments),
                ("tournament", Ranking::Tournaments),
            ];
            Request::Leaderboard { by: given.take("by").map(|by| given.choose(&by, &choices)).transpose()? }
        }
        "logout" => Request::Logout {},
        "entropy" => Request::Entropy { shoe: given.keyed("shoe")?, value: given.required("value")? },
        "shoe" => {
            let hash = given.required("hash")?;
            Request::Shoe { shoe: given.read("hash", &hash)? }
        }
        "mode" => {
            let mode = given.required("mode")?;
            Request::Mode { mode: given.choose(&mode, &[("json", Mode::Json), ("words", Mode::Words)])? }
        }
        "ping" => Request::Ping {},
        _ => return Err(Command::unknown(name)),
    })
}

fn is_amount(word: &str) -> bool {
    match amount(word) {
        Amount::Number(_) => true,
        Amount::Word(word) => word == "min" || word == "max",
    }
}

/// The table judges an amount, so that its refusal can name the limits.
fn amount(word: &str) -> Amount {
    let word = word.trim_start_matches('$');
    let number = word.parse::<u64>().map(Into::into).or_else(|_| word.parse());
    number.map_or_else(|_| Amount::Word(word.to_lowercase()), Amount::Number)
}
