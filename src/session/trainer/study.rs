//! What is remembered of a player's learning. Their rounds are graded only when it is next wanted.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use blackjack_protocol::message::Coaching;
use blackjack_protocol::request::{AskChart, SetCoach};
use blackjack_protocol::{Error, Message};
use blackjack_strategy::Playbook;
use blackjack_strategy::trainer::{Coach, Decision, Level, Sheet, Verdict};

use super::{Standard, wire};
use crate::directory::LastDecision;
use crate::model::stored::{Bankrolled, Round, Study};
use crate::odds::Odds;
use crate::session::Session;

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

impl Session {
    /// The kind of chips that the player last played with.
    pub(super) async fn latest_kind(&mut self) -> Result<Bankrolled, Error> {
        if let Some(kind) = self.me().latest_kind() {
            return Ok(kind);
        }
        let time = |rounds: Vec<(u64, Round)>| rounds.first().map(|(_, round)| round.time);
        let own = time(self.rounds(Bankrolled::Own, u64::MAX, 1).await?);
        Ok(if time(self.rounds(Bankrolled::Lent, u64::MAX, 1).await?) > own {
            Bankrolled::Lent
        } else {
            Bankrolled::Own
        })
    }

    pub(super) async fn last_decision(&mut self) -> Option<LastDecision> {
        if let Some(known) = self.me().last_decision() {
            return Some(known);
        }
        let kind = self.latest_kind().await.ok()?;
        let mut plays = self.rounds(kind, u64::MAX, 10).await.ok()?.into_iter().filter_map(|(_, round)| round.play);
        plays.find_map(|mut play| Some(LastDecision::AtTable(play.rules.parse().ok()?, play.decisions.pop()?)))
    }

    pub(super) async fn odds_for_rounds(
        &mut self,
        rounds: &[(u64, Round)],
        standard: Option<Standard>,
    ) -> Result<OddsByRules, Error> {
        let mut odds_by_rules = OddsByRules::new();
        for name in rounds.iter().filter_map(|(_, round)| Some(round.play.as_ref()?.rules.clone())).collect::<Vec<_>>()
        {
            if let (false, Ok(rules)) = (odds_by_rules.contains_key(&name), name.parse()) {
                odds_by_rules.insert(name, self.odds_for(rules, standard).await?);
            }
        }
        Ok(odds_by_rules)
    }

    /// As it was last saved.
    pub(super) async fn study(&mut self) -> Result<Arc<Study>, Error> {
        if let Some(study) = self.me().study() {
            return Ok(study);
        }
        let stored = self.client.meanwhile(self.services.store.find_study(self.me().id())).await?;
        Ok(Arc::new(stored.unwrap_or_default()))
    }

    /// With every round that the player has finished.
    pub(super) async fn study_up_to_date(&mut self) -> Result<Arc<Study>, Error> {
        let (study, totals, standard) = (self.study().await?, self.me().totals(), self.standard());
        let mut rounds = Vec::new();
        for (kind, played, graded) in [
            (Bankrolled::Own, totals.rounds, study.own_rounds),
            (Bankrolled::Lent, totals.lent_rounds, study.lent_rounds),
        ] {
            let ungraded =
                self.rounds(kind, played + 1, MOST_UNGRADED.min(played.saturating_sub(graded) as usize)).await?;
            rounds.extend(ungraded.into_iter().rev().filter(|&(number, _)| number > graded));
        }
        if rounds.is_empty() {
            return Ok(study);
        }
        rounds.sort_by_key(|(_, round)| round.time);
        let (odds_by_rules, mut study) = (self.odds_for_rounds(&rounds, standard).await?, Study::clone(&study));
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
        let study = self.think(grade).await?;
        self.me().save_study(study.clone());
        Ok(study)
    }

    /// Sets the coach's level and the counting system, where they are given, and says what they are.
    pub(in crate::session) async fn set_coach(&mut self, asked: SetCoach) -> Result<Message, Error> {
        let before = (self.me().coach(), self.me().system());
        let (level, system) = (asked.level.map_or(before.0, wire::level_named), asked.system.unwrap_or(before.1));
        if (level, system) != before {
            self.client.take_costly()?;
            // Rounds are judged at the level that they were played at.
            let _ = self.study_up_to_date().await;
            self.me().set_coach(level, system);
            self.me().remember();
        }
        Ok(Message::Coach(Coaching { level: wire::level(level), system, silent: self.require_hints().is_err() }))
    }

    pub(in crate::session) async fn progress(&mut self) -> Result<Message, Error> {
        self.require_hints()?;
        self.client.take_costly()?;
        let progress = self.study_up_to_date().await?.learner.progress();
        Ok(wire::progress(&progress, self.me().coach(), (self.services.clock.date() / 86_400) as u32))
    }

    pub(in crate::session) async fn chart(&mut self, asked: &AskChart) -> Result<Message, Error> {
        self.require_hints()?;
        self.client.take_costly()?;
        let rules = self.rules_or_own(asked.rules()?);
        let (odds, study) = (self.odds_for(rules, None).await?, self.study_up_to_date().await.unwrap_or_default());
        self.think(move || wire::chart(rules, Sheet::of(odds.playbook()), &study.learner.progress())).await
    }
}
