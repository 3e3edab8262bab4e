//! Advice on one decision: hints, reasons and corrections.

use blackjack_engine::{Action, Hand, Rules};
use blackjack_protocol::message::{Choice, Correction};
use blackjack_protocol::request::AskOdds;
use blackjack_protocol::{Code, Error, Message, words};
use blackjack_strategy::trainer::{CellId, Coach, Decision, Level, Wager, why_twenty_one};
use blackjack_strategy::{Situation, Values, twentyone};

use super::drill::{is_in_drill, why_in_drill};
use super::study::last_decision;
use super::wire::{self, bad_request};
use super::{Standard, odds_for, require_hints, rules_or_own, standard, think};
use crate::model::{Move, Play, Reply};
use crate::player::LastDecision;
use crate::session::context::Context;
use crate::session::replay::Replay;
use crate::session::twentyone::{game, game_over};
use crate::session::visit;

fn advice(best: Action, values: &Values, basic: Option<Action>) -> Message {
    Message::Hint { best, values: values.iter().collect(), basic: basic.filter(|&basic| basic != best) }
}

pub(super) fn answer_first() -> Error {
    Error::new(Code::NotAllowed, "Answer first; then why gives the reason.")
}

pub(in crate::session) async fn hint(cx: &mut Context) -> Result<Message, Error> {
    cx.take_costly()?;
    if is_in_drill(cx) {
        return Err(answer_first());
    } else if game(cx).is_some() {
        let hand = open_hand(cx).ok_or_else(game_over)?;
        let values = think(cx, move || twentyone::values(hand.cards())).await?;
        return Ok(advice(values.best(), &values, None));
    }
    require_hints(cx)?;
    let ((rules, situation), standard) = (situation(cx).await?, standard(cx));
    let odds = odds_for(cx, rules, standard).await?;
    think(cx, move || match standard.filter(|standard| standard.level != Level::Exact) {
        Some(standard) => {
            let hint = standard.coach(odds.playbook()).hint(&situation);
            advice(hint.best, &hint.values, None)
        }
        None => {
            let values = situation.values();
            advice(values.best(), &values, Some(situation.basic_action(odds.playbook().analysis().chart())))
        }
    })
    .await
}

/// In a game of Twenty-One that is not over.
fn open_hand(cx: &Context) -> Option<Hand> {
    let replay = Replay::of(game(cx)?);
    (!replay.game().is_over()).then(|| replay.game().hand().clone())
}

/// The player's first open turn.
async fn situation(cx: &mut Context) -> Result<(Rules, Situation), Error> {
    let table = cx.table()?;
    match visit::move_at(cx, &table, Move::Play(Play::Situation)).await? {
        Reply::Situation(turn) => Ok((table.spec().rules, turn.situation(&table.spec().rules))),
        _ => Err(Error::new(Code::NotYourTurn, "It is not your turn.")),
    }
}

/// Explains the open decision, or else the last.
pub(in crate::session) async fn why(cx: &mut Context, last: bool) -> Result<Message, Error> {
    require_hints(cx)?;
    cx.take_costly()?;
    if is_in_drill(cx) {
        return why_in_drill(cx).await;
    } else if let Some(hand) = open_hand(cx).filter(|_| !last) {
        return why_in_twentyone(cx, hand, None).await;
    }
    let (rules, situation, taken) = match (situation(cx).await, last_decision(cx).await) {
        (Ok((rules, situation)), _) if !last => (rules, situation, None),
        (_, Some(LastDecision::AtTable(rules, it))) => (rules, it.situation(&rules), Some(it.action())),
        (_, Some(LastDecision::InTwentyOne(hand, taken))) => return why_in_twentyone(cx, hand, Some(taken)).await,
        (_, None) => {
            let message = "There is no decision to explain yet.";
            return Err(Error::new(Code::NotYourTurn, message).advise("odds A 7 vs 9", "ask about any hand"));
        }
    };
    let standard = standard(cx);
    let odds = odds_for(cx, rules, standard).await?;
    think(cx, move || {
        let coach = standard.map_or(Coach::new(odds.playbook(), Level::Exact), |it| it.coach(odds.playbook()));
        wire::why(coach.why(&situation, taken), taken)
    })
    .await
}

async fn why_in_twentyone(cx: &mut Context, hand: Hand, taken: Option<Action>) -> Result<Message, Error> {
    think(cx, move || wire::why(why_twenty_one(hand.cards()), taken)).await
}

