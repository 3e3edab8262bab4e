//! Advice on one decision: hints, reasons and corrections.

use std::sync::Arc;

use blackjack_engine::{Action, Hand, Rules};
use blackjack_protocol::message::{Choice, Correction};
use blackjack_protocol::request::AskOdds;
use blackjack_protocol::{Code, Error, Message, words};
use blackjack_strategy::trainer::{CellId, Coach, Decision, Level, Miss, Wager, why_twenty_one};
use blackjack_strategy::{Situation, Values, twentyone};

use super::drill::{is_in_drill, why_in_drill};
use super::study::{last_decision, save_study, study_up_to_date};
use super::wire::{self, bad_request};
use super::{Standard, course, odds_for, require_help, require_hints, rules_here, rules_or_own, standard, think};
use crate::model::stored::{Study, WrongBet};
use crate::model::{Move, Play, Reply};
use crate::player::LastDecision;
use crate::session::context::Context;
use crate::session::replay::{Replay, game_over};
use crate::session::{at_table, record};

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
    } else if cx.game().is_some() {
        let hand = open_hand(cx).ok_or_else(game_over)?;
        let values = think(cx, move || twentyone::values(hand.cards())).await?;
        return Ok(advice(values.best(), &values, None));
    }
    require_hints(cx)?;
    let ((rules, situation), standard) = (situation(cx).await?, standard(cx).await?);
    let odds = odds_for(cx, rules, standard.as_ref()).await?;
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
    let replay = Replay::of(cx.game()?);
    (!replay.game().is_over()).then(|| replay.game().hand().clone())
}

/// The player's first open turn.
async fn situation(cx: &mut Context) -> Result<(Rules, Situation), Error> {
    let table = cx.table()?;
    match at_table::move_at(cx, &table, Move::Play(Play::Situation)).await? {
        Reply::Situation(turn) => Ok((table.spec().rules, turn.situation(&table.spec().rules))),
        _ => Err(Error::new(Code::NotYourTurn, "It is not your turn.")),
    }
}

/// Explains the open decision, or else the last.
pub(in crate::session) async fn why(cx: &mut Context, last: bool) -> Result<Message, Error> {
    require_help(cx)?;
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
    let standard = standard(cx).await?;
    let odds = odds_for(cx, rules, standard.as_ref()).await?;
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
    require_help(cx)?;
    cx.take_costly()?;
    let course = course(cx).await?;
    let rules = rules_or_own(cx, asked.rules()?, &course);
    let is_about_a_miss = asked.index.is_some() || (asked.rules()?.is_none() && cx.table().is_err());
    let explanation = match (asked.cell, asked.cards, asked.upcard) {
        (Some(cell), None, None) => {
            let cell = cell.parse::<CellId>().map_err(bad_request)?;
            let miss = if is_about_a_miss { latest_miss(cx, cell, asked.index).await? } else { None };
            match miss.filter(|miss| asked.index.is_some() || rules_here(cx).is_none_or(|it| it == miss.rules())) {
                Some(miss) => {
                    let level = if miss.is_index() { Level::Counter } else { Level::Basic };
                    let standard = Standard { level, course: miss.course(&course) };
                    let odds = odds_for(cx, miss.rules(), Some(&standard)).await?;
                    think(cx, move || miss.why(odds.playbook(), &standard.course)).await?
                }
                None => {
                    let odds = odds_for(cx, cell.game(rules), None).await?;
                    think(cx, move || Coach::new(odds.playbook(), Level::Basic).counting(course).why_cell(cell)).await?
                }
            }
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

/// The latest mistake in a weak spot. Outside a drill, a cell alone means the worse of its two.
async fn latest_miss(cx: &mut Context, cell: CellId, is_index: Option<bool>) -> Result<Option<Miss>, Error> {
    let is_index = is_index.or(rules_here(cx).map(|_| false));
    let spots = study_up_to_date(cx).await?.learner.progress().weakest;
    let mut meant = spots.into_iter().filter(|it| it.record.id == cell && is_index.is_none_or(|is| is == it.is_index));
    Ok(meant.find_map(|spot| spot.miss))
}

/// Returns the level of the coach who is to judge it.
fn note_decision(cx: &mut Context, decision: LastDecision) -> Option<Level> {
    cx.player_mut().learning_mut().last_decision = Some(decision);
    cx.player().unfinished().coach
}

/// Remembers a play at a table, and corrects it if the player has a coach.
pub(in crate::session) async fn note_play(cx: &mut Context, (rules, hints): (Rules, bool), decision: Decision) {
    if note_decision(cx, LastDecision::AtTable(rules, decision.clone())).is_none() || !hints {
        return;
    }
    let (taken, made) = (Choice::Play(decision.action()), decision.clone());
    let judge = move |coach: Coach| coach.judge(&made.situation(&rules), made.action());
    if let Some(verdict) = Box::pin(ask_coach(cx, rules, judge)).await.filter(|verdict| !verdict.correct) {
        let text = words::about_hand(decision.hand(), Some(decision.upcard()), &verdict.text);
        let (best, cost) = (Choice::Play(verdict.best), verdict.cost);
        cx.tell(Message::Correction(Correction { taken, best, cost, text }));
    }
}

/// Only a counter's bets can be wrong.
pub(in crate::session) fn judges_bets(cx: &Context) -> bool {
    cx.player().unfinished().coach == Some(Level::Counter)
}

/// The number that the player's next round will have, and whether that is among those with lent chips.
pub(in crate::session) async fn next_round(cx: &mut Context, is_lent: bool) -> Option<(u64, bool)> {
    let totals = record::totals(cx).await.ok()?;
    Some((1 + if is_lent { totals.lent_rounds } else { totals.rounds }, is_lent))
}

/// A wrong bet is kept for the review, even where the coach is silent.
pub(in crate::session) async fn note_bet(
    cx: &mut Context,
    (rules, hints): (Rules, bool),
    round: (u64, bool),
    wager: Wager,
) {
    let verdict = ask_coach(cx, rules, move |coach| coach.judge_bet(&wager)).await.flatten();
    let wrong = verdict.filter(|verdict| !verdict.correct);
    let wrong = wrong.map(|it| WrongBet { round, bet: wager.bet(), best: it.best, cost: it.cost, text: it.text });
    if let Some(WrongBet { bet, best, cost, text, .. }) = wrong.clone().filter(|_| hints) {
        let [taken, best] = [bet, best].map(|chips| Choice::Number(chips.into()));
        cx.tell(Message::Correction(Correction { taken, best, cost, text }));
    }
    if let Some(study) = cx.player().learning().study.clone().filter(|study| study.wrong_bet(round) != wrong.as_ref()) {
        let mut study = Study::clone(&study);
        study.note_bet(round, wrong);
        save_study(cx, Arc::new(study));
    }
}

/// The move has been made, so a limit costs only its correction.
async fn ask_coach<T: Send + 'static>(
    cx: &mut Context,
    rules: Rules,
    judge: impl FnOnce(Coach<'_>) -> T + Send + 'static,
) -> Option<T> {
    let standard = standard(cx).await.ok()??;
    let odds = odds_for(cx, rules, Some(&standard)).await.ok()?;
    think(cx, move || judge(standard.coach(odds.playbook()))).await.ok()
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
