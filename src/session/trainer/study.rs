//! What is remembered of a player's learning. Their rounds are graded only when it is next wanted.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use blackjack_protocol::message::Coaching;
use blackjack_protocol::request::{AskChart, SetCoach};
use blackjack_protocol::{Error, Message};
use blackjack_strategy::Playbook;
use blackjack_strategy::trainer::{Coach, Decision, Level, Sheet, Verdict};

use super::{Standard, odds_for, require_hints, rules_or_own, standard, think, wire};
use crate::model::stored::{Bankrolled, Round, Study, Totals};
use crate::odds::Odds;
use crate::player::LastDecision;
use crate::session::context::Context;
use crate::session::record;

/// Of each kind of chips. Earlier rounds that were never graded are passed over.
const MOST_UNGRADED: usize = 1000;

/// The odds for each set of rules, by its name in stored rounds.
pub(super) type OddsByRules = HashMap<Arc<str>, Arc<Odds>>;

/// With no coach, a play is right if either the chart or the exact cards call for it.
fn judge(book: &Playbook, standard: Option<Standard>, decision: &Decision) -> Verdict {
    let by = |coach: Coach| coach.judge(&decision.situation(book.rules()), decision.action());
    match (by(standard.map_or(Coach::new(book, Level::Basic), |it| it.coach(book))), standard) {
        (verdict, None) if !verdict.correct => {
            Some(by(Coach::new(book, Level::Exact))).filter(|exact| exact.correct).unwrap_or(verdict)
        }
        (verdict, _) => verdict,
    }
}

/// The kind of chips that the player last played with.
pub(super) async fn latest_kind(cx: &mut Context) -> Result<Bankrolled, Error> {
    Ok(record::stored(cx).await?.map_or(Bankrolled::Own, |player| player.latest))
}

pub(super) async fn last_decision(cx: &mut Context) -> Option<LastDecision> {
    if let Some(known) = cx.player().learning().last_decision.clone() {
        return Some(known);
    }
    let kind = latest_kind(cx).await.ok()?;
    let mut plays = record::rounds(cx, kind, u64::MAX, 10).await.ok()?.into_iter().filter_map(|(_, round)| round.play);
    plays.find_map(|mut play| Some(LastDecision::AtTable(play.rules.parse().ok()?, play.decisions.pop()?)))
}

pub(super) async fn odds_for_rounds(
    cx: &mut Context,
    rounds: &[(u64, Round)],
    standard: Option<Standard>,
) -> Result<OddsByRules, Error> {
    let mut odds_by_rules = OddsByRules::new();
    for name in rounds.iter().filter_map(|(_, round)| Some(round.play.as_ref()?.rules.clone())).collect::<Vec<_>>() {
        if let (false, Ok(rules)) = (odds_by_rules.contains_key(&name), name.parse()) {
            odds_by_rules.insert(name, odds_for(cx, rules, standard).await?);
        }
    }
    Ok(odds_by_rules)
}

/// As it was last saved.
pub(super) async fn study(cx: &mut Context) -> Result<Arc<Study>, Error> {
    if let Some(study) = cx.player().learning().study.clone() {
        return Ok(study);
    }
    record::flush(cx).await;
    let stored = cx.meanwhile(cx.store().study(cx.player().id())).await?;
    Ok(Arc::new(stored.unwrap_or_default()))
}

pub(super) fn save_study(cx: &mut Context, study: Arc<Study>) {
    cx.store().save_study(cx.player().id(), study.clone());
    cx.player_mut().learning_mut().study = Some(study);
}

/// With every round that the player has finished.
pub(super) async fn study_up_to_date(cx: &mut Context) -> Result<Arc<Study>, Error> {
    let (study, totals, standard) = (study(cx).await?, record::totals(cx).await?, standard(cx));
    let mut rounds = Vec::new();
    for (kind, played, graded) in
        [(Bankrolled::Own, totals.rounds, study.own_rounds), (Bankrolled::Lent, totals.lent_rounds, study.lent_rounds)]
    {
        let ungraded =
            record::rounds(cx, kind, played + 1, MOST_UNGRADED.min(played.saturating_sub(graded) as usize)).await?;
        rounds.extend(ungraded.into_iter().rev().filter(|&(number, _)| number > graded));
    }
    if rounds.is_empty() {
        return Ok(study);
    }
    rounds.sort_by_key(|(_, round)| round.time);
    let (odds_by_rules, mut study) = (odds_for_rounds(cx, &rounds, standard).await?, Study::clone(&study));
    (study.own_rounds, study.lent_rounds) = (totals.rounds, totals.lent_rounds);
    let grade = move || {
        for (_, Round { time, play, .. }) in rounds {
            let Some((play, odds)) = play.as_ref().and_then(|play| Some((play, odds_by_rules.get(&play.rules)?)))
            else {
                continue;
            };
            let verdicts: Vec<_> =
                play.decisions.iter().map(|decision| judge(odds.playbook(), standard, decision)).collect();
            let when = Duration::from_secs(time);
            study.learner.record_round(when, &verdicts);
            (1..play.seats).for_each(|_| study.learner.record_round(when, &[]));
        }
        Arc::new(study)
    };
    let study = think(cx, grade).await?;
    save_study(cx, study.clone());
    Ok(study)
}

/// Sets the coach's level and the counting system, where they are given, and says what they are.
pub(in crate::session) async fn set_coach(cx: &mut Context, asked: SetCoach) -> Result<Message, Error> {
    let before = (cx.player().unfinished().coach, cx.player().unfinished().system);
    let (level, system) = (asked.level.map_or(before.0, wire::level_named), asked.system.unwrap_or(before.1));
    if (level, system) != before {
        cx.take_costly()?;
        // Rounds are judged at the level that they were played at.
        let _ = study_up_to_date(cx).await;
        let unfinished = cx.player_mut().unfinished_mut();
        (unfinished.coach, unfinished.system) = (level, system);
        cx.save_player_soon(Totals::default()).await?;
    }
    Ok(Message::Coach(Coaching { level: wire::level(level), system, silent: require_hints(cx).is_err() }))
}

pub(in crate::session) async fn progress(cx: &mut Context) -> Result<Message, Error> {
    require_hints(cx)?;
    cx.take_costly()?;
    let progress = study_up_to_date(cx).await?.learner.progress();
    Ok(wire::progress(&progress, cx.player().unfinished().coach, (cx.parts().clock.date() / 86_400) as u32))
}

pub(in crate::session) async fn chart(cx: &mut Context, asked: &AskChart) -> Result<Message, Error> {
    require_hints(cx)?;
    cx.take_costly()?;
    let rules = rules_or_own(cx, asked.rules()?);
    let (odds, study) = (odds_for(cx, rules, None).await?, study_up_to_date(cx).await.unwrap_or_default());
    think(cx, move || wire::chart(rules, Sheet::of(odds.playbook()), &study.learner.progress())).await
}
