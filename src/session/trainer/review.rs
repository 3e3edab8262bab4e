//! Grading decisions, and splitting a result into the house's edge, play and luck.

use blackjack_engine::twentyone::{ROUNDS, STARTING_SCORE};
use blackjack_protocol::message::{BetMistake, Mistake, Review, TwentyOneReview};
use blackjack_protocol::request::ReviewRounds;
use blackjack_protocol::{Error, Message};
use blackjack_strategy::trainer::{Decision, Level};
use blackjack_strategy::{Playbook, side_bets, twentyone};

use super::study::{Played, as_played, latest_kind, study};
use super::{Standard, think, wire};
use crate::model::stored::{Bankrolled, Study};
use crate::session::context::Context;
use crate::session::record::{self, page_size};
use crate::session::replay::Replay;

const USUAL_ROUNDS: u32 = 20;
const MOST_ROUNDS: u32 = 100;

pub(in crate::session) async fn review(cx: &mut Context, asked: ReviewRounds) -> Result<Message, Error> {
    cx.take_costly()?;
    let (count, totals) = (page_size(asked.count, USUAL_ROUNDS, MOST_ROUNDS)?, record::totals(cx).await?);
    let kind = match asked.practice {
        Some(true) => Bankrolled::Lent,
        Some(false) => Bankrolled::Own,
        None => latest_kind(cx).await?,
    };
    // One more than the page, to learn whether there is another. The first release stored no decisions.
    let mut rounds = record::rounds(cx, kind, asked.before.unwrap_or(u64::MAX), count + 1).await?;
    rounds.retain(|(_, round)| round.play.is_some());
    let next = (rounds.len() > count).then(|| rounds[count - 1].0);
    rounds.truncate(count);
    rounds.reverse();
    let (rounds, practice) = (as_played(cx, kind, rounds).await?, kind == Bankrolled::Lent);
    let scope = Review {
        practice,
        level: wire::level(
            rounds.last().map_or(cx.player().unfinished().coach, |last| last.standard.as_ref().map(|it| it.level)),
        ),
        seconds_ago: rounds.first().map(|first| cx.parts().clock.date().saturating_sub(first.round.time)),
        next,
        others: if practice { totals.rounds } else { totals.lent_rounds } > 0,
        ..Review::default()
    };

    let (study, game) =
        (study(cx).await?, cx.player().unfinished().last_game.clone().filter(|_| asked.before.is_none()));
    let work =
        move || Review { twentyone: game.map(|game| grade_game(&Replay::of(&game))), ..grade(&rounds, &study, scope) };
    Ok(Message::Review(Box::new(think(cx, work).await?)))
}

/// Adds the rounds to a `review` that has none.
fn grade(rounds: &[Played], study: &Study, mut review: Review) -> Review {
    for Played { number, round, standard, odds } in rounds {
        let (Some(play), standard) = (&round.play, standard.as_ref()) else { continue };
        let is_counted = standard.is_some_and(|standard| standard.level == Level::Counter);
        review.bets.extend(study.wrong_bet((*number, review.practice)).filter(|_| is_counted).map(|it| {
            let (table, text) = (round.table.clone(), it.text.clone());
            BetMistake { table, round: play.round, bet: it.bet, best: it.best, cost: it.cost, text }
        }));
        review.rounds += 1;
        review.decisions += play.decisions.len() as u32;
        review.net += round.net;
        review.expected += play.bets.to_f64() * odds.playbook().analysis().return_percent() / 100.0;
        for (bet, stake) in play.side_bets.iter().filter_map(|(name, stake)| Some((name.parse().ok()?, stake))) {
            review.expected += stake.to_f64() * side_bets::return_percent(bet, odds.playbook().rules()) / 100.0;
        }
        let mistakes = play.decisions.iter().filter_map(|it| mistake(odds.playbook(), standard, play.round, it));
        review.mistakes.extend(mistakes.map(|it| Mistake { table: Some(round.table.clone()), ..it }));
        if !review.tables.contains(&round.table) {
            review.tables.push(round.table.clone());
        }
    }
    review.cost = total_cost(&review.mistakes);
    review.luck = review.net.to_f64() - review.expected + review.cost;
    review
}

/// With no coach, the chart's play is never one.
fn mistake(book: &Playbook, standard: Option<&Standard>, round: u64, decision: &Decision) -> Option<Mistake> {
    let (situation, action, hand) = (decision.situation(book.rules()), decision.action(), decision.hand());
    let (better, cost) = match standard {
        None => situation.mistake(action, book.analysis().chart()).map(|mistake| (mistake.better, mistake.cost))?,
        Some(standard) => Some(standard.coach(book).judge(&situation, action))
            .filter(|it| !it.correct)
            .map(|it| (it.best, it.cost))?,
    };
    Some(Mistake {
        table: None,
        round,
        cards: hand.cards().to_vec(),
        total: hand.total(),
        soft: hand.is_soft(),
        upcard: Some(decision.upcard()),
        action,
        better,
        cost: cost * decision.bet().to_f64(),
        cost_in_bets: Some(cost),
    })
}

fn grade_game(game: &Replay) -> TwentyOneReview {
    let (finished, rounds, score) = (game.decisions(), game.rounds_played(), game.game().score());
    let mistakes = finished.clone().filter_map(|(round, hand, action)| {
        let values = twentyone::values(hand.cards());
        let cost = values.get(values.best())? - values.get(*action)?;
        (cost > 0.0).then(|| Mistake {
            table: None,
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
