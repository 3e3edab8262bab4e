//! Advice on one decision: hints, reasons and corrections.

use blackjack_engine::{Action, Hand, Rules};
use blackjack_protocol::message::{Choice, Correction};
use blackjack_protocol::request::AskOdds;
use blackjack_protocol::{Code, Error, Message, words};
use blackjack_strategy::trainer::{CellId, Coach, Decision, Level, Wager, why_twenty_one};
use blackjack_strategy::{Situation, Values, twentyone};

use super::Standard;
use super::wire::{self, bad_request};
use crate::directory::{LastDecision, Place};
use crate::model::{Move, Play, Reply};
use crate::session::Session;
use crate::session::replay::Replay;
use crate::session::twentyone::game_over;

fn hint(best: Action, values: &Values, basic: Option<Action>) -> Message {
    Message::Hint { best, values: values.iter().collect(), basic: basic.filter(|&basic| basic != best) }
}

pub(super) fn answer_first() -> Error {
    Error::new(Code::NotAllowed, "Answer first; then why gives the reason.")
}

impl Session {
    pub(in crate::session) async fn hint(&mut self) -> Result<Message, Error> {
        self.client.take_costly()?;
        match self.me().place() {
            Place::Drill(..) => return Err(answer_first()),
            Place::TwentyOne { game, is_over } => {
                let hand = (!is_over).then(|| Replay::of(&game).game().hand().clone()).ok_or_else(game_over)?;
                let values = self.think(move || twentyone::values(hand.cards())).await?;
                return Ok(hint(values.best(), &values, None));
            }
            _ => self.require_hints()?,
        }
        let ((rules, situation), standard) = (self.situation().await?, self.standard());
        let odds = self.odds_for(rules, standard).await?;
        self.think(move || match standard.filter(|standard| standard.level != Level::Exact) {
            Some(standard) => {
                let advice = standard.coach(odds.playbook()).hint(&situation);
                hint(advice.best, &advice.values, None)
            }
            None => {
                let values = situation.values();
                hint(values.best(), &values, Some(situation.basic_action(odds.playbook().analysis().chart())))
            }
        })
        .await
    }

    /// The player's first open turn.
    async fn situation(&mut self) -> Result<(Rules, Situation), Error> {
        let table = self.table()?;
        match self.move_at(&table, Move::Play(Play::Situation)).await? {
            Reply::Situation(turn) => Ok((table.spec().rules, turn.situation(&table.spec().rules))),
            _ => Err(Error::new(Code::NotYourTurn, "It is not your turn.")),
        }
    }

    /// Explains the open decision, or else the last.
    pub(in crate::session) async fn why(&mut self) -> Result<Message, Error> {
        self.require_hints()?;
        self.client.take_costly()?;
        match self.me().place() {
            Place::Drill(_, live) => return self.why_in_drill(live).await,
            Place::TwentyOne { game, is_over: false } => {
                return self.why_in_twentyone(Replay::of(&game).game().hand().clone(), None).await;
            }
            _ => {}
        }
        let (rules, situation, taken) = match (self.situation().await, self.last_decision().await) {
            (Ok((rules, situation)), _) => (rules, situation, None),
            (_, Some(LastDecision::AtTable(rules, it))) => (rules, it.situation(&rules), Some(it.action())),
            (_, Some(LastDecision::InTwentyOne(hand, taken))) => return self.why_in_twentyone(hand, Some(taken)).await,
            (_, None) => {
                let message = "There is no decision to explain yet.";
                return Err(Error::new(Code::NotYourTurn, message).advise("odds A 7 vs 9", "ask about any hand"));
            }
        };
        let standard = self.standard();
        let odds = self.odds_for(rules, standard).await?;
        self.think(move || {
            let coach = standard.map_or(Coach::new(odds.playbook(), Level::Exact), |it| it.coach(odds.playbook()));
            wire::why(coach.why(&situation, taken), taken)
        })
        .await
    }

    async fn why_in_twentyone(&mut self, hand: Hand, taken: Option<Action>) -> Result<Message, Error> {
        self.think(move || wire::why(why_twenty_one(hand.cards()), taken)).await
    }

    /// Explains any hand, or a cell of the chart.
    pub(in crate::session) async fn odds(&mut self, asked: AskOdds) -> Result<Message, Error> {
        self.require_hints()?;
        self.client.take_costly()?;
        let rules = self.rules_or_own(asked.rules()?);
        let explanation = match (asked.cell, asked.cards, asked.upcard) {
            (Some(cell), None, None) => {
                let (cell, odds) = (cell.parse::<CellId>().map_err(bad_request)?, self.odds_for(rules, None).await?);
                self.think(move || Coach::new(odds.playbook(), Level::Basic).why_cell(cell)).await?
            }
            (None, Some(cards), Some(upcard)) => {
                let (hand, odds): (Vec<_>, _) =
                    (cards.iter().map(|card| card.rank()).collect(), self.odds_for(rules, None).await?);
                let explain = move || Coach::new(odds.playbook(), Level::Exact).odds(&hand, upcard.rank());
                self.think(explain).await?.map_err(bad_request)?
            }
            _ => return Err(bad_request("Give a hand's cards and the dealer's upcard, or else a cell of the chart.")),
        };
        Ok(wire::why(explanation, None))
    }

    /// Remembers a play at a table, and corrects it if the player has a coach.
    pub(in crate::session) async fn note_play(&mut self, (rules, hints): (Rules, bool), decision: Decision) {
        if let Some(level) = self.me().note_decision(LastDecision::AtTable(rules, decision.clone())).filter(|_| hints) {
            Box::pin(self.correct(rules, level, move |coach| {
                let verdict =
                    Some(coach.judge(&decision.situation(&rules), decision.action())).filter(|it| !it.correct)?;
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
    pub(in crate::session) async fn note_bet(&mut self, (rules, hints): (Rules, bool), wager: Wager) {
        if hints && self.me().coach() == Some(Level::Counter) {
            Box::pin(self.correct(rules, Level::Counter, move |coach| {
                let verdict = coach.judge_bet(&wager).filter(|verdict| !verdict.correct)?;
                let [taken, best] = [wager.bet(), verdict.best].map(|chips| Choice::Number(chips.into()));
                Some(Correction { taken, best, cost: verdict.cost, text: verdict.text })
            }))
            .await;
        }
    }

    /// The move has been made, so a limit costs only its correction.
    async fn correct(
        &mut self,
        rules: Rules,
        level: Level,
        judge: impl FnOnce(Coach<'_>) -> Option<Correction> + Send + 'static,
    ) {
        let standard = Standard { level, system: self.me().system() };
        if let Ok(odds) = self.odds_for(rules, Some(standard)).await
            && let Ok(Some(correction)) = self.think(move || judge(standard.coach(odds.playbook()))).await
        {
            self.client.tell(Message::Correction(correction));
        }
    }

    /// The same for a play in Twenty-One, where every level knows the exact odds.
    pub(in crate::session) async fn note_twentyone_play(&mut self, hand: Hand, taken: Action) -> Option<Message> {
        self.me().note_decision(LastDecision::InTwentyOne(hand.clone(), taken))?;
        let cards = hand.cards().to_vec();
        let values = self.think(move || twentyone::values(&cards)).await.ok()?;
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
}
