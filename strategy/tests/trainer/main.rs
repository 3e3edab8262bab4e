//! The coach, the chart, the drills and the learner, as a server would use them.

mod chart;
mod coach;
mod drills;
mod exam;
mod forgetting;
mod games;
mod schedule;
mod systems;

use std::sync::LazyLock;
use std::time::Duration;

use blackjack_engine::{
    Action, BetLimits, Chips, Event, HashShuffler, Purse, Rank, Rules, Table, Unseen, View, WantedCard,
};
use blackjack_strategy::trainer::{Answer, Drill, Grade, Learner};
use blackjack_strategy::{Playbook, Situation};

static CASINO: LazyLock<Playbook> = LazyLock::new(|| book("casino"));

/// Rules that differ in every way that changes a chart.
const GAMES: [&str; 5] =
    ["casino", "classic", "european", "casino decks=2 soft17=stand", "casino decks=1 penetration=90 resplit_aces=true"];

fn book(rules: &str) -> Playbook {
    Playbook::new(rules.parse().unwrap())
}

fn day(number: u64) -> Duration {
    Duration::from_secs(86_400 * (20_000 + number))
}

fn ranks(text: &str) -> Vec<Rank> {
    text.split(' ').map(|card| card.parse::<WantedCard>().unwrap().rank()).collect()
}

/// A hand from a full shoe that has lost the cards that are `gone`.
fn dealt(rules: &Rules, hand: &str, upcard: &str, gone: &[(usize, u16)]) -> Situation {
    let mut shoe = Unseen::of(rules).counts();
    gone.iter().for_each(|&(pips, count)| shoe[pips - 1] -= count);
    Situation::dealt(rules, &ranks(hand), ranks(upcard)[0], shoe).unwrap()
}

/// Plays rounds at one seat from a seeded shoe with these cards on top. `choose` is also told the round's number.
fn play(rules: &Rules, seed: u64, top: &[Rank], rounds: u32, mut choose: impl FnMut(u32, &View, &Unseen) -> Action) {
    let wanted = top.iter().map(|&rank| rank.into()).collect();
    let mut table = Table::new(*rules, BetLimits::default(), 1, HashShuffler::from_number(seed), wanted);
    let (player, seat) = table.sit(Purse::new(Chips::whole(10_000_000)), None).unwrap();
    let mut unseen = Unseen::of(rules);
    for round in 0..rounds {
        table.bet(player, None, 10, &mut ()).unwrap();
        table.deal(&mut |event: Event<'_>| unseen.observe(&event)).unwrap();
        while let Some(turn) = table.turn() {
            let action = choose(round, &table.view(turn).unwrap(), &unseen);
            table.act(seat, action, &mut |event: Event<'_>| unseen.observe(&event)).unwrap();
        }
        table.settle(&mut |event: Event<'_>| unseen.observe(&event)).unwrap();
    }
}

/// What the open question's grade calls best, found on a copy so that nothing is recorded.
fn best(drill: &Drill, book: &Playbook) -> Answer {
    let any = drill.question().unwrap().actions.iter().next().map_or(Answer::Number(0.0), Answer::Play);
    drill.clone().answer(book, any, &mut Learner::default(), day(0)).unwrap().best
}

/// Answers a question about a play, rightly or wrongly.
fn respond(drill: &mut Drill, book: &Playbook, learner: &mut Learner, now: Duration, rightly: bool) -> Grade {
    let (best, actions) = (best(drill, book), drill.question().unwrap().actions);
    let answer = actions.iter().map(Answer::Play).find(|&answer| (answer == best) == rightly).unwrap();
    let grade = drill.answer(book, answer, learner, now).unwrap();
    assert_eq!(grade.correct, rightly, "{grade:?}");
    grade
}
