//! The text of `help`.

use std::sync::LazyLock;

use blackjack_engine::Preset;
use blackjack_engine::wording::{excerpt, nearest};

use super::commands::{COMMANDS, Command};
use super::page::{Page, listed};
use super::rules_summary;
use crate::{Code, Error};

/// Where the one who asks for help is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Moment {
    Lobby,
    Seated,
    Watching,
    TwentyOne,
}

const TOPICS: [&str; 4] = ["game", "rules", "accounts", "commands"];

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
You can also type hint, leave or quit, and review once the game is over.";

const KEYS: &str = "\
Rules:
  decks=1..8  soft17=hit|stand  blackjack_pays=3:2|6:5|1:1|none
  double=any|9-11|10-11|none  split_hands=1..4  penetration=0..90
  and, true or false: double_after_split, resplit_aces, hit_split_aces,
  surrender, insurance, peek, betting
Settings, with their defaults (0 seconds is no clock):
  min_bet=5  max_bet=500  seats=7  turn_seconds=30  bet_seconds=15
  private=false  hints=true
Any of these makes a private practice table, played with lent chips:
  cards=A,10,7h (dealt first)  seed=42 (fixes the shuffles)  chips=1000";

static ALL_COMMANDS: LazyLock<String> = LazyLock::new(|| {
    let mut page = Page::default();
    page.columns(COMMANDS.iter().map(in_brief));
    page.say("For one command with all its options, type help and its name.");
    page.into_text()
});

/// Help on a topic or a command or, with neither, on what can be done at this moment.
pub fn help(moment: Moment, topic: Option<&str>) -> Result<String, Error> {
    let mut page = Page::default();
    match topic.unwrap_or_default().trim().to_lowercase().as_str() {
        "" => overview(&mut page, moment),
        "game" | "blackjack" | "how" | "how to play" => page.text(GAME),
        "rules" | "keys" | "settings" | "presets" | "create" => {
            page.say("Make a table with rules of your own: create friends casino decks=2 min_bet=10");
            page.say("Presets:");
            page.columns(Preset::ALL.iter().map(|preset| [preset.to_string(), rules_summary(&preset.rules())]));
            page.text(KEYS);
            page.say("For how blackjack is played, type help game. For this table's rules, type look.");
        }
        "accounts" | "account" => {
            page.say("A guest's chips last for one visit. An account keeps them, with your history.");
            commands(&mut page, "name register login logout password delete balance resume");
            page.say("A password is the rest of the line, exactly as typed. Netcat and telnet send it unencrypted.");
        }
        "commands" | "all" => page.verbatim(&ALL_COMMANDS),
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

fn overview(page: &mut Page, moment: Moment) {
    let (heading, names) = match moment {
        Moment::TwentyOne => return page.text(TWENTYONE),
        Moment::Lobby => ("You are in the lobby.", "play twentyone tables join create watch name balance stats quit"),
        Moment::Watching => ("You are watching a table.", "join look say leave quit"),
        Moment::Seated => (
            "Get closer to 21 than the dealer, without going over.",
            "bet deal pass hit stand hint look say bot review balance leave quit",
        ),
    };
    page.say(heading);
    commands(page, names);
    page.say(MORE);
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
    let meant = nearest(topic, TOPICS.into_iter().chain(COMMANDS.iter().map(Command::name))).unwrap_or_default();
    Error::new(Code::BadRequest, format!("There is no help on '{}'. Did you mean help {meant}?", excerpt(topic)))
}
