//! A round that is over: each person's record of it, and what they are told if they were not there to see it.

use std::fmt::from_fn;

use blackjack_engine::{Outcome, Settlement};
use blackjack_strategy::trainer::Decision;

use super::game::Game;
use super::outbox::Outbox;
use super::people::People;
use super::person::Person;
use crate::model::stored::{Hand, Missed, Play, Round};
use crate::model::{PlayerId, Spec};

/// Records and pays it. `mover` is the player whose command ended it.
pub(super) fn settle(spec: &Spec, mover: Option<PlayerId>, people: &mut People, game: &mut Game, out: &mut Outbox) {
    let (mut results, mut rounds) = (Vec::new(), Vec::new());
    let _ = game.table().results(|result| results.push(result));
    for person in people.all_mut() {
        let (id, decisions) = (person.id(), person.end_round());
        let Some(round) = record(spec, person, decisions, &results, game) else { continue };
        let has_left = person.has_left() && !out.is_parting(id);
        if has_left {
            out.news(id, summary(spec, &round, has_left));
        }
        if has_left || mover != Some(id) {
            out.missed(id, Missed::Notice(summary(spec, &round, has_left)));
        }
        rounds.push((id, round));
    }
    out.settled(rounds);
    game.settle(out).expect("the round is over");
}

/// `None` for someone who had no cards.
fn record(
    spec: &Spec,
    person: &Person,
    decisions: Vec<Decision>,
    results: &[Settlement],
    game: &Game,
) -> Option<Round> {
    let theirs = || results.iter().filter(|result| result.player == person.slot());
    let is_insurance = |result: &&Settlement| result.outcome == Outcome::Insurance;
    let on_side = || game.table().side_results().filter(|result| result.player == person.slot());
    let hands = theirs().filter(|result| !is_insurance(result)).map(|result| {
        let held = &game.table().hands(result.seat)[usize::from(result.hand)];
        Hand {
            seat: result.seat.get(),
            cards: held.hand().cards().to_vec(),
            total: held.hand().total(),
            actions: game.actions_of(result.seat, result.hand),
            stake: held.stake(),
            tokens: held.tokens(),
            outcome: result.outcome,
            net: result.net,
        }
    });
    let bets = || game.table().seats_of(person.slot()).filter_map(|seat| game.table().bet_on(seat));
    let (round, rules) = (game.table().round(), game.rules_text().clone());
    let side_bets = on_side().map(|result| (result.bet.name().into(), result.stake)).collect();
    theirs().next().map(|_| Round {
        play: Some(Play { round, rules, seats: bets().count() as u8, bets: bets().sum(), side_bets, decisions }),
        time: 0,
        table: spec.name.clone(),
        dealer: game.table().dealer().cards().to_vec(),
        dealer_total: game.table().dealer().total(),
        hands: hands.collect(),
        insurance: theirs().filter(is_insurance).map(|result| result.net).reduce(|a, b| a + b),
        net: theirs().map(|result| result.net).chain(on_side().map(|result| result.net)).sum(),
    })
}

/// Most are never read, so it is written straight into one string.
fn summary(spec: &Spec, round: &Round, has_left: bool) -> String {
    let which = if has_left { "The round that you left" } else { "Your last round" };
    let chips = from_fn(|out| match (spec.rules.betting(), spec.is_practice()) {
        (false, _) => Ok(()),
        (true, false) => write!(out, ": {:+} chips", round.net),
        (true, true) => write!(out, ": {:+} practice chips", round.net),
    });
    let hands = from_fn(|out| {
        round.hands.iter().enumerate().try_for_each(|(index, hand)| {
            out.write_str(if index == 0 { "" } else { " and " })?;
            match hand.outcome {
                Outcome::Blackjack => write!(out, "won with a blackjack"),
                Outcome::Win => write!(out, "won with {}", hand.total),
                Outcome::Push => write!(out, "tied with {}", hand.total),
                Outcome::Bust => write!(out, "went bust with {}", hand.total),
                Outcome::Surrender => write!(out, "surrendered"),
                Outcome::Lose | Outcome::Insurance => write!(out, "lost with {}", hand.total),
            }
        })
    });
    format!("{which} at {} is settled{chips}. You {hands}; the dealer had {}.", spec.name, round.dealer_total)
}
