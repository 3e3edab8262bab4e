//! Twenty-One's script, which is fixed to the character, and its strict answers.

use blackjack_engine::wording::excerpt;
use blackjack_engine::{Action, Card};

use super::commands::IN_LOBBY;
use super::page::Page;
use super::{Heard, parse};
use crate::message::{Departure, TwentyOneRound};
use crate::{Message, Place, Request, TwentyOne, printable};

const HIT_OR_STAND: &str = "Would you like to 'hit' or 'stand': ";
const PLAY_AGAIN: &str = "Would you like to play again? (y/n) ";

/// `Your hand: Q K  (20)`.
pub fn display_hand(cards: &[Card], total: u8) -> String {
    format!("Your hand: {}  ({total})", ranks(cards))
}

/// `Q 10 A`. Suits never matter, and in ASCII they only get in the way.
pub fn ranks(cards: &[Card]) -> String {
    cards.iter().map(|card| card.rank().label()).collect::<Vec<_>>().join(" ")
}

/// For someone who has come back to a game.
fn scorecard(page: &mut Page, rounds: &[TwentyOneRound]) {
    page.say("Your rounds so far:");
    page.columns(rounds.iter().map(|TwentyOneRound { round, cards, total, bust, cost }| {
        let hand = format!("{} ({total}){}", ranks(cards), if *bust { ", bust" } else { "" });
        [format!("Round {round}"), hand, format!("cost {cost}")]
    }));
}

/// The same as the script tells, for a log. `place` is from before the message.
pub(super) fn narrate(page: &mut Page, message: &Message, place: &Place) {
    if let Message::TwentyoneRound { rounds, .. } | Message::TwentyoneOver { rounds, .. } = message
        && let Place::TwentyOne(game) = place
        && let Some(TwentyOneRound { round, total, bust, cost, .. }) = rounds.get(game.rounds.len())
    {
        page.say(format!(
            "Round {round}: {} {total}, which cost {cost}.",
            if *bust { "bust with" } else { "stood on" }
        ));
    }
    match message {
        Message::TwentyoneHand { cards, total, bust } => {
            page.say(display_hand(cards, *total) + if *bust { ". Bust!" } else { "." })
        }
        Message::TwentyoneOver { score, rank, .. } => page.say(format!("Final score: {score}. Your rank: {rank}")),
        _ => {}
    }
}

pub(super) fn question(game: &TwentyOne) -> &'static str {
    if game.rank.is_some() { PLAY_AGAIN } else { HIT_OR_STAND }
}

pub(super) fn hear(game: &TwentyOne, line: &str) -> Heard {
    let over = game.rank.is_some();
    let answer = line.trim();
    Heard::Request(match (answer, over) {
        ("hit", false) => Request::act(Action::Hit, None),
        ("stand", false) => Request::act(Action::Stand, None),
        ("y", true) => Request::Again {},
        ("n", true) => Request::Leave {},
        _ => match aside(answer, over) {
            Some(request) => request,
            None if over => {
                let mut page = Page::default();
                // Not `excerpt` alone, which would put a backslash in "I don't know".
                let answer = if answer.len() <= 80 { answer.to_owned() } else { excerpt(answer) };
                page.say(format!("I'm sorry {answer} is not a valid option. Please enter 'y' or 'n'."));
                return Heard::Say(page.into_text() + PLAY_AGAIN);
            }
            None => return Heard::Say(HIT_OR_STAND.to_owned()),
        },
    })
}

/// One of the few commands that work during a game, by its full name.
fn aside(line: &str, over: bool) -> Option<Request> {
    match line.split_whitespace().next()?.to_lowercase().as_str() {
        "help" | "hint" | "why" | "coach" | "leave" | "cancel" | "quit" => parse(line).ok(),
        "review" | "progress" if over => parse(line).ok(),
        _ => None,
    }
}

/// Tells a message that is part of the script, and returns whether it was. `place` is from before it.
pub(super) fn tell(page: &mut Page, message: &Message, place: &Place) -> bool {
    if let Message::TwentyoneRound { rounds, .. } | Message::TwentyoneOver { rounds, .. } = message
        && !rounds.is_empty()
        && !matches!(place, Place::TwentyOne(_))
    {
        scorecard(page, rounds);
    }
    match (message, place) {
        (Message::TwentyoneRound { round, score, .. }, _) => {
            let gap = if matches!(place, Place::TwentyOne(_)) { "\n\n" } else { "\n" };
            page.verbatim(&format!("{gap}Round {round}\nScore: {score}\n"));
        }
        (Message::TwentyoneHand { cards, total, bust }, _) => {
            page.say(display_hand(cards, *total));
            page.verbatim(if *bust { "Bust!\n" } else { HIT_OR_STAND });
        }
        (Message::TwentyoneOver { score, rank, .. }, _) => {
            page.verbatim(&format!("\nFinal score: {score},  Your rank: {}\n{PLAY_AGAIN}", printable(rank)));
        }
        (Message::Lobby { reason, .. }, Place::TwentyOne(game)) => {
            page.say("Goodbye!");
            if let Some(score) = game.score_if_abandoned().filter(|_| *reason == Departure::Left) {
                page.say(format!("The rounds left count as busts, so your final score is {score}."));
            }
            if game.rank.is_none() {
                page.say(IN_LOBBY);
            }
        }
        _ => return false,
    }
    true
}
