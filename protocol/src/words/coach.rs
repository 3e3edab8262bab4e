//! The coach's words: hints, the count, and reviews.

use std::collections::BTreeMap;

use blackjack_engine::Action;

use super::commands::Command;
use super::page::{Page, counted};
use super::twentyone::ranks;
use crate::message::{Mistake, Review, TwentyOneReview};

pub(super) fn hint(page: &mut Page, best: Action, values: &BTreeMap<Action, f64>, basic: Option<Action>, alone: bool) {
    let meaning = Command::find(best.name()).map(|command| command.does).unwrap_or_default();
    page.say(format!("Your best play is to {best}: {meaning}."));
    let mut values: Vec<(&Action, &f64)> = values.iter().collect();
    values.sort_by(|a, b| (b.0 == &best).cmp(&(a.0 == &best)).then(b.1.total_cmp(a.1)));
    let worth = values.into_iter().map(|(action, value)| match value * 100.0 {
        _ if alone => format!("{action} costs {:.2} points", value.abs()),
        chips if chips.abs() < 0.05 => format!("{action} breaks even"),
        chips => format!("{action} {} {:.1}", if chips > 0.0 { "wins" } else { "loses" }, chips.abs()),
    });
    let scale = if alone { "" } else { ", for every 100 chips bet" };
    page.say(format!("On average{scale}, {}.", worth.collect::<Vec<_>>().join(", ")));
    if let Some(basic) = basic {
        page.say(format!("Basic strategy says {basic}, but the cards already seen overturn it."));
    }
}

pub(super) fn count(page: &mut Page, running: i32, true_count: f64, decks_left: f64) {
    page.say(format!("Running count {running:+}, true count {true_count:+.1}, with {decks_left:.1} decks left."));
    page.say("Hi-Lo counts 2 to 6 as +1, and tens and aces as -1. A high count favours you.");
}

pub(super) fn review(page: &mut Page, review: &Review) {
    let Review { rounds, decisions, mistakes, net, expected, cost, luck, twentyone } = review;
    if *rounds > 0 {
        page.say(format!("Your last {} of blackjack: {}", counted(rounds, "round"), tally(*decisions, mistakes)));
        list(page, mistakes, "chips");
        page.say(format!("Your result of {net:+} chips is made of:"));
        parts(page, [(*expected, "what the best play gets, on average"), (-cost, "mistakes"), (*luck, "luck")]);
    }
    if let Some(TwentyOneReview { rounds, score, par, decisions, mistakes, cost, luck }) = twentyone {
        page.say(format!("Your {} of Twenty-One: {}", counted(rounds, "round"), tally(*decisions, mistakes)));
        list(page, mistakes, "points");
        page.say(format!("Your score of {score} is made of:"));
        parts(page, [(*par, "par: what the best play gets, on average"), (-cost, "mistakes"), (*luck, "luck")]);
    } else if *rounds == 0 {
        page.say("There is nothing to review yet. Play a round first.");
    }
}

fn tally(decisions: u32, mistakes: &[Mistake]) -> String {
    let mistakes = if mistakes.is_empty() { "no mistakes".to_owned() } else { counted(mistakes.len(), "mistake") };
    format!("{}, {mistakes}.", counted(decisions, "decision"))
}

fn list(page: &mut Page, mistakes: &[Mistake], unit: &str) {
    page.columns(mistakes.iter().map(|mistake| {
        let Mistake { round, cards, total, action, better, cost, .. } = mistake;
        let soft = if mistake.soft { "soft " } else { "" };
        let against = mistake.upcard.map(|card| format!(" against {}", card.rank().label())).unwrap_or_default();
        let cost = match mistake.cost_in_bets {
            Some(bets) if *cost == 0.0 => format!("{bets:.2} of a bet"),
            _ => format!("{cost:.2} {unit}"),
        };
        let hand = format!("{} ({soft}{total}){against}", ranks(cards));
        [format!("Round {round}"), format!("With {hand} you chose {action}; {better} was better by {cost}.")]
    }));
}

fn parts(page: &mut Page, parts: [(f64, &str); 3]) {
    // Adding zero turns -0.0 into 0.0.
    page.columns(parts.map(|(amount, cause)| [format!("{:>+9.2}", amount + 0.0), cause.to_owned()]));
}
