//! Twenty-One, solved exactly. Each round has a fresh deck, so the hand alone decides.

use std::sync::LazyLock;

use blackjack_engine::twentyone::{BUST_COST, ROUNDS, STARTING_SCORE, cost};
use blackjack_engine::{Action, Actions, Card, Unseen};

use crate::Values;
use crate::odds::{HandId, Pool, VALUES, value_of};

const BUST: f64 = -BUST_COST as f64;

/// By hand: the points expected from one more card and the best play after it.
static HIT: LazyLock<Vec<f64>> = LazyLock::new(|| {
    let deck = Pool::new(Unseen::full(1).counts());
    let mut hit = vec![0.0; HandId::all().len()];
    for id in HandId::all().rev() {
        let (hand, left) = (id.get(), deck.without(&id.get().cards));
        let best = |next: HandId| stand(next).max(hit[next.index()]);
        hit[id.index()] = VALUES.map(|value| left.chance(value) * hand.next[value].map_or(BUST, best)).sum();
    }
    hit
});

fn stand(hand: HandId) -> f64 {
    f64::from(-cost(hand.get().total))
}

/// The mean final score of best play.
pub fn par() -> f64 {
    // No hand of fewer than two cards gains by standing, so the deal is the same as two hits.
    f64::from(STARTING_SCORE) + f64::from(ROUNDS) * HIT[HandId::EMPTY.index()]
}

/// The points that hitting and standing are expected to gain this round: zero or less.
pub fn values(cards: &[Card]) -> Values {
    let hand = HandId::of(cards.iter().map(|&card| value_of(card)));
    Values::of(Actions::NONE.with(Action::Hit).with(Action::Stand), |action| {
        hand.map_or(BUST, |hand| if action == Action::Hit { HIT[hand.index()] } else { stand(hand) })
    })
}
