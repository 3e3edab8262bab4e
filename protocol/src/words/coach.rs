//! The coach's words: hints, reasons, corrections, the count, and reviews.

use std::collections::BTreeMap;

use blackjack_engine::{Action, Card, Hand, SystemName};

use super::commands::Command;
use super::page::{Page, counted, listed, span};
use super::twentyone::ranks;
use crate::message::{Choice, CoachLevel, Coaching, Correction, Mistake, Review, TableView, TwentyOneReview, Why};
use crate::{Picture, Place};

pub(super) fn hint(
    page: &mut Page,
    best: Action,
    values: &BTreeMap<Action, f64>,
    basic: Option<Action>,
    picture: &Picture,
) {
    let (alone, turn) = (matches!(picture.place, Place::TwentyOne(_)), picture.table().and_then(TableView::my_turn));
    let is_doubled = turn.is_some_and(|turn| turn.doubled);
    let meaning = match best {
        Action::Surrender if is_doubled => "rescue the hand, and get back half of the doubled bet",
        Action::Double | Action::Split if turn.is_some_and(|turn| turn.free.contains(best)) => {
            "it is free, since the house puts up the second bet"
        }
        Action::Decline if values.contains_key(&Action::Surrender) => "play on",
        _ => Command::find(best.name()).map(|command| command.does).unwrap_or_default(),
    };
    page.say(format!("Your best play is to {best}: {meaning}."));
    let mut values: Vec<(&Action, &f64)> = values.iter().collect();
    values.sort_by(|a, b| (b.0 == &best).cmp(&(a.0 == &best)).then(b.1.total_cmp(a.1)));
    let worth = values.into_iter().map(|(action, value)| match value * 100.0 {
        _ if alone => format!("{action} costs {:.2} points", value.abs()),
        chips if chips.abs() < 0.05 => format!("{action} breaks even"),
        chips => format!("{action} {} {:.1}", if chips > 0.0 { "wins" } else { "loses" }, chips.abs()),
    });
    let scale = match (alone, is_doubled) {
        (true, _) => "",
        (_, true) => ", for every 100 chips bet before the double",
        _ => ", for every 100 chips bet",
    };
    page.say(format!("On average{scale}, {}.", worth.collect::<Vec<_>>().join(", ")));
    let overturned = basic.map(|basic| format!("Basic strategy says {basic}, but the cards already seen overturn it."));
    page.instruct(overturned.unwrap_or_default(), "Type why for the reason.");
}

pub(super) fn why(page: &mut Page, why: &Why) {
    page.say(match why.taken {
        Some(taken) if taken == why.best => format!("You chose to {taken}, which was best."),
        Some(taken) => format!("You chose to {taken}, and the best play was to {}.", why.best),
        None => format!("The best play is to {}.", why.best),
    });
    page.say(&why.text);
    let percent = |chance: f64| format!("{:.0}%", 100.0 * chance);
    page.columns(why.chances.iter().map(|(action, chances)| {
        let [win, push, lose] = [chances.win, chances.push, chances.lose].map(percent);
        [action.to_string(), format!("wins {win:>3}"), format!("pushes {push:>3}"), format!("loses {lose:>3}")]
    }));
    let endings = why.dealer.iter().filter(|(_, chance)| **chance > 0.0);
    let endings: Vec<String> = endings.map(|(ending, &chance)| format!("{ending} ({})", percent(chance))).collect();
    if !endings.is_empty() {
        page.say(format!("The dealer ends: {}.", endings.join(", ")));
    }
}

pub(super) fn level(page: &mut Page, Coaching { level, system, own_plan, silent }: Coaching) {
    let standard = match level {
        CoachLevel::Counter if own_plan => "your plan".into(),
        CoachLevel::Counter => format!("the {} count", system.title()),
        level => standard(level).into(),
    };
    page.say(match level {
        CoachLevel::Off => "The coach is off. To be corrected as you play, type coach basic.".to_owned(),
        _ if silent => {
            format!("Hints are off at this table, so the coach is silent. Elsewhere it judges by {standard}.")
        }
        _ => format!("The coach is on, and judges by {standard}. Only you see its corrections."),
    });
    if system != SystemName::HiLo && !own_plan && level != CoachLevel::Counter {
        page.say(format!("The count and the drills use {}. To be judged by it, type coach counter.", system.title()));
    }
}

fn standard(level: CoachLevel) -> &'static str {
    match level {
        CoachLevel::Basic => "basic strategy",
        CoachLevel::Counter => "the count",
        CoachLevel::Exact | CoachLevel::Off => "the exact cards left",
    }
}

