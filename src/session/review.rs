//! Grading decisions, and splitting a result into the house's edge, play and luck.

use blackjack_engine::twentyone::{ROUNDS, STARTING_SCORE};
use blackjack_protocol::message::{Mistake, Review, TwentyOneReview};
use blackjack_strategy::{Analysis, twentyone};

use super::replay::Replay;
use crate::model::Reviewable;

pub(super) fn grade<'a>(rounds: impl Iterator<Item = (&'a Reviewable, &'a Analysis)>, game: Option<&Replay>) -> Review {
    let mut review = Review { twentyone: game.map(grade_game), ..Review::default() };
    for (round, analysis) in rounds {
        review.rounds += 1;
        review.decisions += round.decisions.len() as u32;
        review.net += round.net;
        review.expected += round.bets.to_f64() * analysis.return_percent() / 100.0;
        review.mistakes.extend(round.decisions.iter().filter_map(|decision| {
            let mistake = decision.situation.mistake(decision.action, analysis.chart())?;
            Some(Mistake {
                round: round.round,
                cards: decision.hand.cards().to_vec(),
                total: decision.hand.total(),
                soft: decision.hand.is_soft(),
                upcard: Some(decision.upcard),
                action: decision.action,
                better: mistake.better,
                cost: mistake.cost * decision.bet.to_f64(),
                cost_in_bets: Some(mistake.cost),
            })
        }));
    }
    review.cost = total_cost(&review.mistakes);
    review.luck = review.net.to_f64() - review.expected + review.cost;
    review
}

fn grade_game(game: &Replay) -> TwentyOneReview {
    let (finished, rounds, score) = (game.decisions(), game.rounds_played(), game.game().score());
    let mistakes = finished.clone().filter_map(|(round, hand, action)| {
        let values = twentyone::values(hand.cards());
        let cost = values.get(values.best())? - values.get(*action)?;
        (cost > 0.0).then(|| Mistake {
            round: (*round).into(),
            cards: hand.cards().to_vec(),
            total: hand.total(),
            soft: hand.is_soft(),
            upcard: None,
            action: *action,
            better: values.best(),
            cost,
            cost_in_bets: None,
        })
    });
    let mistakes: Vec<_> = mistakes.collect();
    let (start, cost) = (f64::from(STARTING_SCORE), total_cost(&mistakes));
    let par = start - (start - twentyone::par()) * f64::from(rounds) / f64::from(ROUNDS);
    TwentyOneReview {
        rounds,
        score,
        par,
        decisions: finished.count() as u32,
        mistakes,
        cost,
        luck: f64::from(score) - par + cost,
    }
}

/// Not `sum`, which makes an empty list cost -0.
fn total_cost(mistakes: &[Mistake]) -> f64 {
    mistakes.iter().fold(0.0, |total, mistake| total + mistake.cost)
}
