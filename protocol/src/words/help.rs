//! The text of `help`.

use std::sync::LazyLock;

use blackjack_engine::wording::{excerpt, near_miss};
use blackjack_engine::{Description, Preset, Rules, SideBet, SystemName};

use super::commands::{COMMANDS, Command};
use super::page::{Page, listed};
use crate::message::Settings;
use crate::request::{Create, CreateTournament};
use crate::{Code, Error};

/// Where the one who asks for help is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Moment {
    Lobby,
    Seated,
    Watching,
    TwentyOne,
}

const TOPICS: [&str; 9] = ["game", "rules", "drill", "coach", "tournament", "club", "accounts", "admin", "commands"];

/// Every command, the most wanted first.
const GROUPS: [(&str, &str); 13] = [
    ("Start", "play learn twentyone help quit"),
    ("Bet", "bet deal side rebet clear pass back rebuy"),
    ("Play a hand", "hit stand double split surrender insure decline"),
    ("Get better", "hint why review coach drill answer progress chart odds"),
    ("Count cards", "count plan exam"),
    ("Tables", "tables join create watch wait look leave unseat bot bots cancel"),
    ("Friends", "say who standings mute unmute report kick unkick"),
    ("Tournaments", "tournament tournaments start pause unpause withdraw again"),
    ("Clubs", "club clubs tell season"),
    ("Your record", "balance stats history leaderboard"),
    ("Account", "name register login logout password keys delete resume"),
    ("Admins", "silence ban unban announce reports"),
    ("Checks", "entropy shoe mode ping"),
];

const MORE: &str = "More: help game (how to play), help commands, help rules, help accounts.";

const GAME: &str = "\
Get closer to 21 than the dealer, without going over.
  2 to 10 count as their number, and J, Q and K count 10. An ace counts 11, or
  1 if 11 is too much. A hand is soft while an ace in it counts 11.
You bet, and get two cards. So does the dealer, who keeps one face down.
  Then you hit (take a card) as often as you like, and stand when you have
  enough. Over 21 you are bust, and have lost.
The dealer plays last, and must hit up to 16.
  The higher hand wins: you get your bet back and as much again. Equal hands
  are a push, and nobody wins. A blackjack is 21 on your first two cards; it
  beats any other 21, and usually pays 3 chips for every 2 that you bet.
The chips are play money. Whenever you are not sure what to do, type hint.";

const TWENTYONE: &str = "\
Twenty-One is five rounds, each from a fresh deck. You start with 100 points.
  Get as close to 21 as you dare. J, Q and K count 10; an ace counts 11 or 1.
  Standing costs 21 minus your total. Going over 21 costs 21.
Answer hit (take a card) or stand (stop), and at the end y or n, in lower case.
You can also type hint, why, leave or quit, and review once the game is over.";

const DRILL: &str = "\
A drill asks one question after another. What you miss comes back, soon and on
later days, and so do your mistakes at tables.
  drill            the best play for a hand, from all of the chart
  drill soft       only the soft hands; also hard, pairs, surrender or free
  drill indices    the plays that change with the true count
  drill count      keep the running count, against the clock; also as in
                   drill count pairs, or drill count rounds seconds=3 length=52
  drill truecount  the true count from a discard tray, and then the bet
  drill weak       the weak spots that progress lists, just as you missed them
Each takes a game and rules, as in: drill free-bet, or drill soft decks=2 s17
Those that count go by your plan (see help plan), or as in: drill indices ko
Answer with a play or a number. Then why explains the last play, look asks the
question again, progress shows your weak spots, and leave stops.";

const COACH: &str = "\
The coach corrects a wrong play at once, and only you see it. Hints and reviews
are judged at the same level, which is remembered.
  coach basic    by the chart, which is all that most players need
  coach counter  by your count: its index plays, and your bets too
  coach exact    by every card that is left
  coach off      no corrections
You count with hi-lo, unless you name another system, as in: coach counter zen";

const PLAN: &str = "\
A plan is a counter's game, count, chart, indices and bets. The coach, the
drills and the exam go by it. blackjack-lab report prints one, as a line.
  plan LINE   make it yours, as in: plan 6d h17 das bets=25,2:75,4:200
  plan        show it
  plan off    go back to the default
  exam        play whole shoes by it with no totals, and be marked at the end;
              also as in: exam shoes=2 players=4 seconds=0.5";

const TOURNAMENT: &str = "\
In a tournament everyone starts level, and the most chips at the end wins.
  A button moves one seat each round, and betting and play start from it.
  Bets are made in turn. One that you type early is held until yours.
  If you are silent or away you bet the minimum and stand; join brings you back.