/// Explains any hand, or a cell of the chart.
pub(in crate::session) async fn odds(cx: &mut Context, asked: AskOdds) -> Result<Message, Error> {
    require_hints(cx)?;
    cx.take_costly()?;
    let rules = rules_or_own(cx, asked.rules()?);
    let explanation = match (asked.cell, asked.cards, asked.upcard) {
        (Some(cell), None, None) => {
            let cell = cell.parse::<CellId>().map_err(bad_request)?;
            let odds = odds_for(cx, cell.game(rules), None).await?;
            think(cx, move || Coach::new(odds.playbook(), Level::Basic).why_cell(cell)).await?
        }
        (None, Some(cards), Some(upcard)) => {
            let odds = odds_for(cx, rules, None).await?;
            let explain = move || Coach::new(odds.playbook(), Level::Exact).odds(&cards, upcard.rank());
            think(cx, explain).await?.map_err(bad_request)?
        }
        _ => return Err(bad_request("Give a hand's cards and the dealer's upcard, or else a cell of the chart.")),
    };
    Ok(wire::why(explanation, None))
}

/// Returns the level of the coach who is to judge it.
fn note_decision(cx: &mut Context, decision: LastDecision) -> Option<Level> {
    cx.player_mut().learning_mut().last_decision = Some(decision);
    cx.player().unfinished().coach
}

/// Remembers a play at a table, and corrects it if the player has a coach.
pub(in crate::session) async fn note_play(cx: &mut Context, (rules, hints): (Rules, bool), decision: Decision) {
    if let Some(level) = note_decision(cx, LastDecision::AtTable(rules, decision.clone())).filter(|_| hints) {
        Box::pin(correct(cx, rules, level, move |coach| {
            let verdict = Some(coach.judge(&decision.situation(&rules), decision.action())).filter(|it| !it.correct)?;
            Some(Correction {
                taken: Choice::Play(decision.action()),
                best: Choice::Play(verdict.best),
                cost: verdict.cost,
                text: words::about_hand(decision.hand(), Some(decision.upcard()), &verdict.text),
            })
        }))
        .await;
    }
}

/// Only a counter's bets can be wrong.
pub(in crate::session) async fn note_bet(cx: &mut Context, (rules, hints): (Rules, bool), wager: Wager) {
    if hints && cx.player().unfinished().coach == Some(Level::Counter) {
        Box::pin(correct(cx, rules, Level::Counter, move |coach| {
            let verdict = coach.judge_bet(&wager).filter(|verdict| !verdict.correct)?;
            let [taken, best] = [wager.bet(), verdict.best].map(|chips| Choice::Number(chips.into()));
            Some(Correction { taken, best, cost: verdict.cost, text: verdict.text })
        }))
        .await;
    }
}

/// The move has been made, so a limit costs only its correction.
async fn correct(
    cx: &mut Context,
    rules: Rules,
    level: Level,
    judge: impl FnOnce(Coach<'_>) -> Option<Correction> + Send + 'static,
) {
    let standard = Standard { level, system: cx.player().unfinished().system };
    if let Ok(odds) = odds_for(cx, rules, Some(standard)).await
        && let Ok(Some(correction)) = think(cx, move || judge(standard.coach(odds.playbook()))).await
    {
        cx.tell(Message::Correction(correction));
    }
}

/// The same for a play in Twenty-One, where every level knows the exact odds.
pub(in crate::session) async fn note_twentyone_play(cx: &mut Context, hand: Hand, taken: Action) -> Option<Message> {
    note_decision(cx, LastDecision::InTwentyOne(hand.clone(), taken))?;
    let cards = hand.cards().to_vec();
    let values = think(cx, move || twentyone::values(&cards)).await.ok()?;
    let cost = Some(values.get(values.best())? - values.get(taken)?).filter(|&cost| cost > 0.0)?;
    let [better, worse] = if taken == Action::Hit { ["Standing", "hitting"] } else { ["Hitting", "standing"] };
    let text = format!("{better} is better: {worse} costs {cost:.2} points on average.");
    Some(Message::Correction(Correction {
        taken: Choice::Play(taken),
        best: Choice::Play(values.best()),
        cost,
        text: words::about_hand(&hand, None, &text),
    }))
}
