//! What is remembered of a player's learning. Their rounds are graded only when it is next wanted.

use std::sync::Arc;
use std::time::Duration;

use blackjack_protocol::request::AskChart;
use blackjack_protocol::{Error, Message};
use blackjack_strategy::Playbook;
use blackjack_strategy::trainer::{Coach, Decision, Level, Sheet, Verdict};

use super::{Standard, odds_for, require_help, require_hints, rules_or_own, standard, think, wire};
use crate::model::stored::{Bankrolled, Round, Study};
use crate::odds::Odds;
use crate::player::LastDecision;
use crate::session::context::Context;
use crate::session::record;

/// Of each kind of chips. Earlier rounds that were never graded are passed over.
const MOST_UNGRADED: usize = 1000;

/// A stored round, with all that it takes to judge it as it was played.
pub(super) struct Played {
    pub(super) number: u64,
    pub(super) round: Round,
    pub(super) standard: Option<Standard>,
    pub(super) odds: Arc<Odds>,
}

/// With no coach, a play is right if either the chart or the exact cards call for it.
fn judge(book: &Playbook, standard: Option<&Standard>, decision: &Decision) -> Verdict {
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

/// The first release stored no decisions, so its rounds are left out.
pub(super) async fn as_played(
    cx: &mut Context,
    kind: Bankrolled,
    rounds: Vec<(u64, Round)>,
) -> Result<Vec<Played>, Error> {
    let (study, now, mut played) = (study(cx).await?, standard(cx).await?, Vec::<Played>::new());
    for (number, round) in rounds {
        let standard = study.standard_of(kind, number, now.as_ref());
        let rules = |round: &Round| round.play.as_ref().map(|play| play.rules.clone());
        let odds = match played
            .last()
            .filter(|it| it.standard.as_ref() == standard && rules(&it.round) == rules(&round))
        {
            Some(before) => before.odds.clone(),
            None if let Some(Ok(rules)) = rules(&round).map(|it| it.parse()) => odds_for(cx, rules, standard).await?,
            None => continue,
        };
        played.push(Played { number, round, standard: standard.cloned(), odds });
    }
    Ok(played)
}

/// As it was last saved.
pub(super) async fn study(cx: &mut Context) -> Result<Arc<Study>, Error> {
    if let Some(study) = cx.player().learning().study.clone() {
        return Ok(study);
    }
    record::flush(cx).await;
    let stored = cx.meanwhile(cx.store().study(cx.player().id())).await?;
    Ok(cx.player_mut().learning_mut().study.insert(Arc::new(stored.unwrap_or_default())).clone())
}

pub(super) fn save_study(cx: &mut Context, study: Arc<Study>) {
    cx.store().save_study(cx.player().id(), study.clone());
    cx.player_mut().learning_mut().study = Some(study);
}

/// With every round that the player has finished.
pub(super) async fn study_up_to_date(cx: &mut Context) -> Result<Arc<Study>, Error> {
    let (study, totals) = (study(cx).await?, record::totals(cx).await?);
    let mut rounds = Vec::new();
    for (kind, played, graded) in
        [(Bankrolled::Own, totals.rounds, study.own_rounds), (Bankrolled::Lent, totals.lent_rounds, study.lent_rounds)]
    {
        let ungraded =
            record::rounds(cx, kind, played + 1, MOST_UNGRADED.min(played.saturating_sub(graded) as usize)).await?;
        let ungraded = ungraded.into_iter().rev().filter(|&(number, _)| number > graded);
        rounds.extend(as_played(cx, kind, ungraded.collect()).await?);
    }
    if rounds.is_empty() {
        return Ok(study);
    }
    rounds.sort_by_key(|played| played.round.time);
    let mut study = Study::clone(&study);
    (study.own_rounds, study.lent_rounds) = (totals.rounds, totals.lent_rounds);
    let grade = move || {
        for Played { round: Round { time, play, .. }, standard, odds, .. } in rounds {
            let Some(play) = play else { continue };
            let verdicts = play.decisions.iter().map(|decision| judge(odds.playbook(), standard.as_ref(), decision));
            let verdicts: Vec<_> = verdicts.collect();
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

pub(in crate::session) async fn progress(cx: &mut Context) -> Result<Message, Error> {
    require_hints(cx)?;
    cx.take_costly()?;
    let progress = study_up_to_date(cx).await?.learner.progress();
    Ok(wire::progress(&progress, cx.player().unfinished().coach, (cx.parts().clock.date() / 86_400) as u32))
}

pub(in crate::session) async fn chart(cx: &mut Context, asked: &AskChart) -> Result<Message, Error> {
    require_help(cx)?;
    cx.take_costly()?;
    let study = study_as_far_as_possible(cx).await?;
    let course = study.course(cx.player().unfinished().system);
    let rules = rules_or_own(cx, asked.rules()?, &course);
    let odds = odds_for(cx, rules, None).await?;
    let sheet = move || Sheet::new(&course.chart(odds.playbook()), &rules);
    think(cx, move || wire::chart(rules, sheet(), &study.learner.progress())).await
}

/// Without the latest rounds, if a limit keeps them from being graded.
pub(super) async fn study_as_far_as_possible(cx: &mut Context) -> Result<Arc<Study>, Error> {
    match study_up_to_date(cx).await {
        Ok(study) => Ok(study),
        Err(_) => study(cx).await,
    }
}