To make one: tournament friday rounds=20 chips=1000 eliminate=8,16 decks=2
At a table, tournament everyone asks all who are there, and keeps its rules.
It takes the keys in help rules (hints are off unless hints=true), and these:";

static ALL_RULES: LazyLock<String> = LazyLock::new(|| {
    let mut page = Page::default();
    page.say("Make a table with rules of your own: create friends casino decks=2 min_bet=10");
    page.say("The games to start from:");
    page.columns(Preset::ALL.iter().map(|preset| [preset.to_string(), preset.help().to_owned()]));
    page.say("Rules, as the casino game has them:");
    options(&mut page, Rules::DESCRIPTIONS, &Rules::default().entries());
    page.say("Or say them as players do: create friends 6d h17 das ls rsa 6:5");
    page.say("A game said that way has no surrender, unless you add ls, es or es10.");
    page.say(format!("The short words are {}. Help explains each: help es10", listed(Rules::short_words())));
    page.say("Settings, with their defaults:");
    options(&mut page, Create::SETTINGS, &Settings::default().entries());
    page.say("Any of these makes a private practice table, played with lent chips:");
    options(&mut page, Create::PRACTICE, &[]);
    page.say("For how blackjack is played, type help game. For a table's own, type look.");
    page.into_text()
});

static ALL_COMMANDS: LazyLock<String> = LazyLock::new(|| {
    let mut page = Page::default();
    for (heading, commands) in command_groups() {
        page.say(format!("{heading}:"));
        page.columns(commands);
    }
    page.say("For one command with all its options, type help and its name.");
    page.into_text()
});

/// Help on a topic or a command or, with neither, on what can be done at this moment.
pub fn help(moment: Moment, topic: Option<&str>) -> Result<String, Error> {
    let mut page = Page::default();
    match topic.unwrap_or_default().trim().to_lowercase().as_str() {
        "" => overview(&mut page, moment),
        "game" | "blackjack" | "how" | "how to play" => page.text(GAME),
        "rules" | "keys" | "settings" | "presets" | "create" | "games" => page.verbatim(&ALL_RULES),
        "accounts" | "account" => {
            page.say("A guest's chips are kept for a time. An account keeps them for good, with your history, and puts you on the leaderboard.");
            commands(&mut page, "name register login logout password keys delete balance resume");
            page.say("A password is the rest of the line, exactly as typed. Netcat and telnet send it unencrypted, and ssh does not.");
        }
        "tournament" | "tournaments" => {
            page.text(TOURNAMENT);
            let usual = CreateTournament::default().plan()?;
            let usual = [("rounds", usual.rounds()), ("chips", usual.chips()), ("advance", usual.advance().into()), ("late_entry", usual.late_entry())];
            options(&mut page, CreateTournament::FORMAT, &usual.map(|(key, value)| (key, value.to_string())));
            page.say("Type tournaments for the open ones, and join NAME to enter. Inside one:");
            commands(&mut page, "start bot bet hit stand standings watch say pause leave withdraw");
            page.say(MORE);
        }
        "club" | "clubs" | "season" | "seasons" => page.text(super::club::HELP),
        "admin" | "admins" | "moderation" => page.text(super::moderation::HELP),
        "drill" | "drills" | "train" | "trainer" => page.text(DRILL),
        "plan" | "exam" => page.text(PLAN),
        "coach" => { page.text(COACH);
let others = listed(SystemName::all().iter().filter(|&&system| system != SystemName::HiLo));
page.say(format!("The others are {others}. Your count and your drills use it too.")); }
        "side" | "side bet" | "side bets" | "side_bet" => super::side_bets::help(&mut page),
        word if word.parse::<SideBet>().is_ok() => super::side_bets::help(&mut page),
        "even money" | "even" => page.say("Even money is insurance for your own blackjack: you then win your bet, whatever the dealer has. On average, declining wins more."),
        "bonus" | "bonuses" => return help(moment, Some("bonus_21s")),
        "commands" | "all" => page.verbatim(&ALL_COMMANDS),
        word if let Ok(preset) = word.parse::<Preset>() => {
            page.say(format!("play {preset}: {}", preset.help()));
            page.say(format!("Rules: {}.", super::rules_in_full(&preset.rules())));
            if preset.rules().pays_bonus(false) {
                page.say("Type help bonus for what the bonuses pay.");
            }
        }
        word if Rules::unabbreviate(word).is_some() => {
            let meant = Rules::unabbreviate(word).unwrap_or_default();
            for (rule, value) in meant.iter().flat_map(|&(key, value)| Some((described(key)?, value))) {
                page.say(format!("{}={value} {}", rule.key(), rule.phrase(value)).trim_end().replacen(' ', ": ", 1));
            }
        }
        word if let Some(rule) = described(word).filter(|_| Command::find(word).is_none()) => {
            options(&mut page, &[*rule], &Rules::default().entries());
        }
        word => {
            let command = Command::find(word).ok_or_else(|| unknown(word))?;
            in_full(&mut page, command);
            if command.name() == "twentyone" {
                page.text(TWENTYONE);
            }
        }
    }
    Ok(page.into_text().trim_end().to_owned())
}