/// Names the hand that some advice is about, since play has moved on by the time that it is read.
pub fn about_hand(hand: &Hand, upcard: Option<Card>, advice: &str) -> String {
    let against = upcard.map(|card| format!(" against {}", ranks(&[card]))).unwrap_or_default();
    format!("You had {}{against}. {advice}", ranks(hand.cards()))
}

pub(super) fn correction(page: &mut Page, correction: &Correction, picture: &Picture) {
    // While another decision is open, `why` would explain that one.
    let is_deciding = match &picture.place {
        Place::TwentyOne(game) => game.rank.is_none(),
        _ => picture.table().is_some_and(|table| table.my_turn().is_some()),
    };
    let more = match correction.best {
        Choice::Number(_) => "",
        Choice::Play(_) if is_deciding => "Type why last for the odds.",
        Choice::Play(_) => "Type why for the odds.",
    };
    page.instruct(format!("Coach: {}", correction.text), more);
}

pub(super) fn review(page: &mut Page, review: &Review) {
    let Review { rounds, decisions, mistakes, net, expected, cost, luck, twentyone, .. } = review;
    if *rounds > 0 {
        page.say(format!("Your {} of blackjack: {}", counted(rounds, "round"), tally(*decisions, mistakes)));
        coverage(page, review);
        list(page, mistakes, "chips", review.tables.len() > 1);
        page.columns(
            review
                .bets
                .iter()
                .map(|bet| [format!("Round {}", bet.round), format!("You bet {}. {}", bet.bet, bet.text)]),
        );
        page.say(format!("Your result of {net:+} chips is made of:"));
        parts(page, [(*expected, "what the best play gets, on average"), (-cost, "mistakes"), (*luck, "luck")]);
    }
    if let Some(TwentyOneReview { rounds, score, par, decisions, mistakes, cost, luck }) = twentyone {
        page.say(format!("Your {} of Twenty-One: {}", counted(rounds, "round"), tally(*decisions, mistakes)));
        list(page, mistakes, "points", false);
        page.say(format!("Your score of {score} is made of:"));
        parts(page, [(*par, "par: what the best play gets, on average"), (-cost, "mistakes"), (*luck, "luck")]);
    } else if *rounds == 0 {
        page.say("There is nothing to review yet. Play a round first.");
    }

    let [these, others] = if review.practice { ["practice", "own"] } else { ["own", "practice"] };
    if let Some(next) = review.next {
        page.say(format!("For earlier rounds, type: review {these} before={next}"));
    }
    if review.others {
        page.say(format!("For the rounds with your {others} chips, type: review {others}"));
    }
}

fn coverage(page: &mut Page, review: &Review) {
    let chips = if review.practice { "lent" } else { "your own" };
    let since = review.seconds_ago.filter(|&ago| ago > 0).map(|ago| format!(", from {} ago", span(ago as f64)));
    let (tables, since) = (listed(&review.tables), since.unwrap_or_default());
    page.say(format!("Played with {chips} chips at {tables}{since}, and judged by {}.", standard(review.level)));
}

fn tally(decisions: u32, mistakes: &[Mistake]) -> String {
    let mistakes = if mistakes.is_empty() { "no mistakes".to_owned() } else { counted(mistakes.len(), "mistake") };
    format!("{}, {mistakes}.", counted(decisions, "decision"))
}

fn list(page: &mut Page, mistakes: &[Mistake], unit: &str, names_tables: bool) {
    page.columns(mistakes.iter().map(|mistake| {
        let Mistake { round, cards, total, action, better, cost, .. } = mistake;
        let soft = if mistake.soft { "soft " } else { "" };
        let against = mistake.upcard.map(|card| format!(" against {}", card.rank().label())).unwrap_or_default();
        let cost = match mistake.cost_in_bets {
            Some(bets) if *cost == 0.0 => format!("{bets:.2} of a bet"),
            _ => format!("{cost:.2} {unit}"),
        };
        let hand = format!("{} ({soft}{total}){against}", ranks(cards));
        let table =
            mistake.table.as_ref().filter(|_| names_tables).map(|table| format!(" at {table}")).unwrap_or_default();
        [format!("Round {round}{table}"), format!("With {hand} you chose {action}; {better} was better by {cost}.")]
    }));
}

fn parts(page: &mut Page, parts: [(f64, &str); 3]) {
    // Adding zero turns -0.0 into 0.0.
    page.columns(parts.map(|(amount, cause)| [format!("{:>+9.2}", amount + 0.0), cause.to_owned()]));
}