/// Every command under its heading, with how it is typed and what it does.
pub fn command_groups() -> impl Iterator<Item = (&'static str, Vec<[String; 2]>)> {
    GROUPS
        .into_iter()
        .map(|(heading, names)| (heading, names.split(' ').filter_map(Command::find).map(in_brief).collect()))
}

fn described(key: &str) -> Option<&'static Description> {
    Rules::DESCRIPTIONS.iter().find(|rule| rule.key() == key)
}

fn overview(page: &mut Page, moment: Moment) {
    match moment {
        Moment::TwentyOne => return page.text(TWENTYONE),
        Moment::Lobby => lobby(page),
        Moment::Watching => {
            page.say("You are watching a table.");
            commands(page, "join look who standings say leave quit");
        }
        Moment::Seated => {
            page.say("Get closer to 21 than the dealer, without going over.");
            commands(page, "bet hit stand hint say leave");
            page.say("Also:");
            page.columns(rows([
                ("Betting", "deal (the same bet again), pass, balance"),
                ("Get better", "why, review, coach, chart"),
                ("The table", "look, who, standings, bot basic (a computer player)"),
            ]));
        }
    }
    page.say(MORE);
}

fn lobby(page: &mut Page) {
    page.say("You are in the lobby. Type one of these:");
    page.columns(rows([
        ("play", Preset::Casino.help()),
        ("learn", "A few guided hands, for someone who has never played."),
        ("create TABLE", "Make a table for friends, and tell them its name."),
        ("join TABLE", "Sit at theirs. To see the public ones, type tables."),
        ("twentyone", "Five hands alone: get near 21 to keep most of your 100 points."),
    ]));
    page.say("Also:");
    page.columns(rows([
        ("More games", "play classic (just hit or stand), tournament NAME, club NAME"),
        ("Get better", "drill, chart, progress"),
        ("You", "name NAME, resume CODE (if you were cut off), quit"),
    ]));
}

fn rows<const N: usize>(rows: [(&str, &str); N]) -> [[String; 2]; N] {
    rows.map(|(label, text)| [format!("{label:12}"), text.to_owned()])
}

fn options(page: &mut Page, options: &[Description], usual: &[(&str, String)]) {
    page.columns(options.iter().map(|option| {
        let usual = usual.iter().find(|(key, _)| *key == option.key()).map_or("...", |(_, value)| value);
        let choices: Vec<String> = option.choices().into_iter().map(|(value, _)| value).collect();
        let values = match option.range() {
            Some(range) => format!("{} to {}. ", range.start(), range.end()),
            None if choices.is_empty() || usual.parse::<bool>().is_ok() => String::new(),
            None => format!("{}. ", choices.join(", ")),
        };
        [format!("{}={usual}", option.key()), values + option.help()]
    }));
}

fn commands(page: &mut Page, names: &str) {
    page.columns(names.split(' ').filter_map(Command::find).map(in_brief));
}

/// Options with keys would crowd a list.
fn in_brief(command: &Command) -> [String; 2] {
    let usage: Vec<&str> = command.usage.split(' ').filter(|word| !word.contains(['=', '|'])).collect();
    [usage.join(" "), command.does.to_owned()]
}

fn in_full(page: &mut Page, command: &Command) {
    page.say(format!("{}: {}.", command.usage, command.does));
    if !command.aliases.is_empty() {
        page.say(format!("Also spelled {}.", listed(command.aliases)));
    }
}

fn unknown(topic: &str) -> Error {
    let advice = match near_miss(topic, TOPICS.into_iter().chain(COMMANDS.iter().map(Command::name))) {
        Some(meant) => format!("Did you mean help {meant}?"),
        None => format!("There is help on each command, and on {}.", listed(TOPICS)),
    };
    Error::new(Code::BadRequest, format!("There is no help on '{}'. {advice}", excerpt(topic)))
}

#[test]
fn every_command_is_in_one_group() {
    let mut grouped: Vec<_> = GROUPS.iter().flat_map(|(_, names)| names.split(' ')).collect();
    let mut known: Vec<_> = COMMANDS.iter().map(Command::name).collect();
    grouped.sort_unstable();
    known.sort_unstable();
    assert_eq!(grouped, known);
}
